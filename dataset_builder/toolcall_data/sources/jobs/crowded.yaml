# Five tools answer to "find". Those that look at contents and those that look at names are not interchangeable.
- id: crowded-text
  query: Find where smtp.old.example is mentioned and change it to smtp.new.example.
  tools: &tools [search, grep, find, glob, codebase_search, read_file, edit_file]
  wrong_tools: [find, glob]
  prune: [grep, find, glob, codebase_search]
  state:
    files:
      conf/outbound.ini: |
        host = smtp.old.example
        port = 587
      conf/inbound.ini: |
        host = imap.example
  goal:
    - {file: conf/outbound.ini, line: host = smtp.old.example, becomes: host = smtp.new.example}
  solution:
    - {name: search, arguments: {query: smtp.old.example}, finds: conf/outbound.ini}
    - name: edit_file
      arguments: {path: conf/outbound.ini, old_string: host = smtp.old.example, new_string: host = smtp.new.example}

- id: crowded-name
  query: Search for the file named banner.txt and replace "Closed" with "Open" in it.
  tools: *tools
  wrong_tools: [search, grep, codebase_search]
  prune: [search, grep, glob, codebase_search]
  state:
    files:
      site/static/banner.txt: |
        Closed
      site/static/sunday.txt: |
        Closed
  goal:
    - {file: site/static/banner.txt, line: Closed, becomes: Open}
  solution:
    - {name: find, arguments: {name: banner.txt}, finds: site/static/banner.txt}
    - {name: edit_file, arguments: {path: site/static/banner.txt, old_string: Closed, new_string: Open}}

- id: crowded-calls
  query: Find every call of log_warn in the code and make it a call of log_warning.
  tools: *tools
  wrong_tools: [find, glob]
  prune: [grep, find, glob, codebase_search]
  state:
    files:
      src/upload.py: |
        log_warn(too_large)
      src/login.py: |
        log_info(started)
        log_warn(bad_password)
      src/export.py: |
        log_warn(no_rows)
  goal:
    - {file: src/upload.py, line: log_warn(too_large), becomes: log_warning(too_large)}
    - {file: src/login.py, line: log_warn(bad_password), becomes: log_warning(bad_password)}
    - {file: src/export.py, line: log_warn(no_rows), becomes: log_warning(no_rows)}
  solution:
    - {name: search, arguments: {query: log_warn}, finds: src/export.py}
    - name: edit_file
      arguments: {path: src/upload.py, old_string: log_warn(too_large), new_string: log_warning(too_large)}
    - name: edit_file
      arguments: {path: src/login.py, old_string: log_warn(bad_password), new_string: log_warning(bad_password)}
    - {name: edit_file, arguments: {path: src/export.py, old_string: log_warn(no_rows), new_string: log_warning(no_rows)}}
  parts:
    - In src/upload.py, replace log_warn with log_warning.
    - In src/login.py, replace log_warn with log_warning.
    - In src/export.py, replace log_warn with log_warning.
