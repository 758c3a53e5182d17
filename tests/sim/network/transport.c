/* What a session sees of the network: the library's public transport interface. */
#include "sim/harness/world.h"
#include "transport/public_address.h"

#include <stdlib.h>

enum { IDLE_READS_MAX = 200000 };

void sim_inbox_add(sim_run *run, sim_datagram *datagram)
{
    datagram->next = NULL;
    *(run->inbox ? &run->inbox_last->next : &run->inbox) = datagram;
    run->inbox_last = datagram;
}

static void drop_first(sim_run *run)
{
    sim_datagram *first = run->inbox;
    run->inbox = first->next;
    free(first);
}

void sim_inbox_clear(sim_run *run)
{
    while (run->inbox)
        drop_first(run);
}

static int send_datagram(void *user, const lstep_transport_datagram *datagram)
{
    const sim_run *run = user;
    const lstep_address to = lstep_address_import(&datagram->remote, true);
    lstep_address from = lstep_ip_address(run->peer->ip, run->port);
    SIM_REQUIRE(run, datagram->byte_count <= sim_datagram_bytes_max(run->world),
                "net: a datagram has %u bytes", datagram->byte_count);
    if (sim_leave_home(run->world, run->peer, &from, &to) && !datagram->hop_limit)
        sim_send(run->world, run->peer->index, &from, &to,
                 (lstep_bytes){datagram->bytes, datagram->byte_count}, false);
    return 1;
}

/* A loop that waits for nothing would never end on a clock that stands still. */
static void break_spin(sim_run *run)
{
    sim *world = run->world;
    run->idle_reads = run->read_us == world->now_us ? run->idle_reads + 1 : 0;
    run->read_us = world->now_us;
    if (run->idle_reads < IDLE_READS_MAX)
        return;
    SIM_REQUIRE(run, false, "spin: the session is always due again at once");
    world->now_us += SIM_PATIENCE_MS * UINT64_C(1000);
}

static int receive_datagram(void *user, lstep_transport_datagram *datagram)
{
    sim_run *run = user;
    if (!run->inbox) {
        break_spin(run);
        return 0;
    }
    datagram->byte_count = (uint32_t)run->inbox->size;
    memcpy(datagram->bytes, run->inbox->data, run->inbox->size);
    lstep_address_export(&run->inbox->from, &datagram->remote);
    drop_first(run);
    return 1;
}

static void wait_for_datagram(void *user, uint64_t timeout_us)
{
    sim_sleep(user, timeout_us);
}

static void wake(void *user)
{
    sim_run *run = user;
    run->wake_us = run->world->now_us;
}

static uint32_t list_addresses(void *user, lstep_transport_address *addresses, uint32_t capacity)
{
    const sim_run *run = user;
    const lstep_address own = lstep_ip_address(run->peer->ip, run->port);
    (void)capacity;
    lstep_address_export(&own, addresses);
    return 1;
}

lstep_transport sim_transport_of(sim_run *run)
{
    const uint32_t port = run->peer->options.port;
    run->port = port ? (uint16_t)port : run->world->next_port++;
    return (lstep_transport){.size = sizeof(lstep_transport),
                             .flags = LSTEP_TRANSPORT_IP,
                             .user = run,
                             .send = send_datagram,
                             .receive = receive_datagram,
                             .wait = wait_for_datagram,
                             .wake = wake,
                             .list_addresses = list_addresses,
                             .datagram_bytes_max = sim_datagram_bytes_max(run->world)};
}
