/* Rewrites arrays of references in place, with one new entity for every four references. */
#include "ids/random.h"
#include "remap/cases.h"

#include <stdlib.h>
#include <string.h>

enum {
    BATCH_MIN = 10000,  /* Shorter arrays are timed many at once, to outweigh the clock. */
    POOL_MIN = 1000000, /* Each run has new references, so no branch predictor learns them. */
    OBJECT_IDS = 4      /* A strided reference is one field of a 32-byte object. */
};

typedef struct shape {
    size_t ranges;
    layout layout;
    size_t refs;
    unsigned provisional_percent;
    bool strided;
} shape;

typedef struct work {
    field all;
    size_t refs;
    size_t stride_ids;
    size_t batch_refs;
    size_t pool_refs;
    lstep_id *before;
    lstep_id *after;
    size_t start; /* Of the present batch, in the pool. */
    lstep_id *ids;
} work;

static void make_references(work *job, const shape *wanted, const lstep_range *ranges,
                            uint64_t *random)
{
    const size_t entities = bench_count_ids(ranges, wanted->ranges);
    lstep_range *pairs = bench_alloc(entities, sizeof *pairs);
    lstep_range *pair = pairs;
    for (size_t i = 0; i < wanted->ranges; i++) {
        for (uint64_t offset = 0; offset < ranges[i].count; offset++)
            *pair++ = (lstep_range){ranges[i].from + offset, ranges[i].to + offset, 1};
    }
    job->before = bench_alloc(job->pool_refs, sizeof(lstep_id));
    job->after = bench_alloc(job->pool_refs, sizeof(lstep_id));
    for (size_t i = 0; i < job->pool_refs; i++) {
        const lstep_id old = 1 + random_below(random, ranges->to - 1);
        const lstep_range chosen = random_below(random, 100) < wanted->provisional_percent
                                       ? pairs[random_below(random, entities)]
                                       : (lstep_range){old, old, 1};
        job->before[i] = chosen.from;
        job->after[i] = chosen.to;
    }
    free(pairs);
}

static void prepare(void *context, size_t batch)
{
    work *job = context;
    job->start = batch * job->batch_refs % job->pool_refs;
    for (size_t i = 0; i < job->batch_refs; i++)
        job->ids[i * job->stride_ids] = job->before[job->start + i];
}

/* The contender after the field is the bare pass. */
static void run(void *context, size_t contender)
{
    const work *job = context;
    for (size_t done = 0; done < job->batch_refs; done += job->refs) {
        lstep_id *first = job->ids + done * job->stride_ids;
        if (contender < job->all.count)
            field_remap(&job->all, contender, first, job->stride_ids, job->refs);
        else
            bench_bare_pass(first, job->stride_ids, job->refs);
    }
}

static bool is_right(void *context, size_t contender)
{
    const work *job = context;
    const bool bare = contender == job->all.count;
    const lstep_id *expected = (bare ? job->before : job->after) + job->start;
    for (size_t i = 0; i < job->batch_refs; i++) {
        if (job->ids[i * job->stride_ids] != expected[i] + bare)
            return false;
    }
    return true;
}

static unsigned count_rounds(size_t refs)
{
    if (refs <= BATCH_MIN)
        return 41;
    if (refs < POOL_MIN)
        return 15;
    return refs == POOL_MIN ? 9 : 3;
}

static void measure(const char *name, const shape *wanted)
{
    uint64_t random = wanted->ranges + wanted->refs;
    work job = {.all = field_open(!wanted->strided),
                .refs = wanted->refs,
                .stride_ids = wanted->strided ? OBJECT_IDS : 1,
                .batch_refs = lstep_max(wanted->refs, BATCH_MIN),
                .pool_refs = lstep_max(wanted->refs, POOL_MIN)};
    if (!wanted->strided)
        field_add_previous(&job.all);
    lstep_range *ranges = make_ranges(wanted->layout, wanted->ranges, wanted->refs / 4, &random);
    for (size_t i = 0; i < job.all.count; i++)
        field_fill(&job.all, i, ranges, wanted->ranges);
    make_references(&job, wanted, ranges, &random);
    job.ids = bench_alloc(job.batch_refs * job.stride_ids, sizeof *job.ids);

    bench_race race = {.name = name,
                       .unit = "ns/reference",
                       .work = (double)job.batch_refs,
                       .rounds = count_rounds(job.refs),
                       .warm_up = job.refs < POOL_MIN,
                       .context = &job,
                       .prepare = prepare,
                       .run = run,
                       .is_right = is_right};
    memcpy(race.contenders, job.all.names, sizeof race.contenders);
    race.contenders[job.all.count] = "bare";
    bench_run_race(&race);

    field_close(&job.all);
    free(ranges);
    free(job.before);
    free(job.after);
    free(job.ids);
}

/* Every combination at three sizes, and fewer at the others, so that a run takes minutes. */
static bool is_listed(const shape *wanted)
{
    if (wanted->layout != LAYOUT_DENSE && wanted->ranges == 1)
        return false;
    const bool usual_size = wanted->refs == 100 || wanted->refs == 10000 || wanted->refs == 1000000;
    const bool half = wanted->provisional_percent == 50;
    if (wanted->layout == LAYOUT_BUNCHED)
        return usual_size && half && !wanted->strided;
    const bool plain = wanted->layout == LAYOUT_DENSE && !wanted->strided;
    if (wanted->refs > 1000000 && !plain)
        return half && wanted->ranges == 1000;
    if (wanted->refs > 1000000)
        return half || wanted->ranges == 1;
    return usual_size || half;
}

static void measure_sizes(const bench_options *options, shape wanted)
{
    const unsigned percents[] = {0, 1, 50, 100};
    for (size_t i = 0; i < LSTEP_COUNT_OF(percents); i++) {
        wanted.provisional_percent = percents[i];
        for (wanted.refs = 100; wanted.refs <= 10000000; wanted.refs *= 10) {
            char name[BENCH_NAME_BYTES];
            if (is_listed(&wanted) &&
                bench_wants(options, name, "%s/%s/ranges=%zu/provisional=%u%%/refs=%zu",
                            wanted.strided ? "strided" : "remap", layout_name(wanted.layout),
                            wanted.ranges, wanted.provisional_percent, wanted.refs))
                measure(name, &wanted);
        }
    }
}

void bench_applying(const bench_options *options)
{
    const size_t counts[] = {1, 4, 16, 1000, 100000};
    for (int strided = 0; strided < 2; strided++) {
        for (layout kind = 0; kind < LAYOUTS; kind++) {
            for (size_t i = 0; i < LSTEP_COUNT_OF(counts); i++)
                measure_sizes(options,
                              (shape){.ranges = counts[i], .layout = kind, .strided = strided});
        }
    }
}
