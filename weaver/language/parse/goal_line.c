#include "weaver/language/parse/goal_line.h"

#include <string.h>

#include "weaver/language/parse/parser.h"

static cJSON *number_json(const Literal *literal) {
    return literal->kind == LITERAL_INT ? json_int(literal->value.i) : json_float(literal->value.f);
}

static void put_names(cJSON *json, const char *member, Names names) {
    cJSON *array = cJSON_AddArrayToObject(json, member);
    for (size_t i = 0; i < names.count; i++) json_push(array, json_string(names.items[i].text));
}

cJSON *goal_line_parse(const char *text, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    const char *line = arena_printf(arena, "%s;", text);
    Source *source = ARENA_NEW(arena, Source);
    *source = (Source){SOURCE_ASPECT, "goal", "goal", line, strlen(line)};
    Parser parser = {arena, diagnostics, ARENA_NEW(arena, AspectSet),
                     .token = lexer_run(arena, source)};
    if (parser_sees(&parser, "goal") && !token_is(parser.token + 1, "=")) parser.token++;
    parse_goal(&parser, NULL, parser.token);
    parser_accept(&parser, ";");
    if (parser.token->kind != TOKEN_END) parser_wanted(&parser, "only one goal");
    if (parser.lost) return NULL;

    const DeclaredGoal *goal = parser.set->goals.items[0];
    cJSON *json = cJSON_CreateObject();
    json_put(json, "subject", json_string(goal->aim.subject.text));
    json_put(json, "target", number_json(goal->aim.target));
    if (goal->aim.per) json_put(json, "per", json_string(goal->aim.per));
    if (goal->step) json_put(json, "step", number_json(goal->step));
    if (goal->lowered_by.count || goal->raised_by.count) {
        put_names(json, "lowered_by", goal->lowered_by);
        put_names(json, "raised_by", goal->raised_by);
    }
    return json;
}
