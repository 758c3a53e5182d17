/* The replay's timeline and buttons. */
#include "screens/scene.h"

#include "paint/widgets.h"

#include <inttypes.h>

void draw_replay_controls(struct app *app)
{
    struct ui *ui = &app->ui;
    struct match *match = &app->match;
    const float left = SIDEBAR_LEFT + 16;
    const uint64_t turn = match->world.turn - match->show.playing;
    const float within = match->show.playing ? (float)match->show.battle.step / TURN_STEPS : 0;
    const float length = (float)SDL_max(match->replay_end - match->replay_first, 1);
    const float share = ((float)(turn - match->replay_first) + within) / length;
    const box line = {left, 698, 288, 6};
    draw_caption(ui, (point){left, 672}, "REPLAY");
    draw_text(&ui->type, (point){left + 288, 672}, (struct style){12, MUTED, RIGHT, false, 0},
              "%" PRIu64 " of %" PRIu64 " turns", match->world.turn, match->replay_end);
    draw_meter(ui, line, share, ACCENT);
    draw_disc(&ui->canvas, (point){left + line.width * clamp(share, 0, 1), line.y + 3}, 7, INK);

    if (take_click(ui, (box){line.x, line.y - 12, line.width, 30}))
        match_seek(match, match->replay_first +
                              (uint64_t)lroundf((ui->input.mouse.x - left) / line.width * length));
    if (button(ui, (box){left, 736, 64, 48}, PLAIN, "←") || take_key(ui, SDLK_LEFT))
        match_seek(match, turn ? turn - 1 : 0);
    if (button(ui, (box){left + 72, 736, 144, 48}, PRIMARY,
               match->replay_paused ? "Play" : "Pause") ||
        take_key(ui, SDLK_SPACE))
        match->replay_paused = !match->replay_paused;
    if (button(ui, (box){left + 224, 736, 64, 48}, PLAIN, "→") || take_key(ui, SDLK_RIGHT))
        match_seek(match, turn + 1);
}
