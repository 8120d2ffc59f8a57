/* Lays out an instance: a slot for each var, for what triggers must remember, and for each name
 * that has to last across a wait. */
#include <string.h>

#include "weaver/language/load/loader.h"

typedef struct {
    Loader *loader;
    Pattern *pattern;
    Handler *handler;
    Wait here; /* The path to the statement that is being visited, and the names in sight. */
} SlotWalk;

static size_t take_slots(Pattern *pattern, size_t count) {
    pattern->slot_count += count;
    return pattern->slot_count - count;
}

/* A name keeps its slot from the first wait that it is in sight of. */
static void add_wait(SlotWalk *walk, const Statement *statement) {
    Arena *arena = walk->loader->arena;
    Wait wait = {.statement = statement};
    if (walk->handler->waits.count == ASPECTS_MAX_ITEMS) {
        diagnose_error(walk->loader->diagnostics, statement->span,
                       "there are more than %d waits in this block", ASPECTS_MAX_ITEMS);
        return;
    }
    for (size_t i = 0; i < walk->here.path.count; i++)
        LIST_PUSH(arena, &wait.path, walk->here.path.items[i]);
    for (size_t i = 0; i < walk->here.kept.count; i++) {
        KeptName *kept = &walk->here.kept.items[i];
        if (!kept->slot && type_named(kept->type))
            kept->slot = take_slots(walk->pattern, pattern_width(kept->type) + kept->is_counter);
        LIST_PUSH(arena, &wait.kept, *kept);
    }
    LIST_PUSH(arena, &walk->handler->waits, wait);
}

static void keep(SlotWalk *walk, Name name, TypeName type, bool is_counter) {
    LIST_PUSH(walk->loader->arena, &walk->here.kept, (KeptName){name, type, is_counter, 0});
}

static void visit(SlotWalk *walk, const Statement *statement) {
    size_t depth = walk->here.path.count, outside = walk->here.kept.count;
    if (statement->kind == STATEMENT_WAIT) add_wait(walk, statement);
    if (statement->kind == STATEMENT_LOCAL) {
        keep(walk, statement->name, statement->type, false);
        return;
    }
    LIST_PUSH(walk->loader->arena, &walk->here.path, (Enclosure){statement, 0, outside});
    if (statement->kind == STATEMENT_FOR)
        keep(walk, statement->name, (TypeName){.name = "int"}, true);
    for (size_t i = 0; i < statement->statements.count; i++) {
        walk->here.path.items[depth].next = i + 1;
        visit(walk, statement->statements.items[i]);
    }
    if (statement->body) visit(walk, statement->body);
    walk->here.kept.count = outside;
    if (statement->otherwise) visit(walk, statement->otherwise);
    walk->here.kept.count = outside;
    walk->here.path.count = depth;
}

/* Arguments and a message's values can be kept when they can only have come from one place. */
static void keep_arguments(SlotWalk *walk, const Way *way) {
    const char *object = walk->pattern->object.name.text;
    for (size_t i = 0; way->events == 1 && i < way->terms.count; i++) {
        Signature signature = way->terms.items[i]->signature;
        for (size_t j = 0; j < signature.formals.count; j++) {
            Formal formal = signature.formals.items[j];
            if (formal.name.text && !(object && !strcmp(formal.name.text, object)))
                keep(walk, formal.name, formal.type, false);
        }
    }
}

static void lay_out_handler(Loader *loader, Pattern *pattern, Handler *handler) {
    for (size_t i = 0; i < handler->ways.count; i++) {
        const Way *way = &handler->ways.items[i];
        for (size_t j = 0; j < way->terms.count; j++) {
            Term *term = way->terms.items[j];
            if (term->kind == TERM_EVERY || (term->kind == TERM_AFTER && !way->events) ||
                (!term->value && way->events > 1))
                term->slot = take_slots(pattern, 1);
        }
    }
    SlotWalk walk = {.loader = loader, .pattern = pattern, .handler = handler};
    if (handler->ways.count == 1) keep_arguments(&walk, handler->ways.items);
    visit(&walk, handler->body);
    if (handler->waits.count) handler->slot = take_slots(pattern, 2);
}

void loader_lay_out(Loader *loader, Pattern *pattern) {
    pattern->slot_count = SLOT_OWN;
    for (size_t i = 0; pattern->object.name.text && i < loader->set->vars.count; i++) {
        Variable *var = loader->set->vars.items[i];
        TypeName type = {.name = value_type_name(var->param.type)};
        if (var->aspect != pattern->aspect) continue;
        if (var->param.axis_count)
            diagnose_error(
                loader->diagnostics, var->name.span,
                "a var that each instance has cannot be a table; declare it in an Aspect");
        else
            var->slot = take_slots(pattern, pattern_width(type));
    }
    for (size_t i = 0; i < pattern->handlers.count; i++)
        lay_out_handler(loader, pattern, pattern->handlers.items[i]);
    pattern->room = pattern->slot_count;
    if (pattern->slot_count > PATTERN_MAX_SLOTS)
        diagnose_error(loader->diagnostics, pattern->aspect->name.span,
                       "an instance of '%s' would take more than %zu KB",
                       pattern->aspect->name.text, PATTERN_MAX_SLOTS * sizeof(Value) / 1024);
}
