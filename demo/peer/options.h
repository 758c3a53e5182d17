/* The command line. */
#ifndef PEER_OPTIONS_H
#define PEER_OPTIONS_H

#include "trace.h"

/* A number whose flag was not given, where the default depends on other things. */
#define UNSET UINT64_MAX

enum { DEFAULT_SLICE_MS = 200 };

typedef enum verb {
    VERB_HOST,
    VERB_JOIN,
    VERB_REPLAY,
    VERB_LIST,
    VERB_TRACE,
    VERB_HELP,
    VERB_VERSION
} verb;

typedef struct options {
    verb verb;
    const char *operand; /* An address, an invite code or a replay. */
    const char *trace, *log, *record, *identity, *resume, *shared_traces;
    const char *bind, *password, *name, *rendezvous;
    bool sides[SIDE_COUNT];
    bool plays;
    bool status, take_over, relay_only, admit_by_address, paths;
    uint64_t seed, ahead, port, join_ms, continue_after_ms, corrupt_at, from;
    uint64_t delay_ms, jitter_ms, loss_percent;
    uint64_t mode, slice_ms, turn_us, turns, absence_ms, silence_ms, snapshot_turns;
} options;

/* Says what is wrong with a bad command line, and returns false. */
bool options_parse(options *given, char **argv);

void options_print_help(FILE *file);

#endif
