#include "server/query/notices.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "schemas/audience.h"
#include "server/api/request.h"
#include "server/query/tables.h"

enum { MOST_GAPS = 5 };

static void add_gap(cJSON *notices, const Gap *gap) {
    const struct {
        int64_t count;
        const char *fate;
    } parts[] = {{gap->skipped, "left out by sampling or muting"},
                 {gap->dropped, "dropped"},
                 {gap->pruned, "pruned"}};
    Text *words = &(Text){0};
    text_printf(words, "Of %" PRId64 " hit%s of %s in these sessions", gap->seen,
                gap->seen == 1 ? "" : "s", gap->pointcut);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i].count)
            text_printf(words, ", %" PRId64 " %s %s", parts[i].count,
                        parts[i].count == 1 ? "was" : "were", parts[i].fate);
    bool any_kept = gap->skipped + gap->dropped + gap->pruned < gap->seen;
    text_add(words, !any_kept      ? "."
                    : gap->skipped ? ". The rest are a sample, so counts and sums fall short."
                                   : ". Counts and sums fall short.");
    json_push(notices, json_string(text_string(words)));
    text_free(words);
}

void notices_of_gaps(cJSON *notices, const Gaps *gaps) {
    for (size_t i = 0; i < gaps->count && i < MOST_GAPS; i++) add_gap(notices, &gaps->items[i]);
    if (gaps->count > MOST_GAPS)
        notices_add(notices, "Other pointcuts with hits that are not stored: %zu.",
                    gaps->count - MOST_GAPS);
}

bool notices_of_incomplete(cJSON *notices, const Request *request, const Scope *scope,
                           Error *error) {
    int64_t count;
    if (!store_count_incomplete(request->store, scope, &count, error)) return false;
    if (!count) return true;
    const char *which = scope->session ? "This session is"
                                       : arena_printf(request->arena, "%" PRId64 " session%s",
                                                      count, count == 1 ? " is" : "s are");
    notices_add(notices,
                "%s incomplete: the last hits before a crash or a power cut were lost, "
                "and are not counted as dropped.",
                which);
    return true;
}

cJSON *notices_of_scope(const Request *request, const Scope *scope, const char *key, Error *error) {
    Gaps gaps;
    if (!store_gaps(request->store, request->arena, scope, key, &gaps, error)) return NULL;
    cJSON *notices = cJSON_CreateArray();
    notices_of_gaps(notices, &gaps);
    return json_if(notices_of_incomplete(notices, request, scope, error), notices);
}

static bool is_in_word(char letter) { return isalnum((unsigned char)letter) || letter == '_'; }

static bool has_word(const char *query, const char *word) {
    for (const char *at = query; word[0] && (at = strcasestr(at, word)); at++)
        if ((at == query || !is_in_word(at[-1])) && !is_in_word(at[strlen(word)])) return true;
    return false;
}

/* Trials run with extreme values, and bots are not people, so a mean over both says little. */
static bool note_audiences(const Request *request, Scope scope, cJSON *notices, Error *error) {
    Text *names = arena_text(request->arena);
    int count = 0;
    for (Audience audience = 0; audience < AUDIENCE_COUNT; audience++) {
        Play play;
        scope.audience = audience_name(audience);
        if (!store_scan_play(request->store, &scope, &play, error)) return false;
        if (play != PLAY_NONE) text_printf(names, "%s%s", count++ ? " and " : "", scope.audience);
    }
    if (count > 1)
        notices_add(notices,
                    "This mixes the play of %s. Choose one audience, or use the column "
                    "audience of rounds or sessions.",
                    text_string(names));
    return true;
}

cJSON *notices_of_query(const Request *request, const char *query, Error *error) {
    Scope scope;
    if (!request_scope(request, &scope, error)) return NULL;
    const HitSource *source = source_open(request->store, request->arena, &scope, NULL, error);
    if (!source) return NULL;
    Tables tables = tables_list(source);
    NameSet pointcuts = {0};
    bool reads_any = false, reads_all_hits = false;
    for (size_t i = 0; i < tables.count; i++) {
        const Table *table = tables.items[i];
        if (!has_word(query, table->name)) continue;
        reads_any = true;
        reads_all_hits |= table->of_hits && !table->pointcut;
        if (table->pointcut) names_number(request->arena, &pointcuts, table->pointcut);
    }

    Gaps all = {0}, read = {0};
    bool reads_hits = reads_all_hits || pointcuts.all.count;
    if (reads_hits && !store_gaps(request->store, request->arena, &scope, NULL, &all, error))
        return NULL;
    for (size_t i = 0; i < all.count; i++)
        if (reads_all_hits || names_have(&pointcuts, all.items[i].pointcut))
            LIST_PUSH(request->arena, &read, all.items[i]);
    cJSON *notices = cJSON_CreateArray();
    notices_of_gaps(notices, &read);
    bool ok = (!reads_hits || notices_of_incomplete(notices, request, &scope, error)) &&
              (!reads_any || scope.audience || has_word(query, "audience") ||
               note_audiences(request, scope, notices, error));
    return json_if(ok, notices);
}
