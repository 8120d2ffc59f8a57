#include "agent/api/code.h"

#include <inttypes.h>
#include <string.h>

#include "agent/core/agent.h"
#include "agent/core/intern.h"
#include "agent/record/messages.h"
#include "base/hash.h"
#include "schemas/stamp.h"

/* A library that finds no room here is reported as if it had come later. */
enum { MAX_COVERED = 256 };

static uint64_t covered[MAX_COVERED]; /* The identities that `hello` stands for. */
static size_t covered_count;
static bool described;
static int64_t woven; /* The latest moment in any stamp. */

static bool is_covered(uint64_t identity) {
    for (size_t i = 0; i < covered_count; i++)
        if (covered[i] == identity) return true;
    return !identity;
}

static void cover(uint64_t identity) {
    if (!is_covered(identity) && covered_count < MAX_COVERED) covered[covered_count++] = identity;
}

/* Late code goes by the name of its source file, since a plugin's own name may change with each
 * version, or with each time that it is reloaded. */
static void describe_late(Text *out, const char *fragment, uint64_t identity) {
    cJSON *json = json_parse(fragment, strlen(fragment), NULL);
    char file[TEXT_SIZE];
    messages_string("file", text_fit(file, json_get_string(json, "file", "")));
    text_printf(out, ",\"hash\":\"%016" PRIx64 "\"", identity);
    cJSON_Delete(json);
}

const char *code_add_unit(const char *fragment) {
    Stamp stamp = stamp_read(&fragment);
    uint64_t identity = stamp.scripts ? stamp.scripts : system_library_at(fragment);
    bool is_newer = stamp.woven > woven;
    if (is_newer) woven = stamp.woven;
    if (!described) cover(identity);
    if (!described || (is_covered(identity) && !is_newer)) return fragment;

    Text *out = messages_begin("code");
    text_printf(out, ",\"woven\":%" PRId64, woven);
    if (!is_covered(identity)) describe_late(out, fragment, identity);
    messages_end(STREAM_HEAD);
    return fragment;
}

void code_describe(Text *out, const cJSON *aspects) {
    if (!described) system_each_woven_library(cover);
    described = true;
    /* A sum, so that the order of loading does not count. */
    uint64_t build = hash_string(HASH_START, json_get_string(aspects, "hash", ""));
    for (size_t i = 0; i < covered_count; i++) build += covered[i];
    text_printf(out, ",\"build\":\"%016" PRIx64 "\",\"woven\":%" PRId64, system_hash_program(build),
                woven);
}
