#include "line/shaper.h"

#include "network/report.h"
#include "platform/clock.h"
#include "transport/udp.h"

#include <pthread.h>
#include <stdatomic.h>

enum { QUEUE_MAX = 4096, UDP_AND_IP_BYTES = 28, NAP_US = 10000 };

typedef struct direction {
    uint32_t bytes_per_second; /* 0 for any. */
    uint64_t busy_until_us;
    uint64_t bytes;
    size_t first;
    size_t end;
    struct {
        uint64_t due_us;
        lstep_datagram datagram;
    } queue[QUEUE_MAX];
} direction;

static struct {
    lstep_socket socket;
    lstep_waiter waiter;
    lstep_route server;
    lstep_route client;
    uint32_t delay_us;
    direction up;
    direction down;
    pthread_t thread;
    atomic_bool must_stop;
} shaper;

static void enqueue(direction *way, const lstep_datagram *datagram, uint64_t now_us)
{
    if (way->end - way->first == QUEUE_MAX)
        return;
    way->busy_until_us = lstep_max(way->busy_until_us, now_us);
    if (way->bytes_per_second)
        way->busy_until_us +=
            (datagram->size + UDP_AND_IP_BYTES) * UINT64_C(1000000) / way->bytes_per_second;
    way->bytes += datagram->size;
    way->queue[way->end % QUEUE_MAX].due_us = way->busy_until_us + shaper.delay_us;
    way->queue[way->end++ % QUEUE_MAX].datagram = *datagram;
}

/* Returns how long until the next is due. */
static uint64_t release(direction *way, const lstep_route *to)
{
    const uint64_t now_us = lstep_clock_us();
    for (; way->first < way->end; way->first++) {
        const size_t at = way->first % QUEUE_MAX;
        if (way->queue[at].due_us > now_us)
            return way->queue[at].due_us - now_us;
        lstep_socket_send(&shaper.socket, to, lstep_datagram_bytes(&way->queue[at].datagram));
    }
    return NAP_US;
}

static void *run(void *unused)
{
    const lstep_socket *watched = &shaper.socket;
    while (!shaper.must_stop) {
        lstep_route from;
        lstep_datagram datagram;
        while (lstep_udp_receive(watched, &from, &datagram)) {
            const bool is_down = from.address.port == shaper.server.address.port;
            shaper.client = is_down ? shaper.client : from;
            enqueue(is_down ? &shaper.down : &shaper.up, &datagram, lstep_clock_us());
        }
        const uint64_t up_us = release(&shaper.up, &shaper.server);
        const uint64_t down_us = release(&shaper.down, &shaper.client);
        lstep_waiter_wait(&shaper.waiter, &watched, 1, lstep_min(up_us, down_us));
    }
    return unused;
}

uint16_t shaper_start(uint16_t server_port, shaper_line line)
{
    lstep_system_error error;
    shaper.server.address = lstep_ipv4_address(LSTEP_LOOPBACK_IPV4, server_port);
    shaper.delay_us = line.delay_us;
    shaper.down.bytes_per_second = line.bytes_per_second;
    if (!lstep_socket_open(&shaper.socket, lstep_ipv4_address(LSTEP_LOOPBACK_IPV4, 0),
                           LSTEP_SOCKET_LINKS, &error) ||
        !lstep_waiter_open(&shaper.waiter, &error) ||
        pthread_create(&shaper.thread, NULL, run, NULL))
        report_failure("cannot start the shaper");
    return shaper.socket.address.port;
}

uint64_t shaper_stop(void)
{
    shaper.must_stop = true;
    pthread_join(shaper.thread, NULL);
    lstep_socket_close(&shaper.socket);
    lstep_waiter_close(&shaper.waiter);
    return shaper.down.bytes;
}
