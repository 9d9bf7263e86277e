- intent: early-alarm
  catalog: core_10
  gold:
    - name: set_alarm
      arguments: {time: "05:15"}
      accept: {label: [null, wake up]}
  implied: [time]
  wordings:
    imperative: Set an alarm for 5:15 am.
    terse: Alarm, 05:15
    polite: Would you please set me an alarm for a quarter past five in the morning?
    question: Can you wake me at 5:15 am?
    rambling: I was going to say six but then I'd be rushing, and I hate rushing, so make it an alarm for 5:15 in the morning
    shorthand: alrm 515am
    indirect: I have to be awake at 5:15 am and I'll never manage that on my own.
    awkward: At 5:15 of the morning an alarm should be ringing to me.

- intent: weekend-alarm
  catalog: core_10
  gold:
    - name: set_alarm
      arguments: {time: "09:30", days: [saturday, sunday], sound: chimes}
      accept: {days: [[sunday, saturday]]}
  implied: [time, days]
  wordings:
    imperative: Create a 9:30 am alarm for Saturdays and Sundays with the chimes sound.
    terse: Weekends, 9:30 am alarm, chimes
    polite: Please set an alarm with chimes for 9:30 am every Saturday and Sunday, thank you.
    question: Could I get a chimes alarm at half past nine on weekend mornings?
    rambling: I keep sleeping half the weekend away and then regretting it, so every Saturday and Sunday give me an alarm at 9:30 am, the chimes one, nothing harsh
    shorthand: alarm 9:30am every sat+sun w/ chimes
    indirect: On weekends it would be nice to wake to chimes at 9:30 am.
    awkward: Each Saturday and each Sunday, by chimes, alarm me at 9:30 am.

- intent: timer
  catalog: core_25
  gold:
    - name: set_timer
      arguments: {minutes: 35}
  implied: [minutes]
  wordings:
    imperative: Start a timer for 35 minutes.
    terse: Timer, 35 minutes
    polite: Could you please count down thirty-five minutes for me?
    question: Will you run a 35-minute timer?
    rambling: The box says thirty but it always takes a bit longer than they claim, doesn't it, so do a timer for 35 minutes
    shorthand: "35m timer"
    indirect: I'll lose track unless something counts down the next 35 minutes.
    awkward: Make the counting down of minutes, 35 of them.

- intent: haircut-event
  catalog: core_10
  gold:
    - name: create_event
      arguments: {title: Haircut, date: "2026-01-23", start_time: "15:00"}
  implied: [start_time]
  wordings:
    imperative: Add Haircut to my calendar on 23 January at 3 pm.
    terse: "Calendar: Haircut, 23 January, 15:00"
    polite: Would you kindly put Haircut in my calendar for 3 pm on January 23?
    question: Can you make an event called Haircut for 23 January at three in the afternoon?
    rambling: They finally rang back and the only slot left was 3 pm on 23 January, which isn't ideal, but fine, put it in the calendar as Haircut
    shorthand: "cal: haircut 23 jan 3pm"
    indirect: My calendar doesn't show Haircut on 23 January at 3 pm yet, and it should.
    awkward: Into the calendar inscribe Haircut, it being 23 January and the hour 3 pm.

- intent: plumber-reminder
  catalog: core_25
  gold:
    - name: create_reminder
      arguments: {text: pay the plumber, date: "2026-01-16", time: "10:00"}
      accept: {text: [pay plumber]}
  implied: [text, date, time]
  wordings:
    imperative: Remind me to pay the plumber tomorrow at 10 am.
    terse: "Reminder: pay the plumber, tomorrow 10:00"
    polite: Please would you remind me at ten tomorrow morning to pay the plumber?
    question: Can I get a reminder to pay the plumber at 10 am tomorrow?
    rambling: He was so good about coming out on a Sunday and I'd hate to keep him waiting, so tomorrow, 10 am, remind me to pay the plumber
    shorthand: remind me tmrw 10am pay plumber
    indirect: Without a reminder at 10 am tomorrow I'm bound to forget to pay the plumber.
    awkward: Tomorrow when it is 10 am, give to me the reminding to pay the plumber.

- intent: add-coffee
  catalog: core_25
  gold:
    - name: add_to_shopping_list
      arguments: {item: coffee}
  wordings:
    imperative: Add coffee to the shopping list.
    terse: "Shopping list: coffee"
    polite: Would you be good enough to put coffee on the shopping list?
    question: Can coffee go on the shopping list?
    rambling: I went to make a cup and the jar's empty, somebody put it back empty, again, so get coffee on the shopping list
    shorthand: add coffee to shpg list
    indirect: We've run out of coffee and it isn't on the shopping list yet.
    awkward: The list for shopping must be receiving coffee.

- intent: remove-onions
  catalog: core_25
  gold:
    - name: remove_from_shopping_list
      arguments: {item: onions}
  wordings:
    imperative: Remove onions from the shopping list.
    terse: "Shopping list: delete onions"
    polite: Please take onions off the shopping list, if it's no trouble.
    question: Could you strike onions from the shopping list?
    rambling: Turns out there was a whole sack in the shed, no idea who bought it, so onions can come off the shopping list
    shorthand: rm onions frm shopping list
    indirect: The shopping list still says onions, but I've already bought them.
    awkward: Make onions to be no more inside the shopping list.
