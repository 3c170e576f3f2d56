/* A line of text that the player types. It is never read as markup. */
#include "renderd/widgets/ui.h"

#include <glib.h>

enum { MAX_BYTES = 1000 };

void field_set(struct field *field, const char *text)
{
    text_truncate(&field->text, 0);
    text_add(&field->text, text);
    field->tail = 0;
}

bool field_finds(const struct field *field, const char *text)
{
    if (!field->text.length)
        return true;
    char *wanted = g_utf8_casefold(field->text.data, -1), *valid = g_utf8_make_valid(text, -1),
         *folded = g_utf8_casefold(valid, -1);
    bool is_found = strstr(folded, wanted);
    g_free(wanted);
    g_free(valid);
    g_free(folded);
    return is_found;
}

/* Puts `inserted` in place of the bytes from `from` up to `to`, and the cursor after it. */
static void splice(struct field *field, size_t from, size_t to, const char *inserted)
{
    char *tail = xstrdup(text_string(&field->text) + to),
         *valid = g_utf8_make_valid(inserted, (gssize)strcspn(inserted, "\r\n"));
    text_truncate(&field->text, from);
    if (from + strlen(valid) + strlen(tail) <= MAX_BYTES)
        text_add(&field->text, valid);
    text_add(&field->text, tail);
    field->tail = strlen(tail);
    g_free(valid);
    free(tail);
}

static bool edit(struct ui *ui, struct field *field)
{
    const char *text = text_string(&field->text);
    size_t length = field->text.length, cursor = length - field->tail;
    size_t before = cursor ? (size_t)(g_utf8_prev_char(text + cursor) - text) : 0,
           after = field->tail ? (size_t)(g_utf8_next_char(text + cursor) - text) : length;
    field->tail = length - (ui_pressed(ui, SDLK_LEFT)    ? before
                            : ui_pressed(ui, SDLK_RIGHT) ? after
                            : ui_pressed(ui, SDLK_HOME)  ? 0
                            : ui_pressed(ui, SDLK_END)   ? length
                                                         : cursor);
    if (*ui->input.typed) {
        splice(field, cursor, cursor, ui->input.typed);
    } else if (ui_pressed(ui, SDLK_BACKSPACE)) {
        splice(field, before, cursor, "");
    } else if (ui_pressed(ui, SDLK_DELETE)) {
        splice(field, cursor, after, "");
    } else if (ui_pressed(ui, CTRL | SDLK_u) || ui_pressed(ui, CTRL | SDLK_BACKSPACE)) {
        splice(field, 0, cursor, "");
    } else if (ui_pressed(ui, CTRL | SDLK_v)) {
        char *pasted = SDL_GetClipboardText();
        splice(field, cursor, cursor, g_strdelimit(pasted, "\r\n", ' '));
        SDL_free(pasted);
    } else {
        return false;
    }
    *ui->input.typed = '\0';
    ui_redraw(ui);
    return true;
}

bool ui_field(struct ui *ui, struct rect rect, struct field *field, const char *hint, bool is_eager)
{
    if (ui_clicked(ui, rect, SDL_BUTTON_LEFT))
        ui->focus = ui->focusable + 1;
    bool is_active =
        ui_has_focus(ui, rect) || (is_eager && !ui->focus && !ui->is_blocked && !ui->is_typing);
    bool changes = is_active && edit(ui, field);
    ui->is_typing |= is_active;
    paint_box(ui->cr, rect, INK_NIGHT, is_active ? INK_GOLD : INK_EDGE);
    const char *text = field->is_secret ? memset(arena_strdup(ui->frame, text_string(&field->text)),
                                                 '*', field->text.length)
                                        : text_string(&field->text),
               *head = ui_format(ui, "%.*s", (int)(field->text.length - field->tail), text);
    const char *composing = is_active ? ui->composing : "";
    struct style style = PLAIN(14, INK_TEXT);
    struct rect inside = { rect.x + GAP, rect.y, rect.w - 2 * GAP, rect.h };
    int start = text_size(style, INT16_MAX, head).x,
        cursor = start + text_size(style, INT16_MAX, composing).x,
        left = inside.x - int_max(0, cursor - inside.w);
    paint_clip(ui->cr, rect_inset(rect, 3));
    if (*text || *composing)
        paint_text(ui->cr, (struct rect){ left, rect.y, INT16_MAX, rect.h }, style, "%s%s%s", head,
                   composing, text + strlen(head));
    else
        paint_text(ui->cr, inside, PLAIN(14, INK_DIM), " %s", hint);
    if (is_active) {
        paint_fill(ui->cr, (struct rect){ left + start, rect.y + rect.h - GAP, cursor - start, 1 },
                   INK_TEXT, 1);
        paint_fill(ui->cr, (struct rect){ left + cursor, rect.y + 7, 1, rect.h - 14 }, INK_GOLD, 1);
        SDL_SetTextInputRect(&(SDL_Rect){ (int)((left + cursor) * ui->scale),
                                          (int)(rect.y * ui->scale), 1,
                                          (int)(rect.h * ui->scale) });
    }
    cairo_restore(ui->cr);
    return changes;
}
