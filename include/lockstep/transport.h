/** Sending through the game's own functions in place of UDP, for example over a platform's relay
 *  network or a console's sockets. docs/transport.md has an example. */
#ifndef LOCKSTEP_TRANSPORT_H
#define LOCKSTEP_TRANSPORT_H

#include <lockstep/types.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LSTEP_TRANSPORT_ADDRESS_MAX 32 /**< The most bytes in an address. */

/** Identifies a peer in any way that the game likes, such as by its account number. Two addresses
 *  are equal when their bytes are. Peers pass addresses to each other, so an address must mean the
 *  same peer on every machine. */
typedef struct lstep_transport_address {
    uint32_t byte_count; /**< 0 means that there is no address. */
    uint8_t bytes[LSTEP_TRANSPORT_ADDRESS_MAX];
} lstep_transport_address;

/** A datagram that the transport is to send, or room for one that it has received. */
typedef struct lstep_transport_datagram {
    uint32_t size;
    uint32_t byte_count;
    void *bytes;
    lstep_transport_address remote; /**< The peer that it goes to or came from. */
    /** The address of this machine that it came to, or should be sent from. This field and the next
     *  are only for LSTEP_TRANSPORT_IP, and a transport may ignore both. */
    lstep_transport_address local;
    uint32_t hop_limit; /**< When sending, the IPv4 time to live, or 0 for the usual one. */
    uint32_t reserved;
} lstep_transport_datagram;

/** The transport carries real UDP. An address is then 16 bytes of IPv6 address (::ffff:a.b.c.d for
 *  IPv4), 2 bytes of port and, if it has a scope, 4 bytes of scope, each with the highest byte
 *  first. lstep_join() and lstep_config.rendezvous work only on a transport with this flag. */
#define LSTEP_TRANSPORT_IP 1U

/** The game's functions for carrying datagrams, which the library has already encrypted. A
 *  transport may lose, repeat and reorder them.
 *
 *  The library calls these functions from the moment that the session hosts or joins until
 *  lstep_close() returns. They run on the session's network thread, and on the game's thread inside
 *  its own calls to the session. Only `wake` can run at the same time as another of them. None of
 *  them may call the library, and only `wait` may block. */
typedef struct lstep_transport {
    uint32_t size;
    uint32_t flags; /**< LSTEP_TRANSPORT_IP, or 0. */
    void *user;     /**< Passed to each function. It must stay valid until lstep_close() returns. */
    /** Sends a datagram to `remote`. Return 0 if there is no room for it now, and the library will
     *  try again. Otherwise return 1, even if the datagram is lost. */
    int (*send)(void *user, const lstep_transport_datagram *datagram);
    /** Return 0 if no datagram is waiting. Otherwise copy one to `bytes`, which has room for
     *  `byte_count` bytes, set `byte_count` and `remote`, and return 1. If the datagram does not
     *  fit, set `byte_count` to 0. */
    int (*receive)(void *user, lstep_transport_datagram *datagram);
    /** Sleeps until a datagram arrives, `wake` is called or the time is up. It may return early.
     *  Give both `wait` and `wake`, or neither. Without them the library calls `receive` every
     *  millisecond. */
    void (*wait)(void *user, uint64_t timeout_us);
    /** Ends the present `wait` or, if there is none, the next one. */
    void (*wake)(void *user);
    /** Optional, and only for LSTEP_TRANSPORT_IP. Fills in this machine's own addresses, with the
     *  port, and returns how many there are. Peers behind the same router find each other by
     *  these. */
    uint32_t (*list_addresses)(void *user, lstep_transport_address *addresses, uint32_t capacity);
    /** The largest datagram that the transport carries. Default 1,200; at least 1,024. */
    uint32_t datagram_bytes_max;
    uint32_t reserved;
} lstep_transport;

/** Works like lstep_join(), for a session that has lstep_config.transport. `address` is that of any
 *  peer in the match. */
LSTEP_API lstep_result lstep_join_address(lstep_session *session,
                                          const lstep_transport_address *address);

#ifdef __cplusplus
}
#endif

#endif
