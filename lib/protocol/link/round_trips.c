/* Every wait for an answer follows the measured round trips. Only the gap in a stream of heartbeats
 * does not, so a crash is noticed as soon on a long path as on a short one. */
#include "protocol/link/contacts.h"

enum {
    REDIAL_US = 2000000,
    HELD_US_MAX = 250000 /* Clocks drift, so a longer wait spoils a sample. */
};

void lstep_contact_take_envelope(lstep_contacts *contacts, lstep_contact *contact,
                                 const lstep_envelope *envelope)
{
    const lstep_member *member = lstep_match_member(&contacts->log->match, envelope->from);
    contact->to_player = member && (member->votes || !member->profile.observer);
    contact->peer = envelope->from;
    contact->joiner = false;
    contact->asked_us = 0;
    contact->member_heard_us = contacts->context->now_us;
    /* What waited in the socket through a freeze would pass for a long round trip at its sender. */
    const bool waited = contacts->context->woke_us &&
                        contacts->context->now_us <
                            contacts->context->woke_us + lstep_heartbeat_us(contacts->context);
    contact->stamp_heard = waited ? 0 : envelope->stamp_us;
    const uint32_t whole_us = lstep_stamp(contacts->context->now_us) - envelope->echo_us;
    if (!envelope->echo_us || envelope->held_us > HELD_US_MAX ||
        whole_us > contacts->context->now_us - contacts->context->woke_us)
        return;
    const uint32_t sample_us = whole_us > envelope->held_us ? whole_us - envelope->held_us : 1;
    /* The lesser of two, as one may have met a frozen peer. */
    contact->round_trip_us =
        contact->sample_us ? (uint32_t)lstep_min(sample_us, contact->sample_us) : sample_us;
    contact->sample_us = sample_us;
}

void lstep_set_own_round_trip(lstep_contacts *contacts, uint32_t round_trip_us)
{
    contacts->round_trips.own_us = round_trip_us;
}

void lstep_set_round_trip_bounds(lstep_contacts *contacts, uint32_t between_players_us,
                                 uint32_t between_peers_us)
{
    contacts->round_trips.between_players_us = between_players_us;
    contacts->round_trips.between_peers_us = between_peers_us;
}

uint64_t lstep_round_trip_us(const lstep_contacts *contacts)
{
    const lstep_round_trips *known = &contacts->round_trips;
    return lstep_min(
        lstep_max(known->between_players_us, lstep_max(known->own_us, known->direct_us)),
        LSTEP_ROUND_TRIP_US_MAX);
}

uint64_t lstep_timeout_for_us(const lstep_contacts *contacts, uint64_t round_trip_us)
{
    const uint64_t answer_us = lstep_min(round_trip_us, LSTEP_ROUND_TRIP_US_MAX) * 5 / 2;
    return lstep_max(contacts->context->silence_us, answer_us);
}

uint64_t lstep_timeout_us(const lstep_contacts *contacts)
{
    return lstep_timeout_for_us(contacts, lstep_round_trip_us(contacts));
}

uint64_t lstep_peer_timeout_us(const lstep_contacts *contacts)
{
    return lstep_timeout_for_us(
        contacts, lstep_max(lstep_round_trip_us(contacts), contacts->round_trips.between_peers_us));
}

/* ENet's resends back off without limit, so after an outage a new link is the quicker. */
uint64_t lstep_redial_us(const lstep_contacts *contacts)
{
    return lstep_max(REDIAL_US, 4 * lstep_timeout_us(contacts));
}
