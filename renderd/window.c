/* The window and its loop. It is drawn only when something has changed. */
#include "proto/base/clock.h"
#include "renderd/app.h"

enum { FRAME_MILLISECONDS = 16, IDLE_MILLISECONDS = 20 };

/* Returns true for an event that needs a frame to itself. */
static bool take_event(struct app *app, const SDL_Event *event)
{
    struct ui *ui = &app->ui;
    switch (event->type) {
    case SDL_QUIT:
        app->screen = SCREEN_QUIT;
        return true;
    case SDL_MOUSEMOTION:
        ui->mouse = (struct point){ event->motion.x, event->motion.y };
        if (event->motion.state & SDL_BUTTON_MMASK)
            ui->drag =
                (struct point){ ui->drag.x + event->motion.xrel, ui->drag.y + event->motion.yrel };
        return false;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        ui->mouse = (struct point){ event->button.x, event->button.y };
        ui->click = event->button.state == SDL_PRESSED ? event->button.button : 0;
        ui->is_held = ui->click == SDL_BUTTON_LEFT;
        return ui->click;
    case SDL_MOUSEWHEEL:
        ui->wheel += event->wheel.y;
        return false;
    case SDL_KEYDOWN:
        ui->key = event->key.keysym.sym == SDLK_KP_ENTER ? SDLK_RETURN : event->key.keysym.sym;
        ui->with_control = event->key.keysym.mod & KMOD_CTRL;
        return true;
    case SDL_TEXTINPUT:
        memcpy(ui->typed, event->text.text, sizeof ui->typed);
        return true;
    default:
        return false;
    }
}

static bool draw_frame(struct app *app, SDL_Window *window, cairo_surface_t **canvas)
{
    struct ui *ui = &app->ui;
    SDL_Surface *screen = SDL_GetWindowSurface(window);
    if (!screen)
        return false;
    if (!*canvas || ui->window.w != screen->w || ui->window.h != screen->h) {
        cairo_surface_destroy(*canvas);
        *canvas = cairo_image_surface_create(CAIRO_FORMAT_RGB24, screen->w, screen->h);
        ui->window = (struct rect){ 0, 0, screen->w, screen->h };
    }
    ui->cr = cairo_create(*canvas);
    ui->now = clock_milliseconds();
    ui->wants_redraw = false;
    app_draw(app);
    cairo_destroy(ui->cr);
    *ui = (struct ui){ .window = ui->window,
                       .mouse = ui->mouse,
                       .is_held = ui->is_held,
                       .now = ui->now,
                       .wants_redraw = ui->wants_redraw };
    cairo_surface_flush(*canvas);
    SDL_ConvertPixels(screen->w, screen->h, SDL_PIXELFORMAT_RGB888,
                      cairo_image_surface_get_data(*canvas),
                      cairo_image_surface_get_stride(*canvas), screen->format->format,
                      screen->pixels, screen->pitch);
    SDL_UpdateWindowSurface(window);
    return true;
}

static SDL_Window *open_window(struct error *err)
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
    SDL_Window *window = SDL_CreateWindow("Hexmarch", SDL_WINDOWPOS_CENTERED,
                                          SDL_WINDOWPOS_CENTERED, 1280, 800, SDL_WINDOW_RESIZABLE);
    if (window)
        SDL_SetWindowMinimumSize(window, 960, 640);
    else
        error_format(err, "cannot open a window: %s", SDL_GetError());
    return window;
}

bool window_run(struct app *app, struct error *err)
{
    SDL_Window *window = open_window(err);
    cairo_surface_t *canvas = NULL;
    bool is_drawing = window;
    app->ui.wants_redraw = true;
    app->ui.mouse = (struct point){ -1, -1 };
    while (is_drawing && app->screen != SCREEN_QUIT) {
        SDL_Event event;
        int wait =
            app->ui.wants_redraw
                ? int_clamp(int_saturate(app->ui.now + FRAME_MILLISECONDS - clock_milliseconds()),
                            0, FRAME_MILLISECONDS)
                : IDLE_MILLISECONDS;
        bool has_input = SDL_WaitEventTimeout(&event, wait);
        while (has_input && !take_event(app, &event) && SDL_PollEvent(&event))
            continue;
        if (app->screen != SCREEN_QUIT && (app_receive(app) || has_input || app->ui.wants_redraw))
            is_drawing = draw_frame(app, window, &canvas) ||
                         error_set(err, "cannot draw: %s", SDL_GetError());
    }
    cairo_surface_destroy(canvas);
    if (window)
        SDL_DestroyWindow(window);
    SDL_Quit();
    return is_drawing;
}
