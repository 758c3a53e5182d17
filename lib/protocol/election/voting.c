/* Answering candidates. A vote is a promise never to follow a lower epoch, and comes with the end
 * of this peer's log, so that the winner can copy the best one before it seals anything. */
#include "match/voters.h"
#include "protocol/election/election.h"

static void grant(lstep_election *election, const lstep_contact *contact, lstep_peer to,
                  uint32_t token, bool binding)
{
    lstep_address_to(
        election->contacts, contact, to, LSTEP_LANE_QUICK,
        &(lstep_packet){.type = LSTEP_PACKET_VOTE,
                        .vote = {token, lstep_promised(election),
                                 lstep_match_log_end(&election->log->match), binding}});
}

void lstep_receive_pre_vote(lstep_election *election, const lstep_contact *contact,
                            const lstep_packet *packet)
{
    const bool votes_for_another =
        (lstep_epoch_candidate(lstep_promised(election)) != packet->envelope.from &&
         lstep_is_voting(election)) ||
        (packet->envelope.from != election->replication->source.peer &&
         election->context->now_us < lstep_coordinator_expected_us(election));
    if (packet->pre_vote.forking && packet->envelope.from < election->context->self &&
        packet->envelope.lineage == election->log->lineage)
        election->deferred_us = election->context->now_us;
    /* A peer of the match that this one forked from is only told of the fork. */
    if (packet->pre_vote.standing && packet->envelope.lineage == election->log->lineage &&
        lstep_log_is_valid(election->log) && !lstep_is_led(election) && !votes_for_another)
        grant(election, contact, packet->envelope.from, packet->pre_vote.token, false);
    else
        lstep_send_coordinator(election, contact, packet->envelope.from);
}

lstep_drop_reason lstep_receive_request_vote(lstep_election *election, const lstep_contact *contact,
                                             const lstep_packet *packet)
{
    const uint64_t ballot = packet->ballot;
    const bool own_coordinator = packet->envelope.from == election->replication->source.peer &&
                                 ballot > election->replication->source.epoch;
    if (ballot > lstep_promised(election) &&
        lstep_match_votes(&election->log->match, packet->envelope.from))
        election->rival_us = election->context->now_us;
    if (!lstep_log_is_valid(election->log) || (lstep_is_led(election) && !own_coordinator) ||
        ballot != lstep_epoch_make(lstep_epoch_count(ballot), packet->envelope.from) ||
        !lstep_epoch_is_plausible(election, ballot)) {
        lstep_send_coordinator(election, contact, packet->envelope.from);
        return LSTEP_DROP_NOT_ALLOWED;
    }
    if (ballot > lstep_promised(election)) {
        election->promise = ballot;
        if (own_coordinator && lstep_is_led(election)) {
            election->renewer = packet->envelope.from;
            election->renewal_ends_us =
                election->context->now_us + 2 * lstep_timeout_us(election->contacts);
        }
        election->stage = LSTEP_STAGE_IDLE;
        lstep_election_unled(election);
        lstep_source_drop(election->replication);
        /* Long enough for the other votes to come first, if they are as near. */
        election->guess_us = election->context->now_us + lstep_heartbeat_us(election->context) / 4;
    }
    if (ballot == lstep_promised(election))
        election->voted_us = election->context->now_us;
    grant(election, contact, packet->envelope.from, 0, ballot == lstep_promised(election));
    return LSTEP_DROP_NONE;
}

/* Calling the candidate before it says that it has won saves most of a round trip. That is safe, as
 * only a coordinator answers such a call. */
void lstep_voting_step(lstep_election *election)
{
    const lstep_source *source = &election->replication->source;
    const lstep_peer candidate = lstep_epoch_candidate(lstep_promised(election));
    if (election->is_guessing && !lstep_is_voting(election)) {
        election->is_guessing = false;
        if (source->peer == candidate && !source->copying && !source->stream.link)
            lstep_source_drop(election->replication);
    }
    if (!election->guess_us || !lstep_is_due(election->context, election->guess_us))
        return;
    election->guess_us = 0;
    if (source->peer || candidate == election->context->self || !lstep_is_voting(election))
        return;
    election->is_guessing = true;
    election->expected_us = 0;
    lstep_source_follow(election->replication, candidate, lstep_promised(election));
}
