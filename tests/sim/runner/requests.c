/* Incidents that people cause. The library may refuse any of them, as views lag. */
#include "sim/runner/chaos.h"

enum { FIRST_ADDED_SIDE = 220 };

static lstep_session *session_of(chaos *match, int peer)
{
    return sim_session(match->world, peer);
}

static void leave(chaos *match, int peer)
{
    if (peer != SIM_NOBODY)
        sim_expect_ok(match->world->peers[peer]->run, "lstep_leave", sim_leave(match->world, peer));
}

void chaos_leave(chaos *match)
{
    leave(match, chaos_anyone(match));
}

void chaos_coordinator_leaves(chaos *match)
{
    leave(match, chaos_coordinator(match));
}

/* Returns the number of the peer that the host named, if the call was taken. */
static lstep_peer host_names_a_peer(chaos *match, const char *name,
                                    lstep_result (*call)(lstep_session *, lstep_peer))
{
    const int host = chaos_with_flag(match, LSTEP_PEER_HOST);
    const int target = (int)sim_below(&match->random, (size_t)sim_peer_count(match->world));
    if (host == SIM_NOBODY)
        return LSTEP_PEER_NONE;
    const lstep_peer id = sim_id(match->world, target);
    const lstep_result result = call(session_of(match, host), id);
    chaos_note_call(match, host, name, id, result);
    return result == LSTEP_OK ? id : LSTEP_PEER_NONE;
}

void chaos_note_kick(chaos *match, lstep_peer id)
{
    match->world->upsets++;
    for (size_t i = 0; id != LSTEP_PEER_NONE && i < match->world->runs.count; i++) {
        sim_run *run = match->world->runs.items[i];
        if (run->id == id) {
            match->people[run->peer->index].kicked = true;
            sim_trouble(run);
        }
    }
}

void chaos_kick(chaos *match)
{
    chaos_note_kick(match, host_names_a_peer(match, "lstep_kick", lstep_kick));
}

void chaos_appoint(chaos *match)
{
    host_names_a_peer(match, "lstep_appoint", lstep_appoint);
}

void chaos_appoint_newest(chaos *match)
{
    const int host = chaos_with_flag(match, LSTEP_PEER_HOST);
    const lstep_peer id = sim_id(match->world, sim_peer_count(match->world) - 1);
    if (host != SIM_NOBODY)
        chaos_note_call(match, host, "lstep_appoint", id,
                        lstep_appoint(session_of(match, host), id));
}

void chaos_transfer_host(chaos *match)
{
    host_names_a_peer(match, "lstep_transfer_host", lstep_transfer_host);
}

void chaos_claim(chaos *match)
{
    const int peer = chaos_anyone(match);
    if (peer == SIM_NOBODY)
        return;
    const lstep_player side = sim_chance(&match->random, 25)
                                  ? LSTEP_PLAYER_ANY
                                  : chaos_side_in(match, peer, LSTEP_SIDE_OPEN);
    chaos_note_call(match, peer, "lstep_claim", (uint32_t)side,
                    lstep_claim(session_of(match, peer), side));
}

void chaos_release(chaos *match)
{
    match->world->upsets++;
    const bool by_host = sim_chance(&match->random, 30);
    const int peer = by_host ? chaos_with_flag(match, LSTEP_PEER_HOST) : chaos_anyone(match);
    if (peer == SIM_NOBODY)
        return;
    const lstep_player side =
        by_host ? chaos_side_in(match, peer, LSTEP_SIDE_CONTROLLED) : sim_side(match->world, peer);
    chaos_note_call(match, peer, "lstep_release", (uint32_t)side,
                    lstep_release(session_of(match, peer), side));
}

void chaos_followers_release(chaos *match)
{
    match->world->upsets++;
    for (int peer = 0; peer < sim_peer_count(match->world); peer++) {
        if (!chaos_can_act(match, peer) || chaos_flags(match, peer) & LSTEP_PEER_COORDINATOR)
            continue;
        const lstep_player side = sim_side(match->world, peer);
        chaos_note_call(match, peer, "lstep_release", (uint32_t)side,
                        lstep_release(session_of(match, peer), side));
    }
}

/* Adds a side, or hands an open one to an AI. */
void chaos_declare_side(chaos *match)
{
    const int host = chaos_with_flag(match, LSTEP_PEER_HOST);
    if (host == SIM_NOBODY || chaos_match_info(match, host).phase == LSTEP_PHASE_LOBBY)
        return;
    lstep_side side = {chaos_side_in(match, host, LSTEP_SIDE_OPEN), LSTEP_SIDE_AI};
    if (side.player == LSTEP_PLAYER_NONE || sim_chance(&match->random, 50))
        side = (lstep_side){FIRST_ADDED_SIDE + (lstep_player)sim_below(&match->random, 3),
                            sim_below(&match->random, LSTEP_SIDE_AI + 1)};
    chaos_note_call(match, host, "lstep_set_sides", (uint32_t)side.player,
                    lstep_set_sides(session_of(match, host), &side, 1));
}

static uint64_t a_while_from_now_us(chaos *match)
{
    return sim_now_us(match->world) + 1 + sim_below(&match->random, match->timeout_ms * 4000UL);
}

void chaos_pause(chaos *match)
{
    const int peer = chaos_anyone(match);
    if (peer == SIM_NOBODY)
        return;
    chaos_note_call(match, peer, "lstep_pause", 1, lstep_pause(session_of(match, peer), 1));
    match->unpause_us = a_while_from_now_us(match);
}

void chaos_speed(chaos *match)
{
    const int host = chaos_with_flag(match, LSTEP_PEER_HOST);
    const uint32_t percent = sim_between(&match->random, 50, 200);
    if (host != SIM_NOBODY)
        chaos_note_call(match, host, "lstep_set_speed", percent,
                        lstep_set_speed(session_of(match, host), percent));
}

void chaos_hold(chaos *match)
{
    const int peer = chaos_anyone(match);
    if (peer == SIM_NOBODY)
        return;
    chaos_note_call(match, peer, "lstep_hold_turns", 1,
                    lstep_hold_turns(session_of(match, peer), 1));
    match->people[peer].hold_until_us = a_while_from_now_us(match);
}

void chaos_finish(chaos *match)
{
    match->world->upsets++;
    const int host = chaos_with_flag(match, LSTEP_PEER_HOST);
    if (host != SIM_NOBODY)
        chaos_note_call(match, host, "lstep_finish", 0, lstep_finish(session_of(match, host)));
}

void chaos_join(chaos *match)
{
    sim *world = match->world;
    if (sim_peer_count(world) == CHAOS_PEERS_MAX)
        return;
    const int peer = sim_add_peer(world);
    if (sim_chance(&match->random, 30))
        sim_options(world, peer)->flags |= LSTEP_OBSERVER;
    sim_set_path(world, peer, SIM_EVERYONE, match->path);
    chaos_enter(match, peer);
}

void chaos_fork(chaos *match, int peer)
{
    const lstep_result result = lstep_continue(session_of(match, peer));
    chaos_note_call(match, peer, "lstep_continue", 0, result);
    match->tally->counts[CHAOS_CONTINUES] += result == LSTEP_OK;
    match->forked |= result == LSTEP_OK;
    match->continues += result == LSTEP_OK;
    match->world->peers[peer]->run->audit.continued |= result == LSTEP_OK;
}

/* Some who are cut off lose patience, though the others may be playing on. */
void chaos_continue(chaos *match)
{
    for (int peer = 0; peer < sim_peer_count(match->world); peer++)
        if (chaos_can_act(match, peer) && chaos_match_info(match, peer).cut_off &&
            sim_chance(&match->random, 70))
            chaos_fork(match, peer);
}

void chaos_set_policy(chaos *match)
{
    const int host = chaos_with_flag(match, LSTEP_PEER_HOST);
    if (host == SIM_NOBODY)
        return;
    lstep_session *session = session_of(match, host);
    const int allowed = sim_chance(&match->random, 30);
    switch (sim_below(&match->random, 3)) {
    case 0:
        match->closed |= !allowed;
        chaos_note_call(match, host, "lstep_set_joinable", (uint32_t)allowed,
                        lstep_set_joinable(session, allowed));
        break;
    case 1:
        chaos_note_call(match, host, "lstep_allow_pause", (uint32_t)allowed,
                        lstep_allow_pause(session, sim_below(&match->random, 3), allowed));
        break;
    default:
        chaos_note_call(match, host, "lstep_clear_ready", 0, lstep_clear_ready(session));
    }
}
