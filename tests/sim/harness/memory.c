/* The simulator's own memory, and the counting allocator that it gives to sessions. */
#include "sim/harness/world.h"

#include <stdlib.h>

void sim_out_of_memory(void)
{
    (void)fputs("the simulator is out of memory\n", stderr);
    abort();
}

void *sim_alloc(size_t size)
{
    void *memory = lstep_alloc_zeroed(NULL, size);
    SIM_NEED_MEMORY(memory != NULL);
    return memory;
}

void *sim_keep(sim *world, size_t size)
{
    void *memory = sim_alloc(size);
    SIM_PUSH(world->kept, memory);
    return memory;
}

void *sim_keep_copy(sim *world, const void *bytes, size_t size)
{
    if (!bytes)
        return NULL;
    void *copy = sim_keep(world, size);
    lstep_copy(copy, bytes, size);
    return copy;
}

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static bool must_fail(sim_heap *heap)
{
    heap->allocations++;
    const bool fails =
        heap->allocations == heap->fail_at || (heap->keep_failing && heap->failures > 0);
    heap->failures += fails;
    return fails;
}

static void *reallocate(void *user, void *memory, size_t size)
{
    sim_heap *heap = user;
    if (size && must_fail(heap))
        return NULL;
    block_header *block = memory ? (block_header *)memory - 1 : NULL;
    if (block) {
        heap->blocks--;
        heap->bytes -= block->size;
    }
    if (!size) {
        free(block);
        return NULL;
    }
    block = realloc(block, sizeof *block + size);
    SIM_NEED_MEMORY(block != NULL);
    block->size = size;
    heap->blocks++;
    heap->bytes += size;
    heap->peak_bytes = lstep_max(heap->peak_bytes, heap->bytes);
    return block + 1;
}

lstep_allocator sim_heap_allocator(sim_heap *heap)
{
    return (lstep_allocator){.reallocate = reallocate, .user = heap};
}

sim_heap *sim_heap_of(sim *world, int peer)
{
    return &sim_peer_at(world, peer)->heap;
}
