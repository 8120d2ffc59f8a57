/* Walks a file's declarations to find its holders. No header is read, so a type is told from a name
 * by its place alone: the name is the last word before the bounds, the value or the end. */
#include "weaver/survey/numbers.h"

#include <stdlib.h>
#include <string.h>

#include "weaver/survey/definitions.h"
#include "weaver/survey/literals.h"

typedef struct {
    Lister lister;
    ScanDefinitions functions;
    size_t next_function;
    int depth;
} Walker;

typedef struct {
    const char *prefix;   /* Empty, or ends with "::". */
    const Holder *holder; /* A function or a record. NULL in a namespace. */
    int64_t place;        /* Of a record's next field. */
} Scope;

/* What the names of one declaration share. */
typedef struct {
    const CodeToken *first;
    const char *type;
    bool is_static, is_const, is_extern, is_typedef;
} Specifiers;

static void read_scope(Walker *walker, Scope scope, CodeTokens tokens);

static const char *qualify(Walker *walker, const Scope *scope, const CodeToken *first,
                           const CodeToken *last) {
    Arena *arena = walker->lister.arena;
    return arena_printf(arena, "%s%s", scope->prefix, tokens_text(arena, first, last + 1));
}

static Scope scope_of(Walker *walker, const Holder *holder) {
    return (Scope){arena_printf(walker->lister.arena, "%s::", holder->name), holder, 0};
}

static void mark_body(const Walker *walker, Holder *holder, const CodeToken *first,
                      const CodeToken *closer) {
    holder->start = (uint32_t)(first->start - walker->lister.text);
    holder->end = (uint32_t)(closer->start - walker->lister.text) + closer->length;
}

static void read_enumerators(Walker *walker, Scope scope, CodeTokens body) {
    Lister *lister = &walker->lister;
    int64_t place = 0;
    for (const CodeToken *at = body.first, *end; at < body.end; at = end + 1) {
        end = literals_value_end(at, body.end);
        bool has_value = tokens_is(at + 1, "="), is_plain = at + 1 == end;
        if (!is_plain || literals_in_doubt(lister, at - 1, at)) place = PLACE_UNKNOWN;
        if (at->kind != CODE_WORD || !(has_value || is_plain)) continue;
        Holder *holder =
            literals_add_holder(lister, HOLDER_ENUMERATOR, qualify(walker, &scope, at, at), at, at);
        size_t listed = lister->out->numbers.count;
        if (has_value) literals_add_value(lister, holder, (CodeTokens){at + 2, end});
        if (lister->out->numbers.count > listed && lister->out->numbers.items[listed].is_whole)
            place = lister->out->numbers.items[listed].value.i;
        holder->parent = scope.holder;
        holder->is_const = true;
        holder->place = place;
        place += place != PLACE_UNKNOWN && place != INT64_MAX;
    }
}

/* Reads `struct tag : Base { … }` from its keyword, and returns its last token. When no body
 * follows, that is the keyword. A type with no name is called after its variable, in brackets. */
static const CodeToken *read_type(Walker *walker, const Scope *scope, const CodeToken *keyword,
                                  const CodeToken *end, Specifiers *specifiers) {
    const CodeToken *brace = keyword + 1, *tag = NULL;
    bool has_base = false;
    for (; brace < end && !strchr("{=*&[;", brace->kind); brace = tokens_group_end(brace) + 1) {
        has_base |= tokens_is(brace, ":");
        if (!has_base && brace->kind == CODE_WORD && brace[1].kind != '(' &&
            !tokens_is_among(brace, " class struct final "))
            tag = brace;
    }
    if (brace >= end || brace->kind != '{') return keyword;
    const CodeToken *closer = tokens_group_end(brace), *after = closer + 1;
    if (after->kind == CODE_WORD && after[1].kind == '(') after = tokens_group_end(after + 1) + 1;
    if (after->kind != CODE_WORD) after = NULL;
    const CodeToken *name = specifiers->is_typedef && after ? after : tag;

    Arena *arena = walker->lister.arena;
    const CodeToken *stand_in = after ? after : keyword;
    specifiers->type = name ? tokens_text(arena, name, name + 1)
                            : arena_printf(arena, "(%.*s)", (int)stand_in->length, stand_in->start);
    bool is_enum = tokens_is(keyword, "enum");
    Holder *holder =
        literals_add_holder(&walker->lister, is_enum ? HOLDER_ENUM : HOLDER_RECORD,
                            arena_printf(arena, "%s%s", scope->prefix, specifiers->type),
                            specifiers->first, tag ? tag : keyword);
    holder->parent = scope->holder;
    if (tag && tag != name) holder->tag = qualify(walker, scope, tag, tag);
    mark_body(walker, holder, brace, closer);

    Scope inner = scope_of(walker, holder);
    if (is_enum && !name) inner.prefix = scope->prefix;
    if (has_base || tokens_is(keyword, "union")) inner.place = PLACE_UNKNOWN;
    (is_enum ? read_enumerators : read_scope)(walker, inner, (CodeTokens){brace + 1, closer});
    return closer;
}

static bool is_attribute(const CodeToken *token) {
    return tokens_is_among(token, " __attribute__ __declspec alignas _Alignas ");
}

/* Whether the word, which may be qualified, is the one that a declaration declares. */
static bool is_declared_name(const CodeToken *word) {
    while (tokens_is(word + 1, "::") && word[2].kind == CODE_WORD) word += 2;
    if (word[1].kind == '(') return word[2].kind != '*';
    return strchr("=[{,;:", word[1].kind) || is_attribute(word + 1);
}

/* Returns the first token of the first declarator. */
static const CodeToken *read_specifiers(Walker *walker, const Scope *scope, CodeTokens tokens,
                                        Specifiers *out) {
    Arena *arena = walker->lister.arena;
    const CodeToken *at = tokens.first;
    for (; at < tokens.end && strchr("a:[0", at->kind); at++) {
        const CodeToken *last = at;
        if (tokens_is_among(at, " struct class union enum ")) {
            at = read_type(walker, scope, at, tokens.end, out);
        } else if (tokens_is_among(at, " static const constexpr extern typedef inline volatile "
                                       "mutable register thread_local constinit ")) {
            out->is_static |= tokens_is(at, "static");
            out->is_const |= tokens_is_among(at, " const constexpr ");
            out->is_extern |= tokens_is(at, "extern");
            out->is_typedef |= tokens_is(at, "typedef");
        } else if (at->kind == CODE_WORD && *out->type && !is_attribute(at) &&
                   is_declared_name(at)) {
            break;
        } else if (at->kind == '[' || at->kind == CODE_LITERAL) {
            at = tokens_group_end(at);
        } else if (tokens_is(at, "template") || (at[1].kind == '(' && at[2].kind != '*')) {
            at = tokens_group_end(at + 1);
        } else {
            while (last + 1 < tokens.end &&
                   (last[1].kind == '<' || tokens_is(last + 1, "::") || tokens_is(last, "::")))
                last = tokens_group_end(last + 1);
            out->type = arena_printf(arena, "%s%s%s", out->type, *out->type ? " " : "",
                                     tokens_text(arena, at, last + 1));
            at = last;
        }
    }
    return at;
}

static bool is_arithmetic(const char *type) {
    const char *word = strrchr(type, ' ') ? strrchr(type, ' ') + 1 : type;
    if (strncmp(word, "std::", 5) == 0) word += 5;
    CodeToken token = {word, (unsigned)strlen(word), .kind = CODE_WORD};
    return tokens_is_among(&token, " char short int long unsigned float double auto size_t int8_t "
                                   "int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t ");
}

static HolderKind kind_in(const Scope *scope, const Specifiers *specifiers) {
    if (scope->holder && scope->holder->kind == HOLDER_FUNCTION) return HOLDER_LOCAL;
    if (scope->holder && !specifiers->is_static) return HOLDER_FIELD;
    return specifiers->is_const ? HOLDER_CONSTANT : HOLDER_GLOBAL;
}

/* Reads `*name[3] = value`, `(*name)(int)`, `name{value}` or the like. */
static void read_declarator(Walker *walker, Scope *scope, const Specifiers *specifiers,
                            CodeTokens tokens) {
    Lister *lister = &walker->lister;
    const CodeToken *first = tokens.first;
    while (first < tokens.end && (strchr("*&(", first->kind) || tokens_is(first, "const"))) first++;
    if (first == tokens.end || first->kind != CODE_WORD) return;
    const CodeToken *name = first;
    while (tokens_is(name + 1, "::") && name[2].kind == CODE_WORD) name += 2;
    const CodeToken *value = name + 1;
    HolderKind kind = kind_in(scope, specifiers);
    bool is_direct = value->kind == '(';
    if (is_direct && kind != HOLDER_LOCAL && !strchr("0-.", value[1].kind)) return;
    while (!is_direct && value < tokens.end && !strchr("={", value->kind))
        value = tokens_group_end(value) + 1;
    if (value > tokens.end) value = tokens.end;
    if (kind == HOLDER_LOCAL) literals_add(lister, scope->holder, (CodeTokens){name, value});
    bool is_elsewhere = specifiers->is_extern || (scope->holder && specifiers->is_static);
    if (tokens_is(name, "operator") ||
        (value == tokens.end && is_elsewhere && kind != HOLDER_LOCAL))
        return;

    Holder *holder = literals_add_holder(lister, kind, qualify(walker, scope, first, name),
                                         specifiers->first, name);
    holder->parent = scope->holder;
    holder->type =
        arena_printf(lister->arena, "%s%s", specifiers->type, first > tokens.first ? " *" : "");
    holder->is_static = specifiers->is_static;
    holder->is_const = specifiers->is_const;
    if (kind == HOLDER_FIELD) {
        holder->place = scope->place;
        scope->place += scope->place != PLACE_UNKNOWN;
    }
    CodeTokens rest = {value + (value < tokens.end && value->kind == '='), tokens.end};
    if (rest.first < rest.end && rest.first->kind == '{' && name[1].kind != '[' &&
        is_arithmetic(holder->type))
        literals_add_value(lister, holder, (CodeTokens){rest.first + 1, rest.end - 1});
    else
        literals_add_cells(lister, holder, rest);
}

static void add_alias(Walker *walker, const Scope *scope, const CodeToken *name, const char *type) {
    if (name->kind == CODE_WORD && !tokens_is(name, type))
        literals_add_holder(&walker->lister, HOLDER_ALIAS, qualify(walker, scope, name, name), name,
                            name)
            ->type = type;
}

static void read_declaration(Walker *walker, Scope *scope, CodeTokens tokens) {
    if (tokens_is(tokens.first, "using") && tokens.first + 3 < tokens.end &&
        tokens_is(tokens.first + 2, "="))
        add_alias(walker, scope, tokens.first + 1,
                  tokens_text(walker->lister.arena, tokens.first + 3, tokens.end));
    if (tokens_is_among(tokens.first, " using friend static_assert _Static_assert ")) return;
    Specifiers specifiers = {tokens.first, .type = ""};
    const CodeToken *at = read_specifiers(walker, scope, tokens, &specifiers);
    /* A macro, or a member with no name, takes an unknown number of a record's places. */
    if (at >= tokens.end && (tokens.end[-1].kind != '}' || *specifiers.type == '(') &&
        strcmp(specifiers.type, "(enum)") != 0)
        scope->place = PLACE_UNKNOWN;
    for (const CodeToken *end; at < tokens.end; at = end + 1) {
        end = literals_value_end(at, tokens.end);
        if (!specifiers.is_typedef)
            read_declarator(walker, scope, &specifiers, (CodeTokens){at, end});
        else if (at + 1 == end)
            add_alias(walker, scope, at, specifiers.type);
    }
}

/* The semicolon of the declaration that starts here in a function, or NULL if none does. */
static const CodeToken *local_declaration_end(const CodeToken *first, const CodeToken *end) {
    bool starts_statement = strchr(";{}", first[-1].kind) || tokens_is(first - 1, ":") ||
                            (first[-1].kind == '(' && tokens_is(first - 2, "for"));
    if (first->kind != CODE_WORD || !starts_statement ||
        tokens_is_among(first, " return else do goto case new delete throw co_return co_yield "
                               "co_await sizeof using "))
        return NULL;
    const CodeToken *at = first;
    int words = 0;
    for (; at < end && (strchr("a<", at->kind) || tokens_is_among(at, " * & :: ")); at++) {
        if (at->kind == '<' && tokens_group_end(at) == at) return NULL;
        words += at->kind == CODE_WORD && !tokens_is(at - 1, "::");
        at = tokens_group_end(at);
    }
    bool opens_type = at->kind == '{' && tokens_is_among(at - 1, " struct union enum ");
    if (!opens_type &&
        (words < 2 || at[-1].kind != CODE_WORD || !tokens_is_among(at, " = ; , [ { ( ")))
        return NULL;
    while ((at = literals_value_end(at, end))->kind == ',' && at < end) at++;
    return at < end && at->kind == ';' ? at : NULL;
}

static void read_function(Walker *walker, const ScanDefinition *function, const CodeToken *first) {
    Lister *lister = &walker->lister;
    Holder *holder =
        literals_add_holder(lister, HOLDER_FUNCTION, function->name, first, function->own_name);
    /* A constructor's initialisers count as a part of its body. */
    const CodeToken *brace = function->body.first - 1, *from = function->own_name;
    while (from < brace && !tokens_is(from, ":")) from = tokens_group_end(from) + 1;
    if (from > brace) from = brace;
    mark_body(walker, holder, from, function->body.end);

    Scope scope = scope_of(walker, holder);
    for (const CodeToken *at = function->body.first; at < function->body.end; at++) {
        const CodeToken *end = local_declaration_end(at, function->body.end);
        if (!end) continue;
        literals_add(lister, holder, (CodeTokens){from, at});
        read_declaration(walker, &scope, (CodeTokens){at, end});
        from = at = end;
    }
    literals_add(lister, holder, (CodeTokens){from, function->body.end});
}

static const ScanDefinition *function_named_at(Walker *walker, const CodeToken *token) {
    for (; walker->next_function < walker->functions.count; walker->next_function++) {
        const ScanDefinition *function = &walker->functions.items[walker->next_function];
        if (function->own_name >= token) return function->own_name == token ? function : NULL;
    }
    return NULL;
}

static void read_namespace(Walker *walker, Scope scope, const CodeToken *keyword,
                           const CodeToken *brace) {
    if (keyword && keyword + 1 < brace)
        scope.prefix = arena_printf(walker->lister.arena,
                                    "%s::", qualify(walker, &scope, keyword + 1, brace - 1));
    read_scope(walker, scope, (CodeTokens){brace + 1, tokens_closer(brace)});
}

/* Reads one declaration, function or namespace, and returns its last token. */
static const CodeToken *read_member(Walker *walker, Scope *scope, CodeTokens tokens) {
    const CodeToken *at = tokens.first, *namespace = NULL;
    bool is_value = false;
    for (; at < tokens.end && at->kind != ';'; at = tokens_group_end(at) + 1) {
        const ScanDefinition *function = function_named_at(walker, at);
        if (function) {
            read_function(walker, function, tokens.first);
            return function->body.end;
        }
        if (tokens_is(at, ":") && tokens_is_among(at - 1, " public protected private ")) return at;
        if (tokens_is(at, "namespace")) namespace = at;
        is_value |= tokens_is(at, "=");
        if (at->kind != '{' || is_value) continue;
        if (namespace || at[-1].kind == CODE_LITERAL) {
            read_namespace(walker, *scope, namespace, at);
            return tokens_closer(at);
        }
        /* The body of a function whose head a macro writes. */
        if (at[-1].kind == ')' && !is_attribute(tokens.first + 2) &&
            !tokens_is(tokens.first, "typedef"))
            return tokens_closer(at);
    }
    if (at > tokens.end) at = tokens.end;
    if (at > tokens.first) read_declaration(walker, scope, (CodeTokens){tokens.first, at});
    return at;
}

static void read_scope(Walker *walker, Scope scope, CodeTokens tokens) {
    if (walker->depth == LITERALS_MAX_NESTING) return;
    walker->depth++;
    for (; tokens.first < tokens.end; tokens.first++) {
        if (scope.holder && literals_in_doubt(&walker->lister, tokens.first - 1, tokens.first))
            scope.place = PLACE_UNKNOWN;
        if (tokens.first->kind != '}') tokens.first = read_member(walker, &scope, tokens);
    }
    walker->depth--;
}

static int by_name_offset(const void *left, const void *right) {
    const Holder *a = *(const Holder *const *)left, *b = *(const Holder *const *)right;
    return (a->name_offset > b->name_offset) - (a->name_offset < b->name_offset);
}

static int by_offset(const void *left, const void *right) {
    const GameNumber *a = left, *b = right;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

void survey_numbers(Arena *arena, const Source *source, bool is_cpp, FileNumbers *out) {
    CodeTokens tokens = tokens_read(arena, tokens_rules_of_c(is_cpp), source->text, source->length);
    Walker walker = {{arena, source->text, is_cpp ? LANGUAGE_CPP : LANGUAGE_C, .out = out},
                     .functions = definitions_in_c(arena, tokens)};
    literals_add_macros(&walker.lister, source->length);
    read_scope(&walker, (Scope){.prefix = ""}, tokens);
    LIST_SORT(out->holders, by_name_offset);
    LIST_SORT(out->numbers, by_offset);
}
