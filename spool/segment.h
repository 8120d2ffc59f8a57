/* A stream is a series of segment files. Each is a short header and then frames, and only grows.
 * A frame holds one message and a checksum, so a write that was cut short ends its segment and
 * harms nothing else. */
#pragma once

#include "spool/folder.h"

enum { FRAME_MAX_MESSAGE = 16 << 20 };

typedef struct {
    char magic[7];
    uint8_t version;
    uint64_t start; /* The frames before this offset are stored. */
} SegmentHeader;

extern const SegmentHeader segment_header;

/* The file `recent-0` is laid out as a segment, and has the latest frames of both the head and the
 * events, some of which their own segments may lack. It is removed once they are known not to. */
#define RECENT_NAME "recent"

typedef struct {
    uint32_t length, stream, check;
} SpoolFrame;

/* The header to go before a message. */
SpoolFrame frame_for(SpoolStream stream, const void *message, size_t length);

/* Adds whole frames to a stream, on tmpfs if the disk refuses them. One thread at a time. */
bool segment_append(Folder *folder, SpoolStream stream, const void *frames, size_t length);
/* Has the next frames start a segment. */
void segment_seal(Folder *folder, SpoolStream stream);
/* Returns the bytes that it freed. */
uint64_t segment_remove(Folder *folder, SpoolStream stream, uint32_t number);
/* Removes the segments before a mark, and has readers of its own start there. */
void segment_settle(Folder *folder, SpoolMark mark);
/* Has cursors read the recent frames as one more segment of their streams. Nothing is added after.
 */
void segment_include_recent(Folder *folder);
void segment_remove_recent(const Folder *folder);
/* Whether a session was spooled in the form that this version reads. */
bool segment_check_version(const Folder *folder, Error *error);

/* Reads a stream, which may be growing. */
typedef struct {
    SpoolMark mark;
    int file;
    Text message;
    bool failed; /* The last read may work if it is tried again. */
} SegmentCursor;

SegmentCursor cursor_start(const Folder *folder, SpoolStream stream);
/* Reads the next message, going no further than segment `last`. */
bool cursor_next(SegmentCursor *cursor, const Folder *folder, uint32_t last);
void cursor_close(SegmentCursor *cursor);
