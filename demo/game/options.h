/* The command line. */
#ifndef GAME_OPTIONS_H
#define GAME_OPTIONS_H

#include "common/address.h"
#include "common/messages.h"

#include <stdbool.h>
#include <stdint.h>

enum { PORT_UNSET = 65536, PASSWORD_BYTES_MAX = 63 };

enum match_kind { NO_MATCH, SOLO, HOST, JOIN, REPLAY };

struct options {
    enum match_kind start; /* NO_MATCH opens the menu. */
    const char *address;
    const char *file; /* To replay or resume. */
    const char *name;
    const char *password;
    const char *bind;
    const char *rendezvous;
    const char *data;
    const char *record;
    const char *save;
    const char *screenshot;
    uint32_t port;
    uint32_t planets;
    uint32_t players;
    uint32_t side;
    uint32_t seed;
    uint32_t turns;
    uint32_t silence_ms;
    uint32_t absence_ms;
    uint32_t lag_ms;
    bool observe;
    bool take_over;
    bool relay_only;
    bool autoplay;
    bool animate;
    bool stay;
    bool verbose;
};

/* Exits after --help or bad usage. */
void options_parse(struct options *options, char **argv);

#endif
