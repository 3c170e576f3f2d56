/* proto/rules/unit.h: a unit. Apart from `variables` it is a plain value whose strings and trees
 * are atoms (atom.h, wml_atom), so a copy is cheap and a change shows in a comparison. Fields may
 * be assigned directly, except `hex` and `id` while the unit is on a board. */
#pragma once
#include "proto/rules/unit_type.h"

enum unit_status {
    STATUS_POISONED = 1 << 0,
    STATUS_SLOWED = 1 << 1,
    STATUS_PETRIFIED = 1 << 2,
    STATUS_UNCOVERED = 1 << 3,
    STATUS_NOT_MOVED = 1 << 4,
    STATUS_UNHEALABLE = 1 << 5,
    STATUS_GUARDIAN = 1 << 6,
    STATUS_INVULNERABLE = 1 << 7,
    STATUS_UNPOISONABLE = 1 << 8,
    STATUS_UNDRAINABLE = 1 << 9,
    STATUS_UNPLAGUEABLE = 1 << 10,
    STATUS_UNSLOWABLE = 1 << 11,
    STATUS_UNPETRIFIABLE = 1 << 12,
};

enum { UPKEEP_FULL = -1, UPKEEP_LOYAL = -2 };

struct unit {
    /* What changes from move to move; see unit_write_state. */
    struct hex hex;         /* HEX_NOWHERE off the map */
    struct hex destination; /* goto_x, goto_y; HEX_NOWHERE for none */
    int side, hitpoints, experience, moves, attacks_left;
    unsigned status;
    enum direction facing;
    bool resting;

    /* What changes seldom. From `id` to just before `variables`, units compare as bytes. */
    struct unit_id id;
    const char *wml_id;           /* the key id= */
    const struct unit_type *type; /* the variant for its gender and variation */
    const struct race *race;
    const char *variation, *role;
    struct wml_value name;
    enum gender gender;
    enum alignment alignment;
    int level, max_hitpoints, max_experience, max_moves, max_attacks;
    int vision; /* negative: the same as max_moves */
    int jamming, cost, recall_cost, upkeep;
    bool can_recruit, zoc, hidden, fearless, healthy;
    const char *advances_to, *extra_recruit, *other_statuses; /* comma-separated */
    struct movetype movetype;
    struct attack_list attacks;
    const struct ability_set *abilities;
    const struct wml *modifications; /* [trait], [object] and [advancement] */
    /* What rules carry but do not compute with: profile=, halo=, ellipse=, overlays=, image_mods=,
     * usage=, [filter_recall], [advancement], [special_note], [event], [ai], [animation]... */
    const struct wml *details;

    struct wml *variables; /* owned, never NULL */
};

/* A unit from a [unit] tag, on no board yet; NULL for an unknown type. What the tag leaves open
 * (gender, traits, name) is drawn from `dice` in Wesnoth's order; with NULL nothing is drawn.
 * Takes the board's next id unless underlying_id= is given. */
struct unit *unit_new(struct board *board, const struct wml *cfg, struct dice *dice,
                      struct error *err);
/* A recruit: random gender, traits and name, at full health. */
struct unit *unit_new_of_type(struct board *board, const struct unit_type *type, int side,
                              struct dice *dice) RETURNS_NONNULL;
struct unit *unit_copy(const struct unit *unit) RETURNS_NONNULL; /* with the same id */
void unit_free(struct unit *unit);

/* Everything, as [store_unit] and saves have it; unit_new reads it back. */
void unit_write(const struct unit *unit, struct wml *cfg);
/* The same for a reader with the same content: what the type gives is left out. */
void unit_write_briefly(const struct unit *unit, struct wml *cfg);
/* Only the first group of fields, with underlying_id=. Reading leaves `hex` alone. */
void unit_write_state(const struct unit *unit, struct wml *cfg);
void unit_read_state(struct unit *unit, const struct wml *cfg);
bool unit_same_state(const struct unit *a, const struct unit *b);
bool unit_same_but_state(const struct unit *a, const struct unit *b); /* `variables` aside */

/* A detail of the unit, or else the same key of its type. */
struct wml_value unit_detail(const struct unit *unit, const char *key);
void unit_set_detail(struct unit *unit, const char *key, struct wml_value value);

const char *unit_undead_variation(const struct unit *unit);
/* The node whose [advancement] children are open to the unit: its own details, or its type. */
const struct wml *unit_amla_source(const struct unit *unit);
/* Makes `details`, a changed copy of the unit's, its own, and frees it. */
void unit_keep_details(struct unit *unit, struct wml *details);

/* Appends their names, comma-separated. */
void unit_list_statuses(const struct unit *unit, struct text *out);
/* By name, for content's own statuses too. */
bool unit_has_status(const struct unit *unit, const char *name);
void unit_set_status(struct unit *unit, const char *name, bool on);
bool unit_has_trait(const struct unit *unit, const char *id);
int unit_upkeep(const struct unit *unit);

static inline bool unit_is_petrified(const struct unit *unit)
{
    return unit->status & STATUS_PETRIFIED;
}

static inline bool unit_has_zoc(const struct unit *unit)
{
    return unit->zoc && !unit_is_petrified(unit);
}

static inline int unit_vision(const struct unit *unit)
{
    return unit->vision < 0 ? unit->max_moves : unit->vision;
}

/* A cost of entering the terrain, doubled while the unit is slowed. */
int unit_cost(const struct unit *unit, enum terrain_aspect aspect, const struct terrain *terrain);
int unit_chance_to_be_hit(const struct unit *unit, const struct terrain *terrain);
/* Gives up what a [stop_unit] names: moves=, attacks= or goto=. */
void unit_stop(struct unit *unit, const struct wml *order);
/* Heals up to the maximum, or harms down to 1. A unit above its maximum stays there. */
void unit_heal(struct unit *unit, int amount);
