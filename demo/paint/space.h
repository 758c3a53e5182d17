/* Stars, the sun, planets and asteroids. */
#ifndef PAINT_SPACE_H
#define PAINT_SPACE_H

#include "paint/ui.h"

void draw_starfield(struct canvas *canvas, const struct clouds *clouds);

/* `anger` runs from 0 to 1 as the flares grow. */
void draw_sun(struct ui *ui, point centre, float radius, float anger);

/* `light` is the angle towards the sun, here and below. */
void draw_planet(struct ui *ui, point centre, float radius, int index, float light, float damage);
void draw_asteroid(struct ui *ui, point centre, float radius, uint64_t id, float light);
/* What is left of a fallen planet. */
void draw_rubble(struct ui *ui, point centre, float radius, int index, float light);

colour planet_colour(int index);

#endif
