#include "base/os/os.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "base/os/port.h"

const char *os_host_name(Arena *arena) {
    char name[UV_MAXHOSTNAMESIZE];
    return uv_os_gethostname(name, &(size_t){sizeof name}) == 0 ? arena_strdup(arena, name) : "";
}

const char *os_user_name(Arena *arena) {
    uv_passwd_t user;
    if (uv_os_get_passwd(&user) != 0) return "";
    const char *name = arena_strdup(arena, user.username);
    uv_os_free_passwd(&user);
    return name;
}

size_t os_cores(void) { return uv_available_parallelism(); }

bool os_random(void *bytes, size_t count, Error *error) {
    return port_check(uv_random(NULL, NULL, bytes, count, 0, NULL)) ||
           error_from_errno(error, "cannot get random bytes");
}

bool os_is_terminal(FILE *stream) { return uv_guess_handle(fileno(stream)) == UV_TTY; }

int os_process_id(void) { return uv_os_getpid(); }

bool os_process_exists(int id) { return uv_kill(id, 0) != UV_ESRCH; }

size_t os_resident_bytes(void) {
    size_t bytes;
    return uv_resident_set_memory(&bytes) == 0 ? bytes : 0;
}

OsHostKind os_host_kind(const char *host) {
    static const unsigned char every[16], loopback_six[16] = {[15] = 1};
    unsigned char number[16] = {0};
    bool is_six = strchr(host, ':');
    /* libuv would pass over whatever follows a percent sign. */
    if (strchr(host, '%') || uv_inet_pton(is_six ? AF_INET6 : AF_INET, host, number) != 0)
        return OS_HOST_NAME;
    if (is_six ? memcmp(number, loopback_six, sizeof number) == 0 : number[0] == 127)
        return OS_HOST_LOOPBACK;
    return memcmp(number, every, sizeof number) == 0 ? OS_HOST_EVERY : OS_HOST_NUMBER;
}

const char *os_variable(const char *name, const char *fallback) {
    const char *value = getenv(name);
    return value && value[0] ? value : fallback;
}
