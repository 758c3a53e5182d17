#include "match/apply.h"

#include "match/members.h"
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
        if (!lstep_command_is_cancelled(&turn->commands[i]))
            continue;
        const lstep_seat *seat = lstep_match_seat(match, turn->commands[i].player);
        if (seat && lstep_seat_driver(match, seat) == peer)
            return true;
    }
    return false;
}

static lstep_result find_progress(lstep_match *match, lstep_player player,
                                  lstep_side_progress **progress)
{
    const lstep_seat *seat = lstep_match_seat(match, player);
    lstep_member *driver = seat ? lstep_match_member(match, lstep_seat_driver(match, seat)) : NULL;
    if (!driver)
        return LSTEP_ERR_PROTOCOL;
    *progress = lstep_member_progress(driver, player);
    if (*progress)
        return LSTEP_OK;
    if (!LSTEP_PUSH(match->allocator, driver->progress, (lstep_side_progress){.player = player}))
        return LSTEP_ERR_MEMORY;
    *progress = &driver->progress.items[driver->progress.count - 1];
    return LSTEP_OK;
}

static lstep_result run_command(lstep_match *match, lstep_side_progress *progress,
                                lstep_command *command, bool numbered)
{
    const uint64_t step = numbered ? command->ticket - progress->last : command->ticket;
    if (!step || step >= LSTEP_ID_END - progress->last ||
        command->create_count > LSTEP_ID_DERIVED_MIN - match->next_id)
        return LSTEP_ERR_PROTOCOL;
    command->ticket = progress->last += step;
    command->first_id = command->create_count ? match->next_id : LSTEP_ID_NONE;
    match->next_id += command->create_count;
    if (!command->create_count && !lstep_command_is_cancelled(command))
        return LSTEP_OK;

    /* An honest peer raises its floor long before this. */
    const size_t needed_max = 2 * (size_t)match->rules.limits.pending_commands_max + 1024;
    if (progress->creations.count >= 2 * needed_max)
        lstep_progress_forget(progress, progress->creations.items[needed_max].ticket);
    const lstep_creation creation = {command->ticket, command->first_id, command->create_count};
    return LSTEP_PUSH(match->allocator, progress->creations, creation) ? LSTEP_OK
                                                                       : LSTEP_ERR_MEMORY;
}

/* Only a turn changes what is held, so a file can list each turn's changes. */
static void zero_stale_input(lstep_match *match)
{
    size_t kept = 0;
    LSTEP_EACH (input, match->held) {
        const lstep_seat *seat = lstep_match_seat(match, input->player);
        if (!seat || seat->generation != input->generation || !lstep_seat_holds_input(seat))
            continue;
        if (input != &match->held.items[kept++])
            match->held.items[kept - 1] = *input;
    }
    match->held.count = kept;
}

static lstep_result change_input(lstep_match *match, const lstep_command *change)
{
    const lstep_seat *seat = lstep_match_seat(match, change->player);
    if (!seat)
        return LSTEP_ERR_PROTOCOL;
    return !lstep_seat_holds_input(seat) ||
                   lstep_held_set(match->allocator, &match->held, change->player, seat->generation,
                                  lstep_command_payload(change))
               ? LSTEP_OK
               : LSTEP_ERR_MEMORY;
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
        effects->changed |= seat->changing ? LSTEP_CHANGED_OWNERSHIP : 0;
        lstep_seat_show(match, seat);
    }
    if (turn->shown_count)
        lstep_members_prune(match);
    LSTEP_EACH (seat, match->seats)
        seat->untold = false;
    zero_stale_input(match);

    lstep_side_progress *progress = NULL;
    for (size_t i = 0; i < turn->command_count; i++) {
        lstep_command *command = &turn->commands[i];
        const bool is_input = lstep_command_is_input(command);
        lstep_result result = LSTEP_OK;
        if (!is_input && (!progress || progress->player != command->player))
            result = find_progress(match, command->player, &progress);
        if (!result)
            result = is_input ? change_input(match, command)
                              : run_command(match, progress, command, turn->numbered);
        if (result)
            return result;
    }
    turn->numbered = true;
    match->phase = LSTEP_PHASE_RUNNING;
    match->next_turn++;
    return LSTEP_OK;
}
