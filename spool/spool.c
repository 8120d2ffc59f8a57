#include "spool/spool.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "spool/age.h"
#include "spool/drain.h"

struct SpoolReader {
    Folder *folder; /* A running game's own, or `claimed`. */
    Folder claimed;
    SegmentCursor cursors[STREAM_COUNT];
    bool waiting[STREAM_COUNT]; /* The cursor holds a message that was not yet given. */
    bool failed, greeted, ended, has_label;
    Label label;
    uint64_t latest; /* The time of the last hit. */
    char game[TEXT_SIZE];
};

static void start_cursors(SpoolReader *reader, Folder *folder) {
    reader->folder = folder;
    for (SpoolStream stream = 0; stream < STREAM_COUNT; stream++)
        reader->cursors[stream] = cursor_start(folder, stream);
}

SpoolReader *spool_follow(Folder *folder) {
    SpoolReader *reader = calloc(1, sizeof *reader);
    if (reader) start_cursors(reader, folder);
    return reader;
}

/* A crash may have left any message in the spool twice, which only `hello` must not be. */
static bool read_next(SpoolReader *reader, SegmentCursor *cursor, uint32_t last) {
    static const char hello[] = "{\"type\":\"hello\"";
    while (cursor_next(cursor, reader->folder, last))
        if (!reader->greeted || strncmp(cursor->message.data, hello, strlen(hello)) != 0)
            return true;
    return false;
}

/* Finds the stream whose message comes next. A message is written after all that it depends on,
 * which lies in the streams before its own; so looking from the last to the first misses none. */
static SpoolStream peek(SpoolReader *reader) {
    SpoolStream next = STREAM_COUNT;
    reader->failed = false;
    for (SpoolStream stream = STREAM_COUNT; stream-- > 0;) {
        SegmentCursor *cursor = &reader->cursors[stream];
        uint32_t last = LOAD(reader->folder->streams[stream].last);
        if (!reader->waiting[stream]) reader->waiting[stream] = read_next(reader, cursor, last);
        if (reader->waiting[stream]) next = stream;
        reader->failed |= cursor->failed;
    }
    return reader->failed ? STREAM_COUNT : next;
}

bool spool_has_events(SpoolReader *reader) {
    return peek(reader) <= STREAM_EVENTS || reader->failed;
}

/* Release 0.1.0 wrote no label, but the aspects in a session's manifest still tell its project. */
static bool label_by_aspects(SpoolReader *reader, Error *error) {
    const Folder *folder = reader->folder;
    SegmentCursor cursor = cursor_start(folder, STREAM_HEAD);
    while (!reader->has_label && cursor_next(&cursor, folder, folder->streams[STREAM_HEAD].last)) {
        cJSON *message = json_parse(cursor.message.data, cursor.message.length, NULL);
        const cJSON *part = json_get(message, "part");
        reader->has_label = !strcmp(json_get_string(part, "kind", ""), "aspects") &&
                            !json_get_bool(part, "manual", false);
        if (reader->has_label) project_mark_aspects(&reader->label.project, part);
        cJSON_Delete(message);
    }
    bool ok = !cursor.failed || error_from_errno(error, "cannot read %s", folder->disk);
    cursor_close(&cursor);
    return ok;
}

static bool read_hello(SpoolReader *reader, Error *error) {
    const char *path = reader->folder->disk;
    SpoolStream first = peek(reader);
    if (reader->failed) return error_from_errno(error, "cannot read %s", path);
    if (first != STREAM_HEAD) {
        if (first != STREAM_COUNT && first != STREAM_END)
            return error_set(error, ERROR_INVALID, "the start of %s is damaged or missing", path);
        folder_destroy(reader->folder);
        return error_set(error, ERROR_NOT_FOUND, "%s holds nothing", path);
    }
    Text *message = &reader->cursors[STREAM_HEAD].message;
    cJSON *hello = json_parse(message->data, message->length, error);
    if (!hello) return error_prefix(error, "%s", path);
    snprintf(reader->game, sizeof reader->game, "%s", json_get_string(hello, "game", ""));
    reader->has_label = label_read(hello, reader->folder, &reader->label);
    bool ok = json_put(hello, "replay", cJSON_CreateTrue());
    text_clear(message);
    json_print(message, hello);
    cJSON_Delete(hello);
    if (!ok || message->failed) return error_no_memory(error);
    return reader->has_label || label_by_aspects(reader, error);
}

SpoolReader *spool_open(const char *spool, const char *id, Error *error) {
    SpoolReader *reader = calloc(1, sizeof *reader);
    if (!reader) return error_no_memory(error), NULL;
    Folder *folder = &reader->claimed;
    bool ok = folder_claim(folder, spool, id, error) && segment_check_version(folder, error) &&
              salvage(folder, error);
    segment_include_recent(folder);
    start_cursors(reader, folder);
    if (ok && read_hello(reader, error)) return reader;
    spool_close(reader, false);
    return NULL;
}

const char *spool_game(const SpoolReader *reader) { return reader->game; }
const Label *spool_label(const SpoolReader *reader) {
    return reader->has_label ? &reader->label : NULL;
}
const Folder *spool_folder(const SpoolReader *reader) { return reader->folder; }
bool spool_failed(const SpoolReader *reader) { return reader->failed; }

/* A session whose mapped files went with a restart, or stayed on another machine, has no end. */
static bool make_up_end(SpoolReader *reader, SpoolMessage *out) {
    if (reader->failed || reader->folder != &reader->claimed) return false;
    Text *end = &reader->cursors[STREAM_END].message;
    text_clear(end);
    end_print(end, reader->latest, ENDING_NONE, true);
    if ((reader->failed = end->failed)) return false;
    *out = (SpoolMessage){end->data, end->length, {.stream = STREAM_END}};
    reader->ended = true;
    return true;
}

/* Adds what the server needs to place the session on its own clock. */
static bool finish_hello(SpoolReader *reader) {
    Text *message = &reader->cursors[STREAM_HEAD].message;
    const Text *last = &reader->cursors[STREAM_END].message;
    cJSON *hello = json_parse(message->data, message->length, NULL);
    cJSON *end = reader->waiting[STREAM_END] ? json_parse(last->data, last->length, NULL) : NULL;
    Text finished = {0};
    if (end) json_put(hello, "lasted", json_int(json_get_int(end, "time", 0)));
    label_remove(hello);
    if (hello && age_put(hello)) json_print(&finished, hello);
    cJSON_Delete(hello);
    cJSON_Delete(end);
    reader->greeted = finished.length && !finished.failed;
    reader->failed = !reader->greeted;
    text_free(reader->greeted ? message : &finished);
    if (reader->greeted) *message = finished;
    return reader->greeted;
}

bool spool_next(SpoolReader *reader, SpoolMessage *out) {
    if (reader->ended) return false;
    SpoolStream stream = peek(reader);
    if (stream == STREAM_COUNT) return make_up_end(reader, out);
    if (stream == STREAM_HEAD && !reader->greeted && !finish_hello(reader)) return false;

    const SegmentCursor *cursor = &reader->cursors[stream];
    *out = (SpoolMessage){cursor->message.data, cursor->message.length, cursor->mark};
    reader->waiting[stream] = false;
    reader->ended = stream == STREAM_END;
    BlockHeader block;
    if (block_read_header(out->bytes, out->length, &block, NULL) && block.end > reader->latest)
        reader->latest = block.end;
    return true;
}

void spool_settle(SpoolReader *reader, SpoolMark mark) {
    if (!reader->folder->is_copy) segment_settle(reader->folder, mark);
}

void spool_close(SpoolReader *reader, bool delivered) {
    if (!reader) return;
    for (SpoolStream stream = 0; stream < STREAM_COUNT; stream++)
        cursor_close(&reader->cursors[stream]);
    if (reader->folder == &reader->claimed) {
        if (delivered) folder_destroy(reader->folder);
        folder_release(reader->folder);
    }
    free(reader);
}
