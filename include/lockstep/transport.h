/** Running on the game's own network: a platform's relays, or a console's sockets. */
#ifndef LOCKSTEP_TRANSPORT_H
#define LOCKSTEP_TRANSPORT_H

#include <lockstep/types.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LSTEP_TRANSPORT_ADDRESS_MAX 32

/** Names a peer, such as by its account. Addresses are equal when their bytes are. Peers pass them
 *  to each other, so an address must name the same peer wherever it is used. */
typedef struct lstep_transport_address {
    uint32_t byte_count; /**< 0 for none. */
    uint8_t bytes[LSTEP_TRANSPORT_ADDRESS_MAX];
} lstep_transport_address;

typedef struct lstep_transport_datagram {
    uint32_t size;
    uint32_t byte_count;
    void *bytes;
    lstep_transport_address remote;
    /** The last two are for LSTEP_TRANSPORT_IP, and a transport may ignore them.
     *  `local` is this machine's address that a datagram came to, or should leave from. */
    lstep_transport_address local;
    uint32_t hop_limit; /**< Sending: the IPv4 time to live, or 0 for the usual one. */
    uint32_t reserved;
} lstep_transport_datagram;

/** The transport carries UDP. An address is then 16 bytes of IPv6 address (::ffff:a.b.c.d for
 *  IPv4), 2 of port and, if it has one, 4 of scope, all with the highest byte first. lstep_join()
 *  and lstep_config.rendezvous work only on such a transport. */
#define LSTEP_TRANSPORT_IP 1U

/** Carries datagrams that the library has already encrypted. It may lose, repeat and reorder them.
 *
 *  The library calls these functions from lstep_host(), lstep_join() or their like until
 *  lstep_close() returns. They run on the network thread, and on the game's thread inside its own
 *  calls to the session. Only `wake` can run at the same time as another of them.
 *  None may call the library, and only `wait` may block. */
typedef struct lstep_transport {
    uint32_t size;
    uint32_t flags;
    void *user;
    /** Returns 0 if there is no room now, and the library tries again. Otherwise returns 1, even if
     *  the datagram is lost. */
    int (*send)(void *user, const lstep_transport_datagram *datagram);
    /** Returns 0 if nothing waits. Otherwise copies a datagram to `bytes`, which has room for
     *  `byte_count`, sets `byte_count` (0 if it does not fit) and `remote`, and returns 1. */
    int (*receive)(void *user, lstep_transport_datagram *datagram);
    /** Sleeps until a datagram waits, `wake` is or has been called, or the time is up; it may end
     *  early. Give both or neither. Without them, `receive` is tried every millisecond. */
    void (*wait)(void *user, uint64_t timeout_us);
    void (*wake)(void *user);
    /** Optional, for LSTEP_TRANSPORT_IP: fills in this machine's own addresses, with the port, and
     *  returns how many. Peers in one home find each other by these. */
    uint32_t (*list_addresses)(void *user, lstep_transport_address *addresses, uint32_t capacity);
    uint32_t datagram_bytes_max; /**< At least 1,024. Default 1,200. */
    uint32_t reserved;
} lstep_transport;

/** As lstep_join(), for a session with lstep_config.transport. */
LSTEP_API lstep_result lstep_join_address(lstep_session *session,
                                          const lstep_transport_address *address);

#ifdef __cplusplus
}
#endif

#endif
