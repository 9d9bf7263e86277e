- intent: kitchen-light-on
  catalog: core_10
  gold:
    - name: turn_on_light
      arguments: {room: kitchen}
  wordings:
    imperative: Turn on the light in the kitchen.
    terse: Kitchen light on
    polite: Would you be so kind as to switch on the kitchen light?
    question: Can we get the light on in the kitchen?
    rambling: So I came down for a glass of water and I can't even find the tap, anyway, put the kitchen light on
    shorthand: kitchen lite on pls
    indirect: It's too dark in the kitchen to see what I'm chopping.
    awkward: The light of the kitchen, make it to be on.

- intent: hallway-light-off
  catalog: core_10
  gold:
    - name: turn_off_light
      arguments: {room: hallway}
  wordings:
    imperative: Switch off the hallway light.
    terse: "Hallway light: off"
    polite: If you don't mind, please put out the light in the hallway.
    question: Could the hallway light go off now?
    rambling: Everyone's in bed and I can still see that glow under the door, it's the hallway light again, just turn it off
    shorthand: hallway lt off thx
    indirect: The hallway light is on for nobody and it's wasting power.
    awkward: Make stop the shining of the hallway light.

- intent: office-light-dimmed
  catalog: core_10
  gold:
    - name: turn_on_light
      arguments: {room: office, brightness: 40}
  implied: [brightness]
  wordings:
    imperative: Put the office light on at 40 percent.
    terse: Office light, 40%
    polite: I'd be grateful if you turned the office light on at 40 percent.
    question: Can you light the office at forty percent?
    rambling: Full brightness gives me a headache but I do need to see the keyboard, so let's have the office light on at, I don't know, 40 percent
    shorthand: office lite on @ 40%
    indirect: The office is dark, and 40 percent light would be just right for me.
    awkward: With 40 percents of brightness the office lamp is to be lighted.

- intent: lock-patio
  catalog: core_10
  gold:
    - name: lock_door
      arguments: {door: patio}
  wordings:
    imperative: Lock up the patio door.
    terse: "Patio: lock"
    polite: Please could you make sure the patio door gets locked?
    question: Can you lock the door to the patio?
    rambling: I was out there with the washing and then the phone rang and I completely forgot, so lock the patio door, will you
    shorthand: lock patio dr
    indirect: I'd feel a lot safer with the patio door locked.
    awkward: Put the door of patio into the locked condition.

- intent: unlock-garage
  catalog: core_10
  gold:
    - name: unlock_door
      arguments: {door: garage}
  wordings:
    imperative: Unlock the garage door.
    terse: Garage, unlock
    polite: Kindly unlock the garage door for me, thank you.
    question: Would you get the garage unlocked?
    rambling: Typical, I've walked all the way round with the bike and my keys are on the kitchen table, so unlock the garage for me
    shorthand: unlock garage plz
    indirect: I'm standing outside the garage door with no key and I need to get in.
    awkward: Remove from the garage door its being locked.

- intent: thermostat
  catalog: core_10
  gold:
    - name: set_thermostat
      arguments: {temperature: 20}
      accept: {mode: [null, heat]}
  implied: [temperature]
  wordings:
    imperative: Set the thermostat to 20 degrees.
    terse: Thermostat 20
    polite: May I ask you to set the temperature to 20 degrees?
    question: Can the thermostat go to twenty?
    rambling: One of us says 18 and the other says 22 and we've argued about it all morning, so just set the thermostat to 20
    shorthand: temp 20c pls
    indirect: I'd be much more comfortable if the house were at 20 degrees.
    awkward: Of degrees, let the thermostat be having 20.

- intent: close-bedroom-blinds
  catalog: core_25
  gold:
    - name: close_blinds
      arguments: {room: bedroom}
  implied: [room]
  wordings:
    imperative: Close the bedroom blinds.
    terse: Bedroom blinds down
    polite: Would you mind closing the blinds in the bedroom, please?
    question: Can you shut the bedroom blinds?
    rambling: I worked all night and now of course it's the one sunny day of the year, so get those bedroom blinds closed
    shorthand: close bdrm blinds
    indirect: The neighbours can see straight into the bedroom with the blinds open like that.
    awkward: Do a closing on the blinds which the bedroom has.

- intent: vacuum-and-mop
  catalog: core_25
  gold:
    - name: start_vacuum
      arguments: {rooms: [kitchen], mop: true}
  wordings:
    imperative: Vacuum and mop the kitchen.
    terse: "Robot: kitchen, with mop"
    polite: Please have the robot vacuum the kitchen and mop it too, if you would.
    question: Could the robot do the kitchen, mopping included?
    rambling: The kids made pancakes, you can imagine, there's flour and syrup everywhere, so send the vacuum to the kitchen and have it mop as well
    shorthand: vac + mop kitchen
    indirect: The kitchen floor could really do with a vacuum and a mop from the robot.
    awkward: Let the kitchen become vacuumed, and also with mopping.
