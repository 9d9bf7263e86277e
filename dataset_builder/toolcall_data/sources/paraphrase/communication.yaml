- intent: text-lena
  catalog: core_10
  gold:
    - name: send_message
      arguments: {recipient: Lena, body: the meeting is cancelled}
  wordings:
    imperative: Text Lena "the meeting is cancelled".
    terse: "Text, Lena: the meeting is cancelled"
    polite: Would you please send Lena a text saying "the meeting is cancelled"?
    question: Can you message Lena that the meeting is cancelled?
    rambling: She's probably already on the bus, poor thing, but anyway, send Lena a text and just say the meeting is cancelled
    shorthand: "txt Lena: the meeting is cancelled"
    indirect: Lena doesn't know yet, and a text saying "the meeting is cancelled" would save her the trip.
    awkward: Towards Lena make go a text, its words being "the meeting is cancelled".

- intent: video-call
  catalog: core_25
  gold:
    - name: make_call
      arguments: {contact: Marco, video: true}
  wordings:
    imperative: Start a video call with Marco.
    terse: Marco, video call
    polite: I'd like to video call Marco, please, if you could.
    question: Can you get Marco on a video call?
    rambling: It's hopeless describing this over the phone, he needs to see it for himself, so call Marco and make it video
    shorthand: vid call Marco
    indirect: It would be good to see Marco's face on a call right now.
    awkward: Do a telephoning to Marco, the kind with video.

- intent: email-subject
  catalog: core_25
  gold:
    - name: send_email
      arguments: {to: "office@example.com", subject: Working from home}
  wordings:
    imperative: Send an email to office@example.com with the subject "Working from home".
    terse: "Email office@example.com, subject: Working from home"
    polite: Please could you email office@example.com, using "Working from home" as the subject?
    question: Can an email titled "Working from home" go to office@example.com?
    rambling: The trains are a mess and I'm not even going to try, so email office@example.com, no body needed, just the subject "Working from home"
    shorthand: eml office@example.com subj Working from home
    indirect: office@example.com is expecting an email from me now with the subject "Working from home".
    awkward: Let be emailed office@example.com, of which the subject is "Working from home".

- intent: translate
  catalog: core_25
  gold:
    - name: translate_text
      arguments: {text: "the bill, please", language: portuguese}
      accept: {formal: [null, true]}
  wordings:
    imperative: Translate "the bill, please" into Portuguese.
    terse: 'Portuguese: "the bill, please"'
    polite: Might I trouble you for "the bill, please" in Portuguese?
    question: How do you say "the bill, please" in Portuguese?
    rambling: We've finished eating and the waiter keeps walking past and I've forgotten everything I learned, so give me "the bill, please" in Portuguese
    shorthand: '"the bill, please" -> portuguese'
    indirect: I wish I knew the Portuguese for "the bill, please".
    awkward: Turn to the Portuguese tongue the saying "the bill, please".
