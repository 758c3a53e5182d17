#include "rules/world.h"

#include <string.h>

enum { FIRST_ASTEROID_ID = 11 };

/* Each is the same orbit turned about the sun, so no planet is better than another. */
static struct orbit planet_orbit(int index, int planet_count, int32_t tilt)
{
    const int32_t angle = tilt + index * FULL_CIRCLE / planet_count;
    const int32_t aphelion = angle + FULL_CIRCLE / 8;
    return (struct orbit){PLANET_ORBIT, angle % FULL_CIRCLE, aphelion % FULL_CIRCLE};
}

/* Asteroids are dealt out to the gaps between the planets. */
static struct asteroid make_asteroid(int index, struct world *world)
{
    const int32_t gap = FULL_CIRCLE / world->planet_count;
    const int32_t margin = FULL_CIRCLE / 15;
    const int32_t gap_start = world->planets[index % world->planet_count].orbit.angle;
    struct asteroid made = {.id = FIRST_ASTEROID_ID + (lstep_id)index,
                            .owner = LSTEP_PLAYER_NEUTRAL};
    /* One roll to a statement: C does not fix the order of an initialiser's expressions. */
    made.orbit.radius = 170 + index * 11;
    made.orbit.angle = (gap_start + roll(&world->dice, margin, gap - margin)) % FULL_CIRCLE;
    made.orbit.aphelion = roll(&world->dice, 0, FULL_CIRCLE - 1);
    made.radius = roll(&world->dice, 7, ASTEROID_RADIUS_MAX);
    return made;
}

void world_create(struct world *world, uint64_t seed, int planet_count)
{
    memset(world, 0, sizeof *world);
    world->dice = seed;
    world->planet_count = planet_count;
    const int32_t tilt = roll(&world->dice, 0, FULL_CIRCLE - 1);
    for (int i = 0; i < planet_count; i++)
        world->planets[i] = (struct planet){.id = 1 + (lstep_id)i,
                                            .orbit = planet_orbit(i, planet_count, tilt),
                                            .hull = HULL_MAX,
                                            .energy = ENERGY_AT_START};
    for (int i = 0; i < ASTEROIDS; i++)
        world->asteroids[i] = make_asteroid(i, world);
}

lstep_player planet_player(int index)
{
    return LSTEP_PLAYER_PLAYABLE_MIN + index;
}

int world_planet_of(const struct world *world, lstep_player player)
{
    if (player < planet_player(0) || player >= planet_player(world->planet_count))
        return NO_PLANET;
    return player - planet_player(0);
}

int world_standing(const struct world *world)
{
    int standing = 0;
    for (int i = 0; i < world->planet_count; i++)
        standing += world->planets[i].hull > 0;
    return standing;
}

bool world_is_over(const struct world *world)
{
    return world_standing(world) <= 1;
}

int world_leader(const struct world *world)
{
    int leader = NO_PLANET;
    int32_t most = 0;
    for (int i = 0; i < world->planet_count; i++) {
        if (world->planets[i].hull > most) {
            most = world->planets[i].hull;
            leader = i;
        }
    }
    return leader;
}

int32_t flare_in_turn(uint64_t turn)
{
    if (turn < CALM_TURNS)
        return 0;
    const uint64_t flares = turn - CALM_TURNS + 1;
    return flares < HULL_MAX ? (int32_t)flares * FLARE_DAMAGE : HULL_MAX;
}

int planet_count_of(const struct planet *planet, enum building_kind kind)
{
    int count = 0;
    for (int site = 0; site < SITES; site++)
        count += planet->sites[site].kind == (int32_t)kind;
    return count;
}

int32_t planet_income(const struct planet *planet)
{
    return BASE_INCOME + PLANT_INCOME * planet_count_of(planet, PLANT);
}

int planet_site_of(const struct planet *planet, lstep_id id)
{
    for (int site = 0; site < SITES; site++)
        if (planet->sites[site].kind != NOTHING && planet->sites[site].id == id)
            return site;
    return -1;
}

vector orbit_point(const struct orbit *orbit, int32_t angle)
{
    const int32_t swing = vector_polar(angle - orbit->aphelion, SWING * UNIT).x;
    return vector_polar(angle, orbit->radius * UNIT + swing);
}

int32_t site_angle(int32_t spin, int site)
{
    return spin + site * FULL_CIRCLE / SITES;
}

int site_facing(int32_t spin, vector direction)
{
    int best = 0;
    int64_t most = INT64_MIN;
    for (int site = 0; site < SITES; site++) {
        const int64_t along = vector_dot(direction, vector_polar(site_angle(spin, site), UNIT));
        if (along > most) {
            most = along;
            best = site;
        }
    }
    return best;
}

int32_t building_cost(enum building_kind kind)
{
    return kind == GUN ? 5 : 4;
}
