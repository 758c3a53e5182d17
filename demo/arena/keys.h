/* The keyboard and the mouse during a match. */
#ifndef ARENA_KEYS_H
#define ARENA_KEYS_H

#include "app.h"

struct controls read_controls(const struct app *app);

/* Answers the keys that change a setting. */
void read_settings(struct app *app);

#endif
