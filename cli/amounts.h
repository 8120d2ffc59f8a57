/* Options that take an age, a size or a moment. Each leaves `*out` alone when it was not given. */
#pragma once

#include "cli/args.h"

/* In milliseconds, from 12h, 30d or 8w. */
bool args_age(const Args *args, const char *name, int64_t *out, Error *error);
/* In bytes, from 500MB or 2GB. */
bool args_size(const Args *args, const char *name, int64_t *out, Error *error);
/* In Unix milliseconds, from those, an age, or a date and time: local, unless a zone follows. */
bool args_moment(const Args *args, const char *name, int64_t *out, Error *error);
