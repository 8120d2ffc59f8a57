#include "weaver/targets/csharp/unit.h"

#include <inttypes.h>
#include <string.h>

#include "weaver/targets/csharp/advice.h"

CsUnit cs_unit_new(Arena *arena, const Weave *weave, const CsFile *file) {
    uint64_t hash = hash_string(hash_string(HASH_START, weave->game), file->source->name);
    return (CsUnit){arena, weave, file,
                    .runtime = arena_printf(arena, "GsRun_%012" PRIx64, hash >> 16)};
}

const char *cs_unit_lines(const CsUnit *unit, const char *text) {
    const char *own = unit->file->source->text;
    if (own[strcspn(own, "\r\n")] != '\r') return text;
    char *copy = arena_alloc(unit->arena, strlen(text) + 1, 2), *end = copy;
    for (; *text; *end++ = *text++)
        if (*text == '\n') *end++ = '\r';
    return copy;
}

const char *cs_unit_origin(const CsUnit *unit, unsigned line) {
    /* Mono's compiler orders pragmas by the lines that they claim to be on. */
    return cs_unit_lines(unit, arena_printf(unit->arena,
                                            "\n#line default\n#line %u\n"
                                            "#pragma warning restore " CS_WARNINGS "\n#line %u\n",
                                            line, line));
}

void cs_unit_add_after(CsUnit *unit, TSNode member, const char *lines) {
    uint32_t end = ts_node_end_byte(member);
    const char *origin = cs_unit_origin(unit, ts_node_end_point(member).row + 1);
    edits_add(unit->arena, &unit->edits,
              (SourceEdit){end, end, arena_printf(unit->arena, "%s%s", lines, origin),
                           .adds_lines = true});
}

typedef struct {
    const CsUnit *unit;
    CCode code;
    size_t copied;
    size_t directive; /* The next one. */
    int depth;        /* In #if directives. */
    int shifted;      /* The depth of the innermost of those to which lines were added. */
} Splice;

static void copy_to(Splice *splice, size_t end) {
    const char *text = splice->unit->file->source->text;
    c_code_add(&splice->code,
               arena_copy(splice->code.arena, text + splice->copied, end - splice->copied));
    splice->copied = end;
}

/* A compiler counts the lines of a branch that it skips, and skips the #line among them. */
static void copy_and_renumber(Splice *splice, size_t end) {
    const CsFile *file = splice->unit->file;
    for (; splice->directive < file->directives.count; splice->directive++) {
        const CsDirective *directive = &file->directives.items[splice->directive];
        if (directive->start >= end) break;
        if (directive->start < splice->copied) continue;
        if (directive->kind != DIRECTIVE_IF && splice->depth <= splice->shifted) {
            copy_to(splice, directive->end);
            const char *line = arena_printf(splice->code.arena, "\n#line %u", directive->line + 1);
            c_code_add(&splice->code, cs_unit_lines(splice->unit, line));
        }
        splice->depth += (directive->kind == DIRECTIVE_IF) - (directive->kind == DIRECTIVE_END);
        if (splice->shifted > splice->depth) splice->shifted = splice->depth;
    }
    copy_to(splice, end);
}

const char *cs_unit_finish(const CsUnit *unit) {
    Splice splice = {unit, .code = {.arena = unit->arena}};
    for (size_t i = 0; i < unit->edits.count; i++) {
        const SourceEdit *edit = &unit->edits.items[i];
        copy_and_renumber(&splice, edit->start);
        c_code_add(&splice.code, edit->text);
        splice.copied = edit->end;
        if (edit->adds_lines) splice.shifted = splice.depth;
    }
    copy_and_renumber(&splice, unit->file->source->length);
    c_code_add(&splice.code, cs_unit_lines(unit, cs_runtime_print(unit)));
    return c_code_finish(&splice.code);
}
