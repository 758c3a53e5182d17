/* Buildings and shields, at any size. */
#ifndef GAME_PAINT_BUILDINGS_H
#define GAME_PAINT_BUILDINGS_H

#include "paint/ui.h"
#include "rules/world.h"

/* A planet as it lies on screen. */
struct pose {
    point centre;
    float zoom;
    int32_t spin;
};

float radians(int32_t angle);

/* `foot` is where it stands and `up` the way that it points; a gun's angle counts from there. */
void draw_building(struct ui *ui, point foot, float up, float zoom, const struct building *building,
                   colour badge);

/* Everything on a planet. A building whose ID is still provisional shows as a ghost. */
void draw_settlement(struct ui *ui, struct pose pose, const struct planet *planet, colour badge);

/* Straight up at a site, and the point that is `height` map units above it. */
float site_up(struct pose pose, int site);
point site_point(struct pose pose, int site, float height);

const char *building_name(enum building_kind kind);

#endif
