/* A game's seats, before it begins and while it is played. */
#include "proto/base/atom.h"
#include "renderd/board/colors.h"
#include "renderd/online/online.h"
#include "renderd/screens/seats.h"

static bool rules(const struct app *app)
{
    return wml_get_bool(app->online->self, "operator", false) ||
           string_equal(wml_get(app->online->room, "host"), online_name(app));
}

static void change(struct app *app, const struct wml *seat, const char *key, const char *value)
{
    struct wml *request = wml_new("set_seat");
    wml_copy_attrs(request, seat, "side");
    wml_set(request, key, value);
    if (string_equal(key, "ai_algorithm"))
        wml_set(request, "controller", "ai");
    if (string_equal(key, "player") && !*value &&
        !string_equal(wml_get(seat, "controller"), "human"))
        wml_set(request, "controller", "human");
    app_send(app, request);
}

/* A drop-down whose choice is the server's to make: it sends the wish, and shows what comes back.
 */
struct picker {
    const char **labels, **values;
    int count;
};

static struct picker picker_new(struct ui *ui, size_t most)
{
    return (struct picker){ arena_array(ui->frame, const char *, most),
                            arena_array(ui->frame, const char *, most) };
}

static void offer(struct picker *picker, const char *label, const char *value)
{
    picker->labels[picker->count] = label;
    picker->values[picker->count++] = value;
}

/* Returns the value that has just been chosen, or NULL. `chosen` has to last between frames. */
static const char *pick(struct ui *ui, struct rect rect, const struct picker *picker, int *chosen,
                        const char *present, bool may_change)
{
    int before = *chosen = string_index(present, picker->values, (size_t)picker->count, 0);
    if (may_change)
        ui_select(ui, rect, chosen, picker->labels, picker->count);
    else
        paint_text(ui->cr, rect_inset(rect, GAP), PLAIN(14, INK_TEXT), "%s",
                   picker->labels[*chosen]);
    return *chosen == before ? NULL : picker->values[*chosen];
}

static void draw_holder(struct app *app, struct rect rect, const struct wml *seat, int *chosen,
                        bool is_playing)
{
    const struct wml *room = app->online->room;
    const char *player = wml_get(seat, "player"), *controller = wml_get(seat, "controller");
    bool is_human = string_equal(controller, "human"),
         is_own = string_equal(player, online_name(app));
    struct picker picker = picker_new(&app->ui, wml_count(room, "member") + COMPUTER_COUNT + 3);
    if (*player && !wml_child_with(room, "member", "name", player))
        offer(&picker, ui_format(&app->ui, _("%s (away)"), player), player);
    if (!is_playing)
        offer(&picker, _("Free seat"), "");
    wml_each (member, room, "member")
        offer(&picker, wml_get(member, "name"), wml_get(member, "name"));
    const char *algorithm = wml_get(seat, "ai_algorithm");
    for (int i = 0; i < COMPUTER_COUNT; i++) /* a game under way has its AIs already */
        if (!is_playing || string_equal(computer_at(i).algorithm, algorithm))
            offer(&picker, computer_at(i).label,
                  ui_format(&app->ui, "/ai:%s", computer_at(i).algorithm));
    if (!is_playing || string_equal(controller, "null"))
        offer(&picker, _("Empty"), "/null");
    const char *value =
        pick(&app->ui, rect, &picker, chosen,
             is_human                         ? player
             : string_equal(controller, "ai") ? ui_format(&app->ui, "/ai:%s", algorithm)
                                              : "/null",
             rules(app) || is_own || (is_human && !*player));
    if (value && string_starts_with(value, "/ai:"))
        change(app, seat, "ai_algorithm", value + strlen("/ai:"));
    else if (value)
        change(app, seat, *value == '/' ? "controller" : "player", value + (*value == '/'));
}

static void draw_army(struct app *app, struct rect row, const struct wml *seat, int *chosen)
{
    struct ui *ui = &app->ui;
    const struct wml *root = content_root(app->content), *room = app->online->room,
                     *era = wml_child_with(root, "era", "id",
                                           wml_get_or(wml_child(room, "setup"), "era",
                                                      wml_get(wml_child(root, "era"), "id"))),
                     *faction =
                         wml_child_with(era, "multiplayer_side", "id", wml_get(seat, "faction"));
    struct picker factions = picker_new(ui, wml_count(era, "multiplayer_side") + 1),
                  leaders = picker_new(ui, list_count(wml_get(faction, "leader")) + 1),
                  teams = picker_new(ui, wml_count(room, "seat") + 1);
    offer(&factions, _("Random"), "");
    wml_each (side, era, "multiplayer_side")
        if (!wml_get_bool(side, "random_faction", false))
            offer(&factions, tr(side, "name"), wml_get(side, "id"));
    offer(&leaders, _("Any leader"), "");
    list_each (id, wml_get(faction, "leader")) {
        const struct unit_type *type =
            unit_type_find(app->online->preview.mirror.board->rules, atom_of_slice(id));
        offer(&leaders, type ? translated(type->name) : atom_of_slice(id), atom_of_slice(id));
    }
    offer(&teams, _("Team"), "");
    while ((size_t)teams.count <= wml_count(room, "seat"))
        offer(&teams, ui_format(ui, _("Team %d"), teams.count),
              ui_format(ui, "Team %d", teams.count));
    const struct picker *pickers[] = { &factions, &leaders, &teams };
    static const char *const keys[] = { "faction", "leader", "team_name" };
    int width = (row.w - 2 * GAP) / 3;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const char *value =
            pick(ui, cut_left(&row, width, GAP), pickers[i], &chosen[i], wml_get(seat, keys[i]),
                 rules(app) || string_equal(wml_get(seat, "player"), online_name(app)));
        if (value)
            change(app, seat, keys[i], value);
    }
}

void room_draw_seats(struct app *app, struct rect box, bool is_playing)
{
    struct ui *ui = &app->ui;
    struct online *online = app->online;
    struct rect rest = ui_scroll_begin(ui, box, &online->seats);
    wml_each (seat, online->room, "seat") {
        int side = int_clamp(wml_get_int(seat, "side", 0), 0, MAX_SIDES),
            *chosen = online->chosen[side];
        struct rect row = cut_top(&rest, BUTTON_HEIGHT, 6), badge = cut_left(&row, row.h, GAP);
        paint_box(ui->cr, badge, INK_NIGHT, side_rgb(&app->images, NULL, side));
        paint_text(ui->cr, badge, PLAIN(14, INK_TEXT, ALIGN_CENTER, true), "%d", side);
        draw_holder(app, is_playing ? row : cut_left(&row, row.w / 4, GAP), seat, chosen,
                    is_playing);
        if (!is_playing)
            draw_army(app, row, seat, chosen + 1);
    }
    const char *observers = "";
    wml_each (member, online->room, "member")
        if (!wml_child_with(online->room, "seat", "player", wml_get(member, "name")))
            observers =
                ui_format(ui, "%s%s%s", observers, *observers ? ", " : "", wml_get(member, "name"));
    if (*observers)
        ui_paragraph(ui, &rest, PLAIN(13, INK_DIM), ui_format(ui, _("Observing: %s"), observers));
    ui_scroll_end(ui, box, &online->seats, rest);
}

void room_screen(struct app *app)
{
    struct ui *ui = &app->ui;
    struct online *online = app->online;
    const struct wml *scenario =
        wml_child_with(content_root(app->content), "multiplayer", "id",
                       wml_get(wml_child(online->room, "setup"), "scenario"));
    if (scenario != online->previewed || !online->preview.mirror.board)
        preview_show(&online->preview, app->content, online->previewed = scenario);
    struct rect box = title_dialog(app, 1140, 720, _("Room")),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP),
                map = cut_right(&box, int_min(260, box.w / 4), 2 * GAP);
    chat_draw(app, cut_bottom(&box, box.h / 3, GAP));
    paint_text(ui->cr, cut_top(&box, 28, GAP), PLAIN(16, INK_TEXT, .bold = true), "%s",
               wml_get(online->room, "name"));
    room_draw_seats(app, box, false);
    preview_draw(&online->preview, app, cut_top(&map, map.w, GAP), ALL_SEEING);
    ui_paragraph(ui, &map, HEADING(15), tr(scenario, "name"));
    int seconds = wml_get_int(online->room, "turn_seconds", 0);
    ui_paragraph(ui, &map, PLAIN(13, INK_DIM),
                 seconds ? ui_format(ui, _("%d:%02d for each turn"), seconds / 60, seconds % 60)
                         : _("No timer"));
    bool is_waiting = string_equal(wml_get(online->room, "state"), "waiting");
    if (ui_action(ui, &buttons, look_if(rules(app) && is_waiting, BUTTON_PRIMARY),
                  CTRL | SDLK_RETURN,
                  !is_waiting  ? _("Loading")
                  : rules(app) ? _("Start")
                               : _("Waiting for the Host")))
        app_send(app, wml_new("start_game"));
    if (ui_action(ui, &buttons, BUTTON_PLAIN, SDLK_ESCAPE, _("Leave")))
        online_to_lobby(app);
}
