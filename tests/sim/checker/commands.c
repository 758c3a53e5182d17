/* Each command runs once, whole, in its player's order and with the right IDs; or it is dropped. */
#include "sim/harness/world.h"

#include <string.h>

#define STAMP UINT32_C(0x6D697321)

uint32_t sim_serial_of(const lstep_command *command)
{
    uint32_t stamp[2] = {0};
    if (command->payload_size >= sizeof stamp)
        memcpy(stamp, command->payload, sizeof stamp);
    return stamp[0] == STAMP ? stamp[1] : 0;
}

void sim_stamp(const sim *world, uint8_t *payload)
{
    const uint32_t stamp[2] = {STAMP, (uint32_t)world->history.orders.count + 1};
    memcpy(payload, stamp, sizeof stamp);
}

sim_order *sim_order_of(const sim *world, const lstep_command *command)
{
    const uint32_t serial = sim_serial_of(command);
    return serial && serial <= world->history.orders.count ? world->history.orders.items[serial - 1]
                                                           : NULL;
}

sim_order *sim_creator_of(const sim_run *run, lstep_id provisional)
{
    for (size_t i = run->audit.orders.count; i-- > 0;) {
        sim_order *order = run->audit.orders.items[i];
        if (provisional - order->receipt.first_id < order->create_count)
            return order;
    }
    return NULL;
}

const sim_execution *sim_execution_by(const sim_order *order, const sim_node *node)
{
    const sim_execution *execution = order->executions;
    while (execution && !sim_leads_to(execution->node, node))
        execution = execution->next;
    return execution;
}

static sim_reference describe_reference(const sim_run *run, lstep_id id)
{
    const lstep_id lasting = lstep_lasting_id(run->session, id);
    sim_reference reference = {.id = lasting};
    if (lasting != id && !sim_creator_of(run, lasting)) {
        reference = (sim_reference){.creator = run->game.worlds->last_creator, .is_guess = true};
        reference.id = reference.creator->receipt.first_id + reference.creator->create_count - 1;
        return reference;
    }
    id = lasting;
    const sim_node *node = run->audit.position;
    if (lstep_id_kind(id) == LSTEP_KIND_PROVISIONAL) {
        reference.creator = sim_creator_of(run, id);
    } else if (node && id < node->next_id) {
        while (node->parent && node->parent->next_id > id)
            node = node->parent;
        reference.born = node;
    }
    return reference;
}

sim_order *sim_track(sim_run *run, const lstep_command *command, lstep_receipt receipt)
{
    sim *world = run->world;
    sim_audit *audit = &run->audit;
    sim_order *order = sim_keep(world, sizeof *order + command->ref_count * sizeof *order->refs);
    lstep_side_info side = {.size = sizeof side};
    (void)lstep_get_side(run->session, command->player, &side);
    *order = (sim_order){.automatic = side.state == LSTEP_SIDE_AUTOMATIC,
                         .serial = sim_serial_of(command),
                         .author = run,
                         .author_id = run->id,
                         .author_resets = audit->resets,
                         .author_registry = run->game.registry,
                         .root = audit->position ? audit->position->root : NULL,
                         .player = command->player,
                         .receipt = receipt,
                         .create_count = command->create_count,
                         .ref_count = command->ref_count,
                         .refs = (sim_reference *)(order + 1),
                         .payload_hash = lstep_hash(command->payload, command->payload_size)};
    for (uint32_t i = 0; i < command->ref_count; i++) {
        order->refs[i] = describe_reference(run, command->refs[i]);
        order->awaits_guess |= order->refs[i].is_guess;
    }
    SIM_REQUIRE(
        run,
        !command->create_count || (lstep_id_kind(receipt.first_id) == LSTEP_KIND_PROVISIONAL &&
                                   !sim_creator_of(run, receipt.first_id)),
        "ID: c%u got %" PRIu64 ", which is no new provisional ID", order->serial, receipt.first_id);
    for (size_t i = audit->orders.count; i-- > 0;)
        if (audit->orders.items[i]->player == order->player) {
            audit->orders.items[i]->next_of_side = order;
            break;
        }
    SIM_PUSH(audit->orders, order);
    SIM_PUSH(world->history.orders, order);
    return order;
}

static void check_reference(sim_run *run, const sim_node *node, const sim_order *order,
                            const sim_reference *reference, lstep_id found)
{
    lstep_id expected = reference->id;
    sim_order *creator = reference->creator;
    if (reference->is_guess && found == LSTEP_ID_NONE)
        return;
    if (creator) {
        const sim_execution *execution = sim_execution_by(creator, node);
        expected = execution ? execution->first_id + (reference->id - creator->receipt.first_id)
                             : LSTEP_ID_NONE;
        if (found == LSTEP_ID_NONE && (creator->author_resets != order->author->audit.resets ||
                                       creator->ran_in_finished_match))
            return;
        if (!execution)
            creator->named_as_none = node;
    } else if (lstep_id_kind(expected) == LSTEP_KIND_PROVISIONAL) {
        /* Of a command that the test submitted by hand, if not another peer's. */
        if (order->author->peer->by_hand & SIM_COMMANDS)
            return;
        expected = LSTEP_ID_NONE;
    }
    SIM_REQUIRE(run, found == expected, "reference: c%u names %" PRIu64 " instead of %" PRIu64,
                order->serial, found, expected);
    SIM_REQUIRE(run, !reference->born || sim_leads_to(reference->born, node),
                "reference: c%u names %" PRIu64 ", an ID from a lost turn", order->serial, found);
}

static bool changes_side(const lstep_turn *turn, lstep_player player)
{
    for (uint32_t i = 0; i < turn->change_count; i++)
        if (turn->changes[i].player == player)
            return true;
    return false;
}

static void check_author(sim_run *run, const sim_order *order, const lstep_turn *turn)
{
    if (changes_side(turn, order->player))
        return;
    lstep_side_info side = {.size = sizeof side};
    (void)lstep_get_side(run->session, order->player, &side);
    SIM_REQUIRE(run, side.peer == order->author_id || lstep_self(run->session) == LSTEP_PEER_NONE,
                "author: c%u of #%u runs for side %d, which is #%u's", order->serial,
                order->author_id, order->player, side.peer);
}

static void check_order(sim_run *run, const sim_node *node, sim_order *order,
                        const lstep_command *command)
{
    SIM_REQUIRE(run, !sim_execution_by(order, node), "twice: c%u runs again", order->serial);
    SIM_REQUIRE(run, !order->root || order->root == node->root,
                "command: c%u runs in another match than its own", order->serial);
    for (const sim_order *later = order->next_of_side; later; later = later->next_of_side)
        SIM_REQUIRE(run, !sim_execution_by(later, node), "order: c%u runs after c%u", order->serial,
                    later->serial);
    SIM_REQUIRE(run, !order->named_as_none || !sim_leads_to(order->named_as_none, node),
                "reference: c%u runs after a command that named its entity as none", order->serial);
    const bool whole = command->player == order->player &&
                       command->create_count == order->create_count &&
                       command->ref_count == order->ref_count &&
                       lstep_hash(command->payload, command->payload_size) == order->payload_hash;
    SIM_REQUIRE(run, whole, "command: c%u is not as it was submitted", order->serial);
    for (uint32_t i = 0; whole && i < order->ref_count; i++)
        check_reference(run, node, order, &order->refs[i], command->refs[i]);

    sim_execution *execution = sim_keep(run->world, sizeof *execution);
    *execution = (sim_execution){order->executions, node, command->first_id};
    order->executions = execution;
}

void sim_check_new_turn(sim_run *run, sim_node *node, const lstep_turn *turn)
{
    for (uint32_t i = 0; i < turn->command_count; i++) {
        const lstep_command *command = lstep_turn_command(turn, i);
        SIM_REQUIRE(run, !command->create_count || command->first_id == node->next_id,
                    "ID: %" PRIu64 " is issued when %" PRIu64 " is next", command->first_id,
                    node->next_id);
        node->next_id += command->create_count;
        for (uint32_t ref = 0; ref < command->ref_count; ref++)
            SIM_REQUIRE(run, command->refs[ref] < LSTEP_ID_PROVISIONAL_MIN,
                        "reference: turn %" PRIu64 " holds a provisional ID", turn->number);
        sim_order *order = sim_order_of(run->world, command);
        if (order) {
            check_order(run, node, order, command);
            check_author(run, order, turn);
        }
    }
}

/* A player's command outlives any failover: only the loss of its side may drop it. */
static void check_cause_of_drop(sim_run *run, const lstep_turn *turn)
{
    sim_audit *audit = &run->audit;
    const sim_order *order = audit->dropped;
    if (order && !audit->jumped && order->author_resets == audit->resets &&
        sim_plays(run, SIM_COMMANDS))
        SIM_REQUIRE(run, changes_side(turn, order->player), "dropped: c%u comes back with no cause",
                    order->serial);
    audit->dropped = NULL;
    audit->jumped = false;
}

void sim_check_own_commands(sim_run *run, const lstep_turn *turn)
{
    check_cause_of_drop(run, turn);
    for (uint32_t i = 0; i < turn->command_count; i++) {
        const lstep_command *command = lstep_turn_command(turn, i);
        sim_order *order = sim_order_of(run->world, command);
        if (!order)
            continue;
        const bool own = order->author == run;
        if (own)
            order->ran_match_id = run->audit.match_id;
        const bool may_forget = order->author_registry != run->game.registry;
        SIM_REQUIRE(run,
                    command->ticket == (own ? order->receipt.ticket : 0) ||
                        (may_forget && command->ticket == 0),
                    "ticket: c%u runs with ticket %" PRIu64, order->serial, command->ticket);
        SIM_REQUIRE(run, !own || !order->given_up, "name: c%u runs after its IDs resolved to none",
                    order->serial);
        SIM_REQUIRE(run, !own || !order->dropped, "dropped: c%u runs after its DROPPED",
                    order->serial);
    }
}

void sim_check_dropped(sim_run *run, const lstep_command *command)
{
    for (size_t i = run->audit.orders.count; i-- > 0;) {
        sim_order *order = run->audit.orders.items[i];
        if (order->receipt.ticket != command->ticket)
            continue;
        SIM_REQUIRE(run,
                    sim_serial_of(command) == order->serial &&
                        command->first_id == order->receipt.first_id,
                    "dropped: c%u comes back changed", order->serial);
        SIM_REQUIRE(run, !order->dropped, "dropped: c%u comes back twice", order->serial);
        SIM_REQUIRE(run,
                    !order->ran_in_finished_match && !sim_execution_by(order, run->audit.position),
                    "dropped: c%u has run", order->serial);
        order->dropped = true;
        if (!order->cancelled && !order->automatic)
            run->audit.dropped = order;
        order->dropped_match_id = run->audit.match_id;
        return;
    }
}
