#include "session/peer.h"

#include "support/bench.h"

#include <malloc.h>
#include <stdlib.h>

/* Long enough that a busy machine loses no peer. */
enum { PATIENCE_MS = 30000 };

static void *reallocate(void *user, void *memory, size_t size)
{
    peer *self = user;
    const size_t old_size = malloc_usable_size(memory);
    if (!size) {
        self->bytes -= old_size;
        free(memory);
        return NULL;
    }
    void *moved = realloc(memory, size);
    if (!moved)
        return NULL;
    const size_t change = malloc_usable_size(moved) - old_size;
    const size_t bytes = atomic_fetch_add(&self->bytes, change) + change;
    size_t peak = self->peak_bytes;
    while (bytes > peak && !atomic_compare_exchange_weak(&self->peak_bytes, &peak, bytes))
        continue;
    return moved;
}

void peer_require(const peer *self, lstep_result result)
{
    if (result != LSTEP_OK)
        bench_fail("%s: %s", lstep_result_name(result), lstep_error(self->session));
}

void peer_open(peer *self, uint32_t flags)
{
    *self = (peer){.allocator = {reallocate, self}};
    const lstep_config config = {.size = sizeof config,
                                 .flags = flags,
                                 .bind_address = "127.0.0.1",
                                 .allocator = &self->allocator,
                                 .silence_ms = PATIENCE_MS};
    peer_require(self, lstep_open(&config, &self->session));
}

const lstep_event *peer_poll(peer *self)
{
    const lstep_event *event = lstep_poll(self->session);
    if (event && event->notice && event->notice->result != LSTEP_OK)
        bench_fail("%s: %s", lstep_result_name(event->notice->result), event->notice->text);
    if (event && event->desync)
        bench_fail("a desync in the section %s", event->desync->section);
    return event;
}

const lstep_event *peer_await(peer *self, lstep_event_type type)
{
    do {
        for (const lstep_event *event; (event = peer_poll(self));) {
            if (event->type == type)
                return event;
        }
    } while (lstep_wait(self->session, PATIENCE_MS));
    bench_fail("no event of type %d came", (int)type);
}

void peer_host(peer *self, size_t side_count)
{
    lstep_side *sides = bench_alloc(side_count, sizeof *sides);
    for (size_t i = 0; i < side_count; i++)
        sides[i].player = LSTEP_PLAYER_PLAYABLE_MIN + (lstep_player)i;
    peer_require(self, lstep_host(self->session));
    peer_require(self, lstep_set_sides(self->session, sides, side_count));
    free(sides);
}

void peer_start_alone(peer *self, size_t side_count, const char *path)
{
    peer_host(self, side_count);
    if (path)
        peer_require(self, lstep_record(self->session, path));
    for (size_t i = 0; i < side_count; i++)
        peer_require(self, lstep_claim(self->session, LSTEP_PLAYER_PLAYABLE_MIN + (lstep_player)i));
    peer_require(self, lstep_ready(self->session, 1));
    peer_require(self, lstep_start(self->session, NULL));
    peer_await(self, LSTEP_EVENT_START);
    peer_require(self, lstep_loaded(self->session));
}
