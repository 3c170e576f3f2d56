#include "gamed/scenario/scenario.h"
#include "gamed/worker/view.h"
#include "proto/wire/mirror.h"
#include "tests/unit/support/fixture.h"

#define RECRUIT "[recruit]\ntype=Levy\n[/recruit]"
#define END_TURN "[end_turn][/end_turn]"
#define TO_VILLAGE "[move]\nx=1,1,1\ny=1,2,3\n[/move]"
#define ON_START(actions) "[event]\nname=start\n" actions "\n[/event]"

static void assert_same_game(struct game *a, struct game *b)
{
    struct wml *left = game_snapshot(a), *right = game_snapshot(b);
    assert_true(wml_equal(left, right));
    wml_free(left);
    wml_free(right);
}

TEST(an_illegal_order_names_the_cause_and_changes_nothing)
{
    static const char *const cases[][2] = {
        { "[move]\nx=1,3\ny=1,3\n[/move]", "3,3 is not next to" },
        { "[move]\nx=7,7\ny=5,4\n[/move]", "you have no unit at 7,5" },
        { "[move]\nx=1,1,1,1,1,2,3,4\ny=1,2,3,4,5,5,5,5\n[/move]", "is out of reach" },
        { "[move]\nx=1,-4\ny=1\n[/move]", "two or more hexes" },
        { "[recruit]\ntype=Wisp\n[/recruit]", "none of your leaders" },
        { "[recruit]\ntype=Dragon\n[/recruit]", "no unit type 'Dragon'" },
        { "[attack]\n[source]\nx,y=1,1\n[/source][destination]\nx,y=7,5\n[/destination][/attack]",
          "not next to each other" },
        { "[fire_event]\nraise=victory\n[/fire_event]", "only a menu item" },
        { "[undo][/undo]", "nothing to undo" },
        { "[dance][/dance]", "[dance] is not an order" },
    };
    struct game *game = fixture_game("", (struct game_host){ 0 }),
                *untouched = fixture_game("", (struct game_host){ 0 });
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(fixture_order(game, cases[i][0]), cases[i][1]);
    assert_same_game(game, untouched);
    game_free(game);
    game_free(untouched);
}

TEST(undo_gives_back_the_move_and_the_village)
{
    struct game *game = fixture_game("", (struct game_host){ 0 }),
                *untouched = fixture_game("", (struct game_host){ 0 });
    fixture_order(game, TO_VILLAGE);
    assert_int_equal(board_village_owner(game->board, (struct hex){ 1, 3 }), 1);
    assert_string_equal(fixture_order(game, "[undo][/undo]"), "");
    assert_same_game(game, untouched);
    fixture_order(game, RECRUIT);
    assert_false(game_can_undo(game)); /* its traits were rolled */
    game_free(game);
    game_free(untouched);
}

TEST(income_counts_villages_and_upkeep)
{
    struct game *game = fixture_game("", (struct game_host){ 0 });
    const char *const orders[] = { RECRUIT, TO_VILLAGE, END_TURN, END_TURN };
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        assert_string_equal(fixture_order(game, orders[i]), "");
    assert_int_equal(board_side(game->board, 1)->gold, 100 - 14 + 2 + 2);
    game_free(game);
}

static void keep(void *journal, const struct wml *entries)
{
    wml_append(journal, entries);
}

TEST(the_journal_and_a_snapshot_each_give_the_same_game)
{
    struct wml *journal = wml_new("journal"), *start = fixture_start("");
    struct game *game = fixture_game("", (struct game_host){ journal, keep });
    const char *const orders[] = { RECRUIT, TO_VILLAGE, END_TURN };
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        fixture_order(game, orders[i]);
    struct error err;
    struct wml *snapshot = game_snapshot(game);
    struct game *replayed = game_new(fixture_content(), start, (struct game_host){ 0 }, &err);
    struct game *restored = game_new(fixture_content(), snapshot, (struct game_host){ 0 }, &err);
    assert_true(game_replay(replayed, journal, &(size_t){ 0 }, 0, &err));
    assert_same_game(game, replayed);
    assert_same_game(game, restored);
    game_free(replayed);

    wml_set(wml_edit(wml_child(wml_child(wml_child_at(journal, 2), "checkup"), "result")),
            "random_calls", "1");
    replayed = game_new(fixture_content(), start, (struct game_host){ 0 }, &err);
    assert_false(game_replay(replayed, journal, &(size_t){ 0 }, 0, &err));
    assert_contains(err.text, "[recruit]: the record has random_calls=1");
    game_free(game);
    game_free(replayed);
    game_free(restored);
    wml_free(snapshot);
    wml_free(journal);
    wml_free(start);
}

TEST(a_mirror_is_told_nothing_of_hidden_units)
{
    struct game *game = fixture_game("", (struct game_host){ 0 });
    fixture_place(game, "Pathfinder", 2, 4, 2);
    struct view *view = view_new(1, false);
    struct mirror mirror = mirror_new(content_root(fixture_content()));
    for (size_t round = 0; round < 2; round++) {
        struct wml *update = view_take_update(view, game, true);
        wml_each_child (change, update)
            assert_true(mirror_apply(&mirror, change));
        assert_int_equal(mirror.board->units.count, 2 + 2 * round);
        fixture_place(game, "Levy", 1, 4, 1);
        wml_free(update);
    }
    mirror_free(&mirror);
    view_free(view);
    game_free(game);
}

static void keep_error(void *errors, const struct wml *cue)
{
    text_add(errors, wml_is(cue, "error") ? wml_get(cue, "text") : "");
}

TEST(runaway_and_prying_scripts_are_stopped_and_play_goes_on)
{
    static const char *const cases[][2] = {
        { ON_START("[lua]\ncode=<<local t = {} while true do t[#t + 1] = ('x'):rep(1e6) .. #t "
                   "end>>\n[/lua]"),
          "not enough memory" },
        { ON_START("[lua]\ncode=<<io.open('/etc/passwd')>>\n[/lua]"), "global 'io'" },
        { ON_START("[lua]\ncode=<<wesnoth.dofile('../README.md')>>\n[/lua]"), "there is no file" },
        { ON_START("first_time_only=no\n[fire_event]\nname=start\n[/fire_event]"),
          "nest more than" },
        { ON_START("[mesage][/mesage]"), "did you mean 'message'" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct text errors = { 0 };
        struct game *game =
            fixture_game(cases[i][0], (struct game_host){ &errors, .cue = keep_error });
        assert_contains(text_string(&errors), cases[i][1]);
        assert_string_equal(fixture_order(game, RECRUIT), "");
        text_free(&errors);
        game_free(game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_illegal_order_names_the_cause_and_changes_nothing),
        cmocka_unit_test(undo_gives_back_the_move_and_the_village),
        cmocka_unit_test(income_counts_villages_and_upkeep),
        cmocka_unit_test(the_journal_and_a_snapshot_each_give_the_same_game),
        cmocka_unit_test(a_mirror_is_told_nothing_of_hidden_units),
        cmocka_unit_test(runaway_and_prying_scripts_are_stopped_and_play_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
