/* The chat log and the line being typed. */
#ifndef GAME_SCREENS_CHAT_H
#define GAME_SCREENS_CHAT_H

#include "app.h"

/* Fills `area` from the bottom. With `fleeting`, lines fade after a while. */
void draw_chat_log(struct app *app, box area, bool fleeting);

/* Sends the line when Enter is pressed in it, and then gives true. */
bool chat_field(struct app *app, box area);

#endif
