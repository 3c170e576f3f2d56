/* Which abilities bear on a unit. */
#include "proto/rules/ability_rules.h"

enum { MAX_NESTING = 4 };

/* Filters call back into this file with no state of ours, so the depth has to be kept here. */
static int nesting;

bool ability_enter(void)
{
    return nesting < MAX_NESTING && ++nesting;
}

void ability_leave(void)
{
    nesting--;
}

static bool passes(const struct unit_filter *filter, const struct board *board,
                   const struct ability *ability, struct unit_match match)
{
    match.flat_time = ability->kind == ABILITY_ILLUMINATES; /* or light would depend on itself */
    return !filter || unit_filter_matches(filter, board, &match);
}

static bool neighbour_counts(const struct board *board, const struct ability *ability,
                             const struct neighbour_rule *rule, const struct unit *unit,
                             struct hex hex)
{
    if (rule->hex)
        return hex_filter_matches(
            rule->hex, board, hex,
            &(struct hex_match){ .flat_time = ability->kind == ABILITY_ILLUMINATES });
    const struct unit *other = board_unit_at(board, hex);
    return other && other->id.value != unit->id.value &&
           (board_enemies(board, unit->side, other->side) ? rule->enemies : rule->friends) &&
           passes(rule->unit, board, ability, (struct unit_match){ other, hex, unit });
}

bool ability_neighbours_agree(const struct board *board, const struct ability *ability,
                              const struct unit *unit, struct hex hex)
{
    vec_each (rule, &ability->rules->required) {
        int count = 0;
        for (enum direction direction = NORTH; direction < NO_DIRECTION; direction++)
            count += rule->directions >> direction & 1 &&
                     neighbour_counts(board, ability, rule, unit, hex_neighbour(hex, direction));
        if (!(rule->counts >> count & 1))
            return false;
    }
    return true;
}

bool ability_is_active(const struct board *board, const struct ability *ability,
                       const struct unit *owner, struct hex hex)
{
    if (!ability_enter())
        return false;
    bool active =
        passes(ability->rules->filter, board, ability, (struct unit_match){ owner, hex }) &&
        ability_neighbours_agree(board, ability, owner, hex);
    ability_leave();
    return active;
}

/* `direction` leads from the unit to the ability's owner; NO_DIRECTION if that is the unit. */
static bool reaches(const struct board *board, const struct ability *ability,
                    const struct unit *owner, const struct unit *unit, struct hex hex,
                    enum direction direction)
{
    const struct ability_rules *rules = ability->rules;
    if (direction == NO_DIRECTION)
        return rules->affects_self && passes(rules->fighters[ROLE_SELF].unit, board, ability,
                                             (struct unit_match){ unit, hex });
    bool side_is_affected = owner->side == unit->side ? rules->affects_own_side
                            : board_enemies(board, unit->side, owner->side) ? rules->affects_enemies
                                                                            : rules->affects_allies;
    if (side_is_affected)
        vec_each (rule, &rules->affected)
            if (rule->directions >> direction & 1 &&
                passes(rule->unit, board, ability, (struct unit_match){ unit, hex, owner }))
                return true;
    return false;
}

void abilities_add(struct active_abilities *list, struct active_ability ability)
{
    if (list->count < MAX_ACTIVE_ABILITIES)
        list->items[list->count++] = ability;
}

bool ability_is_named(const struct ability *ability, const char *tag, const char *id)
{
    return (!tag || wml_is(ability->cfg, tag)) && (!id || string_equal(ability->id, id));
}

struct ability_search {
    uint32_t kinds;
    const char *tag, *id;
};

static void collect(const struct board *board, const struct unit *unit, struct hex hex,
                    struct ability_search search, struct active_abilities *out)
{
    out->count = 0;
    for (int i = 0; i <= DIRECTION_COUNT; i++) {
        enum direction direction = i ? i - 1 : NO_DIRECTION; /* the unit's own come first */
        struct hex owner_hex = hex_neighbour(hex, direction);
        const struct unit *owner = i ? board_unit_at(board, owner_hex) : unit;
        if (!owner ||
            !((i ? owner->abilities->adjacent_kinds : owner->abilities->kinds) & search.kinds) ||
            (i && (owner->id.value == unit->id.value || unit_is_petrified(owner))))
            continue;
        vec_each (ability, owner->abilities) {
            if (!(search.kinds >> ability->kind & 1) ||
                !ability_is_named(ability, search.tag, search.id) || !ability_enter())
                continue;
            bool reached = reaches(board, ability, owner, unit, hex, direction);
            ability_leave();
            if (reached && ability_is_active(board, ability, owner, owner_hex))
                abilities_add(out, (struct active_ability){ ability, owner, owner_hex });
        }
    }
}

void abilities_active(const struct board *board, const struct unit *unit, struct hex hex,
                      enum ability_kind kind, struct active_abilities *out)
{
    collect(board, unit, hex, (struct ability_search){ .kinds = 1U << kind }, out);
}

void abilities_active_named(const struct board *board, const struct unit *unit, struct hex hex,
                            const char *tag, const char *id, struct active_abilities *out)
{
    collect(board, unit, hex, (struct ability_search){ UINT32_MAX, tag, id }, out);
}

bool ability_applies(const struct board *board, const struct unit *unit, struct hex hex,
                     enum ability_kind kind)
{
    struct active_abilities active;
    abilities_active(board, unit, hex, kind, &active);
    return active.count;
}

bool ability_named_applies(const struct board *board, const struct unit *unit, struct hex hex,
                           const char *tag, const char *id)
{
    struct active_abilities active;
    abilities_active_named(board, unit, hex, tag, id, &active);
    return active.count;
}
