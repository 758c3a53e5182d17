/* The protocol, as the session sees it: packets, inputs and the time go in; packets and outputs
 * come out. It has no socket, clock or thread. */
#ifndef LSTEP_PROTOCOL_CORE_H
#define LSTEP_PROTOCOL_CORE_H

#include "protocol/io.h"

#include <lockstep/lan.h>

typedef struct lstep_core lstep_core;

/* Null when memory runs out. `seed` must be unpredictable. */
lstep_core *lstep_core_new(const lstep_allocator *allocator, const lstep_ports *ports,
                           const lstep_profile *profile, uint64_t seed, uint64_t now_us);
/* Accepts null. */
void lstep_core_free(lstep_core *core);

/* One of these comes first. A failure shows in the outputs. */
void lstep_core_host(lstep_core *core, const lstep_checkpoint *lobby, const lstep_invite_key *key);
/* By the invite if it has a secret, and otherwise at any of the addresses. */
void lstep_core_join(lstep_core *core, const lstep_invite *invite, const lstep_addresses *addresses,
                     const char *game, uint32_t join_ms);

/* A step is: lstep_core_begin(), any of the calls below, then lstep_core_end(), which returns
 * when the next step is due if nothing comes. */
void lstep_core_begin(lstep_core *core, uint64_t now_us, lstep_game_position game);
void lstep_core_connected(lstep_core *core, lstep_link link, const lstep_key *key,
                          lstep_address address);
void lstep_core_received(lstep_core *core, lstep_link link, lstep_bytes message);
void lstep_core_closed(lstep_core *core, lstep_link link, lstep_result why);
void lstep_core_moved(lstep_core *core, lstep_link link, lstep_address address);
void lstep_core_introduce(lstep_core *core, const lstep_key *to,
                          const lstep_introduction *introduction);
void lstep_core_set_addresses(lstep_core *core, const lstep_addresses *own);
void lstep_core_take_lookup(lstep_core *core, const lstep_lookup *lookup);
/* Empties the queue. */
void lstep_core_take_inputs(lstep_core *core, lstep_queue *inputs);
uint64_t lstep_core_end(lstep_core *core);

/* The caller takes the outputs out of their queues. */
lstep_outputs *lstep_core_outputs(lstep_core *core);

/* For a failure outside the protocol: tells the game, or ends the session. */
void lstep_core_log(lstep_core *core, const lstep_failure *failure);
void lstep_core_abort(lstep_core *core, const lstep_failure *cause);

void lstep_core_presence(const lstep_core *core, lstep_presence *presence);
/* The invite that the game should be shown; null while that is not known. */
const lstep_invite *lstep_core_invite(const lstep_core *core);
void lstep_core_tell_invite(lstep_core *core, const lstep_invite_info *info);

/* Whether this peer should answer LAN browsers, and with what. */
bool lstep_core_listing(const lstep_core *core, lstep_listing *listing);

#endif
