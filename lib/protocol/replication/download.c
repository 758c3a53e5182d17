/* Fetching a checkpoint: to join from, to mend a desync or to skip ahead. None is used before it
 * matches its digest, and one for a repair only once the log has committed its index. */
#include "protocol/replication/replication.h"
#include "wire/state.h"

#include <inttypes.h>

static void ask(lstep_replication *replication, lstep_peer from, uint64_t least_index,
                bool skipping)
{
    lstep_download *download = &replication->download;
    download->from = from;
    download->least_index = least_index;
    download->repairing = least_index && !skipping;
    download->skipping = skipping;
    download->offered = false;
    download->link = 0;
    download->active_us = replication->context->now_us;
}

void lstep_download_begin(lstep_replication *replication, lstep_peer from)
{
    ask(replication, from, 0, false);
}

void lstep_download_free(lstep_replication *replication)
{
    lstep_pull_end(replication, LSTEP_CARGO_WORLD);
    lstep_checkpoint_release(&replication->download.checkpoint);
    replication->download = (lstep_download){0};
}

static void tell_progress(lstep_replication *replication, lstep_peer from, uint64_t done_bytes)
{
    const lstep_progress progress = {sizeof progress, from, done_bytes,
                                     replication->pulls[LSTEP_CARGO_WORLD].assembly.blob->size};
    lstep_output_notice(replication->context, LSTEP_OUTPUT_PROGRESS, &progress, sizeof progress,
                        (lstep_bytes){0});
}

void lstep_download_call_off(lstep_replication *replication)
{
    const lstep_blob *world = replication->pulls[LSTEP_CARGO_WORLD].assembly.blob;
    if (world)
        tell_progress(replication, LSTEP_PEER_NONE, world->size);
    lstep_download_free(replication);
}

static bool is_whole(const lstep_download *download)
{
    return download->offered &&
           (!download->checkpoint.world || download->checkpoint.world->has_digest);
}

static void give_up_on(lstep_replication *replication, lstep_contact *contact, const char *fault)
{
    lstep_output_line(replication->context, LSTEP_ERR_PROTOCOL, "peer %u sent a snapshot %s",
                      replication->download.from, fault);
    replication->download.active_us = 0;
    lstep_hang_up(replication, contact);
}

static lstep_result read_place(const lstep_replication *replication, lstep_bytes state,
                               lstep_checkpoint *place)
{
    lstep_match match = {.allocator = replication->context->allocator};
    const lstep_result result = lstep_match_deserialise(&match, state);
    place->index = match.index;
    place->next_turn = match.phase == LSTEP_PHASE_RUNNING ? match.next_turn : 0;
    lstep_match_free(&match);
    return result;
}

/* Goes on with what has arrived, if that is of the same world. False when memory runs out. */
static bool pull_world(lstep_replication *replication, const lstep_offer_packet *offer)
{
    const lstep_assembly *held = &replication->pulls[LSTEP_CARGO_WORLD].assembly;
    if (held->blob && held->blob->size == offer->size &&
        lstep_same_digest(&held->digest, &offer->digest))
        return true;
    lstep_pull_end(replication, LSTEP_CARGO_WORLD);
    if (!offer->size)
        return true;
    lstep_blob *world = lstep_blob_for_snapshot(replication->context->allocator, offer->size,
                                                replication->context->ports.large_snapshots);
    if (world)
        lstep_pull_begin(replication, LSTEP_CARGO_WORLD, world, &offer->digest);
    return world != NULL;
}

static void take_offer(lstep_replication *replication, lstep_contact *contact,
                       const lstep_offer_packet *offer)
{
    lstep_download *download = &replication->download;
    lstep_checkpoint *checkpoint = &download->checkpoint;
    if (offer->size > lstep_max(replication->log->match.rules.limits.snapshot_bytes_max,
                                replication->log->match.save_bytes)) {
        give_up_on(replication, contact, "over snapshot_bytes_max");
        return;
    }
    lstep_checkpoint place = {0};
    const lstep_result result = read_place(replication, offer->state, &place);
    if (!lstep_allocated(replication->context, result != LSTEP_ERR_MEMORY))
        return;
    if (result || place.index < download->least_index) {
        give_up_on(replication, contact, "that is malformed");
        return;
    }
    lstep_checkpoint_release(checkpoint);
    *checkpoint = place;
    checkpoint->state = lstep_blob_copy(replication->context->allocator, offer->state);
    if (!lstep_allocated(replication->context, checkpoint->state && pull_world(replication, offer)))
        return;
    checkpoint->world = lstep_blob_retain(replication->pulls[LSTEP_CARGO_WORLD].assembly.blob);
    download->offered = true;
    download->active_us = replication->source.progress_us = replication->context->now_us;
    lstep_pull_prefer(replication, LSTEP_CARGO_WORLD, download->from);
}

lstep_drop_reason lstep_receive_offer(lstep_replication *replication, lstep_contact *contact,
                                      const lstep_offer_packet *offer)
{
    const lstep_download *download = &replication->download;
    if (!download->from || download->offered || contact->link != download->link ||
        offer->token != download->token)
        return LSTEP_DROP_OLD_STREAM;
    take_offer(replication, contact, offer);
    return LSTEP_DROP_NONE;
}

/* The index of the desync that this peer's checkpoint is not yet past; 0 for none. */
static uint64_t unrepaired_desync(const lstep_replication *replication)
{
    const lstep_member *self =
        lstep_match_member(&replication->log->committed, replication->context->self);
    if (!self || replication->log->blank ||
        !(replication->log->committed.rules.flags & LSTEP_SNAPSHOTS))
        return 0;
    return replication->log->checkpoint.index < self->desync_index ? self->desync_index : 0;
}

/* While its world is being pulled, it is the pull that finds out about stalls. */
static bool has_stalled(lstep_replication *replication)
{
    const lstep_download *download = &replication->download;
    return (!download->offered || is_whole(download)) &&
           lstep_is_due(replication->context, download->active_us + lstep_stall_us(replication));
}

static bool must_change_source(lstep_replication *replication)
{
    const lstep_download *download = &replication->download;
    const lstep_member *source = lstep_match_member(&replication->log->committed, download->from);
    return has_stalled(replication) || (!is_whole(download) && !lstep_member_is_sound(source));
}

/* The coordinator first, then the host, then the others in turn. */
static lstep_peer next_sound_peer(const lstep_match *match, lstep_peer last)
{
    if (!last && lstep_member_is_sound(lstep_match_member(match, match->coordinator)))
        return match->coordinator;
    if (!last && lstep_member_is_sound(lstep_match_member(match, match->host)))
        return match->host;
    lstep_peer first = LSTEP_PEER_NONE;
    LSTEP_EACH (member, match->members) {
        if (lstep_member_is_sound(member) && member->peer > last)
            return member->peer;
        if (lstep_member_is_sound(member) && !first)
            first = member->peer;
    }
    return first;
}

/* A sound coordinator is passed over only if it is heard, and has no snapshot to name. */
static lstep_peer next_namer(const lstep_replication *replication)
{
    const lstep_download *download = &replication->download;
    const lstep_match *match = &replication->log->committed;
    const bool is_heard = replication->context->now_us <
                          replication->source.heard_us + replication->context->silence_us;
    const bool was_coordinator = download->from == match->coordinator;
    const bool starts_over = lstep_member_is_sound(lstep_match_member(match, match->coordinator)) &&
                             (!is_heard || (was_coordinator && download->offered)) &&
                             !lstep_is_shunned(replication, match->coordinator);
    return next_sound_peer(match, starts_over ? LSTEP_PEER_NONE : download->from);
}

static void steer_repair(lstep_replication *replication)
{
    lstep_download *download = &replication->download;
    const uint64_t desync = unrepaired_desync(replication);
    if (!desync) {
        if (download->repairing)
            lstep_download_call_off(replication);
        return;
    }
    if (!download->from || download->skipping ||
        (download->repairing && download->least_index != desync))
        ask(replication, next_sound_peer(&replication->log->committed, LSTEP_PEER_NONE), desync,
            false);
    else if (download->repairing && must_change_source(replication))
        ask(replication, next_namer(replication), desync, false);
}

static bool has_caught_up(const lstep_replication *replication)
{
    const lstep_checkpoint *checkpoint = &replication->download.checkpoint;
    return replication->download.offered &&
           (checkpoint->index <= replication->log->checkpoint.index ||
            (!lstep_lag_is_heavy(replication) &&
             checkpoint->next_turn <= replication->context->game.next_turn));
}

static void steer_skip(lstep_replication *replication)
{
    const lstep_download *download = &replication->download;
    const lstep_lag *lag = &replication->lag;
    const lstep_peer namer = lstep_coordinates(replication->context) ? replication->log->match.host
                                                                     : replication->source.peer;
    const bool can_ask =
        lag->namer == namer &&
        (lstep_coordinates(replication->context) ||
         (lstep_source_leads(&replication->source) && !replication->source.awaits_checkpoint));
    if (download->skipping && download->from &&
        (has_stalled(replication) || has_caught_up(replication))) {
        lstep_download_call_off(replication);
        replication->lag = (lstep_lag){0};
    } else if (download->from || download->repairing || !can_ask) {
        return;
    } else if (download->skipping) {
        ask(replication, namer, download->least_index, true);
    } else if (lstep_lag_calls_for_skip(replication)) {
        ask(replication, namer, lag->newest.index, true);
    }
}

static void install(lstep_replication *replication)
{
    lstep_replication_install(replication, &replication->download.checkpoint);
    lstep_download_free(replication);
    lstep_source_call_again(replication);
}

static void skip(lstep_replication *replication)
{
    const lstep_checkpoint *checkpoint = &replication->download.checkpoint;
    lstep_output_line(replication->context, LSTEP_OK,
                      "this peer has fallen behind, and skips from turn %" PRIu64 " to %" PRIu64,
                      replication->context->game.next_turn, checkpoint->next_turn);
    /* Then it is the link that lags, and the log as well. */
    if (checkpoint->index > replication->log->match.index) {
        install(replication);
        return;
    }
    lstep_log_skip_to(replication->log, checkpoint);
    lstep_serving_trim_log(replication);
    lstep_download_free(replication);
    replication->lag = (lstep_lag){0};
}

static void use_download(lstep_replication *replication)
{
    const lstep_download *download = &replication->download;
    const lstep_checkpoint *checkpoint = &download->checkpoint;
    const lstep_log *log = replication->log;
    const bool is_committed = checkpoint->index <= log->committed.index;
    if (download->skipping) {
        if (is_committed ||
            (checkpoint->index > log->match.index && !lstep_coordinates(replication->context)))
            skip(replication);
    } else if (!download->repairing) {
        install(replication);
    } else if (is_committed && checkpoint->index <= log->delivered_high) {
        lstep_log_repair_from(replication->log, checkpoint);
        lstep_download_free(replication);
    } else if (is_committed && lstep_lag_is_heavy(replication)) {
        skip(replication);
    }
}

/* No peer serves what was named, so perhaps another checkpoint is to be had. */
static void ask_anew(lstep_replication *replication)
{
    const lstep_download *download = &replication->download;
    if (!download->least_index && lstep_is_shunned(replication, download->from) &&
        lstep_match_peer_count(&replication->log->match) <= 2)
        lstep_end(replication->context, LSTEP_ERR_PROTOCOL,
                  "peer %u served a wrong snapshot, and there is no other peer to ask",
                  download->from);
    ask(replication, download->repairing ? next_namer(replication) : download->from,
        download->least_index, download->skipping);
}

static void move_world(lstep_replication *replication)
{
    const lstep_pull *pull = &replication->pulls[LSTEP_CARGO_WORLD];
    if (!lstep_pull_step(replication, LSTEP_CARGO_WORLD)) {
        ask_anew(replication);
    } else if (lstep_pull_has_news(replication, LSTEP_CARGO_WORLD)) {
        tell_progress(replication,
                      pull->last_server ? pull->last_server : replication->download.from,
                      pull->assembly.offset);
    }
}

static void ask_for_name(lstep_replication *replication)
{
    lstep_download *download = &replication->download;
    if (lstep_contact_find(replication->contacts, download->link) &&
        !lstep_is_due(replication->context, download->active_us + 2 * lstep_stall_us(replication)))
        return;
    lstep_contact *contact = lstep_contact_of(replication->contacts, download->from);
    if (!contact) {
        (void)lstep_reach(replication->contacts, download->from);
        lstep_wake_at(replication->context,
                      replication->context->now_us + lstep_heartbeat_us(replication->context));
        return;
    }
    const bool has_part = replication->pulls[LSTEP_CARGO_WORLD].assembly.offset;
    download->active_us = replication->context->now_us;
    download->link = contact->link;
    download->token = lstep_new_token(replication->context);
    lstep_trust_server(replication->contacts, contact);
    lstep_address_to(replication->contacts, contact, download->from, LSTEP_LANE_RELIABLE,
                     &(lstep_packet){.type = LSTEP_PACKET_FETCH,
                                     .fetch = {download->token, download->least_index,
                                               has_part ? download->checkpoint.index : 0}});
}

void lstep_download_step(lstep_replication *replication)
{
    const lstep_download *download = &replication->download;
    steer_repair(replication);
    steer_skip(replication);
    if (download->from && download->offered)
        move_world(replication);
    if (download->from && is_whole(download))
        use_download(replication);
    if (download->from && !download->offered)
        ask_for_name(replication);
}
