#include "agent/mirror.h"

#include "agent/agent.h"

enum {
    MIRROR_SIZE = 64 << 10,
    READY_MS = 1000, /* How long the pages are trusted to stay dirty. */
    STALL_MS = 2,    /* Dirtying them takes microseconds, unless the disk is holding it up. */
};

static char *pages;
static size_t used;
static bool has_gap; /* A message was left out, and those after it would make no sense alone. */
static uint64_t ready_until;

void mirror_open(void) {
    disk_unmap(pages, MIRROR_SIZE);
    pages = disk_map_new(agent.folder.disk, RECENT_NAME, 0, MIRROR_SIZE);
    mirror_keep_ready();
    struct iovec header = {(void *)&segment_header, sizeof segment_header};
    if (pages) system_copy_in(pages, &header, 1);
}

void mirror_keep_ready(void) {
    if (!pages) return;
    STORE(ready_until, agent_now() + STALL_MS);
    system_dirty(pages, MIRROR_SIZE);
    STORE(ready_until, agent_now() + READY_MS);
}

bool mirror_add(const Frame *frame, const char *message, bool is_alone) {
    static const Frame stop;
    if (is_alone) used = sizeof segment_header;
    struct iovec pieces[] = {{(void *)frame, sizeof *frame},
                             {(void *)message, frame->length},
                             {(void *)&stop, sizeof stop}};
    size_t size = sizeof *frame + frame->length;
    has_gap = (has_gap && !is_alone) || !pages || used + size + sizeof stop > MIRROR_SIZE ||
              agent_now() > LOAD(ready_until) || !system_copy_in(pages + used, pieces, 3);
    if (!has_gap) used += size;
    return !has_gap;
}
