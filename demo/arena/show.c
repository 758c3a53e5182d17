#include "show.h"

#include <string.h>

/* A sprite outlasts its shot by more than the window, as a rollback may bring the shot back. */
#define LINGER_S 1.2
#define GLIDE 0.72F /* The share of a correction that is left after one turn. */
#define GLIDE_POINTS_MAX 90
#define TAIL_POINTS 46

void show_begin_frame(struct show *show, double now_s)
{
    show->now_s = now_s;
    show->depths[++show->frame_count % DEPTHS] = 0;
}

void show_incident(struct show *show, const struct incident *incident)
{
    show->bursts[show->burst_count++ % BURSTS] = (struct burst){*incident, show->now_s};
}

void show_kill(struct show *show, const struct incident *incident)
{
    show->kills[show->kill_count++ % KILLS] = (struct burst){*incident, show->now_s};
}

void show_rollback(struct show *show, uint64_t from_turn, uint64_t to_turn)
{
    uint8_t *deepest = &show->depths[show->frame_count % DEPTHS];
    if (from_turn > to_turn + *deepest)
        *deepest = from_turn - to_turn < UINT8_MAX ? (uint8_t)(from_turn - to_turn) : UINT8_MAX;
}

void show_remap(struct show *show, const lstep_remap *remap)
{
    lstep_remap_apply_strided(remap, &show->shots->id, sizeof *show->shots, SPRITES);
}

void show_forget_sprites(struct show *show)
{
    memset(show->ships, 0, sizeof show->ships);
    memset(show->shots, 0, sizeof show->shots);
}

/* A shot's ID may be a guess that the next rollback changes. The binding follows the shot. */
static struct sprite *sprite_of(struct show *show, lstep_session *session, const struct shot *shot)
{
    uint64_t slot = 0;
    if (lstep_find(session, shot->id, &slot) == LSTEP_OK)
        return &show->shots[slot];
    while (slot < SPRITES && show->shots[slot].in_use)
        slot++;
    if (slot == SPRITES || lstep_bind(session, shot->id, slot) != LSTEP_OK)
        return NULL;
    show->shots[slot] =
        (struct sprite){.id = lstep_lasting_id(session, shot->id), .owner = shot->owner};
    return &show->shots[slot];
}

/* `turns` have passed since the last frame, and the moment drawn is `early` before the world. */
static void glide(struct sprite *sprite, vector at, vector velocity, float turns, float early)
{
    const point speed = in_points(velocity);
    const point target = offset(in_points(at), -speed.x * early, -speed.y * early);
    const point coasted = offset(sprite->at, speed.x * turns, speed.y * turns);
    const bool jumps = !sprite->in_use || distance(coasted, target) > GLIDE_POINTS_MAX;
    const float left = jumps ? 0 : powf(GLIDE, fmaxf(turns, 0.5F));
    sprite->at = offset(target, (coasted.x - target.x) * left, (coasted.y - target.y) * left);
    sprite->tail = jumps ? sprite->at : sprite->tail;
    if (distance(sprite->at, sprite->tail) > TAIL_POINTS)
        sprite->tail = toward(sprite->at, bearing(sprite->at, sprite->tail), TAIL_POINTS);
    sprite->in_use = true;
}

void show_follow(struct show *show, lstep_session *session, const struct world *world)
{
    const double early = 1 - lstep_turn_fraction(session);
    const float turns = (float)((double)world->turn - early - show->turn);
    show->turn = (double)world->turn - early;
    for (int i = 0; i < world->ship_count; i++) {
        const struct ship *ship = &world->ships[i];
        glide(&show->ships[i], ship->at, ship->velocity, turns, (float)early);
        show->ships[i].in_use = ship->hull > 0;
    }
    for (const struct shot *shot = world->shots; shot < world->shots + world->shot_count; shot++) {
        struct sprite *sprite = sprite_of(show, session, shot);
        if (!sprite)
            continue;
        glide(sprite, shot->at, shot->velocity, turns, (float)early);
        sprite->seen_s = show->now_s;
    }
    for (struct sprite *sprite = show->shots; sprite < show->shots + SPRITES; sprite++)
        if (sprite->in_use && show->now_s > sprite->seen_s + LINGER_S) {
            /* The binding of a shot that proved never to exist has gone already. */
            (void)lstep_unbind(session, sprite->id);
            *sprite = (struct sprite){0};
        }
}
