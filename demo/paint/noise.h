/* Repeatable randomness for clouds, stars and sparks. None of it reaches the rules. */
#ifndef PAINT_NOISE_H
#define PAINT_NOISE_H

#include <stdint.h>

enum { CLOUD_TILE = 256 };

/* A tile of cloudy values around 0.5 that repeats in both directions. */
struct clouds {
    float values[CLOUD_TILE][CLOUD_TILE];
};

/* From 0 to 1; the same for the same arguments. */
float scatter(uint64_t seed, int index);

void clouds_make(struct clouds *clouds);
float clouds_at(const struct clouds *clouds, float x, float y);

#endif
