- id: communication-1
  query: "Text Priya: running ten minutes late"
  catalog: core_10
  gold:
    - name: send_message
      arguments: {recipient: Priya, body: running ten minutes late}
      accept: {body: [running 10 minutes late]}

- id: communication-2
  query: Send "the keys are under the mat" to Oskar
  catalog: core_10
  gold:
    - name: send_message
      arguments: {recipient: Oskar, body: the keys are under the mat}

- id: communication-3
  query: Tell Mum happy birthday by text
  catalog: core_10
  gold:
    - name: send_message
      arguments: {recipient: Mum, body: happy birthday}

- id: communication-4
  query: "Shoot Farouk a quick text that reads: the van has arrived"
  catalog: core_10
  gold:
    - name: send_message
      arguments: {recipient: Farouk, body: the van has arrived}

- id: communication-5
  query: WhatsApp Diego saying dinner is ready
  catalog: core_10
  gold:
    - name: send_message
      arguments: {recipient: Diego, body: dinner is ready, app: whatsapp}

- id: communication-6
  query: Can you message Hana on Signal with the words landed safely?
  catalog: core_10
  gold:
    - name: send_message
      arguments: {recipient: Hana, body: landed safely, app: signal}
  tags: [question_wording]

- id: communication-7
  query: At 5 pm, text Leo "leaving work now"
  catalog: core_25
  gold:
    - name: send_message
      arguments: {recipient: Leo, body: leaving work now, send_at: "17:00"}

- id: communication-8
  query: Schedule a WhatsApp to Amara for 6:30 pm that says good luck tonight
  catalog: core_10
  gold:
    - name: send_message
      arguments: {recipient: Amara, body: good luck tonight, app: whatsapp, send_at: "18:30"}

- id: communication-9
  query: Over Signal, send Tomasz "contract is signed", but not until 14:15
  catalog: core_10
  gold:
    - name: send_message
      arguments: {recipient: Tomasz, body: contract is signed, app: signal, send_at: "14:15"}
  tags: [negative_wording]

- id: communication-10
  query: "Grandad only checks WhatsApp at lunch, so send him this at 12:30: did you take your tablets?"
  catalog: core_10
  gold:
    - name: send_message
      arguments: {recipient: Grandad, body: "did you take your tablets?", app: whatsapp, send_at: "12:30"}

- id: communication-11
  query: '"See you at the station" should go to Mei via Signal at 7 this evening'
  catalog: core_10
  gold:
    - name: send_message
      arguments: {recipient: Mei, body: See you at the station, app: signal, send_at: "19:00"}

- id: communication-12
  query: Email landlord@example.com with the subject Boiler broken
  catalog: core_25
  gold:
    - name: send_email
      arguments: {to: "landlord@example.com", subject: Boiler broken}

- id: communication-13
  query: Write to ines@example.org, subject "Saturday", and say "Count me in for the hike"
  catalog: core_25
  gold:
    - name: send_email
      arguments: {to: "ines@example.org", subject: Saturday, body: Count me in for the hike}

- id: communication-14
  query: Fire off a high-priority email titled Server down to ops@example.net
  catalog: core_25
  gold:
    - name: send_email
      arguments: {to: "ops@example.net", subject: Server down, high_priority: true}

- id: communication-15
  query: "To: hr@example.com. Cc: dana@example.com. Subject: Sick day. Body: I have a fever and will stay home. Send it"
  catalog: core_25
  gold:
    - name: send_email
      arguments: {to: "hr@example.com", subject: Sick day, body: I have a fever and will stay home, cc: ["dana@example.com"]}

- id: communication-16
  query: 'Mark this high priority and mail it to billing@example.org under the subject Double charge: "You billed my card twice in December"'
  catalog: core_25
  gold:
    - name: send_email
      arguments: {to: "billing@example.org", subject: Double charge, body: You billed my card twice in December, high_priority: true}

- id: communication-17
  query: Drop coach@example.net an email headed "Kit order" saying "We need twelve more shirts", copying sam@example.net and jo@example.net
  catalog: core_25
  gold:
    - name: send_email
      arguments: {to: "coach@example.net", subject: Kit order, body: We need twelve more shirts, cc: ["sam@example.net", "jo@example.net"]}
      accept: {cc: [["jo@example.net", "sam@example.net"]]}

- id: communication-18
  query: I need an email out to editor@example.com, flagged high priority, cc legal@example.com, with Correction as the subject and "Please pull the second paragraph" as the text
  catalog: core_25
  gold:
    - name: send_email
      arguments: {to: "editor@example.com", subject: Correction, body: Please pull the second paragraph, cc: ["legal@example.com"], high_priority: true}

- id: communication-19
  query: Ring Aunt Rosa
  catalog: core_25
  gold:
    - name: make_call
      arguments: {contact: Aunt Rosa}
      accept: {contact: [Rosa]}

- id: communication-20
  query: Get Kwame on the phone for me
  catalog: core_25
  gold:
    - name: make_call
      arguments: {contact: Kwame}

- id: communication-21
  query: Video call Yuki
  catalog: core_25
  gold:
    - name: make_call
      arguments: {contact: Yuki, video: true}

- id: communication-22
  query: My hands are covered in flour, call Dad on speaker
  catalog: core_25
  gold:
    - name: make_call
      arguments: {contact: Dad, speakerphone: true}

- id: communication-23
  query: Save Noor Haddad as a contact, number 07700900412
  catalog: errands_15
  gold:
    - name: create_contact
      arguments: {name: Noor Haddad, phone: "07700900412"}
      verbatim: [phone]

- id: communication-24
  query: Just met Felix Brandt from Northwind. Add him to my contacts with 2025550147 and felix@example.com
  catalog: errands_15
  gold:
    - name: create_contact
      arguments: {name: Felix Brandt, phone: "2025550147", email: "felix@example.com", company: Northwind}
      verbatim: [phone]

- id: communication-25
  query: "Address book entry for Gwen Pryce: 14 Mill Lane, Cardiff, phone 02920180355, email gwen@example.org"
  catalog: errands_15
  gold:
    - name: create_contact
      arguments: {name: Gwen Pryce, phone: "02920180355", email: "gwen@example.org", address: {street: "14 Mill Lane", city: Cardiff}}
      verbatim: [phone]

- id: communication-26
  query: Our plumber is Ravi Menon of Clearflow, on +447700900861, based at 3 Canal Street in Leeds. Store his details
  catalog: errands_15
  gold:
    - name: create_contact
      arguments: {name: Ravi Menon, phone: "+447700900861", company: Clearflow, address: {street: "3 Canal Street", city: Leeds}}
      verbatim: [phone]

- id: communication-27
  query: Poll the Flatmates chat on "What's for dinner?" with curry, tacos or ramen as the choices
  catalog: core_50
  gold:
    - name: create_poll
      arguments: {group: Flatmates, question: "What's for dinner?", options: [curry, tacos, ramen]}
      accept: {group: [Flatmates chat]}

- id: communication-28
  query: 'Run an anonymous vote in the Choir group: "Which night suits you?", options Monday and Thursday'
  catalog: core_50
  gold:
    - name: create_poll
      arguments: {group: Choir, question: "Which night suits you?", options: [Monday, Thursday], anonymous: true}
      accept: {group: [Choir group]}
