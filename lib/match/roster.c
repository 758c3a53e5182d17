#include "match/roster.h"

#include "match/seats.h"

static bool is_shown(const lstep_match *match, lstep_peer peer)
{
    LSTEP_EACH (seat, match->seats)
        if (seat->shown.peer == peer)
            return true;
    return false;
}

void lstep_roster_prune(lstep_match *match)
{
    for (size_t at = match->members.count; at--;) {
        lstep_member *member = &match->members.items[at];
        if (lstep_member_is_free(match, member) && !is_shown(match, member->peer)) {
            lstep_member_free(match->allocator, member);
            LSTEP_REMOVE(match->members, at);
        }
    }
}

static void give_up_roles(lstep_match *match, lstep_peer peer, lstep_effects *effects)
{
    if (match->appointed == peer)
        match->appointed = LSTEP_PEER_NONE;
    if (match->host == peer && match->coordinator != peer) {
        match->host = match->coordinator;
        effects->changed |= LSTEP_CHANGED_ROLES;
    }
}

static void pass_seats(lstep_match *match, lstep_peer from, lstep_peer to, lstep_side_reason reason)
{
    LSTEP_EACH (seat, match->seats)
        if (seat->owner == from)
            lstep_seat_give(match, seat, to, reason);
}

static bool ban(lstep_match *match, const lstep_key *key)
{
    if (match->banned.count == LSTEP_BANNED_MAX)
        LSTEP_REMOVE(match->banned, 0);
    return LSTEP_PUSH(match->allocator, match->banned, *key);
}

static lstep_side_reason reason_for(lstep_result farewell)
{
    if (farewell == LSTEP_ERR_KICKED || farewell == LSTEP_ERR_PROTOCOL)
        return LSTEP_REASON_KICKED;
    return farewell == LSTEP_ERR_TIMEOUT ? LSTEP_REASON_TIMED_OUT : LSTEP_REASON_LEFT;
}

lstep_result lstep_roster_depart(lstep_match *match, lstep_member *member, lstep_result farewell,
                                 lstep_effects *effects)
{
    if (farewell == LSTEP_ERR_KICKED && !ban(match, &member->profile.key))
        return lstep_fail_memory(&effects->refusal);
    member->departed = true;
    member->farewell = effects->farewell = farewell;
    effects->departed = member->peer;
    effects->changed |= LSTEP_CHANGED_LOBBY;
    pass_seats(match, member->peer, LSTEP_PEER_NONE, reason_for(farewell));
    give_up_roles(match, member->peer, effects);
    lstep_roster_prune(match);
    return LSTEP_OK;
}

lstep_result lstep_roster_admit(lstep_match *match, const lstep_entry *entry,
                                lstep_effects *effects)
{
    if (match->members.count >= LSTEP_MEMBERS_MAX || match->next_peer >= LSTEP_EPOCH_PART_MAX)
        return LSTEP_ERR_PROTOCOL;
    const lstep_member joiner = {.peer = match->next_peer++, .profile = entry->profile};
    if (!LSTEP_PUSH(match->allocator, match->members, joiner))
        return LSTEP_ERR_MEMORY;
    effects->changed |= LSTEP_CHANGED_LOBBY;

    /* Nobody has seen where the first host is until somebody reaches it. */
    lstep_member *coordinator = lstep_match_member(match, match->coordinator);
    if (coordinator && (!coordinator->profile.address.ip ||
                        (lstep_ip_is_loopback(coordinator->profile.address.ip) &&
                         !lstep_ip_is_loopback(entry->dialled.ip))))
        coordinator->profile.address = entry->dialled;

    lstep_member *earlier = lstep_match_keyholder(match, &joiner.profile.key);
    if (!earlier || earlier->peer == joiner.peer)
        return LSTEP_OK;
    if (!joiner.profile.observer)
        pass_seats(match, earlier->peer, joiner.peer, LSTEP_REASON_RETURNED);
    return lstep_roster_depart(match, earlier, LSTEP_ERR_REPLACED, effects);
}

void lstep_roster_set_silent(lstep_match *match, lstep_member *member, bool silent,
                             lstep_effects *effects)
{
    member->silent = silent;
    effects->changed |= LSTEP_CHANGED_LOBBY;
    if (silent)
        give_up_roles(match, member->peer, effects);
}
