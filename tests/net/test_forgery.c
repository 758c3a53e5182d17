/* Datagrams that no honest peer sent. */
#include "net/enet_port.h"
#include "net/support/damage.h"
#include "net/support/raw_peer.h"
#include "net/support/scene.h"

#include <sodium.h>
#include <string.h>

SCENE_SUITE(forgery);

typedef struct vandal {
    uint64_t seed;
    uint64_t injected;
} vandal;

/* The bad copies arrive before the good one. */
static void vandalise(void *user, lstep_address from, lstep_address to, lstep_bytes datagram)
{
    vandal *state = user;
    uint8_t damaged[DAMAGED_BYTES_MAX];
    for (int i = 0; i < 15; i++, state->injected++)
        virtual_inject(from, to.port, damage(datagram, &state->seed, damaged));
}

static uint64_t rejected(pair link)
{
    return node_stats(link.dialler).packets_rejected + node_stats(link.host).packets_rejected;
}

static pair converse(void)
{
    virtual_set_core((virtual_path){.delay_us = 5000});
    const pair link = scene_add_pair();
    for (size_t i = 0; i < 300; i++) {
        for (size_t lane = 0; lane < LANE_COUNT; lane++) {
            node_send(link.dialler, (lstep_lane)lane, 5 + i * (lane + 1));
            node_send(link.host, (lstep_lane)lane, 5 + i * 3);
        }
        scene_run_ms(4);
    }
    scene_run_ms(100);
    for (size_t lane = 0; lane < LANE_COUNT; lane++)
        cr_assert(link.host->received[lane] == 300 && link.dialler->received[lane] == 300);
    cr_assert(link.host->connected == 1 && link.host->closed + link.dialler->closed == 0);
    return link;
}

Test(forgery, damaged_and_random_datagrams_are_counted_and_change_nothing)
{
    const pair calm = converse();
    cr_assert_eq(rejected(calm), 0);
    vandal state = {.seed = 1};
    virtual_set_tap(vandalise, &state);
    const pair attacked = converse();
    cr_assert_geq(state.injected, 20000, "%u", (unsigned)state.injected);
    cr_assert_eq(rejected(attacked), state.injected);
    /* Not one resend or acknowledgement more. */
    cr_assert_eq(node_stats(attacked.host).bytes_sent, node_stats(calm.host).bytes_sent);
    cr_assert_eq(node_stats(attacked.dialler).bytes_sent, node_stats(calm.dialler).bytes_sent);
}

/* Anyone can compute a greeting's checksum, so only Noise stands against these. The last tag of a
 * proof is left alone: to spoil that is to guess the password wrongly. */
static void forge_greetings(void *user, lstep_address from, lstep_address to, lstep_bytes datagram)
{
    const lstep_datagram_kind kind = lstep_head_kind(datagram.data);
    if (kind != LSTEP_DATAGRAM_WELCOME && kind != LSTEP_DATAGRAM_PROOF)
        return;
    const size_t body = datagram.size - 8;
    const size_t end = body - (kind == LSTEP_DATAGRAM_PROOF ? LSTEP_TAG_BYTES : 0);
    for (size_t at = LSTEP_HEAD_BYTES; at < end; at++, (*(uint64_t *)user)++) {
        uint8_t forged[LSTEP_GREETING_BYTES_MAX + crypto_hash_sha256_BYTES];
        memcpy(forged, datagram.data, body);
        forged[at] ^= 1;
        crypto_hash_sha256(forged + body, forged, body);
        virtual_inject(from, to.port, (lstep_bytes){forged, datagram.size});
    }
}

Test(forgery, forged_greetings_spoil_no_handshake)
{
    uint64_t forged = 0;
    virtual_set_tap(forge_greetings, &forged);
    const pair link = scene_add_pair();
    cr_assert(forged > 100 && rejected(link) == forged && link.host->connected == 1);
}

static struct {
    size_t count;
    struct {
        lstep_address from, to;
        lstep_datagram datagram;
    } items[4000];
} tape;

static void record(void *user, lstep_address from, lstep_address to, lstep_bytes datagram)
{
    (void)user;
    if (tape.count == LSTEP_COUNT_OF(tape.items))
        return;
    tape.items[tape.count].from = from;
    tape.items[tape.count].to = to;
    tape.items[tape.count].datagram.size = datagram.size;
    memcpy(tape.items[tape.count++].datagram.data, datagram.data, datagram.size);
}

Test(forgery, replayed_and_reflected_datagrams_are_counted_and_get_no_answer)
{
    virtual_set_tap(record, NULL);
    const pair link = converse();
    const size_t recorded = tape.count;
    for (size_t i = 0; i < recorded; i++) {
        const lstep_bytes bytes = lstep_datagram_bytes(&tape.items[i].datagram);
        virtual_inject(tape.items[i].from, tape.items[i].to.port, bytes);
        if (i > 0) /* Sent back to the dialler, its hello is one like any other. */
            virtual_inject(tape.items[i].to, tape.items[i].from.port, bytes);
    }
    scene_run_ms(100);
    cr_assert_eq(rejected(link), 2 * recorded - 1);
    cr_assert_eq(tape.count, recorded);
    cr_assert(link.host->received[LSTEP_LANE_QUICK] == 300 && link.host->connected == 1);
}

static bool accepts(lstep_encryption *receiver, uint64_t counter)
{
    lstep_encryption sender = {.sequences[0].sent = counter};
    lstep_datagram encrypted;
    lstep_datagram plain;
    lstep_encrypt_datagram(&sender, LSTEP_DATAGRAM_QUICK, (lstep_bytes){plain.data, 0}, &encrypted);
    return lstep_decrypt_datagram(receiver, lstep_datagram_bytes(&encrypted), &plain);
}

Test(forgery, the_window_takes_each_recent_counter_once_across_wraps)
{
    lstep_encryption receiver = {0};
    for (uint64_t top = 1000; top < 1 << 26; top += (1 << 23) - 12345) {
        cr_assert(accepts(&receiver, top) && !accepts(&receiver, top));
        cr_assert(!accepts(&receiver, top - LSTEP_REPLAY_WINDOW));
        for (uint64_t late = 1; late < LSTEP_REPLAY_WINDOW; late += 73)
            cr_assert(accepts(&receiver, top - late) && !accepts(&receiver, top - late));
        /* This one's bit was last used by `top`. */
        cr_assert(accepts(&receiver, top + LSTEP_REPLAY_WINDOW + 1));
        cr_assert(accepts(&receiver, top + LSTEP_REPLAY_WINDOW));
    }
}

static void connect_raw(raw_peer *peer, node *host)
{
    raw_peer_open(peer, LSTEP_LOOPBACK_IPV4, host->address);
    for (int i = 0; i < 2; i++) {
        raw_peer_greet(peer);
        scene_run_ms(1);
        raw_peer_listen(peer);
    }
}

Test(forgery, a_peer_with_keys_reaches_no_other_enet_command)
{
    node *host = scene_add_plain();
    for (uint8_t command = 0; command < 16; command++) {
        if (command == ENET_PROTOCOL_COMMAND_ACKNOWLEDGE)
            continue;
        /* As a reliable send it is refused too, for being empty. */
        const uint8_t frame[50] = {0, 0, command | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE, 0, 0, 1};
        raw_peer peer;
        connect_raw(&peer, host);
        raw_peer_send(&peer, LSTEP_DATAGRAM_CHANNELS, (lstep_bytes){frame, sizeof frame});
        scene_run_ms(1);
        raw_peer_listen(&peer);
        cr_assert_eq(peer.goodbye, LSTEP_ERR_PROTOCOL);
        raw_peer_close(&peer);
    }
    cr_assert(host->closed == 15 && host->why == LSTEP_ERR_PROTOCOL);
}

Test(forgery, a_claimed_size_allocates_nothing_and_a_far_chunk_is_not_kept)
{
    /* The time, a reliable send with its sequence number, and the start of an 8 MiB message. */
    uint8_t frame[] = {0, 0, 0x86, 0, 0, 1, 0, 5, 0x80, 0x80, 0x80, 0x04, 0};
    node *host = scene_add_plain();
    raw_peer peer;
    connect_raw(&peer, host);
    host->largest_allocation = 0;
    raw_peer_send(&peer, LSTEP_DATAGRAM_CHANNELS, (lstep_bytes){frame, sizeof frame});
    scene_run_ms(1);
    cr_assert(host->largest_allocation > 0 && host->largest_allocation < 1000);

    const uint64_t acknowledged = node_stats(host).packets_sent;
    for (frame[4] = 3; frame[4] < 100; frame[4]++) {
        raw_peer_send(&peer, LSTEP_DATAGRAM_CHANNELS, (lstep_bytes){frame, sizeof frame});
        scene_run_ms(1);
    }
    cr_assert_eq(node_stats(host).packets_sent - acknowledged, 2);

    /* A far chunk does not hold back the one that is due. */
    const uint8_t both[] = {0, 0, 0x86, 0, 99, 0, 0, 1, 0, 0x86, 0, 0, 2, 0, 1, 0};
    raw_peer_send(&peer, LSTEP_DATAGRAM_CHANNELS, (lstep_bytes){both, sizeof both});
    scene_run_ms(1);
    cr_assert(node_stats(host).packets_sent - acknowledged == 3 && host->closed == 0);
    raw_peer_close(&peer);
}
