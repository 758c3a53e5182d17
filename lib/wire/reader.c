#include "wire/reader.h"

#include "base/text.h"
#include "wire/walk.h"

#include <msgpack.h>
#include <string.h>

/* Enough for any datagram and most turns; msgpack-c adds chunks, until the next parse, for more. */
enum { ZONE_BYTES = 48 * 1024 };

static bool prepare_zone(lstep_parser *parser)
{
    if (parser->zone) {
        msgpack_zone_clear(parser->zone);
        return true;
    }
    parser->zone = lstep_alloc_zeroed(parser->allocator, sizeof *parser->zone);
    if (parser->zone && !msgpack_zone_init(parser->zone, ZONE_BYTES)) {
        lstep_free(parser->allocator, parser->zone);
        parser->zone = NULL;
    }
    return parser->zone != NULL;
}

lstep_reader lstep_parse(lstep_parser *parser, lstep_bytes bytes)
{
    parser->out_of_memory = !prepare_zone(parser);
    msgpack_object root;
    size_t offset = 0;
    msgpack_unpack_return unpacked = MSGPACK_UNPACK_PARSE_ERROR;
    if (!parser->out_of_memory && lstep_walk_is_sound(bytes))
        unpacked =
            msgpack_unpack((const char *)bytes.data, bytes.size, &offset, parser->zone, &root);
    /* The walk has ruled out deep nesting, for which msgpack-c gives the same code. */
    parser->out_of_memory |= unpacked == MSGPACK_UNPACK_NOMEM_ERROR;
    parser->bad = unpacked != MSGPACK_UNPACK_SUCCESS || root.type != MSGPACK_OBJECT_ARRAY;
    if (parser->bad)
        return (lstep_reader){.parser = parser};
    return (lstep_reader){parser, root.via.array.ptr, root.via.array.size};
}

void lstep_parser_free(lstep_parser *parser)
{
    if (parser->zone)
        msgpack_zone_destroy(parser->zone);
    lstep_free(parser->allocator, parser->zone);
    parser->zone = NULL;
}

void lstep_read_require(lstep_reader *reader, bool holds)
{
    if (!holds)
        reader->parser->bad = true;
}

bool lstep_read_allocated(lstep_reader *reader, bool allocated)
{
    if (!allocated)
        reader->parser->bad = reader->parser->out_of_memory = true;
    return allocated;
}

static const msgpack_object *take(lstep_reader *reader, msgpack_object_type type)
{
    if (!reader->left || reader->next->type != type) {
        reader->parser->bad = true;
        return NULL;
    }
    reader->left--;
    return reader->next++;
}

uint64_t lstep_read_uint(lstep_reader *reader, uint64_t max)
{
    const msgpack_object *value = take(reader, MSGPACK_OBJECT_POSITIVE_INTEGER);
    if (value && value->via.u64 <= max)
        return value->via.u64;
    reader->parser->bad = true;
    return 0;
}

uint32_t lstep_read_u32(lstep_reader *reader)
{
    return (uint32_t)lstep_read_uint(reader, UINT32_MAX);
}

int64_t lstep_read_int(lstep_reader *reader)
{
    if (reader->left && reader->next->type == MSGPACK_OBJECT_NEGATIVE_INTEGER) {
        reader->left--;
        return reader->next++->via.i64;
    }
    return (int64_t)lstep_read_uint(reader, INT64_MAX);
}

bool lstep_read_flag(lstep_reader *reader)
{
    return lstep_read_uint(reader, 1);
}

lstep_bytes lstep_read_bytes(lstep_reader *reader, size_t size_max)
{
    const msgpack_object *value = take(reader, MSGPACK_OBJECT_BIN);
    if (value && value->via.bin.size <= size_max)
        return (lstep_bytes){(const uint8_t *)value->via.bin.ptr, value->via.bin.size};
    reader->parser->bad = true;
    return (lstep_bytes){0};
}

lstep_bytes lstep_read_extension(lstep_reader *reader, size_t size_max, uint64_t *type)
{
    const msgpack_object *value = take(reader, MSGPACK_OBJECT_EXT);
    if (value && value->via.ext.size <= size_max && value->via.ext.type >= 0) {
        *type = (uint8_t)value->via.ext.type;
        return (lstep_bytes){(const uint8_t *)value->via.ext.ptr, value->via.ext.size};
    }
    reader->parser->bad = true;
    return (lstep_bytes){0};
}

bool lstep_reader_at_extension(const lstep_reader *reader)
{
    return reader->left && reader->next->type == MSGPACK_OBJECT_EXT;
}

void lstep_read_exactly(lstep_reader *reader, void *bytes, size_t size)
{
    const lstep_bytes value = lstep_read_bytes(reader, size);
    lstep_read_require(reader, value.size == size);
    memset(bytes, 0, size);
    lstep_copy(bytes, value.data, value.size);
}

void lstep_read_text(lstep_reader *reader, char *text, size_t capacity)
{
    const msgpack_object *value = take(reader, MSGPACK_OBJECT_STR);
    text[0] = '\0';
    if (!value || value->via.str.size >= capacity ||
        !lstep_text_is_plain(value->via.str.ptr, value->via.str.size)) {
        reader->parser->bad = true;
        return;
    }
    lstep_copy(text, value->via.str.ptr, value->via.str.size);
    text[value->via.str.size] = '\0';
}

lstep_reader lstep_read_array(lstep_reader *reader, size_t count_max)
{
    const msgpack_object *value = take(reader, MSGPACK_OBJECT_ARRAY);
    if (value && value->via.array.size <= count_max)
        return (lstep_reader){reader->parser, value->via.array.ptr, value->via.array.size};
    reader->parser->bad = true;
    return (lstep_reader){.parser = reader->parser};
}

bool lstep_reader_at_array(const lstep_reader *reader)
{
    return reader->left && reader->next->type == MSGPACK_OBJECT_ARRAY;
}

bool lstep_reader_at_number(const lstep_reader *reader)
{
    return reader->left && (reader->next->type == MSGPACK_OBJECT_POSITIVE_INTEGER ||
                            reader->next->type == MSGPACK_OBJECT_NEGATIVE_INTEGER);
}

lstep_id lstep_read_id_after(lstep_reader *reader, lstep_id previous, lstep_id end)
{
    const lstep_id id = previous + (uint64_t)lstep_read_int(reader);
    lstep_read_require(reader, id < end);
    return id < end ? id : LSTEP_ID_NONE;
}

bool lstep_reader_finish(lstep_reader *reader)
{
    lstep_read_require(reader, !reader->left);
    return !reader->parser->bad;
}
