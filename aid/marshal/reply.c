/* The enemy's best reply to a plan. It picks the victim that pays best, gangs up on it from the
 * hexes that it can reach, and goes on with the units that are left. Damage is taken to be
 * bell-shaped, which is near enough here and far quicker than exact odds. */
#include "aid/marshal/field.h"

#include <math.h>

enum { COVER_STEPS = 11 };

/* One foe's attack on one soldier, in the light of the foe's coming turn. */
struct blow {
    float mean, variance, most, poisons;
    float answer;        /* the damage if the soldier's strikes all hit */
    float answer_chance; /* where its weapon fixes that; else negative */
};

static struct blow blow_of(const struct board *board, const struct fight *fight,
                           const struct unit *foe, struct hex from)
{
    const struct fighter *own = &fight->attacker, *other = &fight->defender;
    float chance = (float)own->chance_to_hit / 100, back = (float)other->chance_to_hit / 100;
    float damage = (float)(own->is_slowed ? own->slowed_damage : own->damage),
          strikes = (float)own->strikes;
    float answer = (float)other->damage * (float)other->strikes * (own->slows ? 0.65f : 1);
    float rounds = fminf(
        (float)int_max(own->rounds, other->rounds), /* a berserker's fight ends with a death */
        fmaxf(1, 1.3f * fminf((float)other->hitpoints / (chance * damage * strikes + 1),
                              (float)own->hitpoints / (answer * back + 1))));
    bool by_terrain =
        other->chance_to_hit == unit_chance_to_be_hit(foe, map_terrain(&board->map, from));
    strikes *= rounds;
    damage *= other->slows ? 0.7f : 1;
    return (struct blow){ chance * strikes * damage,
                          chance * (1 - chance) * strikes * damage * damage,
                          strikes * damage,
                          own->poisons ? 1 - powf(1 - chance, strikes) : 0,
                          answer * rounds - strikes * damage * (float)own->drain_percent / 100,
                          by_terrain ? -1 : back };
}

static struct blow best_blow(struct marshal *marshal, const struct unit *foe,
                             const struct unit *soldier, struct hex hex)
{
    struct board *board = marshal->board;
    struct unit victim = *soldier;
    struct hex from = hex_neighbour(victim.hex = hex, hex.y > 1 ? NORTH : SOUTH);
    struct blow best = { 0 };
    float best_merit = -NO_WAY;
    int turn = board->turn;
    victim.status &= ~STATUS_SLOWED;
    board_set_turn(board, turn + (foe->side < marshal->side));
    vec_each (weapon, &foe->attacks) {
        int reply = NO_WEAPON, most = 0;
        vec_each (other, &victim.attacks) {
            if (other->range == weapon->range && (int64_t)other->damage * other->number > most) {
                most = int_saturate((int64_t)other->damage * other->number);
                reply = (int)(other - victim.attacks.items);
            }
        }
        struct fight fight =
            fight_plan(board, foe, from, (int)(weapon - foe->attacks.items), &victim, reply);
        struct blow blow = blow_of(board, &fight, foe, from);
        float merit = blow.mean + 8 * blow.poisons - 0.3f * blow.answer;
        if (!fight.attacker.disabled && merit > best_merit) {
            best_merit = merit;
            best = blow;
        }
    }
    board_set_turn(board, turn);
    marshal->work_left -= 10;
    return best;
}

static const struct blow *recall_blow(struct field *field, const struct unit *foe,
                                      const struct unit *soldier, int cell, int cover)
{
    struct marshal *marshal = field->marshal;
    const uintptr_t key[] = { foe->id.value,     (uintptr_t)foe->type,     foe->status,
                              soldier->id.value, (uintptr_t)soldier->type, (uintptr_t)cover };
    struct table_entry *entry = table_ensure(&marshal->blows, key, sizeof key);
    if (!entry->value) {
        struct blow blow = best_blow(marshal, foe, soldier, field_hex(field, cell));
        entry->value = arena_memdup(marshal->memory, &blow, sizeof blow);
    }
    return entry->value;
}

/* That damage of this mean and variance comes to `hitpoints`: a logistic curve, without exp(). */
static float chance_to_fall(float hitpoints, float mean, float variance, float most)
{
    if (most < hitpoints - 0.5f)
        return 0;
    float z = (mean - hitpoints + 0.5f) / sqrtf(variance + 2), odds = 1 + 0.225f * fabsf(z);
    odds *= odds;
    odds *= odds;
    odds *= odds;
    return z > 0 ? odds / (1 + odds) : 1 / (1 + odds);
}

static float larger(float a, float b)
{
    return a > b ? a : b;
}

static float smaller(float a, float b)
{
    return a < b ? a : b;
}

static float worth_with(const struct soldier *soldier, float hitpoints)
{
    return soldier->worth.life +
           soldier->worth.hitpoint *
               smaller(hitpoints + soldier->healing, (float)soldier->unit->max_hitpoints);
}

float soldier_worth(const struct soldier *soldier)
{
    return soldier->alive * worth_with(soldier, soldier->hitpoints);
}

static float cost_to_attacker(const struct field *field, const struct foe *foe,
                              const struct blow *blow, int cell)
{
    if (blow->answer <= 0)
        return 0;
    float chance =
        blow->answer_chance >= 0
            ? blow->answer_chance
            : (float)unit_chance_to_be_hit(foe->unit, field->board->map.tiles[cell]) / 100;
    float mean = blow->answer * chance;
    float falls =
        chance_to_fall(foe->hitpoints, mean, mean * (1 - chance) * blow->answer / 3, blow->answer);
    return foe->alive * field->marshal->weights.retaliation *
           (smaller(mean, foe->hitpoints) * foe->worth.hitpoint + falls * foe->worth.life);
}

struct siege {
    struct soldier *victim;
    int cell, posts[DIRECTION_COUNT];
    uint64_t reach[DIRECTION_COUNT]; /* the foes that can get to each post */
    uint64_t attackers;
    float gain;
};

static uint64_t find_posts(const struct field *field, struct siege *siege, bool is_hindered)
{
    const int *steps = field_steps(field, siege->cell);
    uint64_t all = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        const struct spot *spot = &field->spots[siege->posts[i] = siege->cell + steps[i]];
        all |= siege->reach[i] = is_hindered ? spot->reached_by : spot->open_to;
    }
    return all;
}

struct attacker {
    const struct blow *blow;
    float harm;
    int foe;
};

static int rank_attackers(struct field *field, const struct siege *siege, uint64_t foes,
                          struct attacker *ranked)
{
    struct soldier *victim = siege->victim;
    int cover = int_clamp(
            unit_chance_to_be_hit(victim->unit, field->board->map.tiles[siege->cell]) / 10, 0,
            COVER_STEPS - 1),
        count = 0;
    if (!victim->blows)
        victim->blows =
            arena_array(field->arena, const struct blow *, field->foe_count *COVER_STEPS);
    each_bit (foe, foes) {
        const struct blow **blow = &victim->blows[cover * field->foe_count + (int)foe];
        *blow = *blow ? *blow
                      : recall_blow(field, field->foes[foe].unit, victim->unit, siege->cell, cover);
        struct attacker attacker = {
            *blow, ((*blow)->mean + 4 * (*blow)->poisons) * field->foes[foe].vigour, (int)foe
        };
        int place = count++;
        for (; place && ranked[place - 1].harm < attacker.harm; place--)
            ranked[place] = ranked[place - 1];
        ranked[place] = attacker;
    }
    return count;
}

/* The free post that the fewest others can get to; -1 if the foe has none. */
static int take_post(const struct siege *siege, int foe, uint64_t others, unsigned *taken)
{
    int best = -1, fewest = MAX_FOES + 1;
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        if (*taken >> i & 1 || !(siege->reach[i] >> foe & 1))
            continue;
        int rivals = __builtin_popcountll(siege->reach[i] & others);
        best = rivals < fewest ? i : best;
        fewest = int_min(fewest, rivals);
    }
    *taken |= best < 0 ? 0 : 1u << best;
    return best;
}

/* Sets `gain` and `attackers` by the best gang from among `foes`. */
static void besiege(struct field *field, struct siege *siege, uint64_t foes)
{
    const struct soldier *victim = siege->victim;
    struct attacker ranked[MAX_FOES];
    int count = rank_attackers(field, siege, foes, ranked);
    float mean = 0, variance = 0, most = 0, healthy = 1, cost = 0,
          before = worth_with(victim, victim->hitpoints);
    float poison =
        field->marshal->weights.poison * victim->worth.hitpoint * (victim->healing > 0 ? 0.5f : 1);
    uint64_t gang = 0;
    unsigned taken = 0;
    siege->gain = 0;
    siege->attackers = 0;
    for (const struct attacker *next = ranked; next < ranked + count && taken != 63; next++) {
        const struct foe *foe = &field->foes[next->foe];
        int post = take_post(siege, next->foe, foes &= ~(UINT64_C(1) << next->foe), &taken);
        if (post < 0)
            continue;
        const struct blow *blow = next->blow;
        gang |= UINT64_C(1) << next->foe;
        mean += blow->mean * foe->vigour;
        variance += foe->vigour * (blow->variance + (1 - foe->alive) * blow->mean * blow->mean);
        most += blow->most;
        healthy *= 1 - blow->poisons * foe->alive;
        cost += cost_to_attacker(field, foe, blow, siege->posts[post]);
        float lives = 1 - chance_to_fall(victim->hitpoints, mean, variance, most);
        float left =
            larger(victim->hitpoints - mean, smaller(victim->hitpoints, 0.6f * sqrtf(variance)));
        float gain = victim->alive *
                     (before - lives * (worth_with(victim, left) - (1 - healthy) * poison) - cost);
        if (gain > siege->gain) {
            siege->gain = gain;
            siege->attackers = gang;
        }
    }
    field->marshal->work_left -= 1 + count / 2;
}

/* An attack where we are the stronger lays the attackers open to ours. */
static float dread_of(const struct field *field, const struct siege *siege)
{
    const struct marshal *marshal = field->marshal;
    if (siege->victim->unit->can_recruit)
        return siege->gain;
    return siege->gain * marshal->weights.caution *
           larger(0.1f,
                  1 + marshal->weights.support * strategy_peril(marshal, (size_t)siege->cell));
}

float reply_cost_alone(struct field *field, struct soldier *soldier, int cell)
{
    struct siege siege = { soldier, cell };
    if (!field->spots[cell].watched_by)
        return 0;
    besiege(field, &siege, find_posts(field, &siege, false));
    return dread_of(field, &siege);
}

static float cost_of_raids(const struct field *field, uint64_t idle)
{
    float cost = 0;
    for (const struct prize *prize = field->prizes; prize < field->prizes + field->prize_count;
         prize++) {
        uint64_t raiders = field->spots[prize->cell].reached_by;
        if (!raiders)
            continue;
        int raider = __builtin_ctzll(raiders & idle ? raiders & idle : raiders);
        cost += prize->value * field->foes[raider].alive * (raiders & idle ? 1 : 0.5f);
        idle &= ~(UINT64_C(1) << raider);
    }
    return cost;
}

float reply_cost(struct field *field)
{
    enum { MOST_SIEGES = 48 };
    const struct weights *weights = &field->marshal->weights;
    struct siege sieges[MOST_SIEGES], *order[MOST_SIEGES];
    int count = 0;
    float cost = 0;
    zones_settle(field);
    each_soldier (soldier, field) {
        int cell = soldier->choice.option->cell;
        if (!field->spots[cell].watched_by || count == MOST_SIEGES)
            continue;
        if (soldier->unit->can_recruit) /* its guards may be killed first */
            cost += weights->breakthrough * reply_cost_alone(field, soldier, cell);
        struct siege *siege = &sieges[count];
        siege->victim = soldier;
        siege->cell = cell;
        besiege(field, siege, find_posts(field, siege, true));
        if (!siege->attackers)
            continue;
        cost += weights->any_victim * dread_of(field, siege);
        int place = count++;
        for (; place && order[place - 1]->gain < siege->gain; place--)
            order[place] = order[place - 1];
        order[place] = siege;
    }
    uint64_t idle = UINT64_MAX;
    for (int i = 0; i < count; i++) {
        if (order[i]->attackers & ~idle)
            besiege(field, order[i], find_posts(field, order[i], true) & idle);
        idle &= ~order[i]->attackers;
        cost += dread_of(field, order[i]);
    }
    return cost + cost_of_raids(field, idle);
}
