/* Shots in flight, the trails that they leave, and what they hit. */
#include "screens/scene.h"

#include "paint/buildings.h"
#include "paint/space.h"

enum { STRIDE = 3, TAIL_STEPS = 70 };

#define BLAST_SECONDS 1.1F
#define FALL_SECONDS 2.4F

static void draw_trail(struct app *app, const struct scene *scene, int index)
{
    const struct show *show = &app->match.show;
    const struct flight *flight = &show->battle.shots[index].flight;
    const colour badge = planet_colour(flight->shooter);
    const float heat = clamp(1 - SDL_max(show->shot_age[index], show->rest) * 1.5F, 0, 1);
    /* Old trails step back while the player draws new ones. */
    const float afterglow = scene->planning ? 0.15F : 0.36F;
    for (int step = 0; step < flight->steps; step += STRIDE) {
        const int next = SDL_min(step + STRIDE, flight->steps);
        const float tail = heat * clamp(1 - (float)(flight->steps - next) / TAIL_STEPS, 0, 1);
        draw_line(&app->ui.canvas, on_map(scene, show->trails[index][step]),
                  on_map(scene, show->trails[index][next]), 1.2F + tail * 1.8F,
                  fade(mix(badge, WHITE, tail * tail * 0.6F), afterglow + tail * 0.7F));
    }
}

void draw_trails(struct app *app, const struct scene *scene)
{
    for (int i = 0; i < app->match.show.battle.shot_count; i++)
        draw_trail(app, scene, i);
}

/* `age` runs from 0 to 1. */
static void draw_burst(struct canvas *canvas, point at, float size, float age, colour tint,
                       uint64_t seed)
{
    const float spread = 1 - (1 - age) * (1 - age) * (1 - age);
    draw_glow(canvas, at, size * (1.2F + spread), fade(tint, 1.4F * (1 - age)));
    draw_glow(canvas, at, size * 0.9F, fade(WHITE, 1.5F - age * 3));
    draw_ring(canvas, at, size * spread, 1.5F, fade(tint, 0.8F - age * 1.3F));
    for (int i = 0; i < (int)size / 2; i++) {
        const float angle = scatter(seed, 2 * i) * TAU;
        const float reach = size * (0.4F + scatter(seed, 2 * i + 1)) * spread;
        draw_line(canvas, toward(at, angle, reach * (0.7F + age * 0.25F)), toward(at, angle, reach),
                  1.5F, fade(mix(WHITE, tint, age * 3), 1.2F - age * 1.2F));
    }
}

static void draw_impact(struct app *app, const struct scene *scene, int index)
{
    struct ui *ui = &app->ui;
    const struct show *show = &app->match.show;
    const struct shot *shot = &show->battle.shots[index];
    const struct flight *flight = &shot->flight;
    const float age = show->shot_age[index] / BLAST_SECONDS;
    vector position = flight->position;
    /* A blast rides along with the planet that it struck. */
    if (flight->contact == MET_PLANET || flight->contact == MET_SHIELD)
        position = vector_add(scene->sky->planets[flight->body], flight->offset);
    const point at = on_map(scene, position);
    const point rising = offset(at, 0, -16 - age * 22);
    struct style words = {15, fade(WHITE, 3 * (1 - age)), CENTRE, true, 0};
    if (flight->contact == MET_PLANET) {
        draw_burst(&ui->canvas, at, shot->wrecked ? 52 : 34, age, 0xFFFF9440U, shot->id);
        draw_text(&ui->type, rising, words, "−%d", SHOT_DAMAGE);
    } else if (flight->contact == MET_SHIELD) {
        draw_burst(&ui->canvas, at, 24, age, ACCENT, shot->id);
    } else if (flight->contact == MET_ASTEROID) {
        words.tint = fade(GOLD, 3 * (1 - age));
        draw_burst(&ui->canvas, at, 28, age, 0xFFD8C3A0U, shot->id);
        draw_text(&ui->type, rising, words, "+%d", ASTEROID_BOUNTY);
    } else {
        draw_burst(&ui->canvas, at, 18, age, GOLD, shot->id);
    }
}

void draw_blasts(struct app *app, const struct scene *scene)
{
    struct canvas *canvas = &app->ui.canvas;
    const struct show *show = &app->match.show;
    for (int i = 0; i < show->battle.shot_count; i++) {
        const struct flight *flight = &show->battle.shots[i].flight;
        const point at = on_map(scene, flight->position);
        if (flight->contact == IN_FLIGHT && show->playing) {
            draw_glow(canvas, at, 22, fade(planet_colour(flight->shooter), 1 - show->rest * 2));
            draw_disc(canvas, at, 2.4F, fade(WHITE, 1 - show->rest * 2));
        } else if (flight->contact != IN_FLIGHT && show->shot_age[i] < BLAST_SECONDS) {
            draw_impact(app, scene, i);
        }
    }
    for (int i = 0; i < scene->world->planet_count; i++)
        if (show->fall_age[i] >= 0 && show->fall_age[i] < FALL_SECONDS)
            draw_burst(canvas, on_map(scene, scene->sky->planets[i]), 150,
                       show->fall_age[i] / FALL_SECONDS, mix(planet_colour(i), 0xFFFF9440U, 0.5F),
                       scene->world->planets[i].id);
    if (show->playing && show->rest > 0 && scene->world->turn > CALM_TURNS)
        draw_ring(canvas, scene->sun, SUN_RADIUS + show->rest * 750, 8,
                  fade(DANGER, 0.7F - show->rest * 1.4F));
}
