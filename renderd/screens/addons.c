/* The add-on manager. */
#include "proto/base/log.h"
#include "proto/wire/messages.h"
#include "proto/wml/parse.h"
#include "renderd/screens/errand.h"
#include "renderd/screens/screens.h"

enum { A_PAGE = 50, TYPING_MILLISECONDS = 250, POLL_MILLISECONDS = 50 };

struct addons {
    struct field search, server;
    struct errand errand;
    bool is_changing;    /* the errand installs or removes, rather than searches */
    int64_t searches_at; /* on the clock; 0 if the list is up to date */
    struct wml *found;   /* the [addon]s, and what is [installed] */
    struct text status;
    struct list list;
    struct scroll blurb;
    int kind, page;
};

static const char *const types[] = { "",       "campaign", "era", "map_pack", "scenario_mp",
                                     "mod_mp", "media",    "" };
enum { ONLY_INSTALLED = COUNT_OF(types) - 1 };

void addons_free(struct addons *addons)
{
    if (!addons)
        return;
    errand_free(&addons->errand);
    text_free(&addons->search.text);
    text_free(&addons->server.text);
    text_free(&addons->status);
    wml_free(addons->found);
    free(addons);
}

static void run(struct app *app, const char *verb, const char *subject)
{
    struct addons *addons = app->addons_screen;
    struct error err;
    const char *words[12] = { verb }, **word = words + 1;
    if (subject)
        *word++ = subject;
    if (!(addons->is_changing = !string_equal(verb, "search"))) {
        const char *more[] = { "--wml", "--type", types[addons->kind], "--skip",
                               ui_format(&app->ui, "%d", addons->page * A_PAGE) };
        word = mempcpy(word, more, sizeof more);
    }
    if (addons->server.text.length) {
        *word++ = "--server";
        *word = addons->server.text.data;
    }
    if (!errand_start(&addons->errand, &app->options, words, &err))
        app_notify(app, "%s", err.text);
}

static const char *last_line(struct ui *ui, const struct text *text)
{
    struct string_list lines = string_split(ui->frame, text_string(text), '\n', 0);
    const char *line = lines.count ? lines.items[lines.count - 1] : "",
               *cause = strstr(line, "error: ");
    return cause ? cause + strlen("error: ") : line;
}

static void take_result(struct app *app)
{
    struct addons *addons = app->addons_screen;
    struct errand *errand = &addons->errand;
    struct error err;
    if (!addons->is_changing) {
        wml_free(addons->found);
        addons->found = wml_parse(text_slice(&errand->output), "the list", &err);
        if (!addons->server.text.length)
            field_set(&addons->server, wml_get(addons->found, "server"));
        text_truncate(&addons->status, 0);
        text_add(&addons->status, errand->succeeded ? "" : last_line(&app->ui, &errand->remarks));
        log_info("add-ons found: %zu", wml_count(addons->found, "addon"));
        return;
    }
    log_info("notice: %s", last_line(&app->ui, &errand->output));
    app->defines = NULL; /* so that what has come can be played at once */
    if (!app_use_content(app, SKIRMISH_DEFINES, "*", &err) || !errand->succeeded)
        app_notify(app, "%s", errand->succeeded ? err.text : last_line(&app->ui, &errand->remarks));
    addons->searches_at = 1;
}

static const struct wml *listed(const struct addons *addons)
{
    return addons->kind == ONLY_INSTALLED ? wml_child(addons->found, "installed") : addons->found;
}

static const struct wml *installed(const struct addons *addons, const struct wml *addon)
{
    return wml_child_with(wml_child(addons->found, "installed"), "addon", "name",
                          wml_get(addon, "name"));
}

static void draw_icon(struct app *app, struct rect box, const struct wml *addon)
{
    const struct image *icon = images_find(&app->images, wml_get(addon, "icon"));
    if (icon)
        image_draw_fitted(app->ui.cr, icon, box, 1);
    else
        paint_text(app->ui.cr, box, PLAIN(box.h / 2, INK_EDGE, ALIGN_CENTER), "\u2b22");
}

static void draw_row(void *context, struct rect row, int index)
{
    struct app *app = context;
    const struct wml *addon = wml_nth(listed(app->addons_screen), "addon", (size_t)index),
                     *own = installed(app->addons_screen, addon);
    bool is_newer = wml_get_bool(addon, "is_newer", false);
    draw_icon(app, cut_left(&row, row.h, GAP), addon);
    paint_text(app->ui.cr, cut_right(&row, own ? 90 : 0, 0),
               PLAIN(12, is_newer ? INK_GOLD : INK_GOOD, ALIGN_RIGHT), "%s",
               !own                                 ? ""
               : wml_get_bool(own, "is_own", false) ? _("Your own")
               : is_newer                           ? _("Update")
                                                    : _("Installed"));
    paint_text(app->ui.cr, cut_top(&row, row.h / 2 + 3, 0), PLAIN(14, INK_TEXT), "%s",
               wml_get_or(addon, "title", wml_get(addon, "name")));
    paint_text(app->ui.cr, cut_top(&row, 16, 0), PLAIN(12, INK_DIM), "%s  %s",
               wml_get(addon, "version"), wml_get(addon, "author"));
}

static void draw_details(struct app *app, struct rect box, const struct wml *addon)
{
    struct ui *ui = &app->ui;
    struct rect heading = cut_top(&box, 72, GAP);
    draw_icon(app, cut_left(&heading, 72, GAP), addon);
    paint_text(ui->cr, cut_top(&heading, 30, 0), HEADING(17), "%s",
               wml_get_or(addon, "title", wml_get(addon, "name")));
    paint_text(ui->cr, cut_top(&heading, 20, 0), PLAIN(13, INK_DIM), "%s  %s",
               wml_get(addon, "type"), wml_get(addon, "tags"));
    if (wml_has(addon, "downloads"))
        paint_text(ui->cr, cut_top(&heading, 20, 0), PLAIN(13, INK_DIM),
                   _("%.1f MB, downloads: %d"), wml_get_double(addon, "size", 0) / (1 << 20),
                   wml_get_int(addon, "downloads", 0));
    struct rect rest = ui_scroll_begin(ui, box, &app->addons_screen->blurb);
    if (*wml_get(addon, "dependencies"))
        ui_paragraph(ui, &rest, PLAIN(13, INK_GOLD),
                     ui_format(ui, _("Comes with: %s"), wml_get(addon, "dependencies")));
    ui_paragraph(ui, &rest, PLAIN(14, INK_TEXT), wml_get(addon, "description"));
    ui_scroll_end(ui, box, &app->addons_screen->blurb, rest);
}

static void draw_filters(struct app *app, struct rect row)
{
    struct ui *ui = &app->ui;
    struct addons *addons = app->addons_screen;
    const char *const kinds[COUNT_OF(types)] = { _("All"),       _("Campaigns"), _("Eras"),
                                                 _("Map packs"), _("Scenarios"), _("Modifications"),
                                                 _("Resources"), _("Installed") };
    int third = (row.w - 2 * GAP) / 3, before = addons->kind;
    bool changes = ui_field(ui, cut_left(&row, third, GAP), &addons->search, _("Search"), true);
    ui_select(ui, cut_left(&row, 150, GAP), &addons->kind, kinds, COUNT_OF(kinds));
    if (ui_button(ui, cut_right(&row, 96, GAP), BUTTON_PLAIN, SDLK_F5, _("Connect")) || changes ||
        before != addons->kind) {
        addons->searches_at = ui->now + (changes ? TYPING_MILLISECONDS : 0);
        addons->page = 0;
        addons->list = (struct list){ 0 };
    }
    ui_field(ui, row, &addons->server, _("The server\u2019s invitation"), false);
}

static void draw_buttons(struct app *app, struct rect buttons, const struct wml *addon,
                         bool is_activated)
{
    struct ui *ui = &app->ui;
    struct addons *addons = app->addons_screen;
    const struct wml *own = installed(addons, addon);
    const char *name = wml_get(addon, "name");
    bool is_idle = !addons->errand.child && *name != '-',
         is_newer = wml_get_bool(addon, "is_newer", false),
         may_install = is_idle && addon && (!own || is_newer);
    if (ui_action(ui, &buttons, look_if(may_install, BUTTON_PRIMARY), SDLK_RETURN,
                  is_newer ? _("Update") : _("Install")) ||
        (is_activated && may_install))
        run(app, "install", name);
    if (ui_action(ui, &buttons,
                  look_if(is_idle && own && !wml_get_bool(own, "is_own", false), BUTTON_PLAIN),
                  CTRL | SDLK_d, _("Remove")))
        run(app, "remove", name);
    if (ui_action(ui, &buttons, look_if(is_idle, BUTTON_PLAIN), CTRL | SDLK_a, _("Update All")))
        run(app, "update", NULL);
    if (ui_action(ui, &buttons, BUTTON_PLAIN, SDLK_ESCAPE, _("Back"))) {
        errand_free(&addons->errand);
        addons->searches_at = 1;
        app_show(app, SCREEN_TITLE);
    }
    int turn =
        ui_button(ui, cut_left(&buttons, 40, 4), look_if(addons->page, BUTTON_PLAIN), 0, "\u2039")
            ? -1
            : 0;
    turn +=
        ui_button(ui, cut_left(&buttons, 40, 0),
                  look_if(wml_count(addons->found, "addon") == A_PAGE, BUTTON_PLAIN), 0, "\u203a");
    addons->page += turn;
    addons->searches_at = turn ? 1 : addons->searches_at;
}

void addons_screen(struct app *app)
{
    struct ui *ui = &app->ui;
    if (!app->addons_screen)
        app->addons_screen =
            xmemdup(&(struct addons){ .searches_at = 1 }, sizeof *app->addons_screen);
    struct addons *addons = app->addons_screen;
    if (errand_attend(&addons->errand))
        take_result(app);
    if (addons->searches_at && ui->now >= addons->searches_at &&
        !(addons->errand.child && addons->is_changing)) {
        addons->searches_at = 0;
        run(app, "search",
            ui_format(ui, " %s", text_string(&addons->search.text))); /* never an option */
    }
    struct rect box = title_dialog(app, 1140, 720, _("Add-ons")),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, 4);
    bool is_changing = addons->errand.child && addons->is_changing;
    paint_text(ui->cr, cut_bottom(&box, 24, 4), PLAIN(13, is_changing ? INK_GOLD : INK_BAD), "%s",
               is_changing ? ui_format(ui, "%s\u2026", last_line(ui, &addons->errand.remarks))
                           : text_string(&addons->status));
    draw_filters(app, cut_top(&box, BUTTON_HEIGHT, GAP));
    int count = (int)wml_count(listed(addons), "addon");
    bool is_activated =
        ui_list(ui, cut_left(&box, box.w / 2, 2 * GAP), &addons->list, count, 54, draw_row, app);
    const struct wml *addon =
        count ? wml_nth(listed(addons), "addon", (size_t)addons->list.selected) : NULL;
    if (addon)
        draw_details(app, box, addon);
    draw_buttons(app, buttons, addon, is_activated);
    if (addons->errand.child || addons->searches_at)
        ui_redraw_at(ui, ui->now + POLL_MILLISECONDS);
}
