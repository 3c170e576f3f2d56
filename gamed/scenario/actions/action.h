/* gamed/scenario/actions/action.h: WML actions. Each is a row in its family's table. */
#pragma once
#include "gamed/scenario/state.h"
#include "gamed/scenario/variables.h"
#include "proto/rules/filter.h"

struct action {
    struct game *game;
    struct board *board;
    const struct wml *cfg; /* with variables put in, as far as the row asks */
    const struct wml *raw; /* as written: for filters, which bind $this_unit first */
    struct error *err;
};

enum substitution { OWN_KEYS, ALL_LEVELS, AS_WRITTEN };

struct action_row {
    const char *tag;
    bool (*run)(const struct action *action);
    enum substitution substitution;
};
extern const struct action_row flow_actions[], variable_actions[], store_actions[], unit_actions[],
    harm_actions[], side_actions[], map_actions[], interface_actions[], scenery_actions[],
    path_actions[], global_actions[], ai_actions[], menu_actions[], objective_actions[],
    story_actions[];

#define ACTION(name) static bool run_##name(const struct action *action)
#define ROW(name, ...)                 \
    {                                  \
#name, run_##name, __VA_ARGS__ \
    }
#define action_fail(action, ...) wml_error((action)->err, (action)->raw, __VA_ARGS__)

/* Runs the children, until one breaks the flow. */
void actions_run(struct game *game, const struct wml *parent);
/* Runs one, by Lua's definition if there is one. A mistake is reported, and ends the handler. */
void action_run(struct game *game, const struct wml *tag);
/* Counts work against the limit on loops and nesting. False, with the flow broken, past it. */
bool action_count_step(struct game *game, const struct wml *tag);
/* NULL if there is no such built-in action. Rows can be listed by index. */
const struct action_row *action_find(const char *tag);
const struct action_row *action_at(size_t index);
bool action_run_built_in(struct game *game, const struct action_row *row, const struct wml *tag,
                         struct error *err);

/* conditions.c */
/* One tag; by its built-in meaning, whatever Lua has made of it, unless `asks_lua`. */
bool condition_holds(struct game *game, const struct wml *tag, bool asks_lua);
bool conditions_hold(struct game *game, const struct wml *cfg);

/* What families share (common.c). */
/* Ids, since events may run while they are visited. The caller frees the vector. */
struct id_vec VEC(struct unit_id);
struct id_vec action_units(const struct action *action, const struct wml *filter, unsigned scope);
struct unit *action_first_unit(const struct action *action, const struct wml *filter);
/* By [filter_side], or else by the action's own keys. */
struct side_vec action_sides(const struct action *action);
/* Stores the children of `elements`, which it frees, under variable= as mode= says. */
bool action_store(const struct action *action, const char *usual_name, struct wml *elements);
bool action_set(const struct action *action, const char *path, struct wml_value value);
bool action_set_number(const struct action *action, const char *path, double number);
/* Adds a [location] with the hex's place, terrain and owner. */
struct wml *action_add_location(const struct board *board, struct hex hex, struct wml *list);
/* Sends the tag to the players as a [show] cue. */
void action_show(const struct action *action, const struct wml *tag);
