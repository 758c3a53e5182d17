/* The library's only clock, in a file of its own so that tests can link a virtual one. */
#ifndef LSTEP_SESSION_CLOCK_H
#define LSTEP_SESSION_CLOCK_H

#include <stdint.h>

/* Monotonic, and never 0. */
uint64_t lstep_clock_us(void);

/* Used only by sessions that have neither a thread nor a socket to wait on. */
void lstep_clock_sleep(uint64_t duration_us);

#endif
