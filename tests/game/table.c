#include "game/table.h"

#include <criterion/criterion.h>

void table_set(struct table *table, uint64_t seed, int planets)
{
    world_create(&table->world, seed, planets);
    forecast_make(&table->forecast, &table->world);
    table->next_id = FIRST_BUILDING_ID;
}

/* Every order goes through its encoding, as in a match. */
static lstep_id give(void *user, const struct order *order)
{
    struct table *table = user;
    uint8_t payload[ORDER_BYTES];
    lstep_command command = order_to_command(order, payload);
    command.first_id = command.create_count ? table->next_id++ : LSTEP_ID_NONE;
    struct order received;
    cr_assert(order_from_command(&command, &received));
    cr_assert(order_apply(&table->world, &received), "%s",
              order_objection(&table->world, &received));
    return command.first_id;
}

lstep_id table_build(struct table *table, int planet, enum building_kind kind, int site)
{
    return give(table, &(struct order){.type = ORDER_BUILD,
                                       .player = planet_player(planet),
                                       .kind = kind,
                                       .site = site});
}

static struct flight predict(const struct table *table, int planet, int site, int32_t angle,
                             int32_t power)
{
    struct flight flight = flight_launch(&table->forecast.steps[0], planet, site, angle, power);
    flight_predict(&flight, &table->world, &table->forecast, NULL);
    return flight;
}

struct flight table_aim_at(struct table *table, int planet, int site, enum contact contact,
                           int body)
{
    const int32_t degree = FULL_CIRCLE / 360;
    for (int32_t power = POWER_MAX; power > 0; power -= 5) {
        for (int32_t angle = -FIELD_OF_FIRE; angle <= FIELD_OF_FIRE; angle += degree) {
            const struct flight middle = predict(table, planet, site, angle, power);
            bool sure = middle.contact == contact && middle.body == body;
            for (int32_t off = -degree; sure && off <= degree; off += 2 * degree) {
                const struct flight edge = predict(table, planet, site, angle + off, power);
                sure = edge.contact == contact && edge.body == body && edge.site == middle.site;
            }
            if (!sure)
                continue;
            give(table, &(struct order){.type = ORDER_AIM,
                                        .player = planet_player(planet),
                                        .building = table->world.planets[planet].sites[site].id,
                                        .angle = angle,
                                        .power = power});
            return middle;
        }
    }
    cr_assert_fail("no such shot on this map");
    return (struct flight){0};
}

void table_let_bots_play(struct table *table)
{
    const struct world seen = table->world;
    for (int i = 0; i < seen.planet_count; i++)
        bot_play(&seen, &table->forecast, i, (enum bot_skill)(i % BOT_SKILLS), give, table);
}

void table_run_turn(struct table *table)
{
    battle_begin(&table->battle, &table->world);
    while (battle_step(&table->battle))
        continue;
    table->world = table->battle.world;
    forecast_make(&table->forecast, &table->world);
}
