/* An auction for two players. In each round both bid in secret and pay, and the higher bid wins. */
#include <lockstep/lockstep.h>

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_SIDE = 128, SIDES = 2, ROUNDS = 3, COINS = 20 };

/* It has no pointers and no padding, so it can be hashed as it is. */
typedef struct world {
    uint8_t coins[SIDES], points[SIDES];
} world;

typedef struct game {
    lstep_session *session;
    world world;
    bool is_starting, is_over, is_leaving, has_ended;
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

static void leave(game *g)
{
    g->is_leaving = true;
    check(g, lstep_leave(g->session));
}

/* The rules. Any peer can send any bytes, so each command is checked here, where it runs. */
static void run_turn(world *w, const lstep_turn *turn)
{
    uint8_t bids[SIDES] = {0};
    for (uint32_t i = 0; i < turn->command_count; i++) {
        const lstep_command *command = lstep_turn_command(turn, i);
        const uint8_t *bid = command->payload;
        const int side = command->player - FIRST_SIDE;
        if (side < SIDES && command->payload_size == 1 && *bid <= w->coins[side])
            bids[side] = *bid;
    }
    for (int side = 0; side < SIDES; side++)
        w->coins[side] -= bids[side];
    if (bids[0] != bids[1])
        w->points[bids[1] > bids[0]]++;
}

static void on_turn(game *g, const lstep_turn *turn)
{
    run_turn(&g->world, turn);
    const uint64_t hash = lstep_hash(&g->world, sizeof(world));
    check(g, lstep_report_state(g->session, turn->number, "world", hash));
    printf("The score is %d to %d.\n", g->world.points[0], g->world.points[1]);
    if (turn->number + 1 == ROUNDS) {
        printf("The match is over, with the hash %016" PRIx64 ".\n", hash);
        g->is_over = true;
        leave(g);
    }
}

/* Asks for a bid if this peer has a turn to play. The session's thread keeps the link alive. */
static void play(game *g)
{
    const lstep_player me = own_side(g);
    lstep_side_info side = {.size = sizeof side};
    lstep_match_info match = {.size = sizeof match};
    if (!me || !check(g, lstep_get_side(g->session, me, &side)) ||
        !check(g, lstep_get_match(g->session, &match)) || side.open_turn != match.next_turn)
        return;

    const int coins = g->world.coins[me - FIRST_SIDE];
    printf("Player %d, you have %d coins. What do you bid?\n", me - FIRST_SIDE + 1, coins);
    char line[80], *end = NULL;
    if (!fgets(line, sizeof line, stdin)) {
        leave(g);
        return;
    }
    const long number = strtol(line, &end, 10);
    if (end == line || *end != '\n' || number < 0 || number > coins) {
        printf("A bid is a number from 0 to %d.\n", coins);
        return;
    }
    const uint8_t bid = (uint8_t)number;
    const lstep_command command = {
        .size = sizeof command, .player = me, .payload = &bid, .payload_size = sizeof bid};
    if (check(g, lstep_submit(g->session, &command, NULL)))
        check(g, lstep_end_turn(g->session, me, side.open_turn));
}

static void start_when_ready(game *g)
{
    const lstep_start_options options = {.size = sizeof options, .mode = LSTEP_MODE_WAIT};
    lstep_match_info match = {.size = sizeof match};
    if (check(g, lstep_get_match(g->session, &match)) && match.phase == LSTEP_PHASE_LOBBY &&
        match.host == lstep_self(g->session) && match.peer_count >= 2 && !match.unready_count &&
        !g->is_starting)
        g->is_starting = check(g, lstep_start(g->session, &options));
}

static void handle(game *g, const lstep_event *event)
{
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
        g->world = (world){.coins = {COINS, COINS}};
        check(g, lstep_loaded(g->session));
        break;
    case LSTEP_EVENT_TURN:
        on_turn(g, event->turn);
        break;
    case LSTEP_EVENT_DROPPED: /* If the turn is still open, play() asks again. */
        puts("Your bid was lost.");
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
    const lstep_config config = {
        .size = sizeof config, .game = "auction 1", .bind_address = is_host ? address : NULL};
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
        fputs("Usage: turn_based host IP, or turn_based join IP:PORT\n", stderr);
        return 2;
    }
    setvbuf(stdout, NULL, _IONBF, 0);
    game g = {0};
    g.has_ended = !enter(&g, strcmp(argv[1], "host") == 0, argv[2]);
    while (!g.has_ended) {
        lstep_wait(g.session, 100);
        for (const lstep_event *event; (event = lstep_poll(g.session));)
            handle(&g, event);
        if (!g.is_leaving && !g.has_ended)
            play(&g);
    }
    lstep_close(g.session);
    return g.is_over ? 0 : 1;
}
