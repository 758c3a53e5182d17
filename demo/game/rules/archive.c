#include "rules/archive.h"

/* One walk over the fields serves both directions, so the two cannot disagree. */
struct walk {
    const uint8_t *source; /* Null when writing. */
    uint8_t *target;
    size_t size;
    size_t at;
    bool failed;
};

static void walk_bytes(struct walk *walk, uint64_t *value, size_t width)
{
    if (width > walk->size - walk->at) {
        walk->failed = true;
        return;
    }
    uint64_t read = 0;
    for (size_t i = 0; i < width; i++, walk->at++) {
        if (walk->target)
            walk->target[walk->at] = (uint8_t)(*value >> 8 * i);
        else
            read |= (uint64_t)walk->source[walk->at] << 8 * i;
    }
    if (!walk->target)
        *value = read;
}

static void walk_number(struct walk *walk, int32_t *number, int32_t least, int32_t most)
{
    uint64_t value = (uint16_t)(*number - least);
    walk_bytes(walk, &value, sizeof(uint16_t));
    *number = least + (int32_t)value;
    walk->failed |= *number > most;
}

static void walk_orbit(struct walk *walk, struct orbit *orbit)
{
    walk_number(walk, &orbit->radius, 0, ORBIT_MAX);
    walk_number(walk, &orbit->angle, 0, FULL_CIRCLE - 1);
    walk_number(walk, &orbit->aphelion, 0, FULL_CIRCLE - 1);
}

static void walk_match(struct walk *walk, struct world *world)
{
    walk_bytes(walk, &world->turn, sizeof world->turn);
    walk_bytes(walk, &world->dice, sizeof world->dice);
    walk_number(walk, &world->planet_count, PLANETS_MIN, PLANETS_MAX);
}

static void walk_planets(struct walk *walk, struct world *world)
{
    for (struct planet *planet = world->planets; planet < world->planets + PLANETS_MAX; planet++) {
        walk_bytes(walk, &planet->id, sizeof planet->id);
        walk_orbit(walk, &planet->orbit);
        walk_number(walk, &planet->hull, 0, HULL_MAX);
        walk_number(walk, &planet->energy, 0, ENERGY_MAX);
    }
}

static void walk_buildings(struct walk *walk, struct world *world)
{
    for (int i = 0; i < PLANETS_MAX * SITES; i++) {
        struct building *building = &world->planets[i / SITES].sites[i % SITES];
        walk_bytes(walk, &building->id, sizeof building->id);
        walk_number(walk, &building->kind, 0, BUILDING_KINDS - 1);
        walk_number(walk, &building->health, 0, BUILDING_HEALTH);
        walk_number(walk, &building->charges, 0, SHIELD_CHARGES);
        walk_number(walk, &building->angle, -FIELD_OF_FIRE, FIELD_OF_FIRE);
        walk_number(walk, &building->power, 0, POWER_MAX);
    }
}

static void walk_asteroids(struct walk *walk, struct world *world)
{
    for (struct asteroid *rock = world->asteroids; rock < world->asteroids + ASTEROIDS; rock++) {
        walk_bytes(walk, &rock->id, sizeof rock->id);
        walk_number(walk, &rock->owner, 0, LSTEP_PLAYER_NEUTRAL);
        walk_orbit(walk, &rock->orbit);
        walk_number(walk, &rock->radius, 0, ASTEROID_RADIUS_MAX);
    }
}

static const struct {
    const char *name;
    void (*walk)(struct walk *walk, struct world *world);
} sections[SECTIONS] = {{"match", walk_match},
                        {"planets", walk_planets},
                        {"buildings", walk_buildings},
                        {"asteroids", walk_asteroids}};

void archive_world(struct archive *archive, const struct world *world)
{
    struct world copy = *world;
    struct walk walk = {.target = archive->bytes, .size = sizeof archive->bytes};
    for (int i = 0; i < SECTIONS; i++) {
        sections[i].walk(&walk, &copy);
        archive->section_ends[i] = walk.at;
    }
    archive->size = walk.at;
}

bool restore_world(struct world *world, const void *bytes, size_t size)
{
    struct world read = {0};
    struct walk walk = {.source = bytes, .size = size};
    for (int i = 0; i < SECTIONS; i++)
        sections[i].walk(&walk, &read);
    if (walk.failed || walk.at != size)
        return false;
    *world = read;
    return true;
}

const char *section_name(int section)
{
    return sections[section].name;
}

uint64_t section_hash(const struct archive *archive, int section)
{
    const size_t start = section ? archive->section_ends[section - 1] : 0;
    return lstep_hash(archive->bytes + start, archive->section_ends[section] - start);
}

uint64_t world_hash(const struct world *world)
{
    struct archive archive;
    archive_world(&archive, world);
    return lstep_hash(archive.bytes, archive.size);
}
