/* Matches on the local network. */
#ifndef PEER_LAN_H
#define PEER_LAN_H

#include <stdbool.h>

#include <lockstep/lockstep.h>

/* How this program's lstep_config.game begins. */
#define GAME_NAME "lockstep-peer 1"

/* Prints the matches at one IP address or, if that is null, anywhere. Returns the exit status. */
int lan_list(const char *address);

/* Waits up to `patience_ms` for a match of this program. Says why if there is not exactly one, and
 * returns false. */
bool lan_find_only_match(uint64_t patience_ms, lstep_listing *found);

#endif
