#include "wire/packets.h"

static void code_join(lstep_codec *codec, lstep_join_packet *join)
{
    LSTEP_CODE_U32(codec, join->version);
    if (!codec->out && join->version != LSTEP_PROTOCOL_VERSION) {
        codec->in.left = 0;
        return;
    }
    lstep_code_text(codec, join->game, sizeof join->game);
    lstep_code_profile(codec, &join->profile);
    LSTEP_CODE_U32(codec, join->round_trip_us);
    LSTEP_CODE_U64(codec, join->invite_secret);
    lstep_code_packed_addresses(codec, &join->addresses);
}

static void code_items(lstep_codec *codec, lstep_flow *flow)
{
    LSTEP_CODE_COUNTER(codec, flow->first);
    (void)lstep_code_require(codec, flow->first > 0);
    if (!codec->out) {
        flow->items = codec->in;
        flow->count = codec->in.left;
    }
    for (size_t i = 0; i < flow->count && lstep_codec_sound(codec); i++) {
        lstep_bytes item =
            codec->out ? lstep_queue_bytes(flow->source, flow->first + i, 0) : (lstep_bytes){0};
        lstep_code_bytes(codec, &item, SIZE_MAX);
    }
}

static void code_flow(lstep_codec *codec, lstep_flow *flow)
{
    LSTEP_CODE_U32(codec, flow->token);
    LSTEP_CODE(codec, flow->serial, UINT16_MAX);
    LSTEP_CODE_U32(codec, flow->stamp_us);
    LSTEP_CODE_U32(codec, flow->echo_us);
    LSTEP_CODE_U32(codec, flow->held_us);
    const uint64_t health =
        lstep_code(codec, (uint64_t)flow->loss * 2 + flow->gap, LSTEP_LOSS_SCALE * 2 + 1);
    flow->loss = (uint8_t)(health / 2);
    flow->gap = health % 2;
    LSTEP_CODE_COUNTER(codec, flow->ack);
    LSTEP_CODE_COUNTER(codec, flow->commit_index);
    code_items(codec, flow);
}

static void code_waiting(lstep_codec *codec, lstep_wait_list *waiting)
{
    LSTEP_CODE_U32(codec, waiting->round);
    LSTEP_CODE_COUNTER(codec, waiting->turn);
    LSTEP_CODE_U32(codec, waiting->deadline_ms);
    LSTEP_CODE_FLAG(codec, waiting->loading);
    lstep_bytes players = {waiting->players, sizeof waiting->players};
    lstep_code_bytes(codec, &players, sizeof waiting->players);
    if (!codec->out)
        lstep_copy(waiting->players, players.data, players.size);
}

static void code_snapshot_mark(lstep_codec *codec, lstep_snapshot_mark *mark)
{
    LSTEP_CODE_COUNTER(codec, mark->index);
    LSTEP_CODE_COUNTER(codec, mark->next_turn);
}

static void code_pings(lstep_codec *codec, lstep_pings *pings)
{
    LSTEP_CODE_U32(codec, pings->between_players_us);
    LSTEP_CODE_U32(codec, pings->between_peers_us);
    LSTEP_CODE_COUNTER(codec, pings->next_turn);
    code_snapshot_mark(codec, &pings->snapshot);
    LSTEP_CODE_COUNTER(codec, pings->kept_index);
    LSTEP_CODE_U32(codec, pings->content_list_id);
    pings->count = lstep_code_length(codec, pings->count, LSTEP_PINGS_MAX);
    for (size_t i = 0; i < pings->count; i++) {
        LSTEP_CODE_PEER(codec, pings->peers[i]);
        LSTEP_CODE_U32(codec, pings->round_trips_us[i]);
        LSTEP_CODE_U32(codec, pings->lags_turns[i]);
        LSTEP_CODE_U32(codec, pings->content_bytes_missing[i]);
    }
}

static void code_envelope(lstep_codec *codec, lstep_envelope *envelope)
{
    LSTEP_CODE_U64(codec, envelope->lineage);
    LSTEP_CODE_PEER(codec, envelope->from);
    LSTEP_CODE_PEER(codec, envelope->to);
    LSTEP_CODE_U32(codec, envelope->stamp_us);
    LSTEP_CODE_U32(codec, envelope->echo_us);
    LSTEP_CODE_U32(codec, envelope->held_us);
}

static void code_refuse(lstep_codec *codec, lstep_refuse_packet *refuse)
{
    LSTEP_CODE_RESULT(codec, refuse->result);
    lstep_code_bytes(codec, &refuse->text, LSTEP_FAILURE_TEXT_BYTES);
}

static void code_welcome(lstep_codec *codec, lstep_welcome_packet *welcome)
{
    LSTEP_CODE_PEER(codec, welcome->peer);
    lstep_code_bytes(codec, &welcome->state, SIZE_MAX);
}

static void code_compressed(lstep_codec *codec, lstep_compressed_packet *compressed)
{
    LSTEP_CODE(codec, compressed->size, LSTEP_COMPRESSED_BYTES_MAX);
    lstep_code_bytes(codec, &compressed->bytes, SIZE_MAX);
}

static void code_forward(lstep_codec *codec, lstep_forward_packet *forward)
{
    LSTEP_CODE_U32(codec, forward->token);
    LSTEP_CODE_COUNTER(codec, forward->index);
    LSTEP_CODE_PEER(codec, forward->head.from);
    LSTEP_CODE_U64(codec, forward->head.run);
    LSTEP_CODE_COUNTER(codec, forward->head.number);
    LSTEP_CODE_COUNTER(codec, forward->head.ordinal);
    LSTEP_CODE_FLAG(codec, forward->head.skipped);
    lstep_code_bytes(codec, &forward->bytes, LSTEP_MESSAGE_BYTES_CEILING);
}

static void code_receipt(lstep_codec *codec, lstep_receipt_packet *receipt)
{
    LSTEP_CODE_U32(codec, receipt->token);
    LSTEP_CODE_COUNTER(codec, receipt->index);
}

static void code_delivered(lstep_codec *codec, lstep_delivered_packet *delivered)
{
    LSTEP_CODE_COUNTER(codec, delivered->number);
    LSTEP_CODE_FLAG(codec, delivered->skipped);
}

static void code_follow(lstep_codec *codec, lstep_follow_packet *follow)
{
    LSTEP_CODE_U32(codec, follow->token);
    LSTEP_CODE_U64(codec, follow->promised);
    lstep_code_log_end(codec, &follow->log_end);
    LSTEP_CODE_FLAG(codec, follow->copying);
}

static void code_sync(lstep_codec *codec, lstep_sync_packet *sync)
{
    LSTEP_CODE_U32(codec, sync->token);
    LSTEP_CODE_U64(codec, sync->epoch);
    LSTEP_CODE(codec, sync->result, LSTEP_SYNC_RESTART);
    LSTEP_CODE_COUNTER(codec, sync->cut.first_index);
    LSTEP_CODE_COUNTER(codec, sync->cut.first_turn);
    LSTEP_CODE_COUNTER(codec, sync->cut.first_id);
}

static void code_pre_vote(lstep_codec *codec, lstep_pre_vote_packet *pre_vote)
{
    LSTEP_CODE_U32(codec, pre_vote->token);
    LSTEP_CODE_FLAG(codec, pre_vote->standing);
    LSTEP_CODE_FLAG(codec, pre_vote->forking);
}

static void code_coordinator(lstep_codec *codec, lstep_coordinator_packet *coordinator)
{
    LSTEP_CODE_U64(codec, coordinator->epoch);
    LSTEP_CODE_U64(codec, coordinator->parent);
    LSTEP_CODE_FLAG(codec, coordinator->unasked);
    LSTEP_CODE_PEER(codec, coordinator->peer);
    lstep_code_key(codec, &coordinator->key);
    lstep_code_address(codec, &coordinator->address);
}

static void code_vote(lstep_codec *codec, lstep_vote_packet *vote)
{
    LSTEP_CODE_U32(codec, vote->token);
    LSTEP_CODE_U64(codec, vote->promised);
    lstep_code_log_end(codec, &vote->log_end);
    LSTEP_CODE_FLAG(codec, vote->binding);
}

static void code_removed(lstep_codec *codec, lstep_removed_packet *removed)
{
    LSTEP_CODE_RESULT(codec, removed->end_reason);
    LSTEP_CODE_COUNTER(codec, removed->commit_index);
}

static void code_fetch(lstep_codec *codec, lstep_fetch_packet *fetch)
{
    LSTEP_CODE_U32(codec, fetch->token);
    LSTEP_CODE_COUNTER(codec, fetch->least_index);
    LSTEP_CODE_COUNTER(codec, fetch->held_index);
}

static void code_offer(lstep_codec *codec, lstep_offer_packet *offer)
{
    LSTEP_CODE_U32(codec, offer->token);
    LSTEP_CODE(codec, offer->size, SIZE_MAX / 2);
    lstep_code_bytes(codec, &offer->state, SIZE_MAX);
    lstep_code_exactly(codec, &offer->digest, sizeof offer->digest);
}

static void code_pull(lstep_codec *codec, lstep_pull_packet *pull)
{
    LSTEP_CODE_U32(codec, pull->token);
    LSTEP_CODE(codec, pull->cargo, LSTEP_CARGOES - 1);
    lstep_code_exactly(codec, &pull->digest, sizeof pull->digest);
    LSTEP_CODE_COUNTER(codec, pull->size);
    LSTEP_CODE(codec, pull->offset, pull->size);
}

static void code_status(lstep_codec *codec, lstep_status_packet *status)
{
    LSTEP_CODE_U32(codec, status->round);
    LSTEP_CODE_COUNTER(codec, status->next_turn);
    code_snapshot_mark(codec, &status->snapshot);
    LSTEP_CODE_FLAG(codec, status->is_fetching);
    LSTEP_CODE_COUNTER(codec, status->held_index);
    LSTEP_CODE_COUNTER(codec, status->held_bytes);
    LSTEP_CODE_U32(codec, status->content_list_id);
    LSTEP_CODE_U32(codec, status->content_bytes_missing);
}

static void code_chunk(lstep_codec *codec, lstep_chunk_packet *chunk)
{
    LSTEP_CODE_U32(codec, chunk->token);
    LSTEP_CODE(codec, chunk->size, LSTEP_CHUNK_BYTES);
    lstep_code_bytes(codec, &chunk->bytes, SIZE_MAX);
}

static void code_transfer(lstep_codec *codec, lstep_packet *packet)
{
    switch (packet->type) {
    case LSTEP_PACKET_FETCH:
        code_fetch(codec, &packet->fetch);
        break;
    case LSTEP_PACKET_OFFER:
        code_offer(codec, &packet->offer);
        break;
    case LSTEP_PACKET_CHUNK:
        code_chunk(codec, &packet->chunk);
        break;
    case LSTEP_PACKET_PULL:
        code_pull(codec, &packet->pull);
        break;
    case LSTEP_PACKET_LACK:
    case LSTEP_PACKET_STOP:
        LSTEP_CODE_U32(codec, packet->token);
        break;
    case LSTEP_PACKET_STATUS:
        code_status(codec, &packet->status);
        break;
    default:
        break;
    }
}

static void code_presence(lstep_codec *codec, lstep_packet *packet)
{
    switch (packet->type) {
    case LSTEP_PACKET_REDIRECT:
        lstep_code_key(codec, &packet->redirect.key);
        lstep_code_packed_addresses(codec, &packet->redirect.addresses);
        break;
    case LSTEP_PACKET_ADDRESSES:
        lstep_code_packed_addresses(codec, &packet->addresses);
        break;
    case LSTEP_PACKET_REACH:
        LSTEP_CODE_PEER(codec, packet->reach.next_peer);
        LSTEP_CODE_U32(codec, packet->reach.unreached);
        break;
    case LSTEP_PACKET_INTRODUCE:
        LSTEP_CODE_PEER(codec, packet->introduce.peer);
        lstep_code_introduction(codec, &packet->introduce.introduction);
        break;
    case LSTEP_PACKET_INVITE_KEY:
        lstep_code_exactly(codec, &packet->invite_key.id, sizeof packet->invite_key.id);
        lstep_code_key(codec, &packet->invite_key.seed);
        break;
    default:
        break;
    }
}

static void code_election(lstep_codec *codec, lstep_packet *packet)
{
    switch (packet->type) {
    case LSTEP_PACKET_PRE_VOTE:
        code_pre_vote(codec, &packet->pre_vote);
        break;
    case LSTEP_PACKET_COORDINATOR:
        code_coordinator(codec, &packet->coordinator);
        break;
    case LSTEP_PACKET_REQUEST_VOTE:
        LSTEP_CODE_U64(codec, packet->ballot);
        break;
    case LSTEP_PACKET_VOTE:
        code_vote(codec, &packet->vote);
        break;
    case LSTEP_PACKET_REMOVED:
        code_removed(codec, &packet->removed);
        break;
    default:
        break;
    }
}

static void code_packet(lstep_codec *codec, lstep_packet *packet)
{
    LSTEP_CODE(codec, packet->type, LSTEP_PACKET_TYPES - 1);
    if (lstep_packet_has_envelope(packet))
        code_envelope(codec, &packet->envelope);
    switch (packet->type) {
    case LSTEP_PACKET_JOIN:
        code_join(codec, &packet->join);
        break;
    case LSTEP_PACKET_REFUSE:
        code_refuse(codec, &packet->refuse);
        break;
    case LSTEP_PACKET_WELCOME:
        code_welcome(codec, &packet->welcome);
        break;
    case LSTEP_PACKET_DEFER:
        LSTEP_CODE(codec, packet->defer_ms, 2 * LSTEP_SILENCE_MS_MAX);
        break;
    case LSTEP_PACKET_PROGRESS:
        break;
    case LSTEP_PACKET_DOWN:
    case LSTEP_PACKET_UP:
        code_flow(codec, &packet->flow);
        break;
    case LSTEP_PACKET_HINT:
        code_items(codec, &packet->flow);
        break;
    case LSTEP_PACKET_REPORT_WANTED:
        LSTEP_CODE_COUNTER(codec, packet->turn);
        break;
    case LSTEP_PACKET_COMPRESSED:
        code_compressed(codec, &packet->compressed);
        break;
    case LSTEP_PACKET_WAITING:
        code_waiting(codec, &packet->waiting);
        break;
    case LSTEP_PACKET_PINGS:
        code_pings(codec, &packet->pings);
        break;
    case LSTEP_PACKET_FORWARD:
        code_forward(codec, &packet->forward);
        break;
    case LSTEP_PACKET_RECEIPT:
        code_receipt(codec, &packet->receipt);
        break;
    case LSTEP_PACKET_DELIVERED:
        code_delivered(codec, &packet->delivered);
        break;
    case LSTEP_PACKET_FOLLOW:
        code_follow(codec, &packet->follow);
        break;
    case LSTEP_PACKET_SYNC:
        code_sync(codec, &packet->sync);
        break;
    case LSTEP_PACKET_FETCH:
    case LSTEP_PACKET_OFFER:
    case LSTEP_PACKET_CHUNK:
    case LSTEP_PACKET_PULL:
    case LSTEP_PACKET_LACK:
    case LSTEP_PACKET_STOP:
    case LSTEP_PACKET_STATUS:
        code_transfer(codec, packet);
        break;
    case LSTEP_PACKET_REDIRECT:
    case LSTEP_PACKET_ADDRESSES:
    case LSTEP_PACKET_REACH:
    case LSTEP_PACKET_INTRODUCE:
    case LSTEP_PACKET_INVITE_KEY:
        code_presence(codec, packet);
        break;
    case LSTEP_PACKET_PRE_VOTE:
    case LSTEP_PACKET_COORDINATOR:
    case LSTEP_PACKET_REQUEST_VOTE:
    case LSTEP_PACKET_VOTE:
    case LSTEP_PACKET_REMOVED:
        code_election(codec, packet);
        break;
    }
}

bool lstep_packet_encode(lstep_buffer *out, lstep_packet *packet)
{
    lstep_codec codec = lstep_codec_writer(out);
    code_packet(&codec, packet);
    return lstep_codec_finish(&codec);
}

lstep_result lstep_packet_decode(lstep_parser *parser, lstep_bytes bytes, lstep_packet *packet)
{
    *packet = (lstep_packet){0};
    lstep_codec codec = lstep_codec_reader(parser, bytes);
    code_packet(&codec, packet);
    return lstep_decoded(&codec);
}
