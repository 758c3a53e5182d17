#include "protocol/replication/replication.h"

enum { LEASE_US = 30000000 };

bool lstep_is_in_doubt(const lstep_replication *replication, uint64_t index)
{
    const lstep_member *self =
        lstep_match_member(&replication->log->committed, replication->context->self);
    return self && index < self->desync_index;
}

static lstep_lease *lease_of(const lstep_replication *replication, lstep_peer holder)
{
    LSTEP_EACH (lease, replication->leases)
        if (lease->holder == holder)
            return lease;
    return NULL;
}

/* Takes the checkpoint over. */
static void grant(lstep_replication *replication, lstep_peer holder, lstep_checkpoint checkpoint,
                  uint32_t round)
{
    const lstep_lease granted = {holder, checkpoint, round,
                                 replication->context->now_us + LEASE_US};
    lstep_lease *earlier = lease_of(replication, holder);
    if (earlier) {
        lstep_checkpoint_release(&earlier->checkpoint);
        *earlier = granted;
    } else if (!lstep_allocated(replication->context, LSTEP_PUSH(replication->context->allocator,
                                                                 replication->leases, granted))) {
        lstep_checkpoint_release(&checkpoint);
    }
}

static bool may_offer(const lstep_replication *replication, const lstep_lease *lease,
                      uint64_t least_index)
{
    const lstep_match *match = &replication->log->committed;
    return match->phase == LSTEP_PHASE_RUNNING && lease->round == match->round &&
           lease->checkpoint.next_turn && lease->checkpoint.index >= least_index &&
           !lstep_is_in_doubt(replication, lease->checkpoint.index);
}

/* The one that the fetcher has part of. Or else a large one that another is fetching, so that
 * there are never more than that and the newest. */
static const lstep_lease *to_share(const lstep_replication *replication, lstep_peer holder,
                                   const lstep_fetch_packet *fetch)
{
    const lstep_lease *large = NULL;
    LSTEP_EACH (lease, replication->leases) {
        if (!may_offer(replication, lease, fetch->least_index))
            continue;
        if (lease->checkpoint.index == fetch->held_index)
            return lease;
        if (lease->holder != holder &&
            lstep_blob_bytes(lease->checkpoint.world).size >= LSTEP_LARGE_SNAPSHOT_BYTES)
            large = lease;
    }
    return large;
}

lstep_checkpoint lstep_lease_for(lstep_replication *replication, lstep_peer holder,
                                 const lstep_fetch_packet *fetch)
{
    const lstep_lease *shared = to_share(replication, holder, fetch);
    const lstep_checkpoint chosen = shared ? lstep_checkpoint_retain(&shared->checkpoint)
                                           : lstep_log_checkpoint_to_serve(replication->log);
    if (chosen.state)
        grant(replication, holder, lstep_checkpoint_retain(&chosen),
              replication->log->committed.round);
    return chosen;
}

void lstep_lease_renew(lstep_replication *replication, lstep_peer holder, uint64_t index)
{
    const lstep_log *log = replication->log;
    LSTEP_EACH (lease, replication->leases)
        if (lease->checkpoint.index == index) {
            grant(replication, holder, lstep_checkpoint_retain(&lease->checkpoint), lease->round);
            return;
        }
    if (!log->blank && log->checkpoint.index == index)
        grant(replication, holder, lstep_checkpoint_retain(&log->checkpoint), log->committed.round);
}

void lstep_lease_end(lstep_replication *replication, lstep_peer holder)
{
    lstep_lease *lease = lease_of(replication, holder);
    if (lease)
        lease->until_us =
            lstep_min(lease->until_us, replication->context->now_us +
                                           2 * lstep_peer_timeout_us(replication->contacts));
}

uint64_t lstep_oldest_leased_index(const lstep_replication *replication)
{
    uint64_t oldest = UINT64_MAX;
    LSTEP_EACH (lease, replication->leases)
        oldest = lstep_min(oldest, lease->checkpoint.index);
    return replication->leases.count ? oldest : 0;
}

void lstep_leases_step(lstep_replication *replication)
{
    for (size_t at = replication->leases.count; at--;) {
        lstep_lease *lease = &replication->leases.items[at];
        /* The doubt must outlast the repair, which clears the desync. */
        if (lstep_is_in_doubt(replication, lease->checkpoint.index))
            lease->round = 0;
        if (!lstep_is_due(replication->context, lease->until_us) &&
            lease->checkpoint.index + 1 >= replication->log->entries.first)
            continue;
        lstep_checkpoint_release(&lease->checkpoint);
        LSTEP_REMOVE(replication->leases, at);
    }
}

void lstep_leases_clear(lstep_replication *replication)
{
    LSTEP_EACH (lease, replication->leases)
        lstep_checkpoint_release(&lease->checkpoint);
    replication->leases.count = 0;
}
