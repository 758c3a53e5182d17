#include "base/buffer.h"

#include <string.h>

uint8_t *lstep_buffer_extend(lstep_buffer *buffer, size_t size)
{
    if (buffer->failed)
        return NULL;
    if (!buffer->data || size > buffer->capacity - buffer->size) {
        buffer->failed =
            size > SIZE_MAX / 2 || !lstep_grow(buffer->allocator, &buffer->data, &buffer->capacity,
                                               lstep_max(buffer->size + size, 64), 1);
        if (buffer->failed)
            return NULL;
    }
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

bool lstep_buffer_append(lstep_buffer *buffer, const void *data, size_t size)
{
    uint8_t *added = lstep_buffer_extend(buffer, size);
    if (added)
        lstep_copy(added, data, size);
    return added != NULL;
}

void lstep_buffer_clear(lstep_buffer *buffer)
{
    buffer->size = 0;
    buffer->failed = false;
}

void lstep_buffer_free(lstep_buffer *buffer)
{
    lstep_free(buffer->allocator, buffer->data);
    *buffer = (lstep_buffer){.allocator = buffer->allocator};
}

lstep_blob *lstep_blob_new(const lstep_allocator *allocator, size_t size)
{
    lstep_blob *blob =
        size < SIZE_MAX / 2 ? lstep_realloc(allocator, NULL, sizeof *blob + size) : NULL;
    if (blob)
        *blob = (lstep_blob){.allocator = allocator, .references = 1, .size = size};
    return blob;
}

lstep_blob *lstep_blob_for_snapshot(const lstep_allocator *allocator, size_t size,
                                    int64_t *large_count)
{
    lstep_blob *blob = lstep_blob_new(allocator, size);
    if (blob && size >= LSTEP_LARGE_SNAPSHOT_BYTES) {
        blob->tally = large_count;
        lstep_atomic_add(large_count, 1);
    }
    return blob;
}

lstep_blob *lstep_blob_copy(const lstep_allocator *allocator, lstep_bytes bytes)
{
    lstep_blob *blob = lstep_blob_new(allocator, bytes.size);
    if (blob)
        lstep_copy(blob->data, bytes.data, bytes.size);
    return blob;
}

lstep_blob *lstep_blob_retain(lstep_blob *blob)
{
    if (blob)
        lstep_atomic_add(&blob->references, 1);
    return blob;
}

void lstep_blob_release(lstep_blob *blob)
{
    if (!blob || lstep_atomic_add(&blob->references, -1))
        return;
    int64_t *tally = blob->tally;
    lstep_free(blob->allocator, blob);
    if (tally)
        lstep_atomic_add(tally, -1);
}

bool lstep_same_bytes(lstep_bytes a, lstep_bytes b)
{
    return a.size == b.size && (!a.size || memcmp(a.data, b.data, a.size) == 0);
}
