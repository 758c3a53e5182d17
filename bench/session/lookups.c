#include "session/lookups.h"

#include "ids/random.h"
#include "support/bench.h"

#include <stdlib.h>

enum { ROUNDS = 15, BATCHES = 2 * ROUNDS, BATCH_MIN = 50000, BATCH_MAX = 500000 };

typedef struct work {
    const lookups *all;
    lookup_call call;
    size_t batch_size;
    lstep_id *ids;
    uint64_t sums[BATCHES];
    size_t batch;
    uint64_t sum;
} work;

void lookups_open(lookups *all)
{
    peer_open(&all->library, LSTEP_OFFLINE);
    peer_start_alone(&all->library, 1, NULL);
    all->map_count = bench_maps(all->maps);
    for (size_t i = 0; i < all->map_count; i++)
        all->tables[i] = all->maps[i]->create();
}

void lookups_close(lookups *all)
{
    lstep_close(all->library.session);
    for (size_t i = 0; i < all->map_count; i++)
        all->maps[i]->destroy(all->tables[i]);
}

static void prepare(void *context, size_t batch)
{
    ((work *)context)->batch = batch;
}

static uint64_t find_all(const lstep_session *session, const lstep_id *ids, size_t count)
{
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t handle;
        if (lstep_find(session, ids[i], &handle) == LSTEP_OK)
            total += handle;
    }
    return total;
}

static uint64_t resolve_all(const lstep_session *session, const lstep_id *ids, size_t count)
{
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += lstep_resolve(session, ids[i]);
    return total;
}

/* The first contender is the library. */
static void run(void *context, size_t contender)
{
    work *job = context;
    const lookups *all = job->all;
    const lstep_id *ids = job->ids + job->batch * job->batch_size;
    const bool finds = job->call == LOOKUP_FIND;
    if (!contender) {
        job->sum = (finds ? find_all : resolve_all)(all->library.session, ids, job->batch_size);
        return;
    }
    const bench_map *map = all->maps[contender - 1];
    job->sum = (finds ? map->sum_found : map->sum_resolved)(all->tables[contender - 1], ids,
                                                            job->batch_size);
}

static bool is_right(void *context, size_t contender)
{
    (void)contender;
    const work *job = context;
    return job->sum == job->sums[job->batch];
}

void lookups_race(const lookups *all, const char *name, lookup_call call, const lookup_pair *pairs,
                  size_t count)
{
    work job = {
        .all = all, .call = call, .batch_size = lstep_min(lstep_max(count, BATCH_MIN), BATCH_MAX)};
    job.ids = bench_alloc(BATCHES * job.batch_size, sizeof *job.ids);
    uint64_t random = count;
    for (size_t i = 0; i < BATCHES * job.batch_size; i++) {
        const lookup_pair pair = pairs[random_below(&random, count)];
        job.ids[i] = pair.id;
        job.sums[i / job.batch_size] += pair.value;
    }
    bench_race race = {.name = name,
                       .unit = "ns/look-up",
                       .work = (double)job.batch_size,
                       .rounds = ROUNDS,
                       .warm_up = true,
                       .contenders = {"lockstep"},
                       .context = &job,
                       .prepare = prepare,
                       .run = run,
                       .is_right = is_right};
    for (size_t i = 0; i < all->map_count; i++)
        race.contenders[i + 1] = all->maps[i]->name;
    bench_run_race(&race);
    free(job.ids);
}
