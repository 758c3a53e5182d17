/* A hash table from nonzero 64-bit keys to 64-bit values.
 *
 * A bucket is one cache line, and a full one spills into the next. The load stays between 40% and
 * 70%, so an entry costs 23 to 40 bytes however many have come and gone. */
#ifndef LSTEP_IDS_REGISTRY_H
#define LSTEP_IDS_REGISTRY_H

#include "base/memory.h"

enum { LSTEP_REGISTRY_SLOTS = 4 };

/* Free slots, whose key is 0, come last. */
typedef struct lstep_registry_bucket {
    uint64_t keys[LSTEP_REGISTRY_SLOTS];
    uint64_t values[LSTEP_REGISTRY_SLOTS];
} lstep_registry_bucket;

/* Zero, with the allocator set, is empty. */
typedef struct lstep_registry {
    const lstep_allocator *allocator;
    size_t count;
    lstep_registry_bucket *buckets; /* Within `memory`, on a cache line. */
    size_t bucket_count;
    uint64_t multiplier;
    size_t strain; /* Buckets walked by insertions, beyond what chance explains. */
    void *memory;
} lstep_registry;

/* Adds or replaces; false when memory runs out. */
bool lstep_registry_put(lstep_registry *registry, uint64_t key, uint64_t value);
/* `value` may be null. */
bool lstep_registry_get(const lstep_registry *registry, uint64_t key, uint64_t *value);
/* False if the key is absent. Small tables do not shrink, so churn in them allocates nothing. */
bool lstep_registry_remove(lstep_registry *registry, uint64_t key);
/* Moves a value to another key, without allocating; false if `from` is absent. */
bool lstep_registry_rekey(lstep_registry *registry, uint64_t from, uint64_t to);
/* Leaves it empty and usable. */
void lstep_registry_free(lstep_registry *registry);

static inline size_t lstep_registry_home(const lstep_registry *registry, uint64_t key)
{
    return (size_t)((((key * registry->multiplier) >> 32) * registry->bucket_count) >> 32);
}

/* The slot that has the key, or else any. It does not branch. */
static inline size_t lstep_registry_slot(const lstep_registry_bucket *bucket, uint64_t key)
{
    /* Compilers turn a choice into branches, but not a sum. */
    const size_t second = bucket->keys[1] == key;
    const size_t third = bucket->keys[2] == key;
    const size_t fourth = bucket->keys[3] == key;
    return second + fourth + 2 * (third + fourth);
}

/* The key's value if it is in its home bucket or the next, as nearly all are; on null, ask
 * lstep_registry_get(). This is for lstep_find(), where one more call would cost as much as the
 * look-up. */
static inline const uint64_t *lstep_registry_peek(const lstep_registry *registry, uint64_t key)
{
    if (!key || !registry->bucket_count)
        return NULL;
    const size_t home = lstep_registry_home(registry, key);
    const lstep_registry_bucket *bucket = &registry->buckets[home];
    size_t slot = lstep_registry_slot(bucket, key);
    if (LSTEP_LIKELY(bucket->keys[slot] == key))
        return &bucket->values[slot];
    bucket += home + 1 < registry->bucket_count;
    slot = lstep_registry_slot(bucket, key);
    return bucket->keys[slot] == key ? &bucket->values[slot] : NULL;
}

#endif
