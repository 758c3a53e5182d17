#include "net/support/raw_peer.h"

void raw_peer_open(raw_peer *peer, uint32_t ip, lstep_address target)
{
    *peer = (raw_peer){.socket = stranger_open(ip), .target = target};
    if (lstep_credentials_make(&peer->credentials, NULL, NULL, NULL) != LSTEP_OK)
        abort();
    lstep_write_hello(&peer->handshake, 0, &(lstep_key){{0}});
}

void raw_peer_close(raw_peer *peer)
{
    lstep_socket_close(&peer->socket);
}

void raw_peer_greet(const raw_peer *peer)
{
    send_to(&peer->socket, peer->target, lstep_greeting_bytes(&peer->handshake.last));
}

void raw_peer_listen(raw_peer *peer)
{
    lstep_route from;
    lstep_datagram datagram;
    lstep_datagram plain;
    while (lstep_udp_receive(&peer->socket, &from, &datagram)) {
        const lstep_datagram_kind kind = lstep_head_kind(datagram.data);
        if (kind == LSTEP_DATAGRAM_REFUSAL)
            peer->refusal = lstep_read_refusal(datagram.data);
        else if (kind == LSTEP_DATAGRAM_WELCOME && !peer->has_keys)
            peer->has_keys = !lstep_answer_welcome(&peer->handshake, &peer->credentials,
                                                   datagram.data, &peer->encryption);
        else if (kind == LSTEP_DATAGRAM_STATUS &&
                 lstep_decrypt_datagram(&peer->encryption, lstep_datagram_bytes(&datagram), &plain))
            peer->goodbye = (lstep_result)plain.data[0];
    }
}

void raw_peer_send(raw_peer *peer, lstep_datagram_kind kind, lstep_bytes plain)
{
    lstep_datagram datagram;
    lstep_encrypt_datagram(&peer->encryption, kind, plain, &datagram);
    send_to(&peer->socket, peer->target, lstep_datagram_bytes(&datagram));
}
