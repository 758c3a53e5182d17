/* Finding a match: the LAN's list, an invite code or an address. */
#include "screens/screens.h"

#include "match/news.h"
#include "paint/widgets.h"
#include "screens/page.h"

#include <stdio.h>

/* `--join` with no address lets every host answer before it decides that there is only one. */
enum { SETTLE_MS = 1000, GIVE_UP_MS = 10000, VISIBLE = 6 };

void join_page_open(struct app *app)
{
    const lstep_browser_config config = {.size = sizeof config, .game = GAME_NAME};
    if (lstep_browser_open(&config, &app->browser))
        app_fail(app, "cannot search the local network; give an address instead");
}

void join_page_update(struct app *app)
{
    const size_t listings = lstep_browser_poll(app->browser);
    if (listings != app->listings)
        trace(&app->options, "found: %zu matches", listings);
    app->listings = listings;
    const uint64_t now_ms = SDL_GetTicks64();
    if (!app->auto_join_ms || now_ms < app->auto_join_ms + SETTLE_MS)
        return;
    if (listings == 1) {
        app_open_match(app, JOIN, lstep_browser_match(app->browser, 0)->address);
    } else if (listings || now_ms > app->auto_join_ms + GIVE_UP_MS) {
        app->auto_join_ms = 0;
        app_fail(app, listings ? "there are several matches on the local network; choose one"
                               : "no match answered on the local network");
    }
}

static void draw_listing(struct app *app, box list, int nth, const lstep_listing *listing)
{
    struct ui *ui = &app->ui;
    char detail[LINE_BYTES];
    snprintf(detail, sizeof detail, "%s  ·  %u here  ·  %u free  ·  %s%s",
             listing->started ? "Under way" : "In the lobby", listing->peer_count,
             listing->free_sides, listing->address, listing->needs_password ? "  ·  Password" : "");
    const box row = page_row(ui, list, nth, 44, *listing->name ? listing->name : "A match", detail);
    const colour lamp = listing->started ? GOLD : GOOD;
    draw_glow(&ui->canvas, (point){row.x + 23, centre_of(row).y}, 22, lamp);
    draw_disc(&ui->canvas, (point){row.x + 23, centre_of(row).y}, 5, lamp);
    if (!button(ui, (box){row.x + row.width - 150, row.y + 10, 140, 38},
                listing->compatible ? PRIMARY : DISABLED,
                listing->compatible ? "Join" : "Other version"))
        return;
    if (listing->needs_invite) {
        app_fail(app, "this match needs its invite code");
        ui->focus = app->address;
    } else if (listing->needs_password && !*app->password) {
        app_fail(app, "this match needs a password");
        ui->focus = app->password;
    } else {
        app_open_match(app, JOIN, listing->address);
    }
}

static void draw_searching(struct ui *ui, point centre)
{
    for (int i = 0; i < 3; i++) {
        const float age = fmodf(ui->seconds * 0.4F + (float)i / 3, 1);
        draw_ring(&ui->canvas, centre, 6 + age * 56, 1.5F, fade(ACCENT, 0.8F * (1 - age)));
    }
    draw_disc(&ui->canvas, centre, 4, ACCENT);
    draw_text(&ui->type, offset(centre, 0, 92), (struct style){15, MUTED, CENTRE, false, 0},
              "Looking for matches on your network…");
}

void join_page(struct app *app)
{
    struct ui *ui = &app->ui;
    const bool back = page_header(
        app, "Join a match",
        "Dropped out of one? Join it again to get your planet back, or take it over from its bot.",
        "Back");
    const box list = {PAGE_LEFT, 160, PAGE_WIDTH, VISIBLE * ROW_HEIGHT + 24};
    draw_panel(ui, list);
    const int first = page_scroll(app, list, (int)app->listings);
    if (!app->listings)
        draw_searching(ui, offset(centre_of(list), 0, -24));
    for (int i = first; i < (int)app->listings && i < first + VISIBLE; i++)
        draw_listing(app, list, i - first, lstep_browser_match(app->browser, (size_t)i));

    draw_panel(ui, (box){PAGE_LEFT, 584, PAGE_WIDTH, 96});
    draw_caption(ui, (point){224, 606}, "JOIN AS");
    const int role = choice(ui, (box){224, 620, 200, 40}, (const char *[]){"Player", "Observer"}, 2,
                            app->observe, true);
    app->observe = role < 0 ? app->observe : role;
    draw_caption(ui, (point){444, 606}, "PASSWORD");
    text_field(ui, (box){444, 620, 170, 40},
               (struct field){app->password, sizeof app->password, "None", true});
    draw_caption(ui, (point){634, 606}, "OR BY CODE OR ADDRESS");
    bool connect = text_field(
        ui, (box){634, 620, 300, 40},
        (struct field){app->address, sizeof app->address, "invite code, host or host:port", false});
    connect |= button(ui, (box){944, 620, 112, 40}, *app->address ? PLAIN : DISABLED, "Connect");
    page_error(app, (point){PAGE_LEFT, 700}, PAGE_WIDTH);
    if (connect && *app->address)
        app_open_match(app, JOIN, app->address);
    else if (back)
        app_go_to(app, PAGE_MENU);
}
