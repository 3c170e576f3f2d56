/* proto/wml/formula/formula.h: the Wesnoth Formula Language. A formula is compiled once; the values
 * of an evaluation live in its run's arena. */
#pragma once
#include "proto/wml/tree.h"

enum wfl_type { WFL_NULL, WFL_INTEGER, WFL_DECIMAL, WFL_OBJECT, WFL_LIST, WFL_STRING, WFL_MAP };
enum { WFL_SCALE = 1000 }; /* a decimal is kept in thousandths */

struct wfl_run;
struct wfl_object;

struct wfl_value {
    enum wfl_type type;
    int number; /* or the count of a list's items, or of a map's pairs */
    union {
        const char *string;
        const struct wfl_value *items; /* a map's are key, value, key, value... sorted by key */
        const struct wfl_object *object;
    };
};

/* Objects are equal if they have the same getter, `x` and `y`. */
struct wfl_object {
    bool (*get)(struct wfl_run *run, const struct wfl_object *object, const char *key,
                struct wfl_value *out);
    const void *subject;
    int x, y;
};

/* A function whose arguments are evaluated first. A table of them ends with { 0 }. */
struct wfl_function {
    const char *name;
    int least, most;
    struct wfl_value (*call)(struct wfl_run *run, const struct wfl_value *arguments, int count);
};

struct wfl_run {
    struct arena *arena;
    const struct wfl_function *functions; /* beside the built-in ones; may be NULL */
    const void *world;                    /* for those functions and for getters */
    uint32_t (*draw)(void *dice);         /* may be NULL: every die then shows 1 */
    void *dice;
    struct error *err;
    bool failed;
    int depth;
    int64_t work;
};

struct formula;
struct formula *formula_new(const char *source, struct error *err);
void formula_free(struct formula *formula);
/* Names are looked up in `self`, and then in `fallback`. On failure `run->failed` is set. */
struct wfl_value formula_evaluate(const struct formula *formula, struct wfl_run *run,
                                  struct wfl_value self, struct wfl_value fallback);

static inline struct wfl_value wfl_null(void)
{
    return (struct wfl_value){ WFL_NULL };
}

static inline struct wfl_value wfl_integer(int64_t number)
{
    return (struct wfl_value){ WFL_INTEGER, int_saturate(number) };
}

static inline struct wfl_value wfl_string(const char *string)
{
    return (struct wfl_value){ WFL_STRING, .string = string };
}

struct wfl_value wfl_decimal(double number);
struct wfl_value wfl_object(struct wfl_run *run, struct wfl_object object);
/* A list of nulls for the caller to fill; empty if that would pass the run's limit. */
struct wfl_value wfl_list(struct wfl_run *run, int64_t count, struct wfl_value **items);
struct wfl_value wfl_list_of_words(struct wfl_run *run, const char *comma_separated);
/* From alternating keys and values, of which the last for a key counts. */
struct wfl_value wfl_map(struct wfl_run *run, const struct wfl_value *pairs, int count);
struct wfl_value wfl_location(struct wfl_run *run, int x, int y);
struct wfl_value wfl_attribute(const char *text); /* a number or a boolean where it reads as one */
struct wfl_value wfl_tree(struct wfl_run *run, const struct wml *node);

struct wfl_value wfl_fail(struct wfl_run *run, const char *format, ...) PRINTF_LIKE(2, 3);
/* Counts work and memory against the run's limit. False once it has failed. */
bool wfl_spend(struct wfl_run *run, int64_t work);
bool wfl_truth(struct wfl_value value);
int wfl_to_int(struct wfl_run *run, struct wfl_value value);
double wfl_to_double(struct wfl_run *run, struct wfl_value value);
const char *wfl_to_string(struct wfl_run *run, struct wfl_value value);
int wfl_compare(struct wfl_value a, struct wfl_value b);
bool wfl_member(struct wfl_run *run, struct wfl_value value, const char *key,
                struct wfl_value *out);
