/* The program and the libraries that are in memory. Each has an identity: a hash of the build id
 * that its linker gave it, or failing that of its file's bytes. */
#pragma once

#include <stdint.h>

/* Continues a hash with the program's identity. */
uint64_t loaded_hash_program(uint64_t hash);
/* Calls `visit` with the identity of each library that is linked to the agent. */
void loaded_each_woven(void (*visit)(uint64_t identity));
/* The identity of the library that holds an address, or 0 if no library does. */
uint64_t loaded_library_at(const void *address);
