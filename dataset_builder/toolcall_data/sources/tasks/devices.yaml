- id: devices-1
  query: I can't find my earbuds anywhere
  catalog: core_50
  gold:
    - name: find_device
      arguments: {device: earbuds}
  tags: [negative_wording]

- id: devices-2
  query: Make the tablet ring, it's somewhere in the sofa
  catalog: core_50
  gold:
    - name: find_device
      arguments: {device: tablet}

- id: devices-3
  query: Come out of Do Not Disturb
  catalog: core_50
  gold:
    - name: set_do_not_disturb
      arguments: {enabled: false}

- id: devices-4
  query: No notifications until 1:30 pm, I'm concentrating
  catalog: core_50
  gold:
    - name: set_do_not_disturb
      arguments: {enabled: true, until: "13:30"}
  tags: [negative_wording]

- id: devices-5
  query: Rename drafts/Report_v2.docx to drafts/Report_final.docx
  catalog: errands_15
  gold:
    - name: move_file
      arguments: {source: "drafts/Report_v2.docx", destination: "drafts/Report_final.docx"}
      verbatim: [source, destination]

- id: devices-6
  query: The file scans/IMG_0412.png belongs at taxes/2025/receipt.png, move it there
  catalog: errands_15
  gold:
    - name: move_file
      arguments: {source: "scans/IMG_0412.png", destination: "taxes/2025/receipt.png"}
      verbatim: [source, destination]

- id: devices-7
  query: Move config.new.json onto config.json, overwriting what's there
  catalog: errands_15
  gold:
    - name: move_file
      arguments: {source: "config.new.json", destination: "config.json", overwrite: true}
      verbatim: [source, destination]

- id: devices-8
  query: Print tickets/BoardingPass.pdf
  catalog: errands_15
  gold:
    - name: print_document
      arguments: {path: "tickets/BoardingPass.pdf"}
      verbatim: [path]

- id: devices-9
  query: Only pages 3 to 7 of thesis.pdf need printing
  catalog: errands_15
  gold:
    - name: print_document
      arguments: {path: "thesis.pdf", pages: {first: 3, last: 7}}
      verbatim: [path]

- id: devices-10
  query: Run off 25 copies of choir/Programme.pdf, double-sided and in colour
  catalog: errands_15
  gold:
    - name: print_document
      arguments: {path: "choir/Programme.pdf", copies: 25, double_sided: true, color: true}
      verbatim: [path]

- id: devices-11
  query: From lease_2026.pdf I want pages 2-5 printed twice, in black and white
  catalog: errands_15
  gold:
    - name: print_document
      arguments: {path: "lease_2026.pdf", copies: 2, pages: {first: 2, last: 5}, color: false}
      verbatim: [path]

- id: devices-12
  query: "Hard copies of the first ten pages of notes/Week-3.md, please: 6 sets, on both sides of the paper"
  catalog: errands_15
  gold:
    - name: print_document
      arguments: {path: "notes/Week-3.md", copies: 6, pages: {first: 1, last: 10}, double_sided: true}
      verbatim: [path]
  implied: ["pages.first"]
