#include "play.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/messages.h"
#include "common/process.h"
#include "enter.h"
#include "lobby.h"
#include "player.h"
#include "reach.h"
#include "sharing.h"
#include "status.h"

enum { FRAME_MS = 50, CUT_OFF_PATIENCE_MS = 30000 };

typedef enum outcome { PLAYING, FINISHED, STOPPED, LEFT, FAILED } outcome;
static const char *const outcome_names[] = {"playing", "finished", "stopped", "left", "failed"};

typedef struct game {
    lstep_session *session;
    const options *given;
    trace *match;
    rules agreed;
    world state;
    player *player;
    event_log log;
    status_line status;
    reach_lines reach;
    outcome outcome; /* Once it is known, this peer only waits for ENDED. */
    bool ended;
    bool joined, started;
    seating seats;
    bool corrupted;
    bool owes_snapshot; /* START has loaded a world, and no SNAPSHOT has replaced it yet. */
    bool forked;
    uint64_t cut_off_since_ms; /* 0 while connected. */
} game;

static bool is_replay(const game *self)
{
    return self->given->verb == VERB_REPLAY;
}

static void leave(game *self, outcome why)
{
    if (self->outcome != PLAYING)
        return;
    self->outcome = why;
    self->ended |= is_replay(self) || lstep_leave(self->session) != LSTEP_OK;
}

/* Takes the verdict of a call that has reported its own failure. */
static void require(game *self, bool succeeded)
{
    if (!succeeded)
        leave(self, FAILED);
}

static void check(game *self, lstep_result result)
{
    require(self, result == LSTEP_OK || complain("%s", lstep_error(self->session)));
}

/* With a snapshot at its end, a recording resumes without running any turn again. */
static void leave_resumable(game *self, outcome why)
{
    if (self->given->record && self->state.next_turn > 0)
        check(self, world_give_snapshot(&self->state, self->session));
    leave(self, why);
}

/* Ends the match if the world is at its end, or else gives the commands that are due. */
static void go_on(game *self)
{
    if (self->outcome != PLAYING || !self->started || is_replay(self))
        return;
    if (world_finished(&self->state))
        leave(self, FINISHED);
    else if (self->state.next_turn >= self->agreed.turns)
        leave_resumable(self, STOPPED);
    else
        require(self, player_act(self->player, &self->agreed));
}

static void on_lobby(game *self)
{
    if (self->outcome == PLAYING && self->joined && !self->seats.done &&
        lstep_next_side(self->session, LSTEP_PLAYER_NONE))
        require(self, lobby_take_sides(self->session, self->given, &self->seats));
    if (self->outcome == PLAYING && !self->started)
        require(self, lobby_start_if_full(self->session));
}

static void on_refused(game *self, const lstep_notice *notice)
{
    if (notice->result == LSTEP_ERR_NOT_READY) /* A peer came in just before our start. */
        on_lobby(self);
    else if (notice->result == LSTEP_ERR_TAKEN && !self->joined && !self->given->take_over)
        require(self, complain("refused: %s (--take-over replaces that run)", notice->text));
    else
        require(self, complain("refused: %s%s", notice->text, enter_hint(notice->result)));
}

static bool take_shared_trace(game *self)
{
    player_destroy(self->player);
    world_free(&self->state);
    const bool loaded = sharing_load(self->session, self->given, self->match);
    world_init(&self->state, self->match);
    self->player = player_create(self->session, &self->state, self->given, &self->log);
    require(self, loaded);
    return loaded;
}

static void on_start(game *self, const lstep_start_info *start)
{
    if (!rules_fetch(&self->agreed, self->session)) {
        require(self, complain("the match does not have the settings of lockstep-peer"));
        return;
    }
    if (!self->started && !self->given->trace && self->given->shared_traces &&
        !take_shared_trace(self))
        return;
    world_clear(&self->state);
    /* No turn tells of a side whose player left between the host's start and its taking effect. */
    for (int side = 0; side < SIDE_COUNT; side++)
        self->state.gone[side] = lobby_side_is_open(self->session, player_of(side));
    player_lose_place(self->player);
    const bool first = !self->started;
    self->started = true;
    if (first)
        log_start(&self->log, start->match_id, self->agreed.slice_ms, self->given->sides);

    lstep_match_info match = {.size = sizeof match};
    lstep_get_match(self->session, &match);
    self->owes_snapshot = !first || match.resumed || self->given->from != UNSET;
    if (start->void_from != LSTEP_TURN_NONE) {
        log_snapshot(&self->log, 0, start->void_from);
        self->owes_snapshot = false;
    }
    if (!is_replay(self))
        check(self, lstep_loaded(self->session));
    else if (first && self->given->from != UNSET)
        check(self, lstep_seek(self->session, self->given->from));
    go_on(self);
}

static void on_turn(game *self, const lstep_turn *turn, const lstep_remap *remap)
{
    if (self->owes_snapshot)
        log_snapshot(&self->log, turn->number, LSTEP_TURN_NONE);
    self->owes_snapshot = false;
    self->status.awaited = LSTEP_PLAYER_NONE;

    world *state = &self->state;
    const bool as_traced = world_run_turn(state, turn);
    if (turn->number == self->given->corrupt_at && !self->corrupted) {
        self->corrupted = true;
        world_corrupt(state);
    }
    log_turn(&self->log, turn, remap, world_hash(state));
    check(self, lstep_report_state(self->session, turn->number, "objects", state->objects_hash));
    check(self, lstep_report_state(self->session, turn->number, "commands", state->commands_hash));
    require(self, as_traced);
    go_on(self);
}

static void on_snapshot(game *self, const lstep_snapshot *snapshot)
{
    require(self, world_load_snapshot(&self->state, snapshot) ||
                      complain("the snapshot before turn %" PRIu64 " does not fit the trace",
                               snapshot->next_turn));
    player_lose_place(self->player);
    log_snapshot(&self->log, snapshot->next_turn, snapshot->void_from);
    self->owes_snapshot = false;
    go_on(self);
}

static void on_roles(game *self, const lstep_roles *roles)
{
    if (!self->started)
        on_lobby(self);
    else if (roles->coordinator != roles->previous_coordinator)
        log_coordinator(&self->log, roles->coordinator,
                        roles->coordinator == lstep_self(self->session));
}

static void on_desync(game *self, const lstep_desync *desync)
{
    bool sides[SIDE_COUNT] = {0};
    for (int side = 0; side < SIDE_COUNT; side++) {
        lstep_side_info info = {.size = sizeof info};
        if (self->state.match->sides[side].count > 0 &&
            lstep_get_side(self->session, player_of(side), &info) == LSTEP_OK)
            for (uint32_t i = 0; i < desync->peer_count; i++)
                sides[side] |= info.peer == desync->peers[i];
    }
    log_desync(&self->log, desync, sides);
    complain("desync at turn %" PRIu64 ", in the section \"%s\"", desync->turn, desync->section);
}

static void on_ended(game *self, const lstep_notice *notice)
{
    self->ended = true;
    if (notice->result == LSTEP_OK && is_replay(self))
        leave(self, FINISHED);
    else if (self->outcome == PLAYING)
        require(self, complain("%s", notice->text));
}

static void on_event_while_playing(game *self, const lstep_event *event)
{
    switch (event->type) {
    case LSTEP_EVENT_JOINED:
        self->joined = true;
        on_lobby(self);
        break;
    case LSTEP_EVENT_LOBBY:
        on_lobby(self);
        go_on(self); /* A side can come back between two turns. */
        break;
    case LSTEP_EVENT_REFUSED:
        on_refused(self, event->notice);
        break;
    case LSTEP_EVENT_START:
        on_start(self, event->start);
        break;
    case LSTEP_EVENT_TURN:
        on_turn(self, event->turn, event->remap);
        break;
    case LSTEP_EVENT_WAITING:
        self->status.awaited = event->waiting->player_count ? event->waiting->players[0] : 0;
        break;
    case LSTEP_EVENT_DROPPED:
        player_lose_place(self->player);
        break;
    case LSTEP_EVENT_COORDINATOR:
        on_roles(self, event->roles);
        break;
    case LSTEP_EVENT_CUT_OFF:
        self->cut_off_since_ms = now_ms();
        self->forked = false;
        break;
    case LSTEP_EVENT_RECONNECTED:
        self->cut_off_since_ms = 0;
        break;
    case LSTEP_EVENT_CONTENT_WANTED:
    case LSTEP_EVENT_CONTENT:
        require(self, sharing_on_event(self->session, self->given, event));
        break;
    case LSTEP_EVENT_SNAPSHOT_WANTED:
        check(self, world_give_snapshot(&self->state, self->session));
        break;
    case LSTEP_EVENT_SNAPSHOT:
        on_snapshot(self, event->snapshot);
        break;
    default:
        break;
    }
}

static void on_event(game *self, const lstep_event *event)
{
    if (event->type == LSTEP_EVENT_INVITE || event->type == LSTEP_EVENT_LOG)
        reach_show_invite(&self->reach, self->session,
                          event->notice && event->notice->result == LSTEP_ERR_NO_SERVICE);
    if (event->type == LSTEP_EVENT_ENDED)
        on_ended(self, event->notice);
    else if (event->type == LSTEP_EVENT_DESYNC && self->started)
        on_desync(self, event->desync);
    else if (event->type == LSTEP_EVENT_LOG && event->notice && event->notice->result != LSTEP_OK)
        complain("%s", event->notice->text);
    else if (self->outcome == PLAYING)
        on_event_while_playing(self, event);
}

static void mind_being_cut_off(game *self)
{
    if (!self->cut_off_since_ms || self->outcome != PLAYING)
        return;
    const uint64_t waited_ms = now_ms() - self->cut_off_since_ms;
    if (self->given->continue_after_ms == UNSET || self->forked) {
        if (waited_ms >= CUT_OFF_PATIENCE_MS)
            require(self, complain("cut off from the match for %d s%s", CUT_OFF_PATIENCE_MS / 1000,
                                   self->forked ? "" : "; --continue-after-ms would go on alone"));
    } else if (waited_ms >= self->given->continue_after_ms) {
        self->forked = true;
        self->cut_off_since_ms = now_ms();
        check(self, lstep_continue(self->session));
    }
}

static void run(game *self)
{
    while (!self->ended) {
        const lstep_event *event = lstep_poll(self->session);
        if (event) {
            on_event(self, event);
        } else {
            on_lobby(self);
            go_on(self);
            mind_being_cut_off(self);
            lstep_wait(self->session, FRAME_MS);
        }
        require(self, !self->log.failed);
        if (interrupted())
            leave(self, LEFT);
        if (self->given->paths)
            reach_show_paths(&self->reach, self->session);
        status_update(&self->status, self->session, &self->state);
    }
    status_erase(&self->status);
}

static void report(game *self)
{
    lstep_stats stats = {.size = sizeof stats};
    lstep_get_stats(self->session, &stats);
    log_end(&self->log, outcome_names[self->outcome], &stats);
    printf("%s: %" PRIu64 " turns, %zu commands, %zu objects, state %016" PRIx64 "\n",
           outcome_names[self->outcome], self->state.next_turn, world_lines_run(&self->state),
           self->state.object_count, world_hash(&self->state));
}

int play_match(lstep_session *session, const options *given, trace *match)
{
    game self = {.session = session, .given = given, .match = match};
    world_init(&self.state, match);
    self.player = player_create(session, &self.state, given, &self.log);
    status_init(&self.status, given->status);
    require(&self, log_open(&self.log, given->log));
    if (given->record && self.outcome == PLAYING)
        check(&self, lstep_record(session, given->record));

    run(&self);
    if (self.outcome != FAILED)
        report(&self);

    log_close(&self.log);
    player_destroy(self.player);
    world_free(&self.state);
    return self.outcome == FAILED || self.log.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
