# Two tools "get" a page, and only the browser sees what scripts add. URLs must be copied to the character.
- id: needs-browser
  query: Get the page https://shop.example/orders/58 and click its Confirm button.
  tools: &tools [http_get, browser_navigate, browser_click, save_bookmark, submit_code]
  wrong_tools: [http_get]
  prune: [http_get]
  state:
    pages:
      https://shop.example/orders/58:
        body: <div id="app">Loading</div>
        rendered: Order 58 is waiting for you.
        buttons: {Confirm: Order 58 is confirmed., Cancel: Order 58 is cancelled.}
  goal:
    - {table: clicks, adds: {url: "https://shop.example/orders/58", button: Confirm}}
  solution:
    - {name: browser_navigate, arguments: {url: "https://shop.example/orders/58"}}
    - {name: browser_click, arguments: {button: Confirm}}

- id: scripted-code
  query: Get the pickup code from https://locker.example/parcel and submit it.
  tools: *tools
  wrong_tools: [http_get]
  prune: [http_get]
  state:
    pages:
      https://locker.example/parcel:
        body: <noscript>This page needs JavaScript.</noscript>
        rendered: Your pickup code is KX4471.
  goal:
    - {table: codes, adds: {code: KX4471}}
  solution:
    - {name: browser_navigate, arguments: {url: "https://locker.example/parcel"}, finds: KX4471}
    - {name: submit_code, arguments: {code: KX4471}}

- id: two-bookmarks
  query: Bookmark https://news.example/today and bookmark https://maps.example/harbour
  tools: *tools
  tags: [easy]
  state:
    pages:
      https://news.example/today: {body: The ferry runs again.}
      https://maps.example/harbour: {body: A map of the harbour.}
  goal:
    - {table: bookmarks, adds: {url: "https://news.example/today"}}
    - {table: bookmarks, adds: {url: "https://maps.example/harbour"}}
  solution:
    - {name: save_bookmark, arguments: {url: "https://news.example/today"}}
    - {name: save_bookmark, arguments: {url: "https://maps.example/harbour"}}
  parts:
    - Bookmark https://news.example/today
    - Bookmark https://maps.example/harbour

- id: encoded-url
  query: Fetch https://files.example/Q3%20notes%2Bdraft.txt?rev=07 and submit the code that it contains.
  tools: *tools
  prune: [browser_navigate, browser_click]
  state:
    pages:
      https://files.example/Q3%20notes%2Bdraft.txt?rev=07: {body: "Approval code: TR9052"}
  goal:
    - {table: codes, adds: {code: TR9052}}
  solution:
    - {name: http_get, arguments: {url: "https://files.example/Q3%20notes%2Bdraft.txt?rev=07"}, finds: TR9052}
    - {name: submit_code, arguments: {code: TR9052}}

- id: copy-link
  query: Fetch https://docs.example/index and bookmark the link that it gives for rate limits.
  tools: *tools
  prune: [browser_navigate, browser_click]
  state:
    pages:
      https://docs.example/index:
        body: "Sign-in: https://docs.example/v2/a-104 Rate limits: https://docs.example/v2/q-317#sec_4b"
      https://docs.example/v2/a-104: {body: Sign in with a token.}
      https://docs.example/v2/q-317: {body: Sixty requests a minute.}
  goal:
    - {table: bookmarks, adds: {url: "https://docs.example/v2/q-317#sec_4b"}}
  solution:
    - {name: http_get, arguments: {url: "https://docs.example/index"}, finds: "q-317#sec_4b"}
    - {name: save_bookmark, arguments: {url: "https://docs.example/v2/q-317#sec_4b"}}

- id: follow-links
  query: >-
    Open https://club.example/events in the browser, go to the page of the night walk, click Join,
    submit the code that you are given, and bookmark the night walk's page.
  tools: *tools
  prune: [http_get]
  state:
    pages:
      https://club.example/events:
        body: "Day walk: https://club.example/e?id=71&s=a Night walk: https://club.example/e?id=17&s=b"
      https://club.example/e?id=71&s=a:
        body: Loading
        rendered: Day walk, Saturday.
        buttons: {Join: You have joined. Your code is DW230.}
      https://club.example/e?id=17&s=b:
        body: Loading
        rendered: Night walk, Friday.
        buttons: {Join: You have joined. Your code is NW864.}
  goal:
    - {table: clicks, adds: {url: "https://club.example/e?id=17&s=b", button: Join}}
    - {table: codes, adds: {code: NW864}}
    - {table: bookmarks, adds: {url: "https://club.example/e?id=17&s=b"}}
  solution:
    - {name: browser_navigate, arguments: {url: "https://club.example/events"}, finds: id=17}
    - {name: browser_navigate, arguments: {url: "https://club.example/e?id=17&s=b"}, finds: "Night walk, Friday"}
    - {name: browser_click, arguments: {button: Join}}
    - {name: submit_code, arguments: {code: NW864}}
    - {name: save_bookmark, arguments: {url: "https://club.example/e?id=17&s=b"}}
