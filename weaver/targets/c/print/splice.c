#include "weaver/targets/c/print/splice.h"

#include <string.h>

#include "weaver/print/code.h"

CSplice *c_splice_of(CSplices *splices, const CFile *file) {
    for (size_t i = 0; i < splices->all.count; i++)
        if (splices->all.items[i]->file == file) return splices->all.items[i];
    const CUnit *unit = splices->unit;
    const CRequest *request = unit->request;
    CSplice *splice = ARENA_NEW(unit->arena, CSplice);
    char tag[HASH_TEXT_SIZE];
    *splice = (CSplice){
        .unit = unit,
        .host = splices->host,
        .file = file,
        .tag = arena_strdup(unit->arena, hash_format(hash_string(HASH_START, file->name), tag)),
        .line_name = request->line_name(request->context, file->path, file->spelled)};
    LIST_PUSH(unit->arena, &splices->all, splice);
    return splice;
}

void c_splice_lines(CSplice *splice, size_t offset, const char *lines) {
    edits_add(splice->unit->arena, &splice->edits,
              (SourceEdit){offset, offset, lines, .adds_lines = true});
}

void c_splice_words(CSplice *splice, size_t offset, const char *words) {
    edits_add(splice->unit->arena, &splice->edits, (SourceEdit){offset, offset, .text = words});
}

void c_splice_replace(CSplice *splice, size_t start, size_t end, const char *words) {
    edits_add(splice->unit->arena, &splice->edits, (SourceEdit){start, end, .text = words});
}

/* The file and line that the source's own #line directives give a byte. */
static const char *presumed_file(const CSplice *splice, size_t offset, unsigned *line) {
    CXSourceLocation location =
        clang_getLocationForOffset(splice->unit->parsed, splice->file->handle, (unsigned)offset);
    CXString name;
    clang_getPresumedLocation(location, &name, line, NULL);
    return c_string(splice->unit->arena, name);
}

const char *c_splice_origin(const CSplice *splice, size_t offset) {
    unsigned line;
    const char *own = presumed_file(splice, 0, &line);
    const char *name = presumed_file(splice, offset, &line);
    CCode code = {.arena = splice->unit->arena};
    c_code_origin(&code, line, strcmp(name, own) == 0 ? splice->line_name : name);
    return c_code_finish(&code);
}

static bool ends_line(char byte) { return byte == '\n' || byte == '\r'; }

/* Keeps the rest of a broken line in its columns, for the compiler's messages. */
static void add_margin(Text *out, const CFile *file, size_t first, size_t offset) {
    if (ends_line(file->text[offset])) return;
    size_t start = offset;
    while (start > first && !ends_line(file->text[start - 1])) start--;
    /* A file that is all on one line would grow by its square. */
    if (offset - start > 200) return;
    for (; start < offset; start++) text_add_char(out, file->text[start] == '\t' ? '\t' : ' ');
}

static void add_lines(Text *out, const CSplice *splice, size_t first, const SourceEdit *insertion) {
    const CFile *file = splice->file;
    /* The file may end in a backslash, which would swallow one line end. */
    if (insertion->start == file->length) text_add(out, "\n\n");
    if (out->length && out->data[out->length - 1] != '\n') text_add_char(out, '\n');
    text_add(out, insertion->text);
    if (insertion->start == file->length) return;
    text_add(out, c_splice_origin(splice, insertion->start));
    add_margin(out, file, first, insertion->start);
}

WovenFile c_splice_finish(CSplice *splice, const char *prelude) {
    const CFile *file = splice->file;
    size_t first = edits_first_offset(file->text, file->length);
    Text out = {0};
    text_add_bytes(&out, file->text, first);
    text_add(&out, prelude);
    text_add(&out, c_splice_origin(splice, 0));

    size_t copied = first;
    for (size_t i = 0; i < splice->edits.count; i++) {
        const SourceEdit *insertion = &splice->edits.items[i];
        text_add_bytes(&out, file->text + copied, insertion->start - copied);
        copied = insertion->end;
        if (insertion->adds_lines)
            add_lines(&out, splice, first, insertion);
        else
            text_add(&out, insertion->text);
    }
    text_add_bytes(&out, file->text + copied, file->length - copied);
    size_t length = out.length;
    return (WovenFile){file->path, code_keep(splice->unit->arena, &out), length,
                       file->is_source ? NULL : splice->line_name};
}
