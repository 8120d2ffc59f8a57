#include "weaver/targets/c/host/definition.h"

#include <ctype.h>
#include <string.h>

#include "weaver/language/model/words.h"
#include "weaver/print/code.h"
#include "weaver/targets/c/clang/types.h"

CPlace c_definition_name_place(const CUnit *unit, const CDefinition *definition, size_t index) {
    return c_unit_place(unit, clang_getCursorLocation(definition->parameters.items[index]));
}

const char *c_definition_name_obstacle(const CUnit *unit, const CDefinition *definition,
                                       size_t index) {
    if (definition->host.parameters.items[index].name[0]) return NULL;
    CPlace place = c_definition_name_place(unit, definition, index);
    if (place.file == definition->file && strchr(",)[(=", place.file->text[place.offset]))
        return NULL;
    return arena_printf(unit->arena, "its parameter %zu has no name, and a macro writes it",
                        index + 1);
}

const char *c_parameter_name(Arena *arena, const HostFunction *function, size_t index) {
    const char *name = function->parameters.items[index].name;
    return name[0] ? name : arena_printf(arena, "gs_argument%zu", index + 1);
}

void c_definition_describe(Arena *arena, CDefinition *definition) {
    CXCursor cursor = definition->cursor;
    HostFunction *host = &definition->host;
    CXType type = clang_getCursorType(cursor);
    host->language = LANGUAGE_C;
    host->name = c_string(arena, clang_getCursorSpelling(cursor));
    host->result = c_type_describe_value(arena, clang_getCursorResultType(cursor));
    host->variadic = clang_getCanonicalType(type).kind == CXType_FunctionProto &&
                     clang_isFunctionTypeVariadic(type);

    /* Built from the definition's own words: its type's would depend on earlier prototypes. */
    const char *list = "";
    definition->parameters = c_parameters(arena, cursor);
    for (size_t i = 0; i < definition->parameters.count; i++) {
        CXCursor argument = definition->parameters.items[i];
        HostParameter parameter = {c_string(arena, clang_getCursorSpelling(argument)),
                                   c_type_describe_value(arena, clang_getCursorType(argument))};
        LIST_PUSH(arena, &host->parameters, parameter);
        list = code_list(arena, list, parameter.type->spelling);
    }
    const char *result = host->result->spelling;
    host->signature =
        arena_printf(arena, "%s%s(%s%s)", result, result[strlen(result) - 1] == '*' ? "" : " ",
                     list[0] ? list : "void", host->variadic ? ", ..." : "");
}

/* Moves back from `offset` over spaces and then `word`, when that is what stands there. */
static size_t back_over(const CFile *file, size_t offset, const char *word) {
    size_t at = offset, length = strlen(word);
    while (at > 0 && isspace((unsigned char)file->text[at - 1])) at--;
    return at >= length && memcmp(file->text + at - length, word, length) == 0 ? at - length
                                                                               : offset;
}

/* libclang has no cursor for some attributes, such as [[gnu::noreturn]]. Brackets that end a
 * comment or a directive are not one. */
static size_t back_over_brackets(const CFile *file, size_t offset) {
    size_t at = back_over(file, offset, "]]");
    if (at == offset) return offset;
    for (int depth = 2; depth && at > 0; at--)
        depth += (file->text[at - 1] == ']') - (file->text[at - 1] == '[');
    const char *newline = memrchr(file->text, '\n', at), *line = newline ? newline + 1 : file->text;
    size_t length = file->text + at - line;
    bool is_code = !memchr(line, '#', length) && !memmem(line, length, "//", 2);
    return is_code && file->text[at + 1] == '[' ? back_over_brackets(file, at) : offset;
}

static bool is_macro_use(const CUnit *unit, CPlace place) {
    const char *text = place.file->text + place.offset;
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_') length++;
    return c_unit_macro(unit, arena_copy(unit->arena, text, length));
}

/* libclang starts a definition after its [[attributes]] and __extension__. */
static size_t find_start(const CUnit *unit, const CDefinition *definition, CCursors children) {
    const CFile *file = definition->file;
    size_t start = c_unit_start(unit, definition->cursor).offset;
    for (size_t i = children.count; i-- > 0;) {
        if (!clang_isAttribute(children.items[i].kind)) continue;
        CPlace place = c_unit_start(unit, children.items[i]);
        if (place.file != file || place.offset >= start) continue;
        /* An attribute from an earlier prototype has that prototype's end after it. */
        if (memchr(file->text + place.offset, ';', start - place.offset)) continue;
        size_t bracket = back_over(file, place.offset, "[[");
        /* One that a macro writes is at the macro's name, with no brackets before it. */
        if (bracket < place.offset || is_macro_use(unit, place)) start = bracket;
    }
    return back_over(file, back_over_brackets(file, start), "__extension__");
}

static void find_body(const CUnit *unit, CDefinition *definition) {
    const CFile *file = definition->file;
    CCursors children = c_children(unit->arena, definition->cursor);
    CXCursor braces = clang_getNullCursor();
    for (size_t i = 0; i < children.count; i++)
        if (clang_isStatement(children.items[i].kind)) braces = children.items[i];
    definition->body = braces;
    if (braces.kind == CXCursor_CXXTryStmt) braces = c_children(unit->arena, braces).items[0];
    CPlace open = c_unit_start(unit, braces), end = c_unit_end(unit, braces);
    if (clang_CXXMethod_isDefaulted(definition->cursor)) {
        definition->obstacle = "it is defaulted, so it has no body";
    } else if (!open.file || open.file != file || end.file != file ||
               c_unit_start(unit, definition->cursor).file != file) {
        definition->obstacle = "it starts and ends in different files";
    } else if (file->text[open.offset] != '{' || file->text[end.offset - 1] != '}') {
        definition->obstacle = "a macro writes its body";
    } else {
        definition->start = find_start(unit, definition, children);
        definition->open = open.offset;
        definition->close = end.offset - 1;
    }
}

/* A declaration's attributes, such as target("avx"), wherever and in whichever form they stand. */
static Strings attributes_of(Arena *arena, const char *declaration) {
    static const char *const openings[] = {"__attribute__((", "[[gnu::", "[[clang::", "[["};
    Strings found = {0};
    for (const char *at = declaration; *at; at++) {
        size_t i = 0;
        while (i < COUNT_OF(openings) && strncmp(at, openings[i], strlen(openings[i])) != 0) i++;
        if (i == COUNT_OF(openings)) continue;
        const char *start = at += strlen(openings[i]);
        for (int depth = 0; at[0] && at[1] && (depth || !strchr(")]", *at)); at++)
            depth += (*at == '(') - (*at == ')');
        LIST_PUSH(arena, &found, arena_copy(arena, start, at - start));
        if (!*at) break;
    }
    return found;
}

/* The attributes that a body's code depends on. */
static const char *const needed_by_body[] = {"target(", "no_sanitize", "no_instrument_function",
                                             "no_stack_protector", NULL};

static const char *declarations_of(Arena *arena, CXCursor cursor) {
    return arena_printf(arena, "%s %s", c_declaration_text(arena, cursor),
                        c_declaration_text(arena, clang_getCanonicalCursor(cursor)));
}

bool c_never_returns(Arena *arena, CXCursor cursor) {
    const char *text = declarations_of(arena, cursor);
    const char *type = c_string(arena, clang_getTypeSpelling(clang_getCursorType(cursor)));
    const char *mark = " __attribute__((noreturn))";
    return strstr(text, "_Noreturn") || strstr(text, "[[noreturn]]") ||
           (strlen(type) > strlen(mark) && strcmp(type + strlen(type) - strlen(mark), mark) == 0);
}

static void read_attributes(Arena *arena, CDefinition *definition) {
    CXCursor cursor = definition->cursor;
    const char *text = declarations_of(arena, cursor);
    definition->never_returns = c_never_returns(arena, cursor);
    definition->is_static = clang_getCursorLinkage(cursor) == CXLinkage_Internal;
    definition->is_inline = clang_Cursor_isFunctionInlined(cursor);
    definition->attributes = "";
    Strings attributes = attributes_of(arena, text);
    for (size_t i = 0; i < attributes.count; i++) {
        if (words_start(needed_by_body, attributes.items[i]))
            definition->attributes = arena_printf(arena, "%s__attribute__((%s)) ",
                                                  definition->attributes, attributes.items[i]);
        if (strcmp(attributes.items[i], "naked") == 0)
            definition->obstacle = "it is naked, so it can hold only assembly";
    }
}

/* A wrapper would work out `int row[next()]` a second time. */
static bool bound_has_effects(Arena *arena, CXCursor parameter) {
    const char *text = strchr(c_declaration_text(arena, parameter), '[');
    return text && (strstr(text, "++") || strstr(text, "--") || strstr(text, "= ") ||
                    c_descendants(arena, parameter, CXCursor_CallExpr).count);
}

/* libclang does not know these built-ins, so they are looked for in the text. */
static const char *pin_of(const CUnit *unit, const CDefinition *definition) {
    for (size_t i = 0; !unit->cpp_year && i < definition->parameters.count; i++)
        if (bound_has_effects(unit->arena, definition->parameters.items[i]))
            return "an array parameter whose size has side effects";
    static const char *const pins[] = {"__builtin_va_arg_pack", "__builtin_apply_args"};
    const char *body = definition->file->text + definition->open;
    for (size_t i = 0; i < COUNT_OF(pins); i++)
        if (memmem(body, definition->close - definition->open, pins[i], strlen(pins[i])))
            return pins[i];
    return NULL;
}

static void inspect(const CUnit *unit, CDefinition *definition) {
    find_body(unit, definition);
    definition->pin = pin_of(unit, definition);
    read_attributes(unit->arena, definition);
    if (definition->order == 0) return;
    CXCursor previous = unit->declarations.items[definition->order - 1];
    CPlace place = c_unit_start(unit, previous);
    definition->defines_type =
        place.file == definition->file && place.offset >= definition->start &&
        place.offset < definition->open && previous.kind != CXCursor_FunctionDecl &&
        previous.kind != CXCursor_VarDecl && clang_isCursorDefinition(previous);
}

/* A file that is included several times, as a template, makes several functions of one text. */
static void refuse_shared_text(const CUnit *unit, CDefinitions all, CDefinition *definition) {
    for (size_t i = 0; i < all.count && !definition->obstacle; i++) {
        const CDefinition *other = all.items[i];
        if (other == definition || other->file != definition->file ||
            other->host.line != definition->host.line ||
            c_unit_end(unit, other->cursor).offset != definition->close + 1)
            continue;
        definition->obstacle =
            arena_printf(unit->arena, "its file is included again to make '%s' from the same text",
                         other->host.name);
    }
}

void c_definition_inspect(const CUnit *unit, CDefinitions all, CDefinition *definition) {
    if (definition->attributes) return;
    inspect(unit, definition);
    refuse_shared_text(unit, all, definition);
}

CDefinitions c_definitions_find(const CUnit *unit, void (*describe)(Arena *, CDefinition *)) {
    CDefinitions all = {0};
    for (size_t i = 0; i < unit->functions.count; i++) {
        CXCursor cursor = unit->functions.items[i].cursor;
        CPlace place = c_unit_place(unit, clang_getCursorLocation(cursor));
        CDefinition *definition = ARENA_NEW(unit->arena, CDefinition);
        *definition = (CDefinition){.host = {.file = place.file->name,
                                             .path = place.file->path,
                                             .line = place.line,
                                             .handle = definition},
                                    .cursor = cursor,
                                    .order = unit->functions.items[i].order,
                                    .file = place.file};
        describe(unit->arena, definition);
        definition->matches =
            match_function(unit->arena, unit->request->aspects, &definition->host);
        LIST_PUSH(unit->arena, &all, definition);
    }
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i]->matches.count) c_definition_inspect(unit, all, all.items[i]);
    return all;
}
