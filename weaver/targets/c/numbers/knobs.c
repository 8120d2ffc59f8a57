#include "weaver/targets/c/numbers/knobs.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "weaver/language/lower/bake.h"
#include "weaver/language/model/words.h"
#include "weaver/targets/c/print/advice.h"

static int by_place(const void *a, const void *b) {
    const CKnob *first = a, *second = b;
    if (first->file != second->file)
        return (uintptr_t)first->file < (uintptr_t)second->file ? -1 : 1;
    const GameNumber *one = &first->origin->number, *other = &second->origin->number;
    return one->offset + one->length <= other->offset
               ? -1
               : one->offset >= other->offset + other->length;
}

static const CFile *file_at(const CUnit *unit, const char *path) {
    for (size_t i = 0; i < unit->files.count; i++)
        if (unit->files.items[i]->name && strcmp(unit->files.items[i]->path, path) == 0)
            return unit->files.items[i];
    return NULL;
}

static bool has_moved(const CKnob *knob) {
    const GameNumber *number = &knob->origin->number;
    return knob->file &&
           (number->offset + number->length > knob->file->length ||
            memcmp(knob->file->text + number->offset, number->spelling, number->length) != 0);
}

CKnobs knobs_gather(CSplices *splices, Weave *weave) {
    CKnobs knobs = {weave->arena, splices->unit, weave, .splices = splices};
    const AspectSet *set = weave->aspects;
    for (size_t i = 0; i < set->params.count; i++) {
        const Variable *param = set->params.items[i];
        if (!param->from || bake_keeps_default(set->baked, param)) continue;
        for (size_t j = 0; j < param->from->origins.count; j++) {
            const Origin *origin = &param->from->origins.items[j];
            if (!(origin->language & LANGUAGES_NATIVE)) continue;
            CKnob knob = {param, origin, .file = file_at(knobs.unit, origin->path)};
            if (has_moved(&knob))
                knobs_refuse(&knobs, &knob, "its file changed during the build");
            else
                LIST_PUSH(knobs.arena, &knobs.all, knob);
        }
    }
    LIST_SORT(knobs.all, by_place);
    return knobs;
}

CKnob *knobs_at(const CKnobs *knobs, CPlace place) {
    Origin byte = {.number = {.offset = (uint32_t)place.offset, .length = 1}};
    CKnob key = {.origin = &byte, .file = place.file};
    return place.file ? bsearch(&key, knobs->all.items, knobs->all.count, sizeof key, by_place)
                      : NULL;
}

bool knob_covers(const CKnob *knob, CPlace use) {
    return use.file && use.file->name && match_covers_use(knob->param, use.file->path);
}

void knobs_note_use(CKnobs *knobs, const CKnob *knob, CPlace use) {
    LIST_PUSH(knobs->arena, &knobs->weave->uses, (WovenUse){knob->param, use.file->name, use.line});
}

void knobs_refuse_use(CKnobs *knobs, const CKnob *knob, CPlace use, const char *what) {
    Diagnostics *diagnostics = knobs->weave->diagnostics;
    diagnose_error(diagnostics, knob->param->from->span,
                   "'%s' cannot vary at %s:%u, where it is %s", knob->param->name.text,
                   use.file->name, use.line, what);
    diagnose_note(diagnostics, "to tune only the uses in other files, name those after 'in'");
}

void knobs_refuse(CKnobs *knobs, const CKnob *knob, const char *why) {
    diagnose_error(knobs->weave->diagnostics, knob->param->from->span,
                   "'%s' cannot vary at %s:%u, since %s", knob->param->name.text,
                   knob->origin->file, knob->origin->number.line, why);
}

typedef struct {
    enum CXTypeKind kind;
    enum { NUMBER_SIGNED, NUMBER_UNSIGNED, NUMBER_REAL } sort;
    const char *word, *spelling;
} NumberType;

static const NumberType number_types[] = {
    {CXType_Char_S, NUMBER_SIGNED, "char", "char"},
    {CXType_Char_U, NUMBER_UNSIGNED, "char", "char"},
    {CXType_SChar, NUMBER_SIGNED, "schar", "signed char"},
    {CXType_UChar, NUMBER_UNSIGNED, "uchar", "unsigned char"},
    {CXType_Short, NUMBER_SIGNED, "short", "short"},
    {CXType_UShort, NUMBER_UNSIGNED, "ushort", "unsigned short"},
    {CXType_Int, NUMBER_SIGNED, "int", "int"},
    {CXType_UInt, NUMBER_UNSIGNED, "uint", "unsigned"},
    {CXType_Long, NUMBER_SIGNED, "long", "long"},
    {CXType_ULong, NUMBER_UNSIGNED, "ulong", "unsigned long"},
    {CXType_LongLong, NUMBER_SIGNED, "llong", "long long"},
    {CXType_ULongLong, NUMBER_UNSIGNED, "ullong", "unsigned long long"},
    {CXType_Bool, NUMBER_UNSIGNED, "bool", "GS_BOOL"},
    {CXType_Float, NUMBER_REAL, "float", "float"},
    {CXType_Double, NUMBER_REAL, "double", "double"},
    {CXType_LongDouble, NUMBER_REAL, "ldouble", "long double"},
};

static const NumberType *number_type(CXType type) {
    type = clang_getCanonicalType(type);
    if (type.kind == CXType_Enum)
        return number_type(clang_getEnumDeclIntegerType(clang_getTypeDeclaration(type)));
    for (size_t i = 0; i < COUNT_OF(number_types); i++)
        if (number_types[i].kind == type.kind) return &number_types[i];
    return NULL;
}

bool knobs_is_number(CXType type) { return number_type(type); }

const char *knobs_conversion(CKnobs *knobs, const CKnob *knob, CXType type, const CFile *home) {
    const NumberType *to = number_type(type);
    if (!to) return NULL;
    bool is_float = knob->param->param.type == VALUE_FLOAT, is_real = to->sort == NUMBER_REAL;
    int bits = to->kind == CXType_Bool
                   ? 1
                   : 8 * (int)clang_Type_getSizeOf(type) - (to->sort == NUMBER_SIGNED);
    int64_t most = bits >= 63 ? INT64_MAX : (INT64_C(1) << bits) - 1;
    int64_t least = to->sort == NUMBER_SIGNED ? -most - 1 : 0;
    /* A game that has `unsigned none = -1` counts on the wrapping. */
    int64_t own = knob->param->initial.values[knob->origin->cell].i;
    bool wraps = !is_real && !is_float && (own < least || own > most);

    const char *name = arena_printf(knobs->arena, "gs_%s_as_%s",
                                    is_float ? "float"
                                    : wraps  ? "bits"
                                             : "int",
                                    to->word);
    const char *fitted =
        is_real || wraps
            ? arena_printf(knobs->arena, "(%s)gs_a", to->spelling)
            : arena_printf(knobs->arena, "GS_CLAMPED(%s, gs_a, %" PRId64 " - 1, %" PRId64 ")",
                           to->spelling, least + 1, most);
    CSplice *splice = c_splice_of(knobs->splices, home);
    splice->needs |= C_NEEDS_TUNED;
    strings_include(
        knobs->arena, &splice->definitions,
        arena_printf(
            knobs->arena,
            "#ifndef GS_HAS_%s\n#define GS_HAS_%s\nGS_CONVERSION(%s, %s, %s, %s, %s)\n#endif\n",
            name, name, name, to->spelling, is_float ? "f" : "i", fitted,
            is_real && is_float ? "GS_KEEPS_REAL" : "GS_KEEPS_NONE"));
    return name;
}

const char *knob_arguments(Arena *arena, const CKnob *knob) {
    return arena_printf(arena, "%zu /* %s */, %d", knob->param->index, knob->param->name.text,
                        knob->param->param.axis_count ? (int)knob->origin->cell : -1);
}

bool knobs_token_starts(const CKnobs *knobs, CXCursor cursor, const char *text) {
    CXTranslationUnit parsed = knobs->unit->parsed;
    CXSourceLocation location = clang_getCursorLocation(cursor);
    CXToken *tokens;
    unsigned count;
    clang_tokenize(parsed, clang_getRange(location, location), &tokens, &count);
    const char *token =
        count ? c_string(knobs->arena, clang_getTokenSpelling(parsed, *tokens)) : "";
    clang_disposeTokens(parsed, tokens, count);
    return strncmp(token, text, strlen(text)) == 0;
}

CPlace knobs_literal_place(const CKnobs *knobs, CXCursor literal) {
    CXSourceLocation location = clang_getCursorLocation(literal);
    CPlace place = c_unit_place(knobs->unit, location);
    bool is_plain =
        place.file && place.file->name && strchr("0123456789.", place.file->text[place.offset]);
    return is_plain ? place : c_unit_spelled(knobs->unit, location);
}

static unsigned offset_of(CXSourceLocation location) {
    unsigned offset;
    clang_getFileLocation(location, NULL, NULL, NULL, &offset);
    return offset;
}

static const TokenizedFile *tokenize(CKnobs *knobs, const CFile *file) {
    for (size_t i = 0; i < knobs->tokenized.count; i++)
        if (knobs->tokenized.items[i].file == file) return &knobs->tokenized.items[i];
    CXTranslationUnit parsed = knobs->unit->parsed;
    CXToken *tokens;
    unsigned count;
    clang_tokenize(
        parsed,
        clang_getRange(clang_getLocationForOffset(parsed, file->handle, 0),
                       clang_getLocationForOffset(parsed, file->handle, (unsigned)file->length)),
        &tokens, &count);
    TokenizedFile out = {.file = file};
    LIST_PUSH(knobs->arena, &out.tokens, (CToken){"", 0, 0});
    for (unsigned i = 0; i < count; i++) {
        if (clang_getTokenKind(tokens[i]) == CXToken_Comment) continue;
        CXSourceRange extent = clang_getTokenExtent(parsed, tokens[i]);
        unsigned start = offset_of(clang_getRangeStart(extent));
        LIST_PUSH(
            knobs->arena, &out.tokens,
            (CToken){file->text + start, start, offset_of(clang_getRangeEnd(extent)) - start});
    }
    LIST_PUSH(knobs->arena, &out.tokens, (CToken){"", (unsigned)file->length, 0});
    clang_disposeTokens(parsed, tokens, count);
    LIST_PUSH(knobs->arena, &knobs->tokenized, out);
    return &knobs->tokenized.items[knobs->tokenized.count - 1];
}

CTokens knobs_tokens(CKnobs *knobs, CPlace place) {
    static const CToken none[2] = {{"", 0, 0}, {"", 0, 0}};
    if (!place.file || !place.file->name) return (CTokens){none + 1, none + 1};
    const TokenizedFile *file = tokenize(knobs, place.file);
    const CToken *low = file->tokens.items + 1, *end = low + file->tokens.count - 2;
    for (const CToken *high = end; low < high;) {
        const CToken *middle = low + (high - low) / 2;
        if (middle->offset < place.offset)
            low = middle + 1;
        else
            high = middle;
    }
    return (CTokens){low, end};
}

bool token_is(const CToken *token, const char *text) {
    return token->length == strlen(text) && memcmp(token->text, text, token->length) == 0;
}

int token_nesting(const CToken *token) {
    if (token->length != 1) return 0;
    return strchr("([{", *token->text) ? 1 : strchr(")]}", *token->text) ? -1 : 0;
}

bool knobs_formula(CKnobs *knobs, const CKnob *knob, CPlace start, Formula *out) {
    const GameNumber *number = &knob->origin->number;
    Text *before = arena_text(knobs->arena), *after = arena_text(knobs->arena);
    bool holds = false;
    int depth = 0;
    for (CTokens tokens = knobs_tokens(knobs, start); tokens.at < tokens.end; tokens.at++) {
        const CToken *token = tokens.at;
        if ((depth += token_nesting(token)) < 0) break;
        if (!depth && (token_is(token, ",") || token_is(token, ";"))) break;
        if (token_is(token, "#")) return false;
        if (token->offset >= number->offset && token->offset < number->offset + number->length)
            holds = true;
        else
            text_printf(holds ? after : before, holds ? " %.*s" : "%.*s ", (int)token->length,
                        token->text);
    }
    *out = (Formula){text_string(before), text_string(after)};
    return holds && start.file == knob->file;
}

bool knobs_is_constexpr(const CKnobs *knobs, CXCursor declaration) {
    if (!clang_isDeclaration(declaration.kind)) return false;
    const char *text = c_declaration_text(knobs->arena, declaration);
    size_t length = declaration.kind == CXCursor_VarDecl ? strcspn(text, "=") : strlen(text);
    return words_mention(text, length, "constexpr") || words_mention(text, length, "consteval") ||
           words_mention(text, length, "constinit");
}
