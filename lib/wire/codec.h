/* One flat MessagePack array, read or written by the same lines, so that the two cannot drift
 * apart. Each call writes the field, or reads it and checks its range. */
#ifndef LSTEP_WIRE_CODEC_H
#define LSTEP_WIRE_CODEC_H

#include "base/invite.h"
#include "match/history.h"
#include "wire/packer.h"
#include "wire/reader.h"

typedef struct lstep_codec {
    lstep_buffer *out; /* Null when reading. */
    size_t count;
    lstep_reader in;
} lstep_codec;

/* Empties `out` first. */
lstep_codec lstep_codec_writer(lstep_buffer *out);

static inline lstep_codec lstep_codec_reader(lstep_parser *parser, lstep_bytes bytes)
{
    return (lstep_codec){.in = lstep_parse(parser, bytes)};
}

/* False if memory ran out, or if what was read was wrong or had more in it. */
bool lstep_codec_finish(lstep_codec *codec);

static inline bool lstep_codec_sound(const lstep_codec *codec)
{
    return codec->out || !codec->in.parser->bad;
}

/* Returns the value written or read. */
static inline uint64_t lstep_code(lstep_codec *codec, uint64_t value, uint64_t max)
{
    if (!codec->out)
        return lstep_read_uint(&codec->in, max);
    codec->count++;
    lstep_pack_uint(codec->out, value);
    return value;
}

#define LSTEP_CODE(codec, field, max)                                                              \
    ((field) = (LSTEP_TYPEOF(field))lstep_code(codec, (uint64_t)(field), max))
#define LSTEP_CODE_FLAG(codec, field) LSTEP_CODE(codec, field, 1)
#define LSTEP_CODE_U32(codec, field) LSTEP_CODE(codec, field, UINT32_MAX)
#define LSTEP_CODE_U64(codec, field) LSTEP_CODE(codec, field, UINT64_MAX)
/* For what only ever counts up: with this bound no sum overflows. */
#define LSTEP_CODE_COUNTER(codec, field) LSTEP_CODE(codec, field, (UINT64_C(1) << 53) - 1)

/* The length of the list that follows; never more than the values that are left. */
size_t lstep_code_length(lstep_codec *codec, size_t length, size_t max);

/* A player from 128 to 511, less 128 so that the playable ones take one byte. */
void lstep_code_player(lstep_codec *codec, lstep_player *player);
void lstep_code_bytes(lstep_codec *codec, lstep_bytes *bytes, size_t size_max);
void lstep_code_text(lstep_codec *codec, char *text, size_t capacity);
void lstep_code_exactly(lstep_codec *codec, void *bytes, size_t size);
void lstep_code_key(lstep_codec *codec, lstep_key *key);
void lstep_code_address(lstep_codec *codec, lstep_address *address);
void lstep_code_packed_addresses(lstep_codec *codec, lstep_bytes *packed);
void lstep_code_introduction(lstep_codec *codec, lstep_introduction *introduction);
void lstep_code_invite(lstep_codec *codec, lstep_invite *invite);
void lstep_code_log_end(lstep_codec *codec, lstep_log_end *end);

/* Whether optional fields follow: when writing, `wanted`. */
static inline bool lstep_code_more(const lstep_codec *codec, bool wanted)
{
    return codec->out ? wanted : lstep_reader_more(&codec->in);
}

/* Both do nothing when writing, and return whether all is still well. */
bool lstep_code_require(lstep_codec *codec, bool holds);
bool lstep_code_allocated(lstep_codec *codec, bool allocated);

#endif
