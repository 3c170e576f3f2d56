/* [kill], [harm_unit] and [heal_unit]. */
#include "gamed/scenario/actions/action.h"

#include <math.h>

static void kill_one(const struct action *action, struct unit *unit, struct unit_id killer,
                     const struct wml *data)
{
    struct unit_id id = unit->id;
    const struct event *event = action->game->scenario->event;
    bool is_dying = event && event->first.unit.value == id.value &&
                    list_contains("die,last_breath", event->name);
    if (hex_is_somewhere(unit->hex) && !is_dying &&
        wml_get_bool(action->cfg, "fire_event", false)) {
        unit->hitpoints = 0;
        game_kill_unit(action->game, id, killer.value ? killer : id, data);
    } else {
        if (wml_get_bool(action->cfg, "animate", false) && hex_is_somewhere(unit->hex)) {
            struct wml *cue = wml_new("died");
            wml_set_int(cue, "unit", id.value);
            game_cue(action->game, cue);
        }
        unit_free(board_extract(action->board, unit));
    }
}

static struct unit_id second_party(const struct action *action, const char *tag)
{
    const struct wml *filter = wml_child(action->cfg, tag);
    const struct unit *unit = filter ? action_first_unit(action, filter) : NULL;
    return unit ? unit->id : (struct unit_id){ 0 };
}

static struct wml *weapons_of(const struct action *action)
{
    struct wml *data = wml_new("data");
    wml_add_copy(data, "first", wml_child(action->cfg, "primary_attack"));
    wml_add_copy(data, "second", wml_child(action->cfg, "secondary_attack"));
    return data;
}

ACTION(kill)
{
    struct id_vec ids = action_units(action, action->raw, UNITS_ON_MAP | UNITS_ON_RECALL);
    struct unit_id killer = second_party(action, "secondary_unit");
    struct wml *data = weapons_of(action);
    vec_each (id, &ids) {
        struct unit *unit = board_find_unit(action->board, *id);
        if (unit)
            kill_one(action, unit, killer, data);
    }
    wml_free(data);
    vec_free(&ids);
    return true;
}

static int harm_for(const struct board *board, const struct unit *unit, const struct wml *cfg)
{
    struct unit source = *unit;
    source.alignment = alignment_parse(wml_get(cfg, "alignment"), NEUTRAL);
    source.fearless = false;
    struct engagement alone = { board, { unit, unit->hex } };
    double base = wml_get_double(cfg, "amount", 0);
    double exact = base * (100 + combat_time_bonus(board, &source, unit->hex)) / 100 *
                   combat_damage_taken(&alone, wml_get(cfg, "damage_type")) / 100 *
                   wml_get_double(cfg, "resistance_multiplier", 1);
    double rounded = exact > base ? ceil(exact - 0.5) : floor(exact + 0.5);
    int damage = (int)fmax(base > 0 ? 1 : -1e9, fmin(rounded, 1e9));
    return wml_get_bool(cfg, "kill", true) ? damage : int_min(damage, unit->hitpoints - 1);
}

static void give_experience(const struct action *action, struct unit *unit, int amount)
{
    unit->experience = int_saturate((int64_t)unit->experience + amount);
    game_advance_unit(action->game, unit->id, wml_get_bool(action->cfg, "fire_event", false), true);
}

static int harm_one(const struct action *action, struct unit *unit, struct unit_id harmer_id)
{
    struct board *board = action->board;
    binding_push(action->game, (struct binding){ "this_unit", unit });
    struct wml *cfg = substitute(action->game, action->raw, false);
    binding_pop(action->game);
    int damage = harm_for(board, unit, cfg), level = unit->level;
    unit->hitpoints = int_saturate((int64_t)unit->hitpoints - damage);
    unit->status |= (wml_get_bool(cfg, "poisoned", false) && !(unit->status & STATUS_UNPOISONABLE)
                         ? STATUS_POISONED
                         : 0) |
                    (wml_get_bool(cfg, "slowed", false) ? STATUS_SLOWED : 0) |
                    (wml_get_bool(cfg, "petrified", false) ? STATUS_PETRIFIED : 0) |
                    (wml_get_bool(cfg, "unhealable", false) ? STATUS_UNHEALABLE : 0);
    struct unit *harmer = board_unit(board, harmer_id);
    bool earns = harmer && wml_get_bool(cfg, "experience", true) &&
                 board_enemies(board, harmer->side, unit->side);
    bool dies = unit->hitpoints <= 0;
    if (dies) {
        struct wml *data = weapons_of(action);
        kill_one(action, unit, harmer_id, data);
        wml_free(data);
    } else if (earns) {
        give_experience(action, unit, combat_experience(board->rules, harmer->level, false));
    }
    if (earns && (harmer = board_unit(board, harmer_id)))
        give_experience(action, harmer, combat_experience(board->rules, level, dies));
    wml_free(cfg);
    return damage;
}

ACTION(harm_unit)
{
    if (!wml_child(action->cfg, "filter") || !wml_has(action->cfg, "amount"))
        return action_fail(action, "[harm_unit] needs a [filter] and amount=");
    struct id_vec ids = action_units(action, wml_child(action->cfg, "filter"), UNITS_ON_MAP);
    struct unit_id harmer = second_party(action, "filter_second");
    struct wml *results = wml_new("results");
    vec_each (id, &ids) {
        struct unit *unit = board_unit(action->board, *id);
        if (!unit)
            continue;
        struct wml *result = wml_add(results, "harm");
        wml_set(result, "id", unit->wml_id);
        wml_set_int(result, "harm_amount", harm_one(action, unit, harmer));
    }
    vec_free(&ids);
    if (wml_has(action->cfg, "variable"))
        return action_store(action, "", results);
    wml_free(results);
    return true;
}

static int heal_one(const struct wml *cfg, struct unit *unit)
{
    int before = unit->hitpoints;
    unit_heal(unit, wml_get_int(cfg, "amount", int_max(0, unit->max_hitpoints - before)));
    int64_t moves = string_equal(wml_get(cfg, "moves"), "full")
                        ? unit->max_moves
                        : (int64_t)unit->moves + wml_get_int(cfg, "moves", 0);
    unit->moves = int_clamp(int_saturate(moves), 0, int_max(unit->moves, unit->max_moves));
    if (wml_get_bool(cfg, "restore_attacks", false))
        unit->attacks_left = unit->max_attacks;
    if (wml_get_bool(cfg, "restore_statuses", true))
        unit->status &=
            ~(unsigned)(STATUS_POISONED | STATUS_SLOWED | STATUS_PETRIFIED | STATUS_UNHEALABLE);
    return unit->hitpoints - before;
}

ACTION(heal_unit)
{
    const struct wml *filter = wml_child(action->cfg, "filter");
    const struct event *event = action->game->scenario->event;
    struct id_vec ids = action_units(action, filter, filter ? UNITS_ON_MAP : 0);
    if (!filter && event && board_unit(action->board, event->first.unit))
        vec_push(&ids, event->first.unit);
    vec_each (id, &ids) {
        int amount = heal_one(action->cfg, board_unit(action->board, *id));
        if (id == ids.items)
            action_set_number(action, "heal_amount", amount);
    }
    vec_free(&ids);
    return true;
}

const struct action_row harm_actions[] = { ROW(kill), ROW(harm_unit), ROW(heal_unit), { 0 } };
