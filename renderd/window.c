/* The window and its loop. It is drawn only when something has changed. */
#include "proto/base/clock.h"
#include "proto/base/install.h"
#include "proto/base/log.h"
#include "renderd/app.h"

#include <SDL_image.h>

#include <math.h>

enum { FRAME_MILLISECONDS = 16, IDLE_MILLISECONDS = 10 };

static SDL_Keycode chord_of(SDL_Keysym key)
{
    SDL_Keycode code = key.sym == SDLK_KP_ENTER                          ? SDLK_RETURN
                       : key.sym == SDLK_KP_PLUS || key.sym == SDLK_PLUS ? SDLK_EQUALS
                       : key.sym == SDLK_KP_MINUS                        ? SDLK_MINUS
                                                                         : key.sym;
    if (code >= SDLK_LCTRL && code <= SDLK_MODE)
        return 0;
    return code | (key.mod & KMOD_CTRL ? CTRL : 0) | (key.mod & KMOD_LALT ? ALT : 0) |
           (key.mod & KMOD_SHIFT && code != SDLK_EQUALS ? SHIFT : 0);
}

/* Returns true for an event that needs a frame to itself. */
static bool take_event(struct app *app, const SDL_Event *event)
{
    struct ui *ui = &app->ui;
    struct input *input = &ui->input;
    switch (event->type) {
    case SDL_QUIT:
        app->screen = SCREEN_QUIT;
        return true;
    case SDL_DROPFILE: {
        struct error err;
        if (!app_open_file(app, event->drop.file, &err))
            app_notify(app, "%s", err.text);
        SDL_free(event->drop.file);
        return true;
    }
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE)
            ui->pointer = (struct point){ INT16_MIN, INT16_MIN };
        return false;
    case SDL_MOUSEMOTION:
        ui->pointer = (struct point){ event->motion.x, event->motion.y };
        ui->moved_at = clock_milliseconds();
        if (event->motion.state & SDL_BUTTON_MMASK)
            input->drag = (struct point){ input->drag.x + event->motion.xrel,
                                          input->drag.y + event->motion.yrel };
        return false;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        ui->pointer = (struct point){ event->button.x, event->button.y };
        input->click = event->button.state == SDL_PRESSED ? event->button.button : 0;
        input->is_double = event->button.clicks == 2;
        ui->is_held = input->click == SDL_BUTTON_LEFT;
        return input->click;
    case SDL_MOUSEWHEEL:
        input->wheel += event->wheel.y;
        return false;
    case SDL_KEYDOWN:
        ui->swallows_text = false;
        return (input->key = *ui->composing ? 0 : chord_of(event->key.keysym));
    case SDL_TEXTEDITING:
        memcpy(ui->composing, event->edit.text, sizeof ui->composing);
        return true;
    case SDL_TEXTINPUT:
        if (!ui->swallows_text)
            memcpy(input->typed, event->text.text, sizeof input->typed);
        *ui->composing = '\0';
        ui->swallows_text = false;
        return true;
    default:
        return false;
    }
}

/* The window never holds fewer than 800 by 600 points. */
static double scale_for(const struct preferences *preferences, int width, int height)
{
    double fitting = fmax(1, floor(fmin(width / 1280.0, height / 800.0) * 4) / 4);
    return fmax(0.5, fmin(preferences->scale ? preferences->scale / 100.0 : fitting,
                          fmin(width / 800.0, height / 600.0)));
}

static bool draw_frame(struct app *app, SDL_Window *window, cairo_surface_t **canvas)
{
    struct ui *ui = &app->ui;
    if (app->preferences.fullscreen != !!(SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN))
        SDL_SetWindowFullscreen(window,
                                app->preferences.fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    SDL_Surface *screen = SDL_GetWindowSurface(window);
    if (!screen)
        return false;
    int64_t began = clock_microseconds();
    if (!*canvas || cairo_image_surface_get_width(*canvas) != screen->w ||
        cairo_image_surface_get_height(*canvas) != screen->h) {
        cairo_surface_destroy(*canvas);
        *canvas = cairo_image_surface_create(CAIRO_FORMAT_RGB24, screen->w, screen->h);
    }
    if (!ui->is_held || !ui->scale) /* or its own slider would move from under the pointer */
        ui->scale = scale_for(&app->preferences, screen->w, screen->h);
    ui->window =
        (struct rect){ 0, 0, (int)ceil(screen->w / ui->scale), (int)ceil(screen->h / ui->scale) };
    ui->cr = cairo_create(*canvas);
    ui->now = clock_milliseconds();
    ui_begin(ui);
    app_draw(app);
    ui_end(ui);
    cairo_destroy(ui->cr);
    cairo_surface_flush(*canvas);
    SDL_ConvertPixels(screen->w, screen->h, SDL_PIXELFORMAT_RGB888,
                      cairo_image_surface_get_data(*canvas),
                      cairo_image_surface_get_stride(*canvas), screen->format->format,
                      screen->pixels, screen->pitch);
    SDL_UpdateWindowSurface(window);
    log_debug("a frame took %d us", (int)(clock_microseconds() - began));
    return true;
}

static SDL_Window *open_window(struct point size, struct error *err)
{
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    /* Left to itself, SDL falls back on a driver that shows nothing. */
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        (!getenv("SDL_VIDEODRIVER") &&
         list_contains("offscreen,dummy", SDL_GetCurrentVideoDriver()))) {
        error_format(
            err, "there is no display to open a window on; `hexmarch sim` plays games without one");
        return NULL;
    }
    SDL_Rect display = { .w = 1280, .h = 800 };
    SDL_GetDisplayUsableBounds(0, &display);
    if (!size.x)
        size = (struct point){ int_min(display.w, int_max(1280, display.w * 3 / 4)),
                               int_min(display.h, int_max(800, display.h * 4 / 5)) };
    SDL_Window *window =
        SDL_CreateWindow("Hexmarch", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                         SDL_WINDOW_RESIZABLE);
    if (!window) {
        error_format(err, "cannot open a window: %s", SDL_GetError());
        return NULL;
    }
    char *path = xprintf("%s/data/core/images/hexmarch.svg", install_data_root());
    SDL_Surface *icon = IMG_Load(path);
    SDL_SetWindowIcon(window, icon);
    SDL_SetWindowMinimumSize(window, 800, 600);
    SDL_FreeSurface(icon);
    free(path);
    return window;
}

bool window_run(struct app *app, struct point size, struct error *err)
{
    struct ui *ui = &app->ui;
    SDL_Window *window = open_window(size, err);
    cairo_surface_t *canvas = NULL;
    bool is_drawing = window;
    ui->pointer = (struct point){ INT16_MIN, INT16_MIN };
    while (is_drawing && app->screen != SCREEN_QUIT) {
        SDL_Event event;
        int64_t due = ui->redraw_at > ui->now + FRAME_MILLISECONDS ? ui->redraw_at
                                                                   : ui->now + FRAME_MILLISECONDS;
        bool has_input = SDL_WaitEventTimeout(
            &event, int_clamp(int_saturate(due - clock_milliseconds()), 0, IDLE_MILLISECONDS));
        while (has_input && !take_event(app, &event) && SDL_PollEvent(&event))
            continue;
        if (app->screen != SCREEN_QUIT &&
            (app_attend(app) || has_input || clock_milliseconds() >= due))
            is_drawing = draw_frame(app, window, &canvas) ||
                         error_set(err, "cannot draw: %s", SDL_GetError());
    }
    cairo_surface_destroy(canvas);
    audio_close(&app->audio);
    if (window)
        SDL_DestroyWindow(window);
    SDL_Quit();
    return is_drawing;
}
