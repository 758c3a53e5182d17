/* A hash table from nonzero 64-bit keys to 64-bit values. */
#ifndef LSTEP_IDS_REGISTRY_H
#define LSTEP_IDS_REGISTRY_H

#include "base/memory.h"

/* Zero, with the allocator set, is empty. */
typedef struct lstep_registry {
    const lstep_allocator *allocator;
    size_t count;
} lstep_registry;

/* Adds or replaces; false when memory runs out. */
bool lstep_registry_put(lstep_registry *registry, uint64_t key, uint64_t value);
bool lstep_registry_get(const lstep_registry *registry, uint64_t key, uint64_t *value);
/* False if the key is absent. Small tables do not shrink, so churn in them allocates nothing. */
bool lstep_registry_remove(lstep_registry *registry, uint64_t key);
/* Moves a value to another key, without allocating; false if `from` is absent. */
bool lstep_registry_rekey(lstep_registry *registry, uint64_t from, uint64_t to);
/* Leaves it empty and usable. */
void lstep_registry_free(lstep_registry *registry);

#endif
