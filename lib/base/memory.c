#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void *lstep_realloc(const lstep_allocator *allocator, void *memory, size_t size)
{
    const size_t nonzero = size ? size : 1;
    if (allocator && allocator->reallocate)
        return allocator->reallocate(allocator->user, memory, nonzero);
    return realloc(memory, nonzero);
}

void *lstep_alloc_zeroed(const lstep_allocator *allocator, size_t size)
{
    void *memory = lstep_realloc(allocator, NULL, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void lstep_free(const lstep_allocator *allocator, void *memory)
{
    if (!memory)
        return;
    if (allocator && allocator->reallocate)
        (void)allocator->reallocate(allocator->user, memory, 0);
    else
        free(memory);
}

void lstep_copy(void *to, const void *from, size_t size)
{
    if (size)
        memcpy(to, from, size);
}

void lstep_shift(void *items, size_t item_size, size_t to, size_t from, size_t count)
{
    uint8_t *bytes = items;
    memmove(bytes + to * item_size, bytes + from * item_size, count * item_size);
}

bool lstep_grow(const lstep_allocator *allocator, void *items_pointer, size_t *capacity,
                size_t wanted, size_t item_size)
{
    if (wanted > SIZE_MAX / 2 / item_size)
        return false;
    const size_t grown = lstep_max(lstep_max(wanted, *capacity * 2), 8);
    void *items = NULL;
    memcpy(&items, items_pointer, sizeof items);
    items = lstep_realloc(allocator, items, grown * item_size);
    if (!items)
        return false;
    memcpy(items_pointer, &items, sizeof items);
    *capacity = grown;
    return true;
}
