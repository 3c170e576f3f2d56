#include "proto/base/atom.h"
#include "proto/rules/filter/clause.h"

#define OF_WEAPON(name, test)                                           \
    CLAUSE(name)                                                        \
    {                                                                   \
        const struct attack *weapon = subject->engagement->self.weapon; \
        return test;                                                    \
    }
#define FOR_ANY(name, test)                                        \
    CLAUSE(name)                                                   \
    {                                                              \
        const struct engagement *engagement = subject->engagement; \
        list_each (written, clause->text) {                        \
            const char *item = atom_of_slice(written);             \
            if (test)                                              \
                return true;                                       \
        }                                                          \
        return false;                                              \
    }

OF_WEAPON(has_range, list_contains(clause->text, weapon->range))
OF_WEAPON(has_name, list_contains(clause->text, weapon->name))
OF_WEAPON(has_type, list_contains(clause->text, weapon->type))
OF_WEAPON(has_damage, ranges_contain(clause->text, weapon->damage))
OF_WEAPON(has_number, ranges_contain(clause->text, weapon->number))
OF_WEAPON(has_accuracy, ranges_contain(clause->text, weapon->accuracy))
OF_WEAPON(has_parry, ranges_contain(clause->text, weapon->parry))
OF_WEAPON(has_movement_used, ranges_contain(clause->text, weapon->movement_used))
FOR_ANY(has_special_id, ability_set_find(engagement->self.weapon->specials, item))
FOR_ANY(has_special_type, wml_child(engagement->self.weapon->specials->cfg, item))
FOR_ANY(has_active_id, special_named_applies(engagement, NULL, item))
FOR_ANY(has_active_type, special_named_applies(engagement, item, NULL))

CLAUSE(has_special)
{
    return has_special_id(clause, subject) || has_special_type(clause, subject);
}

CLAUSE(has_active_special)
{
    return has_active_id(clause, subject) || has_active_type(clause, subject);
}

static struct wfl_value formula_self(struct wfl_run *run, const struct subject *subject)
{
    return wfl_weapon(run, subject->engagement->self.weapon);
}

CLAUSE(formula_holds)
{
    return clause_formula_holds(clause, subject, formula_self);
}

static const struct clause_rule rules[] = {
    { "range", has_range },
    { "name", has_name },
    { "type", has_type },
    { "damage", has_damage },
    { "number", has_number },
    { "accuracy", has_accuracy },
    { "parry", has_parry },
    { "movement_used", has_movement_used },
    { "special", has_special },
    { "special_id", has_special_id },
    { "special_type", has_special_type },
    { "special_active", has_active_special },
    { "special_id_active", has_active_id },
    { "special_type_active", has_active_type },
    { "formula", formula_holds },
    { 0 },
};
const struct filter_kind weapon_filter_kind = { rules, true };

struct weapon_filter *weapon_filter_new(const struct wml *cfg)
{
    return (struct weapon_filter *)filter_new(&weapon_filter_kind, cfg);
}

void weapon_filter_free(struct weapon_filter *filter)
{
    filter_free((struct filter *)filter);
}

bool weapon_filter_matches(const struct weapon_filter *filter, const struct engagement *engagement)
{
    return filter_matches((const struct filter *)filter,
                          &(struct subject){ engagement->board, .engagement = engagement });
}

bool weapon_matches(const struct board *board, const struct attack *weapon, const struct wml *cfg)
{
    struct weapon_filter *filter = weapon_filter_new(cfg);
    bool matches = weapon_filter_matches(
        filter, &(struct engagement){ board, { .weapon = weapon }, .attacking = true });
    weapon_filter_free(filter);
    return matches;
}
