/* The real rendezvous service, on the simulated network. */
#include "sim/harness/world.h"
#include "transport/address_text.h"
#include "transport/public_address.h"

#include <sodium.h>

enum { SERVICE_NUMBER = 1, RELAY_NUMBER = 2, WALL_START_S = 1700000000 };

static const char relay_secret[] = "for the simulator alone";

lstep_address sim_server_address(bool is_relay, bool is_v6, uint16_t port)
{
    const uint8_t number = is_relay ? RELAY_NUMBER : SERVICE_NUMBER;
    return lstep_ip_address(is_v6 ? (lstep_ip){{0x20, 0x01, 0x0D, 0xB8, 0xFF, 0xFF, [15] = number}}
                                  : lstep_ipv4(UINT32_C(0xC6130000) | number),
                            port);
}

bool sim_is_server(const lstep_address *address)
{
    const lstep_address server = sim_server_address(false, !lstep_ip_is_v4(&address->ip), 0);
    return lstep_same_prefix(&address->ip, &server.ip, LSTEP_IP_BITS - 8);
}

uint64_t sim_wall_s(const sim *world)
{
    return WALL_START_S + world->now_us / 1000000;
}

static int send_datagram(void *user, const lstep_transport_datagram *datagram)
{
    const lstep_address to = lstep_address_import(&datagram->remote, true);
    const lstep_address from = sim_server_address(false, !lstep_ip_is_v4(&to.ip), SIM_SERVICE_PORT);
    sim_send(user, SIM_NOBODY, &from, &to, (lstep_bytes){datagram->bytes, datagram->byte_count},
             false);
    return 1;
}

static void write_name(const sim_servers *servers, bool is_v6, char *name)
{
    char address[LSTEP_ADDRESS_TEXT_BYTES];
    const lstep_address service = sim_server_address(false, is_v6, SIM_SERVICE_PORT);
    const size_t digits =
        strlen(sodium_bin2hex(name, sizeof servers->name,
                              servers->options.credentials.public_key.bytes, LSTEP_KEY_BYTES));
    (void)snprintf(name + digits, sizeof servers->name - digits, "@%.28s",
                   lstep_address_text(&service, address));
}

void sim_servers_open(sim *world)
{
    sim_servers *servers = &world->network.servers;
    if (world->config.servers == SIM_NO_SERVICE)
        return;
    servers->options = (lstep_service_options){
        .clients_max = 4 * SIM_PEERS_MAX,
        .per_address_max = LSTEP_SERVICE_PER_ADDRESS_DEFAULT,
        .relay_secret = {(const uint8_t *)relay_secret, strlen(relay_secret)},
        .account_life_s = world->config.account_life_s ? world->config.account_life_s
                                                       : LSTEP_ACCOUNT_LIFE_S_DEFAULT};
    for (size_t i = 0; world->config.servers == SIM_SERVICE_AND_RELAY && i < LSTEP_FAMILIES; i++)
        servers->options.relay[i] = sim_server_address(true, i == LSTEP_IPV6, SIM_RELAY_PORT);
    (void)lstep_credentials_make(&servers->options.credentials, NULL, NULL, NULL);
    write_name(servers, false, servers->name);
    write_name(servers, true, servers->name6);
    servers->carrier.transport = (lstep_transport){.flags = LSTEP_TRANSPORT_IP,
                                                   .user = world,
                                                   .send = send_datagram,
                                                   .datagram_bytes_max = LSTEP_TRANSPORT_BYTES_MIN};
    servers->outlet.carrier = &servers->carrier;
    sim_start_service(world);
}

void sim_stop_service(sim *world)
{
    sim_servers *servers = &world->network.servers;
    if (!servers->service)
        return;
    sim_note(world, SIM_NOBODY, "the SERVICE STOPS");
    lstep_service_free(servers->service);
    servers->service = NULL;
}

void sim_start_service(sim *world)
{
    sim_servers *servers = &world->network.servers;
    sim_stop_service(world);
    sim_note(world, SIM_NOBODY, "the SERVICE STARTS");
    servers->outlet.now_us = world->now_us + 1;
    servers->service = lstep_service_new(&servers->options, &servers->outlet);
    SIM_NEED_MEMORY(servers->service != NULL);
}

void sim_servers_receive(sim *world, const sim_datagram *datagram)
{
    sim_servers *servers = &world->network.servers;
    if (datagram->to.ip.bytes[sizeof datagram->to.ip - 1] == RELAY_NUMBER) {
        sim_relay_receive(world, datagram);
    } else if (servers->service && datagram->to.port == SIM_SERVICE_PORT) {
        servers->outlet.now_us = world->now_us + 1;
        lstep_service_sweep(servers->service);
        lstep_service_receive(servers->service, &(lstep_route){.address = datagram->from},
                              (lstep_bytes){datagram->data, datagram->size}, sim_wall_s(world));
    }
}

uint64_t sim_relayed_bytes(const sim *world)
{
    return world->network.servers.relayed_bytes;
}
