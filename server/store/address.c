/* What names a database, and how to speak of one without giving its password away. */
#include <string.h>

#include "server/store/store.h"

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool store_is_postgres(const char *address) {
    return starts_with(address, "postgresql://") || starts_with(address, "postgres://");
}

/* Neither message repeats the address, since there is no telling which part is the password. */
bool store_check_address(const char *address, Error *error) {
    if (!store_is_postgres(address))
        return !(strstr(address, ":/") || strstr(address, "password=")) ||
               error_set(error, ERROR_INVALID, "a database is a file, or an address like %s",
                         STORE_EXAMPLE_ADDRESS);
    const char *rest = strstr(address, "://") + 3, *last = strrchr(rest, '@');
    return !last || last == rest + strcspn(rest, "@/?") ||
           error_set(error, ERROR_INVALID,
                     "the database's address is unclear: in a name or password, write @ as %%40,"
                     " / as %%2F and ? as %%3F");
}

const char *store_public_name(Arena *arena, const char *address) {
    if (!store_is_postgres(address)) return arena_strdup(arena, address);
    const char *user = strstr(address, "://") + 3, *at = strrchr(user, '@');
    const char *user_end = at ? user + strcspn(user, ":@") : user, *place = at ? at : user;
    return arena_printf(arena, "%.*s%.*s", (int)(user_end - address), address,
                        (int)strcspn(place, "?"), place);
}
