#include "wire/entries.h"

static void code_turn(lstep_codec *codec, lstep_decoder *decoder, lstep_entry *turn)
{
    if (turn->type == LSTEP_ENTRY_TURN_WITH_IDS)
        LSTEP_CODE(codec, turn->first_id, LSTEP_ID_DERIVED_MIN);
    if (decoder)
        lstep_read_turn(&codec->in, decoder, turn);
    else
        lstep_write_turn(codec, turn);
}

static void code_entry(lstep_codec *codec, lstep_decoder *decoder, lstep_entry *entry)
{
    LSTEP_CODE(codec, entry->type, LSTEP_ENTRY_TYPES - 1);
    switch (entry->type) {
    case LSTEP_ENTRY_TURN:
    case LSTEP_ENTRY_TURN_WITH_IDS:
        code_turn(codec, decoder, entry);
        break;
    case LSTEP_ENTRY_ADMIT:
        lstep_code_profile(codec, &entry->profile);
        lstep_code_address(codec, &entry->seen);
        lstep_code_packed_addresses(codec, &entry->addresses);
        break;
    case LSTEP_ENTRY_ADDRESSES:
        LSTEP_CODE_PEER(codec, entry->peer);
        lstep_code_address(codec, &entry->seen);
        lstep_code_packed_addresses(codec, &entry->addresses);
        break;
    case LSTEP_ENTRY_REACH:
        LSTEP_CODE_PEER(codec, entry->peer);
        LSTEP_CODE_U32(codec, entry->unreached);
        break;
    case LSTEP_ENTRY_INVITE:
        lstep_code_invite(codec, &entry->invite);
        break;
    case LSTEP_ENTRY_VOTERS:
        lstep_code_peers(codec, decoder, &entry->peers, &entry->peer_count);
        break;
    case LSTEP_ENTRY_VOTERS_DONE:
        break;
    case LSTEP_ENTRY_RETURN:
    case LSTEP_ENTRY_LAPSE:
        lstep_code_player(codec, &entry->player);
        break;
    case LSTEP_ENTRY_DESYNC:
        LSTEP_CODE_COUNTER(codec, entry->turn);
        lstep_code_text(codec, entry->section, sizeof entry->section);
        LSTEP_CODE_FLAG(codec, entry->by_majority);
        LSTEP_CODE_U64(codec, entry->right_hash);
        LSTEP_CODE_U64(codec, entry->wrong_hash);
        lstep_code_peers(codec, decoder, &entry->peers, &entry->peer_count);
        break;
    case LSTEP_ENTRY_REQUEST:
        LSTEP_CODE_PEER(codec, entry->peer);
        LSTEP_CODE_COUNTER(codec, entry->skipped);
        lstep_code_request(codec, decoder, &entry->request);
        break;
    case LSTEP_ENTRY_DEPART:
        LSTEP_CODE_PEER(codec, entry->peer);
        LSTEP_CODE_RESULT(codec, entry->end_reason);
        LSTEP_CODE_FLAG(codec, entry->silent);
        break;
    case LSTEP_ENTRY_PRESENCE:
        LSTEP_CODE_PEER(codec, entry->peer);
        LSTEP_CODE_FLAG(codec, entry->silent);
        break;
    case LSTEP_ENTRY_EPOCH:
        LSTEP_CODE_PEER(codec, entry->peer);
        LSTEP_CODE_U64(codec, entry->epoch);
        LSTEP_CODE_U64(codec, entry->fork_lineage);
        LSTEP_CODE_U64(codec, entry->fork_match_id);
        LSTEP_CODE_FLAG(codec, entry->unasked);
        break;
    case LSTEP_ENTRY_HANDOVER:
        LSTEP_CODE_PEER(codec, entry->peer);
        LSTEP_CODE_FLAG(codec, entry->leaving);
        LSTEP_CODE_FLAG(codec, entry->has_commands);
        break;
    case LSTEP_ENTRY_READMIT:
        LSTEP_CODE_PEER(codec, entry->peer);
        break;
    case LSTEP_ENTRY_FLOOR:
        LSTEP_CODE_PEER(codec, entry->peer);
        LSTEP_CODE_COUNTER(codec, entry->floor);
        break;
    }
}

bool lstep_entry_encode(lstep_buffer *out, const lstep_entry *entry)
{
    lstep_entry fields = *entry;
    lstep_codec codec = lstep_codec_writer(out);
    code_entry(&codec, NULL, &fields);
    return lstep_codec_finish(&codec);
}

lstep_result lstep_entry_decode(lstep_decoder *decoder, lstep_bytes bytes, lstep_entry *entry)
{
    *entry = (lstep_entry){0};
    lstep_codec codec = lstep_codec_reader(&decoder->parser, bytes);
    code_entry(&codec, decoder, entry);
    return lstep_decoded(&codec);
}
