#include "internet/support/office.h"

#include "internet/support/words.h"
#include "net/support/virtual.h"

enum { SEED = 1, ROOMY = 1000, STEP_MS = 100, FIRST_PORT = 5000 };

static office the;

static void make_credentials(lstep_credentials *made)
{
    if (lstep_credentials_make(made, NULL, NULL, NULL))
        abort();
}

office *office_open(lstep_service_options options)
{
    virtual_reset(SEED);
    tray_open(&the.out, virtual_now_us());
    make_credentials(&options.credentials);
    options.clients_max = options.clients_max ? options.clients_max : ROOMY;
    options.per_address_max = options.per_address_max ? options.per_address_max : ROOMY;
    the.server = (lstep_server){options.credentials.public_key, {address_of("192.0.2.1", 7000)}};
    the.service = lstep_service_new(&options, &the.out.outlet);
    the.guest_count = 0;
    if (!the.service)
        abort();
    return &the;
}

void office_close(void)
{
    for (size_t i = 0; i < the.guest_count; i++)
        lstep_rendezvous_free(&the.guests[i].client);
    lstep_service_free(the.service);
}

guest *office_add(lstep_presence presence)
{
    if (the.guest_count == OFFICE_GUESTS_MAX)
        abort();
    const uint16_t port = (uint16_t)(FIRST_PORT + the.guest_count);
    guest *added = &the.guests[the.guest_count++];
    *added = (guest){.address = address_of("198.51.100.1", port), .presence = presence};
    tray_open(&added->out, virtual_now_us());
    make_credentials(&added->credentials);
    lstep_rendezvous_open(&added->client, &(lstep_servers){1, {the.server}}, &added->credentials,
                          &added->out.outlet);
    return added;
}

guest *office_add_host(const lstep_invite_key *key)
{
    return office_add(
        (lstep_presence){.id = key->id, .key = *key, .epoch = 1, .coordinates = true});
}

guest *office_add_joiner(lstep_invite_id id)
{
    return office_add((lstep_presence){.id = id, .is_joining = true});
}

void office_give_service(lstep_address from, lstep_bytes datagram)
{
    lstep_service_receive(the.service, &(lstep_route){.address = from}, datagram, OFFICE_WALL_S);
}

void office_give_guest(guest *to, lstep_bytes datagram)
{
    const lstep_address *from = &the.server.addresses[0];
    lstep_visitor *visitor = lstep_rendezvous_visitor_at(&to->client, from);
    lstep_service_message message;
    if (visitor &&
        lstep_rendezvous_receive(&to->client, visitor, from, datagram, &message) ==
            LSTEP_HEARD_MESSAGE &&
        message.type == LSTEP_SERVICE_INTRODUCE) {
        to->introductions++;
        to->introducer = message.key;
    }
}

static bool carry(void)
{
    bool has_carried = false;
    slip taken;
    for (guest *at = the.guests; at < the.guests + the.guest_count; at++)
        while (tray_take(&at->out, &taken))
            if (!at->is_cut_off)
                office_give_service(at->address, lstep_datagram_bytes(&taken.datagram));
    for (; tray_take(&the.out, &taken); has_carried = true)
        for (guest *at = the.guests; at < the.guests + the.guest_count; at++)
            if (!at->is_cut_off && lstep_same_address(&at->address, &taken.to))
                office_give_guest(at, lstep_datagram_bytes(&taken.datagram));
    return has_carried;
}

void office_step(uint64_t duration_us)
{
    virtual_advance(duration_us);
    the.out.outlet.now_us = virtual_now_us();
    lstep_service_sweep(the.service);
    for (guest *at = the.guests; at < the.guests + the.guest_count; at++) {
        at->out.outlet.now_us = virtual_now_us();
        lstep_rendezvous_set(&at->client, &at->presence, &(lstep_addresses){1, {at->address}});
        (void)lstep_rendezvous_step(&at->client);
    }
    while (carry())
        continue;
}

void office_run_ms(uint32_t duration_ms)
{
    for (uint32_t ms = 0; ms < duration_ms; ms += STEP_MS)
        office_step(STEP_MS * UINT64_C(1000));
}
