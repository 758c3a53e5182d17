/* Finding a match: the LAN's list, an invite code or an address. */
#include "screens/screens.h"

#include "paint/widgets.h"

enum { VISIBLE = 6 };

/* True if the player chose it. A bot takes the first that it can. */
static bool draw_listing(struct app *app, box row, const lstep_listing *listing)
{
    struct ui *ui = &app->ui;
    const bool open = listing->compatible && !listing->needs_invite;
    const char *obstacle = listing->compatible ? "Needs its code" : "Other version";
    draw_box(&ui->canvas, row, 8, RAISED);
    draw_text(&ui->type, (point){row.x + 16, row.y + 18}, (struct style){16, INK, LEFT, true, 440},
              "%s", listing->name);
    draw_text(&ui->type, (point){row.x + 16, row.y + 38},
              (struct style){12, MUTED, LEFT, false, 440}, "%u here  ·  %u free  ·  %s",
              listing->peer_count, listing->free_sides, listing->address);
    return button(ui, (box){row.x + row.width - 140, row.y + 9, 130, 36}, open ? PRIMARY : DISABLED,
                  open ? "Join" : obstacle) ||
           (open && app->options.autoplay);
}

void join_screen(struct app *app)
{
    struct ui *ui = &app->ui;
    app->quitting |= !ui->focus && take_key(ui, SDLK_ESCAPE);
    if (app->match.session || !app->browser) {
        draw_label(ui, centre_of(FIELD), 20, INK, "Joining…");
        return;
    }
    const box list = {320, 170, 640, VISIBLE * 62 + 16};
    draw_text(&ui->type, (point){list.x, 126}, (struct style){34, INK, LEFT, true, 0},
              "Join an arena");
    draw_panel(ui, list);
    const size_t count = lstep_browser_poll(app->browser);
    if (!count)
        draw_text(&ui->type, centre_of(list), (struct style){15, MUTED, CENTRE, false, 0},
                  "Looking for matches on your network…");
    bool chosen = false;
    for (size_t i = 0; i < count && i < VISIBLE && !chosen; i++) {
        const lstep_listing *listing = lstep_browser_match(app->browser, i);
        chosen = draw_listing(app, (box){332, 182 + 62 * (float)i, 616, 54}, listing);
        if (chosen)
            SDL_strlcpy(app->address, listing->address, sizeof app->address);
    }
    chosen |= text_field(
        ui, (box){list.x, 574, 516, 42},
        (struct field){app->address, sizeof app->address, "invite code, host or host:port", false});
    chosen |= button(ui, (box){848, 574, 112, 42}, *app->address ? PLAIN : DISABLED, "Connect");
    draw_paragraph(&ui->type, (point){list.x, 644}, (struct style){14, DANGER, LEFT, false, 640},
                   app->error);
    if (chosen && *app->address)
        app_enter(app);
}
