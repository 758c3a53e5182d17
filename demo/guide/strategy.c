/* A race for gold. Each side builds workers and sends them to a mine. */
#include <lockstep/lockstep.h>

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { FIRST_SIDE = 128, SIDES = 2, WORKERS = 8, MINE_X = 20, GOLD_TO_WIN = 150 };
/* The first byte of a payload. MOVE has a second byte, the place to go to, and one reference. */
enum { BUILD = 1, MOVE = 2 };

typedef struct worker {
    lstep_id id; /* LSTEP_ID_NONE marks a free slot. */
    uint32_t x, target_x;
} worker;

/* It has no pointers and no padding, so it can be hashed and sent as it is. */
typedef struct world {
    worker workers[SIDES][WORKERS];
    uint32_t gold[SIDES];
} world;

typedef struct game {
    lstep_session *session;
    world world;
    lstep_id selected; /* It is outside the world, so it may be a provisional ID. */
    bool is_starting, is_over, has_ended;
} game;

static bool check(const game *g, lstep_result result)
{
    if (result != LSTEP_OK)
        fprintf(stderr, "%s\n", lstep_error(g->session));
    return result == LSTEP_OK;
}

/* The side that this peer can command now, or LSTEP_PLAYER_NONE. */
static lstep_player own_side(const game *g)
{
    lstep_side_info side = {.size = sizeof side};
    for (lstep_player player = FIRST_SIDE; player < FIRST_SIDE + SIDES; player++)
        if (lstep_get_side(g->session, player, &side) == LSTEP_OK && side.commandable)
            return player;
    return LSTEP_PLAYER_NONE;
}

static worker *find_worker(world *w, lstep_player player, lstep_id id)
{
    const int side = player - FIRST_SIDE;
    for (int i = 0; side < SIDES && i < WORKERS; i++)
        if (w->workers[side][i].id == id)
            return &w->workers[side][i];
    return NULL;
}

/* Any peer can send any bytes and references, so each command is checked here, where it runs. */
static void run_command(world *w, const lstep_command *command)
{
    const uint8_t *payload = command->payload;
    if (command->payload_size == 1 && payload[0] == BUILD && command->create_count == 1) {
        worker *slot = find_worker(w, command->player, LSTEP_ID_NONE);
        if (slot)
            *slot = (worker){.id = command->first_id};
    } else if (command->payload_size == 2 && payload[0] == MOVE && command->ref_count == 1) {
        worker *unit = find_worker(w, command->player, command->refs[0]); /* Only its own. */
        if (unit && unit->id != LSTEP_ID_NONE)
            unit->target_x = payload[1];
    }
}

static void run_turn(world *w, const lstep_turn *turn)
{
    for (uint32_t i = 0; i < turn->command_count; i++)
        run_command(w, lstep_turn_command(turn, i));
    for (int side = 0; side < SIDES; side++) {
        for (int i = 0; i < WORKERS; i++) {
            worker *unit = &w->workers[side][i];
            if (unit->x != unit->target_x)
                unit->x = unit->x < unit->target_x ? unit->x + 1 : unit->x - 1;
            else if (unit->x == MINE_X)
                w->gold[side]++;
        }
    }
}

static void on_turn(game *g, const lstep_turn *turn)
{
    run_turn(&g->world, turn);
    const uint64_t hash = lstep_hash(&g->world, sizeof(world));
    check(g, lstep_report_state(g->session, turn->number, "world", hash));
    const uint32_t *gold = g->world.gold;
    if (gold[0] >= GOLD_TO_WIN || gold[1] >= GOLD_TO_WIN) {
        printf("The sides have %" PRIu32 " and %" PRIu32 " gold.\n", gold[0], gold[1]);
        printf("The match is over, with the hash %016" PRIx64 ".\n", hash);
        g->is_over = true;
        check(g, lstep_leave(g->session));
    }
}

/* Builds a worker and gives it an order at once, before any other peer knows of it. */
static void build_and_send(game *g, lstep_player me)
{
    const uint8_t build[] = {BUILD}, move[] = {MOVE, MINE_X};
    const lstep_command first = {.size = sizeof first,
                                 .player = me,
                                 .create_count = 1,
                                 .payload = build,
                                 .payload_size = sizeof build};
    lstep_receipt receipt = {.size = sizeof receipt};
    if (!check(g, lstep_submit(g->session, &first, &receipt)))
        return;
    const lstep_command second = {.size = sizeof second,
                                  .player = me,
                                  .ref_count = 1,
                                  .refs = &receipt.first_id,
                                  .payload = move,
                                  .payload_size = sizeof move};
    if (!check(g, lstep_submit(g->session, &second, NULL)))
        return;
    g->selected = receipt.first_id;
    printf("Worker %" PRIu64 " is ordered to the mine.\n", g->selected);
}

/* This stands in for the player, who watches one worker walk and then builds the next. */
static void play(game *g)
{
    const lstep_player me = own_side(g);
    if (!me)
        return;
    const worker *unit = find_worker(&g->world, me, g->selected);
    if (g->selected == LSTEP_ID_NONE) {
        build_and_send(g, me);
    } else if (unit && unit->x == MINE_X) {
        printf("Worker %" PRIu64 " has arrived.\n", g->selected);
        g->selected = LSTEP_ID_NONE;
    }
}

/* The bytes come from another peer. The rules are safe with any values, so the size is enough. */
static void load_snapshot(game *g, const lstep_snapshot *snapshot)
{
    if (snapshot->byte_count == sizeof(world)) {
        memcpy(&g->world, snapshot->bytes, sizeof(world));
    } else {
        fputs("The snapshot is not a world of this game.\n", stderr);
        check(g, lstep_leave(g->session));
    }
}

static void start_when_ready(game *g)
{
    const lstep_start_options options = {
        .size = sizeof options, .mode = LSTEP_MODE_CLOCK, .turn_us = 50000};
    lstep_match_info match = {.size = sizeof match};
    if (check(g, lstep_get_match(g->session, &match)) && match.phase == LSTEP_PHASE_LOBBY &&
        match.host == lstep_self(g->session) && match.peer_count >= 2 && !match.unready_count &&
        !g->is_starting)
        g->is_starting = check(g, lstep_start(g->session, &options));
}

static void handle(game *g, const lstep_event *event)
{
    lstep_remap_apply(event->remap, &g->selected, 1); /* Swaps a provisional ID for a global one. */
    switch (event->type) {
    case LSTEP_EVENT_JOINED:
        check(g, lstep_claim(g->session, LSTEP_PLAYER_ANY)); /* With no free side, it watches. */
        check(g, lstep_ready(g->session, 1));
        break;
    case LSTEP_EVENT_LOBBY:
        start_when_ready(g);
        break;
    case LSTEP_EVENT_REFUSED:
        fprintf(stderr, "%s\n", event->notice->text);
        g->is_starting = false;
        break;
    case LSTEP_EVENT_START: /* It can come again, so it resets everything. */
        g->world = (world){0};
        g->selected = LSTEP_ID_NONE;
        check(g, lstep_loaded(g->session));
        break;
    case LSTEP_EVENT_TURN:
        on_turn(g, event->turn);
        break;
    case LSTEP_EVENT_DROPPED: /* An order will never run, so play() starts again. */
        g->selected = LSTEP_ID_NONE;
        break;
    case LSTEP_EVENT_SNAPSHOT_WANTED:
        check(g, lstep_give_snapshot(g->session, event->snapshot->next_turn, &g->world,
                                     sizeof(world)));
        break;
    case LSTEP_EVENT_SNAPSHOT:
        load_snapshot(g, event->snapshot);
        break;
    case LSTEP_EVENT_DESYNC:
        fprintf(stderr, "The worlds differ after turn %" PRIu64 ".\n", event->desync->turn);
        break;
    case LSTEP_EVENT_CUT_OFF: /* A real game would ask its player whether to wait. */
        puts("The connection is lost, so the match goes on without the others.");
        check(g, lstep_continue(g->session));
        break;
    case LSTEP_EVENT_ENDED:
        if (event->notice->result != LSTEP_OK)
            fprintf(stderr, "The session has ended: %s\n", event->notice->text);
        g->has_ended = true;
        break;
    default:
        break;
    }
}

static bool enter(game *g, bool is_host, const char *address)
{
    const lstep_config config = {.size = sizeof config,
                                 .flags = LSTEP_SNAPSHOTS,
                                 .game = "gold 1",
                                 .bind_address = is_host ? address : NULL};
    const lstep_side sides[SIDES] = {{FIRST_SIDE, 0}, {FIRST_SIDE + 1, 0}};
    if (!check(g, lstep_open(&config, &g->session)))
        return false;
    if (!is_host)
        return check(g, lstep_join(g->session, address));
    if (!check(g, lstep_host(g->session)) || !check(g, lstep_set_sides(g->session, sides, SIDES)))
        return false;
    printf("Hosting on port %d.\n", lstep_port(g->session));
    return true;
}

int main(int argc, char **argv)
{
    if (argc != 3 || (strcmp(argv[1], "host") != 0 && strcmp(argv[1], "join") != 0)) {
        fputs("Usage: strategy host IP, or strategy join IP:PORT\n", stderr);
        return 2;
    }
    setvbuf(stdout, NULL, _IONBF, 0);
    game g = {0};
    g.has_ended = !enter(&g, strcmp(argv[1], "host") == 0, argv[2]);
    while (!g.has_ended) {
        lstep_wait(g.session, 16); /* A real game draws a frame here. */
        for (const lstep_event *event; (event = lstep_poll(g.session));)
            handle(&g, event);
        if (!g.is_over && !g.has_ended)
            play(&g);
    }
    lstep_close(g.session);
    return g.is_over ? 0 : 1;
}
