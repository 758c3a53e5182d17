/* From datagrams to events. */
#ifndef LSTEP_NET_RECEIVE_H
#define LSTEP_NET_RECEIVE_H

#include "net/links.h"

/* The engine's `arrived` hook; `user` is the net. */
void lstep_receive_datagram(void *user, lstep_address from, lstep_bytes datagram);

#endif
