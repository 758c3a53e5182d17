#include "game/table.h"
#include "rules/archive.h"

#include <criterion/criterion.h>

static struct table table;

static void refuse(struct order order, const char *objection)
{
    const uint64_t before = world_hash(&table.world);
    cr_assert_not(order_apply(&table.world, &order), "allowed despite: %s", objection);
    cr_assert_str_eq(order_objection(&table.world, &order), objection);
    cr_assert_eq(world_hash(&table.world), before);
}

static struct order build(lstep_player player, int kind, int site)
{
    return (struct order){ORDER_BUILD, player, 999, (enum building_kind)kind, site, 0, 0};
}

static struct order aim(lstep_id gun, int32_t angle, int32_t power)
{
    return (struct order){ORDER_AIM, 128, gun, NOTHING, 0, angle, power};
}

Test(orders, forbidden_buildings_change_nothing)
{
    table_set(&table, 1, 3);
    table_build(&table, 0, GUN, 0);
    table.world.planets[1].energy = building_cost(GUN) - 1;
    table.world.planets[2].hull = 0;
    refuse(build(128, PLANT, 0), "That site is taken.");
    refuse(build(128, PLANT, SITES), "There is no such site.");
    refuse(build(128, NOTHING, 1), "There is no such building.");
    refuse(build(128, BUILDING_KINDS, 1), "There is no such building.");
    refuse(build(129, GUN, 1), "Not enough energy to build that.");
    const lstep_player strangers[] = {-1, LSTEP_PLAYER_NONE, 127, 130, 131, LSTEP_PLAYER_NEUTRAL};
    for (size_t i = 0; i < sizeof strangers / sizeof *strangers; i++)
        refuse(build(strangers[i], GUN, 1), "You have no planet.");
}

Test(orders, forbidden_aims_change_nothing)
{
    table_set(&table, 1, 2);
    const lstep_id gun = table_build(&table, 0, GUN, 0);
    refuse(aim(table_build(&table, 0, PLANT, 1), 0, 50), "That is not one of your guns.");
    refuse(aim(table_build(&table, 1, GUN, 0), 0, 50), "That is not one of your guns.");
    refuse(aim(LSTEP_ID_NONE, 0, 50), "That is not one of your guns.");
    refuse(aim(gun, 0, 0), "No gun fires with that power.");
    refuse(aim(gun, 0, POWER_MAX + 1), "No gun fires with that power.");
    refuse(aim(gun, FIELD_OF_FIRE + 1, 50), "The gun cannot turn that far.");
    refuse(aim(gun, -FIELD_OF_FIRE - 1, 50), "The gun cannot turn that far.");
    table.world.planets[0].energy = SHOT_COST - 1;
    refuse(aim(gun, 0, 50), "Not enough energy to fire.");
}

Test(orders, aiming_again_is_free)
{
    table_set(&table, 1, 2);
    const lstep_id gun = table_build(&table, 0, GUN, 0);
    table.world.planets[0].energy = SHOT_COST;
    const struct order first = aim(gun, 100, 50);
    const struct order second = aim(gun, -200, 60);
    cr_assert(order_apply(&table.world, &first) && order_apply(&table.world, &second));
    cr_assert_eq(table.world.planets[0].energy, 0);
    cr_assert_eq(table.world.planets[0].sites[0].angle, -200);
}

Test(orders, misshapen_commands_are_not_orders)
{
    const lstep_id refs[] = {100, 101};
    const lstep_command commands[] = {
        {.payload = NULL},
        {.payload = "\1\2\0", .payload_size = 3, .create_count = 1},
        {.payload = "\1\2\0\0\0", .payload_size = 5, .create_count = 1},
        {.payload = "\1\2\0\0", .payload_size = 4, .create_count = 0},
        {.payload = "\1\2\0\0", .payload_size = 4, .create_count = 2},
        {.payload = "\2\2\0\0", .payload_size = 4, .ref_count = 0},
        {.payload = "\2\2\0\0", .payload_size = 4, .ref_count = 2, .refs = refs},
        {.payload = "\3\2\0\0", .payload_size = 4, .ref_count = 1, .refs = refs}};
    struct order order;
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        cr_assert_not(order_from_command(&commands[i], &order), "case %zu", i);
}

Test(orders, random_commands_leave_a_world_that_can_be_saved)
{
    uint64_t dice = 7;
    int accepted = 0;
    table_set(&table, 1, 3);
    for (int i = 1; i <= 20000; i++) {
        uint8_t payload[ORDER_BYTES];
        for (int byte = 0; byte < ORDER_BYTES; byte++)
            payload[byte] = (uint8_t)roll(&dice, 0, roll(&dice, 0, 1) ? 3 : 255);
        const lstep_id ref = (lstep_id)roll(&dice, 95, 115);
        lstep_command command = {
            .payload = payload, .payload_size = ORDER_BYTES, .refs = &ref, .first_id = ref};
        command.player = roll(&dice, 126, 132);
        command.create_count = (uint32_t)roll(&dice, 0, 1);
        command.ref_count = !command.create_count;
        struct order order;
        accepted += order_from_command(&command, &order) && order_apply(&table.world, &order);
        if (i % 2000 == 0)
            table_run_turn(&table);
    }
    struct archive archive;
    archive_world(&archive, &table.world);
    cr_assert(restore_world(&table.world, archive.bytes, archive.size));
    cr_assert_gt(accepted, 20);
}
