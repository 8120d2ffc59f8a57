/* The runtime at the end of a woven file: what is particular to the file, then
 * weaver/targets/csharp/runtime/. */
#include <ctype.h>
#include <string.h>

#include "base/embedded.h"
#include "weaver/language/lower/bake.h"
#include "weaver/language/model/pattern.h"
#include "weaver/targets/csharp/advice.h"
#include "weaver/targets/csharp/unit.h"

enum { LITERAL_BYTES = 4000 };

extern const Embedded csharp_runtime[];

static const char *const spellings[][2] = {
    {"System.", "global::System."},
    {"Generic.", "global::System.Collections.Generic."},
    {"IntPtr", "global::System.IntPtr"},
    {"Interlocked.", "global::System.Threading.Interlocked."},
    {"Marshal.", "global::System.Runtime.InteropServices.Marshal."},
    {"DllImport(", "global::System.Runtime.InteropServices.DllImport("},
    {"Inline]", "global::System.Runtime.CompilerServices.MethodImpl("
                "global::System.Runtime.CompilerServices.MethodImplOptions.AggressiveInlining)]"},
    {"Apart]", "global::System.Runtime.CompilerServices.MethodImpl("
               "global::System.Runtime.CompilerServices.MethodImplOptions.NoInlining)]"},
};

static const char store_numbers[] =
#define NUMBER(name, value) "const int " #name " = " #value ";\n"
#include "schemas/pattern_store.def"
    ;

/* The comments are for those who read the runtime's own files. */
static void add_embedded(CCode *code, const CsUnit *unit, const char *name) {
    const Embedded *file = csharp_runtime;
    while (strcmp(file->name, name) != 0) file++;
    c_code_line(code, "partial struct %s", unit->runtime);
    const char *copied = strstr(file->start, "\n{") + 1;
    for (const char *at = copied; *at; at++) {
        const char *with = NULL;
        size_t length = 0;
        for (size_t i = 0; !isalnum((unsigned char)at[-1]) && i < COUNT_OF(spellings); i++) {
            if (strncmp(at, spellings[i][0], strlen(spellings[i][0])) != 0) continue;
            with = spellings[i][1];
            length = strlen(spellings[i][0]);
        }
        if (at[-1] == '\n' && !strncmp(at + strspn(at, " "), "//", 2)) {
            with = "";
            length = strcspn(at, "\n") + 1;
        }
        if (!with) continue;
        c_code_add(code, arena_copy(code->arena, copied, (size_t)(at - copied)));
        c_code_add(code, with);
        copied = at + length;
        at = copied - 1;
    }
    c_code_add(code, copied);
}

static void print_long_text(CCode *code, const char *name, const char *text) {
    c_code_line(code, "const string %s =", name);
    for (size_t length; *text; text += length) {
        length = strnlen(text, LITERAL_BYTES);
        c_code_line(code, "    %s%s", cs_quote(code->arena, arena_copy(code->arena, text, length)),
                    text[length] ? " +" : ";");
    }
}

/* A path is the one text that the runtime hands to .NET and not to the agent, so it stays UTF-8. */
static const char *quote_path(Arena *arena, const char *path) {
    char *quoted = arena_alloc(arena, strlen(path) + 2, 2), *end = stpcpy(quoted, "@\"");
    for (; *path; *end++ = *path++)
        if (*path == '"') *end++ = '"';
    *end = '"';
    return quoted;
}

/* A direct service is a method that converts each value, and the agent's function that it calls. */
static void print_direct_service(CCode *code, const CsUnit *unit, Service service) {
    static const struct {
        const char *ours, *passed, *to_agent, *given, *from_agent;
    } forms[] = {
        [TYPE_VOID] = {"void", .given = "void", .from_agent = ""},
        [TYPE_BOOL] = {"bool", "int", "global::System.Convert.ToInt32", "int", "0 != "},
        [TYPE_INT] = {"long", "long", "", "long", ""},
        [TYPE_FLOAT] = {"double", "double", "", "double", ""},
        [TYPE_STRING] = {"string", "byte[]", "ToC", "global::System.IntPtr", "FromC"},
    };
    Arena *arena = code->arena;
    const ServiceRow *row = &services[service];
    const char *ours = "", *passed = "", *values = "";
    for (int i = 0; row->arguments[i]; i++) {
        Type type = row->arguments[i];
        const char *comma = i ? ", " : "";
        ours = arena_printf(arena, "%s%s%s a%d", ours, comma, forms[type].ours, i);
        passed = arena_printf(arena, "%s%s%s a%d", passed, comma, forms[type].passed, i);
        values = arena_printf(arena, "%s%s%s(a%d)", values, comma, forms[type].to_agent, i);
    }
    const char *call = arena_printf(arena, "gs_%s(%s)", row->name, values);
    if (row->result) call = arena_printf(arena, "%s(%s)", forms[row->result].from_agent, call);
    const char *body = arena_printf(arena, "=> %s;", call);
    if (row->refreshes && unit->needs & CS_NEEDS_TUNED)
        body = arena_printf(arena, "{ try { %s%s; } finally { Follow(); } }",
                            row->result ? "return " : "", call);
    c_code_line(code, "public %s %s(%s) %s", forms[row->result].ours,
                cs_service_name(arena, service), ours, body);
    c_code_line(
        code,
        "[global::System.Runtime.InteropServices.DllImport(Agent)] static extern %s gs_%s(%s);",
        forms[row->result].given, row->name, passed);
}

static void print_manifest(CCode *code, const CsUnit *unit) {
    Arena *arena = unit->arena;
    const Weave *weave = unit->weave;
    const char *file = unit->file->source->name;
    c_code_line(code, "const string Game = %s, File = %s;", cs_quote(arena, weave->game),
                cs_quote(arena, file));
    c_code_line(code, "const string AgentPath = %s;",
                quote_path(arena, arena_printf(arena, "%s/libgamespect.so", weave->library)));
    print_long_text(code, "Aspects", manifest_aspects(arena, weave->aspects));
    const char *fragment = manifest_fragment(arena, weave->aspects, LANGUAGE_CSHARP, file,
                                             unit->sites.items, unit->sites.count);
    print_long_text(code, "Fragment", arena_printf(arena, "%s%s", weave->stamp, fragment));

    for (Service service = 0; service < SERVICE_TOTAL; service++)
        if (services[service].is_direct) print_direct_service(code, unit, service);

    bool printed[LAYOUT_MAX_VALUES + 1] = {false};
    for (size_t i = 0; i < unit->sites.count; i++) {
        size_t count = unit->sites.items[i].lowered->values.count;
        if (printed[count]) continue;
        printed[count] = true;
        const char *fields = "v0";
        for (size_t j = 1; j < count; j++) fields = arena_printf(arena, "%s, v%zu", fields, j);
        c_code_line(code, "public struct Values%zu { public long %s; }", count, fields);
    }
}

static bool is_read(const CsUnit *unit, const Variable *param) {
    if (param->from && unit->needs & CS_NEEDS_TUNED) return true;
    for (size_t i = 0; i < unit->sites.count; i++) {
        Variables read = unit->sites.items[i].lowered->params;
        for (size_t j = 0; j < read.count; j++)
            if (read.items[j] == param) return true;
    }
    return false;
}

static void print_cells(CCode *code, const Variable *param, const Value *cells) {
    Arena *arena = code->arena;
    ValueType type = param->param.type;
    c_code_line(code, "/* %s */ new %s[] {", param->name.text,
                type == VALUE_STRING  ? "string"
                : type == VALUE_FLOAT ? "double"
                                      : "long");
    for (size_t i = 0; i < param->param.cell_count; i++)
        c_code_line(code, "%s,",
                    type == VALUE_STRING  ? cs_quote(arena, cells[i].s)
                    : type == VALUE_FLOAT ? cs_float(arena, cells[i].f)
                                          : cs_integer(arena, cells[i].i));
    c_code_line(code, "},");
}

static void print_params(CCode *code, const CsUnit *unit) {
    const AspectSet *set = unit->weave->aspects;
    Strings difficulties = set->baked->difficulties;
    c_code_line(code, "static global::System.Array[][] Rows() => new[] {");
    for (size_t row = 0; row < difficulties.count; row++) {
        c_code_line(code, "new global::System.Array[] {");
        for (size_t i = 0; i < set->params.count; i++) {
            if (is_read(unit, set->params.items[i]))
                print_cells(code, set->params.items[i], set->baked->values[row][i]);
            else
                c_code_line(code, "null,");
        }
        c_code_line(code, "},");
    }
    c_code_line(code, "};");
}

/* Each var has a place in both lists. A float is held as its bits. */
static void print_vars(CCode *code, const AspectSet *set, bool texts) {
    c_code_line(code, texts ? "static string[] FirstTexts() => new string[] {"
                            : "static long[] FirstNumbers() => new long[] {");
    for (size_t i = 0; i < set->baked->vars.count; i++) {
        const Variable *var = set->baked->vars.items[i];
        Value first = var->initial.values[0];
        bool is_text = var->param.type == VALUE_STRING;
        c_code_line(code, "/* %s */ %s,", var->name.text,
                    texts ? cs_quote(code->arena, is_text ? first.s : "")
                          : cs_integer(code->arena, is_text ? 0 : first.i));
    }
    c_code_line(code, "};");
}

static void print_baked(CCode *code, const CsUnit *unit) {
    const AspectSet *set = unit->weave->aspects;
    c_code_line(code, "const int RowVar = %zu;", set->baked->row_var);
    print_params(code, unit);
    print_vars(code, set, false);
    print_vars(code, set, true);
}

const char *cs_runtime_print(const CsUnit *unit) {
    const AspectSet *set = unit->weave->aspects;
    CCode code = {.arena = unit->arena};
    c_code_add(&code,
               "\n\n// Woven by gamespect. All that follows is what this file's advice calls.\n"
               "#line default\n"
               "#pragma warning disable\n");
    c_code_line(&code, "partial struct %s {", unit->runtime);
    c_code_line(&code, "const string Hash = \"%s\";", set->hash);
    c_code_line(&code, "const int AdviceCount = %zu;", set->advice.count);
    c_code_line(&code, "const int PatternCount = %zu;", set->behaviour->patterns.count);
    if (unit->needs & CS_NEEDS_PATTERNS) c_code_add(&code, store_numbers);
    if (unit->needs & CS_NEEDS_TUNED) {
        c_code_line(&code, "const int ParamCount = %zu;", set->params.count);
        c_code_line(&code, "static %s Fresh() => new %s();", unit->runtime, unit->runtime);
    }
    if (set->baked)
        print_baked(&code, unit);
    else
        print_manifest(&code, unit);
    c_code_line(&code, "}");
    add_embedded(&code, unit, set->baked ? "Baked.cs" : "Agent.cs");
    add_embedded(&code, unit, "Numbers.cs");
    add_embedded(&code, unit, "Text.cs");
    if (set->baked || unit->needs & (CS_NEEDS_PATTERNS | CS_NEEDS_MEMOS | CS_NEEDS_TUNED))
        add_embedded(&code, unit, "Shared.cs");
    if (unit->needs & CS_NEEDS_MEMOS) add_embedded(&code, unit, "Memos.cs");
    if (unit->needs & CS_NEEDS_TUNED) add_embedded(&code, unit, "Tuned.cs");
    if (unit->needs & CS_NEEDS_GUARD) add_embedded(&code, unit, "Guard.cs");
    if (unit->needs & CS_NEEDS_OUTSIDE) add_embedded(&code, unit, "Outside.cs");
    if (unit->needs & CS_NEEDS_PATTERNS) add_embedded(&code, unit, "Patterns.cs");
    return c_code_finish(&code);
}
