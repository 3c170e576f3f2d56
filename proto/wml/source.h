/* proto/wml/source.h: where text came from, and the mistakes found in it. */
#pragma once
#include "proto/base/vec.h"
#include "proto/wml/tree.h"

/* One inclusion of a file or one call of a macro. Links are offsets from the frame itself, so that
 * frames can be mapped from the cache; read them with the functions below. */
struct wml_frame {
    intptr_t file, macro, caller;
    uint32_t call_line, call_column;
    size_t packed_at; /* the packer's note */
};

struct wml_position {
    const struct wml_frame *frame; /* NULL for nowhere */
    int line, column;
};

/* `file` and `macro` (NULL for an inclusion) must last as long as the frame. */
struct wml_frame *wml_frame_new(struct arena *arena, const char *file, const char *macro,
                                struct wml_position call);
const char *wml_frame_file(const struct wml_frame *frame);
const char *wml_frame_macro(const struct wml_frame *frame);
struct wml_position wml_frame_call(const struct wml_frame *frame);

struct wml_position wml_position_of(const struct wml *node);
/* Appends a line for each macro call and inclusion that led to the position. */
void wml_add_chain(struct wml_position position, struct text *out);

struct wml_fault {
    struct wml_position position;
    char *message;
    bool is_warning;
};

struct wml_faults {
    struct wml_fault *items;
    size_t count, capacity;
    size_t errors;
    bool keep_going; /* recover after an error, to find the rest */
    bool fatal;
};

void wml_faults_add(struct wml_faults *faults, struct wml_position position, bool is_warning,
                    const char *format, ...) PRINTF_LIKE(4, 5);
#define wml_fault(faults, position, ...) wml_faults_add(faults, position, false, __VA_ARGS__)
#define wml_warn(faults, position, ...) wml_faults_add(faults, position, true, __VA_ARGS__)
void wml_fault_describe(const struct wml_fault *fault, struct error *err);
/* Logs the warnings, puts the first error in `err`, and frees the list. True without errors. */
bool wml_faults_settle(struct wml_faults *faults, struct error *err);
void wml_faults_free(struct wml_faults *faults);

/* Preprocessed text. Each span is a stretch that was contiguous in one file. */
struct wml_span {
    const struct wml_frame *frame;
    const char *domain;
    uint32_t start, line, column;
};
struct wml_source {
    struct text text;
    struct VEC(struct wml_span) spans;
};
void wml_source_free(struct wml_source *source);

/* Told where each attribute was written, for tools that point at keys. */
struct wml_key_observer {
    void (*seen)(void *context, const struct wml *node, struct slice key, struct wml_position at);
    void *context;
};
/* The tree so far, even after an error. `observer` may be NULL. */
struct wml *wml_parse_source(const struct wml_source *source, struct wml_faults *faults,
                             const struct wml_key_observer *observer) RETURNS_NONNULL;
