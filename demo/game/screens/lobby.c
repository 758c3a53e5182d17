/* Choosing planets, getting ready and starting. */
#include "screens/screens.h"

#include "match/roster.h"
#include "match/seats.h"
#include "paint/space.h"
#include "paint/widgets.h"
#include "screens/banners.h"
#include "screens/chat.h"
#include "screens/host_choices.h"
#include "screens/invitation.h"
#include "screens/page.h"

#include <stdio.h>

enum { SEATS_WIDTH = 540, SIDE_LEFT = PAGE_LEFT + SEATS_WIDTH + 16, SIDE_WIDTH = 324 };

static void draw_occupant(struct app *app, box action, lstep_peer peer)
{
    struct match *match = &app->match;
    const uint32_t flags = peer_info(match, peer).flags;
    const bool ready = flags & (LSTEP_PEER_READY | LSTEP_PEER_HOST);
    const bool removable = is_host(match) && peer != lstep_self(match->session);
    if (match->kind != SOLO)
        draw_text(&app->ui.type,
                  (point){action.x + (removable ? -14 : action.width - 8), centre_of(action).y},
                  (struct style){13, ready ? GOOD : GOLD, RIGHT, true, 0}, "%s",
                  flags & LSTEP_PEER_HOST ? "Host"
                  : ready                 ? "Ready"
                                          : "Not ready");
    if (removable && button(&app->ui, action, PLAIN, "Kick"))
        succeeded(match, lstep_kick(match->session, peer));
}

static void draw_seat(struct app *app, box list, int planet)
{
    struct ui *ui = &app->ui;
    struct match *match = &app->match;
    const lstep_side_info seat = seat_info(match, planet);
    const bool open = is_bot(match, planet);
    char detail[LINE_BYTES];
    snprintf(detail, sizeof detail, "%s  ·  player %d", planet_name(planet), seat.player);
    const box row = page_row(ui, list, planet, 68, seat_name(match, planet), detail);
    draw_planet(ui, (point){row.x + 34, centre_of(row).y}, 19, planet, -0.7F, 0);
    if (planet == own_seat(match))
        draw_outline(&ui->canvas, row, 8, 1.5F, planet_colour(planet));
    const box action = {row.x + row.width - 102, row.y + 12, 92, 34};
    if (is_kept_for_another(match, planet))
        draw_reservation(app, action, planet);
    else if (open && !match->observer && button(ui, action, PLAIN, "Sit here"))
        seats_move_to(match, planet);
    else if (!open)
        draw_occupant(app, action, seat.peer);
}

static void draw_onlookers(struct app *app, point at)
{
    char names[LINE_BYTES] = "";
    for (lstep_peer peer = 0; (peer = lstep_next_peer(app->match.session, peer));) {
        if (seat_of(&app->match, peer) == NO_PLANET) {
            SDL_strlcat(names, *names ? ", " : "", sizeof names);
            SDL_strlcat(names, peer_name(&app->match, peer), sizeof names);
        }
    }
    draw_caption(&app->ui, at, "WATCHING");
    draw_text(&app->ui.type, offset(at, 78, 0),
              (struct style){14, *names ? INK : FAINT, LEFT, false, 410}, "%s",
              *names ? names : "Nobody");
}

static void draw_settings(struct app *app)
{
    struct ui *ui = &app->ui;
    struct match *match = &app->match;
    const bool free_to_change = is_host(match) && !match_info(match).resumed;
    draw_panel(ui, (box){SIDE_LEFT, 160, SIDE_WIDTH, 168});
    draw_caption(ui, (point){SIDE_LEFT + 18, 182}, "PLANETS");
    const int planets =
        choice(ui, (box){SIDE_LEFT + 18, 196, 289, 38}, (const char *[]){"2", "3", "4", "5", "6"},
               PLANETS_MAX - PLANETS_MIN + 1, seat_count(match) - PLANETS_MIN, free_to_change);
    if (planets >= 0)
        seats_set_planets(match, PLANETS_MIN + planets);
    draw_caption(ui, (point){SIDE_LEFT + 18, 258}, "BOTS");
    const int skill =
        choice(ui, (box){SIDE_LEFT + 18, 272, 289, 38}, (const char *[]){"Easy", "Fair", "Hard"},
               BOT_SKILLS, (int)seats_skill(match), free_to_change);
    if (skill >= 0)
        seats_set_skill(match, (enum bot_skill)skill);
}

static void draw_talk(struct app *app, box area)
{
    struct ui *ui = &app->ui;
    draw_panel(ui, area);
    draw_caption(ui, (point){area.x + 18, area.y + 22},
                 app->match.kind == SOLO ? "IN SHORT" : "CHAT");
    if (app->match.kind == SOLO) {
        const float height = draw_paragraph(
            &ui->type, (point){area.x + 18, area.y + 52},
            (struct style){14, MUTED, LEFT, false, area.width - 36},
            "Each turn, everyone builds and aims at the same time. Then all the guns fire, and "
            "gravity does the rest. The last planet standing wins.");
        if (button(ui, (box){area.x + 18, area.y + 60 + height, 140, 36}, PLAIN, "How to play"))
            app->dialog = DIALOG_HELP;
        return;
    }
    draw_chat_log(app, (box){area.x + 18, area.y + 36, area.width - 36, area.height - 96}, false);
    if (chat_field(app, (box){area.x + 12, area.y + area.height - 52, area.width - 24, 40}) ||
        (!ui->focus && take_key(ui, SDLK_RETURN)))
        ui->focus = app->draft;
}

static void draw_go(struct app *app, box area)
{
    struct ui *ui = &app->ui;
    struct match *match = &app->match;
    const lstep_peer unready = seats_unready(match);
    const bool ready = peer_info(match, lstep_self(match->session)).flags & LSTEP_PEER_READY;
    const struct style note = {14, MUTED, CENTRE, false, area.width};
    const point below = {centre_of(area).x, area.y + area.height + 22};
    if (is_host(match) && unready)
        draw_text(&ui->type, below, note, "%s is not ready.", peer_name(match, unready));
    else if (!is_host(match) && (ready || match->observer))
        draw_text(&ui->type, below, note, "Waiting for the host to start.");

    if (is_host(match)) {
        if (button(ui, area, unready ? DISABLED : PRIMARY, "Start the match"))
            seats_start(match);
    } else if (!match->observer) {
        if (button(ui, area, ready ? CHOSEN : PRIMARY, ready ? "Ready ✓" : "I am ready")) {
            match->was_ready = false;
            succeeded(match, lstep_ready(match->session, !ready));
        }
    }
}

void lobby_screen(struct app *app)
{
    struct ui *ui = &app->ui;
    struct match *match = &app->match;
    const lstep_match_info info = match_info(match);
    char title[LINE_BYTES] = "Solo match";
    char subtitle[LINE_BYTES];
    if (match->kind != SOLO)
        snprintf(title, sizeof title, "%s’s match", peer_name(match, info.host));
    snprintf(subtitle, sizeof subtitle, "%sPick a planet; bots play the rest.",
             info.resumed ? "This match goes on from a save. " : "");
    const bool leave = page_header(app, title, subtitle, "Leave");

    const box list = {PAGE_LEFT, 160, SEATS_WIDTH, PLANETS_MAX * ROW_HEIGHT + 76};
    draw_panel(ui, list);
    for (int i = 0; i < seat_count(match); i++)
        draw_seat(app, list, i);
    for (int i = seat_count(match); i < PLANETS_MAX; i++)
        draw_outline(&ui->canvas, page_row_box(list, i), 8, 1, RAISED);
    if (match->kind != SOLO) {
        draw_onlookers(app, (point){list.x + 24, list.y + list.height - 30});
        draw_host_choices(app, (point){PAGE_LEFT, 636});
    }
    draw_invitation(app, (box){PAGE_LEFT, 736, SEATS_WIDTH, 52});
    draw_settings(app);
    draw_talk(app, (box){SIDE_LEFT, 344, SIDE_WIDTH, list.y + list.height - 344});
    draw_go(app, (box){SIDE_LEFT, 636, SIDE_WIDTH, 52});
    draw_banners(app, (point){WINDOW_WIDTH / 2.0F, 14});
    if (leave)
        match_leave(match);
}
