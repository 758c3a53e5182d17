/* Commands and ends of turns that a coordinator had taken and not sealed. Their authors may be gone
 * and unable to send them again, so it passes them to the next coordinator, and to nobody else.
 * They hold only if that one goes on from the very end of the old log: a cut may have undone
 * commands that came before them. */
#include "match/aimed.h"
#include "protocol/coordinator/parts.h"

/* Beyond the commands' own bytes: their references may be wide, and each has a head. */
enum { WIDENING = 3, ITEM_OVERHEAD = 96 };
enum { LATE_TIMEOUTS = 8 };

/* Null unless a player's side has something that must outlast this coordinator. */
static const lstep_side_queue *unsealed_of(const lstep_coordinator_state *coordinator,
                                           const lstep_seat *seat)
{
    const lstep_side_queue *side = lstep_side_queue_of(coordinator, seat->shown.player);
    return seat->shown.peer && side->generation == seat->generation &&
                   (lstep_queue_count(&side->commands) ||
                    side->ended > coordinator->log->match.next_turn)
               ? side
               : NULL;
}

bool lstep_has_unsealed(const lstep_coordinator_state *coordinator)
{
    LSTEP_EACH (seat, coordinator->log->match.seats)
        if (unsealed_of(coordinator, seat))
            return true;
    return false;
}

/* With no `inner` item it marks the end of all. */
static void keep(lstep_coordinator_state *coordinator, lstep_peer author, const lstep_item *inner)
{
    lstep_item outer = {.head.type = LSTEP_ITEM_UNSEALED,
                        .author = author,
                        .log_end = lstep_match_log_end(&coordinator->log->match)};
    if (inner &&
        !lstep_allocated(coordinator->context, lstep_item_encode(&coordinator->scratch, inner)))
        return;
    if (inner)
        outer.bytes = lstep_buffer_bytes(&coordinator->scratch);
    lstep_outbox_add_unsealed(coordinator->replication, &outer);
}

static void keep_side(lstep_coordinator_state *coordinator, lstep_player player,
                      const lstep_side_queue *side)
{
    const lstep_queue *commands = &side->commands;
    for (uint64_t number = commands->first; number < lstep_queue_end(commands); number++) {
        lstep_queued *command = lstep_queue_at(commands, number);
        lstep_item item = {
            .head = {LSTEP_ITEM_COMMAND, player, side->generation, command->ticket, command->turn},
            .bytes = {lstep_queued_payload(command), command->payload_size},
            .create_count = command->create_count,
            .refs = lstep_queued_refs(command),
            .ref_count = command->ref_count,
            .forward_refs = lstep_queued_forwards(command),
            .forward_count = command->forward_count};
        keep(coordinator, side->driver, &item);
        item.head.type = LSTEP_ITEM_CANCEL;
        if (command->cancelled)
            keep(coordinator, side->driver, &item);
    }
    for (uint64_t number = side->inputs.first; number < lstep_queue_end(&side->inputs); number++)
        keep(coordinator, side->driver,
             &(lstep_item){.head = {LSTEP_ITEM_INPUT, player, side->generation, 0,
                                    lstep_aim_at(&side->inputs, number)},
                           .bytes = lstep_aimed_bytes(&side->inputs, number)});
    keep(coordinator, side->driver,
         &(lstep_item){.head = {LSTEP_ITEM_END, player, side->generation, 0, side->ended}});
}

void lstep_coordinator_keep_unsealed(lstep_coordinator_state *coordinator)
{
    lstep_outbox_clear_unsealed(coordinator->replication);
    LSTEP_EACH (author, coordinator->accounts)
        LSTEP_EACH (seat, coordinator->log->match.seats)
            if (seat->shown.peer == (*author)->peer && unsealed_of(coordinator, seat))
                keep_side(coordinator, seat->shown.player, unsealed_of(coordinator, seat));
    if (lstep_queue_count(&coordinator->replication->outbox.unsealed) ||
        coordinator->log->match.successor)
        keep(coordinator, LSTEP_PEER_NONE, NULL);
}

bool lstep_awaits_unsealed(const lstep_coordinator_state *coordinator)
{
    const lstep_handover *handover = &coordinator->handover;
    const lstep_account *last =
        handover->awaited ? lstep_account_of(coordinator, handover->from) : NULL;
    const lstep_member *member =
        last ? lstep_match_member(&coordinator->log->match, last->peer) : NULL;
    return member && !member->silent && !last->offended &&
           coordinator->context->now_us <
               lstep_follower_heard_us(last->follower) + coordinator->context->silence_us;
}

static void take_gathered(lstep_coordinator_state *coordinator)
{
    lstep_handover *handover = &coordinator->handover;
    lstep_queue *items = &handover->items;
    const lstep_member *member = lstep_match_member(&coordinator->log->match, handover->author);
    if (member && lstep_queue_count(items) && !lstep_account_of(coordinator, member->peer))
        lstep_enrol(coordinator, member->peer);
    lstep_account *author = lstep_account_of(coordinator, handover->author);
    /* What the author has sent here itself is newer, and complete. */
    const bool wanted = author && !author->has_given_commands;
    for (uint64_t number = items->first; wanted && number < lstep_queue_end(items); number++) {
        lstep_report report;
        lstep_item item;
        const lstep_result result = lstep_item_decode(
            &coordinator->items, lstep_queue_bytes(items, number, 0), &report, &item);
        if (lstep_allocated(coordinator->context, result != LSTEP_ERR_MEMORY) && !result &&
            (item.head.type <= LSTEP_ITEM_CANCEL || item.head.type == LSTEP_ITEM_INPUT))
            lstep_side_queue_take(coordinator, author, &item, true);
    }
    lstep_queue_restart(items, 0);
}

void lstep_unsealed_take(lstep_coordinator_state *coordinator, lstep_peer from,
                         const lstep_item *item)
{
    lstep_handover *handover = &coordinator->handover;
    const lstep_limits *limits = &coordinator->log->match.rules.limits;
    if (from != handover->from || item->log_end.epoch != handover->log_end.epoch ||
        item->log_end.index != handover->log_end.index)
        return;
    /* Or a replaced coordinator could give commands in the others' names for the rest of the epoch.
     */
    if (!handover->awaited &&
        coordinator->context->now_us >
            coordinator->since_us + LATE_TIMEOUTS * lstep_peer_timeout_us(coordinator->contacts))
        return;
    if (item->author != handover->author)
        take_gathered(coordinator);
    handover->author = item->author;
    const uint64_t bytes_max =
        WIDENING * ((uint64_t)limits->pending_bytes_max + limits->command_bytes_max) +
        2 * ITEM_OVERHEAD *
            ((uint64_t)limits->pending_commands_max + LSTEP_SIDES_MAX + LSTEP_TURNS_AHEAD_MAX);
    if (!item->author || lstep_queue_weight(&handover->items) > bytes_max)
        handover->from = LSTEP_PEER_NONE;
    else
        (void)lstep_allocated(coordinator->context,
                              lstep_queue_push(&handover->items, 0, NULL, 0, item->bytes));
}

void lstep_unsealed_restart(lstep_coordinator_state *coordinator, lstep_peer from)
{
    if (from == coordinator->handover.from)
        lstep_queue_restart(&coordinator->handover.items, 0);
}
