/* An allocator that measures the bytes in use, and can fail one chosen call. */
#ifndef LSTEP_TESTS_METER_H
#define LSTEP_TESTS_METER_H

#include <lockstep/session.h>

#include <malloc.h>
#include <stdlib.h>

typedef struct meter {
    lstep_allocator allocator;
    size_t calls;
    size_t failing_call; /* From 1; 0 for none. */
    size_t bytes;
    size_t peak_bytes;
} meter;

static inline void *meter_reallocate(void *user, void *memory, size_t size)
{
    meter *used = user;
    if (size && ++used->calls == used->failing_call)
        return NULL;
    used->bytes -= malloc_usable_size(memory);
    if (!size) {
        free(memory);
        return NULL;
    }
    void *moved = realloc(memory, size);
    used->bytes += malloc_usable_size(moved);
    if (used->bytes > used->peak_bytes)
        used->peak_bytes = used->bytes;
    return moved;
}

static inline const lstep_allocator *meter_start(meter *used, size_t failing_call)
{
    *used = (meter){.allocator = {meter_reallocate, used}, .failing_call = failing_call};
    return &used->allocator;
}

#endif
