/* Choosing a skirmish: the map, the rules, and who plays which side. */
#include "proto/rules/catalog.h"
#include "renderd/online/online.h"
#include "renderd/screens/choices.h"
#include "renderd/screens/screens.h"
#include "renderd/screens/seats.h"

#include <sodium.h>

enum { NO_LIMIT = 101 };
static const int turn_minutes[] = { 0, 1, 2, 3, 5, 10, 20 };

/* A number that the map sets, unless the player has moved its slider. */
static const struct dial {
    const char *key, *label;
    int usual, least, most, step;
} rule_dials[] = {
    { "turns", N_("Turns"), NO_LIMIT, 5, NO_LIMIT, 1 },
    { "gold", N_("Gold"), 100, 25, 800, 25 },
    { "village_gold", N_("Village gold"), 2, 1, 5, 1 },
    { "experience_modifier", N_("Experience (%)"), 70, 30, 200, 10 },
}, map_dials[] = {
    { "players", N_("Players"), 2, 2, 8, 1 },
    { "map_width", N_("Width"), 40, 20, 100, 2 },
    { "map_height", N_("Height"), 40, 20, 100, 2 },
    { "villages", N_("Villages"), 25, 0, 50, 1 },
    { "iterations", N_("Hills"), 1000, 100, 5000, 100 },
    { "island_size", N_("Sea"), 0, 0, 10, 1 },
};

struct setup {
    struct field search, title, password;
    int timer;
    struct list list;
    struct scroll blurb, choices_scroll;
    const struct wml **found, *shown; /* `found` lasts for a frame */
    struct preview preview;
    bool awaits_preview, wants_preview, is_online;
    struct wml *rules, *generator; /* what the player has changed */
    uint32_t map_seed;
    int tab, fog;
    struct choices choices;
    struct seat seats[MAX_SIDES];
};

void setup_free(struct setup *setup)
{
    if (!setup)
        return;
    text_free(&setup->search.text);
    text_free(&setup->title.text);
    text_free(&setup->password.text);
    preview_free(&setup->preview);
    wml_free(setup->rules);
    wml_free(setup->generator);
    free(setup);
}

static const struct wml *era_of(const struct app *app)
{
    return wml_nth(content_root(app->content), "era", (size_t)app->setup->choices.era);
}

static int seat_count(const struct setup *setup)
{
    return int_min(MAX_SIDES,
                   wml_get_int(setup->generator, "players", catalog_player_count(setup->shown)));
}

static struct wml *request_for(const struct app *app, const char *tag)
{
    const struct setup *setup = app->setup;
    struct wml *request = wml_new(tag), *wishes = wml_add(request, "setup");
    wml_set(wishes, "scenario", wml_get(setup->shown, "id"));
    wml_set_int(wishes, "map_seed", setup->map_seed);
    wml_add_copy(wishes, NULL, setup->generator);
    wml_copy_attrs(wishes, setup->rules, "turns,village_gold,experience_modifier");
    if (wml_get_int(wishes, "turns", 0) == NO_LIMIT)
        wml_set_int(wishes, "turns", -1);
    choices_write(app, &setup->choices, setup->shown, true, wishes);
    if (setup->fog) {
        wml_set_bool(wishes, "fog", setup->fog > 1);
        wml_set_bool(wishes, "shroud", setup->fog > 2);
    }
    for (int i = 0; i < seat_count(setup); i++) {
        struct wml *wish = wml_add(wishes, "side");
        wml_copy_attrs(wish, setup->rules, "gold");
        seat_write(app, &setup->seats[i], era_of(app), wish);
    }
    return request;
}

void setup_take_preview(struct app *app, const struct wml *preview)
{
    if (!app->setup)
        return;
    app->setup->awaits_preview = false;
    if (catalog_is_generated(app->setup->shown))
        preview_show(&app->setup->preview, app->content, preview);
}

static void show_scenario(struct app *app, const struct wml *scenario)
{
    struct setup *setup = app->setup;
    preview_show(&setup->preview, app->content, setup->shown = scenario);
    wml_clear(setup->rules);
    wml_clear(setup->generator);
    setup->wants_preview = catalog_is_generated(scenario);
    for (int seat = 0, side = 0; seat < MAX_SIDES; seat++) {
        while (wml_nth(scenario, "side", (size_t)side) &&
               !catalog_side_is_open(wml_nth(scenario, "side", (size_t)side)))
            side++;
        struct seat before = setup->seats[seat];
        setup->seats[seat] =
            (struct seat){ ++side, seat > 0 && !online_is_in(app), before.faction, before.leader };
    }
}

static void draw_scenario_row(void *context, struct rect row, int index)
{
    struct app *app = context;
    paint_text(app->ui.cr, row, PLAIN(14, INK_TEXT), "%s", tr(app->setup->found[index], "name"));
}

static bool draw_dials(struct ui *ui, struct rect *rest, const struct dial *dials, size_t count,
                       const struct wml *written, struct wml *changed)
{
    bool is_changed = false;
    for (const struct dial *dial = dials; dial < dials + count; dial++) {
        struct rect row = cut_top(rest, 28, 4);
        int value = wml_get_int(changed, dial->key, wml_get_int(written, dial->key, dial->usual));
        value = value < 0 ? NO_LIMIT : int_clamp(value, dial->least, dial->most);
        paint_text(ui->cr, cut_left(&row, 130, GAP), PLAIN(14, INK_TEXT), "%s", _(dial->label));
        paint_text(ui->cr, cut_right(&row, 50, GAP), PLAIN(14, INK_GOLD, ALIGN_RIGHT), "%s",
                   dial->most == NO_LIMIT && value == NO_LIMIT ? "\u221e"
                                                               : ui_format(ui, "%d", value));
        if (ui_slider(ui, row, &value, dial->least, dial->most, dial->step)) {
            wml_set_int(changed, dial->key, value);
            is_changed = true;
        }
    }
    return is_changed;
}

static void draw_rules(struct app *app, struct rect *rest)
{
    struct setup *setup = app->setup;
    struct rect row = cut_top(rest, BUTTON_HEIGHT, GAP);
    int third = (row.w - 2 * GAP) / 3;
    ui_select(
        &app->ui, cut_left(&row, third, GAP), &setup->fog,
        (const char *[]){ _("Fog as the map says"), _("No fog"), _("Fog"), _("Fog and shroud") },
        4);
    select_luck(&app->ui, cut_left(&row, third, GAP), &setup->choices);
    select_modifications(app, row, &setup->choices, "mp");
    draw_dials(&app->ui, rest, rule_dials, COUNT_OF(rule_dials), setup->shown, setup->rules);
}

static void draw_choices(struct app *app, struct rect box)
{
    struct ui *ui = &app->ui;
    struct setup *setup = app->setup;
    int tabs = 3 + catalog_is_generated(setup->shown);
    struct rect header = cut_top(&box, BUTTON_HEIGHT, GAP),
                era = cut_right(&header, int_min(240, header.w * 3 / 10), GAP);
    setup->tab %= tabs;
    ui_tabs(ui, header, &setup->tab,
            (const char *[]){ _("Sides"), _("Teams"), _("Rules"), _("Map") }, tabs);
    select_child(ui, era, &setup->choices.era, content_root(app->content), "era");
    struct rect rest = ui_scroll_begin(ui, box, &setup->choices_scroll);
    for (int i = 0; setup->tab == 0 && i < seat_count(setup); i++)
        seat_draw_army(app, cut_top(&rest, BUTTON_HEIGHT, 6), &setup->seats[i], era_of(app),
                       setup->preview.mirror.board->rules);
    for (int i = 0; setup->tab == 1 && i < seat_count(setup); i++)
        seat_draw_standing(app, cut_top(&rest, BUTTON_HEIGHT, 6), &setup->seats[i],
                           seat_count(setup));
    if (setup->tab == 2)
        draw_rules(app, &rest);
    if (setup->tab == 3)
        setup->wants_preview |= draw_dials(ui, &rest, map_dials, COUNT_OF(map_dials),
                                           wml_child(setup->shown, "generator"), setup->generator);
    ui_scroll_end(ui, box, &setup->choices_scroll, rest);
}

static void draw_map(struct app *app, struct rect box)
{
    struct ui *ui = &app->ui;
    struct setup *setup = app->setup;
    const struct board *board = setup->preview.mirror.board;
    preview_draw(&setup->preview, app, cut_left(&box, int_min(box.w / 2, box.h + 30), 2 * GAP),
                 ALL_SEEING);
    paint_text(ui->cr, cut_top(&box, 26, 0), HEADING(17), "%s", tr(setup->shown, "name"));
    paint_text(ui->cr, cut_top(&box, 22, 4), PLAIN(13, INK_DIM),
               _("%d players, %d \u00d7 %d, %zu villages"), seat_count(setup), board->map.width,
               board->map.height, board->villages.count);
    struct rect row =
        catalog_is_generated(setup->shown) ? cut_bottom(&box, BUTTON_HEIGHT, GAP) : box;
    if (catalog_is_generated(setup->shown) &&
        ui_button(ui, cut_left(&row, 150, 0), BUTTON_PLAIN, SDLK_F5, _("Regenerate"))) {
        setup->map_seed = randombytes_random();
        setup->wants_preview = true;
    }
    struct rect rest = ui_scroll_begin(ui, box, &setup->blurb);
    ui_paragraph(ui, &rest, PROSE(13), tr(setup->shown, "description"));
    ui_scroll_end(ui, box, &setup->blurb, rest);
}

/* What only a game on a server has. */
static void draw_room(struct app *app, struct rect row)
{
    struct ui *ui = &app->ui;
    struct setup *setup = app->setup;
    const char *timers[COUNT_OF(turn_minutes)];
    for (size_t i = 0; i < COUNT_OF(timers); i++)
        timers[i] = i ? ui_format(ui, _("%d min a turn"), turn_minutes[i]) : _("No timer");
    int third = (row.w - 2 * GAP) / 3;
    ui_field(ui, cut_left(&row, third, GAP), &setup->title, _("The game\u2019s name"), false);
    ui_field(ui, cut_left(&row, third, GAP), &setup->password, _("Password"), false);
    ui_select(ui, row, &setup->timer, timers, COUNT_OF(timers));
}

static void begin(struct app *app)
{
    if (!online_is_in(app)) {
        app_open_game(app, request_for(app, "create_game"));
        return;
    }
    struct wml *request = request_for(app, "host_game");
    wml_set(request, "name", text_string(&app->setup->title.text));
    wml_set(request, "password", text_string(&app->setup->password.text));
    wml_set_int(request, "turn_seconds", turn_minutes[app->setup->timer] * 60);
    app_send(app, request);
}

static int find_maps(struct app *app)
{
    struct setup *setup = app->setup;
    int count = 0;
    setup->found = arena_array(app->ui.frame, const struct wml *,
                               wml_count(content_root(app->content), "multiplayer") + 1);
    wml_each (scenario, content_root(app->content), "multiplayer")
        if (catalog_is_offered(scenario) && field_finds(&setup->search, tr(scenario, "name")))
            setup->found[count++] = scenario;
    return count;
}

void setup_screen(struct app *app)
{
    struct ui *ui = &app->ui;
    if (!app->setup)
        app->setup = xmemdup(&(struct setup){ .rules = wml_new("rules"),
                                              .generator = wml_new("generator"),
                                              .map_seed = randombytes_random() },
                             sizeof *app->setup);
    struct setup *setup = app->setup;
    struct rect box =
                    title_dialog(app, 1140, 720, online_is_in(app) ? _("New Game") : _("Skirmish")),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP),
                left = cut_left(&box, int_min(290, box.w * 3 / 10), 2 * GAP);
    ui_field(ui, cut_top(&left, BUTTON_HEIGHT, GAP), &setup->search, _("Search"), true);
    bool starts =
        ui_list(ui, left, &setup->list, find_maps(app), ROW_HEIGHT, draw_scenario_row, app);
    const struct wml *scenario = setup->found[setup->list.selected];
    if (scenario && (setup->shown != scenario || setup->is_online != online_is_in(app)))
        show_scenario(app, scenario);
    if ((setup->is_online = online_is_in(app)))
        draw_room(app, cut_bottom(&box, BUTTON_HEIGHT, GAP));
    if (scenario) {
        draw_map(app, cut_top(&box, box.h * 9 / 20, GAP));
        draw_choices(app, box);
    }
    setup->awaits_preview &= !app->notice.length;
    if (setup->wants_preview && !setup->awaits_preview) {
        app_send(app, request_for(app, "preview_map"));
        setup->awaits_preview = true;
        setup->wants_preview = false;
    }
    if (ui_action(ui, &buttons, look_if(scenario, BUTTON_PRIMARY), SDLK_RETURN,
                  setup->is_online ? _("Create") : _("Play")) ||
        starts)
        begin(app);
    if (ui_action(ui, &buttons, BUTTON_PLAIN, SDLK_ESCAPE, _("Back")))
        app_show(app, setup->is_online ? SCREEN_ONLINE : SCREEN_TITLE);
}
