#include "weaver/scan/listing.h"

#include <string.h>

#include "base/json.h"
#include "base/names.h"

enum { WIDEST_NAME = 40 };

void listing_add_plain(Text *out, const char *text) {
    size_t from = out->length;
    text_add_utf8(out, text, strlen(text));
    for (; from < out->length; from++)
        if ((unsigned char)out->data[from] < ' ' || out->data[from] == '\x7f')
            out->data[from] = '?';
}

static int name_width(ScanFunctions functions) {
    size_t width = strlen("Function");
    for (size_t i = 0; i < functions.count; i++) {
        size_t length = strlen(functions.items[i]->name);
        if (length > width && length <= WIDEST_NAME) width = length;
    }
    return (int)width;
}

static void add_name_and_place(const ScanFunction *function, int width, Text *out) {
    int gap = width - (int)strlen(function->name);
    listing_add_plain(out, function->name);
    text_printf(out, "%*s  ", gap > 0 ? gap : 0, "");
    listing_add_plain(out, function->file->name);
    text_printf(out, ":%u", function->facts.line);
}

void listing_table(ScanFunctions functions, Text *out) {
    int width = name_width(functions);
    text_printf(out, "Score  Category  Callers  %-*s  Place\n", width, "Function");
    for (size_t i = 0; i < functions.count; i++) {
        const ScanFunction *function = functions.items[i];
        text_printf(out, "%5.1f  %-8s  %7zu  ", function->score,
                    category_name(function->facts.category), function->callers.count);
        add_name_and_place(function, width, out);
        if (*function->knob) text_printf(out, "  takes %s", function->knob);
        if (*function->changes)
            text_printf(out, "%s changes %s", *function->knob ? ";" : " ", function->changes);
        text_add_char(out, '\n');
    }
}

static void add_member(Text *out, const char *before, const char *value) {
    text_add(out, before);
    json_print_string(out, value);
}

static void add_array(ScanFunctions functions, bool with_calls, const char *gap, Text *out) {
    text_add_char(out, '[');
    for (size_t i = 0; i < functions.count; i++) {
        const ScanFunction *function = functions.items[i];
        text_printf(out, "%s%s", i ? "," : "", gap);
        add_member(out, "{\"name\":", function->name);
        add_member(out, ",\"signature\":", function->signature);
        add_member(out, ",\"file\":", function->file->name);
        text_printf(out, ",\"line\":%u", function->facts.line);
        add_member(out, ",\"category\":", category_name(function->facts.category));
        text_printf(out, ",\"score\":%.2f", function->score);
        if (with_calls) {
            text_add(out, ",\"callers\":");
            add_array(function->callers, false, "", out);
            text_add(out, ",\"callees\":");
            add_array(function->callees, false, "", out);
        }
        text_add_char(out, '}');
    }
    text_printf(out, "%s]", gap);
}

void listing_json(ScanFunctions functions, bool with_calls, Text *out) {
    add_array(functions, with_calls, "\n", out);
    text_add_char(out, '\n');
}

void listing_offers(Offers offers, Text *out) {
    text_add(out, "Score  Category  Place and value\n");
    for (size_t i = 0; i < offers.count; i++) {
        const Offer *offer = offers.items[i];
        text_printf(out, "%5.1f  %-8s  ", offer->score, category_name(offer->category));
        listing_add_plain(out, offer->file->file.name);
        text_printf(out, ":%u  %.9g", offer->line, offer->least);
        if (offer->kind == OFFER_COLUMN)
            text_printf(out, " to %.9g, in %zu rows", offer->most, offer->cells);
        text_add(out, "\n       ");
        offer_add_line(offer, out);
        text_add_char(out, '\n');
    }
}

void listing_offers_json(Arena *arena, Offers offers, Text *out) {
    text_add_char(out, '[');
    for (size_t i = 0; i < offers.count; i++) {
        const Offer *offer = offers.items[i];
        Text *line = arena_text(arena);
        offer_add_line(offer, line);
        add_member(out, i ? ",\n{\"name\":" : "\n{\"name\":", offer->name);
        add_member(out, ",\"param\":", text_string(line));
        add_member(out, ",\"description\":", offer_describe(arena, offer));
        add_member(out, ",\"file\":", offer->file->file.name);
        text_printf(out, ",\"line\":%u", offer->line);
        add_member(out, ",\"category\":", category_name(offer->category));
        text_printf(out, ",\"score\":%.2f}", offer->score);
    }
    text_add(out, "\n]\n");
}

static void add_neighbours(const char *heading, ScanFunctions functions, Text *out) {
    text_printf(out, "  %s%s\n", heading, functions.count ? ":" : " nothing that was scanned.");
    int width = name_width(functions);
    for (size_t i = 0; i < functions.count; i++) {
        text_add(out, "    ");
        add_name_and_place(functions.items[i], width, out);
        text_add_char(out, '\n');
    }
}

void listing_calls(ScanFunctions functions, Text *out) {
    for (size_t i = 0; i < functions.count; i++) {
        const ScanFunction *function = functions.items[i];
        if (i) text_add_char(out, '\n');
        add_name_and_place(function, 0, out);
        text_add(out, "  ");
        listing_add_plain(out, function->signature);
        text_add_char(out, '\n');
        add_neighbours("Called by", function->callers, out);
        add_neighbours("Calls", function->callees, out);
    }
}

typedef struct {
    Arena *arena;
    Text *out;
    NameSet nodes, edges;
} Drawing;

static void add_label(Text *out, const char *text) {
    Text plain = {0};
    listing_add_plain(&plain, text);
    for (const char *at = text_string(&plain); *at; at++)
        text_printf(out, "%s%c%s", strchr("\"\\", *at) ? "\\" : "", *at, *at == '&' ? "amp;" : "");
    text_free(&plain);
}

static size_t draw_node(Drawing *drawing, const ScanFunction *function, const char *style) {
    size_t known = drawing->nodes.all.count;
    const char *key = arena_printf(drawing->arena, "%p", (const void *)function);
    size_t number = names_number(drawing->arena, &drawing->nodes, key);
    if (number < known) return number;
    text_printf(drawing->out, "  f%zu [label=\"", number);
    add_label(drawing->out, function->name);
    text_add(drawing->out, "\\n");
    add_label(drawing->out, function->file->name);
    text_printf(drawing->out, ":%u\"%s];\n", function->facts.line, style);
    return number;
}

static void draw_edge(Drawing *drawing, const ScanFunction *caller, const ScanFunction *callee) {
    size_t from = draw_node(drawing, caller, ""), known = drawing->edges.all.count;
    const char *edge =
        arena_printf(drawing->arena, "f%zu -> f%zu", from, draw_node(drawing, callee, ""));
    if (names_number(drawing->arena, &drawing->edges, edge) == known)
        text_printf(drawing->out, "  %s;\n", edge);
}

static void draw_outward(Drawing *drawing, ScanFunctions ring, int depth, bool to_callers) {
    NameSet reached = {0};
    for (; depth > 0; depth--) {
        ScanFunctions next = {0};
        for (size_t i = 0; i < ring.count; i++) {
            ScanFunction *near = ring.items[i];
            ScanFunctions others = to_callers ? near->callers : near->callees;
            for (size_t j = 0; j < others.count; j++) {
                ScanFunction *far = others.items[j];
                draw_edge(drawing, to_callers ? far : near, to_callers ? near : far);
                size_t known = reached.all.count;
                const char *key = drawing->nodes.all.items[draw_node(drawing, far, "")];
                if (names_number(drawing->arena, &reached, key) == known)
                    LIST_PUSH(drawing->arena, &next, far);
            }
        }
        ring = next;
    }
}

void listing_dot(Arena *arena, ScanFunctions functions, int depth, Text *out) {
    Drawing drawing = {.arena = arena, .out = out};
    text_add(out, "digraph calls {\n  rankdir=LR;\n  node [shape=box];\n");
    for (size_t i = 0; i < functions.count; i++)
        draw_node(&drawing, functions.items[i], ", style=filled");
    draw_outward(&drawing, functions, depth, true);
    draw_outward(&drawing, functions, depth, false);
    text_add(out, "}\n");
}
