#include "weaver/scan/starter.h"

#include <ctype.h>
#include <string.h>

#include "weaver/language/model/words.h"
#include "weaver/scan/listing.h"

/* Of each half of a parameter's name. */
enum { LONGEST_NAME = 28 };

bool starter_is_plain_name(const char *name) {
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) || name[length] == '_' || name[length] == ':')
        length++;
    return length && !name[length] && length <= VALUE_MAX_STRING;
}

/* "hit_damage" for Ship::hit, and then "hit_damage_2" for Rock::hit. */
static const char *name_param(Arena *arena, const ScanFunction *function, Strings *taken) {
    const char *first = arena_printf(arena, "%.*s_%s", LONGEST_NAME,
                                     words_last_part(function->name), function->knob);
    const char *name = first;
    for (int i = 2; strings_have(taken, name); i++) name = arena_printf(arena, "%s_%d", first, i);
    LIST_PUSH(arena, taken, name);
    return name;
}

static void print_advice(Arena *arena, const ScanFunction *function, bool scales, Strings *params,
                         Text *out) {
    text_add(out, "    // ");
    listing_add_plain(out, arena_printf(arena, "%s:%u  %s", function->file->name,
                                        function->facts.line, function->signature));
    if (!scales) {
        text_printf(out, "\n    BEFORE %s(*);\n", function->name);
        return;
    }
    const char *knob = function->knob, *param = name_param(arena, function, params);
    text_printf(out, "\n    /// Scales %s in %s.\n", knob, function->name);
    text_printf(out, "    param float %s = 1 range 0.25..4;\n", param);
    text_printf(out, "    BEFORE %s(", function->name);
    for (size_t i = 1; i < function->facts.knob_position; i++) text_add(out, "/?, ");
    text_printf(out, "%s %s, *) {\n", function->facts.knob_kind == HOST_INT ? "int" : "float",
                knob);
    text_printf(out, "        if (%s != 1) %s *= %s;\n    }\n", param, knob, param);
}

static void print_category(Arena *arena, const Starter *starter, Category category, Strings *params,
                           Text *out) {
    Text *body = arena_text(arena);
    for (size_t i = 0; i < starter->numbers.count; i++) {
        const Offer *offer = starter->numbers.items[i];
        if (offer->category != category) continue;
        text_printf(body, "    /// %s\n    ", offer_describe(arena, offer));
        offer_add_line(offer, body);
        text_add_char(body, '\n');
    }
    for (size_t i = 0; i < starter->functions.count; i++) {
        const ScanFunction *function = starter->functions.items[i];
        if (function->facts.category != category) continue;
        if (body->length) text_add_char(body, '\n');
        print_advice(arena, function, starter_scales(starter, function), params, body);
    }
    const char *name = category_name(category);
    if (body->length) text_printf(out, "\nAspect %s (%s) {\n%s}\n", name, name, text_string(body));
}

void starter_print(Arena *arena, const Starter *starter, Text *out) {
    text_add(out,
             "// The game plays as it did until a parameter is moved. Each pointcut reports its\n"
             "// function's calls. `gamespect scan --numbers` lists more numbers to add.\n");
    Strings params = {0};
    for (size_t i = 0; i < starter->numbers.count; i++)
        LIST_PUSH(arena, &params, starter->numbers.items[i]->name);
    for (int i = 1; i <= CATEGORY_COUNT; i++)
        print_category(arena, starter, (Category)(i % CATEGORY_COUNT), &params, out);
    rounds_print(starter->rounds, out);
}
