/* Choosing a skirmish: the map, the era, and who plays which side. */
#include "proto/base/atom.h"
#include "proto/rules/catalog.h"
#include "proto/wire/mirror.h"
#include "renderd/app.h"
#include "renderd/board/minimap.h"

struct setup {
    struct VEC(const struct wml *) scenarios;
    struct list list;
    int shown; /* the scenario that `preview` and `seats` are for */
    struct mirror preview;
    int era, fog, luck;
    struct seat {
        int controller, faction;
    } seats[MAX_SIDES];
};

static const char *const controllers[] = { "human", "ai", "null" }, *const controller_labels[] = {
    "Human", "Computer", "Empty"
};
static const char *const luck_labels[] = { "Ordinary dice", "Reduced luck" };
static const char *const fog_labels[] = { "Fog: as the map says", "No fog", "Fog",
                                          "Fog and shroud" };

static struct setup *setup_new(const struct content *content)
{
    struct setup *setup = xcalloc(1, sizeof *setup);
    wml_each (scenario, content_root(content), "multiplayer")
        if (catalog_is_offered(scenario))
            vec_push(&setup->scenarios, scenario);
    setup->shown = -1;
    return setup;
}

void setup_free(struct setup *setup)
{
    if (!setup)
        return;
    vec_free(&setup->scenarios);
    mirror_free(&setup->preview);
    free(setup);
}

static void show_scenario(struct app *app, const struct wml *scenario)
{
    struct setup *setup = app->setup;
    struct text text = { 0 };
    struct map map = { 0 };
    struct error ignored; /* starting the game reports it */
    mirror_free(&setup->preview);
    setup->preview = mirror_new(content_root(app->content));
    if (content_read_map(app->content, scenario, &text, &ignored) &&
        map_parse(&map, setup->preview.board->rules, text_string(&text), &ignored))
        board_set_map(setup->preview.board, &map);
    text_free(&text);
    for (int i = 0; i < MAX_SIDES; i++)
        setup->seats[i].controller = i > 0;
    setup->shown = setup->list.selected;
}

static void draw_scenario_row(void *context, struct rect row, int index)
{
    struct app *app = context;
    paint_text(app->ui.cr, row, (struct style){ 14, INK_TEXT }, "%s",
               wml_get(app->setup->scenarios.items[index], "name"));
}

static void step(struct ui *ui, struct rect rect, int *choice, size_t count, const char *label)
{
    *choice = (*choice + ui_stepper(ui, rect, label) + (int)count) % int_max(1, (int)count);
}

static void draw_seat(struct app *app, struct rect row, int number, struct seat *seat,
                      const struct wml *era)
{
    struct ui *ui = &app->ui;
    const struct wml *faction = wml_nth(era, "multiplayer_side", (size_t)seat->faction);
    paint_box(ui->cr, rect_inset(cut_left(&row, row.h, 0), 6), side_rgb(&app->images, NULL, number),
              INK_NIGHT);
    paint_text(ui->cr, cut_left(&row, 64, GAP), (struct style){ 14, INK_TEXT }, "Side %d", number);
    step(ui, cut_left(&row, 160, GAP), &seat->controller, COUNT_OF(controllers),
         controller_labels[seat->controller]);
    step(ui, cut_left(&row, 220, GAP), &seat->faction, wml_count(era, "multiplayer_side"),
         wml_get(faction, "name"));
    list_each (id, wml_get(faction, "recruit")) {
        const struct unit_type *type =
            unit_type_find(app->setup->preview.board->rules, atom_of_slice(id));
        struct rect place = cut_left(&row, row.h, 0);
        if (type && row.w >= 0)
            image_draw_centered(ui->cr, type_sprite(&app->images, NULL, type, number),
                                place.x + place.w / 2.0, place.y + place.h / 2.0, 0.5, 1);
    }
}

/* Draws the sides that players can take, and writes what is chosen for them into `wishes`. */
static void draw_seats(struct app *app, struct rect box, const struct wml *scenario,
                       const struct wml *era, struct wml *wishes)
{
    int number = 0, seated = 0,
        height =
            int_clamp(box.h / int_max(1, catalog_player_count(scenario)) - 4, 18, BUTTON_HEIGHT);
    wml_each (side, scenario, "side") {
        if (++number > MAX_SIDES || !catalog_side_is_open(side))
            continue;
        struct seat *seat = &app->setup->seats[seated++];
        draw_seat(app, cut_top(&box, height, 4), number, seat, era);
        struct wml *wish = wml_add(wishes, "side");
        const struct wml *faction = wml_nth(era, "multiplayer_side", (size_t)seat->faction);
        wml_set_int(wish, "side", number);
        wml_set(wish, "controller", controllers[seat->controller]);
        if (seat->faction || !wml_get_bool(faction, "random_faction", false))
            wml_set(wish, "faction", wml_get(faction, "id"));
    }
}

static void draw_preview(struct app *app, struct rect box, const struct wml *scenario)
{
    cairo_t *cr = app->ui.cr;
    const struct board *board = app->setup->preview.board;
    struct rect picture = cut_left(&box, box.h + 40, 2 * GAP);
    paint_box(cr, picture, INK_NIGHT, INK_EDGE);
    if (board->map.tiles)
        minimap_draw(&(struct stage){ cr, &app->images, board }, rect_inset(picture, 4));
    paint_text(cr, cut_top(&box, 28, 0),
               (struct style){ 18, INK_TEXT, .bold = true, .serif = true }, "%s",
               wml_get(scenario, "name"));
    paint_text(cr, cut_top(&box, 22, GAP), (struct style){ 13, INK_DIM },
               "%d players, %d \u00d7 %d, %zu villages", catalog_player_count(scenario),
               board->map.width, board->map.height, board->villages.count);
    cairo_save(cr);
    cairo_rectangle(cr, box.x, box.y, box.w, box.h);
    cairo_clip(cr);
    paint_text(cr, box, (struct style){ 13, INK_TEXT, .wraps = true, .is_markup = true }, "%s",
               wml_get(scenario, "description"));
    cairo_restore(cr);
}

static struct wml *draw_choices(struct app *app, struct rect box, const struct wml *scenario)
{
    struct setup *setup = app->setup;
    const struct wml *root = content_root(app->content),
                     *era = wml_nth(root, "era", (size_t)setup->era);
    struct wml *request = wml_new("create_game"), *wishes = wml_add(request, "setup");
    draw_preview(app, cut_top(&box, box.h * 2 / 5, 2 * GAP), scenario);
    struct rect options = cut_top(&box, BUTTON_HEIGHT, 2 * GAP);
    step(&app->ui, cut_left(&options, 268, GAP), &setup->era, wml_count(root, "era"),
         wml_get(era, "name"));
    step(&app->ui, cut_left(&options, 220, GAP), &setup->fog, COUNT_OF(fog_labels),
         fog_labels[setup->fog]);
    step(&app->ui, cut_left(&options, int_min(options.w, 180), GAP), &setup->luck,
         COUNT_OF(luck_labels), luck_labels[setup->luck]);
    wml_set(wishes, "random_mode", setup->luck ? "biased" : "");
    draw_seats(app, box, scenario, era, wishes);
    wml_set(wishes, "scenario", wml_get(scenario, "id"));
    wml_set(wishes, "era", wml_get(era, "id"));
    wml_set(wishes, "addons", atom_list_add(content_addon_of(scenario), content_addon_of(era)));
    if (setup->fog) {
        wml_set_bool(wishes, "fog", setup->fog > 1);
        wml_set_bool(wishes, "shroud", setup->fog > 2);
    }
    return request;
}

void setup_screen(struct app *app)
{
    struct ui *ui = &app->ui;
    struct error err;
    if (!app->setup && !app_load_content(app, "*", &err))
        app_notify(app, "%s", err.text);
    struct setup *setup = app->setup = app->setup ? app->setup : setup_new(app->content);
    struct rect box = title_dialog(app, 1140, 720, "Skirmish"),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP);
    ui_list(ui, cut_left(&box, 290, 2 * GAP), &setup->list, (int)setup->scenarios.count, 30,
            draw_scenario_row, app);
    const struct wml *scenario =
        setup->scenarios.count ? setup->scenarios.items[setup->list.selected] : NULL;
    if (scenario && setup->shown != setup->list.selected)
        show_scenario(app, scenario);
    struct wml *request = scenario ? draw_choices(app, box, scenario) : NULL;
    if (ui_button(ui, cut_right(&buttons, 180, GAP), scenario ? BUTTON_PRIMARY : BUTTON_DISABLED,
                  SDLK_RETURN, "Start"))
        app_send(app, request);
    else
        wml_free(request);
    if (ui_button(ui, cut_left(&buttons, 120, GAP), BUTTON_PLAIN, SDLK_ESCAPE, "Back"))
        app->screen = SCREEN_TITLE;
}
