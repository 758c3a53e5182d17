#include "match/autoplay.h"

#include "match/roster.h"
#include "match/seats.h"
#include "rules/archive.h"

#include <inttypes.h>
#include <stdio.h>

enum { PATIENCE_MS = 15000 /* Before going on without peers that cannot be reached. */ };

void describe_outcome(const struct match *match, char text[LINE_BYTES])
{
    const int leader = world_leader(&match->world);
    if (leader == NO_PLANET)
        snprintf(text, LINE_BYTES, "No planet is left standing");
    else
        snprintf(text, LINE_BYTES, "%s (%s) %s", planet_name(leader), seat_name(match, leader),
                 world_is_over(&match->world) ? "wins" : "leads");
}

static void attend_lobby(struct match *match)
{
    uint32_t players = 0;
    for (lstep_peer peer = 0; (peer = lstep_next_peer(match->session, peer));)
        players += !(peer_info(match, peer).flags & LSTEP_PEER_OBSERVER);
    const bool ready = peer_info(match, lstep_self(match->session)).flags & LSTEP_PEER_READY;
    const bool gathered = match->kind == SOLO || players >= match->options->players;
    if (!ready && !match->asked_ready)
        match->asked_ready = succeeded(match, lstep_ready(match->session, 1));
    else if (is_host(match) && gathered && !seats_unready(match) && !match->asked_start)
        match->asked_start = seats_start(match);
}

static bool is_finished(const struct match *match)
{
    const uint64_t turn = match->world.turn;
    if (match->show.playing)
        return false;
    return world_is_over(&match->world) ||
           (match->options->turns && turn >= match->options->turns) ||
           (match->kind == REPLAY && turn >= match->replay_end);
}

bool autoplay_step(struct match *match)
{
    if (match->cut_off_ms && SDL_GetTicks64() > match->cut_off_ms + PATIENCE_MS) {
        match->cut_off_ms = SDL_GetTicks64();
        match_go_on_alone(match);
    }
    if (match_info(match).phase == LSTEP_PHASE_LOBBY)
        attend_lobby(match);
    if (!match->in_play || !is_finished(match))
        return false;

    char outcome[LINE_BYTES];
    describe_outcome(match, outcome);
    printf("%s after %" PRIu64 " turn%s; %d of %d planets stand; state %016" PRIx64 "\n", outcome,
           match->world.turn, match->world.turn == 1 ? "" : "s", world_standing(&match->world),
           match->world.planet_count, world_hash(&match->world));
    fflush(stdout);
    if (match->options->save && !match_save(match, match->options->save))
        match_fail(match, lstep_error(match->session));
    else if (match->desyncs)
        match_fail(match, "the match went out of step; --verbose says where");
    return true;
}
