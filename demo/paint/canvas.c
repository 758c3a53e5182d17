#include "paint/canvas.h"

struct span {
    int left, top, right, bottom;
};

/* The pixels that a shape between two corners, in pixels, may touch. */
static struct span span_of(const struct canvas *canvas, point a, point b, float margin)
{
    const float width = (float)canvas->surface->w;
    const float height = (float)canvas->surface->h;
    return (struct span){(int)clamp(SDL_min(a.x, b.x) - margin - 1, 0, width),
                         (int)clamp(SDL_min(a.y, b.y) - margin - 1, 0, height),
                         (int)clamp(SDL_max(a.x, b.x) + margin + 2, 0, width),
                         (int)clamp(SDL_max(a.y, b.y) + margin + 2, 0, height)};
}

static point in_pixels(const struct canvas *canvas, point at)
{
    return (point){at.x * canvas->scale, at.y * canvas->scale};
}

/* The centre of a pixel, as seen from `origin`. */
static point pixel_from(point origin, int x, int y)
{
    return (point){(float)x + 0.5F - origin.x, (float)y + 0.5F - origin.y};
}

static uint32_t *row_of(const struct canvas *canvas, int y)
{
    return (uint32_t *)canvas->surface->pixels + y * (canvas->surface->pitch / 4);
}

/* It has no branch, so that the loops around it vectorise. */
static inline void blend(uint32_t *pixel, colour tint, float coverage)
{
    const int weight = (int)((float)((int)(tint >> 24) + 1) * coverage);
    *pixel = mix_exactly(*pixel, tint, (uint32_t)SDL_clamp(weight, 0, (int)(tint >> 24) + 1));
}

void draw_disc(struct canvas *canvas, point centre, float radius, colour tint)
{
    draw_box(canvas, (box){centre.x - radius, centre.y - radius, 2 * radius, 2 * radius}, radius,
             tint);
}

void draw_shaded_disc(struct canvas *canvas, point centre, float radius, shader *shade,
                      const void *user)
{
    centre = in_pixels(canvas, centre);
    radius *= canvas->scale;
    const struct span span = span_of(canvas, centre, centre, radius);
    for (int y = span.top; y < span.bottom; y++) {
        uint32_t *row = row_of(canvas, y);
        for (int x = span.left; x < span.right; x++) {
            const point at = pixel_from(centre, x, y);
            const float coverage = radius + 0.5F - magnitude(at.x, at.y);
            if (coverage > 0)
                blend(row + x, shade(user, at.x / radius, at.y / radius), coverage);
        }
    }
}

void draw_glow(struct canvas *canvas, point centre, float radius, colour tint)
{
    centre = in_pixels(canvas, centre);
    radius *= canvas->scale;
    const struct span span = span_of(canvas, centre, centre, radius);
    for (int y = span.top; y < span.bottom; y++) {
        uint32_t *row = row_of(canvas, y);
        for (int x = span.left; x < span.right; x++) {
            const point at = pixel_from(centre, x, y);
            const float depth = 1 - magnitude(at.x, at.y) / radius;
            blend(row + x, tint, depth * depth * depth);
        }
    }
}

void draw_ring(struct canvas *canvas, point centre, float radius, float width, colour tint)
{
    draw_arc(canvas, centre, radius, 0, TAU, width, tint);
}

void draw_arc(struct canvas *canvas, point centre, float radius, float from, float to, float width,
              colour tint)
{
    centre = in_pixels(canvas, centre);
    radius *= canvas->scale;
    const float half = width * canvas->scale / 2;
    const float hole = SDL_max(radius - half - 1, 0);
    const point middle = toward((point){0, 0}, (from + to) / 2, 1);
    const point end = toward((point){0, 0}, (to - from) / 2, 1);
    const struct span span = span_of(canvas, centre, centre, radius + half);
    for (int y = span.top; y < span.bottom; y++) {
        uint32_t *row = row_of(canvas, y);
        for (int x = span.left; x < span.right; x++) {
            const point at = pixel_from(centre, x, y);
            const float out = magnitude(at.x, at.y);
            if (out < hole && at.x < 0) {
                x += (int)(-2 * at.x); /* Across the hole, to the far side of the ring. */
                continue;
            }
            const float within = (at.x * middle.x + at.y * middle.y) * end.y -
                                 fabsf(at.x * middle.y - at.y * middle.x) * end.x;
            const float ends = to - from < TAU ? clamp(within + 0.5F, 0, 1) : 1;
            blend(row + x, tint, SDL_min(half + 0.5F - fabsf(out - radius), 1) * ends);
        }
    }
}

void draw_line(struct canvas *canvas, point from, point to, float width, colour tint)
{
    from = in_pixels(canvas, from);
    to = in_pixels(canvas, to);
    const float length = distance(from, to);
    if (length < 0.01F)
        return;
    const float half = width * canvas->scale / 2;
    const point unit = {(to.x - from.x) / length, (to.y - from.y) / length};
    const struct span span = span_of(canvas, from, to, half);
    for (int y = span.top; y < span.bottom; y++) {
        uint32_t *row = row_of(canvas, y);
        for (int x = span.left; x < span.right; x++) {
            const point at = pixel_from(from, x, y);
            const float across = half + 0.5F - fabsf(at.x * unit.y - at.y * unit.x);
            if (across <= 0)
                continue;
            const float along = at.x * unit.x + at.y * unit.y;
            const float ends = clamp(along + 0.5F, 0, 1) - clamp(along - length + 0.5F, 0, 1);
            blend(row + x, tint, SDL_min(across, 1) * ends);
        }
    }
}

void draw_triangle(struct canvas *canvas, point a, point b, point c, colour tint)
{
    const point corners[] = {in_pixels(canvas, a), in_pixels(canvas, b), in_pixels(canvas, c)};
    const float winding = (b.x - a.x) * (c.y - a.y) < (b.y - a.y) * (c.x - a.x) ? -1 : 1;
    point inward[3];
    point low = corners[0];
    point high = corners[0];
    for (int i = 0; i < 3; i++) {
        inward[i] =
            toward((point){0, 0}, bearing(corners[i], corners[(i + 1) % 3]) + TAU / 4, winding);
        low = (point){SDL_min(low.x, corners[i].x), SDL_min(low.y, corners[i].y)};
        high = (point){SDL_max(high.x, corners[i].x), SDL_max(high.y, corners[i].y)};
    }
    const struct span span = span_of(canvas, low, high, 0);
    for (int y = span.top; y < span.bottom; y++) {
        uint32_t *row = row_of(canvas, y);
        for (int x = span.left; x < span.right; x++) {
            float depth = 1;
            for (int i = 0; i < 3; i++) {
                const point at = pixel_from(corners[i], x, y);
                depth = SDL_min(depth, at.x * inward[i].x + at.y * inward[i].y);
            }
            blend(row + x, tint, depth + 0.5F);
        }
    }
}

/* A rounded box in pixels, of which only what lies within `depth` of the edge is painted. */
struct rim {
    point centre, half;
    float corner, depth;
};

static void draw_rim_row(uint32_t *row, int y, int left, int right, struct rim rim, colour tint)
{
    for (int x = left; x < right; x++) {
        const point at = pixel_from(rim.centre, x, y);
        const float out_x = fabsf(at.x) - rim.half.x + rim.corner;
        const float out_y = fabsf(at.y) - rim.half.y + rim.corner;
        const float beyond = magnitude(SDL_max(out_x, 0), SDL_max(out_y, 0));
        const float inside = rim.corner - beyond - SDL_min(SDL_max(out_x, out_y), 0);
        blend(row + x, tint, SDL_min(inside, rim.depth - inside) + 0.5F);
    }
}

static void draw_rim(struct canvas *canvas, box area, float corner, float depth, colour tint)
{
    const point centre = in_pixels(canvas, centre_of(area));
    const point half = in_pixels(canvas, (point){area.width / 2, area.height / 2});
    const struct rim rim = {centre, half, SDL_min(corner * canvas->scale, SDL_min(half.x, half.y)),
                            depth};
    const struct span span =
        span_of(canvas, offset(centre, -half.x, -half.y), offset(centre, half.x, half.y), 0);
    /* Most of a panel is far from any edge, and needs no geometry. */
    const bool filled = isinf(depth);
    const int margin = (int)(rim.corner + (filled ? 0 : depth)) + 3;
    for (int y = span.top; y < span.bottom; y++) {
        uint32_t *row = row_of(canvas, y);
        const bool plain = y > span.top + margin && y < span.bottom - margin;
        const int from = plain ? SDL_min(span.left + margin, span.right) : span.right;
        const int to = SDL_max(span.right - margin, from);
        draw_rim_row(row, y, span.left, from, rim, tint);
        for (int x = from; filled && x < to; x++)
            blend(row + x, tint, 1);
        draw_rim_row(row, y, to, span.right, rim, tint);
    }
}

void draw_box(struct canvas *canvas, box area, float corner, colour tint)
{
    draw_rim(canvas, area, corner, INFINITY, tint);
}

void draw_outline(struct canvas *canvas, box area, float corner, float width, colour tint)
{
    draw_rim(canvas, area, corner, width * canvas->scale, tint);
}

void draw_mask(struct canvas *canvas, point corner, const SDL_Surface *mask, colour tint)
{
    const int left = (int)lroundf(corner.x * canvas->scale);
    const int top = (int)lroundf(corner.y * canvas->scale);
    const uint8_t *coverage = mask->pixels;
    for (int y = SDL_max(top, 0); y < SDL_min(top + mask->h, canvas->surface->h); y++) {
        uint32_t *row = row_of(canvas, y);
        for (int x = SDL_max(left, 0); x < SDL_min(left + mask->w, canvas->surface->w); x++)
            blend(row + x, tint, (float)coverage[(y - top) * mask->pitch + x - left] / 255);
    }
}
