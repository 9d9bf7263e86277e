- id: clock-1
  query: Wake me at 7:30 tomorrow morning
  catalog: core_10
  gold:
    - name: set_alarm
      arguments: {time: "07:30"}
      accept: {label: [null, wake up, wake me, wake me up]}

- id: clock-2
  query: I need an alarm for quarter past six in the morning
  catalog: core_10
  gold:
    - name: set_alarm
      arguments: {time: "06:15"}
  implied: [time]

- id: clock-3
  query: alarm 4:45pm pls
  catalog: core_10
  gold:
    - name: set_alarm
      arguments: {time: "16:45"}

- id: clock-4
  query: Don't let me sleep past 8 am
  catalog: core_10
  gold:
    - name: set_alarm
      arguments: {time: "08:00"}
      accept: {label: [null, wake up]}
  tags: [negative_wording]

- id: clock-5
  query: Could you put an alarm on for noon?
  catalog: core_25
  gold:
    - name: set_alarm
      arguments: {time: "12:00"}
  implied: [time]
  tags: [question_wording]

- id: clock-6
  query: New alarm at 5:50 am, call it airport run
  catalog: core_10
  gold:
    - name: set_alarm
      arguments: {time: "05:50", label: airport run}

- id: clock-7
  query: On weekdays I want my alarm going off at 6:40 am
  catalog: core_10
  gold:
    - name: set_alarm
      arguments: {time: "06:40", days: [monday, tuesday, wednesday, thursday, friday]}
  implied: [days]

- id: clock-8
  query: Use the birdsong sound for an alarm at ten to nine tonight
  catalog: core_10
  gold:
    - name: set_alarm
      arguments: {time: "20:50", sound: birdsong}
  implied: [time]

- id: clock-9
  query: Every Saturday at 9:15 am, ring an alarm labelled parkrun
  catalog: core_25
  gold:
    - name: set_alarm
      arguments: {time: "09:15", label: parkrun, days: [saturday]}

- id: clock-10
  query: Give me a 6 am alarm on Mondays and Wednesdays, named swim squad, with the chimes
  catalog: core_10
  gold:
    - name: set_alarm
      arguments: {time: "06:00", label: swim squad, days: [monday, wednesday], sound: chimes}
      accept: {days: [[wednesday, monday]]}

- id: clock-11
  query: For weekends, set an 8:45 am alarm that plays the radio and snoozes for 15 minutes
  catalog: core_10
  gold:
    - name: set_alarm
      arguments: {time: "08:45", days: [saturday, sunday], sound: radio, snooze_minutes: 15}
      accept: {days: [[sunday, saturday]]}
  implied: [days]

- id: clock-12
  query: "Starting nights soon, so: alarm at 19:20, label night shift, beep sound, snooze of only 3 minutes"
  catalog: core_10
  gold:
    - name: set_alarm
      arguments: {time: "19:20", label: night shift, sound: beep, snooze_minutes: 3}

- id: clock-13
  query: Can I have birdsong as my alarm at 7:05 am each Tuesday, labelled bin day, with a five-minute snooze?
  catalog: core_10
  gold:
    - name: set_alarm
      arguments: {time: "07:05", label: bin day, days: [tuesday], sound: birdsong, snooze_minutes: 5}
  tags: [question_wording]

- id: clock-14
  query: Make a Monday-to-Friday alarm called school pickup for 2:55 in the afternoon and let it beep
  catalog: core_25
  gold:
    - name: set_alarm
      arguments: {time: "14:55", label: school pickup, days: [monday, tuesday, wednesday, thursday, friday], sound: beep}
  implied: [days]

- id: clock-15
  query: Count down 12 minutes
  catalog: core_25
  gold:
    - name: set_timer
      arguments: {minutes: 12}

- id: clock-16
  query: Half an hour on the timer, please
  catalog: core_25
  gold:
    - name: set_timer
      arguments: {minutes: 30}
  implied: [minutes]

- id: clock-17
  query: Time me for two hours, starting now
  catalog: core_25
  gold:
    - name: set_timer
      arguments: {minutes: 120}
  implied: [minutes]

- id: clock-18
  query: Start a 9 minute timer called pasta
  catalog: core_25
  gold:
    - name: set_timer
      arguments: {minutes: 9, label: pasta}

- id: clock-19
  query: The sourdough needs an hour and a half, so get a timer going under that name
  catalog: core_25
  gold:
    - name: set_timer
      arguments: {minutes: 90, label: sourdough}
  implied: [minutes]

- id: clock-20
  query: What time is it in Auckland?
  catalog: core_50
  gold:
    - name: get_world_time
      arguments: {city: Auckland}

- id: clock-21
  query: My sister's in Vancouver and I don't want to wake her. What does the clock say there?
  catalog: core_50
  gold:
    - name: get_world_time
      arguments: {city: Vancouver}
