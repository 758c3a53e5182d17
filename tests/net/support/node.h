/* A net that keeps a tally of its events, and checks each message against what was sent. */
#ifndef TESTS_NET_NODE_H
#define TESTS_NET_NODE_H

#include "net/support/addresses.h"

enum { NODE_MESSAGE_BYTES_MIN = 5, NODE_TRUSTED_BYTES = 8 << 20, LANE_COUNT = 3 };

typedef struct node {
    lstep_net *net;
    lstep_credentials credentials;
    lstep_address address;
    uint64_t due_us;
    uint32_t frame_ms; /* If set, a scene pumps it once in so long, and at no other time. */
    bool distrusts;    /* Otherwise it trusts each link as it connects. */

    lstep_link link; /* The last one dialled or connected. */
    lstep_key remote_key;
    uint32_t connected;
    uint32_t moved;
    uint32_t closed;
    lstep_result why;
    uint32_t sent[LANE_COUNT];
    uint32_t received[LANE_COUNT];
    uint64_t received_us[LANE_COUNT];

    /* The allocator's books. */
    lstep_allocator allocator;
    uint32_t allocations;
    uint32_t blocks;             /* Not yet freed. */
    uint32_t failing_allocation; /* From 1; 0 for none. */
    size_t largest_allocation;
} node;

/* Limits of zero, and no address, take the library's defaults on loopback. */
lstep_result node_try_open(node *made, lstep_net_options options, const char *password);
void node_open(node *made, lstep_net_options options, const char *password);
void node_close(node *closed);

void node_dial(node *from, const node *to);
/* On its last link. Numbered, so that the receiver can check order and content. */
void node_send(node *from, lstep_lane lane, size_t size);
void node_pump(node *pumped, uint64_t now_us);
lstep_stats node_stats(const node *counted);

#endif
