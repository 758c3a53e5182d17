#include "session/match.h"

#include "session/peer.h"
#include "support/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TURNS_AHEAD = 4, SNAPSHOT_BYTES = 4096, STALL_SECONDS = 300 };

typedef struct player {
    peer link;
    lstep_player side;
    bool joined;
    bool started;
    uint64_t turns_ended;
    uint64_t turns_run;
    uint64_t submitted;
    lstep_id latest; /* What its last command creates. */
    lstep_id next_id;
    struct {
        uint64_t commands;
        lstep_id latest;
    } seen[LSTEP_PLAYER_NEUTRAL - LSTEP_PLAYER_PLAYABLE_MIN];
} player;

typedef struct match {
    const match_plan *plan;
    player *players; /* The host first. */
} match;

static void run_turn(player *self, const lstep_event *event)
{
    lstep_remap_apply(event->remap, &self->latest, 1);
    for (uint32_t i = 0; i < event->turn->command_count; i++) {
        const lstep_command *command = lstep_turn_command(event->turn, i);
        const size_t side = (size_t)(command->player - LSTEP_PLAYER_PLAYABLE_MIN);
        if (command->first_id != self->next_id || command->refs[0] != self->seen[side].latest ||
            memcmp(command->payload, &self->seen[side].commands, sizeof(uint64_t)) != 0)
            bench_fail("a command of player %d came out wrong", (int)command->player);
        self->seen[side].commands++;
        self->seen[side].latest = command->first_id;
        self->next_id += command->create_count;
    }
    self->turns_run++;
}

static void handle(player *self, const lstep_event *event)
{
    static const uint8_t world[SNAPSHOT_BYTES];
    lstep_session *session = self->link.session;
    switch (event->type) {
    case LSTEP_EVENT_JOINED:
        peer_require(&self->link, lstep_claim(session, self->side));
        peer_require(&self->link, lstep_ready(session, 1));
        self->joined = true;
        break;
    case LSTEP_EVENT_START:
        peer_require(&self->link, lstep_loaded(session));
        self->started = true;
        break;
    case LSTEP_EVENT_TURN:
        run_turn(self, event);
        break;
    case LSTEP_EVENT_SNAPSHOT_WANTED:
        peer_require(&self->link,
                     lstep_give_snapshot(session, event->snapshot->next_turn, world, sizeof world));
        break;
    default:
        break;
    }
}

/* Polls every peer, and if none had news sleeps on `awaited`. */
static void pump(match *game, player *awaited, double since_ns)
{
    bool news = false;
    for (player *self = game->players; self < game->players + game->plan->peers; self++) {
        for (const lstep_event *event; self->link.session && (event = peer_poll(&self->link));
             news = true)
            handle(self, event);
    }
    if (!news && !(game->plan->flags & LSTEP_NO_THREAD))
        lstep_wait(awaited->link.session, 1);
    if (bench_wall_ns() - since_ns > STALL_SECONDS * 1e9)
        bench_fail("a match of %u peers stalled", (unsigned)game->plan->peers);
}

static void assemble(match *game)
{
    const double since_ns = bench_wall_ns();
    player *host = game->players;
    for (player *self = host; self < host + game->plan->peers; self++) {
        self->side = LSTEP_PLAYER_PLAYABLE_MIN + (lstep_player)(self - host);
        self->next_id = LSTEP_ID_GLOBAL_MIN;
        peer_open(&self->link, game->plan->flags);
        char address[32];
        snprintf(address, sizeof address, "127.0.0.1:%u", (unsigned)lstep_port(host->link.session));
        if (self == host)
            peer_host(&host->link, game->plan->peers);
        else
            peer_require(&self->link, lstep_join(self->link.session, address));
        while (!self->joined)
            pump(game, self, since_ns);
    }
    const player *last = &host[game->plan->peers - 1];
    lstep_peer_info info = {.size = sizeof info};
    while (lstep_get_peer(host->link.session, lstep_self(last->link.session), &info) != LSTEP_OK)
        pump(game, host, since_ns);
    lstep_result result = LSTEP_OK;
    while ((result = lstep_start(host->link.session, NULL)) == LSTEP_ERR_NOT_READY)
        pump(game, host, since_ns);
    peer_require(&host->link, result);
    for (player *self = host; self <= last; self++) {
        while (!self->started)
            pump(game, self, since_ns);
    }
}

static void end_turn(player *self, uint32_t commands, uint32_t creates)
{
    const lstep_command command = {.size = sizeof command,
                                   .player = self->side,
                                   .create_count = creates,
                                   .ref_count = 1,
                                   .refs = &self->latest,
                                   .payload = &self->submitted,
                                   .payload_size = sizeof self->submitted};
    for (uint32_t i = 0; i < commands; i++, self->submitted++) {
        lstep_receipt receipt = {.size = sizeof receipt};
        peer_require(&self->link, lstep_submit(self->link.session, &command, &receipt));
        self->latest = receipt.first_id;
    }
    peer_require(&self->link, lstep_end_turn(self->link.session, self->side, self->turns_ended++));
}

static void play(match *game)
{
    const match_plan *plan = game->plan;
    const double since_ns = bench_wall_ns();
    for (;;) {
        player *slowest = game->players;
        for (player *self = game->players; self < game->players + plan->peers; self++) {
            while (self->turns_ended < lstep_min(self->turns_run + TURNS_AHEAD, plan->turns))
                end_turn(self, self == game->players ? 0 : plan->commands, plan->creates);
            slowest = self->turns_run <= slowest->turns_run ? self : slowest;
        }
        if (slowest->turns_run == plan->turns)
            return;
        pump(game, slowest, since_ns);
    }
}

match_cost match_play(const match_plan *plan)
{
    match game = {plan, bench_alloc(plan->peers, sizeof(player))};
    assemble(&game);
    match_cost cost = {.wall_ns = -bench_wall_ns(), .cpu_ns = -bench_process_cpu_ns()};
    play(&game);
    cost.wall_ns += bench_wall_ns();
    cost.cpu_ns += bench_process_cpu_ns();
    cost.coordinator_bytes = game.players[0].link.peak_bytes;
    cost.follower_bytes = game.players[1].link.peak_bytes;

    const uint64_t created =
        (uint64_t)plan->turns * (plan->peers - 1) * plan->commands * plan->creates;
    for (player *self = game.players; self < game.players + plan->peers; self++) {
        if (self->next_id != LSTEP_ID_GLOBAL_MIN + created || self->latest > created)
            bench_fail("player %d did not see every creation confirmed", (int)self->side);
        lstep_close(self->link.session);
    }
    free(game.players);
    return cost;
}
