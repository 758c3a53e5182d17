/** Who hosts and who coordinates. Each change gives a COORDINATOR event. */
#ifndef LOCKSTEP_ROLES_H
#define LOCKSTEP_ROLES_H

#include <lockstep/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The peer that seals turns, issues IDs and drives the automatic sides. */
LSTEP_API lstep_peer lstep_coordinator(const lstep_session *session);

/** Host: makes a peer the coordinator, in the lobby or mid-match, as soon as every player can reach
 * it. Refused under LSTEP_DEDICATED, where the host always coordinates. */
LSTEP_API lstep_result lstep_appoint(lstep_session *session, lstep_peer peer);

/** Host: makes another peer the host. While a host is silent the coordinator stands in for it, and
 *  the role goes back when it returns, unless this call has handed it on meanwhile. */
LSTEP_API lstep_result lstep_transfer_host(lstep_session *session, lstep_peer peer);

/** After CUT_OFF: goes on without the others, under a new match ID that they can never merge with.
 *  Peers that can reach each other and all call this end up in one such match. An observer only
 *  follows one. So does a peer that has not yet loaded the match's state, which gets ENDED if it
 *  finds none within twenty times silence_ms, or 50 round trips if that is longer.
 *  Returns LSTEP_ERR_STATE unless this peer is cut off. */
LSTEP_API lstep_result lstep_continue(lstep_session *session);

#ifdef __cplusplus
}
#endif

#endif
