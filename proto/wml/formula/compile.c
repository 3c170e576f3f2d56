/* Turns a formula's text into a tree, by precedence climbing. */
#include "proto/base/vec.h"
#include "proto/wml/formula/syntax.h"

#include <ctype.h>

enum { MAX_NESTING = 200, WHERE_RANK = 1, PRODUCT_RANK = 7, POWER_RANK = 9, MEMBER_RANK = 11 };

static const struct {
    const char *spelling;
    int rank;
} operators[] = {
    { "or", 2 }, { "and", 3 },         { "!=", 4 },
    { "<=", 4 }, { ">=", 4 },          { "=", 4 },
    { "<", 4 },  { ">", 4 },           { "in", 4 },
    { "~", 5 },  { "..", 6 },          { ".+", 6 },
    { ".-", 6 }, { ".*", 7 },          { "./", 7 },
    { "+", 6 },  { "-", 6 },           { "*", PRODUCT_RANK },
    { "/", 7 },  { "%", 8 },           { "^", POWER_RANK },
    { "d", 10 }, { ".", MEMBER_RANK },
};

struct compiler {
    const char *at;
    struct arena *arena;
    const struct wfl_definition *definitions;
    struct error *err;
    bool failed;
    int nesting;
};
struct node_vec VEC(const struct wfl_node *);

static const struct wfl_node *parse_expression(struct compiler *compiler, int least_rank);

static void expected(struct compiler *compiler, const char *what)
{
    if (!compiler->failed && *compiler->at)
        error_format(compiler->err, "expected %s at '%.20s'", what, compiler->at);
    else if (!compiler->failed)
        error_format(compiler->err, "expected %s at the end", what);
    compiler->failed = true;
    compiler->at = "";
}

static bool is_name_char(char c)
{
    return isalpha((unsigned char)c) || c == '_';
}

static void skip_space(struct compiler *compiler)
{
    for (;; compiler->at++) {
        const char *close = *compiler->at == '#' ? strchr(compiler->at + 1, '#') : NULL;
        if (close)
            compiler->at = close;
        else if (!char_is_space(*compiler->at))
            return;
    }
}

static bool sees(struct compiler *compiler, const char *token)
{
    skip_space(compiler);
    return string_starts_with(compiler->at, token) &&
           !(is_name_char(*token) && is_name_char(compiler->at[strlen(token)]));
}

static bool accept(struct compiler *compiler, const char *token)
{
    bool seen = sees(compiler, token);
    compiler->at += seen ? strlen(token) : 0;
    return seen;
}

static void expect(struct compiler *compiler, const char *token)
{
    if (!accept(compiler, token))
        expected(compiler, token);
}

static struct wfl_node *make(struct compiler *compiler, enum wfl_operation operation,
                             const struct wfl_node *const *operands, size_t count)
{
    struct wfl_node *node = arena_alloc(compiler->arena, sizeof *node);
    node->operation = operation;
    node->count = (int)count;
    if (count)
        node->operands = arena_memdup(compiler->arena, operands, count * sizeof *operands);
    return node;
}

static struct wfl_node *make_of(struct compiler *compiler, enum wfl_operation operation,
                                struct node_vec *operands)
{
    struct wfl_node *node = make(compiler, operation, operands->items, operands->count);
    vec_free(operands);
    return node;
}

static struct wfl_node *constant(struct compiler *compiler, struct wfl_value value)
{
    struct wfl_node *node = make(compiler, OP_CONSTANT, NULL, 0);
    node->constant = value;
    return node;
}

static struct wfl_node *parse_name(struct compiler *compiler)
{
    skip_space(compiler);
    const char *start = compiler->at;
    while (is_name_char(*compiler->at) ||
           (compiler->at > start && isdigit((unsigned char)*compiler->at)))
        compiler->at++;
    struct wfl_node *node =
        constant(compiler,
                 wfl_string(arena_strndup(compiler->arena, start, (size_t)(compiler->at - start))));
    if (compiler->at == start)
        expected(compiler, "a name, a number or a string");
    node->operation = OP_NAME;
    return node;
}

static const struct wfl_node *parse_number(struct compiler *compiler)
{
    char *end;
    struct wfl_value value = wfl_integer(strtoll(compiler->at, &end, 10));
    if (end[0] == '.' && isdigit((unsigned char)end[1])) {
        int64_t thousandths = (int64_t)value.number * WFL_SCALE;
        for (int weight = WFL_SCALE / 10; isdigit((unsigned char)*++end); weight /= 10)
            thousandths += (*end - '0') * weight;
        value = (struct wfl_value){ WFL_DECIMAL, int_saturate(thousandths) };
    }
    compiler->at = end;
    return constant(compiler, value);
}

/* 'text [expression] text', in which ['], [(] and [)] stand for a quote and the brackets. */
static const struct wfl_node *parse_text(struct compiler *compiler)
{
    struct node_vec parts = { 0 };
    for (;;) {
        size_t length = strcspn(compiler->at, "'[");
        vec_push(&parts, constant(compiler, wfl_string(arena_strndup(compiler->arena, compiler->at,
                                                                     length))));
        compiler->at += length;
        if (*compiler->at != '[')
            break;
        const char *escape = accept(compiler, "[']")   ? "'"
                             : accept(compiler, "[(]") ? "["
                             : accept(compiler, "[)]") ? "]"
                                                       : NULL;
        compiler->at += !escape;
        vec_push(&parts,
                 escape ? constant(compiler, wfl_string(escape)) : parse_expression(compiler, 0));
        if (!escape)
            expect(compiler, "]");
    }
    expect(compiler, "'");
    struct wfl_node *text = make_of(compiler, OP_TEXT, &parts);
    return text->count == 1 ? text->operands[0] : text;
}

static struct wfl_node *parse_items(struct compiler *compiler, const char *closing)
{
    struct node_vec items = { 0 };
    bool is_map = accept(compiler, "->");
    while (!sees(compiler, closing) && !compiler->failed) {
        if (items.count)
            expect(compiler, ",");
        vec_push(&items, parse_expression(compiler, 0));
        if (items.count == 1)
            is_map = *closing == ']' && sees(compiler, "->");
        if (is_map) {
            expect(compiler, "->");
            vec_push(&items, parse_expression(compiler, 0));
        }
    }
    expect(compiler, closing);
    return make_of(compiler, is_map ? OP_MAP : OP_LIST, &items);
}

static const struct wfl_node *parse_operand(struct compiler *compiler, int least_rank)
{
    bool negates = accept(compiler, "-");
    if (negates || accept(compiler, "not")) {
        const struct wfl_node *operand =
            parse_expression(compiler, negates ? int_max(least_rank, PRODUCT_RANK) : least_rank);
        return make(compiler, negates ? OP_NEGATE : OP_NOT, &operand, 1);
    }
    if (accept(compiler, "(")) {
        const struct wfl_node *inner = parse_expression(compiler, 0);
        expect(compiler, ")");
        return inner;
    }
    if (accept(compiler, "["))
        return parse_items(compiler, "]");
    if (accept(compiler, "'"))
        return parse_text(compiler);
    if (isdigit((unsigned char)*compiler->at))
        return parse_number(compiler);
    struct wfl_node *name = parse_name(compiler);
    if (!accept(compiler, "("))
        return name;
    struct wfl_node *call = parse_items(compiler, ")");
    call->operation = OP_CALL;
    call->constant = name->constant;
    call->definition = compiler->definitions;
    while (call->definition && !string_equal(call->definition->name, name->constant.string))
        call->definition = call->definition->previous;
    return call;
}

/* Whether ", name =" follows, and so another clause and not a function's next argument. */
static bool accept_next_clause(struct compiler *compiler)
{
    struct compiler ahead = *compiler;
    if (!accept(&ahead, ","))
        return false;
    skip_space(&ahead);
    return is_name_char(*ahead.at) && parse_name(&ahead) && sees(&ahead, "=") &&
           accept(compiler, ",");
}

static const struct wfl_node *parse_where(struct compiler *compiler, const struct wfl_node *body)
{
    struct node_vec parts = { 0 };
    vec_push(&parts, body);
    do {
        vec_push(&parts, parse_name(compiler));
        expect(compiler, "=");
        vec_push(&parts, parse_expression(compiler, WHERE_RANK + 1));
    } while (accept_next_clause(compiler));
    return make_of(compiler, OP_WHERE, &parts);
}

static int operator_ahead(struct compiler *compiler)
{
    for (int i = 0; i < (int)COUNT_OF(operators) && !sees(compiler, "->"); i++)
        if (sees(compiler, operators[i].spelling))
            return i;
    return -1;
}

static const struct wfl_node *parse_expression(struct compiler *compiler, int least_rank)
{
    if (++compiler->nesting > MAX_NESTING)
        expected(compiler, "less nesting");
    const struct wfl_node *pair[2] = { parse_operand(compiler, least_rank) };
    for (int found;;) {
        if (least_rank <= MEMBER_RANK && accept(compiler, "[")) {
            pair[1] = parse_expression(compiler, 0);
            expect(compiler, "]");
            pair[0] = make(compiler, OP_INDEX, pair, 2);
        } else if (least_rank <= WHERE_RANK && accept(compiler, "where")) {
            pair[0] = parse_where(compiler, pair[0]);
        } else if ((found = operator_ahead(compiler)) >= 0 && operators[found].rank >= least_rank) {
            accept(compiler, operators[found].spelling);
            pair[1] = parse_expression(compiler, operators[found].rank + (found != OP_POWER));
            pair[0] = make(compiler, found, pair, 2);
        } else {
            compiler->nesting--;
            return pair[0];
        }
    }
}

static void parse_definition(struct compiler *compiler)
{
    struct wfl_definition *definition = arena_alloc(compiler->arena, sizeof *definition);
    *definition = (struct wfl_definition){ parse_name(compiler)->constant.string, .implicit = -1,
                                           .previous = compiler->definitions };
    struct node_vec parameters = { 0 };
    expect(compiler, "(");
    while (!accept(compiler, ")") && !compiler->failed) {
        vec_push(&parameters, parse_name(compiler));
        if (accept(compiler, "*"))
            definition->implicit = (int)parameters.count - 1;
        accept(compiler, ",");
    }
    definition->parameters = make_of(compiler, OP_LIST, &parameters);
    compiler->definitions = definition;
    definition->body = parse_expression(compiler, 0);
    expect(compiler, ";");
}

struct formula *formula_new(const char *source, struct error *err)
{
    struct compiler compiler = { .at = source, .arena = arena_new(), .err = err };
    struct formula *formula = arena_alloc(compiler.arena, sizeof *formula);
    while (accept(&compiler, "def"))
        parse_definition(&compiler);
    *formula = (struct formula){ compiler.arena, *compiler.at ? parse_expression(&compiler, 0)
                                                              : constant(&compiler, wfl_null()) };
    if (*compiler.at)
        expected(&compiler, "an operator");
    if (!compiler.failed)
        return formula;
    arena_free(compiler.arena);
    return NULL;
}

void formula_free(struct formula *formula)
{
    if (formula)
        arena_free(formula->arena);
}
