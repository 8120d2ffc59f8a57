#include "weaver/targets/c/host/cpp_function.h"

#include <string.h>

#include "weaver/print/code.h"
#include "weaver/targets/c/clang/cpp_types.h"
#include "weaver/targets/c/host/cpp_lookup.h"
#include "weaver/targets/c/host/cpp_passing.h"

static enum CXCursorKind kind_of(CXCursor function) {
    return function.kind == CXCursor_FunctionTemplate ? clang_getTemplateCursorKind(function)
                                                      : function.kind;
}

bool cpp_is_special(CXCursor function) {
    return kind_of(function) == CXCursor_Constructor || kind_of(function) == CXCursor_Destructor;
}

bool cpp_is_static_method(CXCursor function) {
    return kind_of(function) == CXCursor_FunctionDecl || clang_CXXMethod_isStatic(function);
}

bool cpp_parameter_is_const(const CDefinition *definition, size_t index) {
    CXType type = clang_getCanonicalType(clang_getCursorType(definition->parameters.items[index]));
    return clang_isConstQualifiedType(type) &&
           clang_getArrayElementType(type).kind == CXType_Invalid;
}

/* Inside a partial specialization, libclang spells the class's own name with arguments that have no
 * names. The bare name means the same there. */
static const char *with_own_classes(Arena *arena, CXCursor function, const char *spelling) {
    for (CXCursor at = clang_getCursorSemanticParent(function); c_is_class(at);
         at = clang_getCursorSemanticParent(at)) {
        if (at.kind != CXCursor_ClassTemplatePartialSpecialization) continue;
        const char *whole = cpp_type_as_written(arena, clang_getCursorType(at));
        const char *name = cpp_own_name(arena, at),
                   *own = strstr(whole, arena_printf(arena, "%s<", name));
        for (const char *found; own && (found = strstr(spelling, own));)
            spelling = arena_printf(arena, "%.*s%s%s", (int)(found - spelling), spelling, name,
                                    found + strlen(own));
    }
    return spelling;
}

/* A parameter or a member may hide a name that stood before the function's own, as in
 * `node *next(node *node)`. */
static bool is_hidden(Arena *arena, const CDefinition *definition, CXType type) {
    while (type.kind == CXType_Pointer || type.kind == CXType_LValueReference ||
           type.kind == CXType_RValueReference)
        type = clang_getPointeeType(type);
    CXCursor named = clang_getTypeDeclaration(type);
    if (!clang_isDeclaration(named.kind)) return false;
    const char *name = cpp_own_name(arena, named);
    if (host_has_parameter(&definition->host, name)) return true;
    CXCursor class = clang_getCursorSemanticParent(definition->cursor);
    if (!c_is_class(class) || c_is_class(clang_getCursorSemanticParent(named))) return false;
    CppClass own = {class, clang_getCanonicalType(clang_getCursorType(class))};
    return cpp_look_in_class(arena, own, name).count;
}

static const char *reference_mark(CXType canonical) {
    return canonical.kind == CXType_LValueReference   ? " &"
           : canonical.kind == CXType_RValueReference ? " &&"
                                                      : "";
}

const char *cpp_type_from_root(Arena *arena, CXType type) {
    type = clang_getCanonicalType(type);
    const HostType *described =
        cpp_type_describe(arena, clang_getNonReferenceType(type), NULL, NULL);
    const HostType *holder = cpp_type_holder(described);
    const char *name = c_type_name(arena, holder ? holder : described);
    if (!name) return NULL;
    return arena_printf(arena, "%s%s%s", name,
                        clang_isConstQualifiedType(clang_getNonReferenceType(type)) ? " const" : "",
                        reference_mark(type));
}

const char *cpp_result_type(Arena *arena, const CDefinition *definition) {
    CXType type = clang_getCursorResultType(definition->cursor);
    const char *rooted =
        is_hidden(arena, definition, type) ? cpp_type_from_root(arena, type) : NULL;
    if (rooted) return rooted;
    const char *spelling =
        with_own_classes(arena, definition->cursor, cpp_type_as_written(arena, type));
    /* A deduced class may be one that the body itself defines. */
    CXType canonical = clang_getCanonicalType(type);
    bool is_local =
        cpp_is_deduced(type) && clang_getNonReferenceType(canonical).kind == CXType_Record;
    if (!is_local && c_type_is_speakable(spelling)) return spelling;
    return arena_printf(arena, "auto%s", reference_mark(canonical));
}

static const HostType *describe_self(Arena *arena, CXCursor function) {
    if (cpp_is_static_method(function)) return NULL;
    CXCursor class = clang_getCursorSemanticParent(function);
    CXType type = clang_getCanonicalType(clang_getCursorType(class));
    HostType *self = cpp_type_describe_class(arena, (CppClass){class, type}, "(*(gs_self_type)0)");
    self->is_const = clang_CXXMethod_isConst(function);
    return host_pointer_to(arena, self);
}

/* The witnesses use the typedefs that join.c puts in front of the advice. */
static const char *describe_parameters(Arena *arena, CDefinition *definition) {
    HostFunction *host = &definition->host;
    CCursors all = c_parameters(arena, definition->cursor);
    const char *list = "";
    for (size_t i = 0; i < all.count; i++) {
        CXType type = clang_getCursorType(all.items[i]);
        list = code_list(arena, list, cpp_type_as_written(arena, type));
        if (c_type_is_pack(arena, type)) {
            definition->has_pack = true;
            continue;
        }
        const char *witness =
            arena_printf(arena, "(*(gs_type_%zu *)0)", host->parameters.count + 1);
        HostParameter parameter = {c_string(arena, clang_getCursorSpelling(all.items[i])),
                                   cpp_type_describe_parameter(arena, type, witness)};
        LIST_PUSH(arena, &host->parameters, parameter);
        LIST_PUSH(arena, &definition->parameters, all.items[i]);
    }
    return host->variadic ? code_list(arena, list, "...") : list;
}

void cpp_function_describe(Arena *arena, CDefinition *definition) {
    static const char *const qualifiers[] = {[CXRefQualifier_None] = "",
                                             [CXRefQualifier_LValue] = " &",
                                             [CXRefQualifier_RValue] = " &&"};
    CXCursor cursor = definition->cursor;
    CXType type = clang_getCursorType(cursor);
    HostFunction *host = &definition->host;
    host->language = LANGUAGE_CPP;
    host->name = cpp_full_name(arena, cursor);
    host->variadic = clang_isFunctionTypeVariadic(type);
    host->self = describe_self(arena, cursor);
    host->result = cpp_type_describe_parameter(arena, clang_getCursorResultType(cursor),
                                               "gs_some<gs_result_type>()");

    const char *list = describe_parameters(arena, definition), *result = host->result->spelling;
    /* A header that C also reads must give the same join points there. */
    if (!list[0] && !host->self) list = "void";
    host->signature = arena_printf(arena, "%s%s(%s)%s%s", result,
                                   strchr("*&", result[strlen(result) - 1]) ? "" : " ", list,
                                   clang_CXXMethod_isConst(cursor) ? " const" : "",
                                   qualifiers[clang_Type_getCXXRefQualifier(type)]);
}
