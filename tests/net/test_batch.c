/* Batches on real sockets. */
#include "transport/batch.h"

#include <criterion/criterion.h>
#include <string.h>

static lstep_batch leaving;
static lstep_batch arriving;

static lstep_route open_on_loopback(lstep_udp *udp)
{
    cr_assert_eq(lstep_udp_open(udp, "127.0.0.1", false, 0, NULL), LSTEP_OK);
    return (lstep_route){.address = udp->sockets[LSTEP_IPV4].address};
}

static void add(const lstep_route *to, size_t size)
{
    uint8_t bytes[LSTEP_DATAGRAM_BYTES_MAX];
    memset(bytes, (int)leaving.count, size);
    lstep_batch_add(&leaving, to, (lstep_bytes){bytes, size});
}

static void expect_those_for(const lstep_udp *udp, const lstep_route *from)
{
    const lstep_socket *own = &udp->sockets[LSTEP_IPV4];
    lstep_waiter waiter;
    lstep_system_error error;
    cr_assert(lstep_waiter_open(&waiter, &error));
    for (const lstep_parcel *sent = leaving.parcels; sent < leaving.parcels + leaving.count;
         sent++) {
        const lstep_parcel *got = NULL;
        if (!lstep_same_address(&sent->route.address, &own->address))
            continue;
        for (int waits = 0; waits < 30 && !(got = lstep_batch_receive(&arriving, udp)); waits++)
            lstep_waiter_wait(&waiter, &own, 1, 1000000);
        cr_assert(got && lstep_same_address(&got->route.address, &from->address));
        cr_assert(lstep_same_bytes((lstep_bytes){got->data, got->size},
                                   (lstep_bytes){sent->data, sent->size}));
    }
    cr_assert_null(lstep_batch_receive(&arriving, udp));
    lstep_waiter_close(&waiter);
}

Test(batch, datagrams_keep_their_sizes_and_order_around_ones_that_cannot_be_sent)
{
    static const size_t sizes[] = {1200, 1200, 1200, 700, 700, 1200, 30, 30, 30, 1, 900};
    lstep_udp udps[3];
    const lstep_route routes[] = {open_on_loopback(&udps[0]), open_on_loopback(&udps[1]),
                                  open_on_loopback(&udps[2])};
    const lstep_route no_port = {.address = lstep_ipv4_address(LSTEP_LOOPBACK_IPV4, 0)};
    const lstep_route no_socket = {.address = lstep_ip_address((lstep_ip){{[15] = 1}}, 0)};
    for (size_t i = 0; i < LSTEP_COUNT_OF(sizes); i++)
        add(&routes[1], sizes[i]);
    add(&no_port, 900);
    add(&no_port, 900);
    add(&no_socket, 900);
    while (leaving.count < LSTEP_BATCH_MAX)
        add(&routes[1 + leaving.count / 3 % 2], 900);
    cr_assert_eq(lstep_batch_send(&leaving, &udps[0]), LSTEP_BATCH_MAX);
    expect_those_for(&udps[1], &routes[0]);
    expect_those_for(&udps[2], &routes[0]);
    for (size_t i = 0; i < LSTEP_COUNT_OF(udps); i++)
        lstep_udp_close(&udps[i]);
}
