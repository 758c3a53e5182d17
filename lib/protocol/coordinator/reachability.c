/* Keeping the members within each other's reach: their addresses go into the log, and so does word
 * of a standby that some cannot reach, which moves it down the order. */
#include "protocol/coordinator/parts.h"

enum {
    ADDRESS_COST_US = 1000000,
    ADDRESS_BURST_US = 8000000,
    INTRODUCTION_COST_US = 2000,
    INTRODUCTION_BURST_US = 2000000,
    REACH_FRESH_US = 5000000,
    REACH_SETTLE_US = 2000000,
    /* If this many standbys have done no better, the fault is not theirs. */
    TRIALS_MAX = 8
};

static void log_addresses(lstep_coordinator_state *coordinator, lstep_account *account,
                          lstep_address seen, lstep_bytes packed)
{
    if (!lstep_may_append(coordinator) ||
        lstep_allowance_due(&account->address_allowance, ADDRESS_BURST_US) >
            coordinator->context->now_us)
        return;
    lstep_allowance_spend(&account->address_allowance, coordinator->context->now_us,
                          ADDRESS_COST_US);
    (void)lstep_append(coordinator, &(lstep_entry){.type = LSTEP_ENTRY_ADDRESSES,
                                                   .peer = account->peer,
                                                   .seen = seen,
                                                   .addresses = packed});
}

void lstep_receive_addresses(lstep_coordinator_state *coordinator, lstep_account *from,
                             lstep_bytes packed)
{
    const lstep_member *member = lstep_match_present(&coordinator->log->match, from->peer);
    if (!member || lstep_same_bytes(lstep_blob_bytes(member->addresses), packed))
        return;
    if (member->addresses && from->peer == coordinator->context->self)
        coordinator->moved_us = coordinator->context->now_us;
    log_addresses(coordinator, from, member->profile.address, packed);
}

/* A housemate sees a member on the LAN, which is of less use to the others than what was seen. */
static void review_address(lstep_coordinator_state *coordinator, lstep_account *account,
                           const lstep_member *member)
{
    const lstep_contact *contact =
        lstep_contact_find(coordinator->contacts, account->follower->stream.link);
    if (contact && !lstep_same_address(&contact->address, &member->profile.address) &&
        lstep_address_reach(&contact->address) >= lstep_address_reach(&member->profile.address))
        log_addresses(coordinator, account, contact->address, lstep_blob_bytes(member->addresses));
}

bool lstep_forward_introduction(lstep_coordinator_state *coordinator, lstep_account *from,
                                const lstep_introduce_packet *introduce)
{
    const lstep_account *to = lstep_account_of(coordinator, introduce->peer);
    if (!to || lstep_allowance_due(&from->introduction_allowance, INTRODUCTION_BURST_US) >
                   coordinator->context->now_us)
        return false;
    lstep_allowance_spend(&from->introduction_allowance, coordinator->context->now_us,
                          INTRODUCTION_COST_US);
    if (to->follower->stream.link)
        lstep_transmit(coordinator->contacts, to->follower->stream.link, LSTEP_LANE_QUICK,
                       &(lstep_packet){.type = LSTEP_PACKET_INTRODUCE,
                                       .introduce = {from->peer, introduce->introduction}});
    return to->peer == coordinator->context->self;
}

void lstep_receive_reach(lstep_coordinator_state *coordinator, lstep_account *from,
                         const lstep_reach_packet *reach)
{
    const uint64_t now_us = coordinator->context->now_us;
    /* While a crowd is joining, somebody is always still dialling. */
    if (!from->unreached_us || now_us > from->reach_us + REACH_FRESH_US ||
        reach->next_peer != from->reach.next_peer)
        from->unreached_us = now_us;
    if (!reach->unreached)
        from->unreached_us = 0;
    from->reach = *reach;
    from->reach_us = now_us;
}

bool lstep_reach_is_known(const lstep_coordinator_state *coordinator, const lstep_account *account,
                          uint32_t *unreached)
{
    const lstep_match *match = &coordinator->log->match;
    bool has_others = false;
    LSTEP_EACH (member, match->members)
        has_others |= !member->departed && !member->silent && member->peer != account->peer &&
                      member->peer != coordinator->context->self;
    *unreached = has_others ? account->reach.unreached : 0;
    return !has_others || (account->reach.next_peer == match->next_peer &&
                           coordinator->context->now_us < account->reach_us + REACH_FRESH_US);
}

static bool is_worth_another_trial(const lstep_match *match, uint32_t unreached)
{
    size_t tried = 0;
    LSTEP_EACH (member, match->members) {
        if (!member->unreached || member->departed)
            continue;
        if (member->unreached < unreached)
            return true;
        tried++;
    }
    return tried < TRIALS_MAX;
}

static void review_reach(lstep_coordinator_state *coordinator, const lstep_account *account,
                         const lstep_member *member)
{
    const uint32_t unreached = account->reach.unreached;
    const uint64_t settled_us =
        account->unreached_us + REACH_SETTLE_US + 4 * lstep_peer_timeout_us(coordinator->contacts);
    if (unreached == member->unreached || !account->reach_us ||
        coordinator->context->now_us >= account->reach_us + REACH_FRESH_US)
        return;
    if (unreached < member->unreached ||
        (account->reach_us >= settled_us &&
         is_worth_another_trial(&coordinator->log->match, unreached)))
        (void)lstep_append(coordinator, &(lstep_entry){.type = LSTEP_ENTRY_REACH,
                                                       .peer = account->peer,
                                                       .unreached = unreached});
}

void lstep_reachability_step(lstep_coordinator_state *coordinator)
{
    const lstep_match *match = &coordinator->log->match;
    LSTEP_EACH (each, coordinator->accounts) {
        lstep_account *account = *each;
        const lstep_member *member = lstep_match_present(match, account->peer);
        if (!member || !lstep_may_append(coordinator))
            continue;
        const uint64_t index = match->index;
        if (account->peer == coordinator->context->self)
            lstep_receive_addresses(coordinator, account,
                                    lstep_own_addresses(coordinator->context));
        else
            review_address(coordinator, account, member);
        if (match->index == index && lstep_may_append(coordinator))
            review_reach(coordinator, account, member);
    }
}
