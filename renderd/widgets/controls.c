/* Buttons, and the controls that set one value. */
#include "renderd/widgets/ui.h"

#include <math.h>

enum { INK_DISABLED = 0x667084, INK_LIT_GOLD = 0xf6d27a };

static bool is_activated(struct ui *ui, struct rect rect)
{
    bool has_focus = ui_has_focus(ui, rect);
    return ui_clicked(ui, rect, SDL_BUTTON_LEFT) ||
           (has_focus && (ui_pressed(ui, SDLK_SPACE) || ui_pressed(ui, SDLK_RETURN)));
}

bool ui_button(struct ui *ui, struct rect rect, enum button_look look, SDL_Keycode key,
               const char *label)
{
    bool is_lit = look != BUTTON_DISABLED && ui_hovers(ui, rect),
         is_primary = look == BUTTON_PRIMARY;
    paint_box(ui->cr, rect,
              is_primary ? (is_lit ? INK_LIT_GOLD : INK_GOLD)
              : is_lit   ? INK_EDGE
                         : INK_RAISED,
              is_primary ? INK_GOLD : INK_EDGE);
    int size = 14;
    while (size > 10 &&
           text_size(PLAIN(size, 0, .bold = is_primary), INT16_MAX, label).x > rect.w - 6)
        size--;
    paint_text(ui->cr, rect_inset(rect, 3),
               PLAIN(size,
                     is_primary                ? INK_NIGHT
                     : look == BUTTON_DISABLED ? INK_DISABLED
                                               : INK_TEXT,
                     ALIGN_CENTER, is_primary),
               "%s", label);
    bool is_for_later_widget = key == SDLK_RETURN && ui->focus > ui->focusable + 1;
    return look != BUTTON_DISABLED &&
           (is_activated(ui, rect) || (!is_for_later_widget && ui_pressed(ui, key)));
}

bool ui_action(struct ui *ui, struct rect *row, enum button_look look, SDL_Keycode key,
               const char *label)
{
    int width = int_max(96, text_size(PLAIN(14, 0, .bold = true), 400, label).x + 3 * GAP);
    return ui_button(ui, cut_right(row, width, GAP), look, key, label);
}

bool ui_checkbox(struct ui *ui, struct rect rect, bool *value, const char *label)
{
    struct rect rest = rect, box = cut_left(&rest, 20, GAP);
    box = (struct rect){ box.x, box.y + (box.h - 20) / 2, 20, 20 };
    paint_box(ui->cr, box, INK_NIGHT, ui_hovers(ui, rect) ? INK_GOLD : INK_EDGE);
    if (*value)
        paint_text(ui->cr, rect_inset(box, -4), PLAIN(15, INK_GOLD, ALIGN_CENTER, true), "\u2713");
    paint_text(ui->cr, rest, PLAIN(14, INK_TEXT), "%s", label);
    bool flips = is_activated(ui, rect);
    *value ^= flips;
    return flips;
}

bool ui_slider(struct ui *ui, struct rect rect, int *value, int least, int most, int step)
{
    enum { KNOB = 14 };
    int before = *value, span = int_max(1, rect.w - KNOB);
    double range = fmax(1, (double)most - least), wanted = *value;
    bool is_dragged =
        ui->is_held && !ui->is_blocked && !ui->menu.owner && rect_contains(rect, ui->held_at);
    if (ui_clicked(ui, rect, SDL_BUTTON_LEFT) || is_dragged)
        wanted = least + round((ui->mouse.x - rect.x - KNOB / 2.0) * range / span / step) * step;
    if (ui_has_focus(ui, rect))
        wanted += (double)step * (ui_pressed(ui, SDLK_RIGHT) - ui_pressed(ui, SDLK_LEFT));
    *value = (int)fmax(least, fmin(most, wanted));
    int knob = (int)(((double)*value - least) * span / range), middle = rect.y + rect.h / 2;
    paint_gauge(ui->cr, (struct rect){ rect.x, middle - 3, rect.w, 6 }, knob + KNOB / 2, rect.w,
                INK_GOLD);
    paint_box(ui->cr, (struct rect){ rect.x + knob, middle - 10, KNOB, 20 }, INK_TEXT, INK_NIGHT);
    if (*value != before)
        ui_redraw(ui);
    return *value != before;
}

bool ui_tabs(struct ui *ui, struct rect rect, int *chosen, const char *const *labels, int count)
{
    int before = *chosen, width = int_min(170, rect.w / count);
    int step = ui_pressed(ui, CTRL | SDLK_PAGEDOWN) - ui_pressed(ui, CTRL | SDLK_PAGEUP);
    if (ui_has_focus(ui, rect))
        step += ui_pressed(ui, SDLK_RIGHT) - ui_pressed(ui, SDLK_LEFT);
    *chosen = (*chosen + step + count) % count;
    paint_fill(ui->cr, (struct rect){ rect.x, rect.y + rect.h - 1, rect.w, 1 }, INK_EDGE, 1);
    for (int i = 0; i < count; i++) {
        struct rect tab = cut_left(&rect, width, 0);
        *chosen = ui_clicked(ui, tab, SDL_BUTTON_LEFT) ? i : *chosen;
        paint_text(ui->cr, tab,
                   PLAIN(14,
                         i == *chosen         ? INK_GOLD
                         : ui_hovers(ui, tab) ? INK_TEXT
                                              : INK_DIM,
                         ALIGN_CENTER, i == *chosen),
                   "%s", labels[i]);
        if (i == *chosen)
            paint_fill(ui->cr, cut_bottom(&tab, 3, 0), INK_GOLD, 1);
    }
    return *chosen != before;
}

bool ui_select(struct ui *ui, struct rect rect, int *chosen, const char *const *labels, int count)
{
    int before = *chosen;
    ui_menu_chosen(ui, chosen, chosen);
    *chosen = int_clamp(*chosen, 0, count - 1);
    paint_box(ui->cr, rect, ui_hovers(ui, rect) ? INK_EDGE : INK_RAISED, INK_EDGE);
    struct rect rest = { rect.x + GAP, rect.y, rect.w - GAP, rect.h };
    paint_text(ui->cr, cut_right(&rest, 22, 0), PLAIN(12, INK_GOLD, ALIGN_CENTER), "\u25be");
    paint_text(ui->cr, rest, PLAIN(14, INK_TEXT), "%s", count ? labels[*chosen] : "");
    if (is_activated(ui, rect) && count) {
        ui_menu_open(ui, chosen, rect);
        for (int i = 0; i < count; i++)
            ui_menu_add(ui, i, labels[i], "", true);
        ui->menu.list = (struct list){ *chosen, *chosen };
    }
    return *chosen != before;
}
