#include "session/clock.h"

#include <time.h>

uint64_t lstep_clock_us(void)
{
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000 + 1;
}

void lstep_clock_sleep(uint64_t duration_us)
{
    const struct timespec duration = {(time_t)(duration_us / 1000000),
                                      (long)(duration_us % 1000000) * 1000};
    (void)nanosleep(&duration, NULL);
}
