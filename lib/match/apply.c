#include "match/apply.h"

#include "match/members.h"
#include "match/requests.h"
#include "match/saved_sides.h"
#include "match/seats.h"

static lstep_result apply_request(lstep_match *match, const lstep_entry *entry,
                                  lstep_effects *effects)
{
    lstep_member *sender = lstep_match_present(match, entry->peer);
    if (!sender || entry->skipped >= LSTEP_ID_END - sender->requests_done)
        return LSTEP_ERR_PROTOCOL;
    sender->requests_done += entry->skipped + 1;
    const lstep_result result = lstep_request_apply(match, sender, &entry->request, effects);
    return result == LSTEP_ERR_MEMORY ? result : LSTEP_OK;
}

static lstep_result begin_voter_change(lstep_match *match, const lstep_entry *entry)
{
    if (match->next_tie_breaker)
        return LSTEP_ERR_PROTOCOL;
    match->next_tie_breaker = match->coordinator;
    for (size_t i = 0; i < entry->peer_count; i++) {
        lstep_member *voter = lstep_match_member(match, entry->peers[i]);
        if (!voter)
            return LSTEP_ERR_PROTOCOL;
        voter->votes |= LSTEP_VOTES_NEXT;
    }
    return LSTEP_OK;
}

static lstep_result end_voter_change(lstep_match *match)
{
    if (!match->next_tie_breaker)
        return LSTEP_ERR_PROTOCOL;
    match->tie_breaker = match->next_tie_breaker;
    match->next_tie_breaker = LSTEP_PEER_NONE;
    LSTEP_EACH (member, match->members)
        member->votes = member->votes & LSTEP_VOTES_NEXT ? LSTEP_VOTES_NOW : 0;
    lstep_members_prune(match);
    return LSTEP_OK;
}

static void fork_match(lstep_match *match, const lstep_entry *entry)
{
    match->parent_lineage = match->lineage;
    match->lineage = entry->fork_lineage;
    match->match_id = entry->fork_match_id;
    match->forked_by_itself = entry->unasked;
    /* A duel's host has just returned by the code, and may need it again. */
    match->invite_is_spent |= !entry->unasked && match->invite.secret;
    match->tie_breaker = entry->peer;
    lstep_members_stand_in_for_host(match, entry->peer);
    match->next_tie_breaker = LSTEP_PEER_NONE;
    LSTEP_EACH (member, match->members)
        member->votes = member->peer == entry->peer ? LSTEP_VOTES_NOW : 0;
}

static void change_coordinator(lstep_match *match, lstep_peer peer)
{
    const bool last_one_stays = match->successor == peer && !match->successor_replaces_leaver;
    lstep_member *last = lstep_match_member(match, match->coordinator);
    if ((match->host == match->coordinator && !last_one_stays) ||
        lstep_match_member(match, peer)->host_lost_index)
        lstep_members_stand_in_for_host(match, peer);
    if (last && match->successor == peer && match->successor_replaces_leaver)
        last->host_lost_index = 0;
    match->coordinator = peer;
    match->appointed = LSTEP_PEER_NONE;
    LSTEP_EACH (seat, match->seats)
        if (seat->shown.state == LSTEP_SIDE_AUTOMATIC)
            seat->generation = ++match->last_generation;
}

static lstep_result begin_epoch(lstep_match *match, const lstep_entry *entry,
                                lstep_effects *effects)
{
    if (entry->epoch <= lstep_match_log_end(match).epoch || !lstep_match_member(match, entry->peer))
        return LSTEP_ERR_PROTOCOL;
    lstep_history_add(&match->history, (lstep_epoch_start){entry->epoch, match->index,
                                                           match->next_turn, match->next_id});
    if (entry->fork_lineage || entry->peer != match->coordinator)
        effects->changed |= LSTEP_CHANGED_ROLES | LSTEP_CHANGED_OWNERSHIP;
    if (entry->peer != match->coordinator)
        change_coordinator(match, entry->peer);
    if (entry->fork_lineage)
        fork_match(match, entry);
    match->successor = LSTEP_PEER_NONE;
    lstep_members_prune(match);
    return LSTEP_OK;
}

/* Ten minutes of real-time play, or a hundred turns of any other. */
static uint64_t turns_to_forgive(const lstep_match *match)
{
    return lstep_match_is_turn_based(match) ? 100
                                            : 600000000 / lstep_max(match->options.turn_us, 1);
}

static void mark_desync(lstep_match *match, const lstep_entry *entry)
{
    for (size_t i = 0; i < entry->peer_count; i++) {
        lstep_member *member = lstep_match_member(match, entry->peers[i]);
        if (member) {
            if (entry->turn > member->desync_turn + turns_to_forgive(match))
                member->desync_repeats = 0;
            member->desync_repeats += entry->by_majority;
            member->desync_index = match->index;
            member->desync_turn = entry->turn;
        }
    }
}

static lstep_result depart(lstep_match *match, const lstep_entry *entry, lstep_effects *effects)
{
    lstep_member *member = lstep_match_present(match, entry->peer);
    if (!member)
        return LSTEP_ERR_PROTOCOL;
    return entry->silent ? lstep_members_make_dormant(match, member, entry->end_reason, effects)
                         : lstep_members_depart(match, member, entry->end_reason, effects);
}

static lstep_result set_presence(lstep_match *match, const lstep_entry *entry,
                                 lstep_effects *effects)
{
    lstep_member *member = lstep_match_present(match, entry->peer);
    if (!member)
        return LSTEP_ERR_PROTOCOL;
    lstep_members_set_silent(match, member, entry->silent, effects);
    return LSTEP_OK;
}

static lstep_result name_successor(lstep_match *match, const lstep_entry *entry)
{
    if (!lstep_match_present(match, entry->peer))
        return LSTEP_ERR_PROTOCOL;
    match->successor = entry->peer;
    match->successor_replaces_leaver = entry->leaving;
    match->successor_awaits_commands = entry->has_commands;
    return LSTEP_OK;
}

static lstep_result raise_floor(lstep_match *match, const lstep_entry *entry)
{
    lstep_member *member = lstep_match_present(match, entry->peer);
    if (!member)
        return LSTEP_ERR_PROTOCOL;
    LSTEP_EACH (progress, member->progress)
        lstep_progress_forget(progress, entry->floor);
    return LSTEP_OK;
}

static lstep_result readmit(lstep_match *match, lstep_peer peer, lstep_effects *effects)
{
    lstep_member *member = lstep_match_member(match, peer);
    if (!member || !member->dormant)
        return LSTEP_ERR_PROTOCOL;
    lstep_members_readmit(match, member, effects);
    return LSTEP_OK;
}

static lstep_result return_side(lstep_match *match, lstep_player player, lstep_effects *effects)
{
    lstep_seat *seat = lstep_match_seat(match, player);
    if (!seat || !lstep_seat_can_return(match, seat))
        return LSTEP_ERR_PROTOCOL;
    lstep_seat_show(match, seat);
    seat->untold = true;
    effects->changed |= LSTEP_CHANGED_LOBBY | LSTEP_CHANGED_OWNERSHIP;
    lstep_members_prune(match);
    return LSTEP_OK;
}

static lstep_result lapse(lstep_match *match, lstep_player player, lstep_effects *effects)
{
    lstep_seat *seat = lstep_match_seat(match, player);
    if (!seat)
        return LSTEP_ERR_PROTOCOL;
    seat->reserved = false;
    effects->changed |= LSTEP_CHANGED_LOBBY;
    return LSTEP_OK;
}

static lstep_result move_member(lstep_match *match, const lstep_entry *entry)
{
    lstep_member *member = lstep_match_present(match, entry->peer);
    if (!member)
        return LSTEP_ERR_PROTOCOL;
    member->profile.address = entry->seen;
    return lstep_members_set_addresses(match, member, entry->addresses);
}

static lstep_result set_reach(lstep_match *match, const lstep_entry *entry)
{
    lstep_member *member = lstep_match_present(match, entry->peer);
    if (!member)
        return LSTEP_ERR_PROTOCOL;
    member->unreached = entry->unreached;
    return LSTEP_OK;
}

/* With nobody left to repair from, nobody could join either. */
static void forgive_last_desync(lstep_match *match, lstep_effects *effects)
{
    lstep_member *coordinator = lstep_match_member(match, match->coordinator);
    if (!coordinator || !coordinator->desync_index || !(match->rules.flags & LSTEP_SNAPSHOTS))
        return;
    LSTEP_EACH (member, match->members)
        if (lstep_member_is_sound(member))
            return;
    coordinator->desync_index = 0;
    effects->changed |= LSTEP_CHANGED_LOBBY | LSTEP_CHANGED_DESYNC_CLEARED;
}

static lstep_result apply_entry(lstep_match *match, lstep_entry *entry, lstep_effects *effects)
{
    switch (entry->type) {
    case LSTEP_ENTRY_TURN:
    case LSTEP_ENTRY_TURN_WITH_IDS:
        return lstep_apply_turn(match, entry, effects);
    case LSTEP_ENTRY_REQUEST:
        return apply_request(match, entry, effects);
    case LSTEP_ENTRY_ADMIT:
        return lstep_members_admit(match, entry, effects);
    case LSTEP_ENTRY_VOTERS:
        return begin_voter_change(match, entry);
    case LSTEP_ENTRY_VOTERS_DONE:
        return end_voter_change(match);
    case LSTEP_ENTRY_EPOCH:
        return begin_epoch(match, entry, effects);
    case LSTEP_ENTRY_DESYNC:
        mark_desync(match, entry);
        return LSTEP_OK;
    case LSTEP_ENTRY_READMIT:
        return readmit(match, entry->peer, effects);
    case LSTEP_ENTRY_RETURN:
        return return_side(match, entry->player, effects);
    case LSTEP_ENTRY_LAPSE:
        return lapse(match, entry->player, effects);
    case LSTEP_ENTRY_DEPART:
        return depart(match, entry, effects);
    case LSTEP_ENTRY_PRESENCE:
        return set_presence(match, entry, effects);
    case LSTEP_ENTRY_HANDOVER:
        return name_successor(match, entry);
    case LSTEP_ENTRY_FLOOR:
        return raise_floor(match, entry);
    case LSTEP_ENTRY_ADDRESSES:
        return move_member(match, entry);
    case LSTEP_ENTRY_REACH:
        return set_reach(match, entry);
    case LSTEP_ENTRY_INVITE:
        match->invite = entry->invite;
        match->invite_is_spent = false;
        return LSTEP_OK;
    }
    return LSTEP_ERR_PROTOCOL;
}

lstep_result lstep_match_apply(lstep_match *match, lstep_entry *entry, lstep_effects *effects)
{
    effects->changed = 0;
    effects->departed = LSTEP_PEER_NONE;
    effects->refusal.result = LSTEP_OK;
    match->index++;
    const lstep_result result = apply_entry(match, entry, effects);
    if (!result && !lstep_entry_is_turn(entry))
        forgive_last_desync(match, effects);
    if (!result && effects->changed & LSTEP_CHANGED_LOBBY)
        lstep_saved_sides_deal(match);
    return result;
}
