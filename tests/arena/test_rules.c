#include "rules/archive.h"
#include "rules/step.h"

#include <criterion/criterion.h>
#include <lockstep/ids.h>
#include <string.h>

static int incidents[INCIDENT_KINDS];

static lstep_id name_shot(void *user, lstep_id ship, uint32_t shots_fired)
{
    (void)user;
    return LSTEP_ID_DERIVED_MIN + shots_fired * UINT64_C(32) + ship;
}

static void count(void *user, const struct incident *incident)
{
    (void)user;
    incidents[incident->kind]++;
}

static const struct controls bots[SHIPS_MAX];

static void run(struct world *world, const struct controls held[SHIPS_MAX], int turns)
{
    while (turns--)
        world_step(world, held, &(struct hooks){NULL, name_shot, count});
}

static struct world battle(int turns)
{
    struct world world;
    world_start(&world, 7, SHIPS_MAX);
    run(&world, bots, turns);
    return world;
}

Test(arena, a_battle_ends_the_same_on_every_machine)
{
    const struct world world = battle(1000);
    cr_assert_gt(incidents[DESTROYED], 0);
    cr_assert_eq(world_hash(&world), UINT64_C(0xF30556B564BA4B23), "%llx",
                 (unsigned long long)world_hash(&world));
}

Test(arena, a_world_reloaded_in_every_turn_plays_a_whole_round_as_one_that_is_not)
{
    struct world kept = battle(0);
    struct world reloaded = kept;
    uint8_t bytes[ARCHIVE_BYTES_MAX];
    while (kept.interval != 1) {
        cr_assert_lt(kept.turn, 30000, "nobody wins");
        run(&kept, bots, 1);
        run(&reloaded, bots, 1);
        cr_assert(world_load(&reloaded, bytes, world_save(&reloaded, bytes)));
    }
    cr_assert_arr_eq(kept.ships, reloaded.ships, sizeof kept.ships);
    cr_assert_eq(kept.ships[kept.winner].score, WINNING_SCORE);
    run(&kept, bots, 1);
    cr_assert_leq(kept.ships[kept.winner].score, 1);
}

Test(arena, four_hits_destroy_a_ship_and_score_once)
{
    const struct controls held[SHIPS_MAX] = {{PILOTED | FIRE, 0}, {PILOTED, 0}};
    struct world world;
    world_start(&world, 1, 2);
    world.ships[0].at = (vector){100 * UNIT, 50 * UNIT};
    world.ships[1].at = (vector){200 * UNIT, 50 * UNIT};
    run(&world, held, SHIELD_TURNS - 1);
    cr_assert_eq(world.ships[1].hull, HULL);
    run(&world, held, (HULL + 1) * RELOAD_TURNS);
    cr_assert_eq(incidents[HIT], HULL);
    cr_assert_eq(world.ships[0].score, 1);
    cr_assert_eq(world.ships[1].hull, 0);
    run(&world, held, RESPAWN_TURNS);
    cr_assert_eq(world.ships[1].hull, HULL);
}

static bool survives_saving(struct world world)
{
    uint8_t bytes[ARCHIVE_BYTES_MAX];
    return world_load(&world, bytes, world_save(&world, bytes));
}

Test(arena, a_bad_snapshot_is_refused)
{
    const struct world good = battle(200);
    cr_assert(good.shot_count && survives_saving(good));
    struct world bad[] = {good, good, good, good, good};
    bad[0].shots[0].owner = SHIPS_MAX;
    bad[1].shots[0].id = LSTEP_ID_PROVISIONAL_MIN;
    bad[2].ships[3].velocity.x = INT32_MAX;
    bad[3].winner = -1;
    bad[4].ship_count = 1;
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        cr_assert_not(survives_saving(bad[i]), "case %zu", i);

    uint8_t bytes[ARCHIVE_BYTES_MAX + 1] = {0};
    const size_t size = world_save(&good, bytes);
    struct world target = battle(1);
    for (size_t wrong = 0; wrong <= size + 1; wrong++)
        cr_assert(wrong == size || !world_load(&target, bytes, wrong));
    memset(bytes + 16, 0x7F, 4); /* The count of shots. */
    cr_assert_not(world_load(&target, bytes, size));
    cr_assert_eq(target.turn, 1);
}
