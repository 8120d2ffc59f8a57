/* A literal, and each use of a constant, becomes a read of its parameter.
 *
 * Any other number is *kept*: after its store (see store.h) the runtime is given a way to work the
 * value out again and a way to write it. So is whatever the game derives from a tuned number as it
 * loads. The agent's thread cannot enter Lua, so a statement that may use what is kept first has
 * the runtime look for new values. */
#include "weaver/targets/lua/tuning.h"

#include <string.h>

#include "weaver/language/model/numeral.h"
#include "weaver/language/model/words.h"
#include "weaver/targets/lua/code.h"
#include "weaver/targets/lua/store.h"
#include "weaver/targets/script/tuned.h"

typedef struct {
    const WeaveSource *given;
    const Source *source;
    LuaMentions mentions;
    TunedNumbers numbers;
    LIST(LuaStore) kept;
    SourceEdits *edits;
} TunedFile;

/* A variable or a cell whose value rests on a parameter. */
typedef struct {
    const char *key;
    const Variable *variable;
    const TunedNumber *constant; /* NULL when it is kept. */
    bool is_derived;
    enum { VARYING_VALUE, VARYING_FORMULA, VARYING_FUNCTION } kind; /* Those two rest on it. */
} Varying;

typedef struct {
    Arena *arena;
    Weave *weave;
    LIST(TunedFile) files;
    LIST(Varying) varying;
} LuaTuning;

/* With no agent, the game has its own number. */
static const char *read_of(Arena *arena, const TunedNumber *number) {
    const Variable *variable = number->variable;
    const char *cell =
        variable->param.axis_count ? arena_printf(arena, "[%zu]", number->origin->cell) : "";
    const char *spelling = number->origin->number.spelling;
    const char *read = arena_printf(arena, "gs_run.read(%zu)%s%s", variable->index,
                                    lua_key(arena, variable->param.name), cell);
    ValueType written;
    if (variable->param.type == VALUE_FLOAT &&
        numeral_read(spelling, LANGUAGE_LUA, &written, &(Value){0}) && written == VALUE_INT)
        read = arena_printf(arena, "gs_run.as_integer(%s)", read);
    return arena_printf(arena, "(gs_run and %s or %s)", read, spelling);
}

static void replace(LuaTuning *tuning, TunedFile *file, TSNode node, const char *text) {
    edits_add(tuning->arena, file->edits,
              (SourceEdit){ts_node_start_byte(node), ts_node_end_byte(node), .text = text});
}

static void wrap(LuaTuning *tuning, TunedFile *file, TSNode node, const char *before,
                 const char *after) {
    edits_wrap(tuning->arena, file->edits, ts_node_start_byte(node), ts_node_end_byte(node), before,
               after);
}

/* Whether the game assigns it at most once, as it loads. */
static bool is_steady(const LuaTuning *tuning, const LuaMention *subject) {
    if (strpbrk(subject->key, "*?") || (subject->local && subject->local->varies)) return false;
    if (subject->local && tree_is(subject->node, "identifier")) return true;
    size_t assignments = 0;
    for (size_t i = 0; i < tuning->files.count; i++) {
        const LuaMentions *mentions = &tuning->files.items[i].mentions;
        for (size_t j = 0; j < mentions->all.count; j++) {
            const LuaMention *other = &mentions->all.items[j];
            KeyMatch match =
                other->is_assigned ? lua_keys_match(other->key, subject->key) : KEYS_DIFFER;
            if (match != KEYS_DIFFER && other->is_in_function && !other->is_at_start) return false;
            assignments += match == KEYS_MAY_BE_SAME;
        }
    }
    return assignments <= 1;
}

static const TunedNumber *constant_at(const LuaTuning *tuning, const TunedFile *file,
                                      const LuaMention *mention) {
    for (size_t i = 0; i < tuning->varying.count; i++) {
        const Varying *varying = &tuning->varying.items[i];
        if (varying->constant && !strcmp(varying->key, mention->key) &&
            match_covers_use(varying->variable, file->given->path))
            return varying->constant;
    }
    return NULL;
}

/* In `local speed = speed * 2`, the second name cannot be reached after the statement. */
static bool is_hidden(Arena *arena, const TunedFile *file, const LuaMention *mention) {
    const char *text = tree_text(arena, file->source, mention->node);
    TreeNodes places = lua_places_of(arena, mention->statement);
    for (size_t i = 0; i < places.count; i++) {
        const char *place = tree_text(arena, file->source, places.items[i]);
        size_t length = strlen(place);
        if (!strncmp(text, place, length) && strchr(".[ ", text[length])) return true;
    }
    return false;
}

static bool is_arithmetic(const LuaTuning *tuning, const TunedFile *file, TSNode node) {
    return lua_is_operation(node) || tree_is(node, "arguments") ||
           lua_calls_math(tuning->arena, file->source, node);
}

static bool is_plain(const LuaTuning *tuning, const TunedFile *file, TSNode node) {
    const LuaMention *mention = lua_mention_of(&file->mentions, node);
    if (mention)
        return is_steady(tuning, mention) ||
               (tree_is(node, "identifier") && mention->local &&
                mention->local->offset >
                    ts_node_start_byte(tree_field(mention->function, "parameters")));
    if (!is_arithmetic(tuning, file, node)) return tree_is(node, "number");
    TreeNodes parts = tree_children(tuning->arena, node);
    for (size_t i = 0; i < parts.count; i++)
        if (!is_plain(tuning, file, parts.items[i])) return false;
    return true;
}

/* A formula only returns arithmetic on its parameters and on what is steady, so it can be called a
 * second time. */
static bool is_formula(const LuaTuning *tuning, const TunedFile *file, TSNode function) {
    TreeNodes body = tree_children(tuning->arena, tree_field(function, "body"));
    if (body.count != 1 || !tree_is(body.items[0], "return_statement")) return false;
    TreeNodes values = lua_values_of(tuning->arena, body.items[0]);
    return values.count == 1 && is_plain(tuning, file, values.items[0]);
}

static bool names_formula(const LuaTuning *tuning, const LuaMention *mention) {
    for (size_t i = 0; mention && i < tuning->varying.count; i++)
        if (tuning->varying.items[i].kind == VARYING_FORMULA &&
            !strcmp(tuning->varying.items[i].key, mention->key))
            return true;
    return false;
}

/* Prints a value on one line. False if it could give another result with the same parameters. */
static bool print_value(const LuaTuning *tuning, const TunedFile *file, TSNode node, Text *out) {
    Arena *arena = tuning->arena;
    const TunedNumber *number = tuned_number_at(file->numbers, node);
    const LuaMention *mention = lua_mention_of(&file->mentions, node);
    if (mention) number = constant_at(tuning, file, mention);
    bool calls_formula =
        tree_is(node, "function_call") &&
        names_formula(tuning, lua_mention_of(&file->mentions, tree_field(node, "name")));
    if (!number && (calls_formula || is_arithmetic(tuning, file, node))) {
        bool ok = true;
        for (uint32_t i = 0; ok && i < ts_node_child_count(node); i++)
            ok = tree_is(ts_node_child(node, i), "comment") ||
                 print_value(tuning, file, ts_node_child(node, i), out);
        return ok;
    }
    const char *text = number ? read_of(arena, number) : tree_text(arena, file->source, node);
    text_printf(out, " %s", text);
    if (number) return true;
    if (strpbrk(text, "\r\n")) return false;
    if (mention)
        return (names_formula(tuning, mention) || is_steady(tuning, mention)) &&
               !is_hidden(arena, file, mention);
    return !ts_node_is_named(node) || tree_is(node, "number") || tree_is(node, "string");
}

static void print_keep(LuaTuning *tuning, TunedFile *file, const LuaStore *store,
                       const char *value) {
    Arena *arena = tuning->arena;
    const LuaMention *place = store->place;
    const char *name = place ? tree_text(arena, file->source, place->node) : "gs_table";
    const char *call =
        store->index
            ? arena_printf(arena, "keep_cell(%s%s, %s,", name, store->path, store->index)
            : arena_printf(arena, "keep(%s, function(gs_value) %s = gs_value end,", name, name);
    wrap(tuning, file, store->statement, "",
         arena_printf(arena, " if gs_run then gs_run.%s function() return%s end) end ", call,
                      value));
    if (!store->index && tree_is(place->node, "identifier") && place->local &&
        !ts_node_is_null(place->local->attribute))
        replace(tuning, file, place->local->attribute, " ");
}

static void keep(LuaTuning *tuning, TunedFile *file, const LuaStore *store, Varying varying) {
    bool is_first = true;
    for (size_t i = 0; i < file->kept.count; i++) {
        if (ts_node_eq(file->kept.items[i].value, store->value)) return;
        is_first &= !ts_node_eq(file->kept.items[i].statement, store->statement);
    }
    if (is_first && !store->place) {
        replace(tuning, file, ts_node_child(store->statement, 0), "do local gs_table =");
        wrap(tuning, file, store->statement, "", " return gs_table end");
    }
    LIST_PUSH(tuning->arena, &file->kept, *store);
    varying.key = store->key;
    LIST_PUSH(tuning->arena, &tuning->varying, varying);
}

static bool find_store(LuaTuning *tuning, TunedFile *file, TSNode node, const Variable *variable,
                       LuaStore *store) {
    Text value = {0};
    const TunedNumber *number = tuned_number_at(file->numbers, node);
    bool found = lua_store_around(tuning->arena, file->source, &file->mentions, node,
                                  number ? &number->origin->number : NULL, store);
    bool ok = found && print_value(tuning, file, store->value, &value);
    text_free(&value);
    if (!ok)
        tuned_refuse(tuning->weave, variable, tree_span(file->source, node),
                     found ? "Lua works this out once, from what may not be the same a second time"
                           : "Lua uses it once, as the file loads");
    return ok;
}

static bool advice_names(const AspectSet *set, const char *name) {
    for (size_t i = 0; i < set->advice.count; i++)
        if (strings_have(&set->advice.items[i]->game_names, name)) return true;
    return false;
}

/* A global that never changes can be limited to some files only by being taken as a constant. */
static bool is_constant(const LuaTuning *tuning, const TunedNumber *number, const LuaStore *store) {
    const Variable *variable = number->variable;
    const Holder *holder = number->origin->number.holder;
    if (!number->origin->number.is_whole || store->index) return false;
    if (holder->kind == HOLDER_CONSTANT)
        return !advice_names(tuning->weave->aspects, words_last_part(holder->name));
    return (variable->from->globs.count || variable->aspect->globs.count) &&
           !store->place->is_in_function && tree_is(store->place->node, "identifier") &&
           is_steady(tuning, store->place);
}

/* After a literal, a parenthesis starts a statement. After a read, it would start a call. */
static bool precedes_parenthesis(const Source *source, TSNode node) {
    for (; !ts_node_is_null(node); node = ts_node_parent(node))
        for (TSNode next = node; !ts_node_is_null(next = ts_node_next_sibling(next));)
            if (!tree_is(next, "comment")) return source->text[ts_node_start_byte(next)] == '(';
    return false;
}

/* What a function gives may be stored as the game loads, so its calls are followed too. */
static void vary_function(LuaTuning *tuning, const TunedFile *file, TSNode node,
                          const Variable *variable) {
    while (!ts_node_is_null(node) && !tree_is(node, "function_declaration") &&
           !tree_is(node, "function_definition"))
        node = ts_node_parent(node);
    for (size_t i = 0; !ts_node_is_null(node) && i < file->mentions.functions.count; i++) {
        LuaDeclared function = file->mentions.functions.items[i];
        if (!ts_node_eq(function.node, node)) continue;
        for (size_t j = 0; j < tuning->varying.count; j++)
            if (!strcmp(tuning->varying.items[j].key, function.key)) return;
        Varying varying = {function.key, variable, .is_derived = true};
        varying.kind = is_formula(tuning, file, node) ? VARYING_FORMULA : VARYING_FUNCTION;
        LIST_PUSH(tuning->arena, &tuning->varying, varying);
    }
}

static void tune_number(LuaTuning *tuning, TunedFile *file, const TunedNumber *number) {
    const Variable *variable = number->variable;
    HolderKind kind = number->origin->number.holder->kind;
    if (kind == HOLDER_CONSTANT || kind == HOLDER_GLOBAL) {
        LuaStore store;
        if (!find_store(tuning, file, number->node, variable, &store)) return;
        if (is_constant(tuning, number, &store)) {
            LIST_PUSH(tuning->arena, &tuning->varying,
                      (Varying){store.key, variable, .constant = number});
            return;
        }
        keep(tuning, file, &store, (Varying){.variable = variable});
    } else if (match_covers_use(variable, file->given->path)) {
        vary_function(tuning, file, number->node, variable);
    } else {
        return;
    }
    const char *fence = precedes_parenthesis(file->source, number->node) ? ";" : "";
    replace(tuning, file, number->node,
            arena_printf(tuning->arena, "%s%s", read_of(tuning->arena, number), fence));
    tuned_note_use(tuning->weave, variable, tree_span(file->source, number->node));
}

/* Outside any function, a loop may be the game's main one, or may fill a table by its variable. */
static bool fills_table(Arena *arena, const TunedFile *file, const LuaMention *use) {
    if (!tree_is(use->loop, "for_statement")) return false;
    TreeNodes places = lua_places_of(arena, use->statement);
    for (size_t i = 0; i < places.count; i++) {
        const LuaMention *place = lua_mention_of(&file->mentions, places.items[i]);
        if (!place || !strpbrk(place->key, "*")) continue;
        Span values = tree_span(file->source, tree_child(use->statement, "expression_list"));
        if (!strstr(span_text(arena, values), tree_text(arena, file->source, place->node)))
            return true;
    }
    return !strncmp(file->source->text + ts_node_start_byte(use->statement), "table.insert",
                    strlen("table.insert"));
}

static bool outlasts_loading(Arena *arena, const TunedFile *file, const LuaMention *use) {
    static const char *const showing[] = {"print", "io::write", "assert", NULL};
    if (use->is_in_function) return false;
    if (!ts_node_is_null(use->loop)) return fills_table(arena, file, use);
    const char *callee = lua_name_of(arena, file->source, tree_field(use->statement, "name"));
    return !callee || !words_have(showing, callee);
}

/* What love.load assigns, and what a function gives as the game loads, is kept where it can be.
 * It is no error where it cannot, since the game may well do the same again at each new start. */
static void follow_loosely(LuaTuning *tuning, TunedFile *file, Varying varying,
                           const LuaMention *use) {
    Arena *arena = tuning->arena;
    if (!ts_node_is_null(use->loop) || !lua_places_of(arena, use->statement).count) return;
    if (varying.kind && !tree_is(ts_node_parent(use->node), "function_call")) return;
    LuaStore store;
    if (varying.kind != VARYING_FUNCTION &&
        lua_store_around(arena, file->source, &file->mentions, use->node, NULL, &store) &&
        print_value(tuning, file, store.value, arena_text(arena)))
        keep(tuning, file, &store, (Varying){.variable = varying.variable, .is_derived = true});
    else
        diagnose_warning(tuning->weave->diagnostics, tree_span(file->source, use->node),
                         "this rests on '%s' and runs as the game loads, so what it stores keeps "
                         "the value of that moment",
                         varying.variable->name.text);
}

static void follow_use(LuaTuning *tuning, TunedFile *file, Varying varying, const LuaMention *use) {
    Span span = tree_span(file->source, use->node);
    if (!varying.is_derived && !match_covers_use(varying.variable, file->given->path)) {
        if (!varying.constant) tuned_refuse_outside(tuning->weave, varying.variable, span);
        return;
    }
    if (varying.constant) {
        if (constant_at(tuning, file, use) != varying.constant) return;
        replace(tuning, file, use->node, read_of(tuning->arena, varying.constant));
        tuned_note_use(tuning->weave, varying.variable, span);
    }
    if (use->is_at_start || (varying.kind && !use->is_in_function)) {
        follow_loosely(tuning, file, varying, use);
        return;
    }
    vary_function(tuning, file, use->node, varying.variable);
    LuaStore store;
    if (outlasts_loading(tuning->arena, file, use) &&
        find_store(tuning, file, use->node, varying.variable, &store))
        keep(tuning, file, &store, (Varying){.variable = varying.variable, .is_derived = true});
}

static bool is_unpacked(Arena *arena, const TunedFile *file, const LuaMention *use) {
    TSNode arguments = ts_node_parent(use->node);
    if (!tree_is(arguments, "arguments")) return false;
    const char *callee =
        lua_name_of(arena, file->source, tree_field(ts_node_parent(arguments), "name"));
    return callee && !strcmp(words_last_part(callee), "unpack");
}

static void follow(LuaTuning *tuning, Varying varying) {
    for (size_t i = 0; i < tuning->files.count; i++) {
        TunedFile *file = &tuning->files.items[i];
        for (size_t j = 0; j < file->mentions.all.count; j++) {
            const LuaMention *use = &file->mentions.all.items[j];
            /* A loop's variable stands for each value in its table. */
            bool is_each = use->local && use->local->varies && use->local->table &&
                           tree_is(use->node, "identifier");
            const char *key =
                is_each && strchr(use->local->table, '*') ? use->local->table : use->key;
            KeyMatch match = use->is_assigned ? KEYS_DIFFER : lua_keys_match(key, varying.key);
            if (match == KEYS_MAY_BE_SAME || (match == KEY_IS_OF_OWNER && !varying.kind &&
                                              is_unpacked(tuning->arena, file, use)))
                follow_use(tuning, file, varying, use);
        }
    }
}

/* A field may be reached through any object, as `self.hull` reaches `Ship.hull`. */
static bool shares_field(const char *key, const char *kept) {
    const char *fields = strchr(key, '.'), *last = NULL;
    for (const char *at = kept; fields && (at = strchr(at, '.'));)
        if (!strchr("0123456789*", *++at)) last = at;
    size_t length = last ? strcspn(last, ".") : 0;
    for (; last && fields; fields = strchr(fields + 1, '.'))
        if (!strncmp(fields + 1, last, length) && strchr(".", fields[length + 1])) return true;
    return false;
}

static bool may_reach_kept(const LuaTuning *tuning, const LuaMention *mention) {
    bool is_loading = !mention->is_in_function && ts_node_is_null(mention->loop);
    if (is_loading && mention->is_assigned) return false;
    const char *table =
        tree_is(mention->node, "identifier") && mention->local ? mention->local->table : NULL;
    for (size_t i = 0; i < tuning->varying.count; i++) {
        const char *kept = tuning->varying.items[i].key;
        if (tuning->varying.items[i].constant || tuning->varying.items[i].kind) continue;
        if (lua_keys_match(mention->key, kept) != KEYS_DIFFER || shares_field(mention->key, kept) ||
            (table && lua_keys_match(table, kept) == KEY_IS_OF_OWNER))
            return true;
    }
    return false;
}

static void finish_file(LuaTuning *tuning, TunedFile *file) {
    for (size_t i = 0; i < file->kept.count; i++) {
        Text value = {0};
        print_value(tuning, file, file->kept.items[i].value, &value);
        print_keep(tuning, file, &file->kept.items[i], code_keep(tuning->arena, &value));
    }
    TSNode last = {0};
    for (size_t i = 0; i < file->mentions.all.count; i++) {
        const LuaMention *mention = &file->mentions.all.items[i];
        if (ts_node_eq(mention->statement, last) || !may_reach_kept(tuning, mention)) continue;
        last = mention->statement;
        wrap(tuning, file, last, " if gs_run then gs_run.follow() end ", "");
    }
}

SourceEdits *lua_tune(Weave *weave, const LuaFile *files) {
    Arena *arena = weave->arena;
    SourceEdits *edits = arena_alloc(arena, weave->sources.count, sizeof *edits);
    if (!aspects_have_origins(weave->aspects, LANGUAGE_LUA)) return edits;
    LuaTuning tuning = {arena, .weave = weave};
    for (size_t i = 0; i < weave->sources.count; i++) {
        const WeaveSource *given = &weave->sources.items[i];
        if (ts_node_is_null(files[i].root)) continue;
        LIST_PUSH(arena, &tuning.files,
                  (TunedFile){given, &given->source, lua_mentions_find(arena, &files[i]),
                              tuned_numbers_in(weave, given, files[i].root), .edits = &edits[i]});
    }
    for (size_t i = 0; i < tuning.files.count; i++) {
        TunedFile *file = &tuning.files.items[i];
        for (size_t j = 0; j < file->numbers.count; j++)
            tune_number(&tuning, file, &file->numbers.items[j]);
    }
    for (size_t i = 0; i < tuning.varying.count; i++) follow(&tuning, tuning.varying.items[i]);
    for (size_t i = 0; i < tuning.files.count; i++) finish_file(&tuning, &tuning.files.items[i]);
    return edits;
}
