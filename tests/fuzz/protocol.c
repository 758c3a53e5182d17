/* A simulated match of three honest peers, and a stranger, observer or player that the input
 * drives. Its fields are mostly near their true values, as random ones never pass the first check.
 * The honest peers must keep their sides, their coordinator, one history and a small heap, and go
 * on. */
#include "protocol/rogue.h"

#include <stdio.h>
#include <stdlib.h>

enum { HONEST = 3, SPARE_SIDE = 131, HEAP_BYTES_MAX = 8 << 20, TIME_US_MAX = 5000000 };

#define REQUIRE(holds)                                                                             \
    ((holds) ? (void)0 : ((void)fprintf(stderr, "broken: %s\n", #holds), abort()))

static lstep_bytes input;
static const uint8_t filler[20000];

static uint8_t byte(void)
{
    if (!input.size)
        return 0;
    input.size--;
    return *input.data++;
}

static uint64_t near(uint64_t truth)
{
    const uint8_t choice = byte();
    if (choice < 176)
        return truth;
    if (choice < 224)
        return truth + choice % 8 - 3;
    if (choice < 248)
        return choice - 224U;
    return (UINT64_C(1) << byte() % 64) - choice % 2;
}

static lstep_bytes some_input(void)
{
    const uint8_t wanted = byte() % 32;
    const lstep_bytes taken = {input.data, lstep_min(wanted, input.size)};
    input = (lstep_bytes){input.data + taken.size, input.size - taken.size};
    return taken;
}

static lstep_bytes some_filler(void)
{
    return (lstep_bytes){filler, lstep_min(near(4), sizeof filler)};
}

static lstep_player some_side(void)
{
    return LSTEP_PLAYER_PLAYABLE_MIN + (lstep_player)(near(SPARE_SIDE - 128) % 384);
}

static uint64_t some_epoch(const rogue *villain)
{
    const uint64_t epoch = lstep_match_log_end(&villain->match).epoch;
    return byte() % 2 ? near(epoch)
                      : lstep_epoch_make(near(lstep_epoch_count(epoch) + 1), villain->self);
}

static lstep_request some_request(const rogue *villain)
{
    static const lstep_side sides[] = {{128, LSTEP_SIDE_AI}, {140, 0}, {140, 0}};
    lstep_request request = {.type = byte() % LSTEP_REQUEST_TYPES, .sides = sides};
    const bool for_side =
        request.type == LSTEP_REQUEST_CLAIM || request.type == LSTEP_REQUEST_RELEASE;
    request.value = near(for_side ? SPARE_SIDE : villain->match.round);
    request.bytes = some_filler();
    request.side_count = byte() % 4;
    return request;
}

static void post_item(rogue *villain)
{
    const lstep_item_type type = byte() % LSTEP_ITEM_TYPES;
    lstep_report report = {.section_count = 1, .sections = {{"board", 1}}};
    const lstep_id refs[2] = {0, near(1) % LSTEP_ID_END};
    const lstep_peer receivers[2] = {byte() % 6, byte() % 6};
    lstep_item item = {.head = rogue_head(villain, type, some_side()),
                       .refs = refs,
                       .receivers = receivers,
                       .counts = refs,
                       .report = &report};
    if (type == LSTEP_ITEM_REQUEST) {
        item.head.number = ++villain->requests;
        item.request = some_request(villain);
    } else if (type == LSTEP_ITEM_REPORT || type == LSTEP_ITEM_DIGEST) {
        item.head.number = villain->match.round;
        item.head.turn--;
    }
    item.head.number = near(item.head.number);
    item.head.generation = near(item.head.generation);
    item.head.turn = near(item.head.turn);
    item.bytes = some_filler();
    item.create_count = (uint32_t)near(1);
    item.ref_count = item.receiver_count = byte() % 3;
    lstep_forward_ref forward = {.ticket = near(item.head.number - 1)};
    forward.offset = (uint32_t)near(0);
    forward.player = some_side();
    item.forward_refs = &forward;
    item.forward_count = byte() % 2;
    if (byte() % 4 == 3)
        rogue_hint(villain, byte() % HONEST, &item);
    else
        rogue_post(villain, &item);
}

static lstep_log_end some_log_end(const rogue *villain)
{
    const uint64_t epoch = near(lstep_match_log_end(&villain->match).epoch);
    return (lstep_log_end){epoch, near(villain->match.index)};
}

static lstep_bytes some_addresses(void)
{
    static lstep_packed_addresses packed;
    lstep_address address =
        lstep_ipv4_address(UINT32_C(0x0A000000) + byte() % 5, 40000 + byte() % 5);
    address.kind = LSTEP_ADDRESS_LOCAL + byte() % 3;
    return lstep_addresses_pack(&address, byte() % 2, &packed);
}

static lstep_flow some_flow(const rogue *villain, uint32_t token, uint8_t bits)
{
    lstep_flow flow = {.token = token, .serial = bits & 4, .gap = bits & 8, .loss = bits / 4};
    flow.ack = near(villain->match.index);
    flow.first = flow.commit_index = near(1);
    flow.stamp_us = flow.echo_us = (uint32_t)near(villain->stamp_heard);
    return flow;
}

static void fill_transfer(lstep_packet *packet, uint32_t token, lstep_log_end end, uint8_t bits)
{
    const uint64_t size = near(0);
    const lstep_bytes bytes = some_filler();
    const bool flag = bits & 1;
    switch (packet->type) {
    case LSTEP_PACKET_COMPRESSED:
        packet->compressed = (lstep_compressed_packet){size, bytes};
        break;
    case LSTEP_PACKET_FETCH:
        packet->fetch = (lstep_fetch_packet){token, end.index, size};
        break;
    case LSTEP_PACKET_OFFER:
        packet->offer = (lstep_offer_packet){token, size, bytes, {{bits}}};
        break;
    case LSTEP_PACKET_PULL:
        packet->pull = (lstep_pull_packet){token, (lstep_cargo)flag, {{0}}, size, size / 2};
        break;
    case LSTEP_PACKET_LACK:
    case LSTEP_PACKET_STOP:
        packet->token = token;
        break;
    case LSTEP_PACKET_STATUS:
        packet->status = (lstep_status_packet){.round = (uint32_t)near(1),
                                               .next_turn = size,
                                               .snapshot = {end.index, near(1)},
                                               .is_fetching = flag,
                                               .held_index = end.index,
                                               .held_bytes = size,
                                               .content_bytes_missing = (uint32_t)size};
        break;
    case LSTEP_PACKET_CHUNK:
        packet->chunk = (lstep_chunk_packet){token, size, bytes};
        break;
    default:
        break;
    }
}

static void fill_packet(const rogue *villain, lstep_packet *packet, uint8_t bits)
{
    const uint32_t token =
        (uint32_t)near(bits & 2 ? villain->last_token : villain->token + (bits >> 7U));
    const lstep_peer peer = (lstep_peer)near(villain->self);
    const uint64_t epoch = some_epoch(villain);
    const lstep_log_end end = some_log_end(villain);
    const uint64_t size = near(0);
    const lstep_result result = byte() % (LSTEP_ERR_DESYNC + 1);
    const lstep_bytes bytes = some_filler();
    const bool flag = bits & 1;
    switch (packet->type) {
    case LSTEP_PACKET_JOIN:
        packet->join = (lstep_join_packet){.version = (uint32_t)near(LSTEP_PROTOCOL_VERSION),
                                           .profile = {.observer = flag, .run = bits}};
        break;
    case LSTEP_PACKET_REFUSE:
        packet->refuse = (lstep_refuse_packet){result, bytes};
        break;
    case LSTEP_PACKET_WELCOME:
        packet->welcome = (lstep_welcome_packet){peer, bytes};
        break;
    case LSTEP_PACKET_DOWN:
    case LSTEP_PACKET_UP:
        packet->flow = some_flow(villain, token, bits);
        break;
    case LSTEP_PACKET_FORWARD:
        packet->forward = (lstep_forward_packet){.token = token, .index = size, .bytes = bytes};
        break;
    case LSTEP_PACKET_RECEIPT:
        packet->receipt = (lstep_receipt_packet){token, near(1)};
        break;
    case LSTEP_PACKET_DELIVERED:
        packet->delivered = (lstep_delivered_packet){near(1), flag};
        break;
    case LSTEP_PACKET_ADDRESSES:
        packet->addresses = some_addresses();
        break;
    case LSTEP_PACKET_REACH:
        packet->reach =
            (lstep_reach_packet){(lstep_peer)near(villain->match.next_peer), (uint32_t)size};
        break;
    case LSTEP_PACKET_INTRODUCE:
        packet->introduce =
            (lstep_introduce_packet){peer, {token, flag, bits & 2, bits & 4, some_addresses()}};
        break;
    case LSTEP_PACKET_INVITE_KEY:
        packet->invite_key.id.bytes[0] = flag;
        break;
    case LSTEP_PACKET_FOLLOW:
        packet->follow = (lstep_follow_packet){token, epoch, end, flag};
        break;
    case LSTEP_PACKET_SYNC:
        packet->sync = (lstep_sync_packet){
            token, epoch, byte() % (LSTEP_SYNC_RESTART + 1), {.first_index = end.index}};
        break;
    case LSTEP_PACKET_PRE_VOTE:
        packet->pre_vote = (lstep_pre_vote_packet){token, flag, byte() % 2};
        break;
    case LSTEP_PACKET_COORDINATOR:
        packet->coordinator = (lstep_coordinator_packet){
            .epoch = epoch, .parent = villain->match.lineage, .unasked = flag, .peer = peer};
        break;
    case LSTEP_PACKET_REQUEST_VOTE:
        packet->ballot = epoch;
        break;
    case LSTEP_PACKET_VOTE:
        packet->vote = (lstep_vote_packet){token, epoch, end, flag};
        break;
    case LSTEP_PACKET_REMOVED:
        packet->removed = (lstep_removed_packet){result, end.index};
        break;
    case LSTEP_PACKET_DEFER:
        packet->defer_ms = byte();
        break;
    case LSTEP_PACKET_HINT:
        packet->flow = (lstep_flow){.first = 1};
        break;
    case LSTEP_PACKET_REPORT_WANTED:
        packet->turn = size % LSTEP_ID_END;
        break;
    default:
        fill_transfer(packet, token, end, bits);
        break;
    }
}

/* To one peer, or to all if `to` is HONEST. */
static void send_packet(rogue *villain, int to)
{
    /* Half are those of an election, where most is at stake. */
    const uint8_t kind = byte();
    lstep_packet packet = {.type = kind < 128 ? kind % LSTEP_PACKET_TYPES
                                              : LSTEP_PACKET_FOLLOW + kind % 7U};
    const uint8_t bits = byte();
    packet.envelope.from = (lstep_peer)near(villain->self);
    packet.envelope.lineage = bits >> 2 == 63 ? 1 : villain->match.lineage;
    fill_packet(villain, &packet, bits);
    for (int peer = 0; peer < HONEST; peer++)
        if (to == peer || to == HONEST)
            rogue_send(villain, peer, packet);
}

static void misbehave(rogue *villain)
{
    const uint8_t choice = byte();
    const int to = choice / 16 % HONEST;
    switch (choice % 16) {
    case 0:
        rogue_send_bytes(villain, to, some_input());
        break;
    case 1:
        rogue_send_entry(villain, to, (uint32_t)near(2), &(lstep_entry){.type = LSTEP_ENTRY_TURN});
        break;
    case 2:
        villain->source = to;
        if (!villain->self || villain->refusal.result)
            (void)rogue_join(villain, byte() % 2);
        else
            rogue_follow(villain);
        break;
    case 3:
    case 4:
    case 5:
        rogue_run_ms(villain, 1 + byte() / 2U);
        break;
    default:
        if (choice % 2)
            post_item(villain);
        else
            send_packet(villain, choice / 16 % (HONEST + 1));
    }
}

static void watch(void *world, int peer, lstep_session *session, const lstep_event *event)
{
    (void)peer;
    REQUIRE(event->type != LSTEP_EVENT_ENDED && event->type != LSTEP_EVENT_CUT_OFF);
    REQUIRE(lstep_coordinator(session) <= HONEST);
    for (uint32_t i = 0; event->desync && i < event->desync->peer_count; i++)
        REQUIRE(sim_peer_with_id(world, event->desync->peers[i]) == SIM_NOBODY);
}

static lstep_match_info match_at_host(sim *world)
{
    lstep_match_info match = {.size = sizeof match};
    REQUIRE(lstep_get_match(sim_session(world, 0), &match) == LSTEP_OK);
    return match;
}

static void require_recovery(sim *world)
{
    SIM_RUN_UNTIL(world, match_at_host(world).peer_count == HONEST, SIM_PATIENCE_MS);
    const int host = sim_current_host(world);
    REQUIRE(match_at_host(world).peer_count == HONEST && host != SIM_NOBODY);
    if (match_at_host(world).phase == LSTEP_PHASE_LOBBY)
        sim_begin(world);
    REQUIRE(lstep_pause(sim_session(world, host), 0) == LSTEP_OK);
    sim_settle(world);
    for (int peer = 0; peer < HONEST; peer++) {
        REQUIRE(sim_side(world, peer) == LSTEP_PLAYER_PLAYABLE_MIN + peer);
        REQUIRE(sim_heap_of(world, peer)->peak_bytes < HEAP_BYTES_MAX);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    input = (lstep_bytes){data, size};
    const uint8_t setting = byte();
    sim *world = sim_lobby(
        &(sim_config){.seed = 1,
                      .peers = HONEST,
                      .spare_sides = 1,
                      .delay_ms = 5,
                      .start = {.mode = setting & 1, .turn_us = 50000, .turn_deadline_ms = 200},
                      .prediction.size = setting & 128 ? sizeof(lstep_prediction) : 0,
                      .session = {.flags = setting & 2 ? LSTEP_SNAPSHOTS : 0, .absence_ms = 300}});
    sim_listen(world, watch, world);
    if (setting & 12)
        sim_begin(world);
    rogue villain = rogue_make(world);
    /* So that the checker does not take its reports for false alarms. */
    sim_by_hand(world, HONEST, SIM_EVERYTHING);
    const int role = setting / 16 % 8;
    if (role > 0)
        REQUIRE(rogue_join(&villain, role == 1));
    if (role > 2)
        rogue_take_side(&villain, SPARE_SIDE);
    if (role > 2 && setting & 128)
        rogue_request(&villain, (lstep_request){.type = LSTEP_REQUEST_PREDICT,
                                                .value = LSTEP_PREDICTS_WITH_HINTS});
    for (int peer = 0; peer < HONEST; peer++)
        rogue_send(&villain, peer, (lstep_packet){.type = LSTEP_PACKET_PRE_VOTE});

    const uint64_t end_us = sim_now_us(world) + TIME_US_MAX;
    while (input.size && sim_now_us(world) < end_us)
        misbehave(&villain);
    rogue_run_ms(&villain, 100);
    rogue_free(&villain);
    require_recovery(world);
    sim_destroy(world);
    return 0;
}
