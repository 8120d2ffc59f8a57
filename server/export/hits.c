/* The export of hits. There are millions, so the text that a site's or a block's hits share is
 * made once, and no tree is built. */
#include <inttypes.h>
#include <string.h>

#include "base/number.h"
#include "schemas/block.h"
#include "server/export/csv.h"
#include "server/export/export.h"

enum { SITE_BUCKETS = 4096 };

typedef struct SiteText {
    struct SiteText *next;
    uint64_t key;
    const char *identity;                  /* The fields from the aspect to the phase. */
    const char *labels[LAYOUT_MAX_VALUES]; /* Each value's name in JSON, and a colon. */
    int *positions; /* For each value that has a column, its place in a hit, or -1. */
} SiteText;

typedef struct {
    Export *export;
    BlockReader *reader;
    Strings columns;
    Text start, scratch;
    SiteText *sites[SITE_BUCKETS];
} HitWriter;

static const char *keep_scratch(HitWriter *writer) {
    const char *copy = arena_strdup(writer->export->request->arena, text_string(&writer->scratch));
    writer->export->out.failed |= writer->scratch.failed;
    text_clear(&writer->scratch);
    return copy;
}

static void describe_site(HitWriter *writer, const Site *site, SiteText *out) {
    const char *fields[][2] = {{"aspect", site->aspect},
                               {"pointcut", site->pointcut},
                               {"function", site->function},
                               {"file", site->file},
                               {"phase", site->phase}};
    bool csv = writer->export->csv;
    Text *text = &writer->scratch;
    text_clear(text);
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        text_add_char(text, ',');
        if (!csv) text_printf(text, "\"%s\":", fields[i][0]);
        (csv ? csv_add_text : json_print_string)(text, fields[i][1]);
    }
    text_add(text, csv ? "," : ",\"values\":");
    out->identity = keep_scratch(writer);

    const Strings *columns = &writer->columns;
    out->positions = arena_alloc(writer->export->request->arena, columns->count, sizeof(int));
    memset(out->positions, -1, columns->count * sizeof(int));
    for (int i = 0; i < site->layout.count; i++) {
        json_print_string(text, site->names[i]);
        text_add_char(text, ':');
        out->labels[i] = keep_scratch(writer);
        for (size_t j = 0; j < columns->count; j++)
            if (strcmp(columns->items[j], site->names[i]) == 0) out->positions[j] = i;
    }
}

static const SiteText *find_site(HitWriter *writer, int64_t game_id, uint64_t key, Error *error) {
    SiteText **link = &writer->sites[key % SITE_BUCKETS];
    while (*link && (*link)->key != key) link = &(*link)->next;
    if (*link) return *link;

    Request *request = writer->export->request;
    Arena arena = {0};
    Site site;
    if (store_site(request->store, &arena, game_id, key, &site, error)) {
        *link = ARENA_NEW(request->arena, SiteText);
        (*link)->key = key;
        describe_site(writer, &site, *link);
    }
    arena_free(&arena);
    return *link;
}

static void add_values(Text *out, const SiteText *site, const Hit *hit) {
    char before = '{';
    for (int i = 0; i < hit->layout->count; i++) {
        if (hit->absent >> i & 1) continue;
        text_add_char(out, before);
        text_add(out, site->labels[i]);
        value_print_json(out, hit->layout->types[i], hit->values[i]);
        before = ',';
    }
    text_add(out, before == '{' ? "{}" : "}");
}

static void add_csv_values(HitWriter *writer, const SiteText *site, const Hit *hit) {
    Text *out = &writer->export->out;
    text_clear(&writer->scratch);
    add_values(&writer->scratch, site, hit);
    csv_add_text(out, text_string(&writer->scratch));
    out->failed |= writer->scratch.failed;
    for (size_t column = 0; column < writer->columns.count; column++) {
        text_add_char(out, ',');
        int i = site->positions[column];
        if (i < 0 || hit->absent >> i & 1) continue;
        char digits[NUMBER_TEXT_SIZE];
        switch (hit->layout->types[i]) {
        case VALUE_STRING: csv_add_text(out, hit->values[i].s); break;
        case VALUE_FLOAT: text_add(out, number_format(hit->values[i].f, digits)); break;
        default: value_print_json(out, hit->layout->types[i], hit->values[i]);
        }
    }
}

/* The fields from the session to the thread, which change only with the time. */
static void describe_start(HitWriter *writer, const StoredBlock *block, uint64_t time) {
    bool csv = writer->export->csv;
    Text *text = &writer->start;
    text_clear(text);
    text_printf(text, csv ? "%s," : "{\"session\":\"%s\",\"round\":", block->session);
    if (block->round)
        text_printf(text, "%" PRId64, block->round);
    else if (!csv)
        text_add(text, "null");
    text_printf(text, csv ? ",%" PRIu64 ",%" PRIu32 : ",\"time\":%" PRIu64 ",\"thread\":%" PRIu32,
                time, block_header(writer->reader)->thread);
    writer->export->out.failed |= text->failed;
}

static bool write_block(void *context, const StoredBlock *block, Error *error) {
    HitWriter *writer = context;
    Text *out = &writer->export->out;
    if (!block_open(writer->reader, block->bytes.data, block->bytes.length, error))
        return error_prefix(error, "session %s", block->session);
    uint64_t time = UINT64_MAX;
    for (Hit hit; block_next(writer->reader, &hit); time = hit.time) {
        const SiteText *site = find_site(writer, block->game_id, hit.layout->key, error);
        if (!site) return false;
        if (hit.time != time) describe_start(writer, block, hit.time);
        text_add_bytes(out, text_string(&writer->start), writer->start.length);
        text_add(out, site->identity);
        if (writer->export->csv) {
            add_csv_values(writer, site, &hit);
        } else {
            add_values(out, site, &hit);
            text_add_char(out, '}');
        }
        if (!export_end_row(writer->export, error)) return false;
    }
    return true;
}

bool export_hits(Export *export, Error *error) {
    HitWriter *writer = ARENA_NEW(export->request->arena, HitWriter);
    writer->export = export;
    if (export->csv) {
        text_add(&export->out,
                 "session,round,time,thread,aspect,pointcut,function,file,phase,values");
        if (!export_spread(export, "values", NAMES_OF_VALUES, &writer->columns, error))
            return false;
        text_add_char(&export->out, '\n');
    }
    writer->reader = block_reader_new();
    bool ok = writer->reader ? store_scan_blocks(export->request->store, &export->scope,
                                                 write_block, writer, error)
                             : error_no_memory(error);
    block_reader_free(writer->reader);
    text_free(&writer->start);
    text_free(&writer->scratch);
    return ok;
}
