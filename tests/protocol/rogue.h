/* A peer that the test plays by hand in the simulator. It can join, follow the log and acknowledge
 * it as an honest peer does, and then send anything. */
#ifndef TESTS_PROTOCOL_ROGUE_H
#define TESTS_PROTOCOL_ROGUE_H

#include "sim/sim.h"
#include "wire/items.h"
#include "wire/packets.h"

enum { ROGUE_LINKS = 8 };

typedef struct rogue_link {
    const sim_raw *raw;
    size_t read;
} rogue_link;

typedef struct rogue {
    sim *world;
    const lstep_identity *identity;
    rogue_link links[ROGUE_LINKS]; /* By the peer at the other end. */
    int source;                    /* The peer that it follows. */

    lstep_peer self;
    lstep_match match;
    uint32_t token;
    uint32_t stamp_heard;
    uint16_t serial;
    lstep_queue items;
    uint64_t requests;
    uint64_t tickets;
    uint64_t hints;

    size_t heard[LSTEP_PACKET_TYPES];
    uint32_t last_token;   /* In the last packet that asks for an answer. */
    lstep_failure refusal; /* From REFUSE or REMOVED. */

    lstep_buffer bytes;
    lstep_parser parser;
    lstep_decoder decoder;
} rogue;

/* A stranger with a key of its own, which will speak to peer 0 first. */
rogue rogue_make(sim *world);
void rogue_free(rogue *self);

/* Asks to join, and runs until it follows or is refused. Its address and run are filled in. */
bool rogue_knock(rogue *self, lstep_join_packet join);
bool rogue_join(rogue *self, bool observer);
/* Claims a side and says that it is ready or, mid-match, loaded. */
void rogue_take_side(rogue *self, lstep_player player);
/* Asks the source for a new stream. */
void rogue_follow(rogue *self);
/* Runs the world, while it reads and acknowledges. */
void rogue_run_ms(rogue *self, uint32_t duration_ms);

/* Each dials if it has to. */
void rogue_send_bytes(rogue *self, int to, lstep_bytes bytes);
/* Fills in those fields of the envelope that are zero. */
void rogue_send(rogue *self, int to, lstep_packet packet);
/* A DOWN packet with one entry, to follow the end of the log. */
void rogue_send_entry(rogue *self, int to, uint32_t token, const lstep_entry *entry);

/* A HINT packet with one item. */
void rogue_hint(rogue *self, int to, const lstep_item *item);

/* Each adds to its stream to the coordinator. */
void rogue_post_bytes(rogue *self, lstep_bytes item);
void rogue_post(rogue *self, const lstep_item *item);
void rogue_request(rogue *self, lstep_request request);
/* The head of its next item for a side, as the side's own peer would write it. */
lstep_item_head rogue_head(rogue *self, lstep_item_type type, lstep_player player);

#endif
