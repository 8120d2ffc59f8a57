#include "weaver/targets/c/clang/cursor.h"

const char *c_string(Arena *arena, CXString string) {
    const char *bytes = clang_getCString(string);
    const char *copy = arena_strdup(arena, bytes ? bytes : "");
    clang_disposeString(string);
    return copy;
}

const char *c_name(Arena *arena, CXCursor cursor) {
    /* libclang would describe a record or enum that has no name, and the field that it makes. */
    CXCursor subject = cursor;
    if (cursor.kind == CXCursor_FieldDecl) {
        subject = clang_getTypeDeclaration(clang_getCursorType(cursor));
        if (!clang_Cursor_isAnonymousRecordDecl(subject)) subject = cursor;
    }
    if (clang_Cursor_isAnonymous(subject)) return "";
    return c_string(arena, clang_getCursorSpelling(cursor));
}

typedef struct {
    Arena *arena;
    CCursors cursors;
    enum CXCursorKind kind;
} CursorSearch;

static enum CXChildVisitResult gather(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    CursorSearch *search = data;
    if (cursor.kind != CXCursor_MacroExpansion) LIST_PUSH(search->arena, &search->cursors, cursor);
    return CXChildVisit_Continue;
}

CCursors c_children(Arena *arena, CXCursor parent) {
    CursorSearch search = {.arena = arena};
    clang_visitChildren(parent, gather, &search);
    return search.cursors;
}

static enum CXChildVisitResult gather_kind(CXCursor cursor, CXCursor parent, CXClientData data) {
    if (cursor.kind == ((CursorSearch *)data)->kind) gather(cursor, parent, data);
    return CXChildVisit_Recurse;
}

CCursors c_descendants(Arena *arena, CXCursor parent, enum CXCursorKind kind) {
    CursorSearch search = {.arena = arena, .kind = kind};
    clang_visitChildren(parent, gather_kind, &search);
    return search.cursors;
}

CCursors c_parameters(Arena *arena, CXCursor function) {
    CCursors parameters = {0};
    for (int i = 0; i < clang_Cursor_getNumArguments(function); i++)
        LIST_PUSH(arena, &parameters, clang_Cursor_getArgument(function, (unsigned)i));
    if (function.kind != CXCursor_FunctionTemplate) return parameters;

    /* A template's are found only among its children, after any that its result's type has. */
    CCursors children = c_children(arena, function);
    for (size_t i = 0; i < children.count; i++)
        if (children.items[i].kind == CXCursor_ParmDecl)
            LIST_PUSH(arena, &parameters, children.items[i]);
    size_t count = (size_t)clang_getNumArgTypes(clang_getCursorType(function));
    for (; parameters.count > count; parameters.count--) parameters.items++;
    return parameters;
}

const char *c_declaration_text(Arena *arena, CXCursor cursor) {
    CXPrintingPolicy policy = clang_getCursorPrintingPolicy(cursor);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, true);
    const char *text = c_string(arena, clang_getCursorPrettyPrinted(cursor, policy));
    clang_PrintingPolicy_dispose(policy);
    return text;
}

bool c_is_function(CXCursor cursor) {
    return cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_CXXMethod ||
           cursor.kind == CXCursor_Constructor || cursor.kind == CXCursor_Destructor ||
           cursor.kind == CXCursor_ConversionFunction || cursor.kind == CXCursor_FunctionTemplate;
}

bool c_is_class(CXCursor cursor) {
    return cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_UnionDecl ||
           cursor.kind == CXCursor_ClassDecl || cursor.kind == CXCursor_ClassTemplate ||
           cursor.kind == CXCursor_ClassTemplatePartialSpecialization;
}

/* Before version 18, libclang has a kind for it and does not give it. */
bool c_is_linkage(CXCursor cursor) {
    return cursor.kind == CXCursor_LinkageSpec || cursor.kind == CXCursor_UnexposedDecl;
}

bool c_is_deleted(CXCursor function) {
    return clang_getCursorAvailability(function) == CXAvailability_NotAvailable;
}

bool c_is_in_union(CXCursor field) {
    CXCursor owner = clang_getCursorSemanticParent(field);
    return owner.kind == CXCursor_UnionDecl ||
           (clang_Cursor_isAnonymousRecordDecl(owner) && c_is_in_union(owner));
}
