#include "wire/packer.h"

#include <msgpack.h>
#include <string.h>

static inline int write_to_buffer(void *buffer, const char *bytes, size_t size)
{
    lstep_buffer *out = buffer;
    if (size && size <= out->capacity - out->size) {
        memcpy(out->data + out->size, bytes, size);
        out->size += size;
        return 0;
    }
    return lstep_buffer_append(out, bytes, size) ? 0 : -1;
}

/* msgpack-c stores a tag and a number side by side. A wide load across the two would stall, so they
 * are copied a byte at a time. */
static inline int write_head(void *buffer, const char *bytes, size_t size)
{
    lstep_buffer *out = buffer;
    if (size > out->capacity - out->size)
        return write_to_buffer(buffer, bytes, size);
    volatile uint8_t *end = out->data + out->size;
    out->size += size;
    for (size_t i = 0; i < size; i++)
        end[i] = (uint8_t)bytes[i];
    return 0;
}

#define PACKER(out) (&(msgpack_packer){out, write_head})

/* Most values are small enough to be their own tag. */
static inline bool put_tag(lstep_buffer *out, bool fits, uint64_t tag)
{
    if (!fits || out->size == out->capacity)
        return false;
    out->data[out->size++] = (uint8_t)tag;
    return true;
}

void lstep_pack_array(lstep_buffer *out, size_t count)
{
    if (!put_tag(out, count < 16, 0x90 | count))
        msgpack_pack_array(PACKER(out), count);
}

void lstep_pack_uint(lstep_buffer *out, uint64_t value)
{
    if (!put_tag(out, value < 128, value))
        msgpack_pack_uint64(PACKER(out), value);
}

void lstep_pack_int(lstep_buffer *out, int64_t value)
{
    msgpack_pack_int64(PACKER(out), value);
}

void lstep_pack_bytes(lstep_buffer *out, lstep_bytes bytes)
{
    msgpack_pack_bin(PACKER(out), bytes.size);
    (void)write_to_buffer(out, (const char *)bytes.data, bytes.size);
}

void lstep_pack_extension(lstep_buffer *out, uint64_t type, lstep_bytes bytes)
{
    msgpack_pack_ext(PACKER(out), bytes.size, (int8_t)type);
    (void)write_to_buffer(out, (const char *)bytes.data, bytes.size);
}

void lstep_pack_text(lstep_buffer *out, const char *text)
{
    msgpack_pack_str(PACKER(out), strlen(text));
    (void)write_to_buffer(out, text, strlen(text));
}

void lstep_pack_ids(lstep_buffer *out, const lstep_id *ids, size_t count)
{
    lstep_pack_array(out, count);
    lstep_id previous = 0;
    for (size_t i = 0; i < count; i++) {
        lstep_pack_int(out, (int64_t)ids[i] - (int64_t)previous);
        previous = ids[i];
    }
}
