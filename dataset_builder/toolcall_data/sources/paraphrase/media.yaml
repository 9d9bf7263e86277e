- intent: play-artist
  catalog: core_10
  gold:
    - name: play_music
      arguments: {query: Miles Davis, room: living_room}
  implied: [room]
  wordings:
    imperative: Play Miles Davis in the living room.
    terse: Miles Davis, living room
    polite: Would you please put some Miles Davis on in the living room?
    question: Can we hear Miles Davis on the living room speaker?
    rambling: It's been such a long day and I just want to lie on the sofa and not think, so, Miles Davis, in the living room, play that
    shorthand: play miles davis in living rm
    indirect: The living room could use some Miles Davis right now.
    awkward: Cause the sounding of Miles Davis inside of the living room.

- intent: play-episode
  catalog: core_25
  gold:
    - name: play_podcast
      arguments: {show: Freakonomics Radio, episode: 300}
  wordings:
    imperative: Play episode 300 of Freakonomics Radio.
    terse: Freakonomics Radio, episode 300
    polite: I'd love to hear episode 300 of Freakonomics Radio, please.
    question: Could you start Freakonomics Radio at episode 300?
    rambling: Somebody at work wouldn't stop going on about it, the podcast, Freakonomics Radio, episode 300 I think she said, yes, 300, put that on
    shorthand: freakonomics radio ep300
    indirect: Episode 300 of Freakonomics Radio is just what I feel like listening to.
    awkward: From Freakonomics Radio the episode numbered 300, make it playing.

- intent: volume
  catalog: core_25
  gold:
    - name: set_volume
      arguments: {level: 25}
  implied: [level]
  wordings:
    imperative: Set the volume to 25.
    terse: Volume 25
    polite: Please change the volume to twenty-five, thank you.
    question: Can you put the volume on 25?
    rambling: I can't hear myself think and I've got to concentrate on this form, so bring the volume down, 25 should do
    shorthand: vol 25
    indirect: This would be a lot more pleasant at volume 25.
    awkward: Let the loudness of the speaker be equalling 25.
