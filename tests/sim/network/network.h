/* The network under the sessions' transport: machines, the homes that they are in, and the servers.
 */
#ifndef SIM_NETWORK_NETWORK_H
#define SIM_NETWORK_NETWORK_H

#include "service/service.h"
#include "sim/sim.h"

enum { SIM_SERVICE_PORT = 7780, SIM_RELAY_PORT = 3478 };

typedef struct sim_run sim_run;
typedef struct sim_peer sim_peer;

typedef struct sim_datagram {
    struct sim_datagram *next;
    uint64_t due_us;
    uint64_t order;
    int origin; /* The peer that first sent it, or SIM_NOBODY for a server. */
    bool is_relayed;
    lstep_address from;
    lstep_address to;
    size_t size;
    bool has_come_down; /* Its receiver's line. */
    uint8_t data[];
} sim_datagram;

typedef struct sim_line_state {
    bool is_set; /* Otherwise it is the world's. */
    sim_line line;
    uint64_t busy_until_us[2]; /* Down, then up. */
} sim_line_state;

/* As Linux tracks a flow. */
typedef struct sim_mapping {
    int resident; /* SIM_NOBODY for a stray datagram, which the router itself has tracked. */
    uint16_t inner_port;
    uint16_t outer_port;
    lstep_address remote;
    uint64_t expires_us;
} sim_mapping;

typedef struct sim_home {
    sim_nat nat;
    lstep_ip ip;
    uint8_t moves;
    LSTEP_ARRAY(sim_mapping) mappings;
} sim_home;

typedef struct sim_allocation sim_allocation;

typedef struct sim_servers {
    lstep_service *service; /* Null while it is stopped. */
    lstep_service_options options;
    lstep_carrier carrier;
    lstep_outlet outlet;
    char name[2 * LSTEP_KEY_BYTES + 32];
    char name6[2 * LSTEP_KEY_BYTES + 32];
    LSTEP_ARRAY(sim_allocation *) allocations;
    uint16_t relay_ports;
    uint64_t relayed_bytes;
} sim_servers;

typedef struct sim_network {
    LSTEP_ARRAY(sim_datagram *) flying; /* A heap, soonest first. */
    uint64_t sent;
    bool is_traced; /* LSTEP_DATAGRAMS=1 puts every datagram on the timeline. */
    uint64_t longest_queue_us;
    uint64_t longest_recent_queue_us;
    sim_home lan;
    sim_servers servers;
} sim_network;

/* transport.c */
lstep_transport sim_transport_of(sim_run *run);
void sim_inbox_add(sim_run *run, sim_datagram *datagram);
void sim_inbox_clear(sim_run *run);

/* flight.c */
void sim_send(sim *world, int origin, const lstep_address *from, const lstep_address *to,
              lstep_bytes bytes, bool is_relayed);
uint64_t sim_next_landing_us(const sim *world);
void sim_land(sim *world);
void sim_network_free(sim *world);

/* lines.c */
/* When a datagram that comes to the line of that address now has passed it; SIM_NEVER if dropped.
 */
uint64_t sim_pass_line(sim *world, const lstep_address *address, bool is_up, size_t size);

/* homes.c */
void sim_house(sim *world, sim_peer *peer);
/* The machine with that address, or the first in the home with it. Null if there is none. */
sim_peer *sim_owner_of(const sim *world, const lstep_address *address);
/* Gives `from` the form that it has outside. False if the datagram has no way there. */
bool sim_leave_home(sim *world, const sim_peer *sender, lstep_address *from,
                    const lstep_address *to);
/* The machine that gets it, or null. A NAT changes `to`. */
sim_peer *sim_enter_home(sim *world, const lstep_address *from, lstep_address *to);

/* servers.c */
lstep_address sim_server_address(bool is_relay, bool is_v6, uint16_t port);
bool sim_is_server(const lstep_address *address);
uint64_t sim_wall_s(const sim *world);
void sim_servers_open(sim *world);
void sim_servers_receive(sim *world, const sim_datagram *datagram);

/* turn_server.c */
void sim_relay_receive(sim *world, const sim_datagram *datagram);

#endif
