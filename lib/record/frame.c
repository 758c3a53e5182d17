#include "record/frame.h"

#include "wire/packer.h"

#include <string.h>

enum { LENGTH_BYTES_MAX = 5, MORE = 0x80 };

static size_t length_width(size_t size)
{
    size_t width = 1;
    while (size >>= 7)
        width++;
    return width;
}

static void put_length(uint8_t *at, size_t size)
{
    for (; size >= MORE; size >>= 7)
        *at++ = (uint8_t)(size | MORE);
    *at = (uint8_t)size;
}

size_t lstep_frame_begin(lstep_buffer *out)
{
    (void)lstep_buffer_extend(out, 1); /* Most lengths need no more. */
    return out->size;
}

void lstep_frame_end(lstep_buffer *out, size_t begun)
{
    const size_t size = out->size - begun;
    const size_t extra = length_width(size) - 1;
    if (!lstep_buffer_extend(out, extra))
        return;
    if (extra)
        memmove(out->data + begun + extra, out->data + begun, size);
    put_length(out->data + begun - 1, size);
}

size_t lstep_record_begin(lstep_buffer *out, size_t field_count)
{
    const size_t begun = lstep_frame_begin(out);
    lstep_pack_array(out, field_count);
    return begun;
}

void lstep_frame_length(lstep_buffer *out, size_t size)
{
    uint8_t *at = lstep_buffer_extend(out, length_width(size));
    if (at)
        put_length(at, size);
}

bool lstep_frame_take(lstep_bytes *rest, lstep_bytes *frame)
{
    uint64_t size = 0;
    for (size_t width = 1; width <= lstep_min(rest->size, LENGTH_BYTES_MAX); width++) {
        const uint8_t byte = rest->data[width - 1];
        size |= (uint64_t)(byte & (MORE - 1)) << 7 * (width - 1);
        if (byte & MORE)
            continue;
        if (size > rest->size - width)
            break;
        *frame = (lstep_bytes){rest->data + width, (size_t)size};
        *rest = (lstep_bytes){frame->data + size, rest->size - width - frame->size};
        return true;
    }
    *frame = (lstep_bytes){0};
    return false;
}

lstep_reader lstep_record_take(lstep_parser *parser, lstep_bytes *rest)
{
    lstep_bytes record;
    if (!parser->bad && lstep_frame_take(rest, &record) && record.size <= LSTEP_RECORD_BYTES_MAX)
        return lstep_parse(parser, record);
    parser->bad = true;
    return (lstep_reader){.parser = parser};
}

lstep_result lstep_record_verdict(lstep_parser *parser)
{
    const lstep_result fault = parser->out_of_memory ? LSTEP_ERR_MEMORY : LSTEP_ERR_DAMAGED;
    const lstep_result result = parser->bad ? fault : LSTEP_OK;
    parser->bad = parser->out_of_memory = false;
    return result;
}
