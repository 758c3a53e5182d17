/* lstep_find() and its memory, and the cost of binding and unbinding. */
#include "ids/random.h"
#include "session/cases.h"
#include "session/lookups.h"

#include <stdlib.h>

enum { ONE_IN = 100 };

static const char FIND[] = "find";
static const char BIND[] = "bind";

typedef enum history {
    HISTORY_FRESH,     /* Every entity is alive. */
    HISTORY_SURVIVORS, /* A hundred times as many were alive at once, and the rest have died. */
    HISTORY_SPARSE,    /* The same IDs as the survivors', with the others never bound. */
    HISTORIES
} history;

static const char *const PASTS[HISTORIES] = {"fresh", "survivors", "sparse"};

/* The first contender is the library. */
static void bind_one(lookups *all, size_t contender, lstep_id id)
{
    if (contender)
        all->maps[contender - 1]->put(all->tables[contender - 1], id, ~id);
    else
        peer_require(&all->library, lstep_bind(all->library.session, id, ~id));
}

static void unbind_one(lookups *all, size_t contender, lstep_id id)
{
    if (contender)
        all->maps[contender - 1]->remove(all->tables[contender - 1], id);
    else
        peer_require(&all->library, lstep_unbind(all->library.session, id));
}

static lookup_pair *choose_living(history past, size_t count)
{
    lookup_pair *living = bench_alloc(count, sizeof *living);
    uint64_t random = count;
    size_t chosen = 0;
    for (size_t id = 1, left = past == HISTORY_FRESH ? count : count * ONE_IN; chosen < count;
         id++, left--) {
        if (random_below(&random, left) < count - chosen)
            living[chosen++] = (lookup_pair){id, ~id};
    }
    return living;
}

static void populate(lookups *all, size_t contender, history past, const lookup_pair *living,
                     size_t count)
{
    if (past != HISTORY_SURVIVORS) {
        for (size_t i = 0; i < count; i++)
            bind_one(all, contender, living[i].id);
        return;
    }
    for (lstep_id id = 1; id <= count * ONE_IN; id++)
        bind_one(all, contender, id);
    size_t next = 0;
    for (lstep_id id = 1; id <= count * ONE_IN; id++) {
        if (next < count && living[next].id == id)
            next++;
        else
            unbind_one(all, contender, id);
    }
}

static void print_memory(const lookups *all, const char *name, size_t library_bytes, size_t count)
{
    bench_row row = {.name = name, .unit = "bytes/entity"};
    bench_row_add(&row, "lockstep", (double)library_bytes / (double)count);
    for (size_t i = 0; i < all->map_count; i++)
        bench_row_add(&row, all->maps[i]->name,
                      (double)all->maps[i]->bytes(all->tables[i]) / (double)count);
    bench_row_print(&row);
}

static void measure_finding(const bench_options *options, const char *group, history past,
                            size_t count)
{
    char name[BENCH_NAME_BYTES];
    if (!bench_wants(options, name, "%s/%s/entities=%zu", group, PASTS[past], count))
        return;
    lookups all;
    lookups_open(&all);
    const size_t bytes_before = all.library.bytes;
    lookup_pair *living = choose_living(past, count);
    for (size_t contender = 0; contender <= all.map_count; contender++)
        populate(&all, contender, past, living, count);
    if (group == FIND)
        lookups_race(&all, name, LOOKUP_FIND, living, count);
    else
        print_memory(&all, name, all.library.bytes - bytes_before, count);
    lookups_close(&all);
    free(living);
}

/* Binds every entity into an empty table, growth included, and may then unbind every one. */
static void measure_binding(const bench_options *options, const char *group, history past,
                            size_t count)
{
    char name[BENCH_NAME_BYTES];
    if (!bench_wants(options, name, "%s/%s/entities=%zu", group, PASTS[past], count))
        return;
    lookup_pair *living = choose_living(past, count);
    bench_row row = {.name = name, .unit = "ns/entity"};
    for (size_t round = 0; round < (count < 1000000 ? 31 : 5); round++) {
        lookups all;
        lookups_open(&all);
        for (size_t i = 0; i <= all.map_count; i++) {
            const size_t contender = (round + i) % (all.map_count + 1);
            const bench_watch watch = bench_watch_start();
            populate(&all, contender, past, living, count);
            for (size_t at = 0; group != BIND && at < count; at++)
                unbind_one(&all, contender, living[at].id);
            bench_row_add(&row, contender ? all.maps[contender - 1]->name : "lockstep",
                          bench_watch_read(watch) / (double)count);
        }
        lookups_close(&all);
    }
    bench_row_print(&row);
    free(living);
}

void bench_registry(const bench_options *options)
{
    const size_t counts[] = {100, 10000, 100000, 1000000};
    const char *const groups[] = {FIND, "registry-memory"};
    for (size_t group = 0; group < LSTEP_COUNT_OF(groups); group++) {
        for (size_t i = 0; i < LSTEP_COUNT_OF(counts); i++)
            measure_finding(options, groups[group], HISTORY_FRESH, counts[i]);
        /* A million survivors would take gigabytes on the way. */
        for (size_t count = 100; count <= 10000; count *= 100)
            measure_finding(options, groups[group], HISTORY_SURVIVORS, count);
        for (size_t count = 10000; count <= 1000000; count *= 10)
            measure_finding(options, groups[group], HISTORY_SPARSE, count);
    }
    for (size_t count = 10000; count <= 1000000; count *= 10)
        measure_binding(options, BIND, HISTORY_FRESH, count);
    for (size_t count = 10000; count <= 1000000; count *= 10)
        measure_binding(options, BIND, HISTORY_SPARSE, count);
    for (size_t count = 10000; count <= 1000000; count *= 10)
        measure_binding(options, "bind-unbind", HISTORY_FRESH, count);
}
