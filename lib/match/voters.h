/* Quorums. */
#ifndef LSTEP_MATCH_VOTERS_H
#define LSTEP_MATCH_VOTERS_H

#include "match/match.h"

typedef bool lstep_poll_voter(const void *context, lstep_peer voter);

/* Whether more than half of the voters agree, or half with the tie-breaker; during a change of
 * voters, in both sets. */
bool lstep_match_quorum(const lstep_match *match, lstep_poll_voter *agrees, const void *context);

static inline bool lstep_match_votes(const lstep_match *match, lstep_peer peer)
{
    const lstep_member *member = lstep_match_member(match, peer);
    return member && member->votes;
}

#endif
