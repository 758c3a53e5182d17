/* A net's state: its table of links, and each link's life from dialling to being forgotten. */
#ifndef LSTEP_NET_LINKS_H
#define LSTEP_NET_LINKS_H

#include "crypto/greeting.h"
#include "net/announce.h"
#include "net/bulk/lateness.h"
#include "net/bulk/receiver.h"
#include "net/bulk/sender.h"
#include "net/byte_stream.h"
#include "net/engine.h"
#include "net/internet.h"
#include "net/net.h"

enum { LSTEP_STRANGER_US = 5000000, LSTEP_LINGER_US = 1000000, LSTEP_STALL_US = 120000000 };

typedef enum lstep_link_state {
    LSTEP_LINK_DIALLING,  /* Has said hello. */
    LSTEP_LINK_PROVING,   /* Has sent its proof. */
    LSTEP_LINK_WELCOMING, /* Has answered a hello. */
    LSTEP_LINK_REFUSING,  /* Has seen a wrong password, and takes no second guess. */
    LSTEP_LINK_OPEN,
    LSTEP_LINK_DRAINING, /* Hung up, with messages still on their way. */
    LSTEP_LINK_CLOSED    /* Lingers to repeat its goodbye. */
} lstep_link_state;

typedef enum lstep_search_kind {
    LSTEP_SEARCH_DIAL,
    LSTEP_SEARCH_REPAIR, /* After a failure. */
    LSTEP_SEARCH_IMPROVE
} lstep_search_kind;

/* The search for a way to the other end. */
typedef struct lstep_search {
    lstep_addresses candidates;
    size_t given_count;
    bool is_on;
    lstep_search_kind kind;
    uint64_t token;
    uint64_t since_us;
    /* From when each sort of candidate may be tried, beside those that the game gave. */
    uint64_t local_us;
    uint64_t mapped_us;
    uint64_t relayed_us;
    uint64_t introduce_us;
    unsigned introductions;
    bool is_answered;
    lstep_route punched[2]; /* Where punches have come from: straight, and through our relay. */
} lstep_search;

typedef enum lstep_path_state {
    LSTEP_PATH_SOUND,
    LSTEP_PATH_DOUBTED,
    LSTEP_PATH_FAILED
} lstep_path_state;

typedef struct lstep_path {
    lstep_route route;
    lstep_address given; /* The game dialled it; or none. */
    bool is_dialler;
    lstep_path_state state;
    uint64_t state_us;
    uint64_t unanswered_us; /* The first sending since the route was last heard; or 0. */
    uint64_t round_trip_us;
    uint64_t probe_us;
    lstep_route offered; /* Where the newest data came from, if not from `route`. */
    uint64_t challenged_us;
    lstep_route proved;
    uint64_t proved_us;
    uint64_t improve_us;
    unsigned improvements; /* Searches in a row that found nothing better. */
} lstep_path;

typedef struct lstep_connection {
    lstep_link id;
    uint16_t slot;
    lstep_link_state state;
    bool has_keys;
    bool has_heard;    /* An encrypted datagram has come from the other end. */
    bool is_reporting; /* Closed, and in the queue for CLOSED events. */
    bool is_hung_up;
    bool is_turned_away; /* A hello was refused as one too many. */
    struct lstep_connection *next_closed;
    lstep_result why_closed;
    size_t message_bytes_max;

    uint64_t greeted_us;  /* When this end's present greeting was first sent. */
    uint64_t deadline_us; /* When the present state ends; UINT64_MAX for never. */
    uint64_t resend_us;   /* When a greeting, chunk or goodbye is next repeated. */
    uint64_t progress_us; /* When the other end was last heard, or owed no answer. */

    unsigned cookies_left; /* For this hello. */

    lstep_path path;
    lstep_search search;
    lstep_handshake handshake;
    lstep_encryption encryption;
    lstep_channel channel;
    lstep_byte_stream reliable;
    lstep_byte_stream bulk;
    lstep_bulk_sender bulk_sender;
    lstep_bulk_receiver bulk_receiver;
    lstep_buffer quick; /* Unsent quick messages, each after two bytes of size. */
    size_t quick_sent;
} lstep_connection;

/* What is looked up without knowing the link, kept together so that a search is cheap. */
typedef struct lstep_link_slot {
    lstep_connection *link;
    uint64_t due_us;
    uint64_t attempt_id; /* Of the last hello answered here. */
    uint32_t uses;
    bool is_stranger; /* Incoming and not trusted. */
    bool is_queued;   /* For the next flush. */
} lstep_link_slot;

/* One that waits to be given to the match. */
typedef struct lstep_queued_introduction {
    lstep_key to;
    lstep_introduction introduction;
} lstep_queued_introduction;

struct lstep_net {
    const lstep_allocator *allocator;
    lstep_credentials credentials;
    uint8_t cookie_key[LSTEP_SHORT_KEY_BYTES];
    uint32_t links_max;
    uint32_t handshakes_max;
    uint32_t handshakes_per_address_max;
    lstep_carrier carrier;
    lstep_outlet outlet;
    /* Both are null on a game's transport. */
    lstep_batch *arriving;
    lstep_batch *leaving;
    lstep_internet internet;
    size_t plain_bytes_max; /* Of a datagram, with this transport. */
    lstep_engine engine;
    lstep_budget budget;
    lstep_lateness lateness;
    lstep_reassembly reassembly;
    lstep_announcer announcer;
    uint64_t now_us;
    uint64_t due_us; /* No slot is due before this. */

    lstep_link_slot *slots;
    uint32_t slot_count;
    uint32_t next_slot;
    uint32_t live_count; /* Links that are not CLOSED. */
    uint32_t stranger_count;
    lstep_connection *first_closed;
    lstep_connection *last_closed;
    uint16_t *flush_queue;
    uint32_t flush_count;

    LSTEP_ARRAY(lstep_queued_introduction) introductions;
    lstep_packed_addresses own_packed;
    lstep_allowance answers[2]; /* To introductions: through the match, and through the service. */
    bool paths_changed;

    /* What the last datagram has still to give, in this order. */
    lstep_link connected;
    lstep_link moved;
    lstep_link chunk_link;
    lstep_chunk chunk;
    lstep_link bulk_link;
    lstep_bytes bulk;
    lstep_link quick_link;
    lstep_bytes quick;
    lstep_datagram plain;
    lstep_buffer holder; /* The last message, if it came in pieces. */

    uint32_t reads_in_a_row;
    bool has_unread;
    bool has_read; /* Since the last wait. */
    lstep_traffic received;
    uint64_t rejected;
};

static inline void lstep_net_set_time(lstep_net *net, uint64_t now_us)
{
    net->now_us = net->outlet.now_us = now_us;
    net->engine.now_ms = (uint32_t)(now_us / 1000);
}

static inline uint64_t lstep_link_bulk_due_us(const lstep_connection *link)
{
    return lstep_min(link->bulk_sender.due_us, link->bulk_receiver.ack_due_us);
}

/* Call after changing any of a link's times. */
static inline void lstep_link_schedule(lstep_net *net, const lstep_connection *link)
{
    const uint64_t search_us =
        link->search.is_on ? link->search.introduce_us : link->path.improve_us;
    const uint64_t lanes_us = lstep_min(link->resend_us, lstep_link_bulk_due_us(link));
    const uint64_t due_us = lstep_min(lstep_min(link->deadline_us, lanes_us),
                                      lstep_min(link->path.probe_us, search_us));
    net->slots[link->slot].due_us = due_us;
    net->due_us = lstep_min(net->due_us, due_us);
}

static inline void lstep_link_send(lstep_net *net, const lstep_connection *link,
                                   lstep_bytes datagram)
{
    lstep_route_send(&net->internet, &link->path.route, datagram);
}

/* Whether its path is watched. */
static inline bool lstep_link_is_open(const lstep_connection *link)
{
    return link->state == LSTEP_LINK_OPEN || link->state == LSTEP_LINK_DRAINING;
}

/* Null when there is no slot or no memory. */
lstep_connection *lstep_link_add(lstep_net *net, lstep_link_state state);
lstep_connection *lstep_link_find(const lstep_net *net, lstep_link id);

/* Each gives null if there is none. */
static inline lstep_connection *lstep_link_in(const lstep_net *net, uint64_t slot)
{
    return slot < net->slot_count ? net->slots[slot].link : NULL;
}

static inline lstep_connection *lstep_link_addressed(const lstep_net *net, const uint8_t *datagram)
{
    return lstep_link_in(net, lstep_head_slot(datagram));
}

void lstep_link_set_stranger(lstep_net *net, const lstep_connection *link, bool is_stranger);
void lstep_link_queue_flush(lstep_net *net, const lstep_connection *link);

/* Both ends have proved their keys. False if the link had to close instead. */
bool lstep_link_open(lstep_net *net, lstep_connection *link);
/* Tells the other end that the link is open, or why it is closed. */
void lstep_link_send_status(lstep_net *net, lstep_connection *link);
/* The link stays in the table for a while, so pointers to it hold until the next timer or add. */
void lstep_link_close(lstep_net *net, lstep_connection *link, lstep_result why);
void lstep_link_forget(lstep_net *net, lstep_connection *link);

/* The next link whose closing the caller has still to be told of, or null. */
lstep_connection *lstep_links_take_closed(lstep_net *net);
/* Only once that has given null, since this forgets closed links. */
void lstep_links_run_timers(lstep_net *net);

#endif
