# Nine target tools with none, four or all nine of their twins. An unrelated filler stands in the place of each
# absent twin, so the size and every position stay the same.

twins_none:
  - set_alarm
  - track_package
  - play_music
  - define_word
  - send_message
  - log_water
  - turn_on_light
  - get_tide_times
  - add_to_shopping_list
  - roll_dice
  - lock_door
  - feed_pet
  - open_blinds
  - get_stock_price
  - send_money
  - find_device
  - create_event
  - get_sports_score

twins_some:
  - set_alarm
  - unlock_door
  - play_music
  - define_word
  - send_message
  - request_money
  - turn_on_light
  - get_tide_times
  - add_to_shopping_list
  - set_timer
  - lock_door
  - play_podcast
  - open_blinds
  - get_stock_price
  - send_money
  - find_device
  - create_event
  - get_sports_score

twins_all:
  - set_alarm
  - unlock_door
  - play_music
  - close_blinds
  - send_message
  - request_money
  - turn_on_light
  - create_reminder
  - add_to_shopping_list
  - set_timer
  - lock_door
  - play_podcast
  - open_blinds
  - send_email
  - send_money
  - turn_off_light
  - create_event
  - remove_from_shopping_list
