/* Points, boxes and colours. The window is 1280 by 800 points, whatever its size in pixels. */
#ifndef PAINT_SHAPES_H
#define PAINT_SHAPES_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

enum { WINDOW_WIDTH = 1280, WINDOW_HEIGHT = 800 };

#define TAU 6.2831853F

typedef struct point {
    float x, y;
} point;

typedef struct box {
    float x, y, width, height;
} box;

/* 0xAARRGGBB */
typedef uint32_t colour;

#define WHITE 0xFFFFFFFFU
#define INK 0xFFE9EEF9U
#define MUTED 0xFF93A0BCU
#define FAINT 0xFF56627FU
#define NIGHT 0xFF060913U
#define PANEL 0xFF0E1426U
#define RAISED 0xFF1A233CU
#define EDGE 0xFF2A3657U
#define ACCENT 0xFF5CD6FFU
#define GOLD 0xFFFFCF5CU
#define GOOD 0xFF63E6A4U
#define DANGER 0xFFFF6B72U

static inline float clamp(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

static inline float magnitude(float x, float y)
{
    return sqrtf(x * x + y * y);
}

static inline float distance(point a, point b)
{
    return magnitude(a.x - b.x, a.y - b.y);
}

static inline float bearing(point from, point to)
{
    return atan2f(to.y - from.y, to.x - from.x);
}

static inline point offset(point from, float x, float y)
{
    return (point){from.x + x, from.y + y};
}

static inline point toward(point from, float angle, float length)
{
    return offset(from, cosf(angle) * length, sinf(angle) * length);
}

static inline point centre_of(box area)
{
    return (point){area.x + area.width / 2, area.y + area.height / 2};
}

static inline bool contains(box area, point at)
{
    return at.x >= area.x && at.x < area.x + area.width && at.y >= area.y &&
           at.y < area.y + area.height;
}

static inline colour fade(colour tint, float opacity)
{
    return (colour)((float)(tint >> 24) * clamp(opacity, 0, 1)) << 24 | (tint & 0xFFFFFFU);
}

/* `weight` runs from 0 (all `a`) to 256 (all `b`). Two channels share each multiplication. */
static inline colour mix_exactly(colour a, colour b, uint32_t weight)
{
    const uint32_t even = 0x00FF00FFU;
    const uint32_t low = ((a & even) * (256 - weight) + (b & even) * weight) >> 8;
    const uint32_t high = (a >> 8 & even) * (256 - weight) + (b >> 8 & even) * weight;
    return (low & even) | (high & ~even);
}

static inline colour mix(colour a, colour b, float share)
{
    return mix_exactly(a, b, (uint32_t)(clamp(share, 0, 1) * 256));
}

#endif
