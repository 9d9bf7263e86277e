schema: Rental
texts:
  - id: extract-rental-1
    case: complete
    text: "To let: furnished 2-bedroom apartment in Bristol, 1350 a month."
    values: {property_type: apartment, town: Bristol, bedrooms: 2, monthly_rent: 1350, furnished: true}

  - id: extract-rental-2
    case: complete
    text: "We're renting out our house in Galway while we're abroad. It has four bedrooms and comes unfurnished, and we're asking 2100 per month."
    values: {property_type: house, town: Galway, bedrooms: 4, monthly_rent: 2100, furnished: false}

  - id: extract-rental-3
    case: complete
    text: "Type: apartment\nLocation: Leipzig\nBedrooms: 1\nRent: 640 monthly\nFurnished: no"
    values: {property_type: apartment, town: Leipzig, bedrooms: 1, monthly_rent: 640, furnished: false}

  - id: extract-rental-4
    case: absent
    text: "Charming house for rent in Whitby. Price on application."
    values: {property_type: house, town: Whitby}

  - id: extract-rental-5
    case: absent
    text: "Room going for 480 a month, message me if you're interested."
    values: {property_type: room, monthly_rent: 480}
    accept: {bedrooms: [1]}

  - id: extract-rental-6
    case: absent
    text: "Available to rent from spring: three bedrooms, fully furnished, lovely views."
    values: {bedrooms: 3, furnished: true}

  - id: extract-rental-7
    case: noisy
    text: "!!!MUST SEE!!! 3 bed apartmnet 4 rent in Porto *** 975/month *** no time wasters pls"
    values: {property_type: apartment, town: Porto, bedrooms: 3, monthly_rent: 975}

  - id: extract-rental-8
    case: noisy
    text: "hi yeah im calling back about the uh the house were letting its in Dundee its furnished and its um 1100 a month"
    values: {property_type: house, town: Dundee, monthly_rent: 1100, furnished: true}

  - id: extract-rental-9
    case: distractor
    text: "Apartment to let in Reading, 25 minutes from London, with 2 bathrooms and 3 bedrooms. Deposit 2400, monthly rent 1600."
    values: {property_type: apartment, town: Reading, bedrooms: 3, monthly_rent: 1600}

  - id: extract-rental-10
    case: distractor
    text: "Rent cut from 1900 to 1750 a month on this unfurnished house at 5 York Street, Belfast."
    values: {property_type: house, town: Belfast, monthly_rent: 1750, furnished: false}

  - id: extract-rental-11
    case: distractor
    text: "Our Cardiff office has a new apartment to let in Newport, on floor 6, with parking for 2 cars."
    values: {property_type: apartment, town: Newport}

  - id: extract-rental-12
    case: nothing
    text: "Bin collections move to Tuesdays from the start of next month."

  - id: extract-rental-13
    case: nothing
    text: "There's still room for improvement in the second half, the coach admitted."
