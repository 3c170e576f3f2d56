/* Variables that come from outside the game, and so go into the journal. */
#include "gamed/scenario/actions/action.h"
#include "proto/base/atom.h"

/* A variable as one tag: value= if it is plain, and its elements as children. */
static void pack(struct game *game, const char *path, struct wml *packed)
{
    const struct wml *root = variables_for(game, path);
    variable_read_array(root, path, packed);
    if (variable_get(root, path).text)
        wml_set_value(packed, "value", variable_get(root, path));
}

static bool unpack(const struct action *action, const char *path, const struct wml *packed)
{
    variable_clear(variables_for(action->game, path), path);
    return wml_child_count(packed) ? variable_write_array(variables_for(action->game, path), path,
                                                          ARRAY_REPLACE, packed)
                                   : action_set(action, path, wml_get_value(packed, "value"));
}

static const char *global_name(const struct action *action)
{
    const struct wml *cfg = action->cfg;
    return arena_printf(
        action->game->scratch, "%s/%s", wml_get(cfg, "namespace"),
        wml_get_or(cfg, "from_global", wml_get_or(cfg, "to_global", wml_get(cfg, "global"))));
}

static void read_global(void *context, struct wml *answer)
{
    const struct action *action = context;
    const struct game_host *host = &action->game->host;
    struct wml *stored =
        host->global ? host->global(host->context, global_name(action), NULL) : NULL;
    wml_append(answer, stored);
    wml_free(stored);
}

ACTION(get_global_variable)
{
    struct wml *stored =
        game_decide(action->game, wml_get_int(action->cfg, "side", action->board->current_side),
                    "global_variable", read_global, (void *)action);
    bool set = unpack(action, wml_get(action->cfg, "to_local"), stored);
    wml_free(stored);
    return set;
}

ACTION(set_global_variable)
{
    const struct game_host *host = &action->game->host;
    if (!*wml_get(action->cfg, "namespace"))
        return action_fail(action, "[%s] needs namespace=", wml_tag(action->raw));
    struct wml *packed = wml_new("global");
    pack(action->game, wml_get(action->cfg, "from_local"), packed);
    if (host->global)
        host->global(host->context, global_name(action), packed);
    wml_free(packed);
    return true;
}

struct sharing {
    struct game *game;
    const char *path;
};

static void share(void *context, struct wml *answer)
{
    pack(((struct sharing *)context)->game, ((struct sharing *)context)->path, answer);
}

ACTION(sync_variable)
{
    bool done = true;
    list_each (name, wml_get(action->cfg, "name")) {
        struct sharing sharing = { action->game, atom_of_slice(name) };
        struct wml *shared =
            game_decide(action->game, wml_get_int(action->cfg, "side", action->board->current_side),
                        "input", share, &sharing);
        done = done && unpack(action, sharing.path, shared);
        wml_free(shared);
    }
    return done;
}

const struct action_row global_actions[] = {
    ROW(get_global_variable),
    ROW(set_global_variable),
    { "clear_global_variable", run_set_global_variable },
    ROW(sync_variable),
    { 0 },
};
