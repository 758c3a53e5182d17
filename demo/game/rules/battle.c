#include "rules/battle.h"

#include <string.h>

/* No gun is exact, so a long, curling shot is a gamble and a short one is not. */
enum { SCATTER = FULL_CIRCLE / 360, DIRECT_HIT = 2, NEAR_MISS = 1 };

void battle_begin(struct battle *battle, const struct world *world)
{
    *battle = (struct battle){.world = *world};
    sky_at(&battle->sky, world, 0);
    for (int i = 0; i < world->planet_count; i++) {
        for (int site = 0; site < SITES; site++) {
            const struct building *gun = &world->planets[i].sites[site];
            if (gun->kind != GUN || !gun->power)
                continue;
            const int32_t angle = gun->angle + roll(&battle->world.dice, -SCATTER, SCATTER);
            battle->shots[battle->shot_count++].flight =
                flight_launch(&battle->sky, i, site, angle, gun->power);
        }
    }
}

static void gain_energy(struct planet *planet, int32_t energy)
{
    if (planet->hull > 0)
        planet->energy =
            planet->energy + energy < ENERGY_MAX ? planet->energy + energy : ENERGY_MAX;
}

static void damage_hull(struct planet *planet, int32_t damage)
{
    planet->hull -= damage;
    if (planet->hull > 0)
        return;
    planet->hull = 0;
    planet->energy = 0;
    memset(planet->sites, 0, sizeof planet->sites);
}

/* True if that destroyed it. */
static bool damage_building(struct building *target, int32_t damage)
{
    if (target->kind == NOTHING)
        return false;
    target->health -= damage;
    if (target->health > 0)
        return false;
    *target = (struct building){0};
    return true;
}

static void land(struct world *world, struct shot *shot)
{
    const struct flight *flight = &shot->flight;
    if (flight->contact == MET_ASTEROID) {
        world->asteroids[flight->body].radius = 0;
        gain_energy(&world->planets[flight->shooter], ASTEROID_BOUNTY);
    } else if (flight->contact == MET_SHIELD) {
        world->planets[flight->body].sites[flight->site].charges--;
    } else if (flight->contact == MET_PLANET) {
        struct planet *target = &world->planets[flight->body];
        for (int offset = -1; offset <= 1; offset++)
            shot->wrecked +=
                damage_building(&target->sites[(flight->site + SITES + offset) % SITES],
                                offset ? NEAR_MISS : DIRECT_HIT);
        damage_hull(target, SHOT_DAMAGE);
    }
}

static void advance_orbit(struct orbit *orbit)
{
    orbit->angle = (orbit->angle + TURN_SWEEP) % FULL_CIRCLE;
}

static void end_turn(struct world *world)
{
    /* The sun spares a planet that has just won. */
    const int32_t flare = world_is_over(world) ? 0 : flare_in_turn(world->turn);
    for (int i = 0; i < world->planet_count; i++) {
        struct planet *planet = &world->planets[i];
        advance_orbit(&planet->orbit);
        damage_hull(planet, flare);
        gain_energy(planet, planet_income(planet));
        for (int site = 0; site < SITES; site++) {
            planet->sites[site].power = 0;
            planet->sites[site].charges = planet->sites[site].kind == SHIELD ? SHIELD_CHARGES : 0;
        }
    }
    for (int i = 0; i < ASTEROIDS; i++)
        advance_orbit(&world->asteroids[i].orbit);
    world->turn++;
}

bool battle_step(struct battle *battle)
{
    if (battle->step == TURN_STEPS)
        return false;
    sky_at(&battle->sky, &battle->world, ++battle->step);
    for (int i = 0; i < battle->shot_count; i++) {
        struct shot *shot = &battle->shots[i];
        if (shot->flight.contact == IN_FLIGHT) {
            flight_step(&shot->flight, &battle->world, &battle->sky);
            land(&battle->world, shot);
        }
    }
    if (battle->step == TURN_STEPS)
        end_turn(&battle->world);
    return true;
}
