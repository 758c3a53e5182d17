/* Standing for coordinator: a pre-vote, then the vote, then copying the best log among the voters.
 * Any two quorums share a voter, so that log holds everything that has been committed. */
#include "match/voters.h"
#include "protocol/election/election.h"

enum { OUTBIDS_MAX = 8, OUTBID_MEMORY_US = 30000000 };

static void enter(lstep_election *election, lstep_stage stage)
{
    election->stage = stage;
    election->stage_us = election->context->now_us;
    election->send_us = election->quorum_us = 0;
    election->token = lstep_new_token(election->context);
    election->votes.count = 0;
    lstep_wake_at(election->context, election->context->now_us);
    if (stage == LSTEP_STAGE_VOTE) {
        election->promise = election->ballot = lstep_next_ballot(election);
        lstep_source_drop(election->replication);
    }
}

static void rest(lstep_election *election)
{
    const uint64_t timeout_us = lstep_timeout_us(election->contacts);
    election->stage = LSTEP_STAGE_IDLE;
    election->rest_until_us =
        election->context->now_us + timeout_us / 4 + lstep_draw(election->context) % timeout_us;
    lstep_wake_at(election->context, election->rest_until_us);
}

bool lstep_election_note_outbid(lstep_election *election, lstep_peer follower, uint64_t promised)
{
    if (follower != election->outbidder ||
        election->context->now_us > election->outbid_us + OUTBID_MEMORY_US)
        election->outbids = 0;
    election->outbidder = follower;
    election->outbid_us = election->context->now_us;
    return ++election->outbids <= OUTBIDS_MAX && lstep_epoch_is_plausible(election, promised);
}

void lstep_election_renew(lstep_election *election, uint64_t promised)
{
    election->highest = lstep_max(election->highest, promised);
    election->renewer = election->context->self;
    election->renewal_ends_us =
        election->context->now_us + 2 * lstep_timeout_us(election->contacts);
    lstep_election_unled(election);
    enter(election, LSTEP_STAGE_VOTE);
}

static const lstep_vote *vote_of(const lstep_election *election, lstep_peer peer)
{
    LSTEP_EACH (vote, election->votes)
        if (vote->peer == peer)
            return vote;
    return NULL;
}

static bool has_voted(const void *context, lstep_peer voter)
{
    const lstep_election *election = context;
    return voter == election->context->self || vote_of(election, voter);
}

lstep_drop_reason lstep_receive_vote(lstep_election *election, const lstep_packet *packet)
{
    const lstep_vote_packet *vote = &packet->vote;
    const lstep_peer from = packet->envelope.from;
    if (election->stage == LSTEP_STAGE_IDLE || !lstep_epoch_is_plausible(election, vote->promised))
        return LSTEP_DROP_UNEXPECTED;
    election->highest = lstep_max(election->highest, vote->promised);
    const bool binding = election->stage == LSTEP_STAGE_VOTE;
    if (binding && vote->promised > election->ballot) {
        rest(election);
        return LSTEP_DROP_NONE;
    }
    const bool current = binding ? vote->binding && vote->promised == election->ballot
                                 : vote->token == election->token;
    if (current && !vote_of(election, from))
        (void)lstep_allocated(election->context,
                              LSTEP_PUSH(election->context->allocator, election->votes,
                                         ((lstep_vote){from, vote->log_end})));
    return current ? LSTEP_DROP_NONE : LSTEP_DROP_UNEXPECTED;
}

/* The vote whose log is best, if it is better than this peer's. */
static const lstep_vote *best_vote(const lstep_election *election)
{
    const lstep_vote *best = NULL;
    LSTEP_EACH (vote, election->votes)
        if (lstep_log_end_is_better(
                vote->log_end, best ? best->log_end : lstep_match_log_end(&election->log->match)))
            best = vote;
    return best;
}

static void solicit(lstep_election *election, lstep_peer peer)
{
    lstep_packet packet = {.type = LSTEP_PACKET_REQUEST_VOTE, .ballot = election->ballot};
    if (election->stage == LSTEP_STAGE_PRE_VOTE) {
        if (vote_of(election, peer))
            return;
        packet = (lstep_packet){.type = LSTEP_PACKET_PRE_VOTE,
                                .pre_vote = {election->token, true, lstep_is_forking(election)}};
    }
    lstep_address_to(election->contacts, lstep_reach(election->contacts, peer), peer,
                     LSTEP_LANE_QUICK, &packet);
}

/* Every player is asked, not only the voters: this peer's list of those may be out of date. So is
 * any peer that is newer than this log, as it has a better one. */
static void canvass(lstep_election *election)
{
    if (!lstep_every(election->context, &election->send_us,
                     lstep_heartbeat_us(election->context) / 2))
        return;
    LSTEP_EACH (member, election->log->match.members)
        if (member->votes || (!member->departed && !member->profile.observer))
            solicit(election, member->peer);
    for (size_t i = 0; i < LSTEP_NEWCOMERS_MAX; i++)
        if (election->contacts->newcomers[i].peer >= election->log->match.next_peer)
            solicit(election, election->contacts->newcomers[i].peer);
}

static void step_pre_vote(lstep_election *election)
{
    if (lstep_match_quorum(&election->log->match, has_voted, election)) {
        enter(election, LSTEP_STAGE_VOTE);
        return;
    }
    canvass(election);
    if (!lstep_is_due(election->context,
                      election->stage_us + 2 * lstep_timeout_us(election->contacts)))
        return;
    /* A better log may name other voters, with whom there is a quorum after all. */
    const lstep_vote *best = best_vote(election);
    if (best)
        lstep_source_copy(election->replication, best->peer);
    rest(election);
}

bool lstep_gather_logs(lstep_election *election)
{
    if (election->stage != LSTEP_STAGE_PRE_VOTE || election->stage_us < election->forking_us)
        enter(election, LSTEP_STAGE_PRE_VOTE);
    canvass(election);
    const lstep_vote *best = best_vote(election);
    if (best && election->replication->source.peer != best->peer)
        lstep_source_copy(election->replication, best->peer);
    return best != NULL;
}

/* A voter may have run a turn that nobody else holds. One that shows life gets longer to answer, as
 * its link may only just have opened, or it may still hear the last coordinator. That one can go on
 * until a quorum has voted, so the longer wait starts only then. */
static uint64_t wait_for_voters_us(const lstep_election *election)
{
    uint64_t timeouts = 0;
    LSTEP_EACH (member, election->log->match.members) {
        if (!member->votes || member->peer == election->log->match.coordinator ||
            has_voted(election, member->peer))
            continue;
        const lstep_contact *contact = lstep_contact_of(election->contacts, member->peer);
        /* A coordinator that goes deaf calls sound voters silent, and may still send them turns. */
        const uint64_t recent_us = election->context->silence_us / 2;
        if (member->silent && !(contact && contact->heard_us + recent_us >= election->stage_us))
            continue;
        timeouts = lstep_max(timeouts, contact && contact->heard_us >= election->stage_us ? 2 : 1);
    }
    const uint64_t late_us = timeouts > 1 ? election->quorum_us - election->stage_us : 0;
    return timeouts * lstep_timeout_us(election->contacts) + late_us;
}

/* True once it has won. */
static bool step_vote(lstep_election *election)
{
    const uint64_t timeout_us = lstep_timeout_us(election->contacts);
    if (lstep_promised(election) != election->ballot) {
        rest(election);
        return false;
    }
    canvass(election);
    const lstep_vote *best = best_vote(election);
    if (best && election->replication->source.peer != best->peer)
        lstep_source_copy(election->replication, best->peer);
    const bool has_quorum = lstep_match_quorum(&election->log->match, has_voted, election);
    if (has_quorum && !election->quorum_us)
        election->quorum_us = election->context->now_us;
    if (!best && has_quorum &&
        lstep_is_due(election->context, election->stage_us + wait_for_voters_us(election)))
        return true;
    const uint64_t active_us = best ? election->replication->source.heard_us
                                    : lstep_max(election->stage_us, election->quorum_us);
    if (lstep_is_due(election->context, active_us + 2 * timeout_us)) {
        lstep_source_drop(election->replication);
        rest(election);
    }
    return false;
}

/* Voters stand in the order of the standbys; the lost coordinator and leavers come last. */
static uint64_t turn_to_stand(const lstep_election *election)
{
    const lstep_match *match = &election->log->match;
    const lstep_member *self = lstep_match_member(match, election->context->self);
    if (!self || !self->votes || !lstep_log_is_valid(election->log))
        return UINT64_MAX;
    const bool last =
        self->departed || election->context->leaving_us || self->peer == match->coordinator;
    uint64_t rank = last;
    LSTEP_EACH (member, match->members)
        rank += member->votes && !member->departed && !member->silent &&
                member->peer != match->coordinator && (last || lstep_stands_before(member, self));
    const uint64_t timeout_us = lstep_timeout_us(election->contacts);
    const uint64_t lost_us = lstep_max(lstep_max(election->led_us + election->context->silence_us,
                                                 election->voted_us + timeout_us),
                                       lstep_coordinator_expected_us(election));
    return lstep_max(election->rest_until_us, lost_us + rank * timeout_us / 4);
}

void lstep_candidate_prepare(lstep_election *election)
{
    const uint64_t silence_us = election->context->silence_us;
    if (!lstep_is_due(election->context, election->led_us + silence_us * 3 / 4) ||
        turn_to_stand(election) > election->led_us + silence_us) {
        election->stage = LSTEP_STAGE_IDLE;
        return;
    }
    if (election->stage != LSTEP_STAGE_PRE_VOTE)
        enter(election, LSTEP_STAGE_PRE_VOTE);
    canvass(election);
}

lstep_new_epoch lstep_candidate_step(lstep_election *election)
{
    if (election->stage == LSTEP_STAGE_IDLE &&
        lstep_is_due(election->context, turn_to_stand(election)))
        enter(election, LSTEP_STAGE_PRE_VOTE);
    if (!lstep_log_is_valid(election->log))
        election->stage = LSTEP_STAGE_IDLE;
    if (election->stage == LSTEP_STAGE_PRE_VOTE)
        step_pre_vote(election);
    const bool won = election->stage == LSTEP_STAGE_VOTE && step_vote(election);
    return (lstep_new_epoch){won ? election->ballot : 0, LSTEP_FORK_NONE};
}
