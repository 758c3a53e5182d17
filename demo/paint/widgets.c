#include "paint/widgets.h"

#include <string.h>

enum { CORNER = 8 };

void draw_panel(struct ui *ui, box area)
{
    draw_box(&ui->canvas, area, 12, PANEL);
    draw_outline(&ui->canvas, area, 12, 1, EDGE);
}

void draw_caption(struct ui *ui, point at, const char *text)
{
    draw_text(&ui->type, at, (struct style){.size = 11, .tint = MUTED, .bold = true}, "%s", text);
}

void draw_label(struct ui *ui, point at, int size, colour tint, const char *text)
{
    const struct style words = {size, tint, CENTRE, true, 0};
    const point half = {text_width(&ui->type, words, text) / 2 + (float)size * 0.4F,
                        (float)size * 0.7F};
    draw_box(&ui->canvas, (box){at.x - half.x, at.y - half.y, 2 * half.x, 2 * half.y}, 5,
             fade(NIGHT, 0.8F));
    draw_text(&ui->type, at, words, "%s", text);
}

void draw_meter(struct ui *ui, box area, float share, colour tint)
{
    draw_box(&ui->canvas, area, area.height, EDGE);
    area.width *= clamp(share, 0, 1);
    if (share > 0)
        draw_box(&ui->canvas, area, area.height, tint);
}

float draw_key_hint(struct ui *ui, point at, const char *key, const char *meaning)
{
    const struct style cap = {.size = 11, .tint = INK, .align = CENTRE, .bold = true};
    const box area = {at.x, at.y - 10, roundf(text_width(&ui->type, cap, key)) + 14, 20};
    draw_box(&ui->canvas, area, 5, RAISED);
    draw_outline(&ui->canvas, area, 5, 1, FAINT);
    draw_text(&ui->type, centre_of(area), cap, "%s", key);
    return area.width + 6 +
           roundf(draw_text(&ui->type, offset(at, area.width + 6, 0),
                            (struct style){.size = 13, .tint = MUTED}, "%s", meaning));
}

void draw_veil(struct ui *ui)
{
    draw_box(&ui->canvas, (box){0, 0, WINDOW_WIDTH, WINDOW_HEIGHT}, 0, fade(NIGHT, 0.7F));
}

bool button(struct ui *ui, box area, enum button_look look, const char *label)
{
    static const struct {
        colour fill, edge, ink;
    } looks[] = {[PLAIN] = {RAISED, EDGE, INK},
                 [PRIMARY] = {ACCENT, ACCENT, NIGHT},
                 [CHOSEN] = {0xFF17405AU, ACCENT, WHITE},
                 [DISABLED] = {0xFF121A2EU, RAISED, FAINT}};
    const bool hovered = look != DISABLED && contains(area, ui->input.mouse);
    draw_box(&ui->canvas, area, CORNER, mix(looks[look].fill, WHITE, hovered ? 0.1F : 0));
    draw_outline(&ui->canvas, area, CORNER, 1, mix(looks[look].edge, ACCENT, hovered ? 0.7F : 0));
    const int size = area.height >= 44 ? 17 : area.height >= 30 ? 14 : 11;
    draw_text(&ui->type, centre_of(area),
              (struct style){size, looks[look].ink, CENTRE, true, area.width - 8}, "%s", label);
    return look != DISABLED && take_click(ui, area);
}

int choice(struct ui *ui, box area, const char *const *labels, int count, int chosen, bool enabled)
{
    const float pitch = floorf((area.width + 6) / (float)count);
    int clicked = -1;
    for (int i = 0; i < count; i++) {
        const box cell = {area.x + pitch * (float)i, area.y, pitch - 6, area.height};
        if (button(ui, cell,
                   i == chosen ? CHOSEN
                   : enabled   ? PLAIN
                               : DISABLED,
                   labels[i]) &&
            enabled)
            clicked = i;
    }
    return clicked;
}

static bool edit(struct ui *ui, struct field field)
{
    const size_t used = strlen(field.text);
    SDL_utf8strlcpy(field.text + used, ui->input.text, field.capacity - used);
    if (take_key(ui, SDLK_BACKSPACE))
        text_backspace(field.text);
    const bool entered = take_key(ui, SDLK_RETURN);
    if (entered || take_key(ui, SDLK_ESCAPE))
        ui->focus = NULL;
    ui->input.key = SDLK_UNKNOWN;
    return entered;
}

static void draw_field_text(struct ui *ui, box area, struct field field)
{
    char dots[TEXT_BYTES] = "";
    for (size_t i = SDL_utf8strlen(field.text); field.secret && i; i--)
        SDL_strlcat(dots, "•", sizeof dots);
    const struct style plain = {.size = 15, .tint = INK};
    const char *shown = field.secret ? dots : field.text;
    /* The end of the text is what stays in view. */
    while (*shown &&
           ((*shown & 0xC0) == 0x80 || text_width(&ui->type, plain, shown) > area.width - 26))
        shown++;
    const point start = {area.x + 12, centre_of(area).y};
    const float width = draw_text(&ui->type, start, plain, "%s", shown);
    if (!*shown)
        draw_text(&ui->type, start, (struct style){.size = 15, .tint = FAINT}, "%s",
                  field.placeholder);
    if (ui->focus == field.text && fmodf(ui->seconds, 1) < 0.6F)
        draw_box(&ui->canvas, (box){start.x + width, start.y - 9, 1.5F, 18}, 0, ACCENT);
}

bool text_field(struct ui *ui, box area, struct field field)
{
    if (take_click(ui, area))
        ui->focus = field.text;
    const bool focused = ui->focus == field.text;
    const bool entered = focused && edit(ui, field);
    draw_box(&ui->canvas, area, CORNER, 0xF0090E1CU);
    draw_outline(&ui->canvas, area, CORNER, 1, focused ? ACCENT : EDGE);
    draw_field_text(ui, area, field);
    return entered;
}
