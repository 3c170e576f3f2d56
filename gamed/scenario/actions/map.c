/* The actions on the map and its time. */
#include "gamed/scenario/actions/action.h"
#include "proto/base/atom.h"

static void paint(const struct action *action, struct hex hex, struct terrain_code code,
                  const struct wml *how)
{
    static const char *const layers[] = { "both", "base", "overlay" };
    const struct terrain *terrain =
        terrain_paint(action->game->rules, map_terrain(&action->board->map, hex), code,
                      string_index(wml_get(how, "layer"), layers, COUNT_OF(layers), LAYER_BOTH),
                      wml_get_bool(how, "replace_if_failed", false));
    if (terrain)
        board_set_terrain(action->board, hex, terrain);
}

ACTION(terrain)
{
    struct terrain_code code = { NO_LAYER, NO_LAYER }; /* which "^" means: it clears an overlay */
    const char *written = wml_get(action->cfg, "terrain");
    if (!string_equal(written, "^") && !terrain_code_parse(slice_of(written), &code))
        return action_fail(action, "[terrain]: '%s' is not a terrain code",
                           wml_get(action->cfg, "terrain"));
    struct wml *filter = wml_copy(action->raw);
    struct hex_vec hexes = { 0 };
    wml_unset(filter, "terrain");
    hexes_find(action->board, filter, true, &hexes);
    vec_each (hex, &hexes)
        paint(action, *hex, code, action->cfg);
    vec_free(&hexes);
    wml_free(filter);
    return true;
}

static bool rule_fits(const struct wml *rule, const char *key, struct terrain_code code)
{
    return !*wml_get(rule, key) ||
           terrain_pattern_matches(terrain_pattern(wml_get(rule, key)), code);
}

static void paint_by_rules(const struct action *action, struct hex hex, struct terrain_code code)
{
    if (!map_contains_with_border(&action->board->map, hex) ||
        terrain_pattern_matches(terrain_pattern("_f,_s"), code))
        return;
    wml_each (rule, action->cfg, "rule") {
        if (!rule_fits(rule, "old", map_terrain(&action->board->map, hex)->code) ||
            !rule_fits(rule, "new", code))
            continue;
        if (*wml_get(rule, "terrain"))
            terrain_code_parse(slice_of(wml_get(rule, "terrain")), &code);
        if (!wml_get_bool(rule, "use_old", false))
            paint(action, hex, code, rule);
        return;
    }
    paint(action, hex, code, NULL);
}

static bool read_map_text(const struct action *action, const char *data_key, const char *file_key,
                          struct text *out)
{
    struct wml *source = wml_new_like(action->raw);
    wml_set(source, "map_file", wml_get(action->cfg, file_key));
    wml_set(source, "map_data",
            wml_has(action->cfg, file_key)
                ? ""
                : wml_get_or(action->cfg, data_key, wml_get(action->cfg, "map")));
    bool read = content_read_map(action->game->content, source, out, action->err);
    wml_free(source);
    return read;
}

ACTION(terrain_mask)
{
    struct text text = { 0 };
    struct map_sketch mask = { 0 };
    bool read = read_map_text(action, "mask", "mask_file", &text) &&
                map_sketch_parse(&mask, text_string(&text), action->err);
    text_free(&text);
    if (!read)
        return false;
    struct hex corner = { int_clamp(wml_get_int(action->cfg, "x", 1), -MAP_MAX_SIZE, MAP_MAX_SIZE),
                          int_clamp(wml_get_int(action->cfg, "y", 1), -MAP_MAX_SIZE,
                                    MAP_MAX_SIZE) };
    const char *alignment = wml_get(action->cfg, "alignment");
    bool is_odd =
        string_equal(alignment, "odd") || (string_equal(alignment, "raw") && corner.x & 1);
    if (!list_contains("even,odd,raw", alignment)) {
        is_odd = !wml_get_bool(action->cfg, "border", true);
        corner = is_odd ? corner : hex_neighbour(corner, NORTH_WEST);
    }
    /* Where the mask's columns zigzag the other way than the map's, every second one shifts. */
    int shift = is_odd == (corner.x & 1) ? 0 : is_odd ? 1 : -1;
    for (int y = 0; y < mask.rows; y++)
        for (int x = 0; x < mask.columns; x++)
            paint_by_rules(action, (struct hex){ corner.x + x, corner.y + y + (x & 1) * shift },
                           mask.codes[y * mask.columns + x]);
    vec_each (named, &mask.locations)
        if (!wml_get_bool(action->cfg, "ignore_special_locations", false))
            map_set_location(&action->board->map, named->name,
                             (struct hex){ corner.x + named->hex.x,
                                           corner.y + named->hex.y + (named->hex.x & 1) * shift });
    map_sketch_free(&mask);
    return true;
}

ACTION(replace_map)
{
    struct text text = { 0 };
    struct map map = { 0 };
    const struct map *old = &action->board->map;
    bool fits = read_map_text(action, "map_data", "map_file", &text) &&
                map_parse(&map, action->game->rules, text_string(&text), action->err);
    if (fits && (map.width > old->width || map.height > old->height) &&
        !wml_get_bool(action->cfg, "expand", false))
        fits = action_fail(action, "[replace_map]: a larger map needs expand=yes");
    if (fits && (map.width < old->width || map.height < old->height) &&
        !wml_get_bool(action->cfg, "shrink", false))
        fits = action_fail(action, "[replace_map]: a smaller map needs shrink=yes");
    if (fits)
        board_set_map(action->board, &map);
    map_free(&map);
    text_free(&text);
    return fits;
}

ACTION(remove_time_area)
{
    list_each (id, wml_get(action->cfg, "id"))
        time_area_remove(action->board, atom_of_slice(id));
    return true;
}

ACTION(time_area)
{
    if (wml_get_bool(action->cfg, "remove", false))
        return run_remove_time_area(action);
    struct hex_vec hexes = { 0 };
    hexes_find(action->board, action->raw, true, &hexes);
    time_area_add(action->board, action->cfg, hexes.items, hexes.count);
    vec_free(&hexes);
    return true;
}

ACTION(replace_schedule)
{
    if (!wml_child(action->cfg, "time"))
        return action_fail(action, "[replace_schedule] has no [time]");
    schedule_read(&action->board->schedule, action->cfg);
    action->board->revision.schedule++;
    return true;
}

ACTION(tunnel)
{
    struct wml *tunnels = wml_new("tunnels");
    bool removes = wml_get_bool(action->cfg, "remove", false);
    wml_each_child (tunnel, action->board->tunnels)
        if (!removes || !list_contains(wml_get(action->cfg, "id"), wml_get(tunnel, "id")))
            wml_add_copy(tunnels, NULL, tunnel);
    for (int way = 0; !removes && way <= wml_get_bool(action->cfg, "bidirectional", true); way++) {
        bool delayed = wml_get_bool(action->cfg, "delayed_variable_substitution", true);
        wml_set_bool(wml_adopt(tunnels, delayed ? wml_copy(action->cfg)
                                                : substitute(action->game, action->raw, true)),
                     "reversed", way);
    }
    action->board->tunnels = wml_atom(tunnels);
    wml_free(tunnels);
    return true;
}

static void keep_apart(struct hex_vec *hexes, size_t chosen, int distance)
{
    struct hex centre = hexes->items[chosen];
    for (size_t i = hexes->count; i-- > 0;)
        if (hex_distance(hexes->items[i], centre) <= distance)
            hexes->items[i] = hexes->items[--hexes->count];
}

/* num_items= is a number, or a formula of the `size` of the choice. */
static int count_wanted(const struct action *action, size_t size)
{
    const char *amount = wml_get(action->cfg, "num_items");
    if (!strpbrk(amount, "(s"))
        return slice_leading_int(slice_of(amount), 0);
    struct text count = { 0 };
    substitute_text(
        action->game, NULL,
        arena_printf(action->game->scratch, "$(floor(%s) where size = %zu)", amount, size), &count);
    int wanted = slice_leading_int(text_slice(&count), 0);
    text_free(&count);
    return wanted;
}

ACTION(random_placement)
{
    struct hex_vec hexes = { 0 };
    hexes_find(action->board, wml_child(action->cfg, "filter_location"), true, &hexes);
    int wanted = count_wanted(action, hexes.count), placed = 0;
    for (bool goes_on = true; goes_on && placed < wanted && hexes.count; placed++) {
        size_t chosen = (size_t)dice_range(game_dice(action->game), 0, (int)hexes.count - 1);
        struct wml *list = wml_new("list"), *place = wml_add(list, "place");
        hex_write(hexes.items[chosen], place);
        wml_set_int(place, "n", placed + 1);
        wml_set(
            place, "terrain",
            terrain_code_spell(map_terrain(&action->board->map, hexes.items[chosen])->code).text);
        keep_apart(&hexes, chosen, wml_get_int(action->cfg, "min_distance", 0));
        goes_on =
            action_store(action, "placement", list) && action_count_step(action->game, action->raw);
        wml_each (command, action->cfg, "command")
            actions_run(action->game, command);
    }
    vec_free(&hexes);
    return placed >= wanted || wml_get_bool(action->cfg, "allow_less", false) ||
           action_fail(action, "[random_placement] found room for only %d of %d", placed, wanted);
}

const struct action_row map_actions[] = {
    ROW(terrain),   ROW(terrain_mask, ALL_LEVELS), ROW(replace_map),
    ROW(time_area), ROW(remove_time_area),         ROW(replace_schedule, ALL_LEVELS),
    ROW(tunnel),    ROW(random_placement),         { 0 },
};
