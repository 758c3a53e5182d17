/* Word of who coordinates. It is only a reason to call that peer: the promise is checked when the
 * call is answered. A peer crosses to a fork only if it is cut off from the match that it is in. */
#include "protocol/election/election.h"

enum { CROSSING_TIMEOUTS = 10 };

static void cross_to_fork(lstep_election *election, uint64_t lineage, uint64_t epoch)
{
    lstep_log_enter_fork(election->log, lineage);
    election->promise = election->highest = epoch;
    election->stage = LSTEP_STAGE_IDLE;
    /* The fork may be older than this peer, and have no place for it; then it forks by itself. */
    if (election->forking_us)
        election->forking_us =
            election->context->now_us + CROSSING_TIMEOUTS * lstep_timeout_us(election->contacts);
    lstep_serving_stop(election->replication);
}

/* Copying a big snapshot can keep a candidate's voters from a working coordinator for too long. */
static bool is_slow_candidate(const lstep_election *election)
{
    return election->stage == LSTEP_STAGE_VOTE && election->replication->source.copying &&
           election->context->now_us >
               election->stage_us + 2 * lstep_timeout_us(election->contacts);
}

/* A peer that hears a coordinator takes no word of another but from that one or its successor. */
static bool should_follow(const lstep_election *election, lstep_peer from,
                          const lstep_coordinator_packet *word)
{
    const lstep_source *source = &election->replication->source;
    if (lstep_hears_coordinator(election) && from != source->peer &&
        from != election->log->match.successor)
        return false;
    if (source->peer && !source->copying && word->epoch <= source->epoch)
        return false;
    if (lstep_log_is_valid(election->log) &&
        word->epoch < lstep_match_log_end(&election->log->match).epoch)
        return false;
    return word->epoch >= lstep_promised(election) || !lstep_is_voting(election) ||
           (from == word->peer && is_slow_candidate(election));
}

/* Until the new coordinator has had time to answer, the silence of the old one means nothing. */
static void expect(lstep_election *election, lstep_peer coordinator)
{
    election->is_guessing = false;
    election->expected_us =
        election->context->now_us + (lstep_contact_of(election->contacts, coordinator) ? 1 : 2) *
                                        lstep_timeout_us(election->contacts);
}

lstep_drop_reason lstep_receive_coordinator(lstep_election *election, const lstep_packet *packet,
                                            bool *follows)
{
    const lstep_coordinator_packet *word = &packet->coordinator;
    const lstep_source *source = &election->replication->source;
    const lstep_peer from = packet->envelope.from;
    if (packet->envelope.lineage != election->log->lineage) {
        *follows = word->peer && (election->forking_us || (word->unasked && election->cut_off));
        return *follows ? LSTEP_DROP_NONE : LSTEP_DROP_OTHER_MATCH;
    }
    if (!word->peer) {
        if (from == source->peer && !source->copying && word->epoch >= source->epoch) {
            lstep_election_unled(election);
            lstep_source_drop(election->replication);
        }
        return LSTEP_DROP_NONE;
    }
    const bool is_known =
        word->peer == source->peer && !source->copying && word->epoch == source->epoch;
    if (is_known && election->is_guessing)
        expect(election, word->peer);
    /* The coordinator may have moved while this peer was away, with no entry to say so. */
    if (is_known && election->cut_off && word->address.kind)
        lstep_note_move(election->contacts, &word->key, word->address);
    /* The usual answer to a probe of a standby link. */
    if (word->peer == election->context->self || is_known)
        return LSTEP_DROP_NONE;
    *follows = should_follow(election, from, word) &&
               (!lstep_coordinates(election->context) ||
                word->epoch > lstep_match_log_end(&election->log->match).epoch);
    return *follows ? LSTEP_DROP_NONE : LSTEP_DROP_OLD_EPOCH;
}

void lstep_election_follow(lstep_election *election, const lstep_packet *packet, bool resigned)
{
    const lstep_coordinator_packet *word = &packet->coordinator;
    LSTEP_ASSERT(!lstep_coordinates(election->context));
    if (packet->envelope.lineage != election->log->lineage)
        cross_to_fork(election, packet->envelope.lineage, word->epoch);
    if (resigned)
        election->led_us = election->context->now_us;
    else
        lstep_add_newcomer(election->contacts,
                           (lstep_peer_address){word->peer, word->key, word->address});
    election->stage = LSTEP_STAGE_IDLE;
    lstep_source_follow(election->replication, word->peer, word->epoch);
    expect(election, word->peer);
    if (resigned)
        lstep_announce_coordinator(election);
}
