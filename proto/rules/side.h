/* proto/rules/side.h: one side's standing. Strings are atoms; fields may be assigned directly,
 * except `team_name` (board_set_team). */
#pragma once
#include "proto/rules/types.h"

enum controller { CONTROLLER_HUMAN, CONTROLLER_AI, CONTROLLER_NULL };
enum share_vision { SHARE_ALL, SHARE_SHROUD, SHARE_NONE };
enum defeat_condition { DEFEAT_NO_LEADER, DEFEAT_NO_UNITS, DEFEAT_NEVER, DEFEAT_ALWAYS };

/* The bits of a cell in `side.sight`. */
enum { SIGHT_EXPLORED = 1, SIGHT_IN_VIEW = 2, SIGHT_FOG_LIFTED = 4 };

struct side {
    int number;
    int gold, start_gold;
    int income; /* the key income=, on top of the ruleset's base_income */
    int village_gold, village_support, recall_cost;
    enum controller controller;
    enum share_vision share_vision;
    enum defeat_condition defeat_condition;
    bool fog, shroud, hidden, lost, persistent;
    const char *team_name; /* comma-separated */
    const char *recruit;   /* comma-separated */
    const char *save_id;

    /* Owned, never NULL. `details` has the keys that rules carry but do not compute with: color=,
     * flag=, side_name=, current_player=, user_team_name=, faction=, faction_name=, objectives=,
     * scroll_to_leader=, carryover_*=... `ai` is the side's one, whole [ai]. */
    struct wml *details, *variables, *ai;
    struct unit_vec recalls; /* owned */
    uint8_t *sight;          /* a cell per hex (map_cell); see vision.h */
    uint64_t allies[(MAX_SIDES + 64) / 64];
};

const char *controller_name(enum controller controller);
const char *share_vision_name(enum share_vision share);
const char *defeat_condition_name(enum defeat_condition condition);

/* Takes the keys that `cfg` has, spelt as in [side], into fields and `details`, and leaves the
 * others. Children, the leader's keys and shroud_data= are not read. */
void side_read(struct board *board, struct side *side, const struct wml *cfg);
/* The side's keys, without children or shroud. */
void side_write(const struct side *side, struct wml *cfg);
