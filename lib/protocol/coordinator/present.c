/* Where a new coordinator's clock starts. Predicting games have run on since the last turn, so it
 * takes up their clock, and at once seals the turns that they are ahead. */
#include "protocol/coordinator/median.h"
#include "protocol/coordinator/parts.h"

enum { STRAGGLERS_US = 40000, GAP_US_MAX = 2500000 };

static bool is_awaited(const lstep_coordinator_state *coordinator, const lstep_member *member)
{
    return member && member->predicts && member->seat_count && !member->silent &&
           member->peer != coordinator->lost && member->peer != coordinator->leaver;
}

void lstep_take_present(lstep_coordinator_state *coordinator, lstep_account *account, uint64_t turn)
{
    account->present_turn = turn;
    account->present_us = coordinator->context->now_us;
    if (account->has_told_present)
        return;
    account->has_told_present = true;
    LSTEP_EACH (seat, coordinator->log->match.seats) {
        lstep_side_queue *side = lstep_side_queue_of(coordinator, seat->shown.player);
        side->awaits_inputs &= side->driver != account->peer;
    }
}

/* One that is far away is not waited for. */
static bool has_heard_enough(lstep_coordinator_state *coordinator)
{
    size_t awaited = 0;
    size_t heard = 0;
    LSTEP_EACH (account, coordinator->accounts) {
        if (!is_awaited(coordinator,
                        lstep_match_present(&coordinator->log->match, (*account)->peer)) ||
            (*account)->peer == coordinator->context->self)
            continue;
        awaited++;
        heard += (*account)->has_told_present;
    }
    if (2 * heard >= awaited && !coordinator->half_present_us)
        coordinator->half_present_us = coordinator->context->now_us;
    return heard == awaited ||
           lstep_is_due(coordinator->context,
                        coordinator->half_present_us
                            ? coordinator->half_present_us + STRAGGLERS_US
                            : coordinator->since_us + lstep_timeout_us(coordinator->contacts));
}

/* How long ago the next turn was due, going by one game. */
static uint64_t gap_for(const lstep_coordinator_state *coordinator, const lstep_account *account)
{
    const lstep_match *match = &coordinator->log->match;
    const uint64_t turns = lstep_min(
        account->present_turn - lstep_min(account->present_turn, match->next_turn), GAP_US_MAX);
    const uint64_t gap_us =
        turns * lstep_match_period_us(match) + coordinator->context->now_us - account->present_us;
    return lstep_min(gap_us - lstep_min(gap_us, lstep_usual_lead_us(match)), GAP_US_MAX);
}

bool lstep_take_up_clock(lstep_coordinator_state *coordinator)
{
    const lstep_match *match = &coordinator->log->match;
    const uint64_t now_us = coordinator->context->now_us;
    if (coordinator->sealed_us || !lstep_match_is_ticking(match) ||
        now_us > coordinator->since_us + 2 * lstep_timeout_us(coordinator->contacts))
        return true;
    if (!has_heard_enough(coordinator))
        return false;
    lstep_median gaps = {0};
    LSTEP_EACH (account, coordinator->accounts)
        if ((*account)->present_turn)
            lstep_median_add(&gaps, (uint32_t)gap_for(coordinator, *account));
    const uint64_t since_us = lstep_median_of(&gaps) + lstep_match_period_us(match);
    coordinator->makes_up_turns = gaps.count && now_us > since_us;
    coordinator->sealed_us = coordinator->makes_up_turns ? now_us - since_us : 0;
    return true;
}
