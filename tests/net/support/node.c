#include "net/support/node.h"

#include "base/big_endian.h"

#include <criterion/criterion.h>

static void *reallocate(void *user, void *memory, size_t size)
{
    node *owner = user;
    if (!size) {
        owner->blocks--;
        free(memory);
        return NULL;
    }
    owner->largest_allocation = lstep_max(owner->largest_allocation, size);
    if (++owner->allocations == owner->failing_allocation)
        return NULL;
    owner->blocks += !memory;
    return realloc(memory, size);
}

lstep_result node_try_open(node *made, lstep_net_options options, const char *password)
{
    *made = (node){.allocator = {reallocate, made}, .failing_allocation = made->failing_allocation};
    cr_assert_eq(lstep_credentials_make(&made->credentials, NULL, password, NULL), LSTEP_OK);
    options.allocator = &made->allocator;
    options.credentials = &made->credentials;
    options.carrier.bind_address =
        options.carrier.bind_address ? options.carrier.bind_address : "127.0.0.1";
    options.links_max = options.links_max ? options.links_max : 512;
    options.handshakes_max = options.handshakes_max ? options.handshakes_max : 64;
    if (!options.handshakes_per_address_max)
        options.handshakes_per_address_max = 16;
    const lstep_result result = lstep_net_open(&options, &made->net, NULL);
    if (result == LSTEP_OK && lstep_parse_ip(options.carrier.bind_address, &made->address))
        made->address.port = lstep_net_port(made->net);
    return result;
}

void node_open(node *made, lstep_net_options options, const char *password)
{
    made->failing_allocation = 0;
    cr_assert_eq(node_try_open(made, options, password), LSTEP_OK);
}

void node_close(node *closed)
{
    lstep_net_close(closed->net);
    closed->net = NULL;
    if (closed->blocks)
        cr_assert_fail("%u blocks were never freed", closed->blocks);
}

void node_dial(node *from, const node *to)
{
    from->link = dial_address(from->net, to->address);
    from->due_us = 0;
}

static uint8_t filler(uint64_t number, size_t at)
{
    return (uint8_t)((number + at) % 251);
}

void node_send(node *from, lstep_lane lane, size_t size)
{
    const uint32_t number = from->sent[lane]++;
    uint8_t *message = malloc(size);
    if (!message || size < NODE_MESSAGE_BYTES_MIN)
        abort();
    message[0] = (uint8_t)lane;
    lstep_put_be(message + 1, number, 4);
    for (size_t i = NODE_MESSAGE_BYTES_MIN; i < size; i++)
        message[i] = filler(number + size, i);
    lstep_net_send(from->net, from->link, lane, (lstep_bytes){message, size});
    from->due_us = 0;
    free(message);
}

/* Passing assertions are slow in Criterion, hence the plain tests. */
static void check_message(node *to, lstep_bytes message, uint64_t now_us)
{
    if (message.size < NODE_MESSAGE_BYTES_MIN || message.data[0] >= LANE_COUNT)
        cr_assert_fail("a message of %zu bytes that nobody sent", message.size);
    const uint8_t lane = message.data[0];
    const uint64_t number = lstep_get_be(message.data + 1, 4);
    if (lane != LSTEP_LANE_QUICK && to->connected == 1 && number != to->received[lane])
        cr_assert_fail("message %u of lane %u is out of order", (unsigned)number, lane);
    for (size_t i = NODE_MESSAGE_BYTES_MIN; i < message.size; i++)
        if (message.data[i] != filler(number + message.size, i))
            cr_assert_fail("message %u differs at byte %zu", (unsigned)number, i);
    to->received[lane]++;
    to->received_us[lane] = now_us;
}

void node_pump(node *pumped, uint64_t now_us)
{
    for (lstep_net_event event; lstep_net_next(pumped->net, now_us, &event);) {
        if (event.type == LSTEP_NET_RECEIVED) {
            check_message(pumped, event.message, now_us);
        } else if (event.type == LSTEP_NET_CLOSED) {
            pumped->closed++;
            pumped->why = event.why;
        } else if (event.type == LSTEP_NET_MOVED) {
            pumped->moved++;
        } else {
            pumped->connected++;
            pumped->link = event.link;
            pumped->remote_key = event.key;
            if (!pumped->distrusts)
                lstep_net_trust(pumped->net, event.link, NODE_TRUSTED_BYTES);
        }
    }
    pumped->due_us = lstep_net_flush(pumped->net, now_us);
}

lstep_stats node_stats(const node *counted)
{
    lstep_stats stats = {0};
    lstep_net_count(counted->net, &stats);
    return stats;
}
