/* The kind of match and of network that a seed stands for. */
#include "sim/runner/chaos.h"

#define PICK(match, ...)                                                                           \
    ((const uint32_t[]){                                                                           \
        __VA_ARGS__})[sim_below(&(match)->random, LSTEP_COUNT_OF(((uint32_t[]){__VA_ARGS__})))]

static void choose_sides(chaos *match)
{
    sim_random *random = &match->random;
    size_t count = 0;
    lstep_player player = LSTEP_PLAYER_PLAYABLE_MIN;
    for (uint32_t left = (uint32_t)match->config.peers + sim_below(random, 3); left > 0; left--) {
        match->sides[count++] =
            (lstep_side){player, sim_chance(random, 12) ? LSTEP_SIDE_STAND_IN : 0};
        player += (lstep_player)sim_between(random, 1, 3);
    }
    if (sim_chance(random, 30))
        match->sides[count++] = (lstep_side){200, LSTEP_SIDE_AI};
    if (sim_chance(random, 20))
        match->sides[count++] = (lstep_side){201, LSTEP_SIDE_LOCKED};
    if (sim_chance(random, 50))
        match->sides[count++] = (lstep_side){LSTEP_PLAYER_NEUTRAL, 0};
    if (sim_chance(random, 15))
        match->sides[count++] = (lstep_side){300, LSTEP_SIDE_REFEREE};
    match->config.sides = match->sides;
    match->config.side_count = count;
}

static lstep_prediction choose_prediction(chaos *match)
{
    lstep_prediction prediction = {.size = sizeof prediction};
    prediction.flags = PICK(match, 0, 0, 0, 0, 0, LSTEP_PREDICT_PARTIAL);
    prediction.window_ms = PICK(match, 0, 0, 0, 100, 1000, 2000);
    prediction.delay_turns = PICK(match, 0, 0, 0, 0, 1, 6);
    prediction.spare_worlds = PICK(match, 0, 0, 1, SIM_SPARES_MAX);
    prediction.rewind_turns = PICK(match, 0, 0, 0, 4);
    return prediction;
}

void chaos_change_prediction(chaos *match, int peer)
{
    const lstep_prediction prediction = choose_prediction(match);
    sim_predict(match->world, peer, sim_chance(&match->random, 25) ? NULL : &prediction);
}

void chaos_predict(chaos *match)
{
    const int peer = chaos_anyone(match);
    if (peer != SIM_NOBODY)
        chaos_change_prediction(match, peer);
}

static void choose_turns(chaos *match)
{
    sim_config *config = &match->config;
    config->start.first_id = PICK(match, 0, 1000);
    config->frame_ms = PICK(match, 60, 100, 150);
    config->input_percent = PICK(match, 0, 10, 30, 100);
    if (sim_chance(&match->random, 50)) {
        config->start.mode = LSTEP_MODE_CLOCK;
        config->start.turn_us = PICK(match, 50000, 100000, 100000, 200000);
        config->start.hint_peers_max = PICK(match, 0, 0, 0, 1, 3);
        if (sim_chance(&match->random, 82))
            config->prediction = choose_prediction(match);
        return;
    }
    config->start.turn_us = PICK(match, 0, 0, 100000);
    config->start.turn_deadline_ms = PICK(match, 0, 0, 0, 150, 600);
    config->ahead_turns = PICK(match, 0, 0, 1, 3);
}

static void choose_session(chaos *match)
{
    sim_random *random = &match->random;
    lstep_config *session = &match->config.session;
    session->silence_ms = match->silence_ms =
        PICK(match, 500, 500, 500, 500, 500, 500, 300, 300, 800, 1600);
    session->absence_ms = PICK(match, 0, 300, 1500, 3000, 10000, LSTEP_FOREVER);
    session->reservation_ms = PICK(match, 0, 2000);
    session->join_ms = 4000;
    if (sim_chance(random, 60)) {
        session->flags |= LSTEP_SNAPSHOTS;
        session->snapshot_turns = PICK(match, 5, 20, 1000);
        match->config.snapshot_bytes = PICK(match, 0, 0, 0, 0, 0, 3000, 3000, 70000);
    }
    if (sim_chance(random, 8))
        session->flags |= LSTEP_DEDICATED;
    if (sim_chance(random, 30))
        session->port = 7777;
    if (sim_chance(random, 15)) {
        match->limits = (lstep_limits){.size = sizeof match->limits,
                                       .turn_commands_max = PICK(match, 0, 2, 4),
                                       .turn_bytes_max = PICK(match, 0, 384)};
        session->limits = &match->limits;
    }
    if (session->flags & LSTEP_SNAPSHOTS && sim_chance(random, 60)) {
        match->limits.size = sizeof match->limits;
        match->limits.lag_turns_max = 10;
        session->limits = &match->limits;
    }
}

static void choose_network(chaos *match)
{
    sim_config *config = &match->config;
    config->delay_ms = PICK(match, 1, 10, 25, 50);
    config->jitter_ms = PICK(match, 0, 2, 10, 20);
    config->drift_ppm = PICK(match, 0, 200, 20000);
    match->path = (sim_path){.delay_ms = config->delay_ms,
                             .jitter_ms = config->jitter_ms,
                             .loss_percent = PICK(match, 0, 0, 1, 3, 5, 8, 15),
                             .repeat_percent = PICK(match, 0, 0, 5),
                             .late_percent = PICK(match, 0, 0, 0, 2)};
}

/* Round trips of up to a second, under the default timings. */
static void choose_distances(chaos *match)
{
    sim_config *config = &match->config;
    sim_random *random = &match->random;
    const uint32_t kind = sim_below(random, 3);
    const uint32_t most_ms = PICK(match, 100, 150, 200, 275, 350, SIM_DELAY_MS_MAX);
    const uint32_t far = sim_below(random, (size_t)config->peers + (size_t)config->observers);
    for (uint32_t peer = 0; peer < SIM_DISTANCES; peer++)
        config->distance_ms[peer] = kind == 0   ? most_ms / 2
                                    : kind == 1 ? (peer == far) * most_ms
                                                : sim_below(random, most_ms / 2 + 1);
    match->round_trip_ms =
        2 * ((uint32_t)lstep_min(config->delay_ms + most_ms, SIM_DELAY_MS_MAX) + config->jitter_ms);
    match->silence_ms = 500;
    config->session.silence_ms = config->session.absence_ms = config->session.join_ms = 0;
    config->start.turn_deadline_ms *= 5;
    /* Fewer and longer turns cost less to simulate, and the waits are what is tried here. */
    config->frame_ms *= 2;
    config->start.turn_us *= 2;
}

/* Any NATs with a relay; without one, only those that can be punched. */
static void choose_homes(chaos *match)
{
    sim_config *config = &match->config;
    const bool has_relay = sim_chance(&match->random, 80);
    config->servers = has_relay ? SIM_SERVICE_AND_RELAY : SIM_SERVICE_ALONE;
    config->account_life_s = PICK(match, 0, 0, 20);
    for (int peer = 0; peer < SIM_DISTANCES; peer++) {
        config->homes[peer] =
            (sim_nat)(has_relay
                          ? PICK(match, SIM_PUBLIC, SIM_IPV6_ONLY, SIM_PRESERVING, SIM_PRESERVING,
                                 SIM_NO_FIREWALL, SIM_SYMMETRIC, SIM_SYMMETRIC, SIM_HOUSEMATE)
                          : PICK(match, SIM_PUBLIC, SIM_PRESERVING, SIM_PRESERVING));
        config->relay_only |= (uint32_t)(has_relay && sim_chance(&match->random, 5)) << peer;
    }
    config->session.join_ms = 0;
}

/* From thin uplinks behind deep buffers to fast lines behind shallow ones. */
static void choose_lines(chaos *match)
{
    sim_config *config = &match->config;
    config->line.up_kbit = PICK(match, 1000, 1000, 5000, 20000);
    config->line.down_kbit = config->line.up_kbit * PICK(match, 1, 8);
    config->line.buffer_ms = PICK(match, 40, 300, 2000);
    if (config->session.flags & LSTEP_SNAPSHOTS)
        config->snapshot_bytes = PICK(match, 3000, 70000, 70000, 200000);
}

void chaos_choose_setting(chaos *match, uint64_t seed)
{
    sim_config *config = &match->config;
    match->random.state = sim_mix(seed, 2);
    config->seed = seed;
    /* Quorums are most delicate among two and three voters. */
    const uint32_t total = PICK(match, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 7, 8, 9);
    config->observers = total > 2 && sim_chance(&match->random, 30) ? 1 + (total > 6) : 0;
    config->peers = (int)total - config->observers;
    match->one_at_a_time = sim_chance(&match->random, 15);
    choose_sides(match);
    choose_turns(match);
    choose_session(match);
    choose_network(match);
    match->round_trip_ms = 2 * (config->delay_ms + config->jitter_ms);
    if (sim_chance(&match->random, 30))
        choose_distances(match);
    if (sim_chance(&match->random, 30))
        choose_homes(match);
    config->datagram_bytes_max = PICK(match, 0, 0, 0, 1170, 1024);
    if (sim_chance(&match->random, 20))
        choose_lines(match);
    match->timeout_ms = (uint32_t)lstep_max(match->silence_ms, match->round_trip_ms * 5 / 2);
}

void chaos_vary_paths(chaos *match)
{
    sim_set_path(match->world, SIM_EVERYONE, SIM_EVERYONE, match->path);
    if (!sim_chance(&match->random, 30))
        return;
    const int far = (int)sim_below(&match->random, (size_t)sim_peer_count(match->world));
    sim_path slow = match->path;
    slow.delay_ms = sim_between(&match->random, 1, match->silence_ms / 5);
    sim_set_path(match->world, far, SIM_EVERYONE, slow);
}

bool chaos_predicts(uint64_t seed)
{
    chaos match = {0};
    chaos_choose_setting(&match, seed);
    return match.config.prediction.size != 0;
}
