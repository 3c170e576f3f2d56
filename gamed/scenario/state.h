/* gamed/scenario/state.h: the scenario's state, for this folder alone. */
#pragma once
#include "gamed/match/play.h"
#include "gamed/scenario/scenario.h"

/* A variable such as $unit. It is written out only if something reads it, and when it goes out of
 * scope what it covered comes back. */
struct binding {
    const char *name;
    const struct unit *unit; /* or else whoever is at `hex`, or else `value` */
    struct hex hex;
    const struct wml *value;
    struct wml *covered; /* NULL until it is written */
};

struct handler {
    struct wml *cfg;
    const char *names; /* an atom, with underscores for spaces */
    bool removed;
};

/* [break] and [return] reach out of a fired event into the one that fired it. An error does not. */
enum flow { FLOW_ON, FLOW_BREAK, FLOW_CONTINUE, FLOW_RETURN, FLOW_ERROR };

struct scenario {
    struct wml *variables;
    struct VEC(struct binding) bindings;
    struct VEC(struct handler *) handlers;
    struct VEC(struct event) queue; /* each owns its name, id and data */
    const struct event *event;      /* the one being handled, or NULL */
    struct event_outcome *outcome;  /* of the running handler, or NULL */
    struct wml *memory;             /* what actions keep: [used_items], [objectives]... */
    struct scenario_lua *lua;
    enum flow flow;
    int depth;
    int64_t steps; /* actions run since the outermost one began */
};

void binding_push(struct game *game, struct binding binding);
void binding_pop(struct game *game);
/* Adds a menu item, or changes the one with that id=. */
void menu_item_set(struct game *game, const struct wml *cfg);
void event_remove(struct game *game, const char *id);
void events_write(const struct game *game, struct wml *snapshot);
void events_free(struct game *game);
