/* The coordinator's watch over the members: who is silent, who must go, and who votes. The voters
 * change in two steps, each committed before the next, so that old and new quorums always overlap.
 */
#include "protocol/coordinator/parts.h"

/* However long seats are kept, a peer without one does not stay for ever. */
enum { SEATLESS_ABSENCE_MS = 60000, FLOOR_STEP = 256 };

static bool is_quiet_for(const lstep_coordinator_state *coordinator, const lstep_account *account,
                         uint64_t time_us)
{
    return account->peer != coordinator->context->self &&
           coordinator->context->now_us > lstep_follower_heard_us(account->follower) + time_us;
}

static bool has_passed(const lstep_coordinator_state *coordinator, uint64_t since_us,
                       uint32_t limit_ms)
{
    return limit_ms != LSTEP_FOREVER &&
           coordinator->context->now_us >= since_us + (uint64_t)limit_ms * 1000;
}

static uint32_t absence_for(const lstep_coordinator_state *coordinator,
                            const lstep_account *account, const lstep_member *member)
{
    const uint32_t absence_ms = lstep_match_absence_ms(&coordinator->log->match);
    if (coordinator->forked && !account->follower->answered_us)
        return (uint32_t)lstep_min(absence_ms, LSTEP_ABSENCE_DEFAULT_MS);
    const bool seated = member->seat_count && lstep_match_started(&coordinator->log->match);
    return absence_ms == LSTEP_FOREVER && !seated ? SEATLESS_ABSENCE_MS : absence_ms;
}

static bool is_overdue_loading(lstep_coordinator_state *coordinator, lstep_account *account,
                               const lstep_member *member)
{
    if (member->loaded || !member->seat_count || !lstep_match_started(&coordinator->log->match)) {
        account->loading_us = 0;
        return false;
    }
    account->loading_us = account->loading_us
                              ? lstep_max(account->loading_us, account->follower->transfer_us)
                              : coordinator->context->now_us;
    if (!has_passed(coordinator, account->loading_us,
                    coordinator->log->match.options.load_deadline_ms))
        return false;
    lstep_output_line(coordinator->context, LSTEP_ERR_TIMEOUT,
                      "peer %u, \"%s\", did not load within %u ms", member->peer,
                      member->profile.name, coordinator->log->match.options.load_deadline_ms);
    return true;
}

/* Fills in the entry that a member calls for, if any. */
static bool review(lstep_coordinator_state *coordinator, lstep_account *account,
                   const lstep_member *member, lstep_entry *entry)
{
    const bool back = account->follower->answered_us > account->silent_us ||
                      member->peer == coordinator->context->self;
    if (account->offended) {
        *entry = (lstep_entry){.type = LSTEP_ENTRY_DEPART, .end_reason = LSTEP_ERR_PROTOCOL};
    } else if (lstep_keeps_desyncing(member) && member->peer != coordinator->context->self) {
        /* As a dormant member it keeps its sides reserved, for when its game is started again. */
        *entry = (lstep_entry){
            .type = LSTEP_ENTRY_DEPART, .end_reason = LSTEP_ERR_DESYNC, .silent = true};
    } else if (is_overdue_loading(coordinator, account, member)) {
        /* One that is silent is absent rather than slow, so it keeps its place. */
        *entry = (lstep_entry){
            .type = LSTEP_ENTRY_DEPART, .end_reason = LSTEP_ERR_TIMEOUT, .silent = member->silent};
        account->loading_us = 0;
    } else if (member->silent && !back &&
               is_quiet_for(coordinator, account, coordinator->context->silence_us) &&
               has_passed(coordinator, account->silent_us,
                          absence_for(coordinator, account, member))) {
        *entry = (lstep_entry){
            .type = LSTEP_ENTRY_DEPART, .end_reason = LSTEP_ERR_TIMEOUT, .silent = true};
    } else if (member->host_lost_index && !member->silent && account->follower->answered_us) {
        *entry = (lstep_entry){.type = LSTEP_ENTRY_PRESENCE, .silent = false};
    } else if (member->silent
                   ? back
                   : is_quiet_for(coordinator, account, coordinator->context->silence_us)) {
        *entry = (lstep_entry){.type = LSTEP_ENTRY_PRESENCE, .silent = !member->silent};
        account->silent_us = coordinator->context->now_us;
    } else if (account->floor >= account->floor_logged + FLOOR_STEP) {
        *entry = (lstep_entry){.type = LSTEP_ENTRY_FLOOR, .floor = account->floor};
        account->floor_logged = account->floor;
    } else {
        return false;
    }
    entry->peer = member->peer;
    return true;
}

static bool should_vote(const lstep_coordinator_state *coordinator, const lstep_member *member)
{
    if (member->peer == coordinator->context->self)
        return true;
    const lstep_account *account = lstep_account_of(coordinator, member->peer);
    if (!account || member->departed || !member->loaded || !member->seat_count ||
        coordinator->log->match.rules.flags & LSTEP_DEDICATED)
        return false;
    if (member->votes)
        return !is_quiet_for(coordinator, account, 2 * coordinator->context->silence_us);
    return !member->silent && account->follower->stream.link &&
           !account->follower->awaits_checkpoint && !account->follower->stream.catching_up &&
           !is_quiet_for(coordinator, account, coordinator->context->silence_us);
}

static void change_voters(lstep_coordinator_state *coordinator)
{
    const lstep_match *match = &coordinator->log->match;
    if (coordinator->log->committed.index <
        lstep_max(coordinator->first_index, coordinator->voters_index))
        return;
    lstep_entry entry = {.type = LSTEP_ENTRY_VOTERS_DONE};
    if (!match->next_tie_breaker) {
        if (!lstep_allocated(coordinator->context,
                             LSTEP_RESERVE(coordinator->context->allocator, coordinator->peers,
                                           match->members.count)))
            return;
        entry = (lstep_entry){.type = LSTEP_ENTRY_VOTERS, .peers = coordinator->peers.items};
        bool differs = match->tie_breaker != coordinator->context->self;
        LSTEP_EACH (member, match->members) {
            const bool votes = should_vote(coordinator, member);
            differs |= votes != (member->votes != 0);
            if (votes)
                coordinator->peers.items[entry.peer_count++] = member->peer;
        }
        if (!differs)
            return;
    }
    if (lstep_append(coordinator, &entry))
        coordinator->voters_index = match->index;
}

/* A departed peer is let go once that is committed, and its record once its commands have run. */
static void see_off(lstep_coordinator_state *coordinator)
{
    for (size_t at = coordinator->accounts.count; at--;) {
        lstep_account *account = coordinator->accounts.items[at];
        const lstep_member *member = lstep_match_member(&coordinator->log->match, account->peer);
        lstep_contact *contact =
            lstep_contact_find(coordinator->contacts, account->follower->stream.link);
        const bool dormant =
            member && member->dormant && account->peer != coordinator->context->self;
        if (!dormant && !lstep_log_has_removed(coordinator->log, account->peer))
            continue;
        /* On a new stream a dormant peer sends again all that was not taken from it. */
        if (dormant && contact)
            lstep_hang_up(coordinator->replication, contact);
        else
            lstep_remove_follower_on(coordinator->replication, contact, account->end_reason);
        if ((!member || (dormant && !member->votes && !account->queued_commands)) &&
            !lstep_match_present(&coordinator->log->committed, account->peer) &&
            !lstep_queue_count(&account->sender.messages) &&
            !lstep_queue_count(&account->receiver.queue))
            lstep_account_remove(coordinator, at);
    }
}

bool lstep_take_back(lstep_coordinator_state *coordinator, lstep_contact *contact, lstep_peer peer)
{
    const lstep_match *match = &coordinator->log->match;
    const lstep_member *member = lstep_match_member(match, peer);
    if (!member || !member->dormant)
        return true;
    if (!lstep_may_append(coordinator))
        return false;
    const bool has_desynced = member->end_reason == LSTEP_ERR_DESYNC;
    if (contact &&
        (has_desynced || lstep_match_peer_count(match) >= match->rules.limits.peers_max)) {
        lstep_contact_set_follower(contact, peer);
        lstep_remove_follower_on(coordinator->replication, contact,
                                 has_desynced ? LSTEP_ERR_DESYNC : LSTEP_ERR_MATCH_FULL);
        return false;
    }
    if (!lstep_append(coordinator, &(lstep_entry){.type = LSTEP_ENTRY_READMIT, .peer = peer}))
        return false;
    lstep_enrol(coordinator, peer);
    if (lstep_is_alive(coordinator->context))
        lstep_forwarding_readmit(coordinator, lstep_account_of(coordinator, peer));
    return lstep_is_alive(coordinator->context);
}

static void lapse_reservations(lstep_coordinator_state *coordinator)
{
    const lstep_match *match = &coordinator->log->match;
    LSTEP_EACH (seat, match->seats) {
        lstep_side_queue *side = lstep_side_queue_of(coordinator, seat->shown.player);
        if (!seat->reserved)
            side->reserved_us = 0;
        else if (!side->reserved_us)
            side->reserved_us = coordinator->context->now_us;
        else if (!lstep_match_is_turn_based(match) && lstep_may_append(coordinator) &&
                 has_passed(coordinator, side->reserved_us, match->rules.reservation_ms))
            (void)lstep_append(coordinator, &(lstep_entry){.type = LSTEP_ENTRY_LAPSE,
                                                           .player = seat->shown.player});
    }
}

void lstep_membership_step(lstep_coordinator_state *coordinator)
{
    coordinator->furthest_us = coordinator->furthest_loss_ppm = 0;
    (void)lstep_take_back(coordinator, NULL, coordinator->context->self);
    see_off(coordinator);
    lstep_measure_round_trips(coordinator);
    lapse_reservations(coordinator);
    LSTEP_EACH (each, coordinator->accounts) {
        lstep_account *account = *each;
        const lstep_member *member = lstep_match_present(&coordinator->log->match, account->peer);
        if (member && (member->votes || member->seat_count) &&
            account->follower->stream.round_trip_us > coordinator->furthest_us) {
            coordinator->furthest_us = account->follower->stream.round_trip_us;
            coordinator->furthest_loss_ppm = account->follower->stream.loss_ppm;
        }
        lstep_entry entry;
        if (member && lstep_may_append(coordinator) && review(coordinator, account, member, &entry))
            (void)lstep_append(coordinator, &entry);
    }
    if (lstep_may_append(coordinator))
        change_voters(coordinator);
}
