#include "protocol/judge.h"

#include "protocol/state.h"

enum { REPORTS_KEPT = 4096, PATIENCE_US = 5000000, CROWD = 16 };

/* Each DESYNC has every game make a snapshot, so no peer may cause them without end. */
enum { DESYNC_COST_US = 5000000, DESYNC_BURST_US = 2 * DESYNC_COST_US };

/* A record of a queue of reports; the encoded item follows. */
typedef struct filed {
    uint64_t turn;
    uint64_t digest;
    uint64_t filed_us;
} filed;

static const filed *oldest(const lstep_follower *follower)
{
    const lstep_queue *reports = &follower->reports;
    return lstep_queue_count(reports) ? lstep_queue_at(reports, reports->first) : NULL;
}

static lstep_bytes oldest_bytes(const lstep_follower *follower)
{
    return lstep_queue_bytes(&follower->reports, follower->reports.first, sizeof(filed));
}

static bool may_be_named(const lstep_core *core, const lstep_follower *follower)
{
    return core->now_us >= lstep_allowance_due(&follower->desync_allowance, DESYNC_BURST_US);
}

static void name_difference(lstep_entry *entry, const lstep_report *right,
                            const lstep_report *wrong)
{
    static const lstep_section missing = {"", 0};
    for (size_t i = 0; i < lstep_max(right->section_count, wrong->section_count); i++) {
        const lstep_section *good = i < right->section_count ? &right->sections[i] : &missing;
        const lstep_section *bad = i < wrong->section_count ? &wrong->sections[i] : &missing;
        if (good->hash != bad->hash || strcmp(good->name, bad->name) != 0) {
            const char *name = good == &missing ? bad->name : good->name;
            lstep_copy(entry->section, name, strlen(name) + 1);
            entry->right_hash = good->hash;
            entry->wrong_hash = bad->hash;
            return;
        }
    }
    memcpy(entry->section, "lockstep", sizeof "lockstep");
    entry->right_hash = right->derived_count;
    entry->wrong_hash = wrong->derived_count;
}

static void announce(lstep_core *core, lstep_bytes right_bytes, lstep_bytes wrong_bytes,
                     const lstep_peer *peers, size_t count)
{
    lstep_report right;
    lstep_report wrong;
    lstep_item item;
    if (!lstep_may_append(core) ||
        !lstep_allocated(core, !lstep_item_decode(&core->items, right_bytes, &right, &item) &&
                                   !lstep_item_decode(&core->items, wrong_bytes, &wrong, &item)))
        return;
    lstep_entry entry = {
        .type = LSTEP_ENTRY_DESYNC, .turn = item.head.turn, .peers = peers, .peer_count = count};
    name_difference(&entry, &right, &wrong);
    if (!lstep_append(core, &entry))
        return;
    for (size_t i = 0; i < count; i++) {
        lstep_follower *follower = lstep_follower_of(core, peers[i]);
        lstep_queue_restart(&follower->reports, 0);
        follower->reported_end = 0;
        lstep_allowance_spend(&follower->desync_allowance, core->now_us, DESYNC_COST_US);
    }
}

static void judge_latecomer(lstep_core *core, const lstep_follower *follower, const filed *report,
                            lstep_bytes bytes)
{
    const lstep_queue *references = &core->office.references;
    size_t at = 0;
    LSTEP_BISECT(at, lstep_queue_count(references),
                 ((const filed *)lstep_queue_at(references, references->first + at))->turn <
                     report->turn);
    if (at == lstep_queue_count(references))
        return;
    const filed *right = lstep_queue_at(references, references->first + at);
    if (right->turn == report->turn && right->digest != report->digest &&
        may_be_named(core, follower))
        announce(core, lstep_queue_bytes(references, references->first + at, sizeof *right), bytes,
                 &follower->peer, 1);
}

void lstep_judge_take(lstep_core *core, lstep_follower *follower, const lstep_item_head *head,
                      lstep_bytes report)
{
    const lstep_member *member = lstep_match_present(&core->match, follower->peer);
    if (!member || member->desync_index || head->number != core->match.round ||
        head->turn >= core->match.next_turn)
        return;
    const filed header = {head->turn, lstep_hash(report.data, report.size), core->now_us};
    if (head->turn < core->office.judged_end) {
        judge_latecomer(core, follower, &header, report);
    } else if (head->turn >= follower->reported_end &&
               lstep_queue_count(&follower->reports) < REPORTS_KEPT) {
        follower->reported_end = head->turn + 1;
        core->office.reports_wait = true;
        (void)lstep_allocated(
            core, lstep_queue_push(&follower->reports, 0, &header, sizeof header, report));
    }
}

static bool has_a_say(const lstep_core *core, const lstep_follower *follower)
{
    const lstep_member *member = lstep_match_present(&core->match, follower->peer);
    return member && !member->desync_index && (member->seat_count || member->peer == core->self);
}

static bool reported(const lstep_follower *follower, uint64_t turn)
{
    const filed *report = oldest(follower);
    return report && report->turn == turn;
}

typedef struct hearing {
    uint64_t turn;
    size_t voices;
    size_t skipped; /* Their reports went to an earlier coordinator. */
} hearing;

/* Finds the oldest turn with reports; false if there is none, or more should come. */
static bool convene(const lstep_core *core, hearing *found)
{
    const filed *first = NULL;
    bool crowded = false;
    LSTEP_EACH (follower, core->serving.followers) {
        const filed *report = oldest(*follower);
        if (report && (!first || report->turn < first->turn))
            first = report;
        crowded |= lstep_queue_count(&(*follower)->reports) > REPORTS_KEPT / 2;
    }
    if (!first)
        return false;
    *found = (hearing){.turn = first->turn};
    const bool patient = !crowded && core->now_us < first->filed_us + PATIENCE_US;
    LSTEP_EACH (follower, core->serving.followers) {
        if (!has_a_say(core, *follower))
            continue;
        if (reported(*follower, found->turn))
            found->voices++;
        else if (oldest(*follower))
            found->skipped++;
        else if (patient && lstep_match_member(&core->match, (*follower)->peer)->loaded)
            return false;
    }
    return true;
}

static size_t count_alike(const lstep_core *core, const filed *report)
{
    size_t count = 0;
    LSTEP_EACH (other, core->serving.followers)
        count += reported(*other, report->turn) && oldest(*other)->digest == report->digest &&
                 has_a_say(core, *other);
    return count;
}

/* A peer that is right; null if the missing reports could have changed who is. */
static const lstep_follower *find_right(const lstep_core *core, const hearing *heard)
{
    const lstep_follower *best = NULL;
    size_t best_count = 0;
    LSTEP_EACH (follower, core->serving.followers) {
        if (!reported(*follower, heard->turn) || !has_a_say(core, *follower))
            continue;
        const size_t count = count_alike(core, oldest(*follower));
        if (2 * count > heard->voices + heard->skipped)
            return *follower;
        if (count > best_count || (count == best_count && (*follower)->peer == core->self)) {
            best = *follower;
            best_count = count;
        }
    }
    return heard->skipped ? NULL : best;
}

static void rule(lstep_core *core, const lstep_follower *right, uint64_t turn)
{
    lstep_office *office = &core->office;
    lstep_queue *references = &office->references;
    if (lstep_queue_count(references) == REPORTS_KEPT)
        lstep_queue_drop_before(references, references->first + 1);
    if (!lstep_allocated(
            core,
            lstep_queue_push(references, 0, oldest(right), sizeof(filed), oldest_bytes(right)) &&
                LSTEP_RESERVE(core->allocator, office->peers, core->serving.followers.count)))
        return;
    size_t count = 0;
    LSTEP_EACH (follower, core->serving.followers)
        if (reported(*follower, turn) && oldest(*follower)->digest != oldest(right)->digest &&
            may_be_named(core, *follower))
            office->peers.items[count++] = (*follower)->peer;
    if (count)
        announce(core, oldest_bytes(right),
                 oldest_bytes(lstep_follower_of(core, office->peers.items[0])), office->peers.items,
                 count);
}

void lstep_judge_step(lstep_core *core, bool thorough)
{
    if (!thorough && (!core->office.reports_wait || core->serving.followers.count > CROWD))
        return;
    core->office.reports_wait = false;
    for (hearing heard; lstep_may_append(core) && convene(core, &heard);) {
        const lstep_follower *right = find_right(core, &heard);
        if (right)
            rule(core, right, heard.turn);
        core->office.judged_end = heard.turn + 1;
        LSTEP_EACH (follower, core->serving.followers)
            if (reported(*follower, heard.turn))
                lstep_queue_drop_before(&(*follower)->reports, (*follower)->reports.first + 1);
    }
}

void lstep_judge_forget(lstep_core *core)
{
    core->office.judged_end = 0;
    lstep_queue_restart(&core->office.references, 0);
    LSTEP_EACH (follower, core->serving.followers) {
        lstep_queue_restart(&(*follower)->reports, 0);
        (*follower)->reported_end = 0;
    }
}
