- id: travel-1
  query: Navigate to Heathrow Airport
  catalog: core_25
  gold:
    - name: get_directions
      arguments: {destination: Heathrow Airport}
      accept: {destination: [Heathrow]}

- id: travel-2
  query: Which way is it to the British Museum?
  catalog: core_25
  gold:
    - name: get_directions
      arguments: {destination: the British Museum}

- id: travel-3
  query: Walking route to Camden Market, please
  catalog: core_25
  gold:
    - name: get_directions
      arguments: {destination: Camden Market, mode: walking}

- id: travel-4
  query: How do I get from Bath to Salisbury by public transport?
  catalog: core_25
  gold:
    - name: get_directions
      arguments: {destination: Salisbury, origin: Bath, mode: transit}
  implied: [mode]

- id: travel-5
  query: Take me to Lyon but not on any toll roads
  catalog: core_25
  gold:
    - name: get_directions
      arguments: {destination: Lyon, avoid: [tolls]}
  implied: [avoid]
  tags: [negative_wording]

- id: travel-6
  query: Plan a bike ride from Delft to Rotterdam that avoids ferries
  catalog: core_25
  gold:
    - name: get_directions
      arguments: {destination: Rotterdam, origin: Delft, mode: cycling, avoid: [ferries]}
  implied: [mode]

- id: travel-7
  query: "I get seasick, so no ferries: public transport directions to Malmö, leaving from Copenhagen"
  catalog: core_25
  gold:
    - name: get_directions
      arguments: {destination: Malmö, origin: Copenhagen, mode: transit, avoid: [ferries]}
      accept: {destination: [Malmo]}
  implied: [mode]
  tags: [negative_wording]

- id: travel-8
  query: Cycling directions, Porto to Braga, keeping clear of tolls and motorways
  catalog: core_25
  gold:
    - name: get_directions
      arguments: {destination: Braga, origin: Porto, mode: cycling, avoid: [tolls, motorways]}
      accept: {avoid: [[motorways, tolls]]}

- id: travel-9
  query: Is there a cash machine around here?
  catalog: core_50
  gold:
    - name: find_nearby
      arguments: {category: cash_machine}

- id: travel-10
  query: Pharmacies within 2 km that are open right now
  catalog: core_50
  gold:
    - name: find_nearby
      arguments: {category: pharmacy, radius_km: 2, open_now: true}
  implied: [category]

- id: travel-11
  query: Any flights from Dublin to Lisbon on 9 March?
  catalog: errands_15
  gold:
    - name: search_flights
      arguments: {origin: Dublin, destination: Lisbon, date: "2026-03-09"}

- id: travel-12
  query: Three of us want to fly Manchester to Athens on 4 April and come back on 11 April
  catalog: errands_15
  gold:
    - name: search_flights
      arguments: {origin: Manchester, destination: Athens, date: "2026-04-04", return_date: "2026-04-11", passengers: 3}

- id: travel-13
  query: "No layovers, please: Boston to Denver tomorrow, what's flying?"
  catalog: errands_15
  gold:
    - name: search_flights
      arguments: {origin: Boston, destination: Denver, date: "2026-01-16", nonstop: true}
  tags: [negative_wording]

- id: travel-14
  query: Honeymoon flights for two, first class and nonstop, out of Paris to Tokyo on June 6, home on June 21
  catalog: errands_15
  gold:
    - name: search_flights
      arguments: {origin: Paris, destination: Tokyo, date: "2026-06-06", return_date: "2026-06-21", passengers: 2, cabin: first, nonstop: true}

- id: travel-15
  query: Search Nairobi to Cairo, leaving 2 February and returning exactly a week later
  catalog: errands_15
  gold:
    - name: search_flights
      arguments: {origin: Nairobi, destination: Cairo, date: "2026-02-02", return_date: "2026-02-09"}
  implied: [return_date]

- id: travel-16
  query: Two nights at the Harbour Inn from 6 February, book that
  catalog: errands_15
  gold:
    - name: book_hotel
      arguments: {hotel: the Harbour Inn, check_in: "2026-02-06", nights: 2}
      accept: {guests: [null, {adults: 1}]}

- id: travel-17
  query: We need a room at Hotel Aurora for 2 adults and 3 children, arriving 28 March, for five nights
  catalog: errands_15
  gold:
    - name: book_hotel
      arguments: {hotel: Hotel Aurora, check_in: "2026-03-28", nights: 5, guests: {adults: 2, children: 3}}

- id: travel-18
  query: Check me into the Grand Pacific tomorrow for one night with breakfast included
  catalog: errands_15
  gold:
    - name: book_hotel
      arguments: {hotel: the Grand Pacific, check_in: "2026-01-16", nights: 1, breakfast: true}
      accept: {guests: [null, {adults: 1}]}

- id: travel-19
  query: Reserve Alpenhof from 10 to 14 February for three adults, breakfast too
  catalog: errands_15
  gold:
    - name: book_hotel
      arguments: {hotel: Alpenhof, check_in: "2026-02-10", nights: 4, guests: {adults: 3}, breakfast: true}
  implied: [nights]

- id: travel-20
  query: Call me a cab to Waverley Station
  catalog: errands_15
  gold:
    - name: order_taxi
      arguments: {destination: Waverley Station}

- id: travel-21
  query: Too wet to walk, so get a taxi to bring me to the Barbican
  catalog: errands_15
  gold:
    - name: order_taxi
      arguments: {destination: the Barbican}

- id: travel-22
  query: Taxi to the Royal Infirmary for 2:10 pm
  catalog: errands_15
  gold:
    - name: order_taxi
      arguments: {destination: the Royal Infirmary, time: "14:10"}

- id: travel-23
  query: Seven of us need a van from the Corn Exchange to Elland Road at 6:45 pm
  catalog: errands_15
  gold:
    - name: order_taxi
      arguments: {destination: Elland Road, pickup: the Corn Exchange, time: "18:45", passengers: 7, vehicle: van}

- id: travel-24
  query: Send a wheelchair-accessible taxi to 22 Birch Avenue at 11:30 am, going to City Library
  catalog: errands_15
  gold:
    - name: order_taxi
      arguments: {destination: City Library, pickup: "22 Birch Avenue", time: "11:30", vehicle: accessible}

- id: travel-25
  query: Our two clients land at Gatwick, so have an executive car collect them there at 16:05 and take them to Canary Wharf
  catalog: errands_15
  gold:
    - name: order_taxi
      arguments: {destination: Canary Wharf, pickup: Gatwick, time: "16:05", passengers: 2, vehicle: executive}
      accept: {pickup: [Gatwick Airport]}

- id: travel-26
  query: Top the car up to 80%
  catalog: errands_15
  gold:
    - name: charge_car
      arguments: {target_percent: 80}

- id: travel-27
  query: Plugged in now, so take the battery to sixty-five percent
  catalog: errands_15
  gold:
    - name: charge_car
      arguments: {target_percent: 65}
  implied: [target_percent]

- id: travel-28
  query: The car has to be fully charged by 6:30 am
  catalog: errands_15
  gold:
    - name: charge_car
      arguments: {target_percent: 100, ready_by: "06:30"}
  implied: [target_percent]
