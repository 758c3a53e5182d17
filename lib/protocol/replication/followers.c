/* The table of followers. The log keeps the entries that one of them still needs, but only up to a
 * bound, so that a slow follower cannot use up this peer's memory. */
#include "protocol/replication/replication.h"

static size_t position_of(const lstep_replication *replication, lstep_peer peer)
{
    size_t at = 0;
    LSTEP_BISECT(at, replication->followers.count, replication->followers.items[at]->peer < peer);
    return at;
}

lstep_follower *lstep_follower_of(const lstep_replication *replication, lstep_peer peer)
{
    const size_t at = position_of(replication, peer);
    if (at == replication->followers.count || replication->followers.items[at]->peer != peer)
        return NULL;
    return replication->followers.items[at];
}

lstep_follower *lstep_follower_add(lstep_replication *replication, lstep_peer peer)
{
    LSTEP_ASSERT(!lstep_follower_of(replication, peer));
    lstep_follower *follower = NULL;
    if (LSTEP_RESERVE(replication->context->allocator, replication->followers,
                      replication->followers.count + 1))
        follower = lstep_alloc_zeroed(replication->context->allocator, sizeof *follower);
    if (!lstep_allocated(replication->context, follower != NULL))
        return NULL;
    follower->peer = peer;

    const size_t at = position_of(replication, peer);
    LSTEP_OPEN_GAP(replication->followers, at);
    replication->followers.items[at] = follower;
    return follower;
}

void lstep_follower_remove(lstep_replication *replication, lstep_peer peer)
{
    LSTEP_ASSERT(lstep_follower_of(replication, peer));
    const size_t at = position_of(replication, peer);
    lstep_free(replication->context->allocator, replication->followers.items[at]);
    LSTEP_REMOVE(replication->followers, at);
}

void lstep_follower_set_grace(lstep_follower *follower, uint64_t until_us)
{
    follower->grace_us = until_us;
}

void lstep_serving_stop(lstep_replication *replication)
{
    LSTEP_EACH (follower, replication->followers)
        lstep_free(replication->context->allocator, *follower);
    replication->followers.count = 0;
}

void lstep_serving_allow_for_freeze(lstep_replication *replication, uint64_t lost_us)
{
    LSTEP_EACH (follower, replication->followers) {
        const uint64_t heard_us = lstep_follower_heard_us(*follower);
        /* Nothing that it sends now is answered within a round trip. */
        (*follower)->grace_us = heard_us ? heard_us + lost_us + (*follower)->round_trip_us : 0;
    }
}

lstep_upload *lstep_upload_on(const lstep_replication *replication, lstep_link link)
{
    size_t at = 0;
    LSTEP_BISECT(at, replication->uploads.count, replication->uploads.items[at].link < link);
    return at < replication->uploads.count && replication->uploads.items[at].link == link
               ? &replication->uploads.items[at]
               : NULL;
}

/* Lowers `last` to `spare`, the last entry that somebody can do without. One that is further behind
 * than the bound gets a checkpoint instead. */
static uint64_t keep_after(const lstep_queue *log, uint64_t spare, uint64_t last)
{
    return spare < last && spare + 1 >= log->first &&
                   lstep_queue_span(log, spare + 1, lstep_queue_end(log)) <= LSTEP_LAG_BYTES_MAX
               ? spare
               : last;
}

void lstep_serving_trim_log(lstep_replication *replication)
{
    if (!replication->log->trim_due)
        return;
    const lstep_queue *log = &replication->log->entries;
    uint64_t last = replication->log->trimmable;
    LSTEP_EACH (follower, replication->followers)
        if ((*follower)->stream.link && !(*follower)->awaits_checkpoint)
            last = keep_after(log, (*follower)->stream.acked, last);
    LSTEP_EACH (lease, replication->leases)
        last = keep_after(log, lease->checkpoint.index, last);
    lstep_log_trim(replication->log, last);
    LSTEP_EACH (follower, replication->followers)
        if (!(*follower)->awaits_checkpoint && (*follower)->stream.acked + 1 < log->first)
            (*follower)->stream.link = 0;
}
