/* A scenario's own dialog. The match describes its widgets; what the player does goes back to it.
 */
#include "renderd/board/colors.h"
#include "renderd/play/play.h"

enum { WIDEST_TEXT = 520, INDENT = 18, CARD_WIDTH = 260, CARD_HEIGHT = 330, CANCEL = -2 };

/* What a widget remembers between frames. They are counted in the order in which they are drawn. */
struct memo {
    struct scroll scroll;
    struct field field;
    int number, value; /* the former of a text field, once it has been filled */
};

struct custom {
    struct wml *dialog;
    struct VEC(struct memo *) memos;
    size_t drawn;
    bool has_list;
};

void custom_dialog_close(struct play *play)
{
    if (!play->custom)
        return;
    vec_each (memo, &play->custom->memos) {
        text_free(&(*memo)->field.text);
        free(*memo);
    }
    vec_free(&play->custom->memos);
    wml_free(play->custom->dialog);
    free(play->custom);
    play->custom = NULL;
}

void custom_dialog_show(struct play *play, const struct wml *dialog)
{
    play->custom = play->custom ? play->custom : xcalloc(1, sizeof *play->custom);
    wml_free(play->custom->dialog);
    play->custom->dialog = wml_copy(dialog);
    vec_each (memo, &play->custom->memos)
        (*memo)->number = 0;
}

static struct memo *next_memo(struct custom *custom)
{
    if (custom->drawn == custom->memos.count)
        vec_push(&custom->memos, xcalloc(1, sizeof(struct memo)));
    return custom->memos.items[custom->drawn++];
}

/* With no widget, `value` closes the dialog. */
static void act(struct play *play, const struct wml *widget, int value)
{
    if (!play->awaits_player || !wml_child(play->cue, "dialog"))
        return;
    struct wml *answer = wml_new("dialog");
    wml_set(answer, "widget", wml_get(widget, "number"));
    wml_set_int(answer, "value", value);
    vec_each (memo, &play->custom->memos) {
        struct wml *typed = (*memo)->number ? wml_add(answer, "typed") : NULL;
        if (typed) {
            wml_set_int(typed, "widget", (*memo)->number);
            wml_set(typed, "text", text_string(&(*memo)->field.text));
        }
    }
    timeline_answer(play, answer);
}

static bool is_kind(const struct wml *widget, const char *kinds)
{
    return list_contains(kinds, wml_get(widget, "kind"));
}

static struct style style_of(const struct wml *widget)
{
    const char *name = wml_get(widget, "style");
    struct style style = string_equal(name, "title")
                             ? HEADING(20)
                             : PLAIN(string_ends_with(name, "small") ? 12 : 14,
                                     string_starts_with(name, "gold") ? INK_GOLD : INK_TEXT);
    style.wraps = true;
    style.is_markup = wml_get_bool(widget, "markup", false);
    return style;
}

static int padding_of(const struct wml *widget)
{
    return int_clamp(wml_get_int(widget, "padding", 0), 0, 40);
}

static int indent_of(const struct wml *item)
{
    return int_clamp(wml_get_int(item, "depth", 0), 0, 20) * INDENT +
           (wml_has(item, "unfolded") ? 16 : 0);
}

static int width_of(struct play *play, const struct wml *widget);

/* Each column's width. Any difference from `room`, if that is given, goes to the wide ones. */
static int *columns_of(struct play *play, const struct wml *grid, int room, int *total)
{
    size_t count = 0;
    wml_each (row, grid, "row")
        count = wml_child_count(row) > count ? wml_child_count(row) : count;
    int *widths = arena_array(play->app->ui.frame, int, count + 1);
    int64_t weights = 0;
    *total = 0;
    for (size_t i = 0; i < count; i++) {
        wml_each (row, grid, "row")
            widths[i] = int_max(widths[i], width_of(play, wml_child_at(row, i)) +
                                               2 * padding_of(wml_child_at(row, i)));
        *total = int_min(INT16_MAX, *total + widths[i]);
        weights += (int64_t)widths[i] * widths[i] + 1;
    }
    for (size_t i = 0; room && i < count; i++)
        widths[i] = int_max(
            0, widths[i] + (int)((room - *total) * ((int64_t)widths[i] * widths[i] + 1) / weights));
    return widths;
}

static int width_of(struct play *play, const struct wml *widget)
{
    int width = int_clamp(wml_get_int(widget, "width", 0), 0, INT16_MAX), total;
    if (is_kind(widget, "label"))
        return text_size(style_of(widget), WIDEST_TEXT, tr(widget, "label")).x +
               (wml_has(widget, "scrolls") ? 3 * GAP : 1);
    if (is_kind(widget, "button,toggle"))
        return int_max(is_kind(widget, "button") && *wml_get(widget, "label") ? 96 : 32,
                       text_size(PLAIN(14, 0, .bold = true), WIDEST_TEXT, tr(widget, "label")).x +
                           4 * GAP);
    if (is_kind(widget, "image"))
        return *wml_get(widget, "label")
                   ? images_get(&play->app->images, wml_get(widget, "label"))->width
                   : 0;
    if (is_kind(widget, "text,slider,choice,progress,unit"))
        return CARD_WIDTH;
    wml_each (item, widget, "item")
        width = int_max(width, width_of(play, item) + indent_of(item) + 4 * GAP);
    columns_of(play, widget, 0, &total);
    return int_max(width, total);
}

static int height_of(struct play *play, const struct wml *widget, int width);

static int row_height(struct play *play, const struct wml *row, const int *widths)
{
    int height = 0;
    wml_each_child (cell, row)
        height = int_max(height, height_of(play, cell, *widths++ - 2 * padding_of(cell)) +
                                     2 * padding_of(cell));
    return height;
}

static int height_of(struct play *play, const struct wml *widget, int width)
{
    int height = int_clamp(wml_get_int(widget, "height", 0), 0, INT16_MAX), total;
    if (is_kind(widget, "image"))
        return *wml_get(widget, "label")
                   ? images_get(&play->app->images, wml_get(widget, "label"))->height
                   : 0;
    if (is_kind(widget, "button,toggle,text,slider,choice,progress,unit"))
        return is_kind(widget, "unit") ? CARD_HEIGHT : BUTTON_HEIGHT;
    if (is_kind(widget, "label"))
        height = text_size(style_of(widget), width, tr(widget, "label")).y;
    wml_each (item, widget, "item")
        height += height_of(play, item, width - indent_of(item) - 4 * GAP) + GAP;
    const int *widths = columns_of(play, widget, int_max(1, width), &total);
    wml_each (row, widget, "row")
        height += row_height(play, row, widths);
    return is_kind(widget, "list") || wml_has(widget, "scrolls")
               ? int_min(height, play->app->ui.window.h - 190)
               : height;
}

static void draw_widget(struct play *play, const struct wml *widget, struct rect rect);

static void draw_rows(struct play *play, const struct wml *grid, struct rect *rest)
{
    int total;
    const int *widths = columns_of(play, grid, int_max(1, rest->w), &total);
    wml_each (row, grid, "row") {
        struct rect line = cut_top(rest, row_height(play, row, widths), 0);
        const int *width = widths;
        wml_each_child (cell, row) {
            struct rect place = rect_inset(cut_left(&line, *width++, 0), padding_of(cell));
            const char *align = wml_get(cell, "align");
            int spare =
                string_equal(align, "fill") ? 0 : int_max(0, place.w - width_of(play, cell));
            place = (struct rect){ place.x + (*align == 'l'   ? 0
                                              : *align == 'r' ? spare
                                                              : spare / 2),
                                   place.y, place.w - spare, place.h };
            int slack =
                is_kind(cell, "list") || wml_has(cell, "scrolls") || place.h > 4 * ROW_HEIGHT
                    ? 0
                    : place.h - height_of(play, cell, place.w);
            draw_widget(play, cell,
                        (struct rect){ place.x, place.y + slack / 2, place.w, place.h - slack });
        }
    }
}

static void step_through(struct play *play, const struct wml *list)
{
    struct ui *ui = &play->app->ui;
    int step = play->custom->has_list ? 0 : ui_pressed(ui, SDLK_DOWN) - ui_pressed(ui, SDLK_UP);
    play->custom->has_list = true;
    for (size_t i = 0; step && i < wml_child_count(list); i++) {
        const struct wml *next = wml_child_at(list, i + (size_t)step);
        while (wml_has(next, "is_heading"))
            next = wml_child_at(list, i + (size_t)(step += step > 0 ? 1 : -1));
        if (next && wml_get_bool(wml_child_at(list, i), "selected", false))
            act(play, next, 0);
        step = step > 0 ? 1 : -1;
    }
}

static void draw_items(struct play *play, const struct wml *list, struct rect *rest)
{
    struct ui *ui = &play->app->ui;
    wml_each (item, list, "item") {
        struct rect row = cut_top(
                        rest, height_of(play, item, rest->w - indent_of(item) - 2 * GAP) + GAP - 2,
                        2),
                    inside = { row.x + GAP, row.y + 3, row.w - 2 * GAP, row.h };
        bool is_selected = wml_get_bool(item, "selected", false);
        if (is_selected || (ui_hovers(ui, row) && wml_has(item, "number")))
            paint_box(ui->cr, row, INK_RAISED, is_selected ? INK_GOLD : INK_RAISED);
        cut_left(&inside, indent_of(item), 0);
        if (wml_has(item, "unfolded"))
            ui_tree_row(ui, (struct rect){ inside.x - 16, row.y, 16, row.h }, 0, true,
                        wml_get_bool(item, "unfolded", false));
        draw_rows(play, item, &inside);
        if (ui_clicked(ui, row, SDL_BUTTON_LEFT))
            act(play, item, is_selected && ui->input.is_double);
    }
}

static void draw_scrolled(struct play *play, const struct wml *widget, struct rect rect)
{
    struct ui *ui = &play->app->ui;
    struct memo *memo = next_memo(play->custom);
    if (is_kind(widget, "list"))
        step_through(play, widget);
    struct rect outer = ui->clip, rest = ui_scroll_begin(ui, rect, &memo->scroll);
    if (is_kind(widget, "label"))
        ui_paragraph(ui, &rest, style_of(widget), tr(widget, "label"));
    draw_items(play, widget, &rest);
    draw_rows(play, widget, &rest);
    ui_scroll_end(ui, rect, &memo->scroll, rest);
    ui->clip = outer;
}

static void draw_choice(struct play *play, const struct wml *widget, struct rect rect)
{
    struct memo *memo = next_memo(play->custom);
    const char **labels = arena_array(play->app->ui.frame, const char *, wml_child_count(widget));
    int count = 0;
    wml_each (option, widget, "option")
        labels[count++] = tr(option, "label");
    memo->value = wml_get_int(widget, "value", 1) - 1;
    if (ui_select(&play->app->ui, rect, &memo->value, labels, count) && wml_has(widget, "number"))
        act(play, widget, memo->value + 1);
}

static void draw_control(struct play *play, const struct wml *widget, struct rect rect)
{
    struct ui *ui = &play->app->ui;
    bool is_enabled = wml_has(widget, "number"),
         is_default = wml_get_bool(widget, "is_default", false),
         is_on = wml_get_bool(widget, "value", false);
    int value = wml_get_int(widget, "value", 0);
    if (is_kind(widget, "text")) {
        struct memo *memo = next_memo(play->custom);
        if (!memo->number)
            field_set(&memo->field, wml_get(widget, "value"));
        memo->number = wml_get_int(widget, "number", 0);
        ui_field(ui, rect, &memo->field, "", is_enabled);
        return;
    }
    if (is_kind(widget, "slider"))
        paint_text(ui->cr, cut_right(&rect, 44, GAP), PLAIN(14, INK_GOLD, ALIGN_RIGHT), "%d",
                   value);
    bool is_used =
        is_kind(widget, "button")
            ? ui_button(ui, rect, look_if(is_enabled, is_default ? BUTTON_PRIMARY : BUTTON_PLAIN),
                        is_default ? SDLK_RETURN : 0,
                        *wml_get(widget, "label") ? tr(widget, "label") : "?")
        : is_kind(widget, "toggle") ? ui_checkbox(ui, rect, &is_on, tr(widget, "label"))
                                    : ui_slider(ui, rect, &value, wml_get_int(widget, "least", 0),
                                                wml_get_int(widget, "most", 100),
                                                int_max(1, wml_get_int(widget, "step", 1)));
    if (is_used && is_enabled)
        act(play, widget, value);
}

static void draw_widget(struct play *play, const struct wml *widget, struct rect rect)
{
    struct app *app = play->app;
    struct board *board = play->mirror.board;
    const struct unit_type *type = unit_type_find(board->rules, wml_get(widget, "type"));
    ui_tooltip(&app->ui, rect, tr(widget, "tooltip"));
    if (is_kind(widget, "list") || wml_has(widget, "scrolls")) {
        draw_scrolled(play, widget, rect);
    } else if (is_kind(widget, "label")) {
        paint_text(app->ui.cr, rect, style_of(widget), "%s", tr(widget, "label"));
    } else if (is_kind(widget, "image")) {
        image_draw_fitted(app->ui.cr, images_get(&app->images, wml_get(widget, "label")), rect, 1);
    } else if (is_kind(widget, "progress")) {
        paint_gauge(app->ui.cr, rect_inset(rect, GAP), wml_get_int(widget, "value", 0), 100,
                    INK_GOLD);
    } else if (is_kind(widget, "choice")) {
        draw_choice(play, widget, rect);
    } else if (is_kind(widget, "button,toggle,text,slider")) {
        draw_control(play, widget, rect);
    } else if (type) {
        struct unit *unit = unit_new_of_type(board, type, int_max(1, board->current_side), NULL);
        unit_card_draw(app, board, rect, unit);
        unit_free(unit);
    } else {
        draw_rows(play, widget, &rect);
    }
}

void custom_dialog_draw(struct play *play)
{
    struct ui *ui = &play->app->ui;
    const struct wml *root = wml_child(play->custom->dialog, "widget");
    int width = int_min(width_of(play, root), ui->window.w - 6 * GAP);
    play->custom->drawn = 0;
    play->custom->has_list = false;
    struct rect box = ui_dialog(ui, width + 4 * GAP, height_of(play, root, width) + 4 * GAP, "");
    draw_scrolled(play, root, box);
    if (ui_pressed(ui, SDLK_ESCAPE))
        act(play, NULL, CANCEL);
    if (ui_pressed(ui, SDLK_RETURN))
        act(play, NULL, 0);
}
