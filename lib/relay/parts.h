/* The calls between the files of the TURN client. */
#ifndef LSTEP_RELAY_PARTS_H
#define LSTEP_RELAY_PARTS_H

#include "relay/relay.h"

enum {
    LSTEP_STUN_BAD_REQUEST = 400,
    LSTEP_STUN_UNAUTHENTICATED = 401,
    LSTEP_STUN_NO_MOBILITY = 405,
    LSTEP_STUN_MISMATCH = 437,
    LSTEP_STUN_STALE_NONCE = 438,
    LSTEP_STUN_NO_FAMILY = 440,
    LSTEP_STUN_WRONG_USER = 441
};

/* requests.c */

/* Starts the next try of a request, to one of the server's addresses, and sets when to repeat it.
 */
void lstep_request_begin(lstep_relay *relay, lstep_relay_request *request, size_t server,
                         lstep_stun_method method, lstep_datagram *out);
/* Signs it, once the server has given a nonce. */
void lstep_request_send(lstep_relay *relay, size_t server, lstep_datagram *out);
bool lstep_request_is_answered(const lstep_relay *relay, const lstep_relay_request *request,
                               const lstep_stun_message *answer);
/* True if the answer only asks for the request again, under a new nonce. That is then due. */
bool lstep_request_meet_challenge(lstep_relay *relay, lstep_relay_request *request,
                                  const lstep_stun_message *answer);
void lstep_send_to_relay(lstep_relay *relay, size_t server, const lstep_datagram *out);
void lstep_stun_text_set(lstep_stun_text *text, lstep_bytes value);

/* The last byte of a request's ID says which of the server's addresses it went to. */
enum { LSTEP_SERVER_BYTE = sizeof(lstep_stun_id) - 1 };

static inline lstep_bytes lstep_stun_text_bytes(const lstep_stun_text *text)
{
    return (lstep_bytes){text->data, text->size};
}

static inline void lstep_request_schedule(lstep_relay_request *request, uint64_t due_us)
{
    *request = (lstep_relay_request){.due_us = due_us};
}

/* grants.c */

/* For a new allocation. */
void lstep_grants_restart(lstep_relay *relay);
void lstep_grants_step(lstep_relay *relay);
/* False if it answers none of their requests. */
bool lstep_grants_take_answer(lstep_relay *relay, const lstep_stun_message *answer);
bool lstep_read_channel_data(const lstep_relay *relay, lstep_bytes datagram, lstep_address *peer,
                             lstep_bytes *payload);

#endif
