#include "rules/geometry.h"

vector vector_add(vector a, vector b)
{
    return (vector){a.x + b.x, a.y + b.y};
}

vector vector_from(vector origin, vector target)
{
    return (vector){target.x - origin.x, target.y - origin.y};
}

int64_t vector_dot(vector a, vector b)
{
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

/* Scaled by UNIT. Folds the angle into the half circle around 0, where a quintic is close. */
static int64_t sine(int32_t angle)
{
    const int64_t quarter = FULL_CIRCLE / 4;
    int64_t folded = (uint16_t)angle;
    if (folded > 3 * quarter)
        folded -= FULL_CIRCLE;
    else if (folded > quarter)
        folded = 2 * quarter - folded;
    const int64_t x = folded * UNIT / quarter;
    const int64_t square = x * x / UNIT;
    return x * (102913 - square * (42081 - square * 4704 / UNIT) / UNIT) / UNIT;
}

vector vector_polar(int32_t angle, int32_t length)
{
    return (vector){(int32_t)(sine(angle + FULL_CIRCLE / 4) * length / UNIT),
                    (int32_t)(sine(angle) * length / UNIT)};
}

int32_t roll(uint64_t *dice, int32_t low, int32_t high)
{
    *dice = *dice * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return low + (int32_t)((*dice >> 33) % (uint64_t)(high - low + 1));
}
