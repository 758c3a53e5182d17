/* The servers that lstep_config.rendezvous names, and which of them a code belongs to. */
#ifndef LSTEP_RENDEZVOUS_SERVERS_H
#define LSTEP_RENDEZVOUS_SERVERS_H

#include "base/failure.h"
#include "base/invite.h"

enum { LSTEP_SERVERS_MAX = 8, LSTEP_SERVERS_FOR_A_CODE = 2, LSTEP_SERVERS_TEXT_BYTES_MAX = 3000 };

typedef struct lstep_server {
    lstep_key key;
    lstep_address addresses[2]; /* IPv4, then IPv6. Either may be none. */
} lstep_server;

typedef struct lstep_servers {
    size_t count;
    lstep_server items[LSTEP_SERVERS_MAX];
} lstep_servers;

/* With null for `servers` it only checks the form. Otherwise it may block on DNS, and fails if no
 * name is found. */
lstep_result lstep_servers_read(const char *text, lstep_servers *servers, lstep_failure *failure);

/* Null for the second if there is only one. Taking a server off the list moves only its own codes.
 */
void lstep_servers_choose(const lstep_servers *servers, const lstep_invite_id *id,
                          const lstep_server *chosen[LSTEP_SERVERS_FOR_A_CODE]);

#endif
