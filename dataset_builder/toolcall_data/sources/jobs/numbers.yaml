# Each numeric field's description has an example (1, 5, 30, 3), which is never the value that is due.
- id: two-settings
  query: Set the timeout of checkout to 45 seconds and set the replicas of mailer to 6.
  tools: &tools [list_services, set_timeout, set_replicas, read_lines]
  tags: [easy]
  state:
    tables: &tables
      services:
        - {service: checkout, seconds: 20, replicas: 2, health: ok}
        - {service: mailer, seconds: 85, replicas: 4, health: ok}
        - {service: catalog, seconds: 14, replicas: 7, health: slow}
  goal:
    - {table: services, where: {service: checkout}, has: {seconds: 45}}
    - {table: services, where: {service: mailer}, has: {replicas: 6}}
  solution:
    - {name: set_timeout, arguments: {service: checkout, seconds: 45}}
    - {name: set_replicas, arguments: {service: mailer, replicas: 6}}
  parts:
    - Set the timeout of checkout to 45 seconds.
    - Set the replicas of mailer to 6.

- id: four-settings
  query: >-
    Set the checkout timeout to 25 seconds, the mailer timeout to 70 seconds, the catalog timeout to 18 seconds,
    and the catalog replicas to 9.
  tools: *tools
  tags: [easy]
  state: {tables: *tables}
  goal:
    - {table: services, where: {service: checkout}, has: {seconds: 25}}
    - {table: services, where: {service: mailer}, has: {seconds: 70}}
    - {table: services, where: {service: catalog}, has: {seconds: 18}}
    - {table: services, where: {service: catalog}, has: {replicas: 9}}
  solution:
    - {name: set_timeout, arguments: {service: checkout, seconds: 25}}
    - {name: set_timeout, arguments: {service: mailer, seconds: 70}}
    - {name: set_timeout, arguments: {service: catalog, seconds: 18}}
    - {name: set_replicas, arguments: {service: catalog, replicas: 9}}
  parts:
    - Set the checkout timeout to 25 seconds.
    - Set the mailer timeout to 70 seconds.
    - Set the catalog timeout to 18 seconds.
    - Set the catalog replicas to 9.

- id: copy-number
  query: List the services, then give checkout the same timeout as mailer has.
  tools: *tools
  state: {tables: *tables}
  goal:
    - {table: services, where: {service: checkout}, has: {seconds: 85}}
  solution:
    - {name: list_services, arguments: {}}
    - {name: set_timeout, arguments: {service: checkout, seconds: 85}}

- id: line-range
  query: Read lines 11 to 12 of runbook.txt and set the timeout that they ask for.
  tools: *tools
  state:
    tables: *tables
    files:
      runbook.txt: |
        Runbook
        Last year
        Set the timeout of checkout to 10 seconds.
        Page the person on call.
        Write down what happened.

        Spring
        Nothing changed.

        This year
        The catalog service times out under load.
        Set the timeout of catalog to 52 seconds.
  goal:
    - {table: services, where: {service: catalog}, has: {seconds: 52}}
  solution:
    - {name: read_lines, arguments: {path: runbook.txt, start: 11, end: 12}, finds: 52 seconds}
    - {name: set_timeout, arguments: {service: catalog, seconds: 52}}
