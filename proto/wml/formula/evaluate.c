/* Evaluates a compiled formula. */
#include "proto/wml/formula/syntax.h"

#include <math.h>

enum { MAX_DEPTH = 1000 };

static struct wfl_value joined(struct wfl_run *run, struct wfl_value a, struct wfl_value b)
{
    if (a.type == WFL_STRING && b.type == WFL_STRING)
        return wfl_spend(run, (int64_t)(strlen(a.string) + strlen(b.string)) / 8)
                   ? wfl_string(arena_printf(run->arena, "%s%s", a.string, b.string))
                   : wfl_null();
    if (a.type == WFL_MAP && b.type == WFL_MAP) {
        struct wfl_value pairs =
            joined(run, (struct wfl_value){ WFL_LIST, a.number * 2, .items = a.items },
                   (struct wfl_value){ WFL_LIST, b.number * 2, .items = b.items });
        return wfl_map(run, pairs.items, pairs.number / 2);
    }
    if (a.type != WFL_LIST || b.type != WFL_LIST)
        return wfl_fail(run, "only two lists or two strings can be joined");
    struct wfl_value *items, list = wfl_list(run, (int64_t)a.number + b.number, &items);
    for (int i = 0; i < list.number; i++)
        items[i] = i < a.number ? a.items[i] : b.items[i - a.number];
    return list;
}

static struct wfl_value decimal_of(int64_t thousandths)
{
    return (struct wfl_value){ WFL_DECIMAL, int_saturate(thousandths) };
}

/* `tenths` has one digit too many, which rounds as Wesnoth does: up, and only above zero. */
static struct wfl_value decimal_rounded(int64_t tenths)
{
    return decimal_of(tenths / 10 + (tenths % 10 >= 5));
}

static struct wfl_value arithmetic(struct wfl_run *run, enum wfl_operation operation,
                                   struct wfl_value a, struct wfl_value b)
{
    double base = wfl_to_double(run, a), exponent = wfl_to_double(run, b);
    bool decimal = a.type == WFL_DECIMAL || b.type == WFL_DECIMAL;
    int64_t x =
        int_saturate((int64_t)a.number * (decimal && a.type != WFL_DECIMAL ? WFL_SCALE : 1));
    int64_t y =
        int_saturate((int64_t)b.number * (decimal && b.type != WFL_DECIMAL ? WFL_SCALE : 1));
    struct wfl_value (*make)(int64_t) = decimal ? decimal_of : wfl_integer;
    if (!y && (operation == OP_DIVIDE || operation == OP_REMAINDER))
        return wfl_fail(run, "division by zero");
    switch (operation) {
    case OP_ADD:
        return make(x + y);
    case OP_SUBTRACT:
        return make(x - y);
    case OP_MULTIPLY:
        return decimal ? decimal_rounded(x * y / (WFL_SCALE / 10)) : make(x * y);
    case OP_DIVIDE:
        return decimal ? decimal_rounded(x * WFL_SCALE * 10 / y) : make(x / y);
    case OP_REMAINDER:
        return make(x % y);
    default:
        return decimal ? wfl_decimal(pow(base, exponent))
                       : make(llround(fmax(INT32_MIN, fmin(pow(base, exponent), INT32_MAX))));
    }
}

static struct wfl_value entrywise(struct wfl_run *run, enum wfl_operation operation,
                                  struct wfl_value a, struct wfl_value b)
{
    if (a.type != WFL_LIST || b.type != WFL_LIST || a.number != b.number)
        return wfl_fail(run, "an entrywise operator needs two lists of the same size");
    struct wfl_value *items, list = wfl_list(run, a.number, &items);
    for (int i = 0; i < list.number; i++)
        items[i] = wfl_operate(run, operation - OP_EACH_ADD + OP_ADD, a.items[i], b.items[i]);
    return list;
}

static struct wfl_value range(struct wfl_run *run, int from, int to)
{
    struct wfl_value *items, list = wfl_list(run, llabs((int64_t)to - from) + 1, &items);
    for (int i = 0; i < list.number; i++)
        items[i] = wfl_integer(from < to ? from + i : from - i);
    return list;
}

static struct wfl_value roll(struct wfl_run *run, int dice, int faces)
{
    int64_t sum = 0;
    while (faces > 0 && dice-- > 0 && wfl_spend(run, 1))
        sum += 1 + (run->draw ? run->draw(run->dice) % (uint32_t)faces : 0);
    return wfl_integer(sum);
}

static bool contains(struct wfl_run *run, struct wfl_value container, struct wfl_value item)
{
    if (container.type != WFL_LIST && container.type != WFL_MAP)
        wfl_fail(run, "'in' needs a list or a map");
    for (int i = 0; i < container.number && wfl_spend(run, 1); i++)
        if (!wfl_compare(container.items[container.type == WFL_MAP ? i * 2 : i], item))
            return true;
    return false;
}

struct wfl_value wfl_operate(struct wfl_run *run, enum wfl_operation operation, struct wfl_value a,
                             struct wfl_value b)
{
    if (operation <= OP_GREATER) {
        int order = wfl_compare(a, b);
        const bool holds[] = { order != 0, order <= 0, order >= 0, !order, order<0, order> 0 };
        return wfl_integer(holds[operation - OP_UNEQUAL]);
    }
    if (operation == OP_IN)
        return wfl_integer(contains(run, b, a));
    if (operation == OP_RANGE)
        return range(run, wfl_to_int(run, a), wfl_to_int(run, b));
    if (operation == OP_JOIN ||
        (operation == OP_ADD && a.type == b.type && (a.type == WFL_LIST || a.type == WFL_MAP)))
        return joined(run, a, b);
    if (operation == OP_DICE)
        return roll(run, wfl_to_int(run, a), wfl_to_int(run, b));
    if (operation == OP_INDEX)
        return wfl_index(run, a, b);
    return (operation < OP_ADD ? entrywise : arithmetic)(run, operation, a, b);
}

static struct wfl_value look_up(struct wfl_run *run, const struct wfl_scope *scope,
                                const char *name)
{
    for (struct wfl_value value; scope; scope = scope->outer) {
        for (int i = 0; i < scope->count; i++) {
            struct wfl_binding *binding = &scope->bindings[i];
            if (!string_equal(binding->name, name))
                continue;
            if (binding->pending)
                binding->value = wfl_evaluate(run, binding->pending, scope->outer);
            binding->pending = NULL;
            return binding->value;
        }
        if (scope->self.type && string_equal(name, "self"))
            return scope->self;
        if (wfl_member(run, scope->self, name, &value))
            return value;
    }
    return wfl_null();
}

static struct wfl_value evaluate_all(struct wfl_run *run, const struct wfl_node *node,
                                     const struct wfl_scope *scope)
{
    struct wfl_value *items, list = wfl_list(run, node->count, &items);
    for (int i = 0; i < list.number; i++)
        items[i] = wfl_evaluate(run, node->operands[i], scope);
    return list;
}

static bool takes(struct wfl_run *run, const struct wfl_node *call, int least, int most)
{
    if (call->count < least || (most >= 0 && call->count > most))
        wfl_fail(run, "%s() cannot take %d arguments", call->constant.string, call->count);
    return !run->failed;
}

static struct wfl_value call_defined(struct wfl_run *run, const struct wfl_node *call,
                                     const struct wfl_scope *scope)
{
    const struct wfl_definition *definition = call->definition;
    struct wfl_value arguments = evaluate_all(run, call, scope);
    if (!takes(run, call, definition->parameters->count, definition->parameters->count))
        return wfl_null();
    struct wfl_scope inner = { .bindings = arena_array(run->arena, struct wfl_binding, call->count),
                               .count = call->count };
    for (int i = 0; i < call->count; i++)
        inner.bindings[i] =
            (struct wfl_binding){ definition->parameters->operands[i]->constant.string,
                                  arguments.items[i] };
    if (definition->implicit >= 0)
        inner.self = arguments.items[definition->implicit];
    return wfl_evaluate(run, definition->body, &inner);
}

static const struct wfl_function *find_function(const struct wfl_function *table, const char *name)
{
    for (; table && table->name; table++)
        if (string_equal(table->name, name))
            return table;
    return NULL;
}

static struct wfl_value call(struct wfl_run *run, const struct wfl_node *node,
                             const struct wfl_scope *scope)
{
    const char *name = node->constant.string;
    if (node->definition)
        return call_defined(run, node, scope);
    for (const struct wfl_form *form = wfl_forms; form->name; form++)
        if (string_equal(form->name, name))
            return takes(run, node, form->least, form->most) ? form->call(run, node, scope)
                                                             : wfl_null();
    const struct wfl_function *function = find_function(run->functions, name);
    if (!function && !(function = find_function(wfl_functions, name)))
        return wfl_fail(run, "there is no function %s()", name);
    struct wfl_value arguments = evaluate_all(run, node, scope);
    return takes(run, node, function->least, function->most)
               ? function->call(run, arguments.items, arguments.number)
               : wfl_null();
}

static struct wfl_value evaluate_where(struct wfl_run *run, const struct wfl_node *node,
                                       const struct wfl_scope *scope)
{
    struct wfl_scope inner = { scope, .count = node->count / 2 };
    inner.bindings = arena_array(run->arena, struct wfl_binding, inner.count);
    for (int i = 0; i < inner.count; i++)
        inner.bindings[i] = (struct wfl_binding){ node->operands[i * 2 + 1]->constant.string,
                                                  .pending = node->operands[i * 2 + 2] };
    return wfl_evaluate(run, node->operands[0], &inner);
}

static struct wfl_value evaluate_collection(struct wfl_run *run, const struct wfl_node *node,
                                            const struct wfl_scope *scope)
{
    struct wfl_value list = evaluate_all(run, node, scope), text = wfl_string("");
    if (node->operation != OP_TEXT)
        return node->operation == OP_MAP ? wfl_map(run, list.items, list.number / 2) : list;
    for (int i = 0; i < list.number; i++)
        text = joined(run, text, wfl_string(wfl_to_string(run, list.items[i])));
    return text;
}

static struct wfl_value evaluate_operator(struct wfl_run *run, const struct wfl_node *node,
                                          const struct wfl_scope *scope)
{
    struct wfl_value left = wfl_evaluate(run, node->operands[0], scope), member;
    switch (node->operation) {
    case OP_NOT:
        return wfl_integer(!wfl_truth(left));
    case OP_NEGATE:
        return arithmetic(run, OP_SUBTRACT, wfl_integer(0), left);
    case OP_AND:
    case OP_OR:
        return wfl_truth(left) == (node->operation == OP_OR)
                   ? left
                   : wfl_evaluate(run, node->operands[1], scope);
    case OP_MEMBER:
        if (node->operands[1]->operation == OP_NAME)
            return wfl_member(run, left, node->operands[1]->constant.string, &member) ? member
                                                                                      : wfl_null();
        return wfl_evaluate(run, node->operands[1], &(struct wfl_scope){ scope, left });
    default:
        return wfl_operate(run, node->operation, left, wfl_evaluate(run, node->operands[1], scope));
    }
}

struct wfl_value wfl_evaluate(struct wfl_run *run, const struct wfl_node *node,
                              const struct wfl_scope *scope)
{
    if (run->depth == MAX_DEPTH)
        wfl_fail(run, "the formula nests or recurses more than %d deep", MAX_DEPTH);
    if (!wfl_spend(run, 1))
        return wfl_null();
    run->depth++;
    enum wfl_operation operation = node->operation;
    struct wfl_value value = operation == OP_CONSTANT ? node->constant
                             : operation == OP_NAME   ? look_up(run, scope, node->constant.string)
                             : operation == OP_CALL   ? call(run, node, scope)
                             : operation == OP_WHERE  ? evaluate_where(run, node, scope)
                             : operation >= OP_LIST   ? evaluate_collection(run, node, scope)
                                                      : evaluate_operator(run, node, scope);
    run->depth--;
    return run->failed ? wfl_null() : value;
}

struct wfl_value formula_evaluate(const struct formula *formula, struct wfl_run *run,
                                  struct wfl_value self, struct wfl_value fallback)
{
    struct wfl_scope outer = { .self = fallback };
    return wfl_evaluate(run, formula->root, &(struct wfl_scope){ &outer, self });
}
