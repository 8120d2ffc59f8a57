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

bool venue_read(Arena *arena, const char *listen, const char *url, bool tls, Venue *out,
                Error *error) {
    *out = (Venue){0};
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

void venue_set_port(Arena *arena, Venue *venue, int port) {
    venue->own.port = port;
    set_authority(arena, &venue->own);
}

Address venue_public(Arena *arena, const Venue *venue) {
    if (venue->url.host) return venue->url;
    Address address = venue->own;
    if (os_host_kind(address.host) == OS_HOST_EVERY) address.host = venue->machine;
    set_authority(arena, &address);
    return address;
}

static bool read_host(Arena *arena, const char *header, bool secure, Address *out) {
    return header && !strpbrk(header, "/?#") &&
           address_parse(arena, arena_printf(arena, "http%s://%s", secure ? "s" : "", header), out,
                         NULL);
}

static bool is_url(const Venue *venue, const Address *host) {
    return venue->url.host && strcasecmp(host->host, venue->url.host) == 0;
}

/* Another site can point a name of its own at this machine, but it cannot own a number. */
static bool is_own(const Venue *venue, const Address *host) {
    if (strcasecmp(host->host, "localhost") == 0) return true;
    if (venue->loopback) return strcmp(host->host, venue->own.host) == 0;
    return os_host_kind(host->host) != OS_HOST_NAME || strcasecmp(host->host, venue->machine) == 0;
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

bool venue_check_page(Arena *arena, const Venue *venue, const char *host, const char *origin,
                      Error *error) {
    Address asked;
    if (!read_host(arena, host, venue->own.secure, &asked)) return refuse_host(error);
    /* Beyond loopback, a router or a container may have changed the port. */
    bool own = is_own(venue, &asked) && (!venue->loopback || asked.port == venue->own.port);
    if (!own && !is_url(venue, &asked)) return refuse_host(error);
    return !origin || is_origin(arena, origin, &venue->url) ||
           (own && is_origin(arena, origin, &asked)) ||
           error_set(error, ERROR_DENIED, "requests from another site's pages are refused");
}

bool venue_check_agent(Arena *arena, const Venue *venue, const char *host, Error *error) {
    Address asked;
    return (read_host(arena, host, false, &asked) &&
            (is_own(venue, &asked) || is_url(venue, &asked))) ||
           refuse_host(error);
}
