#include "base/names.h"

#include <string.h>

#include "base/hash.h"

static uint32_t *find_slot(const NameSet *names, const char *name) {
    for (size_t at = hash_string(HASH_START, name);; at++) {
        uint32_t *slot = &names->slots[at & (names->slot_count - 1)];
        if (!*slot || strcmp(names->all.items[*slot - 1], name) == 0) return slot;
    }
}

size_t names_number(Arena *arena, NameSet *names, const char *name) {
    if (2 * names->all.count >= names->slot_count) {
        names->slot_count = names->slot_count ? 4 * names->slot_count : 64;
        names->slots = arena_alloc(arena, names->slot_count, sizeof *names->slots);
        for (uint32_t i = 0; i < names->all.count; i++)
            *find_slot(names, names->all.items[i]) = i + 1;
    }
    uint32_t *slot = find_slot(names, name);
    if (!*slot) {
        LIST_PUSH(arena, &names->all, arena_strdup(arena, name));
        *slot = (uint32_t)names->all.count;
    }
    return *slot - 1;
}

bool names_have(const NameSet *names, const char *name) {
    return names->slot_count > 0 && *find_slot(names, name);
}
