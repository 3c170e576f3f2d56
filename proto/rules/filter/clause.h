/* proto/rules/filter/clause.h: what the four kinds of filter share. A filter is a list of clauses,
 * one for each key or tag that it has, followed by its [and], [or] and [not] parts. */
#pragma once
#include "proto/rules/board_formula.h"
#include "proto/rules/filter.h"

/* Whatever is being tested; each kind of filter reads its own members. */
struct subject {
    const struct board *board;
    const struct unit *unit, *other, *teleporter;
    struct hex hex;
    int side;
    const struct engagement *engagement;
    bool flat_time;
};

struct clause {
    const struct clause_rule *rule;
    const struct wml *cfg; /* the filter, for a key; else the tag */
    const char *text;      /* the key's value */
    struct filter *inner;
    struct formula *formula;
    const struct terrain_pattern *terrain;
};

struct clause_rule {
    const char *name; /* "key", or "[tag" */
    bool (*holds)(const struct clause *clause, const struct subject *subject);
    const struct filter_kind *inner; /* what a tag's body is */
};

struct filter_kind {
    const struct clause_rule *rules; /* cheap ones first; ended by { 0 } */
    bool skips_empty_keys;
    /* Tests a resolved filter, where that is more than filter_holds. */
    bool (*test)(const struct filter *filter, const struct subject *subject);
};
extern const struct filter_kind unit_filter_kind, hex_filter_kind, side_filter_kind,
    weapon_filter_kind;

struct filter {
    const struct filter_kind *kind;
    struct wml *cfg;
    bool has_variables;   /* at any depth */
    bool needs_resolving; /* in its own keys, so it is compiled anew for each use */
    struct VEC(struct clause) clauses;
    struct VEC(struct filter *) parts;
    int radius;
    struct filter *radius_filter;
};

struct filter *filter_new(const struct filter_kind *kind, const struct wml *cfg) RETURNS_NONNULL;
void filter_free(struct filter *filter);
/* A filter with its variables put in, which the caller frees; NULL if it needs none. */
struct filter *filter_resolve(const struct filter *filter, const struct board *board);
bool filter_matches(const struct filter *filter, const struct subject *subject);
/* These take a resolved filter: its clauses alone, and its clauses with its parts. */
bool filter_clauses_hold(const struct filter *filter, const struct subject *subject);
bool filter_holds(const struct filter *filter, const struct subject *subject);

#define CLAUSE(name)                                                      \
    static bool name(const struct clause *clause __attribute__((unused)), \
                     const struct subject *subject)

/* Helpers for clauses. */
bool clause_formula_holds(const struct clause *clause, const struct subject *subject,
                          struct wfl_value (*self)(struct wfl_run *, const struct subject *));
bool clause_lua_holds(const struct clause *clause, const struct subject *subject);
/* Whether the array that the clause names has an element for which `is_it` holds. */
bool clause_array_has(const struct clause *clause, const struct subject *subject,
                      bool (*is_it)(const struct wml *element, const struct subject *subject));
/* adjacent= and count= of a [filter_adjacent] or [filter_adjacent_location]. */
bool clause_neighbours_hold(const struct clause *clause, const struct subject *subject,
                            bool (*counts)(const struct filter *, const struct subject *,
                                           struct hex));
/* [filter_vision]: whether a side that it names sees, or with visible=no does not see, the subject.
 */
bool clause_vision_holds(const struct clause *clause, const struct subject *subject,
                         bool (*sees)(const struct wml *cfg, const struct subject *subject,
                                      int side));
