/* A follower's watch over its coordinator: standby links while it has one, and the search for
 * another when it has not. It forks only if the game has asked. */
#include "protocol/election/election.h"

enum {
    STANDBY_US = 250000,
    SEARCH_US = 1000000,
    CUT_OFF_TIMEOUTS = 4,
    FORK_PATIENCE_TIMEOUTS = 20
};

static bool may_coordinate(const lstep_member *member)
{
    return member->votes || (!member->departed && !member->profile.observer);
}

/* Asking everyone at once would open a link between every two peers; so the likely ones are asked,
 * and a few more each time. */
static void search(lstep_election *election)
{
    const lstep_match *match = &election->log->match;
    lstep_probe_standbys(election);
    lstep_probe(election, match->coordinator);
    for (size_t i = 0; i < LSTEP_NEWCOMERS_MAX; i++)
        if (election->contacts->newcomers[i].peer >= match->next_peer)
            lstep_probe(election, election->contacts->newcomers[i].peer);
    size_t wanted = election->forking_us ? SIZE_MAX : LSTEP_STANDBYS;
    for (size_t tried = 0; wanted && tried < match->members.count; tried++) {
        const lstep_member *member =
            &match->members.items[election->probed++ % match->members.count];
        if (may_coordinate(member)) {
            lstep_probe(election, member->peer);
            wanted--;
        }
    }
}

/* Peers that are cut off together fork in roster order, so that the later ones find the first.
 * Their timeouts may differ, so a later one also waits while it hears an earlier one. */
static uint64_t turn_to_fork(const lstep_election *election)
{
    uint64_t rank = 1;
    LSTEP_EACH (vote, election->votes)
        rank += vote->peer < election->context->self;
    const uint64_t timeout_us = lstep_timeout_us(election->contacts);
    return lstep_max(election->forking_us + rank * timeout_us, election->deferred_us + timeout_us);
}

static lstep_new_epoch step_forking(lstep_election *election)
{
    const uint64_t limit_us =
        lstep_max(election->forking_us, election->replication->source.progress_us) +
        FORK_PATIENCE_TIMEOUTS * lstep_timeout_us(election->contacts);
    /* With no log, or one that has let it go, a peer can only follow another's fork. */
    if (!lstep_is_forking(election)) {
        if (lstep_is_due(election->context, limit_us))
            lstep_end(election->context, LSTEP_ERR_CLOSED,
                      "this peer cannot continue the match itself, and found no other that does");
        return (lstep_new_epoch){0};
    }
    const bool behind = lstep_log_is_valid(election->log) && lstep_gather_logs(election);
    if (lstep_is_due(election->context,
                     behind ? limit_us : lstep_min(limit_us, turn_to_fork(election))))
        return (lstep_new_epoch){lstep_next_ballot(election), LSTEP_FORK_ASKED};
    return (lstep_new_epoch){0};
}

/* Outside an election, copying ends when the holder has no more to give. */
static void finish_copying(lstep_election *election)
{
    const lstep_source *source = &election->replication->source;
    if (source->copying && election->stage != LSTEP_STAGE_VOTE &&
        (election->context->now_us > source->heard_us + 2 * lstep_timeout_us(election->contacts) ||
         (source->stream.stamp_heard && source->stream.link && !source->awaits_checkpoint &&
          source->stream.announced <= source->stream.received && !source->stream.ack_owed &&
          election->context->now_us > election->rest_until_us)))
        lstep_source_drop(election->replication);
}

static bool inherits(const lstep_election *election)
{
    const uint64_t epoch = lstep_match_log_end(&election->log->match).epoch;
    return election->log->match.successor == election->context->self &&
           lstep_log_is_valid(election->log) && lstep_promised(election) == epoch &&
           lstep_source_leads(&election->replication->source) &&
           election->replication->source.epoch == epoch;
}

static void watch(lstep_election *election)
{
    lstep_context *context = election->context;
    const bool is_handing_over = election->log->match.successor != LSTEP_PEER_NONE;
    const bool is_pressing = is_handing_over || election->log->match.appointed;
    const bool is_quiet = context->now_us >= election->led_us + lstep_eight_heartbeats_us(context);
    if (election->probe_us > context->now_us + lstep_heartbeat_us(context) && is_pressing)
        election->probe_us = 0;
    const uint64_t interval_us = is_quiet ? SEARCH_US : STANDBY_US;
    if (!lstep_every(context, &election->probe_us,
                     is_pressing ? lstep_heartbeat_us(context) : interval_us))
        return;
    if (is_quiet)
        search(election);
    else if (is_handing_over)
        lstep_probe_standbys(election);
    else
        lstep_keep_standby_links(election);
}

lstep_new_epoch lstep_seeking_step(lstep_election *election)
{
    const uint64_t silence_us = election->context->silence_us;
    if (inherits(election))
        return (lstep_new_epoch){lstep_promised(election) + 1, LSTEP_FORK_NONE};
    if (election->led_us && !lstep_is_due(election->context, election->led_us + silence_us)) {
        lstep_candidate_prepare(election);
        if (lstep_source_leads(&election->replication->source))
            lstep_election_reconnected(election);
        watch(election);
        return (lstep_new_epoch){0};
    }
    if (!election->cut_off &&
        lstep_is_due(election->context,
                     election->led_us + CUT_OFF_TIMEOUTS * lstep_timeout_us(election->contacts))) {
        election->cut_off = true;
        lstep_output_notice(election->context, LSTEP_OUTPUT_CUT_OFF, NULL, 0, (lstep_bytes){0});
    }
    election->probe_us = lstep_min(election->probe_us, election->context->now_us + silence_us / 4);
    if (lstep_every(election->context, &election->probe_us, silence_us / 4))
        search(election);
    finish_copying(election);
    lstep_voting_step(election);
    /* An observer waits for as long as it has a log. A fork that it crosses to may not know it. */
    const bool waits = election->context->profile.observer && lstep_log_is_valid(election->log);
    return election->forking_us && !waits ? step_forking(election) : lstep_candidate_step(election);
}
