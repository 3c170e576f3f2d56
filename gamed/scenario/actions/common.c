/* What the families of actions share. */
#include "gamed/scenario/actions/action.h"

struct id_vec action_units(const struct action *action, const struct wml *filter, unsigned scope)
{
    struct unit_vec units = { 0 };
    struct id_vec ids = { 0 };
    units_find(action->board, filter, scope, NULL, &units);
    vec_each (unit, &units)
        vec_push(&ids, (*unit)->id);
    vec_free(&units);
    return ids;
}

struct unit *action_first_unit(const struct action *action, const struct wml *filter)
{
    struct id_vec ids = action_units(action, filter, UNITS_ON_MAP);
    struct unit *first = ids.count ? board_unit(action->board, ids.items[0]) : NULL;
    vec_free(&ids);
    return first;
}

struct side_vec action_sides(const struct action *action)
{
    struct side_vec sides = { 0 };
    const struct wml *filter = wml_child(action->cfg, "filter_side");
    sides_find(action->board, filter ? filter : action->cfg, &sides);
    return sides;
}

static bool bad_name(const struct action *action, const char *path)
{
    return action_fail(action, "[%s]: '%s' is not the name of a variable", wml_tag(action->raw),
                       path);
}

bool action_store(const struct action *action, const char *usual_name, struct wml *elements)
{
    const char *path = wml_get_or(action->cfg, "variable", usual_name),
               *mode = wml_get(action->cfg, "mode");
    struct wml *root = variables_for(action->game, path), *old = wml_new("old");
    if (string_equal(mode, "replace")) /* overwrites the first elements and keeps the rest */
        variable_read_array(root, path, old);
    for (size_t i = wml_child_count(elements); i < wml_child_count(old); i++)
        wml_add_copy(elements, NULL, wml_child_at(old, i));
    bool stored = variable_write_array(
        root, path, string_equal(mode, "append") ? ARRAY_APPEND : ARRAY_REPLACE, elements);
    wml_free(old);
    wml_free(elements);
    return stored || bad_name(action, path);
}

bool action_set(const struct action *action, const char *path, struct wml_value value)
{
    return variable_set(variables_for(action->game, path), path, value) || bad_name(action, path);
}

bool action_set_number(const struct action *action, const char *path, double number)
{
    struct wml *holder = wml_new("number");
    wml_set_double(holder, "value", number);
    bool set = action_set(action, path, wml_get_value(holder, "value"));
    wml_free(holder);
    return set;
}

void action_show(const struct action *action, const struct wml *tag)
{
    if (action->game->phase < PHASE_START &&
        !list_contains("message,sound,chat,color_adjust", wml_tag(tag)))
        return; /* the map is not on the screen yet */
    struct wml *cue = wml_new("show");
    wml_set(cue, "sides",
            wml_get_or(tag, "side_for",
                       list_contains("scroll_to,scroll,chat", wml_tag(tag)) ? wml_get(tag, "side")
                                                                            : ""));
    wml_add_copy(cue, NULL, tag);
    game_cue(action->game, cue);
}

struct wml *action_add_location(const struct board *board, struct hex hex, struct wml *list)
{
    struct wml *location = wml_add(list, "location");
    const struct terrain *terrain = map_terrain(&board->map, hex);
    hex_write(hex, location);
    wml_set(location, "terrain", terrain_code_spell(terrain->code).text);
    if (terrain->is_village)
        wml_set_int(location, "owner_side", board_village_owner(board, hex));
    return location;
}
