#include "paint/text.h"

#include "common/files.h"

#include <lockstep/lockstep.h>
#include <stdio.h>
#include <string.h>

/* The fonts lie beside the program, so that its folder can be copied to another machine. */
static TTF_Font *open_font(const char *name, int size)
{
    char *folder = SDL_GetBasePath();
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s%s", folder ? folder : "", name);
    SDL_free(folder);
    return TTF_OpenFont(path, size);
}

static TTF_Font *font_for(struct typesetter *type, struct style style)
{
    TTF_Font **font = &type->fonts[style.bold][style.size];
    if (!*font) {
        *font = open_font(style.bold ? GAME_BOLD_FONT : GAME_FONT,
                          (int)lroundf((float)style.size * type->canvas->scale));
        if (*font)
            TTF_SetFontHinting(*font, TTF_HINTING_LIGHT_SUBPIXEL);
    }
    return *font;
}

bool typesetter_open(struct typesetter *type, struct canvas *canvas)
{
    type->canvas = canvas;
    return font_for(type, (struct style){.size = 14}) &&
           font_for(type, (struct style){.size = 14, .bold = true});
}

void typesetter_close(struct typesetter *type)
{
    for (int size = 0; size <= TEXT_SIZE_MAX; size++) {
        TTF_CloseFont(type->fonts[false][size]);
        TTF_CloseFont(type->fonts[true][size]);
    }
    for (int i = 0; i < TEXT_CACHE; i++)
        SDL_FreeSurface(type->cache[i].mask);
    memset(type, 0, sizeof *type);
}

void text_backspace(char *text)
{
    size_t length = strlen(text);
    while (length && (text[--length] & 0xC0) == 0x80)
        continue;
    text[length] = '\0';
}

float text_width(struct typesetter *type, struct style style, const char *text)
{
    int width = 0;
    TTF_SizeUTF8(font_for(type, style), text, &width, NULL);
    return (float)width / type->canvas->scale;
}

/* How many bytes of `text` fit in `room`. */
static size_t fitting(struct typesetter *type, struct style style, const char *text, float room)
{
    int characters = 0;
    TTF_MeasureUTF8(font_for(type, style), text, (int)(room * type->canvas->scale), NULL,
                    &characters);
    size_t bytes = 0;
    while (text[bytes] && ((text[bytes] & 0xC0) == 0x80 || characters-- > 0))
        bytes++;
    return bytes;
}

static SDL_Surface *render(struct typesetter *type, struct style style, const char *text)
{
    char shortened[TEXT_BYTES + sizeof "…"];
    if (style.room > 0 && text_width(type, style, text) > style.room) {
        const size_t kept = fitting(type, style, text, style.room - (float)style.size);
        snprintf(shortened, sizeof shortened, "%.*s…", (int)kept, text);
        text = shortened;
    }
    /* A shaded surface's palette runs from background to text, so its bytes are coverage. */
    return TTF_RenderUTF8_Shaded(font_for(type, style), text, (SDL_Color){255, 255, 255, 255},
                                 (SDL_Color){0, 0, 0, 255});
}

float draw_text(struct typesetter *type, point at, struct style style, const char *format, ...)
{
    char text[TEXT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    const uint64_t look = (uint64_t)style.room << 8 | (uint64_t)style.size << 1 | style.bold;
    const uint64_t key = lstep_hash(text, strlen(text)) ^ look;
    struct rendered_text *kept = &type->cache[key % TEXT_CACHE];
    if (kept->key != key) {
        SDL_FreeSurface(kept->mask);
        *kept = (struct rendered_text){key, render(type, style, text)};
    }
    if (!kept->mask)
        return 0;
    const float width = (float)kept->mask->w / type->canvas->scale;
    const float height = (float)kept->mask->h / type->canvas->scale;
    draw_mask(type->canvas, offset(at, -width * (float)style.align / 2, -height / 2), kept->mask,
              style.tint);
    return width;
}

float draw_paragraph(struct typesetter *type, point at, struct style style, const char *text)
{
    const float room = style.room;
    style.room = 0;
    float height = 0;
    while (*text) {
        const size_t most = fitting(type, style, text, room);
        size_t length = most;
        while (length && text[length] && text[length] != ' ')
            length--;
        length = length ? length : SDL_max(most, 1);
        draw_text(type, offset(at, 0, height), style, "%.*s", (int)length, text);
        text += length + (text[length] == ' ');
        height += (float)style.size * 1.45F;
    }
    return height;
}

float paragraph_height(struct typesetter *type, struct style style, const char *text)
{
    return draw_paragraph(type, (point){WINDOW_WIDTH, WINDOW_HEIGHT}, style, text);
}
