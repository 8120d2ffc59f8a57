#include "weaver/targets/c/host/cpp_lookup.h"

#include <string.h>

/* Namespaces may use each other in a ring. */
enum { MAX_USING_DEPTH = 4 };

static void index_name(CHost *host, CXCursor cursor, size_t order) {
    Arena *arena = host->unit->arena;
    LIST_PUSH(arena, &host->names, (CName){cpp_own_name(arena, cursor), cursor, order});
    if (cursor.kind != CXCursor_EnumDecl) return;
    CCursors inside = c_children(arena, cursor);
    for (size_t i = 0; i < inside.count; i++)
        if (inside.items[i].kind == CXCursor_EnumConstantDecl)
            index_name(host, inside.items[i], order);
}

/* A using-declaration stands for all that it brings in. */
static void add_found(Arena *arena, CppMembers *found, CppMember member) {
    if (member.cursor.kind != CXCursor_UsingDeclaration) {
        LIST_PUSH(arena, found, member);
        return;
    }
    CXCursor brought = clang_getCursorReferenced(member.cursor);
    for (unsigned i = 0; i < clang_getNumOverloadedDecls(brought); i++) {
        member.cursor = clang_getOverloadedDecl(brought, i);
        LIST_PUSH(arena, found, member);
    }
}

/* A name in a class hides the same name in its bases. */
CppMembers cpp_look_in_class(Arena *arena, CppClass class, const char *name) {
    CppMembers all = cpp_members(arena, class), found = {0};
    for (size_t i = 0; i < all.count; i++) {
        CppMember member = all.items[i];
        if (found.count && !clang_equalCursors(found.items[0].owner.cursor, member.owner.cursor))
            break;
        if (member.cursor.kind != CXCursor_Constructor &&
            strcmp(cpp_own_name(arena, member.cursor), name) == 0)
            add_found(arena, &found, member);
    }
    return found;
}

/* What a using-directive or an alias names is its last child. */
static CXCursor namespace_named(Arena *arena, CXCursor cursor) {
    while (cursor.kind == CXCursor_UsingDirective || cursor.kind == CXCursor_NamespaceAlias) {
        CCursors parts = c_children(arena, cursor);
        cursor = parts.count ? clang_getCursorReferenced(parts.items[parts.count - 1])
                             : clang_getNullCursor();
    }
    return cursor;
}

static void look_in_namespace(CHost *host, const char *scope, const char *name, int depth,
                              CppMembers *found) {
    Arena *arena = host->unit->arena;
    for (size_t i = 0; i < host->names.count; i++) {
        const CName *next = &host->names.items[i];
        bool uses = next->cursor.kind == CXCursor_UsingDirective && depth < MAX_USING_DEPTH;
        if ((!uses && strcmp(next->name, name) != 0) ||
            strcmp(cpp_full_name(arena, cpp_scope_of(arena, next->cursor)), scope) != 0)
            continue;
        if (next->order > host->from->order) {
            if (!uses)
                host->excuse = arena_printf(arena, "'%s' is declared only after '%s'", name,
                                            host->from->host.name);
        } else if (uses) {
            const char *used = cpp_full_name(arena, namespace_named(arena, next->cursor));
            if (strcmp(used, scope) != 0) look_in_namespace(host, used, name, depth + 1, found);
        } else {
            add_found(arena, found,
                      (CppMember){.cursor = next->cursor, .owner.cursor = clang_getNullCursor()});
        }
    }
}

static CppMembers look_in(CHost *host, CXCursor scope, const char *name) {
    Arena *arena = host->unit->arena;
    CppMembers found = {0};
    if (scope.kind == CXCursor_TypedefDecl || scope.kind == CXCursor_TypeAliasDecl)
        scope = cpp_class_of(clang_getCursorType(scope)).cursor;
    if (c_is_class(scope) || scope.kind == CXCursor_EnumDecl) {
        CppClass class = {scope, clang_getCanonicalType(clang_getCursorType(scope))};
        return cpp_look_in_class(arena, class, name);
    }
    scope = namespace_named(arena, scope);
    if (scope.kind == CXCursor_Namespace || scope.kind == CXCursor_TranslationUnit)
        look_in_namespace(host, cpp_full_name(arena, scope), name, 0, &found);
    return found;
}

CppMembers cpp_look_up(CHost *host, const char *name) {
    Arena *arena = host->unit->arena;
    c_host_index(host, index_name);
    const char *part = arena_copy(arena, name, strcspn(name, ":"));
    CppMembers found = {0};
    for (CXCursor scope = host->from->cursor; !found.count && clang_isDeclaration(scope.kind);) {
        scope = cpp_scope_of(arena, scope);
        found = look_in(host, scope, part);
    }
    while (found.count && (name = strstr(name, "::"))) {
        name += 2;
        CppMembers scopes = found;
        part = arena_copy(arena, name, strcspn(name, ":"));
        found.count = 0;
        for (size_t i = 0; i < scopes.count && !found.count; i++) {
            found = look_in(host, scopes.items[i].cursor, part);
            if (scopes.items[i].cursor.kind == CXCursor_Namespace) break;
        }
    }
    return found;
}
