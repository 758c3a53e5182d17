/* Peers coming and going. Each call may move the members. */
#ifndef LSTEP_MATCH_MEMBERS_H
#define LSTEP_MATCH_MEMBERS_H

#include "match/apply.h"

lstep_result lstep_members_set_addresses(lstep_match *match, lstep_member *member,
                                         lstep_bytes packed);
lstep_result lstep_members_admit(lstep_match *match, const lstep_entry *entry,
                                 lstep_effects *effects);

/* `end_reason` is what the peer's ENDED event will say. */
lstep_result lstep_members_depart(lstep_match *match, lstep_member *member, lstep_result end_reason,
                                  lstep_effects *effects);

/* A member is absent too long, or keeps desyncing: it departs, but stays listed for its return. */
lstep_result lstep_members_make_dormant(lstep_match *match, lstep_member *member,
                                        lstep_result end_reason, lstep_effects *effects);
void lstep_members_readmit(lstep_match *match, lstep_member *member, lstep_effects *effects);

void lstep_members_set_silent(lstep_match *match, lstep_member *member, bool silent,
                              lstep_effects *effects);

/* Another peer acts as host until the host is back. */
void lstep_members_stand_in_for_host(lstep_match *match, lstep_peer stand_in);
/* Does nothing unless the member lost the role by its silence. */
void lstep_members_restore_host(lstep_match *match, const lstep_member *member,
                                lstep_effects *effects);

/* Forgets the departed members that nothing names any more. */
void lstep_members_prune(lstep_match *match);

/* Whether a key is or has been in the match, or in the save that it resumes. */
bool lstep_members_knows(const lstep_match *match, const lstep_key *key);

/* Whether a member is listed only so that it can be taken back; games are not told of it. */
bool lstep_member_is_unlisted(const lstep_match *match, const lstep_member *member);

/* Whether a member has departed and the match needs nothing more of it. Accepts null. */
static inline bool lstep_member_is_free(const lstep_match *match, const lstep_member *member)
{
    return !member || (member->departed && !member->dormant && !member->votes &&
                       member->peer != match->coordinator);
}

#endif
