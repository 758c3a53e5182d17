/* Answering LAN browsers. */
#ifndef LSTEP_NET_ANNOUNCE_H
#define LSTEP_NET_ANNOUNCE_H

#include "platform/network.h"
#include "transport/outlet.h"

#include <lockstep/lan.h>

typedef struct lstep_announcer {
    lstep_socket sockets[LSTEP_FAMILIES];     /* Closed while silent. */
    lstep_interface networks[LSTEP_FAMILIES]; /* Those that get answers. */
    lstep_listing listing;
} lstep_announcer;

/* `bound` is where the match listens. Does nothing if already started. */
lstep_result lstep_announcer_start(lstep_announcer *announcer, const lstep_udp *bound,
                                   lstep_failure *failure);
void lstep_announcer_stop(lstep_announcer *announcer);

/* Answers through the match's own socket, so that an answer's source is the address to join.
 * Returns how many datagrams it rejected. */
uint32_t lstep_announcer_answer(const lstep_announcer *announcer, lstep_outlet *outlet,
                                lstep_traffic *received);

#endif
