#include "app.h"

#include "common/process.h"

enum { CATCHING_UP_BURSTS = 40 };

static void open_match(struct app *app, uint32_t port)
{
    const struct options *options = &app->options;
    const bool hosts = !*app->address;
    const char *name = options->name ? options->name : login_name();
    const lstep_config config = {.size = sizeof config,
                                 .flags = hosts ? LSTEP_ANNOUNCE : 0,
                                 .name = name ? name : "Player",
                                 .bind_address = options->bind,
                                 .port = port,
                                 .silence_ms = options->silence_ms,
                                 .simulated_delay_ms = options->lag_ms,
                                 .simulated_loss_percent = options->loss_percent,
                                 .rendezvous = options->service};
    char address[ADDRESS_BYTES];
    complete_address(app->address, options->service, address);
    lstep_close(app->match.session);
    SDL_zero(app->match);
    app->match.ships_to_host = hosts ? (int)options->ships : 0;
    match_open(&app->match, config, hosts ? NULL : address);
    match_predict(&app->match, !options->no_prediction, options->delay_turns);
}

void app_enter(struct app *app)
{
    const bool port_given = app->options.port != PORT_UNSET;
    const bool usual_port = !port_given && !*app->address;
    open_match(app, port_given ? app->options.port : usual_port ? DEFAULT_PORT : 0);
    /* A second host on one machine is found through the LAN's list, whatever its port. */
    if (app->match.ended && usual_port)
        open_match(app, 0);
    app->leaving = false;
    app->bursts_heard = 0;
    app->error[0] = '\0';
}

static void play_sounds(struct app *app)
{
    struct show *show = &app->match.show;
    /* A late joiner runs many old turns in one frame, and is spared their sounds and sparks. */
    if (show->burst_count - app->bursts_heard > CATCHING_UP_BURSTS)
        show->burst_count = app->bursts_heard = 0;
    if (app->options.mute)
        app->bursts_heard = show->burst_count;
    while (app->bursts_heard < show->burst_count) {
        const struct incident *incident = &show->bursts[app->bursts_heard++ % BURSTS].incident;
        const bool own = incident->ship == app->match.ship || incident->attacker == app->match.ship;
        sound_play(&app->sound, incident, own ? 1 : 0.4F);
    }
}

static void end_match(struct app *app)
{
    struct match *match = &app->match;
    SDL_utf8strlcpy(app->error, match->failure, sizeof app->error);
    lstep_close(match->session);
    match->session = NULL;
    app->quitting |= !app->browser;
}

void app_update(struct app *app, struct controls held)
{
    struct match *match = &app->match;
    const uint64_t now = SDL_GetTicks64();
    if (app->quitting && !app->leaving) {
        app->leaving = true;
        match->ended |= lstep_leave(match->session) != LSTEP_OK;
    }
    show_begin_frame(&match->show, (double)now / 1000);
    match_update(match, held);
    if (match->ended) {
        end_match(app);
    } else if (match->started) {
        lstep_browser_close(app->browser);
        app->browser = NULL;
        show_follow(&match->show, match->session, match_shown(match));
        play_sounds(app);
    }
}
