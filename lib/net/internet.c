#include "net/links.h"

enum {
    RELIST_US = 500000,
    RELAY_LINGER_US = 20000000, /* Roles come and go around a failover. */
    SERVICE_PATIENCE_US = 3000000
};

static uint64_t now_of(const lstep_internet *internet)
{
    return internet->outlet->now_us;
}

static void gather_own(lstep_internet *internet)
{
    const lstep_services *services = internet->services;
    lstep_addresses own = {0};
    if (!internet->is_relay_only)
        own = internet->local;
    if (services && !internet->is_relay_only) {
        lstep_address observed = lstep_address_as_seen(services->rendezvous.observed);
        lstep_addresses_add(&own, observed);
        /* A forwarded port is open whatever the NAT made of the datagram to the service. */
        observed.port = internet->port;
        if (observed.kind == LSTEP_ADDRESS_MAPPED)
            lstep_addresses_add(&own, observed);
    }
    for (size_t i = 0; services && i < LSTEP_COUNT_OF(services->relay.relayed); i++)
        lstep_addresses_add(&own, services->relay.relayed[i]);
    internet->has_moved |= !lstep_addresses_include(&internet->own, &own);
    internet->own = own;
}

bool lstep_internet_open(lstep_internet *internet, lstep_outlet *outlet,
                         const lstep_servers *servers, const lstep_credentials *own)
{
    const lstep_carrier *carrier = outlet->carrier;
    internet->outlet = outlet;
    lstep_carrier_list_addresses(carrier, &internet->local);
    internet->port = lstep_carrier_is_udp(carrier) ? lstep_udp_port(&carrier->udp)
                                                   : internet->local.items[0].port;
    gather_own(internet);
    if (!servers)
        return true;
    lstep_services *services = internet->services =
        lstep_alloc_zeroed(outlet->allocator, sizeof *services);
    if (!services)
        return false;
    lstep_rendezvous_open(&services->rendezvous, servers, own, outlet);
    services->relay.outlet = outlet;
    return true;
}

void lstep_internet_close(lstep_internet *internet)
{
    lstep_services *services = internet->services;
    if (!services)
        return;
    lstep_rendezvous_free(&services->rendezvous);
    lstep_relay_free(&services->relay);
    lstep_wipe(services, sizeof *services);
    lstep_free(internet->outlet->allocator, services);
}

void lstep_route_send(lstep_internet *internet, const lstep_route *to, lstep_bytes datagram)
{
    if (to->is_via_relay) {
        internet->services->relay_until_us = now_of(internet) + RELAY_LINGER_US;
        lstep_relay_send(&internet->services->relay, &to->address, datagram);
    } else if (!internet->is_relay_only) {
        lstep_outlet_send(internet->outlet, to, datagram);
    }
}

static void update_service(lstep_internet *internet)
{
    gather_own(internet);
    if (internet->services && internet->services->rendezvous.is_started)
        lstep_rendezvous_set(&internet->services->rendezvous, &internet->presence, &internet->own);
}

static lstep_arrival receive_from_relay(lstep_internet *internet, lstep_route *from,
                                        lstep_bytes *datagram)
{
    lstep_address peer = {0};
    if (!lstep_relay_receive(&internet->services->relay, *datagram, &peer, datagram))
        return LSTEP_ARRIVAL_REJECTED;
    *from = (lstep_route){.address = peer, .is_via_relay = true};
    if (peer.kind)
        return LSTEP_ARRIVAL_FOR_LINKS;
    update_service(internet);
    return LSTEP_ARRIVAL_TAKEN;
}

lstep_arrival lstep_internet_receive(lstep_internet *internet, lstep_route *from,
                                     lstep_bytes *datagram, lstep_service_message *message)
{
    lstep_services *services = internet->services;
    if (!services)
        return LSTEP_ARRIVAL_FOR_LINKS;
    if (lstep_relay_is_server(&services->relay, &from->address))
        return receive_from_relay(internet, from, datagram);
    lstep_visitor *visitor = lstep_rendezvous_visitor_at(&services->rendezvous, &from->address);
    if (!visitor)
        return internet->is_relay_only ? LSTEP_ARRIVAL_REJECTED : LSTEP_ARRIVAL_FOR_LINKS;
    const lstep_service_news heard = lstep_rendezvous_receive(&services->rendezvous, visitor,
                                                              &from->address, *datagram, message);
    if (heard != LSTEP_HEARD_MESSAGE)
        return heard == LSTEP_HEARD_NONSENSE ? LSTEP_ARRIVAL_REJECTED : LSTEP_ARRIVAL_TAKEN;
    if (message->type == LSTEP_SERVICE_INTRODUCE)
        return LSTEP_ARRIVAL_INTRODUCTION;
    if (message->reply.has_account)
        lstep_relay_set_account(&services->relay, &services->rendezvous.account);
    update_service(internet);
    return LSTEP_ARRIVAL_TAKEN;
}

void lstep_internet_recheck(lstep_internet *internet)
{
    if (now_of(internet) >= internet->listed_us + RELIST_US) {
        internet->listed_us = now_of(internet);
        lstep_carrier_list_addresses(internet->outlet->carrier, &internet->local);
        update_service(internet);
    }
    if (internet->services) {
        lstep_rendezvous_recheck(&internet->services->rendezvous);
        lstep_relay_recheck(&internet->services->relay);
    }
}

void lstep_net_set_presence(lstep_net *net, const lstep_presence *presence)
{
    lstep_internet *internet = &net->internet;
    lstep_services *services = internet->services;
    const bool is_seen_elsewhere = internet->presence.seen.kind &&
                                   !lstep_same_address(&internet->presence.seen, &presence->seen);
    internet->presence = *presence;
    if (is_seen_elsewhere)
        lstep_internet_recheck(internet);
    if (!services)
        return;
    lstep_rendezvous_set(&services->rendezvous, presence, &internet->own);
    if (presence->coordinates || presence->is_standby || presence->is_stranded ||
        internet->is_relay_only)
        services->relay_until_us = now_of(internet) + RELAY_LINGER_US;
    lstep_relay_want(&services->relay, now_of(internet) < services->relay_until_us);
    gather_own(internet);
}

void lstep_net_withdraw(lstep_net *net)
{
    lstep_services *services = net->internet.services;
    if (!services)
        return;
    lstep_rendezvous_leave(&services->rendezvous);
    lstep_relay_want(&services->relay, false);
}

void lstep_internet_permit(lstep_internet *internet, const lstep_addresses *addresses,
                           uint64_t duration_us)
{
    lstep_services *services = internet->services;
    for (size_t i = 0; services && i < addresses->count; i++) {
        const lstep_address *address = &addresses->items[i];
        /* A relay on a private network has private peers. */
        if (lstep_address_is_ip(address) &&
            (lstep_address_is_public(address) ||
             !lstep_address_is_public(&services->rendezvous.observed)))
            lstep_relay_permit(&services->relay, &address->ip, duration_us);
    }
}

uint64_t lstep_internet_step(lstep_internet *internet)
{
    lstep_services *services = internet->services;
    return services ? lstep_min(lstep_rendezvous_step(&services->rendezvous),
                                lstep_relay_step(&services->relay))
                    : UINT64_MAX;
}

const lstep_addresses *lstep_net_own_addresses(const lstep_net *net)
{
    return &net->internet.own;
}

bool lstep_net_is_listed(const lstep_net *net)
{
    return net->internet.services &&
           lstep_rendezvous_is_listed(&net->internet.services->rendezvous);
}

lstep_result lstep_net_check_service(const lstep_net *net, lstep_failure *failure)
{
    const lstep_services *services = net->internet.services;
    return services ? lstep_rendezvous_check(&services->rendezvous, SERVICE_PATIENCE_US, failure)
                    : LSTEP_OK;
}

static bool lacks_needed_relay(const lstep_internet *internet)
{
    const lstep_rendezvous *client = &internet->services->rendezvous;
    return internet->is_relay_only && client->has_account && !client->account.servers[0].kind;
}

lstep_result lstep_net_check_relay(const lstep_net *net, lstep_failure *failure)
{
    const lstep_services *services = net->internet.services;
    if (services && lacks_needed_relay(&net->internet))
        return lstep_fail(failure, LSTEP_ERR_NO_SERVICE,
                          "the rendezvous service has no relay, which LSTEP_RELAY_ONLY needs");
    if (!services || !services->relay.is_wanted || !services->relay.failure.result)
        return LSTEP_OK;
    *failure = services->relay.failure;
    return failure->result;
}

const lstep_lookup *lstep_net_look_up(lstep_net *net)
{
    const lstep_internet *internet = &net->internet;
    if (!internet->services)
        return NULL;
    lstep_rendezvous *client = &internet->services->rendezvous;
    lstep_lookup *lookup = &client->lookup;
    lookup->trouble.result = LSTEP_OK;
    if (!client->has_account && (client->shared.visit.wants_records || internet->is_relay_only))
        (void)lstep_rendezvous_check(client, 0, &lookup->trouble);
    else if (internet->is_relay_only)
        (void)lstep_net_check_relay(net, &lookup->trouble);
    lookup->is_hopeless = lookup->trouble.result &&
                          (lacks_needed_relay(internet) || lstep_rendezvous_has_wrong_keys(client));
    return lookup;
}
