/* Answering visits and passing introductions on. */
#include "service/state.h"

enum {
    MESSAGE_COST_US = 5000, /* 200 a second for a client, and 400 at once. */
    MESSAGE_BURST_US = 2000000,
    RECORD_COST_US = 250000, /* A signature has to be checked. */
    UNLISTED_FOR_AN_ID_MAX = 1024,
    STARTING_US = LSTEP_VISIT_US + 2000000,
    SWEEP_US = 4000000 /* For the whole table. */
};

lstep_service *lstep_service_new(const lstep_service_options *options, lstep_outlet *outlet)
{
    const lstep_allocator *allocator = outlet->allocator;
    lstep_service *service = lstep_alloc_zeroed(allocator, sizeof *service);
    if (!service)
        return NULL;
    service->options = *options;
    service->outlet = outlet;
    service->started_us = service->swept_us = outlet->now_us;
    service->codec.out.allocator = service->codec.parser.allocator = allocator;
    lstep_random(service->hash_key, sizeof service->hash_key);
    const size_t buckets = options->clients_max / 2 + 1;
    service->by_address = (lstep_client **)lstep_alloc_zeroed(allocator, buckets * sizeof(void *));
    service->by_id = (lstep_client **)lstep_alloc_zeroed(allocator, buckets * sizeof(void *));
    service->subscribers = lstep_alloc_zeroed(allocator, buckets * sizeof *service->subscribers);
    service->greeted = lstep_alloc_zeroed(allocator, LSTEP_SLOTS_MAX * sizeof *service->greeted);
    if (!service->by_address || !service->by_id || !service->subscribers || !service->greeted) {
        lstep_service_free(service);
        return NULL;
    }
    service->buckets = buckets;
    return service;
}

void lstep_service_free(lstep_service *service)
{
    const lstep_allocator *allocator = service->outlet->allocator;
    for (size_t i = 0; service->by_address && i < service->buckets; i++)
        while (service->by_address[i])
            lstep_client_remove(service, service->by_address[i]);
    lstep_free(allocator, (void *)service->by_address);
    lstep_free(allocator, (void *)service->by_id);
    lstep_free(allocator, service->subscribers);
    lstep_free(allocator, service->greeted);
    lstep_service_codec_free(&service->codec);
    lstep_wipe(service, sizeof *service);
    lstep_free(allocator, service);
}

static void tell(lstep_service *service, lstep_client *client, lstep_service_message *message)
{
    lstep_datagram datagram;
    lstep_encryption encryption;
    lstep_client_load_encryption(client, &encryption);
    if (lstep_service_message_seal(&service->codec, &encryption, message, &datagram))
        lstep_outlet_send(service->outlet, &client->route, lstep_datagram_bytes(&datagram));
    lstep_client_store_encryption(client, &encryption);
}

static bool hear(lstep_service *service, lstep_client *client, lstep_bytes datagram,
                 lstep_service_message *message)
{
    lstep_encryption encryption;
    lstep_client_load_encryption(client, &encryption);
    const bool is_sound =
        lstep_service_message_open(&service->codec, &encryption, datagram, message);
    lstep_client_store_encryption(client, &encryption);
    return is_sound;
}

static lstep_bytes record_of(const lstep_client *client)
{
    return (lstep_bytes){client->record, client->record_size};
}

/* Only the peer that a record names can list it, so nobody can replay another's. */
static void take_record(lstep_service *service, lstep_client *client, lstep_bytes record)
{
    lstep_record_fields fields;
    if (lstep_same_bytes(record, record_of(client)))
        return;
    lstep_allowance_spend(&client->allowance, service->outlet->now_us, RECORD_COST_US);
    const bool is_sound = lstep_record_open(record, &client->id, &fields) &&
                          lstep_same_key(&fields.where.key, &client->key);
    for (lstep_client *other = lstep_clients_with(service, &client->id); other && is_sound;
         other = other->next_with_id)
        if (lstep_same_invite_id(&other->id, &client->id) &&
            lstep_same_key(&other->key, &client->key))
            lstep_client_set_record(service, other, (lstep_bytes){0});
    lstep_client_set_record(service, client, is_sound ? record : (lstep_bytes){0});
}

static void list_records(const lstep_service *service, const lstep_invite_id *id,
                         lstep_visit_reply *reply)
{
    for (const lstep_client *client = lstep_clients_with(service, id); client;
         client = client->next_with_id) {
        if (!client->record || !lstep_same_invite_id(&client->id, id))
            continue;
        lstep_bytes record = record_of(client);
        for (size_t i = 0; i < reply->record_count; i++) {
            const lstep_bytes other = reply->records[i];
            if (lstep_record_precedes(record, other)) {
                reply->records[i] = record;
                record = other;
            }
        }
        if (reply->record_count < LSTEP_LISTED_MAX)
            reply->records[reply->record_count++] = record;
    }
}

/* A subscriber has one name, which lets the TURN server give it a quota. The expiry moves in steps,
 * so that a restarted peer can clear the allocation of its earlier run. */
static bool issue_account(const lstep_service *service, const lstep_client *client, uint64_t wall_s,
                          lstep_relay_account *account)
{
    const lstep_service_options *options = &service->options;
    if (!options->relay[0].kind)
        return true;
    const lstep_ip subscriber = lstep_subscriber_of(&client->route.address.ip);
    const bool is_swapped = options->relay[1].kind &&
                            lstep_ip_is_v4(&options->relay[1].ip) == lstep_ip_is_v4(&subscriber);
    const uint64_t step_s = lstep_max(options->account_life_s / 2, 1);
    const uint64_t expiry_s = (wall_s / step_s + 2) * step_s;
    lstep_key name;
    lstep_sha256(&name, (lstep_bytes){options->credentials.identity.secret, LSTEP_KEY_BYTES},
                 (lstep_bytes){subscriber.bytes, sizeof subscriber});
    *account =
        (lstep_relay_account){.servers = {options->relay[is_swapped], options->relay[!is_swapped]},
                              .seconds_left = (uint32_t)(expiry_s - wall_s)};
    return lstep_relay_account_issue(account, options->relay_secret, expiry_s,
                                     lstep_get_be(name.bytes, sizeof(uint64_t)));
}

static size_t count_with(const lstep_service *service, const lstep_invite_id *id)
{
    size_t count = 0;
    for (const lstep_client *client = lstep_clients_with(service, id); client;
         client = client->next_with_id)
        count++;
    return count;
}

static void take_visit(lstep_service *service, lstep_client *client, const lstep_visit *visit,
                       uint64_t wall_s)
{
    /* Datagrams can overtake each other, and the peer takes the answer to its latest as final. */
    if (visit->serial < client->serial)
        return;
    client->serial = visit->serial;
    const bool is_new_id = !lstep_same_invite_id(&client->id, &visit->id);
    if (is_new_id)
        lstep_client_set_id(service, client, &visit->id);
    take_record(service, client, visit->record);
    /* Those with a record have more room, so that joiners cannot crowd out a new coordinator. */
    if (is_new_id && count_with(service, &visit->id) >
                         (size_t)UNLISTED_FOR_AN_ID_MAX * (client->record ? 2 : 1)) {
        lstep_client_set_record(service, client, (lstep_bytes){0});
        lstep_client_set_id(service, client, &(lstep_invite_id){{0}});
        service->counts.refused++;
        return;
    }
    lstep_service_message message = {
        .type = LSTEP_SERVICE_REPLY,
        .reply = {.serial = visit->serial,
                  .observed = client->route.address,
                  .is_listed = client->record != NULL,
                  .is_starting = service->outlet->now_us < service->started_us + STARTING_US}};
    message.reply.has_account =
        visit->wants_account && issue_account(service, client, wall_s, &message.reply.account);
    if (visit->wants_records)
        list_records(service, &client->id, &message.reply);
    tell(service, client, &message);
}

/* Of a key's links, the two newest get it: one may be a second run's. */
static void pass_on_within(lstep_service *service, const lstep_client *from,
                           const lstep_invite_id *id, lstep_service_message message)
{
    const lstep_key to = message.key;
    unsigned copies = 2;
    message.key = from->key;
    message.former_id = (lstep_invite_id){0};
    for (lstep_client *client = lstep_clients_with(service, id); client && copies;
         client = client->next_with_id) {
        if (client == from || !lstep_same_invite_id(&client->id, id) ||
            !lstep_same_key(&client->key, &to))
            continue;
        if (!message.introduction.is_answer && !lstep_same_invite_id(id, &from->id))
            client->caller_id = from->id;
        tell(service, client, &message);
        service->counts.introductions++;
        copies--;
    }
}

/* Only to a peer whose invite the sender knows, or anyone who knew a player's key could learn that
 * player's address. A peer that was called from a newer invite may answer, without learning it. */
static void pass_on(lstep_service *service, const lstep_client *from,
                    const lstep_service_message *message)
{
    const lstep_invite_id *other =
        message->introduction.is_answer ? &from->caller_id : &message->former_id;
    pass_on_within(service, from, &from->id, *message);
    if (lstep_invite_id_is_set(other) && !lstep_same_invite_id(other, &from->id))
        pass_on_within(service, from, other, *message);
}

static bool take_message(lstep_service *service, const lstep_route *from, lstep_bytes datagram,
                         uint64_t wall_s)
{
    const uint64_t now_us = service->outlet->now_us;
    lstep_client *client = lstep_client_at(service, &from->address);
    lstep_service_message message;
    if (client && lstep_allowance_due(&client->allowance, MESSAGE_BURST_US) > now_us) {
        service->counts.refused++;
        return true;
    }
    if (!client || !hear(service, client, datagram, &message))
        return false;
    client->heard_us = now_us;
    lstep_allowance_spend(&client->allowance, now_us, MESSAGE_COST_US);
    switch (message.type) {
    case LSTEP_SERVICE_VISIT:
        take_visit(service, client, &message.visit, wall_s);
        break;
    case LSTEP_SERVICE_INTRODUCE:
        pass_on(service, client, &message);
        break;
    case LSTEP_SERVICE_GOODBYE:
        lstep_client_remove(service, client);
        break;
    case LSTEP_SERVICE_REPLY:
        return false;
    }
    return true;
}

static bool take(lstep_service *service, const lstep_route *from, lstep_bytes datagram,
                 uint64_t wall_s)
{
    if (datagram.size < LSTEP_HEAD_BYTES || !lstep_address_is_ip(&from->address))
        return false;
    const lstep_datagram_kind kind = lstep_head_kind(datagram.data);
    if (kind == LSTEP_DATAGRAM_QUICK)
        return take_message(service, from, datagram, wall_s);
    if (!lstep_greeting_is_whole(datagram))
        return false;
    if (kind == LSTEP_DATAGRAM_HELLO)
        return lstep_service_take_hello(service, from, datagram.data);
    return kind == LSTEP_DATAGRAM_PROOF && lstep_service_take_proof(service, from, datagram.data);
}

void lstep_service_receive(lstep_service *service, const lstep_route *from, lstep_bytes datagram,
                           uint64_t wall_s)
{
    service->counts.rejected += !take(service, from, datagram, wall_s);
}

void lstep_service_sweep(lstep_service *service)
{
    const uint64_t now_us = service->outlet->now_us;
    const uint64_t count =
        lstep_min(now_us - service->swept_us, SWEEP_US) * service->buckets / SWEEP_US;
    if (count)
        service->swept_us = now_us;
    for (uint64_t i = 0; i < count; i++) {
        lstep_client *next = service->by_address[service->swept++ % service->buckets];
        for (lstep_client *client = next; client; client = next) {
            next = client->next_at_address;
            if (now_us >= client->heard_us + LSTEP_VISITOR_LIFE_US)
                lstep_client_remove(service, client);
        }
    }
}

const lstep_service_counts *lstep_service_count(const lstep_service *service)
{
    return &service->counts;
}
