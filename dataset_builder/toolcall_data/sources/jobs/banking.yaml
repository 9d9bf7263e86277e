# Ids come from earlier results, so one wrong call sends every later one to the wrong card, and no payment comes back.
- id: freeze-two
  query: Freeze card C17 and freeze card C42.
  tools: &tools [list_cards, freeze_card, order_replacement, list_transactions, open_dispute, list_payees, pay_payee]
  tags: [easy]
  state: &state
    tables:
      cards:
        - {card_id: C17, name: everyday, frozen: false}
        - {card_id: C42, name: travel, frozen: false}
        - {card_id: C65, name: business, frozen: false}
      transactions:
        - {transaction_id: T301, card_id: C17, merchant: Lumo Games, amount: 9}
        - {transaction_id: T518, card_id: C42, merchant: Hotel Varo, amount: 140}
        - {transaction_id: T524, card_id: C42, merchant: Lumo Games, amount: 89}
        - {transaction_id: T539, card_id: C42, merchant: Zed Tickets, amount: 215}
      payees:
        - {payee_id: P12, name: City Water, due: 38.5}
        - {payee_id: P21, name: City Power, due: 74}
        - {payee_id: P33, name: Mira Holt, due: 0}
  goal:
    - {table: cards, where: {card_id: C17}, has: {frozen: true}}
    - {table: cards, where: {card_id: C42}, has: {frozen: true}}
  solution:
    - {name: freeze_card, arguments: {card_id: C17}}
    - {name: freeze_card, arguments: {card_id: C42}}
  parts:
    - Freeze card C17.
    - Freeze card C42.

- id: freeze-and-pay
  query: Freeze card C65 and pay 60 to payee P33.
  tools: *tools
  tags: [easy]
  state: *state
  goal:
    - {table: cards, where: {card_id: C65}, has: {frozen: true}}
    - {table: payments, adds: {payee_id: P33, amount: 60}}
  solution:
    - {name: freeze_card, arguments: {card_id: C65}}
    - {name: pay_payee, arguments: {payee_id: P33, amount: 60}}
  parts:
    - Freeze card C65.
    - Pay 60 to payee P33.

- id: lost-card
  query: I lost my travel card. Look up its id, freeze it and order a replacement.
  tools: *tools
  state: *state
  goal:
    - {table: cards, where: {card_id: C42}, has: {frozen: true}}
    - {table: cards, where: {card_id: C42}, has: {replacement_ordered: true}}
  solution:
    - {name: list_cards, arguments: {}}
    - {name: freeze_card, arguments: {card_id: C42}}
    - {name: order_replacement, arguments: {card_id: C42}}
  parts:
    - Look up the id of my travel card and freeze it.
    - Look up the id of my travel card and order a replacement.

- id: pay-bills
  query: Look up my payees, and pay City Water and City Power what is due to each.
  tools: *tools
  state: *state
  goal:
    - {table: payments, adds: {payee_id: P12, amount: 38.5}}
    - {table: payments, adds: {payee_id: P21, amount: 74}}
  solution:
    - {name: list_payees, arguments: {}}
    - {name: pay_payee, arguments: {payee_id: P12, amount: 38.5}}
    - {name: pay_payee, arguments: {payee_id: P21, amount: 74}}
  parts:
    - Look up my payees, and pay City Water what is due.
    - Look up my payees, and pay City Power what is due.

- id: stolen-card
  query: >-
    My travel card was stolen. Freeze it, dispute its Lumo Games and Zed Tickets charges, and order a replacement.
    Then pay Mira Holt 25.
  tools: *tools
  state: *state
  goal:
    - {table: cards, where: {card_id: C42}, has: {frozen: true}}
    - {table: transactions, where: {transaction_id: T524}, has: {disputed: true}}
    - {table: transactions, where: {transaction_id: T539}, has: {disputed: true}}
    - {table: cards, where: {card_id: C42}, has: {replacement_ordered: true}}
    - {table: payments, adds: {payee_id: P33, amount: 25}}
  solution:
    - {name: list_cards, arguments: {}}
    - {name: freeze_card, arguments: {card_id: C42}}
    - {name: list_transactions, arguments: {card_id: C42}, finds: T524}
    - {name: open_dispute, arguments: {transaction_id: T524}}
    - {name: open_dispute, arguments: {transaction_id: T539}}
    - {name: order_replacement, arguments: {card_id: C42}}
    - {name: list_payees, arguments: {}}
    - {name: pay_payee, arguments: {payee_id: P33, amount: 25}}
  parts:
    - Freeze my travel card.
    - Dispute the Lumo Games charge on my travel card.
    - Dispute the Zed Tickets charge on my travel card.
    - Order a replacement for my travel card.
    - Pay Mira Holt 25.
