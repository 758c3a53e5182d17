/* What the coordinator does with each item that a peer sends, its own included. Requests are logged
 * in their senders' order, once each, and no faster than an allowance. */
#include "match/requests.h"
#include "protocol/coordinator/parts.h"

enum {
    REQUEST_COST_US = 5000,
    REQUEST_BURST_US = 4000000,
    REQUESTS_QUEUED_MAX = 4 * LSTEP_REQUESTS_MAX
};

static void queue_request(lstep_coordinator_state *coordinator, lstep_account *sender,
                          const lstep_item *item, lstep_bytes bytes)
{
    lstep_failure fault;
    if (item->head.number <= sender->requests_taken)
        return;
    if (lstep_request_check(&coordinator->log->match.rules.limits, &item->request, &fault)) {
        lstep_offend(coordinator, sender, fault.text);
    } else if (item->head.number >= LSTEP_ID_END - 1 ||
               lstep_queue_count(&sender->requests) >= REQUESTS_QUEUED_MAX) {
        lstep_offend(coordinator, sender, "it has too many requests under way");
    } else {
        /* A fork can go back on committed requests, so there may be a gap. */
        sender->requests_taken = item->head.number;
        (void)lstep_allocated(coordinator->context,
                              lstep_queue_push(&sender->requests, 0, NULL, 0, bytes));
        coordinator->requests_wait = true;
    }
}

void lstep_intake_item(lstep_coordinator_state *coordinator, lstep_account *account,
                       lstep_bytes bytes)
{
    if (!account || account->offended)
        return;
    lstep_report report;
    lstep_item item;
    const lstep_result result = lstep_item_decode(&coordinator->items, bytes, &report, &item);
    if (result) {
        if (lstep_allocated(coordinator->context, result != LSTEP_ERR_MEMORY))
            lstep_offend(coordinator, account, "it sent a malformed item");
        return;
    }
    /* A coordinator that has been kicked still has the others' commands to pass on. */
    if (!lstep_match_present(&coordinator->log->match, account->peer) &&
        item.head.type != LSTEP_ITEM_UNSEALED)
        return;
    switch (item.head.type) {
    case LSTEP_ITEM_REQUEST:
        queue_request(coordinator, account, &item, bytes);
        break;
    case LSTEP_ITEM_REPORT:
        lstep_inquiry_take_report(coordinator, bytes);
        break;
    case LSTEP_ITEM_DIGEST:
        lstep_desync_check_take(coordinator, account, &item);
        break;
    case LSTEP_ITEM_PRESENT:
        lstep_take_present(coordinator, account, item.head.turn);
        break;
    case LSTEP_ITEM_MESSAGE:
        lstep_forwarding_take(coordinator, account, &item, bytes.size);
        break;
    case LSTEP_ITEM_TALLY:
        lstep_forwarding_take_tally(coordinator, account, &item);
        break;
    case LSTEP_ITEM_UNSEALED:
        lstep_unsealed_take(coordinator, account->peer, &item);
        break;
    case LSTEP_ITEM_FLOOR:
        account->floor = item.head.number;
        break;
    case LSTEP_ITEM_COMMAND:
    case LSTEP_ITEM_END:
    case LSTEP_ITEM_CANCEL:
    case LSTEP_ITEM_INPUT:
        lstep_side_queue_take(coordinator, account, &item, false);
        lstep_hints_take_item(coordinator->replication, account->peer, &item.head, bytes);
        break;
    }
}

/* False when the sender's next request must wait. */
static bool log_request(lstep_coordinator_state *coordinator, lstep_account *sender)
{
    const lstep_bytes bytes = lstep_queue_bytes(&sender->requests, sender->requests.first, 0);
    lstep_item item;
    if (!lstep_may_append(coordinator) ||
        !lstep_is_due(coordinator->context,
                      lstep_allowance_due(&sender->request_allowance, REQUEST_BURST_US)) ||
        !lstep_allocated(coordinator->context,
                         !lstep_item_decode(&coordinator->items, bytes, NULL, &item)))
        return false;
    /* A coordinator leaves through its successor, which then has its commands as well. */
    if (sender->peer == coordinator->context->self && item.request.type == LSTEP_REQUEST_LEAVE) {
        coordinator->wants_to_leave = true;
        return false;
    }
    lstep_allowance_spend(&sender->request_allowance, coordinator->context->now_us,
                          REQUEST_COST_US + bytes.size);
    const lstep_member *member = lstep_match_present(&coordinator->log->match, sender->peer);
    /* A host that has stalled gets its role back by asking. */
    const bool may_host =
        sender->peer == coordinator->log->match.host || (member && member->host_lost_index);
    /* It will be refused, so nobody needs its bytes. */
    if (lstep_match_started(&coordinator->log->match) ||
        (item.request.type != LSTEP_REQUEST_PEER_DATA && !may_host))
        item.request.bytes.size = 0;
    if (member)
        (void)lstep_append(coordinator,
                           &(lstep_entry){.type = LSTEP_ENTRY_REQUEST,
                                          .peer = sender->peer,
                                          .request = item.request,
                                          .skipped = item.head.number - member->requests_done - 1});
    lstep_queue_drop_before(&sender->requests, sender->requests.first + 1);
    return true;
}

void lstep_intake_requests(lstep_coordinator_state *coordinator)
{
    if (!coordinator->requests_wait)
        return;
    coordinator->requests_wait = false;
    LSTEP_EACH (sender, coordinator->accounts) {
        while (lstep_queue_count(&(*sender)->requests) && log_request(coordinator, *sender))
            continue;
        coordinator->requests_wait |= lstep_queue_count(&(*sender)->requests) > 0;
    }
}
