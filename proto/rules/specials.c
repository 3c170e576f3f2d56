/* Which weapon specials, and abilities that act like them, are in force in a fight. */
#include "proto/rules/ability_rules.h"

static struct engagement reversed(const struct engagement *engagement)
{
    return (struct engagement){ engagement->board, engagement->opponent, engagement->self,
                                !engagement->attacking };
}

static bool aims_at(const struct ability_rules *rules, bool attacking, bool at_self)
{
    enum special_target by_role = attacking == at_self ? TARGET_ATTACKER : TARGET_DEFENDER;
    return rules->target == TARGET_BOTH || rules->target == by_role ||
           rules->target == (at_self ? TARGET_SELF : TARGET_OPPONENT);
}

/* `view` is the fight as the filtered unit sees it. Filters see the two units face to face. */
static bool fighter_passes(const struct fighter_filter *filter, const struct engagement *view)
{
    if (!filter->unit)
        return true;
    if (!view->self.unit)
        return true;
    struct unit self = *view->self.unit, other;
    if (view->opponent.unit) {
        other = *view->opponent.unit;
        other.hex = view->opponent.hex;
        other.facing = hex_direction_to(other.hex, view->self.hex);
        self.facing = hex_direction_to(view->self.hex, other.hex);
    }
    struct unit_match match = { &self, view->self.hex, view->opponent.unit ? &other : NULL };
    return unit_filter_matches(filter->unit, view->board, &match) &&
           (!filter->weapon || (view->self.weapon && weapon_filter_matches(filter->weapon, view)));
}

static bool is_flanked(const struct engagement *engagement)
{
    struct combatant target = engagement->opponent;
    const struct unit *flanker = board_unit_at(
        engagement->board,
        hex_neighbour(target.hex, hex_direction_to(engagement->self.hex, target.hex)));
    return target.unit && flanker && !unit_is_petrified(flanker) &&
           board_enemies(engagement->board, flanker->side, target.unit->side);
}

/* As in Wesnoth 1.16, this looks at the bearer's opponent even if the special is aimed elsewhere.
 */
static bool is_immune(const struct unit *unit, enum ability_kind kind)
{
    static const unsigned immunities[] = {
        [SPECIAL_DRAINS] = STATUS_UNDRAINABLE,
        [SPECIAL_PLAGUE] = STATUS_UNPLAGUEABLE,
        [SPECIAL_POISON] = STATUS_UNPOISONABLE | STATUS_POISONED,
        [SPECIAL_SLOW] = STATUS_UNSLOWABLE | STATUS_SLOWED,
        [SPECIAL_PETRIFIES] = STATUS_UNPETRIFIABLE,
        [SPECIAL_SWARM] = 0,
    };
    return unit && unit->status & immunities[kind];
}

/* `view` is the fight as the special's bearer sees it; `role` names the bearer's own filter. */
static bool is_in_force(const struct engagement *view, const struct ability *special, bool at_self,
                        enum fighter_role role)
{
    const struct ability_rules *rules = special->rules;
    if (!aims_at(rules, view->attacking, at_self) ||
        !(view->attacking ? rules->on_offense : rules->on_defense) ||
        is_immune(view->opponent.unit, special->kind) ||
        (rules->needs_backstab && !is_flanked(view)) || !ability_enter())
        return false;
    struct engagement other = reversed(view);
    bool passes =
        fighter_passes(&rules->fighters[role], view) &&
        fighter_passes(&rules->fighters[ROLE_OPPONENT], &other) &&
        fighter_passes(&rules->fighters[ROLE_ATTACKER], view->attacking ? view : &other) &&
        fighter_passes(&rules->fighters[ROLE_DEFENDER], view->attacking ? &other : view) &&
        (role == ROLE_STUDENT || !view->self.unit ||
         ability_neighbours_agree(view->board, special, view->self.unit, view->self.hex));
    ability_leave();
    return passes;
}

/* Either `kind`, or else a tag or an id. */
struct special_search {
    enum ability_kind kind;
    const char *tag, *id;
};

static void add_weapon_specials(const struct engagement *view, struct special_search search,
                                bool at_self, struct active_abilities *out)
{
    const struct attack *weapon = view->self.weapon;
    if (!weapon || (search.kind && !ability_set_has(weapon->specials, search.kind)))
        return;
    vec_each (special, weapon->specials)
        if ((search.kind ? special->kind == search.kind
                         : ability_is_named(special, search.tag, search.id)) &&
            is_in_force(view, special, at_self, ROLE_SELF))
            abilities_add(out, (struct active_ability){ special, view->self.unit, view->self.hex });
}

/* Returns how far those that it added displace the weapons' own specials. */
static enum overwrite add_taught_specials(const struct engagement *view,
                                          struct special_search search, bool at_self,
                                          struct active_abilities *out)
{
    if (!view->self.unit)
        return OVERWRITE_NONE;
    struct active_abilities taught;
    enum overwrite overwrite = OVERWRITE_NONE;
    if (search.kind)
        abilities_active(view->board, view->self.unit, view->self.hex, search.kind, &taught);
    else
        abilities_active_named(view->board, view->self.unit, view->self.hex, search.tag, search.id,
                               &taught);
    for (size_t i = 0; i < taught.count; i++) {
        const struct ability *ability = taught.items[i].ability;
        if (!is_in_force(view, ability, at_self, ROLE_STUDENT))
            continue;
        abilities_add(out, taught.items[i]);
        overwrite = int_max(overwrite, ability->rules->overwrite);
    }
    return overwrite;
}

static void collect(const struct engagement *engagement, struct special_search search,
                    struct active_abilities *out)
{
    struct engagement other = reversed(engagement);
    out->count = 0;
    enum overwrite own = add_taught_specials(engagement, search, true, out);
    enum overwrite theirs = add_taught_specials(&other, search, false, out);
    if (!own && theirs != OVERWRITE_BOTH_SIDES)
        add_weapon_specials(engagement, search, true, out);
    if (!theirs && own != OVERWRITE_BOTH_SIDES)
        add_weapon_specials(&other, search, false, out);
}

void specials_active(const struct engagement *engagement, enum ability_kind kind,
                     struct active_abilities *out)
{
    collect(engagement, (struct special_search){ kind }, out);
}

bool special_named_applies(const struct engagement *engagement, const char *tag, const char *id)
{
    struct active_abilities active;
    collect(engagement, (struct special_search){ ABILITY_OTHER, tag, id }, &active);
    return active.count;
}

/* Abilities such as leadership may ask for certain weapons. */
static bool weapons_suit(const struct engagement *engagement, const struct ability_rules *rules)
{
    struct engagement other = reversed(engagement);
    return (!rules->weapon ||
            (engagement->self.weapon && weapon_filter_matches(rules->weapon, engagement))) &&
           (!rules->second_weapon ||
            (other.self.weapon && weapon_filter_matches(rules->second_weapon, &other)));
}

int combat_leadership_bonus(const struct engagement *engagement)
{
    struct active_abilities all;
    abilities_active(engagement->board, engagement->self.unit, engagement->self.hex,
                     ABILITY_LEADERSHIP, &all);
    size_t kept = 0;
    for (size_t i = 0; i < all.count; i++)
        if (weapons_suit(engagement, all.items[i].ability->rules))
            all.items[kept++] = all.items[i];
    all.count = kept;
    return abilities_combine(engagement->board, &all, engagement->self.unit, 0);
}

int combat_damage_taken(const struct engagement *engagement, const char *damage_type)
{
    const struct unit *unit = engagement->self.unit;
    int taken =
        int_clamp(wml_get_int(unit->movetype.resistance, damage_type, 100), -100000, 100000);
    struct active_abilities all;
    abilities_active(engagement->board, unit, engagement->self.hex, ABILITY_RESISTANCE, &all);
    size_t kept = 0;
    for (size_t i = 0; i < all.count; i++) {
        const struct ability *ability = all.items[i].ability;
        const char *types = wml_get(ability->cfg, "apply_to");
        if ((engagement->attacking ? ability->rules->on_offense : ability->rules->on_defense) &&
            (!*types || list_contains(types, damage_type)) &&
            ability_accepts_base(ability, 100 - taken) && weapons_suit(engagement, ability->rules))
            all.items[kept++] = all.items[i];
    }
    all.count = kept;
    if (!kept)
        return taken;
    int resistance = abilities_combine(engagement->board, &all, unit, 100 - taken);
    int cap = abilities_extreme(engagement->board, &all, unit, NUMBER_MAX_VALUE, HIGHEST, 0);
    return 100 - int_max(-100000, int_min(resistance, cap));
}
