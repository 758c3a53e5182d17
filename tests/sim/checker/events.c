/* Passes each event to its checks, and holds the smaller ones. */
#include "sim/harness/world.h"

enum { LEAVE_TIMEOUTS = 6, LEAVE_SLACK_PERCENT = 110, SIDES_EVERY_TURNS = 8 };

static void check_desync(sim_run *run, const lstep_desync *desync)
{
    const sim *world = run->world;
    for (int peer = 0; peer < world->peer_count; peer++)
        if (world->peers[peer]->by_hand & SIM_REPORT)
            return;
    for (size_t i = 0; i < world->history.nodes.count; i++) {
        const sim_node *node = world->history.nodes.items[i];
        if (node->disputed && node->next_turn == desync->turn + 1)
            return;
    }
    SIM_REQUIRE(run, false, "false DESYNC: in section \"%s\" after turn %" PRIu64, desync->section,
                desync->turn);
}

static void check_ended(sim_run *run, const lstep_notice *notice)
{
    const sim *world = run->world;
    if (!run->leaving)
        return;
    const uint64_t since_us = lstep_max(run->audit.left_us, run->peer->frozen_until_us);
    const uint64_t allowed_us =
        sim_timeout_ms(world) * UINT64_C(10) * LEAVE_TIMEOUTS * LEAVE_SLACK_PERCENT;
    SIM_REQUIRE(run, world->now_us <= since_us + allowed_us || !run->counts[LSTEP_EVENT_JOINED],
                "leave: ENDED took %" PRIu64 " ms (%s)", (world->now_us - since_us) / 1000,
                notice->text);
}

static void check_lobby(sim_run *run)
{
    lstep_match_info match = {.size = sizeof match};
    if (lstep_get_match(run->session, &match) == LSTEP_OK && match.phase == LSTEP_PHASE_LOBBY)
        sim_leave_history(run);
}

/* The commands that the end of a match drops come back before its LOBBY or the next START. */
static bool is_where_it_seems(const sim_run *run)
{
    lstep_match_info match = {.size = sizeof match};
    return run->audit.position && lstep_get_match(run->session, &match) == LSTEP_OK &&
           match.next_turn == run->audit.position->next_turn;
}

static void check_cut_off(sim_run *run, bool cut_off)
{
    SIM_REQUIRE(run, run->audit.cut_off != cut_off,
                "event: CUT_OFF and RECONNECTED do not alternate");
    run->audit.cut_off = cut_off;
}

void sim_check_event(sim_run *run, const lstep_event *event)
{
    run->audit.jumped |= event->start || event->type == LSTEP_EVENT_SNAPSHOT;
    switch (event->type) {
    case LSTEP_EVENT_LOBBY:
        check_lobby(run);
        break;
    case LSTEP_EVENT_START:
        sim_check_start(run, event->start);
        break;
    case LSTEP_EVENT_TURN:
        SIM_REQUIRE(run, !run->leaving, "leave: a turn is given after lstep_leave()");
        sim_check_turn(run, event->turn);
        break;
    case LSTEP_EVENT_SNAPSHOT:
        sim_check_snapshot(run, event->snapshot);
        break;
    case LSTEP_EVENT_DROPPED:
        sim_check_dropped(run, event->dropped);
        break;
    case LSTEP_EVENT_COORDINATOR:
        run->audit.match_id = event->roles->match_id;
        run->audit.coordinated |= event->roles->coordinator == run->id;
        SIM_REQUIRE(run, lstep_coordinator(run->session) == event->roles->coordinator,
                    "event: lstep_coordinator() disagrees with COORDINATOR");
        break;
    case LSTEP_EVENT_CUT_OFF:
    case LSTEP_EVENT_RECONNECTED:
        check_cut_off(run, event->type == LSTEP_EVENT_CUT_OFF);
        break;
    case LSTEP_EVENT_DESYNC:
        check_desync(run, event->desync);
        break;
    case LSTEP_EVENT_ENDED:
        check_ended(run, event->notice);
        break;
    default:
        break;
    }
    if (event->type == LSTEP_EVENT_TURN || event->type == LSTEP_EVENT_SNAPSHOT ||
        (event->dropped && is_where_it_seems(run)))
        sim_check_names(run);
}

static uint64_t hash_sides(lstep_session *session)
{
    uint64_t hash = 0;
    lstep_side_info side = {.size = sizeof side};
    while ((side.player = lstep_next_side(session, side.player)) != LSTEP_PLAYER_NONE &&
           lstep_get_side(session, side.player, &side) == LSTEP_OK) {
        const lstep_peer peer = side.state == LSTEP_SIDE_AUTOMATIC ? LSTEP_PEER_NONE : side.peer;
        hash = sim_mix(sim_mix(hash, (uint64_t)side.player << 32 | side.flags),
                       (uint64_t)side.state << 32 | peer);
    }
    return hash;
}

void sim_check_board(sim_run *run)
{
    sim_node *node = run->audit.position;
    const sim_board *board = &run->game.board;
    if (!node)
        return;
    const uint64_t sides_hash = node->next_turn % SIDES_EVERY_TURNS ? 0 : hash_sides(run->session);
    if (!node->played) {
        node->played = true;
        node->sides_hash = sides_hash;
        node->taint = board->taint;
        node->last_derived = board->last_derived;
    }
    node->disputed |= node->taint != board->taint;
    SIM_REQUIRE(run, node->sides_hash == sides_hash, "sides: peers differ after turn %" PRIu64,
                node->next_turn - 1);
    SIM_REQUIRE(run, node->last_derived == board->last_derived,
                "ID: derived %" PRIu64 " where another peer derived %" PRIu64, board->last_derived,
                node->last_derived);
}
