/* What must hold once the faults have stopped: progress, one history, no command unaccounted for.
 */
#include "sim/harness/world.h"

#include "match/rules.h"

enum { FRESH_TURNS = 3, BUFFERED_TURNS_MAX = 16, LOOK_EVERY_MS = 100 };

typedef struct complaint {
    int peer;
    uint32_t serial; /* Of the command that it was last about. */
    char text[120];
} complaint;

#define COMPLAIN(out, ...) ((void)snprintf((out)->text, sizeof(out)->text, __VA_ARGS__), false)

static bool share_a_match(const sim_run *a, const sim_run *b)
{
    return sim_in_match(b->world, b->peer->index) && a->audit.match_id == b->audit.match_id &&
           a->audit.position && b->audit.position;
}

static bool commands_are_settled(const sim_run *run, complaint *out)
{
    for (size_t i = 0; i < run->audit.orders.count; i++) {
        const sim_order *order = run->audit.orders.items[i];
        const sim_node *position = run->audit.position;
        /* A fork can go back on commands that were committed, and so forgotten. */
        const bool forked_since = order->ran_match_id && order->ran_match_id != run->audit.match_id;
        if (order->dropped || forked_since || !position)
            continue;
        /* A peer may skip the last turns of a match that has finished. */
        if (order->root == position->root ? sim_execution_by(order, position) != NULL
                                          : order->executions != NULL)
            continue;
        out->serial = order->serial;
        return COMPLAIN(out, "unsettled: c%u has neither run nor been dropped", order->serial);
    }
    return true;
}

/* Whether its author's leaving or crash, long enough after it left, is all that has gone wrong. */
static bool must_outlast_its_author(const sim *world, const sim_order *order)
{
    const sim_run *author = order->author;
    const uint64_t crashed_us = author->audit.crashed_us;
    if (!world->strict || world->rough || !order->sent_us || order->automatic || order->cancelled ||
        world->upsets != (crashed_us != 0) || author->audit.coordinated || author->id == 1)
        return false;
    return author->leaving ? !crashed_us
                           : crashed_us > order->sent_us + 4000 * (uint64_t)sim_timeout_ms(world);
}

static bool has_run_the_last_commands_of_others(const sim_run *run, complaint *out)
{
    const sim_history *history = &run->world->history;
    const sim_node *position = run->audit.position;
    for (size_t i = 0; position && i < history->orders.count; i++) {
        const sim_order *order = history->orders.items[i];
        if (order->root == position->root && must_outlast_its_author(run->world, order) &&
            !sim_execution_by(order, position))
            return COMPLAIN(out, "lost: c%u was sent before its player went, and never runs",
                            order->serial);
    }
    return true;
}

static bool agrees_with(const sim_run *run, const sim_run *other, complaint *out)
{
    if (!sim_on_one_branch(run->audit.position, other->audit.position))
        return COMPLAIN(out, "split: its history is not peer%d's, under one match ID",
                        other->peer->index);
    if (run->game.board.taint == other->game.board.taint || run->peer->by_hand & SIM_REPORT)
        return true;
    if (run->world->peers[0]->options.flags & LSTEP_SNAPSHOTS)
        return COMPLAIN(out, "desync: its state and peer%d's stay apart", other->peer->index);
    if (!run->counts[LSTEP_EVENT_DESYNC] && !other->counts[LSTEP_EVENT_DESYNC])
        return COMPLAIN(out, "desync: its state is not peer%d's, and neither is told",
                        other->peer->index);
    return true;
}

/* The coordinator's own turns wait a round trip for their second copy. */
static uint64_t turns_in_flight(const sim_run *run, const lstep_stats *stats)
{
    lstep_session *session = sim_session(run->world, run->peer->index);
    lstep_match_info match = {.size = sizeof match};
    const uint64_t turn_us = run->world->config.start.turn_us;
    if (!turn_us || lstep_coordinator(session) != run->id ||
        lstep_get_match(session, &match) != LSTEP_OK)
        return 0;
    return (uint64_t)stats->round_trip_us * match.speed_percent / 100 / turn_us;
}

static bool is_settled(const sim_run *run, size_t turns_before, complaint *out)
{
    const sim *world = run->world;
    if (!run->session || run->ended || (!sim_net_of(run) && !run->counts[LSTEP_EVENT_JOINED]))
        return true;
    if (run->leaving)
        return COMPLAIN(out, "leave: ENDED never comes");
    if (!run->counts[LSTEP_EVENT_JOINED])
        return COMPLAIN(out, "progress: neither joins nor gives up");
    if (run->audit.cut_off)
        return COMPLAIN(out, "progress: stays cut off");
    if (run->counts[LSTEP_EVENT_TURN] < turns_before + FRESH_TURNS)
        return COMPLAIN(out, "progress: runs no new turns");
    if (sim_unheard_side(run))
        return COMPLAIN(out, "input: side %d's last change is in no turn", sim_unheard_side(run));
    lstep_stats stats = {.size = sizeof stats};
    if (lstep_get_stats(sim_session(run->world, run->peer->index), &stats) == LSTEP_OK &&
        stats.turns_ready > BUFFERED_TURNS_MAX + turns_in_flight(run, &stats))
        return COMPLAIN(out, "progress: never catches up");
    for (int peer = 0; peer < world->peer_count; peer++) {
        const sim_run *other = world->peers[peer]->run;
        if (share_a_match(run, other) && !agrees_with(run, other, out))
            return false;
    }
    return commands_are_settled(run, out) && has_run_the_last_commands_of_others(run, out);
}

static bool all_settled(const sim *world, const size_t *turns_before, complaint *out)
{
    for (out->peer = 0; out->peer < world->peer_count; out->peer++)
        if (!is_settled(world->peers[out->peer]->run, turns_before[out->peer], out))
            return false;
    return true;
}

static void check_drops(sim_run *run)
{
    const sim_history *history = &run->world->history;
    for (size_t i = 0; i < history->orders.count; i++) {
        const sim_order *order = history->orders.items[i];
        SIM_REQUIRE(run,
                    !order->dropped || order->dropped_match_id != run->audit.match_id ||
                        !sim_execution_by(order, run->audit.position),
                    "dropped: c%u is in the surviving history", order->serial);
    }
}

void sim_settle_attended(sim *world, void (*attend)(void *user), void *user)
{
    sim_heal(world);
    world->settling = true;
    size_t turns_before[SIM_PEERS_MAX] = {0};
    for (int peer = 0; peer < world->peer_count; peer++)
        turns_before[peer] = sim_count(world, peer, LSTEP_EVENT_TURN);
    /* A turn may be waiting out the absence of a player that has crashed. */
    const uint64_t patience_ms = lstep_max(SIM_PATIENCE_MS, 40 * (uint64_t)sim_timeout_ms(world)) +
                                 (world->strict ? 0 : LSTEP_ABSENCE_TURN_BASED_MS);
    complaint last = {0};
    uint32_t serial = 0;
    uint32_t drained_ms = 0;
    uint32_t excused_ms = 0;
    for (uint32_t waited_ms = 0; !sim_failed(world) && !all_settled(world, turns_before, &last);
         waited_ms += LOOK_EVERY_MS) {
        const uint32_t load_ms = sim_unseen_load_wait_ms(world);
        if (excused_ms < load_ms && load_ms != LSTEP_FOREVER)
            excused_ms += LOOK_EVERY_MS;
        /* Commands that refer to each other across a referee's side run one turn apart. */
        if (last.serial != serial)
            drained_ms = waited_ms + 10 * sim_timeout_ms(world);
        serial = last.serial;
        if (waited_ms >= patience_ms + excused_ms && waited_ms >= drained_ms)
            sim_violate(world, last.peer, "%s", last.text);
        if (attend)
            attend(user);
        sim_run_ms(world, LOOK_EVERY_MS);
    }
    for (int peer = 0; peer < world->peer_count; peer++)
        if (sim_in_match(world, peer))
            check_drops(world->peers[peer]->run);
    world->settling = false;
}

void sim_settle(sim *world)
{
    sim_settle_attended(world, NULL, NULL);
}
