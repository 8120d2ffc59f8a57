#include "weaver/targets/c/print/prelude.h"

#include <ctype.h>
#include <string.h>

#include "base/embedded.h"
#include "schemas/stamp.h"
#include "weaver/language/model/words.h"
#include "weaver/targets/c/print/advice.h"
#include "weaver/targets/c/print/baked.h"

extern const Embedded c_runtime[];

/* In the order of their use. */
static const struct {
    const char *name;
    unsigned needed_for;
} parts[] = {
    {"agent/runtime/numbers.h", 0},
    {"agent/runtime/core.h", 0},
    {"agent/runtime/text.h", C_NEEDS_TEXT},
    {"agent/runtime/guard.h", C_NEEDS_GUARD},
    {"weaver/targets/c/runtime/dispatch.h", C_NEEDS_DISPATCH},
    {"weaver/targets/c/runtime/objects.h", C_NEEDS_OBJECTS},
    {"weaver/targets/c/runtime/generic.h", C_NEEDS_GENERIC},
    {"agent/runtime/room.h", C_NEEDS_ROOM},
    {"agent/runtime/patterns.h", C_NEEDS_PATTERNS},
    {"agent/runtime/memos.h", C_NEEDS_MEMOS},
    {"weaver/targets/c/runtime/hot.h", C_NEEDS_HOT},
};

static const char store_numbers[] =
#define NUMBER(name, value) "enum { GS_" #name " = " #value " };\n"
#include "schemas/pattern_store.def"
    ;

/* The comments are for those who read the runtime's own files. */
static void add_embedded(CCode *code, const char *name) {
    const Embedded *file = c_runtime;
    while (strcmp(file->name, name) != 0) file++;
    const char *at = file->start;
    for (const char *comment; (comment = strstr(at, "/*"));) {
        const char *end = comment;
        while (end > at && end[-1] == ' ') end--;
        c_code_add(code, arena_copy(code->arena, at, (size_t)(end - at)));
        at = strstr(comment, "*/") + 2;
        if (*at == '\n' && (end == file->start || end[-1] == '\n')) at++;
    }
    c_code_add(code, at);
}

const char *c_prelude_unit(const CSplice *splice) {
    return arena_printf(splice->unit->arena, "gs_unit_%s", splice->tag);
}

const char *c_prelude_guard(const CSplice *splice, const Advice *advice) {
    return arena_printf(splice->unit->arena, "gs_guard_%s_%zu",
                        splice->unit->request->aspects->hash, advice->index);
}

/* A guard belongs to the advice, and not to one of its sites, so every file shares it. */
static void define_guards(CCode *code, const CSplice *splice) {
    const AspectSet *set = splice->unit->request->aspects;
    bool *defined = arena_alloc(code->arena, set->advice.count, sizeof *defined);
    for (size_t i = 0; i < splice->sites.count; i++) {
        const Lowered *lowered = splice->sites.items[i].lowered;
        const Advice *advice = lowered->match.advice;
        if (!lowered->calls_game || defined[advice->index]) continue;
        defined[advice->index] = true;
        const char *guard = c_prelude_guard(splice, advice);
        c_code_line(code, "#ifndef GS_HAS_%s", guard);
        c_code_line(code, "#define GS_HAS_%s", guard);
        c_code_line(code, "__attribute__((__weak__)) __thread gs_guard %s;", guard);
        c_code_line(code, "#endif");
    }
}

/* The manifest's parts are literals, of which the linker keeps one copy. */
static void define_unit(CCode *code, const CSplice *splice) {
    Arena *arena = code->arena;
    const AspectSet *set = splice->unit->request->aspects;
    if (set->baked) {
        c_code_line(code, "static gs_unit %s;", c_prelude_unit(splice));
        return;
    }
    Language language = splice->unit->cpp_year ? LANGUAGE_CPP : LANGUAGE_C;
    const char *fragment = manifest_fragment(arena, set, language, splice->file->name,
                                             splice->sites.items, splice->sites.count);
    c_code_line(code, "static gs_unit %s = {", c_prelude_unit(splice));
    c_code_line(code, "GS_ABI,");
    c_code_line(code, "%s,", c_quote_long(arena, manifest_aspects(arena, set), "\n    "));
    c_code_line(code, "\"" STAMP_BLANK "\"");
    c_code_line(code, "%s,", c_quote_long(arena, fragment, "\n    "));
    c_code_line(code, "0");
    c_code_line(code, "};");
    c_code_line(code, "static GS_UNTRACED __attribute__((__constructor__)) void gs_load_%s(void) {",
                splice->tag);
    c_code_line(code, "gs_bind(&%s);", c_prelude_unit(splice));
    c_code_line(code, "}");
}

/* What reads the game's own numbers. A program has one copy of its state for each aspect set. */
static const char *tuned_text(const CSplice *splice) {
    CCode code = {.arena = splice->unit->arena};
    const AspectSet *set = splice->unit->request->aspects;
    if (!(splice->needs & C_NEEDS_TUNED)) return "";
    c_code_line(&code, "#ifndef GS_TUNED");
    c_code_line(&code, "#define GS_FIRST_UNIT %s", c_prelude_unit(splice));
    c_code_line(&code, "#define GS_PARAM_COUNT %zu", set->params.count);
    c_code_line(&code, "#define GS_READ gs_read_%s", set->hash);
    c_code_line(&code, "#define GS_FIRST_READ gs_first_read_%s", set->hash);
    c_code_line(&code, "#endif");
    add_embedded(&code, "weaver/targets/c/runtime/tuned.h");
    for (size_t i = 0; i < splice->definitions.count; i++)
        c_code_add(&code, splice->definitions.items[i]);
    return c_code_finish(&code);
}

/* A header is read after the game's macros, and a source after those of its flags. The few that
 * would rewrite the runtime's lower-case words are set aside while it is read. */
static Strings clashing_macros(const CUnit *unit, const char *runtime) {
    Strings clashing = {0};
    size_t length = strlen(runtime);
    for (size_t i = 0; i < unit->macros.count; i++) {
        const CMacro *macro = &unit->macros.items[i];
        if (!macro->takes_arguments && islower((unsigned char)macro->name[0]) &&
            words_mention(runtime, length, macro->name))
            LIST_PUSH(unit->arena, &clashing, macro->name);
    }
    return clashing;
}

static const char *runtime_text(const CSplice *splice) {
    CCode code = {.arena = splice->unit->arena};
    const AspectSet *set = splice->unit->request->aspects;
    if (set->baked) {
        add_embedded(&code, "weaver/targets/c/runtime/baked_types.h");
        c_baked_print(&code, set);
        add_embedded(&code, "weaver/targets/c/runtime/baked.h");
    } else {
        add_embedded(&code, "schemas/gamespect_abi.h");
    }
    if ((splice->needs & C_NEEDS_PATTERNS) == C_NEEDS_PATTERNS)
        c_code_line(&code, "#ifndef GS_STORE\n#define GS_STORE gs_store_%s\n%s#endif", set->hash,
                    store_numbers);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if ((splice->needs & parts[i].needed_for) == parts[i].needed_for)
            add_embedded(&code, parts[i].name);
    return c_code_finish(&code);
}

const char *c_prelude_print(const CSplice *splice) {
    CCode code = {.arena = splice->unit->arena};
    if (!splice->sites.count && !splice->needs) return "";
    const char *runtime = runtime_text(splice), *tuned = tuned_text(splice);
    Strings clashing = clashing_macros(splice->unit, runtime);

    c_code_line(&code,
                "/* Woven by gamespect from %s, whose own text starts at the first #line. */",
                c_comment(code.arena, splice->file->name));
    /* C may read a header whose advice is all in a part for C++. */
    c_code_line(&code, "#if %s!defined GS_FILE_%s",
                splice->unit->cpp_year ? "defined __cplusplus && " : "", splice->tag);
    c_code_line(&code, "#define GS_FILE_%s", splice->tag);
    for (size_t i = 0; i < clashing.count; i++)
        c_code_line(&code, "#pragma push_macro(\"%s\")\n#undef %s", clashing.items[i],
                    clashing.items[i]);
    add_embedded(&code, "weaver/targets/c/runtime/quiet.h");
    c_code_add(&code, "GS_QUIET\n"
                      "#pragma pack(push)\n"
                      "#pragma pack()\n"
                      "#pragma GCC visibility push(default)\n");
    /* The file may be included inside extern "C", which takes no template. */
    if (splice->unit->cpp_year) c_code_add(&code, "extern \"C++\" {\n");
    c_code_add(&code, runtime);
    define_guards(&code, splice);
    define_unit(&code, splice);
    c_code_add(&code, tuned);
    if (splice->unit->cpp_year) c_code_add(&code, "}\n");
    c_code_add(&code, "#pragma GCC visibility pop\n"
                      "#pragma pack(pop)\n"
                      "GS_LOUD\n");
    for (size_t i = 0; i < clashing.count; i++)
        c_code_line(&code, "#pragma pop_macro(\"%s\")", clashing.items[i]);
    c_code_line(&code, "#endif");
    if (*tuned) c_code_line(&code, "#ifdef GS_TUNED\nGS_QUIET_NUMBERS\n#endif");
    return c_code_finish(&code);
}
