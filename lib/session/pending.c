#include "session/pending.h"

lstep_owed *lstep_pending_at(const lstep_pending_list *list, uint64_t ticket)
{
    if (ticket < list->commands.first || ticket >= lstep_queue_end(&list->commands))
        return NULL;
    return lstep_queue_at(&list->commands, ticket);
}

uint64_t lstep_pending_creator(const lstep_pending_list *list, lstep_id id)
{
    const lstep_queue *commands = &list->commands;
    if (!lstep_queue_count(commands) || id < lstep_pending_at(list, commands->first)->base)
        return 0;
    size_t at = 0;
    LSTEP_BISECT(at, lstep_queue_count(commands),
                 ((lstep_owed *)lstep_queue_at(commands, commands->first + at))->base <= id);
    const lstep_owed *owed = lstep_queue_at(commands, commands->first + at - 1);
    return id - owed->base < owed->create_count ? commands->first + at - 1 : 0;
}

const lstep_command *lstep_pending_show(lstep_pending_list *list, uint64_t ticket)
{
    lstep_owed *owed = lstep_queue_at(&list->commands, ticket);
    list->shown = (lstep_command){.size = sizeof list->shown,
                                  .player = owed->player,
                                  .create_count = owed->create_count,
                                  .ref_count = owed->ref_count,
                                  .refs = lstep_owed_refs(owed),
                                  .payload = lstep_owed_payload(owed),
                                  .payload_size = owed->payload_size,
                                  .first_id = owed->create_count ? owed->base : LSTEP_ID_NONE,
                                  .ticket = ticket};
    return &list->shown;
}

/* `step` is 1, or its negation. */
static void tally(lstep_pending_list *list, const lstep_owed *owed, size_t step)
{
    if (owed->fate >= LSTEP_FATE_RAN)
        return;
    list->count += step;
    list->bytes += step * lstep_command_weight(owed->payload_size, owed->ref_count);
    if (owed->fate <= LSTEP_FATE_RELEASED)
        lstep_own_side_of(list, owed->player)->unsent += (uint32_t)step;
    if (owed->fate == LSTEP_FATE_RELEASED)
        list->released += step;
    if (owed->fate == LSTEP_FATE_DOOMED)
        list->doomed += step;
}

void lstep_pending_set_fate(lstep_pending_list *list, uint64_t ticket, lstep_fate fate)
{
    lstep_owed *owed = lstep_queue_at(&list->commands, ticket);
    if (fate == LSTEP_FATE_DOOMED)
        list->doomed_from = list->doomed ? lstep_min(list->doomed_from, ticket) : ticket;
    tally(list, owed, SIZE_MAX);
    owed->fate = fate;
    tally(list, owed, 1);
}

void lstep_pending_free(lstep_pending_list *list)
{
    const lstep_allocator *allocator = list->commands.bytes.allocator;
    lstep_queue_free(&list->commands);
    lstep_ledger_free(&list->ledger);
    lstep_free(allocator, list->refs.items);
    lstep_free(allocator, list->forward_refs.items);
}
