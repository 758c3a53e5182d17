/* What the coordinator tells everyone outside the log: who is waited for, round trips, and that it
 * coordinates. None of it is needed for the peers to agree, so any of it may be lost. */
#include "protocol/coordinator/parts.h"

/* A wait shorter than this is only the turn on its way. */
enum {
    NOTICEABLE_US = 100000,
    PINGS_US = 1000000,
    CALL_US = 500000,
    CALL_DORMANT_US = 600000000,
    REST_US = 30000000
};

static bool same_wait(const lstep_wait_list *a, const lstep_wait_list *b)
{
    return a->round == b->round && a->turn == b->turn && a->loading == b->loading &&
           memcmp(a->players, b->players, sizeof a->players) == 0;
}

/* When the last of those that load is dropped. */
static uint64_t load_deadline_us(const lstep_coordinator_state *coordinator)
{
    const uint32_t limit_ms = coordinator->log->match.options.load_deadline_ms;
    uint64_t since_us = 0;
    LSTEP_EACH (account, coordinator->accounts)
        since_us = lstep_max(since_us, (*account)->loading_us);
    if (limit_ms == LSTEP_FOREVER)
        return UINT64_MAX;
    return (since_us ? since_us : coordinator->context->now_us) + (uint64_t)limit_ms * 1000;
}

static void tell_waiting(lstep_coordinator_state *coordinator)
{
    lstep_packet packet = {.type = LSTEP_PACKET_WAITING};
    if (!lstep_match_started(&coordinator->log->match) ||
        !lstep_list_awaited(coordinator, &packet.waiting))
        return;
    const uint64_t patience_us =
        NOTICEABLE_US + lstep_match_period_us(&coordinator->log->match) +
        (coordinator->log->match.options.turn_us ? coordinator->furthest_us : 0);
    if (!packet.waiting.loading &&
        (!coordinator->opened_us ||
         coordinator->context->now_us < coordinator->opened_us + patience_us))
        return;
    if (!coordinator->waiting_version || !same_wait(&packet.waiting, &coordinator->waiting)) {
        coordinator->waiting = packet.waiting;
        coordinator->waiting_version++;
    }
    const uint64_t deadline_us = packet.waiting.loading ? load_deadline_us(coordinator)
                                                        : lstep_turn_deadline_us(coordinator);
    packet.waiting.deadline_ms =
        deadline_us == UINT64_MAX
            ? LSTEP_FOREVER
            : (uint32_t)((deadline_us - lstep_min(deadline_us, coordinator->context->now_us)) /
                         1000);
    LSTEP_EACH (each, coordinator->accounts) {
        lstep_account *account = *each;
        if (account->waiting_version == coordinator->waiting_version)
            continue;
        if (account->peer == coordinator->context->self)
            lstep_output_notice(coordinator->context, LSTEP_OUTPUT_WAITING, &packet.waiting,
                                sizeof packet.waiting, (lstep_bytes){0});
        else if (account->follower->stream.link &&
                 lstep_backlog(coordinator->contacts, account->follower->stream.link) <
                     LSTEP_BULK_BACKLOG_BYTES)
            lstep_transmit(coordinator->contacts, account->follower->stream.link,
                           LSTEP_LANE_RELIABLE, &packet);
        else
            continue;
        account->waiting_version = coordinator->waiting_version;
    }
}

/* A few peers at a time, so that the traffic does not grow with the square of their number. */
static void tell_pings(lstep_coordinator_state *coordinator)
{
    const size_t count = coordinator->accounts.count;
    const lstep_round_trips *known = &coordinator->contacts->round_trips;
    /* Every peer's waits depend on it, so a rise does not wait for its turn. */
    if (lstep_timeout_for_us(coordinator->contacts, known->between_players_us) >
        lstep_timeout_for_us(coordinator->contacts, coordinator->round_trip_told_us) * 5 / 4)
        coordinator->pings_us = 0;
    if (count < 2 || !lstep_every(coordinator->context, &coordinator->pings_us, PINGS_US))
        return;
    coordinator->round_trip_told_us = known->between_players_us;
    lstep_packet packet = {.type = LSTEP_PACKET_PINGS,
                           .pings = {.between_players_us = known->between_players_us,
                                     .between_peers_us = known->between_peers_us}};
    lstep_pings *pings = &packet.pings;
    lstep_status_begin_pings(coordinator->replication, pings);
    for (; pings->count < lstep_min(count, LSTEP_PINGS_MAX); pings->count++) {
        const lstep_account *account = coordinator->accounts.items[coordinator->pinged++ % count];
        pings->peers[pings->count] = account->peer;
        pings->round_trips_us[pings->count] = account->follower->stream.round_trip_us;
        lstep_status_add_ping(coordinator->replication, account->follower, pings);
    }
    lstep_output_notice(coordinator->context, LSTEP_OUTPUT_PINGS, pings, sizeof *pings,
                        (lstep_bytes){0});
    LSTEP_EACH (account, coordinator->accounts)
        if ((*account)->follower->stream.link)
            lstep_transmit(coordinator->contacts, (*account)->follower->stream.link,
                           LSTEP_LANE_QUICK, &packet);
}

/* One that has not answered since this peer's freeze may have been closed at the other end. */
static bool has_no_stream(const lstep_coordinator_state *coordinator, const lstep_member *member)
{
    const lstep_account *account = lstep_account_of(coordinator, member->peer);
    return member->peer != coordinator->context->self &&
           !(account && account->follower->stream.link &&
             account->follower->answered_us >= coordinator->context->woke_us);
}

/* The other end has most likely closed a link that has been silent since this peer's freeze. */
static void drop_lapsed_link(lstep_coordinator_state *coordinator, lstep_peer peer)
{
    const lstep_context *context = coordinator->context;
    lstep_contact *contact = lstep_contact_of(coordinator->contacts, peer);
    if (contact && contact->heard_us < context->woke_us &&
        context->now_us > context->woke_us + lstep_peer_timeout_us(coordinator->contacts))
        lstep_hang_up(coordinator->replication, contact);
}

/* A member that was cut off may know of no peer that is still there; so one at a time is dialled,
 * and told who coordinates when the link opens. */
static void call_a_straggler(lstep_coordinator_state *coordinator)
{
    const lstep_match *match = &coordinator->log->match;
    const uint64_t age_us =
        coordinator->context->now_us - lstep_max(coordinator->since_us, coordinator->moved_us);
    /* Most dormant members have crashed, so after a while those are called only now and then. */
    const bool calls_dormant =
        age_us < CALL_DORMANT_US && (age_us < REST_US || age_us % REST_US < REST_US / 8);
    if (coordinator->context->now_us <
            coordinator->since_us + 2 * lstep_peer_timeout_us(coordinator->contacts) ||
        !lstep_every(coordinator->context, &coordinator->call_us, CALL_US))
        return;
    for (size_t tried = 0; tried < match->members.count; tried++) {
        const lstep_member *member =
            &match->members.items[coordinator->called++ % match->members.count];
        if (member->silent && (member->dormant ? calls_dormant : !member->departed) &&
            has_no_stream(coordinator, member)) {
            drop_lapsed_link(coordinator, member->peer);
            lstep_send_coordinator(coordinator->election,
                                   lstep_reach(coordinator->contacts, member->peer), member->peer);
            return;
        }
    }
}

/* Followers that have not found this coordinator may have missed the first word of it. */
static void call_stragglers(lstep_coordinator_state *coordinator)
{
    call_a_straggler(coordinator);
    if (coordinator->context->now_us >
        coordinator->since_us + 2 * lstep_peer_timeout_us(coordinator->contacts))
        return;
    LSTEP_EACH (account, coordinator->accounts)
        if (!(*account)->follower->stream.link && (*account)->peer != coordinator->context->self)
            lstep_send_coordinator(coordinator->election,
                                   lstep_contact_of(coordinator->contacts, (*account)->peer),
                                   (*account)->peer);
}

/* When all the others fall silent, this peer may have moved. Only they could have told it so. */
static void suspect_a_move(lstep_coordinator_state *coordinator)
{
    bool any_silent = false;
    bool any_heard = false;
    LSTEP_EACH (member, coordinator->log->match.members)
        if (member->peer != coordinator->context->self && !member->departed) {
            any_silent |= member->silent;
            any_heard |= !member->silent;
        }
    const bool hears_nobody = any_silent && !any_heard;
    if (hears_nobody && !coordinator->hears_nobody)
        coordinator->moved_us = coordinator->context->now_us;
    coordinator->hears_nobody = hears_nobody;
}

void lstep_coordinator_send_status(lstep_coordinator_state *coordinator)
{
    if (!coordinator->status_due)
        return;
    coordinator->status_due = false;
    tell_waiting(coordinator);
    tell_pings(coordinator);
    suspect_a_move(coordinator);
    /* Links lapse in a freeze, and with them what the others knew of a move. */
    if (coordinator->first_index > 1 || coordinator->moved_us || coordinator->context->woke_us)
        call_stragglers(coordinator);
}
