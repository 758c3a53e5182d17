/* Encodes and decodes turns of 8 players. A command has 8 bytes of payload and two references, and
 * one in eight creates an entity. */
#include "ids/random.h"
#include "session/cases.h"
#include "wire/entries.h"

#include <stdlib.h>
#include <string.h>

enum { PLAYERS = 8, REFS = 2, ENTITIES = 2000, BATCH_COMMANDS = 50000, ROUNDS = 15 };

typedef struct contents {
    uint64_t payload;
    lstep_id refs[REFS];
} contents;

typedef struct work {
    size_t turn_count;
    size_t command_count; /* In each turn. */
    lstep_command *commands;
    contents *details;
    lstep_buffer *encoded; /* By turn. */
    lstep_decoder decoder;
} work;

static void make_commands(work *job)
{
    uint64_t random = 1;
    job->commands = bench_alloc(BATCH_COMMANDS, sizeof *job->commands);
    job->details = bench_alloc(BATCH_COMMANDS, sizeof *job->details);
    for (size_t i = 0; i < BATCH_COMMANDS; i++) {
        contents *detail = &job->details[i];
        detail->payload = random_next(&random);
        for (size_t ref = 0; ref < REFS; ref++)
            detail->refs[ref] = 1 + random_below(&random, ENTITIES);
        const size_t side = i % job->command_count * PLAYERS / job->command_count;
        job->commands[i] = (lstep_command){.player = LSTEP_PLAYER_PLAYABLE_MIN + (lstep_player)side,
                                           .create_count = random_below(&random, 8) == 0,
                                           .ref_count = REFS,
                                           .refs = detail->refs,
                                           .payload = &detail->payload,
                                           .payload_size = sizeof detail->payload,
                                           .ticket = 1};
    }
}

static void encode(work *job, size_t turn)
{
    const lstep_entry entry = {.type = LSTEP_ENTRY_TURN_WITH_IDS,
                               .first_id = ENTITIES + 1,
                               .commands = job->commands + turn * job->command_count,
                               .command_count = job->command_count};
    if (!lstep_entry_encode(&job->encoded[turn], &entry))
        bench_fail("out of memory for an encoded turn");
}

static void decode(work *job, size_t turn, lstep_entry *entry)
{
    if (lstep_entry_decode(&job->decoder, lstep_buffer_bytes(&job->encoded[turn]), entry) !=
            LSTEP_OK ||
        entry->command_count != job->command_count)
        bench_fail("an encoded turn was refused");
}

static bool is_same(const lstep_command *a, const lstep_command *b)
{
    return a->player == b->player && a->create_count == b->create_count &&
           a->ref_count == b->ref_count && a->payload_size == b->payload_size &&
           memcmp(a->refs, b->refs, a->ref_count * sizeof *a->refs) == 0 &&
           memcmp(a->payload, b->payload, a->payload_size) == 0;
}

/* Also warms the buffers up. Returns the size of all turns. */
static size_t check_round_trip(work *job)
{
    size_t bytes = 0;
    for (size_t turn = 0; turn < job->turn_count; turn++) {
        lstep_entry entry;
        encode(job, turn);
        decode(job, turn, &entry);
        for (size_t i = 0; i < job->command_count; i++) {
            if (!is_same(&entry.commands[i], &job->commands[turn * job->command_count + i]))
                bench_fail("a command changed in encoding and decoding");
        }
        bytes += job->encoded[turn].size;
    }
    return bytes;
}

static void add_samples(bench_row *row, work *job)
{
    const size_t bytes = check_round_trip(job);
    bench_watch watch = bench_watch_start();
    for (size_t turn = 0; turn < job->turn_count; turn++)
        encode(job, turn);
    bench_row_add(row, "encode ns", bench_watch_read(watch) / BATCH_COMMANDS);
    lstep_entry entry;
    watch = bench_watch_start();
    for (size_t turn = 0; turn < job->turn_count; turn++)
        decode(job, turn, &entry);
    bench_row_add(row, "decode ns", bench_watch_read(watch) / BATCH_COMMANDS);
    bench_row_add(row, "bytes", (double)bytes / BATCH_COMMANDS);
}

static void close_work(work *job)
{
    for (size_t turn = 0; turn < job->turn_count; turn++)
        lstep_buffer_free(&job->encoded[turn]);
    lstep_decoder_free(&job->decoder);
    free(job->encoded);
    free(job->commands);
    free(job->details);
}

void bench_wire(const bench_options *options)
{
    const size_t counts[] = {10, 100, 1000, 10000};
    enum { COUNT = LSTEP_COUNT_OF(counts) };
    char names[COUNT][BENCH_NAME_BYTES];
    static bench_row rows[COUNT];
    work jobs[COUNT];
    size_t wanted = 0;
    for (size_t i = 0; i < COUNT; i++) {
        if (!bench_wants(options, names[wanted], "wire/commands=%zu", counts[i]))
            continue;
        rows[wanted] = (bench_row){.name = names[wanted], .unit = "each command"};
        work *job = &jobs[wanted++];
        *job = (work){.turn_count = BATCH_COMMANDS / counts[i], .command_count = counts[i]};
        job->encoded = bench_alloc(job->turn_count, sizeof *job->encoded);
        make_commands(job);
    }
    /* The cases take turns, since they are compared with one another. */
    for (size_t i = 0; i < ROUNDS * wanted; i++)
        add_samples(&rows[i % wanted], &jobs[i % wanted]);
    for (size_t i = 0; i < wanted; i++) {
        bench_row_print(&rows[i]);
        close_work(&jobs[i]);
    }
}
