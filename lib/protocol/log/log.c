#include "protocol/log/log.h"

#include "match/members.h"
#include "protocol/log/checkpoints.h"
#include "wire/entries.h"

#include <inttypes.h>

enum { LOBBY_ENTRIES_KEPT = 256 };

void lstep_log_init(lstep_log *log, lstep_context *context)
{
    *log = (lstep_log){.context = context, .blank = true};
    log->entries = log->recent = lstep_queue_make(context->allocator, 1);
    log->match.allocator = log->committed.allocator = log->decoder.parser.allocator =
        context->allocator;
}

void lstep_log_free(lstep_log *log)
{
    lstep_checkpoint_release(&log->checkpoint);
    lstep_checkpoint_release(&log->uncommitted_checkpoint);
    lstep_match_free(&log->match);
    lstep_match_free(&log->committed);
    lstep_queue_free(&log->entries);
    lstep_queue_free(&log->recent);
    lstep_decoder_free(&log->decoder);
}

bool lstep_log_has_removed(const lstep_log *log, lstep_peer peer)
{
    const lstep_match *committed = &log->committed;
    return peer < committed->next_peer &&
           lstep_member_is_free(committed, lstep_match_member(committed, peer));
}

static bool check(lstep_log *log, lstep_result result, uint64_t index)
{
    if (result && lstep_allocated(log->context, result != LSTEP_ERR_MEMORY))
        lstep_end(log->context, result, "entry %" PRIu64 " of the match's log breaks the protocol",
                  index);
    return !result;
}

static bool names(const lstep_entry *entry, lstep_peer peer)
{
    for (size_t i = 0; i < entry->peer_count; i++)
        if (entry->peers[i] == peer)
            return true;
    return false;
}

/* In real-time play the others do not wait a round trip for it. */
static bool returns_to(const lstep_match *match, const lstep_entry *entry, lstep_peer peer)
{
    const lstep_seat *seat = lstep_match_seat(match, entry->player);
    return !lstep_match_is_paced(match) || !seat || seat->owner == peer || seat->shown.peer == peer;
}

static uint32_t tag_for(const lstep_log *log, const lstep_entry *entry)
{
    if (lstep_entry_is_turn(entry))
        return LSTEP_TAG_TURN |
               (entry->type == LSTEP_ENTRY_TURN_WITH_IDS || entry->shown_count ? LSTEP_TAG_RELIABLE
                                                                               : 0) |
               (lstep_turn_concerns(&log->match, entry, log->context->self)
                    ? LSTEP_TAG_COMMITTED_ONLY
                    : 0);
    if (entry->type == LSTEP_ENTRY_FLOOR)
        return LSTEP_TAG_LAZY;
    /* A voter must not lose turns over an epoch that it saw, and then did not stand. */
    const bool guarded =
        entry->type == LSTEP_ENTRY_EPOCH ||
        (entry->type == LSTEP_ENTRY_DESYNC && names(entry, log->context->self)) ||
        (entry->type == LSTEP_ENTRY_RETURN && returns_to(&log->match, entry, log->context->self));
    const bool pressing = entry->type == LSTEP_ENTRY_EPOCH || entry->type == LSTEP_ENTRY_DESYNC ||
                          entry->type == LSTEP_ENTRY_RETURN || entry->type == LSTEP_ENTRY_HANDOVER;
    return LSTEP_TAG_RELIABLE | (guarded ? LSTEP_TAG_COMMITTED_ONLY : 0) |
           (pressing ? 0 : LSTEP_TAG_LAZY);
}

bool lstep_log_append(lstep_log *log, lstep_bytes bytes, const lstep_entry *entry,
                      lstep_effects *effects)
{
    if (!lstep_is_alive(log->context))
        return false;
    const uint64_t index = log->match.index + 1;
    LSTEP_ASSERT(!log->blank && index == lstep_queue_end(&log->entries) &&
                 index == lstep_queue_end(&log->recent));
    uint32_t tag = tag_for(log, entry);
    lstep_flat_entry *flat = lstep_queue_add(&log->recent, 0, lstep_flat_entry_size(entry));
    if (!lstep_allocated(log->context, flat != NULL) ||
        !check(log, lstep_match_apply(&log->match, lstep_flat_entry_fill(flat, entry), effects),
               index))
        return false;
    if (effects->changed & LSTEP_CHANGED_ROUND)
        tag |= LSTEP_TAG_COMMITTED_ONLY;
    if (entry->type == LSTEP_ENTRY_EPOCH)
        log->highest_epoch = lstep_max(log->highest_epoch, entry->epoch);
    return lstep_allocated(log->context, lstep_queue_push(&log->entries, tag, NULL, 0, bytes));
}

bool lstep_log_accept(lstep_log *log, lstep_bytes bytes, lstep_effects *effects)
{
    lstep_entry entry;
    return lstep_is_alive(log->context) &&
           check(log, lstep_entry_decode(&log->decoder, bytes, &entry), log->match.index + 1) &&
           lstep_log_append(log, bytes, &entry, effects);
}

static bool replay_next(lstep_log *log, lstep_match *match, lstep_effects *effects)
{
    const uint64_t index = match->index + 1;
    lstep_entry parsed;
    lstep_entry *entry = lstep_log_entry(log, index, &parsed);
    const lstep_result result = entry ? lstep_match_apply(match, entry, effects) : LSTEP_ERR_MEMORY;
    if (result)
        match->index = index - 1;
    return check(log, result, index);
}

void lstep_log_raise_commit_index(lstep_log *log, uint64_t index)
{
    LSTEP_ASSERT(index <= log->match.index);
    log->commit_index = lstep_max(log->commit_index, index);
}

bool lstep_log_apply_committed(lstep_log *log)
{
    lstep_match *committed = &log->committed;
    if (log->blank || committed->index >= log->commit_index)
        return false;
    lstep_effects effects;
    while (lstep_is_alive(log->context) && committed->index < log->commit_index &&
           replay_next(log, committed, &effects)) {
        if (effects.departed == log->context->self)
            log->end_reason = effects.end_reason;
        else if (log->end_reason && lstep_match_present(committed, log->context->self))
            log->end_reason = LSTEP_OK;
        if (effects.changed & LSTEP_CHANGED_ROUND ||
            (committed->phase == LSTEP_PHASE_LOBBY &&
             committed->index >= log->checkpoint.index + LOBBY_ENTRIES_KEPT))
            lstep_checkpoint_committed_match(log);
    }
    lstep_checkpoint_confirm(log);

    log->removed |= lstep_is_alive(log->context) && lstep_log_has_removed(log, log->context->self);
    if (log->removed)
        lstep_end_departed(log->context, log->end_reason);
    return true;
}

static void lose_turns(lstep_log *log, lstep_epoch_start start)
{
    lstep_output_line(log->context, LSTEP_OK,
                      "the match went on without this peer's turns from %" PRIu64,
                      start.first_turn);
    if (!log->loss.first_index || start.first_index < log->loss.first_index)
        log->loss = start;
    log->resets++;
    log->delivered_high = start.first_index - 1;
    lstep_checkpoint_release(&log->uncommitted_checkpoint);
}

bool lstep_log_cut(lstep_log *log, lstep_epoch_start start)
{
    LSTEP_ASSERT(start.first_index > 0 && start.first_index <= log->match.index);
    const uint64_t kept = start.first_index - 1;
    const bool seen = log->delivered_high > kept;
    if (kept < log->committed.index) {
        /* Only a fork goes back on committed entries. */
        lose_turns(log, start);
        lstep_checkpoint_release(&log->checkpoint);
        log->blank = true;
        return true;
    }
    lstep_queue_drop_from(&log->entries, start.first_index);
    LSTEP_ASSERT(log->recent.first <= start.first_index);
    lstep_queue_drop_from(&log->recent, start.first_index);
    if (!lstep_allocated(log->context, lstep_match_copy(&log->match, &log->committed)))
        return false;
    lstep_effects effects;
    while (log->match.index < kept)
        if (!replay_next(log, &log->match, &effects))
            return false;
    if (seen) {
        lose_turns(log, start);
        lstep_log_jump(log, &log->checkpoint, false);
    }
    return seen;
}

void lstep_log_enter_fork(lstep_log *log, uint64_t lineage)
{
    log->lineage = lineage;
    log->highest_epoch = 0;
}
