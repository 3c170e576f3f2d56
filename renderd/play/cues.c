/* What the cues of play show: moves, fights, turns. */
#include "renderd/play/cues.h"

#include "proto/base/log.h"

struct unit *cue_unit(const struct play *play, const struct wml *cue, const char *key)
{
    return board_unit(play->mirror.board, (struct unit_id){ (uint32_t)wml_get_int(cue, key, 0) });
}

void cue_follow(struct play *play, struct hex hex)
{
    if (timeline_pace(play) > 0 && !play->is_view_locked &&
        !camera_shows(&play->camera, hex, -play->camera.size / 2))
        camera_look_at(&play->camera, hex);
}

void cue_wait_for(struct play *play, int milliseconds)
{
    if (timeline_pace(play) > 0)
        play->cue_ends = play->app->ui.now + (int64_t)(milliseconds / timeline_pace(play));
}

void cue_perform(struct play *play, const struct unit *unit, const char *event, const char *then)
{
    if (!unit)
        return;
    cue_follow(play, unit->hex);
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
    if (hex_read_path(cue, &path) && path.count > 1 && cue_unit(play, cue, "unit")) {
        cue_follow(play, path.items[path.count - 1]);
        actor_walk(play, cue_unit(play, cue, "unit"), path.items, path.count);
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
    const struct unit *striker = cue_unit(play, cue, "striker"),
                      *target = cue_unit(play, cue, "target");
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
    cue_follow(play, target->hex);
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
    const struct unit *unit = cue_unit(play, cue, "unit");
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
    cue_perform(play, unit, "death", NULL);
}

CUE(mustered)
{
    cue_perform(play, cue_unit(play, cue, "unit"), "recruited", NULL);
}

CUE(advanced)
{
    cue_perform(play, cue_unit(play, cue, "unit"), "levelout", "levelin");
}

/* All at once, since a turn may begin with dozens. */
CUE(healed)
{
    const struct unit *patient = cue_unit(play, cue, "unit"),
                      *healer = cue_unit(play, cue, "healer");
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
        cue_follow(play, leader->hex);
    else if (play->own_view.size == play->camera.size)
        play->camera.scroll = play->own_view.scroll;
}

CUE(wrapper)
{
    cue_begin(play, wml_child_at(cue, 0));
}

static const struct cue_row cues[] = {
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
    { 0 },
};

void cue_begin(struct play *play, const struct wml *cue)
{
    const struct cue_row *const families[] = { cues, interface_cues };
    for (size_t i = 0; i < COUNT_OF(families); i++)
        for (const struct cue_row *row = families[i]; row->tags; row++)
            if (list_contains(row->tags, wml_tag(cue)))
                row->begin(play, cue);
}
