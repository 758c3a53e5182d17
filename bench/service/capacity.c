/* A service with 100,000 matches: its memory, and the cost of listings, visits and joins. */
#include "cases.h"

#include <stdlib.h>
#include <sys/resource.h>

#include "rendezvous/invite_code.h"
#include "service/state.h"
#include "support/bench.h"

enum {
    MATCHES = 100000,
    LIVE_MATCHES = 500, /* Of those, the ones that are listed by real handshakes. */
    LIVE_PEERS = LIVE_MATCHES * LSTEP_LISTED_MAX,
    JOINS = 3000,
    JOIN_EVERY_US = 200, /* Often enough for the service to ask for cookies. */
    VISIT_ROUNDS = 10,
    MEGABYTES_MAX = 200
};

typedef struct listed_peer {
    visitor link;
    lstep_invite_id id;
    lstep_signed_record record;
} listed_peer;

/* They go straight into the tables, as 300,000 handshakes would take minutes. */
static void add_idle_matches(rig *bench)
{
    static const uint8_t record[LSTEP_RECORD_BYTES_MAX] = {0};
    for (int match = LIVE_MATCHES; match < MATCHES; match++) {
        lstep_invite_id id;
        lstep_random(&id, sizeof id);
        for (int i = 0; i < LSTEP_LISTED_MAX; i++) {
            const lstep_route route = rig_new_route(bench);
            lstep_client *client = lstep_client_add(bench->service, &route);
            if (!client)
                bench_fail("out of memory for a client");
            lstep_client_set_id(bench->service, client, &id);
            lstep_client_set_record(bench->service, client, (lstep_bytes){record, sizeof record});
        }
    }
}

static void stay_listed(rig *bench, listed_peer *peer)
{
    const lstep_visit visit = {.id = peer->id, .record = {peer->record.data, peer->record.size}};
    if (!visitor_visit(bench, &peer->link, visit).is_listed)
        bench_fail("a peer is not listed");
}

static void list_match(rig *bench, listed_peer peers[LSTEP_LISTED_MAX])
{
    lstep_invite invite;
    lstep_invite_key key;
    lstep_invite_make(&invite, &key);
    for (listed_peer *peer = peers; peer < peers + LSTEP_LISTED_MAX; peer++) {
        if (!visitor_connect(bench, &peer->link, rig_new_route(bench)))
            bench_fail("a host was refused");
        lstep_record_fields fields = {.coordinates = peer == peers,
                                      .where.key = peer->link.credentials.public_key};
        while (fields.where.addresses.count < LSTEP_ADDRESSES_MAX)
            lstep_addresses_add(&fields.where.addresses, rig_new_route(bench).address);
        peer->id = invite.id;
        lstep_record_sign(&peer->record, &fields, &key.seed);
        stay_listed(bench, peer);
    }
}

static void introduce(rig *bench, visitor *from, const visitor *to)
{
    visitor_send(bench, from,
                 (lstep_service_message){.type = LSTEP_SERVICE_INTRODUCE,
                                         .key = to->credentials.public_key});
    if (!bench->answer.size)
        bench_fail("an introduction was not passed on");
}

static void join(rig *bench, listed_peer *host)
{
    visitor guest;
    const lstep_visit visit = {.id = host->id, .wants_records = true, .wants_account = true};
    if (!visitor_connect(bench, &guest, rig_new_route(bench)) ||
        visitor_visit(bench, &guest, visit).record_count != LSTEP_LISTED_MAX)
        bench_fail("a joiner did not find its match");
    introduce(bench, &guest, &host->link);
    introduce(bench, &host->link, &guest);
    visitor_send(bench, &guest, (lstep_service_message){.type = LSTEP_SERVICE_GOODBYE});
}

static void print_rate(rig *bench, const char *name, double count)
{
    print_figure(name, count * 1e9 / bench->busy_ns, "a second", NO_TARGET);
    bench->busy_ns = 0;
}

void measure_capacity(rig *bench)
{
    listed_peer *peers = bench_alloc(LIVE_PEERS, sizeof *peers);
    add_idle_matches(bench);
    for (size_t i = 0; i < LIVE_PEERS; i += LSTEP_LISTED_MAX)
        list_match(bench, &peers[i]);
    if (lstep_service_count(bench->service)->records != (uint64_t)MATCHES * LSTEP_LISTED_MAX)
        bench_fail("the service has lost records");
    print_rate(bench, "new matches of three listed peers", LIVE_MATCHES);

    for (size_t i = 0; i < (size_t)VISIT_ROUNDS * LIVE_PEERS; i++)
        stay_listed(bench, &peers[i % LIVE_PEERS]);
    print_rate(bench, "visits of listed peers", (double)VISIT_ROUNDS * LIVE_PEERS);

    for (size_t i = 0; i < JOINS; i++) {
        bench->outlet.now_us += JOIN_EVERY_US;
        join(bench, &peers[i % LIVE_MATCHES * LSTEP_LISTED_MAX]);
    }
    print_rate(bench, "joins", JOINS);

    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    const double megabytes = (double)usage.ru_maxrss * 1024 / 1e6;
    print_figure("memory with 100,000 matches", megabytes, "MB", MEGABYTES_MAX);
    free(peers);
}
