/* lstep_resolve() on provisional IDs that were swapped long ago. */
#include "session/cases.h"
#include "session/lookups.h"

#include <stdlib.h>

enum { PLAYER = LSTEP_PLAYER_PLAYABLE_MIN, IDS_PER_RANGE = 4, RANGES_PER_TURN = 100 };

static lstep_receipt create(peer *self)
{
    const lstep_command command = {
        .size = sizeof command, .player = PLAYER, .create_count = IDS_PER_RANGE};
    lstep_receipt receipt = {.size = sizeof receipt};
    peer_require(self, lstep_submit(self->session, &command, &receipt));
    return receipt;
}

static void measure(const char *name, size_t range_count)
{
    lookups all;
    lookups_open(&all);
    peer *self = &all.library;
    lookup_pair *pairs = bench_alloc(range_count * IDS_PER_RANGE, sizeof *pairs);
    size_t count = 0;
    for (uint64_t turn = 0; turn < range_count / RANGES_PER_TURN; turn++) {
        for (size_t range = 0; range < RANGES_PER_TURN; range++) {
            const lstep_id first = create(self).first_id;
            for (size_t i = 0; i < IDS_PER_RANGE; i++, count++)
                pairs[count] = (lookup_pair){first + i, LSTEP_ID_GLOBAL_MIN + count};
            /* The gap keeps the ranges apart, as other peers' creations would. */
            peer_require(self, lstep_cancel(self->session, create(self).ticket));
        }
        peer_require(self, lstep_end_turn(self->session, PLAYER, turn));
        peer_await(self, LSTEP_EVENT_TURN);
    }
    for (size_t map = 0; map < all.map_count; map++) {
        for (size_t i = 0; i < count; i++)
            all.maps[map]->put(all.tables[map], pairs[i].id, pairs[i].value);
    }
    lookups_race(&all, name, LOOKUP_RESOLVE, pairs, count);
    lookups_close(&all);
    free(pairs);
}

void bench_resolving(const bench_options *options)
{
    for (size_t count = 10000; count <= 1000000; count *= 10) {
        char name[BENCH_NAME_BYTES];
        if (bench_wants(options, name, "resolve/entities=%zu", count))
            measure(name, count / IDS_PER_RANGE);
    }
}
