/* A race of look-ups in random order between a session and hash maps that hold the same pairs. */
#ifndef BENCH_SESSION_LOOKUPS_H
#define BENCH_SESSION_LOOKUPS_H

#include "baselines/baselines.h"
#include "session/peer.h"

typedef struct lookups {
    peer library;
    size_t map_count;
    const bench_map *maps[BENCH_MAPS_MAX];
    void *tables[BENCH_MAPS_MAX];
} lookups;

typedef struct lookup_pair {
    lstep_id id;
    uint64_t value;
} lookup_pair;

typedef enum lookup_call { LOOKUP_FIND, LOOKUP_RESOLVE } lookup_call;

/* Starts an offline match of one side, and makes empty maps. */
void lookups_open(lookups *all);
void lookups_close(lookups *all);
void lookups_race(const lookups *all, const char *name, lookup_call call, const lookup_pair *pairs,
                  size_t count);

#endif
