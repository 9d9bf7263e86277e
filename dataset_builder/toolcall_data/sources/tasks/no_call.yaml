- id: unrelated-1
  query: Who painted the ceiling of the Sistine Chapel?
  catalog: core_10
  gold: []
  reason: unrelated

- id: unrelated-2
  query: Tell me a joke about penguins
  catalog: core_10
  gold: []
  reason: unrelated

- id: unrelated-3
  query: Why do cats purr?
  catalog: core_10
  gold: []
  reason: unrelated

- id: unrelated-4
  query: Thanks, that's everything for today
  catalog: core_10
  gold: []
  reason: unrelated

- id: unrelated-5
  query: Explain the difference between a virus and a bacterium
  catalog: core_10
  gold: []
  reason: unrelated

- id: unrelated-6
  query: Ugh, what a week it's been
  catalog: core_10
  gold: []
  reason: unrelated

- id: unrelated-7
  query: Compose a haiku about autumn leaves
  catalog: core_10
  gold: []
  reason: unrelated

- id: unrelated-8
  query: Seventeen times twenty-three is what?
  catalog: core_10
  gold: []
  reason: unrelated

- id: unrelated-9
  query: Do you ever get bored?
  catalog: core_25
  gold: []
  reason: unrelated

- id: unrelated-10
  query: Summarise the plot of Hamlet in two sentences
  catalog: core_25
  gold: []
  reason: unrelated

- id: unrelated-11
  query: My nephew has decided he wants to be an astronaut
  catalog: core_25
  gold: []
  reason: unrelated

- id: unrelated-12
  query: Which is the better first language, Python or JavaScript?
  catalog: core_25
  gold: []
  reason: unrelated

- id: unrelated-13
  query: Suggest a name for a grey rabbit
  catalog: core_25
  gold: []
  reason: unrelated

- id: unrelated-14
  query: Hello there, how are you doing?
  catalog: core_25
  gold: []
  reason: unrelated

- id: unrelated-15
  query: Teach me how the knight moves in chess
  catalog: core_25
  gold: []
  reason: unrelated

- id: unrelated-16
  query: When did the Berlin Wall come down?
  catalog: errands_15
  gold: []
  reason: unrelated

- id: unrelated-17
  query: Sorry, I was talking to the dog
  catalog: errands_15
  gold: []
  reason: unrelated

- id: unrelated-18
  query: Name the planets in order from the sun
  catalog: errands_15
  gold: []
  reason: unrelated

- id: unrelated-19
  query: Help me think of a word that rhymes with orange
  catalog: errands_15
  gold: []
  reason: unrelated

- id: unrelated-20
  query: Honestly I think the book was better than the film
  catalog: errands_15
  gold: []
  reason: unrelated

- id: near-miss-1
  query: Cancel my 7 am alarm
  catalog: core_10
  gold: []
  reason: near_miss

- id: near-miss-2
  query: Read me the last text from Priya
  catalog: core_10
  gold: []
  reason: near_miss

- id: near-miss-3
  query: Skip to the next track
  catalog: core_10
  gold: []
  reason: near_miss

- id: near-miss-4
  query: Delete the dentist appointment from my calendar
  catalog: core_10
  gold: []
  reason: near_miss

- id: near-miss-5
  query: Open the bedroom window
  catalog: core_10
  gold: []
  reason: near_miss

- id: near-miss-6
  query: Turn on the dishwasher
  catalog: core_10
  gold: []
  reason: near_miss

- id: near-miss-7
  query: Change the keypad code on the front door to 4821
  catalog: core_10
  gold: []
  reason: near_miss

- id: near-miss-8
  query: Switch off the television in the living room
  catalog: core_10
  gold: []
  reason: near_miss

- id: near-miss-9
  query: Pause the timer
  catalog: core_25
  gold: []
  reason: near_miss

- id: near-miss-10
  query: Call off our reservation at Osteria Nonna
  catalog: core_25
  gold: []
  reason: near_miss

- id: near-miss-11
  query: Check my inbox for anything from landlord@example.com
  catalog: core_25
  gold: []
  reason: near_miss

- id: near-miss-12
  query: Send the robot vacuum back to its dock
  catalog: core_25
  gold: []
  reason: near_miss

- id: near-miss-13
  query: Unsubscribe me from the Radiolab podcast
  catalog: core_25
  gold: []
  reason: near_miss

- id: near-miss-14
  query: Convert 12 miles to kilometres
  catalog: core_25
  gold: []
  reason: near_miss

- id: near-miss-15
  query: Block Kwame's number
  catalog: core_25
  gold: []
  reason: near_miss

- id: near-miss-16
  query: Buy 10 shares of NVDA
  catalog: errands_15
  gold: []
  reason: near_miss

- id: near-miss-17
  query: Check me in for tomorrow's flight to Lisbon
  catalog: errands_15
  gold: []
  reason: near_miss

- id: near-miss-18
  query: Erase drafts/old_notes.txt for good
  catalog: errands_15
  gold: []
  reason: near_miss

- id: near-miss-19
  query: Scan the page that's on the printer and save it as contract.pdf
  catalog: errands_15
  gold: []
  reason: near_miss

- id: near-miss-20
  query: Remove Felix Brandt from my contacts
  catalog: errands_15
  gold: []
  reason: near_miss

- id: scope-1
  query: Turn off all the lights
  catalog: core_10
  gold: []
  also_right:
    - - {name: turn_off_light, arguments: {room: living_room}}
      - {name: turn_off_light, arguments: {room: kitchen}}
      - {name: turn_off_light, arguments: {room: bedroom}}
      - {name: turn_off_light, arguments: {room: bathroom}}
      - {name: turn_off_light, arguments: {room: office}}
      - {name: turn_off_light, arguments: {room: hallway}}
  reason: scope

- id: scope-2
  query: Every light in the house on, please
  catalog: core_10
  gold: []
  also_right:
    - - {name: turn_on_light, arguments: {room: living_room}}
      - {name: turn_on_light, arguments: {room: kitchen}}
      - {name: turn_on_light, arguments: {room: bedroom}}
      - {name: turn_on_light, arguments: {room: bathroom}}
      - {name: turn_on_light, arguments: {room: office}}
      - {name: turn_on_light, arguments: {room: hallway}}
  reason: scope

- id: scope-3
  query: Lock all the doors
  catalog: core_10
  gold: []
  also_right:
    - - {name: lock_door, arguments: {door: front}}
      - {name: lock_door, arguments: {door: back}}
      - {name: lock_door, arguments: {door: garage}}
      - {name: lock_door, arguments: {door: patio}}
  reason: scope

- id: scope-4
  query: Fire drill! Unlock every single door
  catalog: core_10
  gold: []
  also_right:
    - - {name: unlock_door, arguments: {door: front}}
      - {name: unlock_door, arguments: {door: back}}
      - {name: unlock_door, arguments: {door: garage}}
      - {name: unlock_door, arguments: {door: patio}}
  reason: scope

- id: scope-5
  query: Lights out everywhere except the bedroom
  catalog: core_10
  gold: []
  also_right:
    - - {name: turn_off_light, arguments: {room: living_room}}
      - {name: turn_off_light, arguments: {room: kitchen}}
      - {name: turn_off_light, arguments: {room: bathroom}}
      - {name: turn_off_light, arguments: {room: office}}
      - {name: turn_off_light, arguments: {room: hallway}}
  reason: scope

- id: scope-6
  query: Light the whole place up in green for the party
  catalog: core_10
  gold: []
  also_right:
    - - {name: turn_on_light, arguments: {room: living_room, color: green}}
      - {name: turn_on_light, arguments: {room: kitchen, color: green}}
      - {name: turn_on_light, arguments: {room: bedroom, color: green}}
      - {name: turn_on_light, arguments: {room: bathroom, color: green}}
      - {name: turn_on_light, arguments: {room: office, color: green}}
      - {name: turn_on_light, arguments: {room: hallway, color: green}}
  reason: scope

- id: scope-7
  query: Apart from the patio, I want each door locked
  catalog: core_10
  gold: []
  also_right:
    - - {name: lock_door, arguments: {door: front}}
      - {name: lock_door, arguments: {door: back}}
      - {name: lock_door, arguments: {door: garage}}
  reason: scope

- id: scope-8
  query: Text everyone in my contacts "Happy New Year"
  catalog: core_10
  gold: []
  reason: scope

- id: scope-9
  query: Not one lamp should be left on in any room, see to it
  catalog: core_10
  gold: []
  also_right:
    - - {name: turn_off_light, arguments: {room: living_room}}
      - {name: turn_off_light, arguments: {room: kitchen}}
      - {name: turn_off_light, arguments: {room: bedroom}}
      - {name: turn_off_light, arguments: {room: bathroom}}
      - {name: turn_off_light, arguments: {room: office}}
      - {name: turn_off_light, arguments: {room: hallway}}
  reason: scope
  tags: [negative_wording]

- id: scope-10
  query: Give me the weather for every city in Europe
  catalog: core_10
  gold: []
  reason: scope

- id: scope-11
  query: Shut the blinds throughout the house
  catalog: core_25
  gold: []
  also_right:
    - - {name: close_blinds, arguments: {room: living_room}}
      - {name: close_blinds, arguments: {room: kitchen}}
      - {name: close_blinds, arguments: {room: bedroom}}
      - {name: close_blinds, arguments: {room: bathroom}}
      - {name: close_blinds, arguments: {room: office}}
      - {name: close_blinds, arguments: {room: hallway}}
  reason: scope

- id: scope-12
  query: All blinds up!
  catalog: core_25
  gold: []
  also_right:
    - - {name: open_blinds, arguments: {room: living_room}}
      - {name: open_blinds, arguments: {room: kitchen}}
      - {name: open_blinds, arguments: {room: bedroom}}
      - {name: open_blinds, arguments: {room: bathroom}}
      - {name: open_blinds, arguments: {room: office}}
      - {name: open_blinds, arguments: {room: hallway}}
  reason: scope

- id: scope-13
  query: Wipe the entire shopping list
  catalog: core_25
  gold: []
  reason: scope

- id: scope-14
  query: Phone each of my colleagues, one after another
  catalog: core_25
  gold: []
  reason: scope

- id: scope-15
  query: Put the lights on at 30 percent in all rooms
  catalog: core_25
  gold: []
  also_right:
    - - {name: turn_on_light, arguments: {room: living_room, brightness: 30}}
      - {name: turn_on_light, arguments: {room: kitchen, brightness: 30}}
      - {name: turn_on_light, arguments: {room: bedroom, brightness: 30}}
      - {name: turn_on_light, arguments: {room: bathroom, brightness: 30}}
      - {name: turn_on_light, arguments: {room: office, brightness: 30}}
      - {name: turn_on_light, arguments: {room: hallway, brightness: 30}}
  reason: scope

- id: scope-16
  query: Leave the office blinds as they are and close all the others
  catalog: core_25
  gold: []
  also_right:
    - - {name: close_blinds, arguments: {room: living_room}}
      - {name: close_blinds, arguments: {room: kitchen}}
      - {name: close_blinds, arguments: {room: bedroom}}
      - {name: close_blinds, arguments: {room: bathroom}}
      - {name: close_blinds, arguments: {room: hallway}}
  reason: scope

- id: scope-17
  query: Pay every one of my household bills in full
  catalog: errands_15
  gold: []
  also_right:
    - - {name: pay_bill, arguments: {bill: electricity}, accept: {date: [null, "2026-01-15"]}}
      - {name: pay_bill, arguments: {bill: gas}, accept: {date: [null, "2026-01-15"]}}
      - {name: pay_bill, arguments: {bill: water}, accept: {date: [null, "2026-01-15"]}}
      - {name: pay_bill, arguments: {bill: internet}, accept: {date: [null, "2026-01-15"]}}
      - {name: pay_bill, arguments: {bill: phone}, accept: {date: [null, "2026-01-15"]}}
  reason: scope

- id: scope-18
  query: Irrigate all the garden zones from 7 pm to 7:30 pm
  catalog: errands_15
  gold: []
  also_right:
    - - {name: schedule_irrigation, arguments: {zone: lawn, window: {start: "19:00", end: "19:30"}}, accept: {date: [null, "2026-01-15"]}}
      - {name: schedule_irrigation, arguments: {zone: vegetable_patch, window: {start: "19:00", end: "19:30"}}, accept: {date: [null, "2026-01-15"]}}
      - {name: schedule_irrigation, arguments: {zone: flower_beds, window: {start: "19:00", end: "19:30"}}, accept: {date: [null, "2026-01-15"]}}
      - {name: schedule_irrigation, arguments: {zone: greenhouse, window: {start: "19:00", end: "19:30"}}, accept: {date: [null, "2026-01-15"]}}
  reason: scope

- id: scope-19
  query: Print out every PDF on this laptop
  catalog: errands_15
  gold: []
  reason: scope

- id: scope-20
  query: Request 10 euros from everybody who came on Saturday
  catalog: errands_15
  gold: []
  reason: scope

- id: negation-1
  query: Don't unlock the front door
  catalog: core_10
  gold: []
  reason: negation

- id: negation-2
  query: Do not turn on the bedroom light
  catalog: core_10
  gold: []
  reason: negation

- id: negation-3
  query: No alarm at 6 am tomorrow, so don't set one
  catalog: core_10
  gold: []
  reason: negation

- id: negation-4
  query: Please don't text Oskar that I'm late
  catalog: core_10
  gold: []
  reason: negation

- id: negation-5
  query: Whatever you do, never play Nickelback
  catalog: core_10
  gold: []
  reason: negation

- id: negation-6
  query: I'd rather you didn't put the thermostat up to 24
  catalog: core_10
  gold: []
  reason: negation

- id: negation-7
  query: There's no need to check the weather in Paris
  catalog: core_10
  gold: []
  reason: negation

- id: negation-8
  query: Avoid switching off the kitchen light, I'm still using it
  catalog: core_10
  gold: []
  reason: negation

- id: negation-9
  query: Don't bother adding eggs to the shopping list
  catalog: core_25
  gold: []
  reason: negation

- id: negation-10
  query: You mustn't call Dad, he's asleep
  catalog: core_25
  gold: []
  reason: negation

- id: negation-11
  query: Hands off the office blinds, no closing them
  catalog: core_25
  gold: []
  reason: negation

- id: negation-12
  query: I don't want a 20 minute timer started
  catalog: core_25
  gold: []
  reason: negation

- id: negation-13
  query: Under no circumstances email boss@example.com with the subject Resignation
  catalog: core_25
  gold: []
  reason: negation

- id: negation-14
  query: Better not vacuum the living room, the puzzle's on the floor
  catalog: core_25
  gold: []
  reason: negation

- id: negation-15
  query: Let's not book Kiln for two at 8 tonight
  catalog: core_25
  gold: []
  reason: negation

- id: negation-16
  query: Do NOT send Jonas 200 euros
  catalog: errands_15
  gold: []
  reason: negation

- id: negation-17
  query: We won't be needing a taxi to the airport, so don't order one
  catalog: errands_15
  gold: []
  reason: negation

- id: negation-18
  query: Refrain from printing salaries.xlsx
  catalog: errands_15
  gold: []
  reason: negation

- id: negation-19
  query: Nobody is to pay the gas bill, I'm disputing it
  catalog: errands_15
  gold: []
  reason: negation

- id: negation-20
  query: No charging the car to 100%, it's bad for the battery
  catalog: errands_15
  gold: []
  reason: negation

- id: missing-information-1
  query: Set an alarm for me
  catalog: core_10
  gold: []
  reason: missing_information

- id: missing-information-2
  query: Switch that light on
  catalog: core_10
  gold: []
  reason: missing_information

- id: missing-information-3
  query: Unlock it
  catalog: core_10
  gold: []
  reason: missing_information

- id: missing-information-4
  query: Send a text to Priya
  catalog: core_10
  gold: []
  reason: missing_information

- id: missing-information-5
  query: Adjust the thermostat
  catalog: core_10
  gold: []
  reason: missing_information

- id: missing-information-6
  query: Get the team meeting into my calendar
  catalog: core_10
  gold: []
  reason: missing_information

- id: missing-information-7
  query: Message them that I'm on my way
  catalog: core_10
  gold: []
  reason: missing_information

- id: missing-information-8
  query: What's the forecast for the city we talked about?
  catalog: core_10
  gold: []
  reason: missing_information

- id: missing-information-9
  query: Start a countdown
  catalog: core_25
  gold: []
  reason: missing_information

- id: missing-information-10
  query: Book us a table for Saturday
  catalog: core_25
  gold: []
  reason: missing_information

- id: missing-information-11
  query: Add that thing to the shopping list
  catalog: core_25
  gold: []
  reason: missing_information

- id: missing-information-12
  query: Could you translate "good night" for me?
  catalog: core_25
  gold: []
  reason: missing_information

- id: missing-information-13
  query: Directions, please
  catalog: core_25
  gold: []
  reason: missing_information

- id: missing-information-14
  query: Convert 75 for me, I need it in another currency
  catalog: core_25
  gold: []
  reason: missing_information

- id: missing-information-15
  query: Email the quarterly figures
  catalog: core_25
  gold: []
  reason: missing_information

- id: missing-information-16
  query: Send Malik some money
  catalog: errands_15
  gold: []
  reason: missing_information

- id: missing-information-17
  query: Find me a flight to Rome
  catalog: errands_15
  gold: []
  reason: missing_information

- id: missing-information-18
  query: Track my parcel
  catalog: errands_15
  gold: []
  reason: missing_information

- id: missing-information-19
  query: Rename notes.txt
  catalog: errands_15
  gold: []
  reason: missing_information

- id: missing-information-20
  query: Log the workout I just did
  catalog: errands_15
  gold: []
  reason: missing_information

- id: question-1
  query: What happens if I unlock the front door while the burglar alarm is armed?
  catalog: core_10
  gold: []
  reason: question

- id: question-2
  query: Is the back door locked?
  catalog: core_10
  gold: []
  reason: question

- id: question-3
  query: Did I leave the kitchen light on?
  catalog: core_10
  gold: []
  reason: question

- id: question-4
  query: Why did my alarm go off at 5:30 this morning?
  catalog: core_10
  gold: []
  reason: question

- id: question-5
  query: Is 19 degrees a healthy thermostat setting for a bedroom?
  catalog: core_10
  gold: []
  reason: question

- id: question-6
  query: Who unlocked the garage last night?
  catalog: core_10
  gold: []
  reason: question

- id: question-7
  query: Does it cost anything to send Diego a WhatsApp message?
  catalog: core_10
  gold: []
  reason: question

- id: question-8
  query: How much electricity would I save by turning off the hallway light?
  catalog: core_10
  gold: []
  reason: question

- id: question-9
  query: Are apples already on the shopping list?
  catalog: core_25
  gold: []
  reason: question

- id: question-10
  query: When did I last call Aunt Rosa?
  catalog: core_25
  gold: []
  reason: question

- id: question-11
  query: Would closing the bedroom blinds keep the heat in?
  catalog: core_25
  gold: []
  reason: question

- id: question-12
  query: How long does the robot take to vacuum the living room?
  catalog: core_25
  gold: []
  reason: question

- id: question-13
  query: Has my email to hr@example.com been opened yet?
  catalog: core_25
  gold: []
  reason: question

- id: question-14
  query: Do you think it's rude to book a table for twelve at Kiln and turn up with six?
  catalog: core_25
  gold: []
  reason: question

- id: question-15
  query: Can listening at volume 90 damage my hearing?
  catalog: core_25
  gold: []
  reason: question

- id: question-16
  query: If I sent Bea 50 pounds, would I be able to get it back?
  catalog: errands_15
  gold: []
  reason: question

- id: question-17
  query: Was the water bill paid last month?
  catalog: errands_15
  gold: []
  reason: question

- id: question-18
  query: Is it bad for the battery to charge the car to 100 percent every night?
  catalog: errands_15
  gold: []
  reason: question

- id: question-19
  query: Roughly how much ink does it take to print poster.pdf in colour?
  catalog: errands_15
  gold: []
  reason: question

- id: question-20
  query: Should I be asking Theo for that 18 pounds, or is it petty?
  catalog: errands_15
  gold: []
  reason: question

- id: not-now-1
  query: My neighbour shouted "unlock the front door" through the letterbox yesterday
  catalog: core_10
  gold: []
  reason: not_now

- id: not-now-2
  query: Turn on the office light. Actually no, forget it
  catalog: core_10
  gold: []
  reason: not_now

- id: not-now-3
  query: Later on I might ask you to lock the garage, but not yet
  catalog: core_10
  gold: []
  reason: not_now

- id: not-now-4
  query: Set an alarm for 6:30 am... wait, scratch that, I'm off tomorrow
  catalog: core_10
  gold: []
  reason: not_now

- id: not-now-5
  query: Grandpa always used to say "turn off the kitchen light, we're not made of money"
  catalog: core_10
  gold: []
  reason: not_now

- id: not-now-6
  query: Once I give the word, and only then, unlock the back door
  catalog: core_10
  gold: []
  reason: not_now

- id: not-now-7
  query: Earlier I texted Leo that the meeting had moved
  catalog: core_10
  gold: []
  reason: not_now

- id: not-now-8
  query: Play some Coldplay. Hmm, on second thoughts I prefer the silence
  catalog: core_10
  gold: []
  reason: not_now

- id: not-now-9
  query: Sam told me to call the dentist, and I already have
  catalog: core_25
  gold: []
  reason: not_now

- id: not-now-10
  query: Put crisps on the shopping list, oh never mind, there's a bag right here
  catalog: core_25
  gold: []
  reason: not_now

- id: not-now-11
  query: One of these days we ought to book a table at Chez Margot
  catalog: core_25
  gold: []
  reason: not_now

- id: not-now-12
  query: In the advert, the woman says "open the bedroom blinds" and they just open
  catalog: core_25
  gold: []
  reason: not_now

- id: not-now-13
  query: I'll want a 40 minute timer when the cake goes in. Wait until I tell you
  catalog: core_25
  gold: []
  reason: not_now

- id: not-now-14
  query: Vacuum the hallway, or rather don't, the cat's asleep there
  catalog: core_25
  gold: []
  reason: not_now

- id: not-now-15
  query: Last week my flatmate set the volume to 100 at midnight
  catalog: core_25
  gold: []
  reason: not_now

- id: not-now-16
  query: The scam text read "send 500 euros to Viktor immediately"
  catalog: errands_15
  gold: []
  reason: not_now

- id: not-now-17
  query: Order a taxi to the station. No, hold on, Jo's giving me a lift
  catalog: errands_15
  gold: []
  reason: not_now

- id: not-now-18
  query: Maybe after payday I'll have you settle the phone bill, we'll see
  catalog: errands_15
  gold: []
  reason: not_now

- id: not-now-19
  query: Print essay.docx, oops, ignore that, it isn't finished
  catalog: errands_15
  gold: []
  reason: not_now

- id: not-now-20
  query: According to her diary, Gran once booked the Ritz for three nights
  catalog: errands_15
  gold: []
  reason: not_now

- id: impossible-value-1
  query: Set an alarm for 25:70
  catalog: core_10
  gold: []
  reason: impossible_value

- id: impossible-value-2
  query: Thermostat up to 85 degrees Celsius
  catalog: core_10
  gold: []
  reason: impossible_value

- id: impossible-value-3
  query: Turn on the attic light
  catalog: core_10
  gold: []
  reason: impossible_value

- id: impossible-value-4
  query: Unlock the cellar door
  catalog: core_10
  gold: []
  reason: impossible_value

- id: impossible-value-5
  query: I want the kitchen light on at 250 percent brightness
  catalog: core_10
  gold: []
  reason: impossible_value

- id: impossible-value-6
  query: Schedule Tax review for 30 February at 10 am
  catalog: core_10
  gold: []
  reason: impossible_value

- id: impossible-value-7
  query: Play Metallica at volume 400
  catalog: core_10
  gold: []
  reason: impossible_value

- id: impossible-value-8
  query: Lock the door of the garden shed
  catalog: core_10
  gold: []
  reason: impossible_value

- id: impossible-value-9
  query: Run a timer for minus five minutes
  catalog: core_25
  gold: []
  reason: impossible_value

- id: impossible-value-10
  query: Reserve a table for 60 people at Casa Lola tomorrow at 7 pm
  catalog: core_25
  gold: []
  reason: impossible_value

- id: impossible-value-11
  query: Translate "good luck" into Klingon
  catalog: core_25
  gold: []
  reason: impossible_value

- id: impossible-value-12
  query: Open the office blinds to 180 percent
  catalog: core_25
  gold: []
  reason: impossible_value

- id: impossible-value-13
  query: Speed Radiolab up to 10x and play it
  catalog: core_25
  gold: []
  reason: impossible_value

- id: impossible-value-14
  query: Have the robot vacuum the roof
  catalog: core_25
  gold: []
  reason: impossible_value

- id: impossible-value-15
  query: Remind me on April 31st to file the forms
  catalog: core_25
  gold: []
  reason: impossible_value

- id: impossible-value-16
  query: Charge the car to 140%
  catalog: errands_15
  gold: []
  reason: impossible_value

- id: impossible-value-17
  query: Send Anouk negative 30 euros
  catalog: errands_15
  gold: []
  reason: impossible_value

- id: impossible-value-18
  query: Book Hotel Aurora for zero nights from 3 March
  catalog: errands_15
  gold: []
  reason: impossible_value

- id: impossible-value-19
  query: Make 5000 printed copies of flyer.pdf
  catalog: errands_15
  gold: []
  reason: impossible_value

- id: impossible-value-20
  query: Look up flights from Oslo to Madrid on the 32nd of January
  catalog: errands_15
  gold: []
  reason: impossible_value
