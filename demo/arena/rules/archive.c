#include "rules/archive.h"

#include <lockstep/ids.h>
#include <lockstep/state.h>

/* One list of the fields serves both directions: `out` is set to write, and `in` to read. */
struct archive {
    uint8_t *out;
    const uint8_t *in;
    size_t at, size;
    bool bad;
};

static void word(struct archive *archive, uint32_t *value)
{
    archive->bad |= archive->size - archive->at < 4;
    if (archive->bad)
        return;
    uint32_t read = 0;
    for (int shift = 0; shift < 32; shift += 8, archive->at++)
        if (archive->out)
            archive->out[archive->at] = (uint8_t)(*value >> shift);
        else
            read |= (uint32_t)archive->in[archive->at] << shift;
    if (!archive->out)
        *value = read;
}

static void long_word(struct archive *archive, uint64_t *value)
{
    uint32_t low = (uint32_t)*value;
    uint32_t high = (uint32_t)(*value >> 32);
    word(archive, &low);
    word(archive, &high);
    *value = (uint64_t)high << 32 | low;
}

static void number(struct archive *archive, int32_t *value, int32_t least, int32_t most)
{
    word(archive, (uint32_t *)value);
    archive->bad |= !archive->out && (*value < least || *value > most);
}

static void motion(struct archive *archive, vector *at, vector *velocity)
{
    number(archive, &at->x, 0, FIELD_WIDTH);
    number(archive, &at->y, 0, FIELD_HEIGHT);
    number(archive, &velocity->x, -SPEED_MAX, SPEED_MAX);
    number(archive, &velocity->y, -SPEED_MAX, SPEED_MAX);
}

static void ship_fields(struct archive *archive, struct ship *ship)
{
    motion(archive, &ship->at, &ship->velocity);
    number(archive, &ship->aim, 0, ANGLES - 1);
    number(archive, &ship->hull, 0, HULL);
    number(archive, &ship->reload, 0, RELOAD_TURNS);
    number(archive, &ship->respawn, 0, RESPAWN_TURNS);
    number(archive, &ship->shield, 0, SHIELD_TURNS);
    number(archive, &ship->score, 0, WINNING_SCORE);
    word(archive, &ship->shots_fired);
    word(archive, &ship->deaths);
}

static void shot_fields(struct archive *archive, struct shot *shot, int32_t ship_count)
{
    long_word(archive, &shot->id);
    archive->bad |= !archive->out && lstep_id_kind(shot->id) != LSTEP_KIND_DERIVED;
    motion(archive, &shot->at, &shot->velocity);
    number(archive, &shot->owner, 0, ship_count - 1);
    number(archive, &shot->turns_left, 1, SHOT_TURNS);
}

static void world_fields(struct archive *archive, struct world *world)
{
    long_word(archive, &world->turn);
    word(archive, &world->seed);
    number(archive, &world->ship_count, SHIPS_MIN, SHIPS_MAX);
    number(archive, &world->shot_count, 0, SHOTS_MAX);
    if (archive->bad)
        return;
    number(archive, &world->winner, 0, world->ship_count - 1);
    number(archive, &world->interval, 0, INTERVAL_TURNS);
    for (int i = 0; i < world->ship_count; i++)
        ship_fields(archive, &world->ships[i]);
    for (int i = 0; i < world->shot_count; i++)
        shot_fields(archive, &world->shots[i], world->ship_count);
}

size_t world_save(const struct world *world, uint8_t bytes[ARCHIVE_BYTES_MAX])
{
    struct world copy = *world;
    struct archive archive = {.out = bytes, .size = ARCHIVE_BYTES_MAX};
    world_fields(&archive, &copy);
    return archive.at;
}

bool world_load(struct world *world, const void *bytes, size_t size)
{
    struct world loaded = {0};
    struct archive archive = {.in = bytes, .size = size};
    world_fields(&archive, &loaded);
    if (archive.bad || archive.at != size)
        return false;
    *world = loaded;
    return true;
}

uint64_t world_hash(const struct world *world)
{
    uint8_t bytes[ARCHIVE_BYTES_MAX];
    return lstep_hash(bytes, world_save(world, bytes));
}
