- id: shopping-1
  query: We're out of olive oil, stick it on the list
  catalog: core_25
  gold:
    - name: add_to_shopping_list
      arguments: {item: olive oil}

- id: shopping-2
  query: "Make sure I don't forget coriander: it goes on the shopping list"
  catalog: core_25
  gold:
    - name: add_to_shopping_list
      arguments: {item: coriander}
  tags: [negative_wording]

- id: shopping-3
  query: Add six lemons to the shopping list
  catalog: core_25
  gold:
    - name: add_to_shopping_list
      arguments: {item: lemons, quantity: 6}
      accept: {item: [lemon]}

- id: shopping-4
  query: Tahini from Lidl needs to go on my list
  catalog: core_25
  gold:
    - name: add_to_shopping_list
      arguments: {item: tahini, store: Lidl}

- id: shopping-5
  query: "Urgent one for the shopping list: 4 AA batteries from Argos"
  catalog: core_25
  gold:
    - name: add_to_shopping_list
      arguments: {item: AA batteries, quantity: 4, store: Argos, urgent: true}
      accept: {item: [AA battery]}

- id: shopping-6
  query: Put a dozen eggs down on the shopping list for Tesco, and flag them as urgent
  catalog: core_25
  gold:
    - name: add_to_shopping_list
      arguments: {item: eggs, quantity: 12, store: Tesco, urgent: true}
      accept: {item: [egg]}
  implied: [quantity]

- id: shopping-7
  query: The shopping list is missing light bulbs. Three of them, from IKEA, and it's urgent
  catalog: core_25
  gold:
    - name: add_to_shopping_list
      arguments: {item: light bulbs, quantity: 3, store: IKEA, urgent: true}
      accept: {item: [light bulb]}

- id: shopping-8
  query: Cross butter off the shopping list
  catalog: core_25
  gold:
    - name: remove_from_shopping_list
      arguments: {item: butter}

- id: shopping-9
  query: We don't need bin bags on the list after all
  catalog: core_25
  gold:
    - name: remove_from_shopping_list
      arguments: {item: bin bags}
  tags: [negative_wording]

- id: shopping-10
  query: Found some rice in the cupboard, so that can come off the list
  catalog: core_25
  gold:
    - name: remove_from_shopping_list
      arguments: {item: rice}

- id: shopping-11
  query: Where has parcel JD0146000038 got to?
  catalog: errands_15
  gold:
    - name: track_package
      arguments: {tracking_number: JD0146000038}
      verbatim: [tracking_number]

- id: shopping-12
  query: Track 1Z84A2E90391 with UPS
  catalog: errands_15
  gold:
    - name: track_package
      arguments: {tracking_number: "1Z84A2E90391", carrier: ups}
      verbatim: [tracking_number]

- id: shopping-13
  query: Royal Mail gave me the reference RN473920185GB. Has it moved at all?
  catalog: errands_15
  gold:
    - name: track_package
      arguments: {tracking_number: RN473920185GB, carrier: royal_mail}
      verbatim: [tracking_number]

- id: shopping-14
  query: Still no sign of my new boots. The tracking code is 771294038856
  catalog: errands_15
  gold:
    - name: track_package
      arguments: {tracking_number: "771294038856"}
      verbatim: [tracking_number]
