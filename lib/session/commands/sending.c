/* Letting commands leave. One stays until those that it refers to have left, so the coordinator
 * can take a creator that it does not know for one that will never run. */
#include "platform/clock.h"
#include "session/session.h"

/* Fills the list's scratch references; false if one names a command that has not left, or a guess
 * of another peer's entity. */
static bool translate_refs(lstep_session *session, uint64_t ticket, lstep_pending_command *pending)
{
    lstep_pending_list *list = &session->pending;
    list->forward_refs.count = 0;
    for (uint32_t i = 0; i < pending->ref_count; i++) {
        const lstep_id id = lstep_pending_refs(pending)[i];
        list->refs.items[i] = id;
        if (id < LSTEP_ID_PROVISIONAL_MIN)
            continue;
        if (id >= LSTEP_NAME_ID_MIN) {
            list->refs.items[i] = lstep_names_resolve(&session->names, id);
            if (list->refs.items[i] == id)
                return false;
            continue;
        }
        /* Most often it is the command just before, which saves the search. */
        const lstep_pending_command *last = lstep_pending_at(list, ticket - 1);
        const uint64_t creator = last && id - last->base < last->create_count
                                     ? ticket - 1
                                     : lstep_pending_creator(list, id);
        const lstep_pending_command *made =
            creator < ticket ? lstep_pending_at(list, creator) : NULL;
        if (made && made->state < LSTEP_PENDING_SENT)
            return false;
        if (made && made->state == LSTEP_PENDING_SENT && !made->lost)
            list->forward_refs.items[list->forward_refs.count++] =
                (lstep_forward_ref){creator, i, (uint32_t)(id - made->base), made->player};
        else
            list->refs.items[i] =
                creator < ticket ? lstep_ledger_find(&session->ids.ledger, id) : LSTEP_ID_NONE;
    }
    return true;
}

bool lstep_send_if_free(lstep_session *session, uint64_t ticket, uint64_t now_us)
{
    lstep_pending_list *list = &session->pending;
    lstep_pending_command *pending = lstep_queue_at(&list->commands, ticket);
    LSTEP_ASSERT(pending->state == LSTEP_PENDING_RELEASED);
    if (!LSTEP_RESERVE(session->allocator, list->refs, pending->ref_count) ||
        !LSTEP_RESERVE(session->allocator, list->forward_refs, pending->ref_count))
        return false;
    if (!translate_refs(session, ticket, pending))
        return true;
    const lstep_item item = {.head = {LSTEP_ITEM_COMMAND, pending->player,
                                      lstep_own_side_of(list, pending->player)->generation, ticket,
                                      pending->turn},
                             .bytes = {lstep_pending_payload(pending), pending->payload_size},
                             .create_count = pending->create_count,
                             .refs = list->refs.items,
                             .ref_count = pending->ref_count,
                             .forward_refs = list->forward_refs.items,
                             .forward_count = list->forward_refs.count};
    if (!lstep_post_item(session, LSTEP_INPUT_ITEM, &item))
        return false;
    pending->sent_us = now_us;
    lstep_pending_set_state(list, ticket, LSTEP_PENDING_SENT);
    return true;
}

bool lstep_send_released(lstep_session *session)
{
    lstep_pending_list *list = &session->pending;
    bool held_up[LSTEP_SIDES_MAX] = {0};
    const uint64_t now_us = list->released ? lstep_clock_us() : 0;
    list->unsent_from = lstep_max(list->unsent_from, list->commands.first);
    for (uint64_t ticket = list->unsent_from;
         list->released && ticket < lstep_queue_end(&list->commands); ticket++) {
        const lstep_pending_command *pending = lstep_queue_at(&list->commands, ticket);
        bool *side_held_up = &held_up[pending->player - LSTEP_PLAYER_PLAYABLE_MIN];
        if (pending->state == LSTEP_PENDING_RELEASED && !*side_held_up &&
            !lstep_send_if_free(session, ticket, now_us))
            return false;
        if (pending->state < LSTEP_PENDING_SENT)
            *side_held_up = true;
        else if (ticket == list->unsent_from)
            list->unsent_from++;
    }
    return true;
}

void lstep_commands_follow_swap(lstep_session *session, lstep_range swap)
{
    const lstep_pending_list *list = &session->pending;
    for (uint64_t ticket = lstep_max(list->unsent_from, list->commands.first);
         list->released && ticket < lstep_queue_end(&list->commands); ticket++) {
        lstep_pending_command *pending = lstep_queue_at(&list->commands, ticket);
        lstep_id *refs = lstep_pending_refs(pending);
        for (uint32_t i = 0; i < pending->ref_count; i++)
            if (refs[i] - swap.from < swap.count)
                refs[i] = swap.to ? swap.to + (refs[i] - swap.from) : LSTEP_ID_NONE;
    }
}
