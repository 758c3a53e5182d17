/* The dialler's side of a handshake. It alone repeats; the other end only answers. */
#ifndef LSTEP_NET_DIAL_H
#define LSTEP_NET_DIAL_H

#include "net/links.h"

/* Sends the link's present greeting, and sets when to send it again. */
void lstep_dial_greet(lstep_net *net, lstep_connection *link);

/* Each takes a whole greeting, and is false if it rejects it. */
bool lstep_dial_take_welcome(lstep_net *net, const lstep_route *from, const uint8_t *welcome);
bool lstep_receive_refusal(lstep_net *net, const lstep_route *from, const uint8_t *datagram);

#endif
