#include "aid/assault.h"

#include "aid/ground.h"

#include <math.h>

/* What one unit could do from each hex around the target. */
struct contender {
    const struct unit *unit;
    const struct duel *duels[DIRECTION_COUNT];
    double ratings[DIRECTION_COUNT], precedence, least_exposure;
};

struct siege {
    struct aid *aid;
    const struct board *board;
    const struct unit *target;
    struct temper temper;
    struct approach {
        struct hex hex;
        bool is_surveyed;
        double threat, support;
    } approaches[DIRECTION_COUNT];
    bool saves_leader, is_engaged;
};

double unit_worth(const struct unit *unit)
{
    return int_max(1, unit->cost) * (1 + (double)unit->experience / unit->max_experience);
}

static double exposure_on(const struct board *board, const struct unit *unit, struct hex hex)
{
    const struct terrain *terrain = map_terrain(&board->map, hex);
    return unit_chance_to_be_hit(unit, terrain) / (terrain->is_village ? 200.0 : 100.0);
}

static const struct approach *approach_from(struct siege *siege, enum direction way)
{
    struct approach *approach = &siege->approaches[way];
    if (!approach->is_surveyed)
        *approach = (struct approach){ approach->hex, true,
                                       pressure_on(siege->aid, approach->hex, ENEMIES).power,
                                       pressure_on(siege->aid, approach->hex, FRIENDS).power };
    return approach;
}

static double aggression_of(const struct siege *siege, bool uses_leader)
{
    return uses_leader           ? siege->temper.leader_aggression
           : siege->saves_leader ? 1
                                 : siege->temper.aggression;
}

/* How good the hex is for the attack, and then for the enemy's turn. */
static double rate_approach(struct siege *siege, const struct unit *unit, enum direction way,
                            const struct duel *duel)
{
    const struct board *board = siege->board;
    const struct approach *approach = approach_from(siege, way);
    const struct terrain *terrain = map_terrain(&board->map, approach->hex);
    bool hides = ability_set_has(unit->abilities, ABILITY_HIDES) &&
                 ability_applies(board, unit, approach->hex, ABILITY_HIDES);
    bool captures = terrain->is_village && board_village_owner(board, approach->hex) != unit->side;
    bool heals = terrain->heals && !ability_set_has(unit->abilities, ABILITY_REGENERATE);
    return duel_merit(board->rules, duel, fmin(0.5, siege->temper.aggression)) -
           exposure_on(board, unit, approach->hex) * (10 + approach->threat) +
           approach->support / 20 + hides + 3 * captures + 2 * heals;
}

static int best_approach(const struct contender *contender, unsigned taken)
{
    int best = -1;
    for (int way = 0; way < DIRECTION_COUNT; way++)
        if (contender->duels[way] && !(taken >> way & 1) &&
            (best < 0 || contender->ratings[way] > contender->ratings[best]))
            best = way;
    return best;
}

static bool size_up(struct siege *siege, struct contender *contender, const struct hex_set *avoid)
{
    const struct unit *unit = contender->unit;
    const struct ground *ground = ground_of(siege->aid, unit, THIS_TURN);
    double aggression = aggression_of(siege, unit->can_recruit);
    for (enum direction way = NORTH; way < NO_DIRECTION; way++) {
        struct hex hex = siege->approaches[way].hex;
        if (!ground_step(ground, hex) || !aid_can_stop(siege->aid, unit, hex) ||
            hex_set_has(avoid, hex))
            continue;
        contender->duels[way] =
            duel_best(siege->aid, unit, hex, siege->target, fmax(-1, fmin(1, aggression)));
        if (contender->duels[way])
            contender->ratings[way] = rate_approach(siege, unit, way, contender->duels[way]);
    }
    int way = best_approach(contender, 0);
    if (way < 0)
        return false;
    /* Slowing helps all who follow, and a leader strikes last, when the risk is least. */
    const struct duel *duel = contender->duels[way];
    contender->precedence = duel_merit(siege->board->rules, duel, siege->temper.aggression) +
                            100 * (duel->fight.attacker.slows && !duel->fight.defender.is_slowed) -
                            1000 * unit->can_recruit;
    contender->least_exposure = 1;
    vec_each (step, &ground->reach)
        contender->least_exposure =
            fmin(contender->least_exposure, exposure_on(siege->board, unit, step->hex));
    return true;
}

static bool is_surrounded(const struct siege *siege, const struct unit *unit)
{
    bool enemy[DIRECTION_COUNT];
    for (enum direction way = NORTH; way < NO_DIRECTION; way++) {
        const struct unit *other = board_unit_at(siege->board, hex_neighbour(unit->hex, way));
        enemy[way] = other && board_enemies(siege->board, unit->side, other->side);
    }
    return (enemy[0] && enemy[3]) || (enemy[1] && enemy[4]) || (enemy[2] && enemy[5]);
}

static void add_blow(struct siege *siege, struct assault *assault,
                     const struct contender *contender, enum direction way)
{
    const struct unit *unit = contender->unit;
    const struct approach *approach = approach_from(siege, way);
    const struct duel *duel =
        duel_after(siege->aid, contender->duels[way],
                   assault->count ? assault->blows[assault->count - 1].duel : NULL);
    const struct fate *own = &duel->odds.attacker, *theirs = &duel->odds.defender;
    const struct fighter *defender = &duel->fight.defender;
    int poison = siege->board->rules->poison_amount;
    double worth = unit_worth(unit), dies = own->hitpoints[0];
    double healed = fmin(map_terrain(&siege->board->map, approach->hex)->heals * 2,
                         unit->max_hitpoints - own->expected_hitpoints);
    double kills_now = theirs->hitpoints[0] - assault->chance_to_kill;
    bool advances_by_kill =
        duel->fight.attacker.can_advance &&
        (int64_t)unit->experience + combat_experience(siege->board->rules, defender->level, true) >=
            unit->max_experience;
    assault->blows[assault->count++] = (struct blow){ unit, approach->hex, duel };
    assault->chance_to_kill = theirs->hitpoints[0];
    assault->damage_dealt = defender->hitpoints - theirs->expected_hitpoints +
                            (defender->is_poisoned ? 0 : theirs->poisoned * poison);
    assault->damage_taken += unit->hitpoints - own->expected_hitpoints - healed * (1 - dies);
    assault->stakes += worth;
    assault->losses += worth * (dies + (unit->status & STATUS_POISONED ? 0 : own->poisoned / 2));
    assault->losses -= worth * kills_now * (advances_by_kill + duel->fight.attacker.plagues / 2.0);
    assault->exposure += worth * exposure_on(siege->board, unit, approach->hex);
    assault->least_exposure += worth * contender->least_exposure;
    assault->threat += approach->threat;
    assault->support += approach->support;
    assault->uses_leader |= unit->can_recruit;
    assault->is_surrounded |= is_surrounded(siege, unit);
}

static double rating_of(const struct siege *siege, const struct assault *assault)
{
    enum { GRAVE_THREAT = 50, HITPOINTS_PER_GOLD = 10, URGENCY = 5 };
    const struct unit *target = assault->target;
    /* Campaigns are balanced against Wesnoth's AI, so this one is to run about the same risks, and
     * to be about as strong (docs/marshal.md). */
    const double share_of_risk_heeded = 0.35;
    double aggression = aggression_of(siege, assault->uses_leader),
           care = (1 - aggression) * share_of_risk_heeded;
    bool is_forlorn = assault->threat > fmax(GRAVE_THREAT, 2 * assault->support) &&
                      assault->chance_to_kill < 0.02;
    if (is_forlorn && aggression < 0.75 && !assault->is_surrounded && !siege->is_engaged)
        return -1;
    double wounds = (target->max_hitpoints - target->hitpoints) / 3.0; /* finish what is begun */
    double gain = assault->chance_to_kill * unit_worth(target) +
                  (wounds + assault->damage_dealt) / HITPOINTS_PER_GOLD;
    double cover_given_up = fmax(0, assault->exposure - assault->least_exposure) * assault->stakes *
                            assault->threat / fmax(0.01, assault->support);
    double price = assault->losses + assault->damage_taken / HITPOINTS_PER_GOLD +
                   cover_given_up * (assault->uses_leader ? 2 : siege->temper.caution);
    double profit = gain - care * price, danger = assault->threat * assault->exposure;
    if (assault->saves_leader)
        profit *= URGENCY;
    else if (danger > 0 && assault->support > 0)
        profit *= assault->support / danger;
    return profit / (assault->stakes * (1 + assault->exposure) / 2);
}

/* add_blow keeps sums; an assault that is handed out has averages. */
static void conclude(const struct siege *siege, struct assault assault, struct assault_vec *out)
{
    assault.exposure /= assault.stakes;
    assault.least_exposure /= assault.stakes;
    assault.threat /= assault.count;
    assault.support /= assault.count;
    assault.rating = rating_of(siege, &assault);
    vec_push(out, assault);
}

static int compare_contenders(const void *left, const void *right)
{
    const struct contender *a = left, *b = right;
    return a->precedence != b->precedence ? (a->precedence < b->precedence ? 1 : -1)
                                          : (a->unit->id.value > b->unit->id.value ? 1 : -1);
}

static struct siege lay_siege(struct aid *aid, const struct unit *target, struct temper temper)
{
    struct siege siege = { aid, aid->mirror.board, target, temper };
    for (enum direction way = NORTH; way < NO_DIRECTION; way++) {
        siege.approaches[way].hex = hex_neighbour(target->hex, way);
        const struct unit *other = board_unit_at(siege.board, siege.approaches[way].hex);
        if (!other || board_enemies(siege.board, aid->mirror.viewer, other->side))
            continue;
        siege.saves_leader |= other->can_recruit;
        siege.is_engaged |= other->attacks_left < other->max_attacks;
    }
    return siege;
}

void assaults_on(struct aid *aid, const struct unit *target, const struct unit_vec *attackers,
                 const struct hex_set *avoid, struct temper temper, struct assault_vec *out)
{
    struct siege siege = lay_siege(aid, target, temper);
    struct VEC(struct contender) contenders = { 0 };
    vec_each (unit, attackers) {
        if (!unit_may_strike(siege.board, *unit, THIS_TURN, target->hex))
            continue;
        struct contender contender = { *unit };
        if (size_up(&siege, &contender, avoid))
            vec_push(&contenders, contender);
    }
    if (contenders.count)
        qsort(contenders.items, contenders.count, sizeof *contenders.items, compare_contenders);
    const struct assault none = { target, .saves_leader = siege.saves_leader };
    struct assault joint = none;
    unsigned taken = 0;
    vec_each (contender, &contenders) {
        struct assault alone = none;
        add_blow(&siege, &alone, contender, best_approach(contender, 0));
        conclude(&siege, alone, out);
        int way = best_approach(contender, taken);
        if (way < 0 || joint.count == MAX_ATTACKERS || joint.chance_to_kill > 0.95)
            continue;
        taken |= 1U << way;
        add_blow(&siege, &joint, contender, way);
        if (joint.count > 1)
            conclude(&siege, joint, out);
    }
    vec_free(&contenders);
}
