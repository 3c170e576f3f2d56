/* proto/rules/ability.h: abilities and weapon specials, which are the same kind of data. */
#pragma once
#include "proto/rules/types.h"

/* The tags that the rules act on. Content may use any other, for its own filters. */
enum ability_kind {
    ABILITY_OTHER,
    ABILITY_HEALS,
    ABILITY_REGENERATE,
    ABILITY_RESISTANCE,
    ABILITY_LEADERSHIP,
    ABILITY_SKIRMISHER,
    ABILITY_ILLUMINATES,
    ABILITY_TELEPORT,
    ABILITY_HIDES,
    SPECIAL_ATTACKS,
    SPECIAL_BERSERK,
    SPECIAL_CHANCE_TO_HIT,
    SPECIAL_DAMAGE,
    SPECIAL_DISABLE,
    SPECIAL_DRAINS,
    SPECIAL_FIRSTSTRIKE,
    SPECIAL_HEAL_ON_HIT,
    SPECIAL_PETRIFIES,
    SPECIAL_PLAGUE,
    SPECIAL_POISON,
    SPECIAL_SLOW,
    SPECIAL_SWARM,
};

struct ability {
    enum ability_kind kind;
    const char *id;
    const struct wml *cfg;       /* its tag, name=, description= and any other key */
    struct ability_rules *rules; /* compiled; see ability_rules.h */
};

/* Immutable, and shared by all units and weapons that have the same. */
struct ability_set {
    const struct ability *items;
    size_t count;
    uint32_t kinds, adjacent_kinds; /* bit masks: all here, and those that reach neighbours */
    const struct wml *cfg;
};

/* Compiles the children of [abilities] or [specials]. NULL gives the empty set. */
const struct ability_set *ability_set_compile(struct ruleset *rules,
                                              const struct wml *cfg) RETURNS_NONNULL;
/* Compiles the children of all the [abilities] tags of a unit or a unit type. */
const struct ability_set *ability_set_compile_all(struct ruleset *rules,
                                                  const struct wml *owner) RETURNS_NONNULL;
const struct ability *ability_set_find(const struct ability_set *set, const char *id);

static inline bool ability_set_has(const struct ability_set *set, enum ability_kind kind)
{
    return set->kinds >> kind & 1;
}

/* An ability in force, and the unit that it comes from. */
struct active_ability {
    const struct ability *ability;
    const struct unit *owner;
    struct hex owner_hex;
};
enum { MAX_ACTIVE_ABILITIES = 64 };
struct active_abilities {
    size_t count;
    struct active_ability items[MAX_ACTIVE_ABILITIES];
};

/* The abilities of a kind that would bear on `unit` at `hex`: its own and its neighbours'. */
void abilities_active(const struct board *board, const struct unit *unit, struct hex hex,
                      enum ability_kind kind, struct active_abilities *out);
bool ability_applies(const struct board *board, const struct unit *unit, struct hex hex,
                     enum ability_kind kind);
/* The same by tag name or by id, for filters and Lua. One of `tag` and `id` may be NULL. */
bool ability_named_applies(const struct board *board, const struct unit *unit, struct hex hex,
                           const char *tag, const char *id);
/* Whether the ability's own filters hold for its owner, whoever it may then affect. */
bool ability_is_active(const struct board *board, const struct ability *ability,
                       const struct unit *owner, struct hex hex);
/* Applies value=, add=, sub=, multiply= and divide= to `base`, as Wesnoth combines them. */
int abilities_combine(const struct board *board, const struct active_abilities *active,
                      const struct unit *unit, int base);
