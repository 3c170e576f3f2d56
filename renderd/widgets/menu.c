/* The one menu that can be open, over everything else. */
#include "renderd/widgets/ui.h"

enum { ITEM_HEIGHT = 27 };

void ui_menu_close(struct ui *ui)
{
    vec_each (item, &ui->menu.items) {
        free(item->label);
        free(item->key);
    }
    ui->menu.items.count = 0;
    ui->menu.owner = NULL;
    ui->menu.is_answered = false;
}

void ui_menu_open(struct ui *ui, const void *owner, struct rect anchor)
{
    ui_menu_close(ui);
    ui->menu.owner = owner;
    ui->menu.anchor = anchor;
    ui->menu.list = (struct list){ 0 };
    ui->menu.input = (struct input){ 0 };
    ui_redraw(ui);
}

void ui_menu_add(struct ui *ui, int value, const char *label, const char *key, bool is_enabled)
{
    vec_push(&ui->menu.items,
             (struct menu_item){ xstrdup(label), xstrdup(key), value, !is_enabled });
}

void ui_menu_part(struct ui *ui)
{
    if (ui->menu.items.count)
        ui->menu.items.items[ui->menu.items.count - 1].ends_group = true;
}

bool ui_menu_chosen(struct ui *ui, const void *owner, int *value)
{
    if (ui->menu.owner != owner || !ui->menu.is_answered)
        return false;
    *value = ui->menu.items.items[ui->menu.list.selected].value;
    ui_menu_close(ui);
    ui_redraw(ui);
    return true;
}

static void draw_item(void *context, struct rect row, int index)
{
    struct ui *ui = context;
    const struct menu_item *item = &ui->menu.items.items[index];
    if (ui_hovers(ui, row) && ui->now - ui->moved_at < 50 && ui->menu.list.selected != index) {
        ui->menu.list.selected = index;
        ui_redraw(ui);
    }
    paint_text(ui->cr, row, PLAIN(14, item->is_disabled ? 0x667084 : INK_TEXT), "%s", item->label);
    paint_text(ui->cr, row, PLAIN(12, INK_DIM, ALIGN_RIGHT), "%s", item->key);
    if (item->ends_group)
        paint_fill(ui->cr, (struct rect){ row.x, row.y + row.h, row.w, 1 }, INK_EDGE, 1);
}

static struct rect place(const struct ui *ui)
{
    const struct menu *menu = &ui->menu;
    struct rect box = { 0, menu->anchor.y + menu->anchor.h, menu->anchor.w };
    vec_each (item, &menu->items)
        box.w = int_max(box.w, text_size(PLAIN(14, 0), 600, item->label).x +
                                   text_size(PLAIN(12, 0), 200, item->key).x + 7 * GAP);
    box.h = int_min((int)menu->items.count, int_min(20, (ui->window.h - GAP) / ITEM_HEIGHT)) *
                ITEM_HEIGHT +
            GAP;
    box.x = int_clamp(menu->anchor.x, 0, ui->window.w - box.w);
    box.y = box.y + box.h <= ui->window.h ? box.y : int_max(0, menu->anchor.y - box.h);
    return box;
}

void ui_menu_draw(struct ui *ui)
{
    struct menu *menu = &ui->menu;
    if (menu->is_answered || !menu->items.count) { /* whoever asked is gone */
        ui_menu_close(ui);
        return;
    }
    struct rect box = place(ui);
    const void *owner = menu->owner;
    int focus = ui->focus, focusable = ui->focusable;
    ui->input = menu->input;
    ui->is_blocked = false;
    ui->focus = 0;
    menu->owner = NULL; /* so that its own list gets the mouse */
    bool is_inside = ui_hovers(ui, box), is_clicked = ui->input.click;
    paint_box(ui->cr, box, INK_PANEL, INK_GOLD);
    ui_list(ui, rect_inset(box, GAP / 2), &menu->list, (int)menu->items.count, ITEM_HEIGHT,
            draw_item, ui);
    menu->owner = owner;
    menu->input = (struct input){ 0 };
    ui->focus = focus;
    ui->focusable = focusable;
    bool is_row_clicked = is_clicked && !ui->input.click;
    menu->is_answered =
        (is_row_clicked || ui_pressed(ui, SDLK_RETURN) || ui_pressed(ui, SDLK_SPACE)) &&
        !menu->items.items[menu->list.selected].is_disabled;
    if (ui_pressed(ui, SDLK_ESCAPE) || (is_clicked && !is_inside)) {
        ui_menu_close(ui);
        ui_redraw(ui);
    }
}
