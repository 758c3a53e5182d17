/* A queue holds one driver's commands for one ownership generation, in the order of their tickets.
 * A ticket that is not higher than the last is a resend, and is dropped. */
#include "match/aimed.h"
#include "match/requests.h"
#include "match/seats.h"
#include "protocol/coordinator/parts.h"

uint64_t lstep_side_queue_find(const lstep_side_queue *side, uint64_t ticket)
{
    const lstep_queue *queue = &side->commands;
    if (!lstep_queue_count(queue))
        return lstep_queue_end(queue);
    /* Tickets have no gaps unless the peer drives several sides. */
    size_t at = ticket - ((lstep_queued *)lstep_queue_at(queue, queue->first))->ticket;
    if (at < lstep_queue_count(queue) &&
        ((lstep_queued *)lstep_queue_at(queue, queue->first + at))->ticket == ticket)
        return queue->first + at;
    LSTEP_BISECT(at, lstep_queue_count(queue),
                 ((lstep_queued *)lstep_queue_at(queue, queue->first + at))->ticket < ticket);
    const uint64_t number = queue->first + at;
    if (number < lstep_queue_end(queue) &&
        ((lstep_queued *)lstep_queue_at(queue, number))->ticket == ticket)
        return number;
    return lstep_queue_end(queue);
}

void lstep_side_queue_release(lstep_coordinator_state *coordinator, lstep_side_queue *side,
                              uint64_t end)
{
    lstep_account *sender = lstep_account_of(coordinator, side->driver);
    for (uint64_t number = side->commands.first; sender && number < end; number++) {
        const lstep_queued *command = lstep_queue_at(&side->commands, number);
        LSTEP_ASSERT(sender->queued_commands > 0);
        sender->queued_commands--;
        sender->queued_bytes -= lstep_command_weight(command->payload_size, command->ref_count);
    }
    lstep_queue_drop_before(&side->commands, end);
}

void lstep_side_queues_drop_stale(lstep_coordinator_state *coordinator)
{
    for (lstep_player player = LSTEP_PLAYER_PLAYABLE_MIN; player < LSTEP_PLAYER_END; player++) {
        lstep_side_queue *side = lstep_side_queue_of(coordinator, player);
        const lstep_seat *seat =
            side->generation ? lstep_match_seat(&coordinator->log->match, player) : NULL;
        if (side->generation && (!seat || seat->generation != side->generation)) {
            lstep_side_queue_release(coordinator, side, lstep_queue_end(&side->commands));
            lstep_queue_restart(&side->inputs, 0);
            side->generation = side->ended = 0;
        }
    }
}

/* Null if the item comes too late, as an honest one may. */
static lstep_side_queue *side_for(lstep_coordinator_state *coordinator, lstep_account *sender,
                                  const lstep_item_head *head, bool passed_on)
{
    const lstep_match *match = &coordinator->log->match;
    const lstep_seat *seat = lstep_match_seat(match, head->player);
    if (!seat || !lstep_match_started(match) || seat->generation > head->generation)
        return NULL;
    if (seat->generation < head->generation || lstep_seat_driver(match, seat) != sender->peer) {
        if (!passed_on)
            lstep_offend(coordinator, sender, "it gave commands for a side that is not its own");
        return NULL;
    }
    if (seat->changing && !passed_on)
        return NULL;
    lstep_side_queue *side = lstep_side_queue_of(coordinator, head->player);
    if (!side->generation) {
        side->generation = seat->generation;
        side->driver = sender->peer;
        side->last_ticket = lstep_match_last_ticket(match, sender->peer, head->player);
    }
    return side;
}

static uint64_t within_reach(const lstep_coordinator_state *coordinator, uint64_t turn)
{
    return lstep_min(turn, coordinator->log->match.next_turn + LSTEP_TURNS_AHEAD_MAX + 2);
}

/* `passed_on` if it came from the last coordinator, so that its author is not to blame for it. */
static void queue_command(lstep_coordinator_state *coordinator, lstep_account *sender,
                          lstep_side_queue *side, const lstep_item *item, bool passed_on)
{
    const lstep_limits *limits = &coordinator->log->match.rules.limits;
    const size_t weight = lstep_command_weight(item->bytes.size, item->ref_count);
    lstep_failure excess;
    if (item->head.number <= side->last_ticket)
        return;
    if (lstep_command_fits(limits, item->bytes.size, item->ref_count, item->create_count,
                           &excess)) {
        if (!passed_on)
            lstep_offend(coordinator, sender, excess.text);
        return;
    }
    if (sender->queued_commands >= limits->pending_commands_max ||
        (sender->queued_commands && sender->queued_bytes + weight > limits->pending_bytes_max)) {
        if (!passed_on)
            lstep_offend(coordinator, sender,
                         "it went past pending_commands_max or pending_bytes_max");
        return;
    }
    const size_t forward_bytes = item->forward_count * sizeof *item->forward_refs;
    lstep_queued *command =
        lstep_queue_add(&side->commands, 0, sizeof *command + weight + forward_bytes);
    if (!lstep_allocated(coordinator->context, command != NULL))
        return;
    *command = (lstep_queued){.ticket = item->head.number,
                              .turn = within_reach(coordinator, item->head.turn),
                              .create_count = item->create_count,
                              .ref_count = (uint32_t)item->ref_count,
                              .forward_count = (uint32_t)item->forward_count,
                              .payload_size = (uint32_t)item->bytes.size};
    lstep_copy(lstep_queued_refs(command), item->refs, item->ref_count * sizeof *item->refs);
    lstep_copy(lstep_queued_forwards(command), item->forward_refs, forward_bytes);
    lstep_copy(lstep_queued_payload(command), item->bytes.data, item->bytes.size);
    side->last_ticket = command->ticket;
    sender->queued_commands++;
    sender->queued_bytes += weight;
}

void lstep_side_queue_take(lstep_coordinator_state *coordinator, lstep_account *sender,
                           const lstep_item *item, bool passed_on)
{
    lstep_side_queue *side = side_for(coordinator, sender, &item->head, passed_on);
    if (!side)
        return;
    sender->has_given_commands = true;
    if (item->head.type == LSTEP_ITEM_COMMAND) {
        queue_command(coordinator, sender, side, item, passed_on);
    } else if (item->head.type == LSTEP_ITEM_END) {
        side->ended = within_reach(coordinator, item->head.turn);
    } else if (item->head.type == LSTEP_ITEM_INPUT) {
        side->awaits_inputs =
            !passed_on && !sender->has_told_present && sender->peer != coordinator->context->self;
        lstep_aimed_forget(&side->inputs, coordinator->log->match.next_turn);
        (void)lstep_allocated(coordinator->context,
                              lstep_aimed_add(&side->inputs,
                                              within_reach(coordinator, item->head.turn),
                                              lstep_input_trim(item->bytes)));
    } else {
        const uint64_t number = lstep_side_queue_find(side, item->head.number);
        if (number < lstep_queue_end(&side->commands))
            ((lstep_queued *)lstep_queue_at(&side->commands, number))->cancelled = true;
    }
}
