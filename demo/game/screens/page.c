#include "screens/page.h"

#include "paint/space.h"
#include "paint/widgets.h"

enum { INSET = 12 };

bool page_header(struct app *app, const char *title, const char *subtitle, const char *way_back)
{
    struct ui *ui = &app->ui;
    draw_sun(ui, (point){1215, 60}, 30, 0);
    draw_planet(ui, (point){20, 790}, 130, 3, -0.6F, 0);
    draw_text(&ui->type, (point){PAGE_LEFT, 84}, (struct style){36, INK, LEFT, true, 740}, "%s",
              title);
    draw_text(&ui->type, (point){PAGE_LEFT, 124},
              (struct style){15, MUTED, LEFT, false, PAGE_WIDTH}, "%s", subtitle);
    return button(ui, (box){PAGE_LEFT + PAGE_WIDTH - 110, 66, 110, 38}, PLAIN, way_back) ||
           (!ui->focus && take_key(ui, SDLK_ESCAPE));
}

void page_error(struct app *app, point corner, float width)
{
    if (!*app->error)
        return;
    char sentence[LINE_BYTES];
    SDL_strlcpy(sentence, app->error, sizeof sentence);
    sentence[0] = (char)SDL_toupper(sentence[0]);
    const float height =
        draw_paragraph(&app->ui.type, offset(corner, 14, 10),
                       (struct style){14, DANGER, LEFT, false, width - 14}, sentence);
    draw_box(&app->ui.canvas, (box){corner.x, corner.y, 3, height}, 1.5F, DANGER);
}

int page_scroll(struct app *app, box list, int rows)
{
    const int visible = (int)(list.height - 2 * INSET) / ROW_HEIGHT;
    const int step =
        take_key(&app->ui, SDLK_DOWN) - take_key(&app->ui, SDLK_UP) - app->ui.input.wheel;
    app->scroll = SDL_clamp(app->scroll + step, 0, SDL_max(rows - visible, 0));
    if (rows > visible) {
        const float each = (list.height - 2 * INSET) / (float)rows;
        draw_box(&app->ui.canvas,
                 (box){list.x + list.width - 8, list.y + INSET + each * (float)app->scroll, 4,
                       each * (float)visible},
                 2, FAINT);
    }
    return app->scroll;
}

box page_row_box(box list, int nth)
{
    return (box){list.x + INSET, list.y + INSET + (float)nth * ROW_HEIGHT + 3,
                 list.width - 2 * INSET, ROW_HEIGHT - 6};
}

box page_row(struct ui *ui, box list, int nth, float indent, const char *title, const char *detail)
{
    const box row = page_row_box(list, nth);
    const float room = row.width - indent - 230;
    draw_box(&ui->canvas, row, 8, contains(row, ui->input.mouse) ? 0xFF172038U : 0xFF131B31U);
    draw_text(&ui->type, (point){row.x + indent, row.y + 19},
              (struct style){16, INK, LEFT, true, room}, "%s", title);
    draw_text(&ui->type, (point){row.x + indent, row.y + 40},
              (struct style){13, MUTED, LEFT, false, room}, "%s", detail);
    return row;
}
