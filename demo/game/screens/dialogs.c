/* The rules and controls, and the menu within a match. */
#include "screens/screens.h"

#include "paint/buildings.h"
#include "paint/space.h"
#include "paint/widgets.h"
#include "screens/host_choices.h"
#include "screens/invitation.h"

enum { LEFT_EDGE = 230, KEYS_LEFT = 750 };

static void draw_entry(struct ui *ui, int row, const char *title, const char *text)
{
    const point at = {LEFT_EDGE + 70, 268 + (float)row * 78};
    draw_text(&ui->type, at, (struct style){15, INK, LEFT, true, 0}, "%s", title);
    draw_paragraph(&ui->type, offset(at, 0, 22), (struct style){13, MUTED, LEFT, false, 400}, text);
}

static void draw_rules(struct ui *ui)
{
    char text[5][LINE_BYTES];
    snprintf(text[0], LINE_BYTES, "Costs %d energy and yields %d a turn. Your planet yields %d.",
             building_cost(PLANT), PLANT_INCOME, BASE_INCOME);
    snprintf(text[1], LINE_BYTES,
             "Costs %d, and %d a shot. Aim it each turn, even the turn you place it. A hit "
             "takes %d of %d hull and damages the buildings nearby.",
             building_cost(GUN), SHOT_COST, SHOT_DAMAGE, HULL_MAX);
    snprintf(text[2], LINE_BYTES,
             "Costs %d. Stops %d shots a turn over its own site and both neighbours, so curl "
             "your shots around it.",
             building_cost(SHIELD), SHIELD_CHARGES);
    snprintf(text[3], LINE_BYTES, "Belongs to nobody. Shoot one to mine %d energy.",
             ASTEROID_BOUNTY);
    snprintf(text[4], LINE_BYTES,
             "Bends every shot, as planets do. From turn %d it burns everyone, harder each turn.",
             CALM_TURNS + 1);
    for (enum building_kind kind = PLANT; kind < BUILDING_KINDS; kind++) {
        const int row = (int)kind - PLANT;
        const struct building sample = {
            LSTEP_ID_GLOBAL_MIN, (int32_t)kind, BUILDING_HEALTH, 1, FULL_CIRCLE / 8, 0};
        draw_building(ui, (point){LEFT_EDGE + 26, 300 + (float)row * 78}, -TAU / 4, 2.6F, &sample,
                      planet_colour(0));
        draw_entry(ui, row, building_name(kind), text[row]);
    }
    draw_asteroid(ui, (point){LEFT_EDGE + 26, 514}, 18, 3, -0.7F);
    draw_entry(ui, 3, "Asteroid", text[3]);
    draw_sun(ui, (point){LEFT_EDGE + 26, 592}, 14, 0);
    draw_entry(ui, 4, "The sun", text[4]);
}

static void draw_controls(struct ui *ui)
{
    static const char *const keys[][2] = {{"1 2 3", "Choose a building"},
                                          {"Click", "Place it, pick a gun, set a shot"},
                                          {"Tab", "Aim the next gun"},
                                          {"Arrows", "Fine aim and power"},
                                          {"Right click", "Undo an order on that site"},
                                          {"Space", "End the turn, or take that back"},
                                          {"S", "Skip the animation"},
                                          {"Enter", "Chat"},
                                          {"P", "Pause a match with others"},
                                          {"I", "IDs and network"},
                                          {"F5", "Save"},
                                          {"F11", "Full screen"}};
    for (size_t i = 0; i < SDL_arraysize(keys); i++) {
        const point at = {KEYS_LEFT, 268 + (float)i * 31};
        draw_key_hint(ui, at, keys[i][0], "");
        draw_text(&ui->type, offset(at, 92, 0), (struct style){13, MUTED, LEFT, false, 0}, "%s",
                  keys[i][1]);
    }
}

void help_dialog(struct app *app)
{
    struct ui *ui = &app->ui;
    draw_veil(ui);
    draw_panel(ui, (box){190, 90, 900, 620});
    draw_text(&ui->type, (point){LEFT_EDGE, 140}, (struct style){28, INK, LEFT, true, 0},
              "How to play");
    draw_paragraph(
        &ui->type, (point){LEFT_EDGE, 184}, (struct style){15, INK, LEFT, false, 820},
        "Everyone builds and aims at the same time, then all the guns fire. Planets move while "
        "shots fly, and the dotted line allows for that; but no gun is exact, and your enemies are "
        "building too. The last planet standing wins.");
    draw_rules(ui);
    draw_controls(ui);
    if (button(ui, (box){930, 650, 130, 40}, PRIMARY, "Got it") || take_key(ui, SDLK_ESCAPE) ||
        take_key(ui, SDLK_h) || take_key(ui, SDLK_RETURN))
        app->dialog = NO_DIALOG;
}

void match_dialog(struct app *app)
{
    struct ui *ui = &app->ui;
    const bool replay = app->match.kind == REPLAY;
    draw_veil(ui);
    draw_panel(ui, (box){480, 268, 320, 264});
    draw_invitation(app,
                    (box){(WINDOW_WIDTH - HOST_CHOICES_WIDTH) / 2.0F, 200, HOST_CHOICES_WIDTH, 52});
    if (!replay && app->match.kind != SOLO)
        draw_host_choices(app, (point){(WINDOW_WIDTH - HOST_CHOICES_WIDTH) / 2.0F, 548});
    if (button(ui, (box){504, 292, 272, 46}, PRIMARY, "Back to the match") ||
        take_key(ui, SDLK_ESCAPE))
        app->dialog = NO_DIALOG;
    if (button(ui, (box){504, 348, 272, 46}, replay ? DISABLED : PLAIN, "Save")) {
        app_save(app);
        app->dialog = NO_DIALOG;
    }
    if (button(ui, (box){504, 404, 272, 46}, PLAIN, "How to play"))
        app->dialog = DIALOG_HELP;
    if (button(ui, (box){504, 462, 272, 46}, PLAIN, "Leave")) {
        match_leave(&app->match);
        app->dialog = NO_DIALOG;
    }
}
