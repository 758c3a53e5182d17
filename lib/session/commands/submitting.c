/* Adding commands, and ending the turns that hold them back. */
#include "platform/clock.h"
#include "session/session.h"

static bool add_command(lstep_session *session, const lstep_command *command, bool held,
                        uint64_t aim)
{
    lstep_pending_list *list = &session->pending;
    const uint64_t ticket = lstep_queue_end(&list->commands);
    lstep_pending_command *pending = lstep_queue_add(
        &list->commands, 0,
        sizeof *pending + lstep_command_weight(command->payload_size, command->ref_count));
    if (!pending)
        return false;
    *pending = (lstep_pending_command){.base = list->next_id,
                                       .turn = aim,
                                       .floor = list->commands.first,
                                       .player = command->player,
                                       .create_count = command->create_count,
                                       .ref_count = command->ref_count,
                                       .payload_size = command->payload_size,
                                       .state = LSTEP_PENDING_GONE};
    lstep_copy(lstep_pending_refs(pending), command->refs, command->ref_count * sizeof(lstep_id));
    lstep_copy(lstep_pending_payload(pending), command->payload, command->payload_size);
    const bool first_in_line = !lstep_own_side_of(list, command->player)->unsent;
    lstep_pending_set_state(list, ticket, held ? LSTEP_PENDING_HELD : LSTEP_PENDING_RELEASED);
    if (!held && first_in_line && !lstep_send_if_free(session, ticket, lstep_clock_us())) {
        lstep_pending_set_state(list, ticket, LSTEP_PENDING_GONE);
        lstep_queue_drop_from(&list->commands, ticket);
        return false;
    }
    list->next_id += command->create_count;
    return true;
}

/* A command from lstep_pending() points into the list, which adding to it may move. */
static bool detach(lstep_session *session, lstep_command *command)
{
    const lstep_buffer *list = &session->pending.commands.bytes;
    lstep_buffer *copy = &session->pending.resubmitted;
    if ((uintptr_t)command->payload - (uintptr_t)list->data >= list->capacity &&
        (uintptr_t)command->refs - (uintptr_t)list->data >= list->capacity)
        return true;
    const size_t ref_bytes = command->ref_count * sizeof(lstep_id);
    lstep_buffer_clear(copy);
    if (!lstep_buffer_append(copy, command->refs, ref_bytes) ||
        !lstep_buffer_append(copy, command->payload, command->payload_size))
        return false;
    command->refs = (const void *)copy->data;
    command->payload = copy->data + ref_bytes;
    return true;
}

bool lstep_commands_submit(lstep_session *session, lstep_command *command, bool held, uint64_t aim)
{
    LSTEP_ASSERT(lstep_own_side_of(&session->pending, command->player)->driven);
    return detach(session, command) && add_command(session, command, held, aim);
}

bool lstep_commands_cancel(lstep_session *session, uint64_t ticket)
{
    lstep_pending_list *list = &session->pending;
    lstep_pending_command *pending = lstep_queue_at(&list->commands, ticket);
    LSTEP_ASSERT(pending->state == LSTEP_PENDING_SENT && !pending->cancelling);
    const lstep_item cancel = {.head = {LSTEP_ITEM_CANCEL, pending->player,
                                        lstep_own_side_of(list, pending->player)->generation,
                                        ticket, 0}};
    if (!lstep_post_item(session, LSTEP_INPUT_ITEM, &cancel))
        return false;
    pending->cancelling = list->leaves_traces = true;
    return true;
}

static void move_unsent(lstep_pending_list *list, lstep_player player, uint64_t turn, bool release)
{
    uint32_t left = lstep_own_side_of(list, player)->unsent;
    for (uint64_t ticket = lstep_queue_end(&list->commands) - 1; left; ticket--) {
        lstep_pending_command *pending = lstep_queue_at(&list->commands, ticket);
        if (pending->player != player || pending->state >= LSTEP_PENDING_SENT)
            continue;
        left--;
        if (pending->state == LSTEP_PENDING_HELD)
            pending->turn = turn;
        if (pending->turn >= turn)
            lstep_pending_set_state(list, ticket,
                                    release ? LSTEP_PENDING_RELEASED : LSTEP_PENDING_HELD);
    }
}

static bool post_end(lstep_session *session, lstep_player player, uint64_t ended)
{
    lstep_own_side *side = lstep_own_side_of(&session->pending, player);
    const lstep_item end = {.head = {LSTEP_ITEM_END, player, side->generation, 0, ended}};
    if (!lstep_post_item(session, LSTEP_INPUT_ITEM, &end))
        return false;
    side->ended = ended;
    return true;
}

bool lstep_commands_end_turn(lstep_session *session, lstep_player player, uint64_t turn)
{
    move_unsent(&session->pending, player, turn, true);
    if (lstep_send_released(session) && lstep_input_send_with_end(session, player, turn) &&
        post_end(session, player, turn + 1))
        return true;
    move_unsent(&session->pending, player, turn, false);
    return false;
}

bool lstep_commands_reopen_turn(lstep_session *session, lstep_player player, uint64_t turn)
{
    if (!post_end(session, player, turn))
        return false;
    move_unsent(&session->pending, player, turn, false);
    return true;
}
