/* A link moves only to an address that has answered a challenge. */
#include "internet/support/words.h"
#include "net/support/scene.h"

SCENE_SUITE(paths);

/* Carries all of a pair's datagrams, and gives the host the dialler's from elsewhere. */
typedef struct meddler {
    pair link;
    lstep_address elsewhere;
    bool keeps_old_path;    /* The originals arrive too, just after the copies. */
    bool passes_answers_on; /* As a NAT does that has given the dialler a new port. */
    unsigned probes;        /* From the host to `elsewhere`. */
    unsigned others;
    lstep_datagram last; /* Of the dialler's. */
} meddler;

static void meddle(void *user, lstep_address from, lstep_address to, lstep_bytes datagram)
{
    meddler *state = user;
    const uint16_t dialler_port = state->link.dialler->address.port;
    if (from.port == dialler_port) {
        virtual_inject(state->elsewhere, to.port, datagram);
        state->last.size = datagram.size;
        lstep_copy(state->last.data, datagram.data, datagram.size);
    }
    if (lstep_same_address(&to, &state->elsewhere)) {
        ++*(lstep_head_kind(datagram.data) == LSTEP_DATAGRAM_PROBE ? &state->probes
                                                                   : &state->others);
        if (state->passes_answers_on)
            virtual_inject(from, dialler_port, datagram);
    } else if (state->keeps_old_path) {
        virtual_inject(from, to.port, datagram);
    }
}

static void start_meddling(meddler *state)
{
    state->link = scene_add_pair();
    state->elsewhere = address_of("203.0.113.9", 9);
    scene_run_ms(100);
    virtual_set_core((virtual_path){.loss_percent = 100});
    virtual_set_tap(meddle, state);
}

static void converse(pair link, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        node_send(link.dialler, LSTEP_LANE_RELIABLE, 100);
        node_send(link.host, LSTEP_LANE_RELIABLE, 100);
        scene_run_ms(20);
    }
    scene_run_ms(500);
}

Test(paths, copies_that_outrun_the_originals_do_not_move_a_link)
{
    meddler state = {.keeps_old_path = true};
    start_meddling(&state);
    converse(state.link, 100);
    cr_assert(state.probes > 0 && state.others == 0, "%u, %u", state.probes, state.others);
    cr_assert_eq(state.link.host->moved, 0);
    cr_assert_eq(state.link.dialler->received[LSTEP_LANE_RELIABLE], 100);
}

Test(paths, copies_do_not_move_a_link_whose_path_has_failed)
{
    meddler state = {0};
    start_meddling(&state);
    converse(state.link, 100);
    cr_assert(state.probes > 0 && state.others == 0, "%u, %u", state.probes, state.others);
    cr_assert_eq(state.link.host->moved, 0);
}

Test(paths, a_datagram_that_has_already_arrived_gets_no_answer_elsewhere)
{
    meddler state = {.keeps_old_path = true};
    start_meddling(&state);
    const lstep_address stranger = state.elsewhere;
    state.elsewhere = state.link.dialler->address;
    node_send(state.link.dialler, LSTEP_LANE_QUICK, 100);
    scene_run_ms(10);
    const lstep_stats before = node_stats(state.link.host);
    virtual_inject(stranger, state.link.host->address.port, lstep_datagram_bytes(&state.last));
    scene_run_ms(1000);
    const lstep_stats after = node_stats(state.link.host);
    cr_assert_eq(after.packets_rejected, before.packets_rejected + 1);
    cr_assert(after.packets_sent == before.packets_sent && state.link.host->moved == 0);
}

Test(paths, a_link_moves_to_an_address_that_answers)
{
    meddler state = {.passes_answers_on = true};
    start_meddling(&state);
    converse(state.link, 100);
    cr_assert(state.link.host->moved == 1 && state.others > 0);
    cr_assert_eq(state.link.dialler->received[LSTEP_LANE_RELIABLE], 100);
}
