/* gamespect scan: lists a game's functions or numbers, with the likeliest for balance first. */
#include "weaver/scan/scan.h"
#include "weaver/language/model/words.h"

#include <string.h>

#include "cli/weaving.h"
#include "weaver/language/match/route.h"
#include "weaver/scan/listing.h"

enum { DEFAULT_ROWS = 30, MAX_DEPTH = 100 };

/* `Ship.hit` and `Ship:hit` are `Ship::hit`, as in a pointcut. */
static const char *as_pattern(Arena *arena, const char *typed) {
    Text *pattern = arena_text(arena);
    for (size_t length; *typed; typed += length + strspn(typed + length, ".:")) {
        length = strcspn(typed, ".:");
        text_printf(pattern, "%.*s%s", (int)length, typed, typed[length] ? "::" : "");
    }
    return text_string(pattern);
}

static bool find_named(const Scan *scan, const char *typed, ScanFunctions *out, Error *error) {
    const char *pattern = as_pattern(scan->arena, typed);
    for (size_t i = 0; i < scan->functions.count; i++)
        if (route_names(pattern, scan->functions.items[i]->name))
            LIST_PUSH(scan->arena, out, scan->functions.items[i]);
    if (out->count) return true;
    Suggestion suggestion = {.typed = pattern};
    for (size_t i = 0; i < scan->functions.count; i++) {
        suggest_consider(&suggestion, scan->functions.items[i]->name);
        suggest_consider(&suggestion, words_last_part(scan->functions.items[i]->name));
    }
    return error_set(error, ERROR_NOT_FOUND, "found no function named '%s'%s", typed,
                     diagnose_hint(&(Diagnostics){.arena = scan->arena}, suggestion.best));
}

static bool check_options(const Args *args, Error *error) {
    if (args_has(args, "dot") && (!args_has(args, "calls") || args_has(args, "json")))
        return error_set(error, ERROR_INVALID, "--dot goes with --calls NAME, and not with --json");
    if (args_has(args, "depth") && !args_has(args, "dot"))
        return error_set(error, ERROR_INVALID, "--depth goes with --dot");
    if (args_has(args, "numbers") && args_has(args, "calls"))
        return error_set(error, ERROR_INVALID, "--numbers does not go with --calls");
    return true;
}

static int list_numbers(Scan *scan, size_t top, bool json, Error *error) {
    Offering offering;
    if (!scan_run(scan, error) || !offers_find(scan, &offering, error)) return EXIT_FAILURE;
    Offers shown = offering.offers;
    if (shown.count > top) shown.count = top;
    Text *out = arena_text(scan->arena);
    if (json)
        listing_offers_json(scan->arena, shown, out);
    else
        listing_offers(shown, out);
    if (out->failed) return error_no_memory(error), EXIT_FAILURE;
    fputs(text_string(out), stdout);
    fflush(stdout);
    if (!json) fprintf(stderr, "Showing %zu of %zu numbers.\n", shown.count, offering.offers.count);
    return EXIT_SUCCESS;
}

static int run(const Args *args, Error *error) {
    const char *name = args_value(args, "calls", NULL);
    bool json = args_has(args, "json");
    int64_t top = json || name ? INT64_MAX : DEFAULT_ROWS, depth = 1;
    if (!check_options(args, error) || !args_int(args, "top", 1, INT64_MAX, &top, error) ||
        !args_int(args, "depth", 1, MAX_DEPTH, &depth, error))
        return EXIT_USAGE;

    Scan scan = {args->arena, args->operands, args_value(args, "build", NULL), .messages = stderr};
    if (args_has(args, "numbers")) return list_numbers(&scan, (size_t)top, json, error);
    ScanFunctions shown = {0};
    if (!scan_run(&scan, error) || (name && !find_named(&scan, name, &shown, error)))
        return EXIT_FAILURE;
    if (!name) shown = scan.functions;
    if (shown.count > (size_t)top) shown.count = (size_t)top;

    Text *out = arena_text(args->arena);
    if (json)
        listing_json(shown, name, out);
    else if (args_has(args, "dot"))
        listing_dot(args->arena, shown, (int)depth, out);
    else
        (name ? listing_calls : listing_table)(shown, out);
    if (out->failed) return error_no_memory(error), EXIT_FAILURE;
    fputs(text_string(out), stdout);
    fflush(stdout);
    if (!json && !name)
        fprintf(stderr, "Showing %zu of %zu functions. Files: %zu read, %zu from the cache.\n",
                shown.count, scan.functions.count, scan.read, scan.files.count - scan.read);
    return EXIT_SUCCESS;
}

MODULE_EXPORT const Command command_scan = {
    .usage = "[-p BUILD] [PATH...] [--json] [-n COUNT] [--numbers | --calls NAME [--dot]]",
    .details =
        "Each PATH is a source or a folder of them, by default the current folder. It needs\n"
        "no compiler flags. With -p, it leaves out what that build does not compile.",
    .options =
        (const Option[]){
            WEAVING_BUILD_OPTION,
            {'n', "top", "COUNT", "How many to list; by default 30, or all as JSON"},
            {0, "json", NULL, "Print an array of objects"},
            {0, "numbers", NULL, "List numbers, each with the line that would tune it"},
            {0, "calls", "NAME", "Show this function's callers and callees"},
            {0, "dot", NULL, "Print those for Graphviz"},
            {0, "depth", "CALLS", "How far the graph reaches; by default 1"},
            {0},
        },
    .max_operands = ANY_NUMBER,
    .run = run,
};
