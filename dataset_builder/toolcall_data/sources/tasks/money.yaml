- id: money-1
  query: Pay Jonas 25 euros
  catalog: errands_15
  gold:
    - name: send_money
      arguments: {recipient: Jonas, amount: 25, currency: EUR}

- id: money-2
  query: Anouk is short this month, wire her €150
  catalog: errands_15
  gold:
    - name: send_money
      arguments: {recipient: Anouk, amount: 150, currency: EUR}
  implied: [currency]

- id: money-3
  query: I owe Bea £12.50, send it over
  catalog: errands_15
  gold:
    - name: send_money
      arguments: {recipient: Bea, amount: 12.5, currency: GBP}
  implied: [currency]

- id: money-4
  query: Transfer 300 US dollars to Malik with the note January rent
  catalog: errands_15
  gold:
    - name: send_money
      arguments: {recipient: Malik, amount: 300, currency: USD, note: January rent}
  implied: [currency]

- id: money-5
  query: Sofia covered my ticket, so give her back 48 pounds and write "concert" on it
  catalog: errands_15
  gold:
    - name: send_money
      arguments: {recipient: Sofia, amount: 48, currency: GBP, note: concert}
  implied: [currency]

- id: money-6
  query: Don't keep Callum waiting for his £60 any longer. Send it, reference "guitar lesson"
  catalog: errands_15
  gold:
    - name: send_money
      arguments: {recipient: Callum, amount: 60, currency: GBP, note: guitar lesson}
  implied: [currency]
  tags: [negative_wording]

- id: money-7
  query: Ask Theo for the 18 pounds he owes me
  catalog: errands_15
  gold:
    - name: request_money
      arguments: {payer: Theo, amount: 18, currency: GBP}
  implied: [currency]

- id: money-8
  query: Zainab should be paying me 40 US dollars, can you chase that with a request?
  catalog: errands_15
  gold:
    - name: request_money
      arguments: {payer: Zainab, amount: 40, currency: USD}
  implied: [currency]
  tags: [question_wording]

- id: money-9
  query: Charge Henrik 72.40 euros and put "ski pass" in the note
  catalog: errands_15
  gold:
    - name: request_money
      arguments: {payer: Henrik, amount: 72.4, currency: EUR, note: ski pass}

- id: money-10
  query: Send Olivia a payment request for £9, marked "pizza"
  catalog: errands_15
  gold:
    - name: request_money
      arguments: {payer: Olivia, amount: 9, currency: GBP, note: pizza}
  implied: [currency]

- id: money-11
  query: Settle the water bill
  catalog: errands_15
  gold:
    - name: pay_bill
      arguments: {bill: water}
      accept: {date: [null, "2026-01-15"]}

- id: money-12
  query: Don't let the internet bill go unpaid, clear it in full
  catalog: errands_15
  gold:
    - name: pay_bill
      arguments: {bill: internet}
      accept: {date: [null, "2026-01-15"]}
  tags: [negative_wording]

- id: money-13
  query: Use the joint account to pay off the gas bill
  catalog: errands_15
  gold:
    - name: pay_bill
      arguments: {bill: gas, account: joint}
      accept: {date: [null, "2026-01-15"]}

- id: money-14
  query: On 28 January, put 85 towards the electricity bill from savings
  catalog: errands_15
  gold:
    - name: pay_bill
      arguments: {bill: electricity, amount: 85, account: savings, date: "2026-01-28"}

- id: money-15
  query: "Phone bill: 32.99, out of my current account, to be paid tomorrow"
  catalog: errands_15
  gold:
    - name: pay_bill
      arguments: {bill: phone, amount: 32.99, account: current, date: "2026-01-16"}

- id: money-16
  query: What's 250 euros in Japanese yen?
  catalog: core_25
  gold:
    - name: convert_currency
      arguments: {amount: 250, from_currency: EUR, to_currency: JPY}
  implied: [to_currency]

- id: money-17
  query: How many Swiss francs would I get for £80?
  catalog: core_25
  gold:
    - name: convert_currency
      arguments: {amount: 80, from_currency: GBP, to_currency: CHF}
  implied: [from_currency, to_currency]

- id: money-18
  query: "1999.99 CAD to AUD"
  catalog: core_25
  gold:
    - name: convert_currency
      arguments: {amount: 1999.99, from_currency: CAD, to_currency: AUD}

- id: money-19
  query: The rug costs 4,500 Indian rupees. Tell me that in US dollars
  catalog: core_25
  gold:
    - name: convert_currency
      arguments: {amount: 4500, from_currency: INR, to_currency: USD}
  implied: [from_currency, to_currency]

- id: money-20
  query: Where is NVDA trading?
  catalog: errands_15
  gold:
    - name: get_stock_price
      arguments: {ticker: NVDA}
      verbatim: [ticker]

- id: money-21
  query: Quote me the share price for ticker KO
  catalog: errands_15
  gold:
    - name: get_stock_price
      arguments: {ticker: KO}
      verbatim: [ticker]

- id: money-22
  query: Work out an 18% tip on 64.20
  catalog: core_50
  gold:
    - name: calculate_tip
      arguments: {bill_total: 64.2, percent: 18}

- id: money-23
  query: Dinner came to 187. Add a 15 percent tip, split it five ways and round up
  catalog: core_50
  gold:
    - name: calculate_tip
      arguments: {bill_total: 187, percent: 15, people: 5, round_up: true}
