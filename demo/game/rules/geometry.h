/* Fixed-point vectors, angles and dice: the same results on every CPU and compiler. */
#ifndef GAME_RULES_GEOMETRY_H
#define GAME_RULES_GEOMETRY_H

#include <stdint.h>

enum {
    UNIT = 65536,       /* One map unit, about a pixel. */
    FULL_CIRCLE = 65536 /* Angles run clockwise from the east. */
};

typedef struct vector {
    int32_t x, y;
} vector;

vector vector_add(vector a, vector b);
vector vector_from(vector origin, vector target);
int64_t vector_dot(vector a, vector b);

/* Any angle is taken modulo FULL_CIRCLE. */
vector vector_polar(int32_t angle, int32_t length);

/* Advances `dice` and gives a number from `low` to `high`, both included. */
int32_t roll(uint64_t *dice, int32_t low, int32_t high);

#endif
