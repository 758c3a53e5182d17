/* Virtual time: it jumps to whichever peer has something to do next. */
#include "sim/harness/world.h"

enum { LONG_SLEEP_MS = 60000, RESTLESS_STEPS_MAX = 1000, IDLE_POLLS_MAX = 10000 };

uint64_t sim_now_us(const sim *world)
{
    return world->now_us;
}

void sim_listen(sim *world, sim_listener *listener, void *user)
{
    world->listener = listener;
    world->listener_user = user;
}

static void handle(sim_run *run, const lstep_event *event)
{
    sim *world = run->world;
    SIM_REQUIRE(run, !run->ended, "event: type %d came after ENDED", (int)event->type);
    if (event->type == LSTEP_EVENT_ENDED) {
        run->ended = true;
        run->end_result = event->notice->result;
        run->troubled_before_end = run->peer->troubled_until_us || run->peer->cut_since_us;
        sim_trouble(run);
    }
    const lstep_peer self = lstep_self(run->session);
    if (self != LSTEP_PEER_NONE)
        run->id = self;
    sim_note_event(run, event);
    sim_record_event(run, event);
    sim_check_event(run, event);
    if (sim_failed(world))
        return;
    sim_game_handle(run, event);
    if (world->listener) {
        world->listener(world->listener_user, run->peer->index, run->session, event);
        sim_enter(run);
    }
}

/* Polls until the session goes to sleep, which tells the fakes for how long. */
static void drain(sim_run *run)
{
    for (int idle_polls = 0; !sim_failed(run->world);) {
        const lstep_event *event = lstep_poll(run->session);
        if (event) {
            handle(run, event);
            continue;
        }
        sim_check_worlds(run);
        run->wake_us = SIM_NEVER;
        if (run->ended || !lstep_wait(run->session, LONG_SLEEP_MS))
            return;
        idle_polls++;
        SIM_REQUIRE(run, idle_polls < IDLE_POLLS_MAX, "spin: lstep_wait() never sleeps");
    }
}

static void step_session(sim_run *run)
{
    sim *world = run->world;
    sim_watch_messages(run);
    if (world->now_us >= run->game.next_frame_us)
        sim_game_frame(run);
    drain(run);
    sim_note_drops(run);
    sim_check_commits(run);
    sim_check_absences(run);
    run->restless_steps = run->wake_us <= world->now_us + 1 ? run->restless_steps + 1 : 0;
    SIM_REQUIRE(run, run->restless_steps < RESTLESS_STEPS_MAX,
                "spin: the session's next deadline is always now");
}

static uint64_t due_us(const sim_peer *peer)
{
    const sim_run *run = peer->run;
    if ((!run->session && !run->raw_net) || run->ended)
        return SIM_NEVER;
    const uint64_t due =
        run->inbox ? run->inbox->due_us : lstep_min(run->wake_us, run->game.next_frame_us);
    return lstep_max(due, peer->frozen_until_us);
}

bool sim_step(sim *world, uint64_t limit_us)
{
    sim_run *next = NULL;
    uint64_t next_us = SIM_NEVER;
    for (int peer = 0; peer < world->peer_count; peer++) {
        const uint64_t due = due_us(world->peers[peer]);
        if (due < next_us) {
            next_us = due;
            next = world->peers[peer]->run;
        }
    }
    const uint64_t landing_us = sim_next_landing_us(world);
    if (landing_us <= lstep_min(next_us, limit_us) && !sim_failed(world)) {
        world->now_us = lstep_max(world->now_us, landing_us);
        sim_land(world);
        return true;
    }
    if (!next || next_us > limit_us || sim_failed(world)) {
        world->now_us = lstep_max(world->now_us, limit_us);
        return false;
    }
    world->now_us = lstep_max(world->now_us, next_us);
    sim_enter(next);
    if (next->session)
        step_session(next);
    else
        sim_raw_step(next);
    return true;
}

uint64_t sim_deadline(sim *world, uint32_t timeout_ms)
{
    /* The test may have made calls on any session since the last step. */
    for (int peer = 0; peer < world->peer_count; peer++)
        world->peers[peer]->run->wake_us = world->now_us;
    return world->now_us + timeout_ms * UINT64_C(1000);
}

void sim_run_ms(sim *world, uint32_t duration_ms)
{
    SIM_RUN_UNTIL(world, false, duration_ms);
}
