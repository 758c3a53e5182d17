# A candidate takes office with the first quorum, though another voter may hold more turns.
s/(has_heard_every_voter(core) ||/(true || has_heard_every_voter(core) ||/
