#include "paint/space.h"

struct planet_look {
    colour badge, low, high;
    float bands; /* Stretches the surface into stripes. */
    float cloud;
};

static const struct planet_look planet_looks[] = {
    {0xFF58B8FFU, 0xFF1557C4U, 0xFF4FC9A6U, 1, 0.9F},
    {0xFFFF7A66U, 0xFF9E2F25U, 0xFFFF9D6BU, 1, 0.15F},
    {0xFF7BE67AU, 0xFF127052U, 0xFFA5E565U, 1.3F, 0.5F},
    {0xFFC795FFU, 0xFF5B35BDU, 0xFFDDAEFFU, 4, 0.2F},
    {0xFFFFD866U, 0xFFB9732AU, 0xFFFFE8A3U, 5, 0.1F},
    {0xFFFF8FCBU, 0xFFB03C80U, 0xFFFFD3EAU, 2, 0.4F}};

struct globe {
    const struct clouds *clouds;
    const struct planet_look *look;
    point light; /* A unit vector. */
    float seed;
    float spin;
    float damage;
};

colour planet_colour(int index)
{
    return planet_looks[index].badge;
}

static colour nebula(const struct clouds *clouds, float x, float y)
{
    const float warp = clouds_at(clouds, x / 13 + 90, y / 13) * 14;
    const float blue = clouds_at(clouds, x / 15 + warp, y / 15 + warp) - 0.36F;
    const float violet = clouds_at(clouds, x / 12 + 130 - warp, y / 12 + 60) - 0.47F;
    const colour base = mix(NIGHT, 0xFF143463U, blue * fabsf(blue) * 3.2F);
    return mix(base, 0xFF4A2068U, violet * fabsf(violet) * 4.5F);
}

void draw_starfield(struct canvas *canvas, const struct clouds *clouds)
{
    const SDL_Surface *surface = canvas->surface;
    for (int y = 0; y < surface->h; y++) {
        colour *row = (colour *)surface->pixels + y * (surface->pitch / 4);
        for (int x = 0; x < surface->w; x++)
            row[x] = nebula(clouds, (float)x / canvas->scale, (float)y / canvas->scale);
    }
    for (int i = 0; i < 700; i++) {
        const point at = {scatter(1, i) * WINDOW_WIDTH, scatter(2, i) * WINDOW_HEIGHT};
        const float brightness = powf(scatter(3, i), 5);
        const colour tint = mix(0xFFA9C8FFU, 0xFFFFE6C4U, scatter(4, i));
        draw_disc(canvas, at, 0.5F + brightness * 0.6F, fade(tint, 0.22F + brightness * 0.7F));
        if (brightness > 0.8F)
            draw_glow(canvas, at, 8, fade(tint, 0.45F));
    }
}

/* How far the surface at (x, y) stands out towards the viewer. */
static float bulge(float x, float y)
{
    return sqrtf(clamp(1 - x * x - y * y, 0, 1));
}

static colour shade_sun(const void *user, float x, float y)
{
    const struct globe *sun = user;
    const float z = bulge(x, y);
    const float boil = clouds_at(sun->clouds, x / (1 + z) * 90 + sun->spin, y / (1 + z) * 90) +
                       clouds_at(sun->clouds, x * 70 + 99, y * 70 - sun->spin);
    const colour limb = mix(0xFFFFA63DU, 0xFFFF5026U, sun->damage);
    return mix(limb, 0xFFFFFBE0U, z * 0.95F + (boil - 1) * 0.6F - sun->damage * 0.2F);
}

void draw_sun(struct ui *ui, point centre, float radius, float anger)
{
    const float pulse = 1 + sinf(ui->seconds * 1.3F) * (0.02F + anger * 0.06F);
    const struct globe sun = {.clouds = &ui->clouds, .spin = ui->seconds * 3, .damage = anger};
    draw_glow(&ui->canvas, centre, radius * (5.5F + anger) * pulse,
              mix(0xB0FF8A30U, 0xE0FF4020U, anger));
    draw_glow(&ui->canvas, centre, radius * 2.8F, 0xFFFFC060U);
    for (int i = 0; i < 5; i++)
        draw_ring(&ui->canvas, centre, radius * (1 + 0.035F * (float)i), radius * 0.036F,
                  fade(0xFFFFB04AU, 0.6F / (float)(1 + i * i)));
    draw_shaded_disc(&ui->canvas, centre, radius, shade_sun, &sun);
}

static float daylight(const struct globe *globe, float x, float y, float z)
{
    return clamp((x * globe->light.x + y * globe->light.y) * 0.85F + z * 0.5F + 0.18F, 0, 1);
}

static colour shade_planet(const void *user, float x, float y)
{
    const struct globe *planet = user;
    const struct planet_look *look = planet->look;
    const float z = bulge(x, y);
    const float u = x / (1 + z) * 56 + planet->seed;
    const float v = y / (1 + z) * 56 + planet->seed;
    const float height = clouds_at(planet->clouds, (u + planet->spin) / look->bands, v);
    const float cloud = clouds_at(planet->clouds, u * 0.8F + planet->spin * 1.5F + 77, v * 1.9F);
    colour ground = mix(look->low, look->high, 0.4F + (height - 0.5F) * 14 / (1 + look->bands));
    ground = mix(ground, WHITE, clamp((cloud - 0.54F) * 5, 0, 1) * look->cloud);

    const float day = daylight(planet, x, y, z);
    const colour lit = mix(mix(NIGHT, ground, 0.16F + day * 0.84F), look->badge,
                           (1 - z) * (1 - z) * (0.25F + day * 0.6F));
    /* Damage opens glowing cracks along a contour of the ground. */
    const float crack = 1 - fabsf(height - 0.47F) / (0.001F + planet->damage * 0.04F);
    return mix(lit, 0xFFFF8A2BU, crack * planet->damage * 1.6F);
}

void draw_planet(struct ui *ui, point centre, float radius, int index, float light, float damage)
{
    const struct globe planet = {.clouds = &ui->clouds,
                                 .look = &planet_looks[index],
                                 .light = toward((point){0, 0}, light, 1),
                                 .seed = (float)index * 43,
                                 .spin = ui->seconds * 1.5F,
                                 .damage = damage};
    draw_glow(&ui->canvas, toward(centre, light, radius * 0.15F), radius * 2.1F,
              planet_colour(index));
    draw_shaded_disc(&ui->canvas, centre, radius, shade_planet, &planet);
}

static colour shade_rock(const void *user, float x, float y)
{
    const struct globe *rock = user;
    const point turned = {x * cosf(rock->spin) - y * sinf(rock->spin),
                          x * sinf(rock->spin) + y * cosf(rock->spin)};
    const float lumps = clouds_at(rock->clouds, turned.x * 13 + rock->seed, turned.y * 13);
    const float pits = clouds_at(rock->clouds, turned.x * 34, turned.y * 34 + rock->seed);
    const float inside = 0.82F + (lumps - 0.5F) * 0.9F - magnitude(x, y * 1.08F);
    const float day = daylight(rock, x, y, bulge(x, y)) * (0.3F + pits * 1.2F);
    return fade(mix(0xFF1B1D2AU, 0xFFC4B5A3U, day), inside * 12);
}

void draw_asteroid(struct ui *ui, point centre, float radius, uint64_t id, float light)
{
    const struct globe rock = {.clouds = &ui->clouds,
                               .light = toward((point){0, 0}, light, 1),
                               .seed = scatter(id, 0) * CLOUD_TILE,
                               .spin = ui->seconds * (scatter(id, 1) - 0.5F)};
    draw_shaded_disc(&ui->canvas, centre, radius * 1.2F, shade_rock, &rock);
}

void draw_rubble(struct ui *ui, point centre, float radius, int index, float light)
{
    const uint64_t seed = (uint64_t)index;
    draw_glow(&ui->canvas, centre, radius * 1.6F, fade(planet_colour(index), 0.35F));
    for (int i = 0; i < 14; i++) {
        const float angle = (float)i * 2.4F + ui->seconds * 0.08F;
        draw_asteroid(ui, toward(centre, angle, radius * sqrtf((float)i / 14)),
                      radius * (0.05F + scatter(seed, i) * 0.09F), seed * 20 + (uint64_t)i, light);
    }
}
