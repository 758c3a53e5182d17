#include "ids/registry.h"

#include <string.h>

/* 2^64 over the golden ratio: it spreads consecutive IDs so evenly that no bucket spills. */
#define FIRST_MULTIPLIER UINT64_C(0x9E3779B97F4A7C15)

enum {
    SLOTS = LSTEP_REGISTRY_SLOTS,
    LAST = SLOTS - 1,
    CACHE_LINE = 64,
    BATCH_BUCKETS = 64,
    BUCKETS_MIN = 8,
    BUCKETS_NEVER_SHRUNK = 56,
    STRAIN_ALLOWED = 64,
    /* Loads, in percent. */
    LOAD_MIN = 40,
    LOAD_GROWN = 42,
    LOAD_SHRUNK = 52,
    LOAD_MAX = 70
};

typedef lstep_registry_bucket bucket;

typedef struct place {
    size_t bucket;
    size_t slot;
} place;

static bool is_full(const bucket *entries)
{
    return entries->keys[LAST] != 0;
}

static size_t after(const lstep_registry *registry, size_t at)
{
    return at + 1 < registry->bucket_count ? at + 1 : 0;
}

static size_t distance(const lstep_registry *registry, size_t from, size_t to)
{
    return to >= from ? to - from : to + registry->bucket_count - from;
}

/* Finds the key, or else the bucket with room where it belongs. */
static inline bool locate(const lstep_registry *registry, uint64_t key, place *found)
{
    for (size_t at = lstep_registry_home(registry, key);; at = after(registry, at)) {
        const bucket *entries = &registry->buckets[at];
        *found = (place){at, lstep_registry_slot(entries, key)};
        if (entries->keys[found->slot] == key)
            return true;
        if (!is_full(entries))
            return false;
    }
}

static bool holds(const lstep_registry *registry, uint64_t key, place *found)
{
    return key && registry->bucket_count && locate(registry, key, found);
}

/* The bucket has room. Every slot is rewritten: a store to an address that depends on the bucket
 * would hold up later loads until its cache miss was over. */
static inline void insert(bucket *entries, uint64_t key, uint64_t value)
{
    LSTEP_UNROLL(3)
    for (size_t to = LAST; to > 0; to--) {
        entries->keys[to] = entries->keys[to - 1];
        entries->values[to] = entries->values[to - 1];
    }
    entries->keys[0] = key;
    entries->values[0] = value;
}

/* True if the bucket was full. */
static inline bool vacate(bucket *entries, size_t slot)
{
    const bool was_full = is_full(entries);
    LSTEP_UNROLL(3)
    for (size_t to = 0; to < LAST; to++) {
        entries->keys[to] = entries->keys[to + (to >= slot)];
        entries->values[to] = entries->values[to + (to >= slot)];
    }
    entries->keys[LAST] = 0;
    return was_full;
}

/* The table has room. */
static void store(lstep_registry *registry, uint64_t key, uint64_t value)
{
    place at;
    if (locate(registry, key, &at)) {
        registry->buckets[at.bucket].values[at.slot] = value;
        return;
    }
    registry->count++;
    registry->strain += distance(registry, lstep_registry_home(registry, key), at.bucket);
    registry->strain -= registry->strain != 0;
    insert(&registry->buckets[at.bucket], key, value);
}

/* A slot of bucket `at` whose entry spilled from `hole` or before it; SLOTS if there is none. */
static size_t find_spilled(const lstep_registry *registry, size_t at, size_t hole)
{
    const bucket *entries = &registry->buckets[at];
    for (size_t slot = 0; slot < SLOTS && entries->keys[slot]; slot++) {
        const size_t home = lstep_registry_home(registry, entries->keys[slot]);
        if (distance(registry, home, at) >= distance(registry, hole, at))
            return slot;
    }
    return SLOTS;
}

/* Look-ups stop at a bucket with room, so entries that spilled past the gap are moved back. */
static void erase(lstep_registry *registry, place gone)
{
    registry->count--;
    size_t hole = gone.bucket;
    bool was_full = vacate(&registry->buckets[hole], gone.slot);
    for (size_t at = hole; was_full;) {
        at = after(registry, at);
        bucket *entries = &registry->buckets[at];
        const size_t slot = find_spilled(registry, at, hole);
        if (slot == SLOTS) {
            was_full = is_full(entries);
            continue;
        }
        bucket *earlier = &registry->buckets[hole];
        insert(earlier, entries->keys[slot], entries->values[slot]);
        was_full = vacate(entries, slot);
        hole = at;
    }
}

/* Any multiplier bunches keys of some stride. Once that has cost as much as a rebuild would, the
 * table takes another. */
static bool is_strained(const lstep_registry *registry)
{
    return registry->strain > registry->bucket_count + STRAIN_ALLOWED;
}

static uint64_t next_multiplier(uint64_t multiplier)
{
    return ((multiplier ^ (multiplier >> 29)) * FIRST_MULTIPLIER) | 1;
}

typedef struct entry {
    uint64_t key;
    uint64_t value;
} entry;

/* Copies every slot and counts the taken ones, which is cheaper than a mispredicted branch. */
static size_t list_entries(entry *list, const bucket *buckets, size_t bucket_count)
{
    size_t count = 0;
    for (const bucket *entries = buckets; entries < buckets + bucket_count; entries++) {
        LSTEP_UNROLL(4)
        for (size_t slot = 0; slot < SLOTS; slot++) {
            const entry next = {entries->keys[slot], entries->values[slot]};
            list[count] = next;
            count += next.key != 0;
        }
    }
    return count;
}

/* Adds new keys to the buckets from `lowest` on, without wrapping round. Those that belong
 * elsewhere go to `rest`; returns how many. */
static size_t add_entries(lstep_registry *registry, size_t lowest, const entry *list, size_t count,
                          entry *rest)
{
    const lstep_registry table = *registry;
    size_t walked = 0;
    size_t left = 0;
    for (const entry *next = list; next < list + count; next++) {
        size_t at = lstep_registry_home(&table, next->key);
        for (; at >= lowest && at < table.bucket_count && is_full(&table.buckets[at]); at++)
            walked++;
        if (LSTEP_LIKELY(at >= lowest && at < table.bucket_count))
            insert(&table.buckets[at], next->key, next->value);
        else
            rest[left++] = *next;
    }
    registry->count += count - left;
    registry->strain = lstep_max(table.strain + walked, count) - count;
    return left;
}

static void store_each(lstep_registry *registry, const entry *list, size_t count)
{
    for (size_t i = 0; i < count; i++)
        store(registry, list[i].key, list[i].value);
}

/* False if the copy became strained. */
static bool copy_entries(lstep_registry *to, const lstep_registry *from)
{
    memset(to->buckets, 0, to->bucket_count * sizeof(bucket));
    to->count = 0;
    to->strain = 0;
    entry list[BATCH_BUCKETS * SLOTS];
    for (size_t at = 0; at < from->bucket_count; at += BATCH_BUCKETS) {
        const size_t batch = lstep_min(from->bucket_count - at, BATCH_BUCKETS);
        const size_t count = list_entries(list, &from->buckets[at], batch);
        store_each(to, list, add_entries(to, 0, list, count, list));
        if (is_strained(to))
            return false;
    }
    return true;
}

/* For the present entries at this load; 0 if that is too many. */
static size_t count_buckets(const lstep_registry *registry, unsigned load)
{
    const uint64_t buckets =
        lstep_max((uint64_t)registry->count * 100 / SLOTS / load + 1, BUCKETS_MIN);
    return buckets <= lstep_min(UINT32_MAX, SIZE_MAX / 2 / sizeof(bucket)) ? buckets : 0;
}

static bucket *align(void *memory)
{
    return (void *)((uint8_t *)memory + -(uintptr_t)memory % CACHE_LINE);
}

static bool rebuild(lstep_registry *registry, unsigned load)
{
    const size_t buckets = count_buckets(registry, load);
    if (!buckets)
        return false;
    lstep_registry built = {.allocator = registry->allocator,
                            .bucket_count = buckets,
                            .multiplier =
                                registry->memory ? registry->multiplier : FIRST_MULTIPLIER};
    built.memory = lstep_realloc(built.allocator, NULL, buckets * sizeof(bucket) + CACHE_LINE);
    if (!built.memory)
        return false;
    built.buckets = align(built.memory);
    if (is_strained(registry))
        built.multiplier = next_multiplier(built.multiplier);
    while (!copy_entries(&built, registry))
        built.multiplier = next_multiplier(built.multiplier);
    lstep_free(registry->allocator, registry->memory);
    *registry = built;
    return true;
}

/* Homes keep their order in a larger table, so from the top down nearly every entry moves to a
 * bucket that is already emptied. The others wait in `rest`. */
static void spread(lstep_registry *registry, size_t buckets, entry *rest)
{
    size_t at = registry->bucket_count;
    memset(&registry->buckets[at], 0, (buckets - at) * sizeof(bucket));
    registry->bucket_count = buckets;
    registry->count = 0;
    registry->strain = 0;
    entry list[BATCH_BUCKETS * SLOTS];
    size_t left = 0;
    while (at) {
        const size_t batch = lstep_min(at, BATCH_BUCKETS);
        at -= batch;
        const size_t count = list_entries(list, &registry->buckets[at], batch);
        memset(&registry->buckets[at], 0, batch * sizeof(bucket));
        left += add_entries(registry, at, list, count, rest + left);
    }
    store_each(registry, rest, left);
}

/* In place, since the first touch of new memory costs more than moving the entries does. */
static bool grow(lstep_registry *registry)
{
    const size_t buckets = count_buckets(registry, LOAD_GROWN);
    if (registry->bucket_count <= BATCH_BUCKETS || buckets <= registry->bucket_count)
        return rebuild(registry, LOAD_GROWN);
    const ptrdiff_t padding = (uint8_t *)registry->buckets - (uint8_t *)registry->memory;
    uint8_t *memory =
        lstep_realloc(registry->allocator, registry->memory, buckets * sizeof(bucket) + CACHE_LINE);
    if (!memory)
        return false;
    registry->memory = memory;
    registry->buckets = align(memory);
    if ((uint8_t *)registry->buckets != memory + padding)
        memmove(registry->buckets, memory + padding, registry->bucket_count * sizeof(bucket));
    /* Room for the worst case, of which little is ever touched. */
    entry *rest = lstep_realloc(registry->allocator, NULL, registry->count * sizeof *rest);
    if (!rest)
        return false;
    spread(registry, buckets, rest);
    lstep_free(registry->allocator, rest);
    return true;
}

static bool is_loaded_above(size_t count, size_t buckets, unsigned load)
{
    return (uint64_t)count * 100 > (uint64_t)buckets * SLOTS * load;
}

LSTEP_NOINLINE static bool put_slowly(lstep_registry *registry, uint64_t key, uint64_t value)
{
    place at;
    if (is_loaded_above(registry->count + 1, registry->bucket_count, LOAD_MAX) &&
        !holds(registry, key, &at) && !grow(registry))
        return false;
    store(registry, key, value);
    /* Without the memory for this the table is slower, and still right. */
    if (is_strained(registry))
        (void)rebuild(registry, LOAD_SHRUNK);
    return true;
}

bool lstep_registry_put(lstep_registry *registry, uint64_t key, uint64_t value)
{
    if (is_loaded_above(registry->count + 1, registry->bucket_count, LOAD_MAX))
        return put_slowly(registry, key, value);
    bucket *home = &registry->buckets[lstep_registry_home(registry, key)];
    if (is_full(home) || home->keys[0] == key || home->keys[1] == key || home->keys[2] == key)
        return put_slowly(registry, key, value);
    insert(home, key, value);
    registry->count++;
    registry->strain -= registry->strain != 0;
    return true;
}

bool lstep_registry_get(const lstep_registry *registry, uint64_t key, uint64_t *value)
{
    place at;
    if (!holds(registry, key, &at))
        return false;
    if (value)
        *value = registry->buckets[at.bucket].values[at.slot];
    return true;
}

bool lstep_registry_remove(lstep_registry *registry, uint64_t key)
{
    place at;
    if (!holds(registry, key, &at))
        return false;
    erase(registry, at);
    /* The extra bucket is the room for alignment. A table that cannot shrink stays as it is. */
    if (registry->bucket_count > BUCKETS_NEVER_SHRUNK &&
        !is_loaded_above(registry->count, registry->bucket_count + 1, LOAD_MIN))
        (void)rebuild(registry, LOAD_SHRUNK);
    return true;
}

bool lstep_registry_rekey(lstep_registry *registry, uint64_t from, uint64_t to)
{
    place at;
    if (!holds(registry, from, &at))
        return false;
    const uint64_t value = registry->buckets[at.bucket].values[at.slot];
    erase(registry, at);
    store(registry, to, value);
    return true;
}

void lstep_registry_free(lstep_registry *registry)
{
    lstep_free(registry->allocator, registry->memory);
    *registry = (lstep_registry){.allocator = registry->allocator};
}
