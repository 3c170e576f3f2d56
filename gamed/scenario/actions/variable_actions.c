/* [set_variable] and its kin. */
#include "gamed/scenario/actions/action.h"
#include "proto/base/atom.h"
#include "proto/base/clock.h"
#include "proto/base/utf8.h"
#include "proto/wml/tstring.h"

#include <math.h>

static double operate(const char *key, double own, const char *text)
{
    double other = strtod(text, NULL), scale = pow(10, trunc(other));
    if (string_equal(key, "round"))
        return string_equal(text, "ceil")    ? ceil(own)
               : string_equal(text, "floor") ? floor(own)
               : string_equal(text, "trunc") ? trunc(own)
                                             : round(own * scale) / scale;
    double degree = string_equal(text, "square") ? 2 : string_equal(text, "cube") ? 3 : other;
    static const char *const keys[] = { "add", "sub",   "multiply", "divide", "modulo",
                                        "abs", "power", "root",     "ipart",  "fpart" };
    const double results[] = {
        own + other,
        own - other,
        own * other,
        own / other,
        fmod(own, other),
        fabs(own),
        pow(own, other),
        own < 0 && fmod(degree, 2) == 1 ? -pow(-own, 1 / degree) : pow(own, 1 / degree),
        trunc(other),
        other - trunc(other)
    };
    return results[string_index(key, keys, COUNT_OF(keys), 0)];
}

/* One draw picks from a list in which "2..5" counts as each of its numbers, the highest first. */
static const char *pick_random(const struct action *action, const char *list)
{
    struct string_list items = string_split(action->game->scratch, list, ',', 0);
    int64_t total = 0, pick = -1;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < items.count; i++) {
            const char *dots = strstr(items.items[i], "..");
            int64_t a = slice_leading_int(slice_of(items.items[i]), 0),
                    b = dots ? slice_leading_int(slice_of(dots + 2), 0) : a;
            int64_t size = llabs(b - a) + 1;
            if (pass && pick < size)
                return dots ? arena_printf(action->game->scratch, "%lld",
                                           (long long)((a < b ? b : a) - pick))
                            : items.items[i];
            total += size;
            pick -= size;
        }
        if (!total)
            break;
        pick = pass ? 0 : dice_next(game_dice(action->game)) % total;
    }
    return "";
}

static bool join(const struct action *action, const char *path, const struct wml *cfg)
{
    struct wml *elements = wml_new("elements");
    const char *array = wml_get(cfg, "variable");
    variable_read_array(variables_for(action->game, array), array, elements);
    struct tstring_builder joined = { 0 };
    bool first = true;
    wml_each_child (element, elements) {
        struct wml_value value = wml_get_value(element, wml_get_or(cfg, "key", "value"));
        if (!*value.text && wml_get_bool(cfg, "remove_empty", false))
            continue;
        if (!first)
            tstring_add_value(&joined, wml_get_value(cfg, "separator"));
        tstring_add_value(&joined, value);
        first = false;
    }
    bool set = action_set(action, path, tstring_value(&joined));
    tstring_builder_free(&joined);
    wml_free(elements);
    return set;
}

static struct wml_value value_of(const struct action *action, const char *path)
{
    struct wml_value value = variable_get(variables_for(action->game, path), path);
    return value.text ? value : (struct wml_value){ "" };
}

static bool set_text(const struct action *action, const char *path)
{
    const struct wml *cfg = action->cfg;
    struct tstring_builder text = { 0 };
    tstring_add_value(&text, wml_get_value(cfg, "prefix"));
    tstring_add_value(&text, wml_has(cfg, "to_variable")
                                 ? value_of(action, wml_get(cfg, "to_variable"))
                             : wml_has(cfg, "literal") ? wml_get_value(action->raw, "literal")
                             : wml_has(cfg, "value")   ? wml_get_value(cfg, "value")
                                                       : value_of(action, path));
    tstring_add_value(&text, wml_get_value(cfg, "suffix"));
    bool set = action_set(action, path, tstring_value(&text));
    tstring_builder_free(&text);
    return set;
}

static void read_clock(void *unused, struct wml *answer)
{
    (void)unused;
    wml_set_int(answer, "value", clock_milliseconds() % INT32_MAX);
}

ACTION(set_variable)
{
    const struct wml *cfg = action->cfg;
    const char *path = wml_get(cfg, "name");
    if (!set_text(action, path))
        return false;
    list_each (item, "add,sub,multiply,divide,modulo,abs,root,power,round,ipart,fpart") {
        const char *key = atom_of_slice(item), *operand = wml_find(cfg, key).text;
        double result =
            operand ? operate(key, strtod(value_of(action, path).text, NULL), operand) : 0;
        if (!isfinite(result))
            return action_fail(action, "[set_variable] %s=%s gives no number for '%s'", key,
                               operand, path);
        if (operand)
            action_set_number(action, path, result);
    }
    if (wml_has(cfg, "string_length"))
        action_set_number(action, path, (double)strlen(wml_get(cfg, "string_length")));
    if (wml_has(cfg, "time")) {
        struct wml *stamp =
            game_decide(action->game, action->board->current_side, "time", read_clock, NULL);
        action_set(action, path, wml_get_value(stamp, "value"));
        wml_free(stamp);
    }
    if (wml_has(cfg, "rand"))
        action_set(action, path, (struct wml_value){ pick_random(action, wml_get(cfg, "rand")) });
    return !wml_child(cfg, "join") || join(action, path, wml_child(cfg, "join"));
}

static void split(const struct action *action, const struct wml *cfg, struct wml *elements)
{
    const char *key = wml_get_or(cfg, "key", "value"), *separator = wml_get(cfg, "separator");
    for (struct slice rest = slice_of(wml_get(cfg, "list")); !*separator && rest.length;) {
        size_t length = utf8_prefix_length(rest, 1);
        wml_set_slice(wml_add(elements, "value"), key, (struct slice){ rest.start, length });
        rest = (struct slice){ rest.start + length, rest.length - length };
    }
    if (!*separator)
        return;
    struct string_list items =
        string_split(action->game->scratch, wml_get(cfg, "list"), *separator,
                     wml_get_bool(cfg, "remove_empty", false) ? 0 : SPLIT_KEEP_EMPTY);
    for (size_t i = 0; i < items.count; i++)
        wml_set(wml_add(elements, "value"), key, items.items[i]);
}

ACTION(set_variables)
{
    static const char *const modes[] = { "replace", "append", "insert", "merge" };
    const char *path = wml_get(action->cfg, "name"), *source = wml_get(action->cfg, "to_variable");
    struct wml *elements = wml_new("elements");
    variable_read_array(variables_for(action->game, source), source, elements);
    wml_each_child (child, *source ? NULL : action->cfg) {
        struct wml *resolved =
            wml_is(child, "literal") ? wml_copy(child) : substitute(action->game, child, true);
        if (wml_is(child, "split"))
            split(action, resolved, elements);
        else
            wml_add_copy(elements, NULL, resolved);
        wml_free(resolved);
    }
    bool written = variable_write_array(
        variables_for(action->game, path), path,
        string_index(wml_get(action->cfg, "mode"), modes, COUNT_OF(modes), ARRAY_REPLACE),
        elements);
    wml_free(elements);
    return written ||
           action_fail(action, "[set_variables]: '%s' is not the name of a variable", path);
}

ACTION(clear_variable)
{
    struct string_list paths =
        string_split(action->game->scratch, wml_get(action->cfg, "name"), ',', 0);
    for (size_t i = 0; i < paths.count; i++)
        variable_clear(variables_for(action->game, paths.items[i]), paths.items[i]);
    return wml_has(action->cfg, "name") || action_fail(action, "[clear_variable] needs name=");
}

const struct action_row variable_actions[] = {
    ROW(set_variable, ALL_LEVELS),
    ROW(set_variables),
    ROW(clear_variable),
    { 0 },
};
