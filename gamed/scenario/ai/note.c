#include "gamed/scenario/ai/note.h"

#include "gamed/scenario/actions/action.h"
#include "gamed/scenario/ai/config.h"

static const char *const HARMLESS_ACTIONS =
    "set_variable,set_variables,clear_variable,label,chat,floating_text,print,wml_message";

static struct unit *subject_of(const struct board *board, const struct wml *entry)
{
    return board_find_unit(board, (struct unit_id){ (uint32_t)wml_get_int(entry, "unit", 0) });
}

bool ai_note_is_allowed(const struct board *board, int side, const struct wml *note,
                        struct error *err)
{
    wml_each_child (entry, note) {
        const struct unit *unit = subject_of(board, entry);
        if (!list_contains("memory,variable,modify_ai,modify_side", wml_tag(entry)) &&
            !list_contains(HARMLESS_ACTIONS, wml_tag(entry)))
            return error_set(err, "an AI cannot run [%s]: use a custom synced command",
                             wml_tag(entry));
        if (wml_get_int(entry, "side", side) != side && !wml_is(entry, "chat"))
            return error_set(err, "an AI cannot change another side");
        if (wml_has(entry, "unit") && (!unit || unit->side != side))
            return error_set(err, "an AI can set the variables of its own units only");
    }
    return true;
}

static void set_variable(struct game *game, struct side *side, const struct wml *entry)
{
    const char *path = wml_get(entry, "name");
    const struct unit *unit = subject_of(game->board, entry);
    struct wml *root = unit                     ? unit->variables
                       : wml_has(entry, "side") ? side->variables
                                                : variables_for(game, path);
    if (wml_child(entry, "value"))
        variable_write_array(root, path, ARRAY_REPLACE, entry);
    else if (wml_has(entry, "value"))
        variable_set(root, path, wml_find(entry, "value"));
    else
        variable_clear(root, path);
}

void ai_note_take(struct game *game, int number, const struct wml *note)
{
    struct side *side = board_side(game->board, number);
    struct error err;
    wml_each_child (entry, note) {
        if (wml_is(entry, "memory")) {
            wml_remove_all(side->ai, "memory");
            wml_add_copy(side->ai, NULL, entry);
        } else if (wml_is(entry, "variable")) {
            set_variable(game, side, entry);
        } else if (wml_is(entry, "modify_side")) {
            ai_config_append(game, side, entry);
        } else if (!wml_is(entry, "modify_ai")) {
            action_run(game, entry);
            game->scenario->flow = FLOW_ON;
        } else if (!ai_config_modify(side, entry, &err)) {
            game_report(game, &err);
        }
    }
}
