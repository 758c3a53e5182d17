#include "sim/runner/chaos.h"

#include <string.h>

enum { LINES_AT_ONCE = 3, ARRIVAL_MS = 30000 };

static bool is_listed(lstep_session *session, lstep_peer peer)
{
    return peer && lstep_next_peer(session, peer - 1) == peer;
}

void chaos_chat(chaos *match)
{
    sim *world = match->world;
    const int peer = chaos_anyone(match);
    for (int count = 0; count < LINES_AT_ONCE && peer != SIM_NOBODY; count++) {
        lstep_session *session = sim_session(world, peer);
        const uint32_t number = (uint32_t)match->lines.count + 1;
        const lstep_result result = lstep_send(session, NULL, 0, &number, sizeof number);
        chaos_note_call(match, peer, "lstep_send", number, result);
        chaos_line line = {.from = world->peers[peer]->run};
        for (int to = 0; to < world->peer_count && result == LSTEP_OK; to++)
            if (to != peer && sim_in_match(world, to) && is_listed(session, sim_id(world, to)))
                line.owed[to] = world->peers[to]->run;
        SIM_PUSH(match->lines, line);
    }
}

void chaos_hear_chat(void *user, int peer, lstep_session *session, const lstep_event *event)
{
    (void)session;
    chaos *match = user;
    const sim_run *run = match->world->peers[peer]->run;
    match->forked |= event->notice && strstr(event->notice->text, "in a fork");
    if (event->missed)
        SIM_REQUIRE(run, run->audit.was_dormant || match->forked,
                    "message: MISSED, though it kept up");
    if (!event->message)
        return;
    uint32_t number = 0;
    memcpy(&number, event->message->bytes, sizeof number);
    chaos_line *line = &match->lines.items[number - 1];
    chaos_person *person = &match->people[peer];
    if (person->listener != run)
        memset(person->last_chat, 0, sizeof person->last_chat);
    person->listener = run;
    const uint32_t last = person->last_chat[line->from->peer->index];
    if (last && match->lines.items[last - 1].from == line->from)
        SIM_REQUIRE(run, number > last, "message: %u arrives after %u", number, last);
    person->last_chat[line->from->peer->index] = number;
    line->owed[peer] = NULL;
}

static bool has_stayed(const sim_run *run)
{
    return run && run->peer->run == run && sim_in_match(run->world, run->peer->index) &&
           !run->audit.was_dormant;
}

/* The number of a message that has yet to reach `*peer`, or 0. */
static size_t first_owed(const chaos *match, int *peer)
{
    for (size_t i = 0; i < match->lines.count; i++)
        for (*peer = 0; *peer < CHAOS_PEERS_MAX; ++*peer)
            if (has_stayed(match->lines.items[i].from) &&
                has_stayed(match->lines.items[i].owed[*peer]))
                return i + 1;
    return 0;
}

void chaos_check_chat(chaos *match)
{
    int peer = 0;
    if (match->forked || sim_failed(match->world) || !first_owed(match, &peer))
        return;
    /* Turns that a late loader had in hand can pass for progress, with the coordinator lost. */
    sim_settle_attended(match->world, chaos_attend, match);
    if (match->forked)
        return;
    SIM_RUN_UNTIL(match->world, !first_owed(match, &peer), ARRIVAL_MS);
    const size_t number = first_owed(match, &peer);
    if (number)
        sim_violate(match->world, peer, "message: %zu never arrives", number);
}
