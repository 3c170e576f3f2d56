/* Making a unit from WML, and writing it back. */
#include "proto/base/atom.h"
#include "proto/base/spelling.h"
#include "proto/rules/board.h"
#include "proto/rules/dice.h"
#include "proto/rules/modification.h"
#include "proto/rules/names.h"

/* Keys that a unit shares with its type until something sets them. */
static const char *const inherited_keys =
    "description,ellipse,flag_rgb,halo,image,image_icon,profile,small_profile,usage";
static const char *const own_keys =
    "image_mods,overlays,undead_variation,unrenamable,generate_name,"
    "end_turn,hold_position,hp_bar_scaling,xp_bar_scaling";
static const char *const detail_tags = "filter_recall,event,ai,special_note,animation";

static struct unit *blank_unit(struct board *board, const struct wml *cfg)
{
    struct unit *unit = xcalloc(1, sizeof *unit);
    struct wml *empty = wml_new("details");
    unit_keep_details(unit, empty);
    unit->hex = unit->destination = HEX_NOWHERE;
    unit->id.value = (uint32_t)int_max(0, wml_get_int(cfg, "underlying_id", 0));
    if (!unit->id.value)
        unit->id.value = ++board->last_unit_id;
    unit->side = int_max(1, wml_get_int(cfg, "side", 1));
    unit->facing = direction_parse(slice_of(wml_get(cfg, "facing")));
    if (unit->facing == NO_DIRECTION)
        unit->facing = SOUTH_EAST;
    unit->role = atom(wml_get(cfg, "role"));
    unit->name = wml_value_atom(wml_get_value(cfg, "name"));
    unit->can_recruit = wml_get_bool(cfg, "canrecruit", false);
    unit->extra_recruit = atom_list_add("", wml_get(cfg, "extra_recruit"));
    unit->other_statuses = atom("");
    unit->upkeep = UPKEEP_FULL;
    unit->variables = wml_new("variables");
    wml_append(unit->variables, wml_child(cfg, "variables"));

    struct wml *modifications = wml_new("modifications");
    wml_each (list, cfg, "modifications")
        wml_each_child (modification, list)
            wml_add_copy(modifications, wml_is(modification, "advance") ? "advancement" : NULL,
                         modification);
    wml_each_child (child, cfg)
        if (list_contains("trait,object", wml_tag(child)))
            wml_add_copy(modifications, NULL, child);
    unit->modifications = wml_atom(modifications);
    wml_free(modifications);
    return unit;
}

static enum gender pick_gender(const struct unit_type *type, const struct wml *cfg,
                               struct dice *dice)
{
    const char *given = wml_get(cfg, "gender");
    if (*given)
        return string_equal(given, "female") ? FEMALE : MALE;
    bool draws = dice && type->gender_count > 1 && wml_get_bool(cfg, "random_gender", false);
    return type->genders[draws ? dice_range(dice, 0, type->gender_count - 1) : 0];
}

static void read_details(struct unit *unit, const struct wml *cfg)
{
    struct wml *details = wml_copy(unit->details);
    list_each (key, inherited_keys) {
        const char *name = atom_of_slice(key);
        struct wml_value value = wml_find(cfg, name);
        if (value.text && (*value.text || string_equal(name, "halo")) &&
            !string_equal(value.text, unit_detail(unit, name).text))
            wml_set_value(details, name, value);
    }
    list_each (key, own_keys)
        if (*wml_get(cfg, atom_of_slice(key)))
            wml_copy_attrs(details, cfg, atom_of_slice(key));
    if (string_equal(wml_get(details, "undead_variation"), unit->type->undead_variation))
        wml_unset(details, "undead_variation");
    if (wml_child(cfg, "special_note"))
        wml_remove_all(details, "special_note");
    wml_each_child (child, cfg)
        if (list_contains(detail_tags, wml_tag(child)) && !wml_is_empty(child))
            wml_add_copy(details, NULL, child);
    if (wml_child(cfg, "advancement")) {
        wml_set_bool(details, "own_advancements", true);
        wml_remove_all(details, "advancement");
        wml_copy_children(details, cfg, "advancement");
    }
    unit_keep_details(unit, details);
}

static void read_upkeep(struct unit *unit, const char *upkeep)
{
    if (*upkeep)
        unit->upkeep = list_contains("loyal,free", upkeep)
                           ? UPKEEP_LOYAL
                           : slice_leading_int(slice_of(upkeep), UPKEEP_FULL);
}

/* What the tag states outright wins over what the type and the modifications give. */
static void read_overrides(struct board *board, struct unit *unit, const struct wml *cfg)
{
    unit->max_hitpoints = int_max(1, wml_get_int(cfg, "max_hitpoints", unit->max_hitpoints));
    unit->max_moves = int_max(0, wml_get_int(cfg, "max_moves", unit->max_moves));
    unit->max_experience = int_max(1, wml_get_int(cfg, "max_experience", unit->max_experience));
    unit->max_attacks = int_max(0, wml_get_int(cfg, "max_attacks", unit->max_attacks));
    unit->vision = wml_get_int(cfg, "vision", unit->vision);
    unit->jamming = wml_get_int(cfg, "jamming", unit->jamming);
    unit->level = wml_get_int(cfg, "level", unit->level);
    unit->cost = wml_get_int(cfg, "cost", unit->cost);
    unit->recall_cost = wml_get_int(cfg, "recall_cost", unit->recall_cost);
    unit->zoc = wml_get_bool(cfg, "zoc", unit->zoc);
    unit->hidden = wml_get_bool(cfg, "hidden", false);
    unit->alignment = alignment_parse(wml_get(cfg, "alignment"), unit->alignment);
    read_upkeep(unit, wml_get(cfg, "upkeep"));
    if (*wml_get(cfg, "race"))
        unit->race = race_find(board->rules, wml_get(cfg, "race"));
    if (*wml_get(cfg, "advances_to"))
        unit->advances_to = atom_list_remove(wml_get(cfg, "advances_to"), "null");
    if (wml_child(cfg, "attack"))
        unit->attacks = (struct attack_list){ 0 };
    wml_each (attack_cfg, cfg, "attack") {
        struct attack attack = attack_read(board->rules, attack_cfg);
        unit->attacks = attack_list_with(unit->attacks, unit->attacks.count, &attack);
    }
    if (wml_child(cfg, "abilities"))
        unit->abilities = ability_set_compile_all(board->rules, cfg);
    movetype_merge(&unit->movetype, board->rules, cfg);
    read_details(unit, cfg);
}

static void read_condition(struct unit *unit, const struct wml *cfg)
{
    unit->hitpoints = wml_get_int(cfg, "hitpoints", unit->max_hitpoints);
    unit->experience = wml_get_int(cfg, "experience", 0);
    unit->moves = int_max(0, wml_get_int(cfg, "moves", unit->max_moves));
    unit->attacks_left = int_max(0, wml_get_int(cfg, "attacks_left", unit->max_attacks));
    unit->resting = wml_get_bool(cfg, "resting", false);
    struct hex destination = { wml_get_int(cfg, "goto_x", 0), wml_get_int(cfg, "goto_y", 0) };
    unit->destination = destination.x > 0 && destination.y > 0 ? destination : HEX_NOWHERE;
    const struct wml *status = wml_child(cfg, "status");
    for (size_t i = 0; i < wml_attr_count(status); i++)
        if (wml_get_bool(status, wml_attr_at(status, i).key, false))
            unit_set_status(unit, wml_attr_at(status, i).key, true);
    if (string_equal(wml_get(cfg, "ai_special"), "guardian"))
        unit->status |= STATUS_GUARDIAN;
}

static struct unit *make(struct board *board, const struct unit_type *type, const struct wml *cfg,
                         struct dice *dice)
{
    struct unit *unit = blank_unit(board, cfg);
    unit->gender = pick_gender(type, cfg, dice);
    unit->variation = atom(wml_get_or(cfg, "variation", wml_get(type->cfg, "variation")));
    char *default_id = xprintf("%s-%u", type->id, unit->id.value);
    unit->wml_id = atom(wml_get_or(cfg, "id", default_id));
    free(default_id);
    unit_build(board, unit, type, wml_get_bool(cfg, "random_traits", true) ? dice : NULL);
    read_overrides(board, unit, cfg);
    read_condition(unit, cfg);
    if (dice && !*unit->name.text && wml_get_bool(cfg, "generate_name", true) &&
        wml_get_bool(unit->type->cfg, "generate_name", true)) {
        struct text name = { 0 };
        name_for_race(unit->race, unit->gender, dice, &name);
        unit->name = (struct wml_value){ atom(text_string(&name)) };
        text_free(&name);
    }
    return unit;
}

struct unit *unit_new(struct board *board, const struct wml *cfg, struct dice *dice,
                      struct error *err)
{
    const char *id = wml_get_or(cfg, "parent_type", wml_get(cfg, "type"));
    const struct unit_type *type = unit_type_find(board->rules, id);
    if (type)
        return make(board, type, cfg, dice);
    struct spelling spelling = spelling_of(id);
    vec_each (entry, &board->rules->unit_type_cfgs)
        spelling_consider(&spelling, entry->key);
    wml_format_error(err, cfg, "there is no unit type '%s'%s", id, spelling_hint(&spelling));
    return NULL;
}

struct unit *unit_new_of_type(struct board *board, const struct unit_type *type, int side,
                              struct dice *dice)
{
    struct wml *cfg = wml_new("unit");
    wml_set_int(cfg, "side", side);
    wml_set_bool(cfg, "random_gender", true);
    struct unit *unit = make(board, type, cfg, dice);
    wml_free(cfg);
    return unit;
}

static void write_condition(const struct unit *unit, struct wml *cfg)
{
    wml_set_int(cfg, "attacks_left", unit->attacks_left);
    wml_set_int(cfg, "experience", unit->experience);
    wml_set(cfg, "facing", direction_name(unit->facing));
    wml_set_int(cfg, "goto_x", int_max(0, unit->destination.x));
    wml_set_int(cfg, "goto_y", int_max(0, unit->destination.y));
    wml_set_int(cfg, "hitpoints", unit->hitpoints);
    wml_set_int(cfg, "moves", unit->moves);
    wml_set_bool(cfg, "resting", unit->resting);
    wml_set_int(cfg, "side", unit->side);
    wml_set_int(cfg, "underlying_id", unit->id.value);
    if (hex_is_somewhere(unit->hex))
        hex_write(unit->hex, cfg);
}

void unit_write_state(const struct unit *unit, struct wml *cfg)
{
    write_condition(unit, cfg);
    wml_set_int(cfg, "status", unit->status);
}

void unit_read_state(struct unit *unit, const struct wml *cfg)
{
    read_condition(unit, cfg);
    unit->side = wml_get_int(cfg, "side", unit->side);
    unit->facing = direction_parse(slice_of(wml_get(cfg, "facing")));
    unit->status = (unsigned)wml_get_int(cfg, "status", 0);
}

static void write_nature(const struct unit *unit, struct wml *cfg)
{
    wml_set(cfg, "advances_to",
            *unit->advances_to || !*unit->type->advances_to ? unit->advances_to : "null");
    wml_set(cfg, "alignment", alignment_name(unit->alignment));
    wml_set_bool(cfg, "canrecruit", unit->can_recruit);
    wml_set_int(cfg, "cost", unit->cost);
    wml_set(cfg, "extra_recruit", unit->extra_recruit);
    wml_set(cfg, "gender", gender_name(unit->gender));
    wml_set_bool(cfg, "hidden", unit->hidden);
    wml_set(cfg, "id", unit->wml_id);
    wml_set_int(cfg, "jamming", unit->jamming);
    wml_set_value(cfg, "language_name", unit->type->name);
    wml_set_int(cfg, "level", unit->level);
    wml_set_int(cfg, "max_attacks", unit->max_attacks);
    wml_set_int(cfg, "max_experience", unit->max_experience);
    wml_set_int(cfg, "max_hitpoints", unit->max_hitpoints);
    wml_set_int(cfg, "max_moves", unit->max_moves);
    wml_set_value(cfg, "name", unit->name);
    wml_set(cfg, "race", unit->race->id);
    wml_set_bool(cfg, "random_traits", false);
    wml_set_int(cfg, "recall_cost", unit->recall_cost);
    wml_set(cfg, "role", unit->role);
    wml_set(cfg, "type", unit->type->id);
    wml_set(cfg, "undead_variation", unit_undead_variation(unit));
    if (unit->upkeep < 0)
        wml_set(cfg, "upkeep", unit->upkeep == UPKEEP_FULL ? "full" : "loyal");
    else
        wml_set_int(cfg, "upkeep", unit->upkeep);
    wml_set(cfg, "variation", unit->variation);
    wml_set_int(cfg, "vision", unit->vision);
    wml_set_bool(cfg, "zoc", unit->zoc);
}

enum part { INHERITED_KEYS = 1, MOVETYPE = 2, ATTACKS = 4, ABILITIES = 8, ADVANCEMENTS = 16 };

static void write_without(const struct unit *unit, unsigned parts, struct wml *cfg)
{
    if (!(parts & INHERITED_KEYS))
        wml_copy_attrs(cfg, unit->type->cfg, inherited_keys);
    wml_copy_attrs(cfg, unit->details, NULL);
    wml_unset(cfg, "own_advancements");
    write_nature(unit, cfg);
    write_condition(unit, cfg);
    if (!(parts & MOVETYPE))
        movetype_write(&unit->movetype, cfg);
    wml_add_copy(cfg, "variables", unit->variables);
    wml_each_child (child, unit->details)
        if (list_contains(detail_tags, wml_tag(child)))
            wml_add_copy(cfg, NULL, child);

    struct wml *status = wml_add(cfg, "status");
    struct text names = { 0 };
    unit_list_statuses(unit, &names);
    list_each (name, text_string(&names))
        wml_set_bool(status, atom_of_slice(name), true);
    text_free(&names);

    for (size_t i = 0; !(parts & ATTACKS) && i < unit->attacks.count; i++)
        attack_write(&unit->attacks.items[i], wml_add(cfg, "attack"));
    wml_add_copy(cfg, "modifications", unit->modifications);
    if (!(parts & ABILITIES))
        wml_add_copy(cfg, "abilities", unit->abilities->cfg);
    if (!(parts & ADVANCEMENTS))
        wml_copy_children(cfg, unit_amla_source(unit), "advancement");
}

void unit_write(const struct unit *unit, struct wml *cfg)
{
    write_without(unit, 0, cfg);
}

void unit_write_briefly(const struct unit *unit, struct wml *cfg)
{
    const struct unit_type *type = unit->type;
    bool moves_alike = unit->movetype.resistance == type->movetype.resistance &&
                       unit->movetype.flying == type->movetype.flying;
    for (enum terrain_aspect aspect = 0; aspect < ASPECT_COUNT; aspect++)
        moves_alike &= unit->movetype.tables[aspect] == type->movetype.tables[aspect];
    unsigned parts = INHERITED_KEYS | (moves_alike ? MOVETYPE : 0) |
                     (unit->attacks.items == type->attacks.items ? ATTACKS : 0) |
                     (unit->abilities == type->abilities ? ABILITIES : 0) |
                     (unit_amla_source(unit) == type->cfg ? ADVANCEMENTS : 0);
    /* The reader applies the effects again, which must not change a part that is left out. */
    wml_each_child (modification, unit->modifications) {
        wml_each (effect, modification, "effect") {
            const char *subject = wml_get(effect, "apply_to");
            if (string_equal(subject, "attack"))
                parts &= ~ATTACKS;
            else if (!list_contains(
                         "hitpoints,movement,max_experience,loyal,status,fearless,healthy",
                         subject))
                parts = 0;
        }
    }
    write_without(unit, parts, cfg);
}
