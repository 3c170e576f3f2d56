#include "proto/base/atom.h"
#include "proto/rules/filter/clause.h"
#include "proto/rules/vision.h"

#define IN_LIST(name, value)                         \
    CLAUSE(name)                                     \
    {                                                \
        const struct unit *unit = subject->unit;     \
        return list_contains(clause->text, (value)); \
    }
#define IN_RANGES(name, value)                        \
    CLAUSE(name)                                      \
    {                                                 \
        const struct unit *unit = subject->unit;      \
        return ranges_contain(clause->text, (value)); \
    }
/* Holds if `test` does for any `item` of the list. */
#define FOR_ANY(name, test)                            \
    CLAUSE(name)                                       \
    {                                                  \
        const struct unit *unit = subject->unit;       \
        list_each (written, clause->text) {            \
            const char *item = atom_of_slice(written); \
            if (test)                                  \
                return true;                           \
        }                                              \
        return false;                                  \
    }

static int on_terrain(const struct subject *subject, const struct unit *unit,
                      enum terrain_aspect aspect)
{
    const struct terrain *terrain = map_terrain(&subject->board->map, subject->hex);
    return aspect == TERRAIN_DEFENSE ? unit_chance_to_be_hit(unit, terrain)
                                     : unit_cost(unit, aspect, terrain);
}

static bool advances_into(struct ruleset *rules, const char *from, const char *wanted)
{
    struct table reached = { 0 };
    table_put(&reached, from, NULL);
    for (size_t i = 0; i < reached.count; i++) {
        const struct unit_type *type = unit_type_find(rules, reached.items[i].key);
        list_each (next, type ? type->advances_to : "")
            table_ensure(&reached, next.start, next.length);
    }
    bool found = table_find(&reached, wanted, strlen(wanted));
    table_free(&reached);
    return found;
}

static bool has_weapon_named(const struct unit *unit, const char *name)
{
    vec_each (attack, &unit->attacks)
        if (attack->name == name)
            return true;
    return false;
}

IN_LIST(has_id, unit->wml_id)
IN_LIST(has_type, unit->type->id)
IN_LIST(has_race, unit->race->id)
IN_LIST(has_gender, gender_name(unit->gender))
IN_LIST(has_alignment, alignment_name(unit->alignment))
IN_LIST(has_usage, unit_detail(unit, "usage").text)
IN_LIST(is_variation, unit->variation)
IN_RANGES(has_side, unit->side)
IN_RANGES(has_level, unit->level)
IN_RANGES(has_recall_cost, unit->recall_cost)
IN_RANGES(has_defense, on_terrain(subject, unit, TERRAIN_DEFENSE))
IN_RANGES(has_movement_cost, on_terrain(subject, unit, COST_MOVEMENT))
IN_RANGES(has_vision_cost, on_terrain(subject, unit, COST_VISION))
IN_RANGES(has_jamming_cost, on_terrain(subject, unit, COST_JAMMING))
FOR_ANY(in_advancement_tree, advances_into(subject->board->rules, item, unit->type->id))
FOR_ANY(has_variation, wml_child_with(unit->type->base->cfg, "variation", "variation_id", item))
FOR_ANY(has_ability, ability_set_find(unit->abilities, item))
FOR_ANY(has_ability_type, wml_child(unit->abilities->cfg, item))
FOR_ANY(has_active_id, ability_named_applies(subject->board, unit, subject->hex, NULL, item))
FOR_ANY(has_active_type, ability_named_applies(subject->board, unit, subject->hex, item, NULL))
FOR_ANY(has_trait, unit_has_trait(unit, item))
FOR_ANY(has_status, unit_has_status(unit, item))
FOR_ANY(has_weapon, has_weapon_named(unit, item))

CLAUSE(has_name)
{
    return string_equal(clause->text, subject->unit->name.text);
}

CLAUSE(has_role)
{
    return string_equal(clause->text, subject->unit->role);
}

CLAUSE(is_leader)
{
    return wml_get_bool(clause->cfg, "canrecruit", false) == subject->unit->can_recruit;
}

CLAUSE(has_ai_special)
{
    return string_equal(clause->text, "guardian") == !!(subject->unit->status & STATUS_GUARDIAN);
}

CLAUSE(has_upkeep)
{
    const struct unit *unit = subject->unit;
    return unit_upkeep(unit) == (string_equal(clause->text, "full")
                                     ? unit->level
                                     : slice_leading_int(slice_of(clause->text), 0));
}

CLAUSE(is_at)
{
    const char *xs = wml_get(clause->cfg, "x"), *ys = wml_get(clause->cfg, "y");
    if (string_equal(xs, "recall") && string_equal(ys, "recall"))
        return !map_contains(&subject->board->map, subject->hex);
    return (!*xs && !*ys) ||
           (hex_is_somewhere(subject->hex) && hex_in_ranges(subject->hex, xs, ys));
}

static bool is_same_unit(const struct wml *element, const struct subject *subject)
{
    return string_equal(wml_get(element, "id"), subject->unit->wml_id);
}

CLAUSE(is_in_array)
{
    return clause_array_has(clause, subject, is_same_unit);
}

static struct wfl_value formula_self(struct wfl_run *run, const struct subject *subject)
{
    return wfl_unit(run, subject->unit, subject->hex);
}

CLAUSE(formula_holds)
{
    return clause_formula_holds(clause, subject, formula_self);
}

CLAUSE(wml_holds)
{
    const struct board_host *host = &subject->board->host;
    struct wml *wanted = host->substitute ? host->substitute(host->context, clause->cfg, true)
                                          : wml_copy(clause->cfg);
    struct wml *written = wml_new("unit");
    if (!wml_attr_count(wanted) && wml_count(wanted, "variables") == wml_child_count(wanted))
        wml_add_copy(written, "variables", subject->unit->variables);
    else
        unit_write(subject->unit, written);
    bool holds = wml_matches(written, wanted);
    wml_free(written);
    wml_free(wanted);
    return holds;
}

static bool side_sees(const struct wml *cfg, const struct subject *subject, int side)
{
    (void)cfg;
    const struct board *board = subject->board;
    return !vision_fogged(board, side, subject->hex) &&
           !(board_enemies(board, side, subject->unit->side) &&
             vision_is_hiding(board, subject->unit, subject->hex));
}

CLAUSE(vision_holds)
{
    return clause_vision_holds(clause, subject, side_sees);
}

static bool neighbour_counts(const struct filter *filter, const struct subject *subject,
                             struct hex hex)
{
    const struct unit *neighbour = board_unit_at(subject->board, hex);
    if (!neighbour)
        return false;
    bool is_enemy = board_enemies(subject->board, subject->unit->side, neighbour->side);
    return wml_get_bool(filter->cfg, "is_enemy", is_enemy) == is_enemy &&
           filter_matches(filter, &(struct subject){ subject->board, neighbour, subject->unit,
                                                     .hex = hex, .flat_time = subject->flat_time });
}

CLAUSE(neighbours_hold)
{
    return clause_neighbours_hold(clause, subject, neighbour_counts);
}

CLAUSE(location_holds)
{
    return filter_matches(clause->inner, &(struct subject){ subject->board, .hex = subject->hex,
                                                            .flat_time = subject->flat_time });
}

CLAUSE(side_holds)
{
    return filter_matches(
        clause->inner,
        &(struct subject){ subject->board, .side = subject->unit->side, .hex = HEX_NOWHERE });
}

CLAUSE(has_attack)
{
    vec_each (attack, &subject->unit->attacks) {
        struct engagement alone = { subject->board,
                                    { subject->unit, subject->hex, attack },
                                    .attacking = true };
        if (filter_matches(clause->inner,
                           &(struct subject){ subject->board, .engagement = &alone }))
            return true;
    }
    return false;
}

static const struct clause_rule rules[] = {
    { "id", has_id },
    { "speaker", has_id },
    { "side", has_side },
    { "canrecruit", is_leader },
    { "type", has_type },
    { "x", is_at },
    { "y", is_at },
    { "name", has_name },
    { "role", has_role },
    { "race", has_race },
    { "gender", has_gender },
    { "alignment", has_alignment },
    { "usage", has_usage },
    { "variation", is_variation },
    { "level", has_level },
    { "recall_cost", has_recall_cost },
    { "upkeep", has_upkeep },
    { "ai_special", has_ai_special },
    { "defense", has_defense },
    { "movement_cost", has_movement_cost },
    { "vision_cost", has_vision_cost },
    { "jamming_cost", has_jamming_cost },
    { "type_adv_tree", in_advancement_tree },
    { "has_variation", has_variation },
    { "ability", has_ability },
    { "ability_type", has_ability_type },
    { "ability_id_active", has_active_id },
    { "ability_type_active", has_active_type },
    { "trait", has_trait },
    { "status", has_status },
    { "has_weapon", has_weapon },
    { "find_in", is_in_array },
    { "formula", formula_holds },
    { "[filter_side", side_holds, &side_filter_kind },
    { "[filter_location", location_holds, &hex_filter_kind },
    { "[has_attack", has_attack, &weapon_filter_kind },
    { "[filter_vision", vision_holds, &side_filter_kind },
    { "[filter_adjacent", neighbours_hold, &unit_filter_kind },
    { "[filter_wml", wml_holds },
    { "lua_function", clause_lua_holds },
    { 0 },
};
const struct filter_kind unit_filter_kind = { rules };

struct unit_filter *unit_filter_new(const struct wml *cfg)
{
    return (struct unit_filter *)filter_new(&unit_filter_kind, cfg);
}

void unit_filter_free(struct unit_filter *filter)
{
    filter_free((struct filter *)filter);
}

bool unit_filter_matches(const struct unit_filter *filter, const struct board *board,
                         const struct unit_match *match)
{
    return filter_matches((const struct filter *)filter,
                          &(struct subject){ board, match->unit, match->other, .hex = match->hex,
                                             .flat_time = match->flat_time });
}

bool unit_matches(const struct board *board, const struct unit *unit, const struct wml *cfg)
{
    if (wml_is_empty(cfg))
        return true;
    struct unit_filter *filter = unit_filter_new(cfg);
    bool matches = unit_filter_matches(filter, board, &(struct unit_match){ unit, unit->hex });
    unit_filter_free(filter);
    return matches;
}

void units_find(const struct board *board, const struct wml *cfg, unsigned scope,
                const struct unit *other, struct unit_vec *out)
{
    struct unit_filter *filter = unit_filter_new(cfg);
    struct filter *resolved =
        strchr(wml_get(cfg, "limit"), '$') ? filter_resolve((struct filter *)filter, board) : NULL;
    size_t most = out->count + (size_t)int_max(0, wml_get_int(resolved ? resolved->cfg : cfg,
                                                              "limit", INT32_MAX));
    for (size_t list = !(scope & UNITS_ON_MAP);
         list <= (scope & UNITS_ON_RECALL ? board->sides.count : 0); list++) {
        const struct unit_vec *units =
            list ? &board->sides.items[list - 1]->recalls : &board->units;
        for (size_t i = 0; i < units->count && out->count < most; i++) {
            struct unit *unit = units->items[i];
            if (unit_filter_matches(filter, board, &(struct unit_match){ unit, unit->hex, other }))
                vec_push(out, unit);
        }
    }
    filter_free(resolved);
    unit_filter_free(filter);
}
