#include "status.h"

#include <inttypes.h>

#include "common/process.h"
#include "lobby.h"

enum { REDRAW_MS = 100, REPRINT_MS = 1000, TEXT_BYTES = 200 };

void status_init(status_line *status, bool forced)
{
    const bool terminal = stderr_is_terminal();
    *status = (status_line){.shown = forced || terminal, .in_place = terminal};
}

static void describe_link(const status_line *status, lstep_session *session, bool cut_off,
                          char text[TEXT_BYTES])
{
    lstep_stats stats = {.size = sizeof stats};
    lstep_get_stats(session, &stats);
    const lstep_peer self = lstep_self(session);
    if (self == LSTEP_PEER_NONE)
        snprintf(text, TEXT_BYTES, "replay");
    else if (cut_off)
        snprintf(text, TEXT_BYTES, "cut off");
    else if (status->awaited)
        snprintf(text, TEXT_BYTES, "waiting for side %" PRId32, status->awaited);
    else
        snprintf(text, TEXT_BYTES, "ping %.0f ms, loss %.1f%%%s", stats.round_trip_us / 1e3,
                 stats.loss_ppm / 1e4, lstep_coordinator(session) == self ? ", coordinator" : "");
}

static void describe(const status_line *status, lstep_session *session, const world *state,
                     char *text, size_t size)
{
    lstep_match_info match = {.size = sizeof match};
    lstep_get_match(session, &match);
    char detail[TEXT_BYTES];
    if (match.phase == LSTEP_PHASE_NONE) {
        snprintf(text, size, "connecting");
    } else if (match.phase == LSTEP_PHASE_LOBBY) {
        lobby_describe_open_sides(session, detail, sizeof detail);
        snprintf(text, size, "in the lobby%s%s", *detail ? ", waiting for sides " : "", detail);
    } else {
        describe_link(status, session, match.cut_off, detail);
        snprintf(text, size, "%3zu%%  turn %" PRIu64 ", %zu objects, %s",
                 100 * world_lines_run(state) /
                     (state->match->line_count ? state->match->line_count : 1),
                 state->next_turn, state->object_count, detail);
    }
}

void status_update(status_line *status, lstep_session *session, const world *state)
{
    if (!status->shown || now_ms() < status->due_ms)
        return;
    status->due_ms = now_ms() + (status->in_place ? REDRAW_MS : REPRINT_MS);
    char text[2 * TEXT_BYTES];
    describe(status, session, state, text, sizeof text);
    if (status->in_place)
        fprintf(stderr, "\r%.*s\x1b[K", stderr_width() - 1, text);
    else
        fprintf(stderr, "%s\n", text);
    fflush(stderr);
}

void status_erase(const status_line *status)
{
    if (status->in_place)
        fputs("\r\x1b[K", stderr);
    fflush(stderr);
}
