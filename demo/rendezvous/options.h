/* The command line. */
#ifndef RENDEZVOUS_OPTIONS_H
#define RENDEZVOUS_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct options {
    const char *key_file, *bind, *turn, *turn_secret_file;
    uint64_t port, turn_life_s, clients_max, per_address_max;
} options;

/* Exits after --help, --version or bad usage. */
void options_parse(options *given, char **argv);

#endif
