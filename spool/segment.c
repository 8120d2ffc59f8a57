#include "spool/segment.h"

#include <errno.h>
#include <string.h>

#include "base/hash.h"
#include "spool/mapped.h"

enum { SPOOL_VERSION = 1 };

const SegmentHeader segment_header = {"gsspool", SPOOL_VERSION, sizeof segment_header};

/* Every byte of every hit passes through here twice, so it takes them eight at a time. */
SpoolFrame frame_for(SpoolStream stream, const void *message, size_t length) {
    const char *at = message;
    uint64_t hash = HASH_START, word;
    size_t left = length;
    for (; left >= sizeof word; at += sizeof word, left -= sizeof word) {
        memcpy(&word, at, sizeof word);
        hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 32;
    }
    hash = hash_bytes(hash, at, left);
    return (SpoolFrame){(uint32_t)length, stream, (uint32_t)(hash ^ hash >> 32)};
}

static char *segment_path(char out[DISK_PATH_SIZE], const Folder *folder, bool in_memory,
                          SpoolStream stream, uint32_t number) {
    return disk_name(out, in_memory ? folder->memory : folder->disk, stream_names[stream], number);
}

/* Gives the path on disk for a segment that is nowhere. */
static char *segment_find(char out[DISK_PATH_SIZE], const Folder *folder, SpoolStream stream,
                          uint32_t number) {
    if (number == folder->streams[stream].recent)
        return disk_name(out, folder->disk, RECENT_NAME, 0);
    if (*folder->memory && disk_status(segment_path(out, folder, true, stream, number)).exists)
        return out;
    return segment_path(out, folder, false, stream, number);
}

static bool start_segment(Folder *folder, SpoolStream stream, bool in_memory, const void *frames,
                          size_t length) {
    StreamFiles *files = &folder->streams[stream];
    char path[DISK_PATH_SIZE];
    segment_path(path, folder, in_memory, stream, files->last + 1);
    if (!disk_write(path, true, 0, &segment_header, sizeof segment_header) ||
        !disk_write(path, false, sizeof segment_header, frames, length)) {
        if (!in_memory) folder->disk_errno = errno;
        disk_remove(path);
        return false;
    }
    files->size = sizeof segment_header + length;
    files->in_memory = in_memory;
    ADD(files->last, 1);
    return true;
}

bool segment_append(Folder *folder, SpoolStream stream, const void *frames, size_t length) {
    StreamFiles *files = &folder->streams[stream];
    char path[DISK_PATH_SIZE];
    folder->appends++;
    segment_path(path, folder, files->in_memory, stream, files->last);
    if (files->size && files->size < folder->segment_size &&
        disk_write(path, false, files->size, frames, length)) {
        files->size += length;
        return true;
    }
    segment_seal(folder, stream);
    return start_segment(folder, stream, false, frames, length) ||
           (*folder->memory && !folder->is_copy &&
            start_segment(folder, stream, true, frames, length));
}

void segment_seal(Folder *folder, SpoolStream stream) { folder->streams[stream].size = 0; }

uint64_t segment_remove(Folder *folder, SpoolStream stream, uint32_t number) {
    char path[DISK_PATH_SIZE];
    uint64_t size = disk_status(segment_find(path, folder, stream, number)).size;
    disk_remove(path);
    (void)CLAIM(folder->streams[stream].first, number, number + 1);
    return size;
}

void segment_settle(Folder *folder, SpoolMark mark) {
    if (mark.stream != STREAM_EVENTS && mark.stream != STREAM_HITS) return;
    for (uint32_t first; (first = LOAD(folder->streams[mark.stream].first)) < mark.segment;)
        segment_remove(folder, mark.stream, first);
    if (mark.segment == folder->streams[mark.stream].recent) return;
    char path[DISK_PATH_SIZE];
    disk_write(segment_find(path, folder, mark.stream, mark.segment), false,
               offsetof(SegmentHeader, start), &mark.offset, sizeof mark.offset);
}

void segment_include_recent(Folder *folder) {
    for (SpoolStream stream = STREAM_HEAD; stream <= STREAM_EVENTS; stream++)
        folder->streams[stream].recent = ++folder->streams[stream].last;
}

void segment_remove_recent(const Folder *folder) {
    char path[DISK_PATH_SIZE];
    disk_remove(disk_name(path, folder->disk, RECENT_NAME, 0));
}

static bool is_segment(const SegmentHeader *header) {
    return memcmp(header->magic, segment_header.magic, sizeof segment_header.magic) == 0;
}

bool segment_check_version(const Folder *folder, Error *error) {
    char path[DISK_PATH_SIZE];
    SegmentHeader header = {0};
    int file = disk_open(segment_find(path, folder, STREAM_HEAD, 1));
    disk_read(file, 0, &header, sizeof header);
    disk_close(file);
    if (!is_segment(&header) || header.version == SPOOL_VERSION) return true;
    return error_set(error, ERROR_INVALID, "%s has spool version %d, and this program reads %d",
                     folder->disk, header.version, SPOOL_VERSION);
}

SegmentCursor cursor_start(const Folder *folder, SpoolStream stream) {
    return (SegmentCursor){.mark = {stream, LOAD(folder->streams[stream].first), 0}, .file = -1};
}

static bool cursor_read(SegmentCursor *cursor, uint64_t offset, void *out, size_t length) {
    int64_t count = disk_read(cursor->file, offset, out, length);
    cursor->failed = count < 0;
    return count == (int64_t)length;
}

static bool cursor_open(SegmentCursor *cursor, const Folder *folder) {
    char path[DISK_PATH_SIZE];
    cursor->file = disk_open(segment_find(path, folder, cursor->mark.stream, cursor->mark.segment));
    if (cursor->file < 0) {
        cursor->failed = errno != ENOENT;
        return false;
    }
    SegmentHeader header;
    if (cursor_read(cursor, 0, &header, sizeof header) && is_segment(&header) &&
        header.version == SPOOL_VERSION && header.start <= UINT32_MAX) {
        cursor->mark.offset = header.start;
        return true;
    }
    disk_close(cursor->file);
    cursor->file = -1;
    return false;
}

static bool cursor_frame(SegmentCursor *cursor) {
    SpoolFrame frame;
    uint64_t at = cursor->mark.offset;
    for (;; at += sizeof frame + frame.length) {
        if (!cursor_read(cursor, at, &frame, sizeof frame)) return false;
        if (frame.length == 0 || frame.length > FRAME_MAX_MESSAGE) return false;
        if (frame.stream == cursor->mark.stream) break;
    }
    text_clear(&cursor->message);
    char *room = text_reserve(&cursor->message, frame.length);
    cursor->failed = !room;
    if (!room || !cursor_read(cursor, at + sizeof frame, room, frame.length)) return false;
    if (frame_for(cursor->mark.stream, room, frame.length).check != frame.check) return false;
    text_commit(&cursor->message, frame.length);
    cursor->mark.offset = at + sizeof frame + frame.length;
    return true;
}

bool cursor_next(SegmentCursor *cursor, const Folder *folder, uint32_t last) {
    cursor->failed = false;
    for (; cursor->mark.segment <= last; cursor->mark.segment++) {
        if ((cursor->file >= 0 || cursor_open(cursor, folder)) && cursor_frame(cursor)) return true;
        if (cursor->failed || cursor->mark.segment == last) break;
        disk_close(cursor->file);
        cursor->file = -1;
    }
    return false;
}

void cursor_close(SegmentCursor *cursor) {
    disk_close(cursor->file);
    text_free(&cursor->message);
}
