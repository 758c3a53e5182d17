/* Finding clients by address and by invite. The hashes are keyed, so nobody can aim at one chain.
 */
#include "service/state.h"

static lstep_client **address_chain(const lstep_service *service, const lstep_address *address)
{
    return &service->by_address[lstep_address_hash(service->hash_key, address) % service->buckets];
}

static lstep_client **id_chain(const lstep_service *service, const lstep_invite_id *id)
{
    return &service->by_id[lstep_short_hash(service->hash_key, id, sizeof *id) % service->buckets];
}

lstep_subscriber *lstep_subscriber_at(const lstep_service *service, const lstep_address *address)
{
    const lstep_ip subscriber = lstep_subscriber_of(&address->ip);
    return &service
                ->subscribers[lstep_short_hash(service->hash_key, &subscriber, sizeof subscriber) %
                              service->buckets];
}

lstep_client *lstep_client_at(const lstep_service *service, const lstep_address *address)
{
    lstep_client *client = *address_chain(service, address);
    while (client && !lstep_same_address(&client->route.address, address))
        client = client->next_at_address;
    return client;
}

lstep_client *lstep_clients_with(const lstep_service *service, const lstep_invite_id *id)
{
    return lstep_invite_id_is_set(id) ? *id_chain(service, id) : NULL;
}

lstep_client *lstep_client_add(lstep_service *service, const lstep_route *route)
{
    lstep_client *client = lstep_client_at(service, &route->address);
    if (client)
        lstep_client_remove(service, client);
    client = lstep_alloc_zeroed(service->outlet->allocator, sizeof *client);
    if (!client)
        return NULL;
    lstep_client **chain = address_chain(service, &route->address);
    client->next_at_address = *chain;
    *chain = client;
    client->route = *route;
    client->heard_us = service->outlet->now_us;
    lstep_subscriber_at(service, &route->address)->clients++;
    service->counts.clients++;
    return client;
}

void lstep_client_load_encryption(const lstep_client *client, lstep_encryption *encryption)
{
    *encryption = (lstep_encryption){.send_key = client->send_key,
                                     .receive_key = client->receive_key,
                                     .sequences = {client->sequence},
                                     .remote_slot = client->remote_slot};
}

void lstep_client_store_encryption(lstep_client *client, lstep_encryption *encryption)
{
    client->send_key = encryption->send_key;
    client->receive_key = encryption->receive_key;
    client->sequence = encryption->sequences[0];
    client->remote_slot = encryption->remote_slot;
    lstep_wipe(encryption, sizeof *encryption);
}

void lstep_client_set_record(lstep_service *service, lstep_client *client, lstep_bytes record)
{
    service->counts.records -= client->record != NULL;
    lstep_free(service->outlet->allocator, client->record);
    client->record =
        record.size ? lstep_realloc(service->outlet->allocator, NULL, record.size) : NULL;
    client->record_size = client->record ? (uint32_t)record.size : 0;
    lstep_copy(client->record, record.data, client->record_size);
    service->counts.records += client->record != NULL;
}

void lstep_client_set_id(lstep_service *service, lstep_client *client, const lstep_invite_id *id)
{
    lstep_client_set_record(service, client, (lstep_bytes){0});
    if (lstep_invite_id_is_set(&client->id)) {
        lstep_client **at = id_chain(service, &client->id);
        while (*at != client)
            at = &(*at)->next_with_id;
        *at = client->next_with_id;
    }
    client->id = *id;
    if (lstep_invite_id_is_set(id)) {
        client->next_with_id = *id_chain(service, id);
        *id_chain(service, id) = client;
    }
}

void lstep_client_remove(lstep_service *service, lstep_client *client)
{
    lstep_client_set_id(service, client, &(lstep_invite_id){{0}});
    lstep_client **at = address_chain(service, &client->route.address);
    while (*at != client)
        at = &(*at)->next_at_address;
    *at = client->next_at_address;
    lstep_subscriber_at(service, &client->route.address)->clients--;
    service->counts.clients--;
    lstep_wipe(client, sizeof *client);
    lstep_free(service->outlet->allocator, client);
}
