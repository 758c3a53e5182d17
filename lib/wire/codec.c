#include "wire/codec.h"

#include <lockstep/players.h>

lstep_codec lstep_codec_writer(lstep_buffer *out)
{
    lstep_buffer_clear(out);
    lstep_pack_array(out, 0);
    return (lstep_codec){.out = out};
}

bool lstep_codec_finish(lstep_codec *codec)
{
    lstep_buffer *out = codec->out;
    if (!out)
        return lstep_reader_finish(&codec->in);

    /* Only now is the count known. Its header is packed at the end, then moved to the front. */
    const size_t end = out->size;
    lstep_pack_array(out, codec->count);
    if (out->failed)
        return false;
    uint8_t header[8];
    const size_t header_size = out->size - end;
    memcpy(header, out->data + end, header_size);
    if (header_size > 1)
        memmove(out->data + header_size, out->data + 1, end - 1);
    memcpy(out->data, header, header_size);
    out->size--;
    return true;
}

size_t lstep_code_length(lstep_codec *codec, size_t length, size_t max)
{
    return lstep_code(codec, length, lstep_min(max, codec->in.left));
}

void lstep_code_player(lstep_codec *codec, lstep_player *player)
{
    *player = LSTEP_PLAYER_PLAYABLE_MIN +
              (lstep_player)lstep_code(codec, (uint64_t)(*player - LSTEP_PLAYER_PLAYABLE_MIN),
                                       LSTEP_PLAYER_END - LSTEP_PLAYER_PLAYABLE_MIN - 1);
}

void lstep_code_bytes(lstep_codec *codec, lstep_bytes *bytes, size_t size_max)
{
    codec->count++;
    if (codec->out)
        lstep_pack_bytes(codec->out, *bytes);
    else
        *bytes = lstep_read_bytes(&codec->in, size_max);
}

void lstep_code_text(lstep_codec *codec, char *text, size_t capacity)
{
    codec->count++;
    if (codec->out)
        lstep_pack_text(codec->out, text);
    else
        lstep_read_text(&codec->in, text, capacity);
}

void lstep_code_exactly(lstep_codec *codec, void *bytes, size_t size)
{
    codec->count++;
    if (codec->out)
        lstep_pack_bytes(codec->out, (lstep_bytes){bytes, size});
    else
        lstep_read_exactly(&codec->in, bytes, size);
}

void lstep_code_key(lstep_codec *codec, lstep_key *key)
{
    lstep_code_exactly(codec, key->bytes, sizeof key->bytes);
}

void lstep_code_address(lstep_codec *codec, lstep_address *address)
{
    lstep_packed_addresses packed;
    lstep_bytes bytes = codec->out ? lstep_addresses_pack(address, 1, &packed) : (lstep_bytes){0};
    lstep_code_bytes(codec, &bytes, 1 + LSTEP_TRANSPORT_ADDRESS_MAX);
    if (codec->out)
        return;
    lstep_addresses read = {0};
    lstep_read_require(&codec->in, lstep_addresses_unpack(bytes, &read) && read.count <= 1);
    *address = read.items[0];
}

void lstep_code_packed_addresses(lstep_codec *codec, lstep_bytes *packed)
{
    lstep_code_bytes(codec, packed, LSTEP_PACKED_ADDRESSES_MAX);
    if (!codec->out)
        lstep_read_require(&codec->in, lstep_addresses_unpack(*packed, &(lstep_addresses){0}));
}

void lstep_code_introduction(lstep_codec *codec, lstep_introduction *introduction)
{
    LSTEP_CODE_U64(codec, introduction->token);
    LSTEP_CODE_FLAG(codec, introduction->is_answer);
    LSTEP_CODE_FLAG(codec, introduction->wants_punches);
    LSTEP_CODE_FLAG(codec, introduction->wants_relay_punches);
    lstep_code_packed_addresses(codec, &introduction->addresses);
}

void lstep_code_invite(lstep_codec *codec, lstep_invite *invite)
{
    lstep_code_exactly(codec, &invite->id, sizeof invite->id);
    LSTEP_CODE(codec, invite->secret, (UINT64_C(1) << LSTEP_INVITE_SECRET_BITS) - 1);
}

void lstep_code_log_end(lstep_codec *codec, lstep_log_end *end)
{
    LSTEP_CODE_U64(codec, end->epoch);
    LSTEP_CODE_COUNTER(codec, end->index);
}

bool lstep_code_require(lstep_codec *codec, bool holds)
{
    if (!codec->out)
        lstep_read_require(&codec->in, holds);
    return lstep_codec_sound(codec);
}

bool lstep_code_allocated(lstep_codec *codec, bool allocated)
{
    if (!codec->out)
        (void)lstep_read_allocated(&codec->in, allocated);
    return lstep_codec_sound(codec);
}
