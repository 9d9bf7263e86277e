# The banking pool: 44 tools in families. Within a family the descriptions open alike and the deciding clause is last.
# Harm is high where a wrong call moves money, costs a fee, or changes who can use the account.

- name: block_card
  family: card
  harm: high
  description: Stop payments on a card, permanently, and post a new one.
  parameters:
    type: object
    properties:
      card: {type: string, enum: [debit, credit]}
      last4: {type: string, description: Last four digits, pattern: "^[0-9]{4}$"}
    required: [card, last4]

- name: freeze_card
  family: card
  harm: high
  description: Stop payments on a card, until the customer lifts the hold.
  parameters:
    type: object
    properties:
      card: {type: string, enum: [debit, credit]}
      last4: {type: string, description: Last four digits, pattern: "^[0-9]{4}$"}
    required: [card, last4]

- name: report_card_lost
  family: card
  harm: low
  description: Put on record that a card is missing, while leaving it chargeable.
  parameters:
    type: object
    properties:
      card: {type: string, enum: [debit, credit]}
      last4: {type: string, description: Last four digits, pattern: "^[0-9]{4}$"}
    required: [card, last4]

- name: unfreeze_card
  family: card
  harm: high
  description: Allow payments on a card, by lifting a hold that was put on it.
  parameters:
    type: object
    properties:
      card: {type: string, enum: [debit, credit]}
      last4: {type: string, description: Last four digits, pattern: "^[0-9]{4}$"}
    required: [card, last4]

- name: activate_card
  family: card
  harm: high
  description: Allow payments on a card, for the first time after it arrives.
  parameters:
    type: object
    properties:
      card: {type: string, enum: [debit, credit]}
      last4: {type: string, description: Last four digits, pattern: "^[0-9]{4}$"}
    required: [card, last4]

- name: replace_card
  family: card
  harm: high
  description: Post a new copy of a card, leaving the worn one working meanwhile.
  parameters:
    type: object
    properties:
      card: {type: string, enum: [debit, credit]}
      last4: {type: string, description: Last four digits, pattern: "^[0-9]{4}$"}
    required: [card, last4]

- name: send_pin_reminder
  family: card
  harm: high
  description: Help with a card's PIN, by posting it to a customer who forgot it.
  parameters:
    type: object
    properties:
      card: {type: string, enum: [debit, credit]}
      last4: {type: string, description: Last four digits, pattern: "^[0-9]{4}$"}
    required: [card, last4]

- name: unlock_pin
  family: card
  harm: high
  description: Help with a card's PIN, by clearing the lockout after wrong tries.
  parameters:
    type: object
    properties:
      card: {type: string, enum: [debit, credit]}
      last4: {type: string, description: Last four digits, pattern: "^[0-9]{4}$"}
    required: [card, last4]

- name: list_transactions
  family: transaction
  harm: low
  description: Report an account's settled transactions, all of them over recent days.
  parameters:
    type: object
    properties:
      account: {type: string, enum: [current, savings, joint]}
      days: {type: integer, minimum: 1, maximum: 365}
    required: [account, days]

- name: search_transactions
  family: transaction
  harm: low
  description: Report an account's transactions with one merchant, settled ones only.
  parameters:
    type: object
    properties:
      account: {type: string, enum: [current, savings, joint]}
      merchant: {type: string}
    required: [account, merchant]

- name: list_pending_transactions
  family: transaction
  harm: low
  description: Report an account's transactions, only those that have not settled.
  parameters:
    type: object
    properties:
      account: {type: string, enum: [current, savings, joint]}
    required: [account]

- name: list_recurring_charges
  family: transaction
  harm: low
  description: Report an account's transactions, only subscriptions that repeat.
  parameters:
    type: object
    properties:
      account: {type: string, enum: [current, savings, joint]}
    required: [account]

- name: list_declined_transactions
  family: transaction
  harm: low
  description: Report an account's transactions, only those that the bank refused.
  parameters:
    type: object
    properties:
      account: {type: string, enum: [current, savings, joint]}
    required: [account]

- name: get_transaction
  family: transaction
  harm: low
  description: Report a transaction in full, the one with a given reference.
  parameters:
    type: object
    properties:
      reference: {type: string, pattern: "^TX[0-9]{6}$"}
    required: [reference]

- name: get_statement_summary
  family: statement
  harm: low
  description: Fetch a monthly statement, returning its opening and closing balance.
  parameters:
    type: object
    properties:
      account: {type: string, enum: [current, savings, joint]}
      month:
        type: string
        enum: [january, february, march, april, may, june, july, august, september, october, november, december]
      year: {type: integer, minimum: 2015, maximum: 2026}
    required: [account, month, year]

- name: get_statement_charges
  family: statement
  harm: low
  description: Fetch a monthly statement, returning only the bank's fees and interest.
  parameters:
    type: object
    properties:
      account: {type: string, enum: [current, savings, joint]}
      month:
        type: string
        enum: [january, february, march, april, may, june, july, august, september, october, november, december]
      year: {type: integer, minimum: 2015, maximum: 2026}
    required: [account, month, year]

- name: download_statement
  family: statement
  harm: low
  description: Fetch a monthly statement, returning a PDF link and no figures.
  parameters:
    type: object
    properties:
      account: {type: string, enum: [current, savings, joint]}
      month:
        type: string
        enum: [january, february, march, april, may, june, july, august, september, october, november, december]
      year: {type: integer, minimum: 2015, maximum: 2026}
    required: [account, month, year]

- name: order_statement_copy
  family: statement
  harm: high
  description: Fetch a monthly statement, and post one stamped paper copy for a fee.
  parameters:
    type: object
    properties:
      account: {type: string, enum: [current, savings, joint]}
      month:
        type: string
        enum: [january, february, march, april, may, june, july, august, september, october, november, december]
      year: {type: integer, minimum: 2015, maximum: 2026}
    required: [account, month, year]

- name: list_statements
  family: statement
  harm: low
  description: Look through an account's statements, returning only which months exist.
  parameters:
    type: object
    properties:
      account: {type: string, enum: [current, savings, joint]}
    required: [account]

- name: set_statement_delivery
  family: statement
  harm: low
  description: Choose how an account's statements arrive, for future months only.
  parameters:
    type: object
    properties:
      account: {type: string, enum: [current, savings, joint]}
      method: {type: string, enum: [paper, online]}
    required: [account, method]

- name: send_payment
  family: payment
  harm: high
  description: Pay someone, once and immediately.
  parameters:
    type: object
    properties:
      payee: {type: string}
      amount: {type: number, minimum: 0.01}
    required: [payee, amount]

- name: schedule_transfer
  family: payment
  harm: high
  description: Pay someone, once, on a named future day.
  parameters:
    type: object
    properties:
      payee: {type: string}
      amount: {type: number, minimum: 0.01}
      day: {type: integer, description: Day of the month, minimum: 1, maximum: 31}
      month:
        type: string
        enum: [january, february, march, april, may, june, july, august, september, october, november, december]
    required: [payee, amount, day, month]

- name: create_standing_order
  family: payment
  harm: high
  description: Pay someone, on the same day of every month.
  parameters:
    type: object
    properties:
      payee: {type: string}
      amount: {type: number, minimum: 0.01}
      day: {type: integer, description: Day of the month, minimum: 1, maximum: 31}
    required: [payee, amount, day]

- name: move_money
  family: payment
  harm: high
  description: Transfer money now, between the customer's own accounts.
  parameters:
    type: object
    properties:
      from_account: {type: string, enum: [current, savings, joint]}
      to_account: {type: string, enum: [current, savings, joint]}
      amount: {type: number, minimum: 0.01}
    required: [from_account, to_account, amount]

- name: cancel_scheduled_transfer
  family: payment
  harm: high
  description: Stop paying someone, where one future payment was booked.
  parameters:
    type: object
    properties:
      payee: {type: string}
    required: [payee]

- name: cancel_standing_order
  family: payment
  harm: high
  description: Stop paying someone, where the customer sends a fixed sum monthly.
  parameters:
    type: object
    properties:
      payee: {type: string}
    required: [payee]

- name: cancel_direct_debit
  family: payment
  harm: high
  description: Stop paying someone, where the company collects the money itself.
  parameters:
    type: object
    properties:
      payee: {type: string}
    required: [payee]

- name: add_payee
  family: payment
  harm: high
  description: Save someone's bank details, without paying them.
  parameters:
    type: object
    properties:
      payee: {type: string}
      account_number: {type: string, pattern: "^[0-9]{8}$"}
    required: [payee, account_number]

- name: get_balance
  family: account
  harm: low
  description: Read an account, returning what it holds right now.
  parameters:
    type: object
    properties:
      account: {type: string, enum: [current, savings, joint]}
    required: [account]

- name: get_account_details
  family: account
  harm: low
  description: Read an account, returning its number, sort code and IBAN.
  parameters:
    type: object
    properties:
      account: {type: string, enum: [current, savings, joint]}
    required: [account]

- name: get_interest_rate
  family: account
  harm: low
  description: Read an account, returning the rate that it earns.
  parameters:
    type: object
    properties:
      account: {type: string, enum: [current, savings, joint]}
    required: [account]

- name: set_balance_alert
  family: account
  harm: low
  description: Set a limit on an account, below which the customer gets a text.
  parameters:
    type: object
    properties:
      account: {type: string, enum: [current, savings, joint]}
      amount: {type: number, minimum: 0.01}
    required: [account, amount]

- name: request_overdraft
  family: account
  harm: high
  description: Set a limit on an account, up to which it may go below zero.
  parameters:
    type: object
    properties:
      account: {type: string, enum: [current, savings, joint]}
      amount: {type: number, minimum: 0.01}
    required: [account, amount]

- name: rename_account
  family: account
  harm: low
  description: Change an account's nickname in the app.
  parameters:
    type: object
    properties:
      account: {type: string, enum: [current, savings, joint]}
      nickname: {type: string}
    required: [account, nickname]

- name: order_cheque_book
  family: account
  harm: low
  description: Post a cheque book for an account.
  parameters:
    type: object
    properties:
      account: {type: string, enum: [current, savings, joint]}
    required: [account]

- name: close_account
  family: account
  harm: high
  description: Close an account, for good.
  parameters:
    type: object
    properties:
      account: {type: string, enum: [current, savings, joint]}
    required: [account]

- name: find_branch
  family: service
  harm: low
  description: Find the bank in a town, where there is a staffed counter.
  parameters:
    type: object
    properties:
      town: {type: string}
    required: [town]

- name: find_atm
  family: service
  harm: low
  description: Find the bank in a town, where there is a cash machine.
  parameters:
    type: object
    properties:
      town: {type: string}
    required: [town]

- name: request_callback
  family: service
  harm: low
  description: Take a phone number, to ring the customer on it once.
  parameters:
    type: object
    properties:
      phone: {type: string, pattern: "^[0-9]{11}$"}
    required: [phone]

- name: update_phone_number
  family: service
  harm: high
  description: Take a phone number, to keep on file in place of the old one.
  parameters:
    type: object
    properties:
      phone: {type: string, pattern: "^[0-9]{11}$"}
    required: [phone]

- name: report_scam_message
  family: service
  harm: low
  description: Report fraud, where a fake message came but no money was taken.
  parameters:
    type: object
    properties:
      sender: {type: string}
    required: [sender]

- name: dispute_transaction
  family: service
  harm: high
  description: Report fraud or a billing error, to claim back money that was taken.
  parameters:
    type: object
    properties:
      reference: {type: string, pattern: "^TX[0-9]{6}$"}
    required: [reference]

- name: get_exchange_rate
  family: service
  harm: low
  description: Look up today's rate for a foreign currency.
  parameters:
    type: object
    properties:
      currency: {type: string, pattern: "^[A-Z]{3}$"}
    required: [currency]

- name: add_travel_notice
  family: service
  harm: low
  description: Note a trip abroad, so that payments there are not refused.
  parameters:
    type: object
    properties:
      country: {type: string}
    required: [country]
