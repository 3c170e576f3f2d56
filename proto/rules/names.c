#include "proto/rules/names.h"

#include "proto/rules/dice.h"

enum { GRAMMAR_DRAWS = 20, MAX_EXPANSIONS = 1000, SAMPLED_LENGTH = 12 };

struct expansion {
    const char *grammar;
    uint32_t draws[GRAMMAR_DRAWS];
    int used;
    struct text *out;
};

/* The right-hand side of the symbol's line; `start` is NULL if there is none. */
static struct slice find_rule(const char *grammar, struct slice symbol)
{
    for (struct slice line; list_next(&grammar, '\n', &line);) {
        const char *equals = memchr(line.start, '=', line.length);
        if (!equals)
            continue;
        size_t before = (size_t)(equals - line.start);
        struct slice name = slice_trim((struct slice){ line.start, before });
        if (name.length == symbol.length && memcmp(name.start, symbol.start, name.length) == 0)
            return (struct slice){ equals + 1, line.length - before - 1 };
    }
    return (struct slice){ 0 };
}

static struct slice pick_alternative(struct slice rule, uint32_t draw)
{
    uint32_t count = 1;
    for (size_t i = 0; i < rule.length; i++)
        count += rule.start[i] == '|';
    const char *at = rule.start, *end = at + rule.length;
    for (uint32_t skipped = draw % count; skipped;)
        skipped -= *at++ == '|';
    const char *bar = memchr(at, '|', (size_t)(end - at));
    return (struct slice){ at, (size_t)((bar ? bar : end) - at) };
}

static void expand(struct expansion *state, struct slice symbol)
{
    const char *escaped = symbol.length == 1 ? strchr("!()", symbol.start[0]) : NULL;
    if (escaped) {
        text_add(state->out, *escaped == '!' ? "|" : *escaped == '(' ? "{" : "}");
        return;
    }
    struct slice rule = find_rule(state->grammar, symbol);
    if (!rule.start || state->used >= MAX_EXPANSIONS)
        return;
    struct slice chosen = pick_alternative(rule, state->draws[state->used++ % GRAMMAR_DRAWS]);
    for (const char *at = chosen.start, *end = at + chosen.length; at < end; at++) {
        const char *close = *at == '{' ? memchr(at, '}', (size_t)(end - at)) : NULL;
        if (close) {
            expand(state, (struct slice){ at + 1, (size_t)(close - at - 1) });
            at = close;
        } else {
            text_add_char(state->out, *at);
        }
    }
}

void name_from_grammar(const char *grammar, struct dice *dice, struct text *out)
{
    struct expansion state = { .grammar = grammar, .out = out };
    for (int i = 0; i < GRAMMAR_DRAWS; i++)
        state.draws[i] = dice_next(dice);
    expand(&state, slice_of("main"));
}

static bool continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

/* The characters that follow `context` in the samples; an empty one ends a name. */
static struct slice pick_successor(const char *samples, struct slice context, bool at_start,
                                   uint32_t draw)
{
    struct VEC(struct slice) successors = { 0 };
    list_each (name, samples) {
        for (size_t at = 0; at + context.length <= name.length && !(at_start && at); at++) {
            if (memcmp(name.start + at, context.start, context.length) != 0)
                continue;
            size_t from = at + context.length, to = from + (from < name.length);
            while (to < name.length && continues_character(name.start[to]))
                to++;
            vec_push(&successors, (struct slice){ name.start + from, to - from });
        }
    }
    struct slice chosen =
        successors.count ? successors.items[draw % successors.count] : slice_of("");
    vec_free(&successors);
    return chosen;
}

void name_from_samples(const char *samples, int chain_size, int max_length, struct dice *dice,
                       struct text *out)
{
    if (!list_count(samples) || chain_size <= 0)
        return;
    struct text name = { 0 };
    bool ended = false;
    for (int length = 0; length < max_length; length++) {
        uint32_t draw = dice_next(dice);
        if (ended)
            continue;
        size_t start = name.length;
        for (int kept = 0; start && kept < chain_size;)
            kept += !continues_character(name.data[--start]);
        struct slice next = pick_successor(samples, slice_of(text_string(&name) + start),
                                           length < chain_size, draw);
        text_add_bytes(&name, next.start, next.length);
        ended = !next.length;
    }
    text_add(out, text_string(&name));
    text_free(&name);
}

void name_for_race(const struct race *race, enum gender gender, struct dice *dice, struct text *out)
{
    const char *const keys[][2] = {
        { gender == MALE ? "male_name_generator" : "female_name_generator",
          gender == MALE ? "male_names" : "female_names" },
        { "name_generator", "names" },
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const char *grammar = wml_get(race->cfg, keys[i][0]),
                   *samples = wml_get(race->cfg, keys[i][1]);
        if (*grammar)
            name_from_grammar(grammar, dice, out);
        else
            name_from_samples(samples, wml_get_int(race->cfg, "markov_chain_size", 2),
                              SAMPLED_LENGTH, dice, out);
        if (*grammar || *samples)
            return;
    }
}
