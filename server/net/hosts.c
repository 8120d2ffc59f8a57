#include "server/net/hosts.h"
#include "base/os/os.h"

#include <string.h>
#include <strings.h>

static bool read_url(Arena *arena, const char *url, Address *out, Error *error) {
    if (!address_parse(arena, url, out, error)) return error_prefix(error, "--url");
    const char *after = strstr(url, "://");
    if (after) after += 3 + strlen(out->authority);
    return (after && (!after[0] || strcmp(after, "/") == 0)) ||
           error_set(error, ERROR_INVALID,
                     "--url takes a scheme and a host with no path, as in https://tuning.example");
}

bool hosts_read(Arena *arena, const char *listen, const char *url, bool tls, HostNames *out,
                Error *error) {
    *out = (HostNames){0};
    if (!address_parse(arena, listen, &out->own, error) ||
        (url && !read_url(arena, url, &out->url, error)))
        return false;
    if (strcmp(out->own.host, "localhost") == 0) out->own.host = "127.0.0.1";
    if (os_host_kind(out->own.host) == OS_HOST_NAME)
        return error_set(error, ERROR_INVALID,
                         "--listen takes a number, such as 0.0.0.0 for every address of this"
                         " machine; give the name %s with --url",
                         out->own.host);
    out->machine = os_host_name(arena);
    out->own.secure = tls;
    out->loopback = os_host_kind(out->own.host) == OS_HOST_LOOPBACK;
    return true;
}

static void set_authority(Arena *arena, Address *address) {
    address->authority = arena_printf(arena, strchr(address->host, ':') ? "[%s]:%d" : "%s:%d",
                                      address->host, address->port);
}

void hosts_set_port(Arena *arena, HostNames *hosts, int port) {
    hosts->own.port = port;
    set_authority(arena, &hosts->own);
}

Address hosts_public(Arena *arena, const HostNames *hosts) {
    if (hosts->url.host) return hosts->url;
    Address address = hosts->own;
    if (os_host_kind(address.host) == OS_HOST_EVERY) address.host = hosts->machine;
    set_authority(arena, &address);
    return address;
}

static bool read_host(Arena *arena, const char *header, bool secure, Address *out) {
    return header && !strpbrk(header, "/?#") &&
           address_parse(arena, arena_printf(arena, "http%s://%s", secure ? "s" : "", header), out,
                         NULL);
}

static bool is_url(const HostNames *hosts, const Address *host) {
    return hosts->url.host && strcasecmp(host->host, hosts->url.host) == 0;
}

/* Another site can point a name of its own at this machine, but it cannot own a number. */
static bool is_own(const HostNames *hosts, const Address *host) {
    if (strcasecmp(host->host, "localhost") == 0) return true;
    if (hosts->loopback) return strcmp(host->host, hosts->own.host) == 0;
    return os_host_kind(host->host) != OS_HOST_NAME || strcasecmp(host->host, hosts->machine) == 0;
}

static bool refuse_host(Error *error) {
    return error_set(
        error, ERROR_DENIED,
        "this server does not answer to that name; start it with --url to give it one");
}

static bool is_origin(Arena *arena, const char *origin, const Address *address) {
    Address given;
    return address->host && strncmp(origin, "http", 4) == 0 &&
           address_parse(arena, origin, &given, NULL) && given.secure == address->secure &&
           given.port == address->port && strcasecmp(given.host, address->host) == 0;
}

bool hosts_check_page(Arena *arena, const HostNames *hosts, const char *host, const char *origin,
                      Error *error) {
    Address asked;
    if (!read_host(arena, host, hosts->own.secure, &asked)) return refuse_host(error);
    /* Beyond loopback, a router or a container may have changed the port. */
    bool own = is_own(hosts, &asked) && (!hosts->loopback || asked.port == hosts->own.port);
    if (!own && !is_url(hosts, &asked)) return refuse_host(error);
    return !origin || is_origin(arena, origin, &hosts->url) ||
           (own && is_origin(arena, origin, &asked)) ||
           error_set(error, ERROR_DENIED, "requests from another site's pages are refused");
}

bool hosts_check_agent(Arena *arena, const HostNames *hosts, const char *host, Error *error) {
    Address asked;
    return (read_host(arena, host, false, &asked) &&
            (is_own(hosts, &asked) || is_url(hosts, &asked))) ||
           refuse_host(error);
}
