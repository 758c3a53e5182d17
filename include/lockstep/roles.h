/** Choosing the host and the coordinator, and going on when no coordinator can be found. Each
 *  change of either role gives a COORDINATOR event. */
#ifndef LOCKSTEP_ROLES_H
#define LOCKSTEP_ROLES_H

#include <lockstep/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Returns the coordinator. That peer seals the turns and gives out global IDs, and its game gives
 *  the commands of the automatic sides. */
LSTEP_API lstep_peer lstep_coordinator(const lstep_session *session);

/** Host only. Makes a peer the coordinator, in the lobby or during a match, as soon as every player
 *  can reach it. Returns LSTEP_ERR_NOT_FOUND if there is no such peer. Returns LSTEP_ERR_STATE if
 *  the peer is silent, and under LSTEP_DEDICATED, where the host always coordinates. */
LSTEP_API lstep_result lstep_appoint(lstep_session *session, lstep_peer peer);

/** Host only. Makes another peer the host. Returns LSTEP_ERR_NOT_FOUND if there is no such peer,
 *  and LSTEP_ERR_STATE if it is silent.
 *
 *  While the host is silent, the coordinator acts as the host. The role goes back when the host
 *  returns, unless this call has given it to another peer in the meantime. */
LSTEP_API lstep_result lstep_transfer_host(lstep_session *session, lstep_peer peer);

/** After CUT_OFF, goes on without the peers that are out of reach. This forks the match: it gets a
 *  new match ID, and can never merge with the old one again. Peers that can reach each other and
 *  all call this end up in the same fork. Returns LSTEP_ERR_STATE unless this peer is cut off.
 *
 *  An observer cannot start a fork, and only joins one that a player has started. The same goes for
 *  a peer that has not yet loaded the match's state. Such a peer gets ENDED if it finds no fork
 *  within twenty times silence_ms or 50 round trips, whichever is longer. */
LSTEP_API lstep_result lstep_continue(lstep_session *session);

#ifdef __cplusplus
}
#endif

#endif
