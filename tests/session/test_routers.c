/* Matches between homes: paths, failover and changing addresses, under the default timings. */
#include "session/homes.h"

static void start_in(sim_config config)
{
    world = sim_start(&config);
    run_ms(4000);
}

SCENARIOS(routers, a_match_outlives_its_host_whatever_the_routers, MIXES * 2)
{
    start_in(homes_in_mix(variant));
    const lstep_invite_info invite = invite_at(0);
    const uint64_t since_ms = now_ms();
    if (variant < MIXES)
        sim_crash(world, 0);
    else
        OK(sim_leave(world, 0));
    run_ms(4000);
    CHECK(longest_pause_ms(since_ms) <= 1500);
    check_nobody_missed(1, HOMES - 1);
    check_joins_by(invite.code);
    sim_settle(world);
}

SCENARIOS(routers, any_player_can_be_appointed, MIXES)
{
    start_in(homes_in_mix(variant));
    OK(lstep_appoint(at(0), id_of(HOMES - 1)));
    SOON(sim_coordinator(world) == HOMES - 1);
    run_ms(3000);
    check_nobody_missed(0, HOMES - 1);
    sim_settle(world);
}

SCENARIOS(routers, homes_that_preserve_ports_need_no_relay, 4)
{
    sim_config config = homes_of(variant % 2 ? SIM_NO_FIREWALL : SIM_PRESERVING);
    config.servers = variant / 2 ? SIM_SERVICE_ALONE : SIM_SERVICE_AND_RELAY;
    start_in(config);
    EQUAL(sim_relayed_bytes(world), 0);
    sim_crash(world, 0);
    run_ms(4000);
    check_nobody_missed(1, HOMES - 1);
    const int leader = sim_coordinator(world);
    for (int peer = 1; peer < HOMES; peer++)
        if (peer != leader)
            EQUAL(path_between(peer, leader), LSTEP_PATH_IPV4);
}

SCENARIO(routers, each_pair_takes_the_best_path_that_works)
{
    sim_config config = homes_of(SIM_PRESERVING);
    config.homes[1] = SIM_HOUSEMATE;
    config.homes[3] = SIM_SYMMETRIC;
    start_in(config);
    EQUAL(path_between(1, 0), LSTEP_PATH_LAN);
    EQUAL(path_between(2, 0), LSTEP_PATH_IPV4);
    EQUAL(path_between(3, 0), LSTEP_PATH_RELAYED);
    EQUAL(path_between(0, 3), LSTEP_PATH_RELAYED);
    CHECK(sim_allocation_count(world) <= 3);
}

SCENARIOS(routers, play_goes_on_within_a_second_of_a_new_address, MIXES *HOMES)
{
    start_in(homes_in_mix(variant));
    const uint64_t since_ms = now_ms();
    sim_move(world, (int)(variant / MIXES));
    run_ms(5000);
    CHECK(longest_pause_ms(since_ms) <= 1000);
    for (int peer = 0; peer < HOMES; peer++)
        EQUAL(sim_count(world, peer, LSTEP_EVENT_SNAPSHOT), 0);

    const int leader = sim_coordinator(world);
    const uint64_t crash_ms = now_ms();
    sim_crash(world, leader);
    run_ms(4000);
    CHECK(longest_pause_ms(crash_ms) <= 1500);
    sim_settle(world);
}

SCENARIOS(routers, a_deposed_coordinator_that_has_moved_finds_a_successor_that_has_too, 4)
{
    IN_MATCH(CLOCK_MODE, .peers = 4, .delay_ms = 10, .jitter_ms = 10, .session.absence_ms = 300);
    sim_partition(world, (int[]){2, 3}, 2);
    sim_isolate(world, 0);
    sim_move(world, 0);
    sim_move(world, 1);
    run_ms(2100 + 40 * variant);
    sim_heal(world);
    sim_isolate(world, 0);
    SOON(latest(2, LSTEP_EVENT_COORDINATOR));
    run_ms(500);
    sim_heal(world);
    sim_settle(world);
}

SCENARIOS(routers, a_router_may_forget_its_mappings, MIXES * 2)
{
    start_in(homes_in_mix(variant));
    const uint64_t since_ms = now_ms();
    sim_forget_mappings(world, variant < MIXES ? 0 : 2);
    run_ms(5000);
    CHECK(longest_pause_ms(since_ms) <= 1500);
    check_joins_by(invite_at(0).code);
    sim_settle(world);
}

SCENARIO(routers, the_successor_is_one_that_all_can_reach)
{
    sim_config config = homes_of(SIM_PRESERVING);
    config.servers = SIM_SERVICE_ALONE;
    config.peers = 5;
    world = sim_lobby(&config);
    sim_block(world, 1, 4);
    sim_block(world, 2, 3);
    sim_block(world, 1, 2);
    sim_block(world, 2, 4);
    sim_begin(world);
    run_ms(20000);
    sim_crash(world, 0);
    run_ms(4000);
    /* Peers 3 and 4 each miss one other, and peers 1 and 2 more. */
    CHECK(sim_coordinator(world) >= 3);
}

SCENARIO(routers, a_pair_with_no_direct_path_falls_back_on_the_relay)
{
    start_in(homes_of(SIM_PRESERVING));
    sim_block(world, 0, 3);
    SOON(path_between(3, 0) == LSTEP_PATH_RELAYED);
    sim_settle(world);
}

SCENARIOS(routers, nobody_sees_the_address_of_a_relay_only_peer, HOMES)
{
    const int hidden = (int)variant;
    sim_config config = homes_of(SIM_PUBLIC);
    config.relay_only = 1U << variant;
    start_in(config);
    for (int round = 0; round < 2; round++) {
        for (int peer = round; peer < HOMES; peer++) {
            if (peer == hidden || !sim_in_match(world, hidden))
                continue;
            const lstep_path_kind kind = path_between(peer, hidden);
            CHECK(kind == LSTEP_PATH_RELAYED || kind == LSTEP_PATH_NONE);
        }
        if (round == 0)
            sim_crash(world, 0);
        run_ms(4000);
    }
    check_nobody_missed(1, HOMES - 1);
    CHECK(sim_relayed_bytes(world) > 0);
}

SCENARIOS(routers, a_match_outlives_its_service, 2)
{
    start_in(homes_of(variant ? SIM_SYMMETRIC : SIM_PRESERVING));
    const lstep_invite_info invite = invite_at(0);
    sim_stop_service(world);
    run_ms(20000);
    const uint64_t since_ms = now_ms();
    sim_crash(world, 0);
    run_ms(4000);
    CHECK(longest_pause_ms(since_ms) <= 1500);
    check_nobody_missed(1, HOMES - 1);
    sim_start_service(world);
    WITHIN(30000, invite_at(sim_coordinator(world)).listed);
    check_joins_by(invite.code);
}

SCENARIO(routers, a_match_outlives_its_first_relay_credentials)
{
    sim_config config = homes_of(SIM_SYMMETRIC);
    config.account_life_s = 60;
    config.by_hand = SIM_COMMANDS;
    start_in(config);
    const uint64_t since_ms = now_ms();
    run_ms(700000);
    CHECK(longest_pause_ms(since_ms) <= 500);
    check_joins_by(invite_at(0).code);
}

SCENARIOS(routers, a_distant_relay_is_kept_to_the_address_that_answers, 4)
{
    sim_config config = homes_in_mix(MIXES - 1 - variant % 2);
    config.delay_ms = 320 + 130 * (variant / 2);
    config.by_hand = SIM_COMMANDS;
    start_in(config);
    const uint64_t since_ms = now_ms();
    run_ms(60000);
    CHECK(longest_pause_ms(since_ms) <= 1000);
}

SCENARIO(routers, a_match_outlives_a_restart_of_its_relay)
{
    start_in(homes_of(SIM_SYMMETRIC));
    sim_restart_relay(world);
    run_ms(8000);
    const uint64_t since_ms = now_ms();
    run_ms(2000);
    CHECK(longest_pause_ms(since_ms) <= 200);
    for (int peer = 0; peer < HOMES; peer++)
        CHECK(sim_in_match(world, peer));
}

SCENARIO(routers, the_code_of_a_dedicated_match_outlives_a_change_of_host)
{
    sim_config config = homes_of(SIM_PRESERVING);
    config.session.flags |= LSTEP_DEDICATED;
    start_in(config);
    const lstep_invite_info invite = invite_at(0);
    OK(lstep_transfer_host(at(0), id_of(1)));
    run_ms(5000);
    EQUAL(sim_coordinator(world), 1);
    check_joins_by(invite.code);
}
