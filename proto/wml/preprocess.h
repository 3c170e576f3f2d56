/* proto/wml/preprocess.h: macros, inclusions and conditionals. */
#pragma once
#include "proto/base/table.h"
#include "proto/wml/content.h"
#include "proto/wml/source.h"

enum {
    WML_MAX_NESTING = 200,         /* macro calls, inclusions and conditionals within each other */
    WML_MAX_EXPANDED = 512 << 20,  /* bytes written, macro arguments included */
    WML_MAX_EXPANSIONS = 20000000, /* macro calls and inclusions */
};
#define WML_LANGUAGE_VERSION "1.16.9"

struct preprocessor;

/* Positions point into `arena`, which therefore has to outlive the trees made from its output. */
struct preprocessor *preprocessor_new(const struct folders *folders, struct arena *arena,
                                      struct wml_faults *faults);
void preprocessor_free(struct preprocessor *preprocessor);
/* Defines each of the comma-separated names as empty. */
void preprocessor_define(struct preprocessor *preprocessor, const char *names);

/* These append to `out`. Macros stay defined from one call to the next. */
void preprocess_path(struct preprocessor *preprocessor, const char *path, struct wml_source *out);
void preprocess_text(struct preprocessor *preprocessor, struct slice text, const char *name,
                     struct wml_source *out);

/* Rolling back undoes every #define and #undef since the mark, to keep add-ons apart. */
size_t preprocessor_mark(const struct preprocessor *preprocessor);
void preprocessor_roll_back(struct preprocessor *preprocessor, size_t mark);
/* Each path that was looked at, with its struct file_stamp. */
const struct table *preprocessor_stamps(const struct preprocessor *preprocessor);
