/* The coordinator's part in lstep_send(). It holds one copy of each message until every addressee
 * has given a receipt, and only then frees the sender to send more; so senders slow down to their
 * receivers. A receiver loses messages only if it holds a sender up, and has stopped taking them
 * or is far slower than the others. */
#include "protocol/coordinator/parts.h"

enum {
    UNDER_WAY_BYTES_MAX = 256 << 10,
    POLL_US = 2000,
    IDLE_POLL_US = 50000,
    SECOND_US = 1000000,
    PATIENCE_US = 5000000,
    FAR_SLOWER = 4
};

/* A record of a sender's queue; the message follows. */
typedef struct held {
    size_t weight;
    size_t awaited; /* Receivers. */
} held;

/* A record of a receiver's queue. */
typedef struct owed {
    lstep_message_head head;
    uint64_t queued_us;
    size_t weight;
} owed;

static bool enqueue(lstep_coordinator_state *coordinator, lstep_receiver *receiver,
                    const owed *record)
{
    if (!lstep_queue_count(&receiver->queue))
        receiver->progress_us = coordinator->context->now_us;
    coordinator->forward_us = 0;
    return lstep_allocated(
        coordinator->context,
        lstep_queue_push(&receiver->queue, 0, record, sizeof *record, (lstep_bytes){0}));
}

/* A departure that is not committed may yet be undone. */
static bool has_gone(const lstep_coordinator_state *coordinator, lstep_peer peer)
{
    return !lstep_match_present(&coordinator->log->match, peer) &&
           !lstep_match_present(&coordinator->log->committed, peer);
}

static lstep_receiver *receiver_of(const lstep_coordinator_state *coordinator,
                                   const lstep_member *member)
{
    lstep_account *account =
        has_gone(coordinator, member->peer) ? NULL : lstep_account_of(coordinator, member->peer);
    return account ? &account->receiver : NULL;
}

static lstep_message_head head_from(const lstep_coordinator_state *coordinator,
                                    const lstep_account *from, uint64_t number)
{
    return (lstep_message_head){
        .run = lstep_match_member(&coordinator->log->match, from->peer)->profile.run,
        .number = number,
        .from = from->peer};
}

void lstep_forwarding_take(lstep_coordinator_state *coordinator, lstep_account *from,
                           const lstep_item *message, size_t item_size)
{
    lstep_sender *sender = &from->sender;
    const uint64_t number = message->head.number;
    if (number < lstep_queue_end(&sender->messages))
        return;
    if (message->bytes.size > coordinator->log->match.rules.limits.message_bytes_max) {
        lstep_offend(coordinator, from, "it sent a message over message_bytes_max");
        return;
    }
    if (number > lstep_queue_end(&sender->messages) ||
        sender->weight >= LSTEP_MESSAGE_WINDOW_BYTES) {
        lstep_offend(coordinator, from, "it sent a message out of turn, or too many at once");
        return;
    }
    held copy = {.weight = lstep_message_weight(item_size)};
    owed record = {head_from(coordinator, from, number), coordinator->context->now_us, copy.weight};
    LSTEP_EACH (member, coordinator->log->match.members) {
        if (!lstep_message_is_for(message, from->peer, member->peer))
            continue;
        uint64_t *count = lstep_tally_of(&sender->tally, &coordinator->log->match, member->peer);
        if (!lstep_allocated(coordinator->context, count != NULL))
            return;
        record.head.ordinal = ++*count;
        lstep_receiver *receiver = receiver_of(coordinator, member);
        copy.awaited += receiver && enqueue(coordinator, receiver, &record);
        sender->any_skipped |= !receiver && member->dormant;
    }
    sender->weight += copy.weight;
    coordinator->forward_us = 0;
    (void)lstep_allocated(coordinator->context, lstep_queue_push(&sender->messages, 0, &copy,
                                                                 sizeof copy, message->bytes));
}

void lstep_forwarding_take_tally(lstep_coordinator_state *coordinator, lstep_account *from,
                                 const lstep_item *tally)
{
    lstep_sender *sender = &from->sender;
    if (lstep_queue_end(&sender->messages) > 1 || !tally->head.number)
        return;
    lstep_queue_restart(&sender->messages, tally->head.number + 1);
    sender->any_skipped = tally->skipped;
    owed record = {head_from(coordinator, from, tally->head.number), coordinator->context->now_us,
                   0};
    record.head.skipped = true;
    for (size_t i = 0; i < tally->receiver_count; i++) {
        const lstep_member *member =
            lstep_match_member(&coordinator->log->match, tally->receivers[i]);
        uint64_t *count =
            member ? lstep_tally_of(&sender->tally, &coordinator->log->match, member->peer) : NULL;
        if (!member || !lstep_allocated(coordinator->context, count != NULL) || *count)
            continue;
        record.head.ordinal = *count = tally->counts[i];
        /* The last coordinator may not have told a receiver what it skipped. */
        lstep_receiver *receiver = receiver_of(coordinator, member);
        if (receiver && tally->skipped && *count)
            (void)enqueue(coordinator, receiver, &record);
    }
}

void lstep_forwarding_readmit(lstep_coordinator_state *coordinator, lstep_account *account)
{
    if (lstep_queue_count(&account->receiver.queue))
        return;
    LSTEP_EACH (from, coordinator->accounts) {
        lstep_sender *sender = &(*from)->sender;
        if (!sender->any_skipped || !lstep_match_member(&coordinator->log->match, (*from)->peer))
            continue;
        const uint64_t *count =
            lstep_tally_of(&sender->tally, &coordinator->log->match, account->peer);
        if (!lstep_allocated(coordinator->context, count != NULL) || !*count)
            continue;
        owed record = {head_from(coordinator, *from, lstep_queue_end(&sender->messages) - 1),
                       coordinator->context->now_us, 0};
        record.head.ordinal = *count;
        record.head.skipped = true;
        (void)enqueue(coordinator, &account->receiver, &record);
    }
}

/* A sender's record stays for as long as any of its messages is awaited. */
static lstep_sender *sender_of(const lstep_coordinator_state *coordinator, const owed *record)
{
    return &lstep_account_of(coordinator, record->head.from)->sender;
}

static void stop_awaiting(const lstep_coordinator_state *coordinator, const owed *record,
                          bool skipped)
{
    if (record->head.skipped)
        return;
    lstep_sender *sender = sender_of(coordinator, record);
    held *message = lstep_queue_at(&sender->messages, record->head.number);
    LSTEP_ASSERT(message->awaited > 0);
    message->awaited--;
    sender->any_skipped |= skipped;
}

static void roll_second(const lstep_coordinator_state *coordinator, lstep_receiver *receiver)
{
    const uint64_t age_us = coordinator->context->now_us - receiver->second_us;
    if (age_us < SECOND_US)
        return;
    receiver->bytes_before = age_us < 2 * (uint64_t)SECOND_US ? receiver->bytes_now : 0;
    receiver->bytes_now = 0;
    receiver->second_us = coordinator->context->now_us;
}

void lstep_receive_receipt(lstep_coordinator_state *coordinator, lstep_account *from,
                           uint64_t index)
{
    lstep_receiver *receiver = &from->receiver;
    lstep_queue *queue = &receiver->queue;
    if (index <= receiver->receipt_index || index >= receiver->sent_end)
        return;
    receiver->receipt_index = index;
    receiver->progress_us = coordinator->context->now_us;
    roll_second(coordinator, receiver);
    for (; queue->first <= index; lstep_queue_drop_before(queue, queue->first + 1)) {
        const owed *record = lstep_queue_at(queue, queue->first);
        stop_awaiting(coordinator, record, false);
        receiver->bytes_under_way -= record->weight;
        receiver->bytes_now += record->weight;
    }
    receiver->bytes_best = lstep_max(receiver->bytes_best, receiver->bytes_now);
    coordinator->forward_us = 0;
}

void lstep_forwarding_restart(lstep_coordinator_state *coordinator, lstep_account *account)
{
    account->receiver.sent_end = account->receiver.queue.first;
    account->receiver.bytes_under_way = 0;
    account->sender.owed_word = account->sender.messages.first > 1;
    coordinator->forward_us = 0;
}

/* An earlier coordinator may have committed the departure, and let go of messages for that peer.
 * It would take the gap for messages that it was too slow for. */
static bool may_have_gone(const lstep_coordinator_state *coordinator, lstep_peer peer)
{
    return coordinator->log->committed.index < coordinator->first_index &&
           !lstep_match_present(&coordinator->log->match, peer);
}

/* Returns when to look again. */
static uint64_t send_queued(lstep_coordinator_state *coordinator, lstep_account *to)
{
    lstep_receiver *receiver = &to->receiver;
    const bool own = to->peer == coordinator->context->self;
    if (may_have_gone(coordinator, to->peer))
        return coordinator->context->now_us + IDLE_POLL_US;
    /* The bulk lane keeps them out of the turns' way; but it can overtake the SYNC. */
    if (!own && (!to->follower->stream.link || !to->follower->stream.stamp_heard))
        return coordinator->context->now_us + (to->follower->stream.link ? POLL_US : IDLE_POLL_US);
    receiver->sent_end = lstep_max(receiver->sent_end, receiver->queue.first);
    while (receiver->sent_end < lstep_queue_end(&receiver->queue) &&
           receiver->bytes_under_way < UNDER_WAY_BYTES_MAX) {
        if (own ? !lstep_messages_have_room(coordinator->replication)
                : lstep_backlog(coordinator->contacts, to->follower->stream.link) >
                      LSTEP_BULK_BACKLOG_BYTES)
            return coordinator->context->now_us + POLL_US;
        const owed *record = lstep_queue_at(&receiver->queue, receiver->sent_end);
        lstep_packet packet = {.type = LSTEP_PACKET_FORWARD,
                               .forward = {.token = to->follower->stream.token,
                                           .index = receiver->sent_end++,
                                           .head = record->head}};
        if (!record->head.skipped)
            packet.forward.bytes = lstep_queue_bytes(&sender_of(coordinator, record)->messages,
                                                     record->head.number, sizeof(held));
        receiver->bytes_under_way += record->weight;
        if (own) {
            lstep_messages_take(coordinator->replication, &packet.forward.head,
                                packet.forward.bytes);
            lstep_receive_receipt(coordinator, to, packet.forward.index);
        } else {
            lstep_transmit(coordinator->contacts, to->follower->stream.link, LSTEP_LANE_BULK,
                           &packet);
        }
    }
    return coordinator->context->now_us + IDLE_POLL_US;
}

static uint64_t lag_us(const lstep_coordinator_state *coordinator, const lstep_receiver *receiver)
{
    const lstep_queue *queue = &receiver->queue;
    return lstep_queue_count(queue)
               ? coordinator->context->now_us -
                     ((const owed *)lstep_queue_at(queue, queue->first))->queued_us
               : 0;
}

/* Senders run at the slowest receiver's timing, so the others show their speed only in bursts. */
static bool is_far_slower(const lstep_coordinator_state *coordinator, const lstep_receiver *slow)
{
    const size_t rate = lstep_max(slow->bytes_before, slow->bytes_now);
    size_t others = 0;
    size_t faster = 0;
    LSTEP_EACH (account, coordinator->accounts) {
        const lstep_receiver *other = &(*account)->receiver;
        if (other == slow || (*account)->peer == coordinator->context->self || !other->bytes_best)
            continue;
        others++;
        faster += other->bytes_best > FAR_SLOWER * rate &&
                  FAR_SLOWER * lag_us(coordinator, other) < lag_us(coordinator, slow);
    }
    return faster && 2 * faster >= others;
}

static bool holds_a_sender_up(const lstep_coordinator_state *coordinator,
                              const lstep_receiver *receiver)
{
    const lstep_queue *queue = &receiver->queue;
    LSTEP_EACH (account, coordinator->accounts) {
        if ((*account)->sender.weight < LSTEP_MESSAGE_WINDOW_BYTES * 3 / 4)
            continue;
        for (uint64_t number = queue->first; number < lstep_queue_end(queue); number++) {
            const lstep_message_head *head = &((const owed *)lstep_queue_at(queue, number))->head;
            if (head->from == (*account)->peer && !head->skipped)
                return true;
        }
    }
    return false;
}

static bool must_skip(const lstep_coordinator_state *coordinator, lstep_account *account)
{
    lstep_receiver *receiver = &account->receiver;
    const uint64_t patience_us = PATIENCE_US + 2 * lstep_peer_timeout_us(coordinator->contacts);
    /* After an outage it is far behind, and its link is slow to get going. */
    const bool is_recovering = coordinator->context->now_us < account->silent_us + patience_us;
    roll_second(coordinator, receiver);
    return (coordinator->context->now_us > receiver->progress_us + patience_us ||
            (lag_us(coordinator, receiver) > patience_us && !is_recovering &&
             is_far_slower(coordinator, receiver))) &&
           holds_a_sender_up(coordinator, receiver);
}

/* Empties a queue. With `tells`, it keeps word of the last message from each sender. */
static void skip(lstep_coordinator_state *coordinator, lstep_receiver *receiver, bool tells)
{
    lstep_queue *queue = &receiver->queue;
    const uint64_t end = lstep_queue_end(queue);
    for (uint64_t number = end; number-- > queue->first;) {
        owed record = *(const owed *)lstep_queue_at(queue, number);
        stop_awaiting(coordinator, &record, true);
        bool told = !tells;
        for (uint64_t later = end; later < lstep_queue_end(queue) && !told; later++)
            told = ((const owed *)lstep_queue_at(queue, later))->head.run == record.head.run;
        record = (owed){record.head, coordinator->context->now_us, 0};
        record.head.skipped = true;
        if (!told)
            (void)enqueue(coordinator, receiver, &record);
    }
    lstep_queue_drop_before(queue, end);
    receiver->sent_end = end;
    receiver->bytes_under_way = 0;
}

/* Frees a sender to send more, no faster than its allowance. Returns when to look again. */
static uint64_t release(lstep_coordinator_state *coordinator, lstep_account *from)
{
    lstep_sender *sender = &from->sender;
    lstep_queue *messages = &sender->messages;
    uint64_t due_us = UINT64_MAX;
    while (lstep_queue_count(messages)) {
        const held *oldest = lstep_queue_at(messages, messages->first);
        const uint64_t allowed_us =
            lstep_allowance_due(&sender->allowance, 4 * (uint64_t)LSTEP_MESSAGE_BURST_US);
        if (oldest->awaited || coordinator->context->now_us < allowed_us) {
            due_us = oldest->awaited ? UINT64_MAX : allowed_us;
            break;
        }
        lstep_allowance_spend(
            &sender->allowance, coordinator->context->now_us,
            lstep_message_cost_us(lstep_queue_bytes(messages, messages->first, sizeof(held)).size));
        sender->weight -= oldest->weight;
        sender->owed_word = true;
        lstep_queue_drop_before(messages, messages->first + 1);
    }
    if (sender->owed_word && from->peer == coordinator->context->self)
        lstep_messages_delivered(coordinator->replication, messages->first - 1,
                                 sender->any_skipped);
    else if (sender->owed_word && from->follower->stream.link)
        lstep_transmit(coordinator->contacts, from->follower->stream.link, LSTEP_LANE_RELIABLE,
                       &(lstep_packet){.type = LSTEP_PACKET_DELIVERED,
                                       .delivered = {messages->first - 1, sender->any_skipped}});
    sender->owed_word = false;
    return due_us;
}

void lstep_forwarding_step(lstep_coordinator_state *coordinator)
{
    if (!lstep_coordinates(coordinator->context) ||
        !lstep_is_due(coordinator->context, coordinator->forward_us))
        return;
    uint64_t due_us = UINT64_MAX;
    LSTEP_EACH (each, coordinator->accounts) {
        lstep_account *account = *each;
        if (!lstep_queue_count(&account->receiver.queue))
            continue;
        const bool gone = has_gone(coordinator, account->peer);
        if (gone || must_skip(coordinator, account))
            skip(coordinator, &account->receiver, !gone);
        due_us = lstep_min(due_us, send_queued(coordinator, account));
    }
    LSTEP_EACH (account, coordinator->accounts)
        due_us = lstep_min(due_us, release(coordinator, *account));
    coordinator->forward_us = due_us;
    lstep_wake_at(coordinator->context, due_us);
}
