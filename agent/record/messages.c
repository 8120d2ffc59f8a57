#include "agent/record/messages.h"

#include <stdlib.h>
#include <string.h>

#include "agent/core/agent.h"
#include "agent/record/recent.h"
#include "agent/send/collector.h"

enum { LOG_SIZE = 128 << 10 };

typedef struct Page {
    Log *log;
    size_t size;
    uint32_t number;
    struct Page *next; /* Once this is set, the log no longer changes. */
} Page;

static Page *oldest; /* The collector's. */
static Page *newest;
static Text draft;
/* The head's messages, each with its NUL, which a forked child's session needs too. */
static Text head;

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

static bool add_page(size_t room) {
    Page *page = calloc(1, sizeof *page);
    if (!page) return false;
    page->size = sizeof(Log) + room > LOG_SIZE ? sizeof(Log) + room : LOG_SIZE;
    page->number = newest ? newest->number + 1 : 1;
    page->log = disk_map_new(agent.folder.memory, "log", page->number, page->size);
    if (!page->log) {
        free(page);
        return false;
    }
    *page->log = (Log){.magic = MAPPED_MAGIC, .capacity = page->size - sizeof(Log)};
    STORE(*(newest ? &newest->next : &oldest), page);
    newest = page;
    return true;
}

static bool append(SpoolStream stream, const char *message, size_t length) {
    size_t size = sizeof(SpoolFrame) + length;
    bool is_alone = !newest || LOAD(newest->log->tail) == newest->log->head;
    if ((!newest || newest->log->capacity - newest->log->head < size) && !add_page(size))
        return false;
    Log *log = newest->log;
    char *at = (char *)(log + 1) + log->head;
    SpoolFrame frame = frame_for(stream, message, length);
    memcpy(at, &frame, sizeof frame);
    memcpy(at + sizeof frame, message, length);
    PUBLISH(log->head, log->head + size);
    if (!recent_add(&frame, message, is_alone)) collector_wake();
    return true;
}

bool messages_commit(SpoolStream stream) {
    if (!LOAD(agent.reporting) || draft.failed) return false;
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
    if (!LOAD(agent.reporting)) return false;
    text_printf(messages_begin("manifest"), ",\"part\":%s", part);
    return messages_end(STREAM_HEAD);
}

void messages_reset(void) { oldest = newest = NULL; }

bool messages_repeat_head(void) {
    for (const char *at = head.data; at && at < head.data + head.length; at += strlen(at) + 1)
        if (!append(STREAM_HEAD, at, strlen(at))) return false;
    return !head.failed;
}

bool messages_drain(Drain *drain) {
    for (Page *page; (page = LOAD(oldest));) {
        Page *next = LOAD(page->next);
        if (!drain_log(drain, page->log)) return false;
        if (!next) break;
        char path[DISK_PATH_SIZE];
        if (*agent.folder.memory)
            disk_remove(disk_name(path, agent.folder.memory, "log", page->number));
        disk_unmap(page->log, page->size);
        free(page);
        STORE(oldest, next);
    }
    return true;
}
