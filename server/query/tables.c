#include "server/query/tables.h"

#include <ctype.h>
#include <sqlite3.h>
#include <string.h>

static const Column hit_columns[] = {
    {"session", FIELD_TEXT, .origin = FROM_SESSION},
    {"round", FIELD_INT, .origin = FROM_ROUND},
    {"time", FIELD_INT, .origin = FROM_TIME},
    {"thread", FIELD_INT, .origin = FROM_THREAD},
    {"seq", FIELD_INT, .origin = FROM_SEQ},
    {"aspect", FIELD_TEXT, .origin = FROM_ASPECT},
    {"pointcut", FIELD_TEXT, .origin = FROM_POINTCUT},
    {"function", FIELD_TEXT, .origin = FROM_FUNCTION},
    {"file", FIELD_TEXT, .origin = FROM_FILE},
    {"phase", FIELD_TEXT, .origin = FROM_PHASE},
    {"values", FIELD_JSON, .origin = FROM_VALUES},
};

static const char *const type_names[] = {
    [FIELD_NULL] = "",     [FIELD_BOOL] = "INTEGER", [FIELD_INT] = "INTEGER",
    [FIELD_REAL] = "REAL", [FIELD_TEXT] = "TEXT",    [FIELD_JSON] = "TEXT"};

Table *tables_find(const Tables *tables, const char *name) {
    for (size_t i = 0; i < tables->count; i++)
        if (sqlite3_stricmp(tables->items[i]->name, name) == 0) return tables->items[i];
    return NULL;
}

const Column *table_column(const Table *table, const char *name) {
    for (size_t i = 0; i < table->columns.count; i++)
        if (sqlite3_stricmp(table->columns.items[i].name, name) == 0)
            return &table->columns.items[i];
    return NULL;
}

bool table_passes(const Table *table, const char *pointcut) {
    return !pointcut || !table->pointcut || strcmp(table->pointcut, pointcut) == 0;
}

static Table *add_table(Arena *arena, Tables *tables, const char *name) {
    Table *table = ARENA_NEW(arena, Table);
    /* SQLite keeps names that begin so for itself. */
    table->name = sqlite3_strnicmp(name, "sqlite_", 7) ? name : arena_printf(arena, "_%s", name);
    while (tables_find(tables, table->name)) table->name = arena_printf(arena, "%s_", table->name);
    LIST_PUSH(arena, tables, table);
    return table;
}

static Table *add_hit_table(Arena *arena, Tables *tables, const char *pointcut) {
    Table *table = add_table(arena, tables, pointcut ? pointcut : "hits");
    table->of_hits = true;
    table->pointcut = pointcut;
    for (const Column *column = hit_columns; column < hit_columns + COUNT_OF(hit_columns); column++)
        if (!pointcut || (column->origin != FROM_POINTCUT && column->origin != FROM_VALUES))
            LIST_PUSH(arena, &table->columns, *column);
    return table;
}

static void add_value(Arena *arena, Table *table, const char *value, ValueType stored) {
    FieldType type = stored == VALUE_STRING  ? FIELD_TEXT
                     : stored == VALUE_FLOAT ? FIELD_REAL
                                             : FIELD_INT;
    for (size_t i = 0; i < table->columns.count; i++) {
        Column *column = &table->columns.items[i];
        if (!column->value || strcmp(column->value, value) != 0) continue;
        if (column->type != type) column->type = FIELD_NULL;
        return;
    }
    if (table->columns.count == TABLE_MAX_COLUMNS) return;
    const char *name = value;
    while (table_column(table, name)) name = arena_printf(arena, "%s_", name);
    LIST_PUSH(arena, &table->columns, (Column){name, type, FROM_VALUE, value});
}

Tables tables_list(const HitSource *source) {
    Arena *arena = source->arena;
    Tables tables = {0};
    for (ScanKind kind = 0; kind < SCAN_TABLES; kind++) {
        Table *table = add_table(arena, &tables, scan_tables[kind].name);
        table->kind = kind;
        for (int i = 0; i < scan_tables[kind].width; i++) {
            const ScanColumn *column = &scan_tables[kind].columns[i];
            LIST_PUSH(arena, &table->columns, (Column){column->name, .type = column->type});
        }
    }
    add_hit_table(arena, &tables, NULL);

    size_t first = tables.count;
    NameSet pointcuts = {0};
    for (size_t i = 0; i < source->sites.count; i++) {
        const Site *site = source->sites.items[i];
        size_t place = first + names_number(arena, &pointcuts, site->pointcut);
        if (place == tables.count) add_hit_table(arena, &tables, site->pointcut);
        for (int j = 0; j < site->layout.count; j++)
            add_value(arena, tables.items[place], site->names[j], site->layout.types[j]);
    }
    return tables;
}

const char *table_quote(Arena *arena, const char *name) {
    bool bare = !isdigit((unsigned char)name[0]) && !sqlite3_keyword_check(name, (int)strlen(name));
    for (const char *at = name; *at; at++) bare &= isalnum((unsigned char)*at) || *at == '_';
    if (bare) return name;
    int size = 2 * (int)strlen(name) + 3;
    return sqlite3_snprintf(size, arena_alloc(arena, (size_t)size, 1), "\"%w\"", name);
}

const char *table_definition(Arena *arena, const Table *table) {
    Text *text = arena_text(arena);
    for (size_t i = 0; i < table->columns.count; i++) {
        const Column *column = &table->columns.items[i];
        text_printf(text, "%s%s %s", i ? ", " : "(", table_quote(arena, column->name),
                    type_names[column->type]);
    }
    text_add_char(text, ')');
    return text_string(text);
}

cJSON *tables_json(Arena *arena, const Tables *tables) {
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < tables->count; i++) {
        const Table *table = tables->items[i];
        cJSON *columns = cJSON_CreateArray();
        for (size_t j = 0; j < table->columns.count; j++)
            json_push(
                columns,
                JSON_OBJECT({"name", json_string(table_quote(arena, table->columns.items[j].name))},
                            {"type", json_string(type_names[table->columns.items[j].type])}));
        json_push(list, JSON_OBJECT({"name", json_string(table_quote(arena, table->name))},
                                    {"columns", columns}));
    }
    return list;
}
