#include "weaver/targets/c/host/classes.h"

#include <inttypes.h>
#include <string.h>

#include "weaver/language/lower/hot.h"
#include "weaver/language/manifest/joinpoint.h"
#include "weaver/print/advice.h"
#include "weaver/targets/c/clang/cpp_types.h"

enum { MAX_CLASSES = 256 };

/* The same for two types only if an object of one is an object of the other. NULL for a type that
 * is not known until a template is used, or that stands for a smart pointer. */
static const char *key_of(Arena *arena, const HostType *type) {
    if (type->kind == HOST_DYNAMIC || cpp_type_holder(type)) return NULL;
    if (type->kind == HOST_VOID || host_is_number(type))
        return arena_printf(arena, "%d %d %d %d", type->kind, type->bits, type->is_signed,
                            type->is_char);
    if (type->kind != HOST_POINTER && type->kind != HOST_ARRAY) {
        CXType canonical = ((const CType *)type->handle)->canonical;
        return c_type_unqualified(c_string(arena, clang_getTypeSpelling(canonical)));
    }
    const char *inner = key_of(arena, type->target);
    if (!inner) return NULL;
    return type->kind == HOST_ARRAY
               ? arena_printf(arena, "%s[%" PRId64 "]", inner, type->length)
               : arena_printf(arena, "%s%s *", inner, type->target->is_const ? " const" : "");
}

int c_classes_number(const CClasses *found, const HostType *type, bool is_const) {
    const char *key = key_of(found->arena, type);
    for (size_t i = 0; key && i < found->classes.count; i++) {
        const CClass *class = found->classes.items[i];
        if (class->is_const == is_const && !strcmp(class->key, key)) return (int)i;
    }
    return -1;
}

typedef struct {
    Suggestion suggestion;
    Arena *arena;
    NameSet names;
} FieldSearch;

static void list_name(Suggestion *suggestion, const char *name) {
    FieldSearch *listing = (FieldSearch *)suggestion;
    if (name[0]) names_number(listing->arena, &listing->names, name);
}

static Strings member_names(const CClasses *found, const HostType *type) {
    FieldSearch listing = {{.typed = "", .each = list_name}, .arena = found->arena};
    Host *host = &found->host->host;
    found->host->excuse = NULL;
    if (type->kind == HOST_RECORD && !type->is_counted)
        host->suggest(host, &found->host->from->host, type, &listing.suggestion);
    return listing.names.all;
}

typedef struct {
    CClasses *found;
    bool fields;
    NameSet called; /* The methods that the function's advice calls, by method_key. */
} ClassSearch;

static const char *method_key(Arena *arena, const HostType *owner, const HostSymbol *method) {
    const char *key = key_of(arena, owner);
    return arena_printf(arena, "%s %s", key ? key : "", method->name);
}

/* Advice calls an operator, or a method's check, without writing its name. */
static void note_calls(ClassSearch *search, Lowerings woven) {
    Arena *arena = search->found->arena;
    Nodes callees = {0};
    for (size_t i = 0; i < woven.count; i++)
        advice_add_callees(arena, woven.items[i]->body, &callees);
    for (size_t i = 0; i < callees.count; i++) {
        const Node *callee = callees.items[i];
        if (callee->op == OP_FIELD)
            names_number(arena, &search->called,
                         method_key(arena, callee->a->host, callee->symbol));
    }
}

static void open_class(const ClassSearch *search, CClass *class);

static void add_class(const ClassSearch *search, const HostType *type, bool is_const, bool opens) {
    CClasses *found = search->found;
    const char *key = key_of(found->arena, type);
    int number = c_classes_number(found, type, is_const);
    if (number < 0) {
        if (!key || !c_type_name(found->arena, type) || found->classes.count == MAX_CLASSES) return;
        number = (int)found->classes.count;
        LIST_PUSH(found->arena, &found->classes, ARENA_NEW(found->arena, CClass));
        *found->classes.items[number] = (CClass){.type = type, .is_const = is_const, .key = key};
    }
    if (opens && !found->classes.items[number]->is_open)
        open_class(search, found->classes.items[number]);
}

/* Adds the classes that a place of this type needs. What it holds whole is always opened, and what
 * it points at only if `follows`. */
static void add_place(const ClassSearch *search, const HostType *type, bool is_const,
                      bool follows) {
    if (type->kind == HOST_POINTER) {
        add_class(search, type->target, type->target->is_const,
                  follows || type->target->kind != HOST_RECORD);
    } else if (type->kind == HOST_FUNCTION) {
        for (size_t i = 0; i < type->parameters.count; i++) {
            const HostType *parameter = type->parameters.items[i];
            if (parameter->is_reference) add_class(search, parameter, parameter->is_const, false);
            add_place(search, parameter, false, false);
        }
        add_place(search, type->target, false, true);
    } else if (type->kind != HOST_VOID && !host_is_number(type)) {
        add_class(search, type, is_const || type->is_const, true);
    }
}

/* A union's members could make a pointer of a number, and a constant object may have no address.
 * So those, like functions, are offered only where the aspects have shown that they are safe. */
static void add_named(const ClassSearch *search, CNames *list, const char *name,
                      const HostSymbol *first, const CClass *owner) {
    bool is_const = owner && owner->is_const;
    bool is_named =
        strchr(name, ':') || hot_names(search->found->set, name) ||
        (owner && first &&
         names_have(&search->called, method_key(search->found->arena, owner->type, first)));
    for (const HostSymbol *symbol = first; symbol; symbol = symbol->overload) {
        const HostType *type = symbol->type;
        bool is_plain = symbol->kind != SYMBOL_FUNCTION && !symbol->overlaps &&
                        (!type->is_const || host_is_number(type) || type->kind == HOST_POINTER);
        if (!is_named && !(is_plain && search->fields)) continue;
        LIST_PUSH(search->found->arena, list, (CNamed){name, symbol});
        add_place(search, type, is_const, is_named);
        /* `scale` knows a number by its address. */
        if (symbol->kind == SYMBOL_VARIABLE && host_is_number(type) && !type->is_const)
            add_class(search, type, false, false);
    }
}

static void open_class(const ClassSearch *search, CClass *class) {
    const HostType *type = class->type;
    Host *host = &search->found->host->host;
    class->is_open = true;
    if (type->kind == HOST_POINTER) add_place(search, type, false, false);
    if (type->kind == HOST_ARRAY || type->is_counted) {
        add_class(search, type->target, class->is_const || type->target->is_const, true);
        add_place(search, type->target, class->is_const, true);
    }
    Strings names = member_names(search->found, type);
    for (size_t i = 0; i < names.count; i++)
        add_named(search, &class->members, names.items[i], host->member(host, type, names.items[i]),
                  class);
}

static void add_named_type(const ClassSearch *search, const HostFunction *function, TypeName name) {
    Host *host = &search->found->host->host;
    const HostType *type = name.name ? host->type(host, function, name.name) : NULL;
    if (type && type->kind == HOST_POINTER) type = type->target;
    if (type && type->kind == HOST_RECORD) add_class(search, type, false, true);
}

/* What lies behind a pointer that advice indexes or calls is open, as an array's elements are. */
static void add_indexed(const ClassSearch *search, Lowerings woven) {
    Arena *arena = search->found->arena;
    Steps steps = {0};
    Nodes nodes = {0};
    for (size_t i = 0; i < woven.count; i++) advice_add_steps(arena, woven.items[i]->body, &steps);
    for (size_t i = 0; i < steps.count; i++) {
        const Step *step = steps.items[i];
        advice_add_nodes(arena, step, &nodes);
        if (step->kind == STEP_CALL && step->value->op == OP_DEREF)
            add_place(search, step->value->host, false, true);
    }
    for (size_t i = 0; i < nodes.count; i++) {
        const Node *node = nodes.items[i];
        if (node->op != OP_ELEMENT || !joinpoint_is_unsized(node->a)) continue;
        add_class(search, node->host, node->host->is_const, true);
        add_place(search, node->host, node->host->is_const, true);
    }
}

/* Any advice may send a message, and so run a pattern's blocks on its objects. */
static void add_patterns(const ClassSearch *search, const HostFunction *function) {
    const Behaviour *behaviour = search->found->set->behaviour;
    for (size_t i = 0; i < behaviour->patterns.count; i++)
        add_named_type(search, function, behaviour->patterns.items[i]->object.type);
    for (size_t i = 0; i < behaviour->messages.count; i++) {
        const Signature *signature = behaviour->messages.items[i]->signature;
        for (size_t j = 0; signature && j < signature->formals.count; j++)
            add_named_type(search, function, signature->formals.items[j].type);
    }
}

void c_classes_find(CClasses *found, const HostFunction *function, Lowerings woven, bool fields) {
    ClassSearch search = {found, .fields = fields};
    note_calls(&search, woven);
    Host *host = &found->host->host;
    for (size_t i = 0; i < function->parameters.count; i++)
        add_place(&search, function->parameters.items[i].type, false, true);
    add_place(&search, function->result, false, true);
    if (function->self) add_place(&search, function->self, false, true);
    add_patterns(&search, function);

    NameSet names = {0};
    Strings lists[] = {joinpoint_game_names(found->arena, found->set),
                       function->self ? member_names(found, function->self->target) : (Strings){0}};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (size_t j = 0; j < lists[i].count; j++)
            names_number(found->arena, &names, lists[i].items[j]);
    for (size_t i = 0; i < woven.count; i++)
        for (size_t j = 0; j < woven.items[i]->found.count; j++)
            names_number(found->arena, &names, woven.items[i]->found.items[j]);
    for (size_t i = 0; i < names.all.count; i++)
        add_named(&search, &found->globals, names.all.items[i],
                  host->find(host, function, names.all.items[i]), NULL);
    add_indexed(&search, woven);
}
