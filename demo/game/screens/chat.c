#include "screens/chat.h"

#include "match/chat.h"
#include "paint/space.h"
#include "paint/widgets.h"

#define SHOWN_SECONDS 14.0F

void draw_chat_log(struct app *app, box area, bool fleeting)
{
    struct ui *ui = &app->ui;
    float top = area.y + area.height;
    for (const struct chat_line *line = app->match.chat; line < app->match.chat + CHAT_LINES;
         line++) {
        const float age = (float)(SDL_GetTicks64() - line->at_ms) / 1000;
        const float opacity = fleeting ? SHOWN_SECONDS - age : 1;
        if (!*line->name || opacity <= 0)
            return;
        const colour badge = line->planet == NO_PLANET ? MUTED : planet_colour(line->planet);
        const struct style name = {14, fade(badge, opacity), LEFT, true, 96};
        const float indent = SDL_min(text_width(&ui->type, name, line->name), name.room) + 8;
        const struct style words = {14, fade(INK, opacity), LEFT, false, area.width - indent};
        const float height = paragraph_height(&ui->type, words, line->text);
        top -= height + 3;
        if (top < area.y)
            return;
        const float width = indent + SDL_min(text_width(&ui->type, words, line->text), words.room);
        if (fleeting)
            draw_box(&ui->canvas, (box){area.x - 6, top - 1, width + 12, height + 2}, 6,
                     fade(PANEL, SDL_min(opacity, 0.85F)));
        draw_text(&ui->type, (point){area.x, top + 10}, name, "%s", line->name);
        draw_paragraph(&ui->type, (point){area.x + indent, top + 10}, words, line->text);
    }
}

bool chat_field(struct app *app, box area)
{
    if (!text_field(&app->ui, area,
                    (struct field){app->draft, sizeof app->draft, "Say something", false}))
        return false;
    chat_send(&app->match, app->draft);
    app->draft[0] = '\0';
    return true;
}
