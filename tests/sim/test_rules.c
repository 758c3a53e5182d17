/* Rules of the protocol that random matches do not reach. */
#include "session/scenario.h"
#include "wire/entries.h"
#include "wire/packets.h"

/* Keeps an epoch's first entry, and all after it, from one follower. */
typedef struct censor {
    lstep_parser parser;
    lstep_decoder decoder;
    lstep_buffer bytes;
    uint64_t epoch_index;
    uint64_t acknowledged;
} censor;

static bool begins_epoch(censor *self, lstep_bytes bytes)
{
    lstep_entry entry;
    OK(lstep_entry_decode(&self->decoder, bytes, &entry));
    return entry.type == LSTEP_ENTRY_EPOCH;
}

static bool withhold_epoch(void *user, sim_message *message)
{
    censor *self = user;
    lstep_packet packet;
    OK(lstep_packet_decode(&self->parser, message->bytes, &packet));
    lstep_flow *flow = &packet.flow;
    if (packet.type == LSTEP_PACKET_UP && message->from == 2 && message->to == 1)
        self->acknowledged = flow->ack;
    if (packet.type != LSTEP_PACKET_DOWN || message->from != 1 || message->to != 2)
        return true;
    lstep_queue kept = lstep_queue_make(NULL, flow->first);
    for (uint64_t index = flow->first; index < flow->first + flow->count; index++) {
        const lstep_bytes entry = lstep_flow_next(flow);
        if (begins_epoch(self, entry))
            self->epoch_index = index;
        if (!self->epoch_index || index < self->epoch_index)
            CHECK(lstep_queue_push(&kept, 0, NULL, 0, entry));
    }
    flow->source = &kept;
    flow->count = lstep_queue_count(&kept);
    CHECK(lstep_packet_encode(&self->bytes, &packet));
    message->bytes = lstep_buffer_bytes(&self->bytes);
    lstep_queue_free(&kept);
    return true;
}

/* A third log with a later epoch could still win an election, and undo it. */
SCENARIO(rules, an_older_epochs_entry_is_not_committed_by_a_quorum_alone)
{
    enum { OBSERVER = 3 };
    IN_MATCH(.peers = 3, .observers = 1, .by_hand = SIM_COMMANDS, .start.turn_us = 20000,
             CLOCK_MODE);
    run_ms(2000);
    sim_fade(world, 0, 1);
    sim_cut(world, 1, 0);
    run_ms(90);
    sim_crash(world, 0);
    run_ms(100);
    const uint64_t uncommitted_end = sim_next_turn(world, 1);
    CHECK(sim_next_turn(world, 2) + 2 < uncommitted_end);

    censor tap = {0};
    sim_set_tap(world, withhold_epoch, &tap);
    SOON(tap.epoch_index && tap.acknowledged + 1 == tap.epoch_index);
    run_ms(500);
    CHECK(has_logged(1, "by election"));
    CHECK(sim_next_turn(world, OBSERVER) < uncommitted_end);

    sim_set_tap(world, NULL, NULL);
    SOON(sim_next_turn(world, OBSERVER) > uncommitted_end);
    lstep_parser_free(&tap.parser);
    lstep_decoder_free(&tap.decoder);
    lstep_buffer_free(&tap.bytes);
}

/* The others may have turned to a candidate, and a turn that one of them ran would be lost. */
SCENARIO(rules, a_coordinator_that_wakes_seals_nothing_until_a_quorum_answers)
{
    IN_MATCH(.peers = 3, .by_hand = SIM_COMMANDS, CLOCK_MODE);
    run_ms(2000);
    sim_freeze(world, 0, 400);
    run_ms(390);
    sim_cut(world, SIM_EVERYONE, 0);
    const uint64_t turn = sim_next_turn(world, 1);
    run_ms(150);
    EQUAL(sim_next_turn(world, 1), turn);
    sim_heal(world);
    SOON(sim_next_turn(world, 1) > turn + 10);
}

SCENARIO(rules, a_hand_over_passes_on_the_commands_of_a_player_that_has_left)
{
    IN_MATCH(.peers = 3, .by_hand = MANUAL);
    run_ms(1500);
    create(1, 129, 1);
    end_turn(1, 129);
    OK(sim_leave(world, 1));
    ENDS(1, LSTEP_OK, "left");
    OK(lstep_appoint(at(0), id_of(2)));
    run_ms(1500);
    end_turn(0, 128);
    end_turn(2, 130);
    SOON(command_at(2, 129, 0).command);
}

static bool keep_followers_away(void *ballot, sim_message *message)
{
    lstep_parser parser = {0};
    lstep_packet packet;
    OK(lstep_packet_decode(&parser, message->bytes, &packet));
    if (packet.type == LSTEP_PACKET_REQUEST_VOTE && message->from == 1)
        *(lstep_packet *)ballot = packet;
    lstep_parser_free(&parser);
    return message->to != 1 ||
           (packet.type != LSTEP_PACKET_FOLLOW && packet.type != LSTEP_PACKET_UP);
}

SCENARIOS(rules, a_new_coordinator_with_no_followers_makes_way_sooner_for_a_rival, 2)
{
    lstep_packet request = {0};
    lstep_buffer bytes = {0};
    IN_MATCH(CLOCK_MODE, .peers = 4, .delay_ms = 400);
    run_ms(3000);
    sim_set_tap(world, keep_followers_away, &request);
    sim_crash(world, 0);
    WITHIN(10000, has_logged(1, "coordinates"));
    const uint64_t since_ms = now_ms();
    request.envelope.from = id_of(2);
    request.envelope.to = id_of(1);
    request.ballot = lstep_epoch_make(lstep_epoch_count(request.ballot) + 1, id_of(2));
    CHECK(lstep_packet_encode(&bytes, &request));
    if (variant)
        CHECK(
            sim_inject(world, &(sim_message){2, 1, LSTEP_LANE_QUICK, lstep_buffer_bytes(&bytes)}));
    WITHIN(10000, has_logged(1, "stops coordinating"));
    BETWEEN(now_ms() - since_ms, variant ? 1500 : 3500, variant ? 3000 : 6000);
    sim_set_tap(world, NULL, NULL);
    lstep_buffer_free(&bytes);
}
