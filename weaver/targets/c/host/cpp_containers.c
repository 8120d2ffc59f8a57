#include "weaver/targets/c/host/cpp_containers.h"

#include <string.h>

#include "weaver/language/model/words.h"
#include "weaver/targets/c/clang/cpp_types.h"
#include "weaver/targets/c/host/cpp_lookup.h"

/* libclang shows an instance's methods as its template has them, in types that come from an
 * allocator's traits. For these, the template's arguments say the same. */
static const struct {
    const char *name;
    unsigned element; /* Which argument it is. With 1, the key is 0. */
} standard_containers[] = {
    {"std::map", 1},   {"std::unordered_map", 1}, {"std::vector", 0},
    {"std::array", 0}, {"std::deque", 0},         {"std::list", 0},
    {"std::queue", 0}, {"std::basic_string", 0},  {"std::unique_ptr", 0},
};

/* What engines call them. Each list ends with NULL. */
static const char *const takes_key[] = {"operator[]", "at", NULL};
static const char *const takes_end[] = {"front", "back", NULL};
static const char *const needs_element[] = {"pop_back", "pop_front", "pop", "top", NULL};
static const char *const takes_bit[] = {"test", "set", "reset", "flip", NULL};
static const char *const finds_key[] = {"count", "contains", "Contains", "has", "Has", NULL};
static const char *const gives_size[] = {"size", "Size", "Num", NULL};
static const char *const is_set[] = {"operator bool", NULL};

static bool is_standard(Arena *arena, CXCursor class) {
    return strncmp(cpp_full_name(arena, class), "std::", strlen("std::")) == 0;
}

static bool is_named(Arena *arena, CXCursor class, const char *name) {
    return strcmp(cpp_full_name(arena, class), name) == 0;
}

/* A parameter's type, without reference or const. */
static CXType bare_type(CXCursor parameter) {
    CXType type = clang_getNonReferenceType(clang_getCursorType(parameter));
    return clang_getUnqualifiedType(clang_getCanonicalType(type));
}

static bool is_integer(CXType type) {
    return type.kind >= CXType_Char_U && type.kind <= CXType_Int128;
}

/* A list of ints has `contains(int value)` too, so a number must also be called the same. */
static bool is_same_key(Arena *arena, CXCursor a, CXCursor b) {
    return clang_equalTypes(bare_type(a), bare_type(b)) &&
           (!is_integer(bare_type(a)) || !strcmp(c_name(arena, a), c_name(arena, b)));
}

/* The first of `names` that is a public method which takes `key`, or for NULL nothing. */
static const char *find_check(Arena *arena, CppClass class, const char *const *names,
                              const CXCursor *key) {
    for (; *names; names++) {
        CppMembers found = cpp_look_in_class(arena, class, *names);
        for (size_t i = 0; i < found.count; i++) {
            CXCursor method = found.items[i].cursor;
            if (!c_is_function(method) || found.items[i].access != CX_CXXPublic) continue;
            CCursors parameters = c_parameters(arena, method);
            if (parameters.count == (key != NULL) &&
                (!key || is_same_key(arena, *key, parameters.items[0])))
                return *names;
        }
    }
    return NULL;
}

const char *cpp_container_method(Arena *arena, CppClass class, const char *name) {
    if (strcmp(name, "operator[]") != 0) return name;
    /* A bitset's gives an object that only stands for the bit. */
    if (is_named(arena, class.cursor, "std::bitset")) return "test";
    bool is_map = cpp_look_in_class(arena, class, "mapped_type").count;
    return is_map && cpp_look_in_class(arena, class, "at").count ? "at" : name;
}

/* A key whose type is an argument of the template is no position, even where it is a number. */
static bool is_position(CXCursor parameter, const HostType *resolved) {
    CXType written = bare_type(parameter);
    return is_integer(written) || written.kind == CXType_Enum || resolved->kind == HOST_DYNAMIC;
}

static const char *check_of(Arena *arena, CppClass class, const CppMember *method,
                            const HostSymbol *symbol) {
    const char *name = symbol->name;
    CCursors parameters = c_parameters(arena, method->cursor);
    if (parameters.count == 1 && words_have(takes_key, name)) {
        const char *finder = find_check(arena, class, finds_key, parameters.items);
        if (finder || !is_position(parameters.items[0], symbol->type->parameters.items[0]))
            return finder;
        const char *size = find_check(arena, class, gives_size, NULL);
        return size ? size : find_check(arena, class, is_set, NULL);
    }
    if (parameters.count)
        return is_named(arena, class.cursor, "std::bitset") && words_have(takes_bit, name) ? "size"
                                                                                           : NULL;
    if (words_have(takes_end, name) ||
        (words_have(needs_element, name) && is_standard(arena, method->owner.cursor)))
        return find_check(arena, class, gives_size, NULL);
    bool unwraps = !strcmp(name, "operator->") ||
                   (!strcmp(name, "value") && is_standard(arena, method->owner.cursor));
    return unwraps ? find_check(arena, class, is_set, NULL) : NULL;
}

static void fill_types(Arena *arena, const CppMember *method, unsigned place, HostSymbol *symbol) {
    static const HostType amount = {HOST_INT, "long", .bits = 64, .is_signed = true};
    HostType *function = (HostType *)symbol->type;
    CXType instance = method->owner.type;
    bool is_keyed = words_have(takes_key, symbol->name) || words_have(finds_key, symbol->name);
    if (place == 1 && is_keyed && function->parameters.count == 1)
        function->parameters.items[0] = cpp_type_describe_passed(
            arena, clang_Type_getTemplateArgumentAsType(instance, 0), NULL);
    if (!strcmp(symbol->name, "count") || !strcmp(symbol->name, "size")) function->target = &amount;
    if (!words_have(takes_key, symbol->name) && !words_have(takes_end, symbol->name)) return;

    CXType held = clang_Type_getTemplateArgumentAsType(instance, place);
    bool is_pointer = held.kind == CXType_IncompleteArray; /* As in unique_ptr<int[]>. */
    HostType *element =
        cpp_type_describe(arena, is_pointer ? clang_getArrayElementType(held) : held, NULL, NULL);
    /* A vector of bools holds none that a reference could be to. */
    element->is_reference =
        element->kind != HOST_BOOL || !is_named(arena, method->owner.cursor, "std::vector");
    element->is_const |= function->is_const && !is_pointer;
    function->target = cpp_type_as_result(arena, element, element->is_reference);
}

void cpp_container_refine(Arena *arena, CppClass class, const CppMember *method,
                          HostSymbol *symbol) {
    const char *owner = cpp_full_name(arena, method->owner.cursor);
    symbol->check = check_of(arena, class, method, symbol);
    for (size_t i = 0; i < COUNT_OF(standard_containers); i++)
        if (!strcmp(owner, standard_containers[i].name) && method->owner.type.kind == CXType_Record)
            fill_types(arena, method, standard_containers[i].element, symbol);
}
