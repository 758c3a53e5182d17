/* A whole net against a script of bad datagrams: raw ones, greetings with a good checksum, and
 * anything at all under the keys of a handshake that has succeeded. */
#include "fuzz/script.h"
#include "net/support/raw_peer.h"
#include "net/support/virtual.h"

#include <sodium.h>
#include <string.h>

enum { MESSAGE_BYTES_MAX = 4000, STEPS_MAX = 64 };

typedef struct stage {
    lstep_bytes script;
    lstep_credentials credentials;
    lstep_net *net;
    lstep_address address;
    raw_peer peer;
    lstep_link link;
    lstep_datagram overheard; /* The last datagram that anyone sent. */
} stage;

static void overhear(void *user, lstep_address from, lstep_address to, lstep_bytes datagram)
{
    stage *on = user;
    (void)from, (void)to;
    require(datagram.size <= LSTEP_DATAGRAM_BYTES_MAX);
    on->overheard.size = datagram.size;
    lstep_copy(on->overheard.data, datagram.data, datagram.size);
}

static void pump(stage *on)
{
    for (lstep_net_event event; lstep_net_next(on->net, virtual_now_us(), &event);) {
        if (event.type == LSTEP_NET_CONNECTED) {
            /* Only the holder of a secret key can prove it; a script may relay the net to itself.
             */
            require(!memcmp(&event.key, &on->peer.credentials.public_key, sizeof event.key) ||
                    !memcmp(&event.key, &on->credentials.public_key, sizeof event.key));
            on->link = event.link;
        } else if (event.type == LSTEP_NET_RECEIVED) {
            require(event.message.size <= MESSAGE_BYTES_MAX);
            lstep_net_send(on->net, event.link, LSTEP_LANE_RELIABLE, event.message);
        }
    }
    lstep_net_flush(on->net, virtual_now_us());
    raw_peer_listen(&on->peer);
}

static void inject(const stage *on, lstep_bytes datagram)
{
    virtual_inject(loopback(9), on->address.port, datagram);
}

static void inject_altered(stage *on, lstep_bytes original)
{
    uint8_t data[LSTEP_DATAGRAM_BYTES_MAX];
    uint8_t digest[crypto_hash_sha256_BYTES];
    if (original.size < 8)
        return;
    const size_t body = original.size - 8;
    const size_t at = take_byte(&on->script) % (body + 1);
    const lstep_bytes patch = take(&on->script, lstep_min(take_byte(&on->script), body - at));
    memcpy(data, original.data, body);
    lstep_copy(data + at, patch.data, patch.size);
    crypto_hash_sha256(digest, data, body);
    memcpy(data + body, digest, 8);
    inject(on, (lstep_bytes){data, original.size});
}

/* With the right attempt_id if the net has just said hello. */
static void inject_refusal(stage *on)
{
    lstep_greeting greeting;
    const lstep_hello hello = lstep_peek_hello(on->overheard.data);
    const lstep_refusal_reason reason = (lstep_refusal_reason)(take_byte(&on->script) % 5);
    lstep_write_refusal(&greeting, hello.slot,
                        (lstep_refusal){reason, hello.attempt_id, take_byte(&on->script)});
    inject(on, lstep_greeting_bytes(&greeting));
}

/* Answers the net's hello, so that its dialling side gets keys too. */
static void inject_welcome(stage *on)
{
    lstep_handshake handshake;
    lstep_encryption encryption;
    if (lstep_answer_hello(&handshake, &on->peer.credentials, on->overheard.data, 0, &encryption))
        inject_altered(on, lstep_greeting_bytes(&handshake.last));
}

static void act_as_the_caller(stage *on)
{
    static const uint8_t message[20000];
    const uint8_t choice = take_byte(&on->script);
    if (choice == 0)
        lstep_net_hang_up(on->net, on->link);
    else if (choice == 1)
        lstep_net_trust(on->net, on->link, MESSAGE_BYTES_MAX);
    else if (choice == 2)
        dial_address(on->net, loopback(9));
    else
        lstep_net_send(on->net, on->link, (lstep_lane)(choice % 3),
                       (lstep_bytes){message, (size_t)choice * choice / 4});
}

static void step(stage *on)
{
    const uint8_t choice = take_byte(&on->script) % 16;
    if (choice == 0)
        inject(on, take_run(&on->script, LSTEP_PLAIN_BYTES_MAX));
    else if (choice == 1)
        inject_altered(on, lstep_greeting_bytes(&on->peer.handshake.last));
    else if (choice == 2)
        inject_altered(on, lstep_datagram_bytes(&on->overheard));
    else if (choice == 3)
        inject_refusal(on);
    else if (choice == 4)
        inject_welcome(on);
    else if (choice == 5)
        raw_peer_greet(&on->peer);
    else if (choice == 6)
        virtual_advance(UINT64_C(1000) << take_byte(&on->script) % 18);
    else if (choice == 7 || choice > 12)
        act_as_the_caller(on);
    else
        raw_peer_send(&on->peer, (lstep_datagram_kind)choice,
                      take_run(&on->script, LSTEP_PLAIN_BYTES_MAX));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    stage on = {.script = {data, size}, .address = loopback(7777)};
    const lstep_net_options options = {.credentials = &on.credentials,
                                       .carrier.port = on.address.port,
                                       .links_max = 3,
                                       .handshakes_max = 3,
                                       .handshakes_per_address_max = 3};
    if (!size)
        return 0;
    virtual_reset(1);
    virtual_set_tap(overhear, &on);
    require(lstep_credentials_make(&on.credentials, NULL, NULL, NULL) == LSTEP_OK);
    require(lstep_net_open(&options, &on.net, NULL) == LSTEP_OK);
    raw_peer_open(&on.peer, LSTEP_LOOPBACK_IPV4, on.address);

    /* The first byte sets how far an honest handshake goes before the script takes over. */
    const uint8_t opening = take_byte(&on.script);
    on.peer.credentials.shared_key[0] = opening >= 240;
    for (unsigned i = 0; i < lstep_min(opening % 4, 2); i++) {
        raw_peer_greet(&on.peer);
        pump(&on);
    }
    for (unsigned i = 0; i < STEPS_MAX && on.script.size; i++) {
        step(&on);
        pump(&on);
    }
    raw_peer_close(&on.peer);
    lstep_net_close(on.net);
    return 0;
}
