/* What people say. It is only ever drawn as plain text. */
#include "renderd/online/online.h"

void chat_say(struct app *app, const char *line, bool to_team)
{
    struct ui *ui = &app->ui;
    const char *verb =
                   *line == '/' ? ui_format(ui, "%.*s", (int)strcspn(line + 1, " "), line + 1) : "",
               *rest = line + strcspn(line, " ");
    rest += strspn(rest, " ");
    const char *name = ui_format(ui, "%.*s", (int)strcspn(rest, " "), rest);
    bool whispers = list_contains("msg,w,whisper", verb);
    if (*line == '/' && !whispers && !list_contains("kick,mute,unmute,ban,unban", verb)) {
        app_notify(app, "%s",
                   _("The commands are /msg NAME TEXT and, for operators, /kick, /mute, /unmute, "
                     "/ban and /unban NAME."));
        return;
    }
    struct wml *request = wml_new(*verb && !whispers ? "moderate" : "say");
    if (wml_is(request, "moderate")) {
        wml_set(request, "action", verb);
        wml_set(request, "name", name);
    } else {
        wml_set_slice(request, "text", slice_trim(slice_of(whispers ? rest + strlen(name) : line)));
        wml_set(request, whispers ? "to" : "team", whispers ? name : to_team ? "yes" : "no");
    }
    app_send(app, request);
}

const char *chat_format(struct app *app, const struct wml *said)
{
    const char *from = wml_get(said, "from"), *text = wml_get(said, "text");
    return wml_has(said, "to")
               ? ui_format(&app->ui, _("%s whispers to %s: %s"), from, wml_get(said, "to"), text)
           : string_equal(wml_get(said, "scope"), "team")
               ? ui_format(&app->ui, _("%s, to the team: %s"), from, text)
               : ui_format(&app->ui, "%s: %s", from, text);
}

void chat_draw(struct app *app, struct rect box)
{
    struct ui *ui = &app->ui;
    struct online *online = app->online;
    ui_field(ui, cut_bottom(&box, BUTTON_HEIGHT, 4), &online->line,
             _("Say something, or /msg NAME to whisper"), true);
    if (online->line.text.length && ui_pressed(ui, SDLK_RETURN)) {
        chat_say(app, online->line.text.data, false);
        field_set(&online->line, "");
    }
    paint_box(ui->cr, box, INK_NIGHT, INK_EDGE);
    paint_clip(ui->cr, box = rect_inset(box, 6));
    for (size_t i = wml_child_count(online->chat); i-- > 0 && box.h > 0;) {
        const struct wml *said = wml_child_at(online->chat, i);
        const char *line = chat_format(app, said);
        struct style style =
            PLAIN(13, wml_has(said, "to") ? INK_EXPERIENCE : INK_TEXT, .wraps = true);
        int height = text_size(style, box.w, line).y;
        paint_text(ui->cr, (struct rect){ box.x, box.y + box.h - height, box.w, height }, style,
                   "%s", line);
        box.h -= height + 3;
    }
    cairo_restore(ui->cr);
}
