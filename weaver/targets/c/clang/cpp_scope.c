#include "weaver/targets/c/clang/cpp_scope.h"

#include <string.h>

/* A template may derive from itself, or hold itself, without end. */
enum { MAX_BASES = 64, MAX_DEPTH = 8 };

const char *cpp_own_name(Arena *arena, CXCursor cursor) {
    const char *name = c_name(arena, cursor);
    if (cursor.kind == CXCursor_ConversionFunction) {
        CXString type = clang_getTypeSpelling(clang_getCursorResultType(cursor));
        return arena_printf(arena, "operator %s", c_string(arena, type));
    }
    return strncmp(name, "operator", 8) == 0 ? name : arena_copy(arena, name, strcspn(name, "<"));
}

static bool is_transparent(Arena *arena, CXCursor scope) {
    if (scope.kind == CXCursor_EnumDecl) return !clang_EnumDecl_isScoped(scope);
    if (scope.kind == CXCursor_Namespace)
        return clang_Cursor_isInlineNamespace(scope) || !cpp_own_name(arena, scope)[0];
    return c_is_linkage(scope) || clang_Cursor_isAnonymousRecordDecl(scope);
}

CXCursor cpp_scope_of(Arena *arena, CXCursor cursor) {
    do cursor = clang_getCursorSemanticParent(cursor);
    while (is_transparent(arena, cursor));
    return cursor;
}

const char *cpp_full_name(Arena *arena, CXCursor cursor) {
    if (!clang_isDeclaration(cursor.kind)) return "";
    const char *scope = cpp_full_name(arena, cpp_scope_of(arena, cursor));
    const char *own = cpp_own_name(arena, cursor);
    /* As in "typedef struct { … } Ship;". */
    if (!own[0] && c_is_class(cursor) && !clang_Cursor_isAnonymous(cursor))
        return c_string(arena, clang_getTypeSpelling(clang_getCursorType(cursor)));
    return scope[0] && own[0] ? arena_printf(arena, "%s::%s", scope, own) : own[0] ? own : scope;
}

CppClass cpp_class_of(CXType type) {
    type = clang_getCanonicalType(type);
    return (CppClass){clang_getTypeDeclaration(type), type};
}

static enum CXChildVisitResult find_member(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    (void)data;
    bool found = clang_isDeclaration(cursor.kind) || cursor.kind == CXCursor_CXXBaseSpecifier;
    return found ? CXChildVisit_Break : CXChildVisit_Continue;
}

/* libclang shows nothing inside an instance of a template, so the template speaks for it. */
static CXCursor text_of(CXCursor class) {
    CXCursor pattern = clang_getSpecializedCursorTemplate(class);
    CXCursor own = clang_getCursorDefinition(class);
    if (clang_Cursor_isNull(pattern) || clang_visitChildren(own, find_member, NULL)) return own;
    return clang_getCursorDefinition(pattern);
}

typedef struct {
    Arena *arena;
    CppClasses bases;
} Ancestry;

static enum CXChildVisitResult add_base(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Ancestry *ancestry = data;
    if (cursor.kind == CXCursor_FieldDecl || c_is_function(cursor)) return CXChildVisit_Break;
    if (cursor.kind != CXCursor_CXXBaseSpecifier) return CXChildVisit_Continue;
    CppClass base = cpp_class_of(clang_getCursorType(cursor));
    if (c_is_class(base.cursor)) LIST_PUSH(ancestry->arena, &ancestry->bases, base);
    return CXChildVisit_Continue;
}

CppClasses cpp_bases(Arena *arena, CppClass owner) {
    Ancestry ancestry = {.arena = arena};
    clang_visitChildren(text_of(owner.cursor), add_base, &ancestry);
    for (size_t i = 0; i < ancestry.bases.count && i < MAX_BASES; i++)
        clang_visitChildren(text_of(ancestry.bases.items[i].cursor), add_base, &ancestry);
    return ancestry.bases;
}

typedef struct {
    Arena *arena;
    CppClass owner;
    CppMembers members;
} MemberSearch;

static void add_member(MemberSearch *listing, CXCursor cursor, enum CX_CXXAccessSpecifier access) {
    if (!clang_isDeclaration(cursor.kind)) return;
    LIST_PUSH(listing->arena, &listing->members, (CppMember){cursor, listing->owner, access});
    if (!is_transparent(listing->arena, cursor)) return;
    CCursors inside = c_children(listing->arena, cursor);
    for (size_t i = 0; i < inside.count; i++) add_member(listing, inside.items[i], access);
}

static enum CXVisitorResult add_field(CXCursor field, CXClientData listing) {
    add_member(listing, field, clang_getCXXAccessSpecifier(field));
    return CXVisit_Continue;
}

/* An instance's own fields come first, since their types are known in full. */
static void add_members(MemberSearch *listing, CppClass owner) {
    listing->owner = owner;
    if (owner.type.kind == CXType_Record && clang_Type_getNumTemplateArguments(owner.type) > 0)
        clang_Type_visitFields(owner.type, add_field, listing);
    CCursors inside = c_children(listing->arena, text_of(owner.cursor));
    for (size_t i = 0; i < inside.count; i++)
        add_member(listing, inside.items[i], clang_getCXXAccessSpecifier(inside.items[i]));
}

CppMembers cpp_members(Arena *arena, CppClass owner) {
    MemberSearch listing = {.arena = arena};
    add_members(&listing, owner);
    CppClasses bases = cpp_bases(arena, owner);
    for (size_t i = 0; i < bases.count; i++) add_members(&listing, bases.items[i]);
    return listing.members;
}

static bool has_friend(Arena *arena, CppClass owner, const char *name) {
    CCursors inside = c_children(arena, text_of(owner.cursor));
    for (size_t i = 0; i < inside.count; i++) {
        if (inside.items[i].kind != CXCursor_FriendDecl) continue;
        CCursors named = c_children(arena, inside.items[i]);
        for (size_t j = 0; j < named.count; j++)
            if (strcmp(cpp_full_name(arena, clang_getCursorReferenced(named.items[j])), name) == 0)
                return true;
    }
    return false;
}

static bool derives_from(Arena *arena, CXCursor class, const char *name) {
    CppClasses bases = cpp_bases(arena, (CppClass){.cursor = class});
    for (size_t i = 0; i < bases.count; i++)
        if (strcmp(cpp_full_name(arena, bases.items[i].cursor), name) == 0) return true;
    return false;
}

bool cpp_may_see(Arena *arena, CXCursor function, const CppMember *member) {
    if (member->access != CX_CXXPrivate && member->access != CX_CXXProtected) return true;
    const char *owner = cpp_full_name(arena, member->owner.cursor);
    for (CXCursor at = function; c_is_function(at) || c_is_class(at);
         at = cpp_scope_of(arena, at)) {
        const char *name = cpp_full_name(arena, at);
        if (strcmp(name, owner) == 0 || has_friend(arena, member->owner, name)) return true;
        if (member->access == CX_CXXProtected && c_is_class(at) && derives_from(arena, at, owner))
            return true;
    }
    return false;
}

static bool makes(CXCursor constructor, CppMaking making) {
    if (making == CPP_DEFAULT) return clang_CXXConstructor_isDefaultConstructor(constructor);
    return clang_CXXConstructor_isCopyConstructor(constructor) ||
           (making == CPP_MOVE && clang_CXXConstructor_isMoveConstructor(constructor));
}

/* A class that declares one is given no move, only a copy. */
static bool has_destructor(CppMembers members, CppClass class) {
    for (size_t i = 0; i < members.count; i++)
        if (members.items[i].cursor.kind == CXCursor_Destructor &&
            clang_equalCursors(members.items[i].owner.cursor, class.cursor))
            return true;
    return false;
}

static bool can_make(Arena *arena, CXType type, CppMaking making, int depth) {
    CppClass class = cpp_class_of(type);
    if (!c_is_class(class.cursor) || depth == MAX_DEPTH) return true;
    /* The standard containers declare a copy that only some of their elements allow. */
    if (making == CPP_COPY &&
        strstr(c_string(arena, clang_getTypeSpelling(class.type)), "std::unique_ptr<"))
        return false;
    CppMembers members = cpp_members(arena, class);
    CppMaking of_parts = making == CPP_MOVE && has_destructor(members, class) ? CPP_COPY : making;
    bool declared = false, parts_can = true;
    for (size_t i = 0; i < members.count; i++) {
        const CppMember *member = &members.items[i];
        CXCursor cursor = member->cursor;
        if (cursor.kind == CXCursor_FieldDecl && making != CPP_DEFAULT)
            parts_can &= can_make(arena, clang_getCursorType(cursor), of_parts, depth + 1);
        if (!clang_equalCursors(member->owner.cursor, class.cursor)) continue;
        if (making == CPP_DEFAULT && cursor.kind == CXCursor_FunctionTemplate &&
            clang_getTemplateCursorKind(cursor) == CXCursor_Constructor)
            return true;
        if (cursor.kind != CXCursor_Constructor) continue;
        declared |= making == CPP_DEFAULT || makes(cursor, CPP_MOVE);
        if (makes(cursor, making) && member->access == CX_CXXPublic && !c_is_deleted(cursor))
            return true;
    }
    return !declared && parts_can;
}

bool cpp_can_make(Arena *arena, CXType type, CppMaking making) {
    return can_make(arena, type, making, 0);
}
