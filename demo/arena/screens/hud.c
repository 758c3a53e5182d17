/* What surrounds the field. Scores and victories come from the verified world alone, so that a
 * rollback never takes one back. */
#include "screens/screens.h"

#include "paint/widgets.h"

#include <stdio.h>

#define KILL_SHOWN_S 4.0

static void draw_scores(struct app *app, const struct world *world)
{
    struct ui *ui = &app->ui;
    const float pitch = fminf(38, floorf((SCORES.height - 50) / (float)world->ship_count));
    draw_text(&ui->type, (point){SCORES.x + 16, SCORES.y + 22},
              (struct style){11, MUTED, LEFT, true, 0}, "FIRST TO %d", WINNING_SCORE);
    for (int i = 0; i < world->ship_count; i++) {
        const int score = world->ships[i].score;
        int rank = 0;
        for (int j = 0; j < world->ship_count; j++)
            rank += world->ships[j].score > score || (world->ships[j].score == score && j < i);
        const point at = {SCORES.x + 16, SCORES.y + 40 + pitch * ((float)rank + 0.5F)};
        const bool piloted = is_piloted(&app->match, i);
        if (i == app->match.ship)
            draw_box(&ui->canvas, (box){at.x - 8, at.y - pitch / 2, 220, pitch}, 7, RAISED);
        draw_disc(&ui->canvas, offset(at, 6, 0), 5, ship_colour(i));
        const float width = draw_text(&ui->type, offset(at, 20, 0),
                                      (struct style){14, piloted ? INK : MUTED, LEFT, piloted, 96},
                                      "%s", ship_name(&app->match, i));
        if (!piloted)
            draw_text(&ui->type, offset(at, 26 + width, 1), (struct style){9, FAINT, LEFT, true, 0},
                      "BOT");
        draw_meter(ui, (box){at.x + 122, at.y - 2, 56, 4}, (float)score / (float)WINNING_SCORE,
                   ship_colour(i));
        draw_text(&ui->type, offset(at, 204, 0), (struct style){14, INK, RIGHT, true, 0}, "%d",
                  score);
    }
}

static void draw_kills(struct app *app)
{
    const struct show *show = &app->match.show;
    for (uint64_t i = 0; i < KILLS && i < show->kill_count; i++) {
        const struct burst *kill = &show->kills[(show->kill_count - 1 - i) % KILLS];
        const float opacity = (float)(kill->born_s + KILL_SHOWN_S - show->now_s);
        const int ships[] = {kill->incident.attacker, kill->incident.ship};
        point at = {FIELD.x + 18, FIELD.y + 22 + 20 * (float)i};
        struct style style = {13, fade(ship_colour(ships[0]), opacity), LEFT, true, 140};
        at.x += draw_text(&app->ui.type, at, style, "%s", ship_name(&app->match, ships[0]));
        at.x += draw_text(&app->ui.type, at,
                          (struct style){13, fade(MUTED, opacity), LEFT, false, 0}, " destroyed ");
        style.tint = fade(ship_colour(ships[1]), opacity);
        draw_text(&app->ui.type, at, style, "%s", ship_name(&app->match, ships[1]));
    }
}

static void draw_banner(struct app *app, const struct world *world)
{
    struct ui *ui = &app->ui;
    const point at = {centre_of(FIELD).x, FIELD.y + 110};
    lstep_match_info info = {.size = sizeof info};
    (void)lstep_get_match(app->match.session, &info);
    char victory[TEXT_BYTES];
    snprintf(victory, sizeof victory, "%s wins the round", ship_name(&app->match, world->winner));
    if (info.cut_off)
        draw_label(ui, at, 20, DANGER, "The others are out of reach. Enter goes on without them.");
    else if (world->interval)
        draw_label(ui, at, 34, ship_colour(world->winner), victory);
    else if (app->match.ship == NO_SHIP)
        draw_label(ui, at, 20, INK, "Watching until a ship is free");
}

static void draw_title(struct app *app)
{
    struct ui *ui = &app->ui;
    lstep_session *session = app->match.session;
    const struct style detail = {14, MUTED, RIGHT, false, 0};
    const point right = {WINDOW_WIDTH - 18, 27};
    lstep_invite_info invite = {.size = sizeof invite};
    draw_text(&ui->type, (point){18, 27}, (struct style){22, INK, LEFT, true, 0}, "ARENA");
    float x = 130;
    x += draw_key_hint(ui, (point){x, 27}, "W A S D", "Fly") + 20;
    x += draw_key_hint(ui, (point){x, 27}, "Mouse", "Aim") + 20;
    draw_key_hint(ui, (point){x, 27}, "Click or Space", "Fire");
    if (!lstep_get_invite(session, &invite))
        draw_text(&ui->type, right, detail, "Invite code (C copies it):  %s", invite.code);
    else if (lstep_own_address(session, 0))
        draw_text(&ui->type, right, detail, "Others can join at %s", lstep_own_address(session, 0));
    else
        draw_text(&ui->type, right, detail, "Others can join on port %d", lstep_port(session));
}

static void draw_keys(struct app *app)
{
    const struct options *options = &app->options;
    char lag[32];
    char loss[32];
    char delay[32];
    snprintf(lag, sizeof lag, "Added lag: %u ms", options->lag_ms);
    snprintf(loss, sizeof loss, "Added loss: %u%%", options->loss_percent);
    snprintf(delay, sizeof delay, "Input delay: %u", options->delay_turns);
    const char *const hints[][2] = {
        {"1", lag},
        {"2", loss},
        {"3", delay},
        {"P", options->no_prediction ? "Prediction: off" : "Prediction: on"},
        {"O", app->overlay ? "Overlay: on" : "Overlay: off"},
        {"M", options->mute ? "Sound: off" : "Sound: on"},
        {"Esc", "Leave"}};
    point at = {18, 776};
    for (size_t i = 0; i < SDL_arraysize(hints); i++)
        at.x += draw_key_hint(&app->ui, at, hints[i][0], hints[i][1]) + 26;
}

void draw_hud(struct app *app)
{
    const struct world *verified = &app->match.worlds[LSTEP_WORLD_VERIFIED];
    draw_title(app);
    draw_scores(app, verified);
    draw_network_panel(app);
    draw_kills(app);
    draw_banner(app, verified);
    draw_keys(app);
}
