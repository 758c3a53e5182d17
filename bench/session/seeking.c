/* Records an 8-player match, then seeks to turns all over the replay, both ways. */
#include "ids/random.h"
#include "session/cases.h"
#include "session/peer.h"
#include "support/traces.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SIDES = 8, SEEKS = 200, ROUNDS = 3 };

/* The game's state: a hash of the commands that have made or named each object. */
typedef struct world {
    uint64_t *objects; /* By global ID. */
    size_t bytes;
} world;

static void run_turn(world *state, const lstep_turn *turn)
{
    for (uint32_t i = 0; i < turn->command_count; i++) {
        const lstep_command *command = lstep_turn_command(turn, i);
        const uint64_t hash = lstep_hash(command->payload, command->payload_size) + turn->number;
        for (uint32_t made = 0; made < command->create_count; made++)
            state->objects[command->first_id + made] = hash;
        for (uint32_t ref = 0; ref < command->ref_count; ref++)
            state->objects[command->refs[ref]] += hash;
    }
}

/* Handles events until `turn` has run. */
static void run_through(peer *self, world *state, uint64_t turn)
{
    for (;;) {
        const lstep_event *event = peer_poll(self);
        if (!event) {
            if (!lstep_wait(self->session, 10000))
                bench_fail("turn %llu did not come", (unsigned long long)turn);
        } else if (event->type == LSTEP_EVENT_START) {
            memset(state->objects, 0, state->bytes);
        } else if (event->type == LSTEP_EVENT_SNAPSHOT) {
            memcpy(state->objects, event->snapshot->bytes, state->bytes);
        } else if (event->type == LSTEP_EVENT_SNAPSHOT_WANTED) {
            peer_require(self, lstep_give_snapshot(self->session, event->snapshot->next_turn,
                                                   state->objects, state->bytes));
        } else if (event->turn) {
            run_turn(state, event->turn);
            if (event->turn->number == turn)
                return;
        }
    }
}

static void submit(peer *self, const trace *match, const trace_line *line, lstep_id *names)
{
    lstep_id refs[LINE_REFS_MAX];
    for (size_t i = 0; i < line->ref_count; i++)
        refs[i] = names[match->refs[line->first_ref + i]];
    const lstep_command command = {.size = sizeof command,
                                   .player = line->player,
                                   .create_count = line->create_count,
                                   .ref_count = line->ref_count,
                                   .refs = refs,
                                   .payload = match->bytes + line->first_byte,
                                   .payload_size = line->payload_size};
    lstep_receipt receipt = {.size = sizeof receipt};
    peer_require(self, lstep_submit(self->session, &command, &receipt));
    for (size_t i = 0; i < line->create_count; i++)
        names[line->first_object + i] = receipt.first_id + i;
}

/* The state's hash after each turn. */
typedef LSTEP_ARRAY(uint64_t) history;

static history record(const trace *match, world *state, const char *path)
{
    peer self;
    peer_open(&self, LSTEP_OFFLINE | LSTEP_SNAPSHOTS);
    peer_start_alone(&self, SIDES, path);
    lstep_id *names = bench_alloc(match->object_count, sizeof *names);
    size_t next[SIDE_COUNT] = {0};
    history hashes = {0};
    for (int side = trace_earliest(match, next); side >= 0;) {
        const trace_line *line = &match->sides[side].lines[next[side]];
        const uint64_t turn = hashes.count;
        if (line->time_ms / BENCH_SLICE_MS <= turn) {
            submit(&self, match, line, names);
            next[side]++;
            side = trace_earliest(match, next);
            if (side >= 0)
                continue;
        }
        for (int ended = 0; ended < SIDES; ended++)
            peer_require(&self, lstep_end_turn(self.session, player_of(ended), turn));
        run_through(&self, state, turn);
        if (!LSTEP_PUSH(NULL, hashes, lstep_hash(state->objects, state->bytes)))
            bench_fail("out of memory for a match's hashes");
        peer_require(&self, lstep_report_state(self.session, turn, "objects", hashes.items[turn]));
    }
    if (!hashes.count)
        bench_fail("the trace has no commands");
    lstep_close(self.session);
    free(names);
    return hashes;
}

static void add_samples(bench_row *row, world *state, const history *hashes, const char *path)
{
    peer self;
    peer_open(&self, LSTEP_OFFLINE);
    const bench_watch opening = bench_watch_start();
    peer_require(&self, lstep_play(self.session, path));
    run_through(&self, state, 0);
    bench_row_add(row, "open", bench_watch_read(opening) / 1e6);

    uint64_t random = 1;
    double total_ms = 0;
    double slowest_ms = 0;
    for (size_t i = 0; i < SEEKS; i++) {
        const uint64_t turn = i ? random_below(&random, hashes->count) : hashes->count - 1;
        const bench_watch watch = bench_watch_start();
        peer_require(&self, lstep_seek(self.session, turn));
        run_through(&self, state, turn);
        const double taken_ms = bench_watch_read(watch) / 1e6;
        if (lstep_hash(state->objects, state->bytes) != hashes->items[turn])
            bench_fail("a seek to turn %llu gave another state", (unsigned long long)turn);
        total_ms += taken_ms;
        slowest_ms = taken_ms > slowest_ms ? taken_ms : slowest_ms;
    }
    bench_row_add(row, "mean seek", total_ms / SEEKS);
    bench_row_add(row, "slowest seek", slowest_ms);
    lstep_close(self.session);
}

void bench_seeking(const bench_options *options)
{
    char name[BENCH_NAME_BYTES];
    if (!bench_wants(options, name, "seek/%s", options->traces ? "rts-8p" : "generated"))
        return;
    trace match;
    if (!bench_read_trace(&match, options, "rts-8p"))
        bench_generate_trace(&match);
    char path[] = P_tmpdir "/lockstep-bench-XXXXXX";
    if (close(mkstemp(path)) != 0)
        bench_fail("cannot make a file in " P_tmpdir);

    world state = {.bytes = (match.object_count + 1) * sizeof *state.objects};
    state.objects = bench_alloc(state.bytes, 1);
    const history hashes = record(&match, &state, path);
    bench_row row = {.name = name, .unit = "ms"};
    for (size_t round = 0; round < ROUNDS; round++)
        add_samples(&row, &state, &hashes, path);
    bench_row_print(&row);
    unlink(path);
    free(hashes.items);
    free(state.objects);
    trace_free(&match);
}
