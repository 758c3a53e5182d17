/* Whom the service lets in, and what it sends to an address that may be forged. */
#include "internet/support/office.h"
#include "internet/support/words.h"

#include <criterion/criterion.h>

TestSuite(service, .fini = office_close);

static office *place;

/* A handshake that the test takes a step at a time. */
typedef struct caller {
    lstep_address address;
    lstep_handshake handshake;
    lstep_datagram answer; /* The last; empty for none. */
} caller;

static uint64_t clients(void)
{
    return lstep_service_count(place->service)->clients;
}

static void send_unproved(caller *from, lstep_bytes datagram)
{
    slip answer = {0};
    office_give_service(from->address, datagram);
    if (tray_take(&place->out, &answer) &&
        (place->out.count || answer.datagram.size > datagram.size ||
         !lstep_same_address(&answer.to, &from->address)))
        cr_assert_fail("%zu bytes got %zu and %zu more datagrams", datagram.size,
                       answer.datagram.size, place->out.count);
    from->answer = answer.datagram;
}

static void send_greeting(caller *from)
{
    send_unproved(from, lstep_greeting_bytes(&from->handshake.last));
}

static caller say_hello(const char *ip, unsigned port)
{
    caller made = {.address = address_of(ip, (uint16_t)port)};
    lstep_write_hello(&made.handshake, 0, &place->server.key);
    send_greeting(&made);
    return made;
}

static bool is_welcomed(const caller *asked)
{
    return asked->answer.size && lstep_head_kind(asked->answer.data) == LSTEP_DATAGRAM_WELCOME;
}

static bool is_refused(const caller *asked, lstep_refusal_reason reason)
{
    return asked->answer.size && lstep_head_kind(asked->answer.data) == LSTEP_DATAGRAM_REFUSAL &&
           lstep_read_refusal(asked->answer.data).reason == reason;
}

static void bring_cookie(caller *from)
{
    cr_assert(is_refused(from, LSTEP_REFUSAL_COOKIE));
    lstep_set_cookie(&from->handshake, lstep_read_refusal(from->answer.data).cookie);
    send_greeting(from);
}

static void write_proof(caller *from)
{
    lstep_credentials own;
    cr_assert(is_welcomed(from));
    cr_assert_eq(lstep_credentials_make(&own, NULL, NULL, NULL), LSTEP_OK);
    cr_assert_eq(
        lstep_answer_welcome(&from->handshake, &own, from->answer.data, &(lstep_encryption){0}),
        LSTEP_OK);
}

static void prove(caller *from)
{
    write_proof(from);
    send_greeting(from);
}

/* False if it is told that there is no room. */
static bool enter(const char *ip, unsigned port)
{
    caller made = say_hello(ip, port);
    if (is_refused(&made, LSTEP_REFUSAL_COOKIE))
        bring_cookie(&made);
    if (is_refused(&made, LSTEP_REFUSAL_FULL))
        return false;
    prove(&made);
    return true;
}

/* Uses up the welcomes that need no cookie. */
static void flood(void)
{
    for (unsigned port = 1; port <= 150; port++)
        (void)say_hello("203.0.113.9", port);
}

Test(service, clients_in_all_are_limited_until_one_goes)
{
    place = office_open((lstep_service_options){.clients_max = 3});
    cr_assert(enter("198.51.100.1", 1) && enter("198.51.100.2", 1) && enter("2001:db8::1", 1));
    cr_assert_not(enter("198.51.100.3", 1));
    cr_assert(enter("198.51.100.1", 1), "a client that starts again takes its own place");
    cr_assert(clients() == 3 && lstep_service_count(place->service)->refused == 1);
    office_run_ms(LSTEP_VISITOR_LIFE_US / 1000 + 10000);
    cr_assert(clients() == 0 && enter("198.51.100.3", 1));
}

Test(service, clients_are_limited_for_each_ipv4_address)
{
    place = office_open((lstep_service_options){.per_address_max = 2});
    cr_assert(enter("198.51.100.1", 1) && enter("198.51.100.1", 2));
    cr_assert_not(enter("198.51.100.1", 3));
    cr_assert(enter("198.51.100.2", 3) && clients() == 3);
    office_run_ms(LSTEP_VISITOR_LIFE_US / 1000 + 10000);
    cr_assert(enter("198.51.100.1", 3));
}

Test(service, clients_are_limited_for_each_ipv6_64)
{
    place = office_open((lstep_service_options){.per_address_max = 2});
    cr_assert(enter("2001:db8::1", 1) && enter("2001:db8::2", 1));
    cr_assert_not(enter("2001:db8:0:0:ff00::3", 1));
    cr_assert(enter("2001:db8:0:1::1", 1) && clients() == 3);
}

static void overlap_handshakes(lstep_service_options options, bool with_cookies)
{
    caller callers[5];
    place = office_open(options);
    if (with_cookies)
        flood();
    for (unsigned i = 0; i < LSTEP_COUNT_OF(callers); i++) {
        callers[i] = say_hello("198.51.100.1", i + 1);
        if (with_cookies)
            bring_cookie(&callers[i]);
    }
    for (size_t i = 0; i < LSTEP_COUNT_OF(callers); i++)
        prove(&callers[i]);
    cr_assert_eq(clients(), 2, "%u clients", (unsigned)clients());
}

Test(service, overlapping_handshakes_do_not_pass_a_limit)
{
    overlap_handshakes((lstep_service_options){.per_address_max = 2}, false);
}

Test(service, cookies_do_not_pass_the_limit_for_an_address)
{
    overlap_handshakes((lstep_service_options){.per_address_max = 2}, true);
}

Test(service, cookies_do_not_pass_the_limit_in_all)
{
    overlap_handshakes((lstep_service_options){.clients_max = 2}, true);
}

/* send_unproved() checks the sizes. This reaches each kind of answer. */
Test(service, an_unproved_address_gets_no_more_than_it_sent)
{
    place = office_open((lstep_service_options){.per_address_max = 1});
    caller first = say_hello("198.51.100.1", 1);
    cr_assert(is_welcomed(&first));
    send_greeting(&first);
    cr_assert(is_welcomed(&first));
    for (size_t size = 0; size < first.handshake.last.size; size++) {
        send_unproved(&first, (lstep_bytes){first.handshake.last.data, size});
        cr_assert_eq(first.answer.size, 0);
    }
    office_run_ms(5000);
    cr_assert_eq(place->out.outlet.sent.packets, 2, "a welcome is not repeated unasked");

    cr_assert(enter("198.51.100.1", 1));
    cr_assert_not(enter("198.51.100.1", 2));
    flood();
    const caller late = say_hello("198.51.100.2", 1);
    cr_assert(is_refused(&late, LSTEP_REFUSAL_COOKIE));
    cr_assert(enter("198.51.100.2", 1) && clients() == 2);
}

Test(service, a_cookie_or_a_proof_holds_only_at_its_own_address)
{
    place = office_open((lstep_service_options){0});
    caller proving = say_hello("198.51.100.1", 1);
    write_proof(&proving);
    office_give_service(address_of("198.51.100.2", 1),
                        lstep_greeting_bytes(&proving.handshake.last));
    cr_assert(clients() == 0 && place->out.count == 0);
    send_greeting(&proving);
    cr_assert_eq(clients(), 1);

    flood();
    caller moved = say_hello("198.51.100.3", 1);
    moved.address = address_of("198.51.100.4", 1);
    bring_cookie(&moved);
    cr_assert(is_refused(&moved, LSTEP_REFUSAL_COOKIE));
}

Test(service, a_visit_from_another_address_gets_no_reply)
{
    place = office_open((lstep_service_options){0});
    guest *joiner = office_add_joiner((lstep_invite_id){{1}});
    slip visit;
    office_run_ms(100);
    lstep_visitor_ask(&joiner->client.shared, joiner->client.visitors, false);
    cr_assert(tray_take(&joiner->out, &visit));
    office_give_service(address_of("203.0.113.9", 1), lstep_datagram_bytes(&visit.datagram));
    cr_assert_eq(place->out.count, 0);
    office_give_service(joiner->address, lstep_datagram_bytes(&visit.datagram));
    cr_assert_eq(place->out.count, 1);
}
