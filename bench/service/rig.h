/* The real service with no socket, in virtual time, and peers that talk to it. */
#ifndef BENCH_SERVICE_RIG_H
#define BENCH_SERVICE_RIG_H

#include "service/service.h"

/* It must not move. */
typedef struct rig {
    lstep_service *service;
    lstep_carrier carrier;
    lstep_outlet outlet;
    lstep_service_codec codec; /* The peers'. */
    lstep_datagram answer;     /* The service's last datagram. */
    size_t answer_bytes;       /* Of all that the last request caused. */
    uint32_t addresses_used;
    double busy_ns; /* Inside the service, for the requests of visitors. */
} rig;

typedef struct visitor {
    lstep_route route;
    lstep_credentials credentials;
    lstep_encryption encryption;
} visitor;

void rig_open(rig *bench);
void rig_close(rig *bench);
/* A public address that nobody has had. */
lstep_route rig_new_route(rig *bench);
/* Gives the service a datagram, and takes no time of it. */
void rig_deliver(rig *bench, const lstep_route *from, lstep_bytes datagram);

/* Shakes hands, with a cookie if it is asked for one. False if it is refused. */
bool visitor_connect(rig *bench, visitor *peer, lstep_route route);
void visitor_seal(rig *bench, visitor *peer, lstep_service_message message, lstep_datagram *sealed);
void visitor_send(rig *bench, visitor *peer, lstep_service_message message);
/* The reply points into the rig. */
lstep_visit_reply visitor_visit(rig *bench, visitor *peer, lstep_visit visit);

#endif
