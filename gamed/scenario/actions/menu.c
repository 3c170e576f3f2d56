/* The items that a scenario adds to the menu of a hex. They are kept in its memory. */
#include "gamed/scenario/actions/action.h"

static const char *event_name(struct game *game, const struct wml *item)
{
    return arena_printf(game->scratch, "menu item %s", wml_get(item, "id"));
}

void menu_item_set(struct game *game, const struct wml *cfg)
{
    struct wml *memory = game->scenario->memory,
               *item = wml_edit(wml_child_with(memory, "menu_item", "id", wml_get(cfg, "id")));
    wml_copy_attrs(item = item ? item : wml_add(memory, "menu_item"), cfg, NULL);
    wml_each_child (part, cfg) {
        wml_remove_all(item, wml_tag(part));
        bool is_delayed =
            !wml_is(part, "command") || wml_get_bool(part, "delayed_variable_substitution", true);
        wml_unset(wml_adopt(item, is_delayed ? wml_copy(part) : substitute(game, part, true)),
                  "delayed_variable_substitution");
    }
    if (!wml_child(cfg, "command"))
        return;
    struct wml *handler = wml_copy(wml_child(item, "command"));
    wml_set(handler, "name", event_name(game, item));
    wml_set(handler, "id", wml_get(item, "id"));
    wml_set_bool(handler, "first_time_only", false);
    event_remove(game, wml_get(item, "id"));
    event_add(game, handler);
    wml_free(handler);
}

ACTION(set_menu_item)
{
    if (!*wml_get(action->cfg, "id"))
        return action_fail(action, "[set_menu_item] needs id=");
    menu_item_set(action->game, action->cfg);
    return true;
}

ACTION(clear_menu_item)
{
    struct wml *memory = action->game->scenario->memory;
    const struct wml *item = wml_child_with(memory, "menu_item", "id", wml_get(action->cfg, "id"));
    if (item) {
        event_remove(action->game, wml_get(item, "id"));
        wml_remove(memory, item);
    }
    return true;
}

struct listing {
    struct game *game;
    struct hex hex;
    struct wml *out;
};

static void list_offered(void *context)
{
    const struct listing *listing = context;
    struct game *game = listing->game;
    struct wml *items = wml_new("items"); /* a condition's Lua could change the real ones */
    wml_copy_children(items, game->scenario->memory, "menu_item");
    wml_each_child (item, items) {
        if (!conditions_hold(game, wml_child(item, "show_if")) ||
            !hex_matches(game->board, listing->hex, wml_child(item, "filter_location")))
            continue;
        struct wml *offered = wml_add(listing->out, "item");
        wml_copy_attrs(offered, item, "description,image");
        wml_set(offered, "raise", event_name(game, item));
    }
    wml_free(items);
}

void scenario_list_menu(struct game *game, struct hex hex, struct wml *out)
{
    struct wml *variables = game->scenario->variables, *before = wml_new("before");
    struct arena_mark mark = arena_save(game->scratch);
    wml_copy_attrs(before, variables, "x1,y1");
    wml_set_int(variables, "x1", hex.x);
    wml_set_int(variables, "y1", hex.y);
    binding_push(game, (struct binding){ "unit", .hex = hex });
    game_unsynced(game, list_offered, &(struct listing){ game, hex, out });
    binding_pop(game);
    wml_unset(variables, "x1");
    wml_unset(variables, "y1");
    wml_copy_attrs(variables, before, NULL);
    wml_free(before);
    arena_rewind(game->scratch, mark);
}

const struct action_row menu_actions[] = { ROW(set_menu_item), ROW(clear_menu_item), { 0 } };
