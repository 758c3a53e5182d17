/* Listing a match at the service and looking it up, through the library's own client. */
#include "internet/support/office.h"
#include "internet/support/words.h"
#include "rendezvous/invite_code.h"
#include "service/state.h"

#include <criterion/criterion.h>

enum { LIFE_MS = LSTEP_VISITOR_LIFE_US / 1000 };

static office *place;
static lstep_invite_key key;
static lstep_invite_key other_key;
static guest *host;

static void start(void)
{
    place = office_open((lstep_service_options){0});
    lstep_invite_make(&(lstep_invite){0}, &key);
    lstep_invite_make(&(lstep_invite){0}, &other_key);
    host = office_add_host(&key);
    office_run_ms(100);
    cr_assert(lstep_rendezvous_is_listed(&host->client));
}

TestSuite(lookups, .init = start, .fini = office_close);

static uint64_t records(void)
{
    return lstep_service_count(place->service)->records;
}

static const lstep_lookup *look_up(lstep_invite_id id)
{
    const guest *joiner = office_add_joiner(id);
    office_run_ms(100);
    cr_assert(joiner->client.lookup.is_answered);
    return &joiner->client.lookup;
}

static bool names(const lstep_destination *listed, const guest *peer)
{
    return lstep_same_key(&listed->key, &peer->credentials.public_key) &&
           lstep_addresses_find(&listed->addresses, &peer->address);
}

Test(lookups, the_latest_epoch_comes_first_and_then_the_coordinator)
{
    const guest *standby =
        office_add((lstep_presence){.id = key.id, .key = key, .epoch = 256, .is_standby = true});
    guest *successor = office_add_host(&key);
    successor->presence.epoch = 256;
    office_run_ms(100);
    const lstep_lookup *found = look_up(key.id);
    cr_assert_eq(found->count, 3);
    cr_assert(names(&found->listed[0], successor) && names(&found->listed[1], standby) &&
              names(&found->listed[2], host));
}

Test(lookups, an_unknown_code_is_said_to_be_so_once_the_service_has_run_a_while)
{
    const lstep_lookup *found = look_up(other_key.id);
    office_run_ms(LSTEP_VISIT_US / 1000);
    cr_assert(!found->count && !found->is_settled);
    office_run_ms(5000);
    cr_assert(!found->count && found->is_settled);
}

Test(lookups, a_record_goes_when_its_peer_says_goodbye)
{
    const lstep_lookup *found = look_up(key.id);
    slip goodbye;
    cr_assert_eq(found->count, 1);
    lstep_rendezvous_leave(&host->client);
    cr_assert(tray_take(&host->out, &goodbye));
    office_give_service(host->address, lstep_datagram_bytes(&goodbye.datagram));
    cr_assert_eq(records(), 0);
    host->is_cut_off = true;
    office_run_ms(1000);
    cr_assert_eq(found->count, 0);
}

Test(lookups, a_record_lasts_as_long_as_its_peer_is_heard)
{
    office_run_ms(3 * LIFE_MS);
    cr_assert_eq(look_up(key.id)->count, 1);
    cr_assert_eq(lstep_service_count(place->service)->handshakes, 2);
    host->is_cut_off = true;
    office_run_ms(LIFE_MS - LSTEP_VISIT_US / 1000 - 1000);
    cr_assert_eq(records(), 1);
    office_run_ms(LSTEP_VISIT_US / 1000 + 6000);
    cr_assert(records() == 0 && look_up(key.id)->count == 0);
    cr_assert_not(lstep_rendezvous_is_listed(&host->client));
}

Test(lookups, the_service_lists_no_record_under_the_wrong_key)
{
    other_key.id = key.id;
    const guest *forger = office_add_host(&other_key);
    office_run_ms(100);
    cr_assert(forger->client.has_account && !lstep_rendezvous_is_listed(&forger->client));
    cr_assert_eq(records(), 1);
}

Test(lookups, the_service_lists_a_record_only_for_the_peer_that_it_names)
{
    guest *copier = office_add_host(&key);
    office_run_ms(100);
    cr_assert_eq(records(), 2);
    copier->client.record = host->client.record;
    office_run_ms(LSTEP_VISIT_US / 1000 + 100);
    cr_assert(records() == 1 && !lstep_rendezvous_is_listed(&copier->client));
}

Test(lookups, a_joiner_drops_a_record_that_the_service_has_changed)
{
    const lstep_client *kept = lstep_client_at(place->service, &host->address);
    kept->record[kept->record_size - 1] ^= 1;
    cr_assert_eq(look_up(key.id)->count, 0);
}

Test(lookups, a_code_has_room_for_1024_peers)
{
    for (uint16_t port = 1; port <= 1022; port++) {
        const lstep_route from = {.address = address_of("203.0.113.9", port)};
        lstep_client_set_id(place->service, lstep_client_add(place->service, &from), &key.id);
    }
    place->service->options.clients_max = 2000;
    place->service->options.per_address_max = 2000;
    cr_assert_eq(look_up(key.id)->count, 1);
    const guest *late = office_add_joiner(key.id);
    office_run_ms(100);
    cr_assert_not(late->client.lookup.is_answered);
}

Test(lookups, an_introduction_is_passed_on_only_within_one_invite)
{
    guest *joiner = office_add_joiner(key.id);
    guest *outsider = office_add_joiner(other_key.id);
    const lstep_introduction introduction = {.token = 1};
    office_run_ms(100);
    lstep_rendezvous_introduce(&joiner->client, &host->credentials.public_key, &introduction);
    lstep_rendezvous_introduce(&outsider->client, &host->credentials.public_key, &introduction);
    office_run_ms(100);
    cr_assert_eq(host->introductions, 1);
    cr_assert(lstep_same_key(&host->introducer, &joiner->credentials.public_key));
}

Test(lookups, a_peer_that_missed_a_change_of_code_can_be_called_and_answer_but_cannot_call)
{
    guest *straggler = office_add_joiner(key.id);
    const lstep_introduction introduction = {.token = 1};
    office_run_ms(100);
    host->presence.id = other_key.id;
    host->presence.key = other_key;
    office_run_ms(100);
    lstep_rendezvous_introduce(&host->client, &straggler->credentials.public_key, &introduction);
    lstep_rendezvous_introduce(&straggler->client, &host->credentials.public_key, &introduction);
    office_run_ms(100);
    cr_assert_eq(straggler->introductions, 1);
    cr_assert_eq(host->introductions, 0);
    lstep_rendezvous_introduce(&straggler->client, &host->credentials.public_key, &introduction);
    lstep_rendezvous_introduce(&straggler->client, &host->credentials.public_key,
                               &(lstep_introduction){.token = 1, .is_answer = true});
    office_run_ms(100);
    cr_assert_eq(host->introductions, 1);
}

Test(lookups, a_visit_that_a_later_one_has_overtaken_does_not_undo_it)
{
    const lstep_addresses own = {1, {host->address}};
    slip earlier;
    lstep_rendezvous_set(&host->client, &(lstep_presence){.id = key.id}, &own);
    cr_assert(tray_take(&host->out, &earlier));
    office_run_ms(100);
    cr_assert_eq(records(), 1);
    office_give_service(host->address, lstep_datagram_bytes(&earlier.datagram));
    cr_assert_eq(records(), 1);
}

Test(lookups, a_peer_that_moves_in_the_middle_of_its_handshake_soon_starts_another)
{
    guest *mover = office_add_host(&other_key);
    slip taken;
    lstep_rendezvous_set(&mover->client, &mover->presence, &(lstep_addresses){1, {mover->address}});
    cr_assert(tray_take(&mover->out, &taken));
    office_give_service(mover->address, lstep_datagram_bytes(&taken.datagram));
    cr_assert(tray_take(&place->out, &taken));
    office_give_guest(mover, lstep_datagram_bytes(&taken.datagram));
    mover->address = address_of("198.51.100.2", 9);
    office_run_ms(1500);
    cr_assert(lstep_rendezvous_is_listed(&mover->client));
}
