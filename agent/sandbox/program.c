#include "agent/sandbox/program.h"

#include <stdlib.h>
#include <string.h>

#include "agent/core/agent.h"
#include "agent/core/events.h"
#include "agent/core/intern.h"
#include "agent/values/vars.h"

/* Of all the programs that one session is sent. */
enum { MAX_PROGRAM_BYTES = 32 << 20 };

typedef struct Prepared {
    const Program *program;
    const gs_link *chains[PHASES];
    struct Prepared *next;
} Prepared;

static HotJoin *joins;
static Program *programs, *current;
static bool has_native_joins;

bool program_has_native_joins(void) { return has_native_joins; }

static int number_of(const cJSON *json) {
    int64_t number = -1;
    json_as_int(json, &number);
    return number < 0 || number > INT32_MAX ? -1 : (int)number;
}

static void *array_for(const cJSON *list, size_t size, size_t *count) {
    *count = (size_t)cJSON_GetArraySize(list);
    return calloc(*count + 1, size);
}

static void read_operation(const cJSON *json, Operation *out) {
    const cJSON *code = cJSON_GetArrayItem(json, 1);
    *out = (Operation){cJSON_IsTrue(json->child), .gives = number_of(code)};
    while (code && (code = code->next) && out->count < REACH_MAX_INPUTS)
        out->takes[out->count++] = number_of(code);
}

static int phase_of(const DeclaredSet *set, const cJSON *index) {
    const cJSON *advice = cJSON_GetArrayItem(json_get(set->json, "advice"), number_of(index));
    const char *name = json_get_string(advice, "phase", "");
    return !strcmp(name, "before") ? BEFORE : !strcmp(name, "during") ? DURING : AFTER;
}

static bool read_join(const cJSON *json, HotJoin *join) {
    const cJSON *advice = json_get(json, "advice"), *operations = json_get(json, "operations");
    const cJSON *classes = json_get(json, "classes"), *item, *pattern;
    join->key = intern_text(json_get_string(json, "key", ""));
    join->phases = (unsigned)json_get_int(json, "phases", 0);
    join->advice_phases = array_for(advice, sizeof(int), &join->advice_count);
    join->operations = array_for(operations, sizeof(Operation), &join->operation_count);
    join->class_patterns = array_for(classes, sizeof *join->class_patterns, &join->class_count);
    if (!join->key || !join->advice_phases || !join->operations || !join->class_patterns)
        return false;

    size_t at = 0;
    cJSON_ArrayForEach(item, advice) {
        join->advice_phases[at++] = phase_of(join->set, item);
    }
    at = 0;
    cJSON_ArrayForEach(item, operations) {
        read_operation(item, &join->operations[at++]);
    }
    at = 0;
    cJSON_ArrayForEach(item, classes) {
        cJSON_ArrayForEach(pattern, json_get(item, "patterns")) {
            join->class_patterns[at][(unsigned)number_of(pattern) % GS_PATTERN_MAX_COUNT] = true;
        }
        at++;
    }
    return true;
}

static const Prepared *prepare(HotJoin *join, Program *program) {
    const cJSON *json = json_get(json_get(program->json, "joins"), join->key);
    if (!json || program->set->base != join->set) return NULL;
    Prepared *prepared = join->prepared;
    while (prepared && prepared->program != program) prepared = prepared->next;
    if (prepared || !(prepared = calloc(1, sizeof *prepared))) return prepared;
    *prepared = (Prepared){program, .next = join->prepared};
    if (!(join->is_script ? script_prepare(program, json, prepared->chains)
                          : chain_prepare(program, join, json, prepared->chains)))
        AGENT_WARN_ONCE("some pushed advice does not fit this game, so its compiled advice runs");
    return join->prepared = prepared;
}

static void follow(HotJoin *join) {
    const Prepared *prepared = current ? prepare(join, current) : NULL;
    for (int phase = 0; phase < PHASES; phase++)
        PUBLISH(join->chains[phase], prepared ? prepared->chains[phase] : NULL);
}

void event_advice_applies(PushedAdvice advice) {
    if (advice.program == current) return;
    current = advice.program;
    for (HotJoin *join = joins; join; join = join->next) follow(join);
}

void program_add_joins(const DeclaredSet *set, const cJSON *fragment, gs_binding *binding) {
    const cJSON *list = json_get(fragment, "joins"), *json;
    size_t count = (size_t)cJSON_GetArraySize(list);
    HotJoin *join = count ? calloc(count, sizeof *join + PHASES * sizeof(gs_link *)) : NULL;
    if (!join) return;
    const gs_link **chains = (const gs_link **)(join + count);
    bool is_script = !strcmp(json_get_string(fragment, "language", ""), "lua");
    has_native_joins |= !is_script;
    binding->chains = chains;
    cJSON_ArrayForEach(json, list) {
        *join = (HotJoin){.set = set, .chains = chains, .is_script = is_script, .next = joins};
        if (read_join(json, join)) follow(joins = join);
        join++;
        chains += PHASES;
    }
}

static bool read_sites(Program *program, const char *text) {
    cJSON *fragment = json_parse(text, strlen(text), NULL);
    const cJSON *sites = json_get(fragment, "sites"), *json;
    program->layouts = array_for(sites, sizeof(Layout), &program->site_count);
    bool ok = fragment && program->layouts && !cJSON_GetArraySize(json_get(fragment, "joins"));
    size_t at = 0;
    cJSON_ArrayForEach(json, sites) {
        Site site;
        if ((ok = ok && site_read(json, &site, NULL))) program->layouts[at++] = site.layout;
    }
    cJSON_Delete(fragment);
    return ok;
}

static bool read_declarations(Program *program, const DeclaredSet *set) {
    const cJSON *vars = json_get(set->json, "vars"), *texts = json_get(program->json, "texts"),
                *json;
    program->var_count = vars_count(vars);
    program->var_types = calloc(program->var_count + 1, sizeof(ValueType));
    program->texts = array_for(texts, sizeof(char *), &program->text_count);
    if (!program->var_types || !program->texts) return false;
    size_t at = 0;
    cJSON_ArrayForEach(json, vars) {
        Param var;
        if (!param_read(json, &var, NULL)) return false;
        for (size_t i = 0; i < var.cell_count; i++) program->var_types[at++] = var.type;
    }
    at = 0;
    cJSON_ArrayForEach(json, texts) {
        if (!(program->texts[at++] = intern_text(cJSON_GetStringValue(json)))) return false;
    }
    /* Their room is what was built, whatever has been pushed. */
    program->message_slots = (size_t)json_get_int(set->base->json, "message_slots", 0);
    cJSON_ArrayForEach(json, json_get(set->base->json, "patterns")) {
        if (program->pattern_count == GS_PATTERN_MAX_COUNT) return false;
        program->patterns[program->pattern_count].slots = (size_t)json_get_int(json, "slots", 0);
        program->patterns[program->pattern_count++].has_object = json_get(json, "object");
    }
    return true;
}

/* The server has the set already, so it is not reported. */
static const DeclaredSet *declare(const char *aspects, const DeclaredSet *base, Error *error) {
    DeclaredSet *set = params_find(aspects);
    cJSON *json = set ? NULL : json_parse(aspects, strlen(aspects), error);
    if (json) set = params_declare(aspects, json, base, error);
    if (!set || set->base != base) return NULL;
    set->reported = base->reported;
    return set;
}

static void read_program(Program *program, const DeclaredSet *base) {
    const char *aspects = json_get_string(program->json, "aspects", "");
    const char *fragment = json_get_string(program->json, "fragment", "");
    Error error = {.message = "it is damaged"};
    cJSON *parsed = NULL;
    const DeclaredSet *set = read_sites(program, fragment) ? declare(aspects, base, &error) : NULL;
    if (set && read_declarations(program, set) &&
        (program->binding = params_bind(set, fragment, &parsed, &error)))
        program->set = set;
    else
        AGENT_WARN_ONCE("pushed advice is refused: %s", error.message);
    cJSON_Delete(parsed);
}

static const DeclaredSet *base_of(const cJSON *advice) {
    for (const DeclaredSet *set = params_sets(); set; set = set->next)
        if (!set->base && json_get_bool(set->json, "hot", false) &&
            !strcmp(json_get_string(set->json, "hash", ""), json_get_string(advice, "base", "")))
            return set;
    return NULL;
}

static bool has_room_for(const cJSON *advice) {
    static size_t kept;
    Text text = {0};
    json_print(&text, advice);
    bool fits = !text.failed && (kept += text.length + sizeof(Program)) <= MAX_PROGRAM_BYTES;
    text_free(&text);
    if (kept > MAX_PROGRAM_BYTES)
        AGENT_WARN_ONCE("this session has been pushed %d MB of advice, and takes no more until "
                        "the game is started again",
                        MAX_PROGRAM_BYTES >> 20);
    return fits;
}

static Program *program_of(const cJSON *message) {
    const cJSON *advice = json_get(message, "advice");
    const DeclaredSet *base = advice ? base_of(advice) : NULL;
    if (!base) return NULL;
    Program *program = programs;
    while (program && strcmp(json_get_string(program->json, "hash", ""),
                             json_get_string(advice, "hash", "")) != 0)
        program = program->next;
    if (!program) {
        if (!has_room_for(advice) || !(program = calloc(1, sizeof *program))) return NULL;
        *program = (Program){cJSON_Duplicate(advice, true), .next = programs};
        read_program(programs = program, base);
    }
    return program->set ? program : NULL;
}

PushedAdvice event_advice_arrives(const cJSON *message) {
    Program *program = program_of(message);
    return (PushedAdvice){program, program ? program->set : NULL};
}
