#include "net/support/virtual.h"

#include "platform/socket_singly.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { SOCKETS_MAX = 2048, FIRST_PORT = 40000, UDP_AND_IP_BYTES = 28 };

typedef struct parcel {
    struct parcel *earlier;
    struct parcel *later;
    uint64_t due_us;
    lstep_address from;
    size_t size;
    uint8_t data[];
} parcel;

typedef struct endpoint {
    bool is_open;
    lstep_address address;
    virtual_path path;
    uint64_t sending_until_us;
    uint64_t receiving_until_us;
    parcel *first;
    parcel *last;
} endpoint;

static struct {
    uint64_t random;
    uint64_t now_us;
    uint16_t ports_given;
    virtual_path core;
    virtual_tap *tap;
    void *tap_user;
    endpoint sockets[SOCKETS_MAX];
} world;
static endpoint *by_port[UINT16_MAX + 1];

/* SplitMix64. */
uint64_t virtual_random(void)
{
    uint64_t mixed = world.random += UINT64_C(0x9E3779B97F4A7C15);
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94D049BB133111EB);
    return mixed ^ mixed >> 31;
}

static uint32_t random_word(void)
{
    return (uint32_t)virtual_random();
}

static void random_bytes(void *const bytes, const size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)virtual_random();
}

static const char *random_name(void)
{
    return "seeded";
}

void virtual_reset(uint64_t seed)
{
    static randombytes_implementation seeded = {
        .implementation_name = random_name, .random = random_word, .buf = random_bytes};
    randombytes_set_implementation(&seeded);
    if (sodium_init() < 0)
        abort();
    /* With the system's ENet each net still has a socket pair. */
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        (void)setrlimit(RLIMIT_NOFILE, &files);
    }
    memset(&world, 0, sizeof world);
    world.random = seed;
    world.now_us = 1000000;
}

uint64_t virtual_now_us(void)
{
    return world.now_us;
}

void virtual_advance(uint64_t duration_us)
{
    world.now_us += duration_us;
}

void virtual_set_core(virtual_path path)
{
    world.core = path;
}

void virtual_set_port(uint16_t port, virtual_path path)
{
    by_port[port]->path = path;
}

void virtual_set_tap(virtual_tap *tap, void *user)
{
    world.tap = tap;
    world.tap_user = user;
}

static void deliver(endpoint *to, lstep_address from, lstep_bytes datagram, uint64_t due_us)
{
    parcel *added = malloc(sizeof *added + datagram.size);
    if (!added)
        abort();
    parcel *earlier = to->last;
    while (earlier && earlier->due_us > due_us)
        earlier = earlier->earlier;
    *added = (parcel){earlier, earlier ? earlier->later : to->first, due_us, from, datagram.size};
    lstep_copy(added->data, datagram.data, datagram.size);
    *(added->earlier ? &added->earlier->later : &to->first) = added;
    *(added->later ? &added->later->earlier : &to->last) = added;
}

static void remove_first(endpoint *at)
{
    parcel *removed = at->first;
    at->first = removed->later;
    *(at->first ? &at->first->earlier : &at->last) = NULL;
    free(removed);
}

void virtual_inject(lstep_address from, uint16_t to_port, lstep_bytes datagram)
{
    if (by_port[to_port])
        deliver(by_port[to_port], from, datagram, world.now_us);
}

bool virtual_has_arrived(uint16_t port)
{
    const endpoint *at = by_port[port];
    return at && at->first && at->first->due_us <= world.now_us;
}

/* False if the datagram is lost. */
static bool travel(const virtual_path *path, uint64_t *due_us)
{
    *due_us += path->delay_us;
    if (path->jitter_us)
        *due_us = *due_us + virtual_random() % (2 * path->jitter_us + 1) - path->jitter_us;
    return !path->loss_percent || virtual_random() % 100 >= path->loss_percent;
}

uint64_t virtual_queued_us(uint16_t port)
{
    return lstep_max(by_port[port]->sending_until_us, world.now_us) - world.now_us;
}

/* False if the datagram is dropped. */
static bool queue_up(const virtual_path *path, uint64_t *busy_until_us, uint64_t *due_us,
                     size_t size)
{
    if (!path->bytes_per_second)
        return true;
    const uint64_t start_us = lstep_max(*due_us, *busy_until_us);
    if (path->queue_bytes &&
        (start_us - *due_us) * path->bytes_per_second / 1000000 >= path->queue_bytes)
        return false;
    *due_us = *busy_until_us =
        start_us + (size + UDP_AND_IP_BYTES) * 1000000 / path->bytes_per_second;
    return true;
}

static void route(endpoint *sender, lstep_address to, lstep_bytes datagram)
{
    endpoint *receiver = by_port[to.port];
    const lstep_address from = lstep_ip_is_any(&sender->address.ip)
                                   ? lstep_ipv4_address(LSTEP_LOOPBACK_IPV4, sender->address.port)
                                   : sender->address;
    uint64_t due_us = world.now_us;
    if (world.tap)
        world.tap(world.tap_user, from, to, datagram);
    if (!receiver ||
        (!lstep_ip_is_any(&receiver->address.ip) && !lstep_same_ip(&receiver->address.ip, &to.ip)))
        return;
    if (queue_up(&sender->path, &sender->sending_until_us, &due_us, datagram.size) &&
        queue_up(&receiver->path, &receiver->receiving_until_us, &due_us, datagram.size) &&
        travel(&sender->path, &due_us) && travel(&world.core, &due_us) &&
        travel(&receiver->path, &due_us))
        deliver(receiver, from, datagram, due_us);
}

bool lstep_socket_open(lstep_socket *made, lstep_address local, lstep_socket_use use,
                       lstep_system_error *error)
{
    (void)use;
    intptr_t handle = 0;
    if (!lstep_ip_is_v4(&local.ip)) {
        *made = (lstep_socket){0};
        *error = (lstep_system_error){"this network has no IPv6"};
        return false;
    }
    while (handle < SOCKETS_MAX && world.sockets[handle].is_open)
        handle++;
    if (!local.port)
        local.port = (uint16_t)(FIRST_PORT + world.ports_given++);
    *made = (lstep_socket){.is_open = handle < SOCKETS_MAX && !by_port[local.port],
                           .address = local,
                           .handle = handle};
    if (!made->is_open) {
        *error = (lstep_system_error){"the port is in use"};
        return false;
    }
    by_port[local.port] = &world.sockets[handle];
    world.sockets[handle] = (endpoint){.is_open = true, .address = local};
    return true;
}

void lstep_socket_close(lstep_socket *closed)
{
    if (!closed->is_open)
        return;
    endpoint *at = &world.sockets[closed->handle];
    while (at->first)
        remove_first(at);
    by_port[at->address.port] = NULL;
    *at = (endpoint){0};
    closed->is_open = false;
}

static bool is_full(const endpoint *sender)
{
    const virtual_path *path = &sender->path;
    const uint64_t queued_us =
        sender->sending_until_us - lstep_min(sender->sending_until_us, world.now_us);
    return path->buffer_bytes && queued_us * path->bytes_per_second / 1000000 >= path->buffer_bytes;
}

void lstep_socket_set_hop_limit(const lstep_socket *limited, uint32_t hops)
{
    (void)limited, (void)hops;
}

bool lstep_socket_send(const lstep_socket *through, const lstep_route *to, lstep_bytes datagram)
{
    endpoint *sender = &world.sockets[through->handle];
    if (is_full(sender))
        return false;
    route(sender, to->address, datagram);
    return true;
}

bool lstep_socket_receive(const lstep_socket *through, lstep_route *from, void *data, size_t *size)
{
    endpoint *at = &world.sockets[through->handle];
    if (!virtual_has_arrived(at->address.port))
        return false;
    *size = at->first->size <= *size ? at->first->size : 0;
    *from = (lstep_route){.address = at->first->from};
    lstep_copy(data, at->first->data, *size);
    remove_first(at);
    return true;
}

size_t lstep_socket_send_batch(lstep_socket *through, const lstep_parcel *parcels, size_t count)
{
    return lstep_socket_send_singly(through, parcels, count);
}

size_t lstep_socket_receive_batch(const lstep_socket *through, lstep_parcel *parcels, size_t count)
{
    return lstep_socket_receive_singly(through, parcels, count);
}

/* Nothing waits here: time passes only by virtual_advance(). */

bool lstep_waiter_open(lstep_waiter *waiter, lstep_system_error *error)
{
    (void)error;
    return waiter->is_open = true;
}

void lstep_waiter_close(lstep_waiter *waiter)
{
    waiter->is_open = false;
}

void lstep_waiter_wake(const lstep_waiter *waiter)
{
    (void)waiter;
}

void lstep_waiter_wait(const lstep_waiter *waiter, const lstep_socket *const *sockets, size_t count,
                       uint64_t timeout_us)
{
    (void)waiter, (void)sockets, (void)count, (void)timeout_us;
}
