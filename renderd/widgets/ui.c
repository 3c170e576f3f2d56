#include "renderd/widgets/ui.h"

#include "proto/base/utf8.h"

bool ui_hovers(const struct ui *ui, struct rect rect)
{
    return !ui->is_blocked && rect_contains(rect, ui->mouse);
}

bool ui_clicked(struct ui *ui, struct rect rect, int button)
{
    if (ui->click != button || !ui_hovers(ui, rect))
        return false;
    ui->click = 0;
    return ui->wants_redraw = true;
}

bool ui_pressed(struct ui *ui, SDL_Keycode key)
{
    if (ui->is_blocked || !key || ui->key != key)
        return false;
    ui->key = 0;
    return ui->wants_redraw = true;
}

bool ui_button(struct ui *ui, struct rect rect, enum button_look look, SDL_Keycode key,
               const char *label)
{
    bool is_lit = look != BUTTON_DISABLED && ui_hovers(ui, rect),
         is_primary = look == BUTTON_PRIMARY;
    paint_box(ui->cr, rect,
              is_primary ? (is_lit ? 0xf6d27a : INK_GOLD)
              : is_lit   ? INK_EDGE
                         : INK_RAISED,
              is_primary ? INK_GOLD : INK_EDGE);
    paint_text(ui->cr, rect_inset(rect, 4),
               (struct style){ 14,
                               is_primary                ? INK_NIGHT
                               : look == BUTTON_DISABLED ? 0x667084
                                                         : INK_TEXT,
                               ALIGN_CENTER, is_primary },
               "%s", label);
    return look != BUTTON_DISABLED &&
           (ui_clicked(ui, rect, SDL_BUTTON_LEFT) || ui_pressed(ui, key));
}

int ui_stepper(struct ui *ui, struct rect rect, const char *label)
{
    enum { ARROW = 26 };
    paint_box(ui->cr, rect, ui_hovers(ui, rect) ? INK_EDGE : INK_RAISED, INK_EDGE);
    struct rect rest = rect, back = cut_left(&rest, ARROW, 0);
    struct style arrow = { 16, INK_GOLD, ALIGN_CENTER };
    paint_text(ui->cr, back, arrow, "\u2039");
    paint_text(ui->cr, cut_right(&rest, ARROW, 0), arrow, "\u203a");
    paint_text(ui->cr, rest, (struct style){ 14, INK_TEXT, ALIGN_CENTER }, "%s", label);
    return ui_clicked(ui, back, SDL_BUTTON_LEFT) ? -1 : ui_clicked(ui, rect, SDL_BUTTON_LEFT);
}

void ui_text_field(struct ui *ui, struct rect rect, struct text *text)
{
    enum { MAX_BYTES = 256 };
    if (text->length < MAX_BYTES)
        text_add(text, ui->typed);
    if (text->length && ui_pressed(ui, SDLK_BACKSPACE))
        text_truncate(text, utf8_prefix_length(text_slice(text), utf8_count(text_slice(text)) - 1));
    paint_box(ui->cr, rect, INK_NIGHT, INK_GOLD);
    paint_text(ui->cr, rect_inset(rect, GAP), (struct style){ 14, INK_TEXT }, "%s\u258f",
               text_string(text));
}

static void scroll(struct ui *ui, struct rect rect, struct list *list, int count, int rows)
{
    int step = ui_pressed(ui, SDLK_DOWN) - ui_pressed(ui, SDLK_UP) +
               rows * (ui_pressed(ui, SDLK_PAGEDOWN) - ui_pressed(ui, SDLK_PAGEUP));
    list->selected = int_clamp(list->selected + step, 0, count - 1);
    if (step)
        list->first = int_clamp(list->first, list->selected - rows + 1, list->selected);
    list->first =
        int_clamp(list->first - (ui_hovers(ui, rect) ? ui->wheel * 2 : 0), 0, count - rows);
}

bool ui_list(struct ui *ui, struct rect rect, struct list *list, int count, int row_height,
             void (*draw_row)(void *context, struct rect row, int index), void *context)
{
    int rows = int_max(1, rect.h / row_height);
    bool activated = false;
    scroll(ui, rect, list, count, rows);
    if (count > rows) {
        struct rect track = cut_right(&rect, 6, 4);
        paint_box(ui->cr,
                  (struct rect){ track.x, track.y + track.h * list->first / count, track.w,
                                 int_max(12, track.h * rows / count) },
                  INK_EDGE, INK_EDGE);
    }
    for (int i = list->first; i < int_min(count, list->first + rows); i++) {
        struct rect row = cut_top(&rect, row_height - 2, 2);
        if (ui_clicked(ui, row, SDL_BUTTON_LEFT)) {
            activated = list->selected == i;
            list->selected = i;
        }
        if (i == list->selected || ui_hovers(ui, row))
            paint_box(ui->cr, row, INK_RAISED, i == list->selected ? INK_GOLD : INK_RAISED);
        draw_row(context, (struct rect){ row.x + GAP, row.y, row.w - 2 * GAP, row.h }, i);
    }
    return activated;
}

struct rect ui_dialog(struct ui *ui, int width, int height, const char *title)
{
    width = int_min(width, ui->window.w - 2 * GAP);
    height = int_min(height, ui->window.h - 2 * GAP);
    struct rect box = { (ui->window.w - width) / 2, (ui->window.h - height) / 2, width, height };
    paint_color(ui->cr, INK_NIGHT, 0.5);
    cairo_paint(ui->cr);
    paint_box(ui->cr, box, INK_PANEL, INK_GOLD);
    box = rect_inset(box, 2 * GAP);
    paint_text(ui->cr, cut_top(&box, 30, GAP),
               (struct style){ 21, INK_GOLD, .bold = true, .serif = true }, "%s", title);
    ui->is_blocked = false;
    return box;
}
