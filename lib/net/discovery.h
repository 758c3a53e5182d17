/* The two datagrams of LAN discovery: a browser's question and a coordinator's answer. */
#ifndef LSTEP_NET_DISCOVERY_H
#define LSTEP_NET_DISCOVERY_H

#include "crypto/datagram.h"

#include <lockstep/lan.h>

/* Each match on a machine takes one port of the range, and browsers ask them all. On one shared
 * port, a question that is not broadcast would reach only one match. */
enum { LSTEP_DISCOVERY_PORT = 28770, LSTEP_DISCOVERY_PORTS = 16 };

/* An answer repeats the question's token, so only someone who saw the question can give one. */
void lstep_write_question(lstep_datagram *question, uint64_t token);
bool lstep_read_question(lstep_bytes question, uint64_t *token);

/* Never longer than a question. The listing's address does not travel. */
void lstep_write_answer(lstep_datagram *answer, uint64_t token, const lstep_listing *listing);
bool lstep_read_answer(lstep_bytes answer, uint64_t token, lstep_listing *listing);

#endif
