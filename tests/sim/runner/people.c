/* What the people at the machines do, so that only the library can keep a match from going on. */
#include "sim/runner/chaos.h"

#include <string.h>

enum {
    REQUEST_EVERY_US = 700000,
    CUT_OFF_PATIENCE_TIMEOUTS = 4,
    CATCH_UP_MS = 3000,
    SPARE_SIDE = 250
};

static bool key_matches(const chaos *match, int peer, int other)
{
    return match->world->peers[peer]->options.identity ==
           match->world->peers[other]->options.identity;
}

static bool end_has_a_cause(const chaos *match, const sim_run *run)
{
    const sim *world = match->world;
    bool kicked = false;
    bool any_kicked = false;
    bool twinned = false;
    bool others_lost = world->rough;
    for (int other = 0; other < world->peer_count; other++) {
        const bool same_key = key_matches(match, run->peer->index, other);
        kicked |= same_key && match->people[other].kicked;
        any_kicked |= match->people[other].kicked;
        twinned |= same_key && other != run->peer->index;
        others_lost |= world->peers[other]->cut_since_us ||
                       (other != run->peer->index && world->peers[other]->troubled_until_us);
    }
    switch (run->end_result) {
    case LSTEP_OK:
        return run->leaving;
    case LSTEP_ERR_KICKED:
        return kicked;
    case LSTEP_ERR_DESYNC:
        return run->counts[LSTEP_EVENT_DESYNC] >= 2;
    case LSTEP_ERR_REPLACED:
    case LSTEP_ERR_TAKEN:
        return twinned;
    case LSTEP_ERR_CLOSED:
        return others_lost || twinned || match->closed;
    case LSTEP_ERR_TIMEOUT:
        /* A peer that has joined is taken back, however long it was away. */
        return !run->counts[LSTEP_EVENT_JOINED] ? others_lost || run->troubled_before_end
                                                : match->forked || twinned;
    case LSTEP_ERR_NO_MATCH:
    case LSTEP_ERR_NO_SERVICE:
    case LSTEP_ERR_NOT_INVITED:
        return !run->counts[LSTEP_EVENT_JOINED] &&
               (others_lost || run->troubled_before_end || any_kicked || match->forked);
    default:
        return false;
    }
}

static lstep_peer first_silent(lstep_session *session)
{
    lstep_peer_info info = {.size = sizeof info};
    while ((info.peer = lstep_next_peer(session, info.peer)) != LSTEP_PEER_NONE)
        if (lstep_get_peer(session, info.peer, &info) == LSTEP_OK && info.flags & LSTEP_PEER_SILENT)
            return info.peer;
    return LSTEP_PEER_NONE;
}

/* One whose welcome was lost does not know its number. */
static void note_kick_of_joiner(chaos *match, lstep_session *host, lstep_peer id)
{
    lstep_peer_info info = {.size = sizeof info};
    for (int peer = 0; peer < match->world->peer_count; peer++)
        if (lstep_get_peer(host, id, &info) == LSTEP_OK && !sim_id(match->world, peer) &&
            strcmp(info.name, match->world->peers[peer]->name) == 0)
            match->people[peer].kicked = true;
}

/* A crashed peer is never ready, and where seats are kept for ever it stays for a minute. */
static void start_match(chaos *match, int host)
{
    lstep_session *session = sim_session(match->world, host);
    const lstep_peer silent = match->ending ? first_silent(session) : LSTEP_PEER_NONE;
    if (silent && match->config.session.absence_ms == LSTEP_FOREVER) {
        note_kick_of_joiner(match, session, silent);
        chaos_note_call(match, host, "lstep_kick", silent, lstep_kick(session, silent));
        chaos_note_kick(match, silent);
    }
    chaos_note_call(match, host, "lstep_start", 0,
                    lstep_start(session, &match->world->config.start));
}

/* A side is shown as absent only in a turn, and in wait mode that turn may be waiting for it. */
static void free_kept_seats(chaos *match, int host)
{
    lstep_session *session = sim_session(match->world, host);
    lstep_side_info side = {.size = sizeof side};
    while ((side.player = lstep_next_side(session, side.player)) != LSTEP_PLAYER_NONE &&
           lstep_get_side(session, side.player, &side) == LSTEP_OK) {
        lstep_peer_info holder = {.size = sizeof holder};
        if (side.peer != LSTEP_PEER_NONE && side.state != LSTEP_SIDE_AUTOMATIC &&
            (lstep_next_peer(session, side.peer - 1) != side.peer ||
             lstep_get_peer(session, side.peer, &holder) != LSTEP_OK ||
             holder.flags & LSTEP_PEER_SILENT) &&
            first_silent(session))
            chaos_note_call(match, host, "lstep_release", (uint32_t)side.player,
                            lstep_release(session, side.player));
    }
}

static void end_reservations(chaos *match, int host)
{
    lstep_session *session = sim_session(match->world, host);
    lstep_side_info side = {.size = sizeof side};
    while ((side.player = lstep_next_side(session, side.player)) != LSTEP_PLAYER_NONE &&
           lstep_get_side(session, side.player, &side) == LSTEP_OK)
        if (side.reserved_for)
            chaos_note_call(match, host, "lstep_release", (uint32_t)side.player,
                            lstep_release(session, side.player));
}

static void keep_playing(chaos *match, int peer)
{
    lstep_session *session = sim_session(match->world, peer);
    const lstep_match_info info = chaos_match_info(match, peer);
    const uint32_t flags = chaos_flags(match, peer);
    const bool is_host = flags & LSTEP_PEER_HOST;
    if (info.phase == LSTEP_PHASE_LOBBY && is_host)
        start_match(match, peer);
    if (info.phase == LSTEP_PHASE_LOBBY)
        return;
    if (info.paused && sim_now_us(match->world) >= match->unpause_us)
        chaos_note_call(match, peer, "lstep_pause", 0, lstep_pause(session, 0));
    const lstep_player open = chaos_side_in(match, peer, LSTEP_SIDE_OPEN);
    if (open && !(flags & LSTEP_PEER_OBSERVER) && !sim_side(match->world, peer))
        chaos_note_call(match, peer, "lstep_claim", (uint32_t)open, lstep_claim(session, open));
    if (!is_host || !match->ending)
        return;
    if (match->config.session.absence_ms - 1 >= 4 * match->silence_ms)
        free_kept_seats(match, peer);
    end_reservations(match, peer);
    if (!open && !chaos_side_in(match, peer, LSTEP_SIDE_CONTROLLED))
        chaos_note_call(match, peer, "lstep_set_sides", SPARE_SIDE,
                        lstep_set_sides(session, &(lstep_side){SPARE_SIDE, 0}, 1));
}

static void attend_to(chaos *match, int peer)
{
    sim *world = match->world;
    sim_run *run = world->peers[peer]->run;
    chaos_person *person = &match->people[peer];
    if (run->session && run->ended) {
        SIM_REQUIRE(run, end_has_a_cause(match, run), "end: %s with no cause",
                    lstep_result_name(run->end_result));
        sim_crash(world, peer);
    }
    if (run->session && person->hold_until_us && world->now_us >= person->hold_until_us) {
        person->hold_until_us = 0;
        chaos_note_call(match, peer, "lstep_hold_turns", 0,
                        lstep_hold_turns(sim_session(world, peer), 0));
    }
    if (!chaos_can_act(match, peer) || !run->audit.cut_off || match->heal_us)
        person->cut_off_since_us = 0;
    else if (!person->cut_off_since_us)
        person->cut_off_since_us = world->now_us;
    if (chaos_can_act(match, peer) && !run->audit.cut_off &&
        world->now_us >= person->next_request_us) {
        person->next_request_us = world->now_us + REQUEST_EVERY_US;
        keep_playing(match, peer);
    }
    if (match->ending && chaos_can_act(match, peer) && sim_session(world, peer))
        sim_find_lost_content(run);
}

static bool is_stranded(chaos *match, int peer, uint64_t patience_us)
{
    const uint64_t since_us = match->people[peer].cut_off_since_us;
    return since_us && sim_now_us(match->world) - since_us >= patience_us &&
           !sim_can_recover(match->world, peer);
}

/* Where the design promises no way back, players go on by themselves and the rest give up. */
static void rescue_the_stranded(chaos *match)
{
    sim *world = match->world;
    const uint64_t patience_us = match->timeout_ms * UINT64_C(1000) * CUT_OFF_PATIENCE_TIMEOUTS;
    bool anyone = false;
    for (int peer = 0; peer < world->peer_count; peer++)
        anyone |= is_stranded(match, peer, patience_us);
    int stranded[CHAOS_PEERS_MAX];
    int count = 0;
    for (int peer = 0; anyone && peer < world->peer_count; peer++)
        if (is_stranded(match, peer, 0))
            stranded[count++] = peer;
    if (count)
        match->companions.count = 0;
    /* Among several forks, each peer joins the first that answers. */
    const bool one_fork = match->continues < 2;
    for (int i = 0; i < count; i++) {
        const sim_run *run = world->peers[stranded[i]]->run;
        const bool only_follows = run->flags & (LSTEP_OBSERVER | LSTEP_DEDICATED);
        match->people[stranded[i]].cut_off_since_us = 0;
        if (only_follows && run->audit.continued) {
            sim_crash(world, stranded[i]);
            continue;
        }
        if (!run->audit.continued && !only_follows && match->ending && one_fork)
            SIM_PUSH(match->companions, run);
        chaos_fork(match, stranded[i]);
    }
}

static bool knows(chaos *match, const sim_run *run, const sim_run *other)
{
    lstep_peer_info info = {.size = sizeof info};
    if (!match->config.servers && sim_has_moved(match->world, run->peer->index) &&
        sim_has_moved(match->world, other->peer->index))
        return false;
    return lstep_get_peer(sim_session(match->world, run->peer->index), other->id, &info) ==
           LSTEP_OK;
}

void chaos_check_companions(chaos *match)
{
    /* The new match ID comes in turn order. */
    if (match->companions.count > 1)
        sim_run_ms(match->world, CATCH_UP_MS + 2 * match->timeout_ms);
    for (size_t i = 1; i < match->companions.count; i++) {
        const sim_run *first = match->companions.items[0];
        const sim_run *run = match->companions.items[i];
        if (first->session && run->session && knows(match, first, run) && knows(match, run, first))
            SIM_REQUIRE(run, run->audit.match_id == first->audit.match_id,
                        "continue: ends up in another match than peer%d", first->peer->index);
    }
}

/* Turns need a player, so observers with none left go home. */
static void dismiss_lone_observers(chaos *match)
{
    sim *world = match->world;
    for (int peer = 0; peer < world->peer_count; peer++)
        if (world->peers[peer]->run->session && !(world->peers[peer]->run->flags & LSTEP_OBSERVER))
            return;
    for (int peer = 0; peer < world->peer_count; peer++)
        if (sim_in_match(world, peer))
            sim_leave(world, peer);
}

void chaos_attend(void *user)
{
    chaos *match = user;
    for (int peer = 0; peer < sim_peer_count(match->world); peer++)
        attend_to(match, peer);
    rescue_the_stranded(match);
    if (match->ending)
        dismiss_lone_observers(match);
}
