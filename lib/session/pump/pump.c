#include "session/pump/pump.h"

#include "crypto/digest.h"
#include "platform/clock.h"
#include "platform/process.h"
#include "rendezvous/invite_code.h"
#include "transport/address_text.h"

enum { EVENTS_A_STEP = 4096, NAP_US = 1000000 };

static lstep_link dial(void *net, const lstep_destination *destination)
{
    return net ? lstep_net_dial(net, destination) : 0;
}

static void trust(void *net, lstep_link link, size_t message_bytes_max)
{
    lstep_net_trust(net, link, message_bytes_max);
}

static void hang_up(void *net, lstep_link link)
{
    lstep_net_hang_up(net, link);
}

static void transmit(void *net, lstep_link link, lstep_lane lane, lstep_bytes message)
{
    lstep_net_send(net, link, lane, message);
}

static size_t backlog(void *net, lstep_link link)
{
    return lstep_net_backlog(net, link);
}

static void learn(void *net, const lstep_key *key, const lstep_addresses *addresses)
{
    lstep_net_learn(net, key, addresses);
}

static void introduce(void *net, const lstep_key *from, const lstep_introduction *introduction,
                      const lstep_addresses *known)
{
    lstep_net_take_introduction(net, from, introduction, known);
}

static void write_address(const lstep_address *address, char text[LSTEP_ADDRESS_TEXT_BYTES])
{
    (void)lstep_address_text(address, text);
}

lstep_result lstep_pump_open_net(lstep_pump *pump, const lstep_net_options *options,
                                 lstep_failure *failure)
{
    return lstep_net_open(options, &pump->net, failure);
}

bool lstep_pump_open(lstep_pump *pump, const lstep_allocator *allocator,
                     const lstep_profile *profile, int64_t *large_snapshots)
{
    pump->taken = pump->shared.inputs = pump->shared.out.ordered = pump->shared.out.notices =
        lstep_queue_make(allocator, 0);
    pump->process_id = lstep_process_id();
    uint64_t seed = 0;
    lstep_random(&seed, sizeof seed);
    const lstep_ports ports = {.user = pump->net,
                               .quick_bytes_max = pump->net ? lstep_net_quick_bytes_max(pump->net)
                                                            : LSTEP_QUICK_BYTES_MAX,
                               .dial = dial,
                               .trust = trust,
                               .hang_up = hang_up,
                               .send = transmit,
                               .backlog = backlog,
                               .learn = learn,
                               .introduce = introduce,
                               .write_address = write_address,
                               .make_invite = lstep_invite_make,
                               .digest = lstep_digest_add,
                               .large_snapshots = large_snapshots};
    pump->allocator = allocator;
    if (pump->net)
        pump->shared.own_addresses = *lstep_net_own_addresses(pump->net);
    pump->core = lstep_core_new(allocator, &ports, profile, seed, lstep_clock_us());
    return pump->core != NULL;
}

static void lose_link(lstep_pump *pump, const lstep_net_event *event)
{
    /* Dialling again would hide the cause, and the game would see only timeouts. */
    if (event->why == LSTEP_ERR_MEMORY) {
        lstep_failure failure;
        (void)lstep_fail_memory(&failure);
        lstep_core_abort(pump->core, &failure);
    }
    lstep_core_closed(pump->core, event->link, event->why);
}

/* False if there may be more. */
static bool receive(lstep_pump *pump)
{
    lstep_net_event event;
    for (int count = 0; count < EVENTS_A_STEP; count++) {
        if (!pump->net || !lstep_net_next(pump->net, pump->stepped_us, &event))
            return true;
        switch (event.type) {
        case LSTEP_NET_RECEIVED:
            lstep_core_received(pump->core, event.link, event.message);
            break;
        case LSTEP_NET_CONNECTED:
            lstep_core_connected(pump->core, event.link, &event.key, event.address);
            break;
        case LSTEP_NET_MOVED:
            lstep_core_moved(pump->core, event.link, event.address);
            break;
        case LSTEP_NET_INTRODUCE:
            lstep_core_introduce(pump->core, &event.key, &event.introduction);
            break;
        case LSTEP_NET_CLOSED:
            lose_link(pump, &event);
            break;
        }
    }
    return false;
}

static void take_inputs(lstep_pump *pump)
{
    lstep_exchange *shared = &pump->shared;
    lstep_thread_lock(&pump->thread);
    (void)lstep_queue_move(&pump->taken, &shared->inputs);
    shared->woken = false;
    pump->game = shared->game;
    if (shared->simulated.is_new)
        lstep_net_simulate(pump->net, shared->simulated.delay_ms, shared->simulated.jitter_ms,
                           shared->simulated.loss_percent);
    shared->simulated.is_new = false;
    if (shared->abort.result)
        lstep_core_abort(pump->core, &shared->abort);
    lstep_thread_unlock(&pump->thread);
}

static void publish(lstep_pump *pump)
{
    lstep_outputs *from = lstep_core_outputs(pump->core);
    lstep_exchange *shared = &pump->shared;
    lstep_thread_lock(&pump->thread);
    shared->fresh |= lstep_queue_count(&from->ordered) || lstep_queue_count(&from->notices) ||
                     from->status.ended != shared->out.status.ended ||
                     from->status.round != shared->out.status.round ||
                     from->status.caught_up != shared->out.status.caught_up;
    if (!lstep_queue_move(&shared->out.ordered, &from->ordered) ||
        !lstep_queue_move(&shared->out.notices, &from->notices)) {
        (void)lstep_fail_memory(&shared->abort);
        pump->due_us = 0;
    }
    /* The game made room during this step, when it could not yet know to wake this thread. */
    if (from->status.throttled && shared->game.read.ordered != pump->game.read.ordered)
        pump->due_us = 0;
    shared->out.status = from->status;
    if (from->status.ended)
        shared->out.ending = from->ending;
    if (pump->net) {
        lstep_net_count(pump->net, &shared->counts);
        lstep_net_list_paths(pump->net, &shared->paths);
        shared->own_addresses = *lstep_net_own_addresses(pump->net);
    }
    const bool fresh = shared->fresh;
    lstep_thread_unlock(&pump->thread);
    if (fresh)
        lstep_thread_signal(&pump->thread);
}

void lstep_pump_step(lstep_pump *pump)
{
    take_inputs(pump);
    pump->stepped_us = lstep_clock_us();
    lstep_core_begin(pump->core, pump->stepped_us, pump->game);
    const bool drained = receive(pump);
    lstep_core_take_inputs(pump->core, &pump->taken);
    if (pump->net)
        lstep_outreach_step(&pump->outreach, pump->core, pump->net, pump->stepped_us);
    pump->due_us = lstep_core_end(pump->core);
    if (pump->net && lstep_core_outputs(pump->core)->status.ended)
        lstep_outreach_end(&pump->outreach, pump->net);
    if (pump->net)
        pump->due_us = lstep_min(pump->due_us, lstep_net_flush(pump->net, pump->stepped_us));
    if (!drained)
        pump->due_us = 0;
    publish(pump);
}

static void nap(lstep_pump *pump, uint64_t now_us, uint64_t until_us)
{
    if (until_us <= now_us)
        return;
    if (pump->net)
        lstep_net_wait(pump->net, lstep_min(until_us - now_us, NAP_US));
    else
        lstep_clock_sleep(lstep_min(until_us - now_us, NAP_US));
}

static bool must_stop(lstep_pump *pump)
{
    lstep_thread_lock(&pump->thread);
    const bool stop = pump->shared.stop;
    lstep_thread_unlock(&pump->thread);
    return stop;
}

static void *run(void *argument)
{
    lstep_pump *pump = argument;
    while (!must_stop(pump)) {
        lstep_pump_step(pump);
        nap(pump, lstep_clock_us(), pump->due_us);
    }
    return NULL;
}

bool lstep_pump_start_thread(lstep_pump *pump)
{
    return lstep_thread_start(&pump->thread, run, pump);
}

bool lstep_pump_is_inherited(const lstep_pump *pump)
{
    return pump->process_id && pump->process_id != lstep_process_id();
}

void lstep_pump_close(lstep_pump *pump)
{
    /* The fork may have caught the thread in the middle of a step, so its memory is left as it is.
     */
    if (pump->thread.started && lstep_pump_is_inherited(pump)) {
        lstep_net_abandon(pump->net);
        *pump = (lstep_pump){0};
        return;
    }
    if (pump->thread.started) {
        lstep_thread_lock(&pump->thread);
        pump->shared.stop = true;
        lstep_thread_unlock(&pump->thread);
        lstep_net_wake(pump->net);
        lstep_thread_join(&pump->thread);
    }
    lstep_core_free(pump->core);
    lstep_net_close(pump->net);
    lstep_free(pump->allocator, pump->shared.paths.items);
    lstep_inputs_free(&pump->taken);
    lstep_inputs_free(&pump->shared.inputs);
    lstep_ordered_outputs_free(&pump->shared.out.ordered);
    lstep_queue_free(&pump->shared.out.notices);
    *pump = (lstep_pump){0};
}

static void unlock_and_wake(lstep_pump *pump, bool wanted)
{
    const bool wakes = wanted && !pump->shared.woken && pump->thread.started;
    pump->shared.woken |= wanted;
    lstep_thread_unlock(&pump->thread);
    if (wakes)
        lstep_net_wake(pump->net);
}

bool lstep_pump_post(lstep_pump *pump, lstep_input_type type, const void *header,
                     size_t header_size, lstep_bytes body, bool urgent)
{
    lstep_thread_lock(&pump->thread);
    const bool posted = lstep_queue_push(&pump->shared.inputs, type, header, header_size, body);
    unlock_and_wake(pump, urgent);
    return posted;
}

bool lstep_pump_collect(lstep_pump *pump, lstep_outputs *out, lstep_game_position game)
{
    lstep_exchange *shared = &pump->shared;
    lstep_thread_lock(&pump->thread);
    const bool moved = lstep_queue_move(&out->ordered, &shared->out.ordered) &&
                       lstep_queue_move(&out->notices, &shared->out.notices);
    out->status = shared->out.status;
    if (out->status.ended)
        out->ending = shared->out.ending;
    const bool makes_room = out->status.throttled && game.read.ordered != shared->game.read.ordered;
    shared->game = game;
    shared->fresh = false;
    unlock_and_wake(pump, makes_room);
    return moved;
}

void lstep_pump_abort(lstep_pump *pump, const lstep_failure *cause)
{
    lstep_thread_lock(&pump->thread);
    pump->shared.abort = *cause;
    unlock_and_wake(pump, true);
}

void lstep_pump_simulate(lstep_pump *pump, const lstep_config *config)
{
    lstep_thread_lock(&pump->thread);
    pump->shared.simulated.delay_ms = config->simulated_delay_ms;
    pump->shared.simulated.jitter_ms = config->simulated_jitter_ms;
    pump->shared.simulated.loss_percent = config->simulated_loss_percent;
    pump->shared.simulated.is_new = pump->net != NULL;
    unlock_and_wake(pump, true);
}

void lstep_pump_peek(lstep_pump *pump, lstep_status *status, lstep_stats *counts)
{
    lstep_thread_lock(&pump->thread);
    *status = pump->shared.out.status;
    *counts = pump->shared.counts;
    lstep_thread_unlock(&pump->thread);
}

lstep_link_path lstep_pump_path_to(lstep_pump *pump, const lstep_key *key)
{
    lstep_link_path best = {0};
    lstep_thread_lock(&pump->thread);
    LSTEP_EACH (path, pump->shared.paths)
        if (lstep_same_key(&path->key, key) && (!best.kind || path->kind < best.kind))
            best = *path;
    lstep_thread_unlock(&pump->thread);
    return best;
}

lstep_addresses lstep_pump_own_addresses(lstep_pump *pump)
{
    lstep_thread_lock(&pump->thread);
    const lstep_addresses own = pump->shared.own_addresses;
    lstep_thread_unlock(&pump->thread);
    return own;
}

static bool await_thread(lstep_pump *pump, uint64_t until_us)
{
    lstep_thread_lock(&pump->thread);
    for (uint64_t now_us; !pump->shared.fresh && (now_us = lstep_clock_us()) < until_us;)
        lstep_thread_await(&pump->thread, lstep_min(until_us - now_us, NAP_US));
    const bool fresh = pump->shared.fresh;
    lstep_thread_unlock(&pump->thread);
    return fresh;
}

bool lstep_pump_wait(lstep_pump *pump, uint64_t until_us)
{
    if (pump->thread.started)
        return await_thread(pump, until_us);
    for (uint64_t napped_us = 0;;) {
        if (pump->core)
            lstep_pump_step(pump);
        const uint64_t now_us = lstep_clock_us();
        /* Only a virtual clock stands still through a nap and a step. */
        if (pump->shared.fresh || now_us >= until_us || now_us == napped_us)
            return pump->shared.fresh;
        const uint64_t wake_us = pump->core ? lstep_min(until_us, pump->due_us) : until_us;
        nap(pump, now_us, wake_us);
        napped_us = wake_us > now_us ? now_us : 0;
    }
}
