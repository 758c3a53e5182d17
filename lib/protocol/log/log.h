/* The log, the two matches that follow from it, and the checkpoint from which it can be run.
 *
 * Entries up to the commit index are never taken back, but by a fork. Those after it may be cut
 * when another coordinator's log wins; if the game has seen any of them, it is reset. */
#ifndef LSTEP_PROTOCOL_LOG_LOG_H
#define LSTEP_PROTOCOL_LOG_LOG_H

#include "match/apply.h"
#include "protocol/context.h"

/* Tags on the log's entries, and on the items that a follower streams. */
enum {
    LSTEP_TAG_RELIABLE = 1, /* Also goes on the reliable lane. */
    LSTEP_TAG_LAZY = 2,     /* May wait for the next datagram that goes anyway. */
    LSTEP_TAG_TURN = 4,
    LSTEP_TAG_COMMITTED_ONLY = 8, /* This peer's game must not see it until it is committed. */
    LSTEP_TAG_AIMED = 16          /* It is for one turn, so its copies follow each other closely. */
};

typedef LSTEP_OWNED_BY_LOG struct lstep_log {
    lstep_context *context;
    lstep_queue entries; /* Encoded, by index. */
    lstep_queue recent;  /* The last of them as lstep_flat_entry, until committed and delivered. */
    lstep_decoder decoder;
    lstep_match match;     /* At the end of the log. */
    lstep_match committed; /* At the commit index, or on its way there. */
    uint64_t commit_index;
    uint64_t highest_epoch; /* That it has held in this lineage, cut entries included. */
    uint64_t lineage;       /* Ahead of the match's while it crosses to a fork. */
    bool blank;             /* It has no entries, and the two matches are only for finding peers. */
    lstep_result end_reason; /* If this peer's departure is committed. */
    bool removed;            /* The session has ended because the match needs it no more. */

    lstep_checkpoint checkpoint;
    lstep_checkpoint uncommitted_checkpoint; /* The game's latest, until its index is committed. */
    uint64_t trimmable; /* The entries up to here may go, if no follower needs them. */
    bool trim_due;

    uint64_t delivered; /* To the game. */
    uint64_t delivered_high;
    uint64_t turns_delivered;
    bool throttled;
    bool skip_is_due; /* The game is to go on from the checkpoint, and has not been told. */
    uint64_t skip_to; /* Where the last such jump lies among the outputs, by weight; or 0. */
    uint64_t resets;
    lstep_epoch_start loss; /* Where lost turns began that the game has yet to hear of. */
} lstep_log;

void lstep_log_init(lstep_log *log, lstep_context *context);
void lstep_log_free(lstep_log *log);

/* Whether it is part of the match that this peer follows, so that the peer may vote and serve. */
static inline bool lstep_log_is_valid(const lstep_log *log)
{
    return !log->blank && log->match.lineage == log->lineage;
}

/* Whether the committed match needs nothing more of a peer that was in it. */
bool lstep_log_has_removed(const lstep_log *log, lstep_peer peer);

/* Each adds an entry and applies it to the match, which may move members and seats. If that fails,
 * the session has ended. The first parses it; the second is given the entry that `bytes` encode. */
bool lstep_log_accept(lstep_log *log, lstep_bytes bytes, lstep_effects *effects);
bool lstep_log_append(lstep_log *log, lstep_bytes bytes, const lstep_entry *entry,
                      lstep_effects *effects);

void lstep_log_raise_commit_index(lstep_log *log, uint64_t index);
/* Brings the committed match up to the commit index. False if it was there already. */
bool lstep_log_apply_committed(lstep_log *log);

/* Drops the entries from `start` on. True if the game has seen any of them, and is reset. */
bool lstep_log_cut(lstep_log *log, lstep_epoch_start start);

/* This peer begins a fork, or crosses to one. */
void lstep_log_enter_fork(lstep_log *log, uint64_t lineage);

/* checkpoints.c */

/* Replaces both matches with a serialised one, and leaves the log blank. False if the session has
 * ended. */
bool lstep_log_load_state(lstep_log *log, const lstep_blob *state);
/* Starts the log, and the game's outputs, afresh from a checkpoint. */
void lstep_log_install(lstep_log *log, const lstep_checkpoint *checkpoint);
/* Has the game go back to another peer's checkpoint, to mend a desync. The log stays. */
void lstep_log_repair_from(lstep_log *log, const lstep_checkpoint *checkpoint);
/* Has a game that lags skip to another peer's checkpoint. The entries before it may go. */
void lstep_log_skip_to(lstep_log *log, const lstep_checkpoint *checkpoint);
/* Takes the game's over. It is kept once its index is committed. */
void lstep_log_offer_checkpoint(lstep_log *log, lstep_checkpoint checkpoint);
/* A reference to the checkpoint for another peer. It has no state if memory ran out. */
lstep_checkpoint lstep_log_checkpoint_to_serve(lstep_log *log);
/* Drops the entries up to `last`, which is at most `trimmable`. */
void lstep_log_trim(lstep_log *log, uint64_t last);

/* deliver.c */

/* Makes the game's outputs go on from a checkpoint. */
void lstep_log_jump(lstep_log *log, const lstep_checkpoint *checkpoint, bool preview);
/* Whether the game has yet to take a skip. */
bool lstep_log_is_skipping(const lstep_log *log);
/* Outputs the entries that the game may see: the committed ones, and those up to the last turn at
 * or before `reach`. */
void lstep_log_deliver(lstep_log *log, uint64_t reach);

#endif
