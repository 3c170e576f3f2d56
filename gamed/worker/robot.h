/* gamed/worker/robot.h: an AI side's aid process, as the match drives it. */
#pragma once
#include "gamed/worker/view.h"
#include "proto/wire/link.h"

struct robot {
    struct launch *launch; /* while its process gets ready */
    struct link *link;     /* NULL until the side first plays, and after its process fails */
    struct view *view;
    int64_t microseconds_left; /* of this turn's thinking */
    char *script;              /* the content's script that it is running, or NULL */
    int orders_left;           /* 0 between turns */
    bool plays_fair;
    bool has_run_scripts; /* which may have left its mirror changed */
};

/* Starts its process ahead of its first turn. */
void robot_wake(struct robot *robot, const struct word_vec *arguments);
/* Has the current side's AI, among `robots` by side, give one order, and carries it out. An AI that
 * fails, stalls or goes on for ever is reported and loses the rest of its turn. `arguments` are for
 * a new aid. */
void robot_act(struct robot robots[MAX_SIDES + 1], struct game *game,
               const struct word_vec *arguments);
void robot_dismiss(struct robot *robot);
