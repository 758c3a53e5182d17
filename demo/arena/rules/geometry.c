#include "rules/geometry.h"

enum { HALF = ANGLES / 2, QUARTER = ANGLES / 4 };

int32_t length_of(vector v)
{
    const int64_t square = dot(v, v);
    int64_t root = 0;
    for (int64_t bit = 1 << 30; bit; bit /= 2)
        if ((root + bit) * (root + bit) <= square)
            root += bit;
    return (int32_t)root;
}

/* Bhaskara's approximation, which is within 0.2% of the length. */
static int32_t sine(uint32_t angle, int64_t length)
{
    const int64_t arch = (int64_t)(angle % HALF) * (HALF - angle % HALF);
    const int32_t height = (int32_t)(length * 16 * arch / (5 * HALF * HALF - 4 * arch));
    return angle % ANGLES < HALF ? height : -height;
}

vector heading(int32_t angle, int32_t length)
{
    return (vector){sine((uint32_t)angle + QUARTER, length), sine((uint32_t)angle, length)};
}

int32_t angle_of(vector v)
{
    int32_t angle = 0;
    for (int32_t step = QUARTER; step; step /= 2)
        angle += dot(v, heading(angle + QUARTER, 1 << 16)) > 0 ? step : -step;
    return (angle + ANGLES) % ANGLES;
}
