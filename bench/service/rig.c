#include "rig.h"

#include "support/bench.h"

enum { WALL_S = 1700000000, FIRST_ADDRESS = 0x20000000, PORT = 7777 };

static int keep_answer(void *user, const lstep_transport_datagram *datagram)
{
    rig *bench = user;
    bench->answer.size = datagram->byte_count;
    bench->answer_bytes += datagram->byte_count;
    memcpy(bench->answer.data, datagram->bytes, datagram->byte_count);
    return 1;
}

void rig_open(rig *bench)
{
    static const uint8_t secret[64] = {1};
    *bench = (rig){.carrier.transport = {.flags = LSTEP_TRANSPORT_IP,
                                         .user = bench,
                                         .send = keep_answer,
                                         .datagram_bytes_max = LSTEP_TRANSPORT_BYTES_MIN},
                   .outlet = {.carrier = &bench->carrier, .now_us = 1}};
    lstep_service_options options = {.clients_max = LSTEP_SERVICE_CLIENTS_DEFAULT,
                                     .per_address_max = LSTEP_SERVICE_PER_ADDRESS_DEFAULT,
                                     .relay = {rig_new_route(bench).address},
                                     .relay_secret = {secret, sizeof secret},
                                     .account_life_s = LSTEP_ACCOUNT_LIFE_S_DEFAULT};
    if (lstep_credentials_make(&options.credentials, NULL, NULL, NULL))
        bench_fail("cannot make a key");
    bench->service = lstep_service_new(&options, &bench->outlet);
    if (!bench->service)
        bench_fail("out of memory for the service");
}

void rig_close(rig *bench)
{
    lstep_service_free(bench->service);
    lstep_service_codec_free(&bench->codec);
    lstep_outlet_free(&bench->outlet);
}

lstep_route rig_new_route(rig *bench)
{
    return (lstep_route){.address =
                             lstep_ipv4_address(FIRST_ADDRESS + bench->addresses_used++, PORT)};
}

void rig_deliver(rig *bench, const lstep_route *from, lstep_bytes datagram)
{
    bench->answer.size = bench->answer_bytes = 0;
    lstep_service_receive(bench->service, from, datagram, WALL_S);
}

static void deliver_timed(rig *bench, const visitor *peer, lstep_bytes datagram)
{
    const bench_watch watch = bench_watch_start();
    rig_deliver(bench, &peer->route, datagram);
    bench->busy_ns += bench_watch_read(watch);
}

static bool answer_is(const rig *bench, lstep_datagram_kind kind)
{
    return bench->answer.size && lstep_head_kind(bench->answer.data) == kind;
}

bool visitor_connect(rig *bench, visitor *peer, lstep_route route)
{
    lstep_handshake handshake;
    *peer = (visitor){.route = route};
    if (lstep_credentials_make(&peer->credentials, NULL, NULL, NULL))
        bench_fail("cannot make a key");
    lstep_write_hello(&handshake, 0, &(lstep_key){{0}});
    deliver_timed(bench, peer, lstep_greeting_bytes(&handshake.last));
    if (answer_is(bench, LSTEP_DATAGRAM_REFUSAL)) {
        lstep_set_cookie(&handshake, lstep_read_refusal(bench->answer.data).cookie);
        deliver_timed(bench, peer, lstep_greeting_bytes(&handshake.last));
    }
    if (!answer_is(bench, LSTEP_DATAGRAM_WELCOME) ||
        lstep_answer_welcome(&handshake, &peer->credentials, bench->answer.data, &peer->encryption))
        return false;
    deliver_timed(bench, peer, lstep_greeting_bytes(&handshake.last));
    return true;
}

void visitor_seal(rig *bench, visitor *peer, lstep_service_message message, lstep_datagram *sealed)
{
    if (!lstep_service_message_seal(&bench->codec, &peer->encryption, &message, sealed))
        bench_fail("out of memory for a message");
}

void visitor_send(rig *bench, visitor *peer, lstep_service_message message)
{
    lstep_datagram sealed;
    visitor_seal(bench, peer, message, &sealed);
    deliver_timed(bench, peer, lstep_datagram_bytes(&sealed));
}

lstep_visit_reply visitor_visit(rig *bench, visitor *peer, lstep_visit visit)
{
    lstep_service_message message = {.type = LSTEP_SERVICE_VISIT, .visit = visit};
    visitor_send(bench, peer, message);
    if (!lstep_service_message_open(&bench->codec, &peer->encryption,
                                    lstep_datagram_bytes(&bench->answer), &message))
        bench_fail("a visit got no reply");
    return message.reply;
}
