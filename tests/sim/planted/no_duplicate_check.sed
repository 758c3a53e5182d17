# A new coordinator takes resent commands without asking whether they have run.
s/side->last_ticket = lstep_match_last_ticket(.*);/side->last_ticket = 0;/
