/* The command line. */
#ifndef ARENA_OPTIONS_H
#define ARENA_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

enum { PORT_UNSET = 65536, LAG_MS_MAX = 400, LOSS_PERCENT_MAX = 30, DELAY_TURNS_MAX = 8 };

struct options {
    const char *address, *name, *service, *bind, *screenshot;
    uint32_t ships, port, silence_ms, lag_ms, loss_percent, delay_turns;
    bool join, no_prediction, mute, autoplay, verbose, check;
};

/* Exits after --help or bad usage. */
void options_parse(struct options *options, char **argv);

#endif
