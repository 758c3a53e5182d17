/* Keeping an open link on a path that works. A path is proved by a challenge and its response
 * before anything else is sent on it. The dialler chooses among paths, and the other end follows
 * its data; once the path has failed, either end takes the first that is proved. */
#ifndef LSTEP_NET_PATH_H
#define LSTEP_NET_PATH_H

#include "net/links.h"

/* For a link that has just opened. */
void lstep_path_start(lstep_net *net, lstep_connection *link, uint64_t round_trip_us);
void lstep_path_stop(lstep_net *net, lstep_connection *link);
void lstep_path_step(lstep_net *net, lstep_connection *link);

/* The caller schedules the link after each of these three. */
void lstep_path_note_sent(lstep_net *net, lstep_connection *link);
/* For each authentic datagram but a probe. `is_newest` if none with a later counter has come. */
void lstep_path_note_heard(lstep_net *net, lstep_connection *link, const lstep_route *from,
                           bool is_newest, size_t size);
/* False if it is malformed. */
bool lstep_receive_probe(lstep_net *net, lstep_connection *link, const lstep_route *from,
                         lstep_bytes plain);

/* One end's addresses have changed, so the path may have failed, or a better one be open. */
void lstep_path_reconsider(lstep_net *net, lstep_connection *link);
lstep_path_kind lstep_path_kind_of(const lstep_connection *link, const lstep_route *route);

#endif
