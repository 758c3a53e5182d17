#include "game/table.h"
#include "rules/archive.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <math.h>

static struct table table;

enum { LEADING = 4 };

/* If this changes, the rules have: change GAME_NAME too, so that old peers and files are refused.
 */
Test(battle, a_whole_match_has_a_pinned_hash)
{
    table_set(&table, 2026, 4);
    while (!world_is_over(&table.world)) {
        table_let_bots_play(&table);
        table_run_turn(&table);
    }
    const uint64_t hash = world_hash(&table.world);
    cr_assert_eq(hash, UINT64_C(0x586502D8D1620C2F), "%016" PRIx64 " after %" PRIu64 " turns", hash,
                 table.world.turn);
}

Test(battle, integer_angles_agree_with_the_real_ones)
{
    for (int32_t angle = -FULL_CIRCLE; angle <= 2 * FULL_CIRCLE; angle += 97) {
        const vector at = vector_polar(angle, 300 * UNIT);
        const double radians = angle * 2 * M_PI / FULL_CIRCLE;
        cr_assert_lt(hypot((double)at.x / UNIT - 300 * cos(radians),
                           (double)at.y / UNIT - 300 * sin(radians)),
                     0.1, "angle %d", angle);
    }
}

Test(battle, a_shot_curves_towards_the_sun)
{
    table_set(&table, 1, 2);
    struct flight shot = {.position = {0, -150 * UNIT}, .velocity = {2 * UNIT, 0}};
    for (int step = 1; step <= 20; step++)
        flight_step(&shot, &table.world, &table.forecast.steps[step]);
    cr_assert_gt(shot.position.y, -148 * UNIT);
}

Test(battle, a_gun_fires_in_the_turn_that_builds_it)
{
    table_set(&table, 1, 4);
    table_build(&table, 0, GUN, LEADING);
    const int site = table_aim_at(&table, 0, LEADING, MET_PLANET, 1).site;
    table_build(&table, 1, PLANT, site);
    table_build(&table, 1, PLANT, (site + 1) % SITES);
    table_build(&table, 1, PLANT, (site + 2) % SITES);
    table_run_turn(&table);

    const struct planet *target = &table.world.planets[1];
    cr_assert_eq(target->hull, HULL_MAX - SHOT_DAMAGE);
    cr_assert_eq(target->sites[site].health, BUILDING_HEALTH - 2);
    cr_assert_eq(target->sites[(site + 1) % SITES].health, BUILDING_HEALTH - 1);
    cr_assert_eq(target->sites[(site + 2) % SITES].health, BUILDING_HEALTH);
    cr_assert_eq(target->energy,
                 ENERGY_AT_START - 3 * building_cost(PLANT) + BASE_INCOME + 3 * PLANT_INCOME);

    table_run_turn(&table);
    cr_assert_eq(table.battle.shot_count, 0, "an aim lasts one turn");
}

Test(battle, a_shield_stops_shots_while_it_has_charge)
{
    for (int charges = 0; charges <= 1; charges++) {
        table_set(&table, 1, 4);
        table_build(&table, 0, GUN, LEADING);
        const int site = table_aim_at(&table, 0, LEADING, MET_PLANET, 1).site;
        table_build(&table, 1, SHIELD, site);
        table.world.planets[1].sites[site].charges = charges;
        table_run_turn(&table);
        cr_assert_eq(table.battle.shots[0].flight.contact, charges ? MET_SHIELD : MET_PLANET);
        cr_assert_eq(table.world.planets[1].hull, HULL_MAX - (charges ? 0 : SHOT_DAMAGE));
        cr_assert_eq(table.world.planets[1].sites[site].charges, SHIELD_CHARGES);
    }
}

Test(battle, a_neutral_asteroid_pays_whoever_mines_it)
{
    table_set(&table, 1, 4);
    cr_assert_eq(table.world.asteroids[4].owner, LSTEP_PLAYER_NEUTRAL);
    table_build(&table, 0, GUN, LEADING);
    table_aim_at(&table, 0, LEADING, MET_ASTEROID, 4);
    const int32_t before = table.world.planets[0].energy;
    table_run_turn(&table);
    cr_assert_eq(table.world.asteroids[4].radius, 0);
    cr_assert_eq(table.world.planets[0].energy, before + ASTEROID_BOUNTY + BASE_INCOME);
}

Test(battle, the_last_planet_standing_wins_and_the_sun_spares_it)
{
    table_set(&table, 1, 4);
    table.world.turn = CALM_TURNS;
    for (int i = 0; i < 4; i++)
        table.world.planets[i].hull = i < 2;
    table_build(&table, 0, GUN, LEADING);
    table_build(&table, 1, PLANT, 0);
    table_aim_at(&table, 0, LEADING, MET_PLANET, 1);
    cr_assert_not(world_is_over(&table.world));
    table_run_turn(&table);
    cr_assert(world_is_over(&table.world));
    cr_assert_eq(world_leader(&table.world), 0);
    cr_assert_eq(planet_count_of(&table.world.planets[1], NOTHING), SITES);
}

Test(battle, flares_end_a_match_in_which_nobody_fires)
{
    table_set(&table, 1, PLANETS_MAX);
    for (int turn = 0; turn < 23; turn++) {
        cr_assert_not(world_is_over(&table.world));
        table_run_turn(&table);
    }
    cr_assert_eq(world_leader(&table.world), NO_PLANET);
}

Test(battle, bodies_never_touch_a_planet)
{
    const int64_t clear = (int64_t)(SHIELD_RADIUS + ASTEROID_RADIUS_MAX) * UNIT;
    for (uint64_t seed = 0; seed < 20; seed++) {
        table_set(&table, seed, PLANETS_MIN + (int)(seed % 5));
        for (int turn = 0; turn < 12; turn++, table_run_turn(&table)) {
            const struct sky *sky = &table.forecast.steps[0];
            for (int i = 0; i < table.world.planet_count * ASTEROIDS; i++) {
                const vector gap =
                    vector_from(sky->planets[i / ASTEROIDS], sky->asteroids[i % ASTEROIDS]);
                cr_assert_gt(vector_dot(gap, gap), clear * clear, "seed %" PRIu64, seed);
            }
        }
    }
}
