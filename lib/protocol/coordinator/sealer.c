/* Making one turn out of the sides' queues. A side's commands keep their order, none runs before
 * one whose entity it refers to, and each ID is given once. */
#include "match/aimed.h"
#include "match/seats.h"
#include "protocol/coordinator/parts.h"

enum {
    TURN_BYTES_MAX = 16 << 20,
    COMMAND_OVERHEAD = 4,
    SHARE_BYTES_MAX = 256 << 10,
    SHARE_BYTES_MIN = 384,
    SHARE_BYTES_A_SECOND = 24 << 10,
    WINDOW_BYTES = 32 << 10
};

typedef struct sealing {
    lstep_coordinator_state *coordinator;
    size_t share_bytes;
    size_t bytes;
    lstep_id next_id;
} sealing;

/* In clock mode a share is small enough that a burst delays nobody else. A short round trip moves
 * ENet's window more often, so on a LAN there is room for more. */
static size_t share_bytes(const lstep_coordinator_state *coordinator)
{
    const lstep_match *match = &coordinator->log->match;
    if (match->rules.limits.turn_bytes_max)
        return match->rules.limits.turn_bytes_max;
    const size_t others = coordinator->accounts.count - 1;
    if (match->options.mode == LSTEP_MODE_WAIT || !others)
        return SHARE_BYTES_MAX;
    const uint64_t period_us = lstep_match_period_us(match);
    const uint64_t spare =
        coordinator->furthest_us ? WINDOW_BYTES * period_us / coordinator->furthest_us / others : 0;
    const uint64_t least = lstep_max(SHARE_BYTES_MIN, SHARE_BYTES_A_SECOND * period_us / 1000000);
    return lstep_min(SHARE_BYTES_MAX, lstep_max(least, spare));
}

static lstep_side_queue *queue_of(const lstep_coordinator_state *coordinator,
                                  const lstep_seat *seat)
{
    return lstep_side_queue_of(coordinator, seat->shown.player);
}

/* The command at `number`, if its side has let it go. */
static lstep_queued *released(const lstep_coordinator_state *coordinator, const lstep_seat *seat,
                              uint64_t number)
{
    const lstep_side_queue *side = queue_of(coordinator, seat);
    if (number >= lstep_queue_end(&side->commands))
        return NULL;
    lstep_queued *command = lstep_queue_at(&side->commands, number);
    return !lstep_seat_ends_turns(&coordinator->log->match, seat) || command->turn < side->ended
               ? command
               : NULL;
}

static lstep_queued *eligible(const lstep_coordinator_state *coordinator, const lstep_seat *seat,
                              uint64_t number)
{
    const lstep_match *match = &coordinator->log->match;
    lstep_queued *command = released(coordinator, seat, number);
    /* The side cannot change hands until they have run. */
    if (!command || !lstep_seat_ends_turns(match, seat))
        return command && (command->turn <= match->next_turn || seat->changing) ? command : NULL;
    return command->turn <= match->next_turn &&
                   lstep_seat_turn_from(match, seat, match->next_turn) == match->next_turn
               ? command
               : NULL;
}

bool lstep_seat_lingers(const lstep_coordinator_state *coordinator, const lstep_seat *seat)
{
    const lstep_member *last = lstep_match_member(&coordinator->log->match, seat->shown.peer);
    const lstep_side_queue *side = queue_of(coordinator, seat);
    return last && !lstep_forfeits_commands(last->end_reason) &&
           (released(coordinator, seat, side->commands.first) ||
            lstep_awaits_unsealed(coordinator) ||
            (seat->kept && side->ended > coordinator->log->match.next_turn));
}

static bool gives_commands(const lstep_coordinator_state *coordinator, const lstep_seat *seat)
{
    return lstep_queue_count(&queue_of(coordinator, seat)->commands) &&
           (!seat->changing || lstep_seat_lingers(coordinator, seat));
}

/* The newest change that is due, if the side does not hold that already. It is kept, so that a side
 * which was absent holds it again. */
static bool find_input(const lstep_coordinator_state *coordinator, const lstep_seat *seat,
                       lstep_command *change)
{
    const lstep_match *match = &coordinator->log->match;
    const lstep_side_queue *side = queue_of(coordinator, seat);
    const lstep_queue *inputs = &side->inputs;
    uint64_t number = 0;
    if (!lstep_queue_count(inputs) || side->awaits_inputs ||
        !lstep_aimed_find(inputs, match->next_turn, &number))
        return false;
    const lstep_bytes input = lstep_aimed_bytes(inputs, number);
    *change = (lstep_command){
        .size = sizeof *change,
        .player = seat->shown.player,
        .payload = input.data,
        .payload_size = (uint32_t)input.size,
        .reserved = LSTEP_COMMAND_INPUT,
        .ticket = lstep_min(match->next_turn - lstep_aim_at(inputs, number), LSTEP_LATENESS_MAX)};
    return !lstep_same_bytes(input,
                             lstep_held_by(lstep_held_list_of(&match->held), seat->shown.player)) ||
           (input.size && lstep_held_generation(lstep_held_list_of(&match->held),
                                                seat->shown.player) != seat->generation);
}

bool lstep_turn_has_content(const lstep_coordinator_state *coordinator)
{
    lstep_command change;
    LSTEP_EACH (seat, coordinator->log->match.seats)
        if (lstep_seat_is_due(&coordinator->log->match, seat) ||
            (lstep_seat_holds_input(seat) && find_input(coordinator, seat, &change)) ||
            (gives_commands(coordinator, seat) &&
             eligible(coordinator, seat, queue_of(coordinator, seat)->commands.first)))
            return true;
    return false;
}

/* False if the command that creates the entity has yet to run. */
static bool resolve(const lstep_coordinator_state *coordinator, lstep_peer sender,
                    const lstep_forward_ref *ref, lstep_id *id)
{
    const lstep_side_queue *side = lstep_side_queue_of(coordinator, ref->player);
    const uint64_t end = lstep_queue_end(&side->commands);
    const uint64_t number = side->driver == sender ? lstep_side_queue_find(side, ref->ticket) : end;
    lstep_creation made = {0};
    if (number < end) {
        const lstep_queued *creator = lstep_queue_at(&side->commands, number);
        if (number >= side->cursor)
            return false;
        made = (lstep_creation){creator->ticket, creator->first_id, creator->create_count};
    } else {
        const lstep_creation *creation = lstep_progress_find(
            lstep_member_progress(lstep_match_member(&coordinator->log->match, sender),
                                  ref->player),
            ref->ticket);
        made = creation ? *creation : made;
    }
    *id = made.first_id && ref->offset < made.count ? made.first_id + ref->offset : LSTEP_ID_NONE;
    return true;
}

static bool resolve_all(const lstep_coordinator_state *coordinator, lstep_peer sender,
                        lstep_queued *command)
{
    for (; !command->cancelled && command->forwards_resolved < command->forward_count;
         command->forwards_resolved++) {
        const lstep_forward_ref *ref = &lstep_queued_forwards(command)[command->forwards_resolved];
        if (!resolve(coordinator, sender, ref, &lstep_queued_refs(command)[ref->position]))
            return false;
    }
    return true;
}

static bool spend_share(sealing *turn, lstep_account *sender, const lstep_queued *command)
{
    const lstep_match *match = &turn->coordinator->log->match;
    /* A reference mostly packs into two bytes, and never into more than nine. */
    const size_t size = COMMAND_OVERHEAD + command->payload_size + (size_t)command->ref_count * 2;
    if (sender->share_index != match->index) {
        sender->share_index = match->index;
        sender->share_commands = sender->share_bytes = 0;
    }
    if (turn->bytes > TURN_BYTES_MAX ||
        command->create_count > LSTEP_ID_DERIVED_MIN - turn->next_id)
        return false;
    if (sender->share_commands &&
        (sender->share_commands >= match->rules.limits.turn_commands_max ||
         sender->share_bytes + size > turn->share_bytes))
        return false;
    sender->share_commands++;
    sender->share_bytes += size;
    turn->bytes += 32 + command->payload_size + (size_t)command->ref_count * 9;
    return true;
}

static bool include(sealing *turn, lstep_player player, lstep_queued *queued)
{
    lstep_coordinator_state *coordinator = turn->coordinator;
    lstep_side_queue *side = lstep_side_queue_of(coordinator, player);
    lstep_command command = {
        .size = sizeof command, .player = player, .ticket = queued->ticket - side->sealed_ticket};
    if (queued->cancelled) {
        command.reserved = LSTEP_COMMAND_CANCELLED;
    } else {
        command.create_count = queued->create_count;
        command.ref_count = queued->ref_count;
        command.refs = lstep_queued_refs(queued);
        command.payload = lstep_queued_payload(queued);
        command.payload_size = queued->payload_size;
        queued->first_id = turn->next_id;
        turn->next_id += queued->create_count;
    }
    LSTEP_ASSERT(queued->ticket > side->sealed_ticket);
    side->sealed_ticket = queued->ticket;
    side->cursor++;
    return lstep_allocated(coordinator->context, LSTEP_PUSH(coordinator->context->allocator,
                                                            coordinator->commands, command));
}

/* Takes what it can of a side's commands. True if the rest wait for another side's. */
static bool take_side(sealing *turn, const lstep_seat *seat)
{
    const lstep_coordinator_state *coordinator = turn->coordinator;
    const lstep_side_queue *side = queue_of(coordinator, seat);
    lstep_account *sender = lstep_account_of(coordinator, side->driver);
    for (lstep_queued *command; sender && (command = eligible(coordinator, seat, side->cursor));) {
        if (!resolve_all(coordinator, side->driver, command))
            return true;
        if (!spend_share(turn, sender, command) || !include(turn, seat->shown.player, command))
            break;
    }
    return false;
}

static void take_commands(sealing *turn)
{
    const lstep_coordinator_state *coordinator = turn->coordinator;
    const lstep_match *match = &coordinator->log->match;
    const lstep_seat *waiting[LSTEP_SIDES_MAX];
    size_t count = 0;
    for (size_t i = 0; i < match->seats.count; i++) {
        const lstep_seat *seat = &match->seats.items[(match->next_turn + i) % match->seats.count];
        lstep_side_queue *side = queue_of(coordinator, seat);
        side->cursor = side->commands.first;
        if (!gives_commands(coordinator, seat))
            continue;
        side->sealed_ticket = lstep_match_last_ticket(match, side->driver, seat->shown.player);
        waiting[count++] = seat;
    }
    for (size_t taken = SIZE_MAX; count && taken != coordinator->commands.count;) {
        taken = coordinator->commands.count;
        size_t kept = 0;
        for (size_t i = 0; i < count; i++)
            if (take_side(turn, waiting[i]))
                waiting[kept++] = waiting[i];
        count = kept;
    }
}

void lstep_seal_turn(lstep_coordinator_state *coordinator)
{
    const lstep_match *match = &coordinator->log->match;
    lstep_player shown[LSTEP_SIDES_MAX];
    lstep_entry entry = {.first_id = match->next_id, .shown = shown};
    coordinator->commands.count = 0;
    LSTEP_EACH (seat, match->seats) {
        const bool shows = lstep_seat_is_due(match, seat) &&
                           !(seat->changing && lstep_seat_lingers(coordinator, seat));
        lstep_command change;
        if (shows)
            shown[entry.shown_count++] = seat->shown.player;
        if ((shows ? !seat->changing : lstep_seat_holds_input(seat)) &&
            find_input(coordinator, seat, &change))
            (void)lstep_allocated(coordinator->context, LSTEP_PUSH(coordinator->context->allocator,
                                                                   coordinator->commands, change));
    }

    sealing turn = {coordinator, share_bytes(coordinator), 0, match->next_id};
    take_commands(&turn);
    entry.type = turn.next_id == match->next_id ? LSTEP_ENTRY_TURN : LSTEP_ENTRY_TURN_WITH_IDS;
    entry.commands = coordinator->commands.items;
    entry.command_count = coordinator->commands.count;
    if (!lstep_is_alive(coordinator->context) || !lstep_append(coordinator, &entry))
        return;
    LSTEP_EACH (seat, match->seats) {
        lstep_side_queue *side = queue_of(coordinator, seat);
        if (side->cursor > side->commands.first)
            lstep_side_queue_release(coordinator, side, side->cursor);
    }
    if (entry.shown_count)
        lstep_side_queues_drop_stale(coordinator);
}
