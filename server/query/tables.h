/* The tables that a query sees: those that the store scans, `hits`, and one for each pointcut. */
#pragma once

#include "server/query/source.h"

enum { TABLE_MAX_COLUMNS = 500 };

/* Where a column of hits comes from. Those up to FROM_PHASE are the same for all of a site's hits
 * in a block. */
typedef enum {
    FROM_SESSION,
    FROM_ROUND,
    FROM_THREAD,
    FROM_ASPECT,
    FROM_POINTCUT,
    FROM_FUNCTION,
    FROM_FILE,
    FROM_PHASE,
    FROM_TIME,
    FROM_SEQ,
    FROM_VALUES, /* All of them, as JSON. */
    FROM_VALUE,
    /* For a row that stands for many hits: see fold.h. */
    FROM_HIT_COUNT,
    FROM_COUNT,
    FROM_SUM,
    FROM_MIN,
    FROM_MAX,
} ColumnOrigin;

typedef struct {
    const char *name;
    FieldType type; /* FIELD_NULL when its sites differ. */
    ColumnOrigin origin;
    const char *value; /* The name that sites have for it. */
} Column;

typedef struct {
    const char *name;
    LIST(Column) columns;
    bool of_hits;
    ScanKind kind;        /* Unless it is of hits. */
    const char *pointcut; /* Or NULL, for all hits. */
    bool folded;
    bool by_round; /* A folded row may stand for a whole round, of all threads. */
    bool filled;
} Table;

typedef LIST(Table *) Tables;

/* They live in the source's arena. */
Tables tables_list(const HitSource *source);
/* These match names as SQL does, in any case. */
Table *tables_find(const Tables *tables, const char *name);
const Column *table_column(const Table *table, const char *name);
/* Whether a table of hits can hold any of a pointcut's, or for NULL of any pointcut's. */
bool table_passes(const Table *table, const char *pointcut);
/* Its columns, as CREATE TABLE takes them. */
const char *table_definition(Arena *arena, const Table *table);
/* The name, in quotes if SQL needs them. */
const char *table_quote(Arena *arena, const char *name);
/* [{name, columns: [{name, type}]}], with the names as they are typed. The caller owns it. */
cJSON *tables_json(Arena *arena, const Tables *tables);
