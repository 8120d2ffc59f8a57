/* Who calls whom. With no types to go by, a call is taken to mean the functions of its name that
 * fit it best: by their class, and then by how near their file is. */
#include <string.h>

#include "base/names.h"
#include "weaver/scan/scan.h"

/* A call is compared with this many functions of its name: those in the nearest files. */
enum { MAX_CANDIDATES = 32, LONGEST_NAME = 255, FITS_CLASS = 1 << 20 };

typedef struct {
    Arena *arena;
    NameSet names;
    LIST(ScanFunctions) namesakes; /* For each name, in the files' order. */
} Graph;

typedef struct {
    ScanFunction *caller;
    const char *owner; /* What stands before the dot, if anything does. */
} Call;

const char *scan_own_name(const char *name) {
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

static size_t scope_length(const ScanFunction *function) {
    return (size_t)(scan_own_name(function->name) - function->name);
}

static int nearness(const ScanFile *a, const ScanFile *b) {
    if (a == b) return FITS_CLASS / 4;
    int folders = 1;
    for (size_t i = 0; a->path[i] && a->path[i] == b->path[i]; i++) folders += a->path[i] == '/';
    return folders;
}

/* A variable is often named for its class: `ship.hit()` is likely Ship::hit. */
static int class_fit(const Call *call, const ScanFunction *callee) {
    size_t scope = scope_length(callee), length = strlen(call->owner);
    if (!length || !strcmp(call->owner, "self") || !strcmp(call->owner, "this")) {
        bool is_own = scope && scope <= scope_length(call->caller) &&
                      memcmp(callee->name, call->caller->name, scope) == 0;
        return is_own ? 2 : !scope && !length;
    }
    if (!scope) return -1;
    return scope >= length + 2 &&
           strncasecmp(callee->name + scope - 2 - length, call->owner, length) == 0;
}

/* 0 when the call cannot mean this function. */
static int fit(const Call *call, const ScanFunction *callee) {
    unsigned family = LANGUAGE_C | LANGUAGE_CPP;
    Language from = call->caller->file->language, to = callee->file->language;
    int by_class = class_fit(call, callee);
    if (by_class < 0 || (from != to && !(from & family && to & family))) return 0;
    return by_class * FITS_CLASS + nearness(call->caller->file, callee->file);
}

static ScanFunctions nearest(ScanFunctions all, const ScanFile *file) {
    while (all.count > MAX_CANDIDATES) {
        size_t quarter = all.count / 4;
        if (all.items[all.count / 2]->file < file) all.items += quarter;
        all.count -= quarter;
    }
    return all;
}

static void link_call(Graph *graph, const Call *call, const char *name) {
    if (!names_have(&graph->names, name)) return;
    ScanFunction *caller = call->caller;
    ScanFunctions candidates = nearest(
        graph->namesakes.items[names_number(graph->arena, &graph->names, name)], caller->file);
    int fits[MAX_CANDIDATES], best = 1;
    for (size_t i = 0; i < candidates.count; i++)
        if ((fits[i] = fit(call, candidates.items[i])) > best) best = fits[i];
    for (size_t i = 0; i < candidates.count; i++) {
        ScanFunction *callee = candidates.items[i];
        size_t known = callee->callers.count;
        if (fits[i] != best || (known && callee->callers.items[known - 1] == caller)) continue;
        LIST_PUSH(graph->arena, &callee->callers, caller);
        LIST_PUSH(graph->arena, &caller->callees, callee);
    }
}

static void link_function(Graph *graph, ScanFunction *caller) {
    for (const char *at = caller->calls, *end; (end = strchr(at, ' ')); at = end + 1) {
        char call[LONGEST_NAME + 1];
        if (end - at > LONGEST_NAME) continue;
        *(char *)mempcpy(call, at, (size_t)(end - at)) = '\0';
        char *name = call;
        const char *owner = strsep(&name, ".");
        if (name) link_call(graph, &(Call){caller, owner}, name);
    }
}

void scan_link_calls(Scan *scan) {
    Graph graph = {.arena = scan->arena};
    for (size_t i = 0; i < scan->functions.count; i++) {
        ScanFunction *function = scan->functions.items[i];
        size_t number = names_number(graph.arena, &graph.names, scan_own_name(function->name));
        if (number == graph.namesakes.count)
            LIST_PUSH(graph.arena, &graph.namesakes, (ScanFunctions){0});
        LIST_PUSH(graph.arena, &graph.namesakes.items[number], function);
    }
    for (size_t i = 0; i < scan->functions.count; i++)
        link_function(&graph, scan->functions.items[i]);
}
