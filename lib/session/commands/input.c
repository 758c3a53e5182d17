#include "match/aimed.h"
#include "match/seats.h"
#include "platform/clock.h"
#include "session/session.h"

/* With no turn for this long, the schedule is no guide, and input would only pile up. */
enum { OVERDUE_US = 100000 };

void lstep_input_free(lstep_session *session)
{
    LSTEP_EACH (side, session->input.sides)
        lstep_queue_free(&side->sent);
    lstep_free(session->allocator, session->input.sides.items);
}

static lstep_side_input *side_of(const lstep_session *session, lstep_player player, size_t *at)
{
    const lstep_own_input *input = &session->input;
    LSTEP_BISECT(*at, input->sides.count, input->sides.items[*at].wanted.player < player);
    return *at < input->sides.count && input->sides.items[*at].wanted.player == player
               ? &input->sides.items[*at]
               : NULL;
}

static bool is_current(const lstep_session *session, const lstep_side_input *side)
{
    const lstep_own_side *own =
        &session->pending.sides[side->wanted.player - LSTEP_PLAYER_PLAYABLE_MIN];
    return own->driven && !own->stale && own->generation == side->wanted.generation;
}

bool lstep_input_set(lstep_session *session, lstep_player player, lstep_bytes input)
{
    size_t at = 0;
    lstep_side_input *side = side_of(session, player, &at);
    if (!side) {
        if (!LSTEP_RESERVE(session->allocator, session->input.sides,
                           session->input.sides.count + 1))
            return false;
        LSTEP_OPEN_GAP(session->input.sides, at);
        side = &session->input.sides.items[at];
        *side = (lstep_side_input){.wanted.player = player,
                                   .sent = lstep_queue_make(session->allocator, 0)};
    }
    if (!is_current(session, side))
        lstep_queue_restart(&side->sent, 0);
    input = lstep_input_trim(input);
    side->wanted =
        (lstep_held_input){.generation = lstep_own_side_of(&session->pending, player)->generation,
                           .player = player,
                           .size = (uint32_t)input.size};
    lstep_copy(side->wanted.bytes, input.data, input.size);
    side->is_unsent = !lstep_same_bytes(
        input, lstep_queue_count(&side->sent)
                   ? lstep_aimed_bytes(&side->sent, lstep_queue_end(&side->sent) - 1)
                   : (lstep_bytes){0});
    return true;
}

const lstep_queue *lstep_input_sent(const lstep_session *session, lstep_player player)
{
    size_t at = 0;
    const lstep_side_input *side = side_of(session, player, &at);
    return side && is_current(session, side) ? &side->sent : NULL;
}

void lstep_input_count_late(lstep_session *session)
{
    session->input.late_count++;
}

static bool has_change(const lstep_session *session, const lstep_side_input *side)
{
    return side && side->is_unsent && is_current(session, side);
}

static uint64_t first_free_aim(const lstep_side_input *side)
{
    return lstep_queue_count(&side->sent)
               ? lstep_aim_at(&side->sent, lstep_queue_end(&side->sent) - 1) + 1
               : 0;
}

static bool send(lstep_session *session, lstep_side_input *side, uint64_t aim)
{
    const lstep_item item = {
        .head = {LSTEP_ITEM_INPUT, side->wanted.player, side->wanted.generation, 0, aim},
        .bytes = {side->wanted.bytes, side->wanted.size}};
    lstep_aimed_forget(&side->sent, session->view.match.next_turn);
    if (!lstep_post_item(session, LSTEP_INPUT_ITEM, &item) ||
        !lstep_aimed_add(&side->sent, aim, item.bytes))
        return false;
    side->is_unsent = false;
    return true;
}

bool lstep_input_send_with_end(lstep_session *session, lstep_player player, uint64_t turn)
{
    size_t at = 0;
    lstep_side_input *side = side_of(session, player, &at);
    return !has_change(session, side) || send(session, side, turn);
}

bool lstep_input_send_aimed(lstep_session *session, uint64_t aim)
{
    LSTEP_EACH (side, session->input.sides)
        if (has_change(session, side) && aim >= first_free_aim(side) && !send(session, side, aim))
            return false;
    return true;
}

static uint64_t reachable_turn(const lstep_session *session, uint64_t now_us)
{
    const lstep_schedule *schedule = &session->inbox.outputs.status.schedule;
    const uint64_t next_turn = lstep_max(schedule->next_turn, session->view.match.next_turn);
    if (!schedule->period_us)
        return next_turn;
    const uint64_t lead_us = schedule->repeats_us + LSTEP_DEADLINE_MARGIN_US;
    const uint64_t ahead_max =
        (schedule->round_trip_us * UINT64_C(5) / 4 + lead_us + OVERDUE_US) / schedule->period_us +
        1;
    return lstep_min(
        lstep_max(lstep_first_turn_from(schedule->origin_us, schedule->period_us, now_us + lead_us),
                  next_turn),
        next_turn + ahead_max);
}

static bool send_by_clock(lstep_session *session, lstep_side_input *side)
{
    const uint64_t now_us = lstep_clock_us();
    const uint64_t half_turn_us = lstep_match_period_us(&session->view.match) / 2;
    const uint64_t reachable = reachable_turn(session, now_us);
    const uint64_t aim = lstep_max(reachable, first_free_aim(side));
    /* Two frames in a row can fall before one deadline, and both should count. */
    if (aim > reachable + (now_us >= side->sent_us + half_turn_us)) {
        lstep_session_wake_at(session,
                              lstep_min(session->context.idle_until_us, now_us + half_turn_us + 1));
        return true;
    }
    side->sent_us = now_us;
    return send(session, side, aim);
}

bool lstep_input_send_unpredicted(lstep_session *session)
{
    const lstep_match *match = &session->view.match;
    LSTEP_EACH (side, session->input.sides) {
        const lstep_seat *seat =
            has_change(session, side) ? lstep_match_seat(match, side->wanted.player) : NULL;
        if (!seat || lstep_seat_ends_turns(match, seat))
            continue;
        if (!(match->options.mode == LSTEP_MODE_CLOCK ? send_by_clock(session, side)
                                                      : send(session, side, match->next_turn)))
            return false;
    }
    return true;
}
