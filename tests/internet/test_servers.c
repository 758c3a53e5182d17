/* A peer whose code has two servers, of which only one has a relay. */
#include "internet/support/office.h"
#include "internet/support/words.h"
#include "net/support/virtual.h"

#include <criterion/criterion.h>

enum { PLAIN, RELAYING, SERVERS, STEP_MS = 20 };

static tray trays[SERVERS];
static lstep_service *services[SERVERS];
static lstep_servers servers = {.count = SERVERS};
static guest joiner;

static void start(void)
{
    virtual_reset(1);
    for (size_t i = 0; i < SERVERS; i++) {
        lstep_service_options options = {.clients_max = 8, .per_address_max = 8};
        if (i == RELAYING) {
            options.relay[0] = address_of("192.0.2.2", 3478);
            options.relay_secret = BYTES("secret");
            options.account_life_s = 600;
        }
        cr_assert_eq(lstep_credentials_make(&options.credentials, NULL, NULL, NULL), LSTEP_OK);
        tray_open(&trays[i], virtual_now_us());
        services[i] = lstep_service_new(&options, &trays[i].outlet);
        servers.items[i] = (lstep_server){options.credentials.public_key,
                                          {address_of("192.0.2.1", (uint16_t)(7000 + i))}};
    }
    joiner.address = address_of("198.51.100.1", 5000);
    joiner.presence = (lstep_presence){.id = {{1}}, .is_joining = true};
    tray_open(&joiner.out, virtual_now_us());
    cr_assert_eq(lstep_credentials_make(&joiner.credentials, NULL, NULL, NULL), LSTEP_OK);
    lstep_rendezvous_open(&joiner.client, &servers, &joiner.credentials, &joiner.out.outlet);
}

static void end(void)
{
    lstep_rendezvous_free(&joiner.client);
    for (size_t i = 0; i < SERVERS; i++)
        lstep_service_free(services[i]);
}

TestSuite(servers, .init = start, .fini = end);

static void exchange(size_t server, const slip *sent)
{
    slip answer;
    lstep_service_message message;
    trays[server].outlet.now_us = virtual_now_us();
    lstep_service_receive(services[server], &(lstep_route){.address = joiner.address},
                          lstep_datagram_bytes(&sent->datagram), OFFICE_WALL_S);
    while (tray_take(&trays[server], &answer))
        (void)lstep_rendezvous_receive(&joiner.client,
                                       lstep_rendezvous_visitor_at(&joiner.client, &sent->to),
                                       &sent->to, lstep_datagram_bytes(&answer.datagram), &message);
}

/* Only the servers before `reached` hear anything. */
static void run_ms(uint32_t duration_ms, size_t reached)
{
    for (uint32_t ms = 0; ms < duration_ms; ms += STEP_MS) {
        slip sent;
        virtual_advance(STEP_MS * UINT64_C(1000));
        joiner.out.outlet.now_us = virtual_now_us();
        lstep_rendezvous_set(&joiner.client, &joiner.presence, &(lstep_addresses){0});
        (void)lstep_rendezvous_step(&joiner.client);
        while (tray_take(&joiner.out, &sent))
            for (size_t i = 0; i < reached; i++)
                if (lstep_same_address(&sent.to, servers.items[i].addresses))
                    exchange(i, &sent);
    }
}

Test(servers, the_relay_of_the_slower_one_is_used)
{
    run_ms(300, RELAYING);
    cr_assert(joiner.client.lookup.is_answered);
    cr_assert_not(joiner.client.has_account, "a relay-only joiner would give up");
    run_ms(300, SERVERS);
    cr_assert(is_at(joiner.client.account.servers[0], "192.0.2.2", 3478));
}

Test(servers, one_that_is_down_is_not_awaited_for_long)
{
    run_ms(3000, RELAYING);
    cr_assert(joiner.client.has_account && !joiner.client.account.servers[0].kind);
}
