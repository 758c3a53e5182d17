/* Up to four ships fly around a ring and shoot at each other, with prediction. */
#include <lockstep/lockstep.h>

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { FIRST_SIDE = 128, SIDES = 4, RING = 48, RELOAD_TURNS = 20, MATCH_TURNS = 360 };
/* A side's input is one byte of these. */
enum { LEFT = 1, RIGHT = 2, FIRE = 4 };

typedef struct ship {
    lstep_id shot; /* Its shot in flight, or LSTEP_ID_NONE. */
    uint32_t shot_x, x, reload, fired, hits, damage;
} ship;

/* It has no pointers and no padding, so it can be copied, hashed and sent as it is. */
typedef struct world {
    uint64_t turns;
    ship ships[SIDES];
} world;

typedef struct game {
    lstep_session *session;
    world worlds[2]; /* LSTEP_WORLD_VERIFIED and LSTEP_WORLD_PREDICTED. */
    unsigned sounds; /* Effects stay outside the worlds. */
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

static void steer(game *g, ship *s, lstep_id ship_id, uint8_t buttons)
{
    if (buttons & LEFT)
        s->x = (s->x + RING - 1) % RING;
    if (buttons & RIGHT)
        s->x = (s->x + 1) % RING;
    if (s->reload > 0) {
        s->reload--;
    } else if (buttons & FIRE) {
        /* The ship and its count of shots name this shot, however often the turn runs. */
        s->shot = lstep_derive_id_for(g->session, ship_id, s->fired);
        if (lstep_first_time(g->session, ship_id, s->fired))
            g->sounds++; /* A real game plays the sound here. */
        s->shot_x = s->x;
        s->reload = RELOAD_TURNS;
        s->fired++;
    }
}

static void move_shot(world *w, ship *owner)
{
    owner->shot_x = (owner->shot_x + 1) % RING;
    for (ship *target = w->ships; target < w->ships + SIDES; target++) {
        if (target != owner && target->x == owner->shot_x) {
            target->damage++;
            owner->hits++;
            owner->shot = LSTEP_ID_NONE;
        }
    }
}

/* The same rules run in both worlds. They are safe with any byte as input. */
static uint64_t run_turn(game *g, world *w, const lstep_turn *turn)
{
    for (int i = 0; i < SIDES; i++) {
        const uint8_t *input = lstep_turn_input(turn, FIRST_SIDE + i);
        steer(g, &w->ships[i], (lstep_id)i + 1, input[0]);
        if (w->ships[i].shot != LSTEP_ID_NONE)
            move_shot(w, &w->ships[i]);
    }
    w->turns++;
    const uint64_t hash = lstep_hash(w, sizeof *w);
    check(g, lstep_report_state(g->session, turn->number, "world", hash));
    return hash;
}

/* The end of the match cannot be taken back, so only the verified world decides it. */
static void on_turn(game *g, const lstep_turn *turn)
{
    world *w = &g->worlds[LSTEP_WORLD_VERIFIED];
    const uint64_t hash = run_turn(g, w, turn);
    if (w->turns < MATCH_TURNS)
        return;
    for (int i = 0; i < SIDES; i++)
        printf("\nShip %d hit %" PRIu32 " times and was hit %" PRIu32 " times.", i + 1,
               w->ships[i].hits, w->ships[i].damage);
    printf("\nThe match is over, with the hash %016" PRIx64 ".\n", hash);
    g->is_over = true;
    check(g, lstep_leave(g->session));
}

/* This stands in for the player, who holds the trigger and now and then turns round. */
static void play(game *g)
{
    const lstep_player me = own_side(g);
    if (!me)
        return;
    const uint64_t turns = g->worlds[lstep_shown_world(g->session)].turns;
    const uint8_t buttons = turns / (uint64_t)(me - 100) % 2 ? FIRE | LEFT : FIRE | RIGHT;
    check(g, lstep_set_input(g->session, me, &buttons, sizeof buttons));
}

static void draw(const game *g)
{
    const world *w = &g->worlds[lstep_shown_world(g->session)];
    char ring[RING + 1] = {0};
    memset(ring, '.', RING);
    for (int i = 0; i < SIDES; i++) {
        if (w->ships[i].shot != LSTEP_ID_NONE)
            ring[w->ships[i].shot_x % RING] = '*';
        ring[w->ships[i].x % RING] = (char)('1' + i);
    }
    const uint64_t ahead = w->turns - g->worlds[LSTEP_WORLD_VERIFIED].turns;
    if (w->turns > 0)
        printf("\r%s %2u sounds, %2" PRIu64 " turns ahead", ring, g->sounds, ahead);
}

/* The bytes come from another peer. The rules are safe with any values, so the size is enough. */
static void load_snapshot(game *g, const lstep_snapshot *snapshot)
{
    if (snapshot->byte_count == sizeof(world)) {
        memcpy(&g->worlds[LSTEP_WORLD_VERIFIED], snapshot->bytes, sizeof(world));
    } else {
        fputs("The snapshot is not a world of this game.\n", stderr);
        check(g, lstep_leave(g->session));
    }
}

static void start_when_ready(game *g)
{
    /* The ships have the IDs 1 to 4, so the library gives out IDs from 5. */
    const lstep_start_options options = {
        .size = sizeof options, .mode = LSTEP_MODE_CLOCK, .turn_us = 16667, .first_id = SIDES + 1};
    lstep_match_info match = {.size = sizeof match};
    if (check(g, lstep_get_match(g->session, &match)) && match.phase == LSTEP_PHASE_LOBBY &&
        match.host == lstep_self(g->session) && match.peer_count >= 2 && !match.unready_count &&
        !g->is_starting)
        g->is_starting = check(g, lstep_start(g->session, &options));
}

static void handle(game *g, const lstep_event *event)
{
    world *verified = &g->worlds[LSTEP_WORLD_VERIFIED];
    switch (event->type) {
    case LSTEP_EVENT_JOINED:
        check(g, lstep_claim(g->session, LSTEP_PLAYER_ANY)); /* With no free side, it watches. */
        check(g, lstep_ready(g->session, 1));
        check(g, lstep_predict(g->session, &(lstep_prediction){.size = sizeof(lstep_prediction)}));
        break;
    case LSTEP_EVENT_LOBBY:
        start_when_ready(g);
        break;
    case LSTEP_EVENT_REFUSED:
        fprintf(stderr, "%s\n", event->notice->text);
        g->is_starting = false;
        break;
    case LSTEP_EVENT_START: /* It can come again, so it resets everything. */
        *verified = (world){0};
        for (uint32_t i = 0; i < SIDES; i++)
            verified->ships[i].x = i * RING / SIDES;
        check(g, lstep_loaded(g->session));
        break;
    case LSTEP_EVENT_TURN:
        on_turn(g, event->turn);
        break;
    case LSTEP_EVENT_COPY:
        g->worlds[event->copy->to] = g->worlds[event->copy->from];
        break;
    case LSTEP_EVENT_PREDICT:
        run_turn(g, &g->worlds[LSTEP_WORLD_PREDICTED], event->turn);
        break;
    case LSTEP_EVENT_SNAPSHOT_WANTED:
        check(g,
              lstep_give_snapshot(g->session, event->snapshot->next_turn, verified, sizeof(world)));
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
    /* The simulated delay shows prediction at work on one machine. Take it out of a real game. */
    const lstep_config config = {.size = sizeof config,
                                 .flags = LSTEP_SNAPSHOTS,
                                 .game = "ring 1",
                                 .bind_address = is_host ? address : NULL,
                                 .simulated_delay_ms = 50};
    const lstep_side sides[SIDES] = {
        {FIRST_SIDE, 0}, {FIRST_SIDE + 1, 0}, {FIRST_SIDE + 2, 0}, {FIRST_SIDE + 3, 0}};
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
        fputs("Usage: action host IP, or action join IP:PORT\n", stderr);
        return 2;
    }
    setvbuf(stdout, NULL, _IONBF, 0);
    game g = {0};
    g.has_ended = !enter(&g, strcmp(argv[1], "host") == 0, argv[2]);
    while (!g.has_ended) {
        lstep_wait(g.session, 16); /* A real game waits for its next frame. */
        if (!g.is_over)
            play(&g);
        for (const lstep_event *event; (event = lstep_poll(g.session));)
            handle(&g, event);
        if (!g.is_over)
            draw(&g);
    }
    lstep_close(g.session);
    return g.is_over ? 0 : 1;
}
