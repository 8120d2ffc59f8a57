/* Reading a chain, and following it. Whatever becomes of pushed advice, the function itself runs
 * once, unless DURING advice that was working chose otherwise. */
#include <stdlib.h>
#include <string.h>

#include "agent/sandbox/run.h"

enum { MAX_PIECES = 2000, MAX_STRAIGHT_BYTES = 4096 };

static void run_compiled(const ChainPiece *piece, gs_reach *reach, void *frame) {
    gs_value rest = {.i = piece->is_during ? (intptr_t)(piece + 1) : 0};
    if (piece->built >= 0)
        reach(frame, GS_REACH_ADVICE - piece->built, &rest);
    else if (piece->is_during)
        piece[1].link.gs_go(&piece[1].link, reach, frame);
}

static bool is_pushed(const ChainPiece *piece) {
    return piece->lua && !__atomic_load_n(&piece->is_off, __ATOMIC_RELAXED);
}

static void go_in_turn(const gs_link *link, gs_reach *reach, void *frame) {
    for (const ChainPiece *piece = (const ChainPiece *)link; !piece->is_end; piece++)
        if (!is_pushed(piece) || run_piece(piece, reach, frame) == RUN_FAILED)
            run_compiled(piece, reach, frame);
}

typedef struct {
    gs_link link;
    const ChainPiece *piece;
} Copying;

static void go_with_copy(const gs_link *link, gs_reach *reach, void *copy) {
    const ChainPiece *piece = ((const Copying *)link)->piece;
    RunResult result = run_piece(piece, reach, copy);
    if (result == RUN_FAILED) run_compiled(piece, reach, copy);
    if (result == RUN_SKIPPED) piece[1].link.gs_go(&piece[1].link, reach, copy);
}

static void go_around(const gs_link *link, gs_reach *reach, void *frame) {
    const ChainPiece *piece = (const ChainPiece *)link;
    Copying copying = {{go_with_copy}, piece};
    if (piece->is_end)
        reach(frame, GS_REACH_BODY, NULL);
    else if (is_pushed(piece))
        reach(frame, GS_REACH_COPY, &(gs_value){.i = (intptr_t)&copying});
    else
        run_compiled(piece, reach, frame);
}

/* Short code with no way to jump back needs nobody to count its steps. */
static bool is_straight(const char *code) {
    static const char *const jumps[] = {"for", "while", "repeat", "goto", "function"};
    for (size_t i = 0; i < sizeof jumps / sizeof *jumps; i++)
        if (strstr(code, jumps[i])) return false;
    return strlen(code) < MAX_STRAIGHT_BYTES;
}

static bool is_number(int code) { return code >= REACH_BOOL && code <= REACH_FLOAT; }

static bool can_read(const ChainPiece *piece, int64_t read) {
    const DeclaredSet *set = piece->program->set;
    if (read < 0) {
        const Param *param =
            (size_t)(-1 - read) < set->slot_count ? &set->slots[-1 - read]->param : NULL;
        return param && !param->axis_count && param->type != VALUE_STRING;
    }
    if ((size_t)read >= piece->join->operation_count) return false;
    const Operation *operation = &piece->join->operations[read];
    return !operation->is_call && !operation->count &&
           (is_number(operation->gives) || reach_is_object(operation->gives));
}

static bool can_write(const ChainPiece *piece, int64_t write) {
    if (write < 0 || (size_t)write >= piece->join->operation_count) return false;
    const Operation *operation = &piece->join->operations[write];
    return !operation->is_call && !operation->gives && operation->count == 1 &&
           is_number(operation->takes[0]);
}

static bool read_list(const ChainPiece *piece, const cJSON *list,
                      bool (*allows)(const ChainPiece *, int64_t), int *out, int *count) {
    const cJSON *item;
    cJSON_ArrayForEach(item, list) {
        int64_t number;
        if (*count == REACH_MAX_CACHED || !json_as_int(item, &number) || !allows(piece, number))
            return false;
        out[(*count)++] = (int)number;
    }
    return true;
}

static bool read_piece(const cJSON *json, int phase, ChainPiece *piece) {
    int64_t built = json_get_int(json, "built", -1);
    if (built >= (int64_t)piece->join->advice_count ||
        (built >= 0 && piece->join->advice_phases[built] != phase))
        return false;
    piece->built = built < 0 ? -1 : (int)built;
    if (!(piece->lua = json_get_string(json, "lua", NULL))) return true;
    piece->is_straight = is_straight(piece->lua);
    piece->is_quiet = json_get_bool(json, "quiet", false);
    piece->site = (unsigned)json_get_int(json, "site", 0);
    piece->advice = (unsigned)json_get_int(json, "advice", 0);
    piece->line = (unsigned)json_get_int(json, "line", 0);
    piece->first_report = (unsigned)json_get_int(json, "first_report", 0);
    piece->registers = (unsigned)json_get_int(json, "registers", REACH_MAX_REGISTERS);
    piece->lines = json_get(json, "lines");
    return piece->site < piece->program->site_count && piece->advice < MAX_ADVICE &&
           piece->registers > REACH_MAX_CACHED && piece->registers <= REACH_MAX_REGISTERS &&
           read_list(piece, json_get(json, "reads"), can_read, piece->reads, &piece->read_count) &&
           read_list(piece, json_get(json, "writes"), can_write, piece->writes,
                     &piece->write_count);
}

static ChainPiece *read_chain(Program *program, const HotJoin *join, int phase, const cJSON *list) {
    size_t count = (size_t)cJSON_GetArraySize(list);
    ChainPiece *chain = count <= MAX_PIECES ? calloc(count + 1, sizeof *chain) : NULL;
    const cJSON *json = list->child;
    for (size_t i = 0; chain && i <= count; i++, json = json ? json->next : NULL) {
        chain[i] = (ChainPiece){{phase == DURING ? go_around : go_in_turn},
                                program,
                                join,
                                .is_end = i == count,
                                .is_during = phase == DURING};
        if (i == count || read_piece(json, phase, &chain[i])) continue;
        free(chain);
        return NULL;
    }
    return chain;
}

bool chain_prepare(Program *program, const HotJoin *join, const cJSON *json, const gs_link **out) {
    bool ok = true;
    for (int phase = 0; phase < PHASES; phase++) {
        const cJSON *list = cJSON_GetArrayItem(json, phase);
        if (!list || !cJSON_IsArray(list)) continue;
        const ChainPiece *chain =
            join->phases & 1U << phase ? read_chain(program, join, phase, list) : NULL;
        out[phase] = chain ? &chain->link : NULL;
        ok &= chain != NULL;
    }
    return ok;
}
