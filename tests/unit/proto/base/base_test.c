#include "proto/base/atom.h"
#include "proto/base/files.h"
#include "proto/base/table.h"
#include "proto/base/vec.h"
#include "tests/unit/support/test.h"

#include <limits.h>
#include <stdio.h>

TEST(rewinding_an_arena_keeps_what_came_before_the_mark)
{
    struct arena *arena = arena_new();
    char *kept = arena_printf(arena, "turn %d", 7);
    struct arena_mark mark = arena_save(arena);
    for (int i = 0; i < 100; i++)
        memset(arena_alloc(arena, 5000), 0xff, 5000);
    arena_rewind(arena, mark);
    assert_int_equal(arena_array(arena, int, 2000)[1999], 0);
    assert_string_equal(kept, "turn 7");
    arena_free(arena);
}

TEST(a_vector_keeps_its_order_through_insertion_and_removal)
{
    struct VEC(int) numbers = { 0 };
    for (int i = 0; i < 10; i++)
        vec_push(&numbers, i);
    vec_insert(&numbers, 0, numbers.items[9]);
    vec_remove(&numbers, 5);
    assert_memory_equal(numbers.items, ((int[]){ 9, 0, 1, 2, 3, 5, 6, 7, 8, 9 }), 10 * sizeof(int));
    vec_free(&numbers);
}

TEST(a_table_finds_every_key_after_growing)
{
    struct table table = { 0 };
    static int values[1000];
    for (int i = 0; i < 1000; i++)
        table_ensure(&table, &i, sizeof i)->value = &values[i];
    for (int i = 0; i < 1000; i++)
        assert_ptr_equal(table_find(&table, &i, sizeof i)->value, &values[i]);
    assert_null(table_get(&table, "absent"));
    table_free(&table);
}

TEST(lists_ignore_spaces_and_empty_items)
{
    assert_int_equal(list_count(" a, ,b c ,,"), 2);
    assert_true(list_contains("Elvish Fighter , Mage", "Mage"));
    assert_false(list_contains("Elvish Fighter", "Elvish"));
    assert_ptr_equal(atom_list_add("a, b", "b,c"), atom("a,b,c"));
    assert_ptr_equal(atom_list_remove("a,b,c", "b"), atom("a,c"));
}

TEST(splitting_can_respect_parentheses)
{
    struct arena *arena = arena_new();
    struct string_list list =
        string_split(arena, "a(1,2), b[3,4],", ',', SPLIT_OUTSIDE_PARENTHESES);
    assert_int_equal(list.count, 2);
    assert_string_equal(list.items[1], "b[3,4]");
    assert_int_equal(string_split(arena, "a,,b,", ',', SPLIT_KEEP_EMPTY).count, 4);
    arena_free(arena);
}

TEST(numbers_and_ranges_are_read_as_wml_writes_them)
{
    assert_int_equal(slice_leading_int(slice_of(" -50%"), 0), -50);
    assert_int_equal(slice_leading_int(slice_of("99999999999999999999999"), 0), INT_MAX);
    assert_int_equal(slice_leading_int(slice_of("many"), 3), 3);
    assert_true(ranges_contain("1,4-infinity", 900));
    assert_false(ranges_contain("1,4-6", 3));
}

TEST(wildcards_match_whole_strings)
{
    assert_true(string_matches_wildcard("Dark Adept", "D?rk*t"));
    assert_true(string_matches_wildcard("ab", "a+"));
    assert_false(string_matches_wildcard("a", "a+"));
    assert_false(string_matches_wildcard("Dark Adept", "*Ade"));
}

TEST(a_file_past_the_limit_is_refused_by_name)
{
    char folder[] = "/tmp/hexmarch-test-XXXXXX";
    assert_non_null(mkdtemp(folder));
    char *path = xprintf("%s/note", folder);
    struct error err;
    struct text text = { 0 };
    assert_true(file_write(path, "12345", 5, &err));
    assert_false(file_read(path, 4, &text, &err));
    assert_non_null(strstr(err.text, "note is larger than the limit"));
    assert_true(file_read(path, 5, &text, &err));
    assert_string_equal(text.data, "12345");
    folder_remove(folder);
    assert_false(file_exists(folder));
    text_free(&text);
    free(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rewinding_an_arena_keeps_what_came_before_the_mark),
        cmocka_unit_test(a_vector_keeps_its_order_through_insertion_and_removal),
        cmocka_unit_test(a_table_finds_every_key_after_growing),
        cmocka_unit_test(lists_ignore_spaces_and_empty_items),
        cmocka_unit_test(splitting_can_respect_parentheses),
        cmocka_unit_test(numbers_and_ranges_are_read_as_wml_writes_them),
        cmocka_unit_test(wildcards_match_whole_strings),
        cmocka_unit_test(a_file_past_the_limit_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
