#include "weaver/print/code.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"

enum { INDENT = 4, LITERAL_WIDTH = 92 };

const char *code_keep(Arena *arena, Text *text) {
    if (text->failed) abort();
    const char *kept = arena_copy(arena, text_string(text), text->length);
    text_free(text);
    return kept;
}

const char *code_float(Arena *arena, double value) {
    char digits[NUMBER_TEXT_SIZE];
    number_format(value, digits);
    return arena_printf(arena, "%s%s", digits, strpbrk(digits, ".e") ? "" : ".0");
}

const char *code_list(Arena *arena, const char *list, const char *item) {
    return list[0] ? arena_printf(arena, "%s, %s", list, item) : item;
}

void c_code_add(CCode *code, const char *text) { LIST_PUSH(code->arena, &code->pieces, text); }

void c_code_line(CCode *code, const char *format, ...) {
    if (format[0] == '}') code->depth--;
    Text line = {0};
    text_printf(&line, "%*s", format[0] == '#' ? 0 : code->depth * INDENT, "");
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&line, format, arguments);
    va_end(arguments);
    text_add_char(&line, '\n');
    c_code_add(code, code_keep(code->arena, &line));
    if (format[strlen(format) - 1] == '{') code->depth++;
}

void c_code_origin(CCode *code, unsigned line, const char *file) {
    c_code_line(code, "#line %u %s", line, c_quote(code->arena, file));
}

const char *c_code_finish(const CCode *code) {
    Text whole = {0};
    for (size_t i = 0; i < code->pieces.count; i++) text_add(&whole, code->pieces.items[i]);
    return code_keep(code->arena, &whole);
}

static void add_escaped(Text *out, unsigned char byte, bool after_question_mark) {
    if (byte == '"' || byte == '\\' || (byte == '?' && after_question_mark))
        text_printf(out, "\\%c", byte);
    else if (byte == '\n')
        text_add(out, "\\n");
    else if (byte < ' ' || byte > '~')
        text_printf(out, "\\%03o", byte);
    else
        text_add_char(out, (char)byte);
}

const char *c_quote_long(Arena *arena, const char *text, const char *between) {
    Text out = {0};
    size_t line_start = 0;
    text_add_char(&out, '"');
    for (const char *at = text; *at; at++) {
        if (between && out.length - line_start >= LITERAL_WIDTH) {
            text_printf(&out, "\"%s\"", between);
            line_start = out.length;
        }
        add_escaped(&out, (unsigned char)*at, at > text && at[-1] == '?');
    }
    text_add_char(&out, '"');
    return code_keep(arena, &out);
}

const char *c_quote(Arena *arena, const char *text) { return c_quote_long(arena, text, NULL); }

const char *c_comment(Arena *arena, const char *text) {
    char *plain = arena_strdup(arena, text);
    for (char *at = plain; *at; at++)
        if (!isalnum((unsigned char)*at) && !strchr(" ._-+/:,()", *at)) *at = '_';
    return plain;
}

const char *c_float(Arena *arena, double value) {
    /* -ffast-math may take one zero for the other. */
    if (value == 0 && signbit(value)) return "gs_float_negate(0.0)";
    const char *text = code_float(arena, value);
    /* -fsingle-precision-constant narrows every literal that has no L. */
    if (fabs(value) <= FLT_MAX && (double)(float)value == value) return text;
    if ((double)strtold(text, NULL) == value) return arena_printf(arena, "(double)%sL", text);
    return arena_printf(arena, "(double)%.21eL", value);
}

const char *c_without_directives(Arena *arena, const char *text) {
    char *plain = arena_strdup(arena, text), *end = plain;
    for (const char *line = text; *line;) {
        size_t length = strcspn(line, "\n") + 1;
        if (line[0] != '#') end = mempcpy(end, line, length);
        line += length;
    }
    *end = '\0';
    return plain;
}
