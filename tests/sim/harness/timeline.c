/* What happens in a world, in words, and the report of a violation. */
#include "sim/harness/world.h"

#include <stdarg.h>
#include <stdlib.h>

enum { TAIL_LINES = 200 };

void sim_timeline_open(sim *world)
{
    if (world->config.verbose || getenv("LSTEP_TIMELINE"))
        world->timeline = stderr;
    else if (!world->config.unwatched)
        world->timeline = open_memstream(&world->timeline_text, &world->timeline_size);
}

void sim_timeline_close(sim *world)
{
    if (world->timeline && world->timeline != stderr)
        (void)fclose(world->timeline);
    free(world->timeline_text);
}

static void begin_line(const sim *world, int peer)
{
    char who[32] = "";
    if (peer >= 0)
        (void)snprintf(who, sizeof who, "peer%d #%u", peer, sim_id(world, peer));
    (void)fprintf(world->timeline, "%10.3f  %-11s ", (double)world->now_us / 1000, who);
}

void sim_note(sim *world, int peer, const char *format, ...)
{
    if (!world->timeline || sim_failed(world))
        return;
    begin_line(world, peer);
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(world->timeline, format, arguments);
    va_end(arguments);
    (void)fputc('\n', world->timeline);
}

static void print_tail(sim *world)
{
    if (!world->timeline || fflush(world->timeline) != 0 || !world->timeline_text)
        return;
    size_t start = world->timeline_size;
    for (int lines = 0; start > 0; start--)
        if (world->timeline_text[start - 1] == '\n' && lines++ == TAIL_LINES)
            break;
    (void)fputs(world->timeline_text + start, stderr);
}

void sim_violate(sim *world, int peer, const char *format, ...)
{
    if (sim_failed(world))
        return;
    char text[SIM_VERDICT_BYTES - 64];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    sim_note(world, peer, "VIOLATION %s", text);
    (void)snprintf(world->violation, sizeof world->violation, "%s (peer%d at %" PRIu64 " ms)", text,
                   peer, world->now_us / 1000);
    if (world->config.unwatched)
        return;
    print_tail(world);
    (void)fprintf(stderr, "replay with LSTEP_SEED=%" PRIu64 " LSTEP_TIMELINE=1\n",
                  world->config.seed);
    abort();
}

static void print_turn(FILE *out, const lstep_turn *turn)
{
    static const char *const states[] = {"open", "controlled", "absent", "automatic"};
    static const char *const reasons[] = {"none",   "claimed",  "released",  "left",     "kicked",
                                          "silent", "returned", "timed out", "declared", "resumed"};
    (void)fprintf(out, " %" PRIu64, turn->number);
    for (uint32_t i = 0; i < turn->change_count; i++) {
        const lstep_side_change *change = &turn->changes[i];
        (void)fprintf(out, " [%d %s #%u: %s]", change->player, states[change->state], change->peer,
                      reasons[change->reason]);
    }
    for (size_t i = 0; i < turn->input_count; i++)
        (void)fprintf(out, " %d~%u", lstep_held_in(turn).items[i].player,
                      sim_input_in(turn, lstep_held_in(turn).items[i].player).count);
    for (uint32_t i = 0; i < turn->command_count; i++) {
        const lstep_command *command = lstep_turn_command(turn, i);
        (void)fprintf(out, " %d:c%u", command->player, sim_serial_of(command));
        if (command->create_count)
            (void)fprintf(out, "=%" PRIu64, command->first_id);
    }
}

static void print_roster(FILE *out, lstep_session *session)
{
    static const char letters[] = "orlsVHCd"; /* One for each LSTEP_PEER_ flag. */
    static const char *const phases[] = {"none", "lobby", "loading", "running"};
    lstep_match_info match = {.size = sizeof match};
    if (lstep_get_match(session, &match) == LSTEP_OK)
        (void)fprintf(out, " %s", phases[match.phase]);
    lstep_peer_info info = {.size = sizeof info};
    while ((info.peer = lstep_next_peer(session, info.peer)) != LSTEP_PEER_NONE &&
           lstep_get_peer(session, info.peer, &info) == LSTEP_OK) {
        (void)fprintf(out, " #%u:", info.peer);
        for (unsigned bit = 0; letters[bit]; bit++)
            if (info.flags >> bit & 1U)
                (void)fputc(letters[bit], out);
    }
}

static void print_void(FILE *out, uint64_t void_from)
{
    if (void_from != LSTEP_TURN_NONE)
        (void)fprintf(out, ", VOID from turn %" PRIu64, void_from);
}

static void print_details(FILE *out, const lstep_event *event)
{
    if (event->turn)
        print_turn(out, event->turn);
    if (event->notice)
        (void)fprintf(out, " %s: %s", lstep_result_name(event->notice->result),
                      event->notice->text);
    if (event->start) {
        (void)fprintf(out, " match %" PRIx64, event->start->match_id);
        print_void(out, event->start->void_from);
    }
    if (event->snapshot) {
        (void)fprintf(out, " before turn %" PRIu64, event->snapshot->next_turn);
        print_void(out, event->snapshot->bytes ? event->snapshot->void_from : LSTEP_TURN_NONE);
    }
    if (event->dropped)
        (void)fprintf(out, " c%u", sim_serial_of(event->dropped));
    if (event->roles)
        (void)fprintf(out, " #%u, host #%u, match %" PRIx64, event->roles->coordinator,
                      event->roles->host, event->roles->match_id);
    if (event->pause)
        (void)fprintf(out, " %u, speed %u%%", event->pause->paused, event->pause->speed_percent);
    if (event->desync)
        (void)fprintf(out, " turn %" PRIu64 " in %s:", event->desync->turn, event->desync->section);
    for (uint32_t i = 0; event->desync && i < event->desync->peer_count; i++)
        (void)fprintf(out, " #%u", event->desync->peers[i]);
    for (uint32_t i = 0; event->waiting && i < event->waiting->player_count; i++)
        (void)fprintf(out, " %d", event->waiting->players[i]);
}

void sim_note_event(const sim_run *run, const lstep_event *event)
{
    static const char *const names[SIM_EVENT_TYPES] = {"",
                                                       "JOINED",
                                                       "REFUSED",
                                                       "LOBBY",
                                                       "START",
                                                       "TURN",
                                                       "WAITING",
                                                       "DROPPED",
                                                       "MESSAGE",
                                                       "PAUSE",
                                                       "COORDINATOR",
                                                       "CUT_OFF",
                                                       "RECONNECTED",
                                                       "SNAPSHOT_WANTED",
                                                       "SNAPSHOT",
                                                       "PROGRESS",
                                                       "DESYNC",
                                                       "LOG",
                                                       "ENDED",
                                                       "COPY",
                                                       "PREDICT",
                                                       "MISSED",
                                                       "INVITE",
                                                       "SAVED",
                                                       "CONTENT_WANTED",
                                                       "CONTENT_PROGRESS",
                                                       "CONTENT"};
    FILE *out = run->world->timeline;
    if (!out)
        return;
    begin_line(run->world, run->peer->index);
    (void)fputs(names[event->type], out);
    print_details(out, event);
    if (event->type == LSTEP_EVENT_LOBBY || event->type == LSTEP_EVENT_JOINED)
        print_roster(out, run->session);
    (void)fputc('\n', out);
}
