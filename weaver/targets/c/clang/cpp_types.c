#include "weaver/targets/c/clang/cpp_types.h"

#include <stdlib.h>
#include <string.h>

/* The standard library's templates that advice sees through. */
static const struct {
    const char *name;
    enum { TEXT, TEXT_VIEW, SMART_POINTER, SEQUENCE } role;
} standard_templates[] = {
    {"std::basic_string", TEXT},        {"std::basic_string_view", TEXT_VIEW},
    {"std::unique_ptr", SMART_POINTER}, {"std::shared_ptr", SMART_POINTER},
    {"std::vector", SEQUENCE},          {"std::array", SEQUENCE},
    {"std::deque", SEQUENCE},           {"std::span", SEQUENCE},
};

/* How a type can be spelt, from worst to best. */
typedef enum { NAMELESS, PRIVATE, PUBLIC } Naming;

static CType *inner(const HostType *type) { return type->handle; }

static bool is_dependent(CXType canonical) {
    return canonical.kind == CXType_Unexposed || canonical.kind == CXType_Dependent ||
           canonical.kind == CXType_Auto || canonical.kind == CXType_DependentSizedArray;
}

const char *cpp_type_as_written(Arena *arena, CXType type) {
    static const char hidden[] = "(anonymous namespace)::";
    char *text = arena_strdup(arena, c_string(arena, clang_getTypeSpelling(type)));
    for (char *at; (at = strstr(text, hidden));)
        memmove(at, at + strlen(hidden), strlen(at + strlen(hidden)) + 1);
    return text;
}

static Naming naming_of(CXType type) {
    type = clang_getCanonicalType(type);
    if (type.kind == CXType_Invalid) return PUBLIC; /* A template's argument that is a value. */
    if (is_dependent(type)) return NAMELESS;
    if (clang_getPointeeType(type).kind) return naming_of(clang_getPointeeType(type));
    if (clang_getArrayElementType(type).kind) return naming_of(clang_getArrayElementType(type));
    Naming naming = PUBLIC;
    for (int i = 0; i < clang_Type_getNumTemplateArguments(type); i++) {
        Naming own = naming_of(clang_Type_getTemplateArgumentAsType(type, (unsigned)i));
        if (own < naming) naming = own;
    }
    for (CXCursor at = clang_getTypeDeclaration(type); clang_isDeclaration(at.kind);
         at = clang_getCursorSemanticParent(at)) {
        if (c_is_function(at) || at.kind == CXCursor_ClassTemplate ||
            at.kind == CXCursor_ClassTemplatePartialSpecialization)
            return NAMELESS;
        if (clang_getCXXAccessSpecifier(at) > CX_CXXPublic && naming) naming = PRIVATE;
    }
    return naming;
}

/* Without its own const. A class is named from the root, where no parameter can hide it. */
static const char *name_of(Arena *arena, CXType canonical, const char *witness, bool is_scalar) {
    bool is_tag = canonical.kind == CXType_Record || canonical.kind == CXType_Enum;
    CXType plain = is_tag ? clang_getCursorType(clang_getTypeDeclaration(canonical)) : canonical;
    const char *spelling = cpp_type_as_written(arena, clang_getCanonicalType(plain));
    Naming naming = c_type_is_speakable(spelling) ? naming_of(canonical) : NAMELESS;
    if (witness && naming != PUBLIC)
        return arena_printf(arena, is_scalar ? "GS_TYPE_OF_COPY(%s)" : "__typeof__(%s)", witness);
    if (naming == NAMELESS) return NULL;
    if (is_tag) return arena_printf(arena, "::%s", spelling);
    if (strpbrk(spelling, "([")) return arena_printf(arena, "__typeof__(%s)", spelling);
    return c_type_unqualified(spelling);
}

const char *cpp_type_witness(Arena *arena, const HostType *type) {
    const char *name = c_type_name(arena, type);
    return name ? arena_printf(arena, "(*(%s *)0)", name) : NULL;
}

static CType *type_new(Arena *arena, HostKind kind, CXType type) {
    CType *described = ARENA_NEW(arena, CType);
    described->canonical = clang_getCanonicalType(type);
    described->class = clang_getNullCursor();
    described->host = (HostType){.kind = kind,
                                 .spelling = cpp_type_as_written(arena, type),
                                 .names = c_type_names(arena, type),
                                 .is_const = clang_isConstQualifiedType(described->canonical),
                                 .handle = described};
    return described;
}

static void point_at(Arena *arena, CType *pointer, const HostType *target) {
    const char *name = c_type_name(arena, target);
    bool is_volatile = clang_isVolatileQualifiedType(inner(target)->canonical);
    pointer->host.kind = HOST_POINTER;
    pointer->host.target = target;
    pointer->name = name ? arena_printf(arena, "%s%s%s *", name, target->is_const ? " const" : "",
                                        is_volatile ? " volatile" : "")
                         : NULL;
}

static const char *apply(Arena *arena, const char *format, const char *witness) {
    const char *hole = strchr(format, '@');
    if (!witness) return NULL;
    return arena_printf(arena, "%.*s%s%s", (int)(hole - format), format, witness, hole + 1);
}

/* What tells a class from every other, an instance of the same template too. */
static const char *identity(Arena *arena, CppClass class) {
    if (class.type.kind != CXType_Record) return cpp_full_name(arena, class.cursor);
    return cpp_type_as_written(arena, clang_getCanonicalType(clang_getCursorType(class.cursor)));
}

static void see_through(Arena *arena, CType *described, int role) {
    HostType *host = &described->host;
    CXType element = clang_Type_getTemplateArgumentAsType(described->canonical, 0);
    const char *witness = cpp_type_witness(arena, host);
    if (element.kind == CXType_Invalid || clang_getArrayElementType(element).kind) return;
    if (role == SMART_POINTER) {
        CType *holder = ARENA_NEW(arena, CType);
        *holder = *described;
        holder->host.handle = holder;
        described->holder = &holder->host;
        host->is_const = true;
        point_at(arena, described,
                 cpp_type_describe(arena, element, apply(arena, "*@.get()", witness), NULL));
        return;
    }
    HostType *target = cpp_type_describe(arena, element, apply(arena, "@[0]", witness), NULL);
    if (role == SEQUENCE) {
        target->is_const |= host->is_const;
        host->target = target;
        host->is_counted = true;
    } else if (target->is_char) {
        host->kind = HOST_STRING;
        /* A view would outlive the text that advice stored in it. */
        host->is_const |= role == TEXT_VIEW;
    }
}

static HostType *finish_class(Arena *arena, CType *described, CppClass class) {
    HostType *host = &described->host;
    const char *name = cpp_full_name(arena, class.cursor);
    described->class = class.cursor;
    LIST_PUSH(arena, &host->names, name);
    LIST_PUSH(arena, &host->names, identity(arena, class));
    CppClasses bases = cpp_bases(arena, class);
    for (size_t i = 0; i < bases.count; i++)
        LIST_PUSH(arena, &host->bases, identity(arena, bases.items[i]));
    for (size_t i = 0; i < COUNT_OF(standard_templates); i++)
        if (strcmp(name, standard_templates[i].name) == 0)
            see_through(arena, described, standard_templates[i].role);
    return host;
}

HostType *cpp_type_describe_class(Arena *arena, CppClass class, const char *witness) {
    if (class.type.kind == CXType_Record)
        return cpp_type_describe(arena, class.type, witness, NULL);
    CType *described = type_new(arena, HOST_RECORD, class.type);
    described->host.spelling = cpp_full_name(arena, class.cursor);
    described->name = apply(arena, "__typeof__(@)", witness);
    return finish_class(arena, described, class);
}

/* The argument that `instance` gives a template's parameter, or an invalid type. */
static CXType argument_for(Arena *arena, CXType canonical, const CppClass *instance) {
    static const char prefix[] = "type-parameter-0-";
    const char *spelling = c_type_unqualified(cpp_type_as_written(arena, canonical));
    if (!instance || strncmp(spelling, prefix, strlen(prefix)) != 0 ||
        clang_getSpecializedCursorTemplate(instance->cursor).kind != CXCursor_ClassTemplate)
        return (CXType){0};
    unsigned index = (unsigned)strtoul(spelling + strlen(prefix), NULL, 10);
    return clang_Type_getTemplateArgumentAsType(instance->type, index);
}

static HostType *describe_dependent(Arena *arena, CXType type, const char *witness,
                                    const CppClass *instance) {
    CType *described = type_new(arena, HOST_DYNAMIC, type);
    CXType argument = argument_for(arena, described->canonical, instance);
    if (argument.kind != CXType_Invalid) {
        HostType *known = cpp_type_describe(arena, argument, witness, NULL);
        known->is_const |= described->host.is_const;
        return known;
    }
    described->name = apply(arena, "__typeof__(@)", witness);
    CppClass class = cpp_class_of(type);
    if (!c_is_class(class.cursor)) return &described->host;
    described->host.kind = HOST_RECORD;
    return finish_class(arena, described, class);
}

/* A smart pointer is passed only as itself, and never made from a plain one. */
const HostType *cpp_type_describe_passed(Arena *arena, CXType type, const CppClass *instance) {
    HostType *passed = cpp_type_describe_parameter(arena, type, NULL);
    if (instance && passed->kind != HOST_RECORD && !inner(passed)->name)
        passed = cpp_type_describe(arena, type, NULL, instance);
    /* A temporary suits an rvalue reference. */
    passed->is_reference &= clang_getCanonicalType(type).kind == CXType_LValueReference;
    return inner(passed)->holder ? inner(passed)->holder : passed;
}

/* A call that its checks prevent has no object or place to give, so those come as pointers. A const
 * number is copied at once, since it may be one of the call's own arguments. */
const HostType *cpp_type_as_result(Arena *arena, const HostType *result, bool is_lvalue) {
    if (result->kind != HOST_VOID && !inner(result)->name) return &host_dynamic;
    bool is_object = result->kind == HOST_RECORD || inner(result)->holder;
    bool is_place = is_lvalue && !result->is_const && result->kind != HOST_FUNCTION;
    if (result->kind == HOST_DYNAMIC || (!is_object && !is_place)) return result;
    CType *pointer = type_new(arena, HOST_POINTER, inner(result)->canonical);
    pointer->host.spelling = result->spelling;
    pointer->host.names = result->is_reference ? (Strings){0} : result->names;
    pointer->host.is_const = false;
    pointer->host.is_given = !inner(result)->holder;
    point_at(arena, pointer, inner(result)->holder ? result->target : result);
    if (!is_lvalue || inner(result)->holder) pointer->returned = result;
    return &pointer->host;
}

static void describe_function(Arena *arena, HostType *host, CXType type, const CppClass *instance) {
    host->kind = HOST_FUNCTION;
    CXType result = clang_getResultType(type);
    host->target =
        cpp_type_as_result(arena, cpp_type_describe(arena, result, NULL, instance),
                           clang_getCanonicalType(result).kind == CXType_LValueReference);
    host->variadic = clang_isFunctionTypeVariadic(type);
    for (int i = 0; i < clang_getNumArgTypes(type); i++) {
        CXType parameter = clang_getArgType(type, (unsigned)i);
        if (c_type_is_pack(arena, parameter))
            host->variadic = true;
        else
            LIST_PUSH(arena, &host->parameters,
                      cpp_type_describe_passed(arena, parameter, instance));
    }
}

HostType *cpp_type_describe_callee(Arena *arena, CXCursor function, const CppClass *instance) {
    HostType *host = cpp_type_describe(arena, clang_getCursorType(function), NULL, instance);
    host->is_const = clang_CXXMethod_isConst(function);
    CCursors parameters = c_parameters(arena, function);
    for (size_t i = 0; i < parameters.count; i++)
        host->optional += strstr(c_declaration_text(arena, parameters.items[i]), " = ") != NULL;
    return host;
}

static HostType *describe_reference(Arena *arena, CXType type, const char *witness,
                                    const CppClass *instance) {
    CXType target = clang_getPointeeType(c_type_bare(type));
    HostType *host = cpp_type_describe(arena, target, witness, instance);
    host->spelling = cpp_type_as_written(arena, type);
    host->is_reference = true;
    return host;
}

HostType *cpp_type_describe(Arena *arena, CXType type, const char *witness,
                            const CppClass *instance) {
    CXType canonical = clang_getCanonicalType(type);
    if (canonical.kind == CXType_LValueReference || canonical.kind == CXType_RValueReference)
        return describe_reference(arena, type, witness, instance);
    if (is_dependent(canonical)) return describe_dependent(arena, type, witness, instance);

    CType *described = type_new(arena, HOST_OPAQUE, type);
    HostType *host = &described->host;
    c_type_describe_number(host, canonical);
    described->name = name_of(arena, canonical, witness, host_is_number(host));
    if (canonical.kind == CXType_Record) {
        host->kind = HOST_RECORD;
        return finish_class(arena, described, cpp_class_of(canonical));
    }
    if (canonical.kind == CXType_Enum) {
        CXCursor declaration = clang_getTypeDeclaration(canonical);
        LIST_PUSH(arena, &host->names, cpp_full_name(arena, declaration));
    } else if (canonical.kind == CXType_FunctionProto) {
        describe_function(arena, host, canonical, instance);
    } else if (canonical.kind == CXType_Pointer) {
        CXType target = clang_getPointeeType(c_type_bare(type));
        point_at(arena, described,
                 cpp_type_describe(arena, target, apply(arena, "(*@)", witness), instance));
    } else if (clang_getArrayElementType(canonical).kind != CXType_Invalid) {
        HostType *element = cpp_type_describe(arena, clang_getArrayElementType(c_type_bare(type)),
                                              apply(arena, "@[0]", witness), instance);
        element->is_const |= host->is_const;
        host->kind = HOST_ARRAY;
        host->target = element;
        host->length = canonical.kind == CXType_ConstantArray ? clang_getArraySize(canonical) : 0;
    }
    return host;
}

HostType *cpp_type_describe_parameter(Arena *arena, CXType type, const char *witness) {
    CXType canonical = clang_getCanonicalType(type);
    bool is_array = clang_getArrayElementType(canonical).kind != CXType_Invalid;
    if (!is_array && canonical.kind != CXType_FunctionProto) {
        HostType *host = cpp_type_describe(arena, type, witness, NULL);
        host->is_const &= host->is_reference || !cpp_type_is_scalar(host);
        return host;
    }
    CXType target = is_array ? clang_getArrayElementType(c_type_bare(type)) : type;
    HostType *pointee = cpp_type_describe(arena, target, apply(arena, "(*@)", witness), NULL);
    CType *pointer = type_new(arena, HOST_POINTER, type);
    pointee->is_const |= pointer->host.is_const;
    pointer->host.is_const = false;
    point_at(arena, pointer, pointee);
    return &pointer->host;
}

CppClass cpp_type_class(const HostType *type) {
    if (!type->handle) return (CppClass){.cursor = clang_getNullCursor()};
    return (CppClass){inner(type)->class, inner(type)->canonical};
}

const HostType *cpp_type_holder(const HostType *type) {
    return type->handle ? inner(type)->holder : NULL;
}

bool cpp_type_is_scalar(const HostType *type) {
    return host_is_number(type) || (type->kind == HOST_POINTER && !cpp_type_holder(type));
}
