/* A line between two real sockets on loopback, with a delay each way and a rate from the server. */
#ifndef BENCH_LINE_SHAPER_H
#define BENCH_LINE_SHAPER_H

#include <stdint.h>

typedef struct shaper_line {
    uint32_t delay_us;
    uint32_t bytes_per_second;
} shaper_line;

/* Starts its thread, and returns the port that one client dials in place of the server's. */
uint16_t shaper_start(uint16_t server_port, shaper_line line);
/* Returns the bytes that it has carried from the server. */
uint64_t shaper_stop(void);

#endif
