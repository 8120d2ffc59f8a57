/* The export of hits. There are millions, so the text that a site's or a block's hits share is
 * made once, and no tree is built. */
#include <inttypes.h>
#include <string.h>

#include "base/csv.h"
#include "base/number.h"
#include "schemas/block.h"
#include "server/routes/export/export.h"

typedef struct {
    const char *identity;                  /* The fields from the aspect to the phase. */
    const char *labels[LAYOUT_MAX_VALUES]; /* Each value's name in JSON, and a colon. */
    int *positions; /* For each value that has a column, its place in a hit, or -1. */
} SiteText;

typedef struct {
    Export *export;
    HitWalk *walk;
    Strings columns;
    Text start, scratch;
    SiteText *sites; /* As the source numbers them. Each is made when it is first needed. */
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
static void describe_start(HitWriter *writer, uint64_t time) {
    const HitWalk *walk = writer->walk;
    bool csv = writer->export->csv;
    Text *text = &writer->start;
    text_clear(text);
    text_printf(text, csv ? "%s," : "{\"session\":\"%s\",\"round\":", walk->session->uid);
    if (walk->round)
        text_printf(text, "%" PRId64, walk->round);
    else if (!csv)
        text_add(text, "null");
    text_printf(text, csv ? ",%" PRIu64 ",%" PRIu32 : ",\"time\":%" PRIu64 ",\"thread\":%" PRIu32,
                time, block_header(walk->reader)->thread);
    writer->export->out.failed |= text->failed;
}

static bool write_block(HitWriter *writer, Error *error) {
    Text *out = &writer->export->out;
    uint64_t time = UINT64_MAX;
    for (WalkedHit at; walk_next_hit(writer->walk, &at); time = at.hit.time) {
        SiteText *site = &writer->sites[at.site];
        if (!site->identity)
            describe_site(writer, writer->walk->source->sites.items[at.site], site);
        if (at.hit.time != time) describe_start(writer, at.hit.time);
        text_add_bytes(out, text_string(&writer->start), writer->start.length);
        text_add(out, site->identity);
        if (writer->export->csv) {
            add_csv_values(writer, site, &at.hit);
        } else {
            add_values(out, site, &at.hit);
            text_add_char(out, '}');
        }
        if (!export_end_row(writer->export, error)) return false;
    }
    return true;
}

/* The names of the values that the hits in the scope can have. */
static bool find_columns(HitWriter *writer, HitSource *source, Error *error) {
    NameSet names = {0};
    SiteSums sums;
    if (!store_scan_sums(source->store, source->arena, &source->scope, &sums, error)) return false;
    for (size_t i = 0, place; i < sums.count; i++) {
        if (!source_find_site(source, sums.items[i].key, &place)) continue;
        const Site *site = source->sites.items[place];
        if (source->pointcut && strcmp(site->pointcut, source->pointcut) != 0) continue;
        for (int j = 0; j < site->layout.count; j++)
            names_number(source->arena, &names, site->names[j]);
    }
    writer->columns = export_spread(writer->export, "values", names.all);
    return true;
}

bool export_hits(Export *export, Error *error) {
    Arena *arena = export->request->arena;
    HitSource *source = export_source(export, error);
    if (!source) return false;
    HitWriter writer = {export, walk_new(arena, source),
                        .sites = arena_alloc(arena, source->sites.count, sizeof(SiteText))};
    if (export->csv) {
        text_add(&export->out,
                 "session,round,time,thread,aspect,pointcut,function,file,phase,values");
        if (!find_columns(&writer, source, error)) return false;
        text_add_char(&export->out, '\n');
    }
    WalkStep step;
    walk_start(writer.walk, NULL, &EVERY_HIT);
    while ((step = walk_next_block(writer.walk, error)) == WALK_MORE && write_block(&writer, error))
        continue;
    text_free(&writer.start);
    text_free(&writer.scratch);
    return step == WALK_DONE;
}
