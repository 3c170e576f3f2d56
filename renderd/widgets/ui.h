/* renderd/widgets/ui.h: widgets that are drawn and asked in one call. A frame sees at most one
 * click or key, so none is lost. Sizes are in points, which the interface scale turns into pixels.
 * Tab moves the focus through the widgets in the order in which they are drawn. */
#pragma once
#include "proto/base/strings.h"
#include "proto/base/text.h"
#include "proto/base/vec.h"
#include "renderd/widgets/paint.h"

#include <SDL.h>

enum { GAP = 8, BUTTON_HEIGHT = 34, ROW_HEIGHT = 30 };
/* A chord is a key code with any of these. */
enum { CTRL = 1 << 27, ALT = 1 << 28, SHIFT = 1 << 29 };

/* What has happened since the last frame. */
struct input {
    struct point drag; /* with the middle button, in pixels */
    int click;         /* SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT or 0 */
    bool is_double;
    int wheel;
    SDL_Keycode key;
    char typed[SDL_TEXTINPUTEVENT_TEXT_SIZE];
};

struct menu_item {
    char *label, *key;
    int value;
    bool is_disabled, ends_group;
};

struct list {
    int selected, first;
};

struct ui {
    cairo_t *cr;
    struct arena *frame; /* emptied before each */
    struct rect window;
    double scale;
    int64_t now, redraw_at; /* milliseconds */

    struct input input;
    struct point pointer, mouse; /* in pixels, and in points */
    struct point held_at;
    int64_t moved_at;
    bool is_held, swallows_text;
    char composing[SDL_TEXTEDITINGEVENT_TEXT_SIZE]; /* what an input method has not settled yet */

    bool is_blocked; /* by a dialog that is drawn later */
    struct rect clip;
    int focus, focusable; /* from 1; no widget has the focus at 0 */
    bool is_typing;
    uint64_t scene;
    const char *tooltip;
    struct menu {
        const void *owner; /* NULL if none is open */
        struct rect anchor;
        struct VEC(struct menu_item) items;
        struct list list;
        struct input input;
        bool is_answered;
    } menu;
};

/* ---- Frames and input (ui.c) ---- */

void ui_begin(struct ui *ui);
void ui_end(struct ui *ui);
void ui_free(struct ui *ui);
/* Asks for another frame: at once, or no later than that. */
void ui_redraw(struct ui *ui);
void ui_redraw_at(struct ui *ui, int64_t time);
/* These last for the frame. */
const char *ui_format(struct ui *ui, const char *format, ...) PRINTF_LIKE(2, 3);
const char *ui_escaped(struct ui *ui, const char *text); /* for markup */

bool ui_hovers(const struct ui *ui, struct rect rect);
/* These use the input up. */
bool ui_clicked(struct ui *ui, struct rect rect, int button);
bool ui_pressed(struct ui *ui, SDL_Keycode key);
/* Counts a widget among those that Tab visits, and outlines it if it has the focus. */
bool ui_has_focus(struct ui *ui, struct rect rect);
/* `text` is markup. */
void ui_tooltip(struct ui *ui, struct rect rect, const char *text);
/* Says what is being shown. When that changes, the focus starts over. */
void ui_scene(struct ui *ui, const char *name);
/* Dims the window, draws a titled box in its middle, and returns the inside. */
struct rect ui_dialog(struct ui *ui, int width, int height, const char *title);

/* ---- Controls (controls.c) ---- */

enum button_look { BUTTON_PLAIN, BUTTON_PRIMARY, BUTTON_DISABLED };

static inline enum button_look look_if(bool is_enabled, enum button_look look)
{
    return is_enabled ? look : BUTTON_DISABLED;
}

/* `key` may be 0. */
bool ui_button(struct ui *ui, struct rect rect, enum button_look look, SDL_Keycode key,
               const char *label);
/* The same, cut off the right of a row of buttons, as wide as its label needs. */
bool ui_action(struct ui *ui, struct rect *row, enum button_look look, SDL_Keycode key,
               const char *label);
/* These return whether the value changed. */
bool ui_checkbox(struct ui *ui, struct rect rect, bool *value, const char *label);
bool ui_slider(struct ui *ui, struct rect rect, int *value, int least, int most, int step);
bool ui_tabs(struct ui *ui, struct rect rect, int *chosen, const char *const *labels, int count);
bool ui_select(struct ui *ui, struct rect rect, int *chosen, const char *const *labels, int count);

/* ---- Text fields (field.c) ---- */

struct field {
    struct text text;
    size_t tail; /* the bytes after the cursor */
    bool is_secret;
};

/* It takes the keyboard if it has the focus or, with `is_eager`, if nothing has. */
bool ui_field(struct ui *ui, struct rect rect, struct field *field, const char *hint,
              bool is_eager);
void field_set(struct field *field, const char *text);
/* Whether the text holds what was typed, whatever its case. */
bool field_finds(const struct field *field, const char *text);

/* ---- Menus (menu.c) ---- */

/* Opens an empty menu below or above `anchor`. It takes all input until it closes. */
void ui_menu_open(struct ui *ui, const void *owner, struct rect anchor);
void ui_menu_add(struct ui *ui, int value, const char *label, const char *key, bool is_enabled);
void ui_menu_part(struct ui *ui);
/* Whether one of that owner's items has just been chosen. */
bool ui_menu_chosen(struct ui *ui, const void *owner, int *value);
void ui_menu_draw(struct ui *ui);
void ui_menu_close(struct ui *ui);

/* ---- Lists, tables, trees and scrolling (lists.c) ---- */

typedef void draw_row_fn(void *context, struct rect row, int index);

/* Calls `draw_row` for the rows in view. Returns true for a double click. The arrow keys go to the
 * list that has the focus, or else to the first. */
bool ui_list(struct ui *ui, struct rect rect, struct list *list, int count, int row_height,
             draw_row_fn *draw_row, void *context);
/* Indents a row of a list as a tree's, with a mark if it has children. Returns the rest of it. */
struct rect ui_tree_row(struct ui *ui, struct rect row, int depth, bool has_children,
                        bool is_unfolded);

struct column {
    const char *title;
    int share; /* of the width */
    bool is_number;
};

struct cell {
    const char *text;
    double order;   /* in a column of numbers */
    uint32_t color; /* 0 for the usual */
};

struct table_view {
    struct list list;
    int sorted_by; /* a column from 1, negative for descending; 0 for the rows' own order */
    int chosen;    /* the selected row, in that own order */
};

/* `cells` holds `count` rows. A click on a title sorts by it. Returns true for a double click. */
bool ui_table(struct ui *ui, struct rect rect, struct table_view *view,
              const struct column *columns, int width, const struct cell *cells, int count);

struct scroll {
    int offset, height;
};

/* Returns the room to cut from, which is very tall. Hand what is left of it to ui_scroll_end. */
struct rect ui_scroll_begin(struct ui *ui, struct rect rect, struct scroll *scroll);
void ui_scroll_end(struct ui *ui, struct rect rect, struct scroll *scroll, struct rect rest);
/* Wrapped text, cut off the top of `rest`. */
void ui_paragraph(struct ui *ui, struct rect *rest, struct style style, const char *text);
