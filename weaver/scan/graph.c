/* Who calls whom. With no types to go by, a call is taken to mean the functions of its name that
 * fit it best: by their class, and then by how near their file is. */
#include <string.h>

#include "base/names.h"
#include "weaver/language/model/words.h"
#include "weaver/scan/scan.h"

enum { LONGEST_NAME = 255 };
/* A call is compared with at most this many functions of its name, on each side of its file. */
enum { MAX_REACH = 16 };
/* A fit is a step for the class, plus the nearness of the file. */
enum { CLASS_STEP = 1 << 20, SAME_FILE = CLASS_STEP / 2 };

typedef struct {
    Arena *arena;
    NameSet names;
    LIST(ScanFunctions) namesakes; /* For each name, in the files' order. */
} Graph;

typedef struct {
    ScanFunction *caller;
    size_t scope;      /* The length of the caller's, with its last "::". */
    const char *owner; /* What stands before the dot, if anything does. */
    bool may_be_own;   /* There is no owner, or it is `this`. */

    int best;
    size_t count;
    ScanFunction *callees[2 * MAX_REACH]; /* Those of the best fit so far. */
} ScanCall;

static size_t scope_length(const ScanFunction *function) {
    return (size_t)(words_last_part(function->name) - function->name);
}

static int nearness(const ScanFile *a, const ScanFile *b) {
    if (a == b) return SAME_FILE;
    int folders = 1;
    for (size_t i = 0; a->path[i] && a->path[i] == b->path[i]; i++) folders += a->path[i] == '/';
    return folders;
}

/* Below 0 when the call cannot mean this function. A variable is often named for its class, so
 * `ship.hit()` is likely Ship::hit. */
static int class_fit(const ScanCall *call, const ScanFunction *callee) {
    Language from = call->caller->file->language, to = callee->file->language;
    if (from != to && !(from & LANGUAGES_NATIVE && to & LANGUAGES_NATIVE)) return -1;
    size_t scope = scope_length(callee), length = strlen(call->owner);
    if (call->may_be_own) {
        bool is_own =
            scope && scope <= call->scope && !memcmp(callee->name, call->caller->name, scope);
        return is_own ? 2 : !scope && !length;
    }
    if (!scope) return -1;
    return scope >= length + 2 &&
           !strncasecmp(callee->name + scope - 2 - length, call->owner, length);
}

/* False when no function in a file further that way can fit as well as the best. */
static bool consider(ScanCall *call, ScanFunction *callee) {
    int near = nearness(call->caller->file, callee->file);
    if ((call->may_be_own && call->scope ? 2 : 1) * CLASS_STEP + near < call->best) return false;
    int fit = class_fit(call, callee) * CLASS_STEP + near;
    if (fit > call->best) {
        call->best = fit;
        call->count = 0;
    }
    if (fit == call->best) call->callees[call->count++] = callee;
    return true;
}

static size_t first_from(ScanFunctions functions, const ScanFile *file) {
    size_t low = 0;
    for (size_t high = functions.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (functions.items[middle]->file < file)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void link_call(Graph *graph, ScanFunction *caller, const char *owner, const char *name) {
    if (!names_have(&graph->names, name)) return;
    ScanFunctions all = graph->namesakes.items[names_number(graph->arena, &graph->names, name)];
    ScanCall call = {caller, scope_length(caller), owner,
                     .may_be_own = !*owner || !strcmp(owner, "self") || !strcmp(owner, "this")};
    size_t middle = first_from(all, caller->file);
    for (size_t i = middle; i < all.count && i - middle < MAX_REACH; i++)
        if (!consider(&call, all.items[i])) break;
    for (size_t i = middle; i > 0 && middle - i < MAX_REACH; i--)
        if (!consider(&call, all.items[i - 1])) break;

    for (size_t i = 0; i < call.count; i++) {
        ScanFunction *callee = call.callees[i];
        size_t known = callee->callers.count;
        if (known && callee->callers.items[known - 1] == caller) continue;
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
        if (name) link_call(graph, caller, owner, name);
    }
}

void scan_link_calls(Scan *scan) {
    Graph graph = {.arena = scan->arena};
    for (size_t i = 0; i < scan->functions.count; i++) {
        ScanFunction *function = scan->functions.items[i];
        size_t number = names_number(graph.arena, &graph.names, words_last_part(function->name));
        if (number == graph.namesakes.count)
            LIST_PUSH(graph.arena, &graph.namesakes, (ScanFunctions){0});
        LIST_PUSH(graph.arena, &graph.namesakes.items[number], function);
    }
    for (size_t i = 0; i < scan->functions.count; i++)
        link_function(&graph, scan->functions.items[i]);
}
