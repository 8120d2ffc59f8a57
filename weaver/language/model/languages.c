#include "weaver/language/model/languages.h"

#include "weaver/language/model/words.h"
#include <string.h>
#include <strings.h>

#define EXTENSIONS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char *const none[] = {NULL};

const LanguageTraits language_table[] = {
    {LANGUAGE_C, "c", "C", "clang", EXTENSIONS(".c"), .headers = EXTENSIONS(".h")},
    {LANGUAGE_CPP, "cpp", "C++", "clang",
     EXTENSIONS(".cc", ".cp", ".cpp", ".cxx", ".c++", ".C", ".CPP", ".cppm", ".ccm", ".cxxm",
                ".c++m", ".ixx"),
     EXTENSIONS(".hh", ".hpp", ".hxx", ".h++", ".H", ".inl", ".ipp", ".tpp"), .has_templates = true,
     .has_operators = true},
    {LANGUAGE_LUA, "lua", "Lua", "lua", EXTENSIONS(".lua"), none, .is_untyped = true,
     .has_only_floats = true, .has_short_ints = true},
    {LANGUAGE_CSHARP, "csharp", "C#", "csharp", EXTENSIONS(".cs"), none, .has_references = true,
     .is_never_hot = true},
    {LANGUAGE_SKOOKUM, "skookum", "SkookumScript", .sources = none, .headers = none},
    {LANGUAGE_BLUEPRINT, "blueprint", "Blueprint", .sources = none, .headers = none},
    {0},
};

const LanguageTraits *language_traits(Language language) {
    const LanguageTraits *row = language_table;
    while (row->name && row->language != language) row++;
    return row;
}

const LanguageTraits *language_named(const char *name) {
    for (const LanguageTraits *row = language_table; row->name; row++)
        if (!strcasecmp(row->name, name)) return row;
    return NULL;
}

const LanguageTraits *language_of_extension(const char *extension) {
    for (const LanguageTraits *row = language_table; row->name; row++)
        if (words_have(row->sources, extension) || words_have(row->headers, extension)) return row;
    return NULL;
}
