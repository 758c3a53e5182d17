/* A coordinator's life, and the order of its step. It steps down when it hears no quorum, since the
 * others may by then have elected another. */
#include "match/voters.h"
#include "protocol/coordinator/parts.h"

#include <inttypes.h>

void lstep_coordinator_init(lstep_coordinator_state *coordinator, lstep_election *election)
{
    const lstep_allocator *allocator = election->context->allocator;
    *coordinator = (lstep_coordinator_state){.context = election->context,
                                             .log = election->log,
                                             .contacts = election->contacts,
                                             .replication = election->replication,
                                             .election = election};
    coordinator->references = coordinator->handover.items = lstep_queue_make(allocator, 0);
    coordinator->inquiry.reports[0].allocator = coordinator->inquiry.reports[1].allocator =
        allocator;
    coordinator->scratch.allocator = coordinator->items.parser.allocator = allocator;
}

void lstep_coordinator_clear(lstep_coordinator_state *coordinator)
{
    while (coordinator->accounts.count)
        lstep_account_remove(coordinator, coordinator->accounts.count - 1);
    lstep_free(coordinator->context->allocator, (void *)coordinator->accounts.items);
    for (size_t i = 0; coordinator->sides && i < LSTEP_SIDES_MAX; i++) {
        lstep_queue_free(&coordinator->sides[i].commands);
        lstep_queue_free(&coordinator->sides[i].inputs);
    }
    lstep_free(coordinator->context->allocator, coordinator->sides);
    lstep_free(coordinator->context->allocator, coordinator->commands.items);
    lstep_free(coordinator->context->allocator, coordinator->peers.items);
    lstep_queue_free(&coordinator->references);
    lstep_queue_free(&coordinator->handover.items);
    lstep_buffer_free(&coordinator->inquiry.reports[0]);
    lstep_buffer_free(&coordinator->inquiry.reports[1]);
    lstep_buffer_free(&coordinator->scratch);
    lstep_decoder_free(&coordinator->items);
    lstep_coordinator_init(coordinator, coordinator->election);
}

void lstep_coordinator_start(lstep_coordinator_state *coordinator)
{
    LSTEP_ASSERT(!coordinator->sides && !coordinator->log->blank);
    coordinator->since_us = coordinator->context->now_us;
    coordinator->first_index = coordinator->log->match.index;
    coordinator->handover.from = coordinator->log->match.coordinator;
    coordinator->handover.log_end = lstep_match_log_end(&coordinator->log->match);
    coordinator->sides = lstep_alloc_zeroed(coordinator->context->allocator,
                                            LSTEP_SIDES_MAX * sizeof *coordinator->sides);
    if (!lstep_allocated(coordinator->context, coordinator->sides != NULL))
        return;
    for (size_t i = 0; i < LSTEP_SIDES_MAX; i++)
        coordinator->sides[i].commands = coordinator->sides[i].inputs =
            lstep_queue_make(coordinator->context->allocator, 0);
    LSTEP_EACH (member, coordinator->log->match.members)
        if (!member->dormant || member->votes || member->peer == coordinator->context->self ||
            lstep_match_present(&coordinator->log->committed, member->peer))
            lstep_enrol(coordinator, member->peer);
}

bool lstep_coordinator_begin_epoch(lstep_coordinator_state *coordinator, lstep_new_epoch won)
{
    LSTEP_ASSERT(won.epoch >= lstep_promised(coordinator->election));
    const bool forks = won.fork != LSTEP_FORK_NONE;
    const lstep_peer previous = coordinator->log->match.coordinator;
    const bool inherited = won.epoch == lstep_match_log_end(&coordinator->log->match).epoch + 1;
    const bool previous_leaves = inherited && coordinator->log->match.successor_replaces_leaver;
    const bool commands_follow = inherited && coordinator->log->match.successor_awaits_commands;

    lstep_entry entry = {.type = LSTEP_ENTRY_EPOCH,
                         .peer = coordinator->context->self,
                         .epoch = won.epoch,
                         .unasked = won.fork == LSTEP_FORK_UNASKED};
    if (forks) {
        entry.fork_lineage = lstep_draw(coordinator->context) | 1;
        lstep_log_enter_fork(coordinator->log, entry.fork_lineage);
        entry.fork_match_id = lstep_draw(coordinator->context) | 1;
    }
    lstep_coordinator_start(coordinator);
    if (!lstep_is_alive(coordinator->context) || !lstep_append(coordinator, &entry))
        return false;
    coordinator->first_index = coordinator->log->match.index;
    coordinator->forked = forks;
    coordinator->handover.awaited = commands_follow;
    coordinator->predecessor = previous;
    coordinator->leaver = previous_leaves ? previous : LSTEP_PEER_NONE;
    coordinator->lost = inherited ? LSTEP_PEER_NONE : previous;
    lstep_account *lost = lstep_account_of(coordinator, coordinator->lost);
    if (lost)
        lstep_follower_set_grace(lost->follower, coordinator->context->now_us -
                                                     coordinator->context->silence_us / 2);
    lstep_output_line(coordinator->context, LSTEP_OK,
                      "this peer coordinates from turn %" PRIu64 ", %s",
                      coordinator->log->match.next_turn,
                      inherited ? "by hand-over" : (forks ? "in a fork" : "by election"));
    return true;
}

static bool answers(const void *context, lstep_peer voter)
{
    const lstep_coordinator_state *coordinator = context;
    const lstep_account *account = lstep_account_of(coordinator, voter);
    return voter == coordinator->context->self ||
           (account && coordinator->context->now_us <= lstep_follower_heard_us(account->follower) +
                                                           coordinator->context->silence_us);
}

static bool answers_since_thaw(const void *context, lstep_peer voter)
{
    const lstep_coordinator_state *coordinator = context;
    const lstep_account *account = lstep_account_of(coordinator, voter);
    return voter == coordinator->context->self ||
           (account && account->follower->answered_us >= coordinator->thawed_us);
}

static bool has_ever_answered(const void *context, lstep_peer voter)
{
    const lstep_coordinator_state *coordinator = context;
    const lstep_account *account = lstep_account_of(coordinator, voter);
    return voter == coordinator->context->self || (account && account->follower->answered_us);
}

static bool must_step_down(const lstep_coordinator_state *coordinator)
{
    const uint64_t patience_us = 2 * lstep_timeout_us(coordinator->contacts);
    if (coordinator->handed_us &&
        coordinator->context->now_us > coordinator->handed_us + patience_us)
        return true;
    /* A rival that has taken its voters waits only so long for its vote, and for its log. */
    if (!coordinator->closing_us && coordinator->election->rival_us > coordinator->since_us &&
        coordinator->context->now_us > coordinator->since_us + patience_us / 2 &&
        !lstep_match_quorum(&coordinator->log->match, has_ever_answered, coordinator))
        return true;
    return !coordinator->closing_us &&
           coordinator->context->now_us > coordinator->since_us + patience_us &&
           !lstep_match_quorum(&coordinator->log->match, answers, coordinator);
}

lstep_coordinator_outcome lstep_coordinator_step(lstep_coordinator_state *coordinator)
{
    if (coordinator->thawed_us &&
        lstep_match_quorum(&coordinator->log->match, answers_since_thaw, coordinator))
        coordinator->thawed_us = 0;
    lstep_intake_requests(coordinator);
    const bool reviews = lstep_every(coordinator->context, &coordinator->review_us,
                                     lstep_heartbeat_us(coordinator->context) / 2);
    if (reviews && must_step_down(coordinator)) {
        lstep_output_line(coordinator->context, LSTEP_OK, "this peer stops coordinating: %s",
                          coordinator->handed_us ? "its successor has not taken over"
                                                 : "it hears no quorum");
        return LSTEP_COORDINATOR_STEPS_DOWN;
    }
    lstep_desync_check_step(coordinator, reviews);
    lstep_inquiry_step(coordinator);
    if (reviews) {
        lstep_membership_step(coordinator);
        lstep_reachability_step(coordinator);
        lstep_invites_step(coordinator);
    }
    lstep_turns_step(coordinator);
    lstep_forwarding_step(coordinator);
    if ((reviews || coordinator->wants_to_leave) && !lstep_succession_step(coordinator))
        return LSTEP_COORDINATOR_RENEWS;
    if (!lstep_coordinates(coordinator->context))
        return LSTEP_COORDINATOR_GOES_ON;
    lstep_count_acks(coordinator);
    const uint64_t committed_before = coordinator->log->committed.index;
    lstep_replication_commit(coordinator->replication);
    if (coordinator->log->committed.index >= coordinator->first_index)
        lstep_election_reconnected(coordinator->election);
    /* The next change of voters, or a removal notice, may have waited for just this. */
    const uint64_t awaited = lstep_max(coordinator->voters_index, coordinator->first_index);
    if (committed_before < awaited && coordinator->log->committed.index >= awaited) {
        coordinator->review_us = 0;
        lstep_wake_at(coordinator->context, coordinator->context->now_us);
    }
    coordinator->status_due = reviews;
    return LSTEP_COORDINATOR_GOES_ON;
}

void lstep_coordinator_allow_for_freeze(lstep_coordinator_state *coordinator, uint64_t gap_us,
                                        uint64_t lost_us)
{
    if (gap_us > coordinator->context->silence_us * 3 / 4)
        coordinator->thawed_us = coordinator->context->now_us;
    if (!lost_us)
        return;
    /* Links lapse in a long freeze, and what is left of an absence may be too short to redial. */
    const bool restarts_absences =
        lost_us / 1000 > lstep_match_absence_ms(&coordinator->log->match) / 2;
    LSTEP_EACH (each, coordinator->accounts) {
        lstep_account *account = *each;
        account->receiver.progress_us = coordinator->context->now_us;
        if (account->silent_us && account->follower->answered_us <= account->silent_us)
            account->silent_us =
                restarts_absences ? coordinator->context->now_us : account->silent_us + lost_us;
    }
}

void lstep_coordinator_note_stream(lstep_coordinator_state *coordinator, lstep_peer peer)
{
    lstep_account *account = lstep_account_of(coordinator, peer);
    account->waiting_version = 0;
    account->has_told_present = false;
    account->invite_given = (lstep_invite_id){{0}};
    lstep_forwarding_restart(coordinator, account);
    lstep_unsealed_restart(coordinator, peer);
    coordinator->acks_changed = true;
}

void lstep_coordinator_note_ack(lstep_coordinator_state *coordinator)
{
    coordinator->acks_changed = true;
}

void lstep_coordinator_note_closure(lstep_coordinator_state *coordinator)
{
    if (coordinator->closing_us)
        coordinator->review_us = 0;
}
