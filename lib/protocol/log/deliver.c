/* Handing entries to the game, in order and once. An entry that may still be lost goes only if it
 * is a turn within the caller's reach, or comes before one. */
#include "protocol/log/checkpoints.h"
#include "wire/entries.h"

lstep_entry *lstep_log_entry(lstep_log *log, uint64_t index, lstep_entry *parsed)
{
    LSTEP_ASSERT(index >= log->entries.first && index < lstep_queue_end(&log->entries));
    if (index >= log->recent.first)
        return lstep_flat_entry_open(lstep_queue_at(&log->recent, index));
    /* It has been parsed before, so only memory can be lacking. */
    return lstep_entry_decode(&log->decoder, lstep_queue_bytes(&log->entries, index, 0), parsed)
               ? NULL
               : parsed;
}

void lstep_log_jump(lstep_log *log, const lstep_checkpoint *checkpoint, bool preview)
{
    lstep_jump *jump = lstep_output_ordered(log->context, LSTEP_OUTPUT_JUMP, sizeof *jump);
    if (!jump)
        return;
    *jump = (lstep_jump){lstep_checkpoint_retain(checkpoint), log->context->self, preview,
                         log->resets, log->loss};

    log->loss = (lstep_epoch_start){0};
    if (preview)
        return;
    log->skip_is_due = false;
    log->delivered = checkpoint->index;
    log->delivered_high = lstep_max(log->delivered_high, log->delivered);
}

static uint64_t last_deliverable(const lstep_log *log, uint64_t reach)
{
    uint64_t last = lstep_max(log->delivered, log->committed.index);
    for (uint64_t index = last + 1; index <= reach; index++) {
        const uint32_t tag = lstep_queue_slot(&log->entries, index)->tag;
        if (tag & LSTEP_TAG_COMMITTED_ONLY)
            break;
        if (tag & LSTEP_TAG_TURN)
            last = index;
    }
    return last;
}

static bool deliver_next(lstep_log *log)
{
    lstep_entry parsed;
    const lstep_entry *entry = lstep_log_entry(log, log->delivered + 1, &parsed);
    if (!lstep_allocated(log->context, entry != NULL))
        return false;
    const bool turn = lstep_entry_is_turn(entry);
    uint64_t *record =
        lstep_output_ordered(log->context, turn ? LSTEP_OUTPUT_TURN : LSTEP_OUTPUT_ENTRY,
                             sizeof *record + lstep_flat_entry_size(entry));
    if (!record)
        return false;
    *record = log->context->now_us;
    (void)lstep_flat_entry_fill((lstep_flat_entry *)(record + 1), entry);
    log->delivered++;
    log->turns_delivered += turn;
    return true;
}

static bool has_unread_skip(const lstep_log *log)
{
    return log->skip_to && log->context->game.read.ordered <= log->skip_to;
}

bool lstep_log_is_skipping(const lstep_log *log)
{
    return log->skip_is_due || has_unread_skip(log);
}

/* One at a time, or a game that has stopped polling would hold a snapshot for each. */
static void tell_skip(lstep_log *log)
{
    log->throttled = has_unread_skip(log) && lstep_is_alive(log->context);
    if (log->throttled)
        return;
    log->skip_to = log->context->posted.ordered;
    lstep_log_jump(log, &log->checkpoint, false);
}

void lstep_log_deliver(lstep_log *log, uint64_t reach)
{
    log->throttled = false;
    if (log->blank || !log->context->self)
        return;
    if (log->skip_is_due)
        tell_skip(log);
    for (const uint64_t last = last_deliverable(log, reach);
         !log->skip_is_due && log->delivered < last;) {
        /* The rest waits in the log; at the end there is no later chance. */
        log->throttled = lstep_outputs_are_full(log->context) && lstep_is_alive(log->context);
        if (log->throttled || !deliver_next(log))
            break;
    }
    log->delivered_high = lstep_max(log->delivered_high, log->delivered);
    /* For a game that lags, the encoded entries are enough, and far smaller. */
    const uint64_t needless =
        log->throttled ? log->committed.index : lstep_min(log->committed.index, log->delivered);
    lstep_queue_drop_before(&log->recent, needless + 1);
}
