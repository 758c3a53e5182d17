/* An action game, offline: the determinism check, and files that carry input. */
#include "files/solo.h"
#include "files/tool.h"

#include <stdio.h>
#include <string.h>

SCRATCH_SUITE(action);

enum { SIDE = 128, TURNS = 120, SNAPSHOT_TURNS = 40, WAITS_MAX = 20000 };

typedef enum flaw { SOUND, UNINITIALISED, KEEPS_LAST_GUESS, KEEPS_FIRST_GUESS } flaw;

typedef struct ship_world {
    uint64_t next_turn;
    uint64_t position;
    uint64_t input;
    uint64_t shots;
    lstep_id target;
} ship_world;

typedef struct action {
    lstep_session *session;
    flaw flaw;
    ship_world worlds[2];
    uint64_t hashes[TURNS];
    uint64_t leftovers; /* What an uninitialised field would find in memory. */
    lstep_id first_shot_ids[TURNS];
    lstep_id last_shot;
    size_t reruns;
    size_t sounds;
    char desync_section[LSTEP_NAME_MAX + 1];
    bool ended;
} action;

static void must(const action *game, lstep_result result)
{
    if (result)
        cr_assert_fail("%s: %s", lstep_result_name(result), lstep_error(game->session));
}

static void shoot(action *game, ship_world *world)
{
    const uint64_t number = world->shots++;
    const lstep_id shot = lstep_derive_id_for(game->session, 1, number);
    if (!game->first_shot_ids[number % TURNS])
        game->first_shot_ids[number % TURNS] = shot;
    game->sounds += (size_t)lstep_first_time(game->session, 1, number);
    world->target = shot;
    if (game->flaw == KEEPS_FIRST_GUESS)
        world->target = game->first_shot_ids[number % TURNS];
    if (game->flaw == KEEPS_LAST_GUESS)
        world->target = game->last_shot;
    game->last_shot = shot;
    world->position += game->flaw == UNINITIALISED ? game->leftovers++ : 0;
}

static void run_turn(action *game, const lstep_turn *turn)
{
    ship_world *world = &game->worlds[turn->flags & LSTEP_TURN_PREDICTED];
    const uint8_t input = *(const uint8_t *)lstep_turn_input(turn, SIDE);
    check(turn->number == world->next_turn++);
    if (input != world->input)
        shoot(game, world);
    world->input = input;
    world->position += input;
    const uint64_t hash = lstep_hash(world, sizeof *world);
    must(game, lstep_report_state(game->session, turn->number, "position", world->position));
    must(game, lstep_report_state(game->session, turn->number, "all", hash));
    game->reruns += (turn->flags & LSTEP_TURN_AGAIN) != 0;
    if (world == game->worlds && turn->number < TURNS)
        game->hashes[turn->number] = hash;
}

static void handle(action *game, const lstep_event *event)
{
    if (event->start) {
        game->worlds[0] = (ship_world){0};
        must(game, lstep_loaded(game->session));
    } else if (event->turn) {
        run_turn(game, event->turn);
    } else if (event->copy) {
        game->worlds[event->copy->to] = game->worlds[event->copy->from];
    } else if (event->type == LSTEP_EVENT_SNAPSHOT_WANTED) {
        must(game, lstep_give_snapshot(game->session, event->snapshot->next_turn, game->worlds,
                                       sizeof *game->worlds));
    } else if (event->snapshot) {
        memcpy(game->worlds, event->snapshot->bytes, sizeof *game->worlds);
    } else if (event->desync) {
        snprintf(game->desync_section, sizeof game->desync_section, "%s", event->desync->section);
    } else if (event->notice) {
        cr_assert_eq(event->notice->result, LSTEP_OK, "%s", event->notice->text);
        game->ended = event->type == LSTEP_EVENT_ENDED;
    }
}

static void poll_all(action *game)
{
    for (const lstep_event *event; (event = lstep_poll(game->session));)
        handle(game, event);
}

static action open_game(flaw planted, uint32_t prediction_flags)
{
    action game = {.flaw = planted};
    const lstep_config config = {.size = sizeof config,
                                 .flags = LSTEP_OFFLINE | LSTEP_SNAPSHOTS,
                                 .snapshot_turns = SNAPSHOT_TURNS};
    const lstep_prediction prediction = {.size = sizeof prediction, .flags = prediction_flags};
    must(&game, lstep_open(&config, &game.session));
    must(&game, lstep_predict(game.session, prediction_flags ? &prediction : NULL));
    return game;
}

static void start(action *game, const char *path)
{
    const lstep_start_options options = {.size = sizeof options,
                                         .mode = LSTEP_MODE_CLOCK,
                                         .turn_us = 1000,
                                         .seed = 1,
                                         .first_id = 2};
    must(game, lstep_record(game->session, path));
    poll_all(game);
    must(game, lstep_claim(game->session, SIDE));
    must(game, lstep_ready(game->session, 1));
    poll_all(game);
    must(game, lstep_start(game->session, &options));
}

/* Steers until the turn, and then until the last input has run. `steering` 0 gives no input. */
static void steer_to(action *game, uint64_t end_turn, uint8_t steering)
{
    uint8_t input = 0;
    for (int waits = 0; game->worlds->next_turn < end_turn || game->worlds->input != input;
         waits++) {
        check(waits < WAITS_MAX);
        if (steering && game->worlds->input == input && game->worlds->next_turn < end_turn &&
            !lstep_set_input(game->session, SIDE, &(uint8_t){input % 8 + steering}, 1))
            input = input % 8 + steering;
        lstep_wait(game->session, 1);
        poll_all(game);
    }
}

static action play_match(flaw planted, uint32_t prediction_flags, const char *path,
                         uint8_t steering)
{
    action game = open_game(planted, prediction_flags);
    must(&game, lstep_host(game.session));
    must(&game, lstep_set_sides(game.session, &(lstep_side){SIDE, 0}, 1));
    start(&game, path);
    steer_to(&game, TURNS, steering);
    must(&game, lstep_save(game.session, "save"));
    lstep_close(game.session);
    return game;
}

static action play_file(flaw planted, uint32_t prediction_flags, const char *path, uint64_t from)
{
    action game = open_game(planted, prediction_flags);
    must(&game, lstep_play(game.session, path));
    if (from)
        must(&game, lstep_seek(game.session, from));
    for (int waits = 0; !game.ended; waits++) {
        check(waits < WAITS_MAX);
        lstep_wait(game.session, 1);
        poll_all(&game);
        check(lstep_shown_world(game.session) == LSTEP_WORLD_VERIFIED);
    }
    lstep_close(game.session);
    return game;
}

Test(action, the_check_finds_planted_flaws_offline_and_in_a_replay)
{
    const char *const sections[] = {[SOUND] = "", "position", "all", "all"};
    for (flaw planted = SOUND; planted <= KEEPS_FIRST_GUESS; planted++) {
        const action live = play_match(planted, LSTEP_PREDICT_CHECK, NULL, 1);
        /* A first guess that is kept is the same in every run, so only a recording can tell. */
        if (planted != KEEPS_FIRST_GUESS)
            cr_assert_str_eq(live.desync_section, sections[planted]);
        cr_assert_gt(live.reruns, TURNS);

        /* Without rewinds the flaws go unnoticed, even by a replay. */
        play_match(planted, 0, "match", 1);
        cr_assert_str_eq(play_file(planted, 0, "match", 0).desync_section, "");
        const action replay = play_file(planted, LSTEP_PREDICT_CHECK, "match", 0);
        cr_assert_str_eq(replay.desync_section, sections[planted]);
        cr_assert_gt(replay.reruns, TURNS);
        cr_assert_eq(replay.sounds, replay.worlds->shots);
    }
}

Test(action, a_replay_has_the_input_from_its_start_and_after_a_seek)
{
    const action live = play_match(SOUND, 0, "match", 1);
    cr_assert_gt(live.worlds->shots, 0);
    for (uint64_t from = 0; from < TURNS; from += SNAPSHOT_TURNS) {
        const action replay = play_file(SOUND, 0, "match", from);
        cr_assert_arr_eq(replay.hashes + from, live.hashes + from, (TURNS - from) * sizeof from);
    }
}

Test(action, a_save_resumes_with_its_input_and_the_recording_goes_on)
{
    const action first = play_match(SOUND, 0, "match", 1);
    action resumed = open_game(SOUND, 0);
    must(&resumed, lstep_resume(resumed.session, "save"));
    start(&resumed, "match");
    steer_to(&resumed, first.worlds->next_turn + 30, 0);
    lstep_close(resumed.session);
    cr_assert_str_eq(resumed.desync_section, "");
    const action replay = play_file(SOUND, 0, "match", 0);
    cr_assert_str_eq(replay.desync_section, "");
    cr_assert_arr_eq(replay.worlds, resumed.worlds, sizeof *replay.worlds);
}

Test(action, only_a_file_with_input_has_format_2)
{
    for (uint8_t steering = 0; steering < 2; steering++) {
        (void)remove("save");
        play_match(SOUND, 0, "match", steering);
        cr_assert_eq(solo_file_info("match").format, 1U + steering);
        cr_assert_eq(solo_file_info("save").format, 1U + steering);
    }
}

Test(action, the_log_tool_shows_and_compares_input)
{
    play_match(SOUND, 0, "steered", 1);
    (void)remove("save");
    play_match(SOUND, 0, "idle", 0);
    cr_assert_eq(TOOL("dump", "steered", "--to", "119"), 0);
    assert_mentions(tool_output, "\"inputs\":[{\"player\":128,\"input\":\"01\"}]");
    cr_assert_eq(TOOL("diff", "steered", "idle"), 1);
    assert_mentions(tool_output, "side 128 holds another input");
}
