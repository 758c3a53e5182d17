/* One surviving history: a peer changes branch only when told, and only when it may lose turns. */
#include "sim/harness/world.h"

#include <stdlib.h>

/* How long the loss of a peer may weaken a match, in timeouts. */
enum { RECOVERY_TIMEOUTS = 8 };

void sim_history_free(sim_history *history)
{
    free(history->nodes.items);
    free(history->orders.items);
}

void sim_audit_free(sim_audit *audit)
{
    free(audit->orders.items);
}

bool sim_leads_to(const sim_node *earlier, const sim_node *later)
{
    while (later && later->stretch != earlier->stretch)
        later = later->stretch->parent;
    return later && earlier->next_turn <= later->next_turn;
}

bool sim_on_one_branch(const sim_node *a, const sim_node *b)
{
    return sim_leads_to(a, b) || sim_leads_to(b, a);
}

static sim_node *new_node(sim *world, sim_node *parent, uint64_t digest)
{
    sim_node *node = sim_keep(world, sizeof *node);
    node->index = world->history.nodes.count;
    node->digest = digest;
    node->first_run_us = world->now_us;
    node->root = node->stretch = node;
    SIM_PUSH(world->history.nodes, node);
    if (!parent)
        return node;
    node->root = parent->root;
    node->parent = parent;
    node->next_turn = parent->next_turn + 1;
    node->next_id = parent->next_id;
    if (!parent->child)
        node->stretch = parent->stretch;
    node->sibling = parent->child;
    parent->child = node;
    return node;
}

/* If the one troubled peer went on with the match, as a tie-breaker can, the rest were cut off. */
static bool may_lose_turns(const sim *world, uint64_t since_us, int went_on)
{
    int count = 0;
    for (int i = 0; i < world->peer_count; i++) {
        const sim_peer *peer = world->peers[i];
        if (peer->cut_since_us || (peer->troubled_until_us && peer->troubled_until_us >= since_us))
            count += i == went_on ? 2 : 1;
    }
    return world->rough || count > 1;
}

static void judge_loss(sim_run *run, const sim_node *replacement)
{
    sim *world = run->world;
    const sim_node *lost = run->audit.abandoned;
    for (world->history.lost_turns++; !sim_leads_to(lost->parent, replacement); lost = lost->parent)
        world->history.lost_turns++;
    /* A fork's match ID comes in turn order, which may be after the first turn that differs. */
    if (run->audit.abandoned_match_id != run->audit.match_id || run->audit.continued)
        return;
    SIM_REQUIRE(run, !(run->flags & LSTEP_OBSERVER) || run->audit.coordinated,
                "lost turn: an observer ran turn %" PRIu64 ", which was not committed",
                lost->next_turn - 1);
    const uint64_t recovery_us = sim_timeout_ms(world) * UINT64_C(1000) * RECOVERY_TIMEOUTS;
    while (replacement->parent != lost->parent)
        replacement = replacement->parent;
    /* A sleeper runs what waited in its socket long after the others have replaced it. */
    const uint64_t parted_us = lstep_min(lost->first_run_us, replacement->first_run_us);
    const uint64_t since_us = parted_us - lstep_min(parted_us, recovery_us);
    /* A coordinator may run its own turn later than a voter does. */
    const int sealer = sim_peer_with_id(world, lstep_coordinator(run->session));
    SIM_REQUIRE(run,
                may_lose_turns(world, since_us, replacement->first_run_by) ||
                    may_lose_turns(world, since_us, sealer),
                "lost turn: it ran turn %" PRIu64 ", and only one peer was lost",
                lost->next_turn - 1);
}

static void move_to(sim_run *run, sim_node *node)
{
    sim_audit *audit = &run->audit;
    audit->position = node;
    SIM_REQUIRE(run, !audit->standing || sim_on_one_branch(audit->standing, node),
                "history: before turn %" PRIu64 ", a turn that it ran is replaced but not voided",
                node->next_turn);
    if (!audit->standing || node->next_turn > audit->standing->next_turn)
        audit->standing = node;
    if (!audit->abandoned || sim_leads_to(node, audit->abandoned))
        return;
    if (!sim_leads_to(audit->abandoned, node))
        judge_loss(run, node);
    audit->abandoned = NULL;
}

static void void_turns(sim_run *run, uint64_t void_from)
{
    sim_audit *audit = &run->audit;
    if (void_from == LSTEP_TURN_NONE)
        return;
    audit->resets++;
    if (!audit->abandoned) {
        audit->abandoned = audit->standing;
        audit->abandoned_match_id = audit->match_id;
    }
    while (audit->standing && audit->standing->next_turn > void_from)
        audit->standing = audit->standing->parent;
}

void sim_leave_history(sim_run *run)
{
    sim_audit *audit = &run->audit;
    if (!audit->position)
        return;
    for (size_t i = 0; i < audit->orders.count; i++)
        if (sim_execution_by(audit->orders.items[i], audit->position))
            audit->orders.items[i]->ran_in_finished_match = true;
    audit->finished = audit->position->root;
    audit->position = NULL;
    audit->standing = audit->abandoned = NULL;
}

/* Not by the match ID, which lstep_continue() changes. */
static sim_node *root_for(sim_run *run, const lstep_start_info *start)
{
    const sim_history *history = &run->world->history;
    const uint64_t digest = sim_mix(sim_mix(start->seed, start->first_id), start->mode);
    for (size_t i = history->nodes.count; i-- > 0;) {
        sim_node *node = history->nodes.items[i];
        /* A test's rematch may have the same seed. Where seeds differ, a fork can undo a finish. */
        if (node == run->audit.finished && !run->world->strict)
            break;
        if (!node->parent && node->digest == digest)
            return node;
    }
    sim_node *root = new_node(run->world, NULL, digest);
    root->next_id = start->first_id;
    return root;
}

void sim_check_start(sim_run *run, const lstep_start_info *start)
{
    sim_node *root = root_for(run, start);
    if (run->audit.position && run->audit.position->root != root)
        sim_leave_history(run);
    void_turns(run, start->void_from);
    run->audit.match_id = start->match_id;
    move_to(run, root);
}

void sim_check_snapshot(sim_run *run, const lstep_snapshot *snapshot)
{
    const sim_history *history = &run->world->history;
    void_turns(run, snapshot->void_from);
    lstep_match_info match = {.size = sizeof match};
    if (lstep_get_match(run->session, &match) == LSTEP_OK)
        run->audit.match_id = match.match_id;
    sim_board board;
    if (!sim_read_snapshot(run, snapshot, &board) || board.node >= history->nodes.count) {
        sim_leave_history(run);
        return;
    }
    sim_node *node = history->nodes.items[board.node];
    SIM_REQUIRE(run, run->audit.position && run->audit.position->root == node->root,
                "snapshot: it is of another match than the last START");
    SIM_REQUIRE(run, node->next_turn == snapshot->next_turn,
                "snapshot: taken before turn %" PRIu64 ", given as before turn %" PRIu64,
                node->next_turn, snapshot->next_turn);
    for (size_t i = 0; i < run->audit.orders.count; i++)
        if (sim_execution_by(run->audit.orders.items[i], node))
            run->audit.orders.items[i]->ran_match_id = run->audit.match_id;
    if (!sim_failed(run->world))
        move_to(run, node);
}

void sim_check_turn(sim_run *run, const lstep_turn *turn)
{
    sim_node *parent = run->audit.position;
    if (!parent)
        return;
    SIM_REQUIRE(run, turn->number == parent->next_turn,
                "history: got turn %" PRIu64 " instead of %" PRIu64, turn->number,
                parent->next_turn);
    const uint64_t digest = sim_turn_digest(turn);
    sim_node *node = parent->child;
    while (node && node->digest != digest)
        node = node->sibling;
    if (!node) {
        if (parent->child)
            sim_note(run->world, run->peer->index, "its turn %" PRIu64 " is a new BRANCH",
                     turn->number);
        node = new_node(run->world, parent, digest);
        node->first_run_by = run->peer->index;
        sim_check_new_turn(run, node, turn);
    }
    move_to(run, node);
    sim_check_own_commands(run, turn);
}
