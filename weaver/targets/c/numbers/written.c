#include "weaver/targets/c/numbers/written.h"

#include <inttypes.h>
#include <string.h>

#include "weaver/print/code.h"
#include "weaver/targets/c/numbers/cells.h"
#include "weaver/targets/c/print/prelude.h"

typedef enum { SCOPE_FILE, SCOPE_CLASS, SCOPE_FUNCTION } WrittenScope;

typedef struct {
    CKnobs *knobs;
    Arena *arena;
    const Sighting *definition;
    WrittenScope scope;
    CSplice *home;
    const char *suffix; /* Ends the name of each thing that is made for it. */
    Strings formulas;   /* The body of each function that works out a value and stores it. */
} Written;

static WrittenScope scope_of(CXCursor variable) {
    CXCursor parent = clang_getCursorLexicalParent(variable);
    return c_is_function(parent) ? SCOPE_FUNCTION : c_is_class(parent) ? SCOPE_CLASS : SCOPE_FILE;
}

/* The keywords that stand before a variable's name, outside any brackets. */
typedef struct {
    const CToken *constant, *evaluated, *external, *inlined;
} Specifiers;

static Specifiers specifiers_of(CKnobs *knobs, CXCursor variable) {
    Specifiers found = {0};
    CPlace name = c_unit_place(knobs->unit, clang_getCursorLocation(variable));
    int depth = 0;
    for (CTokens tokens = knobs_tokens(knobs, c_unit_start(knobs->unit, variable));
         tokens.at < tokens.end && tokens.at->offset < name.offset; tokens.at++) {
        const CToken *token = tokens.at;
        depth += token_nesting(token) + token_is(token, "<") - token_is(token, ">") -
                 2 * token_is(token, ">>");
        if (depth) continue;
        if (token_is(token, "=")) break;
        if (token_is(token, "const") && !found.constant) found.constant = token;
        if (token_is(token, "constexpr")) found.evaluated = token;
        if (token_is(token, "extern")) found.external = token;
        if (token_is(token, "inline")) found.inlined = token;
    }
    return found;
}

/* Variables that are declared together share their keywords, so this may come to one twice. */
static void respell(CKnobs *knobs, CPlace declaration, const CToken *token, const char *text) {
    if (!token) return;
    CSplice *splice = c_splice_of(knobs->splices, declaration.file);
    for (size_t i = 0; i < splice->edits.count; i++)
        if (splice->edits.items[i].start == token->offset &&
            splice->edits.items[i].end > token->offset)
            return;
    c_splice_replace(splice, token->offset, token->offset + token->length,
                     arena_printf(knobs->arena, "%-*s", (int)token->length, text));
}

void written_thaw(CKnobs *knobs, CXCursor declaration, const CKnob *knob) {
    CPlace start = c_unit_start(knobs->unit, declaration);
    Specifiers found = specifiers_of(knobs, declaration);
    bool is_set = !clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(declaration));
    WrittenScope scope = scope_of(declaration);
    if (!found.constant && !found.evaluated) {
        knobs_refuse(knobs, knob,
                     arena_printf(knobs->arena, "a typedef or a macro makes '%s' const at %s:%u",
                                  c_name(knobs->arena, declaration), start.file->name, start.line));
        return;
    }
    /* In C++, const had also kept the name to its file, or let a class give the value. */
    const char *in_place = "";
    if (scope == SCOPE_CLASS && is_set && !found.inlined)
        in_place = "inline";
    else if (scope == SCOPE_FILE && clang_getCursorLinkage(declaration) == CXLinkage_Internal &&
             clang_Cursor_getStorageClass(declaration) == CX_SC_None &&
             !c_is_class(clang_getCursorSemanticParent(declaration)))
        in_place = "static";
    respell(knobs, start, found.evaluated, in_place);
    respell(knobs, start, found.constant, found.evaluated ? "" : in_place);
    if (is_set) respell(knobs, start, found.external, "");
    knobs_note_use(knobs, knob, start);
}

void written_relax(CKnobs *knobs, CXCursor local, const CKnob *knob) {
    Specifiers found = specifiers_of(knobs, local);
    if (!found.evaluated) knobs_refuse(knobs, knob, "a macro makes its variable constexpr");
    respell(knobs, c_unit_start(knobs->unit, local), found.evaluated,
            found.constant ? "" : "const");
}

/* Whether initialising something runs none of the game's code, and reads none of its variables. */
static bool is_inert(Arena *arena, CXCursor cursor) {
    CXCursor named = clang_getCursorReferenced(cursor);
    if (cursor.kind == CXCursor_Constructor) return clang_CXXMethod_isDefaulted(cursor);
    if (c_is_function(cursor)) return true;
    if (cursor.kind == CXCursor_DeclRefExpr)
        return named.kind == CXCursor_EnumConstantDecl ||
               clang_isConstQualifiedType(clang_getCursorType(named));
    if (cursor.kind == CXCursor_TemplateRef) return false;
    if (cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_FieldDecl ||
        cursor.kind == CXCursor_CXXBaseSpecifier) {
        CXType type = clang_getCanonicalType(clang_getCursorType(cursor));
        while (type.kind == CXType_ConstantArray) type = clang_getArrayElementType(type);
        CXCursor record = clang_getTypeDeclaration(type);
        if (type.kind == CXType_Record &&
            (clang_Type_getNumTemplateArguments(type) > 0 || !is_inert(arena, record)))
            return false;
    }
    CCursors children = c_children(arena, cursor);
    for (size_t i = 0; i < children.count; i++)
        if (children.items[i].kind != CXCursor_VarDecl && !is_inert(arena, children.items[i]))
            return false;
    return true;
}

void written_build_early(CKnobs *knobs, CXCursor global) {
    CPlace start = c_unit_start(knobs->unit, global);
    if (scope_of(global) != SCOPE_FILE || !clang_isCursorDefinition(global) ||
        clang_getCursorTLSKind(global) != CXTLS_None || !is_inert(knobs->arena, global))
        return;
    /* After the name and its bounds, where it is this variable's alone. */
    CPlace name = c_unit_place(knobs->unit, clang_getCursorLocation(global));
    CTokens tokens = knobs_tokens(knobs, name);
    if (name.offset == start.offset || tokens.at == tokens.end) return;
    int depth = 0;
    while (++tokens.at < tokens.end && (depth || token_is(tokens.at, "[")))
        depth += token_nesting(tokens.at);
    c_splice_words(c_splice_of(knobs->splices, name.file), tokens.at->offset,
                   " __attribute__((__init_priority__(102))) ");
}

/* The offset after the semicolon that ends a declaration, or 0. */
static size_t past_declaration(CKnobs *knobs, CPlace end) {
    int depth = 0;
    for (CTokens tokens = knobs_tokens(knobs, end); tokens.at < tokens.end; tokens.at++) {
        if ((depth += token_nesting(tokens.at)) < 0) break;
        if (!depth && token_is(tokens.at, ";")) return tokens.at->offset + 1;
    }
    return 0;
}

/* Whether a `case` or a `goto` can reach a use of a static local without passing its declaration,
 * where the writing starts. */
static bool may_be_jumped_over(const Written *written) {
    CKnobs *knobs = written->knobs;
    CXCursor variable = written->definition->cursor;
    CTokens tokens = knobs_tokens(knobs, c_unit_start(knobs->unit, variable));
    CTokens earlier =
        knobs_tokens(knobs, c_unit_start(knobs->unit, written->definition->around.function));
    bool has_goto = false, has_landed = false;
    for (; earlier.end == tokens.end && earlier.at < tokens.at; earlier.at++)
        has_goto |= token_is(earlier.at, "goto");
    const char *name = c_name(written->arena, variable);
    for (int depth = 0; tokens.at < tokens.end && (depth += token_nesting(tokens.at)) >= 0;
         tokens.at++) {
        const CToken *token = tokens.at;
        bool is_label =
            token_is(token + 1, ":") && (token_is(token - 1, ";") || token_is(token - 1, "}"));
        has_landed |= (has_goto && is_label) ||
                      (!depth && (token_is(token, "case") || token_is(token, "default")));
        if (has_landed && token_is(token, name)) return true;
    }
    return false;
}

static const char *find_obstacle(const Written *written) {
    CXCursor variable = written->definition->cursor;
    if (written->scope == SCOPE_FUNCTION && may_be_jumped_over(written))
        return "a jump can pass over its variable's declaration; move that to the function's start";
    if (clang_getCursorTLSKind(variable) != CXTLS_None)
        return "each thread has its own copy of its variable";
    if (clang_Type_getSizeOf(clang_getCursorType(variable)) < 0)
        return "its variable's type depends on a template";
    if (written->scope == SCOPE_CLASS && written->knobs->unit->cpp_year < 2017)
        return "before C++17 a class cannot give a value to a member that changes";
    for (CXCursor owner = clang_getCursorSemanticParent(variable); c_is_class(owner);
         owner = clang_getCursorSemanticParent(owner))
        if (owner.kind == CXCursor_ClassTemplate ||
            owner.kind == CXCursor_ClassTemplatePartialSpecialization)
            return "its variable is a member of a template";
    return NULL;
}

/* The name of the function that stores a cell. */
static const char *store_for(Written *written, const WrittenCell *cell) {
    CKnobs *knobs = written->knobs;
    const CFile *home = written->home->file;
    const char *to_cell = knobs_conversion(knobs, cell->knob, cell->type, home);
    if (!cell->formula.before) return arena_printf(written->arena, "%s_store", to_cell);
    const char *to_literal = knobs_conversion(knobs, cell->knob, cell->knob->type, home);
    const char *body =
        arena_printf(written->arena, "GS_STORE_AS(%s_of, (%s%s_of(gs_at)%s))", to_cell,
                     cell->formula.before, to_literal ? to_literal : to_cell, cell->formula.after);
    strings_include(written->arena, &written->formulas, body);
    size_t index = 0;
    while (strcmp(written->formulas.items[index], body) != 0) index++;
    return knobs->unit->cpp_year
               ? arena_printf(written->arena, "gs_stores_%s::gs_store_%zu", written->suffix, index)
               : arena_printf(written->arena, "gs_store_%zu_%s", index, written->suffix);
}

/* They stand beside the variable, where the names in its initialiser mean the same. C has no
 * function inside another, so there they follow the one that holds the variable. */
static void print_formulas(const Written *written, CCode *code) {
    bool is_cpp = written->knobs->unit->cpp_year,
         are_apart = !is_cpp && written->scope == SCOPE_FUNCTION;
    CCode apart = {.arena = written->arena}, *out = are_apart ? &apart : code;
    if (!written->formulas.count) return;
    if (is_cpp) c_code_line(out, "struct gs_stores_%s {", written->suffix);
    for (size_t i = 0; i < written->formulas.count; i++) {
        const char *head = arena_printf(
            written->arena,
            "static GS_WRITER void gs_store_%zu%s%s(void *gs_to, const gs_value *gs_at)", i,
            is_cpp ? "" : "_", is_cpp ? "" : written->suffix);
        c_code_line(out, "%s %s", head, written->formulas.items[i]);
        if (are_apart)
            LIST_PUSH(written->arena, &written->home->definitions,
                      arena_printf(written->arena, "%s;\n", head));
    }
    if (is_cpp) c_code_line(out, "};");
    if (!are_apart) return;
    CPlace end = c_unit_end(written->knobs->unit, written->definition->around.function);
    c_splice_lines(c_splice_of(written->knobs->splices, end.file), end.offset,
                   arena_printf(written->arena, "GS_QUIET\n%sGS_LOUD\n", c_code_finish(&apart)));
}

/* How the code after a definition names the variable. A private member is reached by its symbol. */
static const char *print_name(const Written *written, CCode *code, long long size) {
    Arena *arena = written->arena;
    CXCursor variable = written->definition->cursor, here = clang_getCursorLexicalParent(variable);
    const char *name = c_name(arena, variable);
    if (written->scope != SCOPE_FILE) return name;
    if (clang_getCXXAccessSpecifier(variable) > CX_CXXPublic) {
        c_code_line(code, "extern char gs_private_%s[%lld] __asm__(%s);", written->suffix, size,
                    c_quote(arena, c_string(arena, clang_Cursor_getMangling(variable))));
        return arena_printf(arena, "gs_private_%s", written->suffix);
    }
    for (CXCursor owner = clang_getCursorSemanticParent(variable);
         clang_isDeclaration(owner.kind) &&
         !clang_equalCursors(clang_getCanonicalCursor(owner), clang_getCanonicalCursor(here));
         owner = clang_getCursorSemanticParent(owner))
        if (*c_name(arena, owner)) name = arena_printf(arena, "%s::%s", c_name(arena, owner), name);
    return name;
}

static void print_start(const Written *written, CCode *code, const char *storage) {
    bool is_cpp = written->knobs->unit->cpp_year;
    const char *suffix = written->suffix, *unit = c_prelude_unit(written->home);
    const char *arguments = arena_printf(written->arena, "(&%s, &gs_written_%s)", unit, suffix);
    if (written->scope != SCOPE_FUNCTION) {
        c_code_line(code, "static GS_EARLY void gs_start_%s(void) { gs_written_start%s; }", suffix,
                    arguments);
        if (is_cpp)
            c_code_line(code, "%s const int gs_again_%s GS_UNUSED = gs_written_restart%s;", storage,
                        suffix, arguments);
    } else if (is_cpp) {
        c_code_line(code, "gs_written_start%s;", arguments);
    } else {
        /* In C89, declarations may follow. */
        c_code_line(code, "int gs_start_%s GS_UNUSED = gs_written_start%s;", suffix, arguments);
    }
    strings_include(written->arena, &written->home->definitions,
                    arena_printf(written->arena,
                                 "static GS_LATE void gs_unload_%s(void) { gs_unwatch(&%s); }\n",
                                 written->home->tag, unit));
}

static const char *print_watcher(Written *written, WrittenCells cells) {
    Strings stores = {0};
    for (size_t i = 0; i < cells.count; i++)
        LIST_PUSH(written->arena, &stores, store_for(written, &cells.items[i]));
    CCode code = {.arena = written->arena};
    const char *storage = written->scope == SCOPE_CLASS ? "static inline" : "static",
               *suffix = written->suffix;
    c_code_line(&code, "GS_QUIET");
    print_formulas(written, &code);
    c_code_line(&code, "%s const gs_written_cell gs_cells_%s[] = {", storage, suffix);
    for (size_t i = 0; i < cells.count; i++) {
        const CKnob *knob = cells.items[i].knob;
        c_code_line(&code, "{%lld, %s, %s, %#" PRIx64 "u},", cells.items[i].offset, stores.items[i],
                    knob_arguments(written->arena, knob),
                    knob->param->initial.values[knob->origin->cell].u);
    }
    c_code_line(&code, "};");
    long long size = clang_Type_getSizeOf(clang_getCursorType(written->definition->cursor));
    const char *name = print_name(written, &code, size);
    c_code_line(&code, "%s gs_written gs_written_%s = GS_WRITTEN(%s, %lld, gs_cells_%s);", storage,
                suffix, name, size, suffix);
    print_start(written, &code, storage);
    c_code_line(&code, "GS_LOUD");
    return c_code_finish(&code);
}

void written_watch(CKnobs *knobs, const Sighting *definition, CKnobList held) {
    CXCursor variable = definition->cursor;
    CPlace start = c_unit_start(knobs->unit, variable), end = c_unit_end(knobs->unit, variable);
    Written written = {knobs, knobs->arena, definition, scope_of(variable),
                       .home = c_splice_of(knobs->splices, definition->around.home)};
    size_t past = past_declaration(knobs, end);
    const char *obstacle = past ? find_obstacle(&written) : "a macro declares its variable";
    if (obstacle) {
        knobs_refuse(knobs, held.items[0], obstacle);
        return;
    }
    WrittenCells cells = cells_find(knobs, variable, held);
    if (!cells.count) return;
    CSplice *splice = c_splice_of(knobs->splices, end.file);
    written.suffix = arena_printf(knobs->arena, "%s_%u_%s", c_name(knobs->arena, variable),
                                  start.line, splice->tag);
    c_splice_lines(splice, past, print_watcher(&written, cells));
    for (size_t i = 0; i < cells.count; i++)
        if (!i || cells.items[i].knob->param != cells.items[i - 1].knob->param)
            knobs_note_use(knobs, cells.items[i].knob, start);
}
