/* Smooth-edged shapes, drawn in memory. SDL2 has none of its own, and this way a frame is the same
 * on every video driver, the dummy one included. */
#ifndef PAINT_CANVAS_H
#define PAINT_CANVAS_H

#include "paint/shapes.h"

#include <SDL.h>

struct canvas {
    SDL_Surface *surface; /* SDL_PIXELFORMAT_RGB888 */
    float scale;          /* Pixels to a point. */
};

/* Gives the colour at (x, y) in a disc of radius 1. */
typedef colour shader(const void *user, float x, float y);

void draw_disc(struct canvas *canvas, point centre, float radius, colour tint);
void draw_shaded_disc(struct canvas *canvas, point centre, float radius, shader *shade,
                      const void *user);
/* A disc that fades to nothing at its edge. */
void draw_glow(struct canvas *canvas, point centre, float radius, colour tint);
void draw_ring(struct canvas *canvas, point centre, float radius, float width, colour tint);
void draw_arc(struct canvas *canvas, point centre, float radius, float from, float to, float width,
              colour tint);
/* It has square ends, so translucent lines join without beads. */
void draw_line(struct canvas *canvas, point from, point to, float width, colour tint);
void draw_triangle(struct canvas *canvas, point a, point b, point c, colour tint);
void draw_box(struct canvas *canvas, box area, float corner, colour tint);
void draw_outline(struct canvas *canvas, box area, float corner, float width, colour tint);
/* `mask` has one byte of coverage for each pixel. */
void draw_mask(struct canvas *canvas, point corner, const SDL_Surface *mask, colour tint);

#endif
