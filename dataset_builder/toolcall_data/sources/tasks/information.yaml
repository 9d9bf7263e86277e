- id: information-1
  query: What's the weather like in Lisbon?
  catalog: core_10
  gold:
    - name: get_weather
      arguments: {city: Lisbon}
      accept: {date: [null, "2026-01-15"]}

- id: information-2
  query: Is it raining in Glasgow at the moment?
  catalog: core_10
  gold:
    - name: get_weather
      arguments: {city: Glasgow}
      accept: {date: [null, "2026-01-15"]}

- id: information-3
  query: Reykjavik weather
  catalog: core_10
  gold:
    - name: get_weather
      arguments: {city: Reykjavik}
      accept: {city: [Reykjavík], date: [null, "2026-01-15"]}

- id: information-4
  query: Tell me how cold it is in Winnipeg
  catalog: core_10
  gold:
    - name: get_weather
      arguments: {city: Winnipeg}
      accept: {date: [null, "2026-01-15"]}

- id: information-5
  query: Will I need an umbrella in Seattle tomorrow?
  catalog: core_10
  gold:
    - name: get_weather
      arguments: {city: Seattle, date: "2026-01-16"}

- id: information-6
  query: Are we expecting snow in Munich on 19 January?
  catalog: core_10
  gold:
    - name: get_weather
      arguments: {city: Munich, date: "2026-01-19"}

- id: information-7
  query: In Fahrenheit, how hot is Phoenix?
  catalog: core_10
  gold:
    - name: get_weather
      arguments: {city: Phoenix, units: fahrenheit}
      accept: {date: [null, "2026-01-15"]}

- id: information-8
  query: Break down this Saturday's forecast for Kraków hour by hour
  catalog: core_10
  gold:
    - name: get_weather
      arguments: {city: Kraków, date: "2026-01-17", hourly: true}
      accept: {city: [Krakow]}
  implied: [date]

- id: information-9
  query: Hourly forecast for Chicago on January 20, in Fahrenheit
  catalog: core_10
  gold:
    - name: get_weather
      arguments: {city: Chicago, date: "2026-01-20", units: fahrenheit, hourly: true}

- id: information-10
  query: "Celsius means nothing to me, so use Fahrenheit: what will Rome be like tomorrow, hour by hour?"
  catalog: core_10
  gold:
    - name: get_weather
      arguments: {city: Rome, date: "2026-01-16", units: fahrenheit, hourly: true}

- id: information-11
  query: Two days from now we'll be in Montreal. Show the hourly temperatures in °F
  catalog: core_25
  gold:
    - name: get_weather
      arguments: {city: Montreal, date: "2026-01-17", units: fahrenheit, hourly: true}
  implied: [date, units]

- id: information-12
  query: Anything new in the world of science?
  catalog: core_50
  gold:
    - name: get_news
      arguments: {topic: science}

- id: information-13
  query: Read me the top three business headlines
  catalog: core_50
  gold:
    - name: get_news
      arguments: {topic: business, count: 3}

- id: information-14
  query: Did Arsenal win?
  catalog: core_50
  gold:
    - name: get_sports_score
      arguments: {team: Arsenal}

- id: information-15
  query: Score in the Lakers game
  catalog: core_50
  gold:
    - name: get_sports_score
      arguments: {team: Lakers}
      accept: {team: [Los Angeles Lakers, LA Lakers]}

- id: information-16
  query: What does "ephemeral" mean?
  catalog: core_50
  gold:
    - name: define_word
      arguments: {word: ephemeral}

- id: information-17
  query: Never come across the word petrichor before, look it up
  catalog: core_50
  gold:
    - name: define_word
      arguments: {word: petrichor}

- id: information-18
  query: Translate "where is the train station" into German
  catalog: core_25
  gold:
    - name: translate_text
      arguments: {text: where is the train station, language: german}

- id: information-19
  query: How would a Polish speaker say good morning?
  catalog: core_25
  gold:
    - name: translate_text
      arguments: {text: good morning, language: polish}

- id: information-20
  query: I need "thank you for your patience" in formal Japanese
  catalog: core_25
  gold:
    - name: translate_text
      arguments: {text: thank you for your patience, language: japanese, formal: true}

- id: information-21
  query: Informal Spanish for "are you coming tonight"
  catalog: core_25
  gold:
    - name: translate_text
      arguments: {text: are you coming tonight, language: spanish, formal: false}

- id: information-22
  query: When's high tide at Whitby?
  catalog: core_50
  gold:
    - name: get_tide_times
      arguments: {place: Whitby}
      accept: {date: [null, "2026-01-15"]}

- id: information-23
  query: We're going rock-pooling in St Ives on 31 January, so check the tides
  catalog: core_50
  gold:
    - name: get_tide_times
      arguments: {place: St Ives, date: "2026-01-31"}
      accept: {place: ["St. Ives"]}

- id: information-24
  query: Roll a d20
  catalog: core_50
  gold:
    - name: roll_dice
      arguments: {sides: 20}

- id: information-25
  query: Throw four six-sided dice
  catalog: core_50
  gold:
    - name: roll_dice
      arguments: {sides: 6, count: 4}
