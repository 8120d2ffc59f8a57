/* Strings. Each `gs_out` has room for GS_TEXT_SIZE bytes, unless its size is given. */
#ifndef GS_TEXT
#define GS_TEXT

#define GS_HELPER static __inline__ GS_UNTRACED GS_UNUSED

extern int gs_libc_snprintf(char *, __SIZE_TYPE__, const char *, ...) __asm__("snprintf");

GS_HELPER gs_int gs_text_length(const char *gs_a) {
    gs_int gs_count = 0;
    while (gs_a[gs_count]) gs_count++;
    return gs_count;
}

GS_HELPER int gs_text_equal(const char *gs_a, const char *gs_b) {
    while (*gs_a && *gs_a == *gs_b) gs_a++, gs_b++;
    return *gs_a == *gs_b;
}
GS_HELPER int gs_text_not_equal(const char *gs_a, const char *gs_b) {
    return !gs_text_equal(gs_a, gs_b);
}

/* Reads at most `gs_size` - 1 bytes, so it also suits an array that may lack its NUL. */
GS_HELPER gs_int gs_text_cut(char *gs_out, gs_int gs_size, const char *gs_a) {
    gs_int gs_count = 0;
    for (; gs_count < gs_size - 1 && gs_a[gs_count]; gs_count++) gs_out[gs_count] = gs_a[gs_count];
    gs_out[gs_count] = 0;
    return gs_count;
}

GS_HELPER const char *gs_text_copy(char *gs_out, const char *gs_a) {
    gs_text_cut(gs_out, GS_TEXT_SIZE, gs_a);
    return gs_out;
}

GS_HELPER void gs_text_join(char *gs_out, const char *gs_a, const char *gs_b) {
    gs_int gs_count = gs_text_cut(gs_out, GS_TEXT_SIZE, gs_a);
    gs_text_cut(gs_out + gs_count, GS_TEXT_SIZE - gs_count, gs_b);
}

GS_HELPER void gs_text_of_digits(char *gs_out, gs_int gs_magnitude, int gs_negative) {
    char gs_digits[24], *gs_at = gs_digits + sizeof gs_digits;
    gs_uint gs_rest = (gs_uint)gs_magnitude;
    *--gs_at = 0;
    do *--gs_at = (char)('0' + gs_rest % 10);
    while (gs_rest /= 10);
    if (gs_negative) *--gs_at = '-';
    gs_text_copy(gs_out, gs_at);
}
GS_HELPER void gs_text_of_int(char *gs_out, gs_int gs_a) {
    gs_text_of_digits(gs_out, gs_int_abs(gs_a), gs_a < 0);
}

/* The game's locale decides printf's decimal point, which may be several bytes long. */
GS_HELPER void gs_text_of_float(char *gs_out, double gs_a) {
    char gs_printed[48], *gs_at = gs_printed;
    int gs_errno = *gs_libc_errno();
    /* The sign of a NaN differs between processors. */
    if (gs_float_is_nan(gs_a)) gs_a = gs_float_abs(gs_a);
    gs_libc_snprintf(gs_printed, sizeof gs_printed, "%.14g", gs_a);
    *gs_libc_errno() = gs_errno;
    if (*gs_at == '-') *gs_out++ = *gs_at++;
    while (*gs_at >= '0' && *gs_at <= '9') *gs_out++ = *gs_at++;
    if (*gs_at && (*gs_at < 'a' || *gs_at > 'z')) {
        *gs_out++ = '.';
        while (*gs_at < '0' || *gs_at > '9') gs_at++;
    }
    gs_text_cut(gs_out, sizeof gs_printed, gs_at);
}
#endif
