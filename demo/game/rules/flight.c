#include "rules/flight.h"

/* Gravity falls off as 1/r, as it would in a flat universe. That needs no square root, and no shot
 * escapes. A pull is the square of the speed that circles the body. */
enum {
    SUN_PULL = UNIT * 9 / 4,
    PLANET_PULL = UNIT / 4,
    SLOWEST_SHOT = UNIT * 9 / 10,
    FASTEST_SHOT = UNIT * 3,
    GROUND_RADIUS = PLANET_RADIUS + 3,
    SHIELD_DEPTH = 6 /* More than any shot moves in a step. */
};

void sky_at(struct sky *sky, const struct world *world, int step)
{
    const int32_t swept = TURN_SWEEP * step / TURN_STEPS;
    for (int i = 0; i < PLANETS_MAX; i++) {
        sky->spins[i] = world->planets[i].orbit.angle + swept;
        sky->planets[i] = orbit_point(&world->planets[i].orbit, sky->spins[i]);
    }
    for (int i = 0; i < ASTEROIDS; i++) {
        const struct orbit *orbit = &world->asteroids[i].orbit;
        sky->asteroids[i] = orbit_point(orbit, orbit->angle + swept);
    }
}

void forecast_make(struct forecast *forecast, const struct world *world)
{
    for (int step = 0; step <= TURN_STEPS; step++)
        sky_at(&forecast->steps[step], world, step);
}

struct flight flight_launch(const struct sky *sky, int shooter, int site, int32_t angle,
                            int32_t power)
{
    const int32_t up = site_angle(sky->spins[shooter], site);
    const vector muzzle = vector_polar(up, MUZZLE_RADIUS * UNIT);
    const int32_t speed = SLOWEST_SHOT + (FASTEST_SHOT - SLOWEST_SHOT) * power / POWER_MAX;
    return (struct flight){.position = vector_add(sky->planets[shooter], muzzle),
                           .velocity = vector_polar(up + angle, speed),
                           .shooter = shooter};
}

static int64_t distance_squared(vector a, vector b)
{
    const int64_t x = a.x - b.x;
    const int64_t y = a.y - b.y;
    return x * x + y * y;
}

static bool is_within(vector a, vector b, int64_t radius)
{
    return distance_squared(a, b) < radius * UNIT * radius * UNIT;
}

static void attract(struct flight *flight, vector body, int64_t pull)
{
    const int64_t precision = INT64_C(1) << 24;
    const int64_t scale =
        pull * precision / (distance_squared(body, flight->position) / UNIT + UNIT);
    flight->velocity.x += (int32_t)((body.x - flight->position.x) * scale / precision);
    flight->velocity.y += (int32_t)((body.y - flight->position.y) * scale / precision);
}

/* A shield covers its own site and both neighbours. Gives its site, or -1. */
static int shield_over(const struct planet *planet, int site)
{
    const int offsets[] = {0, 1, SITES - 1};
    for (int i = 0; i < 3; i++) {
        const int near = (site + offsets[i]) % SITES;
        if (planet->sites[near].kind == SHIELD && planet->sites[near].charges > 0)
            return near;
    }
    return -1;
}

static void meet(struct flight *flight, enum contact contact, int body, int site)
{
    flight->contact = contact;
    flight->body = body;
    flight->site = site;
}

static void approach_planet(struct flight *flight, const struct planet *planet, int index,
                            const struct sky *sky)
{
    const vector centre = sky->planets[index];
    flight->offset = vector_from(centre, flight->position);
    const int site = site_facing(sky->spins[index], flight->offset);
    if (is_within(flight->position, centre, GROUND_RADIUS)) {
        meet(flight, MET_PLANET, index, site);
    } else if (index != flight->shooter &&
               !is_within(flight->position, centre, SHIELD_RADIUS - SHIELD_DEPTH)) {
        const int shield = shield_over(planet, site);
        if (shield >= 0)
            meet(flight, MET_SHIELD, index, shield);
    }
}

void flight_step(struct flight *flight, const struct world *world, const struct sky *sky)
{
    const vector sun = {0, 0};
    attract(flight, sun, SUN_PULL);
    for (int i = 0; i < world->planet_count; i++)
        if (world->planets[i].hull > 0)
            attract(flight, sky->planets[i], PLANET_PULL);
    flight->position = vector_add(flight->position, flight->velocity);
    flight->steps++;

    if (is_within(flight->position, sun, SUN_RADIUS))
        meet(flight, MET_SUN, 0, 0);
    for (int i = 0; i < ASTEROIDS; i++)
        if (is_within(flight->position, sky->asteroids[i], world->asteroids[i].radius))
            meet(flight, MET_ASTEROID, i, 0);
    for (int i = 0; i < world->planet_count; i++)
        if (world->planets[i].hull > 0 &&
            is_within(flight->position, sky->planets[i], SHIELD_RADIUS))
            approach_planet(flight, &world->planets[i], i, sky);
}

void flight_predict(struct flight *flight, const struct world *world,
                    const struct forecast *forecast, vector *path)
{
    for (;;) {
        if (path)
            path[flight->steps] = flight->position;
        if (flight->contact != IN_FLIGHT || flight->steps == TURN_STEPS)
            return;
        flight_step(flight, world, &forecast->steps[flight->steps + 1]);
    }
}
