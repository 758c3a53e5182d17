/* The field: scenery, ships, shots and sparks. */
#include "screens/screens.h"

#include "paint/space.h"
#include "paint/widgets.h"

#define LIGHT (-2.3F)
#define SHOT_FADE_S 0.08

/* What never moves is painted once, onto the backdrop that each frame starts from. */
static void paint_scenery(struct ui *ui)
{
    struct canvas *canvas = &ui->canvas;
    draw_box(canvas, (box){0, 0, WINDOW_WIDTH, FIELD.y}, 0, fade(NIGHT, 0.6F));
    for (int i = 50; i < (int)FIELD.width; i += 50)
        draw_box(canvas, (box){FIELD.x + (float)i, FIELD.y, 1, FIELD.height}, 0,
                 fade(ACCENT, 0.04F));
    for (int i = 50; i < (int)FIELD.height; i += 50)
        draw_box(canvas, (box){FIELD.x, FIELD.y + (float)i, FIELD.width, 1}, 0,
                 fade(ACCENT, 0.04F));
    for (int i = 1; i < 6; i++)
        draw_outline(canvas, FIELD, 12, (float)(i * i) * 0.6F, fade(ACCENT, 0.3F / (float)(i * i)));
    for (int i = 0; i < ROCKS; i++) {
        const point at = on_screen(in_points(rocks[i].at));
        const float radius = (float)rocks[i].radius / (float)UNIT;
        if (i)
            draw_asteroid(ui, at, radius, (uint64_t)i + 2, LIGHT);
        else
            draw_planet(ui, at, radius, 0, LIGHT, 0);
    }
    draw_panel(ui, SCORES);
    draw_panel(ui, NETWORK);
    SDL_BlitSurface(canvas->surface, NULL, ui->backdrop, NULL);
}

static void draw_hull(struct canvas *canvas, point at, float aim, colour tint)
{
    const point nose = toward(at, aim, 19);
    const point stern = toward(at, aim, -7);
    const point left = toward(at, aim - 2.42F, 17);
    const point right = toward(at, aim + 2.42F, 17);
    draw_line(canvas, stern, toward(at, aim, 14), 2, tint);
    draw_triangle(canvas, nose, left, stern, mix(tint, WHITE, 0.25F));
    draw_triangle(canvas, nose, right, stern, mix(tint, NIGHT, 0.3F));
    draw_disc(canvas, toward(at, aim, 2), 3.6F, NIGHT);
    draw_disc(canvas, toward(at, aim, 2), 2.2F, WHITE);
}

static void draw_ship(struct app *app, const struct ship *ship, int index)
{
    struct canvas *canvas = &app->ui.canvas;
    const struct sprite *sprite = &app->match.show.ships[index];
    const point at = on_screen(sprite->at);
    const point speed = in_points(ship->velocity);
    const colour tint = ship_colour(index);
    for (int i = 1; i <= 7; i++)
        draw_glow(canvas, offset(at, -speed.x * (float)i * 1.5F, -speed.y * (float)i * 1.5F),
                  (float)(19 - i * 2), fade(tint, 0.55F));
    draw_glow(canvas, at, 44, fade(tint, 0.6F));
    draw_hull(canvas, at, (float)ship->aim * TAU / (float)ANGLES, tint);
    if (ship->shield)
        draw_ring(canvas, at, 24, 2, fade(WHITE, (float)ship->shield / 100));
    if (index == app->match.ship)
        draw_ring(canvas, at, 27, 1.2F, fade(tint, 0.6F));
    for (int i = 0; i < HULL; i++)
        draw_box(canvas, (box){at.x - 15 + (float)i * 8, at.y + 31, 6, 3}, 1,
                 i < ship->hull ? tint : EDGE);
    if (is_piloted(&app->match, index))
        draw_text(&app->ui.type, offset(at, 0, -39), (struct style){12, INK, CENTRE, true, 120},
                  "%s", ship_name(&app->match, index));
}

static void draw_shot(struct canvas *canvas, const struct sprite *sprite, float opacity)
{
    const colour tint = fade(ship_colour(sprite->owner), opacity);
    const point head = on_screen(sprite->at);
    const float back = bearing(sprite->at, sprite->tail);
    const float length = distance(sprite->at, sprite->tail);
    for (int i = 1; i <= 3; i++)
        draw_line(canvas, head, toward(head, back, length * (float)i / 3), 4.5F - (float)i,
                  fade(tint, 0.4F));
    draw_glow(canvas, head, 18, tint);
    draw_disc(canvas, head, 2.4F, fade(WHITE, opacity));
}

static void draw_burst(struct canvas *canvas, const struct burst *burst, double now_s)
{
    static const struct look {
        float seconds, reach;
        int sparks;
    } looks[INCIDENT_KINDS] = {[FIRED] = {0.09F, 22, 0},
                               [STOPPED] = {0.25F, 20, 5},
                               [HIT] = {0.35F, 42, 10},
                               [DESTROYED] = {0.9F, 110, 36}};
    const struct incident *incident = &burst->incident;
    const struct look *look = &looks[incident->kind];
    const float left = 1 - (float)(now_s - burst->born_s) / look->seconds;
    if (left <= 0)
        return;
    const float spread = (1 - left * left * left) * look->reach;
    const point at = on_screen(in_points(incident->at));
    const colour tint = ship_colour(incident->ship);
    const uint64_t seed = incident->cause * 31 + incident->tag;
    draw_glow(canvas, at, look->reach, fade(mix(tint, 0xFFFFE9B8U, left), left));
    if (incident->kind == DESTROYED)
        draw_ring(canvas, at, spread * 0.8F, 1 + 4 * left, fade(tint, left * left));
    for (int i = 0; i < look->sparks; i++) {
        const float angle = scatter(seed, 2 * i) * TAU;
        const float out = spread * (0.3F + 0.7F * scatter(seed, 2 * i + 1));
        draw_line(canvas, toward(at, angle, out * (1 - 0.3F * left)), toward(at, angle, out + 2),
                  1.7F, fade(i % 3 ? tint : GOLD, left * 1.4F));
    }
}

/* Where the verified world has each ship: what would be drawn with no prediction. */
static void draw_ghosts(struct app *app, const struct world *shown)
{
    const struct world *verified = &app->match.worlds[LSTEP_WORLD_VERIFIED];
    for (int i = 0; verified != shown && i < verified->ship_count; i++)
        if (verified->ships[i].hull && is_piloted(&app->match, i))
            draw_ring(&app->ui.canvas, on_screen(in_points(verified->ships[i].at)), 13, 1.2F,
                      fade(ship_colour(i), 0.5F));
}

void draw_field(struct app *app)
{
    struct ui *ui = &app->ui;
    const struct show *show = &app->match.show;
    const struct world *world = match_shown(&app->match);
    if (app->scenery_width != ui->backdrop->w)
        paint_scenery(ui);
    app->scenery_width = ui->backdrop->w;
    if (app->overlay)
        draw_ghosts(app, world);
    for (const struct sprite *shot = show->shots; shot < show->shots + SPRITES; shot++)
        if (shot->in_use && show->now_s < shot->seen_s + SHOT_FADE_S)
            draw_shot(&ui->canvas, shot, (float)(1 - (show->now_s - shot->seen_s) / SHOT_FADE_S));
    for (int i = 0; i < world->ship_count; i++)
        if (world->ships[i].hull)
            draw_ship(app, &world->ships[i], i);
    for (uint64_t i = 0; i < BURSTS && i < show->burst_count; i++)
        draw_burst(&ui->canvas, &show->bursts[i], show->now_s);
    if (app->match.ship != NO_SHIP && !app->options.autoplay && contains(FIELD, ui->input.mouse))
        for (int i = 0; i < 4; i++)
            draw_line(&ui->canvas, toward(ui->input.mouse, (float)i * TAU / 4, 5),
                      toward(ui->input.mouse, (float)i * TAU / 4, 12), 2,
                      ship_colour(app->match.ship));
}
