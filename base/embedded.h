/* Files built into the program by embed_files, in cmake/embed.cmake. */
#pragma once

/* A list of these ends with one that has no name. A NUL follows the bytes, at `end`. */
typedef struct {
    const char *name;
    const char *start, *end;
} Embedded;

#define EMBED(label, path)                                                                         \
    __asm__(".pushsection .rodata\n" #label ": .incbin \"" path "\"\n" #label "_end: .byte 0\n"    \
            ".popsection");                                                                        \
    extern __attribute__((visibility("hidden"))) const char(label)[], label##_end[]
