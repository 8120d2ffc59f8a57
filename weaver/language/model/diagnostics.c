#include "weaver/language/model/diagnostics.h"

#include <string.h>

/* A longer line is shown from a little before the caret. */
enum { SHOWN_WIDTH = 160, SHOWN_BEFORE = 60 };

static const char *format_message(Arena *arena, const char *format, va_list arguments)
    PRINTF_LIKE(2, 0);
static const char *format_message(Arena *arena, const char *format, va_list arguments) {
    char message[sizeof(Error)];
    vsnprintf(message, sizeof message, format, arguments);
    return arena_strdup(arena, message);
}

static bool same_text(const char *a, const char *b) { return a && b ? !strcmp(a, b) : a == b; }

static const char *keep_context(Diagnostics *diagnostics) {
    return diagnostics->context ? arena_strdup(diagnostics->arena, diagnostics->context) : NULL;
}

void diagnose_list(Diagnostics *diagnostics, Severity severity, Span span, const char *format,
                   va_list arguments) {
    if (diagnostics->lenient) severity = SEVERITY_WARNING;
    ++*(severity == SEVERITY_ERROR ? &diagnostics->errors : &diagnostics->warnings);
    const char *message = format_message(diagnostics->arena, format, arguments);
    diagnostics->noting = false;

    size_t alike = 0;
    for (size_t i = 0; i < diagnostics->list.count; i++) {
        Diagnostic *old = &diagnostics->list.items[i];
        if (old->severity != severity) continue;
        alike++;
        if (old->span.source != span.source || old->span.offset != span.offset ||
            !same_text(old->message, message))
            continue;
        if (old->context && !same_text(old->last_context, diagnostics->context)) {
            old->repeats++;
            old->last_context = keep_context(diagnostics);
        }
        return;
    }
    /* Each severity has its own allowance, so that warnings never crowd out an error. */
    if (alike == DIAGNOSTICS_MAX) {
        diagnostics->left_out++;
        return;
    }
    const char *context = keep_context(diagnostics);
    LIST_PUSH(diagnostics->arena, &diagnostics->list,
              (Diagnostic){severity, span, message, context, .last_context = context});
    diagnostics->noting = true;
}

bool diagnose_error(Diagnostics *diagnostics, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnose_list(diagnostics, SEVERITY_ERROR, span, format, arguments);
    va_end(arguments);
    return false;
}

void diagnose_warning(Diagnostics *diagnostics, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnose_list(diagnostics, SEVERITY_WARNING, span, format, arguments);
    va_end(arguments);
}

void diagnose_note(Diagnostics *diagnostics, const char *format, ...) {
    if (!diagnostics->noting) return;
    va_list arguments;
    va_start(arguments, format);
    const char *note = format_message(diagnostics->arena, format, arguments);
    va_end(arguments);
    Diagnostic *last = &diagnostics->list.items[diagnostics->list.count - 1];
    LIST_PUSH(diagnostics->arena, &last->notes, note);
}

const char *diagnose_hint(Diagnostics *diagnostics, const char *name) {
    return name ? arena_printf(diagnostics->arena, "; did you mean '%s'?", name) : "";
}

/* Adds one character for each in the bytes, unless `out` is NULL, and returns how many. */
static size_t add_shown(Text *out, const char *at, const char *end) {
    size_t count = 0;
    for (; at < end; count++) {
        unsigned char first = (unsigned char)*at;
        size_t size = first < 0xc0 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
        bool valid = size <= (size_t)(end - at) && utf8_valid_length(at, size) == size;
        bool control =
            first < ' ' || first == 0x7f || (valid && first == 0xc2 && (unsigned char)at[1] < 0xa0);
        if (out && valid && !control)
            text_add_bytes(out, at, size);
        else if (out)
            text_add_char(out, first == '\t' ? ' ' : '?');
        at += valid ? size : 1;
    }
    return count;
}

static void add_string(Text *out, const char *string) {
    add_shown(out, string, string + strlen(string));
}

static bool ends_line(char c) { return c == '\n' || c == '\r'; }

static const char *line_start(Span span) {
    const char *text = span.source->text, *start = text + span.offset;
    while (start > text && !ends_line(start[-1])) start--;
    return start == text && span.offset >= 3 && !memcmp(text, "\xef\xbb\xbf", 3) ? text + 3 : start;
}

static void print_excerpt(Text *out, Span span) {
    const char *at = span.source->text + span.offset, *start = line_start(span), *end = at;
    if (at - start > SHOWN_WIDTH - SHOWN_BEFORE) start = at - SHOWN_BEFORE;
    const char *last = span.source->text + span.source->length;
    while (end < last && end - start < SHOWN_WIDTH && !ends_line(*end)) end++;

    text_printf(out, "%5u | ", span.line);
    add_shown(out, start, end);
    text_printf(out, "\n      | %*s^", (int)add_shown(NULL, start, at), "");
    size_t width = add_shown(NULL, at, span.length < end - at ? at + span.length : end);
    while (width-- > 1) text_add_char(out, '~');
    text_add_char(out, '\n');
}

static void print_one(Text *out, const Diagnostic *diagnostic) {
    Span span = diagnostic->span;
    add_string(out, span.source ? span.source->path : "gamespect");
    if (span.source)
        text_printf(out, ":%u:%zu", span.line,
                    add_shown(NULL, line_start(span), span.source->text + span.offset) + 1);
    text_add(out, diagnostic->severity == SEVERITY_ERROR ? ": error: " : ": warning: ");
    add_string(out, diagnostic->message);
    text_add_char(out, '\n');
    if (span.source) print_excerpt(out, span);
    if (diagnostic->context) {
        text_add(out, "note: in ");
        add_string(out, diagnostic->context);
        if (diagnostic->repeats) text_printf(out, " and %zu more", diagnostic->repeats);
        text_add_char(out, '\n');
    }
    for (size_t i = 0; i < diagnostic->notes.count; i++) {
        text_add(out, "note: ");
        add_string(out, diagnostic->notes.items[i]);
        text_add_char(out, '\n');
    }
}

void diagnostics_print(const Diagnostics *diagnostics, Text *out) {
    for (size_t i = 0; i < diagnostics->list.count; i++)
        print_one(out, &diagnostics->list.items[i]);
    if (diagnostics->left_out)
        text_printf(out, "note: %zu more messages are not shown\n", diagnostics->left_out);
}

void diagnostics_flush(Diagnostics *diagnostics, FILE *stream) {
    Text text = {0};
    diagnostics_print(diagnostics, &text);
    fputs(text_string(&text), stream);
    text_free(&text);
    diagnostics->list.count = diagnostics->left_out = 0;
    diagnostics->noting = false;
}
