#include "proto/rules/modification.h"

#include "proto/base/atom.h"
#include "proto/rules/dice.h"
#include "proto/rules/filter.h"

enum { MAX_EFFECT_TIMES = 10000 };

static void apply(struct board *board, struct unit *unit, const struct wml *effect)
{
    const char *apply_to = wml_get(effect, "apply_to");
    if (board->host.lua_effect &&
        board->host.lua_effect(board->host.context, unit, apply_to, effect))
        return;
    if (!unit_apply_effect(board, unit, apply_to, effect) && *apply_to && board->host.lua_effect)
        board_report(board, effect, "[effect] cannot apply_to '%s'", apply_to);
}

/* Returns the effect that changes the unit's type or variation, which has to come last. */
static const struct wml *apply_effects(struct board *board, struct unit *unit,
                                       const struct wml *modification)
{
    const struct wml *transformation = NULL;
    wml_each (effect, modification, "effect") {
        const struct wml *filter = wml_child(effect, "filter");
        if (filter && !unit_matches(board, unit, filter))
            continue;
        int times = string_equal(wml_get(effect, "times"), "per level")
                        ? unit->level
                        : wml_get_int(effect, "times", 1);
        if (list_contains("type,variation", wml_get(effect, "apply_to")))
            transformation = effect;
        else
            for (times = int_min(times, MAX_EFFECT_TIMES); times > 0; times--)
                apply(board, unit, effect);
    }
    return transformation;
}

static void keep_modifications(struct unit *unit, struct wml *modifications)
{
    unit->modifications = wml_atom(modifications);
    wml_free(modifications);
}

static void record(struct unit *unit, const char *kind, const struct wml *modification)
{
    struct wml *modifications = wml_copy(unit->modifications);
    wml_add_copy(modifications, kind, modification);
    keep_modifications(unit, modifications);
}

void unit_add_modification(struct board *board, struct unit *unit, const char *kind,
                           const struct wml *modification, bool keep)
{
    if (keep)
        record(unit, kind, modification);
    const struct wml *transformation = apply_effects(board, unit, modification);
    if (!transformation)
        return;
    apply(board, unit, transformation);
    wml_each (effect, modification, "effect")
        if (wml_get_bool(effect, "heal_full", false))
            unit->hitpoints = unit->max_hitpoints;
}

static void add_traits(struct unit *unit, struct dice *dice)
{
    struct VEC(const struct wml *) candidates = { 0 };
    vec_each (trait, &unit->type->traits) {
        const char *availability = wml_get(*trait, "availability");
        if (unit_has_trait(unit, wml_get(*trait, "id")))
            continue;
        if (string_equal(availability, "musthave"))
            record(unit, "trait", *trait);
        else if (dice && (!unit->can_recruit || string_equal(availability, "any")))
            vec_push(&candidates, *trait);
    }
    while (candidates.count &&
           (int)wml_count(unit->modifications, "trait") < unit->type->trait_count) {
        int pick = dice_range(dice, 0, (int)candidates.count - 1);
        record(unit, "trait", candidates.items[pick]);
        vec_remove(&candidates, (size_t)pick);
    }
    vec_free(&candidates);
}

/* What came from the old type, or from effects that are about to be applied again. */
static void drop_derived_details(struct unit *unit)
{
    struct wml *details = wml_copy(unit->details);
    list_each (
        key, "description,ellipse,flag_rgb,halo,image,image_icon,image_mods,usage,own_advancements")
        wml_unset(details, atom_of_slice(key));
    wml_each_child (modification, unit->modifications)
        if (wml_child_with(modification, "effect", "apply_to", "overlay"))
            wml_unset(details, "overlays");
    wml_remove_all(details, "advancement");
    unit_keep_details(unit, details);
}

static void take_type(const struct board *board, struct unit *unit, const struct unit_type *type)
{
    unit->type = type = unit_type_variant(board->rules, type, unit->gender, unit->variation);
    unit->race = type->race;
    unit->alignment = type->alignment;
    unit->level = type->level;
    unit->hitpoints = unit->max_hitpoints = type->hitpoints;
    unit->moves = unit->max_moves = type->movement;
    unit->max_experience = int_max(
        1, int_saturate(((int64_t)type->experience * board->experience_modifier + 50) / 100));
    unit->max_attacks = type->max_attacks;
    unit->vision = type->vision;
    unit->jamming = type->jamming;
    unit->cost = type->cost;
    unit->recall_cost = type->recall_cost;
    unit->zoc = type->zoc;
    unit->fearless = unit->healthy = false;
    unit->advances_to = type->advances_to;
    memcpy(unit->movetype.tables, type->movetype.tables, sizeof unit->movetype.tables);
    unit->movetype.resistance = type->movetype.resistance;
    unit->movetype.flying = type->movetype.flying;
    unit->attacks = type->attacks;
    unit->abilities = type->abilities;
}

void unit_build(struct board *board, struct unit *unit, const struct unit_type *type,
                struct dice *dice)
{
    take_type(board, unit, type);
    add_traits(unit, dice);
    wml_each_child (modification, unit->modifications)
        apply_effects(board, unit, modification);
}

void unit_transform(struct board *board, struct unit *unit, const struct unit_type *type)
{
    struct unit before = *unit;
    drop_derived_details(unit);
    unit_build(board, unit, type, NULL);
    unit->hitpoints = before.hitpoints;
    unit->moves = before.moves;
    unit->experience = before.experience;
    unit->status &= ~(unsigned)(STATUS_POISONED | STATUS_SLOWED);
    unit->status |=
        before.status &
        (unit->status & STATUS_UNPOISONABLE ? STATUS_SLOWED : STATUS_POISONED | STATUS_SLOWED);
}

static void remove_where(struct board *board, struct unit *unit,
                         bool (*goes)(const struct wml *, const char *, const struct wml *),
                         const char *word, const struct wml *filter)
{
    bool any = false;
    wml_each_child (modification, unit->modifications)
        any |= goes(modification, word, filter);
    if (!any)
        return;
    drop_derived_details(unit);
    struct wml *kept = wml_new("modifications");
    wml_each_child (modification, unit->modifications) {
        if (!goes(modification, word, filter))
            wml_add_copy(kept, NULL, modification);
        else if (wml_child_with(modification, "effect", "apply_to", "loyal"))
            unit->upkeep = UPKEEP_FULL;
    }
    keep_modifications(unit, kept);
    unit_transform(board, unit, unit->type);
}

static bool is_matched(const struct wml *modification, const char *kinds, const struct wml *filter)
{
    return list_contains(kinds, wml_tag(modification)) && wml_matches(modification, filter);
}

static bool has_expired(const struct wml *modification, const char *duration,
                        const struct wml *unused)
{
    (void)unused;
    const char *own = wml_get_or(modification, "duration", "forever");
    return *duration ? string_equal(own, duration) : !string_equal(own, "forever");
}

void unit_remove_modifications(struct board *board, struct unit *unit, const char *kinds,
                               const struct wml *filter)
{
    remove_where(board, unit, is_matched, kinds, filter);
}

void unit_expire_modifications(struct board *board, struct unit *unit, const char *duration)
{
    remove_where(board, unit, has_expired, duration, NULL);
}

static int times_taken(const struct unit *unit, struct slice id)
{
    int count = 0;
    wml_each (taken, unit->modifications, "advancement")
        count += slice_equal(id, wml_get(taken, "id"));
    return count;
}

/* How many of the listed ids were taken as often as the list repeats them. */
static size_t count_fulfilled(const struct unit *unit, const char *ids)
{
    size_t fulfilled = 0;
    list_each (id, ids) {
        int wanted = 0;
        list_each (other, ids)
            wanted += other.length == id.length && !memcmp(other.start, id.start, id.length);
        fulfilled += times_taken(unit, id) >= wanted;
    }
    return fulfilled;
}

static bool amla_is_open(const struct board *board, const struct unit *unit, const struct wml *amla)
{
    int most = wml_get_int(amla, "max_times", 1);
    const char *required = wml_get(amla, "require_amla");
    return !(wml_get_bool(amla, "strict_amla", false) && *unit->advances_to) &&
           (most < 0 || times_taken(unit, slice_of(wml_get(amla, "id"))) < most) &&
           count_fulfilled(unit, required) == list_count(required) &&
           !count_fulfilled(unit, wml_get(amla, "exclude_amla")) &&
           unit_matches(board, unit, wml_child(amla, "filter"));
}

void unit_advancements(const struct board *board, const struct unit *unit,
                       struct advancement_vec *out)
{
    list_each (id, unit->advances_to) {
        const struct unit_type *type = unit_type_find(board->rules, atom_of_slice(id));
        if (type)
            vec_push(out, (struct advancement){ .type = type });
    }
    wml_each (amla, unit_amla_source(unit), "advancement")
        if (amla_is_open(board, unit, amla))
            vec_push(out, (struct advancement){ .amla = amla });
}

bool unit_is_ready_to_advance(const struct board *board, const struct unit *unit)
{
    if (unit->experience < unit->max_experience)
        return false;
    struct advancement_vec ways = { 0 };
    unit_advancements(board, unit, &ways);
    bool ready = ways.count;
    vec_free(&ways);
    return ready;
}

void unit_advance(struct board *board, struct unit *unit, struct advancement way)
{
    unit->experience = int_max(0, unit->experience - unit->max_experience);
    if (way.amla) {
        unit_add_modification(board, unit, "advancement", way.amla, true);
        return;
    }
    unit_transform(board, unit, way.type);
    unit->hitpoints = unit->max_hitpoints;
    unit->status &= ~(unsigned)(STATUS_POISONED | STATUS_SLOWED | STATUS_PETRIFIED);
    unit->hidden = false;
}
