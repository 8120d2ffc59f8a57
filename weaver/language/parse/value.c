/* The declarations that hold values: parameters, vars and difficulties. */
#include "weaver/language/parse/parser.h"

#include <stdio.h>

#include "base/json_build.h"

/* literal = scalar | WORD | "{" literals "}" | "[" literals "]"
 * literals = literal {"," literal} [","] */
static Literal *parse_literal(Parser *parser) {
    const Token *start = parser->token;
    Literal *literal = parse_scalar(parser);
    if (literal) return literal;
    literal = ARENA_NEW(parser->arena, Literal);
    const char *closer = parser_accept(parser, "{") ? "}" : parser_accept(parser, "[") ? "]" : NULL;
    if (closer) {
        literal->kind = LITERAL_LIST;
        parser_descend(parser);
        do LIST_PUSH(parser->arena, &literal->items, parse_literal(parser));
        while (parser_accept(parser, ",") && parser_before(parser, closer));
        parser->depth--;
        parser_expect(parser, closer);
    } else {
        literal->kind = LITERAL_WORD;
        literal->value.s = parse_word(parser, "a value").text;
    }
    literal->span = parser_since(parser, start);
    return literal;
}

/* kind = "bool" | "int" | "float" | "string" | "enum" "(" WORD {"," WORD} ")" */
static void parse_kind(Parser *parser, Variable *variable) {
    static const ValueType types[] = {VALUE_BOOL, VALUE_INT, VALUE_FLOAT, VALUE_STRING, VALUE_ENUM};
    Name word = parse_word(parser, "a type");
    Suggestion suggestion = {.typed = word.text};
    if (!value_type_parse(word.text, &variable->param.type) || variable->param.type == VALUE_UINT) {
        for (size_t i = 0; i < COUNT_OF(types); i++)
            suggest_consider(&suggestion, value_type_name(types[i]));
        parser_fail(parser, word.span, "expected bool, int, float, string or enum, found '%s'%s",
                    word.text, diagnose_hint(parser->diagnostics, suggestion.best));
    }
    if (variable->param.type != VALUE_ENUM) return;
    parser_expect(parser, "(");
    do LIST_PUSH(parser->arena, &variable->choices, parse_word(parser, "the name of a choice"));
    while (parser_accept(parser, ",") && parser_before(parser, ")") &&
           parser_has_room(parser, variable->choices.count, ASPECTS_MAX_ITEMS, "choices"));
    parser_expect(parser, ")");
}

/* row = WORD | STRING */
static const char *parse_row_name(Parser *parser) {
    const Token *token = parser->token;
    const char *name = token->kind == TOKEN_STRING && !parser->lost
                           ? parser->token++->value.s
                           : parse_word(parser, "the name of a row").text;
    if (!axis_is_row_name(name))
        parser_fail(parser, token->span,
                    "a row's name has 1 to %d bytes, and no [, ] or =", PARAM_MAX_NAME);
    return name;
}

/* rows = row {"," row} [","] */
static void parse_rows(Parser *parser, Axis *axis) {
    cJSON *names = json_keep(parser->arena, cJSON_CreateArray());
    axis->names = names;
    do json_push(names, json_string(parse_row_name(parser))), axis->to++;
    while (parser_accept(parser, ",") && parser_before(parser, "]") &&
           parser_has_room(parser, (size_t)axis->to + 1, PARAM_MAX_ROW_NAMES, "named rows"));
}

/* axis = "[" WORD [INTEGER ".." INTEGER | ":" rows] "]"
 * With only its name it has no rows yet: they come from where the values do. */
static void parse_axis(Parser *parser, Param *param) {
    const Token *start = parser->token;
    Axis axis = {.name = parse_word(parser, "an axis, as in [level 1..10]").text, .to = -1};
    if (parser_accept(parser, ":")) {
        parse_rows(parser, &axis);
    } else if (!parser_sees(parser, "]")) {
        axis.from = parse_integer(parser, "the axis's first index");
        parser_expect(parser, "..");
        axis.to = parse_integer(parser, "the axis's last index");
        if (axis.from > axis.to)
            parser_fail(parser, parser_since(parser, start), "an axis runs from low to high");
    }
    if (parser_has_room(parser, (size_t)param->axis_count, PARAM_MAX_AXES, "axes"))
        param->axes[param->axis_count++] = axis;
    parser_expect(parser, "]");
}

/* A parameter that comes from the game may leave its type out. */
static bool sees_untyped(const Parser *parser) {
    const Token *token = parser->token;
    ValueType type;
    return token->kind == TOKEN_WORD && !value_type_parse(token->text, &type) &&
           (token_is(token + 1, "from") || token_is(token + 1, "["));
}

static Variable *new_variable(Parser *parser, const Aspect *aspect, const Token *start,
                              bool has_type) {
    Variable *variable = ARENA_NEW(parser->arena, Variable);
    variable->aspect = aspect;
    variable->description = start->description;
    if (has_type) parse_kind(parser, variable);
    variable->name = parse_word(parser, "a name");
    return variable;
}

/* default = "=" literal | "from" from */
static void parse_default(Parser *parser, Variable *variable, bool has_type) {
    ValueType type = variable->param.type;
    if (parser_accept(parser, "from")) {
        variable->from = parse_from(parser);
        variable->from->has_type = has_type;
        if (has_type && type != VALUE_INT && type != VALUE_FLOAT)
            parser_fail(parser, variable->name.span, "only an int or a float comes from the game");
        return;
    }
    if (!has_type) parser_fail(parser, variable->name.span, "expected a type before the name");
    if (!parser_accept(parser, "=")) parser_wanted(parser, "'=' and a default");
    variable->initial.literal = parse_literal(parser);
}

/* param  = "param" [kind] WORD {axis} default {option} ";"
 * option = "range" literal ".." literal | "live" | files */
void parse_param(Parser *parser, const Aspect *aspect, const Token *start) {
    bool has_type = !sees_untyped(parser);
    Variable *variable = new_variable(parser, aspect, start, has_type);
    while (parser_accept(parser, "[")) parse_axis(parser, &variable->param);
    parse_default(parser, variable, has_type);
    for (;;) {
        if (!variable->min && parser_accept(parser, "range")) {
            variable->min = parse_literal(parser);
            parser_expect(parser, "..");
            variable->max = parse_literal(parser);
        } else if (parser_accept(parser, "live")) {
            variable->param.live = true;
        } else if (variable->from && !variable->from->file.text && parser_sees(parser, "in")) {
            parse_files(parser, &variable->from->globs);
        } else {
            break;
        }
    }
    if (parser->token->kind == TOKEN_WORD && !parser->token->starts_line)
        parser_wanted(parser, "'range', 'live' or ';'");
    parser_expect(parser, ";");
    PARSER_ADD(parser, &parser->set->params, ASPECTS_MAX_DECLARATIONS, "parameters", variable);
}

/* var = "var" kind WORD {axis} ["=" literal] ";" */
void parse_var(Parser *parser, const Aspect *aspect, const Token *start) {
    Variable *variable = new_variable(parser, aspect, start, true);
    variable->is_var = true;
    while (parser_accept(parser, "[")) parse_axis(parser, &variable->param);
    if (parser_accept(parser, "=")) variable->initial.literal = parse_literal(parser);
    parser_expect(parser, ";");
    PARSER_ADD(parser, &parser->set->vars, ASPECTS_MAX_DECLARATIONS, "vars", variable);
}

/* setting = WORD {"[" (INTEGER | row) "]"} "=" literal ";" */
static void parse_setting(Parser *parser, Difficulty *difficulty) {
    Setting setting = {.name = parse_word(parser, "a parameter's name")};
    snprintf(setting.key.name, sizeof setting.key.name, "%s", setting.name.text);
    while (parser_accept(parser, "[") &&
           parser_has_room(parser, (size_t)setting.key.index_count, PARAM_MAX_AXES, "indexes")) {
        bool is_named = parser->token->kind == TOKEN_WORD || parser->token->kind == TOKEN_STRING;
        char *index = setting.key.indexes[setting.key.index_count++];
        if (is_named)
            snprintf(index, PARAM_MAX_NAME + 1, "%s", parse_row_name(parser));
        else
            snprintf(index, PARAM_MAX_NAME + 1, "%lld",
                     (long long)parse_integer(parser, "an index"));
        parser_expect(parser, "]");
    }
    parser_expect(parser, "=");
    setting.cells.literal = parse_literal(parser);
    parser_expect(parser, ";");
    PARSER_ADD(parser, &difficulty->settings, ASPECTS_MAX_DECLARATIONS, "settings", setting);
}

/* difficulty = "difficulty" (WORD | STRING) "{" {setting | target} "}" */
void parse_difficulty(Parser *parser, const Aspect *aspect, const Token *start) {
    Difficulty *difficulty = ARENA_NEW(parser->arena, Difficulty);
    const Token *name = parser->token;
    difficulty->aspect = aspect;
    if (name->kind == TOKEN_STRING && *name->value.s)
        difficulty->name = (Name){parser->token++->value.s, name->span};
    else
        difficulty->name = parse_word(parser, "the difficulty's name");
    parser_expect(parser, "{");
    while (parser_before(parser, "}")) {
        const Token *first = parser->token;
        /* A parameter may be called "goal". */
        if (!token_is(first + 1, "=") && !token_is(first + 1, "[") && parser_accept(parser, "goal"))
            parse_target(parser, difficulty);
        else
            parse_setting(parser, difficulty);
        parser_recover(parser, first);
    }
    parser_expect(parser, "}");
    difficulty->span = parser_since(parser, start);
    PARSER_ADD(parser, &parser->set->difficulties, ASPECTS_MAX_ITEMS, "difficulties", difficulty);
}
