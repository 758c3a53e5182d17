# A coordinator takes a resent command for a new one.
s/if (item->head\.number <= side->last_ticket)/if (false)/
s/\.ticket = item->head\.number,/.ticket = lstep_max(item->head.number, side->last_ticket + 1),/
