/* Taking the source's answers: SYNC, which says how this log must change to be a prefix of the
 * source's, and DOWN, which extends it. The commit index never passes the end of the log. */
#include "protocol/replication/replication.h"

static void cut(lstep_replication *replication, const lstep_sync_packet *sync)
{
    lstep_epoch_start start = sync->cut;
    if (sync->result == LSTEP_SYNC_UNKNOWN_EPOCH) {
        start = *lstep_history_last(&replication->log->match.history);
        /* Below the committed index there is no asking again, so nothing is taken to stand. */
        if (start.first_index <= replication->log->commit_index)
            start = (lstep_epoch_start){.first_index = 1};
    }
    if (!replication->log->blank && start.first_index &&
        start.first_index <= replication->log->match.index)
        lstep_replication_cut(replication, start);
}

static void attach(lstep_replication *replication, const lstep_contact *contact,
                   const lstep_sync_packet *sync)
{
    lstep_source *source = &replication->source;
    source->stream = lstep_stream_open(contact->link, source->token, LSTEP_PACKET_UP, 0,
                                       replication->log->match.index);
    source->awaits_checkpoint = sync->result == LSTEP_SYNC_CHECKPOINT;
    source->heard_us = replication->context->now_us;
    source->commit_index_there = UINT64_MAX;
    lstep_queue_restart(&source->items, 1);
    if (source->awaits_checkpoint)
        lstep_download_begin(replication, source->peer);
    else if (!replication->download.repairing && !replication->download.skipping)
        lstep_download_call_off(replication);
    if (source->copying)
        return;
    source->epoch = sync->epoch;
    lstep_outbox_gather(replication);
}

lstep_drop_reason lstep_receive_sync(lstep_replication *replication, lstep_contact *contact,
                                     const lstep_packet *packet, uint64_t promised)
{
    const lstep_sync_packet *sync = &packet->sync;
    const lstep_source *source = &replication->source;
    if (packet->envelope.from != source->peer || sync->token != source->token ||
        contact->link != source->call_link)
        return LSTEP_DROP_OLD_STREAM;
    /* A joiner has only a guess so far, and the stream may not last long enough to mend it.
     * The answer that has the sample may come second. */
    if (!source->copying && (!source->stream.link || !source->stream.round_trip_us) &&
        contact->round_trip_us &&
        contact->round_trip_us < replication->contacts->round_trips.own_us)
        lstep_set_own_round_trip(replication->contacts, contact->round_trip_us);
    if (sync->result == LSTEP_SYNC_RESTART) {
        lstep_source_call_again(replication);
        return LSTEP_DROP_NONE;
    }
    /* The first answer to a call comes on two lanes. */
    if (source->stream.link)
        return LSTEP_DROP_NONE;
    if (!source->copying && sync->epoch < promised)
        return LSTEP_DROP_OLD_EPOCH;
    lstep_trust_server(replication->contacts, contact);
    if (sync->result == LSTEP_SYNC_CHECKPOINT ||
        (sync->result == LSTEP_SYNC_STREAM && !replication->log->blank)) {
        attach(replication, contact, sync);
    } else {
        cut(replication, sync);
        lstep_source_call_again(replication);
    }
    return LSTEP_DROP_NONE;
}

void lstep_source_take_commit_index(lstep_replication *replication, uint64_t index)
{
    if (!replication->source.awaits_checkpoint)
        lstep_log_raise_commit_index(replication->log,
                                     lstep_min(index, replication->log->match.index));
}

lstep_drop_reason lstep_receive_down(lstep_replication *replication, lstep_flow *flow)
{
    lstep_source *source = &replication->source;
    LSTEP_ASSERT(source->stream.link);
    if (flow->token != source->token)
        return LSTEP_DROP_OLD_STREAM;
    (void)lstep_stream_hear(&source->stream, flow, replication->context->now_us,
                            replication->context->woke_us);
    lstep_queue_drop_before(&source->items, source->stream.acked + 1);
    source->heard_us = replication->context->now_us;
    source->commit_index_there = flow->commit_index;

    if (!source->copying && source->stream.round_trip_us)
        lstep_set_own_round_trip(replication->contacts, source->stream.round_trip_us);
    const uint64_t index = replication->log->match.index;
    const uint64_t next_turn = replication->log->match.next_turn;
    lstep_bytes entry;
    lstep_effects effects;
    while (!source->awaits_checkpoint && lstep_stream_next(&source->stream, flow, &entry))
        if (!lstep_log_accept(replication->log, entry, &effects))
            return LSTEP_DROP_NONE;
    if (replication->log->match.index != index)
        source->progress_us = replication->context->now_us;
    if (replication->log->match.next_turn > next_turn && !source->copying)
        lstep_deadlines_take_sample(replication, flow);
    lstep_source_take_commit_index(replication, flow->commit_index);
    return LSTEP_DROP_NONE;
}
