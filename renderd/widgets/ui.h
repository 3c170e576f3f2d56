/* renderd/widgets/ui.h: widgets that are drawn and asked in one call. A frame sees at most one
 * click or key, so none is lost. */
#pragma once
#include "renderd/widgets/paint.h"

#include <SDL.h>

enum { GAP = 8, BUTTON_HEIGHT = 36 };

struct ui {
    cairo_t *cr;
    struct rect window;
    struct point mouse, drag;
    int click; /* SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT or 0 */
    int wheel;
    bool is_held, with_control;
    SDL_Keycode key;
    char typed[SDL_TEXTINPUTEVENT_TEXT_SIZE];
    int64_t now;       /* milliseconds */
    bool is_blocked;   /* by a dialog that is drawn later */
    bool wants_redraw; /* something moved or changed */
};

bool ui_hovers(const struct ui *ui, struct rect rect);
/* These use the input up. */
bool ui_clicked(struct ui *ui, struct rect rect, int button);
bool ui_pressed(struct ui *ui, SDL_Keycode key);

enum button_look { BUTTON_PLAIN, BUTTON_PRIMARY, BUTTON_DISABLED };
/* `key` may be 0. */
bool ui_button(struct ui *ui, struct rect rect, enum button_look look, SDL_Keycode key,
               const char *label);
/* A value with an arrow on each side. Returns -1, 0 or 1. */
int ui_stepper(struct ui *ui, struct rect rect, const char *label);
void ui_text_field(struct ui *ui, struct rect rect, struct text *text);

struct list {
    int selected, first;
};
/* Calls `draw_row` for the rows in view. Returns true for a click on the row that was selected. */
bool ui_list(struct ui *ui, struct rect rect, struct list *list, int count, int row_height,
             void (*draw_row)(void *context, struct rect row, int index), void *context);
/* Dims the window, draws a titled box in its middle, lets input through again, and returns the
 * inside. */
struct rect ui_dialog(struct ui *ui, int width, int height, const char *title);
