#include "protocol/state.h"
#include "wire/squeeze.h"

/* The game is asked for a snapshot when a joiner finds none; the log will do if it is slow. */
enum { FIRST_SNAPSHOT_WAIT_US = 1500000, POLL_US = 2000, CHUNKS_A_STEP = 4 };

void lstep_receive_fetch(lstep_core *core, lstep_contact *contact, const lstep_packet *packet)
{
    lstep_checkpoint_release(&contact->upload.checkpoint);
    contact->upload = (lstep_upload){.token = packet->token,
                                     .to = packet->from,
                                     .least_index = packet->index,
                                     .asked_us = core->now_us,
                                     .hash = packet->hash,
                                     .offset = packet->offset};
    core->serving.upload_us = core->now_us;
}

static bool can_offer(const lstep_core *core, const lstep_upload *upload)
{
    const lstep_member *self = lstep_match_member(&core->firm, core->self);
    if (core->blank || core->checkpoint.index < upload->least_index)
        return false;
    if (!(core->firm.rules.flags & LSTEP_SNAPSHOTS) || core->firm.phase != LSTEP_PHASE_RUNNING)
        return true;
    /* It may be wrong, which would be found out; but the repair may be waiting for this asker. */
    if (self && core->checkpoint.index < self->desync_index)
        return !upload->least_index &&
               core->now_us > upload->asked_us + 2 * (uint64_t)FIRST_SNAPSHOT_WAIT_US;
    return core->checkpoint.world || core->now_us > upload->asked_us + FIRST_SNAPSHOT_WAIT_US;
}

static void offer(lstep_core *core, lstep_contact *contact)
{
    lstep_upload *upload = &contact->upload;
    upload->checkpoint = lstep_checkpoint_retain(&core->checkpoint);
    upload->index = upload->checkpoint.index;
    const size_t size = lstep_blob_bytes(upload->checkpoint.world).size;
    if (upload->hash != upload->checkpoint.world_hash || upload->offset > size)
        upload->offset = 0;
    lstep_address_to(core, contact, upload->to, LSTEP_LANE_BULK,
                     &(lstep_packet){.type = LSTEP_PACKET_OFFER,
                                     .token = upload->token,
                                     .bytes = lstep_blob_bytes(upload->checkpoint.image),
                                     .size = size,
                                     .hash = upload->checkpoint.world_hash,
                                     .offset = upload->offset});
}

/* Returns when to look again. */
static uint64_t step(lstep_core *core, lstep_contact *contact)
{
    lstep_upload *upload = &contact->upload;
    if (lstep_backlog(core, contact->link) > LSTEP_BULK_BACKLOG_BYTES)
        return core->now_us + POLL_US;
    if (!upload->checkpoint.image) {
        if (!can_offer(core, upload))
            return core->now_us + 5 * (uint64_t)POLL_US;
        offer(core, contact);
    }
    const lstep_bytes world = lstep_blob_bytes(upload->checkpoint.world);
    for (int chunks = 0; upload->offset < world.size; chunks++) {
        if (chunks == CHUNKS_A_STEP ||
            lstep_backlog(core, contact->link) > LSTEP_BULK_BACKLOG_BYTES)
            return core->now_us + POLL_US / 4;
        const lstep_bytes chunk = {world.data + upload->offset,
                                   lstep_min(world.size - upload->offset, LSTEP_CHUNK_BYTES)};
        if (!lstep_allocated(core, lstep_squeeze(&core->squeezed, chunk)))
            return UINT64_MAX;
        lstep_address_to(core, contact, upload->to, LSTEP_LANE_BULK,
                         &(lstep_packet){.type = LSTEP_PACKET_CHUNK,
                                         .token = upload->token,
                                         .size = chunk.size,
                                         .bytes = lstep_buffer_bytes(&core->squeezed)});
        upload->offset += chunk.size;
    }
    lstep_checkpoint_release(&upload->checkpoint);
    upload->token = 0;
    return UINT64_MAX;
}

void lstep_uploads_step(lstep_core *core)
{
    if (!lstep_is_due(core, core->serving.upload_us))
        return;
    uint64_t due_us = UINT64_MAX;
    LSTEP_EACH (contact, core->contacts.all)
        if ((*contact)->upload.token)
            due_us = lstep_min(due_us, step(core, *contact));
    core->serving.upload_us = due_us;
    lstep_wake_at(core, due_us);
}
