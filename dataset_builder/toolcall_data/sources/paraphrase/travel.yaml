- intent: weather-tomorrow
  catalog: core_10
  gold:
    - name: get_weather
      arguments: {city: Edinburgh, date: "2026-01-16"}
  implied: [date]
  wordings:
    imperative: Get tomorrow's weather for Edinburgh.
    terse: Edinburgh weather tomorrow
    polite: Could you kindly tell me the forecast for Edinburgh tomorrow?
    question: What will the weather do in Edinburgh tomorrow?
    rambling: I'm half packed and I can't decide about the big coat, it takes up the whole case, so look up the weather in Edinburgh for tomorrow
    shorthand: edinburgh wx tmrw
    indirect: I'm in Edinburgh tomorrow and have no idea whether to expect rain.
    awkward: Of Edinburgh, how is being the weather in the day of tomorrow?

- intent: walking-directions
  catalog: core_25
  gold:
    - name: get_directions
      arguments: {destination: the Science Museum, mode: walking}
  implied: [destination, mode]
  wordings:
    imperative: Give me walking directions to the Science Museum.
    terse: Science Museum, on foot
    polite: Please would you show me the way to walk to the Science Museum?
    question: How do I walk to the Science Museum from here?
    rambling: We were going to get the bus but it's turned out quite nice and the children need tiring out, so find us the walking route to the Science Museum
    shorthand: walk dirs 2 science museum
    indirect: I'd walk to the Science Museum if only I knew the way.
    awkward: By which road do my feet go for arriving to the Science Museum?

- intent: dinner-table
  catalog: core_25
  gold:
    - name: book_table
      arguments: {restaurant: Bistro Verde, date: "2026-01-29", time: "20:00", party_size: 5}
  wordings:
    imperative: Book a table for five at Bistro Verde on 29 January at 8 pm.
    terse: Bistro Verde, table for 5, 29 January, 20:00
    polite: I would be grateful if you could reserve Bistro Verde for five people at 8 pm on January 29.
    question: Can you get five of us a table at Bistro Verde at 8 pm on 29 January?
    rambling: It was going to be six but Anil dropped out, so five, and everyone can do 29 January, so book Bistro Verde for 8 pm
    shorthand: bk Bistro Verde 29 jan 8pm 5ppl
    indirect: Five of us plan to eat at Bistro Verde at 8 pm on 29 January, and we still have no reservation.
    awkward: For persons five, at Bistro Verde, do the reserving of a table on 29 January, 8 pm.

- intent: flights
  catalog: errands_15
  gold:
    - name: search_flights
      arguments: {origin: Toronto, destination: Havana, date: "2026-03-16", passengers: 2}
  wordings:
    imperative: Search for flights from Toronto to Havana on 16 March for two passengers.
    terse: Flights, Toronto to Havana, 16 March, 2 passengers
    polite: Would you please look up flights for two from Toronto to Havana on March 16?
    question: What flights could two people take from Toronto to Havana on 16 March?
    rambling: We can't face another month of snow, the two of us, so see what flights there are to Havana, from Toronto obviously, on 16 March
    shorthand: flts Toronto>Havana 16 mar 2 pax
    indirect: Two of us have to get from Toronto to Havana on 16 March, and I haven't looked at flights yet.
    awkward: Seek aeroplanes going to Havana out of Toronto, in 16 March, for 2 of passengers.

- intent: taxi
  catalog: errands_15
  gold:
    - name: order_taxi
      arguments: {destination: Union Station, time: "17:40"}
  wordings:
    imperative: Order a taxi to Union Station for 5:40 pm.
    terse: Taxi, Union Station, 17:40
    polite: Please arrange a taxi at 5:40 pm to take me to Union Station, thanks.
    question: Could a cab pick me up at 5:40 pm for Union Station?
    rambling: I'd normally walk but not with this suitcase, the wheel's gone, so get me a taxi to Union Station, pickup at 5:40 pm
    shorthand: cab 2 Union Station @ 5:40pm
    indirect: I have to leave for Union Station at 5:40 pm and I'll need a taxi to do it.
    awkward: At 5:40 pm a taxi should be coming for the bringing of me to Union Station.
