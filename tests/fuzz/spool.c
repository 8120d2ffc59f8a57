/* What a crashed game left: its segments, and its mapped files. Each piece is a line with a file's
 * name and an offset, and then the bytes to put there. The session is recovered, read, trimmed,
 * and read again. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/file.h"
#include "spool/spool.h"
#include "spool/trim.h"
#include "tests/fuzz/support/fuzz.h"

enum { MAX_OFFSET = 3 << 20, MAX_NUMBER = 300, SEGMENT_HEADER = 16 };

static const char *spool;
static char id[SPOOL_ID_SIZE];

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    return pieces_mutate(data, size, room, seed);
}

/* No fuzzer can guess a checksum. One of zero is left wrong. */
static void mend_checks(char *segment, size_t length) {
    SpoolFrame frame;
    for (size_t at = SEGMENT_HEADER; at + sizeof frame <= length;
         at += sizeof frame + frame.length) {
        memcpy(&frame, segment + at, sizeof frame);
        if (!frame.check || frame.length > length - at - sizeof frame) break;
        frame = frame_for(frame.stream, segment + at + sizeof frame, frame.length);
        memcpy(segment + at, &frame, sizeof frame);
    }
}

static void put_file(const Folder *folder, Piece piece) {
    size_t letters = strspn(piece.bytes, "abcdefghijklmnopqrstuvwxyz");
    if (piece.bytes[letters] != '-') return;
    piece.bytes[letters] = '\0';
    char *at, path[DISK_PATH_SIZE];
    unsigned long number = strtoul(piece.bytes + letters + 1, &at, 10),
                  offset = strtoul(at, &at, 10);
    if (*at++ != '\n' || number > MAX_NUMBER || offset > MAX_OFFSET) return;

    bool is_segment = false;
    for (SpoolStream stream = 0; stream < STREAM_COUNT; stream++)
        is_segment |= !strcmp(piece.bytes, stream_names[stream]);
    size_t length = piece.length - (size_t)(at - piece.bytes);
    if (is_segment) mend_checks(at, length);
    disk_name(path, is_segment ? folder->disk : folder->memory, piece.bytes, (uint32_t)number);
    disk_write(path, !disk_status(path).exists, offset, at, length);
}

static void read_session(bool settling) {
    Error error = {0};
    SpoolReader *reader = spool_open(spool, id, &error);
    EXPECT(reader || *error.message, "a reason");
    if (!reader) return;
    SpoolMessage message;
    EXPECT(spool_next(reader, &message), "a first message");
    expect_json(message.bytes, message.length);
    while (spool_next(reader, &message))
        if (settling) spool_settle(reader, message.mark);
    EXPECT(message.mark.stream == STREAM_END, "a last message");
    spool_close(reader, false);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!spool) {
        spool = fuzz_folder();
        snprintf(id, sizeof id, "%032" PRIx32, arc4random());
    }
    Arena arena = {0};
    Folder folder, own = {0};
    Error error;
    EXPECT(folder_create(&folder, spool, id, &error) && *folder.memory, error.message);
    folder_release(&folder);
    Pieces files = pieces_split(&arena, data, size);
    for (size_t i = 0; i < files.count; i++) put_file(&folder, files.items[i]);

    read_session(false);
    memcpy(own.spool, folder.spool, sizeof own.spool);
    trim_spool(&(Drain){.folder = &own}, 0);
    read_session(true);

    folder_remove(folder.disk, NULL);
    folder_remove(folder.memory, NULL);
    arena_free(&arena);
    return 0;
}
