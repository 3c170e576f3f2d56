/* Finding and running actions. */
#include "gamed/scenario/actions/action.h"
#include "gamed/scenario/lua/lua.h"
#include "proto/base/spelling.h"

enum { MAX_DEPTH = 200, MAX_STEPS = 20000000 };

static const struct action_row *const families[] = {
    flow_actions,   variable_actions, store_actions,     unit_actions,      harm_actions,
    side_actions,   map_actions,      interface_actions, scenery_actions,   path_actions,
    global_actions, ai_actions,       menu_actions,      objective_actions, story_actions,
};

static const struct table *all_rows(void)
{
    static struct table rows;
    for (size_t i = 0, missing = !rows.count; missing && i < COUNT_OF(families); i++)
        for (const struct action_row *row = families[i]; row->tag; row++)
            table_put(&rows, row->tag, (void *)row);
    return &rows;
}

const struct action_row *action_find(const char *tag)
{
    return table_get(all_rows(), tag);
}

const struct action_row *action_at(size_t index)
{
    return index < all_rows()->count ? all_rows()->items[index].value : NULL;
}

bool action_run_built_in(struct game *game, const struct action_row *row, const struct wml *tag,
                         struct error *err)
{
    bool copies = row->substitution == ALL_LEVELS ||
                  (row->substitution == OWN_KEYS && needs_substitution(tag));
    struct wml *resolved = copies ? substitute(game, tag, row->substitution == ALL_LEVELS) : NULL;
    struct arena_mark mark = arena_save(game->scratch);
    bool done =
        row->run(&(struct action){ game, game->board, resolved ? resolved : tag, tag, err });
    arena_rewind(game->scratch, mark);
    wml_free(resolved);
    return done;
}

static void report_unknown(struct game *game, const struct wml *tag)
{
    struct spelling spelling = spelling_of(wml_tag(tag));
    vec_each (entry, all_rows())
        spelling_consider(&spelling, entry->key);
    board_report(game->board, tag, "[%s] is not an action that Hexmarch knows%s", wml_tag(tag),
                 spelling_hint(&spelling));
}

bool action_count_step(struct game *game, const struct wml *tag)
{
    struct scenario *scenario = game->scenario;
    scenario->steps = scenario->depth ? scenario->steps + 1 : 0;
    if (scenario->steps == MAX_STEPS)
        board_report(game->board, tag, "stopped after %d actions: is this an endless loop?",
                     MAX_STEPS);
    if (scenario->depth >= MAX_DEPTH && scenario->steps < MAX_STEPS) {
        board_report(game->board, tag, "stopped: actions and events nest more than %d deep",
                     MAX_DEPTH);
        scenario->steps = MAX_STEPS;
    }
    if (scenario->steps >= MAX_STEPS)
        scenario->flow = FLOW_RETURN;
    return scenario->steps < MAX_STEPS;
}

void action_run(struct game *game, const struct wml *tag)
{
    struct scenario *scenario = game->scenario;
    if (!action_count_step(game, tag))
        return;
    scenario->depth++;
    if (!scenario_lua_action(scenario->lua, tag)) {
        const struct action_row *row = action_find(wml_tag(tag));
        struct error err;
        if (!row) {
            report_unknown(game, tag);
        } else if (!action_run_built_in(game, row, tag, &err)) {
            game_report(game, &err);
            scenario->flow = FLOW_ERROR;
        }
    }
    scenario->depth--;
}

void actions_run(struct game *game, const struct wml *parent)
{
    wml_each_child (tag, parent) {
        if (wml_is(tag, "insert_tag")) {
            struct wml *inserted = wml_new("command");
            expand_insert_tag(game, tag, inserted);
            action_run(game, inserted);
            wml_free(inserted);
        } else if (!string_starts_with(wml_tag(tag), "filter")) {
            action_run(game, tag);
        }
        if (game->scenario->flow)
            break;
    }
}
