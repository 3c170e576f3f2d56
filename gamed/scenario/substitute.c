/* $variables, $(formulas) and [insert_tag]. */
#include "gamed/scenario/variables.h"
#include "proto/rules/board_formula.h"

#include "proto/wml/tstring.h"

#include <ctype.h>

enum { MAX_TEXT = 16 << 20, MAX_INSERT_DEPTH = 100 };

/* `start` is at the opening parenthesis. Returns the length up to its match, or 0. */
static size_t formula_length(const char *start)
{
    int depth = 0;
    char inside = 0; /* a string or a comment */
    for (const char *at = start; *at; at++) {
        if (*at == '\'' || *at == '#')
            inside = !inside ? *at : inside == *at ? 0 : inside;
        else if (!inside && (depth += (*at == '(') - (*at == ')')) == 0)
            return (size_t)(at + 1 - start);
    }
    return 0;
}

static size_t put_formula(struct game *game, const char *start, struct text *value)
{
    size_t length = formula_length(start);
    char *source = xstrndup(start, length ? length : strlen(start));
    struct error err;
    struct formula *formula = formula_new(source, &err);
    struct wfl_run run = board_formula_begin(game->board, &err);
    run.failed = !formula;
    const char *result =
        formula ? wfl_to_string(&run, formula_evaluate(formula, &run, wfl_null(), wfl_null())) : "";
    if (run.failed)
        error_prepend(&err, "$%.100s", source);
    else
        text_add(value, result);
    board_formula_end(&run, NULL);
    formula_free(formula);
    free(source);
    return length ? length : strlen(start);
}

static size_t name_length(const char *start)
{
    size_t length = 0;
    for (int brackets = 0;; length++) {
        char c = start[length];
        brackets += (c == '[') - (c == ']');
        if (brackets < 0 || !(isalnum((unsigned char)c) || (c && strchr("._[]", c))) ||
            (c == '.' && start[length + 1] == '.'))
            break;
    }
    /* A full stop ends a sentence, not a name. */
    return length - (length > 1 && start[length - 1] == '.' && start[length - 2] != ']');
}

/* Returns how much after the dollar sign it used. */
static size_t put_variable(struct game *game, const struct wml *root, const char *start,
                           struct text *value)
{
    size_t length = name_length(start);
    if (!length) {
        text_add_char(value, '$');
        return *start == '|';
    }
    char *name = xstrndup(start, length);
    const char *found = variable_get(root ? root : variables_for(game, name), name).text;
    free(name);
    text_add(value, found ? found : "");
    if (start[length] == '?' && strchr(start + length, '|')) {
        size_t fallback = strcspn(start + length + 1, "|");
        if (!value->length)
            text_add_bytes(value, start + length + 1, fallback);
        length += fallback + 1;
    }
    return length + (start[length] == '|');
}

/* From right to left, so that a variable can form part of the name of one before it. */
void substitute_text(struct game *game, const struct wml *root, const char *text, struct text *out)
{
    size_t base = out->length;
    struct text value = { 0 };
    text_add(out, text);
    for (size_t at = out->length; at-- > base && out->length < MAX_TEXT;) {
        if (out->data[at] != '$')
            continue;
        const char *start = out->data + at + 1;
        text_truncate(&value, 0);
        size_t used = *start == '(' ? put_formula(game, start, &value)
                                    : put_variable(game, root, start, &value);
        text_add(&value, start + used);
        text_truncate(out, at);
        text_add(out, text_string(&value));
    }
    text_free(&value);
}

/* From a dollar sign to the end of all that could become part of its name. */
static size_t placeholder_length(const char *start)
{
    size_t length = 0;
    for (int open = 0; start[length]; length++) {
        char c = start[length];
        if (c == '$' && start[length + 1] == '(') {
            length += formula_length(start + length + 1);
            if (!open)
                return length + 1;
        } else if (c == '?' && strchr(start + length, '|')) {
            length += strcspn(start + length, "|") - 1;
        } else if (c == '$' || c == '|') {
            if (!(open += c == '$' ? 1 : -1))
                return length + 1;
        } else if (!isalnum((unsigned char)c) && !strchr("._[]", c)) {
            break;
        }
    }
    while (start[length - 1] == '.')
        length--;
    return length;
}

/* A lone variable stays translatable. Otherwise the value is written to `scratch`. */
static struct wml_value evaluate(struct game *game, const struct wml *root,
                                 struct slice placeholder, struct text *scratch)
{
    char *source = xstrndup(placeholder.start, placeholder.length);
    size_t length = name_length(source + 1);
    struct wml_value value = { 0 };
    text_truncate(scratch, 0);
    substitute_text(game, root, source, scratch);
    if (length && (!source[length + 1] || string_equal(source + length + 1, "|"))) {
        source[length + 1] = '\0';
        value = variable_get(root ? root : variables_for(game, source + 1), source + 1);
    }
    free(source);
    return value.parts ? value : (struct wml_value){ text_string(scratch) };
}

static void substitute_part(struct game *game, const struct wml *root, struct tstring_part part,
                            struct tstring_builder *out)
{
    char *source = xstrndup(part.text.start, part.text.length);
    const char *rest = source;
    struct text id = { 0 }, scratch = { 0 };
    text_add(&id, source);
    for (const char *sign; (sign = strchr(rest, '$')) && id.length + out->text.length < MAX_TEXT;) {
        struct slice placeholder = { sign, placeholder_length(sign) };
        struct wml_value value = evaluate(game, root, placeholder, &scratch);
        if (part.domain.length) {
            tstring_note_filling(&id, placeholder, value);
        } else {
            tstring_add_plain(out, (struct slice){ rest, (size_t)(sign - rest) });
            tstring_add_value(out, value);
        }
        rest = sign + placeholder.length;
    }
    if (part.domain.length)
        tstring_add_translated(out, part.domain, text_slice(&id));
    else
        tstring_add_plain(out, slice_of(rest));
    text_free(&id);
    text_free(&scratch);
    free(source);
}

void substitute_value(struct game *game, const struct wml *root, struct wml_value value,
                      struct tstring_builder *out)
{
    if (!value.parts || tstring_has_fillings(value))
        substitute_part(game, root, (struct tstring_part){ slice_of(""), slice_of(value.text) },
                        out);
    else
        for (struct tstring_part part; tstring_next(&value.parts, &part);)
            substitute_part(game, root, part, out);
}

bool needs_substitution(const struct wml *cfg)
{
    for (size_t i = 0; i < wml_attr_count(cfg); i++)
        if (strchr(wml_attr_at(cfg, i).value.text, '$'))
            return true;
    return wml_child(cfg, "insert_tag");
}

void expand_insert_tag(struct game *game, const struct wml *insert, struct wml *out)
{
    struct wml *keys = substitute(game, insert, false), *elements = wml_new("elements");
    const char *path = wml_get(keys, "variable"), *name = wml_get_or(keys, "name", "insert");
    variable_read_array(variables_for(game, path), path, elements);
    if (!wml_child_count(elements))
        wml_add(out, name);
    wml_each_child (element, elements)
        wml_add_copy(out, name, element);
    wml_free(elements);
    wml_free(keys);
}

static struct wml *resolved(struct game *game, const struct wml *cfg, bool deep, int inserts)
{
    struct wml *copy = wml_new_like(cfg);
    struct tstring_builder text = { 0 };
    for (size_t i = 0; i < wml_attr_count(cfg); i++) {
        struct wml_attr attr = wml_attr_at(cfg, i);
        if (strchr(attr.value.text, '$')) {
            tstring_builder_clear(&text);
            if (attr.value.parts ||
                list_contains("message,caption,label,text,description", attr.key))
                substitute_value(game, NULL, attr.value, &text);
            else
                substitute_text(game, NULL, attr.value.text, &text.text);
            attr.value = tstring_value(&text);
        }
        wml_set_value(copy, attr.key, attr.value);
    }
    tstring_builder_free(&text);
    wml_each_child (child, cfg) {
        if (!wml_is(child, "insert_tag")) {
            wml_adopt(copy, deep ? resolved(game, child, true, inserts) : wml_copy(child));
        } else if (inserts == MAX_INSERT_DEPTH) {
            board_report(game->board, child, "this [insert_tag] inserts itself");
        } else {
            struct wml *inserted = wml_new("inserted");
            expand_insert_tag(game, child, inserted);
            wml_each_child (tag, inserted)
                wml_adopt(copy, deep ? resolved(game, tag, true, inserts + 1) : wml_copy(tag));
            wml_free(inserted);
        }
    }
    return copy;
}

struct wml *substitute(struct game *game, const struct wml *cfg, bool deep)
{
    return resolved(game, cfg, deep, 0);
}
