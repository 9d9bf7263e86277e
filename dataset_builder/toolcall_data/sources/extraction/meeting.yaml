schema: Meeting
texts:
  - id: extract-meeting-1
    case: complete
    text: "The budget review is on 22 January 2026 at 14:00 in the Cedar Room, with Anika and Paul attending."
    values: {topic: budget review, date: "2026-01-22", start_time: "14:00", location: Cedar Room, attendees: [Anika, Paul]}

  - id: extract-meeting-2
    case: complete
    text: "Subject: Website relaunch\nWhen: February 3, 2026, 9:30 am\nWhere: Studio B\nWho: Jonas, Leila, Chen"
    values: {topic: Website relaunch, date: "2026-02-03", start_time: "09:30", location: Studio B, attendees: [Jonas, Leila, Chen]}

  - id: extract-meeting-3
    case: complete
    text: "Rosa and Viktor will meet at Cafe Marin tomorrow at 4 pm to talk about hiring."
    values: {topic: hiring, date: "2026-01-16", start_time: "16:00", location: Cafe Marin, attendees: [Rosa, Viktor]}

  - id: extract-meeting-4
    case: absent
    text: "We're going to hold a meeting on fire safety. Details to follow."
    values: {topic: fire safety}

  - id: extract-meeting-5
    case: absent
    text: "Pencil in 10 March 2026 for sprint planning; no room or hour has been fixed."
    values: {topic: sprint planning, date: "2026-03-10"}

  - id: extract-meeting-6
    case: absent
    text: "Gareth and Sunita have booked the Boardroom to go over pensions, though I couldn't tell you when."
    values: {topic: pensions, location: Boardroom, attendees: [Gareth, Sunita]}

  - id: extract-meeting-7
    case: noisy
    text: "mtg re: parking permits!!! 27 jan, 11am, Annex... bring biscuits lol"
    values: {topic: parking permits, date: "2026-01-27", start_time: "11:00", location: Annex}

  - id: extract-meeting-8
    case: noisy
    text: "um so the the meeting about onboarding is uh today at 3 pm and its just you know Elif and Sam"
    values: {topic: onboarding, date: "2026-01-15", start_time: "15:00", attendees: [Elif, Sam]}

  - id: extract-meeting-9
    case: distractor
    text: "The design critique has moved from 19 January at 10:00 to 21 January at 13:30. It stays in the Loft."
    values: {topic: design critique, date: "2026-01-21", start_time: "13:30", location: Loft}

  - id: extract-meeting-10
    case: distractor
    text: "Noor and Felix are coming to the meeting on warranty claims in Room 12. Hugo can't, as he is in Lisbon until 2 February."
    values: {topic: warranty claims, location: Room 12, attendees: [Noor, Felix]}

  - id: extract-meeting-11
    case: nothing
    text: "Whoever left a blue umbrella by the printer can collect it from reception."

  - id: extract-meeting-12
    case: nothing
    text: "It was lovely to meet your parents, and the soup was wonderful."
