- id: food-1
  query: Order two pad thai from Bangkok Garden
  catalog: errands_15
  gold:
    - name: order_food
      arguments: {restaurant: Bangkok Garden, items: [{dish: pad thai, quantity: 2}]}
      accept: {method: [null, delivery]}

- id: food-2
  query: One chicken katsu from Sakura, and I'll pick it up myself
  catalog: errands_15
  gold:
    - name: order_food
      arguments: {restaurant: Sakura, items: [{dish: chicken katsu, quantity: 1}], method: pickup}
  implied: [method]

- id: food-3
  query: Have Luigi's deliver 2 margherita and 1 tiramisu at 7:15 pm
  catalog: errands_15
  gold:
    - name: order_food
      arguments: {restaurant: "Luigi's", items: [{dish: margherita, quantity: 2}, {dish: tiramisu, quantity: 1}], method: delivery, time: "19:15"}
      accept: {"items[0].dish": [margherita pizza]}
  implied: [method]

- id: food-4
  query: "I'll collect at 12:45 pm: three falafel wraps from Beirut Express. Place the order"
  catalog: errands_15
  gold:
    - name: order_food
      arguments: {restaurant: Beirut Express, items: [{dish: falafel wraps, quantity: 3}], method: pickup, time: "12:45"}
      accept: {"items[0].dish": [falafel wrap]}
  implied: [method]

- id: food-5
  query: Team lunch from Pho House, delivered for 1 pm. That's 5 beef pho, 2 tofu banh mi and 4 iced tea
  catalog: errands_15
  gold:
    - name: order_food
      arguments: {restaurant: Pho House, items: [{dish: beef pho, quantity: 5}, {dish: tofu banh mi, quantity: 2}, {dish: iced tea, quantity: 4}], method: delivery, time: "13:00"}
      accept: {"items[2].dish": [iced teas]}
  implied: [method]

- id: food-6
  query: Table for four at Osteria Nonna tomorrow, 7:30 pm
  catalog: core_25
  gold:
    - name: book_table
      arguments: {restaurant: Osteria Nonna, date: "2026-01-16", time: "19:30", party_size: 4}

- id: food-7
  query: Reserve somewhere outside at The Boathouse for six of us on 25 January at 1 pm
  catalog: core_25
  gold:
    - name: book_table
      arguments: {restaurant: The Boathouse, date: "2026-01-25", time: "13:00", party_size: 6, seating: outdoor}
  implied: [seating]

- id: food-8
  query: My wife and I would like to eat at Chez Margot on February 14 at 8:15 pm. Book it
  catalog: core_25
  gold:
    - name: book_table
      arguments: {restaurant: Chez Margot, date: "2026-02-14", time: "20:15", party_size: 2}
  implied: [party_size]

- id: food-9
  query: "Just me tonight: a bar seat at Kiln for 9 o'clock"
  catalog: core_25
  gold:
    - name: book_table
      arguments: {restaurant: Kiln, date: "2026-01-15", time: "21:00", party_size: 1, seating: bar}
  implied: [date, party_size]

- id: food-10
  query: Can you get eleven people into Golden Dragon for lunch at 12:30 on 17 February?
  catalog: core_25
  gold:
    - name: book_table
      arguments: {restaurant: Golden Dragon, date: "2026-02-17", time: "12:30", party_size: 11}
  tags: [question_wording]

- id: food-11
  query: Book Casa Lola, this Saturday, 6 pm, party of 3, and don't seat us anywhere but indoors
  catalog: core_25
  gold:
    - name: book_table
      arguments: {restaurant: Casa Lola, date: "2026-01-17", time: "18:00", party_size: 3, seating: indoor}
  implied: [date]
  tags: [negative_wording]

- id: food-12
  query: How do I make shakshuka?
  catalog: core_50
  gold:
    - name: find_recipe
      arguments: {dish: shakshuka}

- id: food-13
  query: Dig out a vegan lasagne recipe
  catalog: core_50
  gold:
    - name: find_recipe
      arguments: {dish: lasagne, diet: vegan}
      accept: {dish: [lasagna, vegan lasagne]}

- id: food-14
  query: Looking for gluten-free pancakes that serve 4 and take 20 minutes at most
  catalog: core_50
  gold:
    - name: find_recipe
      arguments: {dish: pancakes, diet: gluten_free, max_minutes: 20, servings: 4}
      accept: {dish: [pancake, "gluten-free pancakes"]}

- id: food-15
  query: I'm cooking for eight and have an hour at most. Find me a vegetarian chilli
  catalog: core_50
  gold:
    - name: find_recipe
      arguments: {dish: chilli, diet: vegetarian, max_minutes: 60, servings: 8}
      accept: {dish: [chili, vegetarian chilli]}
  implied: [max_minutes]
