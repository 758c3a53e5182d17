#include "heap.h"

#include <stdlib.h>

typedef union header {
    size_t size;
    max_align_t alignment;
} header;

void *heap_reallocate(void *user, void *memory, size_t size)
{
    heap *books = user;
    header *block = memory ? (header *)memory - 1 : NULL;
    books->live_bytes -= block ? block->size : 0;
    if (!size) {
        free(block);
        return NULL;
    }
    header *grown = realloc(block, sizeof *grown + size);
    if (!grown)
        abort();
    grown->size = size;
    books->allocations++;
    books->live_bytes += size;
    if (books->live_bytes > books->peak_bytes)
        books->peak_bytes = books->live_bytes;
    return grown + 1;
}
