/* lockstep-arena: a real-time shooter with prediction and rollback. */
#include "check.h"
#include "common/process.h"
#include "keys.h"
#include "rules/archive.h"
#include "screens/screens.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { UNSEEN_FRAMES = 30 /* With no display, one frame in this many is drawn. */ };

static void set_up(struct app *app)
{
    const struct options *options = &app->options;
    if (!ui_open(&app->ui, "Arena"))
        give_up(EXIT_FAILURE, "cannot open a window: %s", SDL_GetError());
    if (!ui_has_display() && !options->autoplay && !getenv("SDL_VIDEODRIVER"))
        give_up(EXIT_FAILURE, "there is no display to open a window on; --autoplay needs none");
    /* The first frame paints the stars, which takes too long to do during a match. */
    if (!ui_begin_frame(&app->ui))
        give_up(EXIT_FAILURE, "cannot draw: %s", SDL_GetError());
    sound_open(&app->sound);
    app->overlay = true;
    SDL_strlcpy(app->address, options->address ? options->address : "", sizeof app->address);
    const lstep_browser_config browsing = {.size = sizeof browsing, .game = ARENA_GAME};
    if (!options->join || *app->address)
        app_enter(app);
    else if (lstep_browser_open(&browsing, &app->browser))
        give_up(EXIT_FAILURE, "cannot search the local network; give an address instead");
    if (app->match.ended)
        give_up(EXIT_FAILURE, "%s", app->match.failure);
}

/* One line for each frame that has verified a turn. */
static void log_state(const struct match *match, uint64_t turn_before)
{
    const struct world *world = &match->worlds[LSTEP_WORLD_VERIFIED];
    if (!match->session || !match->started || world->turn == turn_before)
        return;
    int voters = 0;
    for (lstep_peer peer = LSTEP_PEER_NONE; (peer = lstep_next_peer(match->session, peer));) {
        lstep_peer_info info = {.size = sizeof info};
        voters += !lstep_get_peer(match->session, peer, &info) && info.flags & LSTEP_PEER_VOTER;
    }
    lstep_stats stats = {.size = sizeof stats};
    (void)lstep_get_stats(match->session, &stats);
    fprintf(stderr,
            "turn %" PRIu64 " state %016" PRIx64 " ship %d port %d coordinator %" PRIu32
            " voters %d rollbacks %" PRIu64 " desyncs %" PRIu32 "\n",
            world->turn, world_hash(world), match->ship, lstep_port(match->session),
            lstep_coordinator(match->session), voters, stats.rewinds, match->desyncs);
    fflush(stderr);
}

static void draw_frame(struct app *app)
{
    if (!ui_begin_frame(&app->ui))
        give_up(EXIT_FAILURE, "cannot draw: %s", SDL_GetError());
    if (app->match.session && app->match.started) {
        draw_field(app);
        draw_hud(app);
    } else {
        join_screen(app);
    }
    ui_show_frame(&app->ui);
}

static void run_frame(struct app *app, uint64_t frame)
{
    ui_read_input(&app->ui);
    app->quitting |= app->ui.input.quit || interrupted();
    if (app->match.session) {
        const uint64_t turn_before = app->match.worlds[LSTEP_WORLD_VERIFIED].turn;
        if (app->match.started && !app->leaving)
            read_settings(app);
        app_update(app, read_controls(app));
        if (app->options.verbose)
            log_state(&app->match, turn_before);
    }
    if (!app->quitting && (ui_has_display() || frame % UNSEEN_FRAMES == 0))
        draw_frame(app);
}

int main(int argc, char **argv)
{
    static struct app app;
    (void)argc;
    options_parse(&app.options, start_program("lockstep-arena", argv));
    if (app.options.check)
        return check_determinism((int)app.options.ships) ? EXIT_SUCCESS : EXIT_FAILURE;
    catch_interrupts();
    set_up(&app);
    double due_ms = 0;
    /* Leaving cleanly hands the match over, and takes a round trip or two. */
    for (uint64_t frame = 0; !app.quitting || app.match.session; frame++) {
        run_frame(&app, frame);
        const double now = (double)SDL_GetTicks64();
        due_ms = fmax(due_ms + 1000.0 / (double)TURNS_A_SECOND, now);
        SDL_Delay((Uint32)(due_ms - now));
    }
    bool ok = !*app.error || complain("%s", app.error);
    if (app.options.screenshot && !ui_save_frame(&app.ui, app.options.screenshot))
        ok = complain("cannot save the screenshot: %s", SDL_GetError());
    lstep_browser_close(app.browser);
    sound_close(&app.sound);
    ui_close(&app.ui);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
