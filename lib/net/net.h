/* Encrypted links between programs, each with three lanes. One thread uses a net, lstep_net_wake()
 * aside. The session needs nothing else from this folder. */
#ifndef LSTEP_NET_NET_H
#define LSTEP_NET_NET_H

#include "base/invite.h"
#include "crypto/credentials.h"
#include "rendezvous/servers.h"
#include "transport/carrier.h"

#include <lockstep/lan.h>
#include <lockstep/players.h>

typedef struct lstep_net lstep_net;

typedef struct lstep_net_options {
    const lstep_allocator *allocator;
    const lstep_credentials *credentials;
    lstep_carrier_options carrier;
    const lstep_servers *servers; /* Null for none. */
    bool is_relay_only;
    uint32_t links_max;
    uint32_t handshakes_max; /* Both count incoming links that are not yet trusted. */
    uint32_t handshakes_per_address_max;
    uint32_t delay_ms;
    uint32_t jitter_ms;
    uint32_t loss_percent;
} lstep_net_options;

/* Fails with LSTEP_ERR_VERSION if the program holds an ENet that would crash a net. */
lstep_result lstep_net_check(lstep_failure *failure);

lstep_result lstep_net_open(const lstep_net_options *options, lstep_net **net,
                            lstep_failure *failure);
/* Drops every link without a word, as a crash would. Accepts null. */
void lstep_net_close(lstep_net *net);
/* For a forked child, whose copy of the net another thread may have left half changed: closes the
 * child's sockets, and neither follows a pointer nor frees anything. */
void lstep_net_abandon(lstep_net *net);
uint16_t lstep_net_port(const lstep_net *net);
/* Changes the bad network that the options asked for. */
void lstep_net_simulate(lstep_net *net, uint32_t delay_ms, uint32_t jitter_ms,
                        uint32_t loss_percent);
/* The longest message on the quick lane, with this transport. */
size_t lstep_net_quick_bytes_max(const lstep_net *net);

typedef enum lstep_net_event_type {
    LSTEP_NET_CONNECTED, /* The other end has proved its key. Comes before its messages. */
    LSTEP_NET_RECEIVED,
    LSTEP_NET_MOVED,     /* The other end has proved a new address. */
    LSTEP_NET_INTRODUCE, /* Carry this to the holder of a key, by way of the match. */
    LSTEP_NET_CLOSED     /* For a dialled or CONNECTED link, unless this end hung up. */
} lstep_net_event_type;

typedef struct lstep_net_event {
    lstep_net_event_type type;
    lstep_link link;
    lstep_key key;                   /* CONNECTED, INTRODUCE */
    lstep_address address;           /* CONNECTED, MOVED */
    lstep_introduction introduction; /* INTRODUCE; valid as long as `message`. */
    lstep_bytes message;             /* RECEIVED; valid until the next lstep_net_next(). */
    /* CLOSED: LSTEP_ERR_PASSWORD, LSTEP_ERR_FULL (a handshake limit; worth another try),
     * LSTEP_ERR_MEMORY (at this end), LSTEP_ERR_PROTOCOL, LSTEP_ERR_TIMEOUT or LSTEP_ERR_CLOSED. */
    lstep_result why;
} lstep_net_event;

/* The next event, without blocking; false when there is none. */
bool lstep_net_next(lstep_net *net, uint64_t now_us, lstep_net_event *event);

/* Races the addresses. Returns 0 if no link can be made now. The caller keeps its own deadline. */
lstep_link lstep_net_dial(lstep_net *net, const lstep_destination *destination);

/* Where a member can be reached, for when a path fails. Say it again every few minutes. */
void lstep_net_learn(lstep_net *net, const lstep_key *key, const lstep_addresses *addresses);
/* From the match, with what that knows of the sender's addresses. */
void lstep_net_take_introduction(lstep_net *net, const lstep_key *from,
                                 const lstep_introduction *introduction,
                                 const lstep_addresses *known);

/* Marks a link as a peer's and sets the longest message taken from it. An incoming link that is
 * not trusted within five seconds is closed; a longer message closes any link. */
void lstep_net_trust(lstep_net *net, lstep_link link, size_t message_bytes_max);

/* Closes a link once what is queued has arrived, or after a second. No more events come for it. */
void lstep_net_hang_up(lstep_net *net, lstep_link link);

/* Queues a copy; ignored on a link that is not CONNECTED. A link that cannot queue it closes. */
void lstep_net_send(lstep_net *net, lstep_link link, lstep_lane lane, lstep_bytes message);

/* Bytes sent on the reliable and bulk lanes that the other end has not acknowledged. Of the
 * bulk in flight only 64 KiB count, so that a caller that bounds this can still fill a fast line.
 */
size_t lstep_net_backlog(const lstep_net *net, lstep_link link);

/* Transmits what is queued. Returns when lstep_net_next() is next due if no datagram arrives;
 * UINT64_MAX for never. */
uint64_t lstep_net_flush(lstep_net *net, uint64_t now_us);

/* Sleeps until a datagram arrives, lstep_net_wake() is or has been called, or the time is up. */
void lstep_net_wait(lstep_net *net, uint64_t timeout_us);
void lstep_net_wake(lstep_net *net);

/* Answers LAN browsers with this listing; null stops that. The net fills in `address`,
 * `needs_password` and `compatible`. Cheap when nothing has changed. */
lstep_result lstep_net_announce(lstep_net *net, const lstep_listing *listing,
                                lstep_failure *failure);

/* Call it several times a second. Nothing is sent to a service before the first call. */
void lstep_net_set_presence(lstep_net *net, const lstep_presence *presence);
/* Lets the service and the relay know that this peer has gone. */
void lstep_net_withdraw(lstep_net *net);

/* Those that this peer gives to others. */
const lstep_addresses *lstep_net_own_addresses(const lstep_net *net);
bool lstep_net_is_listed(const lstep_net *net);
/* What the service has said of the code that this peer joins by. */
const lstep_lookup *lstep_net_look_up(lstep_net *net);
/* Each fails while the service, or the relay, is wanted and cannot be had. */
lstep_result lstep_net_check_service(const lstep_net *net, lstep_failure *failure);
lstep_result lstep_net_check_relay(const lstep_net *net, lstep_failure *failure);

typedef struct lstep_link_path {
    lstep_key key;
    lstep_path_kind kind;
    lstep_address address;
} lstep_link_path;

typedef LSTEP_ARRAY(lstep_link_path) lstep_link_paths;

/* Refills the list with each working link's path, if any has changed since the last call. */
void lstep_net_list_paths(lstep_net *net, lstep_link_paths *paths);

/* Fills the byte and packet counts. */
void lstep_net_count(const lstep_net *net, lstep_stats *stats);

#endif
