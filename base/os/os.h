/* This machine, and this process's standing on it. */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "base/arena.h"

/* Each is empty when the system does not say. */
const char *os_host_name(Arena *arena);
const char *os_user_name(Arena *arena);
/* How many threads this process can run at once. */
size_t os_cores(void);
/* Bytes that nobody can guess. */
bool os_random(void *bytes, size_t count, Error *error);
bool os_is_terminal(FILE *stream);
/* Every "NAME=value", and then NULL. */
char *const *os_environment(void);
/* A variable of the environment, or `fallback` if it is unset or empty. */
const char *os_variable(const char *name, const char *fallback);

int os_process_id(void);
/* Tells apart the containers of one machine, each of which numbers its own processes. */
uint64_t os_process_space(void);
bool os_process_exists(int id);
/* The memory that this process holds, or 0 when the system does not say. */
size_t os_resident_bytes(void);
/* How many files and sockets it may have open. */
uint64_t os_file_limit(void);

/* Lets this process open up to `files` files, makes a limit on their size an error like a full
 * disk, and holds back requests to stop. Call it before starting any thread. */
void os_prepare_to_serve(uint64_t files);
/* Waits for one of those requests. */
void os_await_stop(void);
/* Ends this process quietly, as befits one whose output has lost its reader. */
void os_end_unread(void);

/* What a host in an address is: a name, or a number that is for another machine, for this machine
 * alone, or for every address of this machine. */
typedef enum { OS_HOST_NAME, OS_HOST_NUMBER, OS_HOST_LOOPBACK, OS_HOST_EVERY } OsHostKind;

OsHostKind os_host_kind(const char *host);
/* Another handle on the same connection, or -1. */
int os_copy_socket(int socket);
void os_close_socket(int socket);
