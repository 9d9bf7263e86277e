- id: home-1
  query: Switch the hallway light on
  catalog: core_10
  gold:
    - name: turn_on_light
      arguments: {room: hallway}

- id: home-2
  query: It's pitch black in the bathroom, can I get some light?
  catalog: core_10
  gold:
    - name: turn_on_light
      arguments: {room: bathroom}
  tags: [question_wording]

- id: home-3
  query: Don't leave me sitting in the dark here in the office
  catalog: core_10
  gold:
    - name: turn_on_light
      arguments: {room: office}
  tags: [negative_wording]

- id: home-4
  query: Lights on in the room where we cook
  catalog: core_25
  gold:
    - name: turn_on_light
      arguments: {room: kitchen}
  implied: [room]

- id: home-5
  query: We could do with the living room lamp on
  catalog: core_10
  gold:
    - name: turn_on_light
      arguments: {room: living_room}

- id: home-6
  query: Bedroom lamp on at 20 percent
  catalog: core_10
  gold:
    - name: turn_on_light
      arguments: {room: bedroom, brightness: 20}

- id: home-7
  query: Light up the living room in purple
  catalog: core_10
  gold:
    - name: turn_on_light
      arguments: {room: living_room, color: purple}

- id: home-8
  query: green light on in the kitchen pls
  catalog: core_10
  gold:
    - name: turn_on_light
      arguments: {room: kitchen, color: green}

- id: home-9
  query: Would you bring the kitchen light on at half brightness, warm white?
  catalog: core_10
  gold:
    - name: turn_on_light
      arguments: {room: kitchen, brightness: 50, color: warm_white}
  implied: [brightness]
  tags: [question_wording]

- id: home-10
  query: Fade the bathroom light in over 45 seconds
  catalog: core_25
  gold:
    - name: turn_on_light
      arguments: {room: bathroom, fade_seconds: 45}

- id: home-11
  query: "Sunrise effect in the bedroom: orange light, fading in over five minutes to 70%"
  catalog: core_10
  gold:
    - name: turn_on_light
      arguments: {room: bedroom, brightness: 70, color: orange, fade_seconds: 300}
  implied: [fade_seconds]

- id: home-12
  query: Film's starting. Put the living room light on blue at 15 percent with a 10 second fade
  catalog: core_10
  gold:
    - name: turn_on_light
      arguments: {room: living_room, brightness: 15, color: blue, fade_seconds: 10}

- id: home-13
  query: Over 3 seconds, bring up the office light to 95% in cool white
  catalog: core_10
  gold:
    - name: turn_on_light
      arguments: {room: office, brightness: 95, color: cool_white, fade_seconds: 3}

- id: home-14
  query: So the baby doesn't stir, ease the hallway light on across 20 seconds, red, just 5 percent
  catalog: core_10
  gold:
    - name: turn_on_light
      arguments: {room: hallway, brightness: 5, color: red, fade_seconds: 20}

- id: home-15
  query: Kill the lights in the living room
  catalog: core_10
  gold:
    - name: turn_off_light
      arguments: {room: living_room}

- id: home-16
  query: I don't want the bedroom light on any more
  catalog: core_10
  gold:
    - name: turn_off_light
      arguments: {room: bedroom}
  tags: [negative_wording]

- id: home-17
  query: Someone left the bathroom light burning again. Sort it out, would you?
  catalog: core_10
  gold:
    - name: turn_off_light
      arguments: {room: bathroom}
  tags: [question_wording]

- id: home-18
  query: Office light off, thanks
  catalog: core_25
  gold:
    - name: turn_off_light
      arguments: {room: office}

- id: home-19
  query: Let the bedroom light fade to black over two minutes
  catalog: core_10
  gold:
    - name: turn_off_light
      arguments: {room: bedroom, fade_seconds: 120}
  implied: [fade_seconds]

- id: home-20
  query: Take 30 seconds to fade out the hallway light completely
  catalog: core_10
  gold:
    - name: turn_off_light
      arguments: {room: hallway, fade_seconds: 30}

- id: home-21
  query: Raise the kitchen blinds
  catalog: core_25
  gold:
    - name: open_blinds
      arguments: {room: kitchen}

- id: home-22
  query: No need to keep the bedroom blinds shut, let the sun in
  catalog: core_25
  gold:
    - name: open_blinds
      arguments: {room: bedroom}
  tags: [negative_wording]

- id: home-23
  query: Crack the office blinds open about 25 percent
  catalog: core_25
  gold:
    - name: open_blinds
      arguments: {room: office, percent: 25}

- id: home-24
  query: Any chance you could open the living room blinds halfway?
  catalog: core_25
  gold:
    - name: open_blinds
      arguments: {room: living_room, percent: 50}
  implied: [percent]
  tags: [question_wording]

- id: home-25
  query: Pull down the bathroom blind
  catalog: core_25
  gold:
    - name: close_blinds
      arguments: {room: bathroom}

- id: home-26
  query: There's glare on my screen, shut the blinds in the office
  catalog: core_25
  gold:
    - name: close_blinds
      arguments: {room: office}

- id: home-27
  query: The living room blinds shouldn't be open, the whole street can see in. Fix that
  catalog: core_25
  gold:
    - name: close_blinds
      arguments: {room: living_room}
  tags: [negative_wording]

- id: home-28
  query: Thermostat to 21
  catalog: core_10
  gold:
    - name: set_thermostat
      arguments: {temperature: 21}

- id: home-29
  query: Let's have the house at nineteen and a half degrees
  catalog: core_10
  gold:
    - name: set_thermostat
      arguments: {temperature: 19.5}
      accept: {mode: [null, heat]}
  implied: [temperature]

- id: home-30
  query: Twenty-four on the thermostat, my mother feels the cold
  catalog: core_10
  gold:
    - name: set_thermostat
      arguments: {temperature: 24}
      accept: {mode: [null, heat]}
  implied: [temperature]

- id: home-31
  query: Cool the bedroom to 18 degrees
  catalog: core_10
  gold:
    - name: set_thermostat
      arguments: {temperature: 18, mode: cool, room: bedroom}

- id: home-32
  query: Hold the temperature at 22 until 11 tonight
  catalog: core_10
  gold:
    - name: set_thermostat
      arguments: {temperature: 22, until: "23:00"}

- id: home-33
  query: Mind putting the thermostat in eco mode at 14°C?
  catalog: core_10
  gold:
    - name: set_thermostat
      arguments: {temperature: 14, mode: eco}
  tags: [question_wording]

- id: home-34
  query: Heat the office to 23 degrees until 5:30 pm
  catalog: core_10
  gold:
    - name: set_thermostat
      arguments: {temperature: 23, mode: heat, room: office, until: "17:30"}

- id: home-35
  query: We're out till 6 this evening, so keep the living room on eco at 16 until then
  catalog: core_10
  gold:
    - name: set_thermostat
      arguments: {temperature: 16, mode: eco, room: living_room, until: "18:00"}

- id: home-36
  query: With the oven going it's stifling. Cooling on in the kitchen, 17.5 degrees, through to 14:00
  catalog: core_10
  gold:
    - name: set_thermostat
      arguments: {temperature: 17.5, mode: cool, room: kitchen, until: "14:00"}

- id: home-37
  query: Until ten this morning I'd like the bathroom heated to 25
  catalog: core_10
  gold:
    - name: set_thermostat
      arguments: {temperature: 25, mode: heat, room: bathroom, until: "10:00"}
  implied: [until]

- id: home-38
  query: Crank the bedroom fan up to high
  catalog: core_50
  gold:
    - name: set_fan_speed
      arguments: {room: bedroom, speed: high}

- id: home-39
  query: Stop the ceiling fan in the office, my papers are going everywhere
  catalog: core_50
  gold:
    - name: set_fan_speed
      arguments: {room: office, speed: "off"}

- id: home-40
  query: Visitors need the guest wifi for the next 6 hours
  catalog: core_50
  gold:
    - name: enable_guest_wifi
      arguments: {hours: 6}

- id: home-41
  query: Bring up a guest network named BookClub for 4 hours, password Middlemarch71, no more than 10 devices
  catalog: core_50
  gold:
    - name: enable_guest_wifi
      arguments: {hours: 4, network_name: BookClub, password: Middlemarch71, max_devices: 10}
      verbatim: [network_name, password]

- id: home-42
  query: "Two days of guest Wi-Fi for the in-laws: call it Annex, use teapot-Lane9 as the password and cap it at 3 devices"
  catalog: core_50
  gold:
    - name: enable_guest_wifi
      arguments: {hours: 48, network_name: Annex, password: "teapot-Lane9", max_devices: 3}
      verbatim: [network_name, password]
  implied: [hours]
