/* Makes a table from nothing and frees it. */
#include "ids/random.h"
#include "remap/cases.h"

#include <stdlib.h>

enum { BATCH_IDS = 50000, ROUNDS = 15 };

typedef struct work {
    const bench_map *maps[1 + BENCH_MAPS_MAX]; /* The first, null, is the library. */
    lstep_range **inputs;                      /* All different, so that none is learnt. */
    size_t input_count;
    size_t range_count;
    bool right;
} work;

/* Also looks one ID up, to show that the table is there. */
static bool build(const bench_map *map, const lstep_range *ranges, size_t count)
{
    lstep_id id = ranges[count / 2].from;
    if (map) {
        void *table = map->create();
        map->fill(table, ranges, count);
        map->remap(table, &id, 1, 1);
        map->destroy(table);
    } else {
        lstep_remap *table = NULL;
        lstep_remap_create(ranges, count, &table);
        lstep_remap_apply(table, &id, 1);
        lstep_remap_destroy(table);
    }
    return id == ranges[count / 2].to;
}

static void run(void *context, size_t contender)
{
    work *job = context;
    job->right = true;
    for (size_t i = 0; i < job->input_count; i++)
        job->right &= build(job->maps[contender], job->inputs[i], job->range_count);
}

static bool is_right(void *context, size_t contender)
{
    (void)contender;
    return ((const work *)context)->right;
}

static void shuffle(lstep_range *ranges, size_t count, uint64_t *random)
{
    for (; count > 1; count--) {
        const size_t other = random_below(random, count);
        const lstep_range last = ranges[count - 1];
        ranges[count - 1] = ranges[other];
        ranges[other] = last;
    }
}

static void measure(const char *name, layout kind, size_t count, size_t entities, bool shuffled)
{
    uint64_t random = count + entities;
    work job = {.input_count = lstep_max(BATCH_IDS / entities, 1), .range_count = count};
    job.inputs = bench_alloc(job.input_count, sizeof(lstep_range *));
    for (size_t i = 0; i < job.input_count; i++) {
        job.inputs[i] = make_ranges(kind, count, entities, &random);
        shuffle(job.inputs[i], shuffled ? count : 0, &random);
    }
    bench_race race = {.name = name,
                       .unit = "ns/table",
                       .work = (double)job.input_count,
                       .rounds = ROUNDS,
                       .warm_up = true,
                       .contenders = {"lockstep"},
                       .context = &job,
                       .run = run,
                       .is_right = is_right};
    for (size_t i = bench_maps(job.maps + 1); i > 0; i--)
        race.contenders[i] = job.maps[i]->name;
    bench_run_race(&race);
    for (size_t i = 0; i < job.input_count; i++)
        free(job.inputs[i]);
    free(job.inputs);
}

/* The tables of the cases with 10^2, 10^4 and 10^6 references. */
static void measure_sizes(const bench_options *options, layout kind, size_t count, bool shuffled)
{
    size_t last = 0;
    for (size_t refs = 100; refs <= 1000000; refs *= 100) {
        const size_t entities = lstep_max(refs / 4, count);
        char name[BENCH_NAME_BYTES];
        if (entities != last &&
            bench_wants(options, name, "build/%s/%s/ranges=%zu/entities=%zu", layout_name(kind),
                        shuffled ? "shuffled" : "sorted", count, entities))
            measure(name, kind, count, entities, shuffled);
        last = entities;
    }
}

void bench_building(const bench_options *options)
{
    const size_t counts[] = {4, 16, 1000, 100000};
    measure_sizes(options, LAYOUT_DENSE, 1, false);
    for (layout kind = 0; kind < LAYOUTS; kind++) {
        for (int shuffled = 0; shuffled < 2; shuffled++) {
            for (size_t i = 0; i < LSTEP_COUNT_OF(counts); i++)
                measure_sizes(options, kind, counts[i], shuffled);
        }
    }
}
