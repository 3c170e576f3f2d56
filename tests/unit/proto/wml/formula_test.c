#include "proto/wml/formula/formula.h"
#include "tests/unit/support/fixture.h"

static void assert_gives(const char *source, const char *expected)
{
    struct error err;
    struct formula *formula = formula_new(source, &err);
    struct wfl_run run = { arena_new(), .err = &err, .failed = !formula };
    const char *result =
        formula ? wfl_to_string(&run, formula_evaluate(formula, &run, wfl_null(), wfl_null())) : "";
    if (run.failed)
        assert_contains(err.text, expected);
    else
        assert_string_equal(result, expected);
    arena_free(run.arena);
    formula_free(formula);
}

TEST(operators_bind_in_order)
{
    assert_gives("2 + 3 * 2 ^ 2 - -1", "15");
    assert_gives("7 / 2 + 1 / 4.0", "3.25");
    assert_gives("1 < 2 and not 3 in [1, 2]", "1");
    assert_gives("a * b where a = 2, b = c where c = 4", "8");
}

TEST(collections_and_functions)
{
    assert_gives("sum(map(filter(1 ~ 6, self % 2), 'n', n * n))", "35");
    assert_gives("sort([3, 1, 2], a > b)[0]", "3");
    assert_gives("['a' -> 1, 'b' -> 2]['b']", "2");
    assert_gives("'x[1 + 1]' .. substring('hexmarch', -5)", "x2march");
    assert_gives("def fact(n) if(n, n * fact(n - 1), 1); fact(5)", "120");
}

TEST(mistakes_and_runaways_are_errors)
{
    assert_gives("1 +", "expected a name");
    assert_gives("1 / 0", "division by zero");
    assert_gives("def f(n) f(n); f(1)", "recurses more than");
    assert_gives("1 ~ 2000000000", "takes more than");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_bind_in_order),
        cmocka_unit_test(collections_and_functions),
        cmocka_unit_test(mistakes_and_runaways_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
