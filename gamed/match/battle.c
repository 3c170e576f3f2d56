/* The order [attack]: strike by strike, with the events between. */
#include "gamed/match/journal.h"
#include "gamed/match/orders.h"
#include "gamed/match/statistics.h"
#include "gamed/scenario/scenario.h"
#include "proto/base/atom.h"
#include "proto/rules/combat.h"
#include "proto/rules/modification.h"
#include "proto/rules/vision.h"

enum { MAX_STRIKES = 1000000 };

bool attack_check(struct game *game, struct order *order, struct error *err)
{
    const struct board *board = game->board;
    const struct unit *attacker = board_unit_at(board, hex_read(wml_child(order->cfg, "source")));
    const struct unit *defender = vision_unit_at(board, order->trusted ? ALL_SEEING : order->side,
                                                 hex_read(wml_child(order->cfg, "destination")));
    if (!attacker || (!order->trusted && attacker->side != order->side))
        return error_set(err, "you have no unit at [source]");
    if (!defender || defender == attacker)
        return error_set(err, "there is nobody to attack at [destination]");
    if (!order->trusted && !hex_adjacent(attacker->hex, defender->hex))
        return error_set(err, "the units are not next to each other");
    int weapon = wml_get_int(order->cfg, "weapon", NO_WEAPON);
    if (weapon < 0)
        weapon = fight_best_weapon(board, attacker, attacker->hex, defender, 0);
    if (weapon < 0 || (size_t)weapon >= attacker->attacks.count)
        return error_set(err, "the unit has no such weapon");
    wml_set_int(order->cfg, "weapon", weapon);
    if (order->trusted && wml_has(order->cfg, "defender_weapon"))
        return true;
    struct fight fight = fight_plan(board, attacker, attacker->hex, weapon, defender, BEST_WEAPON);
    wml_set_int(order->cfg, "defender_weapon", fight.defender.weapon);
    const char *fault =
        !board_enemies(board, attacker->side, defender->side)        ? "that unit is no enemy"
        : unit_is_petrified(defender) || unit_is_petrified(attacker) ? "stone does not fight"
        : attacker->attacks_left <= 0                                ? "the unit has no attack left"
        : fight.attacker.disabled ? "that weapon cannot be used here"
                                  : NULL;
    return order->trusted || !fault || error_set(err, "%s", fault);
}

struct battle {
    struct game *game;
    struct party {
        struct unit_id id;
        struct hex hex;
        int weapon, strikes, strikes_left, experience;
        int64_t damage_dealt, damage_expected; /* the latter in thousandths */
        struct fighter numbers;
        struct VEC(bool) dealt; /* with reduced luck: the rest of the round, last first */
    } parties[2];               /* the attacker, then the defender */
    int struck;
    bool refogs;
};

static struct unit *unit_of(const struct battle *battle, int who)
{
    struct unit *unit = board_unit_at(battle->game->board, battle->parties[who].hex);
    return unit && unit->id.value == battle->parties[who].id.value ? unit : NULL;
}

/* Events may change anything, so the numbers are worked out anew. False if the fight is off. */
static bool reckon(struct battle *battle)
{
    const struct unit *attacker = unit_of(battle, 0), *defender = unit_of(battle, 1);
    if (!attacker || !defender)
        return false;
    struct fight fight =
        fight_plan(battle->game->board, attacker, attacker->hex, battle->parties[0].weapon,
                   defender, int_max(NO_WEAPON, battle->parties[1].weapon));
    battle->parties[0].numbers = fight.attacker;
    battle->parties[1].numbers = fight.defender;
    return true;
}

static struct wml *weapons_data(const struct battle *battle, int first)
{
    struct wml *data = wml_new("data");
    for (int i = 0; i < 2; i++) {
        const struct unit *unit = unit_of(battle, first ^ i);
        size_t weapon = (size_t)battle->parties[first ^ i].weapon;
        struct wml *cfg = wml_add(data, i ? "second" : "first");
        if (unit && weapon < unit->attacks.count)
            attack_write(&unit->attacks.items[weapon], cfg);
        else
            wml_set(cfg, "name", "none");
    }
    return data;
}

static void fire(struct battle *battle, const char *name, int first, int damage)
{
    if (!event_is_awaited(battle->game, name))
        return;
    const struct board *board = battle->game->board;
    struct wml *data = weapons_data(battle, first);
    if (damage >= 0)
        wml_set_int(data, "damage_inflicted", damage);
    event_fire(battle->game,
               &(struct event){ name, NULL, event_party_at(board, battle->parties[first].hex),
                                event_party_at(board, battle->parties[!first].hex), data });
    wml_free(data);
}

static bool fire_and_go_on(struct battle *battle, const char *name, int damage)
{
    const struct board *board = battle->game->board;
    bool were_enemies = board_enemies(board, unit_of(battle, 0)->side, unit_of(battle, 1)->side);
    fire(battle, name, 0, damage);
    if (reckon(battle) &&
        (!were_enemies || board_enemies(board, unit_of(battle, 0)->side, unit_of(battle, 1)->side)))
        return true;
    fire(battle, "attack end", 0, -1);
    return false;
}

/* The ability `feeding`: a hit point for good, for each living thing killed. */
static void feed(struct game *game, struct unit *killer, const struct unit *victim)
{
    if (!killer || killer == victim || victim->status & STATUS_UNPLAGUEABLE ||
        !ability_set_find(killer->abilities, "feeding"))
        return;
    struct wml *meal = wml_new("object"), *effect = wml_add(meal, "effect");
    wml_set(effect, "apply_to", "hitpoints");
    wml_set_int(effect, "increase_total", 1);
    wml_set_int(effect, "increase", 1);
    unit_add_modification(game->board, killer, "object", meal, true);
    wml_free(meal);
}

bool game_kill_unit(struct game *game, struct unit_id id, struct unit_id killer,
                    const struct wml *data)
{
    struct unit *unit = board_unit(game->board, id);
    const struct unit *slayer = board_unit(game->board, killer);
    if (!unit)
        return false;
    struct event event = { "last breath", NULL, event_party_at(game->board, unit->hex),
                           slayer ? event_party_at(game->board, slayer->hex) : EVENT_NOBODY, data };
    event_fire(game, &event);
    if (!(unit = board_unit(game->board, id)) || unit->hitpoints > 0)
        return false;
    struct wml *cue = wml_new("died");
    wml_set_int(cue, "unit", id.value);
    game_cue(game, cue);
    feed(game, board_unit(game->board, killer), unit);
    event.name = "die";
    event_fire(game, &event);
    if (!(unit = board_unit(game->board, id)) || unit->hitpoints > 0)
        return false;
    unit_free(board_extract(game->board, unit));
    return true;
}

static void raise_corpse(struct battle *battle, int killer, const char *type_id,
                         const char *variation)
{
    struct game *game = battle->game;
    const struct unit_type *type = unit_type_find(game->rules, type_id);
    const struct unit *master = unit_of(battle, killer);
    struct hex hex = battle->parties[!killer].hex;
    if (!type || !master || board_unit_at(game->board, hex))
        return;
    struct wml *cfg = wml_new("unit");
    wml_set(cfg, "type", type_id);
    wml_set(cfg, "gender", "male");
    wml_set_int(cfg, "side", master->side);
    struct error err;
    struct unit *corpse = unit_new(game->board, cfg, game_dice(game), &err);
    wml_free(cfg);
    if (*variation) {
        corpse->variation = variation;
        unit_transform(game->board, corpse, type);
        corpse->hitpoints = corpse->max_hitpoints;
    }
    corpse->moves = corpse->attacks_left = 0;
    corpse->facing = direction_rotate(master->facing, DIRECTION_COUNT / 2);
    board_place(game->board, corpse, hex);
    game_welcome(game, corpse);
    event_fire(game, &(struct event){ "unit placed", NULL, event_party_at(game->board, hex),
                                      EVENT_NOBODY });
}

static void finish_off(struct battle *battle, int killer)
{
    struct party *winner = &battle->parties[killer], *loser = &battle->parties[!killer];
    const struct unit *victim = unit_of(battle, !killer);
    const char *variation = atom(unit_undead_variation(victim));
    const char *plague = winner->numbers.plagues ? atom(winner->numbers.plague_type) : NULL;
    winner->experience = combat_experience(battle->game->rules, victim->level, true);
    loser->experience = 0;
    battle->refogs |= !killer;
    statistics_count(battle->game, victim->side, "deaths", victim, 1);
    statistics_count(battle->game, unit_of(battle, killer)->side, "killed", victim, 1);
    fire(battle, "attack end", 0, -1);
    struct wml *data = weapons_data(battle, !killer);
    if (game_kill_unit(battle->game, loser->id, winner->id, data) && plague)
        raise_corpse(battle, killer, plague, variation);
    wml_free(data);
}

static void report_strike(struct battle *battle, int who, bool hits, int damage, int drained,
                          bool kills)
{
    const struct fighter *numbers = &battle->parties[who].numbers;
    struct wml *result = wml_new("result");
    wml_set_int(result, "chance", numbers->chance_to_hit);
    wml_set_int(result, "damage", damage);
    wml_set_bool(result, "hits", hits);
    journal_check(battle->game, result);
    result = wml_new("result");
    wml_set_bool(result, "dies", kills);
    journal_check(battle->game, result);

    struct wml *cue = wml_new("strike");
    wml_set_int(cue, "striker", battle->parties[who].id.value);
    wml_set_int(cue, "target", battle->parties[!who].id.value);
    wml_set_int(cue, "weapon", numbers->weapon);
    wml_set_int(cue, "damage", damage);
    wml_set_int(cue, "drained", drained);
    wml_set_bool(cue, "hits", hits);
    wml_set_bool(cue, "poisons", hits && numbers->poisons);
    wml_set_bool(cue, "slows", hits && numbers->slows);
    wml_set_bool(cue, "petrifies", hits && numbers->petrifies);
    game_cue(battle->game, cue);
}

static void deal_hits(struct party *party, struct dice *dice)
{
    enum { MAX_DEALT = 10000 };
    int strikes = int_min(party->strikes_left, MAX_DEALT),
        hundredths = party->numbers.chance_to_hit * strikes;
    int hits = hundredths / 100 + (hundredths % 100 && dice_range(dice, 0, 99) < hundredths % 100);
    while ((int)party->dealt.count < strikes)
        vec_push(&party->dealt, false);
    for (int misses = strikes; misses > strikes - hits; misses--) {
        int pick = dice_range(dice, 0, misses - 1);
        vec_each (strike, &party->dealt)
            *strike = *strike || !pick--;
    }
}

static bool roll_hit(struct game *game, struct party *party)
{
    if (!game->board->reduced_luck)
        return dice_range(game_dice(game), 0, 99) < party->numbers.chance_to_hit;
    if (!party->dealt.count)
        deal_hits(party, game_dice(game));
    return party->dealt.count && party->dealt.items[--party->dealt.count];
}

/* Returns whether the fight goes on. */
static bool strike(struct battle *battle, int who)
{
    static const char *const names[2][2] = { { "attacker misses", "attacker hits" },
                                             { "defender misses", "defender hits" } };
    struct party *own = &battle->parties[who];
    struct unit *striker = unit_of(battle, who), *target = unit_of(battle, !who);
    bool hits = roll_hit(battle->game, own);
    int force = striker->status & STATUS_SLOWED ? own->numbers.slowed_damage : own->numbers.damage,
        damage = hits ? force : 0;
    own->damage_dealt += int_min(damage, target->hitpoints);
    own->damage_expected += (int64_t)int_min(force, target->hitpoints) *
                            int_clamp(own->numbers.chance_to_hit, 0, 100) * 10;
    int drained = hits ? fighter_drain(&own->numbers, striker->hitpoints, striker->max_hitpoints,
                                       int_min(damage, target->hitpoints))
                       : 0;
    target->hitpoints = int_saturate((int64_t)target->hitpoints - damage);
    bool kills = target->hitpoints <= 0;
    report_strike(battle, who, hits, damage, drained, kills);
    if (!fire_and_go_on(battle, names[who][hits], damage))
        return false;
    unit_heal(unit_of(battle, who), drained);
    if (kills) {
        finish_off(battle, who);
        return false;
    }
    own->strikes_left = own->numbers.weapon == NO_WEAPON ? 0 : own->strikes_left - 1;
    if (!hits)
        return true;
    unit_of(battle, !who)->status |= (own->numbers.poisons ? STATUS_POISONED : 0) |
                                     (own->numbers.slows ? STATUS_SLOWED : 0) |
                                     (own->numbers.petrifies ? STATUS_PETRIFIED : 0);
    battle->refogs |= !who && (own->numbers.slows || own->numbers.petrifies);
    if (!own->numbers.petrifies)
        return true;
    fire(battle, "petrified", !who, -1);
    fire(battle, "attack end", 0, -1);
    return false;
}

static void exchange_strikes(struct battle *battle)
{
    struct party *parties = battle->parties;
    for (int who = 0; who < 2; who++) {
        parties[who].strikes = parties[who].numbers.strikes;
        parties[who].experience =
            combat_experience(battle->game->rules, parties[!who].numbers.level, false);
    }
    int rounds = int_max(parties[0].numbers.rounds, parties[1].numbers.rounds);
    while (rounds-- > 0 && (parties[0].strikes || parties[1].strikes) &&
           battle->struck < MAX_STRIKES) {
        parties[0].strikes_left = parties[0].strikes;
        parties[1].strikes_left = parties[1].strikes;
        int who = parties[1].numbers.first_strike && !parties[0].numbers.first_strike;
        for (;
             (parties[0].strikes_left || parties[1].strikes_left) && battle->struck++ < MAX_STRIKES;
             who = !who)
            if (parties[who].strikes_left && !strike(battle, who))
                return;
    }
    fire(battle, "attack end", 0, -1);
}

void attack_run(struct game *game, const struct order *order)
{
    struct unit *attacker = board_unit_at(game->board, hex_read(wml_child(order->cfg, "source")));
    struct unit *defender =
        board_unit_at(game->board, hex_read(wml_child(order->cfg, "destination")));
    struct battle battle = {
        game,
        { { attacker->id, attacker->hex, wml_get_int(order->cfg, "weapon", 0) },
          { defender->id, defender->hex, wml_get_int(order->cfg, "defender_weapon", NO_WEAPON) } }
    };
    const int sides[] = { attacker->side, defender->side };
    game_forbid_undo(game);
    attacker->attacks_left = int_max(0, attacker->attacks_left - 1);
    attacker->moves =
        int_max(0, int_saturate((int64_t)attacker->moves -
                                attacker->attacks.items[battle.parties[0].weapon].movement_used));
    attacker->status = (attacker->status | STATUS_UNCOVERED) & ~(unsigned)STATUS_NOT_MOVED;
    attacker->resting = defender->resting = false;
    attacker->destination = HEX_NOWHERE;
    attacker->facing = hex_direction_to(attacker->hex, defender->hex);
    defender->facing = hex_direction_to(defender->hex, attacker->hex);
    if (reckon(&battle) && !battle.parties[0].numbers.disabled &&
        fire_and_go_on(&battle, "attack", 0))
        exchange_strikes(&battle);
    if (battle.refogs)
        game_update_sight(game, sides[1], true);
    for (int who = 0; who < 2; who++) {
        vec_free(&battle.parties[who].dealt);
        statistics_add_damage(game, sides[who], sides[!who],
                              int_saturate(battle.parties[who].damage_dealt),
                              battle.parties[who].damage_expected);
        struct unit *unit = unit_of(&battle, who);
        if (unit)
            unit->experience =
                int_saturate((int64_t)unit->experience + battle.parties[who].experience);
    }
    for (int who = 0; who < 2; who++) {
        const struct unit *unit = board_unit_at(game->board, battle.parties[who].hex);
        if (unit)
            game_advance_unit(game, unit->id, true, true);
    }
    event_pump(game);
}
