#include "server/edge/access.h"

#include <openssl/sha.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/random.h>

#include "server/store/tokens.h"

enum {
    KEPT_TOKENS = 32,
    COOKIE_SECONDS = 30 * 24 * 3600,
    HASH_SIZE = 2 * SHA256_DIGEST_LENGTH + 1
};

const char *access_header(Arena *arena, struct lws *wsi, enum lws_token_indexes header) {
    int length = lws_hdr_total_length(wsi, header);
    if (length <= 0) return NULL;
    char *text = arena_alloc(arena, (size_t)length + 2, 1);
    lws_hdr_copy(wsi, text, length + 2, header);
    return text;
}

static char *print_hex(const unsigned char *bytes, size_t count, char *out) {
    for (size_t i = 0; i < count; i++) snprintf(out + 2 * i, 3, "%02x", bytes[i]);
    return out;
}

const char *access_random(Arena *arena, Error *error) {
    unsigned char bytes[16];
    if (getentropy(bytes, sizeof bytes) == 0)
        return print_hex(bytes, sizeof bytes, arena_alloc(arena, 2 * sizeof bytes + 1, 1));
    error_from_errno(error, "cannot get random bytes");
    return NULL;
}

static const char *hash_token(const char *token, char out[HASH_SIZE]) {
    unsigned char digest[SHA256_DIGEST_LENGTH];
    SHA256((const unsigned char *)token, strlen(token), digest);
    return print_hex(digest, sizeof digest, out);
}

const char *access_new_token(Store *store, Arena *arena, Error *error) {
    const char *token = access_random(arena, error);
    char hash[HASH_SIZE];
    return token && store_add_token(store, hash_token(token, hash), "serve", true, KEPT_TOKENS,
                                    error)
               ? token
               : NULL;
}

/* Returns what follows the name, if the header starts with one of the server's. */
static const char *after_own_name(const Server *server, const char *host) {
    const char *names[] = {server->host, "localhost"};
    for (size_t i = 0; host && i < COUNT_OF(names); i++) {
        size_t length = strlen(names[i]);
        if (strncasecmp(host, names[i], length) == 0 && (!host[length] || host[length] == ':'))
            return host + length;
    }
    return NULL;
}

static bool refuse_host(const Server *server, Error *error) {
    return error_set(error, ERROR_DENIED, "this server answers only to the name %s",
                     server->authority);
}

bool access_check_site(Arena *arena, struct lws *wsi, Error *error) {
    const Server *server = server_of(wsi);
    const char *host = access_header(arena, wsi, WSI_TOKEN_HOST);
    const char *origin = access_header(arena, wsi, WSI_TOKEN_ORIGIN);
    const char *port = after_own_name(server, host);
    if (!port || strcmp(port[0] ? port : ":80", strrchr(server->authority, ':')) != 0)
        return refuse_host(server, error);
    return !origin || strcasecmp(origin, arena_printf(arena, "http://%s", host)) == 0 ||
           error_set(error, ERROR_DENIED, "requests from another site's pages are refused");
}

bool access_check_agent(Arena *arena, struct lws *wsi, Error *error) {
    const Server *server = server_of(wsi);
    if (!after_own_name(server, access_header(arena, wsi, WSI_TOKEN_HOST)))
        return refuse_host(server, error);
    return !access_header(arena, wsi, WSI_TOKEN_ORIGIN) ||
           error_set(error, ERROR_DENIED, "an agent must send no Origin");
}

Role access_role_of_token(Server *server, const char *token, Error *error) {
    char hash[HASH_SIZE];
    bool can_edit;
    if (store_find_token(server->tokens, hash_token(token, hash), &can_edit, error))
        return can_edit ? ROLE_EDIT : ROLE_VIEW;
    return ROLE_NONE;
}

/* A browser sends a host's cookies to all its ports, so the name holds the port. */
static const char *cookie_start(Arena *arena, const Server *server) {
    return arena_printf(arena, "gamespect_%d=", server->port);
}

const char *access_cookie(Arena *arena, const Server *server, const char *token) {
    return arena_printf(arena,
                        "Set-Cookie: %s%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Strict\r\n",
                        cookie_start(arena, server), token, COOKIE_SECONDS);
}

static const char *find_token(Arena *arena, struct lws *wsi) {
    const char *authorization = access_header(arena, wsi, WSI_TOKEN_HTTP_AUTHORIZATION);
    if (authorization && strncasecmp(authorization, "Bearer ", 7) == 0) return authorization + 7;
    const char *start = cookie_start(arena, server_of(wsi));
    size_t length = strlen(start);
    const char *at = access_header(arena, wsi, WSI_TOKEN_HTTP_COOKIE);
    while (at && *at && strncmp(at, start, length) != 0) {
        at += strcspn(at, ";");
        at += strspn(at, "; ");
    }
    return at && *at ? arena_copy(arena, at + length, strcspn(at + length, "; ")) : NULL;
}

Role access_role(Arena *arena, struct lws *wsi, Error *error) {
    const char *token = find_token(arena, wsi);
    if (token) return access_role_of_token(server_of(wsi), token, error);
    error_set(error, ERROR_DENIED,
              "this needs a token: use the whole address that gamespect serve printed");
    return ROLE_NONE;
}
