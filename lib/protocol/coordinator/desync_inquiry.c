/* From a digest that differs to the DESYNC that says how. A right peer and a wrong one are asked
 * for their sections, one turn at a time. */
#include "protocol/coordinator/parts.h"

/* Each DESYNC has every game make a snapshot, so a peer that repeats them is named ever later. */
enum { DESYNC_COST_US = 5000000, DESYNC_BURST_US = 2 * DESYNC_COST_US, REPEATS_MAX = 5 };
enum { FORGIVEN_US = 60000000 };

enum { RIGHT, WRONG };

bool lstep_keeps_desyncing(const lstep_member *member)
{
    return member->desync_index && member->desync_repeats >= REPEATS_MAX;
}

void lstep_suspect(lstep_coordinator_state *coordinator, lstep_account *account,
                   lstep_suspicion suspicion)
{
    if (account->suspicion.right ||
        coordinator->context->now_us <
            lstep_allowance_due(&account->desync_allowance, DESYNC_BURST_US))
        return;
    account->suspicion = suspicion;
    coordinator->any_suspect = true;
}

void lstep_inquiry_take_report(lstep_coordinator_state *coordinator, lstep_bytes report)
{
    lstep_inquiry *inquiry = &coordinator->inquiry;
    const uint64_t digest = lstep_report_digest(report);
    for (size_t i = RIGHT; inquiry->since_us && i <= WRONG; i++)
        if (digest == inquiry->suspicion.digests[i] && !inquiry->reports[i].size)
            (void)lstep_allocated(
                coordinator->context,
                lstep_buffer_append(&inquiry->reports[i], report.data, report.size));
}

static void ask(lstep_coordinator_state *coordinator, lstep_peer peer, uint64_t turn)
{
    const lstep_account *account = lstep_account_of(coordinator, peer);
    if (account && account->follower->stream.link)
        lstep_transmit(coordinator->contacts, account->follower->stream.link, LSTEP_LANE_RELIABLE,
                       &(lstep_packet){.type = LSTEP_PACKET_REPORT_WANTED, .turn = turn});
}

static void begin(lstep_coordinator_state *coordinator)
{
    lstep_inquiry *inquiry = &coordinator->inquiry;
    const lstep_account *first = NULL;
    LSTEP_EACH (account, coordinator->accounts)
        if ((*account)->suspicion.right &&
            (!first || (*account)->suspicion.turn < first->suspicion.turn))
            first = *account;
    coordinator->any_suspect = first != NULL;
    if (!first)
        return;
    inquiry->suspicion = first->suspicion;
    inquiry->since_us = coordinator->context->now_us;
    lstep_buffer_clear(&inquiry->reports[RIGHT]);
    lstep_buffer_clear(&inquiry->reports[WRONG]);
    lstep_inquiry_take_report(coordinator,
                              lstep_reports_find(coordinator->replication, first->suspicion.turn));
    if (!inquiry->reports[RIGHT].size)
        ask(coordinator, first->suspicion.right, first->suspicion.turn);
    if (!inquiry->reports[WRONG].size)
        ask(coordinator, first->peer, first->suspicion.turn);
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

/* If a peer has not answered, only the digests can be told. */
static void describe(lstep_coordinator_state *coordinator, lstep_entry *entry)
{
    const lstep_inquiry *inquiry = &coordinator->inquiry;
    lstep_report reports[2];
    lstep_item item;
    *entry = (lstep_entry){.type = LSTEP_ENTRY_DESYNC,
                           .turn = inquiry->suspicion.turn,
                           .by_majority = inquiry->suspicion.by_majority,
                           .right_hash = inquiry->suspicion.digests[RIGHT],
                           .wrong_hash = inquiry->suspicion.digests[WRONG],
                           .section = "unknown"};
    for (size_t i = RIGHT; i <= WRONG; i++)
        if (!inquiry->reports[i].size ||
            lstep_item_decode(&coordinator->items, lstep_buffer_bytes(&inquiry->reports[i]),
                              &reports[i], &item))
            return;
    name_difference(entry, &reports[RIGHT], &reports[WRONG]);
}

static void back_off(lstep_coordinator_state *coordinator, lstep_account *account,
                     const lstep_member *member)
{
    const uint64_t now_us = coordinator->context->now_us;
    if (now_us > lstep_allowance_due(&account->desync_allowance, 0) + FORGIVEN_US)
        account->desync_doublings = 0;
    const uint64_t doublings =
        lstep_min(lstep_max(account->desync_doublings, member->desync_repeats), REPEATS_MAX);
    lstep_allowance_spend(&account->desync_allowance, now_us,
                          (uint64_t)DESYNC_COST_US << doublings);
    account->desync_doublings = (uint32_t)doublings + 1;
}

static void announce(lstep_coordinator_state *coordinator)
{
    const lstep_allocator *allocator = coordinator->context->allocator;
    lstep_entry entry;
    describe(coordinator, &entry);
    coordinator->inquiry.since_us = 0;
    coordinator->peers.count = 0;
    LSTEP_EACH (each, coordinator->accounts) {
        lstep_account *account = *each;
        const lstep_member *member = lstep_match_present(&coordinator->log->match, account->peer);
        if (!account->suspicion.right || account->suspicion.turn != entry.turn)
            continue;
        account->suspicion.right = LSTEP_PEER_NONE;
        if (!member || !lstep_allocated(coordinator->context,
                                        LSTEP_PUSH(allocator, coordinator->peers, account->peer)))
            continue;
        lstep_queue_restart(&account->reports, 0);
        account->reported_end = 0;
        back_off(coordinator, account, member);
    }
    entry.peers = coordinator->peers.items;
    entry.peer_count = coordinator->peers.count;
    if (entry.peer_count)
        (void)lstep_append(coordinator, &entry);
}

void lstep_inquiry_step(lstep_coordinator_state *coordinator)
{
    const lstep_inquiry *inquiry = &coordinator->inquiry;
    while (coordinator->any_suspect && lstep_may_append(coordinator)) {
        if (!inquiry->since_us)
            begin(coordinator);
        else if ((inquiry->reports[RIGHT].size && inquiry->reports[WRONG].size) ||
                 lstep_is_due(coordinator->context,
                              inquiry->since_us + 4 * lstep_peer_timeout_us(coordinator->contacts)))
            announce(coordinator);
        else
            return;
    }
}
