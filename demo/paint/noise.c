#include "paint/noise.h"

float scatter(uint64_t seed, int index)
{
    uint64_t bits = (seed + 1) * UINT64_C(0x9E3779B97F4A7C15) + (uint64_t)index;
    for (int round = 0; round < 2; round++)
        bits = (bits ^ bits >> 31) * UINT64_C(0xD6E8FEB86659FD93);
    return (float)(bits >> 40) / (float)(1 << 24);
}

static float between(float a, float b, float share)
{
    return a + (b - a) * share;
}

static float eased(int at, int cell)
{
    const float share = (float)(at % cell) / (float)cell;
    return share * share * (3 - 2 * share);
}

/* Random heights at the corners of square cells, smoothly joined. */
static float hills(int x, int y, int cell)
{
    const int cells = CLOUD_TILE / cell;
    float corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = scatter((uint64_t)cell,
                             (y / cell + i / 2) % cells * cells + (x / cell + i % 2) % cells);
    return between(between(corners[0], corners[1], eased(x, cell)),
                   between(corners[2], corners[3], eased(x, cell)), eased(y, cell));
}

void clouds_make(struct clouds *clouds)
{
    for (int y = 0; y < CLOUD_TILE; y++) {
        for (int x = 0; x < CLOUD_TILE; x++) {
            float value = 0.5F;
            float weight = 0.55F;
            for (int cell = 32; cell >= 2; cell /= 2) {
                value += (hills(x + cell * 3 / 8, y + cell * 5 / 8, cell) - 0.5F) * weight;
                weight *= 0.56F;
            }
            clouds->values[y][x] = value;
        }
    }
}

float clouds_at(const struct clouds *clouds, float x, float y)
{
    /* Shifted by whole tiles, so that truncation rounds down. */
    x += 16 * CLOUD_TILE;
    y += 16 * CLOUD_TILE;
    const unsigned column = (unsigned)x;
    const unsigned row = (unsigned)y;
    const float *upper = clouds->values[row % CLOUD_TILE];
    const float *lower = clouds->values[(row + 1) % CLOUD_TILE];
    const unsigned left = column % CLOUD_TILE;
    const unsigned right = (column + 1) % CLOUD_TILE;
    return between(between(upper[left], upper[right], x - (float)column),
                   between(lower[left], lower[right], x - (float)column), y - (float)row);
}
