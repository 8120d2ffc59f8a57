#include "weaver/targets/c/host/macros.h"

#include <string.h>

#include "weaver/targets/c/clang/cpp_types.h"

static const char probe_prefix[] = "gs_probe_";

static const char *probe_name(const CMacros *macros, const char *question, const CDefinition *from,
                              const char *name) {
    size_t place = 0;
    while (place < macros->definitions.count && macros->definitions.items[place] != from) place++;
    return arena_printf(macros->unit->arena, "%s%s_%zu_%s", probe_prefix, question, place, name);
}

/* A probe that makes no sense for its macro comes back as an invalid declaration. */
static void write_probes(const CMacros *macros, const CDefinition *from, const Advice *advice,
                         Text *out) {
    for (size_t i = 0; i < advice->game_names.count; i++) {
        const char *name = advice->game_names.items[i];
        const CMacro *macro = c_unit_macro(macros->unit, name);
        if (!macro || macro->takes_arguments) continue;
        const char *value = probe_name(macros, "value", from, name);
        text_printf(out, "\n#if defined %s && !defined %s_\n#define %s_\n", name, value, value);
        text_printf(out, "extern __typeof__((%s)) %s;\n", name, value);
        text_printf(out, "extern char %s[__builtin_constant_p((%s)) ? -1 : sizeof &(%s)];\n",
                    probe_name(macros, "place", from, name), name, name);
        text_add(out, "#endif\n");
    }
}

static void write_probed_file(const CMacros *macros, const CFile *file, Text *out) {
    const AspectSet *set = macros->unit->request->aspects;
    size_t copied = 0;
    for (size_t i = 0; i < macros->definitions.count; i++) {
        const CDefinition *definition = macros->definitions.items[i];
        /* A class is no place for a probe, so in C++ they go inside the body. */
        size_t place = macros->unit->cpp_year ? definition->open + 1 : definition->start;
        if (definition->file != file || definition->matches.count == 0 || definition->obstacle ||
            place < copied)
            continue;
        text_add_bytes(out, file->text + copied, place - copied);
        copied = place;
        for (size_t j = 0; j < definition->matches.count; j++)
            write_probes(macros, definition, definition->matches.items[j].advice, out);
        for (size_t j = 0; set->hot && j < set->advice.count; j++)
            write_probes(macros, definition, set->advice.items[j], out);
    }
    text_add_bytes(out, file->text + copied, file->length - copied);
    text_add_char(out, '\n');
    for (size_t i = 0; file->is_source && i < set->advice.count; i++)
        write_probes(macros, NULL, set->advice.items[i], out);
}

static enum CXChildVisitResult find_probes(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    CMacros *macros = data;
    if (clang_isExpression(cursor.kind) ||
        clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)))
        return CXChildVisit_Continue;
    if (cursor.kind != CXCursor_VarDecl && cursor.kind != CXCursor_FunctionDecl)
        return CXChildVisit_Recurse;
    CProbe found = {c_string(macros->unit->arena, clang_getCursorSpelling(cursor)), cursor};
    if (strncmp(found.name, probe_prefix, strlen(probe_prefix)) == 0 &&
        !clang_isInvalidDeclaration(cursor))
        LIST_PUSH(macros->unit->arena, &macros->probes, found);
    return CXChildVisit_Recurse;
}

static void probe(CMacros *macros) {
    CUnit *unit = macros->unit;
    LIST(struct CXUnsavedFile) files = {0};
    for (size_t i = 0; i < unit->files.count; i++) {
        const CFile *file = unit->files.items[i];
        if (!file->name) continue;
        Text text = {0};
        write_probed_file(macros, file, &text);
        struct CXUnsavedFile changed = {
            file->spelled, arena_copy(unit->arena, text_string(&text), text.length), text.length};
        if (text.length > file->length + 1) LIST_PUSH(unit->arena, &files, changed);
        text_free(&text);
    }
    CXTranslationUnit parsed = c_unit_parse_with(unit, files.items, files.count);
    if (!parsed) return;
    clang_visitChildren(clang_getTranslationUnitCursor(parsed), find_probes, macros);
}

static const CProbe *answer(const CMacros *macros, const char *question, const CDefinition *from,
                            const char *name) {
    const char *wanted = probe_name(macros, question, from, name);
    for (size_t i = 0; i < macros->probes.count; i++)
        if (strcmp(macros->probes.items[i].name, wanted) == 0) return &macros->probes.items[i];
    return NULL;
}

const HostSymbol *c_macros_find(CMacros *macros, const CDefinition *from, const char *name) {
    Arena *arena = macros->unit->arena;
    const CMacro *macro = c_unit_macro(macros->unit, name);
    if (!macro || macro->takes_arguments) return NULL;
    if (!macros->probed) probe(macros);
    macros->probed = true;

    const CProbe *value = answer(macros, "value", from, name);
    if (!value) return NULL;
    CXType type = clang_getCanonicalType(clang_getCursorType(value->cursor));
    if (type.kind == CXType_Dependent) return NULL;
    HostSymbol *symbol = ARENA_NEW(arena, HostSymbol);
    symbol->name = macro->name;
    symbol->handle = macros;
    symbol->type = macros->unit->cpp_year
                       ? cpp_type_describe(arena, type, arena_printf(arena, "(%s)", name), NULL)
                       : c_type_describe(arena, type, arena_printf(arena, "__typeof__(%s)", name));
    /* Where libclang recovers from taking a constant's address, the array has no known size. */
    const CProbe *place = answer(macros, "place", from, name);
    bool is_place = place && clang_getCursorType(place->cursor).kind == CXType_ConstantArray;
    symbol->kind = symbol->type->kind == HOST_FUNCTION ? SYMBOL_FUNCTION
                   : is_place                          ? SYMBOL_VARIABLE
                                                       : SYMBOL_CONSTANT;
    return symbol;
}

const char *c_macros_excuse(const CMacros *macros, const char *name) {
    const CMacro *macro = c_unit_macro(macros->unit, name);
    if (!macro) return NULL;
    return arena_printf(macros->unit->arena, "'%s' is a macro %s", name,
                        macro->takes_arguments
                            ? "with parameters, and advice can call only functions"
                            : "that does not stand for a value there");
}

void c_macros_suggest(const CMacros *macros, Suggestion *suggestion) {
    const CUnit *unit = macros->unit;
    for (size_t i = 0; i < unit->macros.count; i++)
        if (!unit->macros.items[i].takes_arguments)
            suggest_consider(suggestion, unit->macros.items[i].name);
}
