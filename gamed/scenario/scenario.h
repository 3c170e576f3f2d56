/* gamed/scenario/scenario.h: the scenario's own state (variables, events, menu items, objectives
 * and Lua), as the rest of the match sees it. */
#pragma once
#include "gamed/match/game.h"

/* Sets `game->scenario` and the board's host, and reads [variables], [event], [menu_item] and
 * whatever else scenario_write wrote. Called with an empty board, before sides and units exist. */
void scenario_open(struct game *game, const struct wml *start);
/* Runs the content's and then the scenario's own [lua] tags. Called once the map and the sides
 * exist, and before their units do, so that Lua's effects apply to them. */
void scenario_load_scripts(struct game *game, const struct wml *start);
/* Runs the top-level [item], [label], [music], [sound_source], [time_area] and the like of a start
 * that is not one of our snapshots. Called when the board is complete. */
void scenario_furnish(struct game *game, const struct wml *start);
void scenario_write(struct game *game, struct wml *snapshot);
void scenario_close(struct game *game);

/* Runs the children of `actions`. */
void scenario_run(struct game *game, const struct wml *actions);
/* The root of the WML variables. */
struct wml *scenario_variables(struct game *game) RETURNS_NONNULL;
/* Adds an [event] of a unit or a unit type, unless one with its id= is there already. */
void event_add(struct game *game, const struct wml *cfg);
/* The order [custom_command]. False if no Lua answers to its name=. */
bool scenario_custom_command(struct game *game, const struct wml *order, struct error *err);

/* A party to an event. With an id, the filters look at that unit and fail if it is gone. */
struct event_party {
    struct hex hex;        /* $x1,$y1 or $x2,$y2 */
    struct unit_id unit;   /* 0 for nobody */
    struct hex filter_hex; /* where [filter] takes the unit to be: differs only in `exit hex` */
};

struct event {
    const char *name, *id; /* one may be NULL */
    struct event_party first, second;
    /* [first] and [second] are the weapons; also damage_inflicted= and owner_side=. May be NULL. */
    const struct wml *data;
};

#define EVENT_NOBODY ((struct event_party){ HEX_NOWHERE, { 0 }, HEX_NOWHERE })
struct event_party event_party_at(const struct board *board, struct hex hex); /* whoever is there */

struct event_outcome {
    bool blocks_undo; /* a handler ran, and did not [allow_undo] */
    bool cancelled;   /* a handler ran [cancel_action] */
};

/* Whether any handler or Lua hook could answer to the name. Lets hot paths skip building `data`. */
bool event_is_awaited(const struct game *game, const char *name);
bool event_is_handled(const struct game *game, const char *name); /* the same, Lua aside */
/* Queues a copy of the event. */
void event_raise(struct game *game, const struct event *event);
/* Runs the queue, and calls game_forbid_undo if that blocks undoing. */
struct event_outcome event_pump(struct game *game);
struct event_outcome event_fire(struct game *game, const struct event *event); /* raise and pump */
/* Fires an event that concerns no unit. */
void event_announce(struct game *game, const char *format, ...) PRINTF_LIKE(2, 3);

/* ---- What players are told. None of it changes the course of the game. ---- */

/* Shows the scenario's own [story]. */
void scenario_tell_story(struct game *game);
/* Shows the side that is to move its objectives, if they have changed and a person plays it. */
void scenario_show_new_objectives(struct game *game);
/* Sets text= to the side's objectives as they stand now, in markup. */
void scenario_describe_objectives(struct game *game, int side, struct wml *out);
/* Adds an [item] raise= description= image= for each menu item that is offered on the hex. */
void scenario_list_menu(struct game *game, struct hex hex, struct wml *out);
