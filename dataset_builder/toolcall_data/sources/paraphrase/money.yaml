- intent: send-money
  catalog: errands_15
  gold:
    - name: send_money
      arguments: {recipient: Imani, amount: 45, currency: EUR}
  implied: [amount, currency]
  wordings:
    imperative: Send 45 euros to Imani.
    terse: Imani, send €45
    polite: Would you please transfer forty-five euros to Imani?
    question: Can you pay Imani 45 euros?
    rambling: She got the tickets weeks ago and she's too polite to mention it, which makes it worse, so send Imani 45 euros
    shorthand: xfer 45 eur 2 Imani
    indirect: I owe Imani 45 euros and I'd like that settled right now.
    awkward: Let 45 euros be going from me towards Imani.

- intent: request-money
  catalog: errands_15
  gold:
    - name: request_money
      arguments: {payer: Dmitri, amount: 30, currency: GBP}
  implied: [amount, currency]
  wordings:
    imperative: Request 30 pounds from Dmitri.
    terse: Dmitri, request £30
    polite: Could you please ask Dmitri to pay me £30?
    question: Will you send Dmitri a request for thirty pounds?
    rambling: I don't like nagging but it's been a month now and he's clearly forgotten, so put in a request to Dmitri for 30 pounds
    shorthand: req 30 gbp frm Dmitri
    indirect: Dmitri owes me 30 pounds and won't pay until he gets a request.
    awkward: Make to Dmitri the asking that he gives me 30 pounds.

- intent: pay-water-bill
  catalog: errands_15
  gold:
    - name: pay_bill
      arguments: {bill: water, account: savings}
      accept: {date: [null, "2026-01-15"]}
  wordings:
    imperative: Pay the water bill from my savings account.
    terse: Water bill, pay, savings
    polite: Please would you pay the water bill out of savings?
    question: Can you use my savings account to pay the water bill?
    rambling: Another red letter came this morning and the current account's nearly empty until the end of the month, so pay the water bill from savings
    shorthand: pay water bill frm savings acct
    indirect: The water bill is due now, and the money for it is sitting in savings.
    awkward: Out from the savings, let the bill of water become paid.
