#include "server/net/access.h"

#include <string.h>
#include <strings.h>

#include "server/net/response.h"

enum { COOKIE_SECONDS = 30 * 24 * 3600 };

const char *access_header(Arena *arena, struct lws *wsi, enum lws_token_indexes header) {
    int length = lws_hdr_total_length(wsi, header);
    if (length <= 0) return NULL;
    char *text = arena_alloc(arena, (size_t)length + 2, 1);
    lws_hdr_copy(wsi, text, length + 2, header);
    return text;
}

/* A browser sends a host's cookies to all its ports, so the name holds the port. */
static const char *cookie_start(Arena *arena, const Server *server) {
    return arena_printf(arena, "gamespect_%d=", server->hosts.own.port);
}

const char *access_cookie(Arena *arena, const Server *server, const char *token) {
    return arena_printf(arena,
                        "Set-Cookie: %s%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Strict%s\r\n",
                        cookie_start(arena, server), token, COOKIE_SECONDS,
                        hosts_public(arena, &server->hosts).secure ? "; Secure" : "");
}

static const char *find_cookie(Arena *arena, struct lws *wsi) {
    const char *start = cookie_start(arena, server_of(wsi));
    size_t length = strlen(start);
    const char *at = access_header(arena, wsi, WSI_TOKEN_HTTP_COOKIE);
    while (at && *at && strncmp(at, start, length) != 0) {
        at += strcspn(at, ";");
        at += strspn(at, "; ");
    }
    return at && *at ? arena_copy(arena, at + length, strcspn(at + length, "; ")) : NULL;
}

static const char *find_bearer(Arena *arena, struct lws *wsi) {
    const char *header = access_header(arena, wsi, WSI_TOKEN_HTTP_AUTHORIZATION);
    return header && strncasecmp(header, "Bearer ", 7) == 0 ? header + 7 : NULL;
}

static int refuse(int status, const char *why, Error *error) {
    error_set(error, ERROR_DENIED, "%s", why);
    return status;
}

static int identify(Arena *arena, struct lws *wsi, const char *secret, Grant *out, Error *error) {
    if (monitor_find_grant(server_of(wsi)->monitor, arena, secret, out, error)) return 0;
    return error->kind == ERROR_DENIED ? HTTP_STATUS_UNAUTHORIZED : HTTP_STATUS_SERVICE_UNAVAILABLE;
}

static int enter(struct lws *wsi, const Grant *grant, Pass *pass, Error *error) {
    return quotas_enter(&server_of(wsi)->quotas, grant, wsi, pass, error) ? 0 : STATUS_TOO_MANY;
}

int access_admit_person(Arena *arena, struct lws *wsi, const char *token, Pass *pass,
                        Error *error) {
    if (!hosts_check_page(arena, &server_of(wsi)->hosts, access_header(arena, wsi, WSI_TOKEN_HOST),
                          access_header(arena, wsi, WSI_TOKEN_ORIGIN), error))
        return HTTP_STATUS_FORBIDDEN;
    if (!token) token = find_bearer(arena, wsi);
    if (!token) token = find_cookie(arena, wsi);
    if (!token)
        return refuse(HTTP_STATUS_UNAUTHORIZED,
                      "this needs a token: use the whole address that gamespect serve printed, or"
                      " add ?token= and one from gamespect token add",
                      error);
    Grant grant;
    int refusal = identify(arena, wsi, token, &grant, error);
    if (refusal) return refusal;
    if (grant.role < ROLE_VIEW)
        return refuse(HTTP_STATUS_FORBIDDEN, "a game's key can only report", error);
    return enter(wsi, &grant, pass, error);
}

/* A proxy on this machine makes a stranger look local. Most proxies own up to it. */
static bool is_forwarded(struct lws *wsi) {
    return lws_hdr_total_length(wsi, WSI_TOKEN_X_FORWARDED_FOR) > 0 ||
           lws_hdr_total_length(wsi, WSI_TOKEN_HTTP_X_REAL_IP) > 0 ||
           lws_hdr_custom_length(wsi, "forwarded:", 10) > 0;
}

int access_admit_agent(Arena *arena, struct lws *wsi, Pass *pass, Error *error) {
    const HostNames *hosts = &server_of(wsi)->hosts;
    if (access_header(arena, wsi, WSI_TOKEN_ORIGIN))
        return refuse(HTTP_STATUS_FORBIDDEN, "an agent must send no Origin", error);
    if (!hosts_check_agent(arena, hosts, access_header(arena, wsi, WSI_TOKEN_HOST), error))
        return HTTP_STATUS_FORBIDDEN;
    /* The key is not looked at here, so a build that carries its studio's still runs at home. */
    if (!hosts_is_shared(hosts) && !is_forwarded(wsi))
        return enter(wsi, &(Grant){.role = ROLE_REPORT, .name = ""}, pass, error);

    const char *key = find_bearer(arena, wsi);
    if (!key)
        return refuse(HTTP_STATUS_UNAUTHORIZED,
                      "this needs a key: make one with gamespect key add, and set GAMESPECT_KEY",
                      error);
    Grant grant;
    int refusal = identify(arena, wsi, key, &grant, error);
    if (refusal) return refusal;
    if (grant.role == ROLE_VIEW)
        return refuse(HTTP_STATUS_FORBIDDEN, "this token may only view", error);
    return enter(wsi, &grant, pass, error);
}
