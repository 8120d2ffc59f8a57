#include "weaver/targets/pushed/program.h"

#include <string.h>

#include "weaver/language/load/load.h"
#include "weaver/language/lower/hot.h"
#include "weaver/language/manifest/manifest.h"
#include "weaver/targets/pushed/changes.h"
#include "weaver/targets/pushed/sandbox.h"
#include "weaver/targets/pushed/script.h"

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    const AspectSet *built, *set;
    const AdviceOrigin *origins;
    bool *matched;             /* By pushed advice. */
    const Advice **successors; /* By built advice: what it became, or NULL. */
    NameSet joins_seen;
    LIST(ManifestSite) sites;
    cJSON *joins, *texts;
} Compiler;

static const AspectSet *parse_files(const Push *push, const cJSON *files,
                                    Diagnostics *diagnostics) {
    LIST(Source) sources = {0};
    const cJSON *file;
    cJSON_ArrayForEach(file, files) {
        const char *text = json_get_string(file, "text", "");
        SourceKind kind = SOURCE_TABLE;
        while (kind != SOURCE_ASPECT &&
               strcmp(source_kind_name(kind), json_get_string(file, "kind", "")) != 0)
            kind--;
        LIST_PUSH(diagnostics->arena, &sources,
                  (Source){kind, json_get_string(file, "path", ""), NULL, text, strlen(text)});
    }
    return aspects_parse_from(sources.items, sources.count,
                              resolver_as_built(json_get(push->built, "params")), diagnostics);
}

/* Its place among the function's compiled advice, or -1. */
static int built_place(const cJSON *join, const Advice *built) {
    int place = 0;
    const cJSON *item;
    cJSON_ArrayForEach(item, json_get(join, "advice")) {
        uint64_t index;
        if (built && json_as_uint(item, &index) && index == built->index) return place;
        place++;
    }
    return -1;
}

static bool print_code(Compiler *compiler, Stored *stored, const Match *match, cJSON *piece) {
    Diagnostics *diagnostics = compiler->diagnostics;
    const Advice *advice = match->advice;
    if (!(json_get_int(stored->json, "phases", 0) & 1 << advice->phase))
        return diagnose_error(diagnostics, match->pointcut->span,
                              "this needs a rebuild: '%s' was woven with no room for %s advice",
                              stored->function.name, phase_name(advice->phase));
    stored->missed = false;
    const Lowered *lowered =
        lower_match(compiler->arena, compiler->set, match, &stored->host, diagnostics);
    if (!lowered && stored->missed)
        diagnose_note(diagnostics, "if the game has that, this needs a rebuild: pushed advice sees "
                                   "only its arguments' fields, and what the built aspects name");
    bool is_script = stored->function.language == LANGUAGE_LUA;
    if (!lowered ||
        !(is_script ? script_print(lowered, stored, compiler->sites.count, piece, diagnostics)
                    : sandbox_print(lowered, stored, piece, compiler->texts, diagnostics)))
        return false;
    json_put(piece, "site", json_uint(compiler->sites.count));
    json_put(piece, "advice", json_uint(advice->index));
    json_put(piece, "line", json_int(advice->span.line));
    size_t own = 0;
    while (own < lowered->values.count && !lowered->values.items[own].is_report) own++;
    json_put(piece, "first_report", json_uint(own));
    json_put(piece, "quiet", cJSON_CreateBool(advice->quiet));
    LIST_PUSH(compiler->arena, &compiler->sites,
              (ManifestSite){lowered, .code = json_get_string(piece, "lua", NULL)});
    return true;
}

/* NULL when the advice is not to be on this function. */
static cJSON *make_piece(Compiler *compiler, Stored *stored, const Match *match) {
    AdviceOrigin origin = compiler->origins[match->advice->index];
    int place = built_place(stored->json, origin.built);
    if (origin.is_same && place < 0) return NULL;
    compiler->matched[match->advice->index] = true;
    cJSON *piece = cJSON_CreateObject();
    if (place >= 0) json_put(piece, "built", json_int(place));
    if (origin.is_same) return piece;

    compiler->diagnostics->lenient = match->wildcard;
    bool ok = print_code(compiler, stored, match, piece);
    compiler->diagnostics->lenient = false;
    if (ok) return piece;
    cJSON_Delete(piece);
    return NULL;
}

static bool is_as_built(const Compiler *compiler, const cJSON *join, Phase phase,
                        const cJSON *chain) {
    const cJSON *piece = phase == PHASE_AFTER && chain->child ? chain->child->prev : chain->child;
    int left = cJSON_GetArraySize(chain);
    for (size_t i = 0; i < compiler->built->advice.count; i++) {
        const Advice *advice = compiler->built->advice.items[i];
        int place = advice->phase == phase ? built_place(join, advice) : -1;
        if (place < 0) continue;
        if (!left-- || json_get(piece, "lua") || json_get_int(piece, "built", -1) != place)
            return false;
        piece = phase == PHASE_AFTER ? piece->prev : piece->next;
    }
    return !left;
}

/* Each chain is in the order in which it runs, and is null where nothing has changed. */
static void compile_join(Compiler *compiler, const cJSON *join, Language language) {
    const char *key = json_get_string(join, "key", "");
    if (names_have(&compiler->joins_seen, key)) return;
    names_number(compiler->arena, &compiler->joins_seen, key);
    Stored *stored = stored_read(compiler->arena, join, language);
    Matches matches = match_function(compiler->arena, compiler->set, &stored->function);
    cJSON *chains = cJSON_CreateArray();
    bool differs = false;
    for (Phase phase = PHASE_BEFORE; phase <= PHASE_AFTER; phase++) {
        cJSON *chain = cJSON_CreateArray();
        for (size_t i = 0; i < matches.count; i++) {
            const Match *match = &matches.items[phase == PHASE_AFTER ? matches.count - 1 - i : i];
            if (match->advice->phase == phase && !match->script)
                json_push(chain, make_piece(compiler, stored, match));
        }
        if (!chain || is_as_built(compiler, join, phase, chain)) {
            cJSON_Delete(chain);
            chain = cJSON_CreateNull();
        }
        differs |= cJSON_IsArray(chain);
        json_push(chains, chain);
    }
    if (differs)
        json_put(compiler->joins, key, chains);
    else
        cJSON_Delete(chains);
}

static bool has_join(const cJSON *fragment, const cJSON *site, const Advice *built) {
    const cJSON *join;
    cJSON_ArrayForEach(join, json_get(fragment, "joins")) {
        if (json_get_int(join, "line", 0) == json_get_int(site, "line", 0) &&
            built_place(join, built) >= 0 && json_get_int(join, "phases", 0) & 1 << built->phase)
            return true;
    }
    return false;
}

/* Compiled advice that is changed or gone must be replaceable wherever it was woven. */
static void check_site(Compiler *compiler, const cJSON *fragment, const cJSON *site) {
    int64_t index = json_get_int(site, "advice", -1);
    if (index < 0 || (size_t)index >= compiler->built->advice.count) return;
    const Advice *built = compiler->built->advice.items[index],
                 *successor = compiler->successors[index];
    if ((successor && compiler->origins[successor->index].is_same) ||
        has_join(fragment, site, built))
        return;
    if (successor) compiler->matched[successor->index] = true;
    const LanguageTraits *language = language_named(json_get_string(fragment, "language", ""));
    diagnose_error(
        compiler->diagnostics, successor ? successor->names.items[0].span : (Span){0},
        "this needs a rebuild: the advice on '%s' is %s", json_get_string(site, "function", ""),
        language && language->is_never_hot
            ? arena_printf(compiler->arena, "in %s, which takes no pushed advice", language->title)
            : "woven in a way that cannot be replaced");
}

static void compile_fragment(Compiler *compiler, const cJSON *fragment) {
    const LanguageTraits *named = language_named(json_get_string(fragment, "language", ""));
    Language language = named ? named->language : LANGUAGE_C;
    const cJSON *item;
    cJSON_ArrayForEach(item, json_get(fragment, "sites")) {
        check_site(compiler, fragment, item);
    }
    cJSON_ArrayForEach(item, json_get(fragment, "joins")) {
        compile_join(compiler, item, language);
    }
}

static void trace(Compiler *compiler) {
    compiler->origins = changes_trace(compiler->arena, compiler->built, compiler->set);
    compiler->matched = arena_alloc(compiler->arena, compiler->set->advice.count, sizeof(bool));
    compiler->successors =
        arena_alloc(compiler->arena, compiler->built->advice.count, sizeof(Advice *));
    for (size_t i = 0; i < compiler->set->advice.count; i++) {
        AdviceOrigin origin = compiler->origins[i];
        if (origin.built)
            compiler->successors[origin.built->index] = compiler->set->advice.items[i];
    }
}

static void check_matched(const Compiler *compiler) {
    for (size_t i = 0; i < compiler->set->advice.count; i++) {
        const Name *name = compiler->set->advice.items[i]->names.items;
        if (!compiler->matched[i] && !compiler->origins[i].is_same)
            diagnose_error(compiler->diagnostics, name->span,
                           "this needs a rebuild: '%s', with these parameters, is no function "
                           "that was woven for pushed advice",
                           name->text);
    }
}

static cJSON *kept_json(Arena *arena, cJSON *json) {
    return arena_defer(arena, json_release, json);
}

static void finish(const Compiler *compiler, cJSON *program, const char *base, Pushed *out) {
    Arena *arena = compiler->arena;
    const char *text = manifest_aspects(arena, compiler->set);
    cJSON *manifest = kept_json(arena, json_parse(text, strlen(text), NULL));
    json_put(manifest, "base", json_string(base));
    const AdviceOrigin *origin = compiler->origins;
    cJSON *advice;
    cJSON_ArrayForEach(advice, json_get(manifest, "advice")) {
        if (origin->is_same) json_put(advice, "built", json_uint(origin->built->index));
        origin++;
    }
    out->manifest = manifest;

    /* The agent needs only what is declared. */
    static const char *const members[] = {"kind", "hash", "params", "vars", "difficulties"};
    cJSON *declared = kept_json(arena, cJSON_CreateObject());
    for (size_t i = 0; i < COUNT_OF(members); i++)
        json_put(declared, members[i], cJSON_Duplicate(json_get(manifest, members[i]), true));
    Text *line = arena_text(arena);
    json_print(line, declared);
    json_put(program, "base", json_string(base));
    json_put(program, "aspects", json_string(text_string(line)));
    json_put(program, "fragment",
             json_string(manifest_fragment(arena, compiler->set, LANGUAGE_LUA, "",
                                           compiler->sites.items, compiler->sites.count)));
    char hash[HASH_TEXT_SIZE];
    json_print(line, program);
    json_put(program, "hash",
             json_string(hash_format(hash_string(HASH_START, text_string(line)), hash)));
    out->program = program;
}

bool pushed_compile(const Push *push, Diagnostics *diagnostics, Pushed *out) {
    Arena *arena = diagnostics->arena;
    size_t errors = diagnostics->errors;
    const AspectSet *set = parse_files(push, push->files, diagnostics);
    if (!set) return false;
    if (!json_get_bool(push->built, "hot", false))
        return diagnose_error(diagnostics, (Span){0},
                              "this needs a rebuild: the game was woven without --hot");
    const AspectSet *built =
        parse_files(push, json_get(push->built, "files"), &(Diagnostics){.arena = arena});
    if (!built)
        return diagnose_error(diagnostics, (Span){0},
                              "this needs a rebuild: the aspects that were built cannot be read");
    *out = (Pushed){.is_as_built = !strcmp(built->hash, set->hash)};
    built = hot_aspects(arena, built, NULL);
    if (!changes_allowed(built, set, diagnostics)) return false;

    cJSON *program = kept_json(arena, cJSON_CreateObject());
    Compiler compiler = {arena,
                         diagnostics,
                         built,
                         out->set = hot_aspects(arena, set, built),
                         .joins = cJSON_AddObjectToObject(program, "joins"),
                         .texts = cJSON_AddArrayToObject(program, "texts")};
    trace(&compiler);
    const char *base = json_get_string(push->built, "hash", "");
    const cJSON *fragment;
    cJSON_ArrayForEach(fragment, push->fragments) {
        if (!strcmp(json_get_string(fragment, "aspects", ""), base))
            compile_fragment(&compiler, fragment);
    }
    if (!push->is_partial) check_matched(&compiler);
    finish(&compiler, program, base, out);
    return diagnostics->errors == errors;
}
