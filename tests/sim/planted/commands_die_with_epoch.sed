# A failover drops the players' unsealed commands, and not only those of automatic sides.
s/if (seat->shown\.state == LSTEP_SIDE_AUTOMATIC)/if (true)/
