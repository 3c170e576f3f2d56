/* The actions that keep things for clients to show: items, labels, music and menu items. */
#include "gamed/scenario/actions/action.h"
#include "proto/base/atom.h"

/* Removes the scenery of that tag on `hex`, if given, whose `key`, if given, has that value. */
static void remove_scenery(struct board *board, const char *tag, const struct hex *hex,
                           const char *key, const char *value)
{
    struct wml *scenery = board_edit_scenery(board);
    for (size_t i = wml_child_count(scenery); i-- > 0;) {
        const struct wml *piece = wml_child_at(scenery, i);
        if (wml_is(piece, tag) && (!hex || hex_equal(hex_read(piece), *hex)) &&
            (!key || string_equal(wml_get(piece, key), value)))
            wml_free(wml_detach(scenery, i));
    }
}

ACTION(place)
{
    bool is_label = wml_is(action->raw, "label");
    struct hex_vec hexes = { 0 };
    hexes_find(action->board, action->raw, true, &hexes);
    vec_each (hex, &hexes) {
        if (is_label)
            remove_scenery(action->board, "label", hex, "team_name",
                           wml_get(action->cfg, "team_name"));
        if (is_label && !*wml_get(action->cfg, "text"))
            continue;
        struct wml *piece = wml_add(board_edit_scenery(action->board), wml_tag(action->raw));
        wml_copy_attrs(
            piece, action->cfg,
            "image,halo,name,text,color,team_name,visible_in_fog,visible_in_shroud,z_order");
        hex_write(*hex, piece);
    }
    vec_free(&hexes);
    return true;
}

ACTION(remove_item)
{
    const char *image = wml_get(action->cfg, "image");
    struct hex_vec hexes = { 0 };
    hexes_find(action->board, action->raw, true, &hexes);
    vec_each (hex, &hexes)
        list_each (key, "image,halo,name")
            remove_scenery(action->board, "item", hex, *image ? atom_of_slice(key) : NULL, image);
    vec_free(&hexes);
    return true;
}

ACTION(music)
{
    if (!wml_get_bool(action->cfg, "append", false) &&
        !wml_get_bool(action->cfg, "play_once", false))
        remove_scenery(action->board, "music", NULL, NULL, NULL);
    wml_add_copy(board_edit_scenery(action->board), NULL, action->cfg);
    return true;
}

ACTION(sound_source)
{
    list_each (id, wml_get(action->cfg, "id"))
        remove_scenery(action->board, "sound_source", NULL, "id", atom_of_slice(id));
    if (wml_is(action->raw, "sound_source"))
        wml_add_copy(board_edit_scenery(action->board), NULL, action->cfg);
    return true;
}

ACTION(menu_item)
{
    const char *id = wml_get(action->cfg, "id"),
               *name = arena_printf(action->game->scratch, "menu item %s", id);
    const struct wml *command = wml_child(action->raw, "command");
    bool clears = wml_is(action->raw, "clear_menu_item");
    if (clears || command)
        event_remove(action->game, name);
    if (clears) {
        remove_scenery(action->board, "menu_item", NULL, "id", id);
        return true;
    }
    struct wml *scenery = board_edit_scenery(action->board),
               *item = wml_edit(wml_child_with(scenery, "menu_item", "id", id));
    wml_copy_attrs(item ? item : wml_add(scenery, "menu_item"), action->cfg,
                   "id,description,image");
    if (command) {
        struct wml *handler = wml_get_bool(command, "delayed_variable_substitution", true)
                                  ? wml_copy(command)
                                  : substitute(action->game, command, true);
        wml_set(handler, "name", name);
        wml_set(handler, "id", name);
        wml_set_bool(handler, "first_time_only", false);
        event_add(action->game, handler);
        wml_free(handler);
    }
    return *id || action_fail(action, "[set_menu_item] needs id=");
}

const struct action_row scenery_actions[] = {
    { "item", run_place },
    { "label", run_place },
    ROW(remove_item),
    ROW(music),
    ROW(sound_source),
    { "remove_sound_source", run_sound_source },
    { "set_menu_item", run_menu_item },
    { "clear_menu_item", run_menu_item },
    { 0 },
};
