/* Each of these draws one screen and answers its input. */
#ifndef GAME_SCREENS_SCREENS_H
#define GAME_SCREENS_SCREENS_H

#include "app.h"

void menu_page(struct app *app);

void join_page_open(struct app *app);
void join_page_update(struct app *app);
void join_page(struct app *app);

/* Saves or replays, as app->page says. */
void files_page_open(struct app *app);
void files_page(struct app *app);

/* While joining or leaving. */
void transit_screen(struct app *app);
void lobby_screen(struct app *app);
void play_screen(struct app *app);

void help_dialog(struct app *app);
void match_dialog(struct app *app);

#endif
