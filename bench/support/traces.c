#include "support/traces.h"

#include "ids/random.h"

#include <limits.h>

enum { PLAYERS = 8, LENGTH_MS = 42 * 60 * 1000, COMMANDS = 13506, OBJECTS = 1695, REFS = 24688 };

bool bench_read_trace(trace *match, const bench_options *options, const char *name)
{
    *match = (trace){0};
    if (!options->traces)
        return false;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s.tsv", options->traces, name);
    if (!trace_read(match, path))
        bench_fail("cannot use the trace %s", path);
    return true;
}

/* How many of `total` fall to one command when they are spread evenly, the first getting one. */
static uint32_t share(uint32_t command, uint32_t total)
{
    return ((command + 1) * total + COMMANDS - 1) / COMMANDS -
           (command * total + COMMANDS - 1) / COMMANDS;
}

void bench_generate_trace(trace *match)
{
    *match = (trace){0};
    uint64_t random = 1;
    for (uint32_t i = 0; i < COMMANDS; i++) {
        const uint64_t payload = random_next(&random);
        const trace_line line = {.number = i + 2,
                                 .time_ms = i * (LENGTH_MS / COMMANDS),
                                 .player = player_of((int)random_below(&random, PLAYERS)),
                                 .create_count = share(i, OBJECTS),
                                 .ref_count = i ? share(i, REFS) : 0,
                                 .payload_size = sizeof payload};
        size_t refs[REFS / COMMANDS + 1] = {0};
        for (uint32_t ref = 0; ref < line.ref_count; ref++)
            refs[ref] = random_below(&random, match->object_count);
        trace_add(match, line, refs, (const uint8_t *)&payload);
    }
}
