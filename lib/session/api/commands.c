/* The calls that give commands and end turns. */
#include "session/api/commands.h"

#include "base/sized.h"
#include "match/seats.h"
#include "session/api/checks.h"

#include <inttypes.h>

/* The list cannot shrink past its oldest command, however few are left. */
enum { LISTED_FOR_EACH_PENDING = 16 };

uint64_t lstep_open_turn(lstep_session *session, const lstep_seat *seat)
{
    const lstep_match *match = &session->view.match;
    const uint64_t ended = lstep_own_side_of(&session->pending, seat->shown.player)->ended;
    return lstep_seat_turn_from(match, seat, lstep_max(ended, match->next_turn));
}

static lstep_result find_own_seat(lstep_session *session, lstep_player player,
                                  const lstep_seat **found)
{
    const lstep_result result = lstep_check_joined(session);
    if (result)
        return result;
    const lstep_view *view = &session->view;
    const lstep_seat *seat = *found = lstep_match_seat(&view->match, player);
    if (!view->round)
        return lstep_fail(&session->error, LSTEP_ERR_STATE, "the match has not started");
    if (!seat)
        return lstep_fail(&session->error, LSTEP_ERR_NOT_FOUND, "the map has no side %d", player);
    if (lstep_is_commandable(session, seat))
        return LSTEP_OK;
    const bool own =
        seat->owner == view->self || lstep_seat_driver(&view->match, seat) == view->self;
    return lstep_fail(&session->error, LSTEP_ERR_NOT_YOURS, "side %d %s", player,
                      own ? "takes no commands until a turn gives it to this peer"
                          : "is not this peer's to command");
}

static lstep_result check_command(lstep_session *session, const lstep_command *command)
{
    lstep_failure *error = &session->error;
    const lstep_pending_list *list = &session->pending;
    const lstep_limits *limits = &session->view.match.rules.limits;
    if (lstep_command_fits(limits, command->payload_size, command->ref_count, command->create_count,
                           error))
        return LSTEP_ERR_TOO_BIG;
    if (lstep_sized_check_reserved(command->reserved, "lstep_command", error))
        return LSTEP_ERR_ARGUMENT;
    if ((command->payload_size && !command->payload) || (command->ref_count && !command->refs))
        return lstep_fail(error, LSTEP_ERR_ARGUMENT, "the command's %s is null",
                          command->ref_count && !command->refs ? "refs" : "payload");
    for (uint32_t i = 0; i < command->ref_count; i++)
        if (command->refs[i] >= LSTEP_ID_END)
            return lstep_fail(error, LSTEP_ERR_ARGUMENT, "refs[%u] is %" PRIu64 ", which is no ID",
                              i, command->refs[i]);
    if (list->count >= limits->pending_commands_max)
        return lstep_fail(error, LSTEP_ERR_FULL, "%zu commands are pending: pending_commands_max",
                          list->count);
    if (list->count &&
        list->bytes + lstep_command_weight(command->payload_size, command->ref_count) >
            limits->pending_bytes_max)
        return lstep_fail(error, LSTEP_ERR_FULL, "%zu bytes are pending; pending_bytes_max is %u",
                          list->bytes, limits->pending_bytes_max);
    if (lstep_queue_count(&list->commands) >
        LISTED_FOR_EACH_PENDING * lstep_max(limits->pending_commands_max, 4096))
        return lstep_fail(error, LSTEP_ERR_FULL,
                          "command %" PRIu64 " has been pending for too long; run or cancel it",
                          list->commands.first);
    return LSTEP_OK;
}

static lstep_result check_not_predicting(lstep_session *session)
{
    return session->predictor.in_turn ? lstep_fail(&session->error, LSTEP_ERR_STATE,
                                                   "nothing can be given while a PREDICT event is "
                                                   "handled, as its turn may be run again")
                                      : LSTEP_OK;
}

/* A guess holds only until the next poll. */
static bool make_refs_last(lstep_session *session, lstep_command *command)
{
    if (!session->predictor.is_sound || !command->ref_count)
        return true;
    if (!LSTEP_RESERVE(session->allocator, session->setup.lasting_refs, command->ref_count))
        return false;
    for (uint32_t i = 0; i < command->ref_count; i++)
        session->setup.lasting_refs.items[i] = lstep_guess_to_lasting(session, command->refs[i]);
    command->refs = session->setup.lasting_refs.items;
    return true;
}

lstep_result lstep_set_input(lstep_session *session, lstep_player player, const void *bytes,
                             size_t size)
{
    const lstep_seat *seat = NULL;
    lstep_result result = find_own_seat(session, player, &seat);
    if (!result)
        result = check_not_predicting(session);
    if (result)
        return result;
    if (size > LSTEP_INPUT_BYTES_MAX)
        return lstep_fail(&session->error, LSTEP_ERR_TOO_BIG,
                          "an input of %zu bytes is over LSTEP_INPUT_BYTES_MAX, %d", size,
                          LSTEP_INPUT_BYTES_MAX);
    if (size && !bytes)
        return lstep_fail(&session->error, LSTEP_ERR_ARGUMENT, "the input's bytes are null");
    return lstep_input_set(session, player, (lstep_bytes){bytes, size}) &&
                   (lstep_predictor_leads(session) || lstep_input_send_unpredicted(session))
               ? LSTEP_OK
               : lstep_fail_memory(&session->error);
}

lstep_result lstep_submit(lstep_session *session, const lstep_command *command,
                          lstep_receipt *receipt)
{
    if (!session)
        return LSTEP_ERR_ARGUMENT;
    lstep_failure *error = &session->error;
    lstep_command given;
    const lstep_seat *seat = NULL;
    lstep_result result = lstep_sized_read(&given, sizeof given, command, "lstep_command", error);
    if (!result && receipt)
        result = lstep_sized_check(receipt, "lstep_receipt", error);
    if (!result)
        result = find_own_seat(session, given.player, &seat);
    if (!result)
        result = check_not_predicting(session);
    if (!result)
        result = check_command(session, &given);
    if (result)
        return result;
    const lstep_receipt made = {.ticket = lstep_queue_end(&session->pending.commands),
                                .first_id = given.create_count ? session->pending.next_id : 0};
    if (!make_refs_last(session, &given) ||
        !lstep_commands_submit(session, &given, lstep_seat_ends_turns(&session->view.match, seat),
                               lstep_predictor_aim(session)))
        return lstep_fail_memory(error);
    return receipt ? lstep_sized_write(receipt, &made, sizeof made, "lstep_receipt", error)
                   : LSTEP_OK;
}

lstep_result lstep_cancel(lstep_session *session, uint64_t ticket)
{
    const lstep_result result = lstep_check_joined(session);
    if (result)
        return result;
    lstep_pending_list *list = &session->pending;
    lstep_pending_command *pending = lstep_pending_at(list, ticket);
    if (!ticket || ticket >= lstep_queue_end(&list->commands) ||
        (pending && (pending->cancelling || pending->state == LSTEP_PENDING_DROPPED)))
        return lstep_fail(&session->error, LSTEP_ERR_NOT_FOUND,
                          "no pending command has ticket %" PRIu64, ticket);
    if (pending && pending->state == LSTEP_PENDING_HELD) {
        lstep_commands_drop(session, ticket);
        lstep_session_wake_at(session, 0);
        return LSTEP_OK;
    }
    const lstep_seat *seat =
        pending ? lstep_match_seat(&session->view.match, pending->player) : NULL;
    const lstep_own_side *side = seat ? lstep_own_side_of(list, pending->player) : NULL;
    if (!seat || pending->state != LSTEP_PENDING_SENT || pending->turn < side->ended ||
        !lstep_seat_ends_turns(&session->view.match, seat) || !lstep_is_commandable(session, seat))
        return lstep_fail(
            &session->error, LSTEP_ERR_TOO_LATE, "command %" PRIu64 " %s", ticket,
            pending && pending->state < LSTEP_PENDING_RAN ? "has left" : "has run or been dropped");
    return lstep_commands_cancel(session, ticket) ? LSTEP_OK : lstep_fail_memory(&session->error);
}

const lstep_command *lstep_pending(lstep_session *session, uint64_t after_ticket)
{
    if (!session || after_ticket == UINT64_MAX)
        return NULL;
    lstep_pending_list *list = &session->pending;
    for (uint64_t ticket = lstep_max(after_ticket + 1, list->commands.first);
         ticket < lstep_queue_end(&list->commands); ticket++) {
        const lstep_pending_command *pending = lstep_pending_at(list, ticket);
        if (pending->state < LSTEP_PENDING_DROPPED && !pending->cancelling)
            return lstep_pending_show(list, ticket);
    }
    return NULL;
}

static lstep_result find_ending_seat(lstep_session *session, lstep_player player,
                                     const lstep_seat **seat)
{
    const lstep_result result = find_own_seat(session, player, seat);
    const lstep_match *match = result ? NULL : &session->view.match;
    if (match && !lstep_seat_ends_turns(match, *seat))
        return lstep_fail(&session->error, LSTEP_ERR_STATE, "side %d ends no turns: %s", player,
                          match->options.mode == LSTEP_MODE_CLOCK ? "the match is in clock mode"
                                                                  : "no turn waits for it");
    return result;
}

lstep_result lstep_end_turn(lstep_session *session, lstep_player player, uint64_t turn)
{
    const lstep_seat *seat = NULL;
    const lstep_result result = find_ending_seat(session, player, &seat);
    if (result)
        return result;
    const uint64_t open = lstep_open_turn(session, seat);
    if (turn != open)
        return lstep_fail(&session->error, turn < open ? LSTEP_ERR_TOO_LATE : LSTEP_ERR_ARGUMENT,
                          "side %d cannot end turn %" PRIu64 ": its open turn is %" PRIu64, player,
                          turn, open);
    if (turn > session->view.match.next_turn + LSTEP_TURNS_AHEAD_MAX)
        return lstep_fail(&session->error, LSTEP_ERR_FULL, "side %d is %d turns ahead already",
                          player, LSTEP_TURNS_AHEAD_MAX);
    return lstep_commands_end_turn(session, player, turn) ? LSTEP_OK
                                                          : lstep_fail_memory(&session->error);
}

lstep_result lstep_reopen_turn(lstep_session *session, lstep_player player, uint64_t turn)
{
    const lstep_seat *seat = NULL;
    const lstep_result result = find_ending_seat(session, player, &seat);
    if (result)
        return result;
    const lstep_match *match = &session->view.match;
    if (turn < match->next_turn)
        return lstep_fail(&session->error, LSTEP_ERR_TOO_LATE, "turn %" PRIu64 " has run", turn);
    const uint64_t open = lstep_open_turn(session, seat);
    if (turn >= open || open - turn != 1U + match->refereed)
        return lstep_fail(&session->error, LSTEP_ERR_STATE,
                          "turn %" PRIu64 " is not the last that side %d ended", turn, player);
    return lstep_commands_reopen_turn(session, player, turn) ? LSTEP_OK
                                                             : lstep_fail_memory(&session->error);
}
