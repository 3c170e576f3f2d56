/* Reading [ai] tags, with all their short forms. */
#include "gamed/scenario/ai/config.h"

#include "gamed/match/play.h"
#include "gamed/scenario/actions/action.h"
#include "proto/base/atom.h"
#include "proto/rules/catalog.h"

static const char *const DEFAULT_ACTIONS =
    "goto,retreat_injured,spread_poison,recruitment,move_leader_to_goals,move_leader_to_keep,"
    "high_xp_attack,combat,place_healers,healing,villages,move_to_targets,leader_shares_keep,"
    "move_to_any_enemy";
static const char *const NOT_ASPECTS =
    "turns,time_of_day,engine,ai_algorithm,id,name,description,hidden,mp_rank,version,edits";

static struct wml *aspect_named(struct wml *config, const char *id)
{
    id = string_equal(id, "recruitment") ? "recruitment_instructions" : id;
    struct wml *aspect = wml_edit(wml_child_with(config, "aspect", "id", id));
    if (!aspect)
        wml_set(aspect = wml_add(config, "aspect"), "id", id);
    return aspect;
}

static struct wml *add_facet(struct wml *config, const char *id, const struct wml *ai)
{
    struct wml *facet = wml_add(aspect_named(config, id), "facet");
    wml_copy_attrs(facet, ai, "turns,time_of_day,engine");
    return facet;
}

static void add_old_goal(struct wml *config, const struct wml *tag, const struct wml *ai)
{
    struct wml *goal = wml_add(config, "goal"), *criteria = wml_add_copy(goal, "criteria", tag);
    wml_set(goal, "name", wml_tag(tag));
    wml_copy_attrs(goal, ai, "turns,time_of_day");
    wml_copy_attrs(goal, tag, "value,protect_radius");
    wml_unset(criteria, "value");
    wml_unset(criteria, "protect_radius");
}

static void add_child(struct wml *config, const struct wml *child, const struct wml *ai)
{
    const char *tag = wml_tag(child);
    if (list_contains("engine,stage,goal,modify_ai,micro_ai,memory", tag)) {
        wml_add_copy(config, NULL, child);
    } else if (wml_is(child, "aspect")) {
        struct wml *rest = wml_copy(child);
        wml_unset(rest, "id");
        wml_append(aspect_named(config, wml_get(child, "id")), rest);
        wml_free(rest);
    } else if (list_contains("target,target_location,protect_unit,protect_location", tag)) {
        add_old_goal(config, child, ai);
    } else if (wml_is(child, "attacks") || wml_has(child, "value") || wml_child(child, "value")) {
        wml_add_copy(aspect_named(config, tag), "facet", child);
    } else {
        struct wml *facet = add_facet(config, tag, ai);
        wml_add_copy(facet, "value", child);
        if (wml_is(child, "leader_goal"))
            wml_copy_attrs(facet, child, "id");
    }
}

static void add_ai(struct wml *config, const struct wml *ai)
{
    wml_copy_attrs(config, ai, "edits");
    for (size_t i = 0; i < wml_attr_count(ai); i++) {
        struct wml_attr attr = wml_attr_at(ai, i);
        if (!list_contains(NOT_ASPECTS, attr.key))
            wml_set_value(add_facet(config, attr.key, ai), "value", attr.value);
    }
    wml_each_child (child, ai)
        add_child(config, child, ai);
}

static void add_marshal(struct wml *config, const char *algorithm)
{
    struct wml *stage = wml_add(config, "stage"), *action = wml_add(stage, "candidate_action"),
               *args = wml_add(action, "args");
    const char *weights = strchrnul(algorithm, ':'), *level = strchr(algorithm, '_');
    wml_set(stage, "id", "main_loop");
    wml_set(action, "id", "marshal");
    wml_set(action, "name", "marshal");
    if (level && level < weights)
        wml_set_slice(args, "level", (struct slice){ level + 1, (size_t)(weights - level - 1) });
    list_each (item, weights + (*weights != 0)) {
        size_t length = strspn(item.start, "abcdefghijklmnopqrstuvwxyz_");
        if (length && length < item.length)
            wml_set_slice(args, atom_of_slice((struct slice){ item.start, length }),
                          (struct slice){ item.start + length + 1, item.length - length - 1 });
    }
}

bool ai_config_plays_fair(const struct side *side)
{
    return wml_child_with(wml_child_with(side->ai, "stage", "id", "main_loop"), "candidate_action",
                          "name", "marshal");
}

static void add_algorithm(struct game *game, struct wml *config, const char *id,
                          const struct wml *owner)
{
    const struct wml *found = catalog_find_ai(game->rules->root, id);
    if (list_contains("idle,idle_ai", id)) {
        wml_set(wml_add(config, "stage"), "name", "empty");
    } else if (catalog_is_marshal(id)) {
        add_marshal(config, id);
    } else if (found && !string_equal(id, "ai_default_rca")) {
        add_ai(config, found);
    } else {
        if (!catalog_has_ai(game->rules->root, id))
            board_report(game->board, owner, "there is no AI '%s': the default one plays", id);
        struct wml *stage = wml_add(config, "stage");
        wml_set(stage, "id", "main_loop");
        list_each (action, DEFAULT_ACTIONS)
            wml_set_slice(wml_add(stage, "candidate_action"), "id", action);
    }
}

void ai_config_append(struct game *game, struct side *side, const struct wml *owner)
{
    wml_each (ai, owner, "ai")
        add_ai(side->ai, ai);
    struct wml *changes = wml_new("changes");
    wml_copy_children(changes, side->ai, "modify_ai");
    wml_remove_all(side->ai, "modify_ai");
    wml_each_child (change, changes) {
        struct error err;
        if (!ai_config_modify(side, change, &err))
            game_report(game, &err);
    }
    wml_free(changes);
    ai_config_start_micro_ais(game);
}

void ai_config_replace(struct game *game, struct side *side, const struct wml *owner)
{
    const char *algorithm = wml_get(owner, "ai_algorithm");
    bool has_stages = false;
    wml_each (ai, owner, "ai") {
        algorithm = *algorithm ? algorithm : wml_get(ai, "ai_algorithm");
        /* edits= marks what a snapshot kept, where no stage at all is meant */
        has_stages |= wml_child(ai, "stage") || wml_has(ai, "edits");
    }
    wml_remove_all(side->ai, NULL);
    wml_set(side->ai, "edits", wml_get_or(side->ai, "edits", "0"));
    if (*algorithm || !has_stages)
        add_algorithm(game, side->ai, *algorithm ? algorithm : "default", owner);
    ai_config_append(game, side, owner);
}

static void limit_to_unit(struct wml *part, const char *filter, const struct unit *unit)
{
    wml_remove_all(part, filter);
    wml_set(wml_add(part, filter), "id", unit->wml_id);
}

void ai_config_adopt_from_unit(struct game *game, struct unit *unit)
{
    const struct wml *ai = wml_child(unit->details, "ai");
    struct side *side = board_side(game->board, unit->side);
    if (!side || !(wml_child(ai, "micro_ai") || wml_child(ai, "candidate_action")))
        return;
    struct wml *stage = wml_edit(wml_child_with(side->ai, "stage", "id", "main_loop"));
    wml_each_child (part, ai) {
        if (wml_is(part, "micro_ai"))
            limit_to_unit(wml_add_copy(side->ai, NULL, part), "filter", unit);
        else if (wml_is(part, "candidate_action") && stage)
            limit_to_unit(wml_add_copy(stage, NULL, part), "filter_own", unit);
    }
    struct wml *details = wml_copy(unit->details);
    wml_remove_all(wml_ensure(details, "ai"), "micro_ai");
    wml_remove_all(wml_ensure(details, "ai"), "candidate_action");
    unit_keep_details(unit, details);
    ai_config_start_micro_ais(game);
}

void ai_config_start_micro_ais(struct game *game)
{
    if (game->phase < PHASE_PRESTART)
        return;
    struct wml *actions = wml_new("command");
    board_each_side (side, game->board) {
        wml_each (written, side->ai, "micro_ai") {
            struct wml *action = wml_add_copy(actions, NULL, written);
            wml_set_int(action, "side", side->number);
            wml_set(action, "action", "add");
        }
        wml_remove_all(side->ai, "micro_ai");
    }
    enum flow flow = game->scenario->flow;
    wml_each_child (action, actions) {
        action_run(game, action);
        game->scenario->flow = flow; /* a mistake in one ends nothing else */
    }
    wml_free(actions);
}
