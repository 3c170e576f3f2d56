#include "proto/base/files.h"
#include "tests/unit/support/fixture.h"

#include <glob.h>
#include <unistd.h>

static struct content *load(const char *folder, const char *addons, struct error *err)
{
    struct folders folders;
    char *userdata = xprintf("%s/user", folder);
    assert_true(folders_resolve(&folders, &(struct common_options){ folder, userdata }, err));
    free(userdata);
    usleep(30000); /* files younger than this are not cached */
    return content_load(&folders, "GIVEN", addons, err);
}

/* The value of k= at the top, or the error. */
static void assert_loads_as(const char *folder, const char *expected)
{
    struct error err;
    struct content *content = load(folder, "", &err);
    if (content)
        assert_string_equal(wml_get(content_root(content), "k"), expected);
    else
        assert_contains(err.text, expected);
    content_free(content);
}

static void assert_expands(const char *source, const char *expected)
{
    char *folder = fixture_folder();
    fixture_write(folder, "data/_main.cfg", source);
    assert_loads_as(folder, expected);
    folder_remove(folder);
    free(folder);
}

TEST(macros_take_arguments)
{
    assert_expands("#define M A B\nk={B}-{A}\n#enddef\n{M (x y) \"z\"}", "z-x y");
    assert_expands("#define M A\n#arg O\n{A}2#endarg\nk={O}\n#enddef\n{M 1}", "12");
    assert_expands("#define M\n#arg O\nno#endarg\nk={O}\n#enddef\n{M O=given}", "given");
    assert_expands("k=<<{NOT_A_MACRO}>>", "{NOT_A_MACRO}");
}

TEST(conditionals_choose_a_branch)
{
    assert_expands("#ifdef GIVEN\nk=1\n#else\nk={NOPE}\n#endif\n", "1");
    assert_expands("#undef GIVEN\n#ifndef GIVEN\nk=2\n#endif\n", "2");
    assert_expands("#ifver WESNOTH_VERSION >= 1.9.20\nk=3\n#endif\n", "3");
    assert_expands("#ifnhave nothing.cfg\nk=4\n#endif\n", "4");
}

TEST(mistakes_name_their_place_and_chain)
{
    assert_expands("#define INNER\n{GIVNE}\n#enddef\n\n{INNER}",
                   "_main.cfg:2:1: there is no macro 'GIVNE'; did you mean 'GIVEN'?\n    in the "
                   "macro INNER, called at");
    assert_expands("#define M A\n#enddef\n{M}", "takes 1 argument, as in {M A}, but is given 0");
    assert_expands("#ifdef GIVEN\n", "has no #endif");
    assert_expands("#error stop here\n", "stop here");
}

TEST(limits_are_refused)
{
    assert_expands("#define M\n{M}\n#enddef\n{M}", "nest more than");
    assert_expands("{_main.cfg}", "nest more than");
    assert_expands("{../../etc/passwd}", "is not allowed");
}

TEST(folders_load_in_order_and_any_change_is_noticed)
{
    char *folder = fixture_folder(), *last = xprintf("%s/data/parts/_final.cfg", folder);
    fixture_write(folder, "data/_main.cfg", "{parts}");
    fixture_write(folder, "data/parts/b.cfg", "k=b");
    fixture_write(folder, "data/parts/_initial.cfg", "k=first");
    assert_loads_as(folder, "b");
    assert_loads_as(folder, "b");
    fixture_write(folder, "data/parts/b.cfg", "k=c");
    assert_loads_as(folder, "c");
    fixture_write(folder, "data/parts/_final.cfg", "k=last");
    assert_loads_as(folder, "last");
    unlink(last);
    assert_loads_as(folder, "c");
    folder_remove(folder);
    free(folder);
    free(last);
}

TEST(a_damaged_cache_is_rebuilt)
{
    char *folder = fixture_folder(), *pattern = xprintf("%s/user/cache/*", folder);
    fixture_write(folder, "data/_main.cfg", "k=needle");
    assert_loads_as(folder, "needle");
    glob_t found;
    struct text bytes = { 0 };
    struct error err;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    assert_true(file_read(found.gl_pathv[0], 1 << 20, &bytes, &err));
    *(char *)memmem(bytes.data, bytes.length, "needle", 6) = 'N';
    for (size_t length = bytes.length; length; length /= 3) {
        assert_true(file_write(found.gl_pathv[0], bytes.data, length, &err));
        assert_loads_as(folder, "needle");
    }
    globfree(&found);
    text_free(&bytes);
    folder_remove(folder);
    free(folder);
    free(pattern);
}

TEST(a_broken_addon_breaks_nothing_else)
{
    char *folder = fixture_folder();
    struct error err;
    fixture_write(folder, "data/_main.cfg", "");
    fixture_write(folder, "user/data/add-ons/Broken/_main.cfg", "#define LEAK\n#enddef\n[era]");
    fixture_write(folder, "user/data/add-ons/Good/_main.cfg",
                  "#ifndef LEAK\n[era]\n[/era]\n#endif\n");
    struct content *content = load(folder, "*", &err);
    assert_int_equal(wml_count(content_root(content), "era"), 1);
    assert_string_equal(content_addon_of(wml_child(content_root(content), "era")), "Good");
    assert_null(load(folder, "Broken", &err));
    content_free(content);
    folder_remove(folder);
    free(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(macros_take_arguments),
        cmocka_unit_test(conditionals_choose_a_branch),
        cmocka_unit_test(mistakes_name_their_place_and_chain),
        cmocka_unit_test(limits_are_refused),
        cmocka_unit_test(folders_load_in_order_and_any_change_is_noticed),
        cmocka_unit_test(a_damaged_cache_is_rebuilt),
        cmocka_unit_test(a_broken_addon_breaks_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
