/* When the coordinator seals a turn: on the clock, or once every awaited side has ended it or run
 * out of time. After a freeze it seals nothing until a quorum has answered. */
#include "match/seats.h"
#include "protocol/coordinator/parts.h"

/* After a longer stall the clock starts afresh, and does not race to make the turns up. */
enum { TURNS_A_STEP = 64, LATE_TURNS_MAX = 4, LATE_US_MAX = 50000 };
enum { EXCUSED_US = 2000000 };

/* Paced play goes on without a side whose peer is silent or being repaired, or that has just
 * changed hands. It waits again once the side has got ahead, or has had time to. */
static void excuse_sides(lstep_coordinator_state *coordinator)
{
    const lstep_match *match = &coordinator->log->match;
    LSTEP_EACH (seat, match->seats) {
        lstep_side_queue *side = lstep_side_queue_of(coordinator, seat->shown.player);
        const lstep_member *driver = lstep_match_member(match, lstep_seat_driver(match, seat));
        const bool is_repaired =
            driver && driver->desync_index && match->rules.flags & LSTEP_SNAPSHOTS;
        if (!driver || driver->silent || is_repaired || seat->changing ||
            seat->shown.state == LSTEP_SIDE_ABSENT)
            side->excused_until_us =
                coordinator->context->now_us + EXCUSED_US + lstep_timeout_us(coordinator->contacts);
        else if (side->excused_until_us &&
                 (side->ended > match->next_turn + 1 ||
                  lstep_is_due(coordinator->context, side->excused_until_us)))
            side->excused_until_us = 0;
    }
}

static bool is_awaited(const lstep_coordinator_state *coordinator, const lstep_seat *seat)
{
    const lstep_match *match = &coordinator->log->match;
    return lstep_seat_is_awaited(match, seat) &&
           !(lstep_match_is_paced(match) &&
             lstep_side_queue_of(coordinator, seat->shown.player)->excused_until_us);
}

static bool holds_turn_up(const lstep_coordinator_state *coordinator, const lstep_seat *seat)
{
    return is_awaited(coordinator, seat) &&
           lstep_side_queue_of(coordinator, seat->shown.player)->ended <=
               coordinator->log->match.next_turn;
}

uint64_t lstep_turn_deadline_us(const lstep_coordinator_state *coordinator)
{
    const lstep_match *match = &coordinator->log->match;
    if (!match->options.turn_deadline_ms || !coordinator->opened_us ||
        (match->refereed && match->next_turn % 2))
        return UINT64_MAX;
    return coordinator->context->now_us + lstep_turn_time_left_us(coordinator->replication);
}

/* A player may have ended the turn in time, and not yet have told a new coordinator. */
static bool has_yet_to_report(const lstep_coordinator_state *coordinator, const lstep_seat *seat)
{
    const lstep_member *owner = lstep_match_present(&coordinator->log->match, seat->owner);
    const lstep_account *account = lstep_account_of(coordinator, seat->owner);
    return coordinator->context->now_us <
               coordinator->since_us + 4 * lstep_timeout_us(coordinator->contacts) &&
           owner && account && !owner->silent && owner->peer != coordinator->context->self &&
           (!account->follower->answered_us ||
            account->follower->stream.announced > account->follower->stream.received);
}

bool lstep_list_awaited(const lstep_coordinator_state *coordinator, lstep_wait_list *list)
{
    const lstep_match *match = &coordinator->log->match;
    *list = (lstep_wait_list){
        .round = match->round, .turn = match->next_turn, .loading = lstep_match_is_loading(match)};
    bool any = false;
    LSTEP_EACH (seat, match->seats) {
        const unsigned bit = (unsigned)(seat->shown.player - LSTEP_PLAYER_PLAYABLE_MIN);
        if (list->loading ? lstep_seat_is_loading(match, seat) : holds_turn_up(coordinator, seat)) {
            list->players[bit / 8] |= (uint8_t)(1U << bit % 8);
            any = true;
        }
    }
    return any;
}

static bool all_have_ended(lstep_coordinator_state *coordinator)
{
    bool anyone_awaited = false;
    if (lstep_awaits_unsealed(coordinator))
        return false;
    LSTEP_EACH (seat, coordinator->log->match.seats) {
        if (holds_turn_up(coordinator, seat) &&
            (!lstep_is_due(coordinator->context, lstep_turn_deadline_us(coordinator)) ||
             has_yet_to_report(coordinator, seat)))
            return false;
        anyone_awaited |= lstep_seat_is_awaited(&coordinator->log->match, seat);
    }
    return anyone_awaited || lstep_turn_has_content(coordinator) ||
           (coordinator->log->match.refereed && coordinator->log->match.next_turn % 2);
}

/* A change in a turn would have the side sit that turn out. */
static void return_sides(lstep_coordinator_state *coordinator)
{
    LSTEP_EACH (seat, coordinator->log->match.seats)
        if (seat->changing && lstep_seat_can_return(&coordinator->log->match, seat) &&
            !lstep_seat_lingers(coordinator, seat) && lstep_may_append(coordinator))
            (void)lstep_append(coordinator, &(lstep_entry){.type = LSTEP_ENTRY_RETURN,
                                                           .player = seat->shown.player});
}

/* A host that coordinates has nobody's snapshot to skip to, and others skip only to its own. So
 * nothing but waiting for its game bounds the log. */
static bool awaits_own_game(const lstep_coordinator_state *coordinator)
{
    const lstep_match *match = &coordinator->log->match;
    return match->host == coordinator->context->self && match->rules.flags & LSTEP_SNAPSHOTS &&
           lstep_lag_is_heavy(coordinator->replication);
}

static bool seal_if_due(lstep_coordinator_state *coordinator)
{
    const lstep_match *match = &coordinator->log->match;
    lstep_turn_timer_tick(coordinator->replication);
    if (lstep_match_is_paced(match))
        excuse_sides(coordinator);
    if (match->options.mode == LSTEP_MODE_WAIT)
        return_sides(coordinator);
    if (!lstep_may_append(coordinator) || !lstep_match_started(match) || match->paused ||
        lstep_match_is_loading(match) || lstep_match_stands_empty(match) ||
        awaits_own_game(coordinator)) {
        coordinator->opened_us = 0;
        coordinator->makes_up_turns = false;
        return false;
    }
    if (!lstep_take_up_clock(coordinator))
        return false;
    if (!coordinator->opened_us)
        coordinator->opened_us = coordinator->context->now_us;
    const bool waits = match->options.mode == LSTEP_MODE_WAIT;
    const uint64_t period_us = lstep_match_period_us(match);
    const uint64_t due_us =
        coordinator->sealed_us ? coordinator->sealed_us + period_us : coordinator->context->now_us;
    if (coordinator->thawed_us || !lstep_is_due(coordinator->context, due_us) ||
        (waits && !all_have_ended(coordinator)))
        return false;
    const uint64_t slack_us =
        waits ? period_us / 4 : lstep_max(LATE_TURNS_MAX * period_us, LATE_US_MAX);
    const bool was_stopped = coordinator->opened_us > due_us + period_us && !waits;
    const bool restarts = coordinator->context->now_us - due_us > slack_us || was_stopped;
    coordinator->makes_up_turns &= restarts;
    coordinator->sealed_us =
        restarts && !coordinator->makes_up_turns ? coordinator->context->now_us : due_us;
    coordinator->opened_us = coordinator->sealed_us;
    lstep_seal_turn(coordinator);
    lstep_deadlines_take_seal(coordinator->replication, coordinator->sealed_us,
                              coordinator->median_us);
    return true;
}

void lstep_turns_step(lstep_coordinator_state *coordinator)
{
    for (int turns = 0; turns < TURNS_A_STEP; turns++)
        if (!seal_if_due(coordinator))
            return;
    lstep_wake_at(coordinator->context, coordinator->context->now_us);
}
