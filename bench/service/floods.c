/* What the service spends on datagrams past its limits, and how much it answers strangers. */
#include "cases.h"

#include <math.h>

#include "support/bench.h"

enum { DATAGRAMS = 200000, EVERY_US = 5, KINDS = 16 };

/* `from` is null for a new address each time. Returns the largest answer over the request. */
static double flood(rig *bench, const char *name, const lstep_route *from, lstep_bytes datagram)
{
    size_t largest = 0;
    const bench_watch watch = bench_watch_start();
    for (int i = 0; i < DATAGRAMS; i++) {
        const lstep_route route = from ? *from : rig_new_route(bench);
        bench->outlet.now_us += EVERY_US;
        rig_deliver(bench, &route, datagram);
        largest = lstep_max(largest, bench->answer_bytes);
    }
    print_figure(name, bench_watch_read(watch) / DATAGRAMS, "ns each", NO_TARGET);
    return (double)largest / (double)datagram.size;
}

/* A hello under every kind of head, and cut or padded to every size. */
static double try_every_shape(rig *bench, const lstep_greeting *hello)
{
    double worst = 0;
    lstep_datagram shape = {0};
    memcpy(shape.data, hello->data, hello->size);
    for (unsigned kind = 0; kind < KINDS; kind++) {
        shape.data[0] = (uint8_t)(kind << 4);
        for (shape.size = 1; shape.size <= sizeof shape.data; shape.size++) {
            const lstep_route route = rig_new_route(bench);
            rig_deliver(bench, &route, lstep_datagram_bytes(&shape));
            worst = fmax(worst, (double)bench->answer_bytes / (double)shape.size);
        }
    }
    return worst;
}

static void flood_as_client(rig *bench, visitor *peer)
{
    lstep_datagram sealed;
    const lstep_service_message visit = {.type = LSTEP_SERVICE_VISIT};
    visitor_seal(bench, peer, visit, &sealed);
    sealed.data[sealed.size - 1] ^= 1;
    flood(bench, "forged messages from a client's address", &peer->route,
          lstep_datagram_bytes(&sealed));
    flood(bench, "messages from strangers", NULL, lstep_datagram_bytes(&sealed));

    bench->busy_ns = 0;
    for (int i = 0; i < DATAGRAMS; i++) {
        bench->outlet.now_us += EVERY_US;
        visitor_send(bench, peer, visit);
    }
    print_figure("messages past a client's limit", bench->busy_ns / DATAGRAMS, "ns each",
                 NO_TARGET);
}

void measure_floods(rig *bench)
{
    lstep_handshake handshake;
    lstep_write_hello(&handshake, 0, &(lstep_key){{0}});
    const lstep_bytes hello = lstep_greeting_bytes(&handshake.last);
    visitor peer;
    if (!visitor_connect(bench, &peer, rig_new_route(bench)))
        bench_fail("a client was refused");
    flood_as_client(bench, &peer);

    lstep_route crowded = rig_new_route(bench);
    while (visitor_connect(bench, &peer, crowded))
        crowded.address.port++;
    double worst = try_every_shape(bench, &handshake.last);
    worst = fmax(worst, flood(bench, "hellos past one address's limit", &crowded, hello));
    worst = fmax(worst, flood(bench, "hellos from forged addresses", NULL, hello));
    print_figure("largest answer to an unverified address", worst, "times the request", 1);
}
