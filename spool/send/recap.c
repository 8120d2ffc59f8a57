#include "spool/send/recap.h"

#include <stdint.h>
#include <string.h>

#define HAS_TYPE(event, type) starts_with(event, "{\"type\":\"" type "\"")

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* To repeat a part would mislead, so when memory runs out none is kept. */
static void keep(Text *messages, const char *event) {
    text_add_bytes(messages, event, strlen(event) + 1);
    if (messages->failed) text_clear(messages);
}

static void replace(Text *messages, const char *event) {
    text_clear(messages);
    keep(messages, event);
}

void recap_note(Recap *recap, const char *event) {
    recap->repeated = SIZE_MAX;
    if (!event || HAS_TYPE(event, "round_end"))
        text_clear(&recap->round);
    else if (HAS_TYPE(event, "round_begin"))
        replace(&recap->round, event);
    else if (HAS_TYPE(event, "round_change") && recap->round.length)
        keep(&recap->round, event);
    else if (HAS_TYPE(event, "state"))
        replace(&recap->state, event);
}

bool recap_next(Recap *recap, SpoolMessage *out) {
    size_t at = recap->repeated, split = recap->state.length;
    if (at >= split + recap->round.length) return false;
    const char *event = at < split ? recap->state.data + at : recap->round.data + (at - split);
    *out = (SpoolMessage){event, strlen(event), {.stream = STREAM_HEAD}};
    recap->repeated += out->length + 1;
    return true;
}
