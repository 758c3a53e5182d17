/* What a session is opened with, and what it is then used for. */
#ifndef LSTEP_SESSION_API_SETUP_H
#define LSTEP_SESSION_API_SETUP_H

#include "base/owners.h"
#include "match/match.h"
#include "net/net.h"

#include <lockstep/lockstep.h>

typedef LSTEP_OWNED_BY_API enum lstep_session_use {
    LSTEP_USE_BROKEN,
    LSTEP_USE_NONE,
    LSTEP_USE_LIVE,
    LSTEP_USE_REPLAY
} lstep_session_use;

/* The configuration, with its defaults filled in and its strings copied. */
typedef LSTEP_OWNED_BY_API struct lstep_setup {
    lstep_allocator allocator;
    lstep_config config; /* Its pointers are null. */
    lstep_rules rules;
    char bind_address[LSTEP_NAME_MAX + 1];
    char *rendezvous;          /* Null for none. */
    lstep_transport transport; /* Its size is 0 for UDP. */
    lstep_credentials credentials;
    lstep_profile profile; /* Without its port and run, which come with the socket. */
    uint16_t port;         /* The one that was bound. */
    char address_text[LSTEP_ADDRESS_MAX + 1]; /* What lstep_own_address() last gave. */
    LSTEP_ARRAY(lstep_id) lasting_refs;       /* Scratch space for lstep_submit(). */
} lstep_setup;

lstep_result lstep_setup_take(lstep_session *session, const lstep_config *config);

#endif
