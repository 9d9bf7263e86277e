# toolcall run --suite jobs --jobs examples/my_jobs.yaml --model baseline
- id: raise-port
  query: The proxy should listen on port 8443, not 8080.
  tools: [search, read_file, edit_file]
  state:
    files:
      proxy.conf: |
        listen 8080
        upstream 127.0.0.1:8080
  goal:
    - {file: proxy.conf, line: listen 8080, becomes: listen 8443}
  solution:
    - {name: search, arguments: {query: "8080"}, finds: listen 8080}
    - {name: edit_file, arguments: {path: proxy.conf, old_string: listen 8080, new_string: listen 8443}}

- id: close-ticket
  query: Close the ticket about the printer, and give its owner 5 points.
  tools:
    - name: list_tickets
      description: List the support tickets.
      does: find
      table: tickets
    - name: close_ticket
      description: Close a ticket.
      parameters:
        type: object
        properties: {ticket_id: {type: string}}
        required: [ticket_id]
      does: update
      table: tickets
      key: ticket_id
      sets: {status: closed}
    - name: give_points
      description: Give loyalty points to a customer.
      parameters:
        type: object
        properties: {owner: {type: string}, points: {type: integer}}
        required: [owner, points]
      does: add
      table: rewards
  state:
    tables:
      tickets:
        - {ticket_id: K-204, subject: Printer jams, owner: Ruth, status: open}
        - {ticket_id: K-240, subject: Cannot sign in, owner: Omar, status: open}
  goal:
    - {table: tickets, where: {ticket_id: K-204}, has: {status: closed}}
    - {table: rewards, adds: {owner: {any_of: [Ruth, ruth]}, points: 5}}
  solution:
    - {name: list_tickets}
    - {name: close_ticket, arguments: {ticket_id: K-204}}
    - {name: give_points, arguments: {owner: Ruth, points: 5}}
  parts:
    - Close the ticket about the printer.
    - Give 5 points to the owner of the ticket about the printer.
