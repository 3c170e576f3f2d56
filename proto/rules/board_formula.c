#include "proto/rules/board_formula.h"

#include "proto/rules/vision.h"

struct named_number {
    const char *names;
    int number;
};
struct named_string {
    const char *names, *string;
};

#define FIND_NUMBER(table) find_number(table, COUNT_OF(table), key, out)
#define FIND_STRING(table) find_string(table, COUNT_OF(table), key, out)

static bool find_number(const struct named_number *table, size_t count, const char *key,
                        struct wfl_value *out)
{
    for (size_t i = 0; i < count; i++)
        if (list_contains(table[i].names, key))
            return *out = wfl_integer(table[i].number), true;
    return false;
}

static bool find_string(const struct named_string *table, size_t count, const char *key,
                        struct wfl_value *out)
{
    for (size_t i = 0; i < count; i++)
        if (list_contains(table[i].names, key))
            return *out = wfl_string(table[i].string), true;
    return false;
}

static struct wfl_value ids_of(struct wfl_run *run, const struct wml *parent, const char *tag)
{
    struct wfl_value *items, list = wfl_list(run, (int64_t)wml_count(parent, tag), &items);
    size_t index = 0;
    for (int i = 0; i < list.number; i++)
        items[i] = wfl_string(wml_get(wml_next(parent, tag, &index), "id"));
    return list;
}

static bool get_weapon(struct wfl_run *run, const struct wfl_object *object, const char *key,
                       struct wfl_value *out)
{
    const struct attack *weapon = object->subject;
    const struct named_number numbers[] = {
        { "damage", weapon->damage },
        { "number,number_of_attacks,num_attacks,attacks", weapon->number },
        { "accuracy", weapon->accuracy },
        { "parry", weapon->parry },
        { "movement_used", weapon->movement_used },
    };
    const struct named_string strings[] = {
        { "id,name", weapon->name }, { "description", weapon->description.text },
        { "type", weapon->type },    { "icon", weapon->icon },
        { "range", weapon->range },
    };
    if (list_contains("attack_weight,defense_weight", key))
        *out = wfl_decimal(*key == 'a' ? weapon->attack_weight : weapon->defense_weight);
    else if (list_contains("special,specials", key))
        *out = ids_of(run, weapon->specials->cfg, NULL);
    else
        return FIND_NUMBER(numbers) || FIND_STRING(strings);
    return true;
}

struct wfl_value wfl_weapon(struct wfl_run *run, const struct attack *weapon)
{
    return wfl_object(run,
                      (struct wfl_object){ get_weapon, weapon, weapon->damage, weapon->number });
}

struct placed_unit {
    const struct unit *unit;
    struct hex hex;
};

static bool get_unit_collection(struct wfl_run *run, struct placed_unit placed, const char *key,
                                struct wfl_value *out)
{
    const struct unit *unit = placed.unit;
    if (string_equal(key, "loc")) {
        *out = hex_is_somewhere(placed.hex) ? wfl_location(run, placed.hex.x, placed.hex.y)
                                            : wfl_null();
    } else if (string_equal(key, "terrain")) {
        *out = wfl_hex(run, placed.hex);
    } else if (string_equal(key, "attacks")) {
        struct wfl_value *items;
        *out = wfl_list(run, (int64_t)unit->attacks.count, &items);
        for (int i = 0; i < out->number; i++)
            items[i] = wfl_weapon(run, &unit->attacks.items[i]);
    } else if (string_equal(key, "abilities")) {
        *out = ids_of(run, unit->abilities->cfg, NULL);
    } else if (list_contains("traits,objects,advancements_taken", key)) {
        *out = ids_of(run, unit->modifications,
                      *key == 't'   ? "trait"
                      : *key == 'o' ? "object"
                                    : "advancement");
    } else if (list_contains("advances_to,extra_recruit", key)) {
        *out = wfl_list_of_words(run, *key == 'a' ? unit->advances_to : unit->extra_recruit);
    } else if (list_contains("states,status", key)) {
        struct text names = { 0 };
        unit_list_statuses(unit, &names);
        *out = wfl_list_of_words(run, text_string(&names));
        text_free(&names);
    } else if (list_contains("wml_vars,vars", key)) {
        *out = wfl_tree(run, unit->variables);
    } else {
        return false;
    }
    return true;
}

static bool get_unit(struct wfl_run *run, const struct wfl_object *object, const char *key,
                     struct wfl_value *out)
{
    const struct placed_unit *placed = object->subject;
    const struct unit *unit = placed->unit;
    const struct named_number numbers[] = {
        { "level,full", unit->level },
        { "side_number", unit->side },
        { "side", unit->side - 1 },
        { "x", placed->hex.x },
        { "y", placed->hex.y },
        { "petrified", unit_is_petrified(unit) },
        { "hitpoints", unit->hitpoints },
        { "max_hitpoints", unit->max_hitpoints },
        { "experience", unit->experience },
        { "max_experience", unit->max_experience },
        { "moves,movement_left", unit->moves },
        { "max_moves,total_movement", unit->max_moves },
        { "attacks_left", unit->attacks_left },
        { "max_attacks", unit->max_attacks },
        { "canrecruit,leader", unit->can_recruit },
        { "undead", !!(unit->status & STATUS_UNPLAGUEABLE) },
        { "cost", unit->cost },
        { "upkeep", unit_upkeep(unit) },
        { "loyal", !unit_upkeep(unit) },
        { "hidden", unit->hidden },
        { "resting", unit->resting },
        { "zoc", unit->zoc },
        { "flying", unit->movetype.flying },
    };
    const struct named_string strings[] = {
        { "facing", direction_name(unit->facing) },
        { "id", unit->wml_id },
        { "type", unit->type->id },
        { "name", unit->name.text },
        { "usage", unit_detail(unit, "usage").text },
        { "role", unit->role },
        { "race", unit->race->id },
        { "gender", gender_name(unit->gender) },
        { "variation", unit->variation },
        { "alignment", alignment_name(unit->alignment) },
    };
    return FIND_NUMBER(numbers) || FIND_STRING(strings) ||
           get_unit_collection(run, *placed, key, out);
}

struct wfl_value wfl_unit(struct wfl_run *run, const struct unit *unit, struct hex hex)
{
    if (!unit)
        return wfl_null();
    struct placed_unit placed = { unit, hex };
    return wfl_object(run, (struct wfl_object){ get_unit,
                                                arena_memdup(run->arena, &placed, sizeof placed),
                                                (int)unit->id.value });
}

static bool get_hex(struct wfl_run *run, const struct wfl_object *object, const char *key,
                    struct wfl_value *out)
{
    const struct terrain *terrain = object->subject;
    int owner = board_village_owner(run->world, (struct hex){ object->x, object->y });
    const struct named_number numbers[] = {
        { "x", object->x },
        { "y", object->y },
        { "owner_side", owner },
        { "owner", owner - 1 },
        { "village", terrain->is_village },
        { "castle", terrain->is_castle },
        { "keep", terrain->is_keep },
        { "healing", terrain->heals },
        { "light", terrain->light },
    };
    const struct named_string strings[] = {
        { "id", terrain->id },
        { "name", wml_get(terrain->cfg, "name") },
        { "editor_name", wml_get(terrain->cfg, "editor_name") },
        { "description", wml_get(terrain->cfg, "description") },
    };
    if (!string_equal(key, "loc"))
        return FIND_NUMBER(numbers) || FIND_STRING(strings);
    *out = wfl_location(run, object->x, object->y);
    return true;
}

struct wfl_value wfl_hex(struct wfl_run *run, struct hex hex)
{
    const struct board *board = run->world;
    if (!board || !map_contains_with_border(&board->map, hex))
        return wfl_null();
    return wfl_object(run,
                      (struct wfl_object){ get_hex, map_terrain(&board->map, hex), hex.x, hex.y });
}

static bool get_side(struct wfl_run *run, const struct wfl_object *object, const char *key,
                     struct wfl_value *out)
{
    const struct side *side = object->subject;
    struct ledger ledger = board_ledger(run->world, side->number);
    const struct named_number numbers[] = {
        { "side_number", side->number },
        { "side", side->number - 1 },
        { "gold", side->gold },
        { "start_gold", side->start_gold },
        { "base_income", ledger.income - ledger.villages * side->village_gold },
        { "total_income", ledger.income },
        { "village_gold", side->village_gold },
        { "village_support", side->village_support },
        { "recall_cost", side->recall_cost },
        { "is_human", side->controller == CONTROLLER_HUMAN },
        { "is_ai", side->controller == CONTROLLER_AI },
        { "fog", side->fog },
        { "shroud", side->shroud },
        { "hidden", side->hidden },
    };
    const struct named_string strings[] = { { "id,save_id", side->save_id },
                                            { "team_name", side->team_name } };
    if (string_equal(key, "recruit"))
        *out = wfl_list_of_words(run, side->recruit);
    else if (string_equal(key, "wml_vars"))
        *out = wfl_tree(run, side->variables);
    else if (wml_has(side->details, key))
        *out = wfl_attribute(wml_get(side->details, key));
    else
        return FIND_NUMBER(numbers) || FIND_STRING(strings);
    return true;
}

struct wfl_value wfl_side(struct wfl_run *run, int side)
{
    const struct side *found = board_side(run->world, side);
    return found ? wfl_object(run, (struct wfl_object){ get_side, found, side }) : wfl_null();
}

struct wfl_value wfl_named_units(struct wfl_run *run, const char *name, const struct unit *unit,
                                 const char *other_name, const struct unit *other)
{
    const struct wfl_value pairs[] = { wfl_string(name),
                                       wfl_unit(run, unit, unit ? unit->hex : HEX_NOWHERE),
                                       wfl_string(other_name),
                                       wfl_unit(run, other, other ? other->hex : HEX_NOWHERE) };
    return wfl_map(run, pairs, 2);
}

static struct hex hex_of(struct wfl_run *run, struct wfl_value value)
{
    struct wfl_value x, y;
    if (value.type == WFL_OBJECT && wfl_member(run, value, "x", &x) &&
        wfl_member(run, value, "y", &y))
        return (struct hex){ int_clamp(x.number, -MAP_MAX_SIZE, 2 * MAP_MAX_SIZE),
                             int_clamp(y.number, -MAP_MAX_SIZE, 2 * MAP_MAX_SIZE) };
    if (value.type)
        wfl_fail(run, "expected a location, found '%s'", wfl_to_string(run, value));
    return HEX_NOWHERE;
}

static const struct unit *unit_of(struct wfl_value value)
{
    bool is_unit = value.type == WFL_OBJECT && value.object->get == get_unit;
    return is_unit ? ((const struct placed_unit *)value.object->subject)->unit : NULL;
}

#define FUNCTION(name)                                                                   \
    static struct wfl_value call_##name(struct wfl_run *run, const struct wfl_value *in, \
                                        int count __attribute__((unused)))

FUNCTION(unit_at)
{
    struct hex hex = hex_of(run, in[0]);
    return wfl_unit(run, run->world ? board_unit_at(run->world, hex) : NULL, hex);
}

FUNCTION(enemy_of)
{
    int sides[2];
    for (int i = 0; i < 2; i++) {
        struct wfl_value number = in[i];
        wfl_member(run, in[i], "side_number", &number);
        sides[i] = wfl_to_int(run, number);
    }
    return wfl_integer(run->world && board_enemies(run->world, sides[0], sides[1]));
}

FUNCTION(direction_from)
{
    struct hex hex =
        hex_step(hex_of(run, in[0]), direction_parse(slice_of(wfl_to_string(run, in[1]))),
                 count > 2 ? int_clamp(wfl_to_int(run, in[2]), -MAP_MAX_SIZE, MAP_MAX_SIZE) : 1);
    return wfl_location(run, hex.x, hex.y);
}

FUNCTION(relative_dir)
{
    return wfl_string(direction_name(hex_direction_to(hex_of(run, in[0]), hex_of(run, in[1]))));
}

FUNCTION(rotate_loc_around)
{
    struct hex hex =
        hex_rotate(hex_of(run, in[1]), hex_of(run, in[0]), count > 2 ? wfl_to_int(run, in[2]) : 1);
    return wfl_location(run, hex.x, hex.y);
}

FUNCTION(distance_between)
{
    return wfl_integer(hex_distance(hex_of(run, in[0]), hex_of(run, in[1])));
}

FUNCTION(are_adjacent)
{
    return wfl_integer(hex_adjacent(hex_of(run, in[0]), hex_of(run, in[1])));
}

FUNCTION(adjacent_locs)
{
    const struct board *board = run->world;
    struct wfl_value *items, list = wfl_list(run, DIRECTION_COUNT, &items);
    int kept = 0;
    for (int direction = 0; direction < list.number; direction++) {
        struct hex hex = hex_neighbour(hex_of(run, in[0]), direction);
        if (!board || map_contains(&board->map, hex))
            items[kept++] = wfl_location(run, hex.x, hex.y);
    }
    list.number = kept;
    return list;
}

static struct wfl_value on_terrain(struct wfl_run *run, const struct wfl_value *in,
                                   enum terrain_aspect aspect, bool inverted)
{
    const struct board *board = run->world;
    const struct unit *unit = unit_of(in[0]);
    struct hex hex = hex_of(run, in[1]);
    if (!unit || !board || !map_contains(&board->map, hex))
        return wfl_null();
    int value = movetype_value(&unit->movetype, aspect, map_terrain(&board->map, hex));
    return wfl_integer(inverted ? 100 - value : value);
}

FUNCTION(defense_on)
{
    return on_terrain(run, in, TERRAIN_DEFENSE, true);
}

FUNCTION(chance_to_hit)
{
    return on_terrain(run, in, TERRAIN_DEFENSE, false);
}

FUNCTION(movement_cost)
{
    return on_terrain(run, in, COST_MOVEMENT, false);
}

FUNCTION(time_of_day)
{
    if (!run->world)
        return wfl_null();
    return wfl_string(time_at(run->world, count ? hex_of(run, in[0]) : HEX_NOWHERE,
                              count > 1 ? wfl_to_int(run, in[1]) : 0)
                          .id);
}

FUNCTION(tod_bonus)
{
    if (!run->world)
        return wfl_null();
    return wfl_integer(time_lit_at(run->world, count ? hex_of(run, in[0]) : HEX_NOWHERE,
                                   count > 1 ? wfl_to_int(run, in[1]) : 0)
                           .lawful_bonus);
}

#define ROW(name, least, most)          \
    {                                   \
#name, least, most, call_##name \
    }
static const struct wfl_function functions[] = {
    ROW(unit_at, 1, 1),           ROW(enemy_of, 2, 2),
    ROW(direction_from, 2, 3),    ROW(relative_dir, 2, 2),
    ROW(rotate_loc_around, 2, 3), ROW(distance_between, 2, 2),
    ROW(are_adjacent, 2, 2),      ROW(adjacent_locs, 1, 1),
    ROW(defense_on, 2, 2),        ROW(chance_to_hit, 2, 2),
    ROW(movement_cost, 2, 2),     ROW(time_of_day, 0, 2),
    ROW(tod_bonus, 0, 2),         { 0 },
};

struct wfl_run board_formula_begin(const struct board *board, struct error *err)
{
    return (struct wfl_run){ .arena = arena_new(),
                             .functions = functions,
                             .world = board,
                             .draw = board ? board->host.draw : NULL,
                             .dice = board ? board->host.context : NULL,
                             .err = err };
}

void board_formula_end(struct wfl_run *run, const struct wml *where)
{
    if (run->failed && run->world)
        board_report(run->world, where, "in a formula: %s", run->err->text);
    arena_free(run->arena);
}
