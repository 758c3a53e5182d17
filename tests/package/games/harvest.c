/* A small clock-mode game, for two peers in one process. Each builds a harvester and at once sends
 * it to a field; the match ends when both sides have gathered enough crates. */
#include <lockstep/lockstep.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDES = 2, CRATES_TO_END = 10, FIELD = 1, FIRST_FREE_ID = 2 };
enum { BUILD, HARVEST };

/* Only 64-bit fields, so it has no padding and can be hashed whole. */
typedef struct {
    lstep_id harvesters[SIDES];
    lstep_id fields[SIDES];
    lstep_id last_crate;
    uint64_t crates[SIDES];
} world;

typedef struct {
    lstep_session *session;
    lstep_player side;
    lstep_id selected; /* What the player clicked on; provisional at first. */
    world world;
    bool over;
} peer;

static void must(const peer *p, lstep_result result)
{
    if (result) {
        (void)fprintf(stderr, "%s: %s\n", lstep_result_name(result), lstep_error(p->session));
        exit(1);
    }
}

static void give_orders(peer *p)
{
    static const uint8_t build = BUILD, harvest = HARVEST;
    lstep_command command = {.size = sizeof command, .player = p->side, .payload_size = 1};
    lstep_receipt receipt = {.size = sizeof receipt};
    command.payload = &build;
    command.create_count = 1;
    must(p, lstep_submit(p->session, &command, &receipt));
    p->selected = receipt.first_id;

    const lstep_id refs[] = {p->selected, FIELD};
    command.payload = &harvest;
    command.create_count = 0;
    command.refs = refs;
    command.ref_count = 2;
    must(p, lstep_submit(p->session, &command, NULL));
}

static void run_command(world *w, const lstep_command *command)
{
    const int side = command->player - LSTEP_PLAYER_PLAYABLE_MIN;
    if (*(const uint8_t *)command->payload == BUILD)
        w->harvesters[side] = command->first_id;
    else if (command->refs[0] == w->harvesters[side])
        w->fields[side] = command->refs[1];
}

static void run_turn(peer *p, const lstep_turn *turn)
{
    world *w = &p->world;
    for (uint32_t i = 0; i < turn->command_count; i++)
        run_command(w, lstep_turn_command(turn, i));
    p->over = true;
    for (int side = 0; side < SIDES; side++) {
        if (w->fields[side] == FIELD) {
            w->last_crate = lstep_derive_id(p->session);
            w->crates[side]++;
        }
        p->over &= w->crates[side] >= CRATES_TO_END;
    }
    must(p, lstep_report_state(p->session, turn->number, "world", lstep_hash(w, sizeof *w)));
}

static void handle(peer *p, const lstep_event *event)
{
    lstep_remap_apply(event->remap, &p->selected, 1);
    switch (event->type) {
    case LSTEP_EVENT_JOINED:
        must(p, lstep_claim(p->session, p->side));
        must(p, lstep_ready(p->session, 1));
        break;
    case LSTEP_EVENT_START:
        must(p, lstep_loaded(p->session));
        give_orders(p);
        break;
    case LSTEP_EVENT_TURN:
        run_turn(p, event->turn);
        break;
    case LSTEP_EVENT_DESYNC:
    case LSTEP_EVENT_REFUSED:
    case LSTEP_EVENT_ENDED:
        (void)fprintf(stderr, "%s\n", event->notice ? event->notice->text : "desync");
        exit(1);
    default:
        break;
    }
}

static void run_frame(peer *p)
{
    const lstep_event *event = NULL;
    (void)lstep_wait(p->session, 1);
    while (!p->over && (event = lstep_poll(p->session)))
        handle(p, event);
}

static bool all_are_ready(const peer *p)
{
    lstep_match_info match = {.size = sizeof match};
    must(p, lstep_get_match(p->session, &match));
    return match.peer_count == SIDES && match.unready_count == 0;
}

static void meet(peer *host, peer *guest)
{
    const lstep_config config = {
        .size = sizeof config, .game = "harvest", .bind_address = "127.0.0.1", .silence_ms = 60000};
    const lstep_side sides[] = {{host->side, 0}, {guest->side, 0}};
    must(host, lstep_open(&config, &host->session));
    must(host, lstep_host(host->session));
    must(host, lstep_set_sides(host->session, sides, SIDES));

    char address[32];
    (void)snprintf(address, sizeof address, "127.0.0.1:%u", (unsigned)lstep_port(host->session));
    must(guest, lstep_open(&config, &guest->session));
    must(guest, lstep_join(guest->session, address));
    while (!all_are_ready(host)) {
        run_frame(host);
        run_frame(guest);
    }
}

int main(void)
{
    peer host = {.side = LSTEP_PLAYER_PLAYABLE_MIN}, guest = {.side = host.side + 1};
    meet(&host, &guest);
    const lstep_start_options options = {.size = sizeof options,
                                         .mode = LSTEP_MODE_CLOCK,
                                         .turn_us = 2000,
                                         .first_id = FIRST_FREE_ID};
    must(&host, lstep_start(host.session, &options));
    while (!host.over || !guest.over) {
        run_frame(&host);
        run_frame(&guest);
    }
    lstep_close(guest.session);
    lstep_close(host.session);

    const bool agreed =
        lstep_hash(&host.world, sizeof(world)) == lstep_hash(&guest.world, sizeof(world)) &&
        host.selected == guest.world.harvesters[0] && guest.selected == host.world.harvesters[1];
    (void)puts(agreed ? "harvest: the peers agree" : "harvest: THE PEERS DIFFER");
    return !agreed;
}
