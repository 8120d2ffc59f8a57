#include "weaver/targets/csharp/host.h"

#include "weaver/language/match/match.h"
#include "weaver/language/model/words.h"
#include <ctype.h>
#include <string.h>

typedef enum { WANT_STATIC = 1 << 0, WANT_INSTANCE = 1 << 1 } Wanted;

static HostSymbol *new_symbol(Arena *arena, SymbolKind kind, const char *code, const HostType *type,
                              CsSymbol own) {
    CsSymbol *handle = ARENA_NEW(arena, CsSymbol);
    *handle = own;
    HostSymbol *symbol = ARENA_NEW(arena, HostSymbol);
    /* Like a bit-field, a property has no address. */
    *symbol = (HostSymbol){kind, code, type, own.is_property, .handle = handle};
    return symbol;
}

static bool has(const CsMember *member, const char *modifier) {
    return cs_has_modifier(member->place.file, member->place.node, modifier);
}

static bool is_constant(const CsMember *member) {
    return member->place.scope->kind == SCOPE_ENUM || has(member, "const");
}

/* Whether the advised function is inside `owner`, or if that will do, inside a type derived from
 * it. */
static bool is_within(const CsHost *host, const CsScope *owner, bool or_heir) {
    for (const CsScope *scope = host->function->member->place.scope; scope; scope = scope->outer) {
        CsScopes lineage = cs_lineage((CsScope *)scope);
        for (size_t i = 0; i < lineage.count && (or_heir || i == 0); i++)
            if (lineage.items[i] == owner) return true;
    }
    return false;
}

/* `node` is the member's declaration, or one of its accessors. */
static bool can_reach(const CsHost *host, const CsMember *member, TSNode node) {
    const CsPlace *place = &member->place;
    const CsFile *file = place->file;
    if (cs_has_modifier(file, node, "public") || cs_has_modifier(file, node, "internal"))
        return true;
    if (cs_has_modifier(file, node, "protected")) return is_within(host, place->scope, true);
    bool is_private = cs_has_modifier(file, node, "private") ||
                      (ts_node_eq(node, place->node) && !tree_is(node, "record_declaration") &&
                       place->scope->kind != SCOPE_ENUM &&
                       !tree_is(place->scope->parts.items[0].node, "interface_declaration"));
    return !is_private || is_within(host, place->scope, false);
}

static bool can_set(const CsHost *host, const CsMember *property) {
    TreeNodes accessors =
        tree_children(host->program->arena, tree_field(property->place.node, "accessors"));
    for (size_t i = 0; i < accessors.count; i++)
        if (tree_is(tree_field(accessors.items[i], "name"), "set"))
            return can_reach(host, property, accessors.items[i]);
    return false;
}

bool cs_can_assign(const CsHost *host, const CsMember *member) {
    if (tree_is(member->place.node, "property_declaration")) return can_set(host, member);
    return !has(member, "readonly") && !tree_is(member->place.node, "record_declaration");
}

static const HostType *method_type(Arena *arena, const CsMember *member) {
    HostType *type = ARENA_NEW(arena, HostType);
    *type = (HostType){HOST_FUNCTION, "method",
                       .target = cs_type_at(&member->place, member->type, SEEN_FROM_AFAR)};
    CsParameters parameters = cs_parameters_of(member, SEEN_FROM_AFAR, &type->parameters);
    for (size_t i = 0; i < parameters.count; i++) {
        const CsParameter *parameter = &parameters.items[i];
        type->optional += parameter->is_optional;
        type->variadic |= parameter->is_params;
    }
    /* What goes into a `params` array has no parameter of its own. */
    type->parameters.count -= type->variadic;
    CsType *handle = ARENA_NEW(arena, CsType);
    *handle = (CsType){.is_local = true, .parameters = parameters.items};
    type->handle = handle;
    return type;
}

static const char *code_of(const CsHost *host, const CsMember *member) {
    const CsProgram *program = host->program;
    for (size_t i = 0; i < program->twins.count; i++) {
        const CsTwin *twin = &program->twins.items[i];
        if (twin->member == member && match_covers_use(twin->variable, host->function->host.path))
            return twin->name;
    }
    return cs_text(program->arena, member->place.file, member->name);
}

static HostSymbol *symbol_of(const CsHost *host, const CsMember *member) {
    Arena *arena = host->program->arena;
    const CsPlace *place = &member->place;
    const char *code = code_of(host, member);
    if (tree_is(place->node, "method_declaration"))
        return new_symbol(arena, SYMBOL_FUNCTION, code, method_type(arena, member), (CsSymbol){0});
    const HostType *type = place->scope->kind == SCOPE_ENUM
                               ? cs_type_of_scope(arena, place->scope)
                               : cs_type_at(place, member->type, SEEN_FROM_AFAR);
    bool is_property = tree_is(place->node, "property_declaration");
    /* A property gives a copy of a struct, so assigning a part of that would do nothing. */
    bool is_fixed = !cs_can_assign(host, member) || (is_property && type->kind == HOST_RECORD);
    HostSymbol *symbol = new_symbol(arena, is_constant(member) ? SYMBOL_CONSTANT : SYMBOL_VARIABLE,
                                    code, cs_type_with(arena, type, is_fixed, false),
                                    (CsSymbol){.is_property = is_property});
    if (has(member, "static")) symbol->scope = place->scope->qualified;
    return symbol;
}

static bool can_use(CsHost *host, const CsMember *member, unsigned wanted) {
    bool is_static = is_constant(member) || has(member, "static");
    const char *why = !can_reach(host, member, member->place.node)         ? "is not public"
                      : wanted & (is_static ? WANT_STATIC : WANT_INSTANCE) ? NULL
                      : is_static ? "is static; name it by its class"
                                  : "belongs to an object, and none is at hand";
    if (why)
        host->excuse = arena_printf(host->program->arena, "'%s::%s' %s",
                                    member->place.scope->qualified, member->text, why);
    return !why;
}

static bool is_named(const CsMember *member, const char *name) {
    return !strcmp(member->text, name) &&
           (!ts_node_is_null(member->type) || member->place.scope->kind == SCOPE_ENUM) &&
           ts_node_is_null(tree_child(member->place.node, "explicit_interface_specifier"));
}

/* The nearest field or property of the name, or else all of its methods. */
static const HostSymbol *find_member(CsHost *host, CsScope *scope, const char *name,
                                     unsigned wanted) {
    const HostSymbol *first = NULL, **next = &first;
    CsScopes lineage = cs_lineage(scope);
    for (size_t i = 0; i < lineage.count; i++) {
        CsMembers members = lineage.items[i]->members;
        for (size_t j = 0; j < members.count; j++) {
            if (!is_named(members.items[j], name) || !can_use(host, members.items[j], wanted))
                continue;
            HostSymbol *symbol = symbol_of(host, members.items[j]);
            if (symbol->kind != SYMBOL_FUNCTION) return first ? first : symbol;
            *next = symbol;
            next = &symbol->overload;
        }
    }
    return first;
}

static void suggest_in(CsScope *scope, Suggestion *suggestion) {
    for (size_t i = 0; i < scope->nested.count; i++)
        suggest_consider(suggestion, scope->nested.items[i]->name);
    CsScopes lineage = cs_lineage(scope);
    for (size_t i = 0; i < lineage.count; i++)
        for (size_t j = 0; j < lineage.items[i]->members.count; j++)
            suggest_consider(suggestion, lineage.items[i]->members.items[j]->text);
}

static void suggest(Host *base, const HostFunction *from, const HostType *owner,
                    Suggestion *suggestion) {
    (void)from;
    if (owner && cs_type(owner)->scope) suggest_in(cs_type(owner)->scope, suggestion);
    const CsScope *scope = owner ? NULL : ((CsHost *)base)->function->member->place.scope;
    for (; scope; scope = scope->outer) suggest_in((CsScope *)scope, suggestion);
}

static bool is_mentioned(const CsProgram *program, const char *word) {
    for (size_t i = 0; i < program->files.count; i++) {
        const Source *source = program->files.items[i]->source;
        if (words_mention(source->text, source->length, word)) return true;
    }
    return false;
}

/* A name that is nearly one of the game's, and that the game itself never uses, is a slip. */
static bool may_be_outside(CsHost *host, const HostType *owner, const char *name) {
    Suggestion suggestion = {.typed = name};
    suggest(&host->host, NULL, owner, &suggestion);
    bool is_near = suggestion.best && suggestion.distance <= 1 + strlen(name) / 12;
    return !host->excuse && (!is_near || is_mentioned(host->program, name));
}

static const HostSymbol *type_symbol(Arena *arena, const char *name, CsScope *scope) {
    HostSymbol *symbol = new_symbol(arena, SYMBOL_CONSTANT, name,
                                    cs_type_statics(arena, name, scope), (CsSymbol){0});
    symbol->scope = "";
    return symbol;
}

static const HostSymbol *outside_symbol(Arena *arena, const char *name, bool may_be_type) {
    HostSymbol *symbol =
        new_symbol(arena, SYMBOL_VARIABLE, name, &host_dynamic, (CsSymbol){false, may_be_type});
    if (may_be_type) symbol->scope = "";
    return symbol;
}

static const HostSymbol *member(Host *base, const HostType *owner, const char *name) {
    CsHost *host = (CsHost *)base;
    Arena *arena = host->program->arena;
    const CsType *type = cs_type(owner);
    if (owner->is_counted && !strcmp(name, owner->kind == HOST_ARRAY ? "Length" : "Count"))
        return new_symbol(arena, SYMBOL_CONSTANT, name, cs_type_built_in(arena, "int"),
                          (CsSymbol){0});
    if (!type->scope) return owner->kind == HOST_STRING ? NULL : outside_symbol(arena, name, false);

    CsScope *nested = type->is_statics ? cs_nested(host->program, type->scope, name, 0) : NULL;
    if (nested || type->scope->is_open) return type_symbol(arena, name, nested);
    const HostSymbol *symbol =
        find_member(host, type->scope, name, type->is_statics ? WANT_STATIC : WANT_INSTANCE);
    if (!symbol && type->scope->has_outside_base && may_be_outside(host, owner, name))
        return outside_symbol(arena, name, false);
    return symbol;
}

static const HostSymbol *find_word(CsHost *host, const HostFunction *from, const char *word) {
    Arena *arena = host->program->arena;
    const CsPlace *place = &host->function->member->place;
    const HostSymbol *symbol = find_member(
        host, place->scope, word, WANT_STATIC | (from->self && !from->kind ? WANT_INSTANCE : 0));
    for (const CsScope *scope = place->scope->outer; !symbol && scope; scope = scope->outer)
        symbol = find_member(host, (CsScope *)scope, word, WANT_STATIC);
    if (symbol) return symbol;
    CsScope *scope = cs_find_word(place, word, 0);
    if (scope) return type_symbol(arena, word, scope);
    CsScopes used = cs_static_usings(place);
    for (size_t i = 0; !symbol && i < used.count; i++)
        symbol = find_member(host, used.items[i], word, WANT_STATIC);
    if (symbol || !may_be_outside(host, NULL, word)) return symbol;

    bool is_capital = isupper((unsigned char)*word);
    if (place->scope->has_outside_base) return outside_symbol(arena, word, is_capital);
    return is_capital ? type_symbol(arena, word, NULL) : NULL;
}

static const HostSymbol *find(Host *base, const HostFunction *from, const char *name) {
    Arena *arena = ((CsHost *)base)->program->arena;
    const char *last = strrchr(name, ':');
    if (!last) return find_word((CsHost *)base, from, name);
    const HostSymbol *owner = find(base, from, arena_copy(arena, name, (size_t)(last - 1 - name)));
    if (!owner || (owner->type->kind != HOST_DYNAMIC && !cs_type(owner->type)->is_statics))
        return NULL;
    /* It is the member, with its owner in front of each of its overloads. */
    const HostSymbol *first = member(base, owner->type, last + 1);
    for (const HostSymbol *symbol = first; symbol; symbol = symbol->overload)
        ((HostSymbol *)symbol)->name = arena_printf(arena, "%s.%s", owner->name, symbol->name);
    return first;
}

static const HostType *find_type(Host *base, const HostFunction *from, const char *name) {
    (void)from;
    const CsHost *host = (CsHost *)base;
    Arena *arena = host->program->arena;
    const HostType *type = cs_type_built_in(arena, name);
    if (type) return type;
    size_t length = strcspn(name, ":");
    const char *word = arena_copy(arena, name, length), *code = word;
    CsScope *scope = cs_find_word(&host->function->member->place, word, 0);
    while (name[length]) {
        name += length + strlen("::");
        length = strcspn(name, ":");
        word = arena_copy(arena, name, length);
        code = arena_printf(arena, "%s.%s", code, word);
        if (scope) scope = cs_nested(host->program, scope, word, 0);
    }
    if (scope) return scope->parts.count ? cs_type_of_scope(arena, scope) : NULL;
    return isupper((unsigned char)*word) && is_mentioned(host->program, word)
               ? cs_type_outside(arena, word, code)
               : NULL;
}

CsHost cs_host_new(CsProgram *program) {
    return (CsHost){{find, member, find_type, suggest}, .program = program};
}
