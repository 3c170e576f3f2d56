/* The actions that keep things for clients to show: items, labels, music and sound sources. */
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

static const char *new_item_name(struct game *game)
{
    int count = wml_get_int(game->scenario->memory, "items_named", 0);
    wml_set_int(game->scenario->memory, "items_named", count + 1);
    return arena_printf(game->scratch, "item_%d", count);
}

ACTION(place)
{
    bool is_label = wml_is(action->raw, "label");
    struct hex_vec hexes = { 0 };
    hexes_find(action->board, action->raw, true, &hexes);
    const char *name = is_label || *wml_get(action->cfg, "name") ? wml_get(action->cfg, "name")
                                                                 : new_item_name(action->game);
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
        wml_copy_children(piece, action->cfg, "variables");
        if (!is_label)
            wml_set(piece, "name", name);
    }
    vec_free(&hexes);
    return is_label || !wml_has(action->cfg, "write_name") ||
           action_set(action, wml_get(action->cfg, "write_name"), (struct wml_value){ name });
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

const struct action_row scenery_actions[] = {
    { "item", run_place },
    { "label", run_place },
    ROW(remove_item),
    ROW(music),
    ROW(sound_source),
    { "remove_sound_source", run_sound_source },

    { 0 },
};
