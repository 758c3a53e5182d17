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

#define PACKER(out) (&(msgpack_packer){out, write_to_buffer})

void lstep_pack_array(lstep_buffer *out, size_t count)
{
    msgpack_pack_array(PACKER(out), count);
}

void lstep_pack_uint(lstep_buffer *out, uint64_t value)
{
    msgpack_pack_uint64(PACKER(out), value);
}

void lstep_pack_int(lstep_buffer *out, int64_t value)
{
    msgpack_pack_int64(PACKER(out), value);
}

void lstep_pack_bytes(lstep_buffer *out, lstep_bytes bytes)
{
    msgpack_pack_bin_with_body(PACKER(out), bytes.data, bytes.size);
}

void lstep_pack_text(lstep_buffer *out, const char *text)
{
    msgpack_pack_str_with_body(PACKER(out), text, strlen(text));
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
