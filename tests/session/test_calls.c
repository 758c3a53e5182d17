/* Configurations, null arguments and calls at the wrong time. */
#include "session/scenario.h"

static void add_machine(void)
{
    world = sim_create(&(sim_config){.seed = sim_seed()});
    sim_add_peer(world);
}

SCENARIO(calls, a_bad_configuration_is_refused_by_field_and_value)
{
    static const lstep_limits crowd = {.size = sizeof crowd, .peers_max = 1025};
    static const lstep_limits unsized = {0};
    static const struct {
        lstep_config config;
        lstep_result result;
        const char *words;
    } cases[] = {
        {{.flags = 1 << 12}, LSTEP_ERR_ARGUMENT, "flags*0x1000"},
        {{.port = 65536}, LSTEP_ERR_ARGUMENT, "port 65536"},
        {{.silence_ms = 19}, LSTEP_ERR_ARGUMENT, "silence_ms is 19*20 to 60000"},
        {{.simulated_loss_percent = 101}, LSTEP_ERR_ARGUMENT, "simulated_loss_percent is 101"},
        {{.simulated_jitter_ms = 10001}, LSTEP_ERR_ARGUMENT, "jitter of 10001"},
        {{.limits = &crowd}, LSTEP_ERR_ARGUMENT, "peers_max is 1025*1024"},
        {{.limits = &unsized}, LSTEP_ERR_ARGUMENT, "lstep_limits.size is 0"},
        {{.name = "red\x1B[31m"}, LSTEP_ERR_ARGUMENT, "name*red?[31m*control"},
        {{.game = "\xFF"}, LSTEP_ERR_ARGUMENT, "game*UTF-8"},
        {{.name = "0123456789012345678901234567890123456789012345678901234567890123"},
         LSTEP_ERR_TOO_BIG,
         "name*LSTEP_NAME_MAX, 63"},
        {{.identity_file = "key"}, LSTEP_ERR_ARGUMENT, "not both"}};
    add_machine();
    const lstep_config usual = *sim_options(world, 0);
    for (size_t i = 0; i < LSTEP_COUNT_OF(cases); i++) {
        lstep_config *config = sim_options(world, 0);
        *config = cases[i].config;
        config->size = usual.size;
        config->identity = usual.identity;
        config->allocator = usual.allocator;
        REFUSES(0, sim_open(world, 0), cases[i].result, cases[i].words);
        REFUSES(0, lstep_host(at(0)), LSTEP_ERR_STATE, cases[i].words);
        REFUSES(0, lstep_ready(at(0), 1), LSTEP_ERR_STATE, cases[i].words);
        CHECK(!lstep_poll(at(0)));
    }
}

SCENARIO(calls, structs_of_an_older_or_newer_size_work)
{
    IN_LOBBY(.peers = 2);
    lstep_match_info older = {.size = offsetof(lstep_match_info, match_id), .match_id = 7};
    OK(lstep_get_match(at(1), &older));
    CHECK(older.phase == LSTEP_PHASE_LOBBY && older.match_id == 7);
    struct {
        lstep_start_options options;
        uint64_t future;
    } newer = {{.size = sizeof newer}, 1};
    REFUSES(0, lstep_start(at(0), &newer.options), LSTEP_ERR_ARGUMENT, "does not have");
    newer.future = 0;
    newer.options.hint_peers_max = 129;
    REFUSES(0, lstep_start(at(0), &newer.options), LSTEP_ERR_ARGUMENT, "hint_peers_max");
    newer.options.hint_peers_max = 0;
    OK(lstep_start(at(0), &newer.options));
    REFUSES(0, lstep_get_match(at(0), NULL), LSTEP_ERR_ARGUMENT, "lstep_match_info is null");
    REFUSES(0, lstep_get_side(at(0), 128, NULL), LSTEP_ERR_ARGUMENT, "lstep_side_info is null");
    REFUSES(0, lstep_get_peer(at(0), 1, NULL), LSTEP_ERR_ARGUMENT, "lstep_peer_info is null");
    REFUSES(0, lstep_get_stats(at(0), &(lstep_stats){0}), LSTEP_ERR_ARGUMENT, "size is 0");
    REFUSES(0, lstep_bind(at(0), 0, 1), LSTEP_ERR_ARGUMENT, "0 is no ID");
    REFUSES(0, lstep_bind(at(0), LSTEP_ID_END, 1), LSTEP_ERR_ARGUMENT, "9007199254740992");
}

/* Every call that needs a live match. */
static void check_all_give(lstep_session *session, lstep_result wanted)
{
    const lstep_result results[] = {
        lstep_set_sides(session, NULL, 0),
        lstep_claim(session, 128),
        lstep_release(session, 128),
        lstep_set_settings(session, "", 0),
        lstep_set_peer_data(session, "", 0),
        lstep_ready(session, 1),
        lstep_start(session, NULL),
        lstep_loaded(session),
        lstep_kick(session, 1),
        lstep_finish(session),
        lstep_send(session, NULL, 0, "", 0),
        lstep_submit(session, &(lstep_command){.size = sizeof(lstep_command), .player = 128}, NULL),
        lstep_cancel(session, 1),
        lstep_end_turn(session, 128, 0),
        lstep_reopen_turn(session, 128, 0),
        lstep_pause(session, 1),
        lstep_set_speed(session, 100),
        lstep_appoint(session, 1),
        lstep_transfer_host(session, 1),
        lstep_continue(session),
        lstep_report_state(session, 0, "a", 0),
        lstep_give_snapshot(session, 0, "", 0)};
    for (size_t i = 0; i < LSTEP_COUNT_OF(results); i++)
        if (results[i] != wanted)
            check_failed(__FILE__, __LINE__, "call %zu gives %s", i, lstep_result_name(results[i]));
    CHECK(!lstep_pending(session, 0) && !lstep_derive_id(session));
    CHECK(lstep_turn_fraction(session) == 1);
}

Test(calls, a_null_session_is_an_error)
{
    check_all_give(NULL, LSTEP_ERR_ARGUMENT);
    const lstep_result results[] = {lstep_open(NULL, NULL),        lstep_host(NULL),
                                    lstep_join(NULL, ""),          lstep_leave(NULL),
                                    lstep_hold_turns(NULL, 1),     lstep_bind(NULL, 1, 1),
                                    lstep_find(NULL, 1, NULL),     lstep_unbind(NULL, 1),
                                    lstep_get_match(NULL, NULL),   lstep_get_side(NULL, 128, NULL),
                                    lstep_get_peer(NULL, 1, NULL), lstep_get_stats(NULL, NULL)};
    for (size_t i = 0; i < LSTEP_COUNT_OF(results); i++)
        GIVES(results[i], LSTEP_ERR_ARGUMENT);
    CHECK(!lstep_poll(NULL) && !lstep_wait(NULL, 0) && !lstep_port(NULL) && !lstep_self(NULL));
    CHECK(!lstep_coordinator(NULL) && !lstep_next_side(NULL, 0) && !lstep_next_peer(NULL, 0));
    CHECK(!lstep_resolve(NULL, LSTEP_ID_PROVISIONAL_MIN) && !lstep_turn_command(NULL, 0));
    SAYS(lstep_error(NULL), "no session");
    lstep_close(NULL);
}

SCENARIO(calls, are_refused_before_joining_and_after_the_end)
{
    IN_LOBBY(.peers = 1);
    OK(sim_open(world, sim_add_peer(world)));
    CHECK(!*lstep_error(at(1)) && !lstep_port(at(1)) && !lstep_poll(at(1)));
    check_all_give(at(1), LSTEP_ERR_STATE);
    REFUSES(1, lstep_leave(at(1)), LSTEP_ERR_STATE, "no match");
    REFUSES(1, lstep_join(at(1), NULL), LSTEP_ERR_ARGUMENT, "null");
    OK(lstep_join(at(1), sim_address(world, 0)));
    check_all_give(at(1), LSTEP_ERR_STATE);
    CHECK(!lstep_self(at(1)) && match_at(1).phase == LSTEP_PHASE_NONE);
    SOON(match_at(1).peer_count == 2);
    OK(lstep_kick(at(0), id_of(1)));
    ENDS(1, LSTEP_ERR_KICKED, "kicked");
    check_all_give(at(1), LSTEP_ERR_STATE);
    CHECK(!lstep_poll(at(1)));
    REFUSES(1, lstep_join(at(1), sim_address(world, 0)), LSTEP_ERR_STATE, "open another");
}

Test(calls, every_result_has_a_name)
{
    for (int result = LSTEP_ERR_ARGUMENT; result <= LSTEP_ERR_DAMAGED; result++)
        SAYS(lstep_result_name((lstep_result)result), "LSTEP_ERR_");
    CHECK(!strcmp(lstep_result_name(LSTEP_ERR_FULL), "LSTEP_ERR_FULL"));
    CHECK(lstep_result_name((lstep_result)31) && !strcmp(lstep_version(), LSTEP_VERSION));
}

SCENARIO(calls, the_simulated_network_can_change_mid_match)
{
    IN_MATCH(CLOCK_MODE, .peers = 2, .delay_ms = 10);
    REFUSES(1, lstep_simulate_network(at(1), 0, 0, 101), LSTEP_ERR_ARGUMENT, "over 100");
    OK(lstep_simulate_network(at(1), 200, 0, 0));
    run_ms(5000);
    BETWEEN(stats_at(1).round_trip_us / 1000, 200, 240);
    OK(lstep_simulate_network(at(1), 0, 0, 0));
    run_ms(5000);
    BETWEEN(stats_at(1).round_trip_us / 1000, 19, 40);
    sim_settle(world);
}
