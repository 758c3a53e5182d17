#include "rules/world.h"

const struct rock rocks[ROCKS] = {{{500 * UNIT, 350 * UNIT}, 62 * UNIT},
                                  {{250 * UNIT, 215 * UNIT}, 34 * UNIT},
                                  {{735 * UNIT, 195 * UNIT}, 26 * UNIT},
                                  {{265 * UNIT, 505 * UNIT}, 26 * UNIT},
                                  {{750 * UNIT, 485 * UNIT}, 34 * UNIT}};

uint32_t world_roll(const struct world *world, int ship, uint64_t occasion)
{
    uint64_t mixed = world->seed + ((occasion * SHIPS_MAX + (uint64_t)ship) << 32);
    for (int i = 0; i < 2; i++)
        mixed = (mixed ^ mixed >> 31) * UINT64_C(0x9E3779B97F4A7C15);
    return (uint32_t)(mixed >> 32);
}

static int32_t clearance(const struct world *world, vector at)
{
    int32_t least = FIELD_WIDTH;
    for (int i = 0; i < world->ship_count; i++) {
        const int32_t gap = length_of(minus(world->ships[i].at, at));
        if (world->ships[i].hull && gap < least)
            least = gap;
    }
    return least;
}

void world_spawn(struct world *world, int ship)
{
    struct ship *spawned = &world->ships[ship];
    const int first = (int)(world_roll(world, ship, spawned->deaths) % SHIPS_MAX);
    int32_t best = -1;
    spawned->hull = 0;
    for (int place = first; place < first + SHIPS_MAX; place++) {
        const int32_t angle = place * ANGLES / SHIPS_MAX;
        const vector at = {FIELD_WIDTH / 2 + heading(angle, 440 * UNIT).x,
                           FIELD_HEIGHT / 2 + heading(angle, 295 * UNIT).y};
        const int32_t room = clearance(world, at);
        if (room > best) {
            best = room;
            spawned->at = at;
            spawned->aim = (angle + ANGLES / 2) % ANGLES;
        }
    }
    spawned->velocity = (vector){0, 0};
    spawned->hull = HULL;
    spawned->shield = SHIELD_TURNS;
}

void world_start(struct world *world, uint64_t seed, int ship_count)
{
    *world = (struct world){.seed = (uint32_t)seed, .ship_count = ship_count};
    for (int i = 0; i < ship_count; i++)
        world_spawn(world, i);
}
