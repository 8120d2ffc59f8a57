#include "weaver/targets/c/clang/types.h"

#include <string.h>

#include "weaver/language/model/words.h"
#include "weaver/targets/c/clang/unit.h"

/* Looks through one typedef or tag keyword, and through anything else to the end. */
static CXType unwrap(CXType type) {
    if (type.kind == CXType_Typedef)
        return clang_getTypedefDeclUnderlyingType(clang_getTypeDeclaration(type));
    if (type.kind == CXType_Elaborated) return clang_Type_getNamedType(type);
    if (type.kind == CXType_Atomic) return clang_Type_getValueType(type);
    return clang_getCanonicalType(type);
}

static bool is_wrapped(CXType type) {
    if (type.kind == CXType_Unexposed || type.kind == CXType_Auto)
        return unwrap(type).kind != type.kind;
    return type.kind == CXType_Typedef || type.kind == CXType_Elaborated ||
           type.kind == CXType_Atomic;
}

CXType c_type_bare(CXType type) {
    while (is_wrapped(type)) type = unwrap(type);
    return type;
}

static bool is_array(CXType type) {
    return type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray ||
           type.kind == CXType_VariableArray;
}

static bool is_function(CXType type) {
    return type.kind == CXType_FunctionProto || type.kind == CXType_FunctionNoProto;
}

/* Whether its size depends on a variable, and so it means nothing outside its function. */
static bool is_variable(CXType type) {
    type = c_type_bare(type);
    if (type.kind == CXType_Pointer) return is_variable(clang_getPointeeType(type));
    if (!is_array(type)) return false;
    return type.kind == CXType_VariableArray || is_variable(clang_getArrayElementType(type));
}

const char *c_type_unqualified(const char *spelling) {
    static const char *const qualifiers[] = {"const ", "volatile "};
    for (size_t i = 0; i < COUNT_OF(qualifiers); i++)
        if (strncmp(spelling, qualifiers[i], strlen(qualifiers[i])) == 0)
            spelling += strlen(qualifiers[i]);
    return spelling;
}

Strings c_type_names(Arena *arena, CXType type) {
    Strings names = {0};
    for (; is_wrapped(type); type = unwrap(type))
        if (type.kind == CXType_Typedef)
            LIST_PUSH(arena, &names, c_string(arena, clang_getTypedefName(type)));
    const char *last = "";
    if (type.kind == CXType_Record || type.kind == CXType_Enum)
        last = c_name(arena, clang_getTypeDeclaration(type));
    else if (type.kind <= CXType_LastBuiltin)
        last = c_type_unqualified(c_string(arena, clang_getTypeSpelling(type)));
    /* A record with no tag goes by its typedef's name. */
    if (last[0] && !(names.count && strcmp(names.items[names.count - 1], last) == 0))
        LIST_PUSH(arena, &names, last);
    return names;
}

bool c_type_is_speakable(const char *spelling) {
    static const char *const unspeakable[] = {"(unnamed",   "(anonymous",      "__va_list_tag",
                                              "(lambda at", "type-parameter-", NULL};
    return !words_occur(unspeakable, spelling);
}

bool c_type_is_pack(Arena *arena, CXType type) {
    if (type.kind != CXType_Unexposed) return false;
    const char *spelling = c_string(arena, clang_getTypeSpelling(type));
    return strlen(spelling) > 3 && strcmp(spelling + strlen(spelling) - 3, "...") == 0;
}

static const char *name_of(Arena *arena, const char *spelling, const char *other_name) {
    if (!c_type_is_speakable(spelling)) return other_name;
    /* libclang spells __typeof__ as the keyword that strict C lacks. */
    if (strncmp(spelling, "typeof", 6) == 0 && strchr(" (", spelling[6]))
        return arena_printf(arena, "__typeof__%s", spelling + 6);
    return strpbrk(spelling, "([") ? arena_printf(arena, "__typeof__(%s)", spelling) : spelling;
}

static void describe_integer(HostType *host, CXType type) {
    if (type.kind == CXType_Enum) {
        type = c_type_bare(clang_getEnumDeclIntegerType(clang_getTypeDeclaration(type)));
        /* Inside a template, an enum has no type of its own yet. */
        if (type.kind == CXType_Dependent || type.kind == CXType_Invalid) {
            host->kind = HOST_INT;
            host->bits = 32;
            host->is_signed = true;
            return;
        }
    }
    bool is_unsigned = type.kind >= CXType_Char_U && type.kind <= CXType_ULongLong;
    host->is_signed = type.kind >= CXType_Char_S && type.kind <= CXType_LongLong;
    if (!is_unsigned && !host->is_signed) return;
    host->kind = HOST_INT;
    host->bits = (int)clang_Type_getSizeOf(type) * 8;
    host->is_char = type.kind == CXType_Char_S || type.kind == CXType_Char_U;
}

void c_type_describe_number(HostType *host, CXType bare) {
    switch (bare.kind) {
    case CXType_Void: host->kind = HOST_VOID; break;
    case CXType_Bool: host->kind = HOST_BOOL; break;
    case CXType_Float:
    case CXType_Double:
    case CXType_LongDouble:
        host->kind = HOST_FLOAT;
        host->bits = (int)clang_Type_getSizeOf(bare) * 8;
        break;
    default: describe_integer(host, bare);
    }
}

static void describe_function(Arena *arena, HostType *host, CXType type) {
    host->kind = HOST_FUNCTION;
    host->target = c_type_describe_value(arena, clang_getResultType(type));
    host->variadic = clang_isFunctionTypeVariadic(type);
    for (int i = 0; i < clang_getNumArgTypes(type); i++)
        LIST_PUSH(arena, &host->parameters,
                  c_type_describe_value(arena, clang_getArgType(type, (unsigned)i)));
}

static void describe_target(Arena *arena, CType *owner, CXType target) {
    const char *other_name =
        owner->name ? arena_printf(arena, "__typeof__(**(%s *)0)", owner->name) : NULL;
    HostType *described = c_type_describe(arena, target, other_name);
    /* libclang puts the const of an array's elements on the array. */
    if (owner->host.kind == HOST_ARRAY) described->is_const |= owner->host.is_const;
    owner->host.target = described;
}

static void describe_kind(Arena *arena, CType *described, CXType type) {
    HostType *host = &described->host;
    switch (type.kind) {
    case CXType_Record: host->kind = HOST_RECORD; break;
    case CXType_Pointer:
        host->kind = HOST_POINTER;
        describe_target(arena, described, clang_getPointeeType(type));
        break;
    case CXType_ConstantArray:
    case CXType_IncompleteArray:
        host->kind = HOST_ARRAY;
        host->length = type.kind == CXType_ConstantArray ? clang_getArraySize(type) : 0;
        describe_target(arena, described, clang_getArrayElementType(type));
        break;
    case CXType_FunctionProto:
    case CXType_FunctionNoProto: describe_function(arena, host, type); break;
    default: c_type_describe_number(host, type);
    }
}

static CType *type_new(Arena *arena, CXType type, const char *other_name) {
    CType *described = ARENA_NEW(arena, CType);
    HostType *host = &described->host;
    described->canonical = clang_getCanonicalType(type);
    host->kind = HOST_OPAQUE;
    host->handle = described;
    host->spelling = c_string(arena, clang_getTypeSpelling(type));
    host->names = c_type_names(arena, type);
    host->is_const = clang_isConstQualifiedType(described->canonical);
    described->qualified = host->is_const || clang_isRestrictQualifiedType(described->canonical) ||
                           described->canonical.kind == CXType_Atomic;
    described->name = name_of(arena, host->spelling, other_name);
    return described;
}

HostType *c_type_describe(Arena *arena, CXType type, const char *other_name) {
    CType *described = type_new(arena, type, other_name);
    describe_kind(arena, described, c_type_bare(type));
    return &described->host;
}

/* A parameter declared as an array or a function is a pointer. */
static void decay(Arena *arena, CType *described, CXType type) {
    HostType *host = &described->host;
    CXType target =
        is_array(c_type_bare(type)) ? clang_getArrayElementType(c_type_bare(type)) : type;
    HostType *pointee = c_type_describe(arena, target, NULL);
    if (is_array(c_type_bare(type))) pointee->is_const |= host->is_const;
    host->kind = HOST_POINTER;
    host->target = pointee;
    described->qualified = false;
    const char *target_name = c_type_name(arena, pointee);
    if (is_array(type))
        described->name = target_name ? arena_printf(arena, "%s *", target_name) : NULL;
    else if (described->name)
        described->name = arena_printf(arena, "GS_VALUE_OF(%s)", described->name);
}

const HostType *c_type_describe_value(Arena *arena, CXType type) {
    CType *described = type_new(arena, type, NULL);
    CXType inner = c_type_bare(type);
    if (is_variable(is_array(inner) ? clang_getArrayElementType(inner) : inner)) {
        described->name = "void *";
        described->qualified = false;
    } else if (is_array(inner) || is_function(inner)) {
        decay(arena, described, type);
    } else {
        describe_kind(arena, described, inner);
    }
    described->host.is_const = false;
    return &described->host;
}

CXCursor c_type_record(const HostType *type) {
    return clang_getTypeDeclaration(c_type_bare(((const CType *)type->handle)->canonical));
}

const char *c_type_name(Arena *arena, const HostType *type) {
    if (type->handle) return ((const CType *)type->handle)->name;
    if (type->kind != HOST_POINTER) return type->spelling;
    const char *target = c_type_name(arena, type->target);
    return arena_printf(arena, "%s *", target ? target : "void");
}

const char *c_type_declare(Arena *arena, const HostType *type, const char *name) {
    const char *spelled = c_type_name(arena, type);
    if (!spelled) spelled = "void *";
    const CType *described = type->handle;
    if (described && described->qualified && type->kind != HOST_VOID)
        return arena_printf(arena, "GS_VALUE_OF(%s) %s", spelled, name);
    const char *space = spelled[strlen(spelled) - 1] == '*' ? "" : " ";
    return arena_printf(arena, "%s%s%s", spelled, space, name);
}
