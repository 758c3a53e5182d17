#include "match/voters.h"

typedef struct tally {
    lstep_peer tie_breaker;
    int lead; /* Each voter weighs 2, and the tie-breaker 3. */
} tally;

static void count(tally *votes, lstep_peer voter, bool agrees)
{
    const int weight = voter == votes->tie_breaker ? 3 : 2;
    votes->lead += agrees ? weight : -weight;
}

bool lstep_match_quorum(const lstep_match *match, lstep_poll_voter *agrees, const void *context)
{
    tally now = {match->tie_breaker, 0};
    tally next = {match->next_tie_breaker, 0};
    LSTEP_EACH (member, match->members) {
        if (!member->votes)
            continue;
        const bool agreed = agrees(context, member->peer);
        if (member->votes & LSTEP_VOTES_NOW)
            count(&now, member->peer, agreed);
        if (member->votes & LSTEP_VOTES_NEXT)
            count(&next, member->peer, agreed);
    }
    return now.lead > 0 && (!next.tie_breaker || next.lead > 0);
}
