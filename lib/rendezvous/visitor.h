/* A peer's link to one rendezvous server: a handshake, then visits that are repeated until they are
 * answered. It does not roam. When the server stops answering, it shakes hands again. */
#ifndef LSTEP_RENDEZVOUS_VISITOR_H
#define LSTEP_RENDEZVOUS_VISITOR_H

#include "crypto/greeting.h"
#include "rendezvous/messages.h"
#include "rendezvous/servers.h"
#include "transport/outlet.h"

/* What the visitors of one peer share. */
typedef struct lstep_visiting {
    lstep_outlet *outlet;          /* Has the time. */
    lstep_credentials credentials; /* With no password. */
    lstep_service_codec codec;
    lstep_visit visit;
} lstep_visiting;

/* Zero, with a server, is idle. */
typedef struct lstep_visitor {
    const lstep_server *server;
    lstep_address address; /* The one that answered. */
    lstep_handshake handshake;
    lstep_encryption encryption;
    bool has_keys;
    bool is_dialling;
    bool is_proving;
    bool has_wrong_key; /* Another key has answered there. */
    uint64_t dialled_us;
    uint64_t attempt_ends_us; /* When an unfinished handshake is started again. */
    unsigned cookies_left;

    uint32_t serial;
    uint64_t asked_us; /* 0 unless a visit awaits its reply. */
    uint64_t sent_us;
    uint64_t repeat_us;
    uint64_t redial_us;
    uint64_t heard_us; /* Of the last reply. */
    uint64_t round_trip_us;
    lstep_address observed;
    bool is_listed;
} lstep_visitor;

/* Visits now, in place of any visit that is under way. If it doubts the link, one missed reply
 * starts a new handshake. */
void lstep_visitor_ask(lstep_visiting *shared, lstep_visitor *visitor, bool doubts_link);
/* Returns when it is next due. */
uint64_t lstep_visitor_step(lstep_visiting *shared, lstep_visitor *visitor);
/* Does nothing without a link. */
void lstep_visitor_send(lstep_visiting *shared, lstep_visitor *visitor,
                        lstep_service_message *message);
/* Says goodbye, and is idle again. */
void lstep_visitor_leave(lstep_visiting *shared, lstep_visitor *visitor);

typedef enum lstep_service_news {
    LSTEP_HEARD_NONSENSE,
    LSTEP_HEARD_NOTHING_NEW,
    LSTEP_HEARD_MESSAGE
} lstep_service_news;

/* A message is the reply to the last visit, or an introduction. */
lstep_service_news lstep_visitor_receive(lstep_visiting *shared, lstep_visitor *visitor,
                                         const lstep_address *from, lstep_bytes datagram,
                                         lstep_service_message *message);

#endif
