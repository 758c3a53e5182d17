/* How a coordinator stops of its own accord: it names a successor in the log and appends nothing
 * more, so the successor holds the whole log and needs no election. With none, it closes the match.
 */
#include "protocol/coordinator/parts.h"

enum { REACH_TIMEOUTS = 2, TELL_TIMEOUTS = 10 };

/* What counts against a successor, beside the members that cannot reach it. */
enum { NO_VOTER = 1, UNMEASURED = 2, NO_STANDBY = 4, EACH_UNREACHED = 8 };

static bool is_fit(const lstep_coordinator_state *coordinator, const lstep_member *member)
{
    const lstep_account *account = member ? lstep_account_of(coordinator, member->peer) : NULL;
    return account && !member->departed && !member->silent && !account->offended &&
           account->follower->stream.link && !account->follower->awaits_checkpoint &&
           !account->follower->stream.catching_up && account->follower->answered_us &&
           coordinator->context->now_us <
               account->follower->answered_us + coordinator->context->silence_us / 2;
}

static bool has_waited(lstep_coordinator_state *coordinator)
{
    return lstep_is_due(coordinator->context,
                        coordinator->yielding_us +
                            REACH_TIMEOUTS * lstep_timeout_us(coordinator->contacts));
}

static uint64_t demerit_of(const lstep_coordinator_state *coordinator,
                           const lstep_standbys *standbys, const lstep_member *member)
{
    uint32_t unreached = 0;
    const bool is_known =
        lstep_reach_is_known(coordinator, lstep_account_of(coordinator, member->peer), &unreached);
    const bool is_standby =
        standbys->peers[0] == member->peer || standbys->peers[1] == member->peer;
    const uint64_t doubt = is_known ? 0 : UNMEASURED + (is_standby ? 0 : NO_STANDBY);
    return (uint64_t)(is_known ? unreached : member->unreached) * EACH_UNREACHED + doubt +
           (member->votes ? 0 : NO_VOTER);
}

/* The player that most members can reach. Sets `*hope` if there may yet be one, or a better. */
static lstep_peer choose_successor(lstep_coordinator_state *coordinator, bool *hope)
{
    lstep_peer successor = LSTEP_PEER_NONE;
    uint64_t least = UINT64_MAX;
    const lstep_standbys standbys = lstep_match_standbys(&coordinator->log->match);
    if (coordinator->log->match.rules.flags & LSTEP_DEDICATED)
        return successor;
    LSTEP_EACH (member, coordinator->log->match.members) {
        if (member->peer == coordinator->context->self || member->departed || member->silent ||
            member->profile.observer)
            continue;
        *hope = true;
        if (member->peer == coordinator->leaver || !is_fit(coordinator, member))
            continue;
        const uint64_t demerit = demerit_of(coordinator, &standbys, member);
        if (demerit < least) {
            least = demerit;
            successor = member->peer;
        }
    }
    return least < UNMEASURED || has_waited(coordinator) ? successor : LSTEP_PEER_NONE;
}

/* It would be the end of any player that cannot reach it, so until all can, the appointment waits.
 */
static bool is_reached(lstep_coordinator_state *coordinator, const lstep_member *appointed)
{
    uint32_t unreached = 0;
    const bool is_known = lstep_reach_is_known(
        coordinator, lstep_account_of(coordinator, appointed->peer), &unreached);
    if (is_known && unreached < (has_waited(coordinator) ? LSTEP_UNREACHED_PLAYER : 1))
        return true;
    if (is_known && !coordinator->has_told_of_wait &&
        coordinator->context->now_us >
            coordinator->yielding_us + TELL_TIMEOUTS * lstep_timeout_us(coordinator->contacts)) {
        coordinator->has_told_of_wait = true;
        lstep_output_line(
            coordinator->context, LSTEP_ERR_NET,
            "peer %u, \"%s\", cannot coordinate yet: %u of the players cannot reach it",
            appointed->peer, appointed->profile.name, unreached / LSTEP_UNREACHED_PLAYER);
    }
    return false;
}

/* False if the epoch has no room for it. */
static bool hand_over(lstep_coordinator_state *coordinator, lstep_peer successor, bool leaving)
{
    if ((lstep_match_log_end(&coordinator->log->match).epoch & LSTEP_EPOCH_STEP_MAX) ==
        LSTEP_EPOCH_STEP_MAX)
        return false;
    if (lstep_append(coordinator, &(lstep_entry){.type = LSTEP_ENTRY_HANDOVER,
                                                 .peer = successor,
                                                 .leaving = leaving,
                                                 .has_commands = lstep_has_unsealed(coordinator)}))
        coordinator->handed_us = coordinator->context->now_us;
    return true;
}

/* Each follower is told once it has the whole log, or has no more use for it. */
static void close_match(lstep_coordinator_state *coordinator)
{
    const uint64_t timeout_us = lstep_peer_timeout_us(coordinator->contacts);
    const bool settled = coordinator->log->committed.index == coordinator->log->match.index ||
                         coordinator->context->now_us > coordinator->closing_us + timeout_us;
    bool waits = !settled;
    LSTEP_EACH (each, coordinator->accounts) {
        const lstep_account *account = *each;
        lstep_contact *contact =
            lstep_contact_find(coordinator->contacts, account->follower->stream.link);
        const bool present = lstep_match_present(&coordinator->log->match, account->peer);
        /* One that has yet to find this coordinator would otherwise seek it for ever. */
        waits |= !account->follower->stream.token && account->peer != coordinator->context->self &&
                 present && coordinator->context->now_us < account->follower->grace_us + timeout_us;
        if (!contact)
            continue;
        const bool has_messages =
            lstep_queue_count(&account->receiver.queue) &&
            coordinator->context->now_us < coordinator->closing_us + 2 * timeout_us;
        if (settled && !has_messages &&
            (!present || account->follower->awaits_checkpoint ||
             account->follower->stream.acked >= coordinator->log->committed.index))
            lstep_remove_follower_on(coordinator->replication, contact,
                                     account->end_reason ? account->end_reason : LSTEP_ERR_CLOSED);
        else
            waits |= coordinator->context->now_us <
                     lstep_follower_heard_us(account->follower) + timeout_us;
    }
    if (!waits)
        lstep_end_departed(coordinator->context, coordinator->log->end_reason
                                                     ? coordinator->log->end_reason
                                                     : LSTEP_ERR_CLOSED);
}

/* Before the match closes, the last commands of those that have left get a turn's time. */
static bool awaits_last_commands(lstep_coordinator_state *coordinator)
{
    bool any = false;
    LSTEP_EACH (each, coordinator->accounts) {
        const lstep_account *account = *each;
        any |= account->queued_commands && !lstep_forfeits_commands(account->end_reason) &&
               (account->peer == coordinator->context->self ||
                !lstep_match_present(&coordinator->log->match, account->peer));
    }
    if (!any)
        return false;
    if (!coordinator->last_commands_us)
        coordinator->last_commands_us = coordinator->context->now_us;
    const uint64_t patience_us = lstep_eight_heartbeats_us(coordinator->context) +
                                 lstep_min(coordinator->context->silence_us,
                                           lstep_match_period_us(&coordinator->log->match));
    return !lstep_is_due(coordinator->context, coordinator->last_commands_us + patience_us);
}

static bool seek_successor(lstep_coordinator_state *coordinator)
{
    const lstep_member *self =
        lstep_match_present(&coordinator->log->match, coordinator->context->self);
    const bool leaving = coordinator->wants_to_leave || !self;
    /* Only another coordinator can put it out. */
    const bool is_unsound = self && lstep_keeps_desyncing(self) &&
                            !(coordinator->log->match.rules.flags & LSTEP_DEDICATED);
    const lstep_member *appointed =
        lstep_match_member(&coordinator->log->match, coordinator->log->match.appointed);
    if (!leaving && !appointed && !is_unsound) {
        coordinator->last_commands_us = coordinator->yielding_us = 0;
        coordinator->has_told_of_wait = false;
        return true;
    }
    if (!coordinator->yielding_us)
        coordinator->yielding_us = coordinator->context->now_us;
    bool hope = appointed != NULL;
    lstep_peer successor = is_fit(coordinator, appointed) && is_reached(coordinator, appointed)
                               ? coordinator->log->match.appointed
                               : LSTEP_PEER_NONE;
    if (!successor && (leaving || is_unsound))
        successor = choose_successor(coordinator, &hope);
    if (lstep_awaits_unsealed(coordinator) ||
        (!successor && (hope || !leaving || awaits_last_commands(coordinator))))
        return true;
    if (successor)
        return hand_over(coordinator, successor, leaving);
    coordinator->closing_us = coordinator->context->now_us;
    coordinator->wants_to_leave = false;
    return true;
}

bool lstep_succession_step(lstep_coordinator_state *coordinator)
{
    if (lstep_may_append(coordinator) && !seek_successor(coordinator))
        return false;
    if (lstep_coordinates(coordinator->context) && coordinator->closing_us)
        close_match(coordinator);
    return true;
}
