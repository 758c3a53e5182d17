/* Reads MessagePack from strangers. A wrong type, a value out of range or a missing value sets the
 * parser's `bad` and gives zero, so a decoder reads straight on and checks once. */
#ifndef LSTEP_WIRE_READER_H
#define LSTEP_WIRE_READER_H

#include "base/buffer.h"

typedef struct lstep_parser {
    const lstep_allocator *allocator;
    struct msgpack_zone *zone;
    bool bad;
    bool out_of_memory; /* Comes with `bad`. */
} lstep_parser;

/* The values of one array, from first to last. */
typedef struct lstep_reader {
    lstep_parser *parser;
    const struct msgpack_object *next;
    size_t left;
} lstep_reader;

/* Parses bytes that are exactly one array. What is read points into the bytes and the parser, so it
 * lasts until the next parse. A zero parser, with the allocator set, is ready for use. */
lstep_reader lstep_parse(lstep_parser *parser, lstep_bytes bytes);
void lstep_parser_free(lstep_parser *parser);

uint64_t lstep_read_uint(lstep_reader *reader, uint64_t max);
uint32_t lstep_read_u32(lstep_reader *reader);
int64_t lstep_read_int(lstep_reader *reader);
bool lstep_read_flag(lstep_reader *reader);
lstep_bytes lstep_read_bytes(lstep_reader *reader, size_t size_max);
/* An extension, whose type is a number from 0 to 127. */
lstep_bytes lstep_read_extension(lstep_reader *reader, size_t size_max, uint64_t *type);
void lstep_read_exactly(lstep_reader *reader, void *bytes, size_t size);
/* Plain text alone, copied with a terminator into `capacity` bytes. */
void lstep_read_text(lstep_reader *reader, char *text, size_t capacity);
lstep_reader lstep_read_array(lstep_reader *reader, size_t count_max);
bool lstep_reader_at_array(const lstep_reader *reader);
bool lstep_reader_at_extension(const lstep_reader *reader);
bool lstep_reader_at_number(const lstep_reader *reader);

/* One of an array written by lstep_pack_ids(); it must be below `end`. */
lstep_id lstep_read_id_after(lstep_reader *reader, lstep_id previous, lstep_id end);

/* For checks that the decoder makes itself. */
void lstep_read_require(lstep_reader *reader, bool holds);
/* Passes on the outcome of an allocation, and records a failure. */
bool lstep_read_allocated(lstep_reader *reader, bool allocated);

/* True while values are left and nothing has been wrong. */
static inline bool lstep_reader_more(const lstep_reader *reader)
{
    return reader->left && !reader->parser->bad;
}

/* True if nothing has been wrong and every value has been read. */
bool lstep_reader_finish(lstep_reader *reader);

#endif
