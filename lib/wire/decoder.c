#include "wire/decoder.h"

#include "match/content_list.h"

void lstep_decoder_free(lstep_decoder *decoder)
{
    const lstep_allocator *allocator = decoder->parser.allocator;
    lstep_parser_free(&decoder->parser);
    lstep_free(allocator, decoder->commands.items);
    lstep_free(allocator, decoder->refs.items);
    lstep_free(allocator, decoder->forward_refs.items);
    lstep_free(allocator, decoder->players.items);
    lstep_free(allocator, decoder->peers.items);
    lstep_free(allocator, decoder->sides.items);
    *decoder = (lstep_decoder){.parser.allocator = allocator};
}

lstep_result lstep_decoded(lstep_codec *codec)
{
    if (lstep_codec_finish(codec))
        return LSTEP_OK;
    return codec->in.parser->out_of_memory ? LSTEP_ERR_MEMORY : LSTEP_ERR_PROTOCOL;
}

void lstep_code_peers(lstep_codec *codec, lstep_decoder *decoder, const lstep_peer **peers,
                      size_t *count)
{
    *count = lstep_code_length(codec, *count, LSTEP_MEMBERS_MAX);
    if (decoder) {
        if (!lstep_code_allocated(codec,
                                  LSTEP_RESERVE(decoder->parser.allocator, decoder->peers, *count)))
            *count = 0;
        *peers = decoder->peers.items;
    }
    for (size_t i = 0; i < *count; i++) {
        lstep_peer peer = decoder ? 0 : (*peers)[i];
        LSTEP_CODE_PEER(codec, peer);
        if (decoder)
            decoder->peers.items[i] = peer;
    }
}

void lstep_code_profile(lstep_codec *codec, lstep_profile *profile)
{
    lstep_code_key(codec, &profile->key);
    LSTEP_CODE_U64(codec, profile->run);
    lstep_code_address(codec, &profile->address);
    LSTEP_CODE(codec, profile->own_port, UINT16_MAX);
    LSTEP_CODE_FLAG(codec, profile->observer);
    LSTEP_CODE_FLAG(codec, profile->keeps_identity);
    LSTEP_CODE_FLAG(codec, profile->takes_over);
    lstep_code_text(codec, profile->name, sizeof profile->name);
}

void lstep_code_options(lstep_codec *codec, lstep_start_options *options)
{
    LSTEP_CODE(codec, options->mode, LSTEP_MODE_CLOCK);
    LSTEP_CODE_U32(codec, options->turn_us);
    LSTEP_CODE_U32(codec, options->turn_deadline_ms);
    LSTEP_CODE(codec, options->first_id, LSTEP_ID_DERIVED_MIN);
    LSTEP_CODE_U64(codec, options->seed);
    LSTEP_CODE_U32(codec, options->load_deadline_ms);
    LSTEP_CODE_U32(codec, options->hint_peers_max);
}

static void code_sides(lstep_codec *codec, lstep_decoder *decoder, lstep_request *request)
{
    request->side_count = lstep_code_length(codec, request->side_count, LSTEP_SIDES_MAX);
    if (decoder) {
        if (!lstep_code_allocated(codec, LSTEP_RESERVE(decoder->parser.allocator, decoder->sides,
                                                       request->side_count)))
            request->side_count = 0;
        request->sides = decoder->sides.items;
    }
    for (size_t i = 0; i < request->side_count; i++) {
        lstep_side side = decoder ? (lstep_side){0} : request->sides[i];
        lstep_code_player(codec, &side.player);
        LSTEP_CODE(codec, side.flags, LSTEP_SIDE_FLAGS);
        if (decoder)
            decoder->sides.items[i] = side;
    }
}

void lstep_code_request(lstep_codec *codec, lstep_decoder *decoder, lstep_request *request)
{
    LSTEP_CODE(codec, request->type, LSTEP_REQUEST_TYPES - 1);
    switch (request->type) {
    case LSTEP_REQUEST_SIDES:
        code_sides(codec, decoder, request);
        break;
    case LSTEP_REQUEST_SETTINGS:
        lstep_code_bytes(codec, &request->bytes, LSTEP_SETTINGS_BYTES_CEILING);
        break;
    case LSTEP_REQUEST_CONTENT:
        lstep_code_bytes(codec, &request->bytes, LSTEP_CONTENT_LIST_BYTES_MAX);
        break;
    case LSTEP_REQUEST_PEER_DATA:
        lstep_code_bytes(codec, &request->bytes, LSTEP_PEER_DATA_MAX);
        break;
    case LSTEP_REQUEST_START:
        lstep_code_options(codec, &request->options);
        break;
    case LSTEP_REQUEST_CLAIM:
    case LSTEP_REQUEST_RELEASE:
    case LSTEP_REQUEST_READY:
    case LSTEP_REQUEST_LOADED:
    case LSTEP_REQUEST_KICK:
    case LSTEP_REQUEST_FINISH:
    case LSTEP_REQUEST_PAUSE:
    case LSTEP_REQUEST_SPEED:
    case LSTEP_REQUEST_APPOINT:
    case LSTEP_REQUEST_HOST:
    case LSTEP_REQUEST_LEAVE:
    case LSTEP_REQUEST_RESET:
    case LSTEP_REQUEST_REPAIRED:
    case LSTEP_REQUEST_CLEAR_READY:
    case LSTEP_REQUEST_JOINABLE:
    case LSTEP_REQUEST_ALLOW_PAUSE:
    case LSTEP_REQUEST_FORBID_PAUSE:
    case LSTEP_REQUEST_RENEW_INVITE:
    case LSTEP_REQUEST_PREDICT:
        LSTEP_CODE_COUNTER(codec, request->value);
        break;
    }
}
