/* The service's side of a handshake. Until the proof, an address may be forged: it gets no more
 * bytes than it sent, and uses up nothing that is kept for the real one. */
#include "service/state.h"

enum {
    UNPROVED_COST_US = 2000, /* 500 a second, from all addresses together. */
    UNPROVED_BURST_US = 200000,
    HANDSHAKE_COST_US = 50000, /* 20 a second for a subscriber, and 200 at once. */
    HANDSHAKE_BURST_US = 10000000,
    PROOF_US = 500000 /* For so long a hello with a cookie keeps its place. */
};

static bool refuse(lstep_service *service, const lstep_route *to, lstep_hello hello,
                   lstep_refusal_reason reason, uint64_t cookie)
{
    lstep_greeting refusal;
    lstep_write_refusal(&refusal, hello.slot, (lstep_refusal){reason, hello.attempt_id, cookie});
    lstep_outlet_send(service->outlet, to, lstep_greeting_bytes(&refusal));
    ++*(reason == LSTEP_REFUSAL_COOKIE ? &service->counts.cookies : &service->counts.refused);
    return true;
}

static bool has_room(const lstep_service *service, const lstep_address *from)
{
    return (service->counts.clients < service->options.clients_max &&
            lstep_subscriber_at(service, from)->clients < service->options.per_address_max) ||
           lstep_client_at(service, from);
}

static bool can_pay(const lstep_service *service, const lstep_address *from)
{
    return lstep_allowance_due(&lstep_subscriber_at(service, from)->handshakes,
                               HANDSHAKE_BURST_US) <= service->outlet->now_us;
}

static void charge(const lstep_service *service, const lstep_address *from)
{
    lstep_allowance_spend(&lstep_subscriber_at(service, from)->handshakes, service->outlet->now_us,
                          HANDSHAKE_COST_US);
}

static bool welcome(lstep_service *service, lstep_greeted *place, const lstep_route *from,
                    const uint8_t *hello, bool has_cookie)
{
    lstep_greeted greeted = {
        .from = from->address, .since_us = service->outlet->now_us, .has_cookie = has_cookie};
    lstep_encryption encryption;
    const bool is_sound =
        lstep_answer_hello(&greeted.handshake, &service->options.credentials, hello,
                           (uint16_t)(place - service->greeted), &encryption);
    if (is_sound) {
        greeted.remote_slot = encryption.remote_slot;
        *place = greeted;
        lstep_outlet_send(service->outlet, from, lstep_greeting_bytes(&place->handshake.last));
    }
    lstep_wipe(&greeted, sizeof greeted);
    return is_sound;
}

bool lstep_service_take_hello(lstep_service *service, const lstep_route *from,
                              const uint8_t *datagram)
{
    const uint64_t now_us = service->outlet->now_us;
    const lstep_hello hello = lstep_peek_hello(datagram);
    const uint64_t attempt[] = {hello.attempt_id,
                                lstep_address_hash(service->hash_key, &from->address)};
    lstep_greeted *place =
        &service->greeted[lstep_short_hash(service->hash_key, attempt, sizeof attempt) %
                          LSTEP_SLOTS_MAX];
    if (place->handshake.attempt_id == hello.attempt_id &&
        lstep_same_address(&place->from, &from->address)) {
        lstep_outlet_send(service->outlet, from, lstep_greeting_bytes(&place->handshake.last));
        return true;
    }
    if (!has_room(service, &from->address) || !can_pay(service, &from->address))
        return refuse(service, from, hello, LSTEP_REFUSAL_FULL, 0);
    uint64_t cookie = 0;
    const bool has_cookie =
        lstep_check_cookie(service->hash_key, &from->address, hello, now_us, &cookie);
    const bool is_taken = place->from.kind && now_us < place->since_us + PROOF_US;
    if (!has_cookie &&
        (is_taken || lstep_allowance_due(&service->unproved, UNPROVED_BURST_US) > now_us))
        return refuse(service, from, hello, LSTEP_REFUSAL_COOKIE, cookie);
    if (is_taken && place->has_cookie)
        return refuse(service, from, hello, LSTEP_REFUSAL_FULL, 0);
    if (has_cookie)
        charge(service, &from->address);
    else
        lstep_allowance_spend(&service->unproved, now_us, UNPROVED_COST_US);
    return welcome(service, place, from, datagram, has_cookie);
}

bool lstep_service_take_proof(lstep_service *service, const lstep_route *from, const uint8_t *proof)
{
    lstep_greeted *place = &service->greeted[lstep_head_slot(proof)];
    if (!lstep_same_address(&place->from, &from->address))
        return false;
    lstep_encryption encryption = {.remote_slot = place->remote_slot};
    const lstep_result result =
        lstep_read_proof(&place->handshake, &service->options.credentials, proof, &encryption);
    if (result == LSTEP_ERR_PROTOCOL)
        return false;
    /* A hello with a cookie has paid, but others may have taken the room since. */
    const bool is_admitted = !result && has_room(service, &from->address) &&
                             (place->has_cookie || can_pay(service, &from->address));
    lstep_client *client = is_admitted ? lstep_client_add(service, from) : NULL;
    if (client) {
        client->key = place->handshake.remote_key;
        lstep_client_store_encryption(client, &encryption);
        service->counts.handshakes++;
    }
    if (!place->has_cookie)
        charge(service, &from->address);
    lstep_wipe(place, sizeof *place);
    lstep_wipe(&encryption, sizeof encryption);
    return client != NULL;
}
