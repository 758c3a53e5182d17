#include "rendezvous/client.h"

#include "transport/address_text.h"

enum {
    LOOKUP_US = 500000,
    LINGER_US = 8000000,
    RECHECK_US = 250000,
    SETTLE_US = 1500000, /* A host may hand its code out a moment before it is listed. */
    OTHER_SERVER_US = 2000000,
    NO_RELAY_US = 600000000
};

#define EACH_VISITOR(visitor, client)                                                              \
    for (LSTEP_TYPEOF(*(client)->visitors) * (visitor) = (client)->visitors;                       \
         (visitor) < (client)->visitors + LSTEP_SERVERS_FOR_A_CODE && (visitor)->server;           \
         (visitor)++)

static uint64_t now_of(const lstep_rendezvous *client)
{
    return client->shared.outlet->now_us;
}

void lstep_rendezvous_open(lstep_rendezvous *client, const lstep_servers *servers,
                           const lstep_credentials *own, lstep_outlet *outlet)
{
    client->servers = *servers;
    client->shared.outlet = outlet;
    client->shared.credentials =
        (lstep_credentials){.identity = own->identity, .public_key = own->public_key};
    client->shared.codec.out.allocator = client->shared.codec.parser.allocator = outlet->allocator;
}

void lstep_rendezvous_leave(lstep_rendezvous *client)
{
    EACH_VISITOR (visitor, client)
        lstep_visitor_leave(&client->shared, visitor);
    client->is_started = false;
}

void lstep_rendezvous_free(lstep_rendezvous *client)
{
    lstep_service_codec_free(&client->shared.codec);
}

static void ask_all(lstep_rendezvous *client, bool doubts_links)
{
    client->stay_until_us = now_of(client) + LINGER_US;
    EACH_VISITOR (visitor, client)
        lstep_visitor_ask(&client->shared, visitor, doubts_links);
}

static void choose_servers(lstep_rendezvous *client)
{
    const lstep_server *chosen[LSTEP_SERVERS_FOR_A_CODE];
    lstep_servers_choose(&client->servers, &client->shared.visit.id, chosen);
    for (size_t i = 0; i < LSTEP_SERVERS_FOR_A_CODE; i++) {
        lstep_visitor *visitor = &client->visitors[i];
        visitor->is_listed = false;
        if (visitor->server != chosen[i]) {
            lstep_visitor_leave(&client->shared, visitor);
            *visitor = (lstep_visitor){.server = chosen[i]};
        }
    }
}

/* True if the record has changed. */
static bool keep_record(lstep_rendezvous *client, const lstep_presence *presence,
                        const lstep_addresses *own, bool is_new_id)
{
    const bool had_one = client->record.size > 0;
    lstep_record_fields *fields = &client->fields;
    if (!(presence->coordinates || presence->is_standby) || !own->count ||
        !lstep_invite_id_is_set(&presence->id) ||
        !lstep_same_invite_id(&presence->id, &presence->key.id)) {
        client->record.size = 0;
        return had_one;
    }
    if (had_one && !is_new_id && fields->epoch == presence->epoch &&
        fields->coordinates == presence->coordinates &&
        lstep_same_addresses(&fields->where.addresses, own))
        return false;
    *fields = (lstep_record_fields){
        presence->epoch, presence->coordinates, {client->shared.credentials.public_key, *own, 0}};
    lstep_record_sign(&client->record, fields, &presence->key.seed);
    return true;
}

void lstep_rendezvous_set(lstep_rendezvous *client, const lstep_presence *presence,
                          const lstep_addresses *own)
{
    lstep_visit *visit = &client->shared.visit;
    const bool is_new_id = !client->is_started || !lstep_same_invite_id(&visit->id, &presence->id);
    const bool looks = presence->is_joining && lstep_invite_id_is_set(&presence->id);
    const bool is_new_record = keep_record(client, presence, own, is_new_id);
    if (is_new_id)
        client->former_id = visit->id;
    visit->id = presence->id;
    visit->record = (lstep_bytes){client->record.data, client->record.size};
    visit->wants_records = looks;
    visit->wants_account = now_of(client) >= client->renew_us;
    if (!client->is_started)
        client->looking_us = now_of(client);
    if (is_new_id)
        choose_servers(client);
    if (!client->is_started || is_new_record ||
        (is_new_id && now_of(client) < client->stay_until_us))
        ask_all(client, false);
    if (looks || client->record.size || presence->is_stranded)
        client->stay_until_us = now_of(client) + LINGER_US;
    client->is_started = true;
}

void lstep_rendezvous_recheck(lstep_rendezvous *client)
{
    if (!client->is_started || now_of(client) < client->rechecked_us + RECHECK_US +
                                                    4 * lstep_rendezvous_round_trip_us(client))
        return;
    client->rechecked_us = now_of(client);
    ask_all(client, true);
}

void lstep_rendezvous_introduce(lstep_rendezvous *client, const lstep_key *to,
                                const lstep_introduction *introduction)
{
    lstep_service_message message = {.type = LSTEP_SERVICE_INTRODUCE,
                                     .key = *to,
                                     .introduction = *introduction,
                                     .former_id = client->former_id};
    client->stay_until_us = now_of(client) + LINGER_US;
    EACH_VISITOR (visitor, client)
        lstep_visitor_send(&client->shared, visitor, &message);
}

static void settle_lookup(lstep_rendezvous *client)
{
    const uint64_t now_us = now_of(client);
    client->lookup.is_settled =
        client->lookup.is_answered &&
        now_us >= client->looking_us + SETTLE_US + 4 * lstep_rendezvous_round_trip_us(client) &&
        (!client->starting_us || now_us >= client->starting_us + SETTLE_US);
}

uint64_t lstep_rendezvous_step(lstep_rendezvous *client)
{
    const uint64_t now_us = now_of(client);
    lstep_visit *visit = &client->shared.visit;
    uint64_t due_us = UINT64_MAX;
    if (!client->is_started)
        return due_us;
    if (visit->wants_records)
        settle_lookup(client);
    /* It keeps asking for an account for as long as that takes. */
    visit->wants_account = now_us >= client->renew_us;
    const bool stays = visit->wants_account || now_us < client->stay_until_us;
    EACH_VISITOR (visitor, client) {
        const uint64_t next_us =
            visitor->heard_us +
            (visit->wants_records || visit->wants_account ? LOOKUP_US : LSTEP_VISIT_US);
        if (!stays && (visitor->has_keys || visitor->asked_us))
            lstep_visitor_leave(&client->shared, visitor);
        else if (stays && !visitor->asked_us && (!visitor->heard_us || now_us >= next_us))
            lstep_visitor_ask(&client->shared, visitor, false);
        if (stays)
            due_us = lstep_min(
                due_us, visitor->asked_us ? lstep_visitor_step(&client->shared, visitor) : next_us);
    }
    return visit->wants_account ? due_us : lstep_min(due_us, client->renew_us);
}

lstep_visitor *lstep_rendezvous_visitor_at(lstep_rendezvous *client, const lstep_address *from)
{
    EACH_VISITOR (visitor, client)
        for (size_t i = 0; i < LSTEP_COUNT_OF(visitor->server->addresses); i++)
            if (from->kind && lstep_same_address(&visitor->server->addresses[i], from))
                return visitor;
    return NULL;
}

static bool is_looked_up(const lstep_lookup *lookup, const lstep_key *key)
{
    for (size_t i = 0; i < lookup->count; i++)
        if (lstep_same_key(&lookup->listed[i].key, key))
            return true;
    return false;
}

static lstep_bytes bytes_of(const lstep_signed_record *record)
{
    return (lstep_bytes){record->data, record->size};
}

/* Merges the two servers' lists, which are each in order. */
static void rank_records(lstep_rendezvous *client)
{
    lstep_lookup *lookup = &client->lookup;
    size_t at[LSTEP_SERVERS_FOR_A_CODE] = {0};
    lookup->count = 0;
    while (lookup->count < LSTEP_LISTED_MAX &&
           (at[0] < client->found_count[0] || at[1] < client->found_count[1])) {
        const size_t from = at[0] == client->found_count[0] ||
                            (at[1] < client->found_count[1] &&
                             lstep_record_precedes(bytes_of(&client->found[1][at[1]]),
                                                   bytes_of(&client->found[0][at[0]])));
        lstep_record_fields fields;
        if (lstep_record_open(bytes_of(&client->found[from][at[from]++]), &client->shared.visit.id,
                              &fields) &&
            !is_looked_up(lookup, &fields.where.key))
            lookup->listed[lookup->count++] = fields.where;
    }
}

static void take_records(lstep_rendezvous *client, size_t server, const lstep_visit_reply *reply)
{
    size_t count = 0;
    for (size_t i = 0; i < reply->record_count; i++) {
        lstep_record_fields fields;
        if (!lstep_record_open(reply->records[i], &client->shared.visit.id, &fields))
            continue;
        lstep_signed_record *kept = &client->found[server][count++];
        kept->size = reply->records[i].size;
        memcpy(kept->data, reply->records[i].data, kept->size);
    }
    client->found_count[server] = count;
    client->lookup.is_answered = true;
    if (reply->is_starting)
        client->starting_us = now_of(client);
    rank_records(client);
}

/* A server that has yet to give its first reply may have the relay that the other lacks. */
static bool awaits_a_server(const lstep_rendezvous *client)
{
    EACH_VISITOR (visitor, client)
        if (!visitor->heard_us && visitor->asked_us &&
            now_of(client) < visitor->asked_us + OTHER_SERVER_US)
            return true;
    return false;
}

static void take_reply(lstep_rendezvous *client, lstep_visitor *visitor,
                       const lstep_visit_reply *reply)
{
    /* Behind a symmetric NAT the two servers differ for good, so only a change is news. */
    if (!client->observed.kind ||
        (visitor->observed.kind && !lstep_same_address(&visitor->observed, &reply->observed)))
        client->observed = reply->observed;
    visitor->observed = reply->observed;
    if (reply->has_account && (reply->account.servers[0].kind ||
                               (now_of(client) >= client->renew_us && !awaits_a_server(client)))) {
        const uint64_t life_us = reply->account.servers[0].kind
                                     ? lstep_max(reply->account.seconds_left, 1) * 1000000
                                     : NO_RELAY_US;
        client->has_account = true;
        client->account = reply->account;
        client->renew_us = now_of(client) + life_us / 2;
    }
    if (client->shared.visit.wants_records)
        take_records(client, (size_t)(visitor - client->visitors), reply);
}

lstep_service_news lstep_rendezvous_receive(lstep_rendezvous *client, lstep_visitor *visitor,
                                            const lstep_address *from, lstep_bytes datagram,
                                            lstep_service_message *message)
{
    const lstep_service_news heard =
        lstep_visitor_receive(&client->shared, visitor, from, datagram, message);
    if (heard == LSTEP_HEARD_MESSAGE && message->type == LSTEP_SERVICE_REPLY)
        take_reply(client, visitor, &message->reply);
    return heard;
}

bool lstep_rendezvous_is_listed(const lstep_rendezvous *client)
{
    EACH_VISITOR (visitor, client)
        if (visitor->is_listed)
            return true;
    return false;
}

bool lstep_rendezvous_has_wrong_keys(const lstep_rendezvous *client)
{
    EACH_VISITOR (visitor, client)
        if (!visitor->has_wrong_key)
            return false;
    return true;
}

uint64_t lstep_rendezvous_round_trip_us(const lstep_rendezvous *client)
{
    return lstep_max(client->visitors[0].round_trip_us, client->visitors[1].round_trip_us);
}

lstep_result lstep_rendezvous_check(const lstep_rendezvous *client, uint64_t patience_us,
                                    lstep_failure *failure)
{
    const lstep_visitor *shown = client->visitors;
    if (!client->is_started || !shown->server)
        return LSTEP_OK;
    EACH_VISITOR (visitor, client) {
        if (!visitor->asked_us || now_of(client) - visitor->asked_us < patience_us)
            return LSTEP_OK;
        if (visitor->has_wrong_key ||
            !(shown->server->addresses[0].kind || shown->server->addresses[1].kind))
            shown = visitor;
    }
    const lstep_address *addresses = shown->server->addresses;
    char address[LSTEP_ADDRESS_TEXT_BYTES];
    return lstep_fail(failure, LSTEP_ERR_NO_SERVICE, "the rendezvous service at %s %s",
                      lstep_address_text(&addresses[addresses[0].kind ? 0 : 1], address),
                      shown->has_wrong_key ? "has another key than the one given"
                                           : "does not answer");
}
