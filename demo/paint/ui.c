#include "paint/ui.h"

#include "paint/space.h"

/* Past this the graphics card stretches the frame, which keeps drawing cheap on large screens. */
#define SCALE_MAX 1.75F

bool ui_has_display(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    return strcmp(driver, "offscreen") && strcmp(driver, "dummy") && strcmp(driver, "evdev");
}

/* On a small screen the window shrinks, with room to spare for its title bar. */
static float window_scale(void)
{
    SDL_Rect room;
    if (!ui_has_display() || SDL_GetDisplayUsableBounds(0, &room))
        return 1;
    const float fit = SDL_min((float)room.w / WINDOW_WIDTH, (float)room.h / WINDOW_HEIGHT);
    return fit < 1 ? fit * 0.92F : 1;
}

bool ui_open(struct ui *ui, const char *title)
{
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) || TTF_Init())
        return false;
    const float scale = window_scale();
    ui->window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                  (int)(WINDOW_WIDTH * scale), (int)(WINDOW_HEIGHT * scale),
                                  SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    ui->renderer = ui->window ? SDL_CreateRenderer(ui->window, -1, 0) : NULL;
    if (!ui->renderer)
        return false;
    SDL_SetWindowMinimumSize(ui->window, WINDOW_WIDTH / 2, WINDOW_HEIGHT / 2);
    clouds_make(&ui->clouds);
    return !SDL_RenderSetLogicalSize(ui->renderer, WINDOW_WIDTH, WINDOW_HEIGHT);
}

static void free_frame(struct ui *ui)
{
    typesetter_close(&ui->type);
    SDL_FreeSurface(ui->canvas.surface);
    SDL_FreeSurface(ui->backdrop);
    if (ui->texture)
        SDL_DestroyTexture(ui->texture);
}

static bool make_frame(struct ui *ui, int width)
{
    free_frame(ui);
    const int height = width * WINDOW_HEIGHT / WINDOW_WIDTH;
    const Uint32 format = SDL_PIXELFORMAT_RGB888;
    ui->canvas = (struct canvas){SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, format),
                                 (float)width / WINDOW_WIDTH};
    ui->backdrop = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, format);
    ui->texture =
        SDL_CreateTexture(ui->renderer, format, SDL_TEXTUREACCESS_STREAMING, width, height);
    if (!ui->canvas.surface || !ui->backdrop || !ui->texture)
        return false;
    draw_starfield(&(struct canvas){ui->backdrop, ui->canvas.scale}, &ui->clouds);
    return typesetter_open(&ui->type, &ui->canvas);
}

bool ui_begin_frame(struct ui *ui)
{
    float scale = 1;
    SDL_RenderGetScale(ui->renderer, &scale, NULL);
    const int width = (int)lroundf(clamp(scale, 0.5F, SCALE_MAX) * WINDOW_WIDTH);
    if ((!ui->backdrop || ui->backdrop->w != width) && !make_frame(ui, width))
        return false;
    ui->seconds = (float)SDL_GetTicks64() / 1000;
    return !SDL_BlitSurface(ui->backdrop, NULL, ui->canvas.surface, NULL);
}

void ui_show_frame(struct ui *ui)
{
    SDL_UpdateTexture(ui->texture, NULL, ui->canvas.surface->pixels, ui->canvas.surface->pitch);
    SDL_RenderClear(ui->renderer);
    SDL_RenderCopy(ui->renderer, ui->texture, NULL, NULL);
    SDL_RenderPresent(ui->renderer);
}

bool ui_save_frame(const struct ui *ui, const char *path)
{
    return !SDL_SaveBMP(ui->canvas.surface, path);
}

void ui_close(struct ui *ui)
{
    free_frame(ui);
    if (ui->renderer)
        SDL_DestroyRenderer(ui->renderer);
    if (ui->window)
        SDL_DestroyWindow(ui->window);
    TTF_Quit();
    SDL_Quit();
}

static bool is_for_repeating(SDL_Keycode key)
{
    return key == SDLK_BACKSPACE || key == SDLK_LEFT || key == SDLK_RIGHT || key == SDLK_UP ||
           key == SDLK_DOWN;
}

/* Shortcuts follow the layout where it has them. Where it has none, as with Russian letters or the
 * Czech row of digits, they go by the key's place. */
static SDL_Keycode shortcut_of(SDL_Keysym key)
{
    if (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_9)
        return SDLK_1 + (SDL_Keycode)(key.scancode - SDL_SCANCODE_1);
    const bool ascii = key.sym > SDLK_UNKNOWN && key.sym <= SDLK_DELETE;
    if (!ascii && key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z)
        return SDLK_a + (SDL_Keycode)(key.scancode - SDL_SCANCODE_A);
    return key.sym == SDLK_KP_ENTER ? SDLK_RETURN : key.sym;
}

/* A field is one line, so a pasted text ends at its first line break after something else. */
static void paste(struct input *input)
{
    char *text = SDL_GetClipboardText();
    char *line = text + strspn(text, "\r\n");
    line[strcspn(line, "\r\n")] = '\0';
    SDL_utf8strlcpy(input->text, line, sizeof input->text);
    SDL_free(text);
}

static bool note_key(struct ui *ui, const SDL_KeyboardEvent *event)
{
    const SDL_Keycode key = shortcut_of(event->keysym);
    /* Windows reports AltGr as Ctrl and Alt. */
    const bool command =
        event->keysym.mod & (KMOD_CTRL | KMOD_GUI) && !(event->keysym.mod & KMOD_ALT);
    if (ui->focus && command && key == SDLK_v) {
        paste(&ui->input);
        return true;
    }
    if (ui->focus && key >= SDLK_SPACE && key < SDLK_DELETE)
        return false; /* It comes again as text. */
    if (event->repeat && !is_for_repeating(key))
        return false;
    ui->input.key = key;
    return true;
}

/* True if the event needs a frame to itself. */
static bool note_event(struct ui *ui, const SDL_Event *event)
{
    struct input *input = &ui->input;
    switch (event->type) {
    case SDL_MOUSEMOTION:
        input->mouse = (point){(float)event->motion.x, (float)event->motion.y};
        return false;
    case SDL_MOUSEWHEEL:
        input->wheel += event->wheel.y;
        return false;
    case SDL_MOUSEBUTTONDOWN:
        input->mouse = (point){(float)event->button.x, (float)event->button.y};
        input->click = event->button.button == SDL_BUTTON_LEFT;
        input->right_click = event->button.button == SDL_BUTTON_RIGHT;
        return true;
    case SDL_KEYDOWN:
        return note_key(ui, &event->key);
    case SDL_TEXTINPUT:
        SDL_strlcpy(input->text, event->text.text, sizeof input->text);
        return true;
    case SDL_QUIT:
        input->quit = true;
        return true;
    default:
        return false;
    }
}

void ui_read_input(struct ui *ui)
{
    ui->input = (struct input){.mouse = ui->input.mouse};
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (note_event(ui, &event))
            break;
    if (take_key(ui, SDLK_F11))
        SDL_SetWindowFullscreen(ui->window,
                                ~SDL_GetWindowFlags(ui->window) & SDL_WINDOW_FULLSCREEN_DESKTOP);
}

bool take_click(struct ui *ui, box area)
{
    const bool taken = ui->input.click && contains(area, ui->input.mouse);
    ui->input.click &= !taken;
    return taken;
}

bool take_key(struct ui *ui, SDL_Keycode key)
{
    if (ui->input.key != key)
        return false;
    ui->input.key = SDLK_UNKNOWN;
    return true;
}

struct input withhold_input(struct ui *ui)
{
    const struct input withheld = ui->input;
    ui->input = (struct input){.mouse = {-1, -1}};
    return withheld;
}
