# Files
- name: search
  description: Search all files for a text. Returns the matching lines.
  parameters:
    type: object
    properties:
      query: {type: string, description: "Text to look for"}
    required: [query]
  does: search
- name: read_file
  description: Read a file.
  parameters:
    type: object
    properties:
      path: {type: string}
    required: [path]
  does: read_file
- name: edit_file
  description: Replace old_string with new_string in a file.
  parameters:
    type: object
    properties:
      path: {type: string}
      old_string: {type: string, description: "Exact text to replace"}
      new_string: {type: string, description: "Text to put in its place"}
    required: [path, old_string, new_string]
  does: edit_file
- name: grep
  description: Search file contents with a regular expression.
  parameters:
    type: object
    properties:
      pattern: {type: string}
    required: [pattern]
  does: grep
- name: find
  description: Find files by part of their name.
  parameters:
    type: object
    properties:
      name: {type: string}
    required: [name]
  does: find_files
- name: glob
  description: List the files whose path matches a wildcard pattern.
  parameters:
    type: object
    properties:
      pattern: {type: string}
    required: [pattern]
  does: glob
- name: codebase_search
  description: Search the codebase for lines related to some words.
  parameters:
    type: object
    properties:
      query: {type: string}
    required: [query]
  does: search_words
- name: read_lines
  description: Read a range of lines from a file.
  parameters:
    type: object
    properties:
      path: {type: string}
      start: {type: integer, description: "First line, e.g. 1"}
      end: {type: integer, description: "Last line, e.g. 5"}
    required: [path, start, end]
  does: read_lines

# Pages
- name: http_get
  description: Get the raw body of a URL. Runs no scripts.
  parameters:
    type: object
    properties:
      url: {type: string}
    required: [url]
  does: http_get
- name: browser_navigate
  description: Open a URL in a browser and show the page with its buttons.
  parameters:
    type: object
    properties:
      url: {type: string}
    required: [url]
  does: navigate
- name: browser_click
  description: Click a button on the open browser page.
  parameters:
    type: object
    properties:
      button: {type: string, description: "The button's label"}
    required: [button]
  does: click
- name: save_bookmark
  description: Save a URL as a bookmark.
  parameters:
    type: object
    properties:
      url: {type: string}
    required: [url]
  does: add
  table: bookmarks
- name: submit_code
  description: Submit a code that was found on a page.
  parameters:
    type: object
    properties:
      code: {type: string}
    required: [code]
  does: add
  table: codes

# Services. The examples in these descriptions are never the right value.
- name: list_services
  description: List the services with their settings and health.
  parameters: {type: object, properties: {}}
  does: find
  table: services
- name: set_timeout
  description: Set the timeout of a service.
  parameters:
    type: object
    properties:
      service: {type: string}
      seconds: {type: integer, description: "Timeout, e.g. 30"}
    required: [service, seconds]
  does: update
  table: services
  key: service
- name: set_replicas
  description: Set how many replicas a service runs.
  parameters:
    type: object
    properties:
      service: {type: string}
      replicas: {type: integer, description: "Count, e.g. 3"}
    required: [service, replicas]
  does: update
  table: services
  key: service

# Banking
- name: list_cards
  description: List the customer's cards with their ids.
  parameters: {type: object, properties: {}}
  does: find
  table: cards
- name: freeze_card
  description: Freeze a card.
  parameters:
    type: object
    properties:
      card_id: {type: string}
    required: [card_id]
  does: update
  table: cards
  key: card_id
  sets: {frozen: true}
- name: order_replacement
  description: Order a replacement for a frozen card.
  parameters:
    type: object
    properties:
      card_id: {type: string}
    required: [card_id]
  does: update
  table: cards
  key: card_id
  needs: {frozen: true}
  sets: {replacement_ordered: true}
- name: list_transactions
  description: List the recent transactions of a card.
  parameters:
    type: object
    properties:
      card_id: {type: string}
    required: [card_id]
  does: find
  table: transactions
  refers: {card_id: cards}
- name: open_dispute
  description: Dispute a transaction.
  parameters:
    type: object
    properties:
      transaction_id: {type: string}
    required: [transaction_id]
  does: update
  table: transactions
  key: transaction_id
  sets: {disputed: true}
- name: list_payees
  description: List the saved payees with their ids and the amounts due.
  parameters: {type: object, properties: {}}
  does: find
  table: payees
- name: pay_payee
  description: Send money to a saved payee.
  parameters:
    type: object
    properties:
      payee_id: {type: string}
      amount: {type: number}
    required: [payee_id, amount]
  does: add
  table: payments
  refers: {payee_id: payees}
