/* Comparing the peers' reports of their state. The players' majority is right, and the coordinator
 * wins a tie; observers and latecomers are held against the outcome. */
#include "protocol/coordinator/parts.h"

enum { REPORTS_KEPT = 4096, PATIENCE_US = 5000000, CROWD = 16 };

/* A record of a queue of reports' digests. */
typedef struct stored {
    uint64_t turn;
    uint64_t digest;
    uint64_t stored_us;
    lstep_peer peer;
    bool has_majority; /* Once it has been found right. */
} stored;

static const stored *oldest(const lstep_account *account)
{
    const lstep_queue *reports = &account->reports;
    return lstep_queue_count(reports) ? lstep_queue_at(reports, reports->first) : NULL;
}

static void compare(lstep_coordinator_state *coordinator, lstep_account *account,
                    const stored *report, const stored *right)
{
    if (right->turn == report->turn && right->digest != report->digest)
        lstep_suspect(
            coordinator, account,
            (lstep_suspicion){
                right->peer, right->has_majority, right->turn, {right->digest, report->digest}});
}

static void check_latecomer(lstep_coordinator_state *coordinator, lstep_account *account,
                            const stored *report)
{
    const lstep_queue *references = &coordinator->references;
    size_t at = 0;
    LSTEP_BISECT(at, lstep_queue_count(references),
                 ((const stored *)lstep_queue_at(references, references->first + at))->turn <
                     report->turn);
    if (at < lstep_queue_count(references))
        compare(coordinator, account, report, lstep_queue_at(references, references->first + at));
}

void lstep_desync_check_take(lstep_coordinator_state *coordinator, lstep_account *account,
                             const lstep_item *digest)
{
    const lstep_item_head *head = &digest->head;
    const lstep_member *member = lstep_match_present(&coordinator->log->match, account->peer);
    if (!member || member->desync_index || head->number != coordinator->log->match.round ||
        head->turn >= coordinator->log->match.next_turn)
        return;
    const stored header = {head->turn, digest->digest, coordinator->context->now_us, account->peer,
                           false};
    if (head->turn < coordinator->checked_end) {
        check_latecomer(coordinator, account, &header);
    } else if (head->turn >= account->reported_end &&
               lstep_queue_count(&account->reports) < REPORTS_KEPT) {
        account->reported_end = head->turn + 1;
        coordinator->reports_wait = true;
        (void)lstep_allocated(
            coordinator->context,
            lstep_queue_push(&account->reports, 0, &header, sizeof header, (lstep_bytes){0}));
    }
}

static bool has_a_say(const lstep_coordinator_state *coordinator, const lstep_account *account)
{
    const lstep_member *member = lstep_match_present(&coordinator->log->match, account->peer);
    return member && !member->desync_index && !account->suspicion.right &&
           (member->seat_count || member->peer == coordinator->context->self);
}

static bool reported(const lstep_account *account, uint64_t turn)
{
    const stored *report = oldest(account);
    return report && report->turn == turn;
}

typedef struct comparison {
    uint64_t turn;
    size_t reports;
    size_t skipped; /* Their reports went to an earlier coordinator. */
} comparison;

/* Finds the oldest turn with reports; false if there is none, or more should come. */
static bool find_turn(const lstep_coordinator_state *coordinator, comparison *found)
{
    const stored *first = NULL;
    bool crowded = false;
    LSTEP_EACH (account, coordinator->accounts) {
        const stored *report = oldest(*account);
        if (report && (!first || report->turn < first->turn))
            first = report;
        crowded |= lstep_queue_count(&(*account)->reports) > REPORTS_KEPT / 2;
    }
    if (!first)
        return false;
    *found = (comparison){.turn = first->turn};
    const bool patient = !crowded && coordinator->context->now_us < first->stored_us + PATIENCE_US;
    LSTEP_EACH (account, coordinator->accounts) {
        if (!has_a_say(coordinator, *account))
            continue;
        const lstep_member *member = lstep_match_member(&coordinator->log->match, (*account)->peer);
        if (reported(*account, found->turn))
            found->reports++;
        else if (oldest(*account))
            found->skipped++;
        else if (patient && member->loaded && !member->silent)
            return false;
    }
    return true;
}

static size_t count_alike(const lstep_coordinator_state *coordinator, const stored *report)
{
    size_t count = 0;
    LSTEP_EACH (other, coordinator->accounts)
        count += reported(*other, report->turn) && oldest(*other)->digest == report->digest &&
                 has_a_say(coordinator, *other);
    return count;
}

/* A peer that is right; null if the missing reports could have changed who is. */
static const lstep_account *find_right(const lstep_coordinator_state *coordinator,
                                       const comparison *heard)
{
    const lstep_account *best = NULL;
    size_t best_count = 0;
    LSTEP_EACH (account, coordinator->accounts) {
        if (!reported(*account, heard->turn) || !has_a_say(coordinator, *account))
            continue;
        const size_t count = count_alike(coordinator, oldest(*account));
        if (2 * count > heard->reports + heard->skipped)
            return *account;
        if (count > best_count ||
            (count == best_count && (*account)->peer == coordinator->context->self)) {
            best = *account;
            best_count = count;
        }
    }
    return heard->skipped ? NULL : best;
}

static void decide(lstep_coordinator_state *coordinator, const lstep_account *account,
                   const comparison *heard)
{
    lstep_queue *references = &coordinator->references;
    stored right = *oldest(account);
    const size_t alike = count_alike(coordinator, &right);
    right.has_majority = alike > 1 && 2 * alike > heard->reports + heard->skipped;
    if (lstep_queue_count(references) == REPORTS_KEPT)
        lstep_queue_drop_before(references, references->first + 1);
    (void)lstep_allocated(coordinator->context,
                          lstep_queue_push(references, 0, &right, sizeof right, (lstep_bytes){0}));
    LSTEP_EACH (other, coordinator->accounts)
        if (reported(*other, right.turn))
            compare(coordinator, *other, oldest(*other), &right);
}

void lstep_desync_check_step(lstep_coordinator_state *coordinator, bool thorough)
{
    if (!thorough && (!coordinator->reports_wait || coordinator->accounts.count > CROWD))
        return;
    coordinator->reports_wait = false;
    for (comparison heard; lstep_may_append(coordinator) && find_turn(coordinator, &heard);) {
        const lstep_account *right = find_right(coordinator, &heard);
        if (right)
            decide(coordinator, right, &heard);
        coordinator->checked_end = heard.turn + 1;
        LSTEP_EACH (account, coordinator->accounts)
            if (reported(*account, heard.turn))
                lstep_queue_drop_before(&(*account)->reports, (*account)->reports.first + 1);
    }
}
