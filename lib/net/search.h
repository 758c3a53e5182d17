/* Finding a way through NATs. The end that searches asks for an introduction. The other end then
 * opens its own NAT with datagrams that go no further, and answers. Only after that does anything
 * reach a NAT from outside: a router with no firewall would track an early datagram, and so take up
 * the very port that the answer needs. */
#ifndef LSTEP_NET_SEARCH_H
#define LSTEP_NET_SEARCH_H

#include "net/links.h"

enum { LSTEP_ROUTES_MAX = LSTEP_ADDRESSES_MAX + 2 };

void lstep_search_start(lstep_net *net, lstep_connection *link, lstep_search_kind kind);
/* The same again, as one end's addresses have changed. */
void lstep_search_restart(lstep_net *net, lstep_connection *link);
/* Asks for an introduction, if one is due. */
void lstep_search_step(lstep_net *net, lstep_connection *link);
/* Those that may be tried by now. Returns how many. */
size_t lstep_search_routes(const lstep_net *net, const lstep_connection *link,
                           lstep_route routes[LSTEP_ROUTES_MAX]);
/* True if any of them is new. */
bool lstep_search_learn(lstep_search *search, const lstep_addresses *addresses);

void lstep_search_take_answer(lstep_net *net, const lstep_key *from, uint64_t token,
                              const lstep_addresses *addresses);
/* Opens this end to the asker, and tells it so by the way that it asked. */
void lstep_search_answer(lstep_net *net, const lstep_key *from, const lstep_introduction *asked,
                         const lstep_addresses *addresses, bool is_by_service);
/* False if it is malformed. */
bool lstep_receive_punch(lstep_net *net, const lstep_route *from, lstep_bytes datagram);

#endif
