/* The window, and one frame's input. Screens are drawn and answered in the same pass. */
#ifndef PAINT_UI_H
#define PAINT_UI_H

#include "paint/noise.h"
#include "paint/text.h"

/* A frame gets one click, key or piece of text at most; whoever acts on it clears it. */
struct input {
    point mouse;
    bool click;
    bool right_click;
    bool quit;
    int wheel;
    SDL_Keycode key;
    char text[TEXT_BYTES]; /* Typed or pasted. */
};

struct ui {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    SDL_Surface *backdrop;
    struct canvas canvas;
    struct typesetter type;
    struct clouds clouds;
    struct input input;
    float seconds;     /* Since the window opened. */
    const char *focus; /* The text being edited, if any. */
};

/* These give false with the cause in SDL_GetError(). */
bool ui_open(struct ui *ui, const char *title);
bool ui_begin_frame(struct ui *ui);
bool ui_save_frame(const struct ui *ui, const char *path);

/* With no display, SDL quietly falls back to windows that nobody sees. */
bool ui_has_display(void);

void ui_read_input(struct ui *ui);
void ui_show_frame(struct ui *ui);
void ui_close(struct ui *ui);

bool take_click(struct ui *ui, box area);
bool take_key(struct ui *ui, SDL_Keycode key);

/* Hides this frame's input from what is drawn next, and gives it back for the caller to restore. */
struct input withhold_input(struct ui *ui);

#endif
