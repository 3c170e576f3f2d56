/* A unit's statuses, details and simple questions. unit_wml.c makes, reads and writes units. */
#include "proto/rules/unit.h"

#include "proto/base/atom.h"

static const char *const status_names[] = {
    "poisoned",     "slowed",     "petrified",     "uncovered",    "not_moved",
    "unhealable",   "guardian",   "invulnerable",  "unpoisonable", "undrainable",
    "unplagueable", "unslowable", "unpetrifiable",
};
enum { NOT_LIVING = STATUS_UNPOISONABLE | STATUS_UNDRAINABLE | STATUS_UNPLAGUEABLE };

static unsigned status_bits(const char *name)
{
    int index = string_index(name, status_names, COUNT_OF(status_names), -1);
    return index >= 0 ? 1U << index : string_equal(name, "not_living") ? NOT_LIVING : 0;
}

bool unit_has_status(const struct unit *unit, const char *name)
{
    unsigned bits = status_bits(name);
    return bits ? (unit->status & bits) == bits : list_contains(unit->other_statuses, name);
}

void unit_set_status(struct unit *unit, const char *name, bool on)
{
    unsigned bits = status_bits(name);
    unit->status = on ? unit->status | bits : unit->status & ~bits;
    if (!bits)
        unit->other_statuses = (on ? atom_list_add : atom_list_remove)(unit->other_statuses, name);
}

void unit_list_statuses(const struct unit *unit, struct text *out)
{
    for (size_t i = 0; i < COUNT_OF(status_names); i++)
        if (unit->status >> i & 1)
            text_add_item(out, ",", status_names[i]);
    if ((unit->status & NOT_LIVING) == NOT_LIVING)
        text_add_item(out, ",", "not_living");
    if (*unit->other_statuses)
        text_add_item(out, ",", unit->other_statuses);
}

struct unit *unit_copy(const struct unit *unit)
{
    struct unit *copy = xmemdup(unit, sizeof *unit);
    copy->variables = wml_copy(unit->variables);
    return copy;
}

void unit_free(struct unit *unit)
{
    if (unit)
        wml_free(unit->variables);
    free(unit);
}

bool unit_same_state(const struct unit *a, const struct unit *b)
{
    return memcmp(a, b, offsetof(struct unit, resting)) == 0 && a->resting == b->resting;
}

bool unit_same_but_state(const struct unit *a, const struct unit *b)
{
    size_t from = offsetof(struct unit, id), to = offsetof(struct unit, variables);
    return memcmp((const char *)a + from, (const char *)b + from, to - from) == 0;
}

struct wml_value unit_detail(const struct unit *unit, const char *key)
{
    return wml_get_value(wml_has(unit->details, key) ? unit->details : unit->type->cfg, key);
}

void unit_keep_details(struct unit *unit, struct wml *details)
{
    unit->details = wml_atom(details);
    wml_free(details);
}

void unit_set_detail(struct unit *unit, const char *key, struct wml_value value)
{
    struct wml *details = wml_copy(unit->details);
    wml_set_value(details, key, value);
    unit_keep_details(unit, details);
}

const char *unit_undead_variation(const struct unit *unit)
{
    return wml_get_or(unit->details, "undead_variation", unit->type->undead_variation);
}

const struct wml *unit_amla_source(const struct unit *unit)
{
    return wml_has(unit->details, "own_advancements") ? unit->details : unit->type->cfg;
}

bool unit_has_trait(const struct unit *unit, const char *id)
{
    return wml_child_with(unit->modifications, "trait", "id", id);
}

int unit_upkeep(const struct unit *unit)
{
    if (unit->can_recruit || unit->upkeep == UPKEEP_LOYAL)
        return 0;
    return unit->upkeep == UPKEEP_FULL ? unit->level : unit->upkeep;
}

int unit_cost(const struct unit *unit, enum terrain_aspect aspect, const struct terrain *terrain)
{
    int cost = movetype_value(&unit->movetype, aspect, terrain);
    return unit->status & STATUS_SLOWED && cost != UNREACHABLE ? cost * 2 : cost;
}

int unit_chance_to_be_hit(const struct unit *unit, const struct terrain *terrain)
{
    return movetype_value(&unit->movetype, TERRAIN_DEFENSE, terrain);
}

void unit_heal(struct unit *unit, int amount)
{
    int healed = int_saturate((int64_t)unit->hitpoints + amount);
    unit->hitpoints = int_max(1, int_min(healed, int_max(unit->hitpoints, unit->max_hitpoints)));
}

void unit_stop(struct unit *unit, const struct wml *order)
{
    if (wml_get_bool(order, "moves", false)) {
        unit->status |= unit->moves == unit->max_moves ? STATUS_NOT_MOVED : 0; /* it still rests */
        unit->moves = 0;
    }
    if (wml_get_bool(order, "attacks", false))
        unit->attacks_left = 0;
    if (wml_get_bool(order, "goto", false))
        unit->destination = HEX_NOWHERE;
}
