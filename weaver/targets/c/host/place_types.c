/* The names and the types of a call or a write, as its small function has them. */
#include <ctype.h>
#include <string.h>

#include "weaver/language/model/words.h"
#include "weaver/print/code.h"
#include "weaver/targets/c/clang/cpp_types.h"
#include "weaver/targets/c/host/places.h"

static void refuse(CJoinPlace *place, const char *why) {
    if (!place->obstacle) place->obstacle = why;
}

/* The expression whose member is named, or the null cursor for none and for `this`. */
static CXCursor object_of(Arena *arena, CXCursor mention) {
    CCursors inside = c_children(arena, mention);
    for (size_t i = 0; mention.kind == CXCursor_MemberRefExpr && i < inside.count; i++) {
        CXCursor object = c_place_bare(arena, inside.items[i]);
        if (clang_isExpression(object.kind) && object.kind != CXCursor_CXXThisExpr) return object;
    }
    return clang_getNullCursor();
}

static CXType record_of(CXCursor object) {
    CXType type = clang_getCursorType(object), bare = c_type_bare(type);
    if (bare.kind == CXType_Pointer) return clang_getPointeeType(bare);
    return clang_getArrayElementType(bare).kind ? clang_getArrayElementType(bare) : type;
}

static bool is_global(CXCursor object) {
    return object.kind == CXCursor_DeclRefExpr &&
           clang_getCursorLinkage(clang_getCursorReferenced(object)) > CXLinkage_NoLinkage;
}

/* A struct goes by its tag and by each typedef of it, whichever the source uses here. */
static Strings owners_in_c(const CUnit *unit, CXType record) {
    Strings owners = c_type_names(unit->arena, record);
    CXCursor declaration = clang_getTypeDeclaration(clang_getCanonicalType(record));
    for (size_t i = 0; i < unit->declarations.count; i++) {
        CXCursor other = unit->declarations.items[i];
        if (other.kind == CXCursor_TypedefDecl &&
            clang_equalCursors(
                clang_getTypeDeclaration(clang_getCanonicalType(clang_getCursorType(other))),
                declaration))
            strings_include(unit->arena, &owners, c_name(unit->arena, other));
    }
    return owners;
}

static Strings owners_in_cpp(Arena *arena, CppClass class) {
    Strings owners = {0};
    if (!c_is_class(class.cursor)) return owners;
    LIST_PUSH(arena, &owners, cpp_full_name(arena, class.cursor));
    CppClasses bases = cpp_bases(arena, class);
    for (size_t i = 0; i < bases.count; i++)
        LIST_PUSH(arena, &owners, cpp_full_name(arena, bases.items[i].cursor));
    return owners;
}

/* A member's names: by its object's types, and by the global or the member that the object is. */
static Strings paths_to(const CUnit *unit, const CDefinition *holder, CXCursor mention) {
    Arena *arena = unit->arena;
    CXCursor object = object_of(arena, mention);
    Strings paths = {0};
    if (!clang_Cursor_isNull(object))
        paths = unit->cpp_year ? owners_in_cpp(arena, cpp_class_of(record_of(object)))
                               : owners_in_c(unit, record_of(object));
    else if (holder->host.self)
        paths = owners_in_cpp(arena, cpp_type_class(holder->host.self->target));
    if (is_global(object)) LIST_PUSH(arena, &paths, c_name(arena, object));
    if (object.kind == CXCursor_MemberRefExpr &&
        c_type_bare(clang_getCursorType(object)).kind == CXType_Record)
        strings_append(arena, &paths, paths_to(unit, holder, object));
    const char *own = cpp_own_name(arena, clang_getCursorReferenced(mention));
    for (size_t i = 0; i < paths.count; i++)
        paths.items[i] = arena_printf(arena, "%s::%s", paths.items[i], own);
    return paths;
}

/* libclang has no name for what is not resolved yet. */
static const char *last_word(const CUnit *unit, CXCursor mention) {
    CPlace end = c_unit_end(unit, mention);
    if (!end.file || !end.file->text) return "";
    size_t at = end.offset;
    while (at && (isalnum((unsigned char)end.file->text[at - 1]) || end.file->text[at - 1] == '_'))
        at--;
    return arena_copy(unit->arena, end.file->text + at, end.offset - at);
}

void c_place_name(const CUnit *unit, const CDefinition *holder, CJoinPlace *place) {
    Arena *arena = unit->arena;
    HostFunction *host = &place->definition.host;
    if (!clang_isDeclaration(place->named.kind)) {
        host->name = last_word(unit, place->mention);
        place->any_owner = true;
        return;
    }
    const char *own = cpp_own_name(arena, place->named);
    host->name = unit->cpp_year ? cpp_full_name(arena, place->named) : own;
    if (place->mention.kind != CXCursor_MemberRefExpr) return;

    host->aliases = paths_to(unit, holder, place->mention);
    if (!unit->cpp_year && host->aliases.count) host->name = host->aliases.items[0];
}

/* The small function is declared before the body, and so cannot name what the body declares. */
static bool is_inside(const CUnit *unit, const CDefinition *holder, CXCursor declaration) {
    CPlace place = c_unit_place(unit, clang_getCursorLocation(declaration));
    return place.file == holder->file && place.offset > holder->open &&
           place.offset < holder->close;
}

static void check_type(const CUnit *unit, CJoinPlace *place, CXType type, const char *name) {
    while (clang_getPointeeType(type).kind) type = clang_getPointeeType(type);
    if (!name || is_inside(unit, &place->definition, clang_getTypeDeclaration(type)))
        refuse(place,
               arena_printf(unit->arena, "the type '%s' has no name outside the function's body",
                            c_string(unit->arena, clang_getTypeSpelling(type))));
}

/* Whether it is a member of a packed struct, or a part of one, and so may not be aligned. */
static bool is_packed(Arena *arena, CXCursor expression) {
    if (expression.kind != CXCursor_MemberRefExpr) return false;
    CXCursor owner = clang_getCursorSemanticParent(clang_getCursorReferenced(expression));
    return c_descendants(arena, owner, CXCursor_PackedAttr).count ||
           is_packed(arena, object_of(arena, expression));
}

/* An expression of the object's type that needs no local, for a type with no name. Or NULL. */
static const char *witness_of(const CUnit *unit, CXCursor object) {
    Arena *arena = unit->arena;
    CXCursor named = clang_getCursorReferenced(object);
    if (is_global(object))
        return unit->cpp_year ? arena_printf(arena, "::%s", cpp_full_name(arena, named))
                              : c_name(arena, named);
    if (object.kind == CXCursor_ArraySubscriptExpr) {
        const char *array =
            witness_of(unit, c_place_bare(arena, c_children(arena, object).items[0]));
        return array ? arena_printf(arena, "%s[0]", array) : NULL;
    }
    if (object.kind != CXCursor_MemberRefExpr || named.kind != CXCursor_FieldDecl) return NULL;
    CXType owner =
        clang_getCanonicalType(clang_getCursorType(clang_getCursorSemanticParent(named)));
    const char *name =
        c_type_name(arena, unit->cpp_year ? cpp_type_describe(arena, owner, NULL, NULL)
                                          : c_type_describe(arena, owner, NULL));
    if (name) return arena_printf(arena, "((%s *)0)->%s", name, c_name(arena, object));
    CXCursor outer = object_of(arena, object);
    bool is_whole = c_type_bare(clang_getCursorType(outer)).kind == CXType_Record;
    const char *path = is_whole ? witness_of(unit, outer) : NULL;
    return path ? arena_printf(arena, "%s.%s", path, c_name(arena, object)) : NULL;
}

static void describe_object(const CUnit *unit, const CDefinition *holder, CJoinPlace *place) {
    Arena *arena = unit->arena;
    HostFunction *host = &place->definition.host;
    CXCursor object = object_of(arena, place->mention);
    if (clang_Cursor_isNull(object)) {
        host->self = holder->host.self;
        return;
    }
    CXType record = record_of(object);
    const char *witness = place->access == ACCESS_DOT ? witness_of(unit, object) : NULL;
    const HostType *type =
        unit->cpp_year
            ? cpp_type_describe(arena, record, witness, NULL)
            : c_type_describe(arena, record,
                              witness ? arena_printf(arena, "__typeof__(%s)", witness) : NULL);
    if (unit->cpp_year && cpp_type_holder(type)) type = cpp_type_holder(type);
    const char *name = c_type_name(arena, type);
    check_type(unit, place, record, name);
    if (!name) return;
    host->self = host_pointer_to(arena, type);
    bool is_volatile = clang_isVolatileQualifiedType(clang_getCanonicalType(record));
    place->self_type =
        arena_printf(arena, "%s%s%s *", name, unit->cpp_year && type->is_const ? " const" : "",
                     unit->cpp_year && is_volatile ? " volatile" : "");
    if (place->access == ACCESS_DOT &&
        clang_Cursor_getStorageClass(clang_getCursorReferenced(object)) == CX_SC_Register)
        refuse(place, "its object is in a register, and so has no address");
    if (place->access == ACCESS_DOT && is_packed(arena, object))
        refuse(place, "its object lies in a packed struct, where its address may not be aligned");
    for (; object.kind == CXCursor_CallExpr && !strcmp(c_name(arena, object), "operator->");
         object = c_place_bare(arena, c_children(arena, object).items[0]))
        place->arrows++;
}

static HostType *describe_value(const CUnit *unit, CJoinPlace *place, CXType type) {
    Arena *arena = unit->arena;
    HostType *value = unit->cpp_year ? cpp_type_describe_parameter(arena, type, NULL)
                                     : (HostType *)c_type_describe_value(arena, type);
    if (value->kind == HOST_VOID) return value;
    if (value->kind == HOST_DYNAMIC) refuse(place, "it depends on a template's parameters");
    check_type(unit, place, type, c_type_name(arena, value));
    if (unit->cpp_year && !value->is_reference && !cpp_type_is_scalar(value) &&
        !cpp_can_make(arena, type, CPP_MOVE))
        refuse(place,
               arena_printf(arena, "a '%s' can be neither copied nor moved", value->spelling));
    return value;
}

static void add_parameter(Arena *arena, HostFunction *host, const char *name,
                          const HostType *type) {
    LIST_PUSH(arena, &host->parameters, (HostParameter){name, type});
    host->signature = code_list(arena, host->signature, type->spelling);
}

static const char *default_of(Arena *arena, CJoinPlace *place, CXCursor argument) {
    CXEvalResult value = clang_Cursor_Evaluate(argument);
    CXEvalResultKind kind = value ? clang_EvalResult_getKind(value) : CXEval_UnExposed;
    const char *text = kind == CXEval_Int
                           ? arena_printf(arena, "%lld", clang_EvalResult_getAsLongLong(value))
                       : kind == CXEval_Float ? c_float(arena, clang_EvalResult_getAsDouble(value))
                                              : NULL;
    if (value) clang_EvalResult_dispose(value);
    if (!text) refuse(place, "it leaves out an argument whose default is not a number");
    return text;
}

static bool is_origin(const AspectSet *set, CPlace place) {
    for (size_t i = 0; place.file && place.file->name && i < set->params.count; i++) {
        const From *from = set->params.items[i]->from;
        for (size_t j = 0; from && j < from->origins.count; j++) {
            const Origin *origin = &from->origins.items[j];
            if (place.offset - origin->number.offset < origin->number.length && origin->path &&
                !strcmp(origin->path, place.file->path))
                return true;
        }
    }
    return false;
}

/* Whether a constant is worked out from the number of a `from` parameter. */
static bool is_tuned(const CUnit *unit, CXCursor cursor, CCursors *followed) {
    if (cursor.kind == CXCursor_IntegerLiteral || cursor.kind == CXCursor_FloatingLiteral)
        return is_origin(unit->request->aspects,
                         c_unit_spelled(unit, clang_getCursorLocation(cursor)));
    if (clang_isDeclaration(cursor.kind)) {
        for (size_t i = 0; i < followed->count; i++)
            if (clang_equalCursors(followed->items[i], cursor)) return false;
        LIST_PUSH(unit->arena, followed, cursor);
    }
    CCursors inside = c_children(unit->arena, cursor);
    if (cursor.kind == CXCursor_DeclRefExpr || cursor.kind == CXCursor_MemberRefExpr) {
        CXCursor named = clang_getCursorReferenced(cursor);
        LIST_PUSH(unit->arena, &inside, named);
        LIST_PUSH(unit->arena, &inside, clang_getCursorDefinition(named));
    }
    for (size_t i = 0; i < inside.count; i++)
        if (!clang_Cursor_isNull(inside.items[i]) && is_tuned(unit, inside.items[i], followed))
            return true;
    return false;
}

static void describe_call(const CUnit *unit, CJoinPlace *place) {
    Arena *arena = unit->arena;
    HostFunction *host = &place->definition.host;
    CXType type = clang_getCursorType(place->named);
    bool has_prototype = clang_getCanonicalType(type).kind == CXType_FunctionProto;
    CCursors declared = has_prototype ? c_parameters(arena, place->named) : (CCursors){0};
    for (int i = 0; i < clang_Cursor_getNumArguments(place->expression); i++) {
        CXCursor argument = clang_Cursor_getArgument(place->expression, (unsigned)i);
        bool is_declared = (size_t)i < declared.count;
        CPassed passed = {.declared =
                              clang_getCursorType(is_declared ? declared.items[i] : argument)};
        passed.type = describe_value(unit, place, passed.declared);
        if (!c_unit_end(unit, argument).file) passed.given = default_of(arena, place, argument);
        if (passed.given && is_declared && is_tuned(unit, declared.items[i], &(CCursors){0}))
            refuse(place, "it leaves out an argument whose default a parameter tunes");
        LIST_PUSH(arena, &place->passed, passed);
        if (is_declared || !has_prototype)
            add_parameter(arena, host, is_declared ? c_name(arena, declared.items[i]) : "",
                          passed.type);
    }
    host->result = describe_value(unit, place, clang_getCursorResultType(place->named));
    if (clang_Type_getCXXRefQualifier(type) != CXRefQualifier_None)
        refuse(place, "the method tells a temporary object from any other");
}

static void describe_write(const CUnit *unit, CJoinPlace *place) {
    Arena *arena = unit->arena;
    CXType type = clang_getCursorType(place->mention);
    while (clang_getArrayElementType(c_type_bare(type)).kind)
        type = clang_getArrayElementType(c_type_bare(type));
    bool is_volatile = clang_isVolatileQualifiedType(clang_getCanonicalType(type));
    HostType *value =
        describe_value(unit, place, is_volatile ? clang_getUnqualifiedType(type) : type);
    if (clang_Cursor_isBitField(place->named))
        value->bits = clang_getFieldDeclBitWidth(place->named);
    place->is_packed = is_packed(arena, place->mention);
    LIST_PUSH(arena, &place->passed, (CPassed){value, .declared = type});
    add_parameter(arena, &place->definition.host, "value", value);
    if (!host_is_number(value) && value->kind != HOST_POINTER)
        refuse(place, "it is neither a number nor a pointer");
    if (clang_getCanonicalType(type).kind == CXType_Atomic)
        refuse(place, "it is atomic, and advice would come between its read and its write");
    if (value->kind == HOST_POINTER && !unit->cpp_year &&
        c_descendants(arena, place->expression, CXCursor_CompoundLiteralExpr).count)
        refuse(place, "it may store the address of a compound literal");
}

void c_place_describe(const CUnit *unit, const CDefinition *holder, CJoinPlace *place) {
    HostFunction *host = &place->definition.host;
    if (place->any_owner) {
        int count = host->kind == JOIN_CALL ? clang_Cursor_getNumArguments(place->expression) : 1;
        while (count-- > 0) add_parameter(unit->arena, host, "", &host_dynamic);
        return;
    }
    if (is_inside(unit, holder, place->named))
        refuse(place, "it is declared only inside the function");
    if (place->mention.kind == CXCursor_MemberRefExpr) describe_object(unit, holder, place);
    (host->kind == JOIN_CALL ? describe_call : describe_write)(unit, place);

    /* A `using` in the body comes too late for the small function. */
    bool is_free = !c_is_class(clang_getCursorSemanticParent(place->named));
    if (!place->obstacle && unit->cpp_year && is_free &&
        (words_mention(holder->file->text + holder->open, place->start - holder->open, "using") ||
         words_mention(holder->file->text + holder->open, place->start - holder->open,
                       "namespace")))
        place->spelled = arena_printf(unit->arena, "::%s%s", host->name,
                                      place->spelled + strcspn(place->spelled, "<"));
}
