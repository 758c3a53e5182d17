/* The library at work: every entity's ID, the swaps, and the peers' links. */
#include "screens/scene.h"

#include "match/roster.h"
#include "paint/buildings.h"
#include "paint/space.h"
#include "paint/widgets.h"
#include "rules/archive.h"

#include <inttypes.h>

enum { LEFT_EDGE = 24, RIGHT_EDGE = OVERLAY_WIDTH - 14, PEERS_SHOWN = 6 };

#define DERIVED 0xFFD9A8FFU

static colour id_colour(lstep_id id)
{
    const lstep_kind kind = lstep_id_kind(id);
    return kind == LSTEP_KIND_PROVISIONAL ? GOLD : kind == LSTEP_KIND_DERIVED ? DERIVED : GOOD;
}

/* Long IDs show their last four digits. */
static void draw_tag(struct ui *ui, point at, lstep_id id)
{
    char text[24];
    snprintf(text, sizeof text, id >= LSTEP_ID_DERIVED_MIN ? "…%04" PRIu64 : "%" PRIu64,
             id >= LSTEP_ID_DERIVED_MIN ? id % 10000 : id);
    draw_label(ui, at, 10, id_colour(id), text);
}

void draw_id_tags(struct app *app, const struct scene *scene)
{
    struct ui *ui = &app->ui;
    const struct world *world = scene->world;
    const struct battle *battle = &app->match.show.battle;
    for (int i = 0; i < world->planet_count; i++) {
        const struct pose pose = pose_on_map(scene, i);
        draw_tag(ui, pose.centre, world->planets[i].id);
        for (int site = 0; site < SITES; site++)
            if (world->planets[i].sites[site].kind != NOTHING)
                draw_tag(ui, site_point(pose, site, 28), world->planets[i].sites[site].id);
    }
    for (int i = 0; i < ASTEROIDS; i++)
        if (world->asteroids[i].radius)
            draw_tag(ui, offset(on_map(scene, scene->sky->asteroids[i]), 0, -19),
                     world->asteroids[i].id);
    for (int i = 0; i < battle->shot_count && app->match.show.playing; i++)
        if (battle->shots[i].flight.contact == IN_FLIGHT)
            draw_tag(ui, offset(on_map(scene, battle->shots[i].flight.position), 0, -15),
                     battle->shots[i].id);
}

static void draw_peer(struct app *app, lstep_peer peer, float y)
{
    struct ui *ui = &app->ui;
    struct match *match = &app->match;
    const lstep_peer_info info = peer_info(match, peer);
    const int seat = seat_of(match, peer);
    const bool silent = info.flags & LSTEP_PEER_SILENT;
    const point right = {RIGHT_EDGE, y};
    draw_disc(&ui->canvas, (point){LEFT_EDGE + 4, y}, 4,
              seat == NO_PLANET ? FAINT : planet_colour(seat));
    draw_text(&ui->type, (point){LEFT_EDGE + 15, y}, (struct style){13, INK, LEFT, true, 100},
              "%s%s", peer_name(match, peer), info.flags & LSTEP_PEER_HOST ? " (host)" : "");
    if (peer == lstep_coordinator(match->session)) {
        draw_text(&ui->type, right, (struct style){12, ACCENT, RIGHT, true, 0}, "coordinator");
        return;
    }
    if (silent)
        draw_text(&ui->type, right, (struct style){12, DANGER, RIGHT, false, 0}, "silent");
    else
        draw_text(&ui->type, right, (struct style){12, MUTED, RIGHT, false, 0}, "%.*f ms",
                  info.round_trip_us < 10000, info.round_trip_us / 1000.0);
    if (is_host(match) && !silent && seat != NO_PLANET &&
        button(ui, (box){RIGHT_EDGE - 116, y - 10, 62, 20}, PLAIN, "Appoint"))
        succeeded(match, lstep_appoint(match->session, peer));
}

/* These give the y of what follows. */
static float draw_network(struct app *app, float y)
{
    struct ui *ui = &app->ui;
    lstep_session *session = app->match.session;
    const struct style small = {.size = 12, .tint = MUTED};
    draw_caption(ui, (point){LEFT_EDGE, y}, "PEERS AND ROUND TRIPS");
    lstep_peer peer = LSTEP_PEER_NONE;
    for (int i = 0; i < PEERS_SHOWN && (peer = lstep_next_peer(session, peer)); i++)
        draw_peer(app, peer, y += 24);
    lstep_stats stats = {.size = sizeof stats};
    lstep_get_stats(session, &stats);
    lstep_path_info path = {.size = sizeof path};
    lstep_get_path(session, lstep_coordinator(session), &path);
    draw_text(&ui->type, (point){LEFT_EDGE, y + 28}, small, "%.1f kB sent  ·  %.1f%% lost%s",
              (double)stats.bytes_sent / 1000, stats.loss_ppm / 10000.0,
              path.kind == LSTEP_PATH_RELAYED ? "  ·  relayed" : "");
    return y + 60;
}

static float draw_hash(struct app *app, float y)
{
    draw_caption(&app->ui, (point){LEFT_EDGE, y}, "STATE HASH");
    draw_text(&app->ui.type, (point){RIGHT_EDGE, y}, (struct style){12, MUTED, RIGHT, false, 0},
              "%016" PRIx64, world_hash(&app->match.world));
    return y + 32;
}

static float draw_kinds(struct ui *ui, float y)
{
    static const struct {
        lstep_id sample;
        const char *name, *meaning;
    } kinds[] = {{LSTEP_ID_PROVISIONAL_MIN, "Provisional", "yours, at once"},
                 {LSTEP_ID_GLOBAL_MIN, "Global", "from the coordinator"},
                 {LSTEP_ID_DERIVED_MIN, "Derived", "shots; never sent"}};
    draw_caption(ui, (point){LEFT_EDGE, y}, "KINDS OF ID");
    for (size_t i = 0; i < SDL_arraysize(kinds); i++) {
        y += 20;
        draw_text(&ui->type, (point){LEFT_EDGE, y},
                  (struct style){12, id_colour(kinds[i].sample), LEFT, true, 0}, "%s",
                  kinds[i].name);
        draw_text(&ui->type, (point){RIGHT_EDGE, y}, (struct style){12, MUTED, RIGHT, false, 0},
                  "%s", kinds[i].meaning);
    }
    return y + 32;
}

static float draw_swaps(struct app *app, const struct scene *scene, float y)
{
    struct ui *ui = &app->ui;
    if (scene->own == NO_PLANET ||
        planet_count_of(&scene->world->planets[scene->own], NOTHING) == SITES)
        return y - 10;
    draw_caption(ui, (point){LEFT_EDGE, y}, "YOUR BUILDINGS");
    for (const struct swap *swap = app->match.swaps; swap < app->match.swaps + SITES; swap++) {
        if (planet_site_of(&scene->world->planets[scene->own], swap->current) < 0)
            continue;
        y += 18;
        const point right = {RIGHT_EDGE, y};
        draw_text(&ui->type, (point){LEFT_EDGE, y}, (struct style){12, INK, LEFT, false, 0}, "%s",
                  building_name(swap->kind));
        draw_text(&ui->type, (point){LEFT_EDGE + 46, y}, (struct style){12, GOLD, LEFT, false, 0},
                  "%" PRIu64, swap->provisional);
        if (swap->current == swap->provisional)
            draw_text(&ui->type, right, (struct style){12, MUTED, RIGHT, false, 0}, "pending");
        else
            draw_text(&ui->type, right, (struct style){12, GOOD, RIGHT, true, 0}, "→ %" PRIu64,
                      swap->current);
    }
    return y + 22;
}

void draw_overlay(struct app *app, const struct scene *scene)
{
    if (app->overlay_bottom > 0)
        draw_panel(&app->ui, (box){10, 10, OVERLAY_WIDTH - 10, app->overlay_bottom - 10});
    const float below_network = app->match.kind == REPLAY ? 32 : draw_network(app, 32);
    app->overlay_bottom =
        draw_swaps(app, scene, draw_kinds(&app->ui, draw_hash(app, below_network)));
}
