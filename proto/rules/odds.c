/* Follows every way a fight can go. Few pairs of hit points are reachable, so they are kept in a
 * list and not in a matrix. */
#include "proto/rules/odds.h"

enum { MAX_TRACKED_HITPOINTS = 100000, MAX_STEPS = 20000000, SMALL_LIST = 24 };
enum { SLOWED = 1, WAS_HIT = 2, PETRIFIED = 4 };

struct outcome {
    struct {
        int hitpoints, marks;
        int hits_left; /* of this round, with reduced luck */
    } unit[2];
    double chance;
};
struct outcomes VEC(struct outcome);

struct tally {
    const struct ruleset *rules;
    const struct fighter *fighters[2];
    struct fate *fates[2];
    struct outcomes open, next;
    int64_t steps;
    bool reduced_luck;
};

static int compare_outcomes(const void *a, const void *b)
{
    return memcmp(a, b, sizeof((struct outcome *)a)->unit);
}

static void add_open(struct outcomes *list, struct outcome outcome)
{
    for (size_t i = 0; list->count <= SMALL_LIST && i < list->count; i++) {
        if (!compare_outcomes(&list->items[i], &outcome)) {
            list->items[i].chance += outcome.chance;
            return;
        }
    }
    vec_push(list, outcome);
}

static void merge_equal(struct outcomes *list)
{
    if (list->count <= SMALL_LIST)
        return;
    qsort(list->items, list->count, sizeof *list->items, compare_outcomes);
    size_t last = 0;
    for (size_t i = 1; i < list->count; i++) {
        if (compare_outcomes(&list->items[last], &list->items[i]))
            list->items[++last] = list->items[i];
        else
            list->items[last].chance += list->items[i].chance;
    }
    list->count = last + 1;
}

static void settle(struct tally *tally, const struct outcome *outcome)
{
    for (int who = 0; who < 2; who++) {
        const struct fighter *own = tally->fighters[who], *other = tally->fighters[!who];
        struct fate *fate = tally->fates[who];
        int hitpoints = outcome->unit[who].hitpoints, marks = outcome->unit[who].marks;
        int earned = combat_experience(tally->rules, other->level, !outcome->unit[!who].hitpoints);
        bool advances = hitpoints && own->can_advance &&
                        (int64_t)own->experience + earned >= own->max_experience;
        hitpoints = advances ? own->max_hitpoints : hitpoints;
        fate->hitpoints[int_min(hitpoints, fate->count - 1)] += outcome->chance;
        fate->expected_hitpoints += hitpoints * outcome->chance;
        fate->untouched += marks & WAS_HIT ? 0 : outcome->chance;
        if (!hitpoints || advances)
            continue;
        fate->poisoned +=
            own->is_poisoned || (other->poisons && marks & WAS_HIT) ? outcome->chance : 0;
        fate->slowed += marks & SLOWED ? outcome->chance : 0;
        fate->petrified += marks & PETRIFIED ? outcome->chance : 0;
    }
}

/* With reduced luck, a round first settles how many of its strikes hit. */
static void deal_hits(struct tally *tally, int who, int strikes)
{
    int64_t hundredths = (int64_t)tally->fighters[who]->chance_to_hit * strikes;
    double one_more = (double)(hundredths % 100) / 100;
    for (size_t i = 0, count = tally->open.count; i < count; i++) {
        struct outcome *fewer = &tally->open.items[i];
        fewer->unit[who].hits_left = (int)(hundredths / 100);
        struct outcome more = *fewer;
        more.unit[who].hits_left++;
        more.chance *= one_more;
        fewer->chance *= 1 - one_more;
        if (one_more > 0)
            vec_push(&tally->open, more);
    }
}

static void strike(struct tally *tally, int who, int strikes_left)
{
    const struct fighter *striker = tally->fighters[who];
    tally->next.count = 0;
    tally->steps += (int64_t)tally->open.count;
    vec_each (before, &tally->open) {
        struct outcome miss = *before, hit = *before;
        double hits = tally->reduced_luck ? (double)before->unit[who].hits_left / strikes_left
                                          : striker->chance_to_hit / 100.0;
        hit.unit[who].hits_left -= tally->reduced_luck;
        miss.chance *= 1 - hits;
        hit.chance *= hits;
        if (miss.chance > 0)
            add_open(&tally->next, miss);
        if (hit.chance <= 0)
            continue;
        int damage =
            int_min(hit.unit[!who].hitpoints,
                    hit.unit[who].marks & SLOWED ? striker->slowed_damage : striker->damage);
        hit.unit[!who].hitpoints -= damage;
        hit.unit[!who].marks |=
            WAS_HIT | (striker->slows ? SLOWED : 0) | (striker->petrifies ? PETRIFIED : 0);
        hit.unit[who].hitpoints +=
            fighter_drain(striker, hit.unit[who].hitpoints, striker->max_hitpoints, damage);
        if (!hit.unit[!who].hitpoints || striker->petrifies)
            settle(tally, &hit);
        else
            add_open(&tally->next, hit);
    }
    merge_equal(&tally->next);
    struct outcomes spent = tally->open;
    tally->open = tally->next;
    tally->next = spent;
}

static bool goes_on(const struct tally *tally)
{
    return tally->open.count && tally->steps < MAX_STEPS;
}

/* Plays out the open outcomes, in which the defender has that many strikes. */
static void play_out(struct tally *tally, int defender_strikes)
{
    const struct fighter *attacker = tally->fighters[0], *defender = tally->fighters[1];
    int first = defender->first_strike && !attacker->first_strike;
    const int strikes[] = { attacker->disabled ? 0 : attacker->strikes,
                            attacker->disabled ? 0 : defender_strikes };
    int most = int_max(strikes[0], strikes[1]);
    for (int round = int_max(attacker->rounds, defender->rounds);
         most && round > 0 && goes_on(tally); round--) {
        for (int who = 0; tally->reduced_luck && who < 2; who++)
            deal_hits(tally, who, strikes[who]);
        for (int number = 0; number < most && goes_on(tally); number++)
            for (int turn = 0; turn < 2; turn++)
                if (number < strikes[first ^ turn])
                    strike(tally, first ^ turn, strikes[first ^ turn] - number);
    }
    vec_each (outcome, &tally->open)
        settle(tally, outcome);
    tally->open.count = 0;
}

static void add_start(struct tally *tally, int defender_hitpoints, bool defender_slowed,
                      double chance)
{
    const struct fighter *attacker = tally->fighters[0];
    if (chance > 0)
        vec_push(&tally->open, (struct outcome){ { { attacker->hitpoints, attacker->is_slowed },
                                                   { defender_hitpoints, defender_slowed } },
                                                 chance });
}

static void continue_from(struct tally *tally, const struct fate *before)
{
    const struct fighter *attacker = tally->fighters[0], *defender = tally->fighters[1];
    double dead = before->hitpoints[0], slowed = dead < 1 ? before->slowed / (1 - dead) : 0;
    slowed = slowed > 1 ? 1 : slowed;
    int strikes = 0;
    for (int hitpoints = 1; hitpoints < before->count; hitpoints++) {
        if (fighter_strikes_at(defender, hitpoints) != strikes)
            play_out(tally, strikes);
        strikes = fighter_strikes_at(defender, hitpoints);
        add_start(tally, hitpoints, true, before->hitpoints[hitpoints] * slowed);
        add_start(tally, hitpoints, false, before->hitpoints[hitpoints] * (1 - slowed));
    }
    play_out(tally, strikes);
    struct fate *own = tally->fates[0], *theirs = tally->fates[1];
    own->hitpoints[int_min(attacker->hitpoints, own->count - 1)] += dead;
    own->expected_hitpoints += attacker->hitpoints * dead;
    own->untouched += dead;
    theirs->hitpoints[0] += dead;
    theirs->untouched *= before->untouched;
    theirs->poisoned += (1 - theirs->poisoned) * (defender->is_poisoned ? 0 : before->poisoned);
}

struct odds odds_of(struct arena *out, const struct ruleset *rules, const struct fight *fight,
                    const struct fate *defender_before)
{
    struct odds odds = { 0 };
    struct tally tally = { rules,
                           { &fight->attacker, &fight->defender },
                           { &odds.attacker, &odds.defender },
                           .reduced_luck = fight->reduced_luck };
    for (int who = 0; who < 2; who++) {
        tally.fates[who]->count =
            int_min(tally.fighters[who]->max_hitpoints, MAX_TRACKED_HITPOINTS) + 1;
        tally.fates[who]->hitpoints = arena_array(out, double, tally.fates[who]->count);
    }
    if (defender_before) {
        continue_from(&tally, defender_before);
    } else {
        add_start(&tally, fight->defender.hitpoints, fight->defender.is_slowed, 1);
        play_out(&tally, fight->defender.strikes);
    }
    vec_free(&tally.open);
    vec_free(&tally.next);
    return odds;
}
