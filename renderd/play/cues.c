/* What each cue shows. */
#include "proto/base/log.h"
#include "renderd/play/play.h"

#define CUE(name) \
    static void on_##name(struct play *play, const struct wml *cue __attribute__((unused)))

static struct unit *unit_in(const struct play *play, const struct wml *cue, const char *key)
{
    return board_unit(play->mirror.board, (struct unit_id){ (uint32_t)wml_get_int(cue, key, 0) });
}

static void follow(struct play *play, struct hex hex)
{
    if (timeline_pace(play) > 0 && !play->is_view_locked &&
        !camera_shows(&play->camera, hex, -play->camera.size / 2))
        camera_look_at(&play->camera, hex);
}

static void wait_for(struct play *play, int milliseconds)
{
    if (timeline_pace(play) > 0)
        play->cue_ends = play->app->ui.now + (int64_t)(milliseconds / timeline_pace(play));
}

static void perform(struct play *play, const struct unit *unit, const char *event, const char *then)
{
    if (!unit)
        return;
    follow(play, unit->hex);
    struct actor *actor = actor_add(play, (struct occasion){ event, unit, .facing = unit->facing },
                                    hex_neighbour(unit->hex, unit->facing));
    if (actor) {
        actor->then = then;
        actors_start(play, 1, true);
    }
}

CUE(moved)
{
    struct hex_vec path = { 0 };
    const char *stopped = wml_get(cue, "stopped");
    if (hex_read_path(cue, &path) && path.count > 1 && unit_in(play, cue, "unit")) {
        follow(play, path.items[path.count - 1]);
        actor_walk(play, unit_in(play, cue, "unit"), path.items, path.count);
    }
    if (*stopped && play_is_own_side(play, play->last_side))
        play_toast(play, "%s",
                   *stopped == 'a'   ? _("Ambushed!")
                   : *stopped == 's' ? _("Unit sighted")
                                     : _("The way is blocked"));
    vec_free(&path);
}

static void float_effects(struct play *play, const struct wml *cue, const struct unit *striker,
                          const struct unit *target)
{
    struct ui *ui = &play->app->ui;
    static const char *const effects[][3] = { { "poisons", N_("poisoned"), "poisoned" },
                                              { "slows", N_("slowed"), "slowed" },
                                              { "petrifies", N_("petrified"), "petrified" } };
    const struct wml *sounds =
        wml_child(wml_child(play->mirror.board->rules->game_config, "sounds"), "status");
    const char *text = ui_format(ui, "%d", wml_get_int(cue, "damage", 0));
    for (size_t i = 0; i < COUNT_OF(effects); i++) {
        if (!wml_get_bool(cue, effects[i][0], false) || unit_has_status(target, effects[i][2]))
            continue;
        text = ui_format(ui, "%s\n%s", text, _(effects[i][1]));
        audio_play(&play->app->audio, wml_get(sounds, effects[i][2]), VOLUME_EFFECTS, 1);
    }
    bool hits = wml_get_bool(cue, "hits", false);
    play_float(play, target->hex, hits ? INK_BAD : INK_DIM, hits ? text : _("miss"));
    if (wml_get_int(cue, "drained", 0))
        play_float(play, striker->hex, INK_GOOD,
                   ui_format(ui, "%+d", wml_get_int(cue, "drained", 0)));
}

CUE(strike)
{
    const struct unit *striker = unit_in(play, cue, "striker"),
                      *target = unit_in(play, cue, "target");
    if (!striker || !target)
        return;
    play->meanwhile.attacks +=
        target->side == play->mirror.viewer && target->id.value != play->meanwhile.last_target;
    play->meanwhile.last_target =
        target->side == play->mirror.viewer ? target->id.value : play->meanwhile.last_target;
    if (timeline_pace(play) == 0)
        return;
    size_t weapon = (size_t)wml_get_int(cue, "weapon", 0), before = play->actors.count;
    int damage = wml_get_int(cue, "damage", 0);
    struct occasion blow = { "attack",
                             striker,
                             target,
                             weapon < striker->attacks.count ? &striker->attacks.items[weapon]
                                                             : NULL,
                             NULL,
                             !wml_get_bool(cue, "hits", false) ? "miss"
                             : damage >= target->hitpoints     ? "kill"
                                                               : "hit",
                             hex_direction_to(striker->hex, target->hex),
                             damage };
    follow(play, target->hex);
    actor_add(play, blow, target->hex);
    actor_add(play,
              (struct occasion){ "defend", target, striker, blow.weapon, NULL, blow.outcome,
                                 hex_direction_to(target->hex, striker->hex), damage },
              striker->hex);
    for (enum direction way = 0; way < NO_DIRECTION; way++) {
        const struct unit *leader =
            board_unit_at(play->mirror.board, hex_neighbour(striker->hex, way));
        if (leader && leader->side == striker->side && leader->level > striker->level &&
            ability_set_has(leader->abilities, ABILITY_LEADERSHIP))
            actor_add(play,
                      (struct occasion){ "leading", leader, striker, .facing = leader->facing },
                      striker->hex);
    }
    actors_start(play, play->actors.count - before, false);
    float_effects(play, cue, striker, target);
}

CUE(died)
{
    const struct unit *unit = unit_in(play, cue, "unit");
    if (!unit)
        return;
    play->meanwhile.losses += unit->side == play->mirror.viewer;
    play->meanwhile.kills +=
        play->mirror.viewer && board_enemies(play->mirror.board, play->mirror.viewer, unit->side);
    wml_setf(wml_add(play->log, "note"), "message", _("%s (%s) has fallen."),
             translated(*unit->name.text ? unit->name : unit->type->name),
             play_side_name(play, unit->side));
    if (timeline_pace(play) > 0)
        audio_play(&play->app->audio, wml_get(unit->type->cfg, "die_sound"), VOLUME_EFFECTS, 1);
    perform(play, unit, "death", NULL);
}

CUE(mustered)
{
    perform(play, unit_in(play, cue, "unit"), "recruited", NULL);
}

CUE(advanced)
{
    perform(play, unit_in(play, cue, "unit"), "levelout", "levelin");
}

/* All at once, since a turn may begin with dozens. */
CUE(healed)
{
    const struct unit *patient = unit_in(play, cue, "unit"), *healer = unit_in(play, cue, "healer");
    int amount = wml_get_int(cue, "amount", 0);
    if (!patient || !camera_shows(&play->camera, patient->hex, 0))
        return;
    play_float(play, patient->hex, amount < 0 ? INK_BAD : INK_GOOD,
               wml_get_bool(cue, "cured", false) ? _("cured")
                                                 : ui_format(&play->app->ui, "%+d", amount));
    actor_add(
        play,
        (struct occasion){ amount < 0 ? "poisoned" : "healed", patient, .facing = patient->facing },
        patient->hex);
    if (healer && healer != patient)
        actor_add(play,
                  (struct occasion){ "healing", healer, patient,
                                     .facing = hex_direction_to(healer->hex, patient->hex) },
                  patient->hex);
}

static void sum_up(struct play *play, int turn, int side)
{
    struct ui *ui = &play->app->ui;
    struct tally tally = play->meanwhile;
    const char *text = ui_format(ui, _("Turn %d: %s"), turn, play_side_name(play, side));
    if (tally.attacks || tally.losses || tally.villages)
        text = ui_format(ui,
                         _("%s\nMeanwhile: attacks on you %d, units lost %d, enemies killed %d, "
                           "villages lost %d"),
                         text, tally.attacks, tally.losses, tally.kills, tally.villages);
    play_note(play, text);
}

CUE(turn_began)
{
    int side = wml_get_int(cue, "side", 0);
    bool was_own = play_is_own_side(play, play->last_side);
    if (was_own) {
        play->own_view = play->camera;
        play->meanwhile = (struct tally){ 0 };
    }
    play->selected = play->last_continued = (struct unit_id){ 0 };
    play->last_side = side;
    play->skips_talk = false;
    if (!play_is_own_side(play, side))
        return;
    play->skips_moves = play->has_acted = false;
    play->continues_orders = true;
    play->resting.count = 0;
    wml_clear(play->undoable);
    wml_clear(play->redoable);
    sum_up(play, wml_get_int(cue, "turn", 1), side);
    app_sound(play->app, "turn_bell");
    const struct unit *leader = board_leader(play->mirror.board, side);
    if (leader && (list_count(wml_get(play->joined, "sides")) > 1 ||
                   play->own_view.size != play->camera.size))
        follow(play, leader->hex);
    else if (play->own_view.size == play->camera.size)
        play->camera.scroll = play->own_view.scroll;
}

CUE(await)
{
    play->skips_talk = false;
    play->awaits_player = true;
    play_open(play, DIALOG_NONE);
}

CUE(message)
{
    const struct unit *speaker = unit_in(play, cue, "unit");
    wml_add_copy(play->log, NULL, cue);
    if (play->skips_talk && !wml_child_count(cue))
        return;
    log_debug("said: %s", tr(cue, "message"));
    on_await(play, cue);
    if (speaker && wml_get_bool(cue, "scroll", true) && !play->is_view_locked)
        camera_look_at(&play->camera, (struct hex){ speaker->hex.x, speaker->hex.y + 1 });
    wml_each (option, cue, "option")
        if (wml_get_bool(option, "default", false))
            while (wml_nth(cue, "option", (size_t)play->sheet.table.list.selected) != option)
                play->sheet.table.list.selected++;
    field_set(&play->sheet.field, tr(wml_child(cue, "text_input"), "text"));
    audio_play(&play->app->audio, wml_get_or(cue, "voice", wml_get(cue, "sound")), VOLUME_EFFECTS,
               1);
}

CUE(input)
{
    on_message(play, wml_child(cue, "message"));
}

CUE(dialog)
{
    on_await(play, cue);
    custom_dialog_show(play, cue);
}

CUE(dialog_closed)
{
    custom_dialog_close(play);
}

CUE(scroll_to)
{
    const struct unit *unit = unit_in(play, cue, "unit");
    struct hex hex = unit ? unit->hex : hex_read(cue);
    if (hex_is_somewhere(hex)) {
        camera_look_at(&play->camera, hex);
        wait_for(play, 250);
    }
    if (wml_is(cue, "select_unit"))
        play->selected = unit ? unit->id : (struct unit_id){ 0 };
}

CUE(scroll)
{
    play->camera.scroll.x += wml_get_int(cue, "x", 0) % INT16_MAX;
    play->camera.scroll.y += wml_get_int(cue, "y", 0) % INT16_MAX;
}

CUE(zoom)
{
    camera_zoom_to(&play->camera,
                   wml_get_double(cue, "factor", 1) * (wml_get_bool(cue, "relative", false)
                                                           ? camera_zoom(&play->camera)
                                                           : play->app->ui.scale));
}

CUE(lock_view)
{
    play->is_view_locked = wml_is(cue, "lock_view");
}

CUE(delay)
{
    wait_for(play, int_clamp(wml_get_int(cue, "time", 0), 0, 60000));
}

static uint32_t color_in(const struct wml *cue, uint32_t fallback)
{
    return wml_has(cue, "red") || wml_has(cue, "green") || wml_has(cue, "blue")
               ? (uint32_t)((wml_get_int(cue, "red", 0) & 255) << 16 |
                            (wml_get_int(cue, "green", 0) & 255) << 8 |
                            (wml_get_int(cue, "blue", 0) & 255))
               : color_parse(wml_get(cue, "color"), fallback);
}

CUE(print)
{
    enum { MILLISECONDS_A_FRAME = 17 };
    text_truncate(&play->banner.text, 0);
    text_add(&play->banner.text, tr(cue, "text"));
    play->banner.color = color_in(cue, INK_TEXT) | 0x505050; /* it stands on a dark panel */
    play->banner.ends =
        string_equal(wml_get(cue, "duration"), "unlimited")
            ? INT64_MAX
            : play->app->ui.now + (int64_t)wml_get_int(cue, "duration", 300) * MILLISECONDS_A_FRAME;
}

CUE(chat)
{
    play_note(play, *wml_get(cue, "speaker") ? ui_format(&play->app->ui, "%s: %s",
                                                         tr(cue, "speaker"), tr(cue, "message"))
                                             : tr(cue, "message"));
}

CUE(error)
{
    wml_set(wml_add(play->log, "note"), "message", wml_get(cue, "text"));
    play_toast(play, "%.*s", (int)strcspn(wml_get(cue, "text"), "\n"), wml_get(cue, "text"));
}

CUE(sound)
{
    if (timeline_pace(play) > 0)
        audio_play(&play->app->audio, wml_get(cue, "name"), VOLUME_EFFECTS, 1);
}

CUE(volume)
{
    play->app->audio.music_share = 100 - int_clamp(wml_get_int(cue, "music", 100), 0, 100);
    play->app->audio.sound_share = 100 - int_clamp(wml_get_int(cue, "sound", 100), 0, 100);
}

CUE(color_adjust)
{
    play->terrain.adjustment =
        (struct light){ wml_get_int(cue, "red", 0) % 512, wml_get_int(cue, "green", 0) % 512,
                        wml_get_int(cue, "blue", 0) % 512 };
}

CUE(floating_text)
{
    play_float(play, hex_read(cue), color_in(cue, 0x9fc8ff), tr(cue, "text"));
}

CUE(animate_unit)
{
    const struct unit *unit = unit_in(play, cue, "unit");
    perform(play, unit, wml_get(cue, "flag"), NULL);
    if (unit && *wml_get(cue, "text"))
        play_float(play, unit->hex, color_in(cue, INK_TEXT), tr(cue, "text"));
}

CUE(move_unit_fake)
{
    enum { LONGEST = 10000 };
    struct board *board = play->mirror.board;
    struct hex_vec stops = { 0 }, path = { 0 };
    struct wml *cfg = wml_new("unit");
    struct error ignored; /* it is only a picture */
    wml_copy_attrs(cfg, cue, "type,side,gender,variation,image_mods");
    wml_set_int(cfg, "underlying_id", INT32_MAX);
    actors_clear(play);
    struct unit *ghost = play->ghost =
        timeline_pace(play) > 0 ? unit_new(board, cfg, NULL, &ignored) : NULL;
    hex_read_path(cue, &stops);
    for (size_t i = 0; ghost && i + 1 < stops.count; i++) {
        ghost->hex = stops.items[i];
        struct route route =
            map_contains(&board->map, ghost->hex)
                ? route_find(play->app->ui.frame, board,
                             &(struct path_query){ ghost, ALL_SEEING, .ignore_units = true },
                             stops.items[i + 1], LONGEST)
                : (struct route){ 0 };
        route = route.count ? route : (struct route){ stops.items + i, 2 };
        for (size_t step = i > 0; step < route.count; step++)
            vec_push(&path, route.items[step]);
    }
    if (path.count > 1) {
        follow(play, path.items[path.count / 2]);
        actor_walk(play, ghost, path.items, path.count);
    }
    vec_free(&stops);
    vec_free(&path);
    wml_free(cfg);
}

/* One after the other. */
CUE(move_units_fake)
{
    size_t place = play->next;
    wml_each (fake, cue, "fake_unit")
        wml_rename(wml_adopt_at(play->queue, place++, wml_copy(fake)), "move_unit_fake");
}

CUE(open_help)
{
    help_open(play->app, wml_get(cue, "topic"));
}

CUE(wrapper)
{
    cue_begin(play, wml_child_at(cue, 0));
}

#define ROW(name)        \
    {                    \
#name, on_##name \
    }

void cue_begin(struct play *play, const struct wml *cue)
{
    static const struct {
        const char *tags;
        void (*begin)(struct play *play, const struct wml *cue);
    } cues[] = {
        ROW(moved),
        ROW(strike),
        ROW(died),
        ROW(mustered),
        ROW(advanced),
        ROW(healed),
        ROW(turn_began),
        { "done,refused", play_take_answer },
        { "show,question", on_wrapper },
        { "game_over", ending_begin },
        { "story,objectives,choose", on_await },
        ROW(message),
        ROW(input),
        ROW(dialog),
        ROW(dialog_closed),
        { "scroll_to,scroll_to_unit,select_unit", on_scroll_to },
        ROW(scroll),
        ROW(zoom),
        { "lock_view,unlock_view", on_lock_view },
        ROW(delay),
        ROW(print),
        ROW(chat),
        ROW(error),
        ROW(sound),
        ROW(volume),
        ROW(color_adjust),
        ROW(floating_text),
        ROW(animate_unit),
        ROW(move_unit_fake),
        ROW(move_units_fake),
        ROW(open_help),
    };
    for (size_t i = 0; i < COUNT_OF(cues); i++)
        if (list_contains(cues[i].tags, wml_tag(cue)))
            cues[i].begin(play, cue);
}
