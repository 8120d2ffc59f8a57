/* Offers the literals inside a function. Each is judged by what it is assigned to, compared with or
 * passed as, and is picked out by a pattern of the tokens around it. */
#include <math.h>
#include <string.h>

#include "weaver/language/model/words.h"
#include "weaver/scan/offers.h"

/* How many tokens a pattern has on each side: to read well, and at most. */
enum { READABLE_REACH = 16, WIDEST_REACH = 24, LONGEST_PATTERN = 120 };

typedef struct {
    Offering *offering;
    const LedgerFile *file;
    const Holder *holder;
    ScanFunction *function;
    CodeTokens body;
    const GameNumber **numbers; /* For each token of the body, the number that it is, or NULL. */
} Body;

static const GameNumber **number_at(const Body *body, const CodeToken *token) {
    return &body->numbers[token - body->body.first];
}

static TokenUse use_at(const Body *body, const CodeToken *token) {
    return body->file->code.uses[token - body->file->code.tokens.first];
}

/* Whether a statement, or one of a condition's parts, starts after this token. */
static bool is_boundary(const Body *body, const CodeToken *token) {
    bool ends_line = body->file->file.language == LANGUAGE_LUA && token->line != token[1].line;
    return token < body->body.first || token >= body->body.end || ends_line ||
           tokens_is_among(token,
                           " ; { } && || and or if elseif else then do end while for local ");
}

/* The opening bracket of the group that ends here, or else the token itself. */
static const CodeToken *group_start(const Body *body, const CodeToken *token) {
    for (int depth = 0; token > body->body.first; token--) {
        depth +=
            (token->kind == ')' || token->kind == ']') - (token->kind == '(' || token->kind == '[');
        if (depth <= 0) break;
    }
    return token;
}

static bool is_random(const CodeToken *word) {
    return vocabulary_read(word->start, word->length).weights[SENSE_DICE];
}

/* The last word of the operand that ends before `mark`: "ammo" of `player->ammo[kind]`. */
static const char *word_before(const Body *body, const CodeToken *mark) {
    const CodeToken *token = mark - 1;
    while (token > body->body.first && strchr(")]", token->kind))
        token = group_start(body, token) - 1;
    if (token->kind != CODE_WORD) return NULL;
    if (token[1].kind == '(' && is_random(token)) return "chance";
    return tokens_text(body->offering->scan->arena, token, token + 1);
}

/* The name of the amount that a function of the game's takes at this position, or NULL. */
static const char *amount_taken(const Body *body, const CodeToken *callee, unsigned position) {
    for (size_t i = 0; i < body->function->callees.count; i++) {
        const ScanFunction *function = body->function->callees.items[i];
        if (!tokens_is(callee, words_last_part(function->name))) continue;
        if (function->facts.knob_position == position) return function->knob;
    }
    return NULL;
}

/* Walks left from a literal, and out of its brackets, to what it is for. */
static const char *subject_of(const Body *body, const CodeToken *literal, OfferKind *kind) {
    unsigned position = 1;
    bool is_rolled = false;
    for (const CodeToken *token = literal - 1; !is_boundary(body, token); token--) {
        if (position == 1 && tokens_is_among(token, " = += -= *= /= "))
            return word_before(body, token);
        if (tokens_is(token, "return")) return words_last_part(body->holder->name);
        if (position == 1 && tokens_is_among(token, " < > <= >= ")) {
            *kind = OFFER_COMPARED;
            return word_before(body, token);
        }
        position += token->kind == ',';
        if (token->kind == '(' && token[-1].kind == CODE_WORD && !is_boundary(body, token - 1) &&
            !tokens_is(token - 1, "return")) {
            const char *amount = amount_taken(body, token - 1, position);
            is_rolled |= is_random(token - 1);
            if (amount || !(is_random(token - 1) || tokens_is_among(token - 1, " min max floor ")))
                return amount;
        }
        if (token->kind == '(') position = 1;
        if (strchr(")]", token->kind)) token = group_start(body, token);
    }
    *kind = OFFER_COMPARED;
    return is_rolled ? "chance" : NULL;
}

static bool is_trivial(const GameNumber *number) {
    double value = value_as_double(number->type, number->value);
    return value == 0 || (fabs(value) == 1 && number->type == VALUE_INT);
}

/* Whether it is the 3 of `5 * (roll() % 3 + 1)`, where the 5 is the better number to tune. */
static bool is_scaled_die(const Body *body, const CodeToken *literal) {
    if (!tokens_is(literal - 1, "%")) return false;
    for (int side = -1; side <= 1; side += 2)
        for (const CodeToken *token = literal; !is_boundary(body, token); token += side)
            if (tokens_is(token, "*")) return true;
    return false;
}

/* Whether it is either 100 of `if (x > 100) x = 100`. One would be no use without the other. */
static bool is_clamp(const Body *body, const CodeToken *literal) {
    int side = tokens_is(literal - 1, "=") ? -1 : 1;
    const CodeToken *other = literal + side;
    for (; other >= body->body.first && other < body->body.end && other->kind != CODE_LITERAL;
         other += side)
        if (tokens_is_among(other, " ; } end ")) return false;
    const CodeToken *tested = side < 0 ? other : literal, *assigned = side < 0 ? literal : other;
    return other->length == literal->length &&
           memcmp(other->start, literal->start, other->length) == 0 &&
           tokens_is_among(tested - 1, " < > <= >= ") && tokens_is(assigned - 1, "=");
}

/* A pattern is written in quotes, so it holds no string. */
static bool may_be_in_pattern(const Body *body, const CodeToken *token) {
    if (token < body->body.first || token >= body->body.end) return false;
    for (unsigned i = 0; i < token->length; i++)
        if (strchr("$\\#\"'", token->start[i]) || token->start[i] & 0x80) return false;
    return true;
}

/* Whether the tokens around `other` are those of the window around `literal`. */
static bool is_match(const Body *body, CodeTokens window, const CodeToken *literal,
                     const CodeToken *other) {
    if (other - body->body.first < literal - window.first ||
        body->body.end - other < window.end - literal)
        return false;
    for (const CodeToken *token = window.first; token < window.end; token++) {
        const CodeToken *twin = other + (token - literal);
        /* A sign may belong to the other number. */
        if (token < literal && other[-1].kind == '-' && literal[-1].kind != '-') twin--;
        if (token != literal && (twin->length != token->length ||
                                 memcmp(twin->start, token->start, token->length) != 0))
            return false;
    }
    return true;
}

/* Whether every other match is a later literal that is as fit to tune, and spelled the same. */
static bool is_unambiguous(const Body *body, CodeTokens window, const CodeToken *literal) {
    for (const CodeToken *other = body->body.first; other < body->body.end; other++) {
        if (other == literal || other->kind != CODE_LITERAL ||
            !is_match(body, window, literal, other))
            continue;
        const GameNumber *twin = *number_at(body, other);
        if (other < literal || !twin || use_at(body, other).roles ||
            strcmp(twin->spelling, (*number_at(body, literal))->spelling) != 0)
            return false;
    }
    return true;
}

static bool ends_expression(const Body *body, const CodeToken *token) {
    return is_boundary(body, token) && (body->file->file.language != LANGUAGE_LUA ||
                                        token->line == token[1].line || token->kind == CODE_WORD);
}

/* Starts from the literal's own statement, and takes in more until that picks it out. */
static bool find_window(const Body *body, const CodeToken *literal, CodeTokens *out) {
    CodeTokens window = {literal, literal + 1};
    while (literal - window.first < READABLE_REACH && may_be_in_pattern(body, window.first - 1) &&
           !is_boundary(body, window.first - 1) && window.first[-1].line == literal->line)
        window.first--;
    while (window.end - literal < READABLE_REACH && may_be_in_pattern(body, window.end) &&
           !ends_expression(body, window.end) && window.end->line == literal->line)
        window.end++;
    while (!is_unambiguous(body, window, literal)) {
        if (literal - window.first < WIDEST_REACH && may_be_in_pattern(body, window.first - 1))
            window.first--;
        else if (window.end - literal < WIDEST_REACH && may_be_in_pattern(body, window.end))
            window.end++;
        else
            return false;
    }
    *out = window;
    return true;
}

static const char *with_gap(Arena *arena, CodeTokens window, const CodeToken *literal,
                            const char *filling) {
    bool before = window.first < literal && literal[-1].start + literal[-1].length < literal->start;
    bool after = window.end > literal + 1 && literal->start + literal->length < literal[1].start;
    return arena_printf(arena, "%s%s%s%s%s", tokens_text(arena, window.first, literal),
                        before ? " " : "", filling, after ? " " : "",
                        tokens_text(arena, literal + 1, window.end));
}

static void add_literal(Body *body, HolderAddress address, const CodeToken *literal) {
    Arena *arena = body->offering->scan->arena;
    const GameNumber *number = *number_at(body, literal);
    TokenUse use = use_at(body, literal);
    /* A local's whole value, and its cells, are offered by its name. */
    if (is_trivial(number) || number->is_whole || number->steps.count || use.roles ||
        is_clamp(body, literal) || use.function != body->holder || use.constant ||
        number->length != literal->length)
        return;
    Offer offer = {OFFER_ASSIGNED, body->file, number->line, .owner = body->holder->name,
                   .comment = number->comment};
    offer.subject = subject_of(body, literal, &offer.kind);
    if (is_scaled_die(body, literal)) offer.kind = OFFER_COMPARED;
    CodeTokens window;
    if (!offer.subject || !offer_take_value(&offer, number) || !find_window(body, literal, &window))
        return;
    const char *pattern = with_gap(arena, window, literal, "$");
    if (strlen(pattern) > LONGEST_PATTERN) return;
    offer.from = arena_printf(arena, "%s \"%s\"%s", address.name, pattern, address.limit);
    offer.shown = with_gap(arena, window, literal, number->spelling);
    LIST_PUSH(arena, &offer.readers, body->function);
    offers_add(body->offering, offer);
    /* The later matches now belong to this offer. */
    for (const CodeToken *other = literal + 1; other < body->body.end; other++)
        if (other->kind == CODE_LITERAL && is_match(body, window, literal, other))
            *number_at(body, other) = NULL;
}

void offers_add_literals(Offering *offering, const LedgerFile *file, const Holder *function) {
    const char *text = file->source.text;
    Body body = {offering, file, function, offers_function(offering, file, function),
                 .body = {tokens_from(file->code.tokens, text + function->start),
                          tokens_from(file->code.tokens, text + function->end)}};
    HolderAddress address = offers_address(offering, file, function);
    if (!body.function || !address.name) return;
    body.numbers = arena_alloc(offering->scan->arena, (size_t)(body.body.end - body.body.first) + 1,
                               sizeof *body.numbers);
    for (size_t i = 0; i < file->numbers.numbers.count; i++) {
        const GameNumber *number = &file->numbers.numbers.items[i];
        if (number->offset < function->start || number->offset >= function->end) continue;
        const CodeToken *token = tokens_from(body.body, text + number->offset);
        if (token->start == text + number->offset) *number_at(&body, token) = number;
    }
    for (const CodeToken *token = body.body.first; token < body.body.end; token++)
        if (*number_at(&body, token)) add_literal(&body, address, token);
}
