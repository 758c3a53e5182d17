#include "rules/order.h"

lstep_command order_to_command(const struct order *order, uint8_t payload[ORDER_BYTES])
{
    lstep_command command = {.size = sizeof command,
                             .player = order->player,
                             .payload = payload,
                             .payload_size = ORDER_BYTES};
    payload[0] = (uint8_t)order->type;
    if (order->type == ORDER_BUILD) {
        command.create_count = 1;
        payload[1] = (uint8_t)order->kind;
        payload[2] = (uint8_t)order->site;
        payload[3] = 0;
    } else {
        command.ref_count = 1;
        command.refs = &order->building;
        payload[1] = (uint8_t)order->power;
        payload[2] = (uint8_t)order->angle;
        payload[3] = (uint8_t)((uint16_t)order->angle >> 8);
    }
    return command;
}

bool order_from_command(const lstep_command *command, struct order *order)
{
    if (command->payload_size != ORDER_BYTES)
        return false;
    const uint8_t *payload = command->payload;
    if (payload[0] == ORDER_BUILD && command->create_count == 1 && command->ref_count == 0) {
        *order = (struct order){.type = ORDER_BUILD,
                                .player = command->player,
                                .building = command->first_id,
                                .kind = (enum building_kind)payload[1],
                                .site = payload[2]};
        return true;
    }
    if (payload[0] == ORDER_AIM && command->create_count == 0 && command->ref_count == 1) {
        *order = (struct order){.type = ORDER_AIM,
                                .player = command->player,
                                .building = command->refs[0],
                                .power = payload[1],
                                .angle = (int16_t)(payload[2] | payload[3] << 8)};
        return true;
    }
    return false;
}

static const char *build_objection(const struct planet *home, const struct order *order)
{
    if (order->kind == NOTHING || order->kind >= BUILDING_KINDS)
        return "There is no such building.";
    if (order->site < 0 || order->site >= SITES)
        return "There is no such site.";
    if (home->sites[order->site].kind != NOTHING)
        return "That site is taken.";
    if (home->energy < building_cost(order->kind))
        return "Not enough energy to build that.";
    return NULL;
}

static const char *aim_objection(const struct planet *home, const struct order *order)
{
    const int site = planet_site_of(home, order->building);
    if (site < 0 || home->sites[site].kind != GUN)
        return "That is not one of your guns.";
    if (order->power < 1 || order->power > POWER_MAX)
        return "No gun fires with that power.";
    if (order->angle < -FIELD_OF_FIRE || order->angle > FIELD_OF_FIRE)
        return "The gun cannot turn that far.";
    if (!home->sites[site].power && home->energy < SHOT_COST)
        return "Not enough energy to fire.";
    return NULL;
}

const char *order_objection(const struct world *world, const struct order *order)
{
    const int index = world_planet_of(world, order->player);
    if (index == NO_PLANET || world->planets[index].hull == 0)
        return "You have no planet.";
    const struct planet *home = &world->planets[index];
    return order->type == ORDER_BUILD ? build_objection(home, order) : aim_objection(home, order);
}

bool order_apply(struct world *world, const struct order *order)
{
    if (order_objection(world, order))
        return false;
    struct planet *home = &world->planets[world_planet_of(world, order->player)];
    if (order->type == ORDER_BUILD) {
        home->energy -= building_cost(order->kind);
        home->sites[order->site] =
            (struct building){.id = order->building,
                              .kind = (int32_t)order->kind,
                              .health = BUILDING_HEALTH,
                              .charges = order->kind == SHIELD ? SHIELD_CHARGES : 0};
        return true;
    }
    struct building *gun = &home->sites[planet_site_of(home, order->building)];
    if (!gun->power)
        home->energy -= SHOT_COST;
    gun->angle = order->angle;
    gun->power = order->power;
    return true;
}
