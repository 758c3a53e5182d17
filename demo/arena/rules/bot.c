#include "rules/bot.h"

#include <stdlib.h>

enum {
    MOOD_TURNS = 40,
    MARGIN = 70 * UNIT,
    NEAR = 170 * UNIT,
    FAR = 320 * UNIT,
    RANGE = 480 * UNIT,
    TURN_RATE = 4
};

static const struct ship *nearest_enemy(const struct world *world, const struct ship *self)
{
    const struct ship *nearest = NULL;
    int64_t least = INT64_MAX;
    for (const struct ship *ship = world->ships; ship < world->ships + world->ship_count; ship++) {
        const vector gap = minus(ship->at, self->at);
        if (ship != self && ship->hull && dot(gap, gap) < least) {
            least = dot(gap, gap);
            nearest = ship;
        }
    }
    return nearest;
}

static uint8_t buttons_toward(int32_t angle)
{
    const vector way = heading(angle, 100);
    return (uint8_t)((way.x > 38 ? GO_RIGHT : 0) | (way.x < -38 ? GO_LEFT : 0) |
                     (way.y > 38 ? GO_DOWN : 0) | (way.y < -38 ? GO_UP : 0));
}

struct controls bot_controls(const struct world *world, int ship)
{
    const struct ship *self = &world->ships[ship];
    const struct ship *enemy = nearest_enemy(world, self);
    if (!enemy)
        return (struct controls){PILOTED, (uint8_t)self->aim};
    const uint32_t mood = world_roll(world, ship, (world->turn + (uint64_t)ship * 7) / MOOD_TURNS);
    const vector gap = minus(enemy->at, self->at);
    const int32_t range = length_of(gap);

    /* It closes in, circles or backs off, to one side or the other, and keeps off the walls. */
    const int32_t veer = range > FAR ? 20 : range > NEAR ? 58 : 96;
    const vector inward = minus((vector){FIELD_WIDTH / 2, FIELD_HEIGHT / 2}, self->at);
    const bool by_wall =
        abs(inward.x) > FIELD_WIDTH / 2 - MARGIN || abs(inward.y) > FIELD_HEIGHT / 2 - MARGIN;
    const uint8_t moves =
        buttons_toward(by_wall ? angle_of(inward) : angle_of(gap) + (mood & 1 ? veer : -veer));

    /* It leads its target by half, turns slowly and aims badly, so that a person can win. */
    const vector lead = plus(gap, scaled(enemy->velocity, range, 2 * SHOT_SPEED));
    const int32_t wanted = angle_of(lead) + (int32_t)(mood >> 8 & 7) - 4;
    const int32_t error = (wanted - self->aim + ANGLES * 5 / 2) % ANGLES - ANGLES / 2;
    const int32_t turn = error > TURN_RATE ? TURN_RATE : error < -TURN_RATE ? -TURN_RATE : error;
    const bool fires = turn == error && range < RANGE && mood >> 16 & 3;
    return (struct controls){(uint8_t)(PILOTED | moves | (fires ? FIRE : 0)),
                             (uint8_t)(self->aim + turn)};
}
