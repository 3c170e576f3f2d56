#include "wmltool/report.h"

#include "proto/base/files.h"
#include "proto/base/utf8.h"
#include "proto/wml/parse.h"

#include <stdio.h>

enum { MAX_SOURCE_BYTES = 128 << 20, MAX_SHOWN_BYTES = 200 };

struct source_lines {
    struct text text;
    struct VEC(struct slice) lines;
};

bool report_covers_file(const struct report *report, struct wml_position position)
{
    const char *file = position.frame ? wml_frame_file(position.frame) : "";
    return string_starts_with(file, report->path) && strchr("/", file[strlen(report->path)]);
}

struct wml_position report_own_place(const struct report *report, struct wml_position position)
{
    while (position.frame && !report_covers_file(report, position))
        position = wml_frame_call(position.frame);
    return position;
}

static struct slice source_line(struct report *report, const char *file, int line)
{
    struct source_lines *source = table_get(&report->sources, file);
    if (!source) {
        struct error ignored;
        table_put(&report->sources, file, source = xcalloc(1, sizeof *source));
        file_read(file, MAX_SOURCE_BYTES, &source->text, &ignored);
        for (const char *at = wml_without_bom(text_slice(&source->text)).start; at;
             at = strchr(at, '\n') ? strchr(at, '\n') + 1 : NULL)
            vec_push(&source->lines, (struct slice){ at, strcspn(at, "\r\n") });
    }
    return line >= 1 && (size_t)line <= source->lines.count ? source->lines.items[line - 1]
                                                            : slice_of("");
}

/* Control characters and bytes that are not UTF-8 become question marks. */
static void print_text(struct slice text, bool as_json)
{
    for (size_t i = 0, valid = 0; i < text.length; i++) {
        valid = i < valid
                    ? valid
                    : i + utf8_valid_length((struct slice){ text.start + i, text.length - i });
        unsigned char c = (unsigned char)text.start[i];
        if (as_json && (c == '"' || c == '\\' || c == '\t' || c == '\n'))
            printf("\\%c", c == '\t' ? 't' : c == '\n' ? 'n' : c);
        else
            putchar(i < valid && (c >= ' ' || c == '\t') ? c : '?');
    }
}

static void print_place(struct wml_position at, bool as_json)
{
    fputs(as_json ? "\"file\": \"" : "", stdout);
    print_text(slice_of(at.frame ? wml_frame_file(at.frame) : "hexmarch"), as_json);
    printf(as_json ? "\", \"line\": %d, \"column\": %d" : ":%d:%d", at.line, at.column);
}

static void print_chain(struct wml_position at, bool as_json)
{
    for (bool first = true; at.frame && wml_frame_macro(at.frame); first = false) {
        fputs(!as_json ? "    in the macro "
              : first  ? "{\"macro\": \""
                       : ", {\"macro\": \"",
              stdout);
        print_text(slice_of(wml_frame_macro(at.frame)), as_json);
        fputs(as_json ? "\", " : ", called at ", stdout);
        print_place(at = wml_frame_call(at.frame), as_json);
        putchar(as_json ? '}' : '\n');
    }
}

static void print_json(struct wml_position at, bool is_warning, const char *message,
                       struct slice line)
{
    print_place(at, true);
    printf(", \"severity\": \"%s\", \"message\": \"", is_warning ? "warning" : "error");
    print_text(slice_of(message), true);
    fputs("\", \"source\": \"", stdout);
    print_text(line, true);
    fputs("\", \"macros\": [", stdout);
    print_chain(at, true);
    fputs("]}", stdout);
}

static void print_plain(struct wml_position at, bool is_warning, const char *message,
                        struct slice line)
{
    print_place(at, false);
    fputs(is_warning ? ": warning: " : ": ", stdout);
    print_text(slice_of(message), false);
    fputs("\n    ", stdout);
    print_text(line, false);
    fputs("\n    ", stdout);
    for (size_t i = 0; i < line.length && (int)i + 1 < at.column; i++)
        if ((line.start[i] & 0xc0) != 0x80)
            putchar(line.start[i] == '\t' ? '\t' : ' ');
    puts("^");
    print_chain(at, false);
}

void report_add(struct report *report, struct wml_position position, bool is_warning,
                const char *format, ...)
{
    struct text message = { 0 };
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    const char *file = position.frame ? wml_frame_file(position.frame) : "";
    char *key = xprintf("%s:%d:%d:%s", file, position.line, position.column, text_string(&message));
    if (!table_get(&report->told, key)) {
        struct slice line = source_line(report, file, position.line);
        line.length = line.length < MAX_SHOWN_BYTES ? line.length : MAX_SHOWN_BYTES;
        if (report->as_json)
            fputs(report->told.count ? ",\n{" : "[\n{", stdout);
        (report->as_json ? print_json : print_plain)(position, is_warning, text_string(&message),
                                                     line);
        report->errors += !is_warning;
        table_put(&report->told, key, report);
    }
    free(key);
    text_free(&message);
}

void report_finish(struct report *report)
{
    if (report->as_json)
        puts(report->told.count ? "\n]" : "[]");
    vec_each (entry, &report->sources) {
        struct source_lines *source = entry->value;
        text_free(&source->text);
        vec_free(&source->lines);
        free(source);
    }
    table_free(&report->sources);
    table_free(&report->told);
}
