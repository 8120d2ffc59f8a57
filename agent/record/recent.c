#include "agent/record/recent.h"

#include "agent/core/agent.h"

enum {
    RECENT_SIZE = 64 << 10,
    READY_MS = 1000, /* How long the pages are trusted to stay dirty. */
    STALL_MS = 2,    /* Dirtying them takes microseconds, unless the disk is holding it up. */
};

static char *pages;
static size_t used;
static bool has_gap; /* A message was left out, and those after it would make no sense alone. */
static uint64_t ready_until;

void recent_open(void) {
    disk_unmap(pages, RECENT_SIZE);
    pages = disk_map_new(agent.folder.disk, RECENT_NAME, 0, RECENT_SIZE);
    recent_keep_ready();
    struct iovec header = {(void *)&segment_header, sizeof segment_header};
    if (pages) system_copy_in(pages, &header, 1);
}

void recent_keep_ready(void) {
    if (!pages) return;
    STORE(ready_until, agent_now() + STALL_MS);
    system_dirty(pages, RECENT_SIZE);
    STORE(ready_until, agent_now() + READY_MS);
}

bool recent_add(const SpoolFrame *frame, const char *message, bool is_alone) {
    static const SpoolFrame stop;
    if (is_alone) used = sizeof segment_header;
    struct iovec pieces[] = {{(void *)frame, sizeof *frame},
                             {(void *)message, frame->length},
                             {(void *)&stop, sizeof stop}};
    size_t size = sizeof *frame + frame->length;
    has_gap = (has_gap && !is_alone) || !pages || used + size + sizeof stop > RECENT_SIZE ||
              agent_now() > LOAD(ready_until) || !system_copy_in(pages + used, pieces, 3);
    if (!has_gap) used += size;
    return !has_gap;
}
