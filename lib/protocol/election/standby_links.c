/* Links that are opened before they are needed, since a way through two NATs takes longer to find
 * than an election may. */
#include "protocol/election/election.h"

enum {
    PROBE_US = 5000000,
    LAPSED_US = PROBE_US + 2000000,
    REDIAL_US = 500000,
    DOUBLINGS_MAX = 7,
    REPORT_US = 2000000
};

void lstep_probe(lstep_election *election, lstep_peer peer)
{
    lstep_address_to(election->contacts, lstep_reach(election->contacts, peer), peer,
                     LSTEP_LANE_QUICK,
                     &(lstep_packet){.type = LSTEP_PACKET_PRE_VOTE,
                                     .pre_vote.forking = lstep_is_forking(election)});
}

static lstep_peer heir_of(const lstep_match *match)
{
    return match->successor ? match->successor : match->appointed;
}

void lstep_probe_standbys(lstep_election *election)
{
    const lstep_standbys standbys = lstep_match_standbys(&election->log->match);
    lstep_probe(election, heir_of(&election->log->match));
    for (size_t i = 0; i < LSTEP_STANDBYS; i++)
        lstep_probe(election, standbys.peers[i]);
}

static uint64_t addresses_index_of(const lstep_election *election, lstep_peer peer)
{
    const lstep_member *member = lstep_match_member(&election->log->match, peer);
    return member ? member->addresses_index : 0;
}

static void keep_in_touch(lstep_election *election, lstep_peer peer, lstep_standby_dials *dials)
{
    const uint64_t now_us = election->context->now_us;
    const uint64_t index =
        addresses_index_of(election, peer) + addresses_index_of(election, election->context->self);
    const lstep_contact *contact = lstep_contact_of(election->contacts, peer);
    if (!peer || peer == election->context->self)
        return;
    if (contact || dials->peer != peer || dials->addresses_index != index)
        *dials = (lstep_standby_dials){.peer = peer, .addresses_index = index};
    if (contact) {
        if (!contact->member_heard_us || now_us > contact->member_heard_us + PROBE_US)
            lstep_probe(election, peer);
    } else if (dials->failures && lstep_has_contact_with(election->contacts, peer)) {
        dials->next_us =
            now_us + ((uint64_t)REDIAL_US << lstep_min(dials->failures - 1, DOUBLINGS_MAX));
    } else if (now_us >= dials->next_us) {
        dials->failures++;
        lstep_probe(election, peer);
    }
}

/* One that is still loading has not seen who the standbys are. */
static uint32_t count_unreached(const lstep_election *election)
{
    const lstep_match *match = &election->log->match;
    bool is_reached[LSTEP_MEMBERS_MAX] = {false};
    uint32_t unreached = 0;
    LSTEP_EACH (each, election->contacts->all) {
        const lstep_contact *contact = *each;
        const lstep_member *member = lstep_match_member(match, contact->peer);
        if (member && contact->state == LSTEP_CONTACT_OPEN && !contact->joiner &&
            election->context->now_us <
                contact->heard_us + LAPSED_US + lstep_peer_timeout_us(election->contacts))
            is_reached[member - match->members.items] = true;
    }
    LSTEP_EACH (member, match->members)
        if (!is_reached[member - match->members.items] && !member->departed && !member->silent &&
            (member->loaded || match->phase != LSTEP_PHASE_RUNNING) &&
            member->peer != election->context->self && member->peer != match->coordinator)
            unreached += member->profile.observer ? 1 : LSTEP_UNREACHED_PLAYER;
    return unreached;
}

static void report_reach(lstep_election *election)
{
    const lstep_match *match = &election->log->match;
    const lstep_source *source = &election->replication->source;
    if (!lstep_source_leads(source) || match->members.count <= 2 ||
        !lstep_match_is_standby(match, election->context->self))
        return;
    const lstep_reach_packet reach = {match->next_peer, count_unreached(election)};
    if (reach.next_peer == election->reach.next_peer &&
        reach.unreached == election->reach.unreached &&
        match->appointed != election->context->self &&
        election->context->now_us < election->reach_us + REPORT_US)
        return;
    election->reach = reach;
    election->reach_us = election->context->now_us;
    lstep_transmit(election->contacts, source->stream.link, LSTEP_LANE_QUICK,
                   &(lstep_packet){.type = LSTEP_PACKET_REACH, .reach = reach});
}

/* Of two peers that trade hints, the later to join dials. */
static void keep_hint_links(lstep_election *election)
{
    const lstep_match *match = &election->log->match;
    size_t count = 0;
    if (!lstep_hints_are_on(election->replication))
        return;
    LSTEP_EACH (member, match->members) {
        if (member->peer >= election->context->self || member->peer == match->coordinator ||
            member->silent || !lstep_member_trades_hints(member) ||
            lstep_match_is_standby(match, member->peer))
            continue;
        if (count == election->hint_dials.count &&
            !lstep_allocated(election->context,
                             LSTEP_PUSH(election->context->allocator, election->hint_dials,
                                        (lstep_standby_dials){0})))
            return;
        keep_in_touch(election, member->peer, &election->hint_dials.items[count++]);
    }
}

void lstep_keep_standby_links(lstep_election *election)
{
    const lstep_match *match = &election->log->match;
    const lstep_standbys standbys = lstep_match_standbys(match);
    for (size_t i = 0; i < LSTEP_STANDBYS; i++)
        keep_in_touch(election, standbys.peers[i], &election->dials[i]);
    if (match->appointed != standbys.peers[0] && match->appointed != standbys.peers[1])
        keep_in_touch(election, match->appointed, &election->dials[LSTEP_STANDBYS]);
    keep_hint_links(election);
    report_reach(election);
}
