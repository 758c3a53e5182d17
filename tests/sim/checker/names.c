/* Every provisional ID resolves to its own entity, or to none where the library allows that. */
#include "sim/harness/world.h"

enum { RECENT_ORDERS = 4 };

void sim_check_name(sim_run *run, sim_order *order, uint32_t index, lstep_id found,
                    const char *source)
{
    const sim_node *position = run->audit.position;
    if (!position || order->root != position->root)
        return;
    /* A finish forgets provisional IDs for good, though a fork may go on from before it. */
    if (order->ran_in_finished_match) {
        SIM_REQUIRE(run, found == LSTEP_ID_NONE,
                    "name: %s gives %" PRIu64 " for entity %u of c%u, whose match was finished",
                    source, found, index, order->serial);
        return;
    }
    const sim_execution *execution = sim_execution_by(order, position);
    const lstep_id pending = order->receipt.first_id + index;
    const lstep_id expected = execution        ? execution->first_id + index
                              : order->dropped ? LSTEP_ID_NONE
                                               : pending;
    if (found == expected || (found == LSTEP_ID_NONE && order->author_resets != run->audit.resets))
        return;
    /* Of several commands dropped at once, the later ones still await their events. */
    if (found == LSTEP_ID_NONE && !execution) {
        order->given_up = true;
        return;
    }
    /* A reset or a repair goes back before turns that will run again. */
    const sim_execution *ahead =
        sim_execution_by(order, run->audit.abandoned ? run->audit.abandoned : run->audit.standing);
    SIM_REQUIRE(run, ahead && found == ahead->first_id + index,
                "name: %s gives %" PRIu64 " instead of %" PRIu64 " for entity %u of c%u", source,
                found, expected, index, order->serial);
}

static void check_resolve(sim_run *run, sim_order *order)
{
    if (!order->create_count)
        return;
    const uint32_t index = order->serial % order->create_count;
    const lstep_id found = lstep_resolve(run->session, order->receipt.first_id + index);
    if (order->author == run)
        sim_check_name(run, order, index, found, "lstep_resolve()");
    else
        SIM_REQUIRE(run, found == LSTEP_ID_NONE,
                    "name: another run's provisional ID resolves to %" PRIu64, found);
}

/* The newest and a sample of the rest, so that the cost does not grow with the match. */
void sim_check_names(sim_run *run)
{
    const sim_history *history = &run->world->history;
    const size_t count = run->audit.orders.count;
    for (size_t i = count - lstep_min(count, RECENT_ORDERS); i < count; i++)
        check_resolve(run, run->audit.orders.items[i]);
    if (count)
        check_resolve(run, run->audit.orders.items[sim_below(&run->game.random, count)]);
    if (history->orders.count)
        check_resolve(run,
                      history->orders.items[sim_below(&run->game.random, history->orders.count)]);
}

bool sim_survivors_agree_on_id(sim *world, int author, lstep_id provisional)
{
    const sim_order *order = sim_creator_of(sim_peer_at(world, author)->run, provisional);
    if (!order || !sim_in_match(world, author))
        return false;
    const lstep_id global = lstep_resolve(sim_session(world, author), provisional);
    for (int peer = 0; peer < world->peer_count; peer++) {
        if (!sim_in_match(world, peer))
            continue;
        const sim_execution *execution =
            sim_execution_by(order, world->peers[peer]->run->audit.position);
        if (!execution || execution->first_id + (provisional - order->receipt.first_id) != global)
            return false;
    }
    return true;
}
