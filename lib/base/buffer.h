/* Bytes: borrowed, growable, and shared. */
#ifndef LSTEP_BASE_BUFFER_H
#define LSTEP_BASE_BUFFER_H

#include "base/digest.h"
#include "base/memory.h"

typedef struct lstep_bytes {
    const uint8_t *data;
    size_t size;
} lstep_bytes;

bool lstep_same_bytes(lstep_bytes a, lstep_bytes b);

typedef struct lstep_buffer {
    const lstep_allocator *allocator;
    uint8_t *data;
    size_t size;
    size_t capacity;
    bool failed; /* Sticks until the buffer is cleared, so a run of appends needs one check. */
} lstep_buffer;

/* Adds `size` unset bytes and points at them; null when memory runs out. */
uint8_t *lstep_buffer_extend(lstep_buffer *buffer, size_t size);
bool lstep_buffer_append(lstep_buffer *buffer, const void *data, size_t size);
void lstep_buffer_clear(lstep_buffer *buffer);
void lstep_buffer_free(lstep_buffer *buffer);

static inline lstep_bytes lstep_buffer_bytes(const lstep_buffer *buffer)
{
    return (lstep_bytes){buffer->data, buffer->size};
}

/* Bytes that never change once shared; any thread may hold a reference. */
typedef struct lstep_blob {
    const lstep_allocator *allocator;
    int64_t references; /* Changed only by lstep_atomic_add(). */
    size_t size;
    int64_t *tally;      /* Counts it for as long as it lives; or null. */
    lstep_digest digest; /* These two belong to the protocol's thread. */
    bool has_digest;
    _Alignas(8) uint8_t data[];
} lstep_blob;

lstep_blob *lstep_blob_new(const lstep_allocator *allocator, size_t size);
lstep_blob *lstep_blob_copy(const lstep_allocator *allocator, lstep_bytes bytes);

/* A snapshot from this size on is large: a session keeps count of those that it holds. */
enum { LSTEP_LARGE_SNAPSHOT_BYTES = 8 << 20 };
lstep_blob *lstep_blob_for_snapshot(const lstep_allocator *allocator, size_t size,
                                    int64_t *large_count);

/* These three accept null. */
static inline lstep_bytes lstep_blob_bytes(const lstep_blob *blob)
{
    return blob ? (lstep_bytes){blob->data, blob->size} : (lstep_bytes){0};
}

lstep_blob *lstep_blob_retain(lstep_blob *blob);
void lstep_blob_release(lstep_blob *blob);

#endif
