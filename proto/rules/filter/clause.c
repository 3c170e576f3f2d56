#include "proto/rules/filter/clause.h"

static bool has_own_variables(const struct wml *cfg)
{
    for (size_t i = 0; i < wml_attr_count(cfg); i++)
        if (strchr(wml_attr_at(cfg, i).value.text, '$'))
            return true;
    return wml_child(cfg, "insert_tag");
}

static bool has_variables(const struct wml *cfg)
{
    wml_each_child (child, cfg)
        if (has_variables(child))
            return true;
    return has_own_variables(cfg);
}

static void add_key_clause(struct filter *filter, const struct clause_rule *rule)
{
    struct clause clause = { rule, filter->cfg, wml_find(filter->cfg, rule->name).text };
    if (!clause.text || (!*clause.text && filter->kind->skips_empty_keys))
        return;
    struct error ignored; /* clause_formula_holds reports it */
    if (string_equal(rule->name, "formula"))
        clause.formula = formula_new(clause.text, &ignored);
    else if (string_equal(rule->name, "terrain"))
        clause.terrain = terrain_pattern(clause.text);
    vec_push(&filter->clauses, clause);
}

static void compile(struct filter *filter)
{
    const struct wml *cfg = filter->cfg;
    for (const struct clause_rule *rule = filter->kind->rules; rule->name; rule++) {
        if (rule->name[0] != '[') {
            add_key_clause(filter, rule);
            continue;
        }
        wml_each (tag, cfg, rule->name + 1)
            vec_push(&filter->clauses,
                     (struct clause){ rule, tag,
                                      .inner = rule->inner ? filter_new(rule->inner, tag) : NULL });
    }
    wml_each_child (part, cfg)
        if (list_contains("and,or,not", wml_tag(part)))
            vec_push(&filter->parts, filter_new(filter->kind, part));
    filter->radius = int_clamp(wml_get_int(cfg, "radius", 0), 0, 2 * MAP_MAX_SIZE);
    if (filter->radius && wml_child(cfg, "filter_radius"))
        filter->radius_filter = filter_new(filter->kind, wml_child(cfg, "filter_radius"));
}

struct filter *filter_new(const struct filter_kind *kind, const struct wml *cfg)
{
    struct filter *filter = xmalloc(sizeof *filter);
    *filter = (struct filter){ kind, wml_copy(cfg), has_variables(cfg), has_own_variables(cfg) };
    if (!filter->needs_resolving)
        compile(filter);
    return filter;
}

void filter_free(struct filter *filter)
{
    if (!filter)
        return;
    vec_each (clause, &filter->clauses) {
        filter_free(clause->inner);
        formula_free(clause->formula);
    }
    vec_each (part, &filter->parts)
        filter_free(*part);
    filter_free(filter->radius_filter);
    vec_free(&filter->clauses);
    vec_free(&filter->parts);
    wml_free(filter->cfg);
    free(filter);
}

struct filter *filter_resolve(const struct filter *filter, const struct board *board)
{
    if (!filter->needs_resolving)
        return NULL;
    const struct board_host *host = &board->host;
    struct filter *resolved = xmalloc(sizeof *resolved);
    *resolved =
        (struct filter){ filter->kind, host->substitute
                                           ? host->substitute(host->context, filter->cfg, false)
                                           : wml_copy(filter->cfg) };
    compile(resolved);
    return resolved;
}

bool filter_clauses_hold(const struct filter *filter, const struct subject *subject)
{
    vec_each (clause, &filter->clauses)
        if (!clause->rule->holds(clause, subject))
            return false;
    return true;
}

bool filter_holds(const struct filter *filter, const struct subject *subject)
{
    bool holds = filter_clauses_hold(filter, subject);
    vec_each (part, &filter->parts) {
        char kind = wml_tag((*part)->cfg)[0];
        if (holds != (kind == 'o'))
            holds = filter_matches(*part, subject) != (kind == 'n');
    }
    return holds;
}

bool filter_matches(const struct filter *filter, const struct subject *subject)
{
    const struct board_host *host = &subject->board->host;
    int bound = 0;
    if (filter->has_variables && host->bind_unit) {
        bool of_unit = filter->kind == &unit_filter_kind;
        const struct unit *units[] = { of_unit ? subject->unit : subject->teleporter,
                                       of_unit ? subject->other : NULL };
        const char *names[] = { of_unit ? "this_unit" : "teleport_unit", "other_unit" };
        for (; bound < 2 && units[bound]; bound++)
            host->bind_unit(host->context, names[bound], units[bound]);
    }
    struct filter *resolved = filter_resolve(filter, subject->board);
    bool matches = (filter->kind->test ? filter->kind->test
                                       : filter_holds)(resolved ? resolved : filter, subject);
    filter_free(resolved);
    while (bound--)
        host->unbind(host->context);
    return matches;
}

bool clause_formula_holds(const struct clause *clause, const struct subject *subject,
                          struct wfl_value (*self)(struct wfl_run *, const struct subject *))
{
    struct error err;
    struct wfl_run run = board_formula_begin(subject->board, &err);
    bool holds = false;
    if (clause->formula)
        holds = wfl_truth(formula_evaluate(
            clause->formula, &run, self(&run, subject),
            wfl_named_units(&run, "other", subject->other, "teleport_unit", subject->teleporter)));
    else
        run.failed = !formula_new(clause->text, &err);
    board_formula_end(&run, clause->cfg);
    return holds;
}

bool clause_lua_holds(const struct clause *clause, const struct subject *subject)
{
    const struct board_host *host = &subject->board->host;
    return !host->lua_filter || host->lua_filter(host->context, clause->text, subject->unit,
                                                 subject->hex, subject->side);
}

bool clause_array_has(const struct clause *clause, const struct subject *subject,
                      bool (*is_it)(const struct wml *element, const struct subject *subject))
{
    const struct board_host *host = &subject->board->host;
    struct wml *array = wml_new("array");
    if (host->read_array)
        host->read_array(host->context, clause->text, array);
    bool found = false;
    wml_each_child (element, array)
        found = found || is_it(element, subject);
    wml_free(array);
    return found;
}

bool clause_neighbours_hold(const struct clause *clause, const struct subject *subject,
                            bool (*counts)(const struct filter *, const struct subject *,
                                           struct hex))
{
    const struct board_host *host = &subject->board->host;
    struct wml *keys = wml_new("adjacent");
    wml_copy_attrs(keys, clause->cfg, "adjacent,count");
    if (clause->inner->needs_resolving && host->substitute) {
        struct wml *written = keys;
        keys = host->substitute(host->context, written, false);
        wml_free(written);
    }
    unsigned directions = direction_parse_list(wml_get_or(keys, "adjacent", "n,ne,se,s,sw,nw"));
    int count = 0;
    for (enum direction direction = NORTH; direction < NO_DIRECTION; direction++)
        count += directions >> direction & 1 &&
                 counts(clause->inner, subject, hex_neighbour(subject->hex, direction));
    bool holds = ranges_contain(wml_get_or(keys, "count", "1-6"), count);
    wml_free(keys);
    return holds;
}

bool clause_vision_holds(const struct clause *clause, const struct subject *subject,
                         bool (*sees)(const struct wml *cfg, const struct subject *subject,
                                      int side))
{
    bool wanted = wml_get_bool(clause->cfg, "visible", true);
    board_each_side (side, subject->board)
        if (filter_matches(clause->inner, &(struct subject){ subject->board, .side = side->number,
                                                             .hex = HEX_NOWHERE }) &&
            sees(clause->cfg, subject, side->number) == wanted)
            return true;
    return false;
}
