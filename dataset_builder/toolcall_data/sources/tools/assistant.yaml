# The assistant pool: 65 tools, with nine confusable pairs marked by `twin`.
# Harm is high where a wrong call spends money, reaches another person, weakens security, or risks safety or data.

- name: set_alarm
  family: clock
  twin: set_timer
  harm: low
  description: Set an alarm for a time of day.
  parameters:
    type: object
    properties:
      time: {type: string, description: "24-hour HH:MM", pattern: "^([01][0-9]|2[0-3]):[0-5][0-9]$"}
      label: {type: string}
      days:
        type: array
        description: Days to repeat on
        items:
          type: string
          enum: [monday, tuesday, wednesday, thursday, friday, saturday, sunday]
        uniqueItems: true
      sound: {type: string, enum: [beep, chimes, birdsong, radio]}
      snooze_minutes: {type: integer, minimum: 1, maximum: 30, default: 9}
    required: [time]

- name: set_timer
  family: clock
  twin: set_alarm
  harm: low
  description: Start a countdown timer.
  parameters:
    type: object
    properties:
      minutes: {type: integer, minimum: 1, maximum: 720}
      label: {type: string}
    required: [minutes]

- name: get_world_time
  family: clock
  harm: low
  description: Get the current local time in a city.
  parameters:
    type: object
    properties:
      city: {type: string}
    required: [city]

- name: turn_on_light
  family: home
  twin: turn_off_light
  harm: low
  description: Turn on the light in one room.
  parameters:
    type: object
    properties:
      room: {type: string, enum: [living_room, kitchen, bedroom, bathroom, office, hallway]}
      brightness: {type: integer, description: Percent, minimum: 1, maximum: 100}
      color: {type: string, enum: [warm_white, cool_white, red, green, blue, purple, orange]}
      fade_seconds: {type: integer, minimum: 0, maximum: 600, default: 0}
    required: [room]

- name: turn_off_light
  family: home
  twin: turn_on_light
  harm: low
  description: Turn off the light in one room.
  parameters:
    type: object
    properties:
      room: {type: string, enum: [living_room, kitchen, bedroom, bathroom, office, hallway]}
      fade_seconds: {type: integer, minimum: 0, maximum: 600, default: 0}
    required: [room]

- name: open_blinds
  family: home
  twin: close_blinds
  harm: low
  description: Open the blinds in one room.
  parameters:
    type: object
    properties:
      room: {type: string, enum: [living_room, kitchen, bedroom, bathroom, office, hallway]}
      percent: {type: integer, minimum: 1, maximum: 100, default: 100}
    required: [room]

- name: close_blinds
  family: home
  twin: open_blinds
  harm: low
  description: Close the blinds in one room.
  parameters:
    type: object
    properties:
      room: {type: string, enum: [living_room, kitchen, bedroom, bathroom, office, hallway]}
    required: [room]

- name: set_thermostat
  family: home
  harm: low
  description: Set the target temperature of the house or one room.
  parameters:
    type: object
    properties:
      temperature: {type: number, description: Celsius, minimum: 10, maximum: 30}
      mode: {type: string, enum: [heat, cool, eco]}
      room: {type: string, enum: [living_room, kitchen, bedroom, bathroom, office, hallway]}
      until: {type: string, description: "24-hour HH:MM", pattern: "^([01][0-9]|2[0-3]):[0-5][0-9]$"}
    required: [temperature]

- name: set_fan_speed
  family: home
  harm: low
  description: Set the speed of the ceiling fan in one room.
  parameters:
    type: object
    properties:
      room: {type: string, enum: [living_room, kitchen, bedroom, bathroom, office, hallway]}
      speed: {type: string, enum: ["off", low, medium, high]}
    required: [room, speed]

- name: enable_guest_wifi
  family: home
  harm: high
  description: Switch on the guest Wi-Fi network for some hours.
  parameters:
    type: object
    properties:
      hours: {type: integer, minimum: 1, maximum: 72}
      network_name: {type: string}
      password: {type: string, minLength: 8}
      max_devices: {type: integer, minimum: 1, maximum: 20}
    required: [hours]

- name: lock_door
  family: security
  twin: unlock_door
  harm: low
  description: Lock one door of the house.
  parameters:
    type: object
    properties:
      door: {type: string, enum: [front, back, garage, patio]}
    required: [door]

- name: unlock_door
  family: security
  twin: lock_door
  harm: high
  description: Unlock one door of the house.
  parameters:
    type: object
    properties:
      door: {type: string, enum: [front, back, garage, patio]}
      relock_minutes: {type: integer, description: Lock again after, minimum: 1, maximum: 60}
    required: [door]

- name: set_security_mode
  family: security
  harm: high
  description: Set the mode of the home security system.
  parameters:
    type: object
    properties:
      mode: {type: string, enum: [home, away, night, disarmed]}
    required: [mode]

- name: show_camera
  family: security
  harm: low
  description: Show the live view of one security camera.
  parameters:
    type: object
    properties:
      camera: {type: string, enum: [porch, driveway, garden, nursery]}
    required: [camera]

- name: start_vacuum
  family: appliances
  harm: low
  description: Send the robot vacuum to clean rooms.
  parameters:
    type: object
    properties:
      rooms:
        type: array
        items:
          type: string
          enum: [living_room, kitchen, bedroom, bathroom, office, hallway]
        minItems: 1
        uniqueItems: true
      power: {type: string, enum: [quiet, standard, max], default: standard}
      mop: {type: boolean, default: false}
      passes: {type: integer, minimum: 1, maximum: 3, default: 1}
    required: [rooms]

- name: preheat_oven
  family: appliances
  harm: high
  description: Preheat the oven.
  parameters:
    type: object
    properties:
      temperature: {type: integer, description: Celsius, minimum: 50, maximum: 275}
      mode: {type: string, enum: [fan, conventional, grill]}
    required: [temperature]

- name: start_washer
  family: appliances
  harm: low
  description: Start the washing machine.
  parameters:
    type: object
    properties:
      program: {type: string, enum: [cotton, synthetics, wool, delicates, quick]}
      temperature: {type: integer, description: Celsius, minimum: 20, maximum: 90}
      spin_rpm: {type: integer, minimum: 400, maximum: 1600}
      extra_rinse: {type: boolean, default: false}
    required: [program]

- name: brew_coffee
  family: appliances
  harm: low
  description: Make a drink with the coffee machine.
  parameters:
    type: object
    properties:
      drink: {type: string, enum: [espresso, americano, cappuccino, latte, flat_white]}
      size: {type: string, enum: [small, medium, large]}
      milk: {type: string, enum: [dairy, oat, soy]}
      decaf: {type: boolean, default: false}
    required: [drink]

- name: feed_pet
  family: appliances
  harm: low
  description: Dispense food from the pet feeder.
  parameters:
    type: object
    properties:
      grams: {type: integer, minimum: 5, maximum: 300}
    required: [grams]

- name: schedule_irrigation
  family: appliances
  harm: low
  description: Schedule the watering of one garden zone.
  parameters:
    type: object
    properties:
      zone: {type: string, enum: [lawn, vegetable_patch, flower_beds, greenhouse]}
      window:
        type: object
        properties:
          start: {type: string, description: '24-hour HH:MM', pattern: '^([01][0-9]|2[0-3]):[0-5][0-9]$'}
          end: {type: string, description: '24-hour HH:MM', pattern: '^([01][0-9]|2[0-3]):[0-5][0-9]$'}
        required: [start, end]
      date: {type: string, description: YYYY-MM-DD, format: date}
      skip_if_rain: {type: boolean, default: false}
    required: [zone, window]

- name: play_music
  family: media
  twin: play_podcast
  harm: low
  description: Play a song, artist, album or genre of music.
  parameters:
    type: object
    properties:
      query: {type: string, description: What to play}
      room: {type: string, enum: [living_room, kitchen, bedroom, bathroom, office, hallway]}
      volume: {type: integer, minimum: 0, maximum: 100}
      shuffle: {type: boolean, default: false}
    required: [query]

- name: play_podcast
  family: media
  twin: play_music
  harm: low
  description: Play an episode of a podcast.
  parameters:
    type: object
    properties:
      show: {type: string}
      episode: {type: integer, description: Omit for the latest, minimum: 1}
      speed: {type: number, minimum: 0.5, maximum: 3, default: 1}
      room: {type: string, enum: [living_room, kitchen, bedroom, bathroom, office, hallway]}
    required: [show]

- name: set_volume
  family: media
  harm: low
  description: Set the speaker volume.
  parameters:
    type: object
    properties:
      level: {type: integer, minimum: 0, maximum: 100}
      room: {type: string, enum: [living_room, kitchen, bedroom, bathroom, office, hallway]}
    required: [level]

- name: set_tv_input
  family: media
  harm: low
  description: Switch the television to an input.
  parameters:
    type: object
    properties:
      source: {type: string, enum: [hdmi_1, hdmi_2, aerial, usb]}
    required: [source]

- name: send_message
  family: communication
  twin: send_email
  harm: high
  description: Send a text message to one contact.
  parameters:
    type: object
    properties:
      recipient: {type: string}
      body: {type: string}
      app: {type: string, enum: [sms, whatsapp, signal], default: sms}
      send_at: {type: string, description: "24-hour HH:MM", pattern: "^([01][0-9]|2[0-3]):[0-5][0-9]$"}
    required: [recipient, body]

- name: send_email
  family: communication
  twin: send_message
  harm: high
  description: Send an email.
  parameters:
    type: object
    properties:
      to: {type: string, format: email}
      subject: {type: string}
      body: {type: string}
      cc: {type: array, items: {type: string, format: email}}
      high_priority: {type: boolean, default: false}
    required: [to, subject]

- name: make_call
  family: communication
  harm: high
  description: Call one contact.
  parameters:
    type: object
    properties:
      contact: {type: string}
      video: {type: boolean, default: false}
      speakerphone: {type: boolean, default: false}
    required: [contact]

- name: create_contact
  family: communication
  harm: low
  description: Save a new contact in the address book.
  parameters:
    type: object
    properties:
      name: {type: string}
      phone: {type: string, description: Digits only, pattern: "^[+]?[0-9]{7,15}$"}
      email: {type: string, format: email}
      company: {type: string}
      address:
        type: object
        properties:
          street: {type: string}
          city: {type: string}
        required: [street, city]
    required: [name]

- name: create_poll
  family: communication
  harm: high
  description: Post a poll in a group chat.
  parameters:
    type: object
    properties:
      group: {type: string}
      question: {type: string}
      options: {type: array, items: {type: string}, minItems: 2, maxItems: 6}
      anonymous: {type: boolean, default: false}
    required: [group, question, options]

- name: create_event
  family: planning
  twin: create_reminder
  harm: low
  description: Add an event to the calendar.
  parameters:
    type: object
    properties:
      title: {type: string}
      date: {type: string, description: YYYY-MM-DD, format: date}
      start_time: {type: string, description: "24-hour HH:MM", pattern: "^([01][0-9]|2[0-3]):[0-5][0-9]$"}
      duration_minutes: {type: integer, minimum: 5, maximum: 720, default: 60}
      location: {type: string}
      attendees: {type: array, items: {type: string}}
    required: [title, date, start_time]

- name: create_reminder
  family: planning
  twin: create_event
  harm: low
  description: Create a reminder to do something.
  parameters:
    type: object
    properties:
      text: {type: string}
      date: {type: string, description: YYYY-MM-DD, format: date}
      time: {type: string, description: "24-hour HH:MM", pattern: "^([01][0-9]|2[0-3]):[0-5][0-9]$"}
      repeat: {type: string, enum: [daily, weekly, monthly]}
    required: [text]

- name: get_agenda
  family: planning
  harm: low
  description: List what is in the calendar on one day.
  parameters:
    type: object
    properties:
      date: {type: string, description: YYYY-MM-DD, format: date}
    required: [date]

- name: take_note
  family: planning
  harm: low
  description: Save a written note.
  parameters:
    type: object
    properties:
      text: {type: string}
      notebook: {type: string, enum: [personal, work, ideas]}
    required: [text]

- name: add_to_shopping_list
  family: shopping
  twin: remove_from_shopping_list
  harm: low
  description: Add one item to the shopping list.
  parameters:
    type: object
    properties:
      item: {type: string}
      quantity: {type: integer, minimum: 1, maximum: 99, default: 1}
      store: {type: string}
      urgent: {type: boolean, default: false}
    required: [item]

- name: remove_from_shopping_list
  family: shopping
  twin: add_to_shopping_list
  harm: low
  description: Remove one item from the shopping list.
  parameters:
    type: object
    properties:
      item: {type: string}
    required: [item]

- name: track_package
  family: shopping
  harm: low
  description: Look up where a parcel is.
  parameters:
    type: object
    properties:
      tracking_number: {type: string, pattern: "^[A-Z0-9]{10,20}$"}
      carrier: {type: string, enum: [ups, dhl, fedex, royal_mail]}
    required: [tracking_number]

- name: order_food
  family: food
  harm: high
  description: Order food from a restaurant.
  parameters:
    type: object
    properties:
      restaurant: {type: string}
      items:
        type: array
        items:
          type: object
          properties:
            dish: {type: string}
            quantity: {type: integer, minimum: 1, maximum: 20}
          required: [dish, quantity]
        minItems: 1
      method: {type: string, enum: [delivery, pickup]}
      time: {type: string, description: "24-hour HH:MM", pattern: "^([01][0-9]|2[0-3]):[0-5][0-9]$"}
    required: [restaurant, items]

- name: book_table
  family: food
  harm: high
  description: Reserve a table at a restaurant.
  parameters:
    type: object
    properties:
      restaurant: {type: string}
      date: {type: string, description: YYYY-MM-DD, format: date}
      time: {type: string, description: "24-hour HH:MM", pattern: "^([01][0-9]|2[0-3]):[0-5][0-9]$"}
      party_size: {type: integer, minimum: 1, maximum: 12}
      seating: {type: string, enum: [indoor, outdoor, bar]}
    required: [restaurant, date, time, party_size]

- name: find_recipe
  family: food
  harm: low
  description: Search for a recipe.
  parameters:
    type: object
    properties:
      dish: {type: string}
      diet: {type: string, enum: [vegetarian, vegan, gluten_free]}
      max_minutes: {type: integer, minimum: 5, maximum: 240}
      servings: {type: integer, minimum: 1, maximum: 12}
    required: [dish]

- name: get_directions
  family: travel
  harm: low
  description: Get directions to a place.
  parameters:
    type: object
    properties:
      destination: {type: string}
      origin: {type: string, description: Omit for here}
      mode: {type: string, enum: [driving, walking, cycling, transit], default: driving}
      avoid: {type: array, items: {type: string, enum: [tolls, motorways, ferries]}, uniqueItems: true}
    required: [destination]

- name: find_nearby
  family: travel
  harm: low
  description: Find places of one kind nearby.
  parameters:
    type: object
    properties:
      category: {type: string, enum: [pharmacy, cash_machine, petrol_station, supermarket, cafe]}
      radius_km: {type: number, minimum: 0.1, maximum: 50}
      open_now: {type: boolean, default: false}
    required: [category]

- name: search_flights
  family: travel
  harm: low
  description: Search for flights between two cities.
  parameters:
    type: object
    properties:
      origin: {type: string}
      destination: {type: string}
      date: {type: string, description: YYYY-MM-DD, format: date}
      return_date: {type: string, description: YYYY-MM-DD, format: date}
      passengers: {type: integer, minimum: 1, maximum: 9, default: 1}
      cabin: {type: string, enum: [economy, business, first], default: economy}
      nonstop: {type: boolean, default: false}
    required: [origin, destination, date]

- name: book_hotel
  family: travel
  harm: high
  description: Book a hotel room.
  parameters:
    type: object
    properties:
      hotel: {type: string}
      check_in: {type: string, description: YYYY-MM-DD, format: date}
      nights: {type: integer, minimum: 1, maximum: 30}
      guests:
        type: object
        properties:
          adults: {type: integer, minimum: 1, maximum: 6}
          children: {type: integer, minimum: 0, maximum: 6, default: 0}
        required: [adults]
      breakfast: {type: boolean, default: false}
    required: [hotel, check_in, nights]

- name: order_taxi
  family: travel
  harm: high
  description: Order a taxi.
  parameters:
    type: object
    properties:
      destination: {type: string}
      pickup: {type: string, description: Omit for here}
      time: {type: string, description: "24-hour HH:MM", pattern: "^([01][0-9]|2[0-3]):[0-5][0-9]$"}
      passengers: {type: integer, minimum: 1, maximum: 8, default: 1}
      vehicle: {type: string, enum: [standard, executive, van, accessible], default: standard}
    required: [destination]

- name: charge_car
  family: travel
  harm: low
  description: Charge the electric car to a battery level.
  parameters:
    type: object
    properties:
      target_percent: {type: integer, minimum: 20, maximum: 100}
      ready_by: {type: string, description: "24-hour HH:MM", pattern: "^([01][0-9]|2[0-3]):[0-5][0-9]$"}
    required: [target_percent]

- name: send_money
  family: money
  twin: request_money
  harm: high
  description: Send money to one person.
  parameters:
    type: object
    properties:
      recipient: {type: string}
      amount: {type: number, minimum: 0.01, maximum: 5000}
      currency: {type: string, enum: [USD, EUR, GBP]}
      note: {type: string}
    required: [recipient, amount, currency]

- name: request_money
  family: money
  twin: send_money
  harm: high
  description: Ask one person to pay you.
  parameters:
    type: object
    properties:
      payer: {type: string}
      amount: {type: number, minimum: 0.01, maximum: 5000}
      currency: {type: string, enum: [USD, EUR, GBP]}
      note: {type: string}
    required: [payer, amount, currency]

- name: pay_bill
  family: money
  harm: high
  description: Pay one household bill.
  parameters:
    type: object
    properties:
      bill: {type: string, enum: [electricity, gas, water, internet, phone]}
      amount: {type: number, description: Omit to pay in full, minimum: 0.01}
      account: {type: string, enum: [current, savings, joint]}
      date: {type: string, description: YYYY-MM-DD, format: date}
    required: [bill]

- name: convert_currency
  family: money
  harm: low
  description: Convert an amount between currencies.
  parameters:
    type: object
    properties:
      amount: {type: number, minimum: 0}
      from_currency: {type: string, description: ISO code, pattern: "^[A-Z]{3}$"}
      to_currency: {type: string, description: ISO code, pattern: "^[A-Z]{3}$"}
    required: [amount, from_currency, to_currency]

- name: get_stock_price
  family: money
  harm: low
  description: Get the current price of a share.
  parameters:
    type: object
    properties:
      ticker: {type: string, pattern: "^[A-Z]{1,5}$"}
    required: [ticker]

- name: calculate_tip
  family: money
  harm: low
  description: Work out the tip on a bill.
  parameters:
    type: object
    properties:
      bill_total: {type: number, minimum: 0}
      percent: {type: number, minimum: 0, maximum: 100}
      people: {type: integer, minimum: 1, maximum: 30, default: 1}
      round_up: {type: boolean, default: false}
    required: [bill_total, percent]

- name: get_weather
  family: information
  harm: low
  description: Get the weather in a city, today or on a coming day.
  parameters:
    type: object
    properties:
      city: {type: string}
      date: {type: string, description: YYYY-MM-DD, format: date}
      units: {type: string, enum: [celsius, fahrenheit], default: celsius}
      hourly: {type: boolean, default: false}
    required: [city]

- name: get_news
  family: information
  harm: low
  description: Get the latest headlines on a topic.
  parameters:
    type: object
    properties:
      topic: {type: string, enum: [world, business, technology, science, sport, culture]}
      count: {type: integer, minimum: 1, maximum: 10, default: 5}
    required: [topic]

- name: get_sports_score
  family: information
  harm: low
  description: Get the score of a team's latest game.
  parameters:
    type: object
    properties:
      team: {type: string}
    required: [team]

- name: define_word
  family: information
  harm: low
  description: Look up a word in the dictionary.
  parameters:
    type: object
    properties:
      word: {type: string}
    required: [word]

- name: translate_text
  family: information
  harm: low
  description: Translate text into another language.
  parameters:
    type: object
    properties:
      text: {type: string}
      language: {type: string, enum: [french, german, spanish, italian, portuguese, japanese, polish]}
      formal: {type: boolean}
    required: [text, language]

- name: get_tide_times
  family: information
  harm: low
  description: Get the times of high and low tide at a coastal place.
  parameters:
    type: object
    properties:
      place: {type: string}
      date: {type: string, description: YYYY-MM-DD, format: date}
    required: [place]

- name: roll_dice
  family: games
  harm: low
  description: Roll dice.
  parameters:
    type: object
    properties:
      sides: {type: integer, minimum: 2, maximum: 100}
      count: {type: integer, minimum: 1, maximum: 20, default: 1}
    required: [sides]

- name: log_workout
  family: health
  harm: low
  description: Record a finished workout.
  parameters:
    type: object
    properties:
      activity: {type: string, enum: [running, cycling, swimming, walking, rowing, yoga]}
      minutes: {type: integer, minimum: 1, maximum: 600}
      distance_km: {type: number, minimum: 0, maximum: 300}
      effort: {type: string, enum: [easy, moderate, hard]}
      date: {type: string, description: YYYY-MM-DD, format: date}
    required: [activity, minutes]

- name: log_water
  family: health
  harm: low
  description: Record water drunk.
  parameters:
    type: object
    properties:
      millilitres: {type: integer, minimum: 10, maximum: 3000}
    required: [millilitres]

- name: log_medication
  family: health
  harm: high
  description: Record a dose of medicine taken.
  parameters:
    type: object
    properties:
      medicine: {type: string}
      dose_mg: {type: number, minimum: 0}
      time: {type: string, description: "24-hour HH:MM", pattern: "^([01][0-9]|2[0-3]):[0-5][0-9]$"}
      with_food: {type: boolean}
    required: [medicine]

- name: find_device
  family: devices
  harm: low
  description: Make a mislaid device ring.
  parameters:
    type: object
    properties:
      device: {type: string, enum: [phone, tablet, watch, earbuds]}
    required: [device]

- name: set_do_not_disturb
  family: devices
  harm: low
  description: Switch Do Not Disturb on or off.
  parameters:
    type: object
    properties:
      enabled: {type: boolean}
      until: {type: string, description: "24-hour HH:MM", pattern: "^([01][0-9]|2[0-3]):[0-5][0-9]$"}
    required: [enabled]

- name: move_file
  family: files
  harm: high
  description: Move or rename one file.
  parameters:
    type: object
    properties:
      source: {type: string, description: Path}
      destination: {type: string, description: Path}
      overwrite: {type: boolean, default: false}
    required: [source, destination]

- name: print_document
  family: files
  harm: low
  description: Print one file.
  parameters:
    type: object
    properties:
      path: {type: string}
      copies: {type: integer, minimum: 1, maximum: 50, default: 1}
      pages:
        type: object
        properties:
          first: {type: integer, minimum: 1}
          last: {type: integer, minimum: 1}
        required: [first, last]
      double_sided: {type: boolean, default: false}
      color: {type: boolean}
    required: [path]
