#include "proto/rules/filter.h"
#include "proto/rules/heal.h"
#include "proto/rules/odds.h"
#include "proto/rules/path.h"
#include "proto/rules/vision.h"
#include "tests/unit/support/fixture.h"

#include <math.h>

static struct game *meadow(const char *extra)
{
    return fixture_game(extra, (struct game_host){ 0 });
}

TEST(the_hour_leadership_and_resistance_shape_damage)
{
    struct game *game = meadow("[time]\nlawful_bonus=25\n[/time]");
    const struct unit *levy = fixture_place(game, "Levy", 1, 1, 2),
                      *foe = fixture_place(game, "Mossback", 2, 2, 2);
    struct fight fight = fight_plan(game->board, levy, levy->hex, 0, foe, BEST_WEAPON);
    assert_int_equal(fight.attacker.leadership_bonus, 25);
    assert_int_equal(fight.attacker.damage, 7); /* 7 * 150% * 70% */
    assert_int_equal(fight.attacker.chance_to_hit, 70);
    assert_int_equal(fight.defender.damage, 9);
    assert_int_equal(combat_round_damage(5, 150, 100), 7);
    assert_int_equal(combat_round_damage(5, 50, 100), 3);
    game_free(game);
}

TEST(backstab_needs_an_enemy_behind)
{
    struct game *game = meadow("");
    const struct unit *thief = fixture_place(game, "Nightdart", 2, 3, 2),
                      *foe = fixture_place(game, "Levy", 1, 3, 3);
    assert_int_equal(
        fight_plan(game->board, thief, thief->hex, 0, foe, BEST_WEAPON).attacker.damage, 6);
    fixture_place(game, "Wisp", 2, 3, 4);
    assert_int_equal(
        fight_plan(game->board, thief, thief->hex, 0, foe, BEST_WEAPON).attacker.damage, 12);
    game_free(game);
}

/* The odds and the real fight are separate code, so each checks the other. */
TEST(the_odds_agree_with_many_real_fights)
{
    enum { FIGHTS = 1500 };
    static const char *const pairs[][2] = { { "Wisp", "Levy" }, { "Fen Reaver", "Pikewarden" } };
    for (size_t run = 0; run < COUNT_OF(pairs) * 2; run++) {
        size_t i = run / 2;
        struct game *game = meadow(run % 2 ? "random_mode=biased" : "");
        struct odds odds = { 0 };
        double deaths = 0, left = 0, untouched = 0;
        for (int round = 0; round < FIGHTS; round++) {
            struct unit *own = fixture_place(game, pairs[i][0], 1, 4, 3),
                        *foe = fixture_place(game, pairs[i][1], 2, 4, 4);
            struct unit_id id = own->id;
            own->hitpoints = own->max_hitpoints * 2 / 3;
            struct fight fight = fight_plan(game->board, own, own->hex, 0, foe, BEST_WEAPON);
            if (!round)
                odds = odds_of(game->scratch, game->rules, &fight, NULL);
            assert_string_equal(
                fixture_order(game, "[attack]\nweapon=0\n[source]\nx,y=4,3\n[/"
                                    "source][destination]\nx,y=4,4\n[/destination][/attack]"),
                "");
            own = board_unit(game->board, id);
            deaths += !own;
            foe = board_unit_at(game->board, (struct hex){ 4, 4 });
            untouched += foe && foe->hitpoints == foe->max_hitpoints;
            left += own ? own->hitpoints : 0;
        }
        assert_true(fabs(deaths / FIGHTS - odds.attacker.hitpoints[0]) < 0.04);
        assert_true(fabs(untouched / FIGHTS - odds.defender.hitpoints[odds.defender.count - 1]) <
                    0.025);
        assert_true(fabs(left / FIGHTS - odds.attacker.expected_hitpoints) < 0.7);
        game_free(game);
    }
}

TEST(zones_of_control_stop_all_but_skirmishers)
{
    struct game *game = meadow("");
    fixture_place(game, "Reedcutter", 2, 3, 3);
    for (int skirmishes = 0; skirmishes < 2; skirmishes++) {
        const struct unit *unit = fixture_place(game, skirmishes ? "Tracker" : "Levy", 1, 3, 1);
        struct reach reach =
            reach_find(game->scratch, game->board, &(struct path_query){ unit, 1 });
        assert_int_equal(reach_at(reach, (struct hex){ 3, 2 })->moves_left, skirmishes ? 5 : 0);
        assert_null(reach_at(reach, (struct hex){ 3, 3 }));
    }
    game_free(game);
}

TEST(villages_heal_and_poison_never_kills)
{
    struct game *game = meadow("");
    fixture_place(game, "Levy", 1, 1, 3)->hitpoints = 10;
    struct unit *sick = fixture_place(game, "Levy", 1, 5, 1);
    sick->hitpoints = 5;
    sick->status = STATUS_POISONED;
    struct heal_plan plan = heal_plan_for_side(game->scratch, game->board, 1);
    assert_int_equal(plan.count, 2);
    assert_int_equal(plan.items[0].hitpoints, 8);
    assert_int_equal(plan.items[1].hitpoints, -4);
    game_free(game);
}

TEST(an_ambusher_is_unseen_until_it_stops_a_move)
{
    struct game *game = meadow("");
    const struct unit *hidden = fixture_place(game, "Pathfinder", 2, 4, 2),
                      *walker = fixture_place(game, "Outrider", 1, 3, 1);
    assert_false(vision_sees_unit(game->board, 1, hidden));
    assert_string_equal(fixture_order(game, "[move]\nx=3,4,5,6\ny=1,1,1,1\n[/move]"), "");
    assert_true(hex_equal(walker->hex, (struct hex){ 4, 1 }));
    assert_int_equal(walker->moves, 0);
    assert_true(vision_sees_unit(game->board, 1, hidden));
    assert_false(game_can_undo(game));
    game_free(game);
}

TEST(location_filters_widen_after_combining)
{
    struct game *game = meadow("");
    struct wml *filter = fixture_wml(
        "terrain=*^F*,K*\nradius=1\n[not]\n[filter]\ncanrecruit=yes\n[/filter]\n[/not]");
    struct hex_vec hexes = { 0 };
    hexes_find(game->board, filter, false, &hexes);
    assert_int_equal(hexes.count, 7);
    vec_free(&hexes);
    wml_free(filter);
    game_free(game);
}

TEST(every_built_in_unit_reads_back_as_it_was_written)
{
    struct game *game = meadow("");
    struct dice dice = { 0 };
    dice_seed(&dice, 7, 0);
    assert_true(game->rules->unit_type_cfgs.count > 20);
    vec_each (entry, &game->rules->unit_type_cfgs) {
        struct unit *unit =
            unit_new_of_type(game->board, unit_type_find(game->rules, entry->key), 1, &dice);
        struct wml *first = wml_new("unit"), *second = wml_new("unit");
        struct error err;
        unit_write(unit, first);
        struct unit *again = unit_new(game->board, first, NULL, &err);
        unit_write(again, second);
        assert_true(wml_equal(first, second));
        list_each (next, unit->advances_to)
            assert_non_null(table_find(&game->rules->unit_type_cfgs, next.start, next.length));
        wml_free(first);
        wml_free(second);
        unit_free(unit);
        unit_free(again);
    }
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hour_leadership_and_resistance_shape_damage),
        cmocka_unit_test(backstab_needs_an_enemy_behind),
        cmocka_unit_test(the_odds_agree_with_many_real_fights),
        cmocka_unit_test(zones_of_control_stop_all_but_skirmishers),
        cmocka_unit_test(villages_heal_and_poison_never_kills),
        cmocka_unit_test(an_ambusher_is_unseen_until_it_stops_a_move),
        cmocka_unit_test(location_filters_widen_after_combining),
        cmocka_unit_test(every_built_in_unit_reads_back_as_it_was_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
