/* The built-in values of an [effect]'s apply_to=. */
#include "proto/base/atom.h"
#include "proto/rules/filter.h"
#include "proto/rules/modification.h"

#define EFFECT(name)                                                                         \
    static void apply_##name(struct board *board __attribute__((unused)), struct unit *unit, \
                             const struct wml *effect __attribute__((unused)))

/* set= may be a percentage of `whole`. */
static int set_to(int number, const char *value, int whole)
{
    if (!*value)
        return number;
    int64_t given = slice_leading_int(slice_of(value), 0);
    return int_saturate(string_ends_with(value, "%") ? given * whole / 100 : given);
}

static int increased(int number, const struct wml *effect, const char *key, int least)
{
    const char *change = wml_get(effect, key);
    return *change ? number_modified(number, change, least) : number;
}

EFFECT(hitpoints)
{
    unit->hitpoints = set_to(unit->hitpoints, wml_get(effect, "set"), unit->max_hitpoints);
    unit->max_hitpoints =
        set_to(unit->max_hitpoints, wml_get(effect, "set_total"), unit->max_hitpoints);
    unit->max_hitpoints = int_max(1, increased(unit->max_hitpoints, effect, "increase_total", 0));
    if (wml_get_bool(effect, "heal_full", false))
        unit->hitpoints = unit->max_hitpoints;
    unit->hitpoints = int_max(1, increased(unit->hitpoints, effect, "increase", 0));
    if (!wml_get_bool(effect, "violate_maximum", false))
        unit->hitpoints = int_min(unit->hitpoints, unit->max_hitpoints);
}

EFFECT(movement)
{
    bool moves_vision = wml_get_bool(effect, "apply_to_vision", true);
    int before = unit->max_moves;
    if (!moves_vision)
        unit->vision = unit_vision(unit);
    unit->max_moves =
        int_max(0, wml_get_int(effect, "set", increased(before, effect, "increase", 1)));
    unit->moves = int_min(unit->moves, unit->max_moves);
    if (moves_vision && unit->vision >= 0)
        unit->vision = int_max(0, int_saturate((int64_t)unit->vision + unit->max_moves - before));
}

EFFECT(vision)
{
    unit->vision = wml_get_int(effect, "set", increased(unit_vision(unit), effect, "increase", 1));
}

EFFECT(jamming)
{
    unit->jamming = wml_get_int(effect, "set", increased(unit->jamming, effect, "increase", 1));
}

EFFECT(experience)
{
    unit->experience =
        increased(set_to(unit->experience, wml_get(effect, "set"), unit->max_experience), effect,
                  "increase", 0);
}

EFFECT(max_experience)
{
    int set = set_to(unit->max_experience, wml_get(effect, "set"), unit->max_experience);
    unit->max_experience = int_max(1, increased(set, effect, "increase", 1));
}

EFFECT(max_attacks)
{
    unit->max_attacks = increased(unit->max_attacks, effect, "increase", 1);
}

EFFECT(recall_cost)
{
    int usual = unit->recall_cost < 0 ? board->rules->recall_cost : unit->recall_cost;
    unit->recall_cost =
        increased(set_to(usual, wml_get(effect, "set"), usual), effect, "increase", 1);
}

EFFECT(loyal)
{
    unit->upkeep = UPKEEP_LOYAL;
}

EFFECT(fearless)
{
    unit->fearless = wml_get_bool(effect, "set", true);
}

EFFECT(healthy)
{
    unit->healthy = wml_get_bool(effect, "set", true);
}

EFFECT(zoc)
{
    unit->zoc = wml_get_bool(effect, "value", unit->zoc);
}

EFFECT(alignment)
{
    unit->alignment = alignment_parse(wml_get(effect, "set"), unit->alignment);
}

EFFECT(status)
{
    list_each (name, wml_get(effect, "add"))
        unit_set_status(unit, atom_of_slice(name), true);
    list_each (name, wml_get(effect, "remove"))
        unit_set_status(unit, atom_of_slice(name), false);
}

EFFECT(new_attack)
{
    struct attack attack = attack_read(board->rules, effect);
    unit->attacks = attack_list_with(unit->attacks, unit->attacks.count, &attack);
}

EFFECT(remove_attacks)
{
    for (size_t i = unit->attacks.count; i-- > 0;)
        if (weapon_matches(board, &unit->attacks.items[i], effect))
            unit->attacks = attack_list_with(unit->attacks, i, NULL);
}

EFFECT(attack)
{
    for (size_t i = 0; i < unit->attacks.count; i++) {
        struct attack attack = unit->attacks.items[i];
        if (!weapon_matches(board, &attack, effect))
            continue;
        attack_modify(&attack, board->rules, effect);
        unit->attacks = attack_list_with(unit->attacks, i, &attack);
    }
}

EFFECT(terrain_values)
{
    for (enum terrain_aspect aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        const char *tag = terrain_aspect_tag(aspect);
        if (string_equal(tag, wml_get(effect, "apply_to")) ||
            (!wml_has(effect, "apply_to") && wml_child(effect, tag)))
            movetype_change(&unit->movetype, board->rules, aspect, wml_child(effect, tag),
                            wml_get_bool(effect, "replace", false));
    }
}

EFFECT(resistance)
{
    movetype_change_resistance(&unit->movetype, wml_child(effect, "resistance"),
                               wml_get_bool(effect, "replace", false));
}

EFFECT(new_ability)
{
    struct wml *all = wml_copy(unit->abilities->cfg);
    wml_each_child (ability, wml_child(effect, "abilities"))
        if (!ability_set_find(unit->abilities, wml_get(ability, "id")))
            wml_add_copy(all, NULL, ability);
    unit->abilities = ability_set_compile(board->rules, all);
    wml_free(all);
}

EFFECT(remove_ability)
{
    struct wml *kept = wml_new("abilities");
    vec_each (ability, unit->abilities)
        if (!wml_child_with(wml_child(effect, "abilities"), NULL, "id", ability->id))
            wml_add_copy(kept, NULL, ability->cfg);
    unit->abilities = ability_set_compile(board->rules, kept);
    wml_free(kept);
}

EFFECT(profile)
{
    struct wml *details = wml_copy(unit->details);
    wml_copy_attrs(details, effect, "description");
    if (wml_has(effect, "portrait"))
        wml_set(details, "profile", wml_get(effect, "portrait"));
    if (wml_has(effect, "small_portrait"))
        wml_set(details, "small_profile", wml_get(effect, "small_portrait"));
    wml_each (note, effect, "special_note") {
        const struct wml *same =
            wml_child_with(details, "special_note", "note", wml_get(note, "note"));
        if (wml_get_bool(note, "remove", false))
            wml_remove(details, same);
        else if (!same)
            wml_add_copy(details, NULL, note);
    }
    unit_keep_details(unit, details);
}

EFFECT(image_mod)
{
    const char *added = wml_get(effect, "add");
    char *mods =
        xprintf("%s%s%s", wml_get_or(effect, "replace", wml_get(unit->details, "image_mods")),
                *added && *added != '~' ? "~" : "", added);
    unit_set_detail(unit, "image_mods", (struct wml_value){ mods });
    free(mods);
}

EFFECT(overlay)
{
    const char *overlays = wml_get_or(effect, "replace", wml_get(unit->details, "overlays"));
    overlays = atom_list_remove(atom_list_add(overlays, wml_get(effect, "add")),
                                wml_get(effect, "remove"));
    unit_set_detail(unit, "overlays", (struct wml_value){ overlays });
}

EFFECT(ellipse)
{
    unit_set_detail(unit, "ellipse", wml_get_value(effect, "ellipse"));
}

EFFECT(halo)
{
    unit_set_detail(unit, "halo", wml_get_value(effect, "halo"));
}

/* Clients read animations from the unit's modifications. */
EFFECT(new_animation)
{
    (void)unit;
}

static struct wml *details_with_own_advancements(const struct unit *unit)
{
    struct wml *details = wml_copy(unit->details);
    if (unit_amla_source(unit) != unit->details)
        wml_copy_children(details, unit->type->cfg, "advancement");
    wml_set_bool(details, "own_advancements", true);
    return details;
}

EFFECT(new_advancement)
{
    bool replaces = wml_get_bool(effect, "replace", false);
    if (*wml_get(effect, "types"))
        unit->advances_to =
            atom_list_add(replaces ? "" : unit->advances_to, wml_get(effect, "types"));
    if (!wml_child(effect, "advancement"))
        return;
    struct wml *details = details_with_own_advancements(unit);
    if (replaces)
        wml_remove_all(details, "advancement");
    wml_copy_children(details, effect, "advancement");
    unit_keep_details(unit, details);
}

EFFECT(remove_advancement)
{
    unit->advances_to = atom_list_remove(unit->advances_to, wml_get(effect, "types"));
    struct wml *details = details_with_own_advancements(unit);
    list_each (id, wml_get(effect, "amlas"))
        wml_remove(details, wml_child_with(details, "advancement", "id", atom_of_slice(id)));
    unit_keep_details(unit, details);
}

EFFECT(variation)
{
    unit->variation = atom(wml_get(effect, "name"));
    unit_transform(board, unit, unit->type);
}

EFFECT(type)
{
    const struct unit_type *type = unit_type_find(board->rules, wml_get(effect, "name"));
    if (type)
        unit_transform(board, unit, type);
    else
        board_report(board, effect, "there is no unit type '%s'", wml_get(effect, "name"));
}

static const struct {
    const char *name;
    void (*apply)(struct board *board, struct unit *unit, const struct wml *effect);
} effects[] = {
    { "hitpoints", apply_hitpoints },
    { "movement", apply_movement },
    { "vision", apply_vision },
    { "jamming", apply_jamming },
    { "experience", apply_experience },
    { "max_experience", apply_max_experience },
    { "max_attacks", apply_max_attacks },
    { "recall_cost", apply_recall_cost },
    { "loyal", apply_loyal },
    { "fearless", apply_fearless },
    { "healthy", apply_healthy },
    { "zoc", apply_zoc },
    { "alignment", apply_alignment },
    { "status", apply_status },
    { "new_attack", apply_new_attack },
    { "remove_attacks", apply_remove_attacks },
    { "attack", apply_attack },
    { "resistance", apply_resistance },
    { "new_ability", apply_new_ability },
    { "remove_ability", apply_remove_ability },
    { "profile", apply_profile },
    { "image_mod", apply_image_mod },
    { "overlay", apply_overlay },
    { "ellipse", apply_ellipse },
    { "halo", apply_halo },
    { "new_animation", apply_new_animation },
    { "new_advancement", apply_new_advancement },
    { "remove_advancement", apply_remove_advancement },
    { "variation", apply_variation },
    { "type", apply_type },
    { "movement_costs", apply_terrain_values },
    { "vision_costs", apply_terrain_values },
    { "jamming_costs", apply_terrain_values },
    { "defense", apply_terrain_values },
};

const char *effect_name(size_t index)
{
    return index < COUNT_OF(effects) ? effects[index].name : NULL;
}

bool unit_apply_effect(struct board *board, struct unit *unit, const char *apply_to,
                       const struct wml *effect)
{
    for (size_t i = 0; i < COUNT_OF(effects); i++) {
        if (string_equal(effects[i].name, apply_to)) {
            effects[i].apply(board, unit, effect);
            return true;
        }
    }
    return false;
}
