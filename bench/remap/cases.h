/* The remap benchmarks, and the tables that they run on. */
#ifndef BENCH_REMAP_CASES_H
#define BENCH_REMAP_CASES_H

#include "baselines/baselines.h"
#include "support/bench.h"

typedef enum layout {
    LAYOUT_DENSE,     /* Sources follow one another, as one peer's creations do. */
    LAYOUT_SCATTERED, /* Sources lie at random over all provisional IDs. */
    LAYOUT_BUNCHED,   /* Two dense halves far apart: the worst for an index of the span. */
    LAYOUTS
} layout;

const char *layout_name(layout kind);

/* `count` sorted ranges of uneven length that cover about `entities` IDs and cannot be merged. */
lstep_range *make_ranges(layout kind, size_t count, size_t entities, uint64_t *random);

/* The library with each kernel that is given, then the hash maps, all holding the same table. */
typedef struct field {
    size_t kernel_count;
    size_t count;
    const char *names[BENCH_CONTENDERS_MAX];
    const bench_map *maps[BENCH_CONTENDERS_MAX]; /* Null for the library. */
    void *tables[BENCH_CONTENDERS_MAX];
} field;

field field_open(bool every_kernel);
/* Adds the kernels of commit be3b418. */
void field_add_previous(field *all);
void field_close(field *all);
void field_fill(const field *all, size_t contender, const lstep_range *ranges, size_t count);
void field_remap(const field *all, size_t contender, lstep_id *first, size_t stride_ids,
                 size_t count);

void bench_applying(const bench_options *options);
void bench_building(const bench_options *options);
void bench_traces(const bench_options *options);

#endif
