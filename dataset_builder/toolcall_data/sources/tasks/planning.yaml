- id: planning-1
  query: Pencil in Dentist for 3 February at 10:20 am
  catalog: core_10
  gold:
    - name: create_event
      arguments: {title: Dentist, date: "2026-02-03", start_time: "10:20"}

- id: planning-2
  query: "Calendar: Budget review, tomorrow, 2 pm"
  catalog: core_10
  gold:
    - name: create_event
      arguments: {title: Budget review, date: "2026-01-16", start_time: "14:00"}

- id: planning-3
  query: Save 12 March, 6:30 pm, in my diary as Book launch
  catalog: core_10
  gold:
    - name: create_event
      arguments: {title: Book launch, date: "2026-03-12", start_time: "18:30"}

- id: planning-4
  query: Block out 90 minutes from 1 pm today for Deep work
  catalog: core_10
  gold:
    - name: create_event
      arguments: {title: Deep work, date: "2026-01-15", start_time: "13:00", duration_minutes: 90}
  implied: [date]

- id: planning-5
  query: Add Pub quiz to my calendar on 21 January at 8 pm, at the Red Lion
  catalog: core_10
  gold:
    - name: create_event
      arguments: {title: Pub quiz, date: "2026-01-21", start_time: "20:00", location: the Red Lion}

- id: planning-6
  query: Invite Marta and Ben to a 30-minute meeting called Sprint planning on January 19 at 9:30 am
  catalog: core_10
  gold:
    - name: create_event
      arguments: {title: Sprint planning, date: "2026-01-19", start_time: "09:30", duration_minutes: 30, attendees: [Marta, Ben]}
      accept: {attendees: [[Ben, Marta]]}

- id: planning-7
  query: Parents' evening is on 5 February, 6 to 8 pm, at Oakfield School. Put it in the diary
  catalog: core_10
  gold:
    - name: create_event
      arguments: {title: "Parents' evening", date: "2026-02-05", start_time: "18:00", duration_minutes: 120, location: Oakfield School}
  implied: [duration_minutes]

- id: planning-8
  query: Would you schedule "Contract signing" with Ingrid the day after tomorrow at 11 am in Room 4?
  catalog: core_10
  gold:
    - name: create_event
      arguments: {title: Contract signing, date: "2026-01-17", start_time: "11:00", location: Room 4, attendees: [Ingrid]}
      accept: {title: [Contract signing with Ingrid]}
  implied: [date]
  tags: [question_wording]

- id: planning-9
  query: Set up a three-hour event, Board games, at Café Meeple on March 7 from 7:30 pm, with Jun, Alba and Theo
  catalog: core_25
  gold:
    - name: create_event
      arguments: {title: Board games, date: "2026-03-07", start_time: "19:30", duration_minutes: 180, location: Café Meeple, attendees: [Jun, Alba, Theo]}
      accept: {location: [Cafe Meeple], attendees: [[Jun, Theo, Alba], [Alba, Jun, Theo], [Alba, Theo, Jun], [Theo, Jun, Alba], [Theo, Alba, Jun]]}
  implied: [duration_minutes]

- id: planning-10
  query: Eye test, Valentine's Day, 9:40 in the morning, lasts 20 minutes. Into the calendar with it
  catalog: core_25
  gold:
    - name: create_event
      arguments: {title: Eye test, date: "2026-02-14", start_time: "09:40", duration_minutes: 20}
  implied: [date]

- id: planning-11
  query: Remind me to descale the kettle
  catalog: core_25
  gold:
    - name: create_reminder
      arguments: {text: descale the kettle}

- id: planning-12
  query: Don't let me forget to renew my passport
  catalog: core_25
  gold:
    - name: create_reminder
      arguments: {text: renew my passport}
      accept: {text: [renew your passport, renew passport]}
  tags: [negative_wording]

- id: planning-13
  query: Keep reminding me once a month to test the smoke detector
  catalog: core_25
  gold:
    - name: create_reminder
      arguments: {text: test the smoke detector, repeat: monthly}
      accept: {text: [test smoke detector]}
  implied: [repeat]

- id: planning-14
  query: Tomorrow I have to return the library books, so give me a reminder
  catalog: core_25
  gold:
    - name: create_reminder
      arguments: {text: return the library books, date: "2026-01-16"}
      accept: {text: [I have to return the library books, return library books]}

- id: planning-15
  query: Nudge me at 3 this afternoon to chase the invoice
  catalog: core_25
  gold:
    - name: create_reminder
      arguments: {text: chase the invoice, time: "15:00"}
      accept: {text: [chase invoice], date: [null, "2026-01-15"]}

- id: planning-16
  query: On 30 January at 8 am I want a reminder to defrost the freezer
  catalog: core_25
  gold:
    - name: create_reminder
      arguments: {text: defrost the freezer, date: "2026-01-30", time: "08:00"}
      accept: {text: [defrost freezer]}

- id: planning-17
  query: Starting 1 February, remind me monthly at 9 am to read the meter
  catalog: core_25
  gold:
    - name: create_reminder
      arguments: {text: read the meter, date: "2026-02-01", time: "09:00", repeat: monthly}
      accept: {text: [read meter]}

- id: planning-18
  query: From tomorrow I need a daily 9:30 pm reminder to floss
  catalog: core_25
  gold:
    - name: create_reminder
      arguments: {text: floss, date: "2026-01-16", time: "21:30", repeat: daily}

- id: planning-19
  query: Weekly reminder, "water the ferns", first one on January 18 at 10 am
  catalog: core_25
  gold:
    - name: create_reminder
      arguments: {text: water the ferns, date: "2026-01-18", time: "10:00", repeat: weekly}

- id: planning-20
  query: What have I got on tomorrow?
  catalog: core_50
  gold:
    - name: get_agenda
      arguments: {date: "2026-01-16"}

- id: planning-21
  query: Am I free on 12 February?
  catalog: core_50
  gold:
    - name: get_agenda
      arguments: {date: "2026-02-12"}

- id: planning-22
  query: "Jot this down: the spare fuse is behind the boiler"
  catalog: core_50
  gold:
    - name: take_note
      arguments: {text: the spare fuse is behind the boiler}

- id: planning-23
  query: "For my ideas notebook: a bike bell that plays chords"
  catalog: core_50
  gold:
    - name: take_note
      arguments: {text: a bike bell that plays chords, notebook: ideas}
