/* wmltool/loading.h: the checked files, loaded with the core for one set of defines. */
#pragma once
#include "proto/wml/content.h"
#include "wmltool/report.h"

struct loading {
    struct report *report;
    struct arena *arena;
    struct content *content; /* the core, and the checked files after it */
    struct table keys;       /* where each key of the checked files was written */
    const char *defines;
};

/* Reports what the preprocessor and the parser find. */
void loading_run(struct loading *loading, struct report *report, const struct folders *folders,
                 const char *defines);
void loading_free(struct loading *loading);
struct wml_position loading_key_position(const struct loading *loading, const struct wml *node,
                                         const char *key);

/* references.c: unit types, terrains, images, maps and scenarios that do not exist. */
void check_references(const struct loading *loading);
