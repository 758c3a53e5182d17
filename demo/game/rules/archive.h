/* The world as bytes, for snapshots and hashes: little-endian, with no padding. */
#ifndef GAME_RULES_ARCHIVE_H
#define GAME_RULES_ARCHIVE_H

#include "rules/world.h"

/* A desync report names the first of these that differs. */
enum { SECTIONS = 4 };

struct archive {
    uint8_t bytes[sizeof(struct world)];
    size_t size;
    size_t section_ends[SECTIONS];
};

void archive_world(struct archive *archive, const struct world *world);

/* False, leaving `world` alone, unless the bytes are a world that the rules can play. */
bool restore_world(struct world *world, const void *bytes, size_t size);

const char *section_name(int section);
uint64_t section_hash(const struct archive *archive, int section);
uint64_t world_hash(const struct world *world);

#endif
