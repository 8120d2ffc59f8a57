#include "base/endpoint.h"

#include <stdio.h>
#include <string.h>

#include "base/arena.h"
#include "base/hash.h"
#include "base/number.h"

static const struct {
    const char *name;
    bool secure;
} schemes[] = {{"ws", false}, {"wss", true}, {"http", false}, {"https", true}};

static bool read_scheme(const char **text, Endpoint *out, Error *error) {
    const char *mark = strstr(*text, "://");
    if (!mark) return true;
    char name[8];
    snprintf(name, sizeof name, "%.*s", (int)(mark - *text), *text);
    *text = mark + 3;
    for (size_t i = 0; i < COUNT_OF(schemes); i++) {
        out->secure = schemes[i].secure;
        if (text_equal_folded(name, schemes[i].name)) return true;
    }
    return error_set(error, ERROR_INVALID, "the address must start with ws:// or wss://");
}

static bool read_authority(Endpoint *out, Error *error) {
    bool bracketed = out->authority[0] == '[';
    const char *host = out->authority + bracketed;
    size_t length = strcspn(host, bracketed ? "]" : ":");
    if (!length || length >= sizeof out->host || (bracketed && !host[length]) || strchr(host, '@'))
        return error_set(error, ERROR_INVALID, "the address needs a host's name or number");
    memcpy(out->host, host, length);

    const char *rest = host + length + bracketed;
    uint64_t port = out->secure ? 443 : 80;
    if (*rest && (*rest != ':' || !number_parse_uint(rest + 1, &port) || port > UINT16_MAX))
        return error_set(error, ERROR_INVALID, "the port must be a number up to 65535");
    out->port = (int)port;
    return true;
}

bool endpoint_parse(const char *text, Endpoint *out, Error *error) {
    static const char route[] = "/agent";
    *out = (Endpoint){0};
    for (const char *at = text; *at; at++)
        if ((unsigned char)*at <= ' ')
            return error_set(error, ERROR_INVALID, "the address holds a space or a line end");
    if (!read_scheme(&text, out, error)) return false;

    size_t authority = strcspn(text, "/?#"), path = strcspn(text + authority, "?#");
    if (authority >= sizeof out->authority || path + sizeof route > sizeof out->path)
        return error_set(error, ERROR_LIMIT, "the address is too long");
    memcpy(out->authority, text, authority);
    while (path && text[authority + path - 1] == '/') path--;
    memcpy(out->path, text + authority, path);
    const char *last = strrchr(out->path, '/');
    if (!last || strcmp(last, route) != 0) memcpy(out->path + path, route, sizeof route);
    return read_authority(out, error);
}

static bool is_localhost(const char *host) {
    return text_equal_folded(host, "localhost") || !strcmp(host, "127.0.0.1") ||
           !strcmp(host, "::1");
}

bool endpoint_is_local(const Endpoint *endpoint) {
    const char *host = endpoint->host;
    return is_localhost(host) || (!strncmp(host, "127.", 4) && !host[strspn(host, ".0123456789")]);
}

uint64_t endpoint_hash(const Endpoint *endpoint) {
    uint64_t hash = hash_bytes(HASH_START, &endpoint->port, sizeof endpoint->port);
    for (const char *at = is_localhost(endpoint->host) ? "" : endpoint->host; *at; at++)
        hash =
            hash_bytes(hash, &(int){*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at}, sizeof(int));
    return hash_string(hash, endpoint->path);
}
