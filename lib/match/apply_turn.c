#include "match/apply.h"

#include "match/roster.h"
#include "match/seats.h"

bool lstep_turn_concerns(const lstep_match *match, const lstep_entry *turn, lstep_peer peer)
{
    for (size_t i = 0; i < turn->shown_count; i++) {
        const lstep_seat *seat = lstep_match_seat(match, turn->shown[i]);
        if (seat && seat->changing &&
            (seat->owner == peer || lstep_seat_driver(match, seat) == peer ||
             (match->coordinator == peer &&
              (seat->flags || turn->shown[i] >= LSTEP_PLAYER_NEUTRAL))))
            return true;
    }
    for (size_t i = 0; i < turn->command_count; i++) {
        if (turn->commands[i].reserved != LSTEP_COMMAND_CANCELLED)
            continue;
        const lstep_seat *seat = lstep_match_seat(match, turn->commands[i].player);
        if (seat && lstep_seat_driver(match, seat) == peer)
            return true;
    }
    return false;
}

static lstep_result find_tickets(lstep_match *match, lstep_player player, lstep_tickets **tickets)
{
    const lstep_seat *seat = lstep_match_seat(match, player);
    lstep_member *driver = seat ? lstep_match_member(match, lstep_seat_driver(match, seat)) : NULL;
    if (!driver)
        return LSTEP_ERR_PROTOCOL;
    *tickets = lstep_member_tickets(driver, player);
    if (*tickets)
        return LSTEP_OK;
    if (!LSTEP_PUSH(match->allocator, driver->tickets, (lstep_tickets){.player = player}))
        return LSTEP_ERR_MEMORY;
    *tickets = &driver->tickets.items[driver->tickets.count - 1];
    return LSTEP_OK;
}

static lstep_result run_command(lstep_match *match, lstep_tickets *tickets, lstep_command *command)
{
    if (!command->ticket || command->ticket >= LSTEP_ID_END - tickets->last ||
        command->create_count > LSTEP_ID_DERIVED_MIN - match->next_id)
        return LSTEP_ERR_PROTOCOL;
    command->ticket = tickets->last += command->ticket;
    command->first_id = command->create_count ? match->next_id : LSTEP_ID_NONE;
    match->next_id += command->create_count;
    if (!command->create_count && command->reserved != LSTEP_COMMAND_CANCELLED)
        return LSTEP_OK;

    /* An honest peer raises its floor long before this. */
    const size_t needed_max = 2 * (size_t)match->rules.limits.pending_commands_max + 1024;
    if (tickets->creations.count >= 2 * needed_max)
        lstep_tickets_forget(tickets, tickets->creations.items[needed_max].ticket);
    const lstep_creation creation = {command->ticket, command->first_id, command->create_count};
    return LSTEP_PUSH(match->allocator, tickets->creations, creation) ? LSTEP_OK : LSTEP_ERR_MEMORY;
}

lstep_result lstep_apply_turn(lstep_match *match, lstep_entry *turn, lstep_effects *effects)
{
    if (!lstep_match_started(match) ||
        (turn->type == LSTEP_ENTRY_TURN_WITH_IDS && turn->first_id != match->next_id))
        return LSTEP_ERR_PROTOCOL;
    for (size_t i = 0; i < turn->shown_count; i++) {
        lstep_seat *seat = lstep_match_seat(match, turn->shown[i]);
        if (!seat)
            return LSTEP_ERR_PROTOCOL;
        effects->changed |= seat->changing ? LSTEP_CHANGED_TENURES : 0;
        lstep_seat_show(match, seat);
    }
    if (turn->shown_count)
        lstep_roster_prune(match);

    lstep_tickets *tickets = NULL;
    for (size_t i = 0; i < turn->command_count; i++) {
        lstep_command *command = &turn->commands[i];
        lstep_result result = LSTEP_OK;
        if (!tickets || tickets->player != command->player)
            result = find_tickets(match, command->player, &tickets);
        if (!result)
            result = run_command(match, tickets, command);
        if (result)
            return result;
    }
    match->phase = LSTEP_PHASE_RUNNING;
    match->next_turn++;
    return LSTEP_OK;
}
