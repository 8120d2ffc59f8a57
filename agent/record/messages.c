#include "agent/record/messages.h"

#include <stdlib.h>
#include <string.h>

#include "agent/record/progress.h"
#include "agent/record/recording.h"

enum {
    LOG_SIZE = 128 << 10,
    RECENT_SIZE = 64 << 10,
    READY_MS = 1000, /* How long the recent file's pages are trusted to stay dirty. */
    STALL_MS = 2,    /* Dirtying them takes microseconds, unless the disk is holding it up. */
};

typedef struct LogFile {
    Log *log;
    size_t size;
    uint32_t number;
    struct LogFile *next; /* Once this is set, the log no longer changes. */
} LogFile;

static LogFile *oldest; /* The collector reads from this one on, and frees each in turn. */
static LogFile *newest;
static Text draft;
/* The head's messages, each with its NUL, which a forked child's session needs too. */
static Text head;

/* The logs are on tmpfs, which a restart empties. So the latest messages are also copied to the
 * *recent file*, a mapped file in the spool, which the system writes to disk even after a crash.
 *
 * Writing to such a file waits for the file system if the file is clean, and never if it is dirty.
 * So the collector keeps them dirty, and the game passes the file by when the collector is late. */
static struct {
    char *pages;
    size_t used;
    bool has_gap; /* A message was left out, and those after it would make no sense alone. */
    uint64_t ready_until;
} recent;

void messages_open(void) {
    oldest = newest = NULL;
    disk_unmap(recent.pages, RECENT_SIZE);
    recent.pages = disk_map_new(recording.folder.disk, RECENT_NAME, 0, RECENT_SIZE);
    messages_keep_recent_ready();
    SystemBytes header = {&segment_header, sizeof segment_header};
    if (recent.pages) system_copy_in(recent.pages, &header, 1);
}

void messages_keep_recent_ready(void) {
    if (!recent.pages) return;
    STORE(recent.ready_until, recording_now() + STALL_MS);
    system_dirty(recent.pages, RECENT_SIZE);
    STORE(recent.ready_until, recording_now() + READY_MS);
}

/* `is_alone` says that all earlier messages are in segments. Returns false if the message is left
 * out, and so should be collected soon. */
static bool add_recent(const SpoolFrame *frame, const char *message, bool is_alone) {
    static const SpoolFrame stop;
    if (is_alone) recent.used = sizeof segment_header;
    SystemBytes pieces[] = {{frame, sizeof *frame}, {message, frame->length}, {&stop, sizeof stop}};
    size_t size = sizeof *frame + frame->length;
    recent.has_gap = (recent.has_gap && !is_alone) || !recent.pages ||
                     recent.used + size + sizeof stop > RECENT_SIZE ||
                     recording_now() > LOAD(recent.ready_until) ||
                     !system_copy_in(recent.pages + recent.used, pieces, 3);
    if (!recent.has_gap) recent.used += size;
    return !recent.has_gap;
}

Text *messages_draft(void) {
    (draft.capacity > LOG_SIZE ? text_free : text_clear)(&draft);
    return &draft;
}

Text *messages_begin(const char *type) {
    text_printf(messages_draft(), "{\"type\":\"%s\"", type);
    return &draft;
}

void messages_string(const char *name, const char *value) {
    text_printf(&draft, ",\"%s\":", name);
    if (value)
        json_print_string(&draft, value);
    else
        text_add(&draft, "null");
}

static bool add_log(size_t room) {
    LogFile *file = calloc(1, sizeof *file);
    if (!file) return false;
    file->size = sizeof(Log) + room > LOG_SIZE ? sizeof(Log) + room : LOG_SIZE;
    file->number = newest ? newest->number + 1 : 1;
    file->log = disk_map_new(recording.folder.memory, "log", file->number, file->size);
    if (!file->log) {
        free(file);
        return false;
    }
    *file->log = (Log){.magic = MAPPED_MAGIC, .capacity = file->size - sizeof(Log)};
    STORE(*(newest ? &newest->next : &oldest), file);
    newest = file;
    return true;
}

static bool append(SpoolStream stream, const char *message, size_t length) {
    size_t size = sizeof(SpoolFrame) + length;
    bool is_alone = !newest || LOAD(newest->log->tail) == newest->log->head;
    if ((!newest || newest->log->capacity - newest->log->head < size) && !add_log(size))
        return false;
    Log *log = newest->log;
    char *at = (char *)(log + 1) + log->head;
    SpoolFrame frame = frame_for(stream, message, length);
    memcpy(at, &frame, sizeof frame);
    memcpy(at + sizeof frame, message, length);
    PUBLISH(log->head, log->head + size);
    if (!add_recent(&frame, message, is_alone)) progress_wake_collector();
    return true;
}

bool messages_commit(SpoolStream stream) {
    if (!LOAD(recording.is_on) || draft.failed) return false;
    if (draft.length > FRAME_MAX_MESSAGE) {
        AGENT_WARN_ONCE("a message of %zu bytes is past the limit of %d, and is not sent",
                        draft.length, FRAME_MAX_MESSAGE);
        return false;
    }
    bool is_hello = !newest;
    if (!append(stream, draft.data, draft.length)) return false;
    if (stream == STREAM_HEAD && !is_hello) text_add_bytes(&head, draft.data, draft.length + 1);
    return true;
}

bool messages_end(SpoolStream stream) {
    text_add_char(&draft, '}');
    return messages_commit(stream);
}

bool messages_manifest(const char *part) {
    if (!LOAD(recording.is_on)) return false;
    text_printf(messages_begin("manifest"), ",\"part\":%s", part);
    return messages_end(STREAM_HEAD);
}

bool messages_repeat_head(void) {
    for (const char *at = head.data; at && at < head.data + head.length; at += strlen(at) + 1)
        if (!append(STREAM_HEAD, at, strlen(at))) return false;
    return !head.failed;
}

bool messages_drain(Drain *drain) {
    for (LogFile *file; (file = LOAD(oldest));) {
        LogFile *next = LOAD(file->next);
        if (!drain_log(drain, file->log)) return false;
        if (!next) break;
        char path[DISK_PATH_SIZE];
        if (*recording.folder.memory)
            disk_remove(disk_name(path, recording.folder.memory, "log", file->number));
        disk_unmap(file->log, file->size);
        free(file);
        STORE(oldest, next);
    }
    return true;
}
