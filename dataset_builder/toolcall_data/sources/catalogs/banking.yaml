# bank_44 scatters the families: no two neighbours share one. Each 8-tool catalog holds one whole family in the same
# relative order, so a message meets its closest rivals at both sizes and only the haystack around them grows.

bank_44:
  - list_recurring_charges
  - unfreeze_card
  - get_interest_rate
  - find_atm
  - cancel_direct_debit
  - get_statement_charges
  - update_phone_number
  - list_transactions
  - get_exchange_rate
  - cancel_standing_order
  - send_pin_reminder
  - create_standing_order
  - rename_account
  - activate_card
  - get_statement_summary
  - search_transactions
  - move_money
  - close_account
  - freeze_card
  - list_pending_transactions
  - order_statement_copy
  - report_card_lost
  - find_branch
  - send_payment
  - set_balance_alert
  - report_scam_message
  - download_statement
  - list_declined_transactions
  - request_callback
  - cancel_scheduled_transfer
  - set_statement_delivery
  - get_account_details
  - unlock_pin
  - request_overdraft
  - get_transaction
  - dispute_transaction
  - replace_card
  - schedule_transfer
  - order_cheque_book
  - list_statements
  - add_travel_notice
  - add_payee
  - get_balance
  - block_card

bank_cards:
  - unfreeze_card
  - send_pin_reminder
  - activate_card
  - freeze_card
  - report_card_lost
  - unlock_pin
  - replace_card
  - block_card

bank_transactions:
  - list_recurring_charges
  - list_transactions
  - search_transactions
  - list_pending_transactions
  - list_declined_transactions
  - get_transaction
  - dispute_transaction
  - get_balance

bank_statements:
  - get_interest_rate
  - get_statement_charges
  - get_statement_summary
  - order_statement_copy
  - download_statement
  - set_statement_delivery
  - list_statements
  - get_balance

bank_payments:
  - cancel_direct_debit
  - cancel_standing_order
  - create_standing_order
  - move_money
  - send_payment
  - cancel_scheduled_transfer
  - schedule_transfer
  - add_payee

bank_accounts:
  - get_interest_rate
  - rename_account
  - close_account
  - set_balance_alert
  - get_account_details
  - request_overdraft
  - order_cheque_book
  - get_balance

bank_services:
  - find_atm
  - update_phone_number
  - get_exchange_rate
  - find_branch
  - report_scam_message
  - request_callback
  - dispute_transaction
  - add_travel_notice
