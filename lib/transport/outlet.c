#include "transport/outlet.h"

#include "crypto/primitives.h"

/* Past these the network is too slow for the match, and datagrams are lost as in a full router. */
enum { HELD_MAX = 1 << 15, HELD_BACK_US_MAX = 1000000 };
/* A timer, since macOS calls a socket writable even while its interface's queue is full. */
enum { RETRY_US = 1000 };
enum { KEPT_CAPACITY_MAX = 1024 };

void lstep_outlet_free(lstep_outlet *outlet)
{
    lstep_free(outlet->allocator, outlet->held.items);
    outlet->held.items = NULL;
    outlet->held.count = outlet->held.capacity = 0;
}

bool lstep_outlet_loses(const lstep_outlet *outlet)
{
    return outlet->loss_percent && lstep_random_below(100) < outlet->loss_percent;
}

static uint64_t draw_delay_us(const lstep_outlet *outlet)
{
    if (!outlet->jitter_us)
        return outlet->delay_us;
    const uint32_t span = (uint32_t)lstep_min(2 * outlet->jitter_us + 1, UINT32_MAX);
    const uint64_t raised = outlet->delay_us + lstep_random_below(span);
    return raised - lstep_min(raised, outlet->jitter_us);
}

static bool is_sooner(const lstep_held *a, const lstep_held *b)
{
    return a->due_us != b->due_us ? a->due_us < b->due_us : a->order < b->order;
}

static void hold(lstep_outlet *outlet, const lstep_held *added)
{
    if (outlet->held.count == HELD_MAX ||
        !LSTEP_RESERVE(outlet->allocator, outlet->held, outlet->held.count + 1))
        return;
    lstep_held *heap = outlet->held.items;
    size_t at = outlet->held.count++;
    for (; at > 0 && is_sooner(added, &heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = *added;
}

static void remove_soonest(lstep_outlet *outlet)
{
    lstep_held *heap = outlet->held.items;
    const size_t last = --outlet->held.count;
    size_t at = 0;
    for (size_t child = 1; child < last; at = child, child = 2 * at + 1) {
        if (child + 1 < last && is_sooner(&heap[child + 1], &heap[child]))
            child++;
        if (!is_sooner(&heap[child], &heap[last]))
            break;
        heap[at] = heap[child];
    }
    if (at != last)
        heap[at] = heap[last];
}

static void hold_copy(lstep_outlet *outlet, uint64_t delay_us, const lstep_route *to,
                      uint32_t hop_limit, lstep_bytes datagram)
{
    lstep_held held = {
        outlet->now_us + delay_us, outlet->held_ever++, *to, hop_limit, {datagram.size, {0}}};
    lstep_copy(held.datagram.data, datagram.data, datagram.size);
    hold(outlet, &held);
}

static void send_batch(lstep_outlet *outlet)
{
    lstep_batch *batch = outlet->batch;
    if (!batch)
        return;
    for (size_t i = lstep_batch_send(batch, outlet->carrier->transport.user); i < batch->count;
         i++) {
        const lstep_parcel *left = &batch->parcels[i];
        outlet->is_full = true;
        hold_copy(outlet, 0, &left->route, 0, (lstep_bytes){left->data, left->size});
    }
    batch->count = 0;
}

/* False if it must be held. */
static bool send_now(lstep_outlet *outlet, const lstep_route *to, uint32_t hop_limit,
                     lstep_bytes datagram)
{
    if (outlet->batch && (hop_limit || outlet->batch->count == LSTEP_BATCH_MAX))
        send_batch(outlet);
    if (outlet->is_full)
        return false;
    if (!outlet->batch || hop_limit)
        outlet->is_full = !lstep_carrier_send(outlet->carrier, to, hop_limit, datagram);
    else if (lstep_carrier_can_carry(outlet->carrier, to, datagram.size))
        lstep_batch_add(outlet->batch, to, datagram);
    return !outlet->is_full;
}

void lstep_outlet_send_limited(lstep_outlet *outlet, const lstep_route *to, uint32_t hop_limit,
                               lstep_bytes datagram)
{
    lstep_traffic_add(&outlet->sent, &to->address, datagram.size);
    if (lstep_outlet_loses(outlet))
        return;
    const uint64_t delay_us = draw_delay_us(outlet);
    if (delay_us || !send_now(outlet, to, hop_limit, datagram))
        hold_copy(outlet, delay_us, to, hop_limit, datagram);
}

uint64_t lstep_outlet_release(lstep_outlet *outlet)
{
    send_batch(outlet);
    outlet->batch = NULL;
    outlet->is_full = false;
    while (outlet->held.count) {
        const lstep_held *soonest = outlet->held.items;
        if (soonest->due_us > outlet->now_us)
            return soonest->due_us;
        if (!lstep_carrier_send(outlet->carrier, &soonest->to, soonest->hop_limit,
                                lstep_datagram_bytes(&soonest->datagram)) &&
            outlet->now_us - soonest->due_us < HELD_BACK_US_MAX) {
            outlet->is_full = true;
            return outlet->now_us + RETRY_US;
        }
        remove_soonest(outlet);
    }
    if (outlet->held.capacity > KEPT_CAPACITY_MAX)
        lstep_outlet_free(outlet);
    return UINT64_MAX;
}
