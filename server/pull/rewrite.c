/* Changes the values that the files already hold. */
#include "server/pull/rewrite.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "server/pull/spelling.h"

/* One parameter in one layer. Each array has all of the parameter's cells. */
typedef struct {
    Rewrite *rewrite;
    const Variable *variable;
    const Knob *knob;
    const char *difficulty; /* NULL for the base. */
    Cell *unplaced;         /* What is wanted, and has not yet found its place in a file. */
    Value *old, *new;       /* Of the literal or the table in hand. */
} Spread;

static bool same_cells(const Param *param, const Value *a, const Value *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!param_equal(param, a[i], b[i])) return false;
    return true;
}

/* How many cells one index of an axis covers. */
static size_t stride_of(const Param *param, int axis) {
    return axis + 1 < param->axis_count ? (size_t)(param->axes[1].to - param->axes[1].from) + 1 : 1;
}

/* The key of a cell, a row or the whole table. */
static const char *key_of(const Spread *spread, size_t first, int indexes) {
    char *key = arena_strdup(spread->rewrite->arena,
                             balance_key(spread->rewrite->arena, spread->knob, first));
    for (int i = indexes; i < spread->knob->param.axis_count; i++) *strrchr(key, '[') = '\0';
    return key;
}

/* The same as an aspect file has it, where a row's name that is no plain word takes quotes. */
static const char *written_key(const Spread *spread, size_t first, int indexes) {
    const Param *param = &spread->knob->param;
    ParamKey key;
    param_key_parse(key_of(spread, first, indexes), &key, NULL);
    Text *text = arena_text(spread->rewrite->arena);
    text_add(text, key.name);
    for (int i = 0; i < indexes; i++) {
        const char *row = key.indexes[i];
        bool is_word = !row[param_name_length(row)] && !isdigit((unsigned char)*row);
        if (param->axes[i].names && !is_word)
            row = spell_literal(spread->rewrite->arena, &(Param){.type = VALUE_STRING},
                                (Value){.s = row}, "");
        text_printf(text, "[%s]", row);
    }
    return text_string(text);
}

static void replace(Spread *spread, Span span, const char *key, const char *text) {
    Arena *arena = spread->rewrite->arena;
    const char *where = spread->difficulty ? arena_printf(arena, " (%s)", spread->difficulty) : "";
    LIST_PUSH(
        arena, &spread->rewrite->patches,
        (Patch){span, text,
                arena_printf(arena, "%s%s: %s -> %s", key, where, span_text(arena, span), text)});
}

/* One value where the cells agree, and otherwise a list along the axis. */
static const char *spell_cells(const Spread *spread, int axis, size_t first, size_t count,
                               const char *old, const char *brackets) {
    Arena *arena = spread->rewrite->arena;
    const Param *param = &spread->knob->param;
    const Value *values = spread->new + first;
    if (same_cells(param, values, values + 1, count - 1))
        return spell_literal(arena, param, *values, old);
    Text *list = arena_text(arena);
    size_t stride = stride_of(param, axis);
    text_add_char(list, brackets[0]);
    for (size_t i = 0; i < count; i += stride)
        text_printf(list, "%s%s", i ? ", " : "",
                    spell_cells(spread, axis + 1, first + i, stride, old, brackets));
    text_add_char(list, brackets[1]);
    return text_string(list);
}

static void patch_literal(Spread *spread, const Literal *literal, int axis, size_t first,
                          size_t count, const char *brackets) {
    const Param *param = &spread->knob->param;
    if (same_cells(param, spread->old + first, spread->new + first, count)) return;
    if (literal->kind != LITERAL_LIST) {
        const char *old = span_text(spread->rewrite->arena, literal->span);
        replace(spread, literal->span, key_of(spread, first, axis),
                spell_cells(spread, axis, first, count, old, brackets));
        return;
    }
    size_t stride = stride_of(param, axis);
    brackets = literal->span.source->text[literal->span.offset] == '[' ? "[]" : "{}";
    for (size_t i = 0; i < literal->items.count; i++)
        patch_literal(spread, literal->items.items[i], axis + 1, first + i * stride, stride,
                      brackets);
}

static bool patch_table(Spread *spread, const DeclaredCells *cells, Error *error) {
    Arena *arena = spread->rewrite->arena;
    const Param *param = &spread->knob->param;
    for (size_t i = 0; i < param->cell_count; i++) {
        if (param_equal(param, spread->old[i], spread->new[i])) continue;
        TablePlace place = cells->table.places[i];
        const char *key = key_of(spread, i, param->axis_count);
        if (!place.length)
            return error_set(error, ERROR_INVALID,
                             "%s: the cell for %s is empty; type anything in it, and pull again",
                             cells->csv->path, key);
        Span span = span_at(cells->csv, place.offset, place.length);
        const char *text =
            spell_cell(arena, param, spread->new[i], span_text(arena, span), &cells->table, error);
        if (!text) return error_prefix(error, "%s:%u: %s", cells->csv->path, span.line, key);
        replace(spread, span, key, text);
    }
    return true;
}

/* Gives the cells of one declaration or setting what is still unplaced of them. */
static bool place_in(Spread *spread, const DeclaredCells *cells, int indexes, Error *error) {
    for (size_t i = 0, cell = cells->first; i < cells->count; i++, cell++) {
        Cell *wanted = &spread->unplaced[cell];
        spread->old[cell] = cells->values[i];
        spread->new[cell] = wanted->set ? wanted->value : cells->values[i];
        wanted->set = false;
    }
    if (cells->csv) return patch_table(spread, cells, error);
    patch_literal(spread, cells->literal, indexes, cells->first, cells->count, "{}");
    return true;
}

/* A cell's line hides its row's, and a row's the table's, so the narrowest go first. */
static bool place_in_settings(Spread *spread, Error *error) {
    const AspectSet *set = spread->rewrite->set;
    for (int indexes = PARAM_MAX_AXES; indexes >= 0; indexes--) {
        for (size_t i = 0; i < set->difficulties.count; i++) {
            const Difficulty *block = set->difficulties.items[i];
            if (strcmp(block->name.text, spread->difficulty) != 0) continue;
            for (size_t j = 0; j < block->settings.count; j++) {
                const Setting *setting = &block->settings.items[j];
                if (setting->variable == spread->variable && setting->key.index_count == indexes &&
                    !place_in(spread, &setting->cells, indexes, error))
                    return false;
            }
        }
    }
    return true;
}

/* Lines for the cells that no setting covers: one for a whole table or row, where it is whole. */
static void list_unplaced(Spread *spread, int axis, size_t first, size_t count, Strings *out) {
    Arena *arena = spread->rewrite->arena;
    size_t unplaced = 0, stride = stride_of(&spread->knob->param, axis);
    for (size_t cell = first; cell < first + count; cell++) {
        unplaced += spread->unplaced[cell].set;
        spread->new[cell] = spread->unplaced[cell].value;
    }
    if (unplaced == count) {
        const DeclaredCells *initial = &spread->variable->initial;
        bool is_one = initial->literal && !initial->csv && initial->literal->kind != LITERAL_LIST;
        const char *like = is_one ? span_text(arena, initial->literal->span) : "";
        LIST_PUSH(arena, out,
                  arena_printf(arena, "%s = %s;", written_key(spread, first, axis),
                               spell_cells(spread, axis, first, count, like, "{}")));
    } else if (unplaced) {
        for (size_t i = 0; i < count; i += stride)
            list_unplaced(spread, axis + 1, first + i, stride, out);
    }
}

static bool plan_spread(Rewrite *rewrite, const Variable *variable, const Layer *layer,
                        Error *error) {
    Arena *arena = rewrite->arena;
    const Knob *knob = balance_knob(rewrite->balance, variable->name.text, error);
    size_t count = knob->param.cell_count, wanted = 0;
    for (size_t i = 0; i < count; i++) wanted += layer->overrides[knob->first + i].set;
    if (!wanted) return true;

    Spread spread = {rewrite,
                     variable,
                     knob,
                     layer->difficulty,
                     arena_alloc(arena, count, sizeof(Cell)),
                     arena_alloc(arena, count, sizeof(Value)),
                     arena_alloc(arena, count, sizeof(Value))};
    memcpy(spread.unplaced, layer->overrides + knob->first, count * sizeof(Cell));
    if (!layer->difficulty && variable->from)
        return rewrite_origins(rewrite, variable, spread.unplaced, error);
    if (!layer->difficulty) return place_in(&spread, &variable->initial, 0, error);
    if (!place_in_settings(&spread, error)) return false;
    Strings lines = {0};
    list_unplaced(&spread, 0, 0, count, &lines);
    if (lines.count) rewrite_add_settings(rewrite, layer->difficulty, variable, lines);
    return true;
}

/* Additions at one place keep the order of their text, so that the result is always the same. */
static int by_place(const void *a, const void *b) {
    const Patch *first = a, *second = b;
    int files = strcmp(first->span.source->name, second->span.source->name);
    int places = (int)first->span.offset - (int)second->span.offset;
    return files ? files : places ? places : strcmp(first->text, second->text);
}

bool rewrite_plan(Rewrite *rewrite, Error *error) {
    for (size_t i = 0; i < rewrite->balance->layers.count; i++)
        for (size_t j = 0; j < rewrite->set->params.count; j++)
            if (!plan_spread(rewrite, rewrite->set->params.items[j],
                             &rewrite->balance->layers.items[i], error))
                return false;
    rewrite_patterns(rewrite);
    LIST_SORT(rewrite->patches, by_place);
    return true;
}
