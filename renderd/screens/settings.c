/* The preferences. A change takes effect at once, and is written when the dialog closes. */
#include "proto/base/atom.h"
#include "renderd/screens/screens.h"

struct settings {
    int tab, language;
    struct wml *languages;
    struct field search;
    struct list list;
    enum command found[COMMAND_COUNT];
    bool awaits_key;
};

void settings_free(struct settings *settings)
{
    if (!settings)
        return;
    wml_free(settings->languages);
    text_free(&settings->search.text);
    free(settings);
}

static struct rect labelled(struct ui *ui, struct rect *box, const char *label)
{
    struct rect row = cut_top(box, BUTTON_HEIGHT, 6);
    paint_text(ui->cr, cut_left(&row, row.w * 2 / 5, GAP), PLAIN(14, INK_TEXT), "%s", label);
    return row;
}

static bool percent(struct ui *ui, struct rect *box, const char *label, int *value, int least,
                    int most, int step)
{
    struct rect row = labelled(ui, box, label);
    paint_text(ui->cr, cut_right(&row, 56, GAP), PLAIN(14, INK_GOLD, ALIGN_RIGHT), "%d%%", *value);
    return ui_slider(ui, row, value, least, most, step);
}

static void flag(struct ui *ui, struct rect *box, const char *label, bool *value)
{
    ui_checkbox(ui, cut_top(box, 28, 6), value, label);
}

static void draw_general(struct app *app, struct rect box)
{
    struct ui *ui = &app->ui;
    struct preferences *own = &app->preferences;
    struct settings *settings = app->settings;
    int before = settings->language;
    const char **names = arena_array(ui->frame, const char *, wml_child_count(settings->languages));
    for (size_t i = 0; i < wml_child_count(settings->languages); i++)
        names[i] = i ? wml_get(wml_child_at(settings->languages, i), "name") : _("As the system");
    ui_select(ui, labelled(ui, &box, _("Language")), &settings->language, names,
              (int)wml_child_count(settings->languages));
    if (settings->language != before)
        language_choose(
            own->language = atom(
                wml_get(wml_child_at(settings->languages, (size_t)settings->language), "locale")));
    percent(ui, &box, _("Speed of animations"), &own->speed, 25, 800, 25);
    flag(ui, &box, _("Skip the computer\u2019s moves, and sum them up"), &own->skips_ai_moves);
    flag(ui, &box, _("Ask before ending a turn in which I have done nothing"),
         &own->confirms_end_turn);
    flag(ui, &box, _("The wheel zooms, rather than scrolls"), &own->wheel_zooms);
    flag(ui, &box, _("Scroll at the edge of the window"), &own->edge_scrolls);
}

static void draw_display(struct app *app, struct rect box)
{
    struct ui *ui = &app->ui;
    struct preferences *own = &app->preferences;
    bool follows = !own->scale;
    flag(ui, &box, _("Full screen"), &own->fullscreen);
    flag(ui, &box, _("The interface grows with the window"), &follows);
    own->scale = follows ? 0 : own->scale ? own->scale : (int)(ui->scale * 100);
    if (!follows)
        percent(ui, &box, _("Interface scale"), &own->scale, 75, 300, 25);
    flag(ui, &box, _("Animate the map and standing units"), &own->animates_map);
    flag(ui, &box, _("Show the grid"), &own->grid);
    flag(ui, &box, _("Show ellipses under units"), &own->ellipses);
}

static void draw_sound(struct app *app, struct rect box)
{
    const char *const labels[VOLUME_COUNT] = { _("Music"), _("Effects"), _("Ambience"),
                                               _("Turn bell") };
    flag(&app->ui, &box, _("Mute"), &app->preferences.muted);
    for (int i = 0; i < (int)VOLUME_COUNT; i++)
        percent(&app->ui, &box, labels[i], &app->preferences.volumes[i], 0, 100, 5);
    if (app->audio.device == DEVICE_ABSENT)
        ui_paragraph(&app->ui, &box, PLAIN(13, INK_DIM), _("There is no sound device."));
}

static void draw_key_row(void *context, struct rect row, int index)
{
    struct app *app = context;
    enum command command = app->settings->found[index];
    bool is_asked = app->settings->awaits_key && index == app->settings->list.selected;
    paint_text(app->ui.cr, row, PLAIN(14, INK_TEXT), "%s", _(commands[command].label));
    paint_text(app->ui.cr, row, PLAIN(13, INK_GOLD, ALIGN_RIGHT), "%s",
               is_asked ? _("Press a key\u2026") : chord_name(app->preferences.keys[command]).text);
}

/* Another command that had the key loses it. */
static void bind_key(struct app *app)
{
    SDL_Keycode key = app->ui.input.key, *keys = app->preferences.keys;
    if (!ui_pressed(&app->ui, key))
        return;
    app->settings->awaits_key = false;
    if (key == SDLK_ESCAPE)
        return;
    for (enum command other = 0; other < COMMAND_COUNT; other++)
        keys[other] = keys[other] == key ? 0 : keys[other];
    keys[app->settings->found[app->settings->list.selected]] = key;
}

static void draw_keys(struct app *app, struct rect box)
{
    struct ui *ui = &app->ui;
    struct settings *settings = app->settings;
    struct rect row = cut_top(&box, BUTTON_HEIGHT, GAP),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP);
    if (settings->awaits_key)
        bind_key(app);
    ui_field(ui, row, &settings->search, _("Search"), !settings->awaits_key);
    int count = 0;
    for (enum command command = 0; command < COMMAND_COUNT; command++)
        if (field_finds(&settings->search, _(commands[command].label)) ||
            field_finds(&settings->search, chord_name(app->preferences.keys[command]).text))
            settings->found[count++] = command;
    bool rebinds = ui_list(ui, box, &settings->list, count, ROW_HEIGHT, draw_key_row, app);
    if (ui_action(ui, &buttons, look_if(count, BUTTON_PLAIN), SDLK_RETURN, _("Change")) ||
        rebinds) {
        settings->awaits_key = true;
        ui->focus = 0;
    }
    if (ui_action(ui, &buttons, look_if(count, BUTTON_PLAIN), 0, _("Clear")))
        app->preferences.keys[settings->found[settings->list.selected]] = 0;
    bool resets = ui_action(ui, &buttons, BUTTON_PLAIN, 0, _("Reset All"));
    for (enum command command = 0; resets && command < COMMAND_COUNT; command++)
        app->preferences.keys[command] = commands[command].usual_key;
}

static struct settings *settings_new(const struct app *app)
{
    struct settings *settings = xcalloc(1, sizeof *settings);
    wml_add(settings->languages = wml_new("languages"), "locale");
    language_list(app->content, settings->languages);
    for (size_t i = 0; i < wml_child_count(settings->languages); i++)
        if (string_equal(wml_get(wml_child_at(settings->languages, i), "locale"),
                         app->preferences.language))
            settings->language = (int)i;
    return settings;
}

void settings_screen(struct app *app)
{
    static void (*const pages[])(struct app *, struct rect) = { draw_general, draw_display,
                                                                draw_sound, draw_keys };
    struct ui *ui = &app->ui;
    struct settings *settings = app->settings = app->settings ? app->settings : settings_new(app);
    struct rect box = ui_dialog(ui, 660, 540, _("Preferences")),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP);
    if (ui_tabs(ui, cut_top(&box, BUTTON_HEIGHT, 2 * GAP), &settings->tab,
                (const char *[]){ _("General"), _("Display"), _("Sound"), _("Hotkeys") },
                COUNT_OF(pages)))
        settings->awaits_key = false;
    pages[settings->tab](app, box);
    if (!ui_action(ui, &buttons, BUTTON_PRIMARY, SDLK_ESCAPE, _("Close")))
        return;
    app_keep_preferences(app);
    app_overlay(app, OVERLAY_NONE);
    settings_free(settings);
    app->settings = NULL;
}
