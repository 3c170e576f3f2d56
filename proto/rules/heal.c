#include "proto/rules/heal.h"

#include "proto/rules/ability.h"

enum remedy { NO_REMEDY, POISON_SLOWED, POISON_CURED };

static enum remedy remedy_of(const struct active_ability *active)
{
    static const char *const names[] = { "", "slowed", "cured" };
    return string_index(wml_get(active->ability->cfg, "poison"), names, COUNT_OF(names), NO_REMEDY);
}

/* Only the side whose turn it is cures; its allies can at most slow the poison of its units. */
static enum remedy treat_poison(const struct board *board, const struct unit *patient, int side,
                                struct heal *heal)
{
    struct active_abilities active;
    enum remedy best = NO_REMEDY;
    if (patient->side == side) {
        if (map_terrain(&board->map, patient->hex)->heals)
            return POISON_CURED;
        abilities_active(board, patient, patient->hex, ABILITY_REGENERATE, &active);
        for (size_t i = 0; i < active.count; i++)
            best = int_max(best, remedy_of(&active.items[i]));
    }
    abilities_active(board, patient, patient->hex, ABILITY_HEALS, &active);
    for (size_t i = 0; i < active.count; i++) {
        const struct unit *healer = active.items[i].owner;
        enum remedy remedy = int_min(remedy_of(&active.items[i]),
                                     healer->side == side ? POISON_CURED : POISON_SLOWED);
        if (remedy > best && !board_enemies(board, side, healer->side) &&
            (patient->side == side || remedy == POISON_CURED)) {
            best = remedy;
            heal->healer = healer->id;
        }
    }
    return best;
}

static int best_healing(const struct board *board, const struct unit *patient, int side,
                        struct heal *heal)
{
    struct active_abilities active;
    int best = 0;
    if (patient->side == side) {
        abilities_active(board, patient, patient->hex, ABILITY_REGENERATE, &active);
        best = int_max(map_terrain(&board->map, patient->hex)->heals,
                       abilities_combine(board, &active, patient, 0));
    }
    abilities_active(board, patient, patient->hex, ABILITY_HEALS, &active);
    size_t kept = 0;
    for (size_t i = 0; i < active.count; i++)
        if (active.items[i].owner->side == side)
            active.items[kept++] = active.items[i];
    active.count = kept;
    int given = abilities_combine(board, &active, patient, 0);
    if (kept && given > best)
        heal->healer = active.items[0].owner->id;
    return int_max(best, given);
}

struct heal_plan heal_plan_for_side(struct arena *out, const struct board *board, int side)
{
    struct heal_plan plan = { arena_array(out, struct heal, board->units.count) };
    board_each_unit (patient, board) {
        if (patient->status & (STATUS_UNHEALABLE | STATUS_PETRIFIED))
            continue;
        struct heal heal = { patient->id };
        bool is_own = patient->side == side;
        int64_t change =
            is_own && (patient->resting || patient->healthy) ? board->rules->rest_heal_amount : 0;
        if (patient->status & STATUS_POISONED) {
            enum remedy remedy = treat_poison(board, patient, side, &heal);
            heal.cures_poison = remedy == POISON_CURED;
            change -= is_own && remedy == NO_REMEDY ? board->rules->poison_amount : 0;
        } else {
            change += best_healing(board, patient, side, &heal);
        }
        heal.hitpoints = int_clamp(
            int_saturate(change), int_min(0, int_saturate(1 - (int64_t)patient->hitpoints)),
            int_max(0, int_saturate((int64_t)patient->max_hitpoints - patient->hitpoints)));
        if (heal.hitpoints || heal.cures_poison)
            plan.items[plan.count++] = heal;
    }
    return plan;
}
