/* The checkpoint that this peer keeps. It is never ahead of the commit index, so whoever runs the
 * log from it can lose nothing that it holds. */
#include "protocol/log/checkpoints.h"

#include "wire/state.h"

/* The log stays from the checkpoint before, so that a short outage needs no snapshot. */
static void keep(lstep_log *log, lstep_checkpoint checkpoint)
{
    LSTEP_ASSERT(checkpoint.index <= log->committed.index);
    const uint64_t previous = log->checkpoint.index;
    if (checkpoint.index <= previous) {
        lstep_checkpoint_release(&checkpoint);
        return;
    }
    lstep_checkpoint_release(&log->checkpoint);
    log->checkpoint = checkpoint;
    log->trimmable = lstep_min(previous, log->delivered);
    log->trim_due = true;
}

static lstep_checkpoint from_committed_match(lstep_log *log)
{
    lstep_checkpoint made = {.index = log->committed.index,
                             .state = lstep_match_serialise(&log->committed)};
    if (lstep_allocated(log->context, made.state != NULL) && log->committed.resumed)
        made.world = lstep_blob_retain(log->checkpoint.world);
    return made;
}

void lstep_checkpoint_committed_match(lstep_log *log)
{
    const lstep_checkpoint made = from_committed_match(log);
    if (made.state)
        keep(log, made);
}

lstep_checkpoint lstep_log_checkpoint_to_serve(lstep_log *log)
{
    /* A joiner has been shown the lobby, which an older state would take back. */
    return log->committed.phase == LSTEP_PHASE_LOBBY ? from_committed_match(log)
                                                     : lstep_checkpoint_retain(&log->checkpoint);
}

void lstep_log_offer_checkpoint(lstep_log *log, lstep_checkpoint checkpoint)
{
    if (!log->blank && checkpoint.index <= log->committed.index)
        keep(log, checkpoint);
    else if (!log->blank && !log->uncommitted_checkpoint.state)
        log->uncommitted_checkpoint = checkpoint;
    else
        lstep_checkpoint_release(&checkpoint);
}

void lstep_checkpoint_confirm(lstep_log *log)
{
    if (!log->uncommitted_checkpoint.state ||
        log->uncommitted_checkpoint.index > log->committed.index)
        return;
    keep(log, log->uncommitted_checkpoint);
    log->uncommitted_checkpoint = (lstep_checkpoint){0};
}

bool lstep_log_load_state(lstep_log *log, const lstep_blob *state)
{
    const lstep_result result = lstep_match_deserialise(&log->committed, lstep_blob_bytes(state));
    if (result == LSTEP_ERR_PROTOCOL) {
        lstep_end(log->context, result, "the match's state arrived malformed");
        return false;
    }
    log->commit_index = log->committed.index;
    log->highest_epoch = lstep_max(log->highest_epoch, lstep_match_log_end(&log->committed).epoch);
    log->lineage = log->lineage ? log->lineage : log->committed.lineage;
    lstep_context_set_silence(log->context, log->committed.rules.silence_ms);
    log->blank = true;
    return lstep_allocated(log->context, !result && lstep_match_copy(&log->match, &log->committed));
}

void lstep_log_install(lstep_log *log, const lstep_checkpoint *checkpoint)
{
    if (!lstep_log_load_state(log, checkpoint->state))
        return;
    lstep_checkpoint_release(&log->uncommitted_checkpoint);
    lstep_checkpoint_release(&log->checkpoint);
    log->checkpoint = lstep_checkpoint_retain(checkpoint);
    log->checkpoint.index = log->committed.index;
    log->blank = false;
    lstep_queue_restart(&log->entries, log->committed.index + 1);
    lstep_queue_restart(&log->recent, log->committed.index + 1);
    lstep_log_jump(log, &log->checkpoint, false);
}

void lstep_log_repair_from(lstep_log *log, const lstep_checkpoint *checkpoint)
{
    LSTEP_ASSERT(checkpoint->index <= log->committed.index);
    lstep_checkpoint_release(&log->checkpoint);
    log->checkpoint = lstep_checkpoint_retain(checkpoint);
    lstep_log_jump(log, &log->checkpoint, false);
}

void lstep_log_skip_to(lstep_log *log, const lstep_checkpoint *checkpoint)
{
    LSTEP_ASSERT(checkpoint->index > log->checkpoint.index &&
                 checkpoint->index <= log->committed.index);
    lstep_checkpoint_release(&log->checkpoint);
    log->checkpoint = lstep_checkpoint_retain(checkpoint);
    log->trimmable = log->delivered = checkpoint->index;
    log->delivered_high = lstep_max(log->delivered_high, log->delivered);
    log->trim_due = log->skip_is_due = true;
    lstep_wake_at(log->context, log->context->now_us);
}

void lstep_log_trim(lstep_log *log, uint64_t last)
{
    LSTEP_ASSERT(log->trim_due && last <= log->trimmable);
    lstep_queue_drop_before(&log->entries, last + 1);
    log->trim_due = false;
}
