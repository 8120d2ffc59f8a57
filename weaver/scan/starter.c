#include "weaver/scan/starter.h"

#include <ctype.h>
#include <string.h>

#include "base/os/path.h"
#include "weaver/driver/job.h"
#include "weaver/language/load/load.h"
#include "weaver/language/model/words.h"
#include "weaver/scan/listing.h"

/* Of each half of a parameter's name. */
enum { LONGEST_NAME = 28 };

static bool is_plain_name(const char *name) {
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) || name[length] == '_' || name[length] == ':')
        length++;
    return length && !name[length] && length <= VALUE_MAX_STRING;
}

static bool has_knob(const ScanFunction *function) {
    return is_plain_name(function->knob) && strlen(function->knob) <= LONGEST_NAME;
}

/* "hit_damage" for Ship::hit, and then "hit_damage_2" for Rock::hit. */
static const char *name_param(Arena *arena, const ScanFunction *function, Strings *taken) {
    const char *first = arena_printf(arena, "%.*s_%s", LONGEST_NAME,
                                     words_last_part(function->name), function->knob);
    const char *name = first;
    for (int i = 2; strings_have(taken, name); i++) name = arena_printf(arena, "%s_%d", first, i);
    LIST_PUSH(arena, taken, name);
    return name;
}

static void print_advice(Arena *arena, const ScanFunction *function, Strings *params, Text *out) {
    text_add(out, "    // ");
    listing_add_plain(out, arena_printf(arena, "%s:%u  %s", function->file->name,
                                        function->facts.line, function->signature));
    if (!has_knob(function)) {
        text_printf(out, "\n    BEFORE %s(*);\n", function->name);
        return;
    }
    const char *knob = function->knob, *param = name_param(arena, function, params);
    text_printf(out, "\n    /// Scales %s in %s.\n", knob, function->name);
    text_printf(out, "    param float %s = 1 range 0.25..4;\n", param);
    text_printf(out, "    BEFORE %s(", function->name);
    for (size_t i = 1; i < function->facts.knob_position; i++) text_add(out, "/?, ");
    text_printf(out, "%s %s, *) {\n", function->facts.knob_kind == HOST_INT ? "int" : "float",
                knob);
    text_printf(out, "        if (%s != 1) %s *= %s;\n    }\n", param, knob, param);
}

void starter_print(Arena *arena, ScanFunctions functions, Text *out) {
    text_add(out,
             "// Each pointcut reports its function's calls and numbers. The game plays as it\n"
             "// did until a parameter leaves 1.\n");
    Strings params = {0};
    for (int i = 1; i <= CATEGORY_COUNT; i++) {
        Category category = (Category)(i % CATEGORY_COUNT);
        const char *name = category_name(category);
        size_t printed = 0;
        for (size_t j = 0; j < functions.count; j++) {
            if (functions.items[j]->facts.category != category) continue;
            text_add_char(out, '\n');
            if (!printed++) text_printf(out, "Aspect %s (%s) {\n", name, name);
            print_advice(arena, functions.items[j], &params, out);
        }
        if (printed) text_add(out, "}\n");
    }
    text_add(out, "\n// To see win rates, name the functions that start and end a round:\n"
                  "//\n"
                  "// Aspect Rounds {\n"
                  "//     BEFORE level_start(int number) { round.begin(number); }\n"
                  "//     BEFORE level_won(*) { round.end(true); }\n"
                  "//     BEFORE player_died(*) { round.end(false); }\n"
                  "// }\n");
}

static ScanFunctions best_functions(const Scan *scan, size_t count) {
    ScanFunctions best = {0};
    Strings names = {0};
    for (size_t i = 0; i < scan->functions.count && best.count < count; i++) {
        ScanFunction *function = scan->functions.items[i];
        /* Where no word is known, any function gives the user something to edit. */
        if (function->score == 0 && scan->functions.items[0]->score > 0) break;
        if (!is_plain_name(function->name) || strings_have(&names, function->name)) continue;
        LIST_PUSH(scan->arena, &names, function->name);
        LIST_PUSH(scan->arena, &best, function);
    }
    return best;
}

static bool was_woven(const Findings *findings, const ScanFunction *function) {
    for (size_t i = 0; i < findings->pointcuts.count; i++) {
        const PointcutFinding *finding = &findings->pointcuts.items[i];
        if (strcmp(finding->nearest.pointcut->text, function->name) != 0) continue;
        for (size_t j = 0; j < finding->matches.count; j++)
            if (!finding->matches.items[j].woven) return false;
        return finding->matches.count || findings->incomplete;
    }
    return false;
}

/* A scan also sees what an #if leaves out, and what cannot be woven. Only weaving tells. */
bool starter_choose(const Scan *scan, size_t count, Strings flags, Starter *out, Error *error) {
    Arena *arena = scan->arena;
    ScanFunctions candidates = best_functions(scan, 2 * count + 4);
    Text *text = arena_text(arena);
    starter_print(arena, candidates, text);
    Source source = {SOURCE_ASPECT, "starter.gs", .text = text_string(text),
                     .length = text->length};
    Weaver weaver = {arena, path_real(arena, "."), .diagnostics = {.arena = arena}};
    weaver.hints.aspects = weaver.folder;
    weaver.aspects = aspects_parse(&source, 1, &weaver.diagnostics);
    if (!weaver.aspects)
        return error_set(error, ERROR_INVALID, "cannot write an aspect for these functions: %s",
                         weaver.diagnostics.list.items[0].message);
    Job job = {&weaver, scan->paths, scan->build, .flags = flags};
    if (!job_run(&job, error)) return false;

    for (size_t i = 0; i < candidates.count && out->functions.count < count; i++)
        if (was_woven(&job.findings, candidates.items[i]))
            LIST_PUSH(arena, &out->functions, candidates.items[i]);
    for (size_t i = weaver.diagnostics.list.count; job.findings.incomplete && i-- > 0;) {
        const Diagnostic *diagnostic = &weaver.diagnostics.list.items[i];
        if (diagnostic->severity == SEVERITY_ERROR && !diagnostic->span.source)
            out->untried = diagnostic->message;
    }
    return out->functions.count ||
           error_set(error, ERROR_NOT_FOUND, "none of the likeliest functions can be woven");
}
