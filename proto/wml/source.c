#include "proto/wml/source.h"

#include "proto/base/log.h"
#include "proto/wml/node.h"

#include <stdio.h>

enum { MAX_FAULTS = 5000, MAX_CHAIN_LINES = 12 };

static intptr_t link_to(const struct wml_frame *frame, const void *target)
{
    return target ? (intptr_t)((uintptr_t)target - (uintptr_t)frame) : 0;
}

static const void *follow(const struct wml_frame *frame, intptr_t link)
{
    return link ? (const void *)((uintptr_t)frame + (uintptr_t)link) : NULL;
}

struct wml_frame *wml_frame_new(struct arena *arena, const char *file, const char *macro,
                                struct wml_position call)
{
    struct wml_frame *frame = arena_alloc(arena, sizeof *frame);
    *frame = (struct wml_frame){ link_to(frame, file), link_to(frame, macro),
                                 link_to(frame, call.frame), call.line, call.column };
    return frame;
}

const char *wml_frame_file(const struct wml_frame *frame)
{
    return follow(frame, frame->file);
}

const char *wml_frame_macro(const struct wml_frame *frame)
{
    return follow(frame, frame->macro);
}

struct wml_position wml_frame_call(const struct wml_frame *frame)
{
    return (struct wml_position){ follow(frame, frame->caller), (int)frame->call_line,
                                  (int)frame->call_column };
}

struct wml_position wml_position_of(const struct wml *node)
{
    if (!node || !node->frame)
        return (struct wml_position){ 0 };
    return (struct wml_position){ node_follow(node, node->frame), (int)node->line, node->column };
}

static void add_place(struct wml_position at, struct text *out)
{
    text_printf(out, "%s:%d:%d", wml_frame_file(at.frame), at.line, at.column);
}

void wml_add_chain(struct wml_position position, struct text *out)
{
    for (int lines = 0; position.frame && lines < MAX_CHAIN_LINES; lines++) {
        const char *macro = wml_frame_macro(position.frame);
        position = wml_frame_call(position.frame);
        if (!position.frame)
            return;
        if (macro)
            text_printf(out, "\n    in the macro %s, called at ", macro);
        else
            text_add(out, "\n    included from ");
        add_place(position, out);
    }
}

bool wml_add_position(const struct wml *node, struct text *out)
{
    struct wml_position position = wml_position_of(node);
    if (position.frame)
        add_place(position, out);
    return position.frame;
}

void wml_fault_describe(const struct wml_fault *fault, struct error *err)
{
    struct text text = { 0 };
    if (fault->position.frame)
        add_place(fault->position, &text);
    text_add_item(&text, ": ", fault->message);
    wml_add_chain(fault->position, &text);
    error_format(err, "%s", text_string(&text));
    text_free(&text);
}

void wml_format_error(struct error *err, const struct wml *node, const char *format, ...)
{
    struct error message;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message.text, sizeof message.text, format, arguments);
    va_end(arguments);
    wml_fault_describe(&(struct wml_fault){ wml_position_of(node), message.text }, err);
}

void wml_faults_add(struct wml_faults *faults, struct wml_position position, bool is_warning,
                    const char *format, ...)
{
    if (faults->fatal || (is_warning && faults->count >= MAX_FAULTS))
        return;
    struct text message = { 0 };
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    vec_push(faults, (struct wml_fault){ position, text_take(&message), is_warning });
    faults->errors += !is_warning;
    faults->fatal = faults->errors >= (faults->keep_going ? MAX_FAULTS : 1);
}

bool wml_faults_settle(struct wml_faults *faults, struct error *err)
{
    bool clean = true;
    vec_each (fault, faults) {
        struct error warning;
        if (fault->is_warning) {
            wml_fault_describe(fault, &warning);
            log_warning("%s", warning.text);
        } else if (clean) {
            wml_fault_describe(fault, err);
            clean = false;
        }
    }
    wml_faults_free(faults);
    return clean;
}

void wml_faults_free(struct wml_faults *faults)
{
    vec_each (fault, faults)
        free(fault->message);
    free(faults->items);
    *faults = (struct wml_faults){ .keep_going = faults->keep_going };
}

void wml_source_free(struct wml_source *source)
{
    text_free(&source->text);
    vec_free(&source->spans);
}
