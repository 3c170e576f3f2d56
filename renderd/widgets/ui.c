#include "renderd/widgets/ui.h"

#include "proto/base/log.h"
#include "proto/base/table.h"

#include <glib.h>

enum { TOOLTIP_DELAY = 450, TOOLTIP_WIDTH = 340 };

void ui_redraw_at(struct ui *ui, int64_t time)
{
    ui->redraw_at = time < ui->redraw_at ? time : ui->redraw_at;
}

void ui_redraw(struct ui *ui)
{
    ui_redraw_at(ui, ui->now);
}

void ui_begin(struct ui *ui)
{
    arena_free(ui->frame);
    ui->frame = arena_new();
    ui->redraw_at = INT64_MAX;
    ui->mouse =
        (struct point){ (int)(ui->pointer.x / ui->scale), (int)(ui->pointer.y / ui->scale) };
    ui->held_at = ui->input.click ? ui->mouse : ui->held_at;
    ui->clip = ui->window;
    ui->tooltip = NULL;
    if (ui->menu.owner && !ui->menu.is_answered) {
        ui->menu.input = ui->input;
        ui->input = (struct input){ 0 };
    }
    int step = (ui->input.key == SDLK_TAB) - (ui->input.key == (SHIFT | SDLK_TAB));
    if (step && ui->focusable)
        ui->focus = step > 0        ? ui->focus % ui->focusable + 1
                    : ui->focus > 1 ? ui->focus - 1
                                    : ui->focusable;
    else if (ui->input.click)
        ui->focus = 0;
    SDL_Keycode unshifted = ui->input.key & ~SHIFT;
    if (ui->is_typing && unshifted >= SDLK_SPACE && unshifted < CTRL && unshifted != SDLK_DELETE)
        ui->input.key = 0; /* it comes again as text */
    ui->focusable = 0;
    ui->is_typing = ui->is_blocked = false;
    cairo_scale(ui->cr, ui->scale, ui->scale);
}

static void draw_tooltip(struct ui *ui)
{
    if (ui->now < ui->moved_at + TOOLTIP_DELAY) {
        ui_redraw_at(ui, ui->moved_at + TOOLTIP_DELAY);
        return;
    }
    struct point size = text_size(PROSE(13), TOOLTIP_WIDTH, ui->tooltip);
    struct rect box = { 0, ui->mouse.y + 22, size.x + 2 * GAP, size.y + 2 * GAP };
    box.x = int_clamp(ui->mouse.x - box.w / 2, 0, ui->window.w - box.w);
    box.y = box.y + box.h > ui->window.h ? int_max(0, ui->mouse.y - box.h - GAP) : box.y;
    paint_box(ui->cr, box, INK_NIGHT, INK_EDGE);
    paint_text(ui->cr, (struct rect){ box.x + GAP, box.y + GAP, TOOLTIP_WIDTH, size.y }, PROSE(13),
               "%s", ui->tooltip);
}

void ui_end(struct ui *ui)
{
    if (ui->menu.owner)
        ui_menu_draw(ui);
    else if (ui->tooltip)
        draw_tooltip(ui);
    ui->input = (struct input){ 0 };
}

void ui_free(struct ui *ui)
{
    ui_menu_close(ui);
    vec_free(&ui->menu.items);
    arena_free(ui->frame);
}

const char *ui_format(struct ui *ui, const char *format, ...)
{
    struct text text = { 0 };
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    const char *kept = arena_strdup(ui->frame, text_string(&text));
    text_free(&text);
    return kept;
}

const char *ui_escaped(struct ui *ui, const char *text)
{
    char *valid = g_utf8_make_valid(text, -1), *escaped = g_markup_escape_text(valid, -1);
    const char *kept = arena_strdup(ui->frame, escaped);
    g_free(escaped);
    g_free(valid);
    return kept;
}

bool ui_hovers(const struct ui *ui, struct rect rect)
{
    return !ui->is_blocked && !(ui->menu.owner && !ui->menu.is_answered) &&
           rect_contains(rect, ui->mouse) && rect_contains(ui->clip, ui->mouse);
}

bool ui_clicked(struct ui *ui, struct rect rect, int button)
{
    if (ui->input.click != button || !ui_hovers(ui, rect))
        return false;
    ui->input.click = 0;
    ui_redraw(ui);
    return true;
}

bool ui_pressed(struct ui *ui, SDL_Keycode key)
{
    if (ui->is_blocked || !key || ui->input.key != key)
        return false;
    ui->input.key = 0;
    ui->swallows_text = true; /* or a field that the key opens would get its letter */
    ui_redraw(ui);
    return true;
}

bool ui_has_focus(struct ui *ui, struct rect rect)
{
    if (ui->is_blocked || ++ui->focusable != ui->focus)
        return false;
    cairo_rectangle(ui->cr, rect.x - 1.5, rect.y - 1.5, rect.w + 3, rect.h + 3);
    paint_color(ui->cr, INK_TEXT, 1);
    cairo_set_line_width(ui->cr, 1.5);
    cairo_stroke(ui->cr);
    return true;
}

void ui_tooltip(struct ui *ui, struct rect rect, const char *text)
{
    if (*text && ui_hovers(ui, rect))
        ui->tooltip = arena_strdup(ui->frame, text);
}

void ui_scene(struct ui *ui, const char *name)
{
    uint64_t scene = hash_bytes(name, strlen(name), 0);
    if (ui->is_blocked || scene == ui->scene)
        return;
    log_info("showing %s", name);
    ui->scene = scene;
    ui->focus = 0;
}

struct rect ui_dialog(struct ui *ui, int width, int height, const char *title)
{
    width = int_min(width, ui->window.w - 2 * GAP);
    height = int_min(height, ui->window.h - 2 * GAP);
    struct rect box = { (ui->window.w - width) / 2, (ui->window.h - height) / 2, width, height };
    ui_scene(ui, *title ? title : "a dialog");
    paint_fill(ui->cr, ui->window, INK_NIGHT, 0.45);
    paint_box(ui->cr, box, INK_PANEL, INK_GOLD);
    box = rect_inset(box, 2 * GAP);
    if (*title)
        paint_text(ui->cr, cut_top(&box, 28, GAP + 2), HEADING(20), "%s", title);
    return box;
}
