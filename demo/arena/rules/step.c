#include "rules/step.h"

#include "rules/bot.h"

enum { THRUST = 84, DIAGONAL_THRUST = 59, DRAG = 15 };

static void bounce_off_walls(int32_t *at, int32_t *velocity, int32_t size)
{
    if (*at >= SHIP_RADIUS && *at <= size - SHIP_RADIUS)
        return;
    *at = *at < SHIP_RADIUS ? SHIP_RADIUS : size - SHIP_RADIUS;
    *velocity = -*velocity / 2;
}

static void bounce_off_rock(struct ship *ship, const struct rock *rock)
{
    const int32_t reach = rock->radius + SHIP_RADIUS;
    if (!is_within(ship->at, rock->at, reach))
        return;
    const vector out = minus(ship->at, rock->at);
    const int32_t gap = length_of(out);
    const vector normal = gap ? scaled(out, reach, gap) : (vector){reach, 0};
    const int64_t approach = dot(ship->velocity, normal);
    ship->at = plus(rock->at, normal);
    if (approach < 0)
        ship->velocity =
            minus(ship->velocity, scaled(normal, approach * 3 / 2, dot(normal, normal)));
}

static void fly(struct ship *ship, struct controls held)
{
    const vector way = {!!(held.buttons & GO_RIGHT) - !!(held.buttons & GO_LEFT),
                        !!(held.buttons & GO_DOWN) - !!(held.buttons & GO_UP)};
    const vector thrust = scaled(way, way.x && way.y ? DIAGONAL_THRUST : THRUST, 1);
    ship->velocity = scaled(plus(ship->velocity, thrust), DRAG - 1, DRAG);
    ship->at = plus(ship->at, ship->velocity);
    ship->aim = held.aim;
    for (int i = 0; i < ROCKS; i++)
        bounce_off_rock(ship, &rocks[i]);
    bounce_off_walls(&ship->at.x, &ship->velocity.x, FIELD_WIDTH);
    bounce_off_walls(&ship->at.y, &ship->velocity.y, FIELD_HEIGHT);
}

static void report_shot(const struct hooks *hooks, enum incident_kind kind, const struct shot *shot,
                        int ship)
{
    hooks->report(hooks->user,
                  &(struct incident){kind, shot->id, kind, shot->at, ship, shot->owner});
}

static void fire(struct world *world, int owner, const struct hooks *hooks)
{
    struct ship *ship = &world->ships[owner];
    if (ship->reload || world->interval || world->shot_count == SHOTS_MAX)
        return;
    struct shot *shot = &world->shots[world->shot_count++];
    *shot = (struct shot){.id = hooks->name_shot(hooks->user, ship_id(owner), ship->shots_fired++),
                          .at = plus(ship->at, heading(ship->aim, SHIP_RADIUS)),
                          .velocity = heading(ship->aim, SHOT_SPEED),
                          .owner = owner,
                          .turns_left = SHOT_TURNS};
    ship->reload = RELOAD_TURNS;
    report_shot(hooks, FIRED, shot, owner);
}

static void run_ship(struct world *world, int index, struct controls held,
                     const struct hooks *hooks)
{
    struct ship *ship = &world->ships[index];
    ship->reload -= ship->reload > 0;
    ship->shield -= ship->shield > 0;
    ship->respawn -= ship->respawn > 0;
    if (!ship->hull) {
        if (!ship->respawn)
            world_spawn(world, index);
        return;
    }
    if (!(held.buttons & PILOTED))
        held = bot_controls(world, index);
    fly(ship, held);
    if (held.buttons & FIRE)
        fire(world, index, hooks);
}

static void strike(struct world *world, const struct shot *shot, int victim,
                   const struct hooks *hooks)
{
    struct ship *ship = &world->ships[victim];
    const bool harmless = ship->shield || world->interval;
    report_shot(hooks, harmless ? STOPPED : HIT, shot, victim);
    if (harmless || --ship->hull)
        return;
    ship->respawn = RESPAWN_TURNS;
    hooks->report(hooks->user, &(struct incident){DESTROYED, ship_id(victim), ship->deaths++,
                                                  ship->at, victim, shot->owner});
    if (++world->ships[shot->owner].score >= WINNING_SCORE) {
        world->winner = shot->owner;
        world->interval = INTERVAL_TURNS;
    }
}

/* False once the shot is spent. */
static bool run_shot(struct world *world, struct shot *shot, const struct hooks *hooks)
{
    const vector at = shot->at = plus(shot->at, shot->velocity);
    for (int i = 0; i < world->ship_count; i++) {
        const struct ship *ship = &world->ships[i];
        if (i != shot->owner && ship->hull && is_within(at, ship->at, SHIP_RADIUS + 3 * UNIT)) {
            strike(world, shot, i, hooks);
            return false;
        }
    }
    bool stopped = at.x < 0 || at.x > FIELD_WIDTH || at.y < 0 || at.y > FIELD_HEIGHT;
    for (int i = 0; i < ROCKS; i++)
        stopped |= is_within(at, rocks[i].at, rocks[i].radius);
    if (stopped)
        report_shot(hooks, STOPPED, shot, shot->owner);
    return !stopped && --shot->turns_left > 0;
}

void world_step(struct world *world, const struct controls held[SHIPS_MAX],
                const struct hooks *hooks)
{
    if (world->interval && !--world->interval)
        for (int i = 0; i < world->ship_count; i++)
            world->ships[i].score = 0;
    for (int i = 0; i < world->ship_count; i++)
        run_ship(world, i, held[i], hooks);
    int kept = 0;
    for (int i = 0; i < world->shot_count; i++)
        if (run_shot(world, &world->shots[i], hooks))
            world->shots[kept++] = world->shots[i];
    world->shot_count = kept;
    world->turn++;
}
