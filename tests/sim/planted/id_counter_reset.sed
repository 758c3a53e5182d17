# A new coordinator counts IDs from the start again.
s/^    match->coordinator = peer;/& match->next_id = match->options.first_id;/
