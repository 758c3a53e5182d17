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

/* Looks each ID up in the session, and adds up the values. */
typedef uint64_t lookup_loop(const lstep_session *session, const lstep_id *ids, size_t count);

/* Starts an offline match of one side, and makes empty maps. */
void lookups_open(lookups *all);
void lookups_close(lookups *all);
void lookups_race(const lookups *all, const char *name, lookup_loop *loop, const lookup_pair *pairs,
                  size_t count);

#endif
