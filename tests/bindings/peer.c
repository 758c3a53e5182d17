/* The C peer of the match that the bindings play together. The other languages' peers are ports.
 *
 * Usage: PEER ADDRESS|host SIDE PEER_COUNT
 *
 * The sides are 128 and up, one for each peer. All hold changing input and predict. Each creates
 * an entity, refers to it by its provisional ID, and follows the swap: once under the host, and
 * once more after the host has been killed. Then it says in a command that it is done. The match
 * ends in the turn in which the last survivor's word runs. tests/bindings/match.py reads the lines
 * that a peer prints, and ends it. */
#include <lockstep/lockstep.h>

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_SIDE = 128, ENTITIES_MAX = 64, DERIVING_TURNS = 4, MODULUS = 1000003 };
/* A command's payload is one of these, in one byte. */
enum { CREATE = 1, TOUCH = 2, DONE = 3 };

/* All of it is 64-bit numbers, and the hash is of those in use, little-endian. */
typedef struct world {
    uint64_t sum, done_count, entity_count;
    struct entity {
        uint64_t id, owner, touches;
    } entities[ENTITIES_MAX];
} world;

typedef struct game {
    lstep_session *session;
    lstep_player side;
    uint32_t peer_count;
    bool is_host, has_started, has_lost_host, has_ended;
    world worlds[2];
    lstep_id own, provisional; /* This peer's newest entity: now, and as it was first named. */
    unsigned creations, swaps, predictions, copies;
    uint64_t turns;
} game;

static void check(const game *g, lstep_result result)
{
    if (result == LSTEP_OK)
        return;
    printf("failed %s: %s\n", lstep_result_name(result), lstep_error(g->session));
    exit(1);
}

static void add_entity(world *w, lstep_id id, lstep_player owner)
{
    if (w->entity_count < ENTITIES_MAX)
        w->entities[w->entity_count++] = (struct entity){id, (uint64_t)owner, 0};
}

static void run_command(world *w, const lstep_command *command)
{
    const uint8_t kind = *(const uint8_t *)command->payload;
    if (kind == CREATE)
        add_entity(w, command->first_id, command->player);
    else if (kind == DONE)
        w->done_count++;
    else
        for (uint64_t i = 0; i < w->entity_count; i++)
            w->entities[i].touches += w->entities[i].id == command->refs[0];
}

static uint64_t run_turn(const game *g, world *w, const lstep_turn *turn)
{
    for (lstep_player side = FIRST_SIDE; side < FIRST_SIDE + (lstep_player)g->peer_count; side++)
        w->sum = (w->sum * 31 + *(const uint8_t *)lstep_turn_input(turn, side)) % MODULUS;
    if (turn->number < DERIVING_TURNS)
        add_entity(w, lstep_derive_id(g->session), LSTEP_PLAYER_NONE);
    for (uint32_t i = 0; i < turn->command_count; i++)
        run_command(w, lstep_turn_command(turn, i));
    return lstep_hash(w, 3 * sizeof(uint64_t) * (1 + w->entity_count));
}

static lstep_id submit(const game *g, uint8_t kind)
{
    const lstep_command command = {.size = sizeof command,
                                   .player = g->side,
                                   .create_count = kind == CREATE,
                                   .ref_count = kind == TOUCH,
                                   .refs = &g->own,
                                   .payload = &kind,
                                   .payload_size = 1};
    lstep_receipt receipt = {.size = sizeof receipt};
    check(g, lstep_submit(g->session, &command, &receipt));
    return receipt.first_id;
}

/* Whether the newest entity stands in the verified world under its swapped ID, and was touched. */
static bool is_settled(const game *g)
{
    const world *w = &g->worlds[LSTEP_WORLD_VERIFIED];
    for (uint64_t i = 0; i < w->entity_count; i++)
        if (w->entities[i].id == g->own)
            return w->entities[i].owner == (uint64_t)g->side && w->entities[i].touches == 1;
    return false;
}

/* Until the guests vote, the match cannot outlive its host. */
static bool is_voter(const game *g)
{
    lstep_peer_info self = {.size = sizeof self};
    check(g, lstep_get_peer(g->session, lstep_self(g->session), &self));
    return self.flags & LSTEP_PEER_VOTER;
}

static void act(game *g)
{
    lstep_side_info side = {.size = sizeof side};
    if (lstep_get_side(g->session, g->side, &side) != LSTEP_OK || !side.commandable)
        return;
    const uint8_t input = (uint8_t)(g->turns / 5 + (uint64_t)g->side);
    check(g, lstep_set_input(g->session, g->side, &input, 1));
    if (g->swaps < g->creations && is_settled(g)) {
        printf("swapped %" PRIu64 " %" PRIu64 "\n", g->provisional, g->own);
        if (++g->swaps == 2)
            submit(g, DONE);
    }
    if (g->swaps == g->creations && g->creations < 1U + g->has_lost_host && is_voter(g)) {
        g->own = g->provisional = submit(g, CREATE);
        submit(g, TOUCH);
        g->creations++;
    }
}

static void on_turn(game *g, const lstep_turn *turn)
{
    world *w = &g->worlds[LSTEP_WORLD_VERIFIED];
    const uint64_t hash = run_turn(g, w, turn);
    check(g, lstep_report_state(g->session, turn->number, "world", hash));
    g->turns = turn->number + 1;
    if (!g->has_ended && w->done_count == g->peer_count - 1) {
        g->has_ended = true;
        printf("ended %" PRIu64 " %016" PRIx64 " %u %u\n", turn->number, hash, g->predictions,
               g->copies);
    }
}

static void start_if_ready(game *g)
{
    lstep_match_info match = {.size = sizeof match};
    check(g, lstep_get_match(g->session, &match));
    if (!g->is_host || g->has_started || match.peer_count < g->peer_count || match.unready_count)
        return;
    /* The seed needs all 64 bits. */
    const lstep_start_options options = {.size = sizeof options,
                                         .mode = LSTEP_MODE_CLOCK,
                                         .turn_us = 20000,
                                         .seed = UINT64_C(0xfedcba9876543211)};
    check(g, lstep_start(g->session, &options));
    g->has_started = true;
}

static void handle(game *g, const lstep_event *event)
{
    lstep_remap_apply(event->remap, &g->own, 1);
    switch (event->type) {
    case LSTEP_EVENT_JOINED:
        check(g, lstep_claim(g->session, g->side));
        check(g, lstep_ready(g->session, 1));
        break;
    case LSTEP_EVENT_LOBBY:
        start_if_ready(g);
        break;
    case LSTEP_EVENT_START:
        printf("seed %016" PRIx64 "\n", event->start->seed);
        g->worlds[LSTEP_WORLD_VERIFIED] = (world){0};
        check(g, lstep_loaded(g->session));
        break;
    case LSTEP_EVENT_TURN:
        on_turn(g, event->turn);
        break;
    case LSTEP_EVENT_PREDICT:
        run_turn(g, &g->worlds[LSTEP_WORLD_PREDICTED], event->turn);
        g->predictions++;
        break;
    case LSTEP_EVENT_COPY:
        g->worlds[event->copy->to] = g->worlds[event->copy->from];
        g->copies++;
        break;
    case LSTEP_EVENT_COORDINATOR:
        if (event->roles->coordinator != event->roles->previous_coordinator) {
            puts("failover");
            g->has_lost_host = true;
        }
        break;
    case LSTEP_EVENT_REFUSED:
    case LSTEP_EVENT_DROPPED:
    case LSTEP_EVENT_DESYNC:
    case LSTEP_EVENT_ENDED:
        printf("failed with event %d\n", event->type);
        exit(1);
    default:
        break;
    }
}

static void host(const game *g)
{
    check(g, lstep_host(g->session));
    lstep_side sides[LSTEP_PLAYER_NEUTRAL - FIRST_SIDE] = {0};
    for (uint32_t i = 0; i < g->peer_count; i++)
        sides[i].player = FIRST_SIDE + (lstep_player)i;
    check(g, lstep_set_sides(g->session, sides, g->peer_count));
    printf("hosting %u\n", lstep_port(g->session));
}

int main(int count, char **arguments)
{
    if (count != 4)
        return 2;
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    game g = {.is_host = strcmp(arguments[1], "host") == 0,
              .side = (lstep_player)strtol(arguments[2], NULL, 10),
              .peer_count = (uint32_t)strtoul(arguments[3], NULL, 10)};
    /* A busy machine must not look like a crash. */
    const lstep_config config = {.size = sizeof config,
                                 .game = "bindings 1",
                                 .bind_address = "127.0.0.1",
                                 .silence_ms = 2000,
                                 .join_ms = 60000,
                                 .absence_ms = 60000,
                                 .simulated_delay_ms = 50,
                                 .simulated_loss_percent = 2};
    check(&g, lstep_open(&config, &g.session));
    if (g.is_host)
        host(&g);
    else
        check(&g, lstep_join(g.session, arguments[1]));
    check(&g, lstep_predict(g.session, &(lstep_prediction){.size = sizeof(lstep_prediction)}));
    for (;;) {
        lstep_wait(g.session, 10);
        for (const lstep_event *event; (event = lstep_poll(g.session));)
            handle(&g, event);
        act(&g);
    }
}
