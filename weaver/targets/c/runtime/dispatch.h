/* Finding the advice for a script function, by its name. */
#ifndef GS_DISPATCH
#define GS_DISPATCH

#define GS_DIFFER(gs_a, gs_b) __builtin_memcmp(&(gs_a), &(gs_b), sizeof(gs_a))

/* Makes `a:b` and `a::b` into `a.b`, and returns the last part. */
GS_HELPER const char *gs_script_tidy(char *gs_name) {
    char *gs_out = gs_name, *gs_last = gs_name;
    for (; *gs_name; gs_name++) {
        if (gs_name[0] == ':' && gs_name[1] == ':') continue;
        *gs_out++ = *gs_name == ':' ? '.' : *gs_name;
        if (gs_out[-1] == '.') gs_last = gs_out;
    }
    *gs_out = 0;
    return gs_last;
}

/* The name's slot in a hash table, plus one, or 0. The weaver fills the table by the same FNV-1a,
 * and leaves half of it empty. */
GS_HELPER unsigned gs_script_find(const char *const *gs_table, unsigned gs_mask,
                                  const char *gs_name) {
    gs_uint gs_hash = (gs_uint)0xcbf29ce4 << 32 | 0x84222325;
    const char *gs_at;
    for (gs_at = gs_name; *gs_at; gs_at++)
        gs_hash = (gs_hash ^ (unsigned char)*gs_at) * ((gs_uint)1 << 40 | 0x1b3);
    for (; gs_table[gs_hash & gs_mask]; gs_hash++)
        if (gs_text_equal(gs_table[gs_hash & gs_mask], gs_name))
            return (unsigned)(gs_hash & gs_mask) + 1;
    return 0;
}

GS_HELPER int gs_script_spells(const char *gs_pattern, const char *gs_name) {
    const char *gs_star = 0, *gs_retry = 0;
    while (*gs_name) {
        if (*gs_pattern == '*')
            gs_star = ++gs_pattern, gs_retry = gs_name;
        else if (*gs_pattern == *gs_name)
            gs_pattern++, gs_name++;
        else if (gs_star)
            gs_pattern = gs_star, gs_name = ++gs_retry;
        else
            return 0;
    }
    while (*gs_pattern == '*') gs_pattern++;
    return !*gs_pattern;
}

/* Whether a pattern matches a tidy name, in any scope unless it starts with a dot. */
GS_HELPER int gs_script_fits(const char *gs_pattern, const char *gs_name) {
    if (*gs_pattern == '.') return gs_script_spells(gs_pattern + 1, gs_name);
    while (!gs_script_spells(gs_pattern, gs_name)) {
        while (*gs_name && *gs_name != '.') gs_name++;
        if (!*gs_name++) return 0;
    }
    return 1;
}
#endif
