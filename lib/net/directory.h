/* What this end is told of other peers' addresses, and what it tells its owner of its paths. */
#ifndef LSTEP_NET_DIRECTORY_H
#define LSTEP_NET_DIRECTORY_H

#include "net/links.h"

void lstep_receive_introduction(lstep_net *net, const lstep_key *from,
                                const lstep_introduction *introduction, lstep_addresses addresses,
                                bool is_by_service);
/* Has every link reconsider its path, if this peer has a new address. */
void lstep_links_follow_own_addresses(lstep_net *net);

#endif
