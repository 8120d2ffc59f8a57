#include "weaver/lua/syntax.h"

#include <ctype.h>
#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

size_t lua_syntax_start(const char *bytes, size_t length) {
    size_t at = length >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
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
