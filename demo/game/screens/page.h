/* The frame that the screens outside a match share. */
#ifndef GAME_SCREENS_PAGE_H
#define GAME_SCREENS_PAGE_H

#include "app.h"

enum { PAGE_LEFT = 200, PAGE_WIDTH = 880, ROW_HEIGHT = 64 };

/* Draws the title and a button labelled `way_back`. True if that or Escape was pressed. */
bool page_header(struct app *app, const char *title, const char *subtitle, const char *way_back);

/* Draws app->error, if there is one, from this corner down. */
void page_error(struct app *app, point corner, float width);

/* Scrolls a list with the wheel, and draws its bar. Gives the first row to show. */
int page_scroll(struct app *app, box list, int rows);

/* The `nth` visible row of a list. */
box page_row_box(box list, int nth);

/* Draws that row with two lines of text, which start `indent` in. */
box page_row(struct ui *ui, box list, int nth, float indent, const char *title, const char *detail);

#endif
