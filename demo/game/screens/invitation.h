/* What to send to a friend: the invite code or, with none, this machine's addresses. */
#ifndef GAME_SCREENS_INVITATION_H
#define GAME_SCREENS_INVITATION_H

#include "app.h"

/* Draws it with a button that copies it. Nothing shows in a match with no network. */
void draw_invitation(struct app *app, box area);

#endif
