#include "weaver/scan/appraisal.h"

#include <math.h>
#include <string.h>

#include "base/names.h"
#include "base/text.h"
#include "weaver/language/model/words.h"

/* What one step of a word's weight is worth, by where the word stands. */
#define NAME_EVENT 2.0
#define NAME_QUANTITY 1.5
#define NAME_THING 0.75
#define OWNER_WORD 0.75
#define PARAMETER_QUANTITY 1.5
#define PARAMETER_AMOUNT 1.0
#define PARAMETER_THING 0.25
#define FIELD_ADJUSTED 1.0 /* health -= x */
#define FIELD_SET 0.4      /* health = x */

/* A long function changes many things, and is no likelier for that. */
#define MOST_FROM_FIELDS 5.0

typedef struct {
    Arena *arena;
    double votes[CATEGORY_COUNT];
} Appraisal;

static void vote(Appraisal *appraisal, Meaning meaning, double share) {
    for (int i = CATEGORY_NONE + 1; i < CATEGORY_COUNT; i++)
        appraisal->votes[i] += share * meaning.categories[i];
}

static Meaning meaning_of(const char *name) { return vocabulary_read(name, strlen(name)); }

static double weigh_name(Appraisal *appraisal, Meaning own, Meaning owner) {
    vote(appraisal, own, 3);
    vote(appraisal, owner, 0.5);
    const int *word = own.weights, *scope = owner.weights;
    double in_scope = fmax(scope[SENSE_THING], fmax(scope[SENSE_EVENT], scope[SENSE_QUANTITY]));
    bool has_object = word[SENSE_QUANTITY] || word[SENSE_THING] || word[SENSE_EVENT] || in_scope;
    return NAME_EVENT * word[SENSE_EVENT] + NAME_QUANTITY * word[SENSE_QUANTITY] +
           NAME_THING * word[SENSE_THING] + OWNER_WORD * in_scope +
           (has_object ? 1.5 * word[SENSE_CHANGE] : 0);
}

/* Scaling a number that picks from a table could crash the game. */
static bool is_index(const char *name, CodeTokens body) {
    for (const CodeToken *token = body.first; token < body.end; token++)
        if ((token[-1].kind == '[' || (token[-1].kind == '(' && tokens_is(token - 2, "switch"))) &&
            tokens_is(token, name))
            return true;
    return false;
}

/* An argument that advice can scale is the easiest kind of join point. */
static double weigh_parameters(Appraisal *appraisal, const ScanDefinition *definition,
                               ScanFunction *out) {
    double number = 0, thing = 0;
    for (size_t i = 0; i < definition->parameters.count; i++) {
        const ScanParameter *parameter = &definition->parameters.items[i];
        Meaning meaning = meaning_of(parameter->name);
        thing = fmax(thing, fmax(meaning.weights[SENSE_THING],
                                 meaning_of(parameter->type).weights[SENSE_THING]));
        if (parameter->kind == HOST_OPAQUE) continue;
        double worth = fmax(PARAMETER_QUANTITY * meaning.weights[SENSE_QUANTITY],
                            PARAMETER_AMOUNT * meaning.weights[SENSE_AMOUNT]);
        vote(appraisal, meaning, 1);
        if (worth <= number || meaning.weights[SENSE_LABEL] ||
            is_index(parameter->name, definition->body))
            continue;
        number = worth;
        if (worth < 2) continue;
        out->knob = parameter->name;
        out->facts.knob_position = (uint32_t)i + 1;
        out->facts.knob_kind = parameter->kind;
    }
    return number + PARAMETER_THING * thing;
}

/* The last word of the place that ends just before this token, or NULL. */
static const CodeToken *place_before(const CodeToken *token, const CodeToken *first) {
    token--;
    for (int depth = 0; token > first && (depth || token->kind == ']'); token--)
        depth += (token->kind == ']') - (token->kind == '[');
    bool is_declared = token->kind == CODE_WORD && token[-1].kind == CODE_WORD &&
                       token[-1].line == token->line &&
                       !tokens_is_among(token - 1, " else do then end return ");
    return token->kind == CODE_WORD && !is_declared ? token : NULL;
}

static const CodeToken *place_after(const CodeToken *token) {
    if ((++token)->kind != CODE_WORD) return NULL;
    while (tokens_is_among(token + 1, " . -> ") && token[2].kind == CODE_WORD) token += 2;
    return token;
}

/* As in `self.health = self.health - x`. */
static bool is_read_again(const CodeToken *place, const CodeToken *equals) {
    for (const CodeToken *at = equals + 1;
         at->kind != CODE_END && !strchr(";=", at->kind) && at->line == equals->line; at++)
        if (at->length == place->length && memcmp(at->start, place->start, at->length) == 0)
            return true;
    return false;
}

static double weigh_changes(Appraisal *appraisal, CodeTokens body, ScanFunction *out) {
    Arena *arena = appraisal->arena;
    NameSet fields = {0};
    LIST(double) worth = {0};
    double total = 0;
    for (const CodeToken *token = body.first; token < body.end; token++) {
        if (!strchr("=+-*/", token->kind) || !tokens_is_among(token, " = += -= *= /= ++ -- "))
            continue;
        bool steps = token->length == 2 && token->start[1] == token->kind;
        const CodeToken *place = place_before(token, body.first);
        if (!place && steps) place = place_after(token);
        Meaning meaning = place ? vocabulary_read(place->start, place->length) : (Meaning){0};
        if (!meaning.weights[SENSE_QUANTITY] || meaning.weights[SENSE_MACHINERY]) continue;

        bool adjusts = token->kind != '=' || is_read_again(place, token);
        double own = meaning.weights[SENSE_QUANTITY] * (adjusts ? FIELD_ADJUSTED : FIELD_SET);
        size_t field = names_number(arena, &fields, tokens_text(arena, place, place + 1));
        while (field >= worth.count) LIST_PUSH(arena, &worth, 0);
        if (own <= worth.items[field]) continue;
        vote(appraisal, meaning, adjusts ? FIELD_ADJUSTED : FIELD_SET);
        total += own - worth.items[field];
        worth.items[field] = own;
    }
    for (size_t i = 0; i < fields.all.count && i < 4; i++)
        out->changes =
            arena_printf(arena, "%s%s%s", out->changes, i ? ", " : "", fields.all.items[i]);
    return fmin(total, MOST_FROM_FIELDS);
}

static const char *list_calls(Arena *arena, CodeTokens body) {
    NameSet seen = {0};
    Text *calls = arena_text(arena);
    for (const CodeToken *token = body.first; token < body.end; token++) {
        if (token->kind != CODE_WORD || token[1].kind != '(' ||
            tokens_is_among(token, " if while for switch return sizeof function catch "))
            continue;
        /* Lua's `a:f()` has no spaces, and `case A: f()` has one. */
        bool is_member = tokens_is_among(token - 1, " . -> :: ") ||
                         (token[-1].kind == ':' && token[-1].start + 1 == token->start);
        const char *owner = !is_member                    ? ""
                            : token[-2].kind == CODE_WORD ? tokens_text(arena, token - 2, token - 1)
                                                          : "?";
        const char *call = arena_printf(arena, "%s.%.*s ", owner, (int)token->length, token->start);
        size_t known = seen.all.count;
        if (names_number(arena, &seen, call) == known) text_add(calls, call);
    }
    return text_string(calls);
}

double appraise_setting(const char *name, size_t length) {
    static const double shares[] = {1, 1, 0.7, 0.3};
    return shares[vocabulary_read(name, length).weights[SENSE_MACHINERY]];
}

ScanFunction appraise(Arena *arena, const ScanDefinition *definition) {
    static const double machinery_shares[] = {1, 1, 0.4, 0.15};
    Appraisal appraisal = {.arena = arena};
    ScanFunction function = {.facts.line = definition->line,
                             .name = definition->name,
                             .signature = definition->signature,
                             .knob = "",
                             .changes = "",
                             .calls = list_calls(arena, definition->body)};
    const char *own_name = words_last_part(definition->name);
    size_t scope = (size_t)(own_name - definition->name);
    Meaning own = meaning_of(own_name);

    double merit = weigh_name(&appraisal, own, vocabulary_read(definition->name, scope));
    merit += weigh_parameters(&appraisal, definition, &function);
    merit += weigh_changes(&appraisal, definition->body, &function);
    merit *= machinery_shares[own.weights[SENSE_MACHINERY]];
    merit *= appraise_setting(definition->name, scope);
    function.facts.merit = (float)(own.weights[SENSE_QUERY] ? merit / 2 : merit);
    for (Category category = CATEGORY_NONE; category < CATEGORY_COUNT; category++)
        if (appraisal.votes[category] > appraisal.votes[function.facts.category])
            function.facts.category = category;
    return function;
}
