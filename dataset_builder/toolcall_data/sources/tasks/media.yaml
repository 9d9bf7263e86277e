- id: media-1
  query: Put on some Nina Simone
  catalog: core_10
  gold:
    - name: play_music
      arguments: {query: Nina Simone}

- id: media-2
  query: I'm in the mood for bossa nova
  catalog: core_10
  gold:
    - name: play_music
      arguments: {query: bossa nova}
      accept: {query: [bossa nova music]}

- id: media-3
  query: How about playing Bohemian Rhapsody?
  catalog: core_10
  gold:
    - name: play_music
      arguments: {query: Bohemian Rhapsody}
  tags: [question_wording]

- id: media-4
  query: Anything by Dolly Parton will do, just get it playing
  catalog: core_10
  gold:
    - name: play_music
      arguments: {query: Dolly Parton}

- id: media-5
  query: Blast Daft Punk at volume 80
  catalog: core_10
  gold:
    - name: play_music
      arguments: {query: Daft Punk, volume: 80}

- id: media-6
  query: Shuffle Fleetwood Mac in the kitchen
  catalog: core_10
  gold:
    - name: play_music
      arguments: {query: Fleetwood Mac, room: kitchen, shuffle: true}

- id: media-7
  query: Stream the album Kind of Blue to the office speaker
  catalog: core_25
  gold:
    - name: play_music
      arguments: {query: Kind of Blue, room: office}
      accept: {query: [album Kind of Blue, Kind of Blue album]}

- id: media-8
  query: Guests are arriving, so Motown in the living room, shuffled, volume 45
  catalog: core_10
  gold:
    - name: play_music
      arguments: {query: Motown, room: living_room, volume: 45, shuffle: true}
      accept: {query: [Motown music]}

- id: media-9
  query: At volume 12, play Chopin in the bedroom in random order
  catalog: core_10
  gold:
    - name: play_music
      arguments: {query: Chopin, room: bedroom, volume: 12, shuffle: true}
      accept: {query: [Frédéric Chopin]}

- id: media-10
  query: Shower time! ABBA on shuffle through the bathroom speaker at 65
  catalog: core_10
  gold:
    - name: play_music
      arguments: {query: ABBA, room: bathroom, volume: 65, shuffle: true}

- id: media-11
  query: Could the office have some Burna Boy, volume thirty, with shuffle on?
  catalog: core_10
  gold:
    - name: play_music
      arguments: {query: Burna Boy, room: office, volume: 30, shuffle: true}
  implied: [volume]
  tags: [question_wording]

- id: media-12
  query: Play the latest Radiolab
  catalog: core_25
  gold:
    - name: play_podcast
      arguments: {show: Radiolab}

- id: media-13
  query: Catch me up on the newest episode of Planet Money
  catalog: core_25
  gold:
    - name: play_podcast
      arguments: {show: Planet Money}

- id: media-14
  query: Episode 212 of This American Life, please
  catalog: core_25
  gold:
    - name: play_podcast
      arguments: {show: This American Life, episode: 212}

- id: media-15
  query: Let me hear the Hardcore History podcast at double speed
  catalog: core_25
  gold:
    - name: play_podcast
      arguments: {show: Hardcore History, speed: 2}
      accept: {show: [Hardcore History podcast]}
  implied: [speed]

- id: media-16
  query: While I cook, put episode 48 of Gastropod on in the kitchen at 1.25x
  catalog: core_25
  gold:
    - name: play_podcast
      arguments: {show: Gastropod, episode: 48, speed: 1.25, room: kitchen}

- id: media-17
  query: In the bedroom, start Sleep With Me episode 900, slowed to 0.75 speed
  catalog: core_25
  gold:
    - name: play_podcast
      arguments: {show: Sleep With Me, episode: 900, speed: 0.75, room: bedroom}

- id: media-18
  query: Darknet Diaries ep 29, office speaker, 1.5x
  catalog: core_25
  gold:
    - name: play_podcast
      arguments: {show: Darknet Diaries, episode: 29, speed: 1.5, room: office}

- id: media-19
  query: I missed the seventh episode of Serial. Play it in the living room, twice as fast as normal
  catalog: core_25
  gold:
    - name: play_podcast
      arguments: {show: Serial, episode: 7, speed: 2, room: living_room}
  implied: [episode, speed]

- id: media-20
  query: Volume down to 15
  catalog: core_25
  gold:
    - name: set_volume
      arguments: {level: 15}

- id: media-21
  query: That's far too quiet, take it up to seventy
  catalog: core_25
  gold:
    - name: set_volume
      arguments: {level: 70}
  implied: [level]

- id: media-22
  query: Drop the kitchen speaker's volume to zero
  catalog: core_25
  gold:
    - name: set_volume
      arguments: {level: 0, room: kitchen}

- id: media-23
  query: Flip the telly over to HDMI 2
  catalog: core_50
  gold:
    - name: set_tv_input
      arguments: {source: hdmi_2}
