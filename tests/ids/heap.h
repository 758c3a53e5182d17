/* An allocator that counts its calls and bytes, and fails on request. */
#ifndef TESTS_IDS_HEAP_H
#define TESTS_IDS_HEAP_H

#include <lockstep/session.h>

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct heap {
    lstep_allocator allocator;
    size_t allocations;
    size_t blocks;
    size_t bytes;
    size_t limit; /* Of allocations, unless 0. */
    bool exhausted;
} heap;

typedef struct heap_header {
    void *start;
    size_t size;
} heap_header;

/* Every block moves, and to another place in its cache line, as realloc() may make it. */
static inline void *heap_reallocate(void *user, void *memory, size_t size)
{
    heap *counted = user;
    const heap_header old = memory ? ((heap_header *)memory)[-1] : (heap_header){0};
    uint8_t *moved = NULL;
    if (size) {
        if (counted->exhausted || (counted->limit && counted->allocations == counted->limit))
            return NULL;
        const size_t offset = 16 * (1 + counted->allocations % 3);
        uint8_t *start = malloc(offset + size);
        if (!start)
            return NULL;
        moved = start + offset;
        ((heap_header *)moved)[-1] = (heap_header){start, size};
        if (memory)
            memcpy(moved, memory, old.size < size ? old.size : size);
        counted->allocations++;
        counted->blocks++;
    }
    counted->blocks -= memory != NULL;
    counted->bytes += size - old.size;
    free(old.start);
    return moved;
}

static inline const lstep_allocator *heap_start(heap *counted)
{
    *counted = (heap){.allocator = {heap_reallocate, counted}};
    return &counted->allocator;
}

#endif
