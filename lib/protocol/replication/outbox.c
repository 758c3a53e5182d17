#include "match/aimed.h"
#include "protocol/replication/replication.h"

enum { DONE = 1, PACK_SLACK = 1024, EXPENDABLE_BYTES_MAX = 4 << 20, PRESENT_US_MAX = 1000000 };

static bool is_expendable(lstep_item_type type)
{
    return type == LSTEP_ITEM_DIGEST || type == LSTEP_ITEM_REPORT || type == LSTEP_ITEM_FLOOR;
}

void lstep_outbox_enqueue(lstep_replication *replication, const lstep_item_head *head,
                          lstep_bytes item)
{
    const lstep_item_type type = head->type;
    lstep_queue *queue = &replication->source.items;
    if (is_expendable(type) && lstep_queue_weight(queue) > EXPENDABLE_BYTES_MAX)
        return;
    uint32_t tag = is_expendable(type) ? LSTEP_TAG_LAZY : 0;
    if (type == LSTEP_ITEM_REQUEST)
        tag = LSTEP_TAG_RELIABLE;
    if (lstep_item_is_aimed(head) && lstep_match_is_ticking(&replication->log->match))
        tag = LSTEP_TAG_AIMED;
    (void)lstep_allocated(replication->context, lstep_queue_push(queue, tag, NULL, 0, item));
}

static void keep_end(lstep_replication *replication, const lstep_item_head *head)
{
    LSTEP_EACH (end, replication->outbox.ends)
        if (end->player == head->player) {
            *end = *head;
            return;
        }
    (void)lstep_allocated(replication->context, LSTEP_PUSH(replication->context->allocator,
                                                           replication->outbox.ends, *head));
}

static void keep_input(lstep_replication *replication, const lstep_item_head *head,
                       lstep_bytes item)
{
    const lstep_allocator *allocator = replication->context->allocator;
    lstep_outbox *outbox = &replication->outbox;
    size_t at = 0;
    while (at < outbox->inputs.count && outbox->inputs.items[at].player != head->player)
        at++;
    const lstep_sent_input added = {head->player, lstep_queue_make(allocator, 0)};
    if (at == outbox->inputs.count &&
        !lstep_allocated(replication->context, LSTEP_PUSH(allocator, outbox->inputs, added)))
        return;
    lstep_queue *changes = &outbox->inputs.items[at].changes;
    lstep_aimed_forget(changes, replication->log->committed.next_turn);
    (void)lstep_allocated(replication->context, lstep_aimed_add(changes, head->turn, item));
}

void lstep_outbox_set_present(lstep_replication *replication, const lstep_present *present)
{
    replication->outbox.present = *present;
    replication->outbox.present_us = replication->context->now_us;
}

void lstep_outbox_post(lstep_replication *replication, const lstep_item_head *head,
                       lstep_bytes item)
{
    lstep_outbox *outbox = &replication->outbox;
    if (lstep_source_leads(&replication->source))
        lstep_outbox_enqueue(replication, head, item);
    if (head->type == LSTEP_ITEM_END)
        keep_end(replication, head);
    else if (head->type == LSTEP_ITEM_INPUT)
        keep_input(replication, head, item);
    else if (head->type == LSTEP_ITEM_MESSAGE)
        lstep_messages_keep(replication, item);
    else if (!is_expendable(head->type))
        (void)lstep_allocated(replication->context,
                              lstep_queue_push(&outbox->items, 0, head, sizeof *head, item));
}

static bool is_settled(const lstep_replication *replication, uint64_t number)
{
    const lstep_item_head *head = lstep_queue_at(&replication->outbox.items, number);
    if (lstep_queue_slot(&replication->outbox.items, number)->tag == DONE)
        return true;
    if (head->type == LSTEP_ITEM_REQUEST) {
        const lstep_member *self =
            lstep_match_member(&replication->log->committed, replication->context->self);
        return self && self->requests_done >= head->number;
    }
    const lstep_seat *seat = lstep_match_seat(&replication->log->committed, head->player);
    return !seat || seat->generation > head->generation ||
           lstep_match_last_ticket(&replication->log->committed, replication->context->self,
                                   head->player) >= head->number;
}

static void resend_items(lstep_replication *replication, bool requests)
{
    lstep_queue *items = &replication->outbox.items;
    for (uint64_t number = items->first; number < lstep_queue_end(items); number++) {
        const lstep_item_head *head = lstep_queue_at(items, number);
        if ((head->type == LSTEP_ITEM_REQUEST) != requests || is_settled(replication, number))
            continue;
        lstep_outbox_enqueue(replication, head,
                             lstep_queue_bytes(items, number, sizeof(lstep_item_head)));
    }
}

static void resend_inputs(lstep_replication *replication)
{
    LSTEP_EACH (input, replication->outbox.inputs) {
        lstep_queue *changes = &input->changes;
        lstep_aimed_forget(changes, replication->log->committed.next_turn);
        for (uint64_t number = changes->first; number < lstep_queue_end(changes); number++)
            lstep_outbox_enqueue(replication, &(lstep_item_head){.type = LSTEP_ITEM_INPUT},
                                 lstep_aimed_bytes(changes, number));
    }
}

static void enqueue_head(lstep_replication *replication, const lstep_item_head *head)
{
    if (lstep_allocated(replication->context,
                        lstep_item_encode(&replication->scratch, &(lstep_item){.head = *head})))
        lstep_outbox_enqueue(replication, head, lstep_buffer_bytes(&replication->scratch));
}

/* A game that has stalled goes on only when new turns reach it. A coordinator's own word comes
 * sooner than a player's. Turn 0 stands for none. */
static void tell_present(lstep_replication *replication)
{
    const lstep_outbox *outbox = &replication->outbox;
    const lstep_match *match = &replication->log->match;
    const lstep_member *self = lstep_match_member(match, replication->context->self);
    if (!self || !self->predicts || !lstep_match_is_ticking(match)) {
        enqueue_head(replication, &(lstep_item_head){.type = LSTEP_ITEM_PRESENT});
        return;
    }
    const uint64_t trip_us = replication->contacts->round_trips.own_us;
    const uint64_t early_us = outbox->present.is_stalled ? trip_us : 0;
    const uint64_t early_turns =
        (early_us + (lstep_coordinates(replication->context) ? trip_us / 2 : 0)) /
        lstep_match_period_us(match);
    const bool is_fresh = replication->context->now_us < outbox->present_us + PRESENT_US_MAX;
    enqueue_head(replication, &(lstep_item_head){
                                  .type = LSTEP_ITEM_PRESENT,
                                  .turn = is_fresh ? outbox->present.aim -
                                                         lstep_min(outbox->present.aim, early_turns)
                                                   : 0});
}

void lstep_outbox_gather(lstep_replication *replication)
{
    const lstep_queue *unsealed = &replication->outbox.unsealed;
    lstep_queue_restart(&replication->source.items, 1);
    for (uint64_t number = unsealed->first; number < lstep_queue_end(unsealed); number++)
        lstep_outbox_enqueue(replication, &(lstep_item_head){.type = LSTEP_ITEM_UNSEALED},
                             lstep_queue_bytes(unsealed, number, 0));
    replication->outbox.unsealed_end = lstep_queue_count(unsealed);

    /* Requests go last, as the commands before a release or a leave are still to run. */

    resend_items(replication, false);
    resend_inputs(replication);
    tell_present(replication);
    LSTEP_EACH (end, replication->outbox.ends)
        enqueue_head(replication, end);
    lstep_messages_resend(replication);
    resend_items(replication, true);
}

void lstep_outbox_forget_gathered(lstep_replication *replication)
{
    lstep_queue_restart(&replication->source.items, 1);
    lstep_outbox_clear_unsealed(replication);
}

void lstep_outbox_clear_unsealed(lstep_replication *replication)
{
    lstep_queue_restart(&replication->outbox.unsealed, 0);
    replication->outbox.unsealed_end = 0;
}

void lstep_outbox_add_unsealed(lstep_replication *replication, const lstep_item *item)
{
    LSTEP_ASSERT(item->head.type == LSTEP_ITEM_UNSEALED);
    (void)lstep_allocated(replication->context,
                          lstep_item_encode(&replication->scratch, item) &&
                              lstep_queue_push(&replication->outbox.unsealed, 0, NULL, 0,
                                               lstep_buffer_bytes(&replication->scratch)));
}

void lstep_outbox_sweep_unsealed(lstep_replication *replication)
{
    const uint64_t end = replication->outbox.unsealed_end;
    if (end && lstep_source_leads(&replication->source) && replication->source.stream.acked >= end)
        lstep_outbox_clear_unsealed(replication);
}

/* An old item can wait for long, as in a reopened turn; this frees what has settled behind it. */
static void pack(lstep_replication *replication)
{
    lstep_queue *items = &replication->outbox.items;
    const uint64_t end = lstep_queue_end(items);
    lstep_queue packed = lstep_queue_make(replication->context->allocator, 0);
    for (uint64_t number = items->first; number < end && lstep_is_alive(replication->context);
         number++)
        if (!is_settled(replication, number))
            (void)lstep_allocated(
                replication->context,
                lstep_queue_push(&packed, 0, NULL, 0, lstep_queue_bytes(items, number, 0)));
    lstep_queue_free(items);
    *items = packed;
    replication->outbox.count_when_packed = lstep_queue_count(items);
}

void lstep_outbox_sweep(lstep_replication *replication)
{
    lstep_queue *items = &replication->outbox.items;
    uint64_t number = items->first;
    while (number < lstep_queue_end(items) && is_settled(replication, number))
        number++;
    const bool stuck = number == items->first;
    lstep_queue_drop_before(items, number);
    if (stuck && lstep_queue_count(items) > 2 * replication->outbox.count_when_packed + PACK_SLACK)
        pack(replication);
}

void lstep_outbox_forget_commands(lstep_replication *replication)
{
    lstep_queue *items = &replication->outbox.items;
    for (uint64_t number = items->first; number < lstep_queue_end(items); number++)
        if (((lstep_item_head *)lstep_queue_at(items, number))->player)
            lstep_queue_slot(items, number)->tag = DONE;
    replication->outbox.ends.count = 0;
    LSTEP_EACH (input, replication->outbox.inputs)
        lstep_queue_restart(&input->changes, 0);
}

void lstep_outbox_free(lstep_replication *replication)
{
    lstep_queue_free(&replication->outbox.items);
    lstep_queue_free(&replication->outbox.unsealed);
    LSTEP_EACH (input, replication->outbox.inputs)
        lstep_queue_free(&input->changes);
    lstep_free(replication->context->allocator, replication->outbox.inputs.items);
    lstep_free(replication->context->allocator, replication->outbox.ends.items);
}
