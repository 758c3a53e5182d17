/* Repeating and signing requests to a TURN server. */
#include "relay/parts.h"

#include "crypto/primitives.h"

enum { REPEAT_US = 100000, EAGER_TRIES = 3, DOUBLINGS_MAX = 5, CHALLENGES_MAX = 3 };

void lstep_stun_text_set(lstep_stun_text *text, lstep_bytes value)
{
    text->size = value.size;
    lstep_copy(text->data, value.data, value.size);
}

void lstep_request_begin(lstep_relay *relay, lstep_relay_request *request, size_t server,
                         lstep_stun_method method, lstep_datagram *out)
{
    if (!request->tries++)
        lstep_random(&request->id, sizeof request->id);
    request->id.bytes[LSTEP_SERVER_BYTE] = (uint8_t)server;
    const uint64_t doublings =
        lstep_min(request->tries - lstep_min(request->tries, EAGER_TRIES), DOUBLINGS_MAX);
    request->due_us = relay->outlet->now_us + ((uint64_t)REPEAT_US << doublings);
    lstep_stun_begin(out, method, LSTEP_STUN_REQUEST, &request->id);
}

void lstep_send_to_relay(lstep_relay *relay, size_t server, const lstep_datagram *out)
{
    lstep_outlet_send(relay->outlet, &(lstep_route){.address = relay->account.servers[server]},
                      lstep_datagram_bytes(out));
}

void lstep_request_send(lstep_relay *relay, size_t server, lstep_datagram *out)
{
    if (relay->nonce.size) {
        const char *user = relay->account.user;
        lstep_stun_add(out, LSTEP_STUN_USERNAME,
                       (lstep_bytes){(const uint8_t *)user, strlen(user)});
        lstep_stun_add(out, LSTEP_STUN_REALM, lstep_stun_text_bytes(&relay->realm));
        lstep_stun_add(out, LSTEP_STUN_NONCE, lstep_stun_text_bytes(&relay->nonce));
        lstep_stun_sign(out, &relay->key);
    }
    lstep_send_to_relay(relay, server, out);
}

/* A server signs no error until it knows the user, so those rest on the ID alone. There is no key
 * until it has given a nonce. */
bool lstep_request_is_answered(const lstep_relay *relay, const lstep_relay_request *request,
                               const lstep_stun_message *answer)
{
    return request->tries && memcmp(&request->id, &answer->id, LSTEP_SERVER_BYTE) == 0 &&
           (answer->kind == LSTEP_STUN_ERROR ||
            (answer->kind == LSTEP_STUN_SUCCESS && relay->nonce.size &&
             lstep_stun_is_signed(answer, &relay->key)));
}

bool lstep_request_meet_challenge(lstep_relay *relay, lstep_relay_request *request,
                                  const lstep_stun_message *answer)
{
    const bool is_challenge =
        answer->error == LSTEP_STUN_UNAUTHENTICATED || answer->error == LSTEP_STUN_STALE_NONCE;
    if (!is_challenge || !answer->nonce.size || !answer->realm.size ||
        request->challenges == CHALLENGES_MAX)
        return false;
    /* The server has refused these credentials twice, so they may have expired. */
    if (request->challenges && lstep_relay_is_server(relay, &relay->latest.servers[0]))
        relay->account = relay->latest;
    lstep_stun_text_set(&relay->realm, answer->realm);
    lstep_stun_text_set(&relay->nonce, answer->nonce);
    relay->key = lstep_stun_key_of(relay->account.user, answer->realm, relay->account.password);
    *request = (lstep_relay_request){.challenges = request->challenges + 1};
    return true;
}
