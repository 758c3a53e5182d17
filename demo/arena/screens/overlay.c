/* The network's figures, and a graph of each frame's rollback depth. */
#include "screens/screens.h"

#include "paint/widgets.h"

#include <inttypes.h>

enum { GRAPH_TURNS = 16, GRAPH_HEIGHT = 64 };

static void draw_depths(struct ui *ui, const struct show *show, point corner)
{
    const box graph = {corner.x - 6, corner.y + 14, 2 * DEPTHS, GRAPH_HEIGHT};
    int deepest = 0;
    draw_box(&ui->canvas, graph, 4, NIGHT);
    for (int i = 0; i < DEPTHS; i++) {
        const int depth = show->depths[(show->frame_count + 1 + (uint64_t)i) % DEPTHS];
        const float share = clamp((float)depth / (float)GRAPH_TURNS, 0, 1);
        const float height = share * graph.height;
        deepest = SDL_max(deepest, depth);
        if (depth)
            draw_box(&ui->canvas,
                     (box){graph.x + 2 * (float)i, graph.y + graph.height - height, 2, height}, 0,
                     share < 0.5F ? mix(GOOD, GOLD, share * 2) : mix(GOLD, DANGER, share * 2 - 1));
    }
    draw_caption(ui, corner, "ROLLBACK DEPTH");
    draw_text(&ui->type, offset(corner, 204, 0), (struct style){12, INK, RIGHT, true, 0},
              "up to %d", deepest);
}

/* Draws a row's label, and gives the place of its value. */
static point row(struct ui *ui, int index, const char *label)
{
    const point at = {NETWORK.x + 16, NETWORK.y + 122 + 21 * (float)index};
    draw_text(&ui->type, at, (struct style){13, MUTED, LEFT, false, 0}, "%s", label);
    return offset(at, 204, 0);
}

void draw_network_panel(struct app *app)
{
    struct ui *ui = &app->ui;
    struct typesetter *type = &ui->type;
    const struct match *match = &app->match;
    if (!app->overlay) {
        draw_key_hint(ui, offset(centre_of(NETWORK), -72, 0), "O", "Show the network");
        return;
    }
    const struct style value = {13, INK, RIGHT, true, 110};
    lstep_stats stats = {.size = sizeof stats};
    lstep_peer_info coordinator = {.size = sizeof coordinator};
    (void)lstep_get_stats(match->session, &stats);
    const bool known =
        !lstep_get_peer(match->session, lstep_coordinator(match->session), &coordinator);
    draw_depths(ui, &match->show, (point){NETWORK.x + 16, NETWORK.y + 22});
    draw_text(type, row(ui, 0, "Coordinator"), value, "%s", known ? coordinator.name : "none");
    draw_text(type, row(ui, 1, "Round trip"), value, "%u ms", stats.round_trip_us / 1000);
    draw_text(type, row(ui, 2, "Loss"), value, "%u%%", (stats.loss_ppm + 5000) / 10000);
    draw_text(type, row(ui, 3, "Turns ahead"), value, "%u", stats.turns_ahead);
    draw_text(type, row(ui, 4, "Turns of input delay"), value, "%u", stats.delay_turns);
    draw_text(type, row(ui, 5, "Late inputs"), value, "%" PRIu64, stats.late_inputs);
    draw_text(type, row(ui, 6, "Desyncs"), value, "%u", match->desyncs);
}
