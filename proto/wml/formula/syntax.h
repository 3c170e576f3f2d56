/* proto/wml/formula/syntax.h: a compiled formula, for this folder alone. */
#pragma once
#include "proto/wml/formula/formula.h"

/* The binary operators come first, as the parser's table lists them. */
enum wfl_operation {
    OP_OR,
    OP_AND,
    OP_UNEQUAL,
    OP_AT_MOST,
    OP_AT_LEAST,
    OP_EQUAL,
    OP_LESS,
    OP_GREATER,
    OP_IN,
    OP_RANGE,
    OP_JOIN,
    OP_EACH_ADD,
    OP_EACH_SUBTRACT,
    OP_EACH_MULTIPLY,
    OP_EACH_DIVIDE,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_POWER,
    OP_DICE,
    OP_MEMBER,
    OP_CONSTANT,
    OP_NAME,
    OP_NOT,
    OP_NEGATE,
    OP_INDEX,
    OP_LIST,
    OP_MAP,
    OP_TEXT,
    OP_CALL,
    OP_WHERE, /* the body, then each name and its value */
};

struct wfl_node {
    enum wfl_operation operation;
    struct wfl_value constant; /* for a name or a call, the string */
    const struct wfl_node **operands;
    int count;
    const struct wfl_definition *definition; /* of a call to the formula's own function */
};

struct wfl_definition {
    const char *name;
    const struct wfl_node *parameters, *body;
    int implicit; /* the parameter marked with a star, whose members need no prefix; or -1 */
    const struct wfl_definition *previous;
};

struct formula {
    struct arena *arena;
    const struct wfl_node *root;
};

struct wfl_scope {
    const struct wfl_scope *outer;
    struct wfl_value self; /* whose members are in scope */
    struct wfl_binding {
        const char *name;
        struct wfl_value value;
        const struct wfl_node *pending; /* evaluated in `outer` on first use */
    } * bindings;
    int count;
};

struct wfl_value wfl_evaluate(struct wfl_run *run, const struct wfl_node *node,
                              const struct wfl_scope *scope);
struct wfl_value wfl_operate(struct wfl_run *run, enum wfl_operation operation, struct wfl_value a,
                             struct wfl_value b);
struct wfl_value wfl_index(struct wfl_run *run, struct wfl_value container, struct wfl_value key);
/* The items of a list, or a map's pairs as objects with `key` and `value`. */
struct wfl_value wfl_elements(struct wfl_run *run, struct wfl_value container);
struct wfl_value wfl_pair(struct wfl_run *run, struct wfl_value key, struct wfl_value value);

/* A function that decides which of its arguments to evaluate, and in which scope. */
struct wfl_form {
    const char *name;
    int least, most;
    struct wfl_value (*call)(struct wfl_run *run, const struct wfl_node *call,
                             const struct wfl_scope *scope);
};
extern const struct wfl_form wfl_forms[];
extern const struct wfl_function wfl_functions[];
