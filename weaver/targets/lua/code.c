#include "weaver/targets/lua/code.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

PRINTF_LIKE(2, 0) static void add_line(LuaCode *code, const char *format, va_list arguments) {
    Text text = {0};
    text_vprintf(&text, format, arguments);
    LIST_PUSH(code->arena, &code->lines, (LuaLine){code_keep(code->arena, &text), code->depth});
}

void lua_code_line(LuaCode *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_line(code, format, arguments);
    va_end(arguments);
}

void lua_code_open(LuaCode *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_line(code, format, arguments);
    va_end(arguments);
    code->depth++;
}

void lua_code_else(LuaCode *code) {
    code->depth--;
    lua_code_open(code, "else");
}

void lua_code_end(LuaCode *code) {
    code->depth--;
    lua_code_line(code, "end");
}

void lua_code_append(LuaCode *code, const LuaCode *more) {
    for (size_t i = 0; i < more->lines.count; i++) {
        LuaLine line = more->lines.items[i];
        LIST_PUSH(code->arena, &code->lines, (LuaLine){line.text, code->depth + line.depth});
    }
}

const char *lua_code_readable(const LuaCode *code, const char *margin) {
    Text text = {0};
    for (size_t i = 0; i < code->lines.count; i++)
        text_printf(&text, "%s%*s%s\n", margin, 2 * code->lines.items[i].depth, "",
                    code->lines.items[i].text);
    return code_keep(code->arena, &text);
}

const char *lua_code_flat(const LuaCode *code) {
    Text text = {0};
    for (size_t i = 0; i < code->lines.count; i++)
        text_printf(&text, " %s", code->lines.items[i].text);
    text_add_char(&text, ' ');
    return code_keep(code->arena, &text);
}

static bool is_plain(char c) { return c >= ' ' && c <= '~'; }

const char *lua_quote(Arena *arena, const char *text) {
    Text out = {0};
    text_add_char(&out, '"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\') text_add_char(&out, '\\');
        if (is_plain(*text))
            text_add_char(&out, *text);
        else
            text_printf(&out, "\\%03d", (unsigned char)*text);
    }
    text_add_char(&out, '"');
    return code_keep(arena, &out);
}

const char *lua_key(Arena *arena, const char *name) {
    static const char keywords[] = " and break do else elseif end false for function goto if in "
                                   "local nil not or repeat return then true until while ";
    bool is_name = name[0] && !isdigit((unsigned char)name[0]) &&
                   !strstr(keywords, arena_printf(arena, " %s ", name));
    for (const char *at = name; *at; at++) is_name &= isalnum((unsigned char)*at) || *at == '_';
    return is_name ? arena_printf(arena, ".%s", name)
                   : arena_printf(arena, "[%s]", lua_quote(arena, name));
}

const char *lua_comment(Arena *arena, const char *text) {
    char *safe = arena_strdup(arena, text);
    for (char *at = safe; *at; at++)
        if (!is_plain(*at) || *at == ']') *at = '?';
    return arena_printf(arena, "--[[ %s ]]", safe);
}

/* Lua has no negative literals, and reads 2 to the 63 as a float. */
const char *lua_int(Arena *arena, long long value) {
    if (value == LLONG_MIN) return "(-9223372036854775807 - 1)";
    return arena_printf(arena, value < 0 ? "(%lld)" : "%lld", value);
}

const char *lua_float(Arena *arena, double value) {
    const char *text = code_float(arena, value);
    return text[0] == '-' ? arena_printf(arena, "(%s)", text) : text;
}
