# Transcripts from which the gold can't be recovered, as judged by a model that read each one. They stay in
# transcripts.jsonl as they were heard, and are not in the dataset.
travel-23: a name was misheard
food-12: another value was lost
appliances-20: another value was lost
food-6: a name was misheard
communication-3: a value was given another valid spelling
information-3: a name was misheard
shopping-6: another value was lost
food-3: another value was lost
clock-14: a value was given another valid spelling
health-10: another value was lost
information-23: a name was misheard
communication-20: a name was misheard
devices-4: a number was lost
shopping-8: another value was lost
information-17: another value was lost
travel-3: a name was misheard
food-13: a value was given another valid spelling
media-3: a name was misheard
media-16: a name was misheard
travel-24: a name was misheard
travel-19: a name was misheard
information-5: a name was misheard
clock-12: another value was lost
food-9: a name was misheard
communication-21: a name was misheard
security-13: the action was lost
information-16: another value was lost
travel-5: a name was misheard
media-19: a name was misheard
communication-2: a name was misheard
media-11: a name was misheard
home-31: another value was lost
appliances-5: another value was lost
food-5: a name was misheard
food-11: a name was misheard
clock-10: another value was lost
travel-16: a value was given another valid spelling
health-11: a number was lost
appliances-18: a number was lost
security-5: the action was lost
media-12: a name was misheard
home-26: the action was lost
planning-18: the action was lost
shopping-4: a name was misheard
communication-9: a name was misheard
food-4: a name was misheard
food-15: a value was given another valid spelling
food-7: a name was misheard
media-9: a name was misheard
communication-6: a name was misheard
food-10: a name was misheard
planning-2: a number was lost
clock-9: a value was given another valid spelling
food-2: a name was misheard
communication-10: a name was misheard
food-8: a name was misheard
clock-5: the action was lost
shopping-1: another value was lost
