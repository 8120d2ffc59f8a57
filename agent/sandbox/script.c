/* A Lua game runs pushed advice itself: see weaver/targets/lua/runtime/pushed.lua. It is told of a
 * function's chains in a table constructor, written here so that a server's text can be in it only
 * as strings. */
#include <stdlib.h>

#include "agent/sandbox/program.h"

typedef struct {
    gs_link link;
    const char *text;
} Description;

static char letter(ValueType type) {
    return type == VALUE_BOOL ? 'b' : type == VALUE_FLOAT ? 'f' : type == VALUE_STRING ? 's' : 'i';
}

static void add_string(Text *out, const char *name, const char *text) {
    text_printf(out, "%s=\"", name);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        if (*at < ' ' || *at > '~' || *at == '"' || *at == '\\')
            text_printf(out, "\\%03d", *at);
        else
            text_add_char(out, (char)*at);
    text_add(out, "\",");
}

static void add_unit(Text *out, const Program *program) {
    static const char *const texts[] = {"hash", "aspects", "fragment"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        add_string(out, texts[i], json_get_string(program->json, texts[i], ""));
    text_printf(out, "message_slots=%zu,params={", program->message_slots);
    for (size_t i = 0; i < program->set->slot_count; i++) {
        const Param *param = &program->set->slots[i]->param;
        text_add_char(out, '{');
        add_string(out, "name", param->name);
        if (param->axis_count) text_printf(out, "cells=%zu,", param->cell_count);
        text_printf(out, "type='%c'},", letter(param->type));
    }
    text_add(out, "},vars={");
    for (size_t i = 0; i < program->var_count; i++)
        text_printf(out, "[%zu]='%c',", i, letter(program->var_types[i]));
    text_add(out, "},patterns={");
    for (size_t i = 0; i < program->pattern_count; i++)
        text_printf(out, "[%zu]=%zu,", i, program->patterns[i].slots);
    text_add(out, "},sites={");
    for (const Layout *layout = program->layouts; layout < program->layouts + program->site_count;
         layout++) {
        text_add_char(out, '\'');
        for (size_t i = 0; i < layout->count; i++) text_add_char(out, letter(layout->types[i]));
        text_add(out, "',");
    }
    text_add(out, "},");
}

static void add_chain(Text *out, const cJSON *list) {
    const cJSON *piece;
    text_add_char(out, '{');
    cJSON_ArrayForEach(piece, list) {
        text_add_char(out, '{');
        if (json_get(piece, "built"))
            text_printf(out, "built=%d,", (int)json_get_int(piece, "built", 0));
        text_printf(out, "site=%d,line=%d,", (int)json_get_int(piece, "site", 0),
                    (int)json_get_int(piece, "line", 0));
        if (json_get(piece, "lua")) add_string(out, "lua", json_get_string(piece, "lua", ""));
        text_add(out, "},");
    }
    text_add(out, "},");
}

bool script_prepare(const Program *program, const cJSON *json, const gs_link **out) {
    Text text = {0};
    text_add(&text, "return {");
    add_unit(&text, program);
    for (int phase = 0; phase < PHASES; phase++) {
        const cJSON *list = cJSON_GetArrayItem(json, phase);
        if (cJSON_IsArray(list))
            add_chain(&text, list);
        else
            text_add(&text, "false,");
    }
    text_add_char(&text, '}');
    Description *description = text.failed ? NULL : malloc(sizeof *description);
    if (!description) return text_free(&text), false;
    *description = (Description){.text = text.data};
    *out = &description->link;
    return true;
}

const char *gs_script_pushed(const gs_binding *binding, unsigned join) {
    const gs_link *link = binding->chains ? LOAD(binding->chains[PHASES * join]) : NULL;
    return link ? ((const Description *)link)->text : NULL;
}
