#include "session/session.h"

void lstep_inbox_init(lstep_inbox *inbox, const lstep_allocator *allocator)
{
    const lstep_queue empty = lstep_queue_make(allocator, 1);
    *inbox = (lstep_inbox){.outputs = {.ordered = empty, .notices = empty}};
}

void lstep_inbox_free(lstep_inbox *inbox)
{
    const lstep_allocator *allocator = inbox->outputs.notices.bytes.allocator;
    lstep_ordered_outputs_free(&inbox->outputs.ordered);
    lstep_queue_free(&inbox->outputs.notices);
    lstep_inbox_init(inbox, allocator);
}

bool lstep_inbox_collect(lstep_session *session)
{
    lstep_inbox *inbox = &session->inbox;
    /* Collecting may move the records. */
    LSTEP_ASSERT(!inbox->ordered_lent && !inbox->notice_lent);
    const bool has_started = !(session->context.due & LSTEP_DUE_START);
    const lstep_game_position game = {inbox->read, has_started ? session->view.round : 0,
                                      lstep_next_turn(session)};
    return lstep_pump_collect(&session->pump, &inbox->outputs, game);
}

static lstep_inbox_output peek(const lstep_queue *queue)
{
    if (!lstep_queue_count(queue))
        return (lstep_inbox_output){0};
    const lstep_slot *slot = lstep_queue_slot(queue, queue->first);
    return (lstep_inbox_output){(lstep_output_type)slot->tag, lstep_queue_at(queue, queue->first),
                                slot->size};
}

lstep_inbox_output lstep_inbox_peek_ordered(const lstep_inbox *inbox)
{
    return peek(&inbox->outputs.ordered);
}

lstep_inbox_output lstep_inbox_peek_notice(const lstep_inbox *inbox)
{
    return peek(&inbox->outputs.notices);
}

static void drop_oldest(lstep_queue *queue)
{
#ifdef LSTEP_ASSERTS
    /* The queue keeps the memory, so no sanitizer would notice a pointer that is left into it. */
    memset(lstep_queue_at(queue, queue->first), 0xDD, lstep_queue_slot(queue, queue->first)->size);
#endif
    lstep_queue_drop_before(queue, queue->first + 1);
}

static void pop(lstep_queue *queue, uint64_t *read, bool *lent, bool lend)
{
    LSTEP_ASSERT(lstep_queue_count(queue) && !*lent);
    *read += lstep_output_weight(lstep_queue_slot(queue, queue->first)->size);
    *lent = lend;
    if (!lend)
        drop_oldest(queue);
}

void lstep_inbox_pop_ordered(lstep_inbox *inbox, bool lend)
{
    pop(&inbox->outputs.ordered, &inbox->read.ordered, &inbox->ordered_lent, lend);
}

void lstep_inbox_pop_notice(lstep_inbox *inbox, bool lend)
{
    pop(&inbox->outputs.notices, &inbox->read.notices, &inbox->notice_lent, lend);
}

void lstep_inbox_drop_lent(lstep_inbox *inbox)
{
    if (inbox->ordered_lent)
        drop_oldest(&inbox->outputs.ordered);
    if (inbox->notice_lent)
        drop_oldest(&inbox->outputs.notices);
    inbox->ordered_lent = inbox->notice_lent = false;
}
