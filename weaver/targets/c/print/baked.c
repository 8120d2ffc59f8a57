#include "weaver/targets/c/print/baked.h"

#include <inttypes.h>

#include "base/number.h"

/* A float is given by its bits, which no flag of the game's can round. */
static const char *value_text(Arena *arena, ValueType type, Value value) {
    char digits[NUMBER_TEXT_SIZE];
    if (type == VALUE_STRING) return arena_printf(arena, "{.s = %s}", c_quote(arena, value.s));
    if (type == VALUE_FLOAT)
        return arena_printf(arena, "{.u = %#" PRIx64 "u /* %s */}", value.u,
                            number_format(value.f, digits));
    if (value.i == INT64_MIN) return arena_printf(arena, "{.u = %#" PRIx64 "u}", value.u);
    return arena_printf(arena, "{.i = %" PRId64 "}", value.i);
}

static void print_table(CCode *code, const Variable *param, size_t difficulty, const Value *cells) {
    c_code_line(code, "GS_TABLE gs_value gs_cells_%s_%zu[] = {", param->name.text, difficulty);
    for (size_t i = 0; i < param->param.cell_count; i++)
        c_code_line(code, "%s,", value_text(code->arena, param->param.type, cells[i]));
    c_code_line(code, "};");
}

static void print_params(CCode *code, const AspectSet *set, const Baked *baked) {
    size_t count = baked->difficulties.count;
    for (size_t row = 0; row < count; row++) {
        for (size_t i = 0; i < set->params.count; i++) {
            const Variable *param = set->params.items[i];
            if (param->param.axis_count && (row == 0 || bake_differs(baked, param, row)))
                print_table(code, param, row, baked->values[row][i]);
        }
    }
    c_code_line(code, "GS_TABLE gs_value gs_snapshots[][%zu] = {", set->params.count + 1);
    for (size_t row = 0; row < count; row++) {
        c_code_line(code, "/* %s */ {", baked->difficulties.items[row]);
        for (size_t i = 0; i < set->params.count; i++) {
            const Variable *param = set->params.items[i];
            if (param->param.axis_count)
                c_code_line(code, "{.cells = gs_cells_%s_%zu},", param->name.text,
                            bake_differs(baked, param, row) ? row : 0);
            else
                c_code_line(code, "/* %s */ %s,", param->name.text,
                            value_text(code->arena, param->param.type, baked->values[row][i][0]));
        }
        c_code_line(code, "{0}");
        c_code_line(code, "},");
    }
    c_code_line(code, "};");
}

/* The hash keeps apart the state of files that were baked from different aspects. */
static void print_state(CCode *code, const AspectSet *set) {
    Variables vars = set->baked->vars;
    c_code_line(code, "#define GS_STATE gs_state_%s", set->hash);
    c_code_line(code, "GS_ONE_COPY gs_state GS_STATE = {0};");
    for (size_t i = 0; i < vars.count; i++) {
        const Variable *var = vars.items[i];
        const char *name =
            arena_printf(code->arena, "gs_var_%zu_%s /* %s */", i, set->hash, var->name.text);
        Value first = var->initial.values[0];
        if (var->param.type == VALUE_STRING)
            c_code_line(code, "GS_ONE_COPY gs_text_var %s = {%s};", name,
                        c_quote(code->arena, first.s));
        else
            c_code_line(code, "GS_ONE_COPY gs_value %s = %s;", name,
                        value_text(code->arena, var->param.type, first));
    }
    c_code_line(code, "__extension__ static gs_value *const gs_vars[] = {");
    for (size_t i = 0; i < vars.count; i++)
        c_code_line(code, "(gs_value *)(void *)&gs_var_%zu_%s,", i, set->hash);
    c_code_line(code, "};");
}

void c_baked_print(CCode *code, const AspectSet *set) {
    c_code_line(code, "#ifndef GS_STATE");
    c_code_line(code, "#define GS_ROW_VAR %zu", set->baked->row_var);
    print_params(code, set, set->baked);
    print_state(code, set);
    c_code_line(code, "#endif");
}
