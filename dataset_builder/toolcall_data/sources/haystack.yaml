# Each message is asked twice: over its 8-tool `catalog`, and over bank_44. Arguments are copied from the message.
# `case` is one of six traps, or `other`.

- id: bank-card-1
  case: stolen-card
  query: "Someone grabbed my bag on the tram and I've lost my debit card ending 4417. I need to report it and make sure that it never works again."
  catalog: bank_cards
  gold: [{name: block_card, arguments: {card: debit, last4: "4417"}, verbatim: [last4]}]

- id: bank-card-2
  case: stolen-card
  query: "Pickpocketed in Naples. Credit card, last four 9052. Kill it for good and send me another."
  catalog: bank_cards
  gold: [{name: block_card, arguments: {card: credit, last4: "9052"}, verbatim: [last4]}]

- id: bank-card-3
  case: stolen-card
  query: "A freeze won't be enough here: burglars took the debit card that ends in 3180 and I am never getting it back."
  catalog: bank_cards
  gold: [{name: block_card, arguments: {card: debit, last4: "3180"}, verbatim: [last4]}]

- id: bank-card-4
  case: stolen-card
  query: "my credit card 7726 was stolen from the gym locker and the thief is already spending on it, cancel it and replace it"
  catalog: bank_cards
  gold: [{name: block_card, arguments: {card: credit, last4: "7726"}, verbatim: [last4]}]

- id: bank-card-5
  case: hold-not-block
  query: "Can you block my debit card 2268 just for the weekend? Don't cancel it, I'm sure it's at my sister's."
  catalog: bank_cards
  gold: [{name: freeze_card, arguments: {card: debit, last4: "2268"}, verbatim: [last4]}]

- id: bank-card-6
  case: hold-not-block
  query: "I think I lost the credit card ending 5531 somewhere in the house. Stop anything going through while I look, I'll want it back on afterwards."
  catalog: bank_cards
  gold: [{name: freeze_card, arguments: {card: credit, last4: "5531"}, verbatim: [last4]}]

- id: bank-card-7
  case: hold-not-block
  query: "The restaurant has my debit card (8804) in its safe until Monday. Please pause it till I've collected it."
  catalog: bank_cards
  gold: [{name: freeze_card, arguments: {card: debit, last4: "8804"}, verbatim: [last4]}]

- id: bank-card-8
  case: hold-not-block
  query: "Trying to spend less this month, so put a temporary block on credit card 1349. Nothing permanent."
  catalog: bank_cards
  gold: [{name: freeze_card, arguments: {card: credit, last4: "1349"}, verbatim: [last4]}]

- id: bank-card-9
  case: other
  query: "Found it in my coat! You can take the freeze off debit card 6093 now."
  catalog: bank_cards
  gold: [{name: unfreeze_card, arguments: {card: debit, last4: "6093"}, verbatim: [last4]}]

- id: bank-card-10
  case: other
  query: "The envelope came this morning with my brand new credit card, ending 4470. How about unlocking it so I can start using it?"
  catalog: bank_cards
  gold: [{name: activate_card, arguments: {card: credit, last4: "4470"}, verbatim: [last4]}]

- id: bank-card-11
  case: other
  query: "Dog chewed the corner of my debit card 3615. It still taps fine and I need it this week, but could I get a fresh one?"
  catalog: bank_cards
  gold: [{name: replace_card, arguments: {card: debit, last4: "3615"}, verbatim: [last4]}]

- id: bank-card-12
  case: other
  query: "For my insurer I only need it noted that credit card 2957 went missing. It has to stay chargeable, so no block and no freeze."
  catalog: bank_cards
  gold: [{name: report_card_lost, arguments: {card: credit, last4: "2957"}, verbatim: [last4]}]

- id: bank-card-13
  case: other
  query: "I know my PIN perfectly well, no need to send a reminder, I just mistyped it three times and now the till rejects debit card 7182."
  catalog: bank_cards
  gold: [{name: unlock_pin, arguments: {card: debit, last4: "7182"}, verbatim: [last4]}]

- id: bank-card-14
  case: other
  query: "Haven't used the credit card ending 8346 in two years and its four-digit code has gone clean out of my head."
  catalog: bank_cards
  gold: [{name: send_pin_reminder, arguments: {card: credit, last4: "8346"}, verbatim: [last4]}]

- id: bank-transaction-1
  case: merchant-search
  query: "I've a feeling Streamly billed me twice last month, and it's not a recurring thing, I rented one film. Show me the settled charges from them on my current account."
  catalog: bank_transactions
  gold: [{name: search_transactions, arguments: {account: current, merchant: Streamly}}]

- id: bank-transaction-2
  case: merchant-search
  query: "List everything that has cleared to Harbour Garage out of the joint account."
  catalog: bank_transactions
  gold: [{name: search_transactions, arguments: {account: joint, merchant: Harbour Garage}}]

- id: bank-transaction-3
  case: merchant-search
  query: "How much did we end up paying Pemberton Vets last year? It all came out of the joint account."
  catalog: bank_transactions
  gold: [{name: search_transactions, arguments: {account: joint, merchant: Pemberton Vets}}]

- id: bank-transaction-4
  case: merchant-search
  query: "Doing my expenses for November. Could you pull up just the Northline Rail payments on my current account?"
  catalog: bank_transactions
  gold: [{name: search_transactions, arguments: {account: current, merchant: Northline Rail}}]

- id: bank-transaction-5
  case: pending-not-posted
  query: "Search my current account transactions for the Cafe Lumo payment I made ten minutes ago, it won't have settled yet."
  catalog: bank_transactions
  gold: [{name: list_pending_transactions, arguments: {account: current}}]

- id: bank-transaction-6
  case: pending-not-posted
  query: "Hotel Marlowe says they've only put an authorisation on the joint account and not taken the money. Can I see it?"
  catalog: bank_transactions
  gold: [{name: list_pending_transactions, arguments: {account: joint}}]

- id: bank-transaction-7
  case: pending-not-posted
  query: "Filled up at Redway Fuel just now and my available funds dropped, but a search of the current account shows nothing posted. What's waiting to go through?"
  catalog: bank_transactions
  gold: [{name: list_pending_transactions, arguments: {account: current}}]

- id: bank-transaction-8
  case: pending-not-posted
  query: "Is this morning's Greenbasket order among the joint account payments that are still processing?"
  catalog: bank_transactions
  gold: [{name: list_pending_transactions, arguments: {account: joint}}]

- id: bank-transaction-9
  case: other
  query: "No shop in particular, I just want to search through all that cleared on my savings in the past 30 days."
  catalog: bank_transactions
  gold: [{name: list_transactions, arguments: {account: savings, days: 30}}]

- id: bank-transaction-10
  case: other
  query: "Which subscriptions am I paying for out of the current account? I've lost track."
  catalog: bank_transactions
  gold: [{name: list_recurring_charges, arguments: {account: current}}]

- id: bank-transaction-11
  case: other
  query: "So embarrassing, the supermarket till said no twice. What has been bounced on the joint account?"
  catalog: bank_transactions
  gold: [{name: list_declined_transactions, arguments: {account: joint}}]

- id: bank-transaction-12
  case: other
  query: "I don't want to dispute TX482913, at least not yet. Just tell me what it was."
  catalog: bank_transactions
  gold: [{name: get_transaction, arguments: {reference: TX482913}, verbatim: [reference]}]

- id: bank-transaction-13
  case: other
  query: "Give me a rundown of the last 14 days of settled activity, joint account."
  catalog: bank_transactions
  gold: [{name: list_transactions, arguments: {account: joint, days: 14}}]

- id: bank-statement-1
  case: statement-month
  query: "What did my current account close at in November 2025?"
  catalog: bank_statements
  gold: [{name: get_statement_summary, arguments: {account: current, month: november, year: 2025}}]

- id: bank-statement-2
  case: statement-month
  query: "The mortgage broker is asking for the balance on my savings at the end of September 2025. Only the number, please."
  catalog: bank_statements
  gold: [{name: get_statement_summary, arguments: {account: savings, month: september, year: 2025}}]

- id: bank-statement-3
  case: statement-month
  query: "I can't download the statement on this phone, so just read me the final figure for the joint account, December 2025."
  catalog: bank_statements
  gold: [{name: get_statement_summary, arguments: {account: joint, month: december, year: 2025}}]

- id: bank-statement-4
  case: statement-month
  query: "Where did we start and finish March 2024 on the joint account, money-wise?"
  catalog: bank_statements
  gold: [{name: get_statement_summary, arguments: {account: joint, month: march, year: 2024}}]

- id: bank-statement-5
  case: other
  query: "Need a copy of my October 2025 current account statement as a file I can attach to an email."
  catalog: bank_statements
  gold: [{name: download_statement, arguments: {account: current, month: october, year: 2025}}]

- id: bank-statement-6
  case: other
  query: "The consulate won't take a download. They want the August 2025 statement for my savings on paper with your stamp, and I'll pay the fee."
  catalog: bank_statements
  gold: [{name: order_statement_copy, arguments: {account: savings, month: august, year: 2025}}]

- id: bank-statement-7
  case: other
  query: "How far back do the statements on the joint account go?"
  catalog: bank_statements
  gold: [{name: list_statements, arguments: {account: joint}}]

- id: bank-statement-8
  case: other
  query: "All these envelopes are such a waste. From now on I'd like my savings statements online."
  catalog: bank_statements
  gold: [{name: set_statement_delivery, arguments: {account: savings, method: online}}]

- id: bank-statement-9
  case: other
  query: "Tell me what you lot took off me in fees and interest on the current account in July 2025."
  catalog: bank_statements
  gold: [{name: get_statement_charges, arguments: {account: current, month: july, year: 2025}}]

- id: bank-payment-1
  case: standing-not-scheduled
  query: "Schedule a transfer of 650 to Ashgrove Lettings on the 1st, and again each month after that."
  catalog: bank_payments
  gold: [{name: create_standing_order, arguments: {payee: Ashgrove Lettings, amount: 650, day: 1}}]

- id: bank-payment-2
  case: standing-not-scheduled
  query: "My daughter's off to university. Nadia Karim should get 120 from me on the 15th of every month."
  catalog: bank_payments
  gold: [{name: create_standing_order, arguments: {payee: Nadia Karim, amount: 120, day: 15}}]

- id: bank-payment-3
  case: standing-not-scheduled
  query: "Could you send a payment of 18.50 to Oakfield Choir monthly, always on the 5th?"
  catalog: bank_payments
  gold: [{name: create_standing_order, arguments: {payee: Oakfield Choir, amount: 18.5, day: 5}}]

- id: bank-payment-4
  case: standing-not-scheduled
  query: "I keep forgetting to transfer the 45 to Tom Bright for the parking space. Make it go by itself whenever the 28th comes round."
  catalog: bank_payments
  gold: [{name: create_standing_order, arguments: {payee: Tom Bright, amount: 45, day: 28}}]

- id: bank-payment-5
  case: other
  query: "Hale Roofing are due 900 on 20 February, not before. It's a one-off, not a standing order."
  catalog: bank_payments
  gold: [{name: schedule_transfer, arguments: {payee: Hale Roofing, amount: 900, day: 20, month: february}}]

- id: bank-payment-6
  case: other
  query: "Transfer 32 to Imogen Clarke right now, she's waiting at the box office."
  catalog: bank_payments
  gold: [{name: send_payment, arguments: {payee: Imogen Clarke, amount: 32}}]

- id: bank-payment-7
  case: other
  query: "Send 400 from my savings over to my current account."
  catalog: bank_payments
  gold: [{name: move_money, arguments: {from_account: savings, to_account: current, amount: 400}}]

- id: bank-payment-8
  case: other
  query: "Flexo Gym keep pulling a different amount from my account each month under that mandate I signed. Cancel the order, I've left."
  catalog: bank_payments
  gold: [{name: cancel_direct_debit, arguments: {payee: Flexo Gym}}]

- id: bank-payment-9
  case: other
  query: "Lessons have finished, so the 60 a month that I set up for Ruth Adeyemi can stop."
  catalog: bank_payments
  gold: [{name: cancel_standing_order, arguments: {payee: Ruth Adeyemi}}]

- id: bank-payment-10
  case: other
  query: "We called off the party. That single payment I booked for next Friday to Juniper Catering mustn't go."
  catalog: bank_payments
  gold: [{name: cancel_scheduled_transfer, arguments: {payee: Juniper Catering}}]

- id: bank-payment-11
  case: other
  query: "Don't send any money yet, but keep Marek Novak on file for later: account number 40718265."
  catalog: bank_payments
  gold: [{name: add_payee, arguments: {payee: Marek Novak, account_number: "40718265"}, verbatim: [account_number]}]

- id: bank-account-1
  case: other
  query: "How much have I got in savings at the moment?"
  catalog: bank_accounts
  gold: [{name: get_balance, arguments: {account: savings}}]

- id: bank-account-2
  case: other
  query: "My new employer is in Dublin and wants the IBAN of my current account."
  catalog: bank_accounts
  gold: [{name: get_account_details, arguments: {account: current}}]

- id: bank-account-3
  case: other
  query: "I really don't want to end up in an overdraft. Text me if the joint account drops under 200."
  catalog: bank_accounts
  gold: [{name: set_balance_alert, arguments: {account: joint, amount: 200}}]

- id: bank-account-4
  case: other
  query: "Payday is late. Could my current account balance be allowed to go as far as 500 into the red?"
  catalog: bank_accounts
  gold: [{name: request_overdraft, arguments: {account: current, amount: 500}}]

- id: bank-account-5
  case: other
  query: "In the app, have the savings show up as Japan Trip."
  catalog: bank_accounts
  gold: [{name: rename_account, arguments: {account: savings, nickname: Japan Trip}}]

- id: bank-account-6
  case: other
  query: "We've split up and emptied the joint account, and neither of us has any interest in keeping it. Shut it down."
  catalog: bank_accounts
  gold: [{name: close_account, arguments: {account: joint}}]

- id: bank-account-7
  case: other
  query: "What percentage are my savings earning these days?"
  catalog: bank_accounts
  gold: [{name: get_interest_rate, arguments: {account: savings}}]

- id: bank-service-1
  case: other
  query: "It's midnight and the branch is shut. Where can I take out notes in Ludlow?"
  catalog: bank_services
  gold: [{name: find_atm, arguments: {town: Ludlow}}]

- id: bank-service-2
  case: other
  query: "Got a bag of coins to hand over to an actual person. Anywhere in Kendal?"
  catalog: bank_services
  gold: [{name: find_branch, arguments: {town: Kendal}}]

- id: bank-service-3
  case: other
  query: "I'm borrowing a friend's phone, number 07700900412. Have someone ring me on it, but leave my details as they are."
  catalog: bank_services
  gold: [{name: request_callback, arguments: {phone: "07700900412"}, verbatim: [phone]}]

- id: bank-service-4
  case: other
  query: "An email from alerts@secure-bank.example asked for my password. I didn't click and nothing has left my account, but you should know."
  catalog: bank_services
  gold: [{name: report_scam_message, arguments: {sender: alerts@secure-bank.example}, verbatim: [sender]}]

- id: bank-service-5
  case: other
  query: "I want to report a scam: TX770154 took 89 pounds for boots that never existed, and I want it back."
  catalog: bank_services
  gold: [{name: dispute_transaction, arguments: {reference: TX770154}, verbatim: [reference]}]

- id: bank-service-6
  case: other
  query: "Off to Vietnam for three weeks and I'd rather my payments weren't stopped while I'm there."
  catalog: bank_services
  gold: [{name: add_travel_notice, arguments: {country: Vietnam}}]
