#include "rules/bot.h"

enum { SHOTS_TRIED = 160 };

struct bot {
    struct world plan; /* The world with the orders given so far. */
    const struct forecast *forecast;
    int index;
    enum bot_skill skill;
    uint64_t dice;
    bot_output *output;
    void *user;
};

static void give(struct bot *bot, struct order order)
{
    order.player = planet_player(bot->index);
    if (order_objection(&bot->plan, &order))
        return;
    const lstep_id built = bot->output(bot->user, &order);
    if (order.type == ORDER_BUILD)
        order.building = built;
    order_apply(&bot->plan, &order);
}

static enum building_kind most_needed(const struct planet *home)
{
    const int guns = planet_count_of(home, GUN);
    if (guns == 0)
        return GUN;
    if (planet_income(home) <= SHOT_COST * (guns + 1))
        return PLANT;
    return planet_count_of(home, SHIELD) < guns - 1 ? SHIELD : GUN;
}

/* Guns and shields go towards an enemy, plants away from one. Gives -1 if the planet is full. */
static int choose_site(struct bot *bot, enum building_kind kind)
{
    int enemy = roll(&bot->dice, 0, bot->plan.planet_count - 1);
    while (enemy == bot->index || bot->plan.planets[enemy].hull == 0)
        enemy = (enemy + 1) % bot->plan.planet_count;
    const struct sky *sky = &bot->forecast->steps[TURN_STEPS / 2];
    const int facing = site_facing(sky->spins[bot->index],
                                   vector_from(sky->planets[bot->index], sky->planets[enemy]));
    const int wanted = facing + (kind == PLANT ? SITES / 2 : 0);
    for (int i = 0; i < SITES; i++) {
        const int site = (wanted + SITES + (i % 2 ? (i + 1) / 2 : -i / 2)) % SITES;
        if (bot->plan.planets[bot->index].sites[site].kind == NOTHING)
            return site;
    }
    return -1;
}

static void build(struct bot *bot)
{
    const struct planet *home = &bot->plan.planets[bot->index];
    for (int built = 0; built < SITES; built++) {
        const enum building_kind kind = most_needed(home);
        const int32_t ammunition = SHOT_COST * planet_count_of(home, GUN);
        if (home->energy < building_cost(kind) + ammunition)
            return;
        give(bot,
             (struct order){.type = ORDER_BUILD, .kind = kind, .site = choose_site(bot, kind)});
    }
}

/* Short flights scatter less, and a weak planet is soon one enemy fewer. */
static int worth(const struct bot *bot, const struct flight *flight)
{
    const int sureness = (TURN_STEPS - flight->steps) / 20;
    if (flight->contact == MET_ASTEROID)
        return 30 + sureness;
    if (flight->contact == MET_SHIELD)
        return 10 + sureness;
    if (flight->contact != MET_PLANET || flight->body == bot->index)
        return 0;
    const struct planet *target = &bot->plan.planets[flight->body];
    return 60 + sureness + (target->hull <= 2 * SHOT_DAMAGE ? 20 : 0) +
           (target->sites[flight->site].kind != NOTHING ? 8 : 0);
}

static void aim(struct bot *bot, int site)
{
    static const int32_t tremor[BOT_SKILLS] = {FULL_CIRCLE / 20, FULL_CIRCLE / 50, 0};
    struct order best = {.type = ORDER_AIM,
                         .building = bot->plan.planets[bot->index].sites[site].id};
    int most = 0;
    for (int i = 0; i < SHOTS_TRIED; i++) {
        const int32_t angle = roll(&bot->dice, -FIELD_OF_FIRE, FIELD_OF_FIRE);
        const int32_t power = roll(&bot->dice, 1, POWER_MAX);
        struct flight flight =
            flight_launch(&bot->forecast->steps[0], bot->index, site, angle, power);
        flight_predict(&flight, &bot->plan, bot->forecast, NULL);
        const int value = worth(bot, &flight);
        if (value > most) {
            most = value;
            best.angle = angle;
            best.power = power;
        }
    }
    const int32_t shaken = best.angle + roll(&bot->dice, -tremor[bot->skill], tremor[bot->skill]);
    if (shaken >= -FIELD_OF_FIRE && shaken <= FIELD_OF_FIRE)
        best.angle = shaken;
    if (most)
        give(bot, best);
}

void bot_play(const struct world *world, const struct forecast *forecast, int index,
              enum bot_skill skill, bot_output *output, void *user)
{
    if (world_is_over(world) || world->planets[index].hull == 0)
        return;
    struct bot bot = {.plan = *world,
                      .forecast = forecast,
                      .index = index,
                      .skill = skill,
                      .dice = world->dice ^ (world->turn << 8 | (uint64_t)index),
                      .output = output,
                      .user = user};
    build(&bot);
    for (int site = 0; site < SITES; site++) {
        const struct building *gun = &bot.plan.planets[index].sites[site];
        if (gun->kind == GUN && !gun->power)
            aim(&bot, site);
    }
}
