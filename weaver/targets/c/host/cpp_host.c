/* Answers the language's questions about a C++ game. */

#include <string.h>

#include "weaver/targets/c/clang/cpp_types.h"
#include "weaver/targets/c/host/cpp_containers.h"
#include "weaver/targets/c/host/cpp_function.h"
#include "weaver/targets/c/host/cpp_lookup.h"
#include "weaver/targets/c/host/host.h"

static bool is_value(CXCursor cursor) {
    return cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_FieldDecl ||
           cursor.kind == CXCursor_EnumConstantDecl ||
           (c_is_function(cursor) && !cpp_is_special(cursor) && !c_is_deleted(cursor));
}

static bool needs_object(CXCursor cursor) {
    return cursor.kind == CXCursor_FieldDecl ||
           (c_is_function(cursor) && !cpp_is_static_method(cursor));
}

/* `object` is the one that a member would be taken from, or NULL. */
static bool is_usable(CHost *host, const CppMember *member, const HostType *object) {
    Arena *arena = host->unit->arena;
    CXCursor cursor = member->cursor;
    if (!is_value(cursor)) return false;
    const char *why = NULL;
    if (!cpp_may_see(arena, host->from->cursor, member))
        why = arena_printf(arena, "is %s, and advice can name only what '%s' could",
                           member->access == CX_CXXPrivate ? "private" : "protected",
                           host->from->host.name);
    else if (needs_object(cursor) && !object)
        why = "is not static, so it needs an object";
    else if (needs_object(cursor) && c_is_function(cursor) && object->is_const &&
             !clang_CXXMethod_isConst(cursor))
        why = "may change its object, which is const here";
    if (why) host->excuse = arena_printf(arena, "'%s' %s", cpp_full_name(arena, cursor), why);
    return !why;
}

static HostSymbol *symbol_of(Arena *arena, const CppMember *member, const char *name,
                             const char *witness) {
    CXCursor cursor = member->cursor;
    HostSymbol *symbol = ARENA_NEW(arena, HostSymbol);
    symbol->name = name;
    if (c_is_function(cursor)) {
        bool deduces = cursor.kind == CXCursor_FunctionTemplate;
        HostType *type = cpp_type_describe_callee(arena, cursor, &member->owner);
        ((CType *)type->handle)->deduces = deduces;
        symbol->kind = SYMBOL_FUNCTION;
        symbol->type = type;
        return symbol;
    }
    symbol->kind = cursor.kind == CXCursor_EnumConstantDecl ? SYMBOL_CONSTANT : SYMBOL_VARIABLE;
    symbol->is_bit_field = clang_Cursor_isBitField(cursor);
    symbol->overlaps = c_is_in_union(cursor);
    HostType *type = cpp_type_describe(arena, clang_getCursorType(cursor), witness, &member->owner);
    if (symbol->is_bit_field) type->bits = clang_getFieldDeclBitWidth(cursor);
    symbol->type = type;
    return symbol;
}

/* Chains overloads. Of several declarations of one thing, the last says most. */
static HostSymbol *symbols_of(CHost *host, CppMembers found, const HostType *object,
                              const char *name, const char *witness) {
    HostSymbol *first = NULL;
    for (size_t i = found.count; i-- > 0;) {
        const CppMember *member = &found.items[i];
        bool again = false;
        for (size_t j = i + 1; j < found.count; j++)
            again |= clang_equalCursors(clang_getCanonicalCursor(found.items[j].cursor),
                                        clang_getCanonicalCursor(member->cursor));
        if (again || !is_usable(host, member, object)) continue;
        HostSymbol *symbol = symbol_of(host->unit->arena, member, name, witness);
        if (symbol->kind == SYMBOL_FUNCTION) symbol->overload = first;
        if (symbol->kind == SYMBOL_FUNCTION && object)
            cpp_container_refine(host->unit->arena, cpp_type_class(object), member, symbol);
        first = symbol;
    }
    if (first) host->excuse = NULL;
    return first;
}

/* The advised function's own object, if the member is one of its class or of a base. */
static const HostType *own_object(const CHost *host, const CppMember *member) {
    const HostType *self = host->from->host.self;
    if (!self) return NULL;
    Arena *arena = host->unit->arena;
    CppClass class = cpp_type_class(self->target);
    CppClasses classes = cpp_bases(arena, class);
    LIST_PUSH(arena, &classes, class);
    const char *owner = cpp_full_name(arena, member->owner.cursor);
    for (size_t i = 0; i < classes.count; i++)
        if (strcmp(cpp_full_name(arena, classes.items[i].cursor), owner) == 0) return self->target;
    return NULL;
}

/* A symbol's name is the C++ that reaches it from inside the advice. */
static const HostSymbol *find(Host *base, const HostFunction *from, const char *name) {
    CHost *host = (CHost *)base;
    Arena *arena = host->unit->arena;
    const HostSymbol *macro = c_macros_find(&host->macros, host->from, name);
    if (macro) return macro;
    CppMembers found = cpp_look_up(host, name);
    if (!found.count) {
        if (!host->excuse) host->excuse = c_macros_excuse(&host->macros, name);
        return NULL;
    }
    const CppMember *first = &found.items[0];
    const HostType *object = own_object(host, first);
    bool through_this = false;
    for (size_t i = 0; object && i < found.count; i++)
        through_this |= needs_object(found.items[i].cursor);

    const char *witness = name;
    if (through_this) {
        witness = arena_printf(arena, "((gs_self_type)0)->%s", name);
        name = arena_printf(arena, "gs_call->gs_this->%s", name);
    } else if (host_has_parameter(from, name)) {
        const char *scope = cpp_own_name(arena, first->owner.cursor);
        name = witness = scope[0]
                             ? arena_printf(arena, "%s::%s", scope, name)
                             : arena_printf(arena, "::%s", cpp_full_name(arena, first->cursor));
    }
    HostSymbol *symbol = symbols_of(host, found, object, name, witness);
    if (symbol && object && object->is_const && first->cursor.kind == CXCursor_FieldDecl &&
        !clang_CXXField_isMutable(first->cursor) && !symbol->type->is_reference)
        ((HostType *)symbol->type)->is_const = true;
    return symbol;
}

static const HostSymbol *member(Host *base, const HostType *owner, const char *name) {
    CHost *host = (CHost *)base;
    Arena *arena = host->unit->arena;
    CppClass class = cpp_type_class(owner);
    if (!c_is_class(class.cursor)) return NULL;
    name = cpp_container_method(arena, class, name);
    CppMembers found = cpp_look_in_class(arena, class, name);
    if (!found.count && clang_Cursor_isNull(clang_getCursorDefinition(class.cursor)))
        host->excuse = arena_printf(arena, "%s does not see the members of '%s'",
                                    host->from->file->name, owner->spelling);
    const char *witness = cpp_type_witness(arena, owner);
    if (witness) witness = arena_printf(arena, "%s.%s", witness, name);
    return symbols_of(host, found, owner, name, witness);
}

static const HostType *type(Host *base, const HostFunction *from, const char *name) {
    (void)from;
    CHost *host = (CHost *)base;
    CppMembers found = cpp_look_up(host, name);
    for (size_t i = 0; i < found.count; i++) {
        CXCursor cursor = found.items[i].cursor;
        CXType named = clang_getCursorType(cursor);
        if (!is_value(cursor) && !c_is_function(cursor) && named.kind != CXType_Invalid)
            return cpp_type_describe(host->unit->arena, named, NULL, NULL);
    }
    return NULL;
}

static void suggest_members(Arena *arena, CppClass class, Suggestion *suggestion) {
    CppMembers members = c_is_class(class.cursor) ? cpp_members(arena, class) : (CppMembers){0};
    for (size_t i = 0; i < members.count; i++)
        if (is_value(members.items[i].cursor))
            suggest_consider(suggestion, cpp_own_name(arena, members.items[i].cursor));
}

static void suggest(Host *base, const HostFunction *from, const HostType *owner,
                    Suggestion *suggestion) {
    (void)from;
    CHost *host = (CHost *)base;
    Arena *arena = host->unit->arena;
    /* The name is right, and the excuse says what is wrong. */
    if (host->excuse) return;
    CppClass around = {.cursor = cpp_scope_of(arena, host->from->cursor)};
    suggest_members(arena, owner ? cpp_type_class(owner) : around, suggestion);
    for (size_t i = 0; !owner && i < host->names.count; i++) {
        CXCursor cursor = host->names.items[i].cursor;
        if (is_value(cursor) && !needs_object(cursor) &&
            !clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)))
            suggest_consider(suggestion, host->names.items[i].name);
    }
    if (!owner) c_macros_suggest(&host->macros, suggestion);
}

const Host cpp_host = {.find = find, .member = member, .type = type, .suggest = suggest};
