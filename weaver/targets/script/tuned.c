#include "weaver/targets/script/tuned.h"

#include <stdlib.h>
#include <string.h>

#include "base/os/path.h"

static int by_start(const void *a, const void *b) {
    uint32_t first = ts_node_start_byte(((const TunedNumber *)a)->node);
    uint32_t second = ts_node_start_byte(((const TunedNumber *)b)->node);
    return (first > second) - (first < second);
}

static bool is_still_there(const Source *source, const GameNumber *number) {
    return number->offset + number->length <= source->length &&
           !memcmp(source->text + number->offset, number->spelling, number->length);
}

TunedNumbers tuned_numbers_in(Weave *weave, const WeaveSource *file, TSNode root) {
    TunedNumbers numbers = {0};
    const char *real = path_real(weave->arena, file->path);
    for (size_t i = 0; real && i < weave->aspects->params.count; i++) {
        const Variable *variable = weave->aspects->params.items[i];
        for (size_t j = 0; variable->from && j < variable->from->origins.count; j++) {
            const Origin *origin = &variable->from->origins.items[j];
            const GameNumber *number = &origin->number;
            if (number->holder->kind == HOLDER_DATA || strcmp(origin->path, real) != 0) continue;
            TSNode node = ts_node_named_descendant_for_byte_range(root, number->offset,
                                                                  number->offset + number->length);
            if (is_still_there(&file->source, number))
                LIST_PUSH(weave->arena, &numbers, (TunedNumber){variable, origin, node});
            else
                diagnose_error(weave->diagnostics, variable->from->span,
                               "%s changed while it was being woven", file->source.path);
        }
    }
    LIST_SORT(numbers, by_start);
    return numbers;
}

const TunedNumber *tuned_number_at(TunedNumbers numbers, TSNode node) {
    if (!numbers.count) return NULL;
    const TunedNumber *found = bsearch(&(TunedNumber){.node = node}, numbers.items, numbers.count,
                                       sizeof *numbers.items, by_start);
    return found && ts_node_eq(found->node, node) ? found : NULL;
}

void tuned_note_use(Weave *weave, const Variable *variable, Span span) {
    LIST_PUSH(weave->arena, &weave->uses, (WovenUse){variable, span.source->name, span.line});
}

static void note_declaration(Weave *weave, const Variable *variable, const char *remedy) {
    Span span = variable->name.span;
    diagnose_note(weave->diagnostics, "'%s' is declared at %s:%u; %s", variable->name.text,
                  span.source->path, span.line, remedy);
}

void tuned_refuse(Weave *weave, const Variable *variable, Span span, const char *why) {
    diagnose_error(weave->diagnostics, span, "'%s' cannot vary here, since %s", variable->name.text,
                   why);
    note_declaration(weave, variable,
                     "leave this file out with `in \"GLOB\"`, or tune a number where it is used");
}

void tuned_refuse_outside(Weave *weave, const Variable *variable, Span span) {
    diagnose_error(weave->diagnostics, span,
                   "`in` cannot keep '%s' from this use, since every file shares the variable",
                   variable->name.text);
    note_declaration(weave, variable, "add this file to its `in`");
}
