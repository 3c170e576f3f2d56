/* proto/wml/expander.h: what the parts of the preprocessor share. */
#pragma once
#include "proto/wml/preprocess.h"

struct parameter {
    struct slice name;
    struct slice fallback; /* of an optional one */
    int line;
};

struct macro {
    const char *name, *file, *domain;
    struct slice body;
    int line;
    struct parameter *parameters;
    size_t required, count;
    const char *deprecation; /* its message, or NULL */
};

/* Output that was set aside. Its spans count from its own start. */
struct argument {
    struct slice name, text;
    const struct wml_span *spans;
    size_t span_count;
};

struct preprocessor {
    const struct folders *folders;
    struct arena *arena, *scratch;
    struct wml_faults *faults;
    struct wml_source *out;
    struct table macros, stamps, files;
    struct VEC(struct redefinition {
        size_t entry;
        struct macro *before;
    }) history;
    size_t written, expansions;
    int depth;
    bool quoted;
};

/* A cursor in a file or in the body of a macro. Text from `pending` on is not yet written. */
struct reader {
    struct preprocessor *preprocessor;
    const char *at, *end, *line_start;
    int line;
    const char *pending;
    struct wml_position pending_position;
    const struct wml_frame *frame;
    const char *domain;
    const struct argument *arguments;
    size_t argument_count;
    bool skipping;
};

enum stop { STOP_END, STOP_ELSE, STOP_ENDIF, STOP_CLOSED, STOP_NONE };
enum context { IN_TEXT, IN_CONDITIONAL, IN_QUOTES, IN_PARENTHESES, IN_WORD };

static inline struct wml_position reader_position(const struct reader *reader)
{
    return (struct wml_position){ reader->frame, reader->line,
                                  (int)(reader->at - reader->line_start) + 1 };
}

/* expand.c */
struct reader reader_open(struct preprocessor *preprocessor, struct slice text, int line,
                          const struct wml_frame *frame, const char *domain);
/* Moves on to `to`, counting lines. */
void reader_advance(struct reader *reader, const char *to);
/* Writes the pending text; reader_resume then starts afresh at the cursor. */
void reader_flush(struct reader *reader);
void reader_resume(struct reader *reader);
enum stop expand(struct reader *reader, enum context context);
/* Appends text that stands for what is written at `position`. */
void output_add(struct preprocessor *preprocessor, struct slice text, struct wml_position position,
                const char *domain);
/* Counts work against the limits. False, with the fault recorded, once past one. */
bool preprocessor_spend(struct preprocessor *preprocessor, size_t bytes, struct wml_position at);

/* call.c: at a `{`. */
void expand_call(struct reader *reader);

/* directive.c: at a `#`. Returns STOP_NONE unless it is #else or #endif. */
enum stop read_directive(struct reader *reader, bool between_arguments);

/* preprocess.c */
struct macro *macro_find(const struct preprocessor *preprocessor, struct slice name);
void macro_set(struct preprocessor *preprocessor, struct slice name, struct macro *macro);
/* False if there is nothing at `path`. */
bool include_path(struct preprocessor *preprocessor, const char *path, struct wml_position from,
                  const char *domain);
