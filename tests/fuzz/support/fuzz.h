/* What the fuzz targets share. An input is a list of *pieces*, such as files or messages, with
 * PIECE_BREAK between them. */
#pragma once

#include <stdint.h>

#include "base/arena.h"
#include "base/json.h"
#include "weaver/language/model/source.h"

#define PIECE_BREAK "\n--8<--\n"

/* libFuzzer's side. */
int LLVMFuzzerInitialize(int *count, char ***words);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

typedef struct {
    char *bytes; /* An allocation of its own, so that reading past it is seen. */
    size_t length;
} Piece;
typedef LIST(Piece) Pieces;

/* Gives at least one. */
Pieces pieces_split(Arena *arena, const uint8_t *data, size_t size);
/* A custom mutator that changes one piece, and knows JSON and hit blocks. */
size_t pieces_mutate(uint8_t *data, size_t size, size_t room, unsigned seed);

/* Loads a file, with any pieces after the first as the other kinds, and weaves it into a made-up
 * game. */
void fuzz_language(SourceKind kind, const uint8_t *data, size_t size);

/* A new folder in the working one, which is removed at exit. */
const char *fuzz_folder(void);

#define EXPECT(condition, detail) ((condition) ? (void)0 : fuzz_fail(#condition, detail))
_Noreturn void fuzz_fail(const char *condition, const char *detail);
void expect_json(const char *bytes, size_t length);
