/* Vectors and angles in integers, which give the same results on every machine. */
#ifndef ARENA_RULES_GEOMETRY_H
#define ARENA_RULES_GEOMETRY_H

#include <stdbool.h>
#include <stdint.h>

enum { UNIT = 256 /* To a point on the screen. */, ANGLES = 256 /* To a full circle. */ };

typedef struct vector {
    int32_t x, y;
} vector;

static inline vector plus(vector a, vector b)
{
    return (vector){a.x + b.x, a.y + b.y};
}

static inline vector minus(vector a, vector b)
{
    return (vector){a.x - b.x, a.y - b.y};
}

static inline vector scaled(vector v, int64_t times, int64_t over)
{
    return (vector){(int32_t)(v.x * times / over), (int32_t)(v.y * times / over)};
}

static inline int64_t dot(vector a, vector b)
{
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

static inline bool is_within(vector a, vector b, int32_t reach)
{
    return dot(minus(a, b), minus(a, b)) < (int64_t)reach * reach;
}

int32_t length_of(vector v);

/* Angles run clockwise from the right, and any integer is one. */
vector heading(int32_t angle, int32_t length);
int32_t angle_of(vector v);

#endif
