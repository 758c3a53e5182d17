/* A session whose memory is counted, and whose failures end the program. */
#ifndef BENCH_SESSION_PEER_H
#define BENCH_SESSION_PEER_H

#include <lockstep/lockstep.h>

#include <stdatomic.h>

typedef struct peer {
    lstep_session *session;
    lstep_allocator allocator;
    atomic_size_t bytes; /* As the C library has rounded them up. */
    atomic_size_t peak_bytes;
} peer;

/* On loopback, unless the flags make it offline. The peer must stay where it is. */
void peer_open(peer *self, uint32_t flags);
void peer_require(const peer *self, lstep_result result);

/* As lstep_poll(), but a refusal, a desync or a failed end is fatal. */
const lstep_event *peer_poll(peer *self);
/* Skips events of other types, and fails if none of this type comes. */
const lstep_event *peer_await(peer *self, lstep_event_type type);

/* Hosts a match with these many sides, from 128 up. */
void peer_host(peer *self, size_t side_count);
/* Offline: hosts, takes every side and starts in wait mode, recording unless `path` is null. */
void peer_start_alone(peer *self, size_t side_count, const char *path);

#endif
