/* From a search's hits to a parameter: its type, its axes, and which cell each number is. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/json_build.h"
#include "weaver/language/load/origin.h"
#include "weaver/language/model/words.h"
#include "weaver/origins/search.h"

#define REFUSE(search, ...) diagnose_error((search)->diagnostics, (search)->from->span, __VA_ARGS__)

static bool is_untyped(const NumberHit *hit) {
    return !hit->file->language || language_traits(hit->file->language)->is_untyped;
}

static bool is_float(const NumberHit *hit) {
    static const char *const floats[] = {"float", "double", "long double", "decimal", NULL};
    return hit->number.type == VALUE_FLOAT ||
           (hit->type && hit->number.is_whole && hit->number.holder->kind != HOLDER_FUNCTION &&
            words_have(floats, hit->type));
}

/* Where numbers have no declared type, 5 may as well become 5.5. */
static bool choose_type(Search *search, ValueType *out) {
    const Variable *variable = search->variable;
    bool floats = false, untyped = true;
    for (size_t i = 0; i < search->hits.count; i++) {
        floats |= is_float(&search->hits.items[i]);
        untyped &= is_untyped(&search->hits.items[i]);
    }
    if (untyped && variable->min)
        floats |= variable->min->kind == LITERAL_FLOAT || variable->max->kind == LITERAL_FLOAT;
    *out = floats ? VALUE_FLOAT : VALUE_INT;
    if (search->from->has_type && untyped) *out = variable->param.type;
    if (search->from->has_type && *out != variable->param.type) {
        REFUSE(search, "in the game this is %s", floats ? "a float" : "an int");
        return search_note_hits(search), false;
    }
    for (size_t i = 0; floats && !untyped && i < search->hits.count; i++) {
        const NumberHit *hit = &search->hits.items[i];
        if (is_float(hit) || (hit->number.steps.count && hit->number.is_whole)) continue;
        REFUSE(search, "this is an int in some places, and a float in others");
        return search_note_hits(search), false;
    }
    return true;
}

/* An enum's rows run from 0 to the last that the table has. */
static const cJSON *names_by_enum(Search *search, const Entry *rows, int64_t last) {
    const char **names = arena_alloc(search->arena, (size_t)last + 1, sizeof *names);
    for (size_t i = rows->file->listed.holders.count; i-- > 0;) {
        const Holder *row = rows->file->listed.holders.items[i];
        if (row->parent == rows->holder && row->place >= 0 && row->place <= last)
            names[row->place] = words_last_part(row->name);
    }
    cJSON *array = json_keep(search->arena, cJSON_CreateArray());
    for (int64_t i = 0; i <= last; i++) {
        if (!names[i])
            return REFUSE(search,
                          "'%s' has no enumerator that is plainly %" PRId64 ", to name that row",
                          rows->holder->name, i),
                   NULL;
        json_push(array, json_string(names[i]));
    }
    return array;
}

/* Rows go by their keys when all have one, and then each hit's place is made its key's. */
static bool name_by_keys(Search *search, int index, Axis *axis) {
    NameSet keys = {0};
    for (size_t i = 0; i < search->hits.count; i++) {
        CellStep *row = &search->hits.items[i].rows[index];
        if (!axis_is_row_name(row->key))
            return REFUSE(search,
                          "'%s' cannot name a row, which has 1 to %d bytes and no [, ] or =",
                          row->key, PARAM_MAX_NAME);
        row->place = (int64_t)names_number(search->arena, &keys, row->key);
    }
    cJSON *names = json_keep(search->arena, cJSON_CreateArray());
    for (size_t i = 0; i < keys.all.count; i++) json_push(names, json_string(keys.all.items[i]));
    *axis = (Axis){axis->name, 0, (int64_t)keys.all.count - 1, names};
    return true;
}

static void note_remedy(const Search *search) {
    const NumberHit *first = search->hits.items, *last = first + search->hits.count - 1;
    if (first->file != last->file)
        diagnose_note(search->diagnostics, "choose among files with: in \"%s\"",
                      first->file->source.name);
    else if (search->from->pattern.text)
        diagnose_note(search->diagnostics, "a longer pattern picks one");
}

/* Tables in several files are one parameter only if they are alike. */
static bool has_one_enum(Search *search, int index) {
    const NumberHit *first = search->hits.items;
    for (const NumberHit *hit = first; hit < first + search->hits.count; hit++) {
        const Entry *own = hit->enums[index], *other = first->enums[index];
        if ((own ? own->holder : NULL) == (other ? other->holder : NULL)) continue;
        REFUSE(search, "there is more than one such table, each with an enum of its own");
        search_note(search, first->file, first->number.holder->name_offset);
        search_note(search, hit->file, hit->number.holder->name_offset);
        return note_remedy(search), false;
    }
    return true;
}

static bool make_axis(Search *search, int index, Axis *axis) {
    const Entry *rows = search->hits.items[0].enums[index];
    bool keyed = !rows;
    axis->from = INT64_MAX, axis->to = INT64_MIN;
    for (size_t i = 0; i < search->hits.count; i++) {
        CellStep row = search->hits.items[i].rows[index];
        keyed &= row.key != NULL;
        if (row.place < axis->from) axis->from = row.place;
        if (row.place > axis->to) axis->to = row.place;
    }
    if (keyed) return name_by_keys(search, index, axis);
    if (axis->from == PLACE_UNKNOWN || (rows && axis->from < 0))
        return REFUSE(search, "the text does not show which row each of these numbers is in"),
               search_note_hits(search), false;
    if (rows) axis->from = 0;
    if ((uint64_t)axis->to - (uint64_t)axis->from >= PARAM_MAX_CELLS)
        return REFUSE(search, "a table has at most %d cells", PARAM_MAX_CELLS);
    return !rows || (axis->names = names_by_enum(search, rows, axis->to));
}

static bool make_axes(Search *search, Param *out) {
    static const char *const usual[PARAM_MAX_AXES] = {"row", "column"};
    const Param *declared = &search->variable->param;
    out->axis_count = search->hits.items[0].axis_count;
    for (size_t i = 0; i < search->hits.count; i++)
        if (search->hits.items[i].axis_count != out->axis_count)
            return REFUSE(search, "these numbers lie at different depths, so they are no table"),
                   search_note_hits(search), false;
    if (declared->axis_count && declared->axis_count != out->axis_count)
        return REFUSE(search, "in the game this has %d axes, and '%s' has %d", out->axis_count,
                      out->name, declared->axis_count),
               search_note_hits(search), false;
    out->cell_count = 1;
    for (int i = 0; i < out->axis_count && i < PARAM_MAX_AXES; i++) {
        const Axis *given = declared->axis_count ? &declared->axes[i] : NULL;
        Axis *axis = &out->axes[i];
        axis->name = given ? given->name : usual[i];
        if (!has_one_enum(search, i) || !make_axis(search, i, axis)) return false;
        out->cell_count *= (size_t)(axis->to - axis->from) + 1;
        if (!given || given->from > given->to ||
            (given->from == axis->from && given->to == axis->to &&
             (given->names == axis->names || cJSON_Compare(given->names, axis->names, true))))
            continue;
        Text *rows = arena_text(search->arena);
        axis_print_row(rows, axis, 0);
        text_add(rows, " to ");
        axis_print_row(rows, axis, (size_t)(axis->to - axis->from));
        return REFUSE(search, "in the game '%s' has other rows, from %s; [%s] takes the game's",
                      axis->name, text_string(rows), axis->name);
    }
    return out->cell_count <= PARAM_MAX_CELLS ||
           REFUSE(search, "a table has at most %d cells", PARAM_MAX_CELLS);
}

static Origin origin_of(Search *search, const Param *param, const NumberHit *hit) {
    Origin origin = {.number = hit->number,
                     .type = hit->type,
                     .language = hit->file->language,
                     .file = hit->file->source.name,
                     .path = hit->file->source.path};
    origin.text = search_line(search->arena, hit->file, hit->number.offset, hit->number.length,
                              &origin.column);
    for (int i = 0; i < param->axis_count; i++) {
        const Axis *axis = &param->axes[i];
        origin.cell = origin.cell * (size_t)(axis->to - axis->from + 1) +
                      (size_t)(hit->rows[i].place - axis->from);
    }
    return origin;
}

static int by_cell(const void *a, const void *b) {
    const Origin *first = a, *second = b;
    if (first->cell != second->cell) return first->cell < second->cell ? -1 : 1;
    int files = strcmp(first->file, second->file);
    return files ? files : (int)first->number.offset - (int)second->number.offset;
}

static const char *key_of(const Search *search, const Param *param, size_t cell) {
    Text *key = arena_text(search->arena);
    param_key_print(key, param, cell);
    return text_string(key);
}

/* Every cell has a number, and those of one cell are equal. */
static bool check_cells(Search *search, const Param *param, Origins origins) {
    size_t next = 0;
    for (const Origin *origin = origins.items; origin < LIST_END(&origins); origin++) {
        if (origin->cell > next) break;
        if (origin->cell == next) {
            next++;
        } else if (!param_equal(param, origin[-1].number.value, origin->number.value)) {
            REFUSE(search, "%s would be both %s and %s", key_of(search, param, origin->cell),
                   origin[-1].number.spelling, origin->number.spelling);
            for (const Origin *each = origin - 1; param->axis_count && each <= origin; each++)
                diagnose_note(search->diagnostics, "%s:%u: %s", each->file, each->number.line,
                              each->text);
            if (!param->axis_count) search_note_hits(search);
            return note_remedy(search), false;
        }
    }
    if (next == param->cell_count) return true;
    REFUSE(search, "%s has no such number for %s, and a table is tuned whole",
           origins.items[0].file, key_of(search, param, next));
    diagnose_note(search->diagnostics, "a parameter can stand for one cell, as in table[3].field");
    return false;
}

bool search_shape(Search *search) {
    Variable *variable = search->variable;
    Param param = {.name = variable->name.text, .live = variable->param.live};
    if (!make_axes(search, &param) || !choose_type(search, &param.type)) return false;
    Origins origins = {0};
    for (size_t i = 0; i < search->hits.count; i++) {
        Origin origin = origin_of(search, &param, &search->hits.items[i]);
        if (!origin_convert(&origin, param.type))
            return REFUSE(search, "%s, at %s:%u, is no int", origin.number.spelling, origin.file,
                          origin.number.line);
        LIST_PUSH(search->arena, &origins, origin);
    }
    LIST_SORT(origins, by_cell);
    if (!check_cells(search, &param, origins)) return false;
    variable->param = param;
    variable->from->origins = origins;
    return true;
}
