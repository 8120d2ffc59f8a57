#include "weaver/compiler/wrapper.h"

#include <fnmatch.h>
#include <string.h>

#include "base/os/path.h"

static const struct {
    const char *pattern;
    const char *with_value; /* Its options that the next word belongs to, between spaces. */
} wrappers[] = {
    {"*ccache", ""},
    {"distcc", ""},
    {"icecc", ""},
    {"buildcache", ""},
    {"env", " -u --unset "},
    {"nice", " -n "},
    {"ionice", " -c -n "},
    {"time", " -f -o "},
    {"sh", ""},
    {"bash", ""},
    {"perl", ""},
    {"python*", ""},
    {"gamespect", " -a -s --aspects --specs --root "},
};

static const char *const compilers[] = {"cc", "c++", "gcc", "g++", "clang", "clang++"};

static const char *options_of(const char *program) {
    for (size_t i = 0; i < COUNT_OF(wrappers); i++)
        if (fnmatch(wrappers[i].pattern, path_base(program), 0) == 0) return wrappers[i].with_value;
    return NULL;
}

bool wrapper_is_known(const char *program) { return options_of(program); }

/* A compiler's name may have a target before it and a version after: "arm-linux-gcc-12". */
static bool names_compiler(const char *word) {
    const char *name = path_base(word), *end = name + strlen(name);
    const char *dash = strrchr(name, '-');
    if (dash && strspn(dash + 1, "0123456789.") == strlen(dash + 1)) end = dash;
    const char *start = end;
    while (start > name && start[-1] != '-') start--;
    for (size_t i = 0; word[0] != '-' && i < COUNT_OF(compilers); i++)
        if (strlen(compilers[i]) == (size_t)(end - start) &&
            !strncmp(compilers[i], start, end - start))
            return true;
    return false;
}

static bool takes_value(const char *options, const char *word) {
    for (const char *at = options; (at = strstr(at, word)); at++)
        if (at[-1] == ' ' && at[strlen(word)] == ' ') return true;
    return false;
}

/* Where the program is that the word at `at` runs, or `at` itself when that is the compiler. */
static size_t next_program(Strings words, size_t at) {
    const char *options = options_of(words.items[at]);
    size_t next = at + 1;
    /* A wrapper of the user's own is known by the compiler that follows it. */
    if (!options)
        return next < words.count &&
                       (names_compiler(words.items[next]) || options_of(words.items[next])) &&
                       !*path_extension(words.items[next])
                   ? next
                   : at;
    if (strcmp(path_base(words.items[at]), "gamespect") == 0) next++;
    while (next < words.count && (words.items[next][0] == '-' || strchr(words.items[next], '='))) {
        /* A wrapper with no options may itself stand for the compiler, as in "distcc -c a.c". */
        if (words.items[next][0] == '-' && !options[0]) return at;
        next += words.items[next][0] == '-' && takes_value(options, words.items[next]) ? 2 : 1;
    }
    return next < words.count ? next : at;
}

size_t wrapper_count_words(Strings words) {
    size_t at = 0;
    for (size_t next; (next = next_program(words, at)) != at;) at = next;
    return at + 1;
}
