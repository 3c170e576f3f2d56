/* What a plan is worth: its attacks by their exact odds, where it leaves each soldier, and what the
 * enemy can do about it. */
#include "aid/marshal/field.h"

static float gain_by_experience(const struct fighter *fighter, const struct worth *worth,
                                int experience)
{
    bool advances = fighter->can_advance &&
                    (int64_t)fighter->experience + experience >= fighter->max_experience;
    return advances ? worth->advancement : worth->experience * (float)experience;
}

/* For one of the two, who kills with the chance `kills` and else lives through it with `spars`. */
static float lessons(const struct ruleset *rules, const struct fighter *own,
                     const struct fighter *other, const struct worth *worth, double kills,
                     double spars)
{
    return (float)kills *
               gain_by_experience(own, worth, combat_experience(rules, other->level, true)) +
           (float)spars *
               gain_by_experience(own, worth, combat_experience(rules, other->level, false));
}

static float hitpoints_if_alive(const struct fate *fate)
{
    return (float)(fate->expected_hitpoints / (1.000001 - fate->hitpoints[0]));
}

/* Plays the attack after those on the same foe. Returns what it gains beside hit points and lives.
 */
static float strike(struct field *field, struct soldier *soldier, const struct option *option)
{
    struct marshal *marshal = field->marshal;
    struct foe *foe = &field->foes[option->target];
    size_t known = marshal->aid->duels.count;
    const struct duel *duel = foe->fought = duel_after(marshal->aid, option->duel, foe->fought);
    const struct fate *ours = &duel->odds.attacker, *theirs = &duel->odds.defender;
    const struct fighter *attacker = &duel->fight.attacker, *defender = &duel->fight.defender;
    double kills = theirs->hitpoints[0] - (1 - foe->alive), dies = ours->hitpoints[0],
           spars = foe->alive - kills - dies;
    marshal->work_left -= marshal->aid->duels.count > known ? 60 : 1;
    soldier->alive = 1 - (float)dies;
    soldier->hitpoints = hitpoints_if_alive(ours);
    foe->alive = 1 - (float)theirs->hitpoints[0];
    foe->hitpoints = hitpoints_if_alive(theirs);
    foe->vigour = foe->alive - (defender->is_slowed ? 0 : (float)theirs->slowed / 2);
    return lessons(field->board->rules, attacker, defender, &soldier->worth, kills, spars) -
           lessons(field->board->rules, defender, attacker, &foe->worth, dies, spars) -
           (attacker->is_poisoned
                ? 0
                : (float)ours->poisoned * marshal->weights.poison * soldier->worth.hitpoint);
}

static float foe_worth(const struct field *field, const struct foe *foe)
{
    float healed = foe->hitpoints + (float)foe->healing * field->marshal->weights.healing,
          most = (float)foe->unit->max_hitpoints;
    return foe->alive * (foe->worth.life + foe->worth.hitpoint * (healed < most ? healed : most));
}

/* Returns what the attacks on it have taken from it, and takes them back. */
static float restore(const struct field *field, struct foe *foe)
{
    const struct weights *weights = &field->marshal->weights;
    float after = foe_worth(field, foe);
    if (!foe->fought->fight.defender.is_poisoned)
        after -= (float)foe->fought->odds.defender.poisoned * weights->poison *
                 foe->worth.hitpoint * (foe->healing ? 0.5f : 1);
    foe->fought = NULL;
    foe->alive = foe->vigour = foe->presence;
    foe->hitpoints = (float)foe->unit->hitpoints;
    return (foe_worth(field, foe) - after) * weights->aggression;
}

float attack_appraise(struct field *field, struct soldier *soldier, const struct option *option)
{
    struct soldier after = *soldier;
    float gain = strike(field, &after, option);
    return gain + restore(field, &field->foes[option->target]) + soldier_worth(&after) -
           soldier_worth(soldier);
}

static float healing_of(const struct field *field, const struct soldier *soldier, bool has_healers)
{
    const struct option *option = soldier->choice.option;
    int healing = option->healing, poison = field->board->rules->poison_amount;
    for (int i = 0; has_healers && i < DIRECTION_COUNT; i++) {
        const struct soldier *neighbour =
            field->spots[option->cell + field_steps(field, option->cell)[i]].planned;
        healing = int_max(healing, neighbour ? neighbour->heals : 0);
    }
    if (soldier->unit->status & STATUS_POISONED)
        healing = healing >= poison ? healing : healing ? 0 : -poison;
    if (option->cell == soldier->cell && !option->duel &&
        soldier->unit->moves == soldier->unit->max_moves)
        healing += field->board->rules->rest_heal_amount;
    return (float)healing * field->marshal->weights.healing;
}

float plan_appraise(struct field *field)
{
    enum { MOST_ATTACKS = 128 };
    struct soldier *attackers[MOST_ATTACKS];
    int count = 0;
    float value = 0;
    bool has_healers = false;
    each_soldier (soldier, field) {
        value += soldier->choice.option->value;
        soldier->alive = 1;
        soldier->hitpoints = (float)soldier->unit->hitpoints;
        has_healers |= soldier->heals > 0;
        if (!soldier->choice.option->duel || count == MOST_ATTACKS)
            continue;
        int place = count++;
        for (; place && attackers[place - 1]->choice.rank > soldier->choice.rank; place--)
            attackers[place] = attackers[place - 1];
        attackers[place] = soldier;
    }
    for (int i = 0; i < count; i++)
        value += strike(field, attackers[i], attackers[i]->choice.option);
    each_soldier (soldier, field) {
        soldier->healing = healing_of(field, soldier, has_healers);
        value += soldier_worth(soldier) - soldier->worth.life;
    }
    value -= reply_cost(field);
    for (struct foe *foe = field->foes; foe < field->foes + field->foe_count; foe++)
        value += foe->fought ? restore(field, foe) : 0;
    field->marshal->work_left -= 2 + field->soldier_count / 4;
    return value;
}
