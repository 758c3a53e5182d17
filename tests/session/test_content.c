/* Maps and mods. The model game checks the bytes of every CONTENT event, and of all at START. */
#include "session/scenario.h"

static const uint32_t sizes[] = {700000, 10, 90000};
enum { TOTAL = 790010 };

static lstep_content_info content_at(int peer, uint32_t index)
{
    lstep_content_info info = {.size = sizeof info};
    (void)lstep_get_content(at(peer), index, &info);
    return info;
}

Test(content, is_named_by_blake2b_256)
{
    static const uint8_t of_abc[] = {0xBD, 0xDD, 0x81, 0x3C, 0x63, 0x42, 0x39, 0x72};
    lstep_content content;
    OK(lstep_name_content("abc", 3, &content));
    CHECK(content.byte_count == 3 && !memcmp(content.hash, of_abc, sizeof of_abc));
    GIVES(lstep_name_content(NULL, 3, &content), LSTEP_ERR_ARGUMENT);
}

SCENARIO(content, is_fetched_in_the_lobby_by_those_that_lack_it_with_progress_for_all_to_see)
{
    IN_LOBBY(.peers = 3, .delay_ms = 250, .line.down_kbit = 2000, .loss_percent = 2);
    sim_install_content(world, 2);
    OK(sim_set_content(world, 0, sizes, 3));
    WITHIN(20000,
           peer_at(2, 1).content_bytes_missing && peer_at(2, 1).content_bytes_missing < TOTAL);
    WITHIN(60000, sim_count(world, 1, LSTEP_EVENT_CONTENT) == 3);
    SOON(!peer_at(0, 1).content_bytes_missing && !peer_at(1, 2).content_bytes_missing);
    CHECK(latest(1, LSTEP_EVENT_CONTENT_PROGRESS) && !latest(2, LSTEP_EVENT_CONTENT));
    BETWEEN(stats_at(2).bytes_received, 1, 100000);
    /* Only the new item is asked for. */
    OK(sim_set_content(world, 0, (uint32_t[]){90000, 5}, 2));
    SOON(sim_count(world, 1, LSTEP_EVENT_CONTENT) == 4);
    EQUAL(sim_count(world, 1, LSTEP_EVENT_CONTENT_WANTED), 4);
    sim_begin(world);
}

SCENARIOS(content, a_late_joiner_gets_it_before_start_also_from_a_guest, 4)
{
    IN_LOBBY(.peers = 3, .delay_ms = 50, .line.down_kbit = 4000,
             .session.flags = variant % 2 ? LSTEP_SNAPSHOTS : 0, CLOCK_MODE);
    OK(sim_set_content(world, 0, sizes, 3));
    sim_begin(world);
    run_ms(2000);
    const int late = join(LSTEP_OBSERVER);
    SOON(content_at(late, 0).done_bytes);
    CHECK(!latest(late, LSTEP_EVENT_START));
    if (variant >= 2)
        sim_crash(world, 0);
    WITHIN(20000, turns_at(late));
    EQUAL(sim_count(world, late, LSTEP_EVENT_CONTENT), 3);
    EQUAL(content_at(late, 2).from == id_of(0), variant < 2);
    BETWEEN(stats_at(late).bytes_received, TOTAL, TOTAL * 14 / 10);
    sim_settle(world);
}

SCENARIO(content, nothing_moves_until_the_game_asks_and_a_damaged_copy_is_replaced)
{
    static const uint8_t zeros[10];
    IN_LOBBY(.peers = 2);
    sim_by_hand(world, 1, SIM_CONTENT);
    OK(sim_set_content(world, 0, sizes, 2));
    OK(lstep_start(at(0), NULL));
    run_ms(3000);
    BETWEEN(stats_at(1).bytes_received, 1, 30000);
    CHECK(!latest(1, LSTEP_EVENT_START) && !turns_at(0) && !side_at(1, 129).commandable);
    REFUSES(1, lstep_loaded(at(1)), LSTEP_ERR_STATE, "no START");
    EQUAL(peer_at(0, 1).content_bytes_missing, 700010);
    const lstep_content small = content_at(1, 1).content;
    const lstep_content large = content_at(1, 0).content;
    REFUSES(1, lstep_give_content(at(1), &small, zeros, 9), LSTEP_ERR_DAMAGED, "10 bytes*not 9");
    REFUSES(1, lstep_fetch_content(at(1), &(lstep_content){{1}, 10}), LSTEP_ERR_NOT_FOUND,
            "not listed");
    OK(lstep_give_content(at(1), &small, zeros, 10));
    REFUSES(1, lstep_fetch_content(at(1), &small), LSTEP_ERR_STATE, "answered");
    OK(lstep_fetch_content(at(1), &large));
    WITHIN(20000, turns_at(1));
    CHECK(has_logged(1, "copy of content*does not match"));
    CHECK(!memcmp(content_at(1, 1).bytes, content_at(0, 1).bytes, 10));
}

SCENARIO(content, bad_lists_are_refused)
{
    IN_LOBBY(.peers = 2, LIMITS(.content_bytes_max = 100));
    static const lstep_content many[LSTEP_CONTENT_MAX + 1];
    REFUSES(0, sim_set_content(world, 0, (uint32_t[]){60, 41}, 2), LSTEP_ERR_TOO_BIG,
            "101 bytes*content_bytes_max, 100");
    REFUSES(0, lstep_set_content(at(0), &(lstep_content){{1}, UINT64_C(1) << 32}, 1),
            LSTEP_ERR_TOO_BIG, "content_bytes_max");
    REFUSES(0, sim_set_content(world, 0, (uint32_t[]){6, 6}, 2), LSTEP_ERR_ARGUMENT,
            "item 1*twice");
    REFUSES(0, lstep_set_content(at(0), many, 1), LSTEP_ERR_ARGUMENT, "item 0*empty");
    REFUSES(0, lstep_set_content(at(0), many, LSTEP_CONTENT_MAX + 1), LSTEP_ERR_TOO_BIG,
            "LSTEP_CONTENT_MAX");
    REFUSES(0, lstep_set_content(at(0), NULL, 1), LSTEP_ERR_ARGUMENT, "null");
    REFUSES(1, sim_set_content(world, 1, (uint32_t[]){6}, 1), LSTEP_ERR_NOT_HOST, "content");
    sim_begin(world);
    REFUSES(0, lstep_set_content(at(0), NULL, 0), LSTEP_ERR_STATE, "started");
}

/* The match is finished, the peer leaves, or it is kicked. */
SCENARIOS(content, a_peer_that_waits_for_it_is_not_stuck_when_its_match_ends, 3)
{
    IN_LOBBY(.peers = 2, .observers = 1, .session.flags = LSTEP_SNAPSHOTS,
             .session.snapshot_turns = 5, CLOCK_MODE);
    sim_by_hand(world, 2, SIM_CONTENT);
    OK(sim_set_content(world, 0, sizes + 1, 1));
    OK(lstep_start(at(0), &(lstep_start_options){.size = sizeof(lstep_start_options),
                                                 .mode = LSTEP_MODE_CLOCK}));
    SOON(turns_at(0) > 20);
    if (variant) {
        OK(variant == 1 ? sim_leave(world, 2) : lstep_kick(at(0), id_of(2)));
        ENDS(2, variant == 1 ? LSTEP_OK : LSTEP_ERR_KICKED, "");
        CHECK(!latest(2, LSTEP_EVENT_START));
        return;
    }
    OK(lstep_finish(at(0)));
    SOON(match_at(2).phase == LSTEP_PHASE_LOBBY);
    CHECK(!latest(2, LSTEP_EVENT_START) && !turns_at(2));
    OK(lstep_set_content(at(0), NULL, 0));
    run_ms(2000);
    sim_begin(world);
    sim_settle(world);
}

/* Only the host and the one guest that has loaded vote, as in a duel. Or all are in the lobby. */
SCENARIOS(content, those_that_fetch_it_continue_as_one_match_when_the_host_is_lost, 2)
{
    IN_LOBBY(.peers = 4, .delay_ms = 50, .line.down_kbit = 2000, CLOCK_MODE);
    sim_install_content(world, 1);
    OK(sim_set_content(world, 0, sizes, 3));
    if (!variant)
        OK(lstep_start(at(0), &(lstep_start_options){.size = sizeof(lstep_start_options),
                                                     .mode = LSTEP_MODE_CLOCK}));
    run_ms(1500);
    CHECK(!(peer_at(1, 1).flags & LSTEP_PEER_VOTER) == !!variant);
    CHECK(!((peer_at(1, 2).flags | peer_at(1, 3).flags) & LSTEP_PEER_VOTER));
    sim_crash(world, 0);
    WITHIN(10000, match_at(1).cut_off && match_at(2).cut_off && match_at(3).cut_off);
    for (int peer = 1; peer < 4; peer++)
        OK(lstep_continue(at(peer)));
    WITHIN(30000, sim_count(world, 2, LSTEP_EVENT_CONTENT) == 3 &&
                      sim_count(world, 3, LSTEP_EVENT_CONTENT) == 3);
    if (!variant)
        WITHIN(30000, turns_at(1) && turns_at(2) && turns_at(3));
    for (int peer = 1; peer < 4; peer++)
        CHECK(!match_at(peer).cut_off && match_at(peer).match_id == match_at(1).match_id);
    BETWEEN(stats_at(2).bytes_received, TOTAL, TOTAL * 14 / 10);
}

SCENARIO(content, a_new_guest_does_not_see_the_host_as_missing_it)
{
    IN_LOBBY(.peers = 1, .delay_ms = 50);
    OK(sim_set_content(world, 0, sizes, 3));
    run_ms(1000);
    for (int guests = 0; guests < 3; guests++) {
        const int guest = join(0);
        for (int step = 0; step < 130; step++) {
            EQUAL(peer_at(guest, 0).content_bytes_missing, 0);
            run_ms(10);
        }
    }
}

SCENARIO(content, its_progress_reaches_the_total_before_it_is_given)
{
    IN_LOBBY(.peers = 2, .line.down_kbit = 4000);
    OK(sim_set_content(world, 0, sizes, 1));
    sim_begin(world);
    const lstep_event *progress = latest(1, LSTEP_EVENT_CONTENT_PROGRESS);
    EQUAL(progress->content->done_bytes, sizes[0]);
    EQUAL(sim_count(world, 1, LSTEP_EVENT_CONTENT), 1);
}

SCENARIO(content, a_peer_with_dropped_commands_passes_over_a_round_that_it_lacks_content_for)
{
    IN_MATCH(.peers = 3, .session.flags = LSTEP_SNAPSHOTS, .session.absence_ms = 1000,
             .session.snapshot_turns = 5, CLOCK_MODE);
    run_ms(1000);
    sim_by_hand(world, 2, SIM_CONTENT | SIM_COMMANDS);
    sim_isolate(world, 2);
    create(2, sim_side(world, 2), 1);
    run_ms(3000);
    OK(lstep_finish(at(0)));
    SOON(match_at(0).phase == LSTEP_PHASE_LOBBY);
    OK(sim_set_content(world, 0, sizes, 3));
    run_ms(500);
    OK(lstep_start(at(0), &(lstep_start_options){.size = sizeof(lstep_start_options),
                                                 .mode = LSTEP_MODE_CLOCK}));
    run_ms(5000);
    sim_heal(world);
    WITHIN(20000, latest(2, LSTEP_EVENT_CONTENT_WANTED));
    OK(lstep_finish(at(0)));
    SOON(match_at(2).phase == LSTEP_PHASE_LOBBY);
    CHECK(latest(2, LSTEP_EVENT_DROPPED));
}
