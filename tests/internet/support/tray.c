#include "internet/support/tray.h"

#include "transport/public_address.h"

static int keep(void *user, const lstep_transport_datagram *sent)
{
    tray *into = user;
    if (into->count == TRAY_SLIPS_MAX)
        return 1;
    slip *kept = &into->slips[(into->first + into->count++) % TRAY_SLIPS_MAX];
    kept->to = lstep_address_import(&sent->remote, true);
    kept->datagram.size = sent->byte_count;
    lstep_copy(kept->datagram.data, sent->bytes, sent->byte_count);
    return 1;
}

void tray_open(tray *opened, uint64_t now_us)
{
    opened->carrier =
        (lstep_carrier){.transport = {.flags = LSTEP_TRANSPORT_IP,
                                      .user = opened,
                                      .send = keep,
                                      .datagram_bytes_max = sizeof opened->slips->datagram.data}};
    opened->outlet = (lstep_outlet){.carrier = &opened->carrier, .now_us = now_us};
    opened->first = opened->count = 0;
}

bool tray_take(tray *from, slip *taken)
{
    if (!from->count)
        return false;
    *taken = from->slips[from->first++ % TRAY_SLIPS_MAX];
    from->count--;
    return true;
}
