/* A recorded match in memory. Objects are numbered from 0 in the order of their creation. */
#ifndef PEER_TRACE_H
#define PEER_TRACE_H

#include <stdbool.h>
#include <stdio.h>

#include <lockstep/lockstep.h>

enum {
    SIDE_COUNT = LSTEP_PLAYER_NEUTRAL - LSTEP_PLAYER_PLAYABLE_MIN,
    LINE_NUMBER_BYTES = 4, /* Sent before each payload. */
    /* The library's default limits on a command. */
    LINE_PAYLOAD_MAX = 16384 - LINE_NUMBER_BYTES,
    LINE_REFS_MAX = 4096,
    LINE_CREATES_MAX = 65536
};

/* Arrays by side are indexed from 0, for player 128. */
static inline int side_of(lstep_player player)
{
    return player - LSTEP_PLAYER_PLAYABLE_MIN;
}

static inline lstep_player player_of(int side)
{
    return side + LSTEP_PLAYER_PLAYABLE_MIN;
}

typedef struct trace_line {
    uint32_t number; /* In the file, from 1. */
    uint32_t time_ms;
    lstep_player player;
    uint32_t create_count;
    uint32_t ref_count;
    uint32_t payload_size;
    size_t first_object;
    size_t first_ref;
    size_t first_byte;
} trace_line;

typedef struct trace_side {
    trace_line *lines;
    size_t count, capacity;
} trace_side;

typedef struct trace {
    trace_side sides[SIDE_COUNT];
    size_t line_count;
    uint8_t *creators; /* By object: the side that creates it. */
    size_t object_count, object_capacity;
    size_t *refs;
    size_t ref_count, ref_capacity;
    uint8_t *bytes;
    size_t byte_count, byte_capacity;
    /* A hash of what all peers must agree on: each line's number, player and count of objects. */
    uint64_t shape;
} trace;

/* Appends a line, and works out its `first_` fields. */
void trace_add(trace *match, trace_line line, const size_t *refs, const uint8_t *payload);

/* The side's line with that number, or null. */
const trace_line *trace_find(const trace *match, lstep_player player, uint32_t number);

/* The side whose line at `next[side]` comes first in the file, or -1 if all are past the end. */
int trace_earliest(const trace *match, const size_t next[SIDE_COUNT]);

/* A command's line number, or 0 if it is too short to have one. */
uint32_t trace_number_of(const lstep_command *command);

void trace_print(const trace *match, FILE *file);
void trace_free(trace *match);

/* Reads a file. Says what is wrong with a bad one, and returns false. */
bool trace_read(trace *match, const char *path);

/* Makes the built-in match: one minute of building and giving orders, for sides 128 to 131. */
void trace_invent(trace *match, uint64_t seed);

#endif
