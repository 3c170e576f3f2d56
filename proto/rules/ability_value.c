/* How the numbers of several abilities or specials add up. */
#include "proto/rules/ability_rules.h"
#include "proto/rules/board_formula.h"

#include <math.h>

struct subjects {
    const struct board *board;
    const struct unit *student, *other;
};

static double amount(struct subjects subjects, const struct active_ability *active,
                     enum ability_number number)
{
    const struct ability_amount *given = &active->ability->rules->numbers[number];
    if (!given->formula)
        return given->constant;
    struct error err;
    struct wfl_run run = board_formula_begin(subjects.board, &err);
    double value = wfl_to_double(
        &run, formula_evaluate(
                  given->formula, &run, wfl_unit(&run, active->owner, active->owner_hex),
                  wfl_named_units(&run, "student", subjects.student, "other", subjects.other)));
    board_formula_end(&run, active->ability->cfg);
    return value;
}

static int whole(double value)
{
    return (int)fmax(INT32_MIN, fmin(value, INT32_MAX));
}

static bool gives(const struct active_ability *active, enum ability_number number)
{
    return active->ability->rules->numbers[number].given;
}

bool ability_accepts_base(const struct ability *ability, int base)
{
    const struct wml *filter = ability->rules->base_filter;
    return !filter ||
           (base == wml_get_int(filter, "equals", base) &&
            (!wml_has(filter, "not_equals") || base != wml_get_int(filter, "not_equals", 0)) &&
            base < wml_get_int(filter, "less_than", INT32_MAX) &&
            base > wml_get_int(filter, "greater_than", INT32_MIN) &&
            base <= wml_get_int(filter, "less_than_equal_to", base) &&
            base >= wml_get_int(filter, "greater_than_equal_to", base));
}

int abilities_extreme(const struct board *board, const struct active_abilities *active,
                      const struct unit *unit, enum ability_number number, enum extreme extreme,
                      int absent)
{
    int64_t stacked = 0, best = absent;
    bool found = false;
    for (const struct active_ability *one = active->items; one < active->items + active->count;
         one++) {
        int value = gives(one, number)
                        ? whole(amount((struct subjects){ board, unit, unit }, one, number))
                        : absent;
        if (one->ability->rules->cumulative) {
            stacked += value;
        } else if (!found || (value - best) * extreme > 0) {
            best = value;
            found = true;
        }
    }
    return int_saturate((found || !active->count ? best : 0) + stacked);
}

/* Of the abilities that share an id, only the strongest counts. */
struct strongest {
    size_t count;
    struct {
        const char *id;
        int value;
    } items[MAX_ACTIVE_ABILITIES];
};

static void offer(struct strongest *list, const struct active_ability *active, int value, int sign)
{
    size_t i = 0;
    const char *id = active->ability->rules->stack_id;
    while (i < list->count && list->items[i].id != id)
        i++;
    if (i == list->count || (int64_t)value * sign > (int64_t)list->items[i].value * sign) {
        list->items[i].id = id;
        list->items[i].value = value;
    }
    list->count += i == list->count;
}

static int combine(struct subjects subjects, const struct active_abilities *active, int base,
                   bool values_stack)
{
    if (!active->count)
        return base;
    struct strongest added, multiplied, divided;
    added.count = multiplied.count = divided.count = 0;
    bool is_set = false;
    int highest = 0, lowest = 0;
    double stacked = 0;
    for (const struct active_ability *one = active->items; one < active->items + active->count;
         one++) {
        if (!ability_accepts_base(one->ability, base))
            continue;
        bool cumulative = one->ability->rules->cumulative;
        if (gives(one, NUMBER_VALUE) && values_stack && cumulative) {
            stacked += whole(amount(subjects, one, NUMBER_VALUE));
        } else if (gives(one, NUMBER_VALUE)) {
            int value = whole(amount(subjects, one, NUMBER_VALUE));
            highest = int_max(highest, cumulative ? int_max(base, value) : value);
            lowest = int_min(lowest, cumulative ? int_max(base, value) : value);
            is_set = true;
        }
        if (gives(one, NUMBER_ADD))
            offer(&added, one, whole(amount(subjects, one, NUMBER_ADD)), 1);
        if (gives(one, NUMBER_SUB))
            offer(&added, one, whole(-amount(subjects, one, NUMBER_SUB)), -1);
        if (gives(one, NUMBER_MULTIPLY))
            offer(&multiplied, one, whole(amount(subjects, one, NUMBER_MULTIPLY) * 100), 1);
        int divisor =
            gives(one, NUMBER_DIVIDE) ? whole(amount(subjects, one, NUMBER_DIVIDE) * 100) : 0;
        if (divisor)
            offer(&divided, one, divisor, 1);
    }
    double total = (is_set ? highest + lowest : base) + stacked, multiplier = 1, divisor = 1;
    for (size_t i = 0; i < added.count; i++)
        total += added.items[i].value;
    for (size_t i = 0; i < multiplied.count; i++)
        multiplier *= multiplied.items[i].value / 100.0;
    for (size_t i = 0; i < divided.count; i++)
        divisor *= divided.items[i].value / 100.0;
    return whole(total * multiplier / divisor);
}

int abilities_combine(const struct board *board, const struct active_abilities *active,
                      const struct unit *unit, int base)
{
    bool values_stack = active->count && active->items[0].ability->kind == ABILITY_LEADERSHIP;
    return combine((struct subjects){ board, unit, unit }, active, base, values_stack);
}

int specials_combine(const struct engagement *engagement, const struct active_abilities *active,
                     int base)
{
    return combine(
        (struct subjects){ engagement->board, engagement->self.unit, engagement->opponent.unit },
        active, base, false);
}
