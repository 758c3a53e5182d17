#include "protocol/replication/replication.h"

enum { ROOM_BYTES = 1 << 20, ROOM_POLL_US = 10000 };

void lstep_messages_keep(lstep_replication *replication, lstep_bytes item)
{
    (void)lstep_allocated(replication->context,
                          lstep_queue_push(&replication->messages.undelivered, 0, NULL, 0, item));
}

static void send_tally(lstep_replication *replication)
{
    const lstep_messages *messages = &replication->messages;
    const size_t count = messages->tally.count;
    uint64_t *counts = lstep_realloc(replication->context->allocator, NULL,
                                     1 + count * (sizeof *counts + sizeof(lstep_peer)));
    if (!lstep_allocated(replication->context, counts != NULL))
        return;
    lstep_peer *peers = (lstep_peer *)(counts + count);
    for (size_t i = 0; i < count; i++) {
        peers[i] = messages->tally.items[i].peer;
        counts[i] = messages->tally.items[i].count;
    }
    const lstep_item item = {
        .head = {.type = LSTEP_ITEM_TALLY, .number = messages->undelivered.first - 1},
        .skipped = messages->any_skipped,
        .receivers = peers,
        .counts = counts,
        .receiver_count = count};
    if (lstep_allocated(replication->context, lstep_item_encode(&replication->scratch, &item)))
        lstep_outbox_enqueue(replication, &(lstep_item_head){.type = LSTEP_ITEM_TALLY},
                             lstep_buffer_bytes(&replication->scratch));
    lstep_free(replication->context->allocator, counts);
}

void lstep_messages_resend(lstep_replication *replication)
{
    const lstep_queue *undelivered = &replication->messages.undelivered;
    if (undelivered->first > 1)
        send_tally(replication);
    for (uint64_t number = undelivered->first; number < lstep_queue_end(undelivered); number++)
        lstep_outbox_enqueue(replication, &(lstep_item_head){.type = LSTEP_ITEM_MESSAGE},
                             lstep_queue_bytes(undelivered, number, 0));
}

static bool add_to_tally(lstep_replication *replication, lstep_bytes bytes)
{
    lstep_item message;
    if (lstep_item_decode(&replication->items, bytes, NULL, &message))
        return false;
    LSTEP_EACH (member, replication->log->match.members) {
        if (!lstep_message_is_for(&message, replication->context->self, member->peer))
            continue;
        uint64_t *count =
            lstep_tally_of(&replication->messages.tally, &replication->log->match, member->peer);
        if (!count)
            return false;
        ++*count;
    }
    return true;
}

void lstep_messages_delivered(lstep_replication *replication, uint64_t number, bool skipped)
{
    lstep_queue *undelivered = &replication->messages.undelivered;
    replication->messages.any_skipped |= skipped;
    while (lstep_queue_count(undelivered) && undelivered->first <= number) {
        const lstep_bytes item = lstep_queue_bytes(undelivered, undelivered->first, 0);
        if (!lstep_allocated(replication->context, add_to_tally(replication, item)))
            return;
        replication->messages.delivered_weight += lstep_message_weight(item.size);
        lstep_queue_drop_before(undelivered, undelivered->first + 1);
    }
}

bool lstep_messages_have_room(const lstep_replication *replication)
{
    return replication->context->posted.notices - replication->context->game.read.notices <
           ROOM_BYTES;
}

/* The run alone could be copied by another peer, and a fork may give a peer's number out again. */
static bool precedes(const lstep_message_head *left, const lstep_message_head *right)
{
    return left->from != right->from ? left->from < right->from : left->run < right->run;
}

static lstep_heard *heard_from(lstep_replication *replication, const lstep_message_head *head)
{
    lstep_messages *messages = &replication->messages;
    if (messages->heard.count > 2 * (size_t)LSTEP_MEMBERS_MAX) {
        size_t kept = 0;
        LSTEP_EACH (heard, messages->heard)
            if (lstep_match_member(&replication->log->match, heard->last.from) &&
                kept < LSTEP_MEMBERS_MAX)
                messages->heard.items[kept++] = *heard;
        messages->heard.count = kept;
    }
    size_t at = 0;
    LSTEP_BISECT(at, messages->heard.count, precedes(&messages->heard.items[at].last, head));
    if (at == messages->heard.count || precedes(head, &messages->heard.items[at].last)) {
        if (!lstep_allocated(replication->context,
                             LSTEP_RESERVE(replication->context->allocator, messages->heard,
                                           messages->heard.count + 1)))
            return NULL;
        LSTEP_OPEN_GAP(messages->heard, at);
        messages->heard.items[at] = (lstep_heard){.last = {.from = head->from, .run = head->run}};
    }
    return &messages->heard.items[at];
}

/* False if the game has too much unread to be told now. */
static bool tell_missed(lstep_replication *replication, lstep_heard *heard)
{
    const lstep_missed missed = {sizeof missed, heard->last.from, heard->missed};
    if (heard->missed && !lstep_output_notice(replication->context, LSTEP_OUTPUT_MISSED, &missed,
                                              sizeof missed, (lstep_bytes){0}))
        return false;
    heard->missed = 0;
    return true;
}

void lstep_messages_take(lstep_replication *replication, const lstep_message_head *head,
                         lstep_bytes bytes)
{
    lstep_heard *heard = heard_from(replication, head);
    if (!heard || head->number <= heard->last.number)
        return;
    const uint64_t expected = heard->last.ordinal + !head->skipped;
    heard->missed += head->ordinal - lstep_min(head->ordinal, expected);
    heard->last = *head;
    const uint64_t sender = head->from;
    const bool told = tell_missed(replication, heard);
    if (!head->skipped && !(told && lstep_output_notice(replication->context, LSTEP_OUTPUT_MESSAGE,
                                                        &sender, sizeof sender, bytes)))
        heard->missed++;
    replication->messages.any_missed |= heard->missed != 0;
}

lstep_drop_reason lstep_receive_forward(lstep_replication *replication,
                                        const lstep_forward_packet *packet)
{
    /* One from an earlier stream is sent again on this one, in its place. */
    if (packet->token != replication->source.token)
        return LSTEP_DROP_OLD_STREAM;
    lstep_messages_take(replication, &packet->head, packet->bytes);
    replication->messages.receipt_token = packet->token;
    replication->messages.receipt_index = packet->index;
    return LSTEP_DROP_NONE;
}

void lstep_messages_step(lstep_replication *replication)
{
    lstep_messages *messages = &replication->messages;
    if (!messages->receipt_index && !messages->any_missed)
        return;
    /* Holding the receipt back slows the senders down to the game's timing. */
    if (!lstep_messages_have_room(replication)) {
        lstep_wake_at(replication->context, replication->context->now_us + ROOM_POLL_US);
        return;
    }
    if (messages->any_missed) {
        messages->any_missed = false;
        LSTEP_EACH (heard, messages->heard)
            messages->any_missed |= !tell_missed(replication, heard);
    }
    if (messages->receipt_index && replication->source.stream.link)
        lstep_transmit(
            replication->contacts, replication->source.stream.link, LSTEP_LANE_RELIABLE,
            &(lstep_packet){.type = LSTEP_PACKET_RECEIPT,
                            .receipt = {messages->receipt_token, messages->receipt_index}});
    messages->receipt_index = 0;
}

void lstep_messages_free(lstep_replication *replication)
{
    lstep_queue_free(&replication->messages.undelivered);
    lstep_free(replication->context->allocator, replication->messages.tally.items);
    lstep_free(replication->context->allocator, replication->messages.heard.items);
}
