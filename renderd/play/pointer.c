/* What the mouse and the arrow keys do on the map. */
#include "renderd/play/play.h"

enum { KEY_PIXELS = 54, EDGE_PIXELS = 18, EDGE = 3 };

static void move_camera(struct play *play)
{
    struct ui *ui = &play->app->ui;
    struct camera *camera = &play->camera;
    const struct preferences *preferences = &play->app->preferences;
    struct point step = { KEY_PIXELS * (ui_pressed(ui, SDLK_RIGHT) - ui_pressed(ui, SDLK_LEFT)),
                          KEY_PIXELS * (ui_pressed(ui, SDLK_DOWN) - ui_pressed(ui, SDLK_UP)) };
    if (preferences->edge_scrolls && ui_hovers(ui, ui->window) &&
        !ui_hovers(ui, rect_inset(ui->window, EDGE))) {
        step.x += EDGE_PIXELS * ((ui->mouse.x >= ui->window.w - EDGE) - (ui->mouse.x < EDGE));
        step.y += EDGE_PIXELS * ((ui->mouse.y >= ui->window.h - EDGE) - (ui->mouse.y < EDGE));
        ui_redraw(ui);
    }
    int wheel = hex_is_somewhere(play->hover) ? ui->input.wheel : 0;
    if (preferences->wheel_zooms)
        camera_zoom_by(camera, wheel, ui->pointer);
    else
        step.y -= wheel * KEY_PIXELS;
    camera->scroll.x += (int)(step.x * ui->scale) - ui->input.drag.x;
    camera->scroll.y += (int)(step.y * ui->scale) - ui->input.drag.y;
}

void play_take_pointer(struct play *play)
{
    struct ui *ui = &play->app->ui;
    bool is_on_map = ui_hovers(ui, ui->window) && rect_contains(play->camera.view, ui->pointer);
    if (!play->is_view_locked && !ui->is_blocked)
        move_camera(play);
    play->hover = is_on_map ? camera_hex_at(&play->camera, ui->pointer) : HEX_NOWHERE;
    if (!map_contains(&play->mirror.board->map, play->hover)) {
        play->hover = HEX_NOWHERE;
        return;
    }
    if (ui->input.click)
        threat_hide(play);
    if (ui_clicked(ui, ui->window, SDL_BUTTON_LEFT))
        play_click(play);
    if (!ui_clicked(ui, ui->window, SDL_BUTTON_RIGHT))
        return;
    play->menu_hex = play->hover;
    if (play_selected(play))
        play_select(play, NULL);
    else if (play_may_command(play))
        play_ask(play, "menu", play->hover);
    else
        play_open_hex_menu(play, NULL);
}
