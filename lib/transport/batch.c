#include "transport/batch.h"

void lstep_batch_add(lstep_batch *batch, const lstep_route *to, lstep_bytes datagram)
{
    uint8_t *room = batch->rooms[batch->count].data;
    lstep_copy(room, datagram.data, datagram.size);
    batch->parcels[batch->count++] = (lstep_parcel){*to, room, datagram.size};
}

static size_t family_at(const lstep_batch *batch, size_t at)
{
    return lstep_family_of(&batch->parcels[at].route.address.ip);
}

size_t lstep_batch_send(const lstep_batch *batch, lstep_udp *udp)
{
    size_t done = 0;
    for (size_t end = 0; done == end && done < batch->count;) {
        lstep_socket *through = &udp->sockets[family_at(batch, done)];
        while (end < batch->count && family_at(batch, end) == family_at(batch, done))
            end++;
        done += through->is_open
                    ? lstep_socket_send_batch(through, batch->parcels + done, end - done)
                    : end - done;
    }
    return done;
}

/* The sockets take turns to go first, so that a flood on one does not shut out the other. */
static void refill(lstep_batch *batch, const lstep_udp *udp)
{
    batch->count = batch->taken = 0;
    batch->first_family = (batch->first_family + 1) % LSTEP_FAMILIES;
    for (size_t i = 0; i < LSTEP_BATCH_MAX; i++) {
        batch->parcels[i].data = batch->rooms[i].data;
        batch->parcels[i].size = sizeof batch->rooms[i].data;
    }
    for (size_t i = 0; i < LSTEP_FAMILIES && batch->count < LSTEP_BATCH_MAX; i++) {
        const lstep_socket *through = &udp->sockets[(batch->first_family + i) % LSTEP_FAMILIES];
        if (through->is_open)
            batch->count += lstep_socket_receive_batch(through, batch->parcels + batch->count,
                                                       LSTEP_BATCH_MAX - batch->count);
    }
    batch->is_the_end = batch->count < LSTEP_BATCH_MAX;
}

const lstep_parcel *lstep_batch_receive(lstep_batch *batch, const lstep_udp *udp)
{
    if (batch->taken == batch->count && !batch->is_the_end)
        refill(batch, udp);
    if (batch->taken < batch->count)
        return &batch->parcels[batch->taken++];
    batch->is_the_end = false;
    return NULL;
}
