#include "match/members.h"

#include "match/saved_sides.h"
#include "match/seats.h"

static bool is_shown(const lstep_match *match, lstep_peer peer)
{
    LSTEP_EACH (seat, match->seats)
        if (seat->shown.peer == peer)
            return true;
    return false;
}

bool lstep_member_is_unlisted(const lstep_match *match, const lstep_member *member)
{
    return member->dormant && !is_shown(match, member->peer);
}

void lstep_members_prune(lstep_match *match)
{
    for (size_t at = match->members.count; at--;) {
        lstep_member *member = &match->members.items[at];
        if (lstep_member_is_free(match, member) && !is_shown(match, member->peer)) {
            lstep_member_free(match->allocator, member);
            LSTEP_REMOVE(match->members, at);
        }
    }
}

static lstep_former_member *former_with(const lstep_match *match, const lstep_key *key)
{
    LSTEP_EACH (former, match->former)
        if (lstep_same_key(&former->key, key))
            return former;
    return NULL;
}

bool lstep_members_knows(const lstep_match *match, const lstep_key *key)
{
    return lstep_match_last_keyholder(match, key) || former_with(match, key) ||
           lstep_saved_sides_name_key(match, key);
}

static bool remember(lstep_match *match, const lstep_member *member)
{
    const lstep_former_member now = {member->profile.key, member->may_pause};
    const lstep_former_member *before = former_with(match, &now.key);
    if (before || match->former.count == LSTEP_FORMER_MAX) {
        const size_t at = before ? (size_t)(before - match->former.items) : 0;
        LSTEP_REMOVE(match->former, at);
    }
    return LSTEP_PUSH(match->allocator, match->former, now);
}

/* Whoever stood in for this member has no claim to the role any more. */
static void make_host(lstep_match *match, lstep_peer peer)
{
    const lstep_member *host = lstep_match_member(match, peer);
    const uint64_t lost_index = host ? host->host_lost_index : 0;
    match->host = peer;
    LSTEP_EACH (member, match->members)
        if (lost_index && member->host_lost_index >= lost_index)
            member->host_lost_index = 0;
}

void lstep_members_stand_in_for_host(lstep_match *match, lstep_peer stand_in)
{
    lstep_member *host = lstep_match_present(match, match->host);
    /* A dedicated host has to coordinate, so the role stays with whoever does. */
    if (host && host->peer != stand_in && !(match->rules.flags & LSTEP_DEDICATED))
        host->host_lost_index = match->index;
    make_host(match, stand_in);
}

void lstep_members_restore_host(lstep_match *match, const lstep_member *member,
                                lstep_effects *effects)
{
    if (!member->host_lost_index)
        return;
    make_host(match, member->peer);
    effects->changed |= LSTEP_CHANGED_ROLES;
}

static void give_up_roles(lstep_match *match, lstep_peer peer, lstep_effects *effects)
{
    if (match->appointed == peer)
        match->appointed = LSTEP_PEER_NONE;
    if (match->host == peer && match->coordinator != peer) {
        lstep_members_stand_in_for_host(match, match->coordinator);
        effects->changed |= LSTEP_CHANGED_ROLES;
    }
}

/* Gives a member's sides to its later self, with those that it lost and that are still open. */
static void give_sides_back(lstep_match *match, lstep_peer from, lstep_peer to)
{
    LSTEP_EACH (seat, match->seats) {
        if (seat->owner != from && seat->last_holder != from)
            continue;
        /* A game that joins anew may claim a side at once, and means that to be its only one. */
        const bool by_default = seat->by_default || (seat->last_holder && from != to);
        lstep_seat_give(match, seat, to, LSTEP_REASON_RETURNED);
        seat->by_default = by_default;
    }
}

static bool ban(lstep_match *match, const lstep_key *key)
{
    if (match->banned.count == LSTEP_BANNED_MAX)
        LSTEP_REMOVE(match->banned, 0);
    return LSTEP_PUSH(match->allocator, match->banned, *key);
}

static lstep_side_reason reason_for(lstep_result end_reason)
{
    if (end_reason == LSTEP_ERR_KICKED || end_reason == LSTEP_ERR_PROTOCOL ||
        end_reason == LSTEP_ERR_DESYNC)
        return LSTEP_REASON_KICKED;
    return end_reason == LSTEP_ERR_TIMEOUT ? LSTEP_REASON_TIMED_OUT : LSTEP_REASON_LEFT;
}

static void take_out(lstep_match *match, lstep_member *member, lstep_result end_reason,
                     lstep_effects *effects)
{
    member->departed = true;
    member->end_reason = effects->end_reason = end_reason;
    effects->departed = member->peer;
    effects->changed |= LSTEP_CHANGED_LOBBY;
    give_up_roles(match, member->peer, effects);
    LSTEP_EACH (seat, match->seats) {
        if (seat->last_holder == member->peer)
            lstep_seat_forget_holder(seat);
        if (seat->owner != member->peer)
            continue;
        /* Guests often quit a moment before the host saves. */
        if (end_reason == LSTEP_OK && lstep_match_started(match)) {
            seat->saved_holder = lstep_saved_holder_for(match, member);
            seat->saved_holder.left = true;
        }
        lstep_seat_give(match, seat, LSTEP_PEER_NONE, reason_for(end_reason));
        if (member->dormant) {
            seat->last_holder = member->peer;
            seat->reserved = member->profile.keeps_identity;
        }
    }
}

lstep_result lstep_members_depart(lstep_match *match, lstep_member *member, lstep_result end_reason,
                                  lstep_effects *effects)
{
    if (!(end_reason == LSTEP_ERR_KICKED ? ban(match, &member->profile.key)
                                         : remember(match, member)))
        return lstep_fail_memory(&effects->refusal);
    match->invite_is_spent |= end_reason == LSTEP_ERR_KICKED && match->invite.secret;
    member->dormant = false;
    take_out(match, member, end_reason, effects);
    member->host_lost_index = 0;
    lstep_members_prune(match);
    return LSTEP_OK;
}

static bool has_reservation(const lstep_match *match, lstep_peer peer)
{
    LSTEP_EACH (seat, match->seats)
        if (seat->reserved && seat->last_holder == peer)
            return true;
    return false;
}

lstep_result lstep_members_make_dormant(lstep_match *match, lstep_member *member,
                                        lstep_result end_reason, lstep_effects *effects)
{
    member->dormant = true;
    take_out(match, member, end_reason, effects);
    size_t count = 0;
    LSTEP_EACH (other, match->members)
        count += other->dormant;
    if (count <= LSTEP_DORMANT_MAX)
        return LSTEP_OK;
    LSTEP_EACH (oldest, match->members)
        if (oldest->dormant && !has_reservation(match, oldest->peer))
            return lstep_members_depart(match, oldest, LSTEP_ERR_TIMEOUT, &(lstep_effects){0});
    return LSTEP_OK;
}

void lstep_members_readmit(lstep_match *match, lstep_member *member, lstep_effects *effects)
{
    member->departed = member->dormant = false;
    member->end_reason = LSTEP_OK;
    lstep_members_set_silent(match, member, false, effects);
    give_sides_back(match, member->peer, member->peer);
}

static lstep_result replace(lstep_match *match, lstep_member *earlier, lstep_member *later,
                            lstep_effects *effects)
{
    later->may_pause = earlier->may_pause;
    later->has_chosen = earlier->has_chosen;
    if (!later->profile.observer)
        give_sides_back(match, earlier->peer, later->peer);
    if (!(match->rules.flags & LSTEP_DEDICATED) &&
        (earlier->host_lost_index || match->host == earlier->peer)) {
        later->host_lost_index = earlier->host_lost_index ? earlier->host_lost_index : match->index;
        lstep_members_restore_host(match, later, effects);
    }
    return lstep_members_depart(match, earlier, LSTEP_ERR_REPLACED, effects);
}

lstep_result lstep_members_set_addresses(lstep_match *match, lstep_member *member,
                                         lstep_bytes packed)
{
    lstep_blob_release(member->addresses);
    member->addresses = packed.size ? lstep_blob_copy(match->allocator, packed) : NULL;
    member->addresses_index = match->index;
    return member->addresses || !packed.size ? LSTEP_OK : LSTEP_ERR_MEMORY;
}

lstep_result lstep_members_admit(lstep_match *match, const lstep_entry *entry,
                                 lstep_effects *effects)
{
    if (match->members.count >= LSTEP_MEMBERS_MAX || match->next_peer >= LSTEP_EPOCH_PART_MAX)
        return LSTEP_ERR_PROTOCOL;
    const lstep_former_member *former = former_with(match, &entry->profile.key);
    const lstep_member joiner = {.peer = match->next_peer++,
                                 .profile = entry->profile,
                                 .may_pause = former ? former->may_pause : match->guests_may_pause};
    if (!LSTEP_PUSH(match->allocator, match->members, joiner))
        return LSTEP_ERR_MEMORY;
    effects->changed |= LSTEP_CHANGED_LOBBY;

    /* Nobody has seen where the first host is until somebody reaches it. */
    lstep_member *coordinator = lstep_match_member(match, match->coordinator);
    if (coordinator &&
        lstep_address_reach(&entry->seen) > lstep_address_reach(&coordinator->profile.address)) {
        coordinator->profile.address = entry->seen;
        coordinator->addresses_index = match->index;
    }

    lstep_member *added = lstep_match_member(match, joiner.peer);
    if (lstep_members_set_addresses(match, added, entry->addresses))
        return LSTEP_ERR_MEMORY;
    lstep_member *earlier = lstep_match_last_keyholder(match, &joiner.profile.key);
    if (earlier != added)
        return replace(match, earlier, added, effects);
    lstep_saved_sides_give_late(match, added);
    return LSTEP_OK;
}

void lstep_members_set_silent(lstep_match *match, lstep_member *member, bool silent,
                              lstep_effects *effects)
{
    member->silent = silent;
    effects->changed |= LSTEP_CHANGED_LOBBY;
    if (silent)
        give_up_roles(match, member->peer, effects);
    else
        lstep_members_restore_host(match, member, effects);
}
