#include "proto/base/atom.h"
#include "proto/rules/filter/clause.h"
#include "proto/rules/vision.h"

static struct subject moved_to(const struct subject *subject, struct hex hex)
{
    struct subject moved = *subject;
    moved.hex = hex;
    return moved;
}

CLAUSE(is_at)
{
    return hex_in_ranges(subject->hex, wml_get(clause->cfg, "x"), wml_get(clause->cfg, "y"));
}

CLAUSE(has_terrain)
{
    return terrain_pattern_matches(clause->terrain,
                                   map_terrain(&subject->board->map, subject->hex)->code);
}

CLAUSE(gives_income)
{
    return wml_get_bool(clause->cfg, "gives_income", false) ==
           map_terrain(&subject->board->map, subject->hex)->is_village;
}

CLAUSE(is_named)
{
    list_each (name, clause->text)
        if (hex_equal(map_location(&subject->board->map, atom_of_slice(name)), subject->hex))
            return true;
    return false;
}

CLAUSE(is_in_area)
{
    vec_each (area, &subject->board->time_areas)
        if (string_equal(area->id, clause->text) && area->hexes.count)
            return bsearch(&subject->hex, area->hexes.items, area->hexes.count, sizeof subject->hex,
                           hex_compare);
    return false;
}

CLAUSE(has_owner)
{
    return wml_child(clause->cfg, "filter_owner") ||
           board_village_owner(subject->board, subject->hex) ==
               wml_get_int(clause->cfg, "owner_side", 0);
}

CLAUSE(owner_holds)
{
    int owner = board_village_owner(subject->board, subject->hex);
    return owner && filter_matches(clause->inner, &(struct subject){ subject->board, .side = owner,
                                                                     .hex = HEX_NOWHERE });
}

CLAUSE(has_light)
{
    int bonus =
        (subject->flat_time ? time_at : time_lit_at)(subject->board, subject->hex, 0).lawful_bonus;
    return lists_overlap(clause->text, bonus < 0   ? "chaotic"
                                       : bonus > 0 ? "lawful"
                                                   : "neutral,liminal");
}

CLAUSE(has_time)
{
    return list_contains(clause->text, time_at(subject->board, subject->hex, 0).id);
}

static bool is_same_hex(const struct wml *element, const struct subject *subject)
{
    return hex_equal(hex_read(element), subject->hex);
}

CLAUSE(is_in_array)
{
    return clause_array_has(clause, subject, is_same_hex);
}

CLAUSE(unit_holds)
{
    const struct unit *unit = board_unit_at(subject->board, subject->hex);
    return unit && filter_matches(clause->inner,
                                  &(struct subject){ subject->board, unit, .hex = subject->hex,
                                                     .flat_time = subject->flat_time });
}

static bool side_sees(const struct wml *cfg, const struct subject *subject, int side)
{
    return !(wml_get_bool(cfg, "respect_fog", true) ? vision_fogged : vision_shrouded)(
        subject->board, side, subject->hex);
}

CLAUSE(vision_holds)
{
    return clause_vision_holds(clause, subject, side_sees);
}

static bool neighbour_counts(const struct filter *filter, const struct subject *subject,
                             struct hex hex)
{
    struct subject neighbour = moved_to(subject, hex);
    return map_contains(&subject->board->map, hex) && filter_matches(filter, &neighbour);
}

CLAUSE(neighbours_hold)
{
    return clause_neighbours_hold(clause, subject, neighbour_counts);
}

static struct wfl_value formula_self(struct wfl_run *run, const struct subject *subject)
{
    return wfl_hex(run, subject->hex);
}

CLAUSE(formula_holds)
{
    return clause_formula_holds(clause, subject, formula_self);
}

static bool in_scope(const struct map *map, struct hex hex, bool with_border)
{
    return with_border ? map_contains_with_border(map, hex) : map_contains(map, hex);
}

/* Adds to `hexes`, and to `members`, all that lie within the radius by way of [filter_radius]. */
static void widen(const struct filter *filter, const struct subject *subject, bool with_border,
                  bool *members, struct hex_vec *hexes)
{
    const struct map *map = &subject->board->map;
    size_t at = 0;
    for (int ring = 0; ring < filter->radius && at < hexes->count; ring++) {
        for (size_t end = hexes->count; at < end; at++) {
            for (enum direction direction = NORTH; direction < NO_DIRECTION; direction++) {
                struct subject next = moved_to(subject, hex_neighbour(hexes->items[at], direction));
                if (!in_scope(map, next.hex, with_border) || members[map_cell(map, next.hex)] ||
                    (filter->radius_filter && !filter_matches(filter->radius_filter, &next)))
                    continue;
                members[map_cell(map, next.hex)] = true;
                vec_push(hexes, next.hex);
            }
        }
    }
}

static bool test(const struct filter *filter, const struct subject *subject)
{
    const struct map *map = &subject->board->map;
    if (!map_contains_with_border(map, subject->hex))
        return false;
    if (!filter->radius)
        return filter_holds(filter, subject);
    bool *members = xcalloc(map_cells(map), sizeof *members), holds = false;
    struct hex_vec near = { 0 };
    members[map_cell(map, subject->hex)] = true;
    vec_push(&near, subject->hex);
    widen(filter, subject, false, members, &near);
    for (size_t i = 0; i < near.count && !holds; i++) {
        struct subject candidate = moved_to(subject, near.items[i]);
        holds = filter_holds(filter, &candidate);
    }
    vec_free(&near);
    free(members);
    return holds;
}

static const struct clause_rule rules[] = {
    { "x", is_at },
    { "y", is_at },
    { "terrain", has_terrain },
    { "gives_income", gives_income },
    { "location_id", is_named },
    { "area", is_in_area },
    { "owner_side", has_owner },
    { "[filter_owner", owner_holds, &side_filter_kind },
    { "[filter", unit_holds, &unit_filter_kind },
    { "time_of_day_id", has_time },
    { "time_of_day", has_light },
    { "find_in", is_in_array },
    { "[filter_vision", vision_holds, &side_filter_kind },
    { "[filter_adjacent_location", neighbours_hold, &hex_filter_kind },
    { "formula", formula_holds },
    { "lua_function", clause_lua_holds },
    { 0 },
};
const struct filter_kind hex_filter_kind = { rules, true, test };

static void list_members(const struct map *map, const bool *members, struct hex_vec *out)
{
    for (struct hex hex = { 0, 0 }; hex.x <= map->width + 1; hex.x++)
        for (hex.y = 0; hex.y <= map->height + 1; hex.y++)
            if (members[map_cell(map, hex)])
                vec_push(out, hex);
}

/* A cell per hex, which the caller frees. Parts combine as sets, and the radius comes last. */
static bool *find_members(const struct filter *written, const struct subject *subject,
                          bool with_border)
{
    const struct map *map = &subject->board->map;
    struct filter *resolved = filter_resolve(written, subject->board);
    const struct filter *filter = resolved ? resolved : written;
    with_border = wml_get_bool(filter->cfg, "include_borders", with_border);
    bool *members = xcalloc(map_cells(map), sizeof *members);
    struct subject at = *subject;
    /* Empty coordinates, as from an unset variable, find nothing, though they match anything. */
    bool is_nowhere =
        wml_has(filter->cfg, "x") && !*wml_get(filter->cfg, "x") && !*wml_get(filter->cfg, "y");
    for (at.hex.x = !with_border; at.hex.x <= map->width + with_border; at.hex.x++)
        for (at.hex.y = !with_border; at.hex.y <= map->height + with_border; at.hex.y++)
            members[map_cell(map, at.hex)] = !is_nowhere && filter_clauses_hold(filter, &at);
    vec_each (part, &filter->parts) {
        bool *others = find_members(*part, subject, with_border);
        char kind = wml_tag((*part)->cfg)[0];
        for (size_t cell = 0; cell < map_cells(map); cell++)
            members[cell] = kind == 'o' ? members[cell] || others[cell]
                                        : members[cell] && others[cell] == (kind == 'a');
        free(others);
    }
    if (filter->radius) {
        struct hex_vec hexes = { 0 };
        list_members(map, members, &hexes);
        widen(filter, subject, with_border, members, &hexes);
        vec_free(&hexes);
    }
    filter_free(resolved);
    return members;
}

struct hex_filter *hex_filter_new(const struct wml *cfg)
{
    return (struct hex_filter *)filter_new(&hex_filter_kind, cfg);
}

void hex_filter_free(struct hex_filter *filter)
{
    filter_free((struct filter *)filter);
}

static struct subject subject_of(const struct board *board, struct hex hex,
                                 const struct hex_match *match)
{
    return (struct subject){ board, .teleporter = match ? match->teleporter : NULL, .hex = hex,
                             .flat_time = match && match->flat_time };
}

bool hex_filter_matches(const struct hex_filter *filter, const struct board *board, struct hex hex,
                        const struct hex_match *match)
{
    struct subject subject = subject_of(board, hex, match);
    return filter_matches((const struct filter *)filter, &subject);
}

void hex_filter_find(const struct hex_filter *filter, const struct board *board,
                     const struct hex_match *match, struct hex_vec *out)
{
    struct subject subject = subject_of(board, HEX_NOWHERE, match);
    bool binds = subject.teleporter && board->host.bind_unit;
    if (binds)
        board->host.bind_unit(board->host.context, "teleport_unit", subject.teleporter);
    bool *members =
        find_members((const struct filter *)filter, &subject, match && match->with_border);
    if (binds)
        board->host.unbind(board->host.context);
    list_members(&board->map, members, out);
    free(members);
}

bool hex_matches(const struct board *board, struct hex hex, const struct wml *cfg)
{
    struct hex_filter *filter = hex_filter_new(cfg);
    bool matches = hex_filter_matches(filter, board, hex, NULL);
    hex_filter_free(filter);
    return matches;
}

void hexes_find(const struct board *board, const struct wml *cfg, bool with_border,
                struct hex_vec *out)
{
    struct hex_filter *filter = hex_filter_new(cfg);
    hex_filter_find(filter, board, &(struct hex_match){ .with_border = with_border }, out);
    hex_filter_free(filter);
}
