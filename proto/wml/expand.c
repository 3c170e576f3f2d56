/* The preprocessor's scanner: copies text through, and hands `{` and `#` on. */
#include "proto/wml/expander.h"

enum { IN_ANY = 1, ENDS_PARENTHESES = 2, ENDS_WORD = 4 };
static const unsigned char stops[256] = {
    ['\0'] = IN_ANY,    ['\n'] = IN_ANY,   ['"'] = IN_ANY,    ['#'] = IN_ANY,
    ['<'] = IN_ANY,     ['{'] = IN_ANY,    [' '] = ENDS_WORD, ['\t'] = ENDS_WORD,
    ['\r'] = ENDS_WORD, ['('] = ENDS_WORD, ['}'] = ENDS_WORD, [')'] = ENDS_PARENTHESES,
};

struct reader reader_open(struct preprocessor *preprocessor, struct slice text, int line,
                          const struct wml_frame *frame, const char *domain)
{
    struct reader reader = { .preprocessor = preprocessor,
                             .at = text.start,
                             .end = text.start + text.length,
                             .line_start = text.start,
                             .line = line,
                             .frame = frame,
                             .domain = domain };
    reader_resume(&reader);
    return reader;
}

void reader_advance(struct reader *reader, const char *to)
{
    for (const char *newline; (newline = memchr(reader->at, '\n', (size_t)(to - reader->at)));) {
        reader->line++;
        reader->line_start = reader->at = newline + 1;
    }
    reader->at = to;
}

bool preprocessor_spend(struct preprocessor *preprocessor, size_t bytes, struct wml_position at)
{
    struct wml_faults *faults = preprocessor->faults;
    preprocessor->written += bytes;
    if (preprocessor->written > WML_MAX_EXPANDED)
        wml_fault(faults, at, "this expands to more than the limit of %d MB",
                  WML_MAX_EXPANDED >> 20);
    else if (preprocessor->expansions > WML_MAX_EXPANSIONS)
        wml_fault(faults, at, "more than the limit of %d macro calls", WML_MAX_EXPANSIONS);
    else if (preprocessor->depth > WML_MAX_NESTING)
        wml_fault(faults, at, "macros and files nest more than %d deep: does one include itself?",
                  WML_MAX_NESTING);
    else
        return !faults->fatal;
    faults->fatal = true;
    return false;
}

void output_add(struct preprocessor *preprocessor, struct slice text, struct wml_position position,
                const char *domain)
{
    struct wml_source *out = preprocessor->out;
    if (!preprocessor_spend(preprocessor, text.length + sizeof(struct wml_span), position))
        return;
    vec_push(&out->spans, (struct wml_span){ position.frame, domain, (uint32_t)out->text.length,
                                             position.line, position.column });
    text_add_bytes(&out->text, text.start, text.length);
}

void reader_flush(struct reader *reader)
{
    if (reader->at > reader->pending && !reader->skipping)
        output_add(reader->preprocessor,
                   (struct slice){ reader->pending, (size_t)(reader->at - reader->pending) },
                   reader->pending_position, reader->domain);
    reader->pending = reader->at;
}

void reader_resume(struct reader *reader)
{
    reader->pending = reader->at;
    reader->pending_position = reader_position(reader);
}

static void copy_raw(struct reader *reader)
{
    const char *close = memmem(reader->at + 2, (size_t)(reader->end - reader->at - 2), ">>", 2);
    if (!close)
        wml_fault(reader->preprocessor->faults, reader_position(reader),
                  "this << has no closing >>");
    reader_advance(reader, close ? close + 2 : reader->end);
}

static void copy_quoted(struct reader *reader)
{
    struct preprocessor *preprocessor = reader->preprocessor;
    struct wml_position opening = reader_position(reader);
    if (preprocessor->quoted)
        wml_fault(preprocessor->faults, opening,
                  "a quotation mark inside a macro that is itself used between quotation marks");
    bool was_quoted = preprocessor->quoted;
    preprocessor->quoted = true;
    reader->at++;
    if (expand(reader, IN_QUOTES) != STOP_CLOSED)
        wml_fault(preprocessor->faults, opening, "this quotation mark is never closed");
    preprocessor->quoted = was_quoted;
}

static enum stop take_directive(struct reader *reader, enum context context)
{
    struct wml_position at = reader_position(reader);
    reader_flush(reader);
    struct wml_source *out = reader->preprocessor->out;
    size_t length = out->text.length, spans = out->spans.count;
    bool is_conditional = string_starts_with(reader->at, "#if");
    enum stop stop = read_directive(reader, context == IN_WORD);
    if (is_conditional && context == IN_PARENTHESES && out->text.length > length) {
        text_truncate(&out->text, length);
        out->spans.count = spans;
        if (reader->preprocessor->faults->keep_going)
            wml_warn(reader->preprocessor->faults, at,
                     "as in Wesnoth, what a conditional holds is dropped inside a macro's "
                     "argument: move it into a macro of its own");
    }
    reader_resume(reader);
    if (stop == STOP_NONE || stop == STOP_CLOSED || context == IN_CONDITIONAL)
        return stop;
    wml_fault(reader->preprocessor->faults, at, "#%s without #ifdef, #ifhave or #ifver",
              stop == STOP_ELSE ? "else" : "endif");
    return STOP_NONE;
}

static enum stop take_special(struct reader *reader, enum context context)
{
    switch (*reader->at) {
    case '\n':
        if (context == IN_WORD)
            return STOP_CLOSED;
        reader->line++;
        reader->line_start = ++reader->at;
        return STOP_NONE;
    case '"':
        if (context == IN_QUOTES) {
            reader->at++;
            return STOP_CLOSED;
        }
        copy_quoted(reader);
        return STOP_NONE;
    case '<':
        if (reader->at + 1 < reader->end && reader->at[1] == '<')
            copy_raw(reader);
        else
            reader->at++;
        return STOP_NONE;
    case '{':
        reader_flush(reader);
        expand_call(reader);
        reader_resume(reader);
        return STOP_NONE;
    case '#':
        if (!reader->preprocessor->quoted)
            return take_directive(reader, context);
        reader->at++;
        return STOP_NONE;
    default:
        return STOP_CLOSED;
    }
}

enum stop expand(struct reader *reader, enum context context)
{
    struct preprocessor *preprocessor = reader->preprocessor;
    unsigned mask = IN_ANY | (context == IN_WORD          ? ENDS_WORD
                              : context == IN_PARENTHESES ? ENDS_PARENTHESES
                                                          : 0);
    enum stop stop = STOP_NONE;
    if (++preprocessor->depth > WML_MAX_NESTING)
        preprocessor_spend(preprocessor, 0, reader_position(reader));
    while (stop == STOP_NONE) {
        const char *at = reader->at; /* all text ends at a `#` or a terminator */
        while (!(stops[(unsigned char)*at] & mask))
            at++;
        reader->at = at < reader->end ? at : reader->end;
        stop = at >= reader->end || preprocessor->faults->fatal ? STOP_END
                                                                : take_special(reader, context);
    }
    preprocessor->depth--;
    if (context != IN_QUOTES)
        reader_flush(reader);
    return stop;
}
