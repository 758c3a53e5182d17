#include "match/content_list.h"
#include "protocol/replication/replication.h"

enum { STATUS_US = 1000000, REPEAT_US = 4000000, FRESH_US = 2500000 };

static lstep_snapshot_mark own_snapshot(const lstep_replication *replication)
{
    const lstep_checkpoint *own = &replication->log->checkpoint;
    return own->next_turn && !lstep_is_in_doubt(replication, own->index)
               ? (lstep_snapshot_mark){own->index, own->next_turn}
               : (lstep_snapshot_mark){0};
}

static lstep_status_packet own_status(const lstep_replication *replication)
{
    const lstep_download *download = &replication->download;
    const lstep_game_position *game = &replication->context->game;
    /* A joiner's game will begin at the checkpoint that it is fetching. */
    const bool is_joining = !game->round && download->checkpoint.state;
    return (lstep_status_packet){
        .round = game->round,
        .next_turn = is_joining ? download->checkpoint.next_turn : game->next_turn,
        .snapshot = own_snapshot(replication),
        .is_fetching = download->from != LSTEP_PEER_NONE,
        .held_index = download->checkpoint.index,
        .held_bytes = replication->pulls[LSTEP_CARGO_WORLD].assembly.offset,
        .content_list_id = replication->stock.list_id,
        .content_bytes_missing = lstep_stock_missing_bytes(replication)};
}

void lstep_receive_status(lstep_replication *replication, lstep_peer from,
                          const lstep_status_packet *status)
{
    const lstep_match *match = &replication->log->match;
    lstep_follower *follower = lstep_follower_of(replication, from);
    if (!follower || !lstep_coordinates(replication->context))
        return;
    follower->status = *status;
    follower->status_us = replication->context->now_us;
    follower->status_turn = match->next_turn;
    if (!status->is_fetching)
        lstep_lease_end(replication, from);
    else if (status->held_index)
        lstep_lease_renew(replication, from, status->held_index);
    /* No deadline ends a transfer that moves, whoever serves it. */
    const uint64_t total = lstep_content_total(lstep_blob_bytes(match->content));
    const uint64_t chunks =
        (total - lstep_min(total, status->content_bytes_missing) + status->held_bytes) /
        LSTEP_CHUNK_BYTES;
    if (chunks != follower->chunks_held &&
        follower->excuses++ < (total + match->rules.limits.snapshot_bytes_max + match->save_bytes) /
                                  LSTEP_CHUNK_BYTES)
        follower->transfer_us = replication->context->now_us;
    follower->chunks_held = chunks;
    if (from == match->host)
        lstep_lag_note(replication, from, status->snapshot, match->next_turn);
}

void lstep_status_step(lstep_replication *replication)
{
    lstep_context *context = replication->context;
    const lstep_source *source = &replication->source;
    if (!lstep_source_leads(source) || !lstep_every(context, &replication->status_us, STATUS_US))
        return;
    const lstep_status_packet status = own_status(replication);
    const lstep_status_packet *told = &replication->status_told;
    if (!status.is_fetching && !told->is_fetching && status.next_turn == told->next_turn &&
        status.content_list_id == told->content_list_id &&
        status.content_bytes_missing == told->content_bytes_missing &&
        context->now_us < replication->status_told_us + REPEAT_US)
        return;
    replication->status_told = status;
    replication->status_told_us = context->now_us;
    lstep_address_to(replication->contacts,
                     lstep_contact_find(replication->contacts, source->stream.link), source->peer,
                     LSTEP_LANE_QUICK,
                     &(lstep_packet){.type = LSTEP_PACKET_STATUS, .status = status});
}

void lstep_status_begin_pings(lstep_replication *replication, lstep_pings *pings)
{
    pings->next_turn = replication->log->match.next_turn;
    pings->snapshot = own_snapshot(replication);
    pings->kept_index = lstep_oldest_leased_index(replication);
    pings->content_list_id =
        lstep_content_list_id(lstep_blob_bytes(replication->log->match.content));
}

void lstep_status_add_ping(const lstep_replication *replication, const lstep_follower *follower,
                           lstep_pings *pings)
{
    const bool is_own = follower->peer == replication->context->self;
    const lstep_status_packet status = is_own ? own_status(replication) : follower->status;
    if (!is_own && !follower->status_us) {
        pings->lags_turns[pings->count] = LSTEP_PING_UNKNOWN;
        pings->content_bytes_missing[pings->count] = LSTEP_PING_UNKNOWN;
        return;
    }
    /* A peer that has stopped telling is taken to stand still. */
    const bool is_fresh = !is_own && replication->context->now_us < follower->status_us + FRESH_US;
    /* A game that has had no START tells the turn at which it will begin. */
    const uint32_t round = status.round ? status.round : replication->log->match.round;
    const uint64_t lag_turns = lstep_lag_turns(
        replication, is_fresh ? follower->status_turn : pings->next_turn, round, status.next_turn);
    pings->lags_turns[pings->count] = (uint32_t)lstep_min(lag_turns, LSTEP_PING_UNKNOWN - 1);
    const uint64_t total = lstep_content_total(lstep_blob_bytes(replication->log->match.content));
    pings->content_bytes_missing[pings->count] =
        status.content_list_id == pings->content_list_id
            ? (uint32_t)lstep_min(status.content_bytes_missing, total)
            : LSTEP_PING_UNKNOWN;
}

void lstep_status_take_pings(lstep_replication *replication, const lstep_pings *pings)
{
    if (pings->kept_index)
        lstep_lease_renew(replication, replication->source.peer, pings->kept_index);
    else
        lstep_lease_end(replication, replication->source.peer);
    lstep_lag_note(replication, replication->source.peer, pings->snapshot, pings->next_turn);
}
