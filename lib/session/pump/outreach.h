/* Making the match findable: on the LAN, and at the rendezvous service. It passes what the protocol
 * knows to the net, and back. */
#ifndef LSTEP_SESSION_PUMP_OUTREACH_H
#define LSTEP_SESSION_PUMP_OUTREACH_H

#include "net/net.h"
#include "protocol/core.h"

typedef struct lstep_outreach {
    uint64_t announce_us;
    uint64_t presence_us;
    bool is_in_match;
    bool has_ended;
    /* Each failure is logged once, until it has passed. */
    bool announce_failed;
    bool service_failed;
    bool relay_failed;
    /* What the game was last told. */
    lstep_invite invite;
    bool is_listed;
} lstep_outreach;

/* Before lstep_core_end(). */
void lstep_outreach_step(lstep_outreach *outreach, lstep_core *core, lstep_net *net,
                         uint64_t now_us);
/* After it, once the session has ended. */
void lstep_outreach_end(lstep_outreach *outreach, lstep_net *net);

#endif
