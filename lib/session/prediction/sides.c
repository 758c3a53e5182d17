/* What each side is expected to do: this peer's pending commands, and the others' hints. */
#include "match/aimed.h"
#include "match/seats.h"
#include "session/prediction/parts.h"

enum { LAPSE_TURNS = 4, HINTS_MAX = 1024 };

static lstep_predicted_side *find(const lstep_predictor *predictor, lstep_player player, size_t *at)
{
    LSTEP_BISECT(*at, predictor->sides.count, predictor->sides.items[*at].player < player);
    return *at < predictor->sides.count && predictor->sides.items[*at].player == player
               ? &predictor->sides.items[*at]
               : NULL;
}

static lstep_predicted_side *side_of(const lstep_predictor *predictor, lstep_player player)
{
    size_t at = 0;
    return find(predictor, player, &at);
}

static lstep_expected_command *command_at(const lstep_predicted_side *side, uint64_t number)
{
    return lstep_queue_at(&side->commands, number);
}

static void clear(lstep_predictor *predictor, lstep_predicted_side *side)
{
    if (lstep_queue_count(&side->inputs) || side->cursor > side->commands.first)
        lstep_predictor_doubt(predictor, predictor->verified);
    lstep_queue_restart(&side->inputs, 0);
    lstep_queue_restart(&side->commands, 0);
    side->cursor = 0;
}

void lstep_sides_clear(lstep_session *session)
{
    lstep_predictor *predictor = &session->predictor;
    LSTEP_EACH (side, predictor->sides) {
        clear(predictor, side);
        side->generation = 0;
    }
    predictor->sides_generation = predictor->own_end = 0;
}

void lstep_sides_free(lstep_session *session)
{
    lstep_predictor *predictor = &session->predictor;
    LSTEP_EACH (side, predictor->sides) {
        lstep_queue_free(&side->inputs);
        lstep_queue_free(&side->commands);
    }
    lstep_free(session->allocator, predictor->sides.items);
    lstep_free(session->allocator, predictor->unheard.items);
    lstep_decoder_free(&predictor->hints);
}

static bool follow_seat(lstep_session *session, const lstep_seat *seat, bool *keeps_own)
{
    lstep_predictor *predictor = &session->predictor;
    size_t at = 0;
    lstep_predicted_side *side = find(predictor, seat->shown.player, &at);
    if (!side) {
        const lstep_queue empty = lstep_queue_make(session->allocator, 0);
        if (!LSTEP_RESERVE(session->allocator, predictor->sides, predictor->sides.count + 1))
            return false;
        LSTEP_OPEN_GAP(predictor->sides, at);
        side = &predictor->sides.items[at];
        *side = (lstep_predicted_side){
            .player = seat->shown.player, .inputs = empty, .commands = empty};
    }
    if (side->generation == seat->generation)
        return true;
    *keeps_own &= side->driver != session->view.self;
    clear(predictor, side);
    side->generation = seat->generation;
    side->driver = lstep_seat_driver(&session->view.match, seat);
    side->logged_end = 0;
    return true;
}

static bool add_command(lstep_predicted_side *side, const lstep_item *item, lstep_id lasting)
{
    const size_t forward_bytes = item->forward_count * sizeof *item->forward_refs;
    lstep_expected_command *command = lstep_queue_add(
        &side->commands, 0,
        sizeof *command + lstep_command_weight(item->bytes.size, item->ref_count) + forward_bytes);
    if (!command)
        return false;
    *command = (lstep_expected_command){.ticket = item->head.number,
                                        .aim = item->head.turn,
                                        .lasting = lasting,
                                        .create_count = item->create_count,
                                        .ref_count = (uint32_t)item->ref_count,
                                        .forward_count = (uint32_t)item->forward_count,
                                        .payload_size = (uint32_t)item->bytes.size};
    lstep_copy(lstep_expected_refs(command), item->refs, item->ref_count * sizeof *item->refs);
    lstep_copy(lstep_expected_forwards(command), item->forward_refs, forward_bytes);
    lstep_copy(lstep_expected_payload(command), item->bytes.data, item->bytes.size);
    return true;
}

static bool add_own(lstep_session *session, uint64_t ticket)
{
    lstep_pending_command *pending = lstep_pending_at(&session->pending, ticket);
    lstep_predicted_side *side = side_of(&session->predictor, pending->player);
    if (pending->state > LSTEP_PENDING_SENT || pending->lost || !side ||
        lstep_own_side_of(&session->pending, pending->player)->stale)
        return true;
    lstep_predictor_doubt(&session->predictor, pending->turn);
    return add_command(
        side,
        &(lstep_item){.head = {.number = ticket, .turn = pending->turn},
                      .bytes = {lstep_pending_payload(pending), pending->payload_size},
                      .create_count = pending->create_count,
                      .refs = lstep_pending_refs(pending),
                      .ref_count = pending->ref_count},
        pending->base);
}

bool lstep_sides_follow(lstep_session *session)
{
    lstep_predictor *predictor = &session->predictor;
    const lstep_match *match = &session->view.match;
    const lstep_queue *own = &session->pending.commands;
    bool keeps_own = true;
    if (predictor->sides_generation != match->last_generation)
        LSTEP_EACH (seat, match->seats)
            if (!lstep_session_allocated(session, follow_seat(session, seat, &keeps_own)))
                return true;
    predictor->sides_generation = match->last_generation;
    for (uint64_t ticket = lstep_max(predictor->own_end, own->first); ticket < lstep_queue_end(own);
         ticket++)
        (void)lstep_session_allocated(session, add_own(session, ticket));
    predictor->own_end = lstep_queue_end(own);
    return keeps_own;
}

static bool is_unheard(const lstep_predictor *predictor, lstep_peer peer)
{
    LSTEP_EACH (each, predictor->unheard)
        if (*each == peer)
            return true;
    return false;
}

static void stop_hearing(lstep_session *session, lstep_peer peer)
{
    lstep_predictor *predictor = &session->predictor;
    for (size_t at = predictor->unheard.count; at--;)
        if (!lstep_match_member(&session->view.match, predictor->unheard.items[at]))
            LSTEP_REMOVE(predictor->unheard, at);
    (void)lstep_session_allocated(session,
                                  LSTEP_PUSH(session->allocator, predictor->unheard, peer));
    LSTEP_EACH (side, predictor->sides)
        if (side->driver == peer)
            clear(predictor, side);
}

/* Hints are repeated, and may come on two links. */
static bool is_news(const lstep_session *session, const lstep_predicted_side *side,
                    const lstep_item *item)
{
    const lstep_match *match = &session->view.match;
    const lstep_queue *known =
        item->head.type == LSTEP_ITEM_INPUT ? &side->inputs : &side->commands;
    const size_t count = lstep_queue_count(known);
    const uint64_t last = lstep_queue_end(known) - 1;
    if (count >= HINTS_MAX || item->head.turn + LAPSE_TURNS < match->next_turn ||
        item->head.turn > match->next_turn + LSTEP_TURNS_AHEAD_MAX)
        return false;
    if (item->head.type == LSTEP_ITEM_INPUT)
        return item->head.turn >= side->logged_end &&
               (!count || item->head.turn > lstep_aim_at(known, last));
    return item->head.number > (count
                                    ? command_at(side, last)->ticket
                                    : lstep_match_last_ticket(match, side->driver, side->player)) &&
           !lstep_command_fits(&match->rules.limits, item->bytes.size, item->ref_count,
                               item->create_count, NULL);
}

void lstep_predictor_take_hint(lstep_session *session, lstep_peer from, lstep_bytes bytes)
{
    lstep_predictor *predictor = &session->predictor;
    lstep_item item;
    if (!lstep_predictor_leads(session) || is_unheard(predictor, from))
        return;
    const lstep_result result = lstep_item_decode(&predictor->hints, bytes, NULL, &item);
    if (!lstep_session_allocated(session, result != LSTEP_ERR_MEMORY) || result ||
        !lstep_item_is_aimed(&item.head))
        return;
    const lstep_seat *seat = lstep_match_seat(&session->view.match, item.head.player);
    lstep_predicted_side *side = side_of(predictor, item.head.player);
    if (!side || !seat || side->driver != from || side->generation != item.head.generation ||
        seat->generation != side->generation || !lstep_seat_holds_input(seat) ||
        !is_news(session, side, &item))
        return;
    lstep_predictor_doubt(predictor, item.head.turn);
    (void)lstep_session_allocated(
        session, item.head.type == LSTEP_ITEM_INPUT
                     ? lstep_aimed_add(&side->inputs, item.head.turn, lstep_input_trim(item.bytes))
                     : add_command(side, &item, LSTEP_ID_NONE));
}

/* These two drop the hints that the log has overtaken. False if one was not true. */

static bool take_input(lstep_predicted_side *side, const lstep_command *change, uint64_t turn)
{
    const uint64_t aim = turn - lstep_min(turn, change->ticket);
    uint64_t number = 0;
    side->logged_end = aim + 1;
    if (!lstep_aimed_find(&side->inputs, aim, &number))
        return true;
    const bool is_true =
        lstep_aim_at(&side->inputs, number) != aim || change->ticket == LSTEP_LATENESS_MAX ||
        lstep_same_bytes(lstep_aimed_bytes(&side->inputs, number), lstep_command_payload(change));
    lstep_queue_drop_before(&side->inputs, number + 1);
    return is_true;
}

static void drop_oldest_command(lstep_predicted_side *side)
{
    lstep_queue_drop_before(&side->commands, side->commands.first + 1);
    side->cursor = lstep_max(side->cursor, side->commands.first);
}

static bool take_command(lstep_predicted_side *side, const lstep_command *command)
{
    bool is_true = true;
    for (; lstep_queue_count(&side->commands); drop_oldest_command(side)) {
        lstep_expected_command *expected = command_at(side, side->commands.first);
        if (expected->ticket > command->ticket)
            break;
        if (expected->ticket == command->ticket)
            is_true = expected->create_count == command->create_count &&
                      expected->ref_count == command->ref_count &&
                      lstep_same_bytes(
                          (lstep_bytes){lstep_expected_payload(expected), expected->payload_size},
                          lstep_command_payload(command));
    }
    return is_true;
}

static void lapse(lstep_predictor *predictor, lstep_predicted_side *side, uint64_t turn)
{
    while (lstep_queue_count(&side->inputs) &&
           lstep_aim_at(&side->inputs, side->inputs.first) + LAPSE_TURNS <= turn) {
        lstep_queue_drop_before(&side->inputs, side->inputs.first + 1);
        lstep_predictor_doubt(predictor, turn);
    }
    while (lstep_queue_count(&side->commands) &&
           command_at(side, side->commands.first)->aim + LAPSE_TURNS <= turn) {
        drop_oldest_command(side);
        lstep_predictor_doubt(predictor, turn);
    }
}

void lstep_sides_take_turn(lstep_session *session, const lstep_entry *turn)
{
    lstep_predictor *predictor = &session->predictor;
    const uint64_t number = session->view.match.next_turn - 1;
    for (size_t i = 0; i < turn->command_count; i++) {
        const lstep_command *command = &turn->commands[i];
        lstep_predicted_side *side = side_of(predictor, command->player);
        if (side &&
            !(lstep_command_is_input(command) ? take_input(side, command, number)
                                              : take_command(side, command)) &&
            side->driver != session->view.self)
            stop_hearing(session, side->driver);
    }
    for (size_t i = 0; i < turn->shown_count; i++) {
        lstep_predicted_side *side = side_of(predictor, turn->shown[i]);
        if (side && side->driver != session->view.self)
            clear(predictor, side);
    }
    LSTEP_EACH (side, predictor->sides)
        if (side->driver != session->view.self)
            lapse(predictor, side, number);
}

void lstep_sides_rewind(lstep_predictor *predictor, uint64_t turn)
{
    LSTEP_EACH (side, predictor->sides)
        while (side->cursor > side->commands.first &&
               command_at(side, side->cursor - 1)->ran_turn >= turn)
            side->cursor--;
}
