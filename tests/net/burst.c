/* A host sends to 511 peers at once, as a coordinator sends a turn, through real sockets whose
 * buffers are capped as most kernels cap them. It fails if any datagram is lost.
 *
 * Loopback alone never fills a send buffer, so the script `burst` runs this behind a rate limit. */
#undef _GNU_SOURCE
#define _GNU_SOURCE /* For syscall(). */

#include "net/support/addresses.h"
#include "platform/clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { GUESTS = 511, ROUNDS = 10, BUFFER_BYTES_MAX = 212992, QUIET_US = 3000000 };

static lstep_net *nets[1 + GUESTS]; /* The host first. */
static lstep_link links[GUESTS];
static size_t connected;
static size_t received;

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int setsockopt(int descriptor, int level, int option, const void *value, socklen_t size)
{
    static const int cap = BUFFER_BYTES_MAX;
    if (level == SOL_SOCKET && (option == SO_SNDBUF || option == SO_RCVBUF) &&
        *(const int *)value > cap)
        value = &cap;
    return (int)syscall(SYS_setsockopt, descriptor, level, option, value, size);
}

static void pump(size_t index)
{
    for (lstep_net_event event; lstep_net_next(nets[index], lstep_clock_us(), &event);) {
        received += event.type == LSTEP_NET_RECEIVED;
        if (event.type != LSTEP_NET_CONNECTED)
            continue;
        lstep_net_trust(nets[index], event.link, LSTEP_QUICK_BYTES_MAX);
        if (!index)
            links[connected / 2] = event.link;
        connected++;
    }
    (void)lstep_net_flush(nets[index], lstep_clock_us());
}

/* Pumps the host and the nets from `first` to `last`, until the tally is reached or stops growing.
 */
static void pump_until(size_t first, size_t last, const size_t *tally, size_t count)
{
    for (uint64_t grew_us = lstep_clock_us(); *tally < count;) {
        const size_t before = *tally;
        const uint64_t now_us = lstep_clock_us();
        pump(0);
        for (size_t i = first; i <= last; i++)
            pump(i);
        if (*tally > before)
            grew_us = lstep_clock_us();
        else if (now_us - grew_us > QUIET_US)
            return;
    }
}

static void open_net(size_t index)
{
    lstep_credentials credentials;
    lstep_failure failure;
    const lstep_net_options options = {.credentials = &credentials,
                                       .carrier.bind_address = "127.0.0.1",
                                       .links_max = index ? 1 : GUESTS + 1,
                                       .handshakes_max = 16,
                                       .handshakes_per_address_max = 16};
    if (lstep_credentials_make(&credentials, NULL, NULL, &failure) ||
        lstep_net_open(&options, &nets[index], &failure)) {
        puts(failure.text);
        exit(EXIT_FAILURE);
    }
}

int main(void)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        (void)setrlimit(RLIMIT_NOFILE, &files);
    }
    open_net(0);
    for (size_t i = 1; i <= GUESTS; i++) {
        open_net(i);
        (void)dial_address(nets[i], loopback(lstep_net_port(nets[0])));
        pump_until(i, i, &connected, 2 * i);
    }

    static const uint8_t turn[1000];
    size_t lost = 0;
    for (int round = 0; round < ROUNDS; round++) {
        received = 0;
        for (size_t i = 0; i < GUESTS; i++)
            lstep_net_send(nets[0], links[i], LSTEP_LANE_QUICK, (lstep_bytes){turn, sizeof turn});
        pump_until(1, GUESTS, &received, GUESTS);
        lost += GUESTS - received;
    }
    printf("%zu of %d datagrams were lost\n", lost, ROUNDS * GUESTS);
    for (size_t i = 0; i <= GUESTS; i++)
        lstep_net_close(nets[i]);
    return lost != 0;
}
