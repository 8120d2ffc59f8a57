#include "server/api/address.h"

#include <ctype.h>
#include <string.h>

#include "base/endpoint.h"

bool address_parse(Arena *arena, const char *text, Address *out, Error *error) {
    const char *mark = strstr(text, "://"), *start = mark ? mark + 3 : text;
    const char *authority = arena_copy(arena, start, strcspn(start, "/?#"));
    const char *origin = arena_printf(arena, "%.*s%s", (int)(start - text), text, authority);
    const char *colon = strrchr(authority, ':');
    bool implies_port = mark || (colon && !strchr(colon, ']'));
    Endpoint parsed;
    if (!implies_port || !endpoint_parse(origin, &parsed, NULL))
        return error_set(error, ERROR_INVALID,
                         "'%.200s' is not HOST:PORT, with a port from 0 to 65535, or an address"
                         " that starts with http:// or https://",
                         origin);
    const char *token = strstr(start, "token=");
    *out = (Address){arena_strdup(arena, parsed.host), parsed.port, parsed.secure, authority,
                     token ? arena_copy(arena, token + 6, strcspn(token + 6, "&# \r\n")) : NULL};
    return true;
}

static void add_escaped(Text *out, const char *text, const char *spared) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        text_printf(out, isalnum(*at) || strchr(spared, *at) ? "%c" : "%%%02X", *at);
}

void address_add_target(Text *out, const char *path, const cJSON *query) {
    /* After two slashes, a browser would read the name of another host. */
    text_add_char(out, '/');
    add_escaped(out, path + strspn(path, "/"), "/-_.");
    char separator = '?';
    const cJSON *argument;
    cJSON_ArrayForEach(argument, query) {
        if (!cJSON_IsString(argument)) continue;
        text_add_char(out, separator);
        add_escaped(out, argument->string, "-_.");
        text_add_char(out, '=');
        add_escaped(out, argument->valuestring, "-_.");
        separator = '&';
    }
}
