/* gamespect init: writes a starter aspect for the numbers and functions that the scan ranks first.
 */

#include "base/os/file.h"
#include "base/os/fs.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "cli/weaving.h"
#include "weaver/scan/starter.h"

enum { DEFAULT_POINTCUTS = 10, MAX_POINTCUTS = 200, DEFAULT_NUMBERS = 24, MAX_NUMBERS = 500 };

static const char *quoted(Arena *arena, const char *word) {
    Text *text = arena_text(arena);
    shell_add_word(text, word);
    return text_string(text);
}

static void explain_compiling(Arena *arena, const char *aspect, unsigned languages) {
    const char *path = path_real(arena, aspect);
    const char *launcher = arena_printf(arena, "gamespect cc -a %s", quoted(arena, path));
    printf("\nBuild from clean, with make:\n  make CC=%s",
           quoted(arena, arena_printf(arena, "%s gcc", launcher)));
    if (languages & LANGUAGE_CPP)
        printf(" CXX=%s", quoted(arena, arena_printf(arena, "%s g++", launcher)));
    printf("\nor with CMake:\n  launcher=%s\n  cmake -B woven",
           quoted(arena, arena_printf(arena, "gamespect;cc;-a;%s", path)));
    for (int i = 0; i < (languages & LANGUAGE_CPP ? 4 : 2); i++)
        printf("%s\"-DCMAKE_%s_%s_LAUNCHER=$launcher\"", i == 2 ? " \\\n    " : " ",
               i < 2 ? "C" : "CXX", i % 2 ? "LINKER" : "COMPILER");
    puts("\n  cmake --build woven");
}

static void explain(const Scan *scan, const Starter *starter, const char *aspect) {
    Arena *arena = scan->arena;
    unsigned chosen = 0, compiled = 0;
    for (size_t i = 0; i < starter->functions.count; i++)
        chosen |= starter->functions.items[i]->file->language;
    for (size_t i = 0; i < starter->numbers.count; i++)
        chosen |= starter->numbers.items[i]->file->file.language;
    for (size_t i = 0; i < scan->files.count; i++)
        if (scan_is_compiled(&scan->files.items[i])) compiled |= scan->files.items[i].language;

    printf("Wrote %s, with %zu of the game's numbers, %zu pointcut%s and %s.\n", aspect,
           starter->numbers.count, starter->functions.count,
           starter->functions.count == 1 ? "" : "s",
           starter->rounds.start ? "rounds" : "no rounds");
    if (chosen & LANGUAGES_NATIVE) explain_compiling(arena, aspect, compiled);
    const LanguageTraits *script = language_table;
    while (script->name && !(chosen & script->language & ~LANGUAGES_NATIVE)) script++;
    if (script->name) {
        printf("\nWeave a copy of the %s, to use in place of the original:\n"
               "  gamespect weave -a %s -o woven",
               script->title, quoted(arena, aspect));
        for (size_t i = 0; i < scan->paths.count; i++)
            printf(" %s", quoted(arena, scan->paths.items[i]));
        putchar('\n');
    }
    puts("\nThen run `gamespect serve`, open the address that it prints, and start the game.");
}

static int run(const Args *args, Error *error) {
    const char *aspect = args_value(args, "output", "balance.gs");
    int64_t count = DEFAULT_POINTCUTS, numbers = DEFAULT_NUMBERS;
    if (!args_int(args, "top", 1, MAX_POINTCUTS, &count, error) ||
        !args_int(args, "numbers", 0, MAX_NUMBERS, &numbers, error))
        return EXIT_USAGE;
    if (fs_link_status(aspect).kind != FS_MISSING) {
        error_set(error, ERROR_CONFLICT, "%s exists already; name another file with -o", aspect);
        return EXIT_FAILURE;
    }

    Scan scan = {args->arena, args->operands, args_value(args, "build", NULL), .messages = stderr};
    Starter starter = {0};
    if (!scan_run(&scan, error) ||
        !starter_choose(&scan, (StarterWish){(size_t)numbers, (size_t)count, args->rest}, &starter,
                        error))
        return EXIT_FAILURE;
    Text *text = arena_text(args->arena);
    starter_print(args->arena, &starter, text);
    if (!file_write(aspect, text_string(text), text->length, error)) return EXIT_FAILURE;
    if (starter.untried)
        fprintf(stderr,
                "warning: some of it is untried: %s\n"
                "note: to try them, give the flags after --, or a build folder with -p\n",
                starter.untried);
    explain(&scan, &starter, aspect);
    return EXIT_SUCCESS;
}

MODULE_EXPORT const Command command_init = {
    .usage = "[-p BUILD] [PATH...] [-o FILE] [--numbers COUNT] [-n COUNT] [-- FLAGS]",
    .details = "It takes the best of what `scan` and `scan --numbers` list, tries each as `check`\n"
               "would, and prints how to build. FLAGS are the compiler's.",
    .options =
        (const Option[]){
            WEAVING_BUILD_OPTION,
            {'o', "output", "FILE", "The aspect to write; by default balance.gs"},
            {0, "numbers", "COUNT", "How many numbers to make parameters of; by default 24"},
            {'n', "top", "COUNT", "How many functions to name; by default 10"},
            {0},
        },
    .max_operands = ANY_NUMBER,
    .takes_rest = true,
    .run = run,
};
