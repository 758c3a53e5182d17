#include "screens/invitation.h"

#include "match/news.h"
#include "match/roster.h"
#include "paint/widgets.h"

enum { BUTTON_WIDTH = 84, COPIED_MS = 1500 };

static void copy(struct app *app, const char *text)
{
    if (SDL_SetClipboardText(text) != 0) {
        alert(&app->match, "Cannot copy: %s", SDL_GetError());
        return;
    }
    app->copied_ms = SDL_GetTicks64();
    trace(&app->options, "copied: %s", text);
}

void draw_invitation(struct app *app, box area)
{
    struct ui *ui = &app->ui;
    lstep_session *session = app->match.session;
    lstep_invite_info invite = {.size = sizeof invite};
    char shown[LINE_BYTES] = "";
    if (app->match.kind != HOST && app->match.kind != JOIN)
        return;
    const bool has_code = lstep_get_invite(session, &invite) == LSTEP_OK;
    const bool is_unlisted =
        has_code && !invite.listed && lstep_coordinator(session) == lstep_self(session);
    SDL_strlcpy(shown, invite.code, sizeof shown);
    for (uint32_t i = 0; !has_code && lstep_own_address(session, i); i++) {
        SDL_strlcat(shown, i ? "  ·  " : "", sizeof shown);
        SDL_strlcat(shown, lstep_own_address(session, i), sizeof shown);
    }
    if (!*shown)
        return;
    draw_panel(ui, area);
    const char *caption = is_unlisted ? "INVITE CODE  ·  NOT YET REACHABLE" : "INVITE CODE";
    draw_caption(ui, (point){area.x + 14, area.y + 16}, has_code ? caption : "YOUR ADDRESS");
    draw_text(
        &ui->type, (point){area.x + 14, area.y + 36},
        (struct style){14, is_unlisted ? MUTED : INK, LEFT, true, area.width - BUTTON_WIDTH - 32},
        "%s", shown);
    const bool was_copied = app->copied_ms && SDL_GetTicks64() < app->copied_ms + COPIED_MS;
    if (button(ui,
               (box){area.x + area.width - BUTTON_WIDTH - 10, area.y + 9, BUTTON_WIDTH,
                     area.height - 18},
               PLAIN, was_copied ? "Copied" : "Copy"))
        copy(app, has_code ? invite.code : lstep_own_address(session, 0));
}
