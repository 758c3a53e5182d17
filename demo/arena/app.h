/* The program's state, and its way into and out of matches. */
#ifndef ARENA_APP_H
#define ARENA_APP_H

#include "common/address.h"
#include "network.h"
#include "options.h"
#include "paint/ui.h"
#include "sound.h"

struct app {
    struct options options; /* The keys change some of them. */
    struct ui ui;
    struct sound sound;
    struct match match;
    lstep_browser *browser; /* Set while the LAN's list is shown. */
    char address[ADDRESS_BYTES];
    char error[FAILURE_BYTES];
    uint64_t bursts_heard;
    int scenery_width; /* Of the backdrop that has the scenery on it. */
    bool overlay, leaving, quitting;
};

/* Joins `app->address`, or hosts if that is empty. */
void app_enter(struct app *app);

/* Runs one frame of the match, and deals with its end. */
void app_update(struct app *app, struct controls held);

#endif
