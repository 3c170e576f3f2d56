#include "proto/wml/parse.h"
#include "proto/wml/tstring.h"
#include "proto/wml/write.h"
#include "tests/unit/support/fixture.h"

static void assert_value(const char *source, const char *key, const char *expected)
{
    struct wml *tree = fixture_wml(source);
    assert_string_equal(wml_get(tree, key), expected);
    wml_free(tree);
}

static void assert_refused(const char *source, const char *message)
{
    struct error err;
    assert_null(wml_parse(slice_of(source), "x.cfg", &err));
    assert_contains(err.text, message);
}

TEST(values_are_read_as_wesnoth_reads_them)
{
    assert_value("a=  two   words , 3 ", "a", "two words,3");
    assert_value("a=\"say \"\"hi\"\"\" + \n <<{raw}>>", "a", "say \"hi\"{raw}");
    assert_value("x,y=1,2,3", "y", "2,3");
    assert_value("a=1 # note", "a", "1");
    assert_value("\xef\xbb\xbf"
                 "a=\"1\r\n2\"\r\n",
                 "a", "1\n2");
    assert_value("a= _ \"female^Mage\"", "a", "Mage");
}

TEST(a_plus_tag_amends_the_last_of_its_name)
{
    struct wml *tree = fixture_wml("[a]\n[/a]\n[a]\nx=1\n[/a]\n[b]\n[/b]\n[+a]\ny=2\n[/a]");
    assert_int_equal(wml_count(tree, "a"), 2);
    assert_int_equal(wml_attr_count(wml_nth(tree, "a", 1)), 2);
    wml_free(tree);
}

TEST(errors_point_at_the_cause)
{
    assert_refused("[a]\n  [b]\n[/a]", "x.cfg:2:3: [b] is not closed");
    assert_refused("[a]\nk=\"open\n[/a]", "x.cfg:2:1: this value's closing quotation mark");
    assert_refused("\n\njust words\n", "x.cfg:3:1: expected [tag] or key=value");
    struct text deep = { 0 };
    for (int i = 0; i <= WML_MAX_DEPTH; i++)
        text_add(&deep, "[a]");
    assert_refused(deep.data, "nest at most");
    text_free(&deep);
}

static void grow(struct wml *node, struct dice *dice, int depth)
{
    static const char *const pieces[] = { "\"", " ",   "\n", "#",   "+",   "_", "<<", ">>",
                                          "é",  "[a]", "-1", "0.5", "yes", ",", "=" };
    static const char *const names[] = { "a", "name", "name_2", "x", "_k", "0" };
    for (int i = dice_range(dice, 0, 5); i > 0; i--) {
        struct tstring_builder value = { 0 };
        for (int n = dice_range(dice, 0, 4); n > 0; n--) {
            struct slice piece = slice_of(pieces[dice_next(dice) % COUNT_OF(pieces)]);
            if (dice_range(dice, 0, 4))
                tstring_add_plain(&value, piece);
            else
                tstring_add_translated(&value, slice_of(names[dice_next(dice) % 2]), piece);
        }
        wml_set_value(node, names[dice_next(dice) % COUNT_OF(names)], tstring_value(&value));
        tstring_builder_free(&value);
    }
    for (int i = depth ? dice_range(dice, 0, 3) : 0; i > 0; i--)
        grow(wml_add(node, names[dice_next(dice) % COUNT_OF(names)]), dice, depth - 1);
}

TEST(writing_then_parsing_gives_the_same_tree)
{
    struct dice dice = { 0 };
    dice_seed(&dice, 1, 0);
    for (int round = 0; round < 500; round++) {
        struct wml *tree = wml_new("");
        struct text text = { 0 };
        grow(tree, &dice, 3);
        wml_write(tree, round & 1 ? WML_COMPACT : WML_INDENTED, &text);
        struct wml *again = fixture_wml(text_string(&text));
        if (!wml_equal(tree, again))
            fail_msg("this does not read back:\n%s", text_string(&text));
        wml_free(tree);
        wml_free(again);
        text_free(&text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_read_as_wesnoth_reads_them),
        cmocka_unit_test(a_plus_tag_amends_the_last_of_its_name),
        cmocka_unit_test(errors_point_at_the_cause),
        cmocka_unit_test(writing_then_parsing_gives_the_same_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
