/* Drawing. None of it changes a world. */
#ifndef ARENA_SCREENS_SCREENS_H
#define ARENA_SCREENS_SCREENS_H

#include "app.h"

#define FIELD ((box){16, 52, 1000, 700})
#define SCORES ((box){1028, 52, 236, 420})
#define NETWORK ((box){1028, 484, 236, 268})

static inline point on_screen(point in_field)
{
    return offset(in_field, FIELD.x, FIELD.y);
}

colour ship_colour(int ship);

/* Its player's name, or its bot's. Valid until the next poll. */
const char *ship_name(const struct match *match, int ship);
bool is_piloted(const struct match *match, int ship);

void draw_field(struct app *app);
void draw_hud(struct app *app);
void draw_network_panel(struct app *app);

/* The LAN's list with a field for an address or a code, or else the wait for a match. */
void join_screen(struct app *app);

#endif
