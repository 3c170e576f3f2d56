/* Simulated annealing over whole plans. A step moves one soldier, throws several at one foe, calls
 * such an attack off, or changes its order. */
#include "aid/marshal/field.h"

#include <math.h>

enum { MOST_CHANGES = 32 };

struct search {
    struct field *field;
    struct dice *dice;
    struct soldier **movers; /* those with a choice to make, the engaged ones several times */
    int mover_count;
    struct change {
        struct soldier *soldier;
        struct choice before;
    } changes[MOST_CHANGES];
    int change_count;
    float value, best_value;
    struct choice *best;
};

static float chance(struct search *search)
{
    return (float)(dice_next(search->dice) >> 8) / (1 << 24);
}

/* Those that slow go first, then those that risk the least. */
static struct choice choice_of(const struct option *option)
{
    const struct duel *duel = option->duel;
    if (!duel)
        return (struct choice){ option };
    const struct fighter *attacker = &duel->fight.attacker;
    return (struct choice){
        option, (float)(attacker->hitpoints - duel->odds.attacker.expected_hitpoints) +
                    10 * (float)attacker->experience / (float)int_max(1, attacker->max_experience) -
                    (attacker->slows ? 100.0f : 0)
    };
}

/* The hex must be free in the plan, and those who have to leave first must not wait in a ring. */
static bool is_open(const struct field *field, const struct soldier *soldier,
                    const struct option *option)
{
    const struct spot *spot = &field->spots[option->cell];
    if (spot->planned && spot->planned != soldier)
        return false;
    if (spot->standing == soldier)
        return true;
    const struct soldier *ahead = spot->standing;
    while (ahead && ahead != soldier)
        ahead = ahead->choice.option ? field->spots[ahead->choice.option->cell].standing : NULL;
    return !ahead;
}

static void change(struct search *search, struct soldier *soldier, struct choice choice)
{
    search->changes[search->change_count++] = (struct change){ soldier, soldier->choice };
    field_assign(search->field, soldier, choice);
}

static void take_back(struct search *search)
{
    for (const struct change *last; search->change_count;
         field_assign(search->field, last->soldier, last->before))
        last = &search->changes[--search->change_count];
}

/* The more promising an option, the likelier. */
static int draw_option(struct search *search, const struct soldier *soldier)
{
    float draw = chance(search);
    return int_min(soldier->option_count - 1,
                   (int)(draw * draw * draw * (float)soldier->option_count));
}

/* The first open one from a drawn place on, that attacks `target`, or any if that is MAX_FOES. */
static bool reassign(struct search *search, struct soldier *soldier, int target)
{
    int first = chance(search) < 0.5f ? 0 : draw_option(search, soldier);
    for (int i = 0; i < soldier->option_count; i++) {
        const struct option *option = &soldier->options[(first + i) % soldier->option_count];
        if ((target == MAX_FOES || option->target == target) &&
            is_open(search->field, soldier, option)) {
            change(search, soldier, choice_of(option));
            return true;
        }
    }
    return false;
}

/* Whoever was to stand there has to go elsewhere. */
static bool claim(struct search *search, struct soldier *soldier, const struct option *option)
{
    struct soldier *rival = search->field->spots[option->cell].planned;
    rival = rival == soldier ? NULL : rival;
    int target = rival && rival->choice.option->duel ? rival->choice.option->target : MAX_FOES;
    if (rival)
        change(search, rival, (struct choice){ 0 });
    if (option == soldier->choice.option || !is_open(search->field, soldier, option))
        return false;
    change(search, soldier, choice_of(option));
    return !rival || reassign(search, rival, target) || reassign(search, rival, MAX_FOES);
}

static struct soldier *draw_mover(struct search *search)
{
    return search->movers[dice_next(search->dice) % (unsigned)search->mover_count];
}

static bool gang_up(struct search *search, int target)
{
    struct field *field = search->field;
    unsigned first = dice_next(search->dice) % (unsigned)field->soldier_count;
    for (int i = 0, wanted = dice_range(search->dice, 2, 4); i < field->soldier_count && wanted;
         i++) {
        struct soldier *soldier =
            &field->soldiers[(first + (unsigned)i) % (unsigned)field->soldier_count];
        if (soldier->is_engaged && soldier->choice.option->target != target &&
            chance(search) < 0.75f)
            wanted -= reassign(search, soldier, target);
    }
    return search->change_count;
}

static bool call_off(struct search *search, int target)
{
    each_soldier (soldier, search->field)
        if (soldier->choice.option->target == target)
            reassign(search, soldier, NO_TARGET);
    return search->change_count;
}

static bool propose(struct search *search)
{
    struct soldier *soldier = draw_mover(search);
    const struct option *drawn = &soldier->options[draw_option(search, soldier)],
                        *present = soldier->choice.option;
    float kind = chance(search);
    if (kind < 0.25f && drawn->duel)
        return gang_up(search, drawn->target);
    if (kind > 0.9f && present->duel)
        return call_off(search, present->target);
    if (kind > 0.8f && present->duel) {
        change(search, soldier, (struct choice){ present, 240 * chance(search) - 120 });
        return true;
    }
    return claim(search, soldier, drawn);
}

/* Keeps the changes unless they lose more than `tolerance`. */
static void judge(struct search *search, float tolerance)
{
    float value = plan_appraise(search->field);
    if (value < search->value - tolerance) {
        take_back(search);
        return;
    }
    search->value = value;
    search->change_count = 0;
    for (int i = 0; value > search->best_value && i < search->field->soldier_count; i++)
        search->best[i] = search->field->soldiers[i].choice;
    search->best_value = fmaxf(value, search->best_value);
}

static const struct option *option_for(const struct field *field, const struct soldier *soldier,
                                       const struct intent *intent)
{
    const struct option *found = NULL;
    for (const struct option *option = soldier->options;
         option < soldier->options + soldier->option_count; option++) {
        if (!hex_equal(field_hex(field, option->cell), intent->hex))
            continue;
        if (option->duel && field->foes[option->target].unit->id.value == intent->target.value)
            return option;
        found = option->duel ? found : option;
    }
    return found;
}

/* From everyone staying, each in turn takes up its intent, or its most promising open option.
 * Twice, since one may be waiting for another's hex. */
static void begin(struct search *search, const struct intent_vec *plan)
{
    struct field *field = search->field;
    each_soldier (soldier, field) {
        field_assign(
            field, soldier,
            choice_of(option_for(field, soldier, &(struct intent){ .hex = soldier->unit->hex })));
        for (int i = 0; soldier->option_count > 1 && i < (soldier->is_engaged ? 6 : 1); i++)
            search->movers[search->mover_count++] = soldier;
    }
    for (int i = 0; i < 2 * field->soldier_count; i++) {
        struct soldier *soldier = &field->soldiers[i % field->soldier_count];
        struct choice choice = { 0 };
        vec_each (intent, plan)
            if (intent->unit.value == soldier->unit->id.value)
                choice = (struct choice){ option_for(field, soldier, intent), intent->rank };
        for (int k = 0; !choice.option && k < soldier->option_count; k++)
            if (is_open(field, soldier, &soldier->options[k]))
                choice = choice_of(&soldier->options[k]);
        if (choice.option && is_open(field, soldier, choice.option))
            field_assign(field, soldier, choice);
    }
    judge(search, 0);
}

static void return_to_best(struct search *search)
{
    each_soldier (soldier, search->field)
        field_assign(search->field, soldier, (struct choice){ 0 });
    each_soldier (soldier, search->field)
        field_assign(search->field, soldier, search->best[soldier - search->field->soldiers]);
    search->value = search->best_value;
}

/* Each soldier tries its likeliest options; a leader tries them all, since it must not err. */
static void polish(struct search *search)
{
    enum { LIKELIEST = 4 };
    each_soldier (soldier, search->field) {
        for (int i = 0; i < soldier->option_count &&
                        (i < LIKELIEST || (soldier->unit->can_recruit && soldier->is_engaged));
             i++) {
            if (claim(search, soldier, &soldier->options[i]))
                judge(search, 0);
            take_back(search);
        }
    }
}

static void write_down(const struct field *field, struct intent_vec *plan)
{
    plan->count = 0;
    each_soldier (soldier, field) {
        const struct option *option = soldier->choice.option;
        struct intent intent = { soldier->unit->id, .hex = field_hex(field, option->cell),
                                 .rank = soldier->choice.rank };
        if (option->duel) {
            intent.target = field->foes[option->target].unit->id;
            intent.weapon = option->duel->fight.attacker.weapon;
            intent.kills = (float)option->duel->odds.defender.hitpoints[0];
        }
        if (soldier->unit->side == field->marshal->side)
            vec_push(plan, intent);
    }
}

void plan_search(struct field *field, struct intent_vec *plan, int64_t work)
{
    enum { WORK_PER_OPTION = 1000, ROUNDS = 2 };
    struct marshal *marshal = field->marshal;
    struct search search = {
        field,
        &marshal->dice,
        arena_array(field->arena, struct soldier *, 6 * field->soldier_count + 1),
        .value = -INFINITY,
        .best_value = -INFINITY,
        .best = arena_array(field->arena, struct choice, field->soldier_count + 1)
    };
    float heat = plan->count ? 0.5f : 1;
    begin(&search, plan);
    int64_t enough = 0; /* a small problem is solved long before the budget is spent */
    each_soldier (soldier, field)
        enough += (soldier->option_count - 1) * (soldier->is_engaged ? WORK_PER_OPTION : 2);
    work = (work < enough ? work : enough) / ROUNDS;
    for (int round = 0; round < ROUNDS && search.mover_count; round++) {
        for (int64_t end = marshal->work_left - work; marshal->work_left > end;
             marshal->work_left--) {
            float temperature =
                heat * (float)(marshal->work_left - end) / (float)work / (float)(1 + round);
            if (propose(&search))
                judge(&search, -temperature * logf(1 - chance(&search)));
            take_back(&search);
        }
        return_to_best(&search);
    }
    polish(&search);
    write_down(field, plan);
}
