/* The log: one JSON object a line, flushed after each. Without a file every call does nothing. */
#ifndef PEER_EVENT_LOG_H
#define PEER_EVENT_LOG_H

#include "trace.h"

typedef struct event_log {
    FILE *file;
    const char *path;
    bool failed; /* A write has failed, and that has been reported. */
} event_log;

/* `path` may be null. Says why if the file cannot be made, and returns false. */
bool log_open(event_log *log, const char *path);
void log_close(event_log *log);

void log_start(event_log *log, uint64_t match_id, uint32_t slice_ms, const bool sides[SIDE_COUNT]);
void log_submit(event_log *log, const lstep_command *command, lstep_id first_id);
void log_turn(event_log *log, const lstep_turn *turn, const lstep_remap *remap, uint64_t state);
void log_snapshot(event_log *log, uint64_t next_turn, uint64_t void_from);
void log_coordinator(event_log *log, lstep_peer peer, bool self);
void log_desync(event_log *log, const lstep_desync *desync, const bool sides[SIDE_COUNT]);
void log_end(event_log *log, const char *why, const lstep_stats *stats);

#endif
