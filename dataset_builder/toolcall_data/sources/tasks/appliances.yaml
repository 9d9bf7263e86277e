- id: appliances-1
  query: Vacuum the hallway
  catalog: core_25
  gold:
    - name: start_vacuum
      arguments: {rooms: [hallway]}

- id: appliances-2
  query: Crumbs all over the kitchen and the office, send the robot round both
  catalog: core_25
  gold:
    - name: start_vacuum
      arguments: {rooms: [kitchen, office]}
      accept: {rooms: [[office, kitchen]]}

- id: appliances-3
  query: Have the robot vacuum and mop the bathroom
  catalog: core_25
  gold:
    - name: start_vacuum
      arguments: {rooms: [bathroom], mop: true}

- id: appliances-4
  query: Hoover the bedroom twice on the quiet setting
  catalog: core_25
  gold:
    - name: start_vacuum
      arguments: {rooms: [bedroom], power: quiet, passes: 2}
  implied: [passes]

- id: appliances-5
  query: Muddy paws everywhere! Robot to the hallway on max power, mop on, three passes
  catalog: core_25
  gold:
    - name: start_vacuum
      arguments: {rooms: [hallway], power: max, mop: true, passes: 3}

- id: appliances-6
  query: Go over the living room and kitchen twice with the vacuum, quiet mode, and mop as well
  catalog: core_25
  gold:
    - name: start_vacuum
      arguments: {rooms: [living_room, kitchen], power: quiet, mop: true, passes: 2}
      accept: {rooms: [[kitchen, living_room]]}
  implied: [passes]

- id: appliances-7
  query: "Deep clean for the bedroom, bathroom and office: maximum suction, mopping, 2 passes each"
  catalog: core_25
  gold:
    - name: start_vacuum
      arguments: {rooms: [bedroom, bathroom, office], power: max, mop: true, passes: 2}
      accept: {rooms: [[bedroom, office, bathroom], [bathroom, bedroom, office], [bathroom, office, bedroom], [office, bedroom, bathroom], [office, bathroom, bedroom]]}

- id: appliances-8
  query: Get the oven up to 200
  catalog: core_50
  gold:
    - name: preheat_oven
      arguments: {temperature: 200}

- id: appliances-9
  query: Recipe says 180 fan, so warm the oven for me
  catalog: core_50
  gold:
    - name: preheat_oven
      arguments: {temperature: 180, mode: fan}

- id: appliances-10
  query: Run the washing machine on the wool programme
  catalog: core_50
  gold:
    - name: start_washer
      arguments: {program: wool}

- id: appliances-11
  query: Towels are in. Cotton cycle, 60 degrees, 1400 spin, plus an extra rinse
  catalog: core_50
  gold:
    - name: start_washer
      arguments: {program: cotton, temperature: 60, spin_rpm: 1400, extra_rinse: true}

- id: appliances-12
  query: Wash this load as delicates at 30, spin no faster than 600 rpm, and rinse it one more time than usual
  catalog: core_50
  gold:
    - name: start_washer
      arguments: {program: delicates, temperature: 30, spin_rpm: 600, extra_rinse: true}

- id: appliances-13
  query: An espresso would be lovely
  catalog: core_50
  gold:
    - name: brew_coffee
      arguments: {drink: espresso}

- id: appliances-14
  query: Large decaf oat latte, please
  catalog: core_50
  gold:
    - name: brew_coffee
      arguments: {drink: latte, size: large, milk: oat, decaf: true}

- id: appliances-15
  query: Fix me a small cappuccino with soy milk, and no caffeine in it
  catalog: core_50
  gold:
    - name: brew_coffee
      arguments: {drink: cappuccino, size: small, milk: soy, decaf: true}
  tags: [negative_wording]

- id: appliances-16
  query: Drop 40 grams of kibble for the cat
  catalog: core_50
  gold:
    - name: feed_pet
      arguments: {grams: 40}

- id: appliances-17
  query: Biscuit is begging by his feeder, he can have 120 g
  catalog: core_50
  gold:
    - name: feed_pet
      arguments: {grams: 120}

- id: appliances-18
  query: Sprinklers on the lawn from 6 pm to 6:20 pm
  catalog: errands_15
  gold:
    - name: schedule_irrigation
      arguments: {zone: lawn, window: {start: "18:00", end: "18:20"}}
      accept: {date: [null, "2026-01-15"]}

- id: appliances-19
  query: Water the vegetable patch tomorrow between 7 and 7:30 am unless it rains
  catalog: errands_15
  gold:
    - name: schedule_irrigation
      arguments: {zone: vegetable_patch, window: {start: "07:00", end: "07:30"}, date: "2026-01-16", skip_if_rain: true}

- id: appliances-20
  query: Give the lawn a 40 minute soak this Sunday starting at 8 pm, and call it off in case of rain
  catalog: errands_15
  gold:
    - name: schedule_irrigation
      arguments: {zone: lawn, window: {start: "20:00", end: "20:40"}, date: "2026-01-18", skip_if_rain: true}
  implied: ["window.end", date]
