/* A joiner whose source sends it something wrong, once. */
#include "session/scenario.h"
#include "wire/packets.h"

typedef enum harm { CUT_SHORT, LARGER, SMALLER, OTHER_HASH, OTHER_PEER } harm;

typedef struct damage {
    lstep_packet_type type;
    harm harm;
    const char *words;
} damage;

static const damage *due;
static lstep_buffer damaged;

static void do_harm(lstep_packet *packet, harm kind)
{
    if (packet->type == LSTEP_PACKET_OFFER) {
        packet->offer.state.size -= kind == CUT_SHORT;
        packet->offer.size += kind == LARGER ? 1U << 30 : 0;
        packet->offer.digest.bytes[0] ^= kind == OTHER_HASH;
    } else if (packet->type == LSTEP_PACKET_CHUNK) {
        packet->chunk.bytes.size -= kind == CUT_SHORT;
        packet->chunk.size -= kind == SMALLER;
    } else if (packet->type == LSTEP_PACKET_WELCOME) {
        packet->welcome.state.size -= kind == CUT_SHORT;
        packet->welcome.peer -= kind == OTHER_PEER;
    } else {
        packet->compressed.size -= kind == SMALLER;
    }
}

static bool tamper(void *unused, sim_message *message)
{
    (void)unused;
    lstep_parser parser = {0};
    lstep_packet packet;
    OK(lstep_packet_decode(&parser, message->bytes, &packet));
    if (due && packet.type == due->type) {
        do_harm(&packet, due->harm);
        CHECK(lstep_packet_encode(&damaged, &packet));
        message->bytes = lstep_buffer_bytes(&damaged);
        due = NULL;
    }
    lstep_parser_free(&parser);
    return true;
}

static int join_with(const damage *what)
{
    IN_MATCH(.peers = 2, .by_hand = SIM_COMMANDS, .snapshot_bytes = 100000, CLOCK_MODE,
             .session.flags = what->type == LSTEP_PACKET_COMPRESSED ? 0 : LSTEP_SNAPSHOTS);
    for (int i = 0; i < 3; i++)
        OK(submit_bytes(0, 128, 16000, 0));
    run_ms(500);
    due = what;
    sim_set_tap(world, tamper, NULL);
    const int joiner = sim_add_joiner(world, LSTEP_OBSERVER);
    SOON(!due);
    lstep_buffer_free(&damaged);
    return joiner;
}

SCENARIOS(damage, a_bad_snapshot_or_log_is_thrown_away_and_fetched_again, 6)
{
    static const damage cases[] = {{LSTEP_PACKET_OFFER, LARGER, "over snapshot_bytes_max"},
                                   {LSTEP_PACKET_OFFER, CUT_SHORT, "malformed"},
                                   {LSTEP_PACKET_OFFER, OTHER_HASH, NULL},
                                   {LSTEP_PACKET_CHUNK, SMALLER, "stated size"},
                                   {LSTEP_PACKET_CHUNK, CUT_SHORT, "stated size"},
                                   {LSTEP_PACKET_COMPRESSED, SMALLER, NULL}};
    const int joiner = join_with(&cases[variant]);
    sim_settle(world);
    CHECK(sim_in_match(world, joiner));
    CHECK(!cases[variant].words || has_logged(joiner, cases[variant].words));
}

SCENARIOS(damage, a_bad_welcome_ends_the_join_with_the_reason, 2)
{
    static const damage cases[] = {{LSTEP_PACKET_WELCOME, CUT_SHORT, "malformed"},
                                   {LSTEP_PACKET_WELCOME, OTHER_PEER, "for another peer"}};
    const int joiner = join_with(&cases[variant]);
    ENDS(joiner, LSTEP_ERR_PROTOCOL, cases[variant].words);
    sim_settle(world);
}
