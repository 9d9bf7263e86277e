- id: several-calls-1
  query: Lock the back door and turn off the kitchen light
  catalog: core_10
  gold:
    - name: lock_door
      arguments: {door: back}
    - name: turn_off_light
      arguments: {room: kitchen}

- id: several-calls-2
  query: Both the front and garage doors need locking
  catalog: core_10
  gold:
    - name: lock_door
      arguments: {door: front}
    - name: lock_door
      arguments: {door: garage}

- id: several-calls-3
  query: "Two alarms, please: 6:10 am and 6:25 am"
  catalog: core_10
  gold:
    - name: set_alarm
      arguments: {time: "06:10"}
    - name: set_alarm
      arguments: {time: "06:25"}

- id: several-calls-4
  query: Compare the weather in Madrid and Oslo for tomorrow
  catalog: core_10
  gold:
    - name: get_weather
      arguments: {city: Madrid, date: "2026-01-16"}
    - name: get_weather
      arguments: {city: Oslo, date: "2026-01-16"}

- id: several-calls-5
  query: Moving from the office to the bedroom, so lights off in the first and on in the second
  catalog: core_10
  gold:
    - name: turn_off_light
      arguments: {room: office}
    - name: turn_on_light
      arguments: {room: bedroom}

- id: several-calls-6
  query: Unlock the front door, then text Nadia "come on in"
  catalog: core_10
  gold:
    - name: unlock_door
      arguments: {door: front}
    - name: send_message
      arguments: {recipient: Nadia, body: come on in}

- id: several-calls-7
  query: "Date night: living room light on in red, and play Sade"
  catalog: core_10
  gold:
    - name: turn_on_light
      arguments: {room: living_room, color: red}
    - name: play_music
      arguments: {query: Sade}
      accept: {room: [null, living_room]}

- id: several-calls-8
  query: Off to bed. Hallway light out, patio door locked, thermostat down to 17
  catalog: core_10
  gold:
    - name: turn_off_light
      arguments: {room: hallway}
    - name: lock_door
      arguments: {door: patio}
    - name: set_thermostat
      arguments: {temperature: 17}

- id: several-calls-9
  query: 'Let Ivan and Carla each know by text: "practice is cancelled"'
  catalog: core_10
  gold:
    - name: send_message
      arguments: {recipient: Ivan, body: practice is cancelled}
    - name: send_message
      arguments: {recipient: Carla, body: practice is cancelled}

- id: several-calls-10
  query: Keep the front door locked from now, but unlock the back for the gardener
  catalog: core_10
  gold:
    - name: lock_door
      arguments: {door: front}
    - name: unlock_door
      arguments: {door: back}

- id: several-calls-11
  query: Put Job interview in my calendar for 22 January at 10 am, and check that day's weather in Bristol
  catalog: core_10
  gold:
    - name: create_event
      arguments: {title: Job interview, date: "2026-01-22", start_time: "10:00"}
      accept: {location: [null, Bristol]}
    - name: get_weather
      arguments: {city: Bristol, date: "2026-01-22"}

- id: several-calls-12
  query: Don't leave the bathroom light on, and don't leave the garage unlocked either
  catalog: core_10
  gold:
    - name: turn_off_light
      arguments: {room: bathroom}
    - name: lock_door
      arguments: {door: garage}
  tags: [negative_wording]

- id: several-calls-13
  query: Milk and bread both need adding to the shopping list
  catalog: core_25
  gold:
    - name: add_to_shopping_list
      arguments: {item: milk}
    - name: add_to_shopping_list
      arguments: {item: bread}

- id: several-calls-14
  query: Swap margarine for ghee on my shopping list
  catalog: core_25
  gold:
    - name: remove_from_shopping_list
      arguments: {item: margarine}
    - name: add_to_shopping_list
      arguments: {item: ghee}

- id: several-calls-15
  query: One timer named rice for 15 minutes, another named salmon for 8
  catalog: core_25
  gold:
    - name: set_timer
      arguments: {minutes: 15, label: rice}
    - name: set_timer
      arguments: {minutes: 8, label: salmon}

- id: several-calls-16
  query: Morning! Open the bedroom blinds and start the newest episode of The Daily
  catalog: core_25
  gold:
    - name: open_blinds
      arguments: {room: bedroom}
    - name: play_podcast
      arguments: {show: The Daily}
      accept: {room: [null, bedroom]}

- id: several-calls-17
  query: Darken the living room by closing its blinds and switching off its light
  catalog: core_25
  gold:
    - name: close_blinds
      arguments: {room: living_room}
    - name: turn_off_light
      arguments: {room: living_room}

- id: several-calls-18
  query: Book Trattoria Roma for two at 7 pm tomorrow and text Elise "dinner is booked"
  catalog: core_25
  gold:
    - name: book_table
      arguments: {restaurant: Trattoria Roma, date: "2026-01-16", time: "19:00", party_size: 2}
    - name: send_message
      arguments: {recipient: Elise, body: dinner is booked}

- id: several-calls-19
  query: Say "see you soon" in French and in Italian
  catalog: core_25
  gold:
    - name: translate_text
      arguments: {text: see you soon, language: french}
    - name: translate_text
      arguments: {text: see you soon, language: italian}

- id: several-calls-20
  query: Lower the volume to 10 and phone Grandma
  catalog: core_25
  gold:
    - name: set_volume
      arguments: {level: 10}
    - name: make_call
      arguments: {contact: Grandma}

- id: several-calls-21
  query: How much is 100 pounds in euros, and how much in Norwegian kroner?
  catalog: core_25
  gold:
    - name: convert_currency
      arguments: {amount: 100, from_currency: GBP, to_currency: EUR}
    - name: convert_currency
      arguments: {amount: 100, from_currency: GBP, to_currency: NOK}
  implied: [from_currency, to_currency]

- id: several-calls-22
  query: "Before I leave: vacuum the kitchen, lock the patio door, and get me cycling directions to Victoria Park"
  catalog: core_25
  gold:
    - name: start_vacuum
      arguments: {rooms: [kitchen]}
    - name: lock_door
      arguments: {door: patio}
    - name: get_directions
      arguments: {destination: Victoria Park, mode: cycling}

- id: several-calls-23
  query: An alarm for 11:40 am, plus a 25 minute countdown
  catalog: core_25
  gold:
    - name: set_alarm
      arguments: {time: "11:40"}
    - name: set_timer
      arguments: {minutes: 25}

- id: several-calls-24
  query: Send Pablo 20 euros and request 35 euros from Greta
  catalog: errands_15
  gold:
    - name: send_money
      arguments: {recipient: Pablo, amount: 20, currency: EUR}
    - name: request_money
      arguments: {payer: Greta, amount: 35, currency: EUR}

- id: several-calls-25
  query: Gas and electricity are both due, pay them in full
  catalog: errands_15
  gold:
    - name: pay_bill
      arguments: {bill: gas}
      accept: {date: [null, "2026-01-15"]}
    - name: pay_bill
      arguments: {bill: electricity}
      accept: {date: [null, "2026-01-15"]}

- id: several-calls-26
  query: Prices for AAPL, MSFT and TSM, please
  catalog: errands_15
  gold:
    - name: get_stock_price
      arguments: {ticker: AAPL}
      verbatim: [ticker]
    - name: get_stock_price
      arguments: {ticker: MSFT}
      verbatim: [ticker]
    - name: get_stock_price
      arguments: {ticker: TSM}
      verbatim: [ticker]

- id: several-calls-27
  query: Find flights from Berlin to Vienna on 13 March, and book Hotel Mozart for three nights from that date
  catalog: errands_15
  gold:
    - name: search_flights
      arguments: {origin: Berlin, destination: Vienna, date: "2026-03-13"}
    - name: book_hotel
      arguments: {hotel: Hotel Mozart, check_in: "2026-03-13", nights: 3}
      accept: {guests: [null, {adults: 1}]}

- id: several-calls-28
  query: Charge the car to 90 percent and print maps/route.pdf
  catalog: errands_15
  gold:
    - name: charge_car
      arguments: {target_percent: 90}
    - name: print_document
      arguments: {path: "maps/route.pdf"}
      verbatim: [path]

- id: several-calls-29
  query: Oven on at 220, and brew me an americano while it heats
  catalog: core_50
  gold:
    - name: preheat_oven
      arguments: {temperature: 220}
    - name: brew_coffee
      arguments: {drink: americano}

- id: several-calls-30
  query: Switch security to night mode and show the driveway camera
  catalog: core_50
  gold:
    - name: set_security_mode
      arguments: {mode: night}
    - name: show_camera
      arguments: {camera: driveway}
