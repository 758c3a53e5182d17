/* An allocator that keeps count. */
#ifndef BENCH_NETWORK_HEAP_H
#define BENCH_NETWORK_HEAP_H

#include <stddef.h>
#include <stdint.h>

typedef struct heap {
    uint64_t allocations;
    size_t live_bytes;
    size_t peak_bytes;
} heap;

/* For lstep_allocator, with a heap as its `user`. */
void *heap_reallocate(void *user, void *memory, size_t size);

#endif
