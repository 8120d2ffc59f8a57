#include "weaver/targets/lua/syntax.h"

#include "weaver/print/edits.h"
#include <ctype.h>
#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

size_t lua_syntax_start(const char *bytes, size_t length) {
    size_t at = edits_first_offset(bytes, length);
    if (at == length || bytes[at] != '#') return at;
    const char *end = memchr(bytes, '\n', length);
    return end ? (size_t)(end - bytes) + 1 : length;
}

static bool is_word(char c) { return isalnum((unsigned char)c) || c == '_'; }

/* LuaJIT has 1LL, 1ULL, 1i and 0b1, and takes `goto` for a name. Strings are changed too, to no
 * harm. */
static void make_word_plain(char *word, size_t length) {
    char *end = word + length;
    if (length == 4 && memcmp(word, "goto", 4) == 0 && !is_word(end[strspn(end, " \t\r\n")]))
        word[3] = '_';
    if (!isdigit((unsigned char)word[0])) return;
    if (strncasecmp(word, "0b", 2) == 0) word[1] = '0';
    while (strchr("uUlLiI", end[-1])) *--end = '0';
}

const char *lua_syntax_plain(Arena *arena, const char *bytes, size_t length) {
    char *plain = arena_copy(arena, bytes, length);
    size_t start = lua_syntax_start(bytes, length);
    for (size_t i = 0; i < length; i++) {
        if (i < start && plain[i] != '\n') plain[i] = ' ';
        if ((unsigned char)plain[i] >= 0x80) plain[i] = '_';
        /* The grammar knows a string that goes on after a backslash only with Unix line ends. */
        if (strncmp(plain + i, "\\\r\n", 3) == 0) plain[i + 1] = 'z';
    }
    for (size_t i = 0, end; i < length; i = end + 1) {
        for (end = i; is_word(plain[end]);) end++;
        make_word_plain(plain + i, end - i);
    }
    return plain;
}

typedef struct {
    const unsigned char *at;
    unsigned line; /* That of the first function with too many upvalues, or 0. */
} Dump;

static size_t take_size(Dump *dump) {
    size_t size = 0;
    do size = size << 7 | (*dump->at & 0x7f);
    while (!(*dump->at++ & 0x80));
    return size;
}

static const char *take_string(Dump *dump, size_t *length) {
    size_t size = take_size(dump);
    *length = size ? size - 1 : 0;
    dump->at += *length;
    return (const char *)dump->at - *length;
}

/* Lua's API tells a function's upvalues only once it has run, so this reads its compiled form. */
static void take_function(Dump *dump) {
    size_t length, count;
    take_string(dump, &length);
    unsigned line = (unsigned)take_size(dump);
    take_size(dump);
    dump->at += 3;
    count = take_size(dump); /* Instructions. */
    dump->at += 4 * count;
    for (count = take_size(dump); count; count--) { /* Constants. */
        int type = *dump->at++ & 0xf;
        if (type == LUA_TSTRING) take_string(dump, &length);
        if (type == LUA_TNUMBER) dump->at += sizeof(lua_Number);
    }
    size_t upvalues = take_size(dump);
    dump->at += 3 * upvalues;
    for (count = take_size(dump); count; count--) take_function(dump);
    count = take_size(dump); /* Lines, in two forms. */
    dump->at += count;
    for (count = 2 * take_size(dump); count; count--) take_size(dump);
    for (count = take_size(dump); count; count--) { /* Locals. */
        take_string(dump, &length);
        take_size(dump);
        take_size(dump);
    }
    for (count = take_size(dump); count; count--) {
        const char *name = take_string(dump, &length);
        upvalues -= length == 4 && !memcmp(name, "_ENV", 4); /* LuaJIT has no such upvalue. */
    }
    if (upvalues > LUAJIT_MAX_UPVALUES && !dump->line) dump->line = line;
}

static int add_bytes(lua_State *state, const void *bytes, size_t length, void *text) {
    (void)state;
    text_add_bytes(text, bytes, length);
    return ((Text *)text)->failed;
}

unsigned lua_syntax_crowded(const char *plain, size_t length) {
    enum { HEADER_SIZE = 16 + sizeof(lua_Integer) + sizeof(lua_Number) };
    _Static_assert(LUA_VERSION_NUM == 504, "take_function reads the form of Lua 5.4");
    lua_State *state = luaL_newstate();
    if (!state) return 0;
    Text bytes = {0};
    Dump dump = {0};
    if (luaL_loadbufferx(state, plain, length, "=", "t") == LUA_OK &&
        lua_dump(state, add_bytes, &bytes, false) == 0 && bytes.data) {
        dump.at = (const unsigned char *)bytes.data + HEADER_SIZE;
        take_function(&dump);
    }
    text_free(&bytes);
    lua_close(state);
    return dump.line;
}

const char *lua_syntax_error(Arena *arena, const char *plain, size_t length, unsigned *line) {
    *line = 1;
    lua_State *state = luaL_newstate();
    if (!state) return "there is not enough memory";
    char *message = NULL;
    if (luaL_loadbufferx(state, plain, length, "=", "t") != LUA_OK)
        message = arena_strdup(arena, lua_tostring(state, -1));
    lua_close(state);
    if (!message || message[0] != ':') return message;
    *line = (unsigned)strtoul(message + 1, &message, 10);
    return message + strlen(": ");
}
