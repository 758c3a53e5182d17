/* The course of a random match: a lobby, incidents, a calm, and the final reckoning. */
#include "sim/runner/chaos.h"

#include <stdlib.h>

enum { ATTEND_EVERY_MS = 200, INCIDENTS_MAX = 7, RECOVERY_TIMEOUTS = 10 };

void chaos_wait(chaos *match, uint32_t duration_ms)
{
    sim *world = match->world;
    const uint64_t end_us = sim_now_us(world) + duration_ms * UINT64_C(1000);
    do {
        uint64_t stop_us = lstep_min(end_us, sim_deadline(world, ATTEND_EVERY_MS));
        if (match->heal_us)
            stop_us = lstep_min(stop_us, match->heal_us);
        while (sim_step(world, stop_us))
            continue;
        if (match->heal_us && sim_now_us(world) >= match->heal_us) {
            match->heal_us = 0;
            sim_heal(world);
        }
        if (!sim_failed(world))
            chaos_attend(match);
    } while (sim_now_us(world) < end_us);
}

static void await_calm(chaos *match)
{
    const sim *world = match->world;
    uint64_t calm_us = lstep_max(match->heal_us, world->now_us);
    for (int peer = 0; peer < world->peer_count; peer++)
        calm_us = lstep_max(calm_us, world->peers[peer]->frozen_until_us);
    chaos_wait(match, (uint32_t)((calm_us - world->now_us) / 1000) + 1);
}

static void wait_between_incidents(chaos *match)
{
    if (match->one_at_a_time) {
        await_calm(match);
        chaos_wait(match, RECOVERY_TIMEOUTS * match->timeout_ms);
        return;
    }
    const uint32_t most_ms = match->timeout_ms * (sim_chance(&match->random, 40) ? 1 : 4);
    chaos_wait(match, sim_below(&match->random, most_ms));
}

static void add_up(const chaos *match)
{
    const sim *world = match->world;
    uint64_t *counts = match->tally->counts;
    counts[CHAOS_SECONDS] += (world->now_us + 500000) / 1000000;
    counts[CHAOS_TURNS] += world->history.nodes.count;
    counts[CHAOS_COMMANDS] += world->history.orders.count;
    counts[CHAOS_RELAYED_KB] += sim_relayed_bytes(world) / 1000;
    counts[CHAOS_LOST_TURNS] += world->history.lost_turns;
    counts[CHAOS_PREDICTING] += match->config.prediction.size != 0;
    for (size_t i = 0; i < world->runs.count; i++) {
        const sim_run *run = world->runs.items[i];
        counts[CHAOS_PREDICTED_TURNS] += run->counts[LSTEP_EVENT_PREDICT];
        counts[CHAOS_DROPPED] += run->counts[LSTEP_EVENT_DROPPED];
        counts[CHAOS_ROLE_CHANGES] += run->counts[LSTEP_EVENT_COORDINATOR];
        counts[CHAOS_CUT_OFFS] += run->counts[LSTEP_EVENT_CUT_OFF];
        counts[CHAOS_RESETS] += run->audit.resets;
        counts[CHAOS_SNAPSHOTS] += run->counts[LSTEP_EVENT_SNAPSHOT];
        counts[CHAOS_DESYNCS] += run->counts[LSTEP_EVENT_DESYNC];
    }
}

static void note_setting(const chaos *match)
{
    const sim_config *config = &match->config;
    sim_note(
        match->world, SIM_NOBODY,
        "%d players, %d observers, %s mode, turn %u us, deadline %u ms, %u ahead, silence %u ms,"
        " absence %u ms, flags %u, snapshots every %u, drift %u ppm",
        config->peers, config->observers, config->start.mode == LSTEP_MODE_CLOCK ? "clock" : "wait",
        config->start.turn_us, config->start.turn_deadline_ms, config->ahead_turns,
        match->silence_ms, config->session.absence_ms, config->session.flags,
        config->session.snapshot_turns, config->drift_ppm);
    static const char *const homes[] = {"the LAN",
                                        "a public address",
                                        "IPv6 alone",
                                        "a preserving NAT",
                                        "a NAT with no firewall",
                                        "a symmetric NAT",
                                        "the last one's home"};
    for (int peer = 0; config->servers != SIM_NO_SERVICE && peer < SIM_DISTANCES; peer++)
        sim_note(match->world, SIM_NOBODY, "peer%d has %s%s", peer, homes[config->homes[peer]],
                 config->relay_only >> peer & 1 ? ", and is relay-only" : "");
    for (int peer = 0; peer < SIM_DISTANCES; peer++)
        if (config->distance_ms[peer])
            sim_note(match->world, SIM_NOBODY, "peer%d is at a distance of %u ms", peer,
                     config->distance_ms[peer]);
}

static void play(chaos *match)
{
    sim *world = match->world;
    note_setting(match);
    if (sim_chance(&match->random, 25))
        chaos_list_content(match);
    for (int peer = 1; match->config.prediction.size && peer < world->peer_count; peer++)
        if (sim_chance(&match->random, 40))
            chaos_change_prediction(match, peer);
    /* Otherwise the incidents begin in the lobby, or while peers load. */
    if (sim_chance(&match->random, 85)) {
        sim_begin(world);
        chaos_vary_paths(match);
        chaos_wait(match, sim_below(&match->random, 2 * match->timeout_ms));
    } else {
        chaos_vary_paths(match);
    }
    for (uint32_t left = sim_between(&match->random, 1, match->one_at_a_time ? 3 : INCIDENTS_MAX);
         left > 0 && !sim_failed(world); left--) {
        chaos_strike(match);
        wait_between_incidents(match);
    }
    await_calm(match);
    /* Turns that were on their way must not pass for progress. */
    chaos_wait(match, 2 * match->timeout_ms);
    match->ending = true;
    sim_path calm = match->path;
    calm.loss_percent = (uint32_t)lstep_min(calm.loss_percent, 3);
    sim_set_path(world, SIM_EVERYONE, SIM_EVERYONE, calm);
    sim_settle_attended(world, chaos_attend, match);
    chaos_check_companions(match);
    chaos_check_chat(match);
}

bool chaos_play(uint64_t seed, chaos_watch watch, chaos_tally *tally,
                char verdict[SIM_VERDICT_BYTES])
{
    chaos match = {.tally = tally};
    chaos_choose_setting(&match, seed);
    match.config.verbose = watch == CHAOS_VERBOSE;
    match.config.unwatched = watch != CHAOS_SHOW_FAILURE;
    match.world = sim_lobby(&match.config);
    match.world->strict = true;
    sim_listen(match.world, chaos_hear_chat, &match);
    if (!sim_failed(match.world))
        play(&match);
    add_up(&match);
    free(match.companions.items);
    free(match.lines.items);
    return sim_conclude(match.world, verdict);
}
