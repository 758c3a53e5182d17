/* Every allocation of ours goes through the session's allocator. */
#ifndef LSTEP_BASE_MEMORY_H
#define LSTEP_BASE_MEMORY_H

#include <lockstep/session.h>

#include <stdbool.h>

#define LSTEP_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* A null allocator means the C library's. */
void *lstep_realloc(const lstep_allocator *allocator, void *memory, size_t size);
void *lstep_alloc_zeroed(const lstep_allocator *allocator, size_t size);
void lstep_free(const lstep_allocator *allocator, void *memory);

/* memcpy, but null pointers are fine when there is nothing to copy. */
void lstep_copy(void *to, const void *from, size_t size);

/* A growable array; zero is empty. */
#define LSTEP_ARRAY(type)                                                                          \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

bool lstep_grow(const lstep_allocator *allocator, void *items_pointer, size_t *capacity,
                size_t wanted, size_t item_size);

/* Each is false, with the array unchanged, when memory runs out. */
#define LSTEP_RESERVE(allocator, array, wanted)                                                    \
    ((wanted) <= (array).capacity ||                                                               \
     lstep_grow(allocator, &(array).items, &(array).capacity, wanted, sizeof *(array).items))
#define LSTEP_PUSH(allocator, array, item)                                                         \
    (LSTEP_RESERVE(allocator, array, (array).count + 1) &&                                         \
     ((array).items[(array).count++] = (item), true))

static inline uint64_t lstep_min(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t lstep_max(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

#endif
