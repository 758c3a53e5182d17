/* The service, a host and a joiner against a script: raw datagrams, anything at all under a link's
 * keys in either direction, and records with a good signature over any bytes. */
#include "fuzz/script.h"
#include "internet/support/office.h"
#include "internet/support/words.h"
#include "rendezvous/invite_code.h"
#include "service/state.h"

enum { STEPS_MAX = 24, SIGNED_AT = LSTEP_SIGNATURE_BYTES + LSTEP_KEY_BYTES };

typedef struct stage {
    lstep_bytes script;
    office *place;
    lstep_invite_key key;
} stage;

static void give(guest *peer, bool is_for_service, lstep_bytes datagram)
{
    uint8_t *copy = copy_exactly(datagram);
    if (is_for_service)
        office_give_service(peer->address, (lstep_bytes){copy, datagram.size});
    else
        office_give_guest(peer, (lstep_bytes){copy, datagram.size});
    free(copy);
}

static void give_sealed(const stage *on, guest *peer, bool is_for_service, lstep_bytes plain)
{
    lstep_client *kept = lstep_client_at(on->place->service, &peer->address);
    lstep_datagram sealed;
    if (!kept)
        return;
    lstep_encryption serving;
    lstep_client_load_encryption(kept, &serving);
    lstep_encrypt_datagram(is_for_service ? &peer->client.visitors[0].encryption : &serving,
                           LSTEP_DATAGRAM_QUICK, plain, &sealed);
    lstep_client_store_encryption(kept, &serving);
    give(peer, is_for_service, lstep_datagram_bytes(&sealed));
}

static lstep_datagram copy_of(lstep_bytes bytes)
{
    lstep_datagram copy = {.size = bytes.size};
    lstep_copy(copy.data, bytes.data, bytes.size);
    return copy;
}

/* Each end's codec still holds the last message that it wrote. */
static void give_patched(stage *on, guest *peer, bool is_for_service)
{
    lstep_datagram plain = copy_of(lstep_buffer_bytes(
        is_for_service ? &peer->client.shared.codec.out : &on->place->service->codec.out));
    take_patch(&on->script, &plain);
    give_sealed(on, peer, is_for_service, lstep_datagram_bytes(&plain));
}

/* The peer awaits a reply to this visit, so it will read a patched one. */
static void visit(guest *peer)
{
    lstep_visitor_ask(&peer->client.shared, peer->client.visitors, false);
    for (slip sent; tray_take(&peer->out, &sent);)
        give(peer, true, lstep_datagram_bytes(&sent.datagram));
}

static void change_record(stage *on, lstep_signed_record *record)
{
    lstep_datagram body =
        copy_of((lstep_bytes){record->data + SIGNED_AT, record->size - SIGNED_AT});
    take_patch(&on->script, &body);
    const lstep_bytes added =
        take(&on->script,
             lstep_min(take_byte(&on->script), sizeof record->data - SIGNED_AT - body.size));
    lstep_copy(record->data + SIGNED_AT, body.data, body.size);
    lstep_copy(record->data + SIGNED_AT + body.size, added.data, added.size);
    record->size = SIGNED_AT + body.size + added.size;
    lstep_sign(record->data, &on->key.seed,
               (lstep_bytes){record->data + SIGNED_AT, record->size - SIGNED_AT});
}

static void give_patched_greeting(stage *on, guest *peer, bool is_for_service)
{
    enum { CHECKSUM_BYTES = 8 };
    lstep_datagram greeting =
        copy_of(lstep_greeting_bytes(&peer->client.visitors[0].handshake.last));
    lstep_key digest;
    take_patch(&on->script, &greeting);
    if (greeting.size < CHECKSUM_BYTES)
        return;
    const lstep_bytes body = {greeting.data, greeting.size - CHECKSUM_BYTES};
    lstep_sha256(&digest, body, (lstep_bytes){0});
    memcpy(greeting.data + body.size, &digest, CHECKSUM_BYTES);
    give(peer, is_for_service, lstep_datagram_bytes(&greeting));
}

static void step(stage *on)
{
    const uint8_t choice = take_byte(&on->script);
    guest *host = &on->place->guests[0];
    guest *peer = &on->place->guests[choice >> 7];
    const guest *other = &on->place->guests[!(choice >> 7)];
    const bool is_for_service = choice >> 6 & 1;
    lstep_packed_addresses packed;
    switch (choice % 8) {
    case 0:
        give(peer, is_for_service, take_run(&on->script, LSTEP_DATAGRAM_BYTES_MAX));
        break;
    case 1:
        give_sealed(on, peer, is_for_service, take_run(&on->script, LSTEP_PLAIN_BYTES_MAX));
        break;
    case 2:
        visit(peer);
        give_patched(on, peer, is_for_service);
        break;
    case 3:
        lstep_rendezvous_introduce(
            &peer->client, &other->credentials.public_key,
            &(lstep_introduction){.addresses = lstep_addresses_pack(&peer->address, 1, &packed)});
        give_patched(on, peer, is_for_service);
        break;
    case 4:
        change_record(on, &host->client.record);
        office_step(0);
        visit(host);
        break;
    case 5:
        peer->is_cut_off = is_for_service;
        office_step(UINT64_C(1000) << take_byte(&on->script) % 18);
        break;
    case 6:
        give_patched_greeting(on, peer, is_for_service);
        break;
    default:
        lstep_rendezvous_leave(&peer->client);
        break;
    }
}

static void check(const stage *on)
{
    const lstep_service_counts *counts = lstep_service_count(on->place->service);
    const lstep_rendezvous *joiner = &on->place->guests[1].client;
    require(counts->clients <= 2 && counts->records <= counts->clients);
    require(joiner->lookup.count <= LSTEP_LISTED_MAX);
    require(memchr(joiner->account.user, 0, sizeof joiner->account.user) &&
            memchr(joiner->account.password, 0, sizeof joiner->account.password));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    stage on = {.script = {data, size}};
    if (!size)
        return 0;
    on.place = office_open((lstep_service_options){.clients_max = 2,
                                                   .relay = {address_of("192.0.2.2", 3478)},
                                                   .relay_secret = BYTES("secret"),
                                                   .account_life_s = 60});
    lstep_invite_make(&(lstep_invite){0}, &on.key);
    office_add_host(&on.key);
    const guest *joiner = office_add_joiner(on.key.id);
    office_step(0);
    require(joiner->client.lookup.count == 1);
    for (unsigned i = 0; i < STEPS_MAX && on.script.size; i++) {
        step(&on);
        office_step(1000);
        check(&on);
    }
    office_close();
    return 0;
}
