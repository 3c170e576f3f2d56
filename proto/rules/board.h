/* proto/rules/board.h: the position: map, sides, units, villages and time. The match holds the true
 * one; renderd and aid each hold a mirror of what they may see, and run the same rules on it. */
#pragma once
#include "proto/rules/map.h"
#include "proto/rules/ruleset.h"
#include "proto/rules/schedule.h"
#include "proto/rules/side.h"
#include "proto/rules/unit.h"

/* What only the scenario can answer. Any member may be NULL, as all are in a plain mirror. */
struct board_host {
    void *context;
    /* A copy of `cfg` with $variables and [insert_tag] resolved, in its children too if `deep`.
     * The caller frees it. */
    struct wml *(*substitute)(void *context, const struct wml *cfg, bool deep);
    /* Makes a variable such as $this_unit stand for the unit, until the matching unbind. */
    void (*bind_unit)(void *context, const char *name, const struct unit *unit);
    void (*unbind)(void *context);
    /* A draw of the running command's dice, for formulas. */
    uint32_t (*draw)(void *context);
    /* Copies the elements of a WML array into `out` as children, for find_in=. */
    void (*read_array)(void *context, const char *name, struct wml *out);
    /* lua_function= of a unit filter, or else of a location filter, or else of a side filter. */
    bool (*lua_filter)(void *context, const char *function, const struct unit *unit, struct hex hex,
                       int side);
    /* Offered every [effect] first; true if Lua took it. */
    bool (*lua_effect)(void *context, struct unit *unit, const char *apply_to,
                       const struct wml *effect);
    /* A mistake in content that play survives. Without this, it goes to the log. */
    void (*report)(void *context, const struct error *err);
};

struct board {
    struct ruleset *rules; /* borrowed */
    struct board_host host;
    struct map map;
    struct VEC(struct side *) sides;
    struct unit_vec units;                  /* those on the map, in the order of their ids */
    int turn, turn_limit;                   /* the limit is -1 for none */
    int current_side;                       /* 0 before the first turn begins */
    int experience_modifier, liminal_bonus; /* percent */
    /* random_mode=biased: a run of strikes hits as often as its chance says, to within one. */
    bool reduced_luck;
    uint32_t last_unit_id;
    struct schedule schedule;
    struct VEC(struct time_area) time_areas;
    /* An atom whose children are the scenario's [tunnel]s. */
    const struct wml *tunnels;
    /* What clients show but rules ignore: [item], [label], [music], [sound_source], [menu_item]...
     * Change it through board_edit_scenery. */
    struct wml *scenery;

    /* Each rises with any change to its subject, for caches and views. */
    struct {
        unsigned map, villages, placement, sight, schedule, scenery;
    } revision;

    struct unit **occupants; /* a cell per hex */
    uint8_t *owners;         /* a cell per hex: the side that holds the village */
    int village_counts[MAX_SIDES + 1];
    struct hex_vec villages; /* every village, by x and then y */
};

/* Visits the units on the map as `struct unit *unit`. Do not add or remove any meanwhile. */
#define board_each_unit(unit_, board)                                              \
    for (struct unit **unit_##_at = (board)->units.items, *unit_;                  \
         unit_##_at && unit_##_at < (board)->units.items + (board)->units.count && \
         ((unit_) = *unit_##_at);                                                  \
         unit_##_at++)
#define board_each_side(side_, board)                        \
    for (struct side *side_ = board_side(board, 1); (side_); \
         (side_) = board_side(board, (side_)->number + 1))

struct board *board_new(struct ruleset *rules) RETURNS_NONNULL;
void board_free(struct board *board);
/* Reports a mistake in content, with the position of `where`. */
void board_report(const struct board *board, const struct wml *where, const char *format, ...)
    PRINTF_LIKE(3, 4);
struct wml *board_edit_scenery(struct board *board) RETURNS_NONNULL;

/* ---- The map ---- */

/* Takes over `map`. Units that fall off it go to their recall lists; lost villages lose owners. */
void board_set_map(struct board *board, struct map *map);
void board_set_terrain(struct board *board, struct hex hex, const struct terrain *terrain);
int board_village_owner(const struct board *board, struct hex hex); /* 0 for nobody */
void board_set_village_owner(struct board *board, struct hex hex, int side);

/* ---- Sides ---- */

/* NULL if there is no such side. */
static inline struct side *board_side(const struct board *board, int number)
{
    return number >= 1 && (size_t)number <= board->sides.count ? board->sides.items[number - 1]
                                                               : NULL;
}

static inline bool board_enemies(const struct board *board, int a, int b)
{
    const struct side *side = board_side(board, a);
    return a != b && side && board_side(board, b) && !(side->allies[b / 64] >> (b % 64) & 1);
}

/* The next side, with the defaults; NULL past MAX_SIDES. */
struct side *board_add_side(struct board *board);
void board_set_team(struct board *board, struct side *side, const char *team_name);

struct ledger {
    int units, villages;
    int upkeep;   /* of all units */
    int expenses; /* what villages do not support */
    int income;   /* before expenses */
};
struct ledger board_ledger(const struct board *board, int side);

/* ---- Units. A pointer is good only until something can run an event: keep the id. ---- */

static inline struct unit *board_unit_at(const struct board *board, struct hex hex)
{
    return map_contains(&board->map, hex) ? board->occupants[map_cell(&board->map, hex)] : NULL;
}

struct unit *board_unit(const struct board *board, struct unit_id id);        /* on the map only */
struct unit *board_find_unit(const struct board *board, struct unit_id id);   /* recall lists too */
struct unit *board_unit_named(const struct board *board, const char *wml_id); /* on the map only */
struct unit *board_leader(const struct board *board, int side);               /* the first */

/* The board takes the unit, and frees any that stood on that hex, which must be on the map. If its
 * id is in use there, the newcomer gets a new one. */
void board_place(struct board *board, struct unit *unit, struct hex hex);
/* Adds it to its side's recall list, replacing one with the same id=. The side must exist. */
void board_place_on_recall(struct board *board, struct unit *unit);
/* Takes it off the map or a recall list; the caller owns it. `hex` keeps its value. */
struct unit *board_extract(struct board *board, struct unit *unit) RETURNS_NONNULL;
/* The hex must be on the map, and empty or the unit's own. */
void board_move(struct board *board, struct unit *unit, struct hex to);

enum vacancy { VACANT_ANY, VACANT_CASTLE };
/* The nearest empty hex, as Wesnoth picks it; HEX_NOWHERE if none. If given, `passable_for` must
 * be able to enter it, and it must not lie under the shroud of `unshrouded_for`. */
struct hex board_vacant_hex(const struct board *board, struct hex near, enum vacancy kind,
                            const struct unit *passable_for, int unshrouded_for);
