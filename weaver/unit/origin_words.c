#include "weaver/unit/origin_words.h"

#include <stdlib.h>
#include <string.h>

#include "weaver/language/lower/bake.h"
#include "weaver/language/match/match.h"
#include "weaver/language/model/words.h"
#include "weaver/survey/tokens.h"

/* A name whose mention is a use of a parameter's number, or may be. */
typedef struct {
    const char *text;
    size_t length;
    const Variable *param;
    const char *declared_at; /* The mention that defines it, in a survey's text, or NULL. */
    bool is_certain;         /* Otherwise it is a macro that pastes names together. */
} OriginWord;

typedef struct {
    Arena *arena;
    const Survey *survey;
    LIST(OriginWord) words;
} OriginSearch;

static void add_word(OriginSearch *search, OriginWord word) {
    for (size_t i = 0; i < search->words.count; i++) {
        const OriginWord *known = &search->words.items[i];
        if (known->param == word.param && known->declared_at == word.declared_at &&
            known->is_certain >= word.is_certain && strcmp(known->text, word.text) == 0)
            return;
    }
    word.length = strlen(word.text);
    LIST_PUSH(search->arena, &search->words, word);
}

/* Whether the number is woven wherever its name is used, and not where it stands. */
static bool goes_by_name(const GameNumber *number) {
    HolderKind kind = number->holder->kind;
    return kind == HOLDER_MACRO || kind == HOLDER_ENUMERATOR ||
           (kind == HOLDER_CONSTANT && number->is_whole && !number->steps.count);
}

/* Adds the words to look for. Returns true when the unit has a number that is woven in place. */
static bool add_origins(OriginSearch *search, const Variable *param) {
    for (size_t i = 0; i < param->from->origins.count; i++) {
        const Origin *origin = &param->from->origins.items[i];
        const Holder *holder = origin->number.holder;
        if (!(origin->language & LANGUAGES_NATIVE)) continue;
        const SurveyFile *file = survey_file(search->survey, origin->path);
        if (file && !goes_by_name(&origin->number)) return true;
        if (file ? holder->name_offset < file->length : holder->kind == HOLDER_CONSTANT)
            add_word(search, (OriginWord){words_last_part(holder->name), 0, param,
                                          file ? file->text + holder->name_offset : NULL, true});
    }
    return false;
}

static bool may_paste(const OutlineMacro *macro, const OriginWord *word) {
    for (size_t i = 0; i < macro->pastes.count; i++) {
        size_t start = strlen(macro->pastes.items[i].start),
               end = strlen(macro->pastes.items[i].end);
        if (start + end <= word->length &&
            strncmp(word->text, macro->pastes.items[i].start, start) == 0 &&
            strcmp(word->text + word->length - end, macro->pastes.items[i].end) == 0)
            return true;
    }
    return false;
}

static void add_macros_naming(OriginSearch *search, const Outline *outline, OriginWord word) {
    for (size_t i = 0; i < outline->macros.count; i++) {
        const OutlineMacro *macro = &outline->macros.items[i];
        bool names = strings_have(&macro->words, word.text);
        if (names || may_paste(macro, &word))
            add_word(search,
                     (OriginWord){macro->name, 0, word.param, NULL, names && word.is_certain});
    }
}

static int by_text(const void *a, const void *b) {
    const OriginWord *first = a, *second = b;
    if (first->length != second->length) return first->length < second->length ? -1 : 1;
    return memcmp(first->text, second->text, first->length);
}

static SurveyAnswer judge_mention(const OriginSearch *search, const SurveyFile *file,
                                  CodeToken token) {
    const OriginWord *first = search->words.items, *end = first + search->words.count;
    OriginWord key = {token.start, .length = token.length};
    const OriginWord *word = bsearch(&key, first, search->words.count, sizeof key, by_text);
    while (word && word > first && by_text(word - 1, &key) == 0) word--;
    SurveyAnswer answer = SURVEY_NO;
    for (; word && word < end && answer != SURVEY_LIKELY && by_text(word, &key) == 0; word++)
        if (word->declared_at != token.start && match_covers_use(word->param, file->path))
            answer = word->is_certain ? SURVEY_LIKELY : SURVEY_CANNOT_TELL;
    return answer;
}

/* A macro's definition uses nothing, and nor does a test of whether it has one, or a declaration
 * such as `extern const int MAX;`. */
static SurveyAnswer search_file(const OriginSearch *search, const SurveyFile *file) {
    CodeLexer lexer =
        tokens_start(tokens_rules_of_c(search->survey->is_cpp), file->text, file->length);
    SurveyAnswer answer = SURVEY_NO;
    bool is_declaring = false;
    for (CodeToken token;
         answer != SURVEY_LIKELY && (token = tokens_next(&lexer)).kind != CODE_END;) {
        if (token.kind == '#') {
            token = tokens_next(&lexer);
            if (tokens_is_among(&token, " define undef ifdef ifndef include "))
                while (!tokens_ends_line(token)) token = tokens_next(&lexer);
        } else if (token.kind != CODE_WORD) {
            is_declaring &= strchr(",:*\n", token.kind) != NULL;
        } else if (tokens_is(&token, "extern")) {
            is_declaring = true;
        } else if (!is_declaring) {
            SurveyAnswer found = judge_mention(search, file, token);
            if (found > answer) answer = found;
        }
    }
    return answer;
}

SurveyAnswer origin_words_search(const Weaver *weaver, const Survey *survey) {
    const AspectSet *set = weaver->aspects;
    OriginSearch search = {weaver->arena, .survey = survey};
    bool has_any = false;
    for (size_t i = 0; aspects_have_origins(set, LANGUAGES_NATIVE) && i < set->params.count; i++) {
        const Variable *param = set->params.items[i];
        if (!param->from || bake_keeps_default(set->baked, param)) continue;
        if (add_origins(&search, param)) return SURVEY_LIKELY;
        has_any = true;
    }
    for (size_t i = 0; i < search.words.count; i++) {
        add_macros_naming(&search, &survey->command_line, search.words.items[i]);
        for (size_t j = 0; j < survey->files.count; j++)
            add_macros_naming(&search, &survey->files.items[j]->outline, search.words.items[i]);
    }
    LIST_SORT(search.words, by_text);
    SurveyAnswer answer = has_any && survey->incomplete ? SURVEY_CANNOT_TELL : SURVEY_NO;
    for (size_t i = 0; search.words.count && answer != SURVEY_LIKELY && i < survey->files.count;
         i++) {
        SurveyAnswer found = search_file(&search, survey->files.items[i]);
        if (found > answer) answer = found;
    }
    return answer;
}
