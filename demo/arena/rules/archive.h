/* A world as bytes that are the same on every machine, for snapshots and hashes. */
#ifndef ARENA_RULES_ARCHIVE_H
#define ARENA_RULES_ARCHIVE_H

#include "rules/world.h"

enum { ARCHIVE_BYTES_MAX = sizeof(struct world) };

/* Gives the size. */
size_t world_save(const struct world *world, uint8_t bytes[ARCHIVE_BYTES_MAX]);

/* A snapshot comes from another player. One that the rules could not safely run gives false, and
 * leaves the world alone. */
bool world_load(struct world *world, const void *bytes, size_t size);

uint64_t world_hash(const struct world *world);

#endif
