#include "weaver/scan/trial.h"

#include <string.h>

#include "base/os/path.h"

/* So many offers at a time stay within the limits of one aspect file. */
enum { BATCH = 500 };

WeaverTrial *trial_load(const Scan *scan, const Text *text) {
    Arena *arena = scan->arena;
    WeaverTrial *trial = ARENA_NEW(arena, WeaverTrial);
    trial->source =
        (Source){SOURCE_ASPECT, "starter.gs", .text = text_string(text), .length = text->length};
    trial->weaver = (Weaver){arena, path_real(arena, "."), .diagnostics = {.arena = arena}};
    trial->weaver.hints.aspects = trial->weaver.folder;
    trial->job = (Job){&trial->weaver, scan->paths, .build = scan->build};
    trial->weaver.aspects = aspects_parse_from(&trial->source, 1, job_resolver(&trial->job),
                                               &trial->weaver.diagnostics);
    return trial;
}

static bool declares(Span span, const char *param) {
    const char *line = span.source->text + span.offset;
    while (line > span.source->text && line[-1] != '\n') line--;
    line += strspn(line, " ");
    size_t length = strlen(param), word = strlen("param ");
    return strncmp(line, "param ", word) == 0 && strncmp(line + word, param, length) == 0 &&
           line[word + length] == ' ';
}

bool trial_blames(const WeaverTrial *trial, const char *param) {
    const Diagnostics *diagnostics = &trial->weaver.diagnostics;
    for (size_t i = 0; i < diagnostics->list.count; i++) {
        const Diagnostic *diagnostic = &diagnostics->list.items[i];
        if (diagnostic->severity != SEVERITY_ERROR) continue;
        const Source *source = diagnostic->span.source;
        if (source && strcmp(source->path, trial->source.path) == 0
                ? declares(diagnostic->span, param)
                : strstr(diagnostic->message, arena_printf(diagnostics->arena, "'%s'", param)) != 0)
            return true;
    }
    return false;
}

/* One run keeps only so many errors, so it takes runs until one has none. */
static bool resolve_batch(const Scan *scan, Offers *batch, Error *error) {
    while (batch->count) {
        Text *text = arena_text(scan->arena);
        text_add(text, "Aspect Offers {\n");
        for (size_t i = 0; i < batch->count; i++) {
            offer_add_line(batch->items[i], text);
            text_add_char(text, '\n');
        }
        text_add(text, "}\n");
        const WeaverTrial *trial = trial_load(scan, text);
        if (trial->weaver.aspects) break;
        size_t kept = 0;
        for (size_t i = 0; i < batch->count; i++)
            if (!trial_blames(trial, batch->items[i]->name)) batch->items[kept++] = batch->items[i];
        if (kept == batch->count)
            return error_set(error, ERROR_INVALID, "cannot make these numbers into parameters: %s",
                             trial->weaver.diagnostics.list.items[0].message);
        batch->count = kept;
    }
    return true;
}

bool trial_resolve(Offering *offering, Error *error) {
    Offers all = offering->offers;
    offering->offers.count = 0;
    for (size_t first = 0; first < all.count; first += BATCH) {
        Offers batch = {all.items + first, .count = all.count - first};
        if (batch.count > BATCH) batch.count = BATCH;
        if (!resolve_batch(offering->scan, &batch, error)) return false;
        for (size_t i = 0; i < batch.count; i++)
            offering->offers.items[offering->offers.count++] = batch.items[i];
    }
    return true;
}
