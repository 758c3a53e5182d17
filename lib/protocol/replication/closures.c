/* No stream or transfer outlives its link. */
#include "protocol/replication/replication.h"

static bool has_closed(const lstep_replication *replication, lstep_link link)
{
    return link && !lstep_contact_find(replication->contacts, link);
}

void lstep_replication_reap(lstep_replication *replication)
{
    if (!lstep_contacts_take_closures(replication->contacts))
        return;
    for (size_t at = replication->uploads.count; at--;)
        if (has_closed(replication, replication->uploads.items[at].link)) {
            lstep_upload_release(&replication->uploads.items[at]);
            LSTEP_REMOVE(replication->uploads, at);
        }
    LSTEP_EACH (follower, replication->followers)
        if (has_closed(replication, (*follower)->stream.link))
            (*follower)->stream.link = 0;
    if (has_closed(replication, replication->source.stream.link) ||
        has_closed(replication, replication->source.call_link))
        lstep_source_call_again(replication);
}

void lstep_hang_up(lstep_replication *replication, lstep_contact *contact)
{
    lstep_contact_close(replication->contacts, contact);
    lstep_replication_reap(replication);
}

void lstep_remove_follower_on(lstep_replication *replication, lstep_contact *contact,
                              lstep_result end_reason)
{
    if (!contact)
        return;
    const lstep_follower *follower = lstep_follower_of(replication, contact->follower);
    const bool streams = follower && follower->stream.link == contact->link;
    lstep_contact_remove(
        replication->contacts, contact,
        (lstep_removed_packet){end_reason, streams ? replication->log->committed.index : 0},
        streams ? follower->stream.round_trip_us : 0);
    lstep_replication_reap(replication);
}
