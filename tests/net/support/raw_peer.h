/* A dialler on the virtual network that sends just what its caller says, well-formed or not. */
#ifndef TESTS_NET_RAW_PEER_H
#define TESTS_NET_RAW_PEER_H

#include "crypto/greeting.h"
#include "net/support/stranger.h"

typedef struct raw_peer {
    lstep_socket socket;
    lstep_address target;
    lstep_credentials credentials;
    lstep_handshake handshake;
    lstep_encryption encryption;
    bool has_keys;
    lstep_refusal refusal; /* The last one heard. */
    lstep_result goodbye;  /* The same. */
} raw_peer;

/* Its greeting is then a hello. */
void raw_peer_open(raw_peer *peer, uint32_t ip, lstep_address target);
void raw_peer_close(raw_peer *peer);

void raw_peer_greet(const raw_peer *peer);
/* Reads what has arrived. After a welcome its greeting is a proof. */
void raw_peer_listen(raw_peer *peer);
void raw_peer_send(raw_peer *peer, lstep_datagram_kind kind, lstep_bytes plain);

#endif
