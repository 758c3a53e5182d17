/* The two members that would take over from the coordinator. Every other keeps a link to each. */
#ifndef LSTEP_MATCH_STANDBYS_H
#define LSTEP_MATCH_STANDBYS_H

#include "match/match.h"

enum {
    LSTEP_STANDBYS = 2,
    /* In lstep_member.unreached an observer counts for one, and a player for more than all of them.
     */
    LSTEP_UNREACHED_PLAYER = LSTEP_PEERS_CEILING
};

/* Whether `a` should coordinate before `b`: the one that more members reach, then the earlier. */
static inline bool lstep_stands_before(const lstep_member *a, const lstep_member *b)
{
    return a->unreached != b->unreached ? a->unreached < b->unreached : a->peer < b->peer;
}

/* None where there are too few players. */
typedef struct lstep_standbys {
    lstep_peer peers[LSTEP_STANDBYS];
} lstep_standbys;

lstep_standbys lstep_match_standbys(const lstep_match *match);
/* A member that is about to coordinate counts too. */
bool lstep_match_is_standby(const lstep_match *match, lstep_peer peer);

#endif
