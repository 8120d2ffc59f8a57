#include "weaver/targets/pushed/changes.h"

#include <string.h>

#include "weaver/language/lower/hot.h"
#include "weaver/language/parse/lexer.h"

static bool same_text(const char *a, const char *b) { return a && b ? !strcmp(a, b) : a == b; }

static void check_variable(const AspectSet *built, const Variable *now, Diagnostics *diagnostics) {
    const Variable *was = aspects_variable(built, now->name.text);
    if (was && (was->is_var != now->is_var || was->param.live != now->param.live ||
                !param_same_shape(&was->param, &now->param)))
        diagnose_error(diagnostics, now->name.span,
                       "this needs a rebuild: '%s' was built with another type or shape, or "
                       "another choice of 'live'; or give this one a new name",
                       now->name.text);
}

static bool same_globs(Names a, Names b) {
    for (size_t i = 0; a.count == b.count && i < a.count; i++)
        if (strcmp(a.items[i].text, b.items[i].text) != 0) return false;
    return a.count == b.count;
}

/* The game's code reads such a parameter where it was woven to, whatever is pushed. */
static void check_from(const AspectSet *pushed, const Variable *was, Diagnostics *diagnostics) {
    const Variable *now = aspects_variable(pushed, was->name.text);
    if (!now || !now->from || !same_globs(was->from->globs, now->from->globs) ||
        !same_globs(was->aspect->globs, now->aspect->globs))
        diagnose_error(diagnostics, now ? now->name.span : (Span){0},
                       "this needs a rebuild: it changes where '%s' is woven into the game",
                       was->name.text);
}

static void check_patterns(const AspectSet *built, const AspectSet *pushed,
                           Diagnostics *diagnostics) {
    const Behaviour *was = built->behaviour, *now = pushed->behaviour;
    for (size_t i = 0; i < now->patterns.count; i++) {
        const Pattern *own = now->patterns.items[i];
        const Pattern *old = i < was->patterns.count ? was->patterns.items[i] : NULL;
        const char *why = NULL;
        if (!old || !same_text(old->aspect->name.text, own->aspect->name.text))
            why = "patterns cannot be added, removed, renamed or reordered";
        else if (!same_text(old->object.type.name, own->object.type.name))
            why = "the pattern was built for another kind of object";
        else if (hot_slots(pushed, own) > old->room || now->box_slots > was->box_slots)
            why = "its vars, timers or messages outgrow the room that the build left for them";
        if (!why) continue;
        diagnose_error(diagnostics, own->aspect->name.span, "this needs a rebuild: %s", why);
        return;
    }
    if (now->patterns.count < was->patterns.count)
        diagnose_error(diagnostics, (Span){0}, "this needs a rebuild: the pattern '%s' is removed",
                       was->patterns.items[now->patterns.count]->aspect->name.text);
}

static bool has_source(const AspectSet *set, const Source *source) {
    for (size_t i = 0; i < set->sources.count; i++)
        if (!strcmp(set->sources.items[i]->text, source->text)) return true;
    return false;
}

bool changes_allowed(const AspectSet *built, const AspectSet *pushed, Diagnostics *diagnostics) {
    size_t errors = diagnostics->errors;
    if (!same_text(built->game, pushed->game))
        diagnose_error(diagnostics, (Span){0}, "this needs a rebuild: the game's name is changed");
    for (size_t i = 0; i < pushed->sources.count; i++) {
        const Source *source = pushed->sources.items[i];
        if (source->kind == SOURCE_SPEC && !has_source(built, source))
            diagnose_error(diagnostics, span_at(source, 0, 0),
                           "this needs a rebuild: it is a spec");
    }
    for (size_t i = 0; i < pushed->params.count; i++)
        check_variable(built, pushed->params.items[i], diagnostics);
    for (size_t i = 0; i < pushed->vars.count; i++)
        check_variable(built, pushed->vars.items[i], diagnostics);
    for (size_t i = 0; i < built->params.count; i++)
        if (built->params.items[i]->from) check_from(pushed, built->params.items[i], diagnostics);
    check_patterns(built, pushed, diagnostics);
    return diagnostics->errors == errors;
}

/* A hash of all the text that decides what a piece of advice does, less spaces and comments. */
typedef struct {
    Arena *arena;
    const AspectSet *set;
    NameSet followed;
    uint64_t hash;
} Print;

static void add_span(Print *print, Span span);

static bool is_new(Print *print, const char *word) {
    size_t known = print->followed.all.count;
    return names_number(print->arena, &print->followed, word) == known;
}

/* A message's handlers run inside whatever sends it, and any pattern may have one. */
static void follow(Print *print, const char *word) {
    const Behaviour *behaviour = print->set->behaviour;
    const Action *action = pattern_action(print->set, word);
    if (action) add_span(print, action->span);
    for (size_t i = 0; !strcmp(word, "send") && i < behaviour->patterns.count; i++)
        add_span(print, behaviour->patterns.items[i]->aspect->span);
}

/* A declaration is not code, and its value reaches compiled advice too. */
static const Token *past_declaration(const Token *token) {
    bool declares = (!strcmp(token->text, "param") || !strcmp(token->text, "goal")) &&
                    token[1].kind == TOKEN_WORD;
    while (declares && token[1].kind != TOKEN_END && strcmp(token->text, ";") != 0) token++;
    return token;
}

static void add_span(Print *print, Span span) {
    Source part = {.text = span_text(print->arena, span), .length = span.length};
    for (const Token *token = lexer_run(print->arena, &part); token->kind != TOKEN_END; token++) {
        token = past_declaration(token);
        print->hash = hash_string(print->hash, span_text(print->arena, token->span));
        if (token->kind == TOKEN_WORD && is_new(print, token->text)) follow(print, token->text);
    }
}

static uint64_t fingerprint(const AspectSet *set, const Advice *advice) {
    Arena scratch = {0};
    Print print = {&scratch, set, .hash = hash_string(HASH_START, advice->aspect->name.text)};
    add_span(&print, advice->span);
    if (advice->pattern) add_span(&print, advice->aspect->span);
    /* Its clock hands on only the messages that something delays. */
    for (size_t i = 0; advice->pattern && i < set->behaviour->messages.count; i++) {
        const PatternMessage *message = set->behaviour->messages.items[i];
        if (pattern_handles(advice->pattern, message))
            print.hash =
                hash_bytes(print.hash + message->is_delayed, &message->kind, sizeof message->kind);
    }
    for (size_t i = 0; i < advice->aspect->globs.count; i++)
        print.hash = hash_string(print.hash, advice->aspect->globs.items[i].text);
    /* A new parameter may take a name that was the game's. */
    for (size_t i = 0; i < advice->game_names.count; i++)
        print.hash = hash_string(print.hash, advice->game_names.items[i]);
    arena_free(&scratch);
    return print.hash;
}

static bool is_edit_of(const Advice *now, const Advice *was) {
    return now->phase == was->phase && now->kind == was->kind && now->joins == was->joins &&
           !strcmp(now->aspect->name.text, was->aspect->name.text) &&
           !strcmp(now->names.items[0].text, was->names.items[0].text);
}

AdviceOrigin *changes_trace(Arena *arena, const AspectSet *built, const AspectSet *pushed) {
    AdviceOrigin *origins = arena_alloc(arena, pushed->advice.count, sizeof *origins);
    uint64_t *prints = arena_alloc(arena, built->advice.count, sizeof *prints);
    bool *taken = arena_alloc(arena, built->advice.count, sizeof *taken);
    for (size_t i = 0; i < built->advice.count; i++)
        prints[i] = fingerprint(built, built->advice.items[i]);
    for (int exactly = 1; exactly >= 0; exactly--) {
        for (size_t i = 0; i < pushed->advice.count; i++) {
            const Advice *now = pushed->advice.items[i];
            uint64_t print = exactly ? fingerprint(pushed, now) : 0;
            for (size_t j = 0; !origins[i].built && j < built->advice.count; j++) {
                const Advice *was = built->advice.items[j];
                if (taken[j] || !is_edit_of(now, was) || (exactly && print != prints[j])) continue;
                origins[i] = (AdviceOrigin){was, exactly};
                taken[j] = true;
            }
        }
    }
    return origins;
}
