/* Everything that the screens share. */
#ifndef GAME_APP_H
#define GAME_APP_H

#include "match/match.h"
#include "paint/ui.h"

enum { FILES_MAX = 200 };

/* What shows while there is no match. */
enum page { PAGE_MENU, PAGE_JOIN, PAGE_SAVES, PAGE_REPLAYS };

enum dialog { NO_DIALOG, DIALOG_HELP, DIALOG_MATCH };

struct listed_file {
    char name[FILE_NAME_BYTES];
    char detail[LINE_BYTES];
    bool usable;
};

struct app {
    struct options options;
    struct storage storage;
    struct ui ui;
    struct match match; /* Its session is null between matches. */
    enum page page;
    enum dialog dialog;
    bool quitting;
    bool failed;
    uint64_t updated_ms, drawn_ms, copied_ms;
    char error[LINE_BYTES];

    char name[LSTEP_NAME_MAX + 1];
    char password[PASSWORD_BYTES_MAX + 1];
    char address[LINE_BYTES / 2];
    bool observe;
    lstep_browser *browser; /* Open on PAGE_JOIN alone: browsing broadcasts. */
    size_t listings;
    uint64_t auto_join_ms; /* When `--join` began to look for the only match; else 0. */
    struct listed_file files[FILES_MAX];
    int file_count;
    int scroll;

    enum building_kind tool; /* What a click on a free site builds. */
    bool aiming;             /* The selected gun follows the mouse. */
    int32_t traverse;        /* Its angle while it does. */
    bool overlay;
    float overlay_bottom;   /* As measured in the last frame. */
    float map_shift;        /* The map slides aside for the overlay. */
    char draft[LINE_BYTES]; /* Chat being typed. */
};

void app_go_to(struct app *app, enum page page);

/* `target` is as in match_request. */
void app_open_match(struct app *app, enum match_kind kind, const char *target);

void app_save(struct app *app);

/* Shows an error in the menu; under --autoplay, ends the program with it. */
void app_fail(struct app *app, const char *why);

/* Everything but drawing and input. */
void app_update(struct app *app, float seconds);

/* Draws the present screen and answers its input. */
void app_draw(struct app *app);

#endif
