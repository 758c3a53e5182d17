#include "keys.h"

#include "rules/bot.h"
#include "screens/screens.h"

struct controls read_controls(const struct app *app)
{
    static const struct {
        SDL_Scancode key, other_key;
        uint8_t button;
    } bindings[] = {{SDL_SCANCODE_W, SDL_SCANCODE_UP, GO_UP},
                    {SDL_SCANCODE_S, SDL_SCANCODE_DOWN, GO_DOWN},
                    {SDL_SCANCODE_A, SDL_SCANCODE_LEFT, GO_LEFT},
                    {SDL_SCANCODE_D, SDL_SCANCODE_RIGHT, GO_RIGHT},
                    {SDL_SCANCODE_SPACE, SDL_SCANCODE_RCTRL, FIRE}};
    const struct match *match = &app->match;
    if (match->ship == NO_SHIP)
        return (struct controls){0};
    if (app->options.autoplay)
        return bot_controls(match_shown(match), match->ship);
    const float angle = bearing(on_screen(match->show.ships[match->ship].at), app->ui.input.mouse);
    struct controls held = {PILOTED, (uint8_t)lroundf(angle / TAU * (float)ANGLES)};
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    for (size_t i = 0; i < SDL_arraysize(bindings); i++)
        if (down[bindings[i].key] || down[bindings[i].other_key])
            held.buttons |= bindings[i].button;
    if (SDL_GetMouseState(NULL, NULL) & SDL_BUTTON_LMASK)
        held.buttons |= FIRE;
    return held;
}

/* Doubles a setting from `least`, and goes back to 0 past `most`. */
static bool step_setting(struct ui *ui, SDL_Keycode key, uint32_t *value, uint32_t least,
                         uint32_t most)
{
    if (!take_key(ui, key))
        return false;
    *value = *value < least ? least : *value * 2 > most ? 0 : *value * 2;
    return true;
}

void read_settings(struct app *app)
{
    struct ui *ui = &app->ui;
    struct options *options = &app->options;
    if (step_setting(ui, SDLK_1, &options->lag_ms, 50, LAG_MS_MAX) ||
        step_setting(ui, SDLK_2, &options->loss_percent, 5, LOSS_PERCENT_MAX))
        (void)lstep_simulate_network(app->match.session, options->lag_ms, 0, options->loss_percent);
    const bool toggled = take_key(ui, SDLK_p);
    options->no_prediction ^= toggled;
    if (toggled || step_setting(ui, SDLK_3, &options->delay_turns, 1, DELAY_TURNS_MAX))
        match_predict(&app->match, !options->no_prediction, options->delay_turns);
    app->overlay ^= take_key(ui, SDLK_o);
    options->mute ^= take_key(ui, SDLK_m);
    app->quitting |= take_key(ui, SDLK_ESCAPE);
    /* The library refuses this unless the player is cut off. */
    if (take_key(ui, SDLK_RETURN))
        (void)lstep_continue(app->match.session);
    lstep_invite_info invite = {.size = sizeof invite};
    if (take_key(ui, SDLK_c) && !lstep_get_invite(app->match.session, &invite))
        SDL_SetClipboardText(invite.code);
}
