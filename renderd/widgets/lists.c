/* Whatever may be longer than its box. */
#include "renderd/widgets/ui.h"

#include <glib.h>

enum { BAR_WIDTH = 8, ENDLESS = 1 << 20 };

/* Returns how far down the content is to be, out of `total` of which `shown` is in view. */
static int scrollbar(struct ui *ui, struct rect track, int position, int shown, int total)
{
    if (ui->is_held && !ui->is_blocked && !ui->menu.owner &&
        rect_contains(rect_inset(track, -3), ui->held_at))
        position =
            (int)((int64_t)(ui->mouse.y - track.y) * total / int_max(1, track.h)) - shown / 2;
    position = int_clamp(position, 0, total - shown);
    int length = int_max(16, (int)((int64_t)track.h * shown / total));
    paint_box(ui->cr, track, INK_NIGHT, INK_NIGHT);
    paint_box(ui->cr,
              (struct rect){ track.x,
                             track.y + (int)((int64_t)(track.h - length) * position /
                                             int_max(1, total - shown)),
                             track.w, length },
              INK_EDGE, INK_EDGE);
    return position;
}

static void steer(struct ui *ui, struct rect rect, struct list *list, int count, int rows)
{
    int step = 0;
    if (ui_has_focus(ui, rect) || !ui->focus)
        step = ui_pressed(ui, SDLK_DOWN) - ui_pressed(ui, SDLK_UP) +
               rows * (ui_pressed(ui, SDLK_PAGEDOWN) - ui_pressed(ui, SDLK_PAGEUP)) +
               count * (ui_pressed(ui, SDLK_END) - ui_pressed(ui, SDLK_HOME));
    list->selected = int_clamp(list->selected + step, 0, count - 1);
    if (step)
        list->first = int_clamp(list->first, list->selected - rows + 1, list->selected);
    list->first =
        int_clamp(list->first - (ui_hovers(ui, rect) ? ui->input.wheel * 2 : 0), 0, count - rows);
}

bool ui_list(struct ui *ui, struct rect rect, struct list *list, int count, int row_height,
             draw_row_fn *draw_row, void *context)
{
    int rows = int_max(1, rect.h / row_height);
    bool is_activated = false;
    steer(ui, rect, list, count, rows);
    if (count > rows)
        list->first = scrollbar(ui, cut_right(&rect, BAR_WIDTH, 4), list->first, rows, count);
    for (int i = list->first; i < int_min(count, list->first + rows); i++) {
        struct rect row = cut_top(&rect, row_height - 2, 2);
        if (ui_clicked(ui, row, SDL_BUTTON_LEFT)) {
            is_activated = list->selected == i && ui->input.is_double;
            list->selected = i;
        }
        if (i == list->selected || ui_hovers(ui, row))
            paint_box(ui->cr, row, INK_RAISED, i == list->selected ? INK_GOLD : INK_RAISED);
        draw_row(context, (struct rect){ row.x + GAP, row.y, row.w - 2 * GAP, row.h }, i);
    }
    return is_activated;
}

struct rect ui_tree_row(struct ui *ui, struct rect row, int depth, bool has_children,
                        bool is_unfolded)
{
    cut_left(&row, depth * 16, 0);
    paint_text(ui->cr, cut_left(&row, 16, 0), PLAIN(12, INK_GOLD), "%s",
               !has_children ? ""
               : is_unfolded ? "\u25be"
                             : "\u25b8");
    return row;
}

struct grid {
    struct ui *ui;
    const struct column *columns;
    const struct cell *cells;
    int width, shares, sorted_by;
    int *order;
};

static struct rect cell_of(const struct grid *grid, struct rect row, int column)
{
    int before = 0;
    for (int i = 0; i < column; i++)
        before += grid->columns[i].share;
    return (struct rect){ row.x + row.w * before / grid->shares, row.y,
                          row.w * grid->columns[column].share / grid->shares - GAP, row.h };
}

static void draw_cells(void *context, struct rect row, int index)
{
    const struct grid *grid = context;
    for (int i = 0; i < grid->width; i++) {
        const struct cell *cell = &grid->cells[grid->order[index] * grid->width + i];
        paint_text(grid->ui->cr, cell_of(grid, row, i),
                   PLAIN(13, cell->color ? cell->color : INK_TEXT,
                         grid->columns[i].is_number ? ALIGN_CENTER : ALIGN_LEFT),
                   "%s", cell->text);
    }
}

static int compare_rows(const void *left, const void *right, void *context)
{
    const struct grid *grid = context;
    int column = abs(grid->sorted_by) - 1;
    const struct cell *a = &grid->cells[*(const int *)left * grid->width + column],
                      *b = &grid->cells[*(const int *)right * grid->width + column];
    int order = grid->columns[column].is_number ? (a->order > b->order) - (a->order < b->order)
                                                : g_utf8_collate(a->text, b->text);
    return grid->sorted_by < 0 ? -order : order;
}

bool ui_table(struct ui *ui, struct rect rect, struct table_view *view,
              const struct column *columns, int width, const struct cell *cells, int count)
{
    struct grid grid = { ui, columns, cells, width,
                         .order = arena_array(ui->frame, int, count + 1) };
    for (int i = 0; i < width; i++)
        grid.shares += columns[i].share;
    struct rect titles = cut_top(&rect, 24, 4);
    titles = (struct rect){ titles.x + GAP, titles.y,
                            titles.w - 2 * GAP - (count > rect.h / ROW_HEIGHT ? BAR_WIDTH + 4 : 0),
                            titles.h };
    for (int i = 0; i < width; i++) {
        struct rect title = cell_of(&grid, titles, i);
        int usual = columns[i].is_number ? -(i + 1) : i + 1;
        if (ui_clicked(ui, title, SDL_BUTTON_LEFT))
            view->sorted_by = view->sorted_by == usual ? -usual : usual;
        paint_text(ui->cr, title,
                   PLAIN(12, ui_hovers(ui, title) ? INK_TEXT : INK_DIM,
                         columns[i].is_number ? ALIGN_CENTER : ALIGN_LEFT, true),
                   "%s%s", columns[i].title,
                   abs(view->sorted_by) != i + 1 ? ""
                   : view->sorted_by < 0         ? " \u25be"
                                                 : " \u25b4");
    }
    for (int i = 0; i < count; i++)
        grid.order[i] = i;
    if ((grid.sorted_by = view->sorted_by))
        g_qsort_with_data(grid.order, count, sizeof *grid.order, compare_rows, &grid);
    bool is_activated = ui_list(ui, rect, &view->list, count, ROW_HEIGHT, draw_cells, &grid);
    view->chosen = grid.order[view->list.selected];
    return is_activated;
}

struct rect ui_scroll_begin(struct ui *ui, struct rect rect, struct scroll *scroll)
{
    int lines = ui_hovers(ui, rect) ? -ui->input.wheel * 2 : 0;
    if (scroll->height > rect.h && (ui_has_focus(ui, rect) || !ui->focus))
        lines +=
            ui_pressed(ui, SDLK_DOWN) - ui_pressed(ui, SDLK_UP) +
            rect.h / ROW_HEIGHT * (ui_pressed(ui, SDLK_PAGEDOWN) - ui_pressed(ui, SDLK_PAGEUP));
    scroll->offset = int_clamp(scroll->offset + lines * ROW_HEIGHT, 0, scroll->height - rect.h);
    struct rect room = rect;
    if (scroll->height > rect.h)
        scroll->offset =
            scrollbar(ui, cut_right(&room, BAR_WIDTH, GAP), scroll->offset, rect.h, scroll->height);
    paint_clip(ui->cr, ui->clip = rect);
    return (struct rect){ room.x, room.y - scroll->offset, room.w, ENDLESS };
}

void ui_scroll_end(struct ui *ui, struct rect rect, struct scroll *scroll, struct rect rest)
{
    cairo_restore(ui->cr);
    ui->clip = ui->window;
    int height = rest.y - (rect.y - scroll->offset) - GAP; /* less the gap after its last line */
    if (height != scroll->height)
        ui_redraw(ui);
    scroll->height = height;
}

void ui_paragraph(struct ui *ui, struct rect *rest, struct style style, const char *text)
{
    style.wraps = true;
    if (*text)
        cut_top(rest, paint_text(ui->cr, *rest, style, "%s", text), GAP);
}
