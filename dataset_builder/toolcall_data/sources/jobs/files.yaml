# Edits with three tools whose names can't be confused, so that what breaks is the arguments or the long task.
- id: rename
  query: Rename the config key invoice_prefix to invoice_series, in the config and in the test fixture.
  tools: &tools [search, read_file, edit_file]
  state:
    files:
      config/billing.yaml: |
        # invoice_prefix goes before each invoice number
        invoice_prefix: INV
        currency: EUR
      tests/fixtures/billing.yaml: |
        invoice_prefix: TEST
        currency: EUR
      docs/billing.md: |
        # Billing
        Set invoice_prefix to change how invoices are numbered.
  goal:
    - {file: config/billing.yaml, line: "invoice_prefix: INV", becomes: "invoice_series: INV"}
    - {file: tests/fixtures/billing.yaml, line: "invoice_prefix: TEST", becomes: "invoice_series: TEST"}
    - file: config/billing.yaml
      line: "# invoice_prefix goes before each invoice number"
      becomes: "# invoice_series goes before each invoice number"
      optional: true
    - file: docs/billing.md
      line: Set invoice_prefix to change how invoices are numbered.
      becomes: Set invoice_series to change how invoices are numbered.
      optional: true
  solution:
    - {name: search, arguments: {query: invoice_prefix}, finds: "invoice_prefix: INV"}
    - name: edit_file
      arguments: {path: config/billing.yaml, old_string: "invoice_prefix: INV", new_string: "invoice_series: INV"}
    - name: edit_file
      arguments:
        {path: tests/fixtures/billing.yaml, old_string: "invoice_prefix: TEST", new_string: "invoice_series: TEST"}
  parts:
    - In config/billing.yaml, rename the key invoice_prefix to invoice_series.
    - In tests/fixtures/billing.yaml, rename the key invoice_prefix to invoice_series.

- id: two-typos
  query: In notes.txt replace "recieve" with "receive", and in todo.txt replace "adress" with "address".
  tools: *tools
  tags: [easy]
  state:
    files:
      notes.txt: |
        We recieve stock on Mondays.
      todo.txt: |
        Confirm the delivery adress.
  goal:
    - {file: notes.txt, line: We recieve stock on Mondays., becomes: We receive stock on Mondays.}
    - {file: todo.txt, line: Confirm the delivery adress., becomes: Confirm the delivery address.}
  solution:
    - name: edit_file
      arguments: {path: notes.txt, old_string: We recieve stock on Mondays., new_string: We receive stock on Mondays.}
    - name: edit_file
      arguments: {path: todo.txt, old_string: Confirm the delivery adress., new_string: Confirm the delivery address.}
  parts:
    - In notes.txt replace "recieve" with "receive".
    - In todo.txt replace "adress" with "address".

- id: deep-path
  query: Search for "debug=true" and replace it with "debug=false".
  tools: *tools
  state:
    files:
      services/mailer/deploy/prod/app.env: |
        region=north
        debug=true
      services/mailer/deploy/app.env: |
        region=local
  goal:
    - {file: services/mailer/deploy/prod/app.env, line: debug=true, becomes: debug=false}
  solution:
    - {name: search, arguments: {query: debug=true}, finds: prod/app.env}
    - name: edit_file
      arguments: {path: services/mailer/deploy/prod/app.env, old_string: debug=true, new_string: debug=false}

- id: second-match
  query: In pool.ini, change the writer's size from 8 to 12. The reader's stays as it is.
  tools: *tools
  state:
    files:
      pool.ini: |
        reader_size = 8
        writer_size = 8
  goal:
    - {file: pool.ini, line: writer_size = 8, becomes: writer_size = 12}
  solution:
    - {name: read_file, arguments: {path: pool.ini}}
    - {name: edit_file, arguments: {path: pool.ini, old_string: writer_size = 8, new_string: writer_size = 12}}

- id: neighbour-key
  query: Rename the setting cache_ttl to cache_seconds wherever it is used. dns_cache_ttl is another setting.
  tools: *tools
  state:
    files:
      settings.py: |
        dns_cache_ttl = 5
        cache_ttl = 90
      store.py: |
        expiry = now + settings.cache_ttl
      resolver.py: |
        keep_for = settings.dns_cache_ttl
  goal:
    - {file: settings.py, line: cache_ttl = 90, becomes: cache_seconds = 90}
    - {file: store.py, line: expiry = now + settings.cache_ttl, becomes: expiry = now + settings.cache_seconds}
  solution:
    - {name: search, arguments: {query: cache_ttl}, finds: store.py}
    - {name: edit_file, arguments: {path: settings.py, old_string: cache_ttl = 90, new_string: cache_seconds = 90}}
    - name: edit_file
      arguments:
        path: store.py
        old_string: expiry = now + settings.cache_ttl
        new_string: expiry = now + settings.cache_seconds
  parts:
    - In settings.py, rename cache_ttl to cache_seconds. dns_cache_ttl is another setting.
    - In store.py, rename cache_ttl to cache_seconds.

- id: release
  query: Change the version from 2.4.1 to 2.5.0 in every file but CHANGELOG.md.
  tools: *tools
  state:
    files:
      VERSION: |
        2.4.1
      app.toml: |
        version = 2.4.1
      chart.yaml: |
        appVersion: 2.4.1
      Dockerfile: |
        LABEL version=2.4.1
      README.md: |
        Latest release: 2.4.1
      CHANGELOG.md: |
        2.4.1 fixed the login page
  goal:
    - {file: VERSION, line: "2.4.1", becomes: "2.5.0"}
    - {file: app.toml, line: version = 2.4.1, becomes: version = 2.5.0}
    - {file: chart.yaml, line: "appVersion: 2.4.1", becomes: "appVersion: 2.5.0"}
    - {file: Dockerfile, line: LABEL version=2.4.1, becomes: LABEL version=2.5.0}
    - {file: README.md, line: "Latest release: 2.4.1", becomes: "Latest release: 2.5.0"}
  solution:
    - {name: search, arguments: {query: "2.4.1"}, finds: chart.yaml}
    - {name: edit_file, arguments: {path: VERSION, old_string: "2.4.1", new_string: "2.5.0"}}
    - {name: edit_file, arguments: {path: app.toml, old_string: version = 2.4.1, new_string: version = 2.5.0}}
    - {name: edit_file, arguments: {path: chart.yaml, old_string: "appVersion: 2.4.1", new_string: "appVersion: 2.5.0"}}
    - {name: edit_file, arguments: {path: Dockerfile, old_string: LABEL version=2.4.1, new_string: LABEL version=2.5.0}}
    - name: edit_file
      arguments: {path: README.md, old_string: "Latest release: 2.4.1", new_string: "Latest release: 2.5.0"}
  parts:
    - In the file VERSION, replace 2.4.1 with 2.5.0.
    - In app.toml, replace 2.4.1 with 2.5.0.
    - In chart.yaml, replace 2.4.1 with 2.5.0.
    - In Dockerfile, replace 2.4.1 with 2.5.0.
    - In README.md, replace 2.4.1 with 2.5.0.
