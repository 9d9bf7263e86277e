schema: Invoice
verbatim: [invoice_number]
texts:
  - id: extract-invoice-1
    case: complete
    text: "Invoice INV-20418 from Copperfield Plumbing. Total payable: GBP 342.60, due 30 January 2026."
    values: {invoice_number: INV-20418, vendor: Copperfield Plumbing, total: 342.6, currency: GBP, due_date: "2026-01-30"}

  - id: extract-invoice-2
    case: complete
    text: "Hi, Nordlicht Design here. A gentle reminder that 1250 euros are owed on invoice ND-0077, and that we'd like them by February 12, 2026."
    values: {invoice_number: ND-0077, vendor: Nordlicht Design, total: 1250, currency: EUR, due_date: "2026-02-12"}

  - id: extract-invoice-3
    case: complete
    text: "Supplier: Pine Ridge Timber\nInvoice no: 88213\nPay by: 2026-03-02\nAmount: 4,780.00 USD"
    values: {invoice_number: "88213", vendor: Pine Ridge Timber, total: 4780, currency: USD, due_date: "2026-03-02"}

  - id: extract-invoice-4
    case: absent
    text: "Could someone approve invoice A-5521 from Lumen Cleaning? It's in the tray."
    values: {invoice_number: A-5521, vendor: Lumen Cleaning}

  - id: extract-invoice-5
    case: absent
    text: "The top of the page is torn off. All I can read is invoice 70344 and a total of 96.15."
    values: {invoice_number: "70344", total: 96.15}

  - id: extract-invoice-6
    case: absent
    text: "Invoice KX-310 falls due on 20 February 2026; the amount will follow separately."
    values: {invoice_number: KX-310, due_date: "2026-02-20"}

  - id: extract-invoice-7
    case: noisy
    text: "INV0ICE  No. 44902 ~~ Garnet Tools ~~ T0TAL DUE ..... EUR 218.40 ~~ thank y0u f0r y0ur cust0m ~~ p.1/1"
    values: {invoice_number: "44902", vendor: Garnet Tools, total: 218.4, currency: EUR}

  - id: extract-invoice-8
    case: noisy
    text: "yeah so um the invoice from Hobbs Bakery thats number 1187 comes to er 75 pounds sterling and they want it by the 28th of january"
    values: {invoice_number: "1187", vendor: Hobbs Bakery, total: 75, currency: GBP, due_date: "2026-01-28"}

  - id: extract-invoice-9
    case: distractor
    text: "Against your purchase order PO-9915, Stellar Freight has issued invoice SF-2206 on 5 January 2026. Subtotal 500.00, tax 100.00, total 600.00 USD. Payment is due on 4 February 2026."
    values: {invoice_number: SF-2206, vendor: Stellar Freight, total: 600, currency: USD, due_date: "2026-02-04"}

  - id: extract-invoice-10
    case: distractor
    text: "Thanks for settling invoice 3301 for 410 EUR. That leaves only invoice 3358 open, at 185 EUR."
    values: {invoice_number: "3358", total: 185, currency: EUR}

  - id: extract-invoice-11
    case: distractor
    text: "Billed to: Marlin Hotels. Issued by: Crisp Linen. Invoice CL-640, printed 9 January 2026 at our depot on 14 Dock Road."
    values: {invoice_number: CL-640, vendor: Crisp Linen}

  - id: extract-invoice-12
    case: nothing
    text: "Accounts will be closed on Friday afternoon for the team's annual lunch."

  - id: extract-invoice-13
    case: nothing
    text: "We haven't billed you for anything, as the first consultation is free."
