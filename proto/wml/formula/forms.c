/* The built-in functions that take formulas as arguments. */
#include "proto/wml/formula/syntax.h"

static struct wfl_value form_if(struct wfl_run *run, const struct wfl_node *call,
                                const struct wfl_scope *scope)
{
    int i = 0;
    for (; i + 1 < call->count; i += 2)
        if (wfl_truth(wfl_evaluate(run, call->operands[i], scope)))
            return wfl_evaluate(run, call->operands[i + 1], scope);
    return i < call->count ? wfl_evaluate(run, call->operands[i], scope) : wfl_null();
}

static struct wfl_value form_switch(struct wfl_run *run, const struct wfl_node *call,
                                    const struct wfl_scope *scope)
{
    struct wfl_value subject = wfl_evaluate(run, call->operands[0], scope);
    int i = 1;
    for (; i + 1 < call->count; i += 2)
        if (!wfl_compare(subject, wfl_evaluate(run, call->operands[i], scope)))
            return wfl_evaluate(run, call->operands[i + 1], scope);
    return i < call->count ? wfl_evaluate(run, call->operands[i], scope) : wfl_null();
}

/* f(collection, formula) or f(collection, 'name', formula), with the formula's value per element.
 */
struct survey {
    struct wfl_value collection, elements, *results;
};

static struct survey survey(struct wfl_run *run, const struct wfl_node *call,
                            const struct wfl_scope *scope)
{
    struct survey survey = { wfl_evaluate(run, call->operands[0], scope) };
    survey.elements = wfl_elements(run, survey.collection);
    survey.elements.number = wfl_list(run, survey.elements.number, &survey.results).number;
    struct wfl_binding binding = { "self" };
    if (call->count == 3)
        binding.name = wfl_to_string(run, wfl_evaluate(run, call->operands[1], scope));
    for (int i = 0; i < survey.elements.number; i++) {
        binding.value = survey.elements.items[i];
        bool opens = call->count == 2 && binding.value.type == WFL_OBJECT;
        struct wfl_scope inner = { scope, opens ? binding.value : wfl_null(), &binding, 1 };
        survey.results[i] = wfl_evaluate(run, call->operands[call->count - 1], &inner);
    }
    return survey;
}

static struct wfl_value form_map(struct wfl_run *run, const struct wfl_node *call,
                                 const struct wfl_scope *scope)
{
    struct survey found = survey(run, call, scope);
    if (found.collection.type != WFL_MAP)
        return (struct wfl_value){ WFL_LIST, found.elements.number, .items = found.results };
    struct wfl_value *pairs;
    int count = wfl_list(run, (int64_t)found.elements.number * 2, &pairs).number / 2;
    for (int i = 0; i < count; i++) {
        pairs[i * 2] = found.collection.items[i * 2];
        pairs[i * 2 + 1] = found.results[i];
    }
    return wfl_map(run, pairs, count);
}

static struct wfl_value form_filter(struct wfl_run *run, const struct wfl_node *call,
                                    const struct wfl_scope *scope)
{
    struct survey found = survey(run, call, scope);
    int width = found.collection.type == WFL_MAP ? 2 : 1, kept = 0;
    struct wfl_value *items;
    int count = wfl_list(run, (int64_t)found.elements.number * width, &items).number;
    for (int i = 0; i < count; i++)
        if (wfl_truth(found.results[i / width]))
            items[kept++] = found.collection.items[i];
    return (struct wfl_value){ width == 2 ? WFL_MAP : WFL_LIST, kept / width, .items = items };
}

static struct wfl_value form_find(struct wfl_run *run, const struct wfl_node *call,
                                  const struct wfl_scope *scope)
{
    struct survey found = survey(run, call, scope);
    for (int i = 0; i < found.elements.number; i++)
        if (wfl_truth(found.results[i]))
            return found.elements.items[i];
    return wfl_null();
}

static struct wfl_value form_choose(struct wfl_run *run, const struct wfl_node *call,
                                    const struct wfl_scope *scope)
{
    struct survey found = survey(run, call, scope);
    int best = 0;
    for (int i = 1; i < found.elements.number; i++)
        if (wfl_compare(found.results[i], found.results[best]) > 0)
            best = i;
    return found.elements.number ? found.elements.items[best] : wfl_null();
}

static struct wfl_value form_take_while(struct wfl_run *run, const struct wfl_node *call,
                                        const struct wfl_scope *scope)
{
    struct survey found = survey(run, call, scope);
    int count = 0;
    while (count < found.elements.number && wfl_truth(found.results[count]))
        count++;
    return (struct wfl_value){ WFL_LIST, count, .items = found.elements.items };
}

static struct wfl_value with_a_and_b(struct wfl_run *run, const struct wfl_node *call,
                                     const struct wfl_scope *scope, struct wfl_value a,
                                     struct wfl_value b)
{
    struct wfl_binding bindings[] = { { "a", a }, { "b", b } };
    return wfl_evaluate(run, call->operands[call->count - 1],
                        &(struct wfl_scope){ scope, wfl_null(), bindings, 2 });
}

static struct wfl_value form_reduce(struct wfl_run *run, const struct wfl_node *call,
                                    const struct wfl_scope *scope)
{
    struct wfl_value list = wfl_elements(run, wfl_evaluate(run, call->operands[0], scope));
    struct wfl_value total =
        call->count == 3 ? wfl_evaluate(run, call->operands[1], scope) : wfl_null();
    for (int i = 0; i < list.number; i++)
        total =
            i || total.type ? with_a_and_b(run, call, scope, total, list.items[i]) : list.items[0];
    return total;
}

/* A merge sort, since a formula's order may not be consistent. */
static struct wfl_value form_sort(struct wfl_run *run, const struct wfl_node *call,
                                  const struct wfl_scope *scope)
{
    struct wfl_value list = wfl_elements(run, wfl_evaluate(run, call->operands[0], scope));
    for (int width = 1; width < list.number; width *= 2) {
        const struct wfl_value *from = list.items;
        struct wfl_value *to;
        list = wfl_list(run, list.number, &to);
        for (int start = 0; start < list.number; start += width * 2) {
            int middle = int_min(start + width, list.number),
                end = int_min(middle + width, list.number);
            for (int i = start, left = start, right = middle; i < end; i++) {
                bool second = left == middle ||
                              (right < end &&
                               wfl_truth(with_a_and_b(run, call, scope, from[right], from[left])));
                to[i] = from[second ? right++ : left++];
            }
        }
    }
    return list;
}

const struct wfl_form wfl_forms[] = {
    { "if", 2, -1, form_if },
    { "switch", 3, -1, form_switch },
    { "map", 2, 3, form_map },
    { "filter", 2, 3, form_filter },
    { "find", 2, 3, form_find },
    { "choose", 2, 3, form_choose },
    { "take_while", 2, 2, form_take_while },
    { "reduce", 2, 3, form_reduce },
    { "sort", 2, 2, form_sort },
    { 0 },
};
