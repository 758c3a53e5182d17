/* The answering side of a handshake, and the limits on strangers. */
#ifndef LSTEP_NET_ADMIT_H
#define LSTEP_NET_ADMIT_H

#include "net/links.h"

/* Each takes a whole greeting, and is false if it rejects it. */
bool lstep_receive_hello(lstep_net *net, const lstep_route *from, const uint8_t *datagram);
bool lstep_receive_proof(lstep_net *net, const uint8_t *proof);

#endif
