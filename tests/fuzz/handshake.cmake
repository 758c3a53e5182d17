list(APPEND sources ../net/support/raw_peer.c ../net/support/virtual.c)
