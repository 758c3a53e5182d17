/* The first screen, and the one shown while joining or leaving. */
#include "screens/screens.h"

#include "paint/buildings.h"
#include "paint/space.h"
#include "paint/widgets.h"
#include "screens/page.h"

enum { LEFT_EDGE = 96, COLUMN = 340 };

static point along_arc(point from, point bend, point to, float share)
{
    const float rest = 1 - share;
    return (point){rest * rest * from.x + 2 * rest * share * bend.x + share * share * to.x,
                   rest * rest * from.y + 2 * rest * share * bend.y + share * share * to.y};
}

static void draw_tracer(struct ui *ui, point from, point bend, point to, int shooter)
{
    const float head = fmodf(ui->seconds * 0.22F + (float)shooter * 0.37F + 0.5F, 1.35F);
    for (int i = 0; i < 70; i++) {
        const float share = head - (float)i * 0.007F;
        if (share > 0.007F && share < 1)
            draw_line(&ui->canvas, along_arc(from, bend, to, share),
                      along_arc(from, bend, to, share - 0.007F), 2.4F,
                      fade(planet_colour(shooter), 1 - (float)i / 70));
    }
    const point at = along_arc(from, bend, to, SDL_min(head, 1));
    const float blast = SDL_max(head - 1, 0) / 0.35F;
    draw_glow(&ui->canvas, at, 26 + blast * 70,
              fade(mix(planet_colour(shooter), GOLD, blast * 4), 1 - blast));
    draw_disc(&ui->canvas, at, 2.6F, fade(WHITE, 1 - blast * 4));
}

static void draw_scene(struct ui *ui)
{
    static const struct planet home = {
        .sites = {[5] = {1, PLANT, BUILDING_HEALTH, 0, 0, 0},
                  [6] = {2, GUN, BUILDING_HEALTH, 0, FULL_CIRCLE / 20, 1},
                  [7] = {3, PLANT, BUILDING_HEALTH, 0, 0, 0},
                  [8] = {4, SHIELD, BUILDING_HEALTH, SHIELD_CHARGES, 0, 0}}};
    const point sun = {890, 270};
    const point near = {1080, 690};
    const point red = {700, 130};
    const point green = {1150, 170};
    draw_ring(&ui->canvas, sun, distance(sun, red), 1, fade(planet_colour(1), 0.16F));
    draw_ring(&ui->canvas, sun, distance(sun, green), 1, fade(planet_colour(2), 0.16F));
    draw_sun(ui, sun, 54, 0);
    for (int i = 0; i < 7; i++) {
        const point at =
            toward(sun, (float)i * 0.9F + ui->seconds * 0.03F, 130 + scatter(7, i) * 50);
        draw_asteroid(ui, at, 6 + scatter(8, i) * 6, (uint64_t)i, bearing(at, sun));
    }
    draw_planet(ui, red, 32, 1, bearing(red, sun), 0.6F);
    draw_planet(ui, green, 24, 2, bearing(green, sun), 0);
    draw_planet(ui, near, PLANET_RADIUS * 4.4F, 0, bearing(near, sun), 0);
    draw_settlement(ui, (struct pose){near, 4.4F, 0}, &home, planet_colour(0));
    draw_tracer(ui, (point){920, 550}, (point){690, 260}, offset(red, 6, 31), 0);
    draw_tracer(ui, offset(green, 6, 24), (point){1220, 340}, (point){1150, 459}, 2);
    draw_tracer(ui, offset(red, 28, -16), (point){940, -10}, offset(green, -18, -16), 1);
}

static void draw_title(struct ui *ui)
{
    draw_text(&ui->type, (point){LEFT_EDGE - 4, 128}, (struct style){68, INK, LEFT, true, 0},
              "Perihelion");
    draw_text(&ui->type, (point){LEFT_EDGE, 184}, (struct style){.size = 17, .tint = MUTED},
              "Artillery among orbiting planets.");
    draw_text(&ui->type, (point){LEFT_EDGE, 768}, (struct style){.size = 13, .tint = FAINT},
              "A demo of lockstep %s", lstep_version());
}

static box menu_row(int row)
{
    return (box){LEFT_EDGE, 318 + (float)row * 56, COLUMN, 46};
}

void menu_page(struct app *app)
{
    struct ui *ui = &app->ui;
    draw_scene(ui);
    draw_title(ui);
    draw_caption(ui, (point){LEFT_EDGE, 238}, "YOUR NAME");
    text_field(ui, (box){LEFT_EDGE, 252, 186, 40},
               (struct field){app->name, sizeof app->name, "Name", false});
    draw_caption(ui, (point){LEFT_EDGE + 196, 238}, "MATCH PASSWORD");
    text_field(ui, (box){LEFT_EDGE + 196, 252, COLUMN - 196, 40},
               (struct field){app->password, sizeof app->password, "None", true});

    if (button(ui, menu_row(0), PRIMARY, "Play solo"))
        app_open_match(app, SOLO, NULL);
    if (button(ui, menu_row(1), PLAIN, "Host a match"))
        app_open_match(app, HOST, NULL);
    if (button(ui, menu_row(2), PLAIN, "Join a match"))
        app_go_to(app, PAGE_JOIN);
    if (button(ui, menu_row(3), PLAIN, "Resume a save"))
        app_go_to(app, PAGE_SAVES);
    if (button(ui, menu_row(4), PLAIN, "Watch a replay"))
        app_go_to(app, PAGE_REPLAYS);
    if (button(ui, (box){LEFT_EDGE, 612, 165, 38}, PLAIN, "How to play") || take_key(ui, SDLK_h))
        app->dialog = DIALOG_HELP;
    if (button(ui, (box){LEFT_EDGE + 175, 612, 165, 38}, PLAIN, "Quit"))
        app->quitting = true;
    page_error(app, (point){LEFT_EDGE, 672}, 520);
}

void transit_screen(struct app *app)
{
    struct ui *ui = &app->ui;
    const point sun = {WINDOW_WIDTH / 2.0F, 330};
    const point planet = toward(sun, ui->seconds * 2.5F, 70);
    draw_sun(ui, sun, 22, 0);
    draw_ring(&ui->canvas, sun, 70, 1, fade(ACCENT, 0.25F));
    draw_planet(ui, planet, 11, 0, bearing(planet, sun), 0);
    draw_text(&ui->type, offset(sun, 0, 130), (struct style){22, INK, CENTRE, true, 0}, "%s",
              app->match.leaving ? "Leaving the match…" : "Joining the match…");
    if (!app->match.leaving &&
        (button(ui, (box){sun.x - 60, 500, 120, 38}, PLAIN, "Cancel") || take_key(ui, SDLK_ESCAPE)))
        match_leave(&app->match);
}
