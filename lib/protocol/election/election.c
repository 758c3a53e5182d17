/* What this peer knows of who coordinates, and telling others. While it hears a coordinator it
 * votes for nobody else, so one peer's bad link cannot unseat a coordinator that works. */
#include "protocol/election/election.h"

enum { COUNT_LEAP_MAX = 4096 };

void lstep_election_init(lstep_election *election, lstep_replication *replication)
{
    *election = (lstep_election){.context = replication->context,
                                 .log = replication->log,
                                 .contacts = replication->contacts,
                                 .replication = replication};
}

void lstep_election_free(lstep_election *election)
{
    lstep_free(election->context->allocator, election->votes.items);
    lstep_free(election->context->allocator, election->hint_dials.items);
}

/* A little under the limit, as a candidate's clock may have started before this one. */
static bool is_recent(const lstep_election *election, uint64_t heard_us, uint64_t limit_us)
{
    return heard_us && election->context->now_us < heard_us + limit_us * 3 / 4;
}

bool lstep_is_voting(const lstep_election *election)
{
    return election->stage == LSTEP_STAGE_VOTE ||
           is_recent(election, election->voted_us, lstep_timeout_us(election->contacts));
}

bool lstep_is_led(const lstep_election *election)
{
    return lstep_coordinates(election->context) ||
           is_recent(election, election->led_us, election->context->silence_us);
}

bool lstep_is_forking(const lstep_election *election)
{
    return election->forking_us && !election->context->profile.observer && !election->log->blank &&
           lstep_match_present(&election->log->match, election->context->self);
}

uint64_t lstep_coordinator_expected_us(const lstep_election *election)
{
    const lstep_source *source = &election->replication->source;
    return source->peer && !source->copying && !source->stream.link ? election->expected_us : 0;
}

bool lstep_hears_coordinator(const lstep_election *election)
{
    return lstep_coordinates(election->context) ||
           (lstep_is_led(election) &&
            election->context->now_us <
                election->led_us + lstep_eight_heartbeats_us(election->context));
}

bool lstep_epoch_is_plausible(const lstep_election *election, uint64_t epoch)
{
    return lstep_epoch_count(epoch) <= lstep_epoch_count(lstep_promised(election)) + COUNT_LEAP_MAX;
}

uint64_t lstep_next_ballot(const lstep_election *election)
{
    const uint64_t highest = lstep_max(lstep_max(lstep_promised(election), election->highest),
                                       lstep_match_log_end(&election->log->match).epoch);
    return lstep_epoch_make(lstep_epoch_count(highest) + 1, election->context->self);
}

void lstep_send_coordinator(lstep_election *election, const lstep_contact *contact, lstep_peer to)
{
    lstep_coordinator_packet word = {.epoch = election->resigned_epoch,
                                     .parent = election->log->match.parent_lineage,
                                     .unasked = election->log->match.forked_by_itself};
    const bool coordinates = lstep_coordinates(election->context);
    lstep_peer_address where;
    if (lstep_is_led(election) && (coordinates || !election->replication->source.copying) &&
        lstep_locate(election->contacts,
                     coordinates ? election->context->self : election->replication->source.peer,
                     &where)) {
        word.epoch = coordinates ? lstep_match_log_end(&election->log->match).epoch
                                 : election->replication->source.epoch;
        word.peer = where.peer;
        word.key = where.key;
        word.address = lstep_latest_address(election->contacts, &where);
    }
    lstep_address_to(election->contacts, contact, to, LSTEP_LANE_QUICK,
                     &(lstep_packet){.type = LSTEP_PACKET_COORDINATOR, .coordinator = word});
}

void lstep_announce_coordinator(lstep_election *election)
{
    LSTEP_EACH (contact, election->contacts->all) {
        const lstep_member *member = lstep_match_keyholder(&election->log->match, &(*contact)->key);
        if (member && (*contact)->state == LSTEP_CONTACT_OPEN)
            lstep_send_coordinator(election, *contact, member->peer);
        else if ((*contact)->follower && (*contact)->state == LSTEP_CONTACT_OPEN)
            lstep_send_coordinator(election, *contact, (*contact)->follower);
    }
}

void lstep_election_reconnected(lstep_election *election)
{
    if (election->cut_off)
        lstep_output_notice(election->context, LSTEP_OUTPUT_RECONNECTED, NULL, 0, (lstep_bytes){0});
    election->cut_off = false;
    election->forking_us = 0;
}

void lstep_election_settled(lstep_election *election, uint64_t epoch)
{
    LSTEP_ASSERT(epoch >= lstep_promised(election));
    election->promise = epoch;
    const bool was_seeking = !lstep_is_led(election);
    election->stage = LSTEP_STAGE_IDLE;
    election->led_us = election->context->now_us;
    election->voted_us = election->rest_until_us = election->reach_us = election->guess_us = 0;
    election->is_guessing = false;
    lstep_election_reconnected(election);
    if (was_seeking)
        lstep_announce_coordinator(election);
}

void lstep_election_unled(lstep_election *election)
{
    const uint64_t lost_us = election->context->now_us -
                             lstep_min(election->context->now_us, election->context->silence_us);
    election->led_us = lstep_min(election->led_us, lost_us);
    election->probe_us = 0;
}

void lstep_election_heard_coordinator(lstep_election *election)
{
    election->led_us = election->context->now_us;
}

void lstep_election_stop(lstep_election *election)
{
    election->stage = LSTEP_STAGE_IDLE;
}

void lstep_election_resign(lstep_election *election, bool was_committed)
{
    /* An epoch that was never committed was no reconnection, and does not restart the clock. */
    if (was_committed)
        election->led_us = election->context->now_us;
    election->resigned_epoch = lstep_match_log_end(&election->log->match).epoch;
    election->voted_us = election->rest_until_us = 0;
}

void lstep_election_continue(lstep_election *election)
{
    if (election->cut_off && !election->forking_us)
        election->forking_us = election->context->now_us;
}

void lstep_election_hurry(lstep_election *election)
{
    election->send_us = 0;
}

void lstep_election_allow_for_freeze(lstep_election *election, uint64_t lost_us)
{
    if (!election->cut_off && election->led_us)
        election->led_us += lost_us;
}
