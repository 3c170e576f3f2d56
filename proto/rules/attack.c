#include "proto/rules/attack.h"

#include "proto/base/atom.h"

enum { MOVEMENT_USED_ALL = 100000 };

int number_modified(int number, const char *change, int least)
{
    int64_t amount = slice_leading_int(slice_of(change), 0);
    if (string_ends_with(change, "%")) {
        amount *= number;
        amount = (amount + (amount < 0 ? -50 : 50)) / 100;
    }
    int result = int_saturate(number + amount);
    return least > 0 ? int_max(result, least) : result;
}

struct attack attack_read(struct ruleset *rules, const struct wml *cfg)
{
    const char *name = wml_get(cfg, "name");
    char *default_icon = xprintf("attacks/%s.png", *name ? name : "blank-attack");
    struct attack attack = {
        .name = atom(name),
        .type = atom(wml_get(cfg, "type")),
        .range = atom(wml_get(cfg, "range")),
        .icon = atom(wml_get_or(cfg, "icon", default_icon)),
        .description = wml_value_atom(
            wml_get_value(cfg, *wml_get(cfg, "description") ? "description" : "name")),
        .specials = ability_set_compile(rules, wml_child(cfg, "specials")),
        .attack_weight = wml_get_double(cfg, "attack_weight", 1),
        .defense_weight = wml_get_double(cfg, "defense_weight", 1),
        .damage = wml_get_int(cfg, "damage", 0),
        .number = wml_get_int(cfg, "number", 0),
        .accuracy = wml_get_int(cfg, "accuracy", 0),
        .parry = wml_get_int(cfg, "parry", 0),
        .movement_used = wml_get_int(cfg, "movement_used", MOVEMENT_USED_ALL),
    };
    free(default_icon);
    return attack;
}

void attack_write(const struct attack *attack, struct wml *cfg)
{
    wml_set_int(cfg, "accuracy", attack->accuracy);
    wml_set_double(cfg, "attack_weight", attack->attack_weight);
    wml_set_int(cfg, "damage", attack->damage);
    wml_set_double(cfg, "defense_weight", attack->defense_weight);
    wml_set_value(cfg, "description", attack->description);
    wml_set(cfg, "icon", attack->icon);
    wml_set_int(cfg, "movement_used", attack->movement_used);
    wml_set(cfg, "name", attack->name);
    wml_set_int(cfg, "number", attack->number);
    wml_set_int(cfg, "parry", attack->parry);
    wml_set(cfg, "range", attack->range);
    wml_set(cfg, "type", attack->type);
    wml_add_copy(cfg, "specials", attack->specials->cfg);
}

static void modify_specials(struct attack *attack, struct ruleset *rules, const struct wml *effect)
{
    const char *removed = wml_get(effect, "remove_specials");
    const struct wml *added = wml_child(effect, "set_specials");
    if (!*removed && !added)
        return;
    struct wml *specials = wml_new("specials");
    if (!added || string_equal(wml_get(added, "mode"), "append"))
        vec_each (special, attack->specials)
            if (!list_contains(removed, special->id))
                wml_add_copy(specials, NULL, special->cfg);
    wml_copy_children(specials, added, NULL);
    attack->specials = ability_set_compile(rules, specials);
    wml_free(specials);
}

static int modified(int number, const struct wml *effect, const char *set_key,
                    const char *increase_key, int least)
{
    number = wml_get_int(effect, set_key, number);
    const char *increase = wml_get(effect, increase_key);
    return *increase ? number_modified(number, increase, least) : number;
}

void attack_modify(struct attack *attack, struct ruleset *rules, const struct wml *effect)
{
    attack->name = atom(wml_get_or(effect, "set_name", attack->name));
    attack->type = atom(wml_get_or(effect, "set_type", attack->type));
    attack->range = atom(wml_get_or(effect, "set_range", attack->range));
    attack->icon = atom(wml_get_or(effect, "set_icon", attack->icon));
    if (*wml_get(effect, "set_description"))
        attack->description = wml_value_atom(wml_get_value(effect, "set_description"));
    modify_specials(attack, rules, effect);
    attack->damage =
        int_max(0, modified(attack->damage, effect, "set_damage", "increase_damage", 0));
    attack->number =
        int_max(0, modified(attack->number, effect, "set_attacks", "increase_attacks", 1));
    attack->accuracy = modified(attack->accuracy, effect, "set_accuracy", "increase_accuracy", 0);
    attack->parry = modified(attack->parry, effect, "set_parry", "increase_parry", 0);
    attack->movement_used =
        modified(attack->movement_used, effect, "set_movement_used", "increase_movement_used", 1);
    attack->attack_weight = wml_get_double(effect, "attack_weight", attack->attack_weight);
    attack->defense_weight = wml_get_double(effect, "defense_weight", attack->defense_weight);
}

struct attack_list attack_list_with(struct attack_list list, size_t index,
                                    const struct attack *attack)
{
    struct VEC(struct attack) edited = { 0 };
    for (size_t i = 0; i <= list.count; i++) {
        if (i == index && attack)
            vec_push(&edited, *attack);
        else if (i != index && i < list.count)
            vec_push(&edited, list.items[i]);
    }
    list = (struct attack_list){ 0 };
    if (edited.count)
        list =
            (struct attack_list){ atom_of_bytes(edited.items, edited.count * sizeof *edited.items),
                                  edited.count };
    vec_free(&edited);
    return list;
}
