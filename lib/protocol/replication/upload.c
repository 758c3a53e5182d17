/* Serving checkpoints and content. A checkpoint that a desync has put in doubt is not offered while
 * a better one may come, and the link's backlog stays short, so that turns are not held up behind
 * it. */
#include "protocol/replication/replication.h"
#include "wire/compress.h"

/* The game is asked for a snapshot when a joiner finds none; the log will do if it is slow. */
enum { FIRST_SNAPSHOT_WAIT_US = 1500000, POLL_US = 2000, CHUNKS_A_STEP = 4 };

/* A peer that asks again and again does not put its deadline off for ever. */
enum { EXCUSED_FETCHES_MAX = 128 };
enum { SMALL_STATE_BYTES = 4096 };

static lstep_upload *upload_for(lstep_replication *replication, lstep_link link)
{
    lstep_upload *upload = lstep_upload_on(replication, link);
    if (upload ||
        !lstep_allocated(replication->context,
                         LSTEP_RESERVE(replication->context->allocator, replication->uploads,
                                       replication->uploads.count + 1)))
        return upload;
    size_t at = 0;
    LSTEP_BISECT(at, replication->uploads.count, replication->uploads.items[at].link < link);
    LSTEP_OPEN_GAP(replication->uploads, at);
    replication->uploads.items[at] = (lstep_upload){.link = link};
    return &replication->uploads.items[at];
}

static void note_queued(const lstep_replication *replication, lstep_upload *upload)
{
    upload->left = upload->backlog = lstep_backlog(replication->contacts, upload->link);
    upload->moved = true;
}

void lstep_upload_note_welcome(lstep_replication *replication, lstep_link link, lstep_peer to)
{
    lstep_upload *upload = upload_for(replication, link);
    if (!upload)
        return;
    upload->to = to;
    note_queued(replication, upload);
}

static void watch(lstep_replication *replication, lstep_upload *upload)
{
    const size_t backlog = lstep_backlog(replication->contacts, upload->link);
    const size_t drained = upload->backlog - lstep_min(upload->backlog, backlog);
    const bool moved = upload->moved || drained;
    upload->left = lstep_min(upload->left - lstep_min(upload->left, drained), backlog);
    upload->backlog = backlog;
    upload->moved = false;
    if (!upload->is_hashing && (!moved || !upload->left))
        return;
    lstep_transmit(replication->contacts, upload->link, LSTEP_LANE_QUICK,
                   &(lstep_packet){.type = LSTEP_PACKET_PROGRESS});
    lstep_follower *follower = lstep_follower_of(replication, upload->to);
    if (!follower || follower->fetches > EXCUSED_FETCHES_MAX)
        return;
    follower->transfer_us = replication->context->now_us;
    /* It cannot answer before it has its welcome. */
    const lstep_contact *contact = lstep_contact_find(replication->contacts, upload->link);
    if (contact->joiner)
        follower->grace_us =
            lstep_max(follower->grace_us, replication->context->now_us +
                                              lstep_timeout_for_us(replication->contacts,
                                                                   contact->claimed_round_trip_us));
}

void lstep_uploads_watch(lstep_replication *replication)
{
    LSTEP_EACH (upload, replication->uploads)
        if (upload->left || upload->is_hashing)
            watch(replication, upload);
}

static lstep_upload *take_request(lstep_replication *replication, const lstep_contact *contact,
                                  lstep_peer from)
{
    lstep_upload *upload = upload_for(replication, contact->link);
    lstep_follower *follower = lstep_follower_of(replication, from);
    if (upload)
        upload->to = from;
    if (follower)
        follower->fetches++;
    replication->upload_us = replication->context->now_us;
    return upload;
}

void lstep_receive_fetch(lstep_replication *replication, const lstep_contact *contact,
                         const lstep_packet *packet)
{
    lstep_upload *upload = take_request(replication, contact, packet->envelope.from);
    if (!upload)
        return;
    lstep_checkpoint_release(&upload->checkpoint);
    upload->fetch = packet->fetch;
    upload->asked_us = replication->context->now_us;
}

static void end_shipment(lstep_shipment *shipment)
{
    lstep_blob_release(shipment->blob);
    *shipment = (lstep_shipment){0};
}

void lstep_upload_release(lstep_upload *upload)
{
    lstep_checkpoint_release(&upload->checkpoint);
    for (size_t cargo = 0; cargo < LSTEP_CARGOES; cargo++)
        end_shipment(&upload->shipments[cargo]);
}

void lstep_receive_pull(lstep_replication *replication, const lstep_contact *contact,
                        const lstep_packet *packet)
{
    lstep_upload *upload = take_request(replication, contact, packet->envelope.from);
    if (!upload)
        return;
    end_shipment(&upload->shipments[packet->pull.cargo]);
    upload->shipments[packet->pull.cargo].pull = packet->pull;
}

void lstep_receive_stop(lstep_replication *replication, const lstep_contact *contact,
                        uint32_t token)
{
    lstep_upload *upload = lstep_upload_on(replication, contact->link);
    for (size_t cargo = 0; upload && cargo < LSTEP_CARGOES; cargo++)
        if (upload->shipments[cargo].pull.token == token)
            end_shipment(&upload->shipments[cargo]);
}

static bool can_offer(const lstep_replication *replication, const lstep_upload *upload)
{
    if (replication->log->blank || replication->log->checkpoint.index < upload->fetch.least_index)
        return false;
    if (!(replication->log->committed.rules.flags & LSTEP_SNAPSHOTS) ||
        replication->log->committed.phase != LSTEP_PHASE_RUNNING)
        return true;
    /* It may be wrong, which would be found out; but the repair may be waiting for this asker. */
    if (lstep_is_in_doubt(replication, replication->log->checkpoint.index))
        return !upload->fetch.least_index &&
               replication->context->now_us >
                   upload->asked_us + 2 * (uint64_t)FIRST_SNAPSHOT_WAIT_US;
    return replication->log->checkpoint.world ||
           replication->context->now_us > upload->asked_us + FIRST_SNAPSHOT_WAIT_US;
}

/* This, ship() and step() return when to look again. */
static uint64_t offer(lstep_replication *replication, const lstep_contact *contact,
                      lstep_upload *upload)
{
    lstep_checkpoint *checkpoint = &upload->checkpoint;
    if (!checkpoint->state && !can_offer(replication, upload))
        return replication->context->now_us + 5 * (uint64_t)POLL_US;
    if (!checkpoint->state)
        *checkpoint = lstep_lease_for(replication, upload->to, &upload->fetch);
    if (!checkpoint->state || !lstep_name(replication, checkpoint->world)) {
        upload->is_hashing = true;
        return replication->context->now_us + POLL_US;
    }
    lstep_packet packet = {.type = LSTEP_PACKET_OFFER,
                           .offer = {.token = upload->fetch.token,
                                     .size = lstep_blob_bytes(checkpoint->world).size,
                                     .state = lstep_blob_bytes(checkpoint->state)}};
    if (checkpoint->world)
        packet.offer.digest = checkpoint->world->digest;
    /* A small one need not wait behind content. */
    const bool is_small = packet.offer.state.size <= SMALL_STATE_BYTES;
    lstep_address_to(replication->contacts, contact, upload->to,
                     is_small ? LSTEP_LANE_RELIABLE : LSTEP_LANE_BULK, &packet);
    note_queued(replication, upload);
    lstep_checkpoint_release(checkpoint);
    upload->fetch.token = 0;
    return UINT64_MAX;
}

/* Takes the blob if it is the one asked for. False if that is not known yet. */
static bool consider(lstep_replication *replication, lstep_shipment *shipment, lstep_blob *blob)
{
    if (shipment->blob || !blob || blob->size != shipment->pull.size)
        return true;
    if (!lstep_name(replication, blob))
        return false;
    if (lstep_same_digest(&blob->digest, &shipment->pull.digest))
        shipment->blob = lstep_blob_retain(blob);
    return true;
}

/* False while something that may be it is being hashed. */
static bool look_for(lstep_replication *replication, lstep_shipment *shipment)
{
    bool is_sure = true;
    if (shipment->pull.cargo == LSTEP_CARGO_CONTENT) {
        LSTEP_EACH (item, replication->stock.items)
            if (item->state != LSTEP_CONTENT_FETCHING)
                is_sure &= consider(replication, shipment, item->answer.bytes);
    } else {
        LSTEP_EACH (lease, replication->leases)
            is_sure &= consider(replication, shipment, lease->checkpoint.world);
        is_sure &= consider(replication, shipment, replication->log->checkpoint.world);
    }
    return is_sure || shipment->blob;
}

static uint64_t ship(lstep_replication *replication, const lstep_contact *contact,
                     lstep_upload *upload, lstep_shipment *shipment)
{
    lstep_pull_packet *pull = &shipment->pull;
    if (!shipment->blob && !look_for(replication, shipment)) {
        upload->is_hashing = true;
        return replication->context->now_us + POLL_US;
    }
    if (!shipment->blob)
        lstep_address_to(replication->contacts, contact, upload->to, LSTEP_LANE_RELIABLE,
                         &(lstep_packet){.type = LSTEP_PACKET_LACK, .token = pull->token});
    for (int chunks = 0; shipment->blob && pull->offset < pull->size; chunks++) {
        if (chunks == CHUNKS_A_STEP ||
            lstep_backlog(replication->contacts, contact->link) > LSTEP_BULK_BACKLOG_BYTES)
            return replication->context->now_us + POLL_US / 4;
        const lstep_bytes chunk = {shipment->blob->data + pull->offset,
                                   lstep_min(pull->size - pull->offset, LSTEP_CHUNK_BYTES)};
        if (!lstep_allocated(replication->context, lstep_compress(&replication->scratch, chunk)))
            return UINT64_MAX;
        lstep_address_to(replication->contacts, contact, upload->to, LSTEP_LANE_BULK,
                         &(lstep_packet){.type = LSTEP_PACKET_CHUNK,
                                         .chunk = {pull->token, chunk.size,
                                                   lstep_buffer_bytes(&replication->scratch)}});
        pull->offset += chunk.size;
        note_queued(replication, upload);
    }
    end_shipment(shipment);
    return UINT64_MAX;
}

static uint64_t step(lstep_replication *replication, lstep_upload *upload)
{
    /* Content goes first, as no world can be loaded without it. */
    lstep_shipment *shipment = &upload->shipments[LSTEP_CARGO_CONTENT];
    lstep_shipment *world = &upload->shipments[LSTEP_CARGO_WORLD];
    shipment = shipment->pull.token ? shipment : world;
    upload->is_hashing = false;
    if (!upload->fetch.token && !shipment->pull.token)
        return UINT64_MAX;
    const lstep_contact *contact = lstep_contact_find(replication->contacts, upload->link);
    LSTEP_ASSERT(contact);
    if (lstep_backlog(replication->contacts, contact->link) > LSTEP_BULK_BACKLOG_BYTES)
        return replication->context->now_us + POLL_US;
    uint64_t due_us = upload->fetch.token ? offer(replication, contact, upload) : UINT64_MAX;
    if (shipment->pull.token)
        due_us = lstep_min(due_us, ship(replication, contact, upload, shipment));
    return world->pull.token ? lstep_min(due_us, replication->context->now_us + POLL_US) : due_us;
}

void lstep_uploads_step(lstep_replication *replication)
{
    if (!lstep_is_due(replication->context, replication->upload_us))
        return;
    uint64_t due_us = UINT64_MAX;
    LSTEP_EACH (upload, replication->uploads)
        due_us = lstep_min(due_us, step(replication, upload));
    replication->upload_us = due_us;
    lstep_wake_at(replication->context, due_us);
}
