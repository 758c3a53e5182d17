/* Peers coming and going. Each call may move the members. */
#ifndef LSTEP_MATCH_ROSTER_H
#define LSTEP_MATCH_ROSTER_H

#include "match/apply.h"

lstep_result lstep_roster_admit(lstep_match *match, const lstep_entry *entry,
                                lstep_effects *effects);

/* `farewell` is what the peer's ENDED event will say. */
lstep_result lstep_roster_depart(lstep_match *match, lstep_member *member, lstep_result farewell,
                                 lstep_effects *effects);

void lstep_roster_set_silent(lstep_match *match, lstep_member *member, bool silent,
                             lstep_effects *effects);

/* Forgets the departed members that nothing names any more. */
void lstep_roster_prune(lstep_match *match);

/* Whether a member has departed and the match needs nothing more of it. Accepts null. */
static inline bool lstep_member_is_free(const lstep_match *match, const lstep_member *member)
{
    return !member || (member->departed && !member->votes && member->peer != match->coordinator);
}

#endif
