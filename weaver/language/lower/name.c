/* What a name means: a local or argument, then a parameter, var or choice, then a built-in, and
 * last something of the game's. */
#include <string.h>

#include "weaver/language/lower/pattern_machine.h"

/* Shorter names are too often near each other by chance to be called slips. */
enum { SHORTEST_SLIP = 4 };

static const NamedLocal *find_local(const Lowering *lowering, const char *name) {
    for (size_t i = lowering->scope.count; i-- > lowering->frame.first_binding;)
        if (!strcmp(lowering->scope.items[i].local->name, name)) return &lowering->scope.items[i];
    return NULL;
}

bool lower_find_formal(const Lowering *lowering, size_t position, size_t *index) {
    const Formal *formal = &lowering->advice->signature.formals.items[position];
    for (*index = 0; *index < lowering->function->parameters.count; ++*index)
        if (lowering->out->match.arguments[*index].formal == formal) return true;
    return false;
}

static bool find_argument(const Lowering *lowering, const char *name, size_t *index) {
    const Term *term = lowering->frame.term;
    for (size_t i = 0; term && i < term->signature.formals.count; i++) {
        const char *given = term->signature.formals.items[i].name.text;
        if (given && !strcmp(given, name)) return lower_find_formal(lowering, i, index);
    }
    if (lowering->frame.is_apart && !(term && term->signature.open)) return false;
    for (*index = 0; *index < lowering->function->parameters.count; ++*index)
        if (!strcmp(lowering->out->match.arguments[*index].name, name)) return true;
    return false;
}

static const Variable *variable_at(const AspectSet *set, size_t index) {
    return index < set->params.count ? set->params.items[index]
                                     : set->vars.items[index - set->params.count];
}

static bool find_choice(Lowering *lowering, Name name, Operand *out) {
    const AspectSet *set = lowering->set;
    for (size_t i = 0; i < set->params.count + set->vars.count; i++) {
        const Variable *variable = variable_at(set, i);
        for (size_t j = 0; j < variable->choices.count; j++) {
            if (strcmp(variable->choices.items[j].text, name.text) != 0) continue;
            *out = operand_of(emit_int(lowering, (int64_t)j), name.span);
            out->choices = variable;
            out->choice = name.text;
            return true;
        }
    }
    return false;
}

bool lower_is_builtin(Lowering *lowering, const Expression *expression, const char *name) {
    size_t index;
    return expression->kind == EXPRESSION_NAME && !strcmp(expression->name.text, name) &&
           !lowering->in_bind && !find_local(lowering, name) &&
           !find_argument(lowering, name, &index) && !aspects_variable(lowering->set, name);
}

Operand lower_local(Lowering *lowering, const NamedLocal *binding, Span span) {
    if (binding->is_lost)
        return operand_fail(lowering, span,
                            "'%s' is the game's, and may be gone after a wait; look it up again",
                            binding->local->name);
    Node *node = emit_node(lowering, OP_LOCAL, binding->local->type, NULL, NULL);
    node->local = binding->local;
    node->host = binding->local->host;
    node->is_unsigned = binding->local->is_unsigned;
    return (Operand){node, span, .fixed = binding->is_counter ? "it counts the loop" : NULL};
}

static void note_param(Lowering *lowering, const Variable *variable) {
    Lowered *out = lowering->out;
    out->reads_params = true;
    for (size_t i = 0; i < out->params.count; i++)
        if (out->params.items[i] == variable) return;
    LIST_PUSH(lowering->arena, &out->params, variable);
}

const Node *lower_var_place(Lowering *lowering, const Variable *variable) {
    Type type = type_of_value(variable->param.type);
    if (variable->slot) return machine_slot(lowering, variable->slot, type);
    Node *node = emit_node(lowering, variable->is_var ? OP_VAR : OP_PARAM, type, NULL, NULL);
    node->variable = variable;
    return node;
}

/* A pattern's vars are in sight only where there is one of its instances. */
static bool is_in_sight(const Lowering *lowering, const Variable *variable) {
    const Pattern *pattern = lowering->frame.pattern;
    return !variable->slot || (pattern && pattern->aspect == variable->aspect);
}

static Operand lower_variable(Lowering *lowering, const Variable *variable, Span span) {
    if (!variable->param.json) return operand_unknown(lowering, span);
    if (!is_in_sight(lowering, variable))
        return operand_fail(lowering, span,
                            "each instance of '%s' has its own '%s', and there is none here",
                            variable->aspect->name.text, variable->name.text);
    const Node *node = lower_var_place(lowering, variable);
    Operand operand = {node, span, .choices = variable->choices.count ? variable : NULL};
    operand.table = variable->param.axis_count ? variable : NULL;
    if (lowering->dry_run) table_note_rows(lowering, &variable->param);
    if (variable->is_var) return operand;
    note_param(lowering, variable);
    operand.fixed = "advice only reads a parameter; keep what changes in a var";
    operand.lasting = node->type == TYPE_STRING;
    return operand;
}

Operand lower_symbol(Lowering *lowering, Op op, const HostSymbol *symbol, const Node *owner,
                     Span span) {
    Node *node = emit_game(lowering, op, symbol->type, owner);
    node->symbol = symbol;
    const char *fixed = symbol->kind == SYMBOL_CONSTANT   ? "it is a constant"
                        : symbol->kind == SYMBOL_FUNCTION ? "it is a function"
                        : symbol->type->is_const          ? "it is const"
                                                          : symbol->fixed;
    return (Operand){node, span, .fixed = fixed};
}

static void suggest_ours(const Lowering *lowering, Suggestion *suggestion) {
    const AspectSet *set = lowering->set;
    for (size_t i = 0; i < lowering->scope.count; i++)
        suggest_consider(suggestion, lowering->scope.items[i].local->name);
    for (size_t i = 0; i < lowering->function->parameters.count; i++)
        suggest_consider(suggestion, lowering->out->match.arguments[i].name);
    for (size_t i = 0; i < set->params.count + set->vars.count; i++) {
        const Variable *variable = variable_at(set, i);
        suggest_consider(suggestion, variable->name.text);
        for (size_t j = 0; j < variable->choices.count; j++)
            suggest_consider(suggestion, variable->choices.items[j].text);
    }
    /* With no game to ask, `sound` must not be taken for `round`. */
    if (!lowering->alone || strlen(suggestion->typed) > strlen("ground"))
        lower_suggest_builtins(suggestion);
}

void lower_note_name(Lowering *lowering, const char *name) {
    if (lowering->game_names.count < ASPECTS_MAX_DECLARATIONS + PARAM_MAX_ROW_NAMES)
        strings_include(lowering->arena, &lowering->game_names, name);
}

static Operand note_game_name(Lowering *lowering, Name name, const char *bare) {
    lower_note_name(lowering, bare);

    /* The game's names often differ from ours in case alone, as MAX_HULL does from max_hull. */
    Suggestion suggestion = {.typed = bare};
    if (lowering->alone && bare == name.text && !lowering->in_bind && strlen(bare) >= SHORTEST_SLIP)
        suggest_ours(lowering, &suggestion);
    if (!suggestion.best || !suggestion.distance || suggestion.distance > 1 + strlen(bare) / 12)
        return operand_unknown(lowering, name.span);
    operand_fail(lowering, name.span, "unknown name '%s'%s", bare,
                 diagnose_hint(lowering->diagnostics, suggestion.best));
    diagnose_note(lowering->diagnostics,
                  "if it is the game's, write ::%s, or check with the game's sources", bare);
    return operand_unknown(lowering, name.span);
}

static Operand lower_game_name(Lowering *lowering, Name name) {
    const char *bare = name.text + (*name.text == ':' ? 2 : 0);
    if (lowering->dry_run) return note_game_name(lowering, name, bare);
    Host *host = lowering->host;
    const HostSymbol *symbol = host->find(host, lowering->function, bare);
    if (symbol) return lower_symbol(lowering, OP_GLOBAL, symbol, NULL, name.span);

    Suggestion suggestion = {.typed = bare};
    if (bare == name.text) suggest_ours(lowering, &suggestion);
    host->suggest(host, lowering->function, NULL, &suggestion);
    return operand_fail(lowering, name.span, "unknown name '%s'%s", bare,
                        diagnose_hint(lowering->diagnostics, suggestion.best));
}

static bool lower_builtin_name(Lowering *lowering, Name name, Operand *out) {
    static const HostType null = {.kind = HOST_POINTER, .spelling = "void *", .target = &host_void};
    const char *text = name.text;
    const HostType *self = lowering->function->self;
    /* Among the arguments that a wildcard stands for, there may be one of any name. */
    bool hidden = lowering->dry_run && lowering->advice->signature.open;
    if (!strcmp(text, "null") || !strcmp(text, "NULL") || !strcmp(text, "nullptr") ||
        !strcmp(text, "nil"))
        *out = operand_of(emit_zero(lowering, TYPE_GAME, &null), name.span);
    else if (self && (!strcmp(text, "this") || !strcmp(text, "self")))
        *out = operand_of(emit_game(lowering, OP_THIS, self, NULL), name.span);
    else if (strcmp(text, "result") != 0 || hidden)
        return false;
    else if (lowering->advice->phase != PHASE_AFTER)
        *out = operand_fail(lowering, name.span, "only AFTER advice has a 'result'%s",
                            lowering->advice->phase == PHASE_DURING ? "; here proceed() gives it"
                                                                    : "");
    else if (lowering->function->result->kind == HOST_VOID)
        *out =
            operand_fail(lowering, name.span, "there is no 'result': the function returns nothing");
    else
        *out = lower_result(lowering, name.span);
    return true;
}

Operand lower_name(Lowering *lowering, const Expression *expression) {
    Name name = expression->name;
    if (lowering->in_bind) return lower_game_name(lowering, name);
    const NamedLocal *binding = find_local(lowering, name.text);
    if (binding) return lower_local(lowering, binding, name.span);

    const Variable *variable = aspects_variable(lowering->set, name.text);
    size_t index;
    Operand operand;
    bool is_argument = find_argument(lowering, name.text, &index);
    bool is_object = is_argument && lowering->advice->object &&
                     lowering->out->match.arguments[index].formal ==
                         &lowering->advice->signature.formals.items[lowering->advice->object - 1];
    if ((is_object || (!is_argument && !variable)) && lower_pattern_name(lowering, name, &operand))
        return operand;
    if (is_argument) {
        if (!variable || !is_in_sight(lowering, variable))
            return lower_argument(lowering, index, name.span);
        return operand_fail(
            lowering, name.span,
            "'%s' is both an argument and a %s; give the argument another name in the pointcut",
            name.text, variable->is_var ? "var" : "parameter");
    }
    if (variable) return lower_variable(lowering, variable, name.span);
    if (find_choice(lowering, name, &operand) || lower_bound_name(lowering, expression, &operand) ||
        lower_builtin_name(lowering, name, &operand))
        return operand;
    return lower_game_name(lowering, name);
}

/* Whether the expression is a run of names with dots that spells the `length` bytes of `name`. */
static bool spells(const Expression *expression, const char *name, size_t length) {
    if (expression->kind != EXPRESSION_NAME && expression->kind != EXPRESSION_MEMBER) return false;
    size_t size = strlen(expression->name.text);
    if (size > length || memcmp(name + length - size, expression->name.text, size) != 0)
        return false;
    if (expression->kind == EXPRESSION_NAME) return size == length;
    return size + 2 < length && name[length - size - 1] == ':' &&
           spells(expression->a, name, length - size - 2);
}

bool lower_bound_name(Lowering *lowering, const Expression *expression, Operand *out) {
    bool found = false;
    for (size_t i = 0; !lowering->in_bind && i < lowering->set->binds.count; i++) {
        const SpecBind *bind = lowering->set->binds.items[i];
        if (!spells(expression, bind->name.text, strlen(bind->name.text))) continue;
        /* A dry run is for every language, so it visits each BIND of the name. */
        if (!lowering->dry_run && (found || !(bind->languages & lowering->function->language)))
            continue;
        lowering->in_bind = found = true;
        *out = lower_value(lowering, bind->expression);
        lowering->in_bind = false;
        if (lowering->dry_run) *out = operand_unknown(lowering, expression->span);
        out->span = expression->span;
        out->fixed = "a name from BIND is read-only";
    }
    return found;
}
