#include "protocol/replication/replication.h"

enum { HINT_BYTES_MAX = 256, RECORD_OVERHEAD = 3, GATHER_US = 1000, WITHHELD_MAX = 4096 };

typedef struct withheld_head {
    uint64_t due_us;
    uint64_t from;
} withheld_head;

static const lstep_member *own_member(const lstep_replication *replication)
{
    return lstep_match_present(&replication->log->match, replication->context->self);
}

bool lstep_hints_are_on(lstep_replication *replication)
{
    lstep_hints *hints = &replication->hints;
    const lstep_match *match = &replication->log->match;
    if (hints->checked_index != match->index)
        hints->are_on =
            lstep_member_trades_hints(own_member(replication)) && lstep_match_has_hints(match);
    hints->checked_index = match->index;
    return hints->are_on;
}

static bool can_be_hinted(const lstep_item_head *head, lstep_bytes item)
{
    return lstep_item_is_aimed(head) && item.size <= HINT_BYTES_MAX;
}

void lstep_hints_post(lstep_replication *replication, const lstep_item_head *head, lstep_bytes item)
{
    lstep_queue *own = &replication->hints.own;
    const size_t room = replication->context->ports.quick_bytes_max - LSTEP_FLOW_HEADER_BYTES_MAX;
    if (!can_be_hinted(head, item) || !lstep_hints_are_on(replication) ||
        !lstep_allocated(
            replication->context,
            lstep_queue_push(own, lstep_aimed_copies(&replication->source.stream), NULL, 0, item)))
        return;
    while (lstep_queue_weight(own) + RECORD_OVERHEAD * lstep_queue_count(own) > room)
        lstep_queue_drop_before(own, own->first + 1);
}

static void tell_game(lstep_replication *replication, uint64_t from, lstep_bytes item)
{
    (void)lstep_output_notice(replication->context, LSTEP_OUTPUT_HINT, &from, sizeof from, item);
}

void lstep_hints_take_item(lstep_replication *replication, lstep_peer from,
                           const lstep_item_head *head, lstep_bytes item)
{
    const lstep_match *match = &replication->log->match;
    const lstep_member *self = own_member(replication);
    lstep_queue *withheld = &replication->hints.withheld;
    if (!self || !self->predicts || from == self->peer || !can_be_hinted(head, item) ||
        !lstep_match_is_ticking(match))
        return;
    if (lstep_hints_are_on(replication) &&
        lstep_member_trades_hints(lstep_match_member(match, from))) {
        tell_game(replication, from, item);
        return;
    }
    /* The other players will see it only in its turn, and the coordinator's no sooner. */
    const withheld_head held = {replication->context->now_us + lstep_usual_lead_us(match) +
                                    replication->deadlines.schedule.round_trip_us / 2,
                                from};
    if (lstep_queue_count(withheld) < WITHHELD_MAX)
        (void)lstep_allocated(replication->context,
                              lstep_queue_push(withheld, 0, &held, sizeof held, item));
}

lstep_drop_reason lstep_receive_hint(lstep_replication *replication, lstep_contact *contact,
                                     lstep_flow *flow)
{
    const lstep_member *from = lstep_match_member(&replication->log->match, contact->peer);
    if (!from || contact->joiner || !lstep_same_key(&from->profile.key, &contact->key))
        return LSTEP_DROP_NOT_MEMBER;
    if (!lstep_hints_are_on(replication) || !lstep_member_trades_hints(from))
        return LSTEP_DROP_NOT_ALLOWED;
    for (uint64_t number = flow->first; number < flow->first + flow->count; number++) {
        const lstep_bytes item = lstep_flow_next(flow);
        if (item.size <= HINT_BYTES_MAX &&
            lstep_contact_take_hint(replication->contacts, contact, number))
            tell_game(replication, from->peer, item);
    }
    return LSTEP_DROP_NONE;
}

static void send_own(lstep_replication *replication)
{
    lstep_hints *hints = &replication->hints;
    lstep_queue *own = &hints->own;
    const lstep_source *source = &replication->source;
    LSTEP_EACH (member, replication->log->match.members) {
        if (!lstep_member_trades_hints(member) || member->silent ||
            member->peer == replication->context->self ||
            (member->peer == source->peer && lstep_source_leads(source)))
            continue;
        const lstep_contact *contact = lstep_contact_of(replication->contacts, member->peer);
        if (contact)
            lstep_transmit(
                replication->contacts, contact->link, LSTEP_LANE_QUICK,
                &(lstep_packet){
                    .type = LSTEP_PACKET_HINT,
                    .flow = {.first = own->first, .count = lstep_queue_count(own), .source = own}});
    }
    hints->sent_us = replication->context->now_us;
    hints->sent_end = lstep_queue_end(own);
    for (uint64_t number = own->first; number < hints->sent_end; number++)
        lstep_queue_slot(own, number)->tag -= lstep_queue_slot(own, number)->tag > 0;
    while (lstep_queue_count(own) && !lstep_queue_slot(own, own->first)->tag)
        lstep_queue_drop_before(own, own->first + 1);
}

static bool is_due_to_send(lstep_replication *replication)
{
    const lstep_hints *hints = &replication->hints;
    return lstep_queue_count(&hints->own) &&
           lstep_is_due(replication->context,
                        hints->sent_us + (hints->sent_end < lstep_queue_end(&hints->own)
                                              ? GATHER_US
                                              : lstep_aimed_spacing_us(&replication->log->match)));
}

void lstep_hints_step(lstep_replication *replication)
{
    lstep_queue *withheld = &replication->hints.withheld;
    while (is_due_to_send(replication))
        send_own(replication);
    while (lstep_queue_count(withheld)) {
        const withheld_head *held = lstep_queue_at(withheld, withheld->first);
        if (!lstep_is_due(replication->context, held->due_us))
            break;
        tell_game(replication, held->from,
                  lstep_queue_bytes(withheld, withheld->first, sizeof *held));
        lstep_queue_drop_before(withheld, withheld->first + 1);
    }
}

void lstep_hints_free(lstep_replication *replication)
{
    lstep_queue_free(&replication->hints.own);
    lstep_queue_free(&replication->hints.withheld);
}
