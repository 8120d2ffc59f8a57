#include "server/query/fold.h"

#include <ctype.h>
#include <sqlite3.h>
#include <string.h>

typedef struct {
    const char *text; /* As it was typed. */
    const char *name; /* Without its quotes, if it is a word. */
} SqlToken;
typedef LIST(SqlToken) SqlTokens;

typedef struct {
    Arena *arena;
    const Table *table;
    Table *folded;
    Strings aliases;
    Text *out;
} Folding;

static const char *const harmless[] = {
    "where", "group", "by", "having", "order", "asc",     "desc", "limit", "offset", "and",
    "or",    "not",   "in", "is",     "null",  "between", "like", "round", "abs",    "coalesce",
};

/* What becomes of a call: the first of its two parts, and the second if it has one. */
static const struct {
    const char *name, *opening;
    ColumnOrigin first;
    const char *middle, *closing;
} aggregates[] = {
    {"count", "coalesce(sum(", FROM_COUNT, NULL, "), 0)"},
    {"sum", "sum(", FROM_SUM, NULL, ")"},
    {"total", "total(", FROM_SUM, NULL, ")"},
    {"min", "min(", FROM_MIN, NULL, ")"},
    {"max", "max(", FROM_MAX, NULL, ")"},
    {"avg", "(total(", FROM_SUM, ") / sum(", "))"},
};

static size_t span_word(const char *text, const char *others) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || (text[length] && strchr(others, text[length])))
        length++;
    return length;
}

/* Gives 0 for whatever this does not follow, such as a comment or a doubled quote. */
static size_t span_token(const char *at) {
    if (*at == '"' || *at == '\'') {
        const char *end = strchr(at + 1, *at);
        return end && end[1] != *at ? (size_t)(end + 1 - at) : 0;
    }
    if (isalnum((unsigned char)*at) || *at == '_') {
        size_t length = span_word(at, isdigit((unsigned char)*at) ? "." : "_");
        return isdigit((unsigned char)*at) && tolower((unsigned char)at[length - 1]) == 'e'
                   ? 0
                   : length;
    }
    if (strncmp(at, "--", 2) == 0 || strncmp(at, "/*", 2) == 0) return 0;
    return strchr("(),*+-/%;", *at) ? 1 : strspn(at, "<>=!");
}

/* Enough empty tokens follow the last that looking ahead needs no check. */
static bool split(Arena *arena, const char *at, SqlTokens *out) {
    for (size_t length; *(at += strspn(at, " \t\r\n")); at += length) {
        if (!(length = span_token(at))) return false;
        SqlToken token = {.text = arena_copy(arena, at, length)};
        if (*at == '"') token.name = arena_copy(arena, at + 1, length - 2);
        if (isalpha((unsigned char)*at) || *at == '_') token.name = token.text;
        LIST_PUSH(arena, out, token);
    }
    for (int i = 0; i < 4; i++) LIST_PUSH(arena, out, (SqlToken){.text = ""});
    return true;
}

static bool is(const SqlToken *token, const char *text) {
    return !sqlite3_stricmp(token->text, text);
}

static bool is_among(const char *name, const char *const *names, size_t count) {
    while (count && sqlite3_stricmp(names[count - 1], name) != 0) count--;
    return count;
}

static void add_part(Folding *folding, ColumnOrigin origin, const char *value) {
    const char *name = arena_printf(folding->arena, "#%zu", folding->folded->columns.count);
    LIST_PUSH(folding->arena, &folding->folded->columns, (Column){name, FIELD_NULL, origin, value});
    text_printf(folding->out, "\"%s\"", name);
}

/* call: AGGREGATE "(" (VALUE | "*") ")" */
static bool fold_call(Folding *folding, const SqlToken *at) {
    size_t i = 0;
    while (i < COUNT_OF(aggregates) && !is(at, aggregates[i].name)) i++;
    if (i == COUNT_OF(aggregates) || !is(at + 1, "(") || !is(at + 3, ")")) return false;
    const Column *column = at[2].name ? table_column(folding->table, at[2].name) : NULL;
    if (!is(at + 2, "*") && !(column && column->origin == FROM_VALUE)) return false;
    text_add(folding->out, aggregates[i].opening);
    add_part(folding, column ? aggregates[i].first : FROM_HIT_COUNT, column ? column->value : NULL);
    if (aggregates[i].middle && column) {
        text_add(folding->out, aggregates[i].middle);
        add_part(folding, FROM_COUNT, column->value);
    }
    text_add(folding->out, aggregates[i].closing);
    return true;
}

static bool means_the_same(Folding *folding, const SqlToken *at) {
    if (!at->name) return !is(at, "*") || !(is(at - 1, "select") || is(at - 1, ","));
    if (is(at - 1, "from")) return !is(at + 1, ",");
    if (is(at, "from") || is(at, "as")) return true;
    if (is(at - 1, "as")) {
        LIST_PUSH(folding->arena, &folding->aliases, at->name);
        return at->name[0] != '#' && !is(at - 3, "from");
    }
    const Column *column = table_column(folding->table, at->name);
    if (column) return column->origin <= FROM_PHASE;
    return is_among(at->text, harmless, COUNT_OF(harmless)) ||
           (!is(at + 1, "(") && is_among(at->name, folding->aliases.items, folding->aliases.count));
}

static const Table *find_table(const Tables *tables, const SqlToken *at) {
    if (!is(at, "select")) return NULL;
    while (at->text[0] && !is(at, "from")) at++;
    const Table *table = at[1].name ? tables_find(tables, at[1].name) : NULL;
    return table && table->of_hits ? table : NULL;
}

const char *fold_query(Arena *arena, const Tables *tables, const char *query, Table **folded) {
    SqlTokens tokens = {0};
    for (int i = 0; i < 2; i++)
        LIST_PUSH(arena, &tokens, (SqlToken){.text = ""}); /* To look back. */
    const Table *table = split(arena, query, &tokens) ? find_table(tables, tokens.items + 2) : NULL;
    if (!table) return NULL;
    *folded = ARENA_NEW(arena, Table);
    **folded = (Table){table->name, .of_hits = true, .pointcut = table->pointcut, .folded = true,
                       .by_round = true};
    for (size_t i = 0; i < table->columns.count; i++)
        if (table->columns.items[i].origin <= FROM_PHASE)
            LIST_PUSH(arena, &(*folded)->columns, table->columns.items[i]);
    size_t kept = (*folded)->columns.count;

    Folding folding = {arena, table, *folded, .out = arena_text(arena)};
    text_add(folding.out, "SELECT");
    for (const SqlToken *at = tokens.items + 3; at->text[0]; at++) {
        text_add_char(folding.out, ' ');
        /* For an OR, SQLite may read the table once for each side, and must meet the same rows. */
        if (at->name && (is(at, "or") || !sqlite3_stricmp(at->name, "thread")))
            (*folded)->by_round = false;
        if (fold_call(&folding, at))
            at += 3;
        else if (means_the_same(&folding, at))
            text_add(folding.out, at->text);
        else
            return NULL;
    }
    size_t count = (*folded)->columns.count;
    return count > kept && count <= TABLE_MAX_COLUMNS ? folding.out->data : NULL;
}
