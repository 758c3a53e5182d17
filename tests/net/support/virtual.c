#include "net/support/virtual.h"

#include "net/address.h"

#include <errno.h>
#include <sodium.h>
#include <string.h>

/* The shared ENet must find these before its own. */
#define EXPORTED __attribute__((visibility("default")))

/* Handles are far above any real descriptor, so the system refuses one that reaches it. */
enum { FIRST_HANDLE = 1 << 24, SOCKETS_MAX = 2048, FIRST_PORT = 40000, UDP_AND_IP_BYTES = 28 };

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
    uint32_t wall_shift_ms;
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

void virtual_shift_wall_clock(int32_t shift_ms)
{
    world.wall_shift_ms += (uint32_t)shift_ms;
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

static uint64_t queue_up(const virtual_path *path, uint64_t *busy_until_us, uint64_t at_us,
                         size_t size)
{
    if (!path->bytes_per_second)
        return at_us;
    *busy_until_us = lstep_max(at_us, *busy_until_us) +
                     (size + UDP_AND_IP_BYTES) * 1000000 / path->bytes_per_second;
    return *busy_until_us;
}

static void route(endpoint *sender, lstep_address to, lstep_bytes datagram)
{
    endpoint *receiver = by_port[to.port];
    const lstep_address from = {sender->address.ip ? sender->address.ip : LSTEP_LOOPBACK_IP,
                                sender->address.port};
    uint64_t due_us = world.now_us;
    if (world.tap)
        world.tap(world.tap_user, from, to, datagram);
    if (!receiver || (receiver->address.ip && receiver->address.ip != to.ip))
        return;
    due_us = queue_up(&sender->path, &sender->sending_until_us, due_us, datagram.size);
    due_us = queue_up(&receiver->path, &receiver->receiving_until_us, due_us, datagram.size);
    if (travel(&sender->path, &due_us) && travel(&world.core, &due_us) &&
        travel(&receiver->path, &due_us))
        deliver(receiver, from, datagram, due_us);
}

static endpoint *endpoint_of(ENetSocket socket)
{
    return socket == ENET_SOCKET_NULL ? NULL : &world.sockets[socket - FIRST_HANDLE];
}

EXPORTED enet_uint32 enet_time_get(void)
{
    return (enet_uint32)(world.now_us / 1000) + world.wall_shift_ms;
}

EXPORTED enet_uint32 enet_host_random_seed(void)
{
    return 1;
}

EXPORTED ENetSocket enet_socket_create(ENetSocketType type)
{
    (void)type;
    for (int i = 0; i < SOCKETS_MAX; i++)
        if (!world.sockets[i].is_open) {
            world.sockets[i].is_open = true;
            return FIRST_HANDLE + i;
        }
    return ENET_SOCKET_NULL;
}

EXPORTED int enet_socket_bind(ENetSocket socket, const ENetAddress *address)
{
    lstep_address bound = lstep_address_from_enet(*address);
    if (!bound.port)
        bound.port = (uint16_t)(FIRST_PORT + world.ports_given++);
    if (by_port[bound.port]) {
        errno = EADDRINUSE;
        return -1;
    }
    by_port[bound.port] = endpoint_of(socket);
    by_port[bound.port]->address = bound;
    return 0;
}

EXPORTED int enet_socket_get_address(ENetSocket socket, ENetAddress *address)
{
    *address = lstep_address_to_enet(endpoint_of(socket)->address);
    return 0;
}

EXPORTED int enet_socket_set_option(ENetSocket socket, ENetSocketOption option, int value)
{
    (void)socket, (void)option, (void)value;
    return 0;
}

EXPORTED void enet_socket_destroy(ENetSocket socket)
{
    endpoint *closed = endpoint_of(socket);
    while (closed->first)
        remove_first(closed);
    by_port[closed->address.port] = NULL;
    *closed = (endpoint){0};
}

EXPORTED int enet_socket_send(ENetSocket socket, const ENetAddress *address,
                              const ENetBuffer *buffers, size_t count)
{
    uint8_t data[ENET_PROTOCOL_MAXIMUM_MTU];
    size_t size = 0;
    if (socket == ENET_SOCKET_NULL)
        return -1;
    for (size_t i = 0; i < count; size += buffers[i++].dataLength)
        lstep_copy(data + size, buffers[i].data, buffers[i].dataLength);
    route(endpoint_of(socket), lstep_address_from_enet(*address), (lstep_bytes){data, size});
    return (int)size;
}

EXPORTED int enet_socket_receive(ENetSocket socket, ENetAddress *address, ENetBuffer *buffers,
                                 size_t count)
{
    endpoint *at = endpoint_of(socket);
    if (!at || count != 1)
        return -1;
    if (!virtual_has_arrived(at->address.port))
        return 0;
    const bool fits = at->first->size <= buffers->dataLength;
    const int size = fits ? (int)at->first->size : -1;
    lstep_copy(buffers->data, at->first->data, fits ? at->first->size : 0);
    *address = lstep_address_to_enet(at->first->from);
    remove_first(at);
    return size;
}
