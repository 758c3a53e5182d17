/* The TURN client, with the test as its server. */
#include "internet/support/tray.h"
#include "internet/support/words.h"
#include "net/support/virtual.h"
#include "relay/relay.h"

#include <criterion/criterion.h>

static tray out;
static lstep_relay relay;
static lstep_stun_key key;

static void start(void)
{
    virtual_reset(1);
    tray_open(&out, virtual_now_us());
    relay = (lstep_relay){.outlet = &out.outlet};
    key = lstep_stun_key_of("user", BYTES("realm"), "password");
    lstep_relay_set_account(
        &relay, &(lstep_relay_account){{address_of("192.0.2.1", 3478)}, "user", "password", 600});
    lstep_relay_want(&relay, true);
}

static void end(void)
{
    lstep_relay_free(&relay);
}

TestSuite(relay, .init = start, .fini = end);

/* Valid until the next call. */
static lstep_stun_message next_request(lstep_stun_method method)
{
    static slip sent;
    lstep_stun_message request;
    (void)lstep_relay_step(&relay);
    cr_assert(tray_take(&out, &sent) && is_at(sent.to, "192.0.2.1", 3478));
    cr_assert(lstep_stun_read(lstep_datagram_bytes(&sent.datagram), &request));
    cr_assert_eq(request.method, method);
    return request;
}

static bool give(const lstep_datagram *datagram)
{
    return lstep_relay_receive(&relay, lstep_datagram_bytes(datagram), &(lstep_address){0},
                               &(lstep_bytes){0});
}

static void challenge(lstep_stun_id id)
{
    lstep_datagram answer;
    lstep_stun_begin(&answer, LSTEP_STUN_ALLOCATE, LSTEP_STUN_ERROR, &id);
    lstep_stun_add_word(&answer, LSTEP_STUN_ERROR_CODE, 4 << 8 | 1);
    lstep_stun_add(&answer, LSTEP_STUN_REALM, BYTES("realm"));
    lstep_stun_add(&answer, LSTEP_STUN_NONCE, BYTES("nonce"));
    cr_assert(give(&answer));
}

static lstep_stun_id reach_signed_request(void)
{
    challenge(next_request(LSTEP_STUN_ALLOCATE).id);
    const lstep_stun_message request = next_request(LSTEP_STUN_ALLOCATE);
    cr_assert(lstep_stun_is_signed(&request, &key));
    cr_assert(lstep_same_bytes(request.nonce, BYTES("nonce")));
    return request.id;
}

static lstep_datagram success(lstep_stun_id id, const lstep_stun_key *signer)
{
    const lstep_address relayed = address_of("192.0.2.1", 50000);
    lstep_datagram answer;
    lstep_stun_begin(&answer, LSTEP_STUN_ALLOCATE, LSTEP_STUN_SUCCESS, &id);
    lstep_stun_add_address(&answer, LSTEP_STUN_RELAYED, &relayed);
    lstep_stun_add_word(&answer, LSTEP_STUN_LIFETIME, 600);
    if (signer)
        lstep_stun_sign(&answer, signer);
    return answer;
}

static void expect_ignored(lstep_datagram answer)
{
    if (give(&answer) || lstep_relay_is_up(&relay))
        cr_assert_fail("a bad answer was taken");
}

Test(relay, only_the_untouched_reply_makes_the_allocation)
{
    const lstep_stun_id id = reach_signed_request();
    const lstep_datagram good = success(id, &key);
    expect_ignored(success(id, NULL));
    expect_ignored(success(id, &(lstep_stun_key){{1}}));
    expect_ignored(success((lstep_stun_id){{1}}, &key));
    for (size_t at = 0; at < good.size; at++) {
        lstep_datagram changed = good;
        changed.data[at] ^= 1;
        expect_ignored(changed);
    }
    cr_assert(give(&good) && lstep_relay_is_up(&relay));
    cr_assert(is_at(relay.relayed[0], "192.0.2.1", 50000));
    cr_assert_not(give(&good));
}

Test(relay, no_reply_is_good_before_there_is_a_key)
{
    expect_ignored(success(next_request(LSTEP_STUN_ALLOCATE).id, &(lstep_stun_key){{0}}));
}

Test(relay, its_own_request_sent_back_is_no_answer)
{
    slip sent;
    challenge(next_request(LSTEP_STUN_ALLOCATE).id);
    (void)lstep_relay_step(&relay);
    cr_assert(tray_take(&out, &sent));
    expect_ignored(sent.datagram);
}

Test(relay, a_server_that_keeps_refusing_the_account_is_reported)
{
    for (int i = 0; i < 10 && !relay.failure.result; i++)
        challenge(next_request(LSTEP_STUN_ALLOCATE).id);
    cr_assert_eq(relay.failure.result, LSTEP_ERR_NO_SERVICE);
    cr_assert(strstr(relay.failure.text, "192.0.2.1:3478 refuses this peer with error 401"));
}

Test(relay, new_accounts_do_not_put_off_the_next_try)
{
    const lstep_relay_account account = relay.latest;
    while (relay.failures < 4) {
        out.outlet.now_us = lstep_max(out.outlet.now_us, relay.request.due_us);
        challenge(next_request(LSTEP_STUN_ALLOCATE).id);
    }
    for (int second = 0; second < 10 && !out.count; second++) {
        out.outlet.now_us += 1000000;
        lstep_relay_set_account(&relay, &account);
        (void)lstep_relay_step(&relay);
    }
    const lstep_datagram answer = success(reach_signed_request(), &key);
    cr_assert(give(&answer) && lstep_relay_is_up(&relay));
}

Test(relay, data_goes_by_a_channel_once_that_is_bound)
{
    const lstep_address peer = address_of("198.51.100.7", 9);
    lstep_datagram answer = success(reach_signed_request(), &key);
    cr_assert(give(&answer));
    lstep_relay_send(&relay, &peer, BYTES("one"));
    const lstep_stun_id id = next_request(LSTEP_STUN_CHANNEL_BIND).id;
    const lstep_stun_message sent = next_request(LSTEP_STUN_SEND);
    cr_assert(lstep_same_address(&sent.peer, &peer) &&
              lstep_same_bytes(sent.payload, BYTES("one")));

    slip data;
    lstep_stun_begin(&answer, LSTEP_STUN_CHANNEL_BIND, LSTEP_STUN_SUCCESS, &id);
    lstep_stun_sign(&answer, &key);
    cr_assert(give(&answer));
    lstep_relay_send(&relay, &peer, BYTES("two"));
    cr_assert(tray_take(&out, &data));
    cr_assert(lstep_same_bytes(lstep_datagram_bytes(&data.datagram), BYTES("\x40\0\0\3two")));

    lstep_address from;
    lstep_bytes payload;
    cr_assert(lstep_relay_receive(&relay, BYTES("\x40\0\0\3six\0"), &from, &payload));
    cr_assert(lstep_same_address(&from, &peer) && lstep_same_bytes(payload, BYTES("six")));
    cr_assert_not(lstep_relay_receive(&relay, BYTES("\x40\1\0\3six\0"), &from, &payload));
    cr_assert_not(lstep_relay_receive(&relay, BYTES("\x40\0\0\5six\0"), &from, &payload));
}

Test(relay, an_allocation_with_other_channels_than_its_own_is_given_up)
{
    const lstep_address peer = address_of("198.51.100.7", 9);
    lstep_datagram answer = success(reach_signed_request(), &key);
    cr_assert(give(&answer));
    lstep_relay_send(&relay, &peer, BYTES("one"));
    const lstep_stun_id id = next_request(LSTEP_STUN_CHANNEL_BIND).id;
    (void)next_request(LSTEP_STUN_SEND);

    lstep_stun_begin(&answer, LSTEP_STUN_CHANNEL_BIND, LSTEP_STUN_ERROR, &id);
    lstep_stun_add_word(&answer, LSTEP_STUN_ERROR_CODE, 4 << 8);
    lstep_stun_sign(&answer, &key);
    cr_assert(give(&answer));
    cr_assert_not(lstep_relay_is_up(&relay));
    (void)next_request(LSTEP_STUN_REFRESH);
}

static void refresh_with_ticket(const char *ticket)
{
    lstep_datagram answer;
    lstep_relay_recheck(&relay);
    const lstep_stun_id id = next_request(LSTEP_STUN_REFRESH).id;
    lstep_stun_begin(&answer, LSTEP_STUN_REFRESH, LSTEP_STUN_SUCCESS, &id);
    lstep_stun_add_word(&answer, LSTEP_STUN_LIFETIME, 600);
    lstep_stun_add(&answer, LSTEP_STUN_MOBILITY_TICKET,
                   (lstep_bytes){(const uint8_t *)ticket, strlen(ticket)});
    lstep_stun_sign(&answer, &key);
    cr_assert(give(&answer));
}

Test(relay, an_allocation_with_another_ticket_than_its_own_is_given_up)
{
    lstep_datagram answer = success(reach_signed_request(), NULL);
    lstep_stun_add(&answer, LSTEP_STUN_MOBILITY_TICKET, BYTES("mine"));
    lstep_stun_sign(&answer, &key);
    cr_assert(give(&answer));
    refresh_with_ticket("mine");
    cr_assert(lstep_relay_is_up(&relay));
    refresh_with_ticket("ours");
    cr_assert_not(lstep_relay_is_up(&relay));
}
