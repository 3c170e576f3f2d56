#include "proto/base/log.h"

#include "proto/base/strings.h"
#include "proto/base/text.h"

#include <errno.h>
#include <stdio.h>

static const char *const level_names[] = { "error", "warning", "info", "debug" };

bool log_enabled(enum log_level level)
{
    const char *wanted = getenv("HEXMARCH_LOG");
    return (int)level <=
           string_index(wanted ? wanted : "", level_names, COUNT_OF(level_names), LOG_WARNING);
}

void log_write(enum log_level level, const char *format, ...)
{
    if (!log_enabled(level))
        return;
    struct text message = { 0 }, entry = { 0 };
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);

    text_printf(&entry, "%s: %s: ", program_invocation_short_name, level_names[level]);
    for (const char *at = text_string(&message); *at; at++) {
        if (*at == '\n')
            text_add(&entry, "\n  ");
        else if (((unsigned char)*at < ' ' && *at != '\t') || *at == 0x7f)
            text_printf(&entry, "\\x%02x", *at);
        else
            text_add_char(&entry, *at);
    }
    text_add_char(&entry, '\n');
    fputs(entry.data, stderr); /* one write, so that the processes' entries do not mingle */
    text_free(&message);
    text_free(&entry);
}
