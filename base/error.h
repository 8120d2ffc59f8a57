/* The one error type. A function that can fail takes an Error last and returns false or NULL. */
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* Whose fault it is. The HTTP API turns this into a status code. */
typedef enum {
    ERROR_NONE,
    ERROR_INVALID,   /* The input is wrong. */
    ERROR_NOT_FOUND, /* The input names something that does not exist. */
    ERROR_CONFLICT,  /* Someone else got there first. */
    ERROR_DENIED,    /* The caller may not do this. */
    ERROR_LIMIT,     /* The input is past a stated limit. */
    ERROR_SYSTEM,    /* Memory, the disk, the network or a library failed. */
} ErrorKind;

typedef struct {
    ErrorKind kind;
    char message[1024]; /* For people: lower case first, no full stop, cause and place named. */
} Error;

/* These return false, so that a caller can write `return error_set(...)`. `error` may be NULL. */
bool error_set(Error *error, ErrorKind kind, const char *format, ...) PRINTF_LIKE(3, 4);
/* Adds ": " and the meaning of errno. */
bool error_from_errno(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);
/* Puts the place, and ": ", in front of a message that a callee set. */
bool error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);
bool error_no_memory(Error *error);
