/* The solar system. */
#include "screens/scene.h"

#include "match/roster.h"
#include "paint/buildings.h"
#include "paint/space.h"
#include "paint/widgets.h"

point on_map(const struct scene *scene, vector position)
{
    return offset(scene->sun, (float)position.x / UNIT * scene->zoom,
                  (float)position.y / UNIT * scene->zoom);
}

struct pose pose_on_map(const struct scene *scene, int planet)
{
    return (struct pose){on_map(scene, scene->sky->planets[planet]), scene->zoom,
                         scene->sky->spins[planet]};
}

/* The stretch that the planet covers in the coming turn is brighter. */
static void draw_orbit(struct ui *ui, const struct scene *scene, int index, bool resting)
{
    const struct orbit *orbit = &scene->world->planets[index].orbit;
    const int32_t piece = FULL_CIRCLE / 128;
    for (int32_t along = 0; along < FULL_CIRCLE; along += piece) {
        const bool next = resting && along < TURN_SWEEP;
        draw_line(&ui->canvas, on_map(scene, orbit_point(orbit, orbit->angle + along)),
                  on_map(scene, orbit_point(orbit, orbit->angle + along + piece)), next ? 1.4F : 1,
                  fade(planet_colour(index), next ? 0.4F : 0.09F));
    }
    if (!resting)
        return;
    const point tip = on_map(scene, orbit_point(orbit, orbit->angle + TURN_SWEEP + piece / 3));
    const float back =
        bearing(tip, on_map(scene, orbit_point(orbit, orbit->angle + TURN_SWEEP - piece)));
    for (int side = -1; side <= 1; side += 2)
        draw_line(&ui->canvas, tip, toward(tip, back + (float)side * 0.55F, 8), 1.4F,
                  fade(planet_colour(index), 0.6F));
}

static void draw_badge(struct app *app, const struct scene *scene, int index, point centre)
{
    struct ui *ui = &app->ui;
    const bool bot = is_bot(&app->match, index);
    /* On the side nearer the middle of the screen, where there is always room. */
    const point at = offset(centre, 0, (centre.y > scene->sun.y ? -80.0F : 70.0F) * scene->zoom);
    draw_text(&ui->type, at, (struct style){13, planet_colour(index), CENTRE, true, 120}, "%s",
              index == scene->own ? "You"
              : bot               ? planet_name(index)
                                  : seat_name(&app->match, index));
    draw_meter(ui, (box){at.x - 22, at.y + 10, 44, 3},
               (float)scene->world->planets[index].hull / HULL_MAX, planet_colour(index));
}

void draw_map(struct app *app, const struct scene *scene)
{
    struct ui *ui = &app->ui;
    const struct world *world = scene->world;
    for (int i = 0; i < world->planet_count; i++)
        if (world->planets[i].hull > 0)
            draw_orbit(ui, scene, i, !app->match.show.playing);
    const int32_t flare = flare_in_turn(world->turn);
    draw_sun(ui, scene->sun, SUN_RADIUS * scene->zoom,
             flare ? clamp(0.4F + (float)flare / 25, 0, 1) : 0);
    for (int i = 0; i < ASTEROIDS; i++) {
        const point at = on_map(scene, scene->sky->asteroids[i]);
        if (world->asteroids[i].radius)
            draw_asteroid(ui, at, (float)world->asteroids[i].radius * scene->zoom,
                          world->asteroids[i].id, bearing(at, scene->sun));
    }
    for (int i = 0; i < world->planet_count; i++) {
        const struct planet *planet = &world->planets[i];
        const point at = on_map(scene, scene->sky->planets[i]);
        const float radius = PLANET_RADIUS * scene->zoom;
        if (planet->hull == 0) {
            draw_rubble(ui, at, radius, i, bearing(at, scene->sun));
            continue;
        }
        draw_planet(ui, at, radius, i, bearing(at, scene->sun), 1 - (float)planet->hull / HULL_MAX);
        draw_settlement(ui, pose_on_map(scene, i), planet, planet_colour(i));
        draw_badge(app, scene, i, at);
    }
}
