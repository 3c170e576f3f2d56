/* Story pages. Players get them with every condition settled. */
#include "gamed/scenario/actions/action.h"

static void resolve(struct game *game, const struct wml *parent, struct wml *out);

static const struct wml *chosen_branch(struct game *game, const struct wml *choice)
{
    if (wml_is(choice, "if") && conditions_hold(game, choice))
        return wml_child(choice, "then");
    wml_each (branch, choice, "elseif")
        if (conditions_hold(game, branch))
            return wml_child(branch, "then");
    const char *path = wml_get(choice, "variable"),
               *value = variable_get(variables_for(game, path), path).text;
    wml_each (branch, choice, "case")
        if (list_contains(wml_get(branch, "value"), value ? value : "") ||
            string_equal(wml_get(branch, "value"), value ? value : ""))
            return branch;
    return wml_child(choice, "else");
}

/* A branch adds its keys and its children to the tag that it stands in. */
static void resolve(struct game *game, const struct wml *parent, struct wml *out)
{
    struct wml *cfg = substitute(game, parent, false);
    wml_copy_attrs(out, cfg, NULL);
    wml_each_child (child, cfg) {
        bool is_choice = list_contains("if,switch", wml_tag(child));
        const struct wml *part = is_choice ? chosen_branch(game, child) : child;
        if (part)
            resolve(game, part, is_choice ? out : wml_add(out, wml_tag(child)));
    }
    wml_free(cfg);
}

struct telling {
    struct game *game;
    const struct wml *owner;
};

static void tell(void *context)
{
    const struct telling *telling = context;
    struct wml *cue = wml_new("show"), *story = wml_add(cue, "story");
    wml_set_value(story, "title", wml_get_value(telling->game->settings, "name"));
    wml_each (written, telling->owner, "story")
        resolve(telling->game, written, story);
    if (wml_child(story, "part"))
        game_cue(telling->game, cue);
    else
        wml_free(cue);
}

void scenario_tell_story(struct game *game)
{
    game_unsynced(game, tell, &(struct telling){ game, game->settings });
}

ACTION(story)
{
    struct wml *owner = wml_new("owner");
    wml_add_copy(owner, NULL, action->raw);
    game_unsynced(action->game, tell, &(struct telling){ action->game, owner });
    wml_free(owner);
    return true;
}

const struct action_row story_actions[] = { ROW(story, AS_WRITTEN), { 0 } };
