/* What a stranger or a dishonest member can and cannot do. */
#include "protocol/rogue.h"
#include "session/scenario.h"

enum { HONEST = 3, OWN_SIDE = 131 };

static rogue villain;
static const uint8_t filler[70000];

/* Three honest players in a running match, and a fourth peer played by hand. */
static void meet(lstep_mode mode, bool observer)
{
    IN_MATCH(.peers = HONEST, .spare_sides = 1, .by_hand = SIM_COMMANDS, .start.mode = mode,
             .start.turn_deadline_ms = 200, .session.absence_ms = 1000,
             LIMITS(.pending_commands_max = 50, .command_refs_max = 4));
    villain = rogue_make(world);
    CHECK(rogue_join(&villain, observer));
    if (!observer)
        rogue_take_side(&villain, OWN_SIDE);
    rogue_run_ms(&villain, 300);
    EQUAL(side_at(1, OWN_SIDE).peer, observer ? LSTEP_PEER_NONE : villain.self);
}

static void check_unharmed(void)
{
    rogue_run_ms(&villain, 1000);
    rogue_free(&villain);
    for (int peer = 0; peer < HONEST; peer++) {
        CHECK(sim_in_match(world, peer));
        EQUAL(sim_side(world, peer), 128 + peer);
        CHECK(lstep_coordinator(at(peer)) <= HONEST && match_at(peer).host <= HONEST);
    }
    sim_settle(world);
}

static void check_dropped(const char *words)
{
    rogue_run_ms(&villain, 300);
    CHECK(has_logged(0, "peer 4 is dropped for breaking the protocol"));
    CHECK(has_logged(0, words));
    EQUAL(villain.refusal.result, LSTEP_ERR_PROTOCOL);
    check_unharmed();
    EQUAL(match_at(2).peer_count, HONEST);
}

static void give_command(lstep_player player, size_t size)
{
    rogue_post(&villain, &(lstep_item){.head = rogue_head(&villain, LSTEP_ITEM_COMMAND, player),
                                       .bytes = {filler, size}});
}

SCENARIO(trust, a_peer_played_by_hand_can_command_its_own_side)
{
    meet(LSTEP_MODE_CLOCK, false);
    give_command(OWN_SIDE, 3);
    check_unharmed();
    EQUAL(command_at(1, OWN_SIDE, 0).command->payload_size, 3);
}

SCENARIOS(trust, a_peer_cannot_command_end_or_cancel_for_another_side, 12)
{
    const lstep_player victim = variant / 2 % 2 ? LSTEP_PLAYER_NEUTRAL : 129;
    meet(variant % 2, variant % 3 == 0);
    rogue_post(&villain, &(lstep_item){.head = rogue_head(&villain, variant / 4, victim)});
    check_dropped("a side that is not its own");
    CHECK(!command_at(1, victim, 0).command);
}

SCENARIO(trust, a_peer_has_no_say_for_a_side_that_it_has_lost)
{
    meet(LSTEP_MODE_CLOCK, false);
    const lstep_item late = {.head = rogue_head(&villain, LSTEP_ITEM_COMMAND, OWN_SIDE)};
    OK(lstep_release(at(0), OWN_SIDE));
    rogue_run_ms(&villain, 300);
    rogue_post(&villain, &late);
    check_unharmed();
    CHECK(!command_at(1, OWN_SIDE, 0).command);
}

SCENARIO(trust, a_peer_cannot_take_a_seat_or_do_what_the_host_does)
{
    static const lstep_side sides[] = {{200, 0}};
    static const lstep_request requests[] = {
        {LSTEP_REQUEST_RELEASE, .value = 129}, {LSTEP_REQUEST_CLAIM, .value = 129},
        {LSTEP_REQUEST_CLAIM, .value = 256},   {LSTEP_REQUEST_KICK, .value = 2},
        {LSTEP_REQUEST_APPOINT, .value = 4},   {LSTEP_REQUEST_HOST, .value = 4},
        {LSTEP_REQUEST_SPEED, .value = 1},     {LSTEP_REQUEST_SIDES, .sides = sides, 1},
        {LSTEP_REQUEST_FINISH, .value = 0},    {LSTEP_REQUEST_SETTINGS, .bytes = {filler, 1}}};
    meet(LSTEP_MODE_CLOCK, false);
    for (size_t i = 0; i < LSTEP_COUNT_OF(requests); i++)
        rogue_request(&villain, requests[i]);
    rogue_run_ms(&villain, 300);
    EQUAL(lstep_match_member(&villain.match, villain.self)->requests_done, villain.requests);
    check_unharmed();
    CHECK(match_at(1).speed_percent == 100 && !match_at(1).settings_size);
    CHECK(!side_at(1, 200).player && side_at(1, 256).state == LSTEP_SIDE_AUTOMATIC);
}

SCENARIO(trust, naming_a_members_key_or_number_does_not_make_a_peer_that_member)
{
    IN_MATCH(.peers = HONEST, CLOCK_MODE);
    lstep_join_packet fields = {.version = LSTEP_PROTOCOL_VERSION};
    const lstep_peer_info victim = peer_at(0, 1);
    memcpy(fields.profile.key.bytes, victim.key, sizeof victim.key);
    villain = rogue_make(world);
    CHECK(rogue_knock(&villain, fields));
    villain.self = victim.peer;
    rogue_follow(&villain);
    rogue_request(&villain, (lstep_request){.type = LSTEP_REQUEST_LEAVE});
    check_unharmed();
    EQUAL(turn_of_change(0, 129, LSTEP_SIDE_ABSENT, LSTEP_REASON_SILENT), LSTEP_TURN_NONE);
}

/* Claims to coordinate in every way that there is, and sends a turn under each likely token. */
static void pose_as_coordinator(int to, lstep_peer from, uint64_t epoch)
{
    lstep_command forged = {.player = OWN_SIDE, .ticket = 1};
    rogue_send(
        &villain, to,
        (lstep_packet){.type = LSTEP_PACKET_REQUEST_VOTE, .envelope.from = from, .ballot = epoch});
    rogue_send(&villain, to,
               (lstep_packet){.type = LSTEP_PACKET_COORDINATOR,
                              .envelope.from = from,
                              .coordinator = {.peer = villain.self, .epoch = epoch}});
    for (uint32_t token = 1; token < 12; token++) {
        rogue_send(&villain, to,
                   (lstep_packet){.type = LSTEP_PACKET_SYNC,
                                  .envelope.from = from,
                                  .sync = {.token = token, .epoch = epoch}});
        rogue_send_entry(&villain, to, token,
                         &(lstep_entry){.commands = &forged, .command_count = 1});
    }
}

static void dial_everyone(void)
{
    for (int peer = 0; peer < HONEST; peer++)
        rogue_send(&villain, peer, (lstep_packet){.type = LSTEP_PACKET_PRE_VOTE});
    rogue_run_ms(&villain, 100);
}

SCENARIOS(trust, a_peer_cannot_seal_a_turn, 4)
{
    meet(LSTEP_MODE_CLOCK, variant % 2);
    dial_everyone();
    OK(lstep_pause(at(0), 1));
    rogue_run_ms(&villain, 300);
    const size_t turns = turns_at(1);
    for (int peer = 0; peer < HONEST; peer++)
        pose_as_coordinator(peer, variant / 2 ? id_of(0) : villain.self,
                            lstep_epoch_make(9, villain.self));
    rogue_run_ms(&villain, 300);
    EQUAL(turns_at(1), turns);
    OK(lstep_pause(at(0), 0));
    check_unharmed();
    CHECK(!command_at(1, OWN_SIDE, 0).command && !command_at(2, OWN_SIDE, 0).command);
}

static void claim_a_higher_promise(uint64_t count)
{
    rogue_send(&villain, 0,
               (lstep_packet){.type = LSTEP_PACKET_FOLLOW,
                              .follow = {++villain.token, lstep_epoch_make(count, villain.self),
                                         lstep_match_log_end(&villain.match), false}});
}

SCENARIOS(trust, a_peer_cannot_unseat_the_coordinator_and_take_its_place, 2)
{
    meet(LSTEP_MODE_CLOCK, variant);
    dial_everyone();
    claim_a_higher_promise(5);
    for (uint64_t count = 9; count < 40; count++) {
        for (int peer = 0; peer < HONEST; peer++)
            pose_as_coordinator(peer, villain.self, lstep_epoch_make(count, villain.self));
        rogue_run_ms(&villain, 20);
    }
    EQUAL(villain.heard[LSTEP_PACKET_FOLLOW], 0);
    check_unharmed();
}

/* Also on a clock that is younger than one silence, as just after a boot. */
SCENARIOS(trust, a_coordinator_that_renews_its_epoch_goes_on_coordinating_and_is_not_cut_off, 2)
{
    IN_MATCH(.peers = HONEST, .session.silence_ms = variant ? 10000 : 0, CLOCK_MODE);
    villain = rogue_make(world);
    CHECK(rogue_join(&villain, false));
    rogue_run_ms(&villain, 3000);
    claim_a_higher_promise(5);
    rogue_run_ms(&villain, 400);
    CHECK(has_logged(0, "coordinates*by election") && !latest(0, LSTEP_EVENT_CUT_OFF));
    rogue_free(&villain);
}

SCENARIOS(trust, a_peer_cannot_send_another_away, 4)
{
    meet(LSTEP_MODE_CLOCK, variant % 2);
    dial_everyone();
    if (variant / 2)
        claim_a_higher_promise(5);
    for (int round = 0; round < 10; round++) {
        for (int peer = 0; peer < HONEST; peer++)
            rogue_send(&villain, peer,
                       (lstep_packet){.type = LSTEP_PACKET_REMOVED,
                                      .removed.end_reason = LSTEP_ERR_KICKED});
        rogue_run_ms(&villain, 10);
    }
    check_unharmed();
}

SCENARIOS(trust, a_peer_that_keeps_calling_for_elections_stalls_nobody_for_long, 2)
{
    meet(LSTEP_MODE_CLOCK, false);
    const size_t turns = turns_at(1);
    for (uint64_t round = 1; round <= 50 && !villain.refusal.result; round++) {
        claim_a_higher_promise(variant ? LSTEP_EPOCH_PART_MAX : 5 * round);
        rogue_run_ms(&villain, 200);
    }
    check_unharmed();
    CHECK(turns_at(1) > turns + 20);
    CHECK(lstep_coordinator(at(1)) == id_of(0));
}

SCENARIOS(trust, a_peer_that_breaks_the_protocol_is_dropped_with_the_reason, 10)
{
    static const char *const reasons[] = {
        "malformed packet",  "malformed item",      "16385 bytes*command_bytes_max",
        "command_refs_max",  "command_creates_max", "pending_commands_max",
        "message_bytes_max", "settings_bytes_max",  "too many requests",
        "player ID 512"};
    static const lstep_id refs[5];
    meet(LSTEP_MODE_CLOCK, false);
    const lstep_item_head head = rogue_head(&villain, LSTEP_ITEM_COMMAND, OWN_SIDE);
    const lstep_item items[] = {
        [2] = {.head = head, .bytes = {filler, 16385}},
        {.head = head, .refs = refs, .ref_count = 5},
        {.head = head, .create_count = 65537},
        [6] = {.head = {LSTEP_ITEM_MESSAGE, .number = 1}, .bytes = {filler, 4097}},
        {.head = {LSTEP_ITEM_REQUEST, .number = 4},
         .request = {LSTEP_REQUEST_SETTINGS, .bytes = {filler, 65537}}},
        {.head = {LSTEP_ITEM_REQUEST, .number = LSTEP_ID_END - 1},
         .request.type = LSTEP_REQUEST_READY},
        {.head = {LSTEP_ITEM_REQUEST, .number = 4},
         .request = {LSTEP_REQUEST_CLAIM, .value = 512}}};
    if (variant == 0)
        rogue_send_bytes(&villain, 0, (lstep_bytes){(const uint8_t *)"\xDD\xFF\xFF\xFF\xFF", 5});
    else if (variant == 1)
        rogue_post_bytes(&villain, (lstep_bytes){filler, 3});
    else if (variant != 5)
        rogue_post(&villain, &items[variant]);
    for (int i = 0; variant == 5 && i < 51; i++)
        give_command(OWN_SIDE, 1);
    check_dropped(reasons[variant]);
    ALL_SEE(OWN_SIDE, LSTEP_SIDE_OPEN, LSTEP_REASON_KICKED);
}

SCENARIOS(trust, a_flood_takes_bounded_memory, 4)
{
    meet(LSTEP_MODE_CLOCK, true);
    const size_t before = sim_heap_of(world, 0)->peak_bytes;
    lstep_report report = {.section_count = LSTEP_SECTIONS_MAX};
    for (int burst = 0; burst < 20; burst++) {
        for (int i = 0; i < 50; i++) {
            const lstep_item items[] = {
                {.head = {LSTEP_ITEM_REQUEST, .number = ++villain.requests},
                 .request = {LSTEP_REQUEST_SETTINGS, .bytes = {filler, 8000}}},
                {.head = {LSTEP_ITEM_MESSAGE, .number = (uint64_t)burst * 50 + (uint64_t)i + 1},
                 .peers_end = HONEST + 1,
                 .bytes = {filler, 4096}},
                {.head = {LSTEP_ITEM_DIGEST, .number = 1, .turn = villain.requests + 1000},
                 .report = &report}};
            if (variant < LSTEP_COUNT_OF(items))
                rogue_post(&villain, &items[variant]);
            else
                rogue_send(&villain, 0,
                           (lstep_packet){.type = LSTEP_PACKET_FETCH, .fetch.token = 1});
        }
        rogue_run_ms(&villain, 20);
    }
    BETWEEN(sim_heap_of(world, 0)->peak_bytes - before, 0, 16 << 20);
    check_unharmed();
}

SCENARIOS(trust, refused_requests_do_not_fill_everyones_log, 2)
{
    meet(LSTEP_MODE_CLOCK, true);
    const size_t before = sim_heap_of(world, 1)->peak_bytes;
    for (int tick = 0; tick < 1000; tick++) {
        rogue_request(&villain,
                      (lstep_request){variant ? LSTEP_REQUEST_PEER_DATA : LSTEP_REQUEST_SETTINGS,
                                      .bytes = {filler, variant ? LSTEP_PEER_DATA_MAX : 4000}});
        rogue_run_ms(&villain, 10);
    }
    BETWEEN(sim_heap_of(world, 1)->peak_bytes - before, 0, 256 << 10);
    check_unharmed();
}

SCENARIO(trust, false_reports_do_not_keep_every_game_making_snapshots)
{
    IN_MATCH(.peers = HONEST, .session.flags = LSTEP_SNAPSHOTS, CLOCK_MODE);
    villain = rogue_make(world);
    sim_by_hand(world, HONEST, SIM_REPORT);
    CHECK(rogue_join(&villain, true));
    rogue_run_ms(&villain, 500);
    for (int tick = 0; tick < 200; tick++) {
        const uint64_t named = lstep_match_member(&villain.match, villain.self)->desync_index;
        rogue_request(&villain, (lstep_request){LSTEP_REQUEST_REPAIRED, .value = named});
        rogue_post(&villain, &(lstep_item){.head = {LSTEP_ITEM_DIGEST, .number = 1, .turn = 1},
                                           .report = &(lstep_report){0}});
        rogue_run_ms(&villain, 50);
    }
    BETWEEN(sim_count(world, 1, LSTEP_EVENT_SNAPSHOT_WANTED), 1, 6);
    check_unharmed();
}

SCENARIOS(trust, an_observer_cannot_use_an_election_to_send_peers_away_or_coordinate, 2)
{
    meet(LSTEP_MODE_CLOCK, true);
    dial_everyone();
    sim_crash(world, 0);
    villain.token = 0;
    for (uint64_t count = 2; count < 100; count++) {
        for (int peer = 1; peer < HONEST; peer++)
            if (variant)
                pose_as_coordinator(peer, villain.self, lstep_epoch_make(count, villain.self));
            else
                rogue_send(&villain, peer, (lstep_packet){.type = LSTEP_PACKET_REMOVED});
        rogue_run_ms(&villain, 20);
    }
    rogue_free(&villain);
    CHECK(sim_in_match(world, 1) && sim_in_match(world, 2));
    EQUAL(villain.heard[LSTEP_PACKET_FOLLOW], 0);
    CHECK(latest(1, LSTEP_EVENT_COORDINATOR));
    sim_settle(world);
}

SCENARIOS(trust, a_strangers_nonsense_changes_nothing, 2)
{
    IN_MATCH(.peers = HONEST, EITHER_MODE);
    const size_t changes = sim_count(world, 1, LSTEP_EVENT_LOBBY);
    villain = rogue_make(world);
    for (int peer = 0; peer < 2; peer++) {
        for (lstep_packet_type type = LSTEP_PACKET_REFUSE; (int)type < LSTEP_PACKET_TYPES; type++)
            rogue_send(&villain, peer,
                       (lstep_packet){.type = type,
                                      .envelope.from = 3,
                                      .flow.first = type == LSTEP_PACKET_DOWN ||
                                                    type == LSTEP_PACKET_UP ||
                                                    type == LSTEP_PACKET_HINT});
        rogue_send_bytes(&villain, peer, (lstep_bytes){filler, variant ? 3 : 3000});
    }
    check_unharmed();
    CHECK(villain.links[0].raw->closed && villain.links[1].raw->closed);
    EQUAL(villain.links[0].raw->received.count, 0);
    EQUAL(sim_count(world, 1, LSTEP_EVENT_LOBBY), changes);
    lstep_stats stats = {.size = sizeof stats};
    OK(lstep_get_stats(at(0), &stats));
    EQUAL(stats.packets_dropped[LSTEP_DROP_OTHER_MATCH], LSTEP_PACKET_HINT - LSTEP_PACKET_FOLLOW);
    EQUAL(stats.packets_dropped[LSTEP_DROP_UNEXPECTED], LSTEP_PACKET_DEFER - LSTEP_PACKET_JOIN);
    EQUAL(stats.packets_dropped[LSTEP_DROP_MALFORMED], variant);
}

static void check_refused(int peer, lstep_result result, const char *words)
{
    ENDS(peer, result, words);
    NOTICES(peer, LSTEP_EVENT_REFUSED, result, words);
    EQUAL(sim_count(world, peer, LSTEP_EVENT_JOINED), 0);
}

/* Each refusal, from the coordinator and through a follower, in the lobby and mid-match. */
SCENARIOS(refusal, each_cause_has_its_own, 4)
{
    IN_LOBBY(.peers = 2, .session.game = "orbit 1.4", .session.password = "sesame",
             LIMITS(.peers_max = 2));
    if (variant / 2)
        sim_begin(world);
    const int through = (int)variant % 2;
    const int peer = sim_add_peer(world);
    OK(sim_join(world, peer, through));
    check_refused(peer, LSTEP_ERR_MATCH_FULL, "full*peers_max is 2");

    sim_options(world, peer)->game = "orbit 1.5";
    OK(sim_join(world, peer, through));
    check_refused(peer, LSTEP_ERR_GAME, "\"orbit 1.4\"*\"orbit 1.5\"");

    sim_options(world, peer)->password = variant % 2 ? "Sesame" : NULL;
    OK(sim_join(world, peer, through));
    check_refused(peer, LSTEP_ERR_PASSWORD, "password");

    villain = rogue_make(world);
    villain.source = through;
    CHECK(!rogue_knock(&villain, (lstep_join_packet){.version = 7}));
    GIVES(villain.refusal.result, LSTEP_ERR_VERSION);
    SAYS(villain.refusal.text, "version 2*version 7");
    rogue_free(&villain);
    EQUAL(match_at(0).peer_count, 2);
}

SCENARIO(refusal, a_full_match_still_takes_a_member_back)
{
    IN_MATCH(.peers = 3, LIMITS(.peers_max = 3));
    OK(sim_restart(world, 2));
    ALL_SEE(130, LSTEP_SIDE_CONTROLLED, LSTEP_REASON_RETURNED);
}

SCENARIO(refusal, the_coordinators_own_identity_cannot_join)
{
    IN_LOBBY(.peers = 2);
    const int twin = sim_add_peer(world);
    sim_options(world, twin)->identity = sim_options(world, 0)->identity;
    OK(sim_join(world, twin, 0));
    check_refused(twin, LSTEP_ERR_TAKEN, "same identity");
}

SCENARIO(refusal, a_join_that_nobody_answers_times_out)
{
    IN_LOBBY(.peers = 1, .session.join_ms = 700);
    const int peer = sim_add_joiner(world, 0);
    sim_isolate(world, 0);
    check_refused(peer, LSTEP_ERR_TIMEOUT, "nobody answered at 10.*700 ms");
}

SCENARIO(refusal, a_join_that_a_handshake_limit_keeps_out_names_it)
{
    IN_LOBBY(.peers = 1, .session.join_ms = 700, LIMITS(.handshakes_max = 1));
    villain = rogue_make(world);
    rogue_send(&villain, 0, (lstep_packet){.type = LSTEP_PACKET_PRE_VOTE});
    rogue_run_ms(&villain, 200);
    check_refused(sim_add_joiner(world, 0), LSTEP_ERR_TIMEOUT, "handshakes_max");
    rogue_free(&villain);
}

SCENARIOS(refusal, a_kicked_key_stays_out, 4)
{
    IN_LOBBY(.peers = 4, EITHER_MODE);
    if (variant)
        sim_begin(world);
    OK(lstep_kick(at(0), id_of(3)));
    ENDS(3, LSTEP_ERR_KICKED, "kicked");
    run_ms(500);
    if (variant == 2)
        sim_crash(world, 0);
    if (variant == 3)
        OK(lstep_finish(at(0)));
    run_ms(2000);
    OK(sim_join(world, 3, 2));
    check_refused(3, LSTEP_ERR_KICKED, "kicked");
    CHECK(peer_at(2, join(0)).peer);
}

SCENARIOS(joining, a_refused_joiner_that_stays_connected_holds_no_turn_up, 2)
{
    IN_MATCH(.peers = HONEST, .spare_sides = 1, .session.game = "orbit");
    villain = rogue_make(world);
    if (variant)
        CHECK(!rogue_join(&villain, false));
    else
        rogue_send(&villain, 0, (lstep_packet){.type = LSTEP_PACKET_PRE_VOTE});
    for (int i = 0; i < 20; i++) {
        const size_t turns = turns_at(1);
        WITHIN(450, turns_at(1) > turns);
    }
    EQUAL(match_at(0).peer_count, HONEST);
    check_unharmed();
}
