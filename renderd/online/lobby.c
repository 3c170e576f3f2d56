/* A server's games and people. */
#include "proto/base/files.h"
#include "proto/wire/bundle.h"
#include "renderd/online/online.h"

static const char *map_name(struct app *app, const struct wml *room)
{
    const struct wml *scenario = wml_child(room, "scenario");
    const char *id = wml_get(wml_child(room, "setup"), "scenario");
    scenario =
        scenario ? scenario : wml_child_with(content_root(app->content), "multiplayer", "id", id);
    return scenario ? tr(scenario, "name") : id;
}

static const char *players_of(struct app *app, const struct wml *room, int *open)
{
    const char *names = "";
    wml_each (seat, room, "seat") {
        *open += string_equal(wml_get(seat, "controller"), "human") && !*wml_get(seat, "player");
        if (*wml_get(seat, "player"))
            names =
                ui_format(&app->ui, "%s%s%s", names, *names ? ", " : "", wml_get(seat, "player"));
    }
    return names;
}

static bool holds_seat(const struct app *app, const struct wml *room)
{
    return wml_child_with(room, "seat", "player", online_name(app));
}

static const struct wml *draw_games(struct app *app, struct rect box, const struct wml *rooms,
                                    bool *is_activated)
{
    struct ui *ui = &app->ui;
    const struct column columns[] = {
        { _("Game"), 26 }, { _("Map"), 24 }, { _("Players"), 26 }, { _("State"), 24 }
    };
    int count = (int)wml_count(rooms, "room");
    struct cell *cells = arena_array(ui->frame, struct cell, (size_t)count * COUNT_OF(columns) + 1),
                *cell = cells;
    wml_each (room, rooms, "room") {
        int open = 0;
        *cell++ = (struct cell){ wml_get(room, "name") };
        *cell++ = (struct cell){ map_name(app, room) };
        *cell++ = (struct cell){ players_of(app, room, &open) };
        const char *state = rooms == app->online->replays ? _("Finished")
                            : holds_seat(app, room)       ? _("Your seat is held")
                            : !string_equal(wml_get(room, "state"), "waiting")
                                ? _("Under way")
                                : ui_format(ui, _("Free seats: %d"), open);
        *cell++ = (struct cell){ wml_get_bool(room, "password", false)
                                     ? ui_format(ui, _("%s, locked"), state)
                                     : state,
                                 .color = holds_seat(app, room) ? INK_GOLD
                                          : open                ? INK_GOOD
                                                                : INK_DIM };
    }
    *is_activated =
        ui_table(ui, box, &app->online->games, columns, COUNT_OF(columns), cells, count);
    if (!count)
        paint_text(ui->cr, box, PLAIN(14, INK_DIM, ALIGN_CENTER), "%s", _("No games yet."));
    return count ? wml_nth(rooms, "room", (size_t)app->online->games.chosen) : NULL;
}

static void draw_people(struct app *app, struct rect box)
{
    struct ui *ui = &app->ui;
    paint_text(ui->cr, cut_top(&box, BUTTON_HEIGHT, 0), PLAIN(13, INK_DIM, .bold = true),
               _("People here: %zu"), wml_count(app->online->lobby, "person"));
    struct rect rest = ui_scroll_begin(ui, box, &app->online->people);
    wml_each (person, app->online->lobby, "person") {
        struct rect row = cut_top(&rest, 22, 0);
        if (row.y + row.h < box.y || row.y > box.y + box.h)
            continue;
        paint_text(ui->cr, row, PLAIN(12, INK_DIM, ALIGN_RIGHT), "%s",
                   wml_get_bool(person, "operator", false) ? _("operator")
                   : wml_get_bool(person, "guest", false)  ? _("guest")
                                                           : wml_get(person, "rating"));
        paint_text(ui->cr, row, PLAIN(13, INK_TEXT), "%s", wml_get(person, "name"));
    }
    ui_scroll_end(ui, box, &app->online->people, rest);
}

/* Asks for what is still lacking, or else joins. `wanted` is the room, with what has been chosen.
 */
static void go_on_joining(struct app *app)
{
    struct wml *wanted = app->online->wanted, *own = wml_new("addon");
    struct error err;
    wml_unset(wanted, "lacks");
    wml_each (addon, wanted, "addon") {
        bool exists = file_exists(folders_addon(&app->folders, wml_get(addon, "name")));
        if (exists && bundle_read(&app->folders, wml_get(addon, "name"), false, own, &err) &&
            wml_equal(own, addon))
            continue;
        if (exists)
            app_notify(app,
                       _("This game uses another version of the add-on %s than yours. Move yours "
                         "out of data/add-ons to be offered the server\u2019s."),
                       wml_get(addon, "name"));
        else
            wml_set(wanted, "lacks", wml_get(addon, "name"));
        wml_free(own);
        return;
    }
    wml_free(own);
    if (wml_get_bool(wanted, "is_locked", false))
        return;
    struct wml *request = wml_new("join_game");
    wml_set(request, "room", wml_get(wanted, "id"));
    wml_copy_attrs(request, wanted, "password,observe");
    app_send(app, request);
}

static void join(struct app *app, const struct wml *room, bool observes)
{
    struct online *online = app->online;
    wml_free(online->wanted);
    online->wanted = wml_copy(room);
    wml_set_bool(online->wanted, "is_locked",
                 wml_get_bool(room, "password", false) && !holds_seat(app, room));
    wml_set_bool(online->wanted, "observe", observes);
    wml_unset(online->wanted, "password");
    go_on_joining(app);
}

void lobby_take_addon(struct app *app, const struct wml *bundle)
{
    struct error err;
    const struct wml *named =
        wml_child_with(app->online->wanted, "addon", "name", wml_get(bundle, "name"));
    if (!named || !wml_has(app->online->wanted, "is_fetching"))
        return;
    wml_unset(app->online->wanted, "is_fetching");
    if (!bundle_install(&app->folders, bundle, wml_get(named, "hash"), &err)) {
        app_notify(app, _("The add-on was not installed: %s"), err.text);
        return;
    }
    app->defines = NULL; /* so that it is loaded */
    app_show(app, SCREEN_ONLINE);
    go_on_joining(app);
}

static void draw_obstacle(struct app *app)
{
    struct ui *ui = &app->ui;
    struct online *online = app->online;
    const char *lacks = wml_get(online->wanted, "lacks");
    struct rect box = ui_dialog(ui, 520, 180, *lacks ? _("Add-on Needed") : _("Password")),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP);
    if (*lacks)
        ui_paragraph(
            ui, &box, PLAIN(14, INK_TEXT),
            ui_format(ui, _("This game uses the add-on %s. Install it from this server?"), lacks));
    else
        ui_field(ui, cut_top(&box, BUTTON_HEIGHT, 0), &online->password, "", true);
    bool accepts =
        ui_action(ui, &buttons, BUTTON_PRIMARY, SDLK_RETURN, *lacks ? _("Install") : _("OK"));
    if (accepts && *lacks) {
        struct wml *request = wml_new("fetch_addon");
        wml_set(request, "room", wml_get(online->wanted, "id"));
        wml_set(request, "name", lacks);
        app_send(app, request);
        wml_set_bool(online->wanted, "is_fetching", true);
        wml_unset(online->wanted, "lacks");
    } else if (accepts) {
        wml_set(online->wanted, "password", text_string(&online->password.text));
        wml_unset(online->wanted, "is_locked");
        field_set(&online->password, "");
        go_on_joining(app);
    } else if (ui_action(ui, &buttons, BUTTON_PLAIN, SDLK_ESCAPE, _("Cancel"))) {
        wml_clear(online->wanted);
    }
}

static void watch(struct app *app, const struct wml *room)
{
    struct wml *request = wml_new("watch_replay");
    wml_copy_attrs(request, room, "game");
    app_open_game(app, request);
}

static void draw_buttons(struct app *app, struct rect buttons, const struct wml *room,
                         bool is_activated)
{
    struct ui *ui = &app->ui;
    struct online *online = app->online;
    bool is_waiting = string_equal(wml_get(room, "state"), "waiting");
    if (ui_action(ui, &buttons, look_if(room, BUTTON_PRIMARY), SDLK_RETURN,
                  online->tab                                    ? _("Watch Replay")
                  : !room || is_waiting || holds_seat(app, room) ? _("Join")
                                                                 : _("Observe")) ||
        is_activated)
        online->tab ? watch(app, room) : join(app, room, false);
    if (!online->tab && ui_action(ui, &buttons, look_if(room, BUTTON_PLAIN), CTRL | SDLK_r,
                                  is_waiting ? _("Observe") : _("History")))
        is_waiting ? join(app, room, true) : watch(app, room);
    if (ui_action(ui, &buttons, BUTTON_PLAIN, CTRL | SDLK_n, _("New Game")))
        app_show(app, SCREEN_SETUP);
    if (ui_action(ui, &buttons, BUTTON_PLAIN, CTRL | SDLK_k,
                  online->is_queued ? _("Stop Waiting") : _("Quick Match")))
        app_send(app, wml_new((online->is_queued ^= true) ? "quick_match" : "leave_game"));
    if (ui_button(ui, cut_left(&buttons, 96, GAP), BUTTON_PLAIN, SDLK_ESCAPE, _("Leave")))
        app_show(app, SCREEN_TITLE);
}

void lobby_screen(struct app *app)
{
    struct ui *ui = &app->ui;
    struct online *online = app->online;
    bool was_blocked = ui->is_blocked, is_activated,
         has_obstacle =
             !wml_has(online->wanted, "is_fetching") &&
             (wml_has(online->wanted, "lacks") || wml_get_bool(online->wanted, "is_locked", false));
    ui->is_blocked |= has_obstacle;
    struct rect box = title_dialog(app, 1140, 720, _("Lobby")),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP),
                people = cut_right(&box, int_min(220, box.w / 4), 2 * GAP);
    chat_draw(app, cut_bottom(&box, box.h / 3, GAP));
    if (ui_tabs(ui, cut_top(&box, BUTTON_HEIGHT, GAP), &online->tab,
                (const char *[]){ _("Games"), _("Replays") }, 2) &&
        online->tab)
        app_send(app, wml_new("list_replays"));
    const struct wml *room =
        draw_games(app, box, online->tab ? online->replays : online->lobby, &is_activated);
    const char *invitation = online->is_hosting ? wml_get(online->lobby, "invitation")
                                                : text_string(&online->invitation.text);
    if (ui_button(ui, cut_bottom(&people, BUTTON_HEIGHT, GAP), BUTTON_PLAIN, CTRL | SDLK_i,
                  _("Copy the Invitation")))
        SDL_SetClipboardText(invitation);
    draw_people(app, people);
    draw_buttons(app, buttons, room, is_activated);
    ui->is_blocked = was_blocked;
    if (has_obstacle)
        draw_obstacle(app);
}
