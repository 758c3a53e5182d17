/* An allocator that counts its calls and bytes, and fails on request. */
#ifndef TESTS_IDS_HEAP_H
#define TESTS_IDS_HEAP_H

#include <lockstep/session.h>

#include <stdbool.h>
#include <stdlib.h>

typedef struct heap {
    lstep_allocator allocator;
    size_t allocations;
    size_t blocks;
    size_t last_size;
    bool exhausted;
} heap;

static inline void *heap_reallocate(void *user, void *memory, size_t size)
{
    heap *counted = user;
    if (!size) {
        counted->blocks--;
        free(memory);
        return NULL;
    }
    if (counted->exhausted)
        return NULL;
    counted->allocations++;
    counted->blocks += !memory;
    counted->last_size = size;
    return realloc(memory, size);
}

static inline const lstep_allocator *heap_start(heap *counted)
{
    *counted = (heap){.allocator = {heap_reallocate, counted}};
    return &counted->allocator;
}

#endif
