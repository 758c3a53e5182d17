#include "match/standbys.h"

/* Only a voter can be elected. Before the turns run, any player can at least be handed over to. */
static bool is_preferred(const lstep_match *match, const lstep_member *member,
                         const lstep_member *other)
{
    if (!other)
        return true;
    if (match->phase == LSTEP_PHASE_RUNNING && !member->votes != !other->votes)
        return member->votes;
    return lstep_stands_before(member, other);
}

lstep_standbys lstep_match_standbys(const lstep_match *match)
{
    const lstep_member *first = NULL;
    const lstep_member *second = NULL;
    if (match->rules.flags & LSTEP_DEDICATED)
        return (lstep_standbys){0};
    LSTEP_EACH (member, match->members) {
        if (member->departed || member->silent || member->peer == match->coordinator ||
            (member->profile.observer && !member->votes))
            continue;
        if (is_preferred(match, member, first)) {
            second = first;
            first = member;
        } else if (is_preferred(match, member, second)) {
            second = member;
        }
    }
    return (lstep_standbys){
        {first ? first->peer : LSTEP_PEER_NONE, second ? second->peer : LSTEP_PEER_NONE}};
}

bool lstep_match_is_standby(const lstep_match *match, lstep_peer peer)
{
    const lstep_standbys standbys = lstep_match_standbys(match);
    return peer && (peer == standbys.peers[0] || peer == standbys.peers[1] ||
                    peer == match->appointed || peer == match->successor);
}
