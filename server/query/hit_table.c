/* Hits as a virtual table. Conditions on the session, the round, the time and the pointcut choose
 * which blocks are read. SQLite still tests each row, so they need only never leave out too much.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "server/query/database.h"
#include "server/query/field.h"
#include "server/query/summaries.h"

typedef struct {
    sqlite3_vtab base;
    Database *database;
    const Table *table;
    int8_t **positions; /* By site, once it is met: each column's place in its values, or -1. */
} HitTable;

typedef struct {
    sqlite3_vtab_cursor base;
    Arena arena;
    HitTable *owner;
    const Column *columns;
    HitWalk *walk;
    Text pointcut, json;
    bool needs_order; /* A column that is read needs it. */
    bool in_order; /* Of this block. Otherwise it is read a layout at a time, which is quicker. */
    bool in_block, done;
    size_t layout;
    bool folded; /* The row stands for many hits, which the next two describe. */
    int64_t hit_count;
    ValueSum sums[LAYOUT_MAX_VALUES];
    Summaries summaries; /* What is left of them, when they stand in for this session's blocks. */
    WalkedHit at;
    const int8_t *positions;
} HitCursor;

static int connect_table(sqlite3 *db, void *data, int count, const char *const *words,
                         sqlite3_vtab **out, char **message) {
    (void)count, (void)message;
    Database *database = data;
    Arena *arena = database->source->arena;
    const char *schema = words[1], *name = words[2];
    HitTable *table = ARENA_NEW(arena, HitTable);
    table->database = database;
    table->table = strcmp(schema, "temp") ? tables_find(&database->tables, name) : database->folded;
    *out = &table->base;
    return sqlite3_declare_vtab(
        db, arena_printf(arena, "CREATE TABLE x %s", table_definition(arena, table->table)));
}

/* Were it the same function, the module's own name would be a table too. */
static int create_table(sqlite3 *db, void *data, int count, const char *const *words,
                        sqlite3_vtab **out, char **message) {
    return connect_table(db, data, count, words, out, message);
}

static int disconnect_table(sqlite3_vtab *table) {
    sqlite3_free(table->zErrMsg);
    return SQLITE_OK;
}

/* A plan has a letter for each condition that it uses. Capitals are upper bounds. */
static const struct {
    ColumnOrigin origin;
    int operators[2];
    char letter;
    double share; /* Of the hits that such a condition is taken to leave. */
} conditions[] = {
    {FROM_SESSION, {SQLITE_INDEX_CONSTRAINT_EQ}, 's', 1e-4},
    {FROM_POINTCUT, {SQLITE_INDEX_CONSTRAINT_EQ}, 'p', 0.5},
    {FROM_ROUND, {SQLITE_INDEX_CONSTRAINT_EQ}, '=', 0.05},
    {FROM_ROUND, {SQLITE_INDEX_CONSTRAINT_GT, SQLITE_INDEX_CONSTRAINT_GE}, 'r', 0.5},
    {FROM_ROUND, {SQLITE_INDEX_CONSTRAINT_LT, SQLITE_INDEX_CONSTRAINT_LE}, 'R', 0.5},
    {FROM_TIME, {SQLITE_INDEX_CONSTRAINT_EQ}, '@', 0.05},
    {FROM_TIME, {SQLITE_INDEX_CONSTRAINT_GT, SQLITE_INDEX_CONSTRAINT_GE}, 't', 0.5},
    {FROM_TIME, {SQLITE_INDEX_CONSTRAINT_LT, SQLITE_INDEX_CONSTRAINT_LE}, 'T', 0.5},
};

static bool is_condition(const Table *table, sqlite3_index_info *info, int i, size_t kind) {
    const struct sqlite3_index_constraint *term = &info->aConstraint[i];
    return term->usable && term->iColumn >= 0 &&
           table->columns.items[term->iColumn].origin == conditions[kind].origin &&
           (term->op == conditions[kind].operators[0] ||
            term->op == conditions[kind].operators[1]) &&
           sqlite3_stricmp(sqlite3_vtab_collation(info, i), "BINARY") == 0;
}

static int plan(sqlite3_vtab *base, sqlite3_index_info *info) {
    const Table *table = ((HitTable *)base)->table;
    char letters[COUNT_OF(conditions) + 1] = "";
    int used = 0;
    double rows = 1e8;
    for (size_t kind = 0; kind < COUNT_OF(conditions); kind++) {
        int i = 0;
        while (i < info->nConstraint && !is_condition(table, info, i, kind)) i++;
        if (i == info->nConstraint) continue;
        letters[used++] = conditions[kind].letter;
        info->aConstraintUsage[i].argvIndex = used;
        rows *= conditions[kind].share;
    }
    for (size_t i = 0; i < table->columns.count && i < 63; i++) {
        ColumnOrigin origin = table->columns.items[i].origin;
        if (origin == FROM_TIME || origin == FROM_SEQ) info->idxNum |= info->colUsed >> i & 1;
    }
    info->estimatedRows = (sqlite3_int64)rows;
    info->estimatedCost = rows;
    info->idxStr = sqlite3_mprintf("%s", letters);
    info->needToFreeIdxStr = true;
    return info->idxStr ? SQLITE_OK : SQLITE_NOMEM;
}

static int open_cursor(sqlite3_vtab *base, sqlite3_vtab_cursor **out) {
    HitCursor *cursor = calloc(1, sizeof *cursor);
    if (!cursor) return SQLITE_NOMEM;
    HitTable *owner = cursor->owner = (HitTable *)base;
    HitSource *source = owner->database->source;
    if (!owner->positions)
        owner->positions = arena_alloc(source->arena, source->sites.count, sizeof(int8_t *));
    cursor->columns = owner->table->columns.items;
    cursor->walk = walk_new(&cursor->arena, source);
    *out = &cursor->base;
    return SQLITE_OK;
}

static int close_cursor(sqlite3_vtab_cursor *base) {
    HitCursor *cursor = (HitCursor *)base;
    arena_free(&cursor->arena);
    text_free(&cursor->pointcut);
    text_free(&cursor->json);
    free(cursor);
    return SQLITE_OK;
}

static const Site *site_of(const HitCursor *cursor) {
    return cursor->walk->source->sites.items[cursor->at.site];
}

static void find_positions(HitCursor *cursor) {
    int8_t **known = &cursor->owner->positions[cursor->at.site];
    if (!*known) {
        const Site *site = site_of(cursor);
        size_t count = cursor->owner->table->columns.count;
        *known = memset(arena_alloc(cursor->walk->source->arena, count, 1), -1, count);
        for (size_t i = 0; i < count; i++)
            for (int8_t j = 0; cursor->columns[i].value && j < site->layout.count; j++)
                if (strcmp(site->names[j], cursor->columns[i].value) == 0) (*known)[i] = j;
    }
    cursor->positions = *known;
}

/* Sums what the columns ask for. Where one row could not give what SQLite makes of the single hits,
 * such as an overflow, it gives up, and they come singly. */
static bool fold_layout(HitCursor *cursor) {
    const Layout *layout = &site_of(cursor)->layout;
    uint64_t summed = 0;
    for (size_t i = 0; i < cursor->owner->table->columns.count; i++) {
        int at = (int)cursor->positions[i];
        if (at < 0 || summed >> at & 1) continue;
        if (layout->types[at] == VALUE_STRING) return false;
        ValueSum sum = block_sum(cursor->walk->reader, cursor->layout, at, SUM_ALL);
        if (isnan(sum.total) || sum.exact != (int64_t)sum.exact) return false;
        cursor->sums[at] = sum;
        summed |= UINT64_C(1) << at;
    }
    return true;
}

/* Finds a row in the first wanted layout from `cursor->layout` on. */
static bool enter_layout(HitCursor *cursor) {
    HitWalk *walk = cursor->walk;
    for (; cursor->layout < block_layout_count(walk->reader); cursor->layout++) {
        uint32_t hits;
        block_layout(walk->reader, cursor->layout, &hits);
        if (!hits || walk->sites[cursor->layout] == WALK_SKIPPED) continue;
        cursor->at.site = walk->sites[cursor->layout];
        find_positions(cursor);
        cursor->hit_count = hits;
        cursor->folded = cursor->owner->table->folded && fold_layout(cursor);
        return cursor->folded || block_next_of(walk->reader, cursor->layout, &cursor->at.hit);
    }
    return false;
}

static bool next_in_block(HitCursor *cursor) {
    if (cursor->in_order) {
        if (!walk_next_hit(cursor->walk, &cursor->at)) return false;
        find_positions(cursor);
        return true;
    }
    if (!cursor->folded && block_next_of(cursor->walk->reader, cursor->layout, &cursor->at.hit))
        return true;
    cursor->layout++;
    return enter_layout(cursor);
}

static bool enter_block(HitCursor *cursor) {
    const HitWalk *walk = cursor->walk;
    cursor->folded = false;
    cursor->layout = walk->first_wanted;
    cursor->in_order =
        cursor->needs_order || !walk->whole || (walk->wanted > 1 && !cursor->owner->table->folded);
    return walk->wanted && (cursor->in_order ? next_in_block(cursor) : enter_layout(cursor));
}

static bool next_summary(HitCursor *cursor) {
    if (!summaries_next(&cursor->summaries, cursor->walk, &cursor->at.site, &cursor->hit_count,
                        cursor->sums))
        return false;
    find_positions(cursor);
    return cursor->folded = true;
}

/* Finds the next row that is not in the block at hand. */
static int move_on(HitCursor *cursor) {
    Error *failure = &cursor->owner->database->failure;
    HitWalk *walk = cursor->walk;
    for (cursor->in_block = false; !next_summary(cursor);) {
        if (!database_has_time(cursor->owner->database, failure)) return SQLITE_INTERRUPT;
        if (walk_has_block(walk)) {
            if (!walk_open_block(walk, failure)) return SQLITE_ERROR;
            if ((cursor->in_block = enter_block(cursor))) break;
        } else if ((cursor->done = !walk_enter_session(walk))) {
            break;
        } else if (!summaries_read(&cursor->summaries, walk, cursor->owner->table, failure) ||
                   (!cursor->summaries.count && !walk_list_blocks(walk, failure))) {
            return SQLITE_ERROR;
        }
    }
    return SQLITE_OK;
}

static int next_row(sqlite3_vtab_cursor *base) {
    HitCursor *cursor = (HitCursor *)base;
    return cursor->in_block && next_in_block(cursor) ? SQLITE_OK : move_on(cursor);
}

/* Narrows inclusive bounds by a value that is a number. */
static void narrow(sqlite3_value *value, int64_t *first, int64_t *last) {
    int type = sqlite3_value_type(value);
    if (type != SQLITE_INTEGER && type != SQLITE_FLOAT) return;
    int64_t bound = sqlite3_value_int64(value);
    if (first && bound > *first) *first = bound;
    if (last && bound < *last) *last = bound;
}

static const char *text_of(sqlite3_value *value) {
    return sqlite3_value_type(value) == SQLITE_TEXT ? (const char *)sqlite3_value_text(value)
                                                    : NULL;
}

static int start(sqlite3_vtab_cursor *base, int needs_order, const char *letters, int count,
                 sqlite3_value **values) {
    HitCursor *cursor = (HitCursor *)base;
    HitFilter filter = EVERY_HIT;
    const char *session = NULL, *pointcut = NULL;
    for (int i = 0; i < count; i++) {
        switch (letters[i]) {
        case 's': session = text_of(values[i]); break;
        case 'p': pointcut = text_of(values[i]); break;
        case '=': narrow(values[i], &filter.first_round, &filter.last_round); break;
        case 'r': narrow(values[i], &filter.first_round, NULL); break;
        case 'R': narrow(values[i], NULL, &filter.last_round); break;
        case '@': narrow(values[i], &filter.first_time, &filter.last_time); break;
        case 't': narrow(values[i], &filter.first_time, NULL); break;
        default: narrow(values[i], NULL, &filter.last_time);
        }
    }
    text_clear(&cursor->pointcut);
    if (pointcut) text_add(&cursor->pointcut, pointcut);
    filter.pointcut = pointcut ? cursor->pointcut.data : cursor->owner->table->pointcut;
    cursor->needs_order = needs_order;
    walk_start(cursor->walk, session, &filter);
    cursor->summaries = (Summaries){0};
    cursor->done = false;
    return move_on(cursor);
}

static int is_done(sqlite3_vtab_cursor *base) { return ((HitCursor *)base)->done; }

static Field whole_number(int64_t number) { return (Field){FIELD_INT, {.i = number}}; }

static Field text_field(const char *text) { return (Field){FIELD_TEXT, {.s = text}}; }

static Field value_field(const HitCursor *cursor, int column) {
    const Hit *hit = &cursor->at.hit;
    int at = (int)cursor->positions[column];
    if (at < 0 || hit->absent >> at & 1) return (Field){0};
    return field_of_value(hit->layout->types[at], hit->values[at]);
}

static Field summary_field(const HitCursor *cursor, int column) {
    ColumnOrigin origin = cursor->columns[column].origin;
    if (!cursor->folded) {
        Field field = value_field(cursor, column);
        return origin == FROM_COUNT ? whole_number(field.type != FIELD_NULL) : field;
    }
    int at = (int)cursor->positions[column];
    if (at < 0 || !cursor->sums[at].count) return (Field){0};
    const ValueSum *sum = &cursor->sums[at];
    ValueType type = site_of(cursor)->layout.types[at];
    if (origin == FROM_COUNT) return whole_number(sum->count);
    if (origin != FROM_SUM) return field_of_value(type, origin == FROM_MIN ? sum->low : sum->high);
    return type == VALUE_FLOAT ? (Field){FIELD_REAL, {.f = sum->total}}
                               : whole_number((int64_t)sum->exact);
}

static Field values_field(HitCursor *cursor) {
    text_clear(&cursor->json);
    field_print_values(&cursor->json, site_of(cursor), cursor->at.hit.absent,
                       cursor->at.hit.values);
    return (Field){FIELD_JSON, {.s = text_string(&cursor->json)}};
}

static Field read_field(HitCursor *cursor, int column) {
    const HitWalk *walk = cursor->walk;
    switch (cursor->columns[column].origin) {
    case FROM_VALUE: return value_field(cursor, column);
    case FROM_SESSION: return text_field(walk->session->uid);
    case FROM_ROUND: return walk->round ? whole_number(walk->round) : (Field){0};
    case FROM_THREAD: return whole_number(block_header(walk->reader)->thread);
    case FROM_ASPECT: return text_field(site_of(cursor)->aspect);
    case FROM_POINTCUT: return text_field(site_of(cursor)->pointcut);
    case FROM_FUNCTION: return text_field(site_of(cursor)->function);
    case FROM_FILE: return text_field(site_of(cursor)->file);
    case FROM_PHASE: return text_field(site_of(cursor)->phase);
    case FROM_TIME: return whole_number((int64_t)cursor->at.hit.time);
    case FROM_SEQ: return whole_number((int64_t)cursor->at.number);
    case FROM_VALUES: return values_field(cursor);
    case FROM_HIT_COUNT: return whole_number(cursor->folded ? cursor->hit_count : 1);
    default: return summary_field(cursor, column);
    }
}

static int read_column(sqlite3_vtab_cursor *base, sqlite3_context *context, int column) {
    HitCursor *cursor = (HitCursor *)base;
    Field field = read_field(cursor, column);
    /* Names outlast the statement. Values and their JSON go with the block or the row. */
    bool lasts = cursor->columns[column].origin <= FROM_PHASE;
    if (field.type == FIELD_INT)
        sqlite3_result_int64(context, field.value.i);
    else if (field.type == FIELD_REAL)
        sqlite3_result_double(context, field.value.f);
    else if (field.type != FIELD_NULL)
        sqlite3_result_text(context, field.value.s, -1, lasts ? SQLITE_STATIC : SQLITE_TRANSIENT);
    return cursor->json.failed ? SQLITE_NOMEM : SQLITE_OK;
}

/* SQLite tells rows apart by this when it reads a table once for each side of an OR. */
static int read_rowid(sqlite3_vtab_cursor *base, sqlite3_int64 *out) {
    const HitCursor *cursor = (HitCursor *)base;
    const HitWalk *walk = cursor->walk;
    if (!cursor->in_block) return SQLITE_MISUSE;
    size_t layout =
        cursor->in_order ? block_index_of(walk->reader, cursor->at.hit.layout) : cursor->layout;
    int64_t block = walk->blocks.items[walk->next_block - 1].id;
    *out = (block * BLOCK_MAX_LAYOUTS + (int64_t)layout) * (BLOCK_MAX_HITS + 1) +
           block_hits_given(walk->reader, layout);
    return SQLITE_OK;
}

const sqlite3_module hit_table_module = {
    .xCreate = create_table,
    .xConnect = connect_table,
    .xBestIndex = plan,
    .xDisconnect = disconnect_table,
    .xDestroy = disconnect_table,
    .xOpen = open_cursor,
    .xClose = close_cursor,
    .xFilter = start,
    .xNext = next_row,
    .xEof = is_done,
    .xColumn = read_column,
    .xRowid = read_rowid,
};
