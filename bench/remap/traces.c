/* The swaps of a recorded match: for each player and each turn in which it creates something, fills
 * a reused table with those creations and applies it to an array of that player's. */
#include "support/traces.h"
#include "remap/cases.h"

#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 31 };

typedef enum scope {
    SCOPE_ORDERS,  /* What the player's commands of that turn create and refer to. */
    SCOPE_OBJECTS, /* Everything that the player has created so far. */
    SCOPES
} scope;

typedef struct swap {
    size_t range_count;
    size_t id_count;
} swap;

typedef struct work {
    field all;
    LSTEP_ARRAY(swap) swaps;
    LSTEP_ARRAY(lstep_range) ranges;
    LSTEP_ARRAY(lstep_id) before;
    LSTEP_ARRAY(lstep_id) after;
    lstep_id *ids;
} work;

/* One player's view. An object's global ID is its number in the trace, plus one. */
typedef struct player_view {
    const trace *match;
    lstep_id *names; /* By object: its provisional ID while it has one, else 0. */
    lstep_id next_provisional;
} player_view;

static void require(bool allocated)
{
    if (!allocated)
        bench_fail("out of memory for a trace's swaps");
}

static void add_reference(work *job, const player_view *view, size_t object)
{
    const lstep_id global = object + 1;
    require(LSTEP_PUSH(NULL, job->before, view->names[object] ? view->names[object] : global));
    require(LSTEP_PUSH(NULL, job->after, global));
}

static void add_creations(work *job, const player_view *view, const trace_line *line)
{
    for (size_t i = 0; i < line->create_count; i++)
        add_reference(job, view, line->first_object + i);
}

/* The turn is the side's lines from `first` to `end`. */
static void add_turn(work *job, player_view *view, const trace_side *side, size_t first, size_t end,
                     scope array)
{
    const swap start = {job->ranges.count, job->before.count};
    for (const trace_line *line = &side->lines[first]; line < &side->lines[end]; line++) {
        const lstep_range range = {view->next_provisional, line->first_object + 1,
                                   line->create_count};
        require(!range.count || LSTEP_PUSH(NULL, job->ranges, range));
        for (size_t i = 0; i < range.count; i++)
            view->names[line->first_object + i] = view->next_provisional++;
    }
    if (job->ranges.count == start.range_count)
        return;
    for (size_t at = array == SCOPE_ORDERS ? first : 0; at < end; at++) {
        const trace_line *line = &side->lines[at];
        add_creations(job, view, line);
        for (size_t i = 0; array == SCOPE_ORDERS && i < line->ref_count; i++)
            add_reference(job, view, view->match->refs[line->first_ref + i]);
    }
    const swap made = {job->ranges.count - start.range_count, job->before.count - start.id_count};
    require(LSTEP_PUSH(NULL, job->swaps, made));
    memset(view->names, 0, view->match->object_count * sizeof *view->names);
}

static void add_swaps(work *job, const trace *match, scope array)
{
    player_view view = {match, bench_alloc(match->object_count, sizeof(lstep_id)),
                        LSTEP_ID_PROVISIONAL_MIN};
    for (const trace_side *side = match->sides; side < match->sides + SIDE_COUNT; side++) {
        for (size_t first = 0, end = 0; first < side->count; first = end) {
            const uint32_t turn = side->lines[first].time_ms / BENCH_SLICE_MS;
            while (end < side->count && side->lines[end].time_ms / BENCH_SLICE_MS == turn)
                end++;
            add_turn(job, &view, side, first, end, array);
        }
    }
    free(view.names);
}

static void prepare(void *context, size_t batch)
{
    (void)batch;
    work *job = context;
    lstep_copy(job->ids, job->before.items, job->before.count * sizeof *job->ids);
}

static void run(void *context, size_t contender)
{
    const work *job = context;
    const lstep_range *ranges = job->ranges.items;
    lstep_id *ids = job->ids;
    for (size_t i = 0; i < job->swaps.count; i++) {
        const swap next = job->swaps.items[i];
        field_fill(&job->all, contender, ranges, next.range_count);
        field_remap(&job->all, contender, ids, 1, next.id_count);
        ranges += next.range_count;
        ids += next.id_count;
    }
}

static bool is_right(void *context, size_t contender)
{
    (void)contender;
    const work *job = context;
    return memcmp(job->ids, job->after.items, job->after.count * sizeof *job->ids) == 0;
}

static void measure(const char *name, const trace *match, scope array)
{
    work job = {.all = field_open(true)};
    add_swaps(&job, match, array);
    job.ids = bench_alloc(job.before.count, sizeof *job.ids);
    bench_race race = {.name = name,
                       .unit = "ns/turn",
                       .work = (double)job.swaps.count,
                       .rounds = ROUNDS,
                       .warm_up = true,
                       .context = &job,
                       .prepare = prepare,
                       .run = run,
                       .is_right = is_right};
    memcpy(race.contenders, job.all.names, sizeof race.contenders);
    bench_run_race(&race);
    field_close(&job.all);
    free(job.swaps.items);
    free(job.ranges.items);
    free(job.before.items);
    free(job.after.items);
    free(job.ids);
}

void bench_traces(const bench_options *options)
{
    const char *const matches[] = {"rts-8p", "rts-2p"};
    const char *const scopes[SCOPES] = {"orders", "objects"};
    for (size_t i = 0; i < LSTEP_COUNT_OF(matches) * SCOPES; i++) {
        char name[BENCH_NAME_BYTES];
        trace match;
        if (bench_wants(options, name, "trace/%s/%s", matches[i / SCOPES], scopes[i % SCOPES]) &&
            bench_read_trace(&match, options, matches[i / SCOPES])) {
            measure(name, &match, (scope)(i % SCOPES));
            trace_free(&match);
        }
    }
}
