#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

PRINTF_LIKE(2, 0)
static void write_message(Error *error, const char *format, va_list arguments, const char *cause) {
    /* The arguments and the cause may point into the old message. */
    char message[sizeof error->message];
    size_t length = (size_t)vsnprintf(message, sizeof message, format, arguments);
    if (cause && length < sizeof message)
        snprintf(message + length, sizeof message - length, ": %s", cause);
    memcpy(error->message, message, strlen(message) + 1);
}

bool error_set(Error *error, ErrorKind kind, const char *format, ...) {
    if (!error) return false;
    va_list arguments;
    va_start(arguments, format);
    write_message(error, format, arguments, NULL);
    va_end(arguments);
    error->kind = kind;
    return false;
}

bool error_from_errno(Error *error, const char *format, ...) {
    if (!error) return false;
    int number = errno;
    char buffer[128];
    va_list arguments;
    va_start(arguments, format);
    write_message(error, format, arguments, strerror_r(number, buffer, sizeof buffer));
    va_end(arguments);
    error->kind = number == ENOENT ? ERROR_NOT_FOUND : ERROR_SYSTEM;
    return false;
}

bool error_prefix(Error *error, const char *format, ...) {
    if (!error) return false;
    va_list arguments;
    va_start(arguments, format);
    write_message(error, format, arguments, error->message);
    va_end(arguments);
    return false;
}

bool error_no_memory(Error *error) { return error_set(error, ERROR_SYSTEM, "out of memory"); }
