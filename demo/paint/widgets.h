/* Buttons, fields and panels. Each draws itself and says whether it was used. */
#ifndef PAINT_WIDGETS_H
#define PAINT_WIDGETS_H

#include "paint/ui.h"

enum button_look { PLAIN, PRIMARY, CHOSEN, DISABLED };

void draw_panel(struct ui *ui, box area);
/* A small heading in capitals. */
void draw_caption(struct ui *ui, point at, const char *text);
/* Centred text on a dark tab, to be read over anything. */
void draw_label(struct ui *ui, point at, int size, colour tint, const char *text);
void draw_meter(struct ui *ui, box area, float share, colour tint);
/* A key cap and what it does. Gives the width. */
float draw_key_hint(struct ui *ui, point at, const char *key, const char *meaning);
/* Darkens what has been drawn, for a dialog. */
void draw_veil(struct ui *ui);

bool button(struct ui *ui, box area, enum button_look look, const char *label);

/* A row of buttons of which one is chosen. Gives the one just clicked, or -1. */
int choice(struct ui *ui, box area, const char *const *labels, int count, int chosen, bool enabled);

struct field {
    char *text;
    size_t capacity;
    const char *placeholder;
    bool secret;
};

/* True when Enter is pressed in it. While it has the focus it takes every key. */
bool text_field(struct ui *ui, box area, struct field field);

#endif
