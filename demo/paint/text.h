/* Lines of text through SDL2_ttf, kept once rendered. */
#ifndef PAINT_TEXT_H
#define PAINT_TEXT_H

#include "common/messages.h"
#include "paint/canvas.h"

#include <SDL_ttf.h>

enum { TEXT_BYTES = 256, TEXT_SIZE_MAX = 80, TEXT_CACHE = 1024 };

enum alignment { LEFT, CENTRE, RIGHT };

struct style {
    int size;
    colour tint;
    enum alignment align;
    bool bold;
    float room; /* Longer text is cut short with an ellipsis; 0 for no limit. */
};

struct rendered_text {
    uint64_t key;
    SDL_Surface *mask;
};

struct typesetter {
    struct canvas *canvas;
    TTF_Font *fonts[2][TEXT_SIZE_MAX + 1];
    struct rendered_text cache[TEXT_CACHE];
};

/* False, with the cause in SDL_GetError(), if a font cannot be read. */
bool typesetter_open(struct typesetter *type, struct canvas *canvas);
void typesetter_close(struct typesetter *type);

float text_width(struct typesetter *type, struct style style, const char *text);

/* `at.y` is the middle of the line. Gives the width. */
PRINTF_LIKE(4)
float draw_text(struct typesetter *type, point at, struct style style,
                SDL_PRINTF_FORMAT_STRING const char *format, ...);

/* Breaks lines between words to fit style.room. Gives the height. */
float draw_paragraph(struct typesetter *type, point at, struct style style, const char *text);
float paragraph_height(struct typesetter *type, struct style style, const char *text);

/* Removes the last character of UTF-8 text. */
void text_backspace(char *text);

#endif
