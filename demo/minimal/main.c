/* Two peers, here in one process, each build a silo and aim it before anyone else knows of it. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <lockstep/lockstep.h>

typedef struct game {
    lstep_session *session;
    lstep_player me;
    lstep_id silo;
    int over;
} game;

static void check(const game *g, lstep_result result)
{
    if (result != LSTEP_OK) {
        fprintf(stderr, "%s\n", lstep_error(g->session));
        exit(1);
    }
}

static void build_and_aim(game *g)
{
    lstep_command build = {.size = sizeof build, .player = g->me, .create_count = 1};
    lstep_receipt receipt = {.size = sizeof receipt};
    check(g, lstep_submit(g->session, &build, &receipt));
    g->silo = receipt.first_id; /* Provisional, and usable at once. */
    printf("%d builds silo %" PRIu64 "\n", g->me, g->silo);

    lstep_command aim = {.size = sizeof aim, .player = g->me, .ref_count = 1, .refs = &g->silo};
    check(g, lstep_submit(g->session, &aim, NULL));
    check(g, lstep_end_turn(g->session, g->me, 0));
}

static void run_turn(game *g, const lstep_event *event)
{
    lstep_remap_apply(event->remap, &g->silo, 1); /* The swap: provisional to global. */
    printf("%d now knows its silo as %" PRIu64 "\n", g->me, g->silo);
    for (uint32_t i = 0; i < event->turn->command_count; i++) {
        const lstep_command *command = lstep_turn_command(event->turn, i);
        if (command->ref_count == 1)
            printf("%d sees %d aim silo %" PRIu64 "\n", g->me, command->player, command->refs[0]);
    }
}

static void frame(game *g)
{
    lstep_wait(g->session, 10);
    for (const lstep_event *event; (event = lstep_poll(g->session));) {
        if (event->type == LSTEP_EVENT_JOINED) {
            check(g, lstep_claim(g->session, g->me));
            check(g, lstep_ready(g->session, 1));
        } else if (event->type == LSTEP_EVENT_START) {
            check(g, lstep_loaded(g->session));
            build_and_aim(g);
        } else if (event->type == LSTEP_EVENT_TURN) {
            run_turn(g, event);
            check(g, lstep_leave(g->session));
        } else if (event->type == LSTEP_EVENT_ENDED) {
            g->over = 1;
        }
    }
}

int main(void)
{
    const lstep_config config = {.size = sizeof config, .bind_address = "127.0.0.1"};
    const lstep_side sides[] = {{128, 0}, {129, 0}};
    game host = {.me = 128};
    game guest = {.me = 129};

    check(&host, lstep_open(&config, &host.session));
    check(&host, lstep_host(host.session));
    check(&host, lstep_set_sides(host.session, sides, 2));

    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%d", lstep_port(host.session));
    check(&guest, lstep_open(&config, &guest.session));
    check(&guest, lstep_join(guest.session, address));

    for (int started = 0; !host.over || !guest.over;) {
        frame(&host);
        frame(&guest);
        if (!started && lstep_next_peer(host.session, lstep_self(host.session)))
            started =
                lstep_start(host.session, NULL) == LSTEP_OK; /* Refused until all are ready. */
    }
    lstep_close(host.session);
    lstep_close(guest.session);
}
