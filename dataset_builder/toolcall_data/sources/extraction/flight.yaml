schema: Flight
verbatim: [flight_number, seat]
texts:
  - id: extract-flight-1
    case: complete
    text: "You're confirmed on flight BA432 from London to Amsterdam on 6 February 2026, in seat 14C."
    values: {flight_number: BA432, origin: London, destination: Amsterdam, date: "2026-02-06", seat: 14C}

  - id: extract-flight-2
    case: complete
    text: "BOARDING PASS\nFLIGHT LH1170\nFROM Frankfurt TO Lisbon\nDATE 2026-03-18\nSEAT 22A"
    values: {flight_number: LH1170, origin: Frankfurt, destination: Lisbon, date: "2026-03-18", seat: 22A}

  - id: extract-flight-3
    case: complete
    text: "Got the window, 31K! Landing in Nairobi off KQ101 out of Paris, all on January 29th."
    values: {flight_number: KQ101, origin: Paris, destination: Nairobi, date: "2026-01-29", seat: 31K}

  - id: extract-flight-4
    case: absent
    text: "Gran is on EI604 if you want to track it."
    values: {flight_number: EI604}

  - id: extract-flight-5
    case: absent
    text: "I'm taking AC857 to Toronto and they'll give me a seat at the gate."
    values: {flight_number: AC857, destination: Toronto}

  - id: extract-flight-6
    case: absent
    text: "Your seat on QF9 for 11 April 2026 is 47D."
    values: {flight_number: QF9, date: "2026-04-11", seat: 47D}

  - id: extract-flight-7
    case: noisy
    text: "fwd: fwd: ur flihgt!! TK1984 leavs Manchester 4 Istanbul on 24 jan *** DO NOT REPLY *** unsubscribe here"
    values: {flight_number: TK1984, origin: Manchester, destination: Istanbul, date: "2026-01-24"}

  - id: extract-flight-8
    case: noisy
    text: "hi its me im on uh hang on AY1332 to Helsinki and im sitting in er 9F okay love you bye"
    values: {flight_number: AY1332, destination: Helsinki, seat: 9F}

  - id: extract-flight-9
    case: distractor
    text: "As IB3163 was cancelled, we have rebooked you on IB3167 from Madrid to Rome. Go to gate 18B; your seat is 6A."
    values: {flight_number: IB3167, origin: Madrid, destination: Rome, seat: 6A}

  - id: extract-flight-10
    case: distractor
    text: "Booking reference ZK4471, paid on 3 January 2026 at our Bergen office. You fly SK287 from Oslo on 14 May 2026."
    values: {flight_number: SK287, origin: Oslo, date: "2026-05-14"}

  - id: extract-flight-11
    case: nothing
    text: "The apartment is up three flights of stairs and there's no lift."

  - id: extract-flight-12
    case: nothing
    text: "Liquids in hand luggage must be in containers of 100 ml or less."
