/* wmltool/report.h: the mistakes that a check has found, each told once. */
#pragma once
#include "proto/base/table.h"
#include "proto/wml/source.h"

struct report {
    const char *path; /* what is being checked: a file, or a folder */
    bool as_json;
    size_t errors;
    struct table told, sources;
};

bool report_covers_file(const struct report *report, struct wml_position position);
/* The innermost place in the chain that is in the checked files; its frame is NULL if none is. */
struct wml_position report_own_place(const struct report *report, struct wml_position position);
void report_add(struct report *report, struct wml_position position, bool is_warning,
                const char *format, ...) PRINTF_LIKE(4, 5);
void report_finish(struct report *report);
