#include "weaver/targets/c/host/host.h"

#include <string.h>

#include "weaver/targets/c/clang/types.h"

static bool is_record(CXCursor cursor) {
    return cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_UnionDecl;
}

static bool is_tag(CXCursor cursor) {
    return is_record(cursor) || cursor.kind == CXCursor_EnumDecl;
}

static bool is_typedef(CXCursor cursor) { return cursor.kind == CXCursor_TypedefDecl; }

static bool is_value(CXCursor cursor) {
    return cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_FunctionDecl ||
           cursor.kind == CXCursor_EnumConstantDecl;
}

/* In C, the tags and enumerators inside a struct belong to the whole file. */
static void index_name(CHost *host, CXCursor cursor, size_t order) {
    Arena *arena = host->unit->arena;
    if (!is_value(cursor) && !is_tag(cursor) && !is_typedef(cursor)) return;
    CName name = {c_name(arena, cursor), cursor, order};
    LIST_PUSH(arena, &host->names, name);
    if (!is_tag(cursor)) return;
    CCursors inside = c_children(arena, cursor);
    for (size_t i = 0; i < inside.count; i++) index_name(host, inside.items[i], order);
}

void c_host_index(CHost *host, void (*add)(CHost *, CXCursor, size_t)) {
    const CCursors *declarations = &host->unit->declarations;
    for (size_t i = 0; !host->indexed && i < declarations->count; i++)
        add(host, declarations->items[i], i);
    host->indexed = true;
}

/* A header's end is no later than the next declaration, so only a source file can wait. */
static bool look_ahead(CHost *host, const char *name) {
    if (host->from->file->is_source) return host->looks_ahead = true;
    host->excuse = arena_printf(host->unit->arena,
                                "'%s' is declared only after '%s', whose advice stays in %s", name,
                                host->from->host.name, host->from->file->name);
    return false;
}

/* `extern int table[];` says less than a later declaration may. */
static bool lacks_size(const CName *name) {
    return clang_getCanonicalType(clang_getCursorType(name->cursor)).kind == CXType_IncompleteArray;
}

/* The last declaration up to the advised function, or else the first after it that says more. */
static const CName *look_up(CHost *host, const char *name, bool (*is_wanted)(CXCursor)) {
    c_host_index(host, index_name);
    const CName *found = NULL;
    for (size_t i = 0; i < host->names.count; i++) {
        const CName *next = &host->names.items[i];
        if (strcmp(next->name, name) != 0 || !is_wanted(next->cursor)) continue;
        if (next->order <= host->from->order) {
            found = next;
        } else if (!found) {
            return look_ahead(host, name) ? next : NULL;
        } else if (lacks_size(found) && !lacks_size(next) && host->from->file->is_source) {
            host->looks_ahead = true;
            return next;
        }
    }
    return found;
}

static const HostSymbol *symbol_of(Arena *arena, const CName *name) {
    HostSymbol *symbol = ARENA_NEW(arena, HostSymbol);
    symbol->name = name->name;
    symbol->kind = name->cursor.kind == CXCursor_VarDecl        ? SYMBOL_VARIABLE
                   : name->cursor.kind == CXCursor_FunctionDecl ? SYMBOL_FUNCTION
                                                                : SYMBOL_CONSTANT;
    symbol->type = c_type_describe(arena, clang_getCursorType(name->cursor),
                                   arena_printf(arena, "__typeof__(%s)", name->name));
    return symbol;
}

static const HostSymbol *find(Host *base, const HostFunction *from, const char *name) {
    (void)from;
    CHost *host = (CHost *)base;
    Arena *arena = host->unit->arena;
    const HostSymbol *symbol = c_macros_find(&host->macros, host->from, name);
    if (symbol) return symbol;
    const CName *declared = look_up(host, name, is_value);
    if (declared) return symbol_of(arena, declared);
    symbol = c_macros_find(&host->macros, NULL, name);
    if (symbol) return look_ahead(host, name) ? symbol : NULL;

    host->excuse = host->excuse ? host->excuse : c_macros_excuse(&host->macros, name);
    return NULL;
}

/* Gathers a record's fields, and those of the anonymous records in it. */
static void list_fields(Arena *arena, CXCursor record, CCursors *out) {
    CCursors inside = c_children(arena, record);
    for (size_t i = 0; i < inside.count; i++) {
        CXCursor cursor = inside.items[i];
        if (cursor.kind == CXCursor_FieldDecl) LIST_PUSH(arena, out, cursor);
        if (is_record(cursor) && clang_Cursor_isAnonymousRecordDecl(cursor))
            list_fields(arena, cursor, out);
    }
}

static CCursors fields_of(CHost *host, const HostType *owner) {
    CCursors fields = {0};
    if (owner->kind != HOST_RECORD) return fields;
    CXCursor record = clang_getCursorDefinition(c_type_record(owner));
    if (clang_Cursor_isNull(record)) {
        host->excuse = arena_printf(host->unit->arena, "%s does not see the fields of '%s'",
                                    host->from->file->name, owner->spelling);
        return fields;
    }
    c_host_index(host, index_name);
    for (size_t i = host->names.count; i-- > 0 && host->names.items[i].order > host->from->order;)
        if (clang_equalCursors(host->names.items[i].cursor, record) &&
            !look_ahead(host, owner->spelling))
            return fields;
    list_fields(host->unit->arena, record, &fields);
    return fields;
}

static const HostSymbol *field_symbol(Arena *arena, const HostType *owner, CXCursor field,
                                      const char *name) {
    const char *owner_name = c_type_name(arena, owner);
    HostSymbol *symbol = ARENA_NEW(arena, HostSymbol);
    symbol->name = name;
    symbol->is_bit_field = clang_Cursor_isBitField(field);
    symbol->overlaps = c_is_in_union(field);
    const char *other_name =
        owner_name && !symbol->is_bit_field
            ? arena_printf(arena, "__typeof__(((%s *)0)->%s)", owner_name, name)
            : NULL;
    HostType *type = c_type_describe(arena, clang_getCursorType(field), other_name);
    if (symbol->is_bit_field) type->bits = clang_getFieldDeclBitWidth(field);
    symbol->type = type;
    return symbol;
}

static const HostSymbol *member(Host *base, const HostType *owner, const char *name) {
    CHost *host = (CHost *)base;
    Arena *arena = host->unit->arena;
    CCursors fields = fields_of(host, owner);
    for (size_t i = 0; i < fields.count; i++) {
        const char *own = c_name(arena, fields.items[i]);
        if (strcmp(own, name) == 0) return field_symbol(arena, owner, fields.items[i], own);
    }
    return NULL;
}

static const HostType *type(Host *base, const HostFunction *from, const char *name) {
    (void)from;
    CHost *host = (CHost *)base;
    const CName *declared = look_up(host, name, is_typedef);
    if (!declared) declared = look_up(host, name, is_tag);
    if (!declared) return NULL;
    return c_type_describe(host->unit->arena, clang_getCursorType(declared->cursor), NULL);
}

static void suggest(Host *base, const HostFunction *from, const HostType *owner,
                    Suggestion *suggestion) {
    (void)from;
    CHost *host = (CHost *)base;
    const CUnit *unit = host->unit;
    if (owner) {
        CCursors fields = fields_of(host, owner);
        for (size_t i = 0; i < fields.count; i++)
            suggest_consider(suggestion, c_name(unit->arena, fields.items[i]));
        return;
    }
    /* The name is right, and the excuse says what is wrong. */
    if (host->excuse) return;
    c_host_index(host, index_name);
    for (size_t i = 0; i < host->names.count; i++)
        if (is_value(host->names.items[i].cursor))
            suggest_consider(suggestion, host->names.items[i].name);
    c_macros_suggest(&host->macros, suggestion);
}

const Host c_host = {find, member, type, suggest};
