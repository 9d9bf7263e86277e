schema: Contact
verbatim: [email, phone]
texts:
  - id: extract-contact-1
    case: complete
    text: "Best wishes,\nHelena Voss\nHead of Procurement, Brightwater Foods\nhelena.voss@brightwater.example\n020 7946 0311"
    values: {name: Helena Voss, email: helena.voss@brightwater.example, phone: "020 7946 0311", company: Brightwater Foods, job_title: Head of Procurement}
    accept: {phone: ["02079460311"]}

  - id: extract-contact-2
    case: complete
    text: "I sat next to Kwame Boateng at dinner. He's a structural engineer with Arden Bridges and said to ring 555-0142 or write to kwame@arden.example."
    values: {name: Kwame Boateng, email: kwame@arden.example, phone: "555-0142", company: Arden Bridges, job_title: structural engineer}
    accept: {phone: ["5550142"]}

  - id: extract-contact-3
    case: complete
    text: "Press enquiries go to Mei Tanaka (mtanaka@orbital.example, 555-0177), who is communications director at Orbital Labs."
    values: {name: Mei Tanaka, email: mtanaka@orbital.example, phone: "555-0177", company: Orbital Labs, job_title: communications director}
    accept: {phone: ["5550177"]}

  - id: extract-contact-4
    case: absent
    text: "You can reach Dario Conti on 07700900218 most evenings."
    values: {name: Dario Conti, phone: "07700900218"}

  - id: extract-contact-5
    case: absent
    text: "Our new accountant, Fatima Noor, starts on Monday. I haven't got any other details for her yet."
    values: {name: Fatima Noor, job_title: accountant}

  - id: extract-contact-6
    case: absent
    text: "Lars Eklund hates phones, so stick to lars88@post.example if you want an answer."
    values: {name: Lars Eklund, email: lars88@post.example}

  - id: extract-contact-7
    case: noisy
    text: "ok so her name is uh Bridget Lowe and shes at um Fenwick Glass and the number is 5550196 i think thats all i got"
    values: {name: Bridget Lowe, phone: "5550196", company: Fenwick Glass}

  - id: extract-contact-8
    case: noisy
    text: ">> >> Sent from my phone\n>> --\n>> Omar Haddad  //  Site Manager\n>> e: omar.h@quarry.example\n>> [image removed] Think before you print"
    values: {name: Omar Haddad, email: omar.h@quarry.example, job_title: Site Manager}

  - id: extract-contact-9
    case: noisy
    text: "met a grate pastry chef tonite!! Ines Duarte, wroks at Maison Bleue, emial is ines@bleue.example"
    values: {name: Ines Duarte, email: ines@bleue.example, company: Maison Bleue, job_title: pastry chef}

  - id: extract-contact-10
    case: distractor
    text: "Please update your records for Colin Marsh: 555-0110 has been disconnected and his number is now 555-0163."
    values: {name: Colin Marsh, phone: "555-0163"}
    accept: {phone: ["5550163"]}

  - id: extract-contact-11
    case: distractor
    text: "After nine years at Delta Print, Yara Mansour has moved to Inkwell Studio, where she is art director. Order 5550128 was her last with us."
    values: {name: Yara Mansour, company: Inkwell Studio, job_title: art director}

  - id: extract-contact-12
    case: nothing
    text: "The lifts in the east wing will be out of service until further notice."

  - id: extract-contact-13
    case: nothing
    text: "Somebody rang while you were out but hung up before I could take a name or number."
