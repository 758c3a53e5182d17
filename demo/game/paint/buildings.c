#include "paint/buildings.h"

#define STEEL 0xFFD5DEEFU
#define DARK_STEEL 0xFF6C7A9AU
#define FORCE_FIELD 0xFF7FE7FFU

/* A building's own axes, and how solid it is. */
struct stand {
    struct canvas *canvas;
    point foot;
    float up;
    float zoom;
    bool ghost;
    float opacity;
};

float radians(int32_t angle)
{
    return (float)angle * TAU / FULL_CIRCLE;
}

const char *building_name(enum building_kind kind)
{
    static const char *const names[BUILDING_KINDS] = {"Nothing", "Power", "Gun", "Shield"};
    return names[kind];
}

float site_up(struct pose pose, int site)
{
    return radians(site_angle(pose.spin, site));
}

point site_point(struct pose pose, int site, float height)
{
    return toward(pose.centre, site_up(pose, site), (PLANET_RADIUS + height) * pose.zoom);
}

static point spot(const struct stand *stand, float side, float height)
{
    return toward(toward(stand->foot, stand->up, height * stand->zoom), stand->up + TAU / 4,
                  side * stand->zoom);
}

static colour finish(const struct stand *stand, colour tint)
{
    return stand->ghost ? fade(mix(tint, ACCENT, 0.65F), stand->opacity) : tint;
}

static void beam(const struct stand *stand, point from, point to, float width, colour tint)
{
    draw_line(stand->canvas, spot(stand, from.x, from.y), spot(stand, to.x, to.y),
              width * stand->zoom, finish(stand, tint));
}

static void ball(const struct stand *stand, float height, float radius, colour tint)
{
    draw_disc(stand->canvas, spot(stand, 0, height), radius * stand->zoom, finish(stand, tint));
}

static void lamp(const struct stand *stand, float height, float radius, colour tint)
{
    draw_glow(stand->canvas, spot(stand, 0, height), radius * 5 * stand->zoom, finish(stand, tint));
    ball(stand, height, radius, mix(tint, WHITE, 0.5F));
}

static void draw_plant(const struct stand *stand)
{
    beam(stand, (point){0, 0}, (point){0, 10}, 2, STEEL);
    beam(stand, (point){-8, 9}, (point){8, 9}, 1, DARK_STEEL);
    for (int i = 0; i < 4; i++) {
        const float left = (float)i * 3.4F - (i < 2 ? 8.8F : 4.4F);
        beam(stand, (point){left, 9}, (point){left + 3, 9}, 6.4F, i % 2 ? GOLD : 0xFFF2A93BU);
    }
    lamp(stand, 10, 1.5F, GOLD);
}

static void draw_gun(const struct stand *stand, const struct building *gun, colour badge)
{
    const point pivot = spot(stand, 0, 5.5F);
    const float aim = stand->up + radians(gun->angle);
    const float zoom = stand->zoom;
    draw_line(stand->canvas, pivot, toward(pivot, aim, 12 * zoom), 2.6F * zoom,
              finish(stand, STEEL));
    draw_line(stand->canvas, toward(pivot, aim, 10.5F * zoom), toward(pivot, aim, 13.5F * zoom),
              4 * zoom, finish(stand, gun->power ? badge : DARK_STEEL));
    beam(stand, (point){0, 0}, (point){0, 4.5F}, 8, DARK_STEEL);
    ball(stand, 5.5F, 4.4F, STEEL);
    ball(stand, 5.5F, 2.2F, badge);
}

static void draw_pylon(const struct stand *stand, const struct building *shield)
{
    beam(stand, (point){-3.5F, 0}, (point){0, 9}, 1.6F, STEEL);
    beam(stand, (point){3.5F, 0}, (point){0, 9}, 1.6F, STEEL);
    draw_arc(stand->canvas, spot(stand, 0, 13), 5.5F * stand->zoom, stand->up + TAU * 0.29F,
             stand->up + TAU * 0.71F, 1.7F * stand->zoom, finish(stand, STEEL));
    lamp(stand, 12.5F, 2, shield->charges ? FORCE_FIELD : FAINT);
}

static bool is_ghost(const struct building *building)
{
    return lstep_id_kind(building->id) == LSTEP_KIND_PROVISIONAL;
}

static void draw_damage(const struct ui *ui, const struct stand *stand,
                        const struct building *building)
{
    for (int i = 0; i < (BUILDING_HEALTH - building->health) * 3; i++) {
        const float age = fmodf(ui->seconds * 0.7F + scatter(building->id, i), 1);
        const float side = (scatter(building->id, i + 9) - 0.5F) * 10;
        draw_glow(stand->canvas, spot(stand, side, 3 + age * 14), (6 - age * 2) * stand->zoom,
                  fade(mix(GOLD, 0xFFFF4020U, age * 2), 1.5F * (1 - age)));
    }
}

void draw_building(struct ui *ui, point foot, float up, float zoom, const struct building *building,
                   colour badge)
{
    const struct stand stand = {
        &ui->canvas, foot, up, zoom, is_ghost(building), 0.55F + 0.13F * sinf(ui->seconds * 4)};
    if (stand.ghost)
        draw_glow(&ui->canvas, spot(&stand, 0, 7), 18 * zoom, fade(ACCENT, 0.5F));
    if (building->kind == PLANT)
        draw_plant(&stand);
    else if (building->kind == GUN)
        draw_gun(&stand, building, badge);
    else
        draw_pylon(&stand, building);
    beam(&stand, (point){0, -1}, (point){0, 1.4F}, 12, mix(DARK_STEEL, badge, 0.3F));
    draw_damage(ui, &stand, building);
}

struct dome {
    point up; /* A unit vector. */
    float strength;
};

/* Bright at the rim, and fading out past the three sites that it covers. */
static colour shade_dome(const void *user, float x, float y)
{
    const struct dome *dome = user;
    const float out = magnitude(x, y);
    if (out < 0.7F)
        return 0;
    const float within = ((x * dome->up.x + y * dome->up.y) / out - cosf(1.6F * TAU / SITES)) * 8;
    const float haze = (out - 0.7F) / 0.3F;
    const float rim = clamp((out - 0.965F) * 40, 0, 1);
    return fade(FORCE_FIELD,
                clamp(within, 0, 1) * dome->strength * (haze * haze * haze * 0.35F + rim * 0.6F));
}

void draw_settlement(struct ui *ui, struct pose pose, const struct planet *planet, colour badge)
{
    for (int site = 0; site < SITES; site++) {
        const struct building *building = &planet->sites[site];
        if (building->kind == SHIELD) {
            const struct dome dome = {toward((point){0, 0}, site_up(pose, site), 1),
                                      (float)building->charges / SHIELD_CHARGES *
                                          (is_ghost(building) ? 0.4F : 1)};
            draw_shaded_disc(&ui->canvas, pose.centre, SHIELD_RADIUS * pose.zoom, shade_dome,
                             &dome);
        }
        if (building->kind != NOTHING)
            draw_building(ui, site_point(pose, site, -0.5F), site_up(pose, site), pose.zoom,
                          building, badge);
    }
}
