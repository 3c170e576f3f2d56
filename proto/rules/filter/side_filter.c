#include "proto/rules/filter/clause.h"

static const struct side *side_of(const struct subject *subject)
{
    return board_side(subject->board, subject->side);
}

CLAUSE(has_number)
{
    return ranges_contain(clause->text, subject->side);
}

CLAUSE(has_team)
{
    const char *teams = side_of(subject)->team_name;
    return string_equal(teams, clause->text) || list_contains(teams, clause->text);
}

CLAUSE(has_controller)
{
    return list_contains(clause->text, controller_name(side_of(subject)->controller));
}

static bool any_matches(const struct clause *clause, const struct subject *subject,
                        const struct unit_vec *units)
{
    for (size_t i = 0; i < units->count; i++) {
        const struct unit *unit = units->items[i];
        if (unit->side == subject->side &&
            filter_matches(clause->inner,
                           &(struct subject){ subject->board, unit, .hex = unit->hex }))
            return true;
    }
    return false;
}

CLAUSE(has_unit)
{
    return any_matches(clause, subject, &subject->board->units) ||
           (wml_get_bool(clause->cfg, "search_recall_list", false) &&
            any_matches(clause, subject, &side_of(subject)->recalls));
}

struct relations {
    int allies, enemies;
};

static struct relations relations_with(const struct clause *clause, const struct subject *subject)
{
    struct relations relations = { 0 };
    board_each_side (other, subject->board) {
        if (!filter_matches(clause->inner, &(struct subject){ subject->board, .side = other->number,
                                                              .hex = HEX_NOWHERE }))
            continue;
        bool is_enemy = board_enemies(subject->board, subject->side, other->number);
        relations.enemies += is_enemy;
        relations.allies += !is_enemy;
    }
    return relations;
}

CLAUSE(is_enemy_of_all)
{
    struct relations relations = relations_with(clause, subject);
    return relations.enemies && !relations.allies;
}

CLAUSE(is_allied_with_all)
{
    struct relations relations = relations_with(clause, subject);
    return relations.allies && !relations.enemies;
}

CLAUSE(has_enemy)
{
    return relations_with(clause, subject).enemies;
}

CLAUSE(has_ally)
{
    return relations_with(clause, subject).allies;
}

static struct wfl_value formula_self(struct wfl_run *run, const struct subject *subject)
{
    return wfl_side(run, subject->side);
}

CLAUSE(formula_holds)
{
    return clause_formula_holds(clause, subject, formula_self);
}

static bool test(const struct filter *filter, const struct subject *subject)
{
    return side_of(subject) && filter_holds(filter, subject);
}

static const struct clause_rule rules[] = {
    { "side", has_number },
    { "side_in", has_number },
    { "team_name", has_team },
    { "controller", has_controller },
    { "[has_unit", has_unit, &unit_filter_kind },
    { "[enemy_of", is_enemy_of_all, &side_filter_kind },
    { "[allied_with", is_allied_with_all, &side_filter_kind },
    { "[has_enemy", has_enemy, &side_filter_kind },
    { "[has_ally", has_ally, &side_filter_kind },
    { "formula", formula_holds },
    { "lua_function", clause_lua_holds },
    { 0 },
};
const struct filter_kind side_filter_kind = { rules, true, test };

struct side_filter *side_filter_new(const struct wml *cfg)
{
    return (struct side_filter *)filter_new(&side_filter_kind, cfg);
}

void side_filter_free(struct side_filter *filter)
{
    filter_free((struct filter *)filter);
}

bool side_filter_matches(const struct side_filter *filter, const struct board *board, int side)
{
    return filter_matches((const struct filter *)filter,
                          &(struct subject){ board, .side = side, .hex = HEX_NOWHERE });
}

bool side_matches(const struct board *board, int side, const struct wml *cfg)
{
    struct side_filter *filter = side_filter_new(cfg);
    bool matches = side_filter_matches(filter, board, side);
    side_filter_free(filter);
    return matches;
}

void sides_find(const struct board *board, const struct wml *cfg, struct side_vec *out)
{
    struct side_filter *filter = side_filter_new(cfg);
    board_each_side (side, board)
        if (side_filter_matches(filter, board, side->number))
            vec_push(out, side);
    side_filter_free(filter);
}
