#include "weaver/project/project.h"

#include "tests/unit/launcher/support/tree.h"

/* The name of `file`, when `source` is compiled in `folder`. */
static const char *name_of(const char *file, const char *source, const char *folder,
                           ProjectHints hints) {
    tree_write(file, "");
    tree_write(source, "");
    tree_write(path_join(&unit_arena, folder, "log"), "");
    Project project = project_find(&unit_arena, &hints, path_folder(&unit_arena, tree_real(source)),
                                   tree_real(folder));
    const char *name = project_name(&project, tree_real(file));
    return name ? name : "(outside)";
}

static const ProjectHints none;

START_TEST(names_do_not_depend_on_where_the_build_runs) {
    tree_write("game/CMakeLists.txt", "");
    tree_write("game/src/ai/CMakeLists.txt", "");
    const char *folders[] = {"game", "game/src/ai", "game/build", "elsewhere", "."};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        ck_assert_str_eq(name_of("game/inc/x.h", "game/src/ai/a.c", folders[i], none), "inc/x.h");
        ck_assert_str_eq(name_of("sdk/sdl.h", "game/src/ai/a.c", folders[i], none), "(outside)");
    }
}
END_TEST

START_TEST(generated_files_are_named_from_their_build_tree) {
    tree_write("game/CMakeLists.txt", "");
    tree_write("out/src/Makefile", "");
    tree_write(
        "out/CMakeCache.txt",
        arena_printf(&unit_arena, "\nCMAKE_HOME_DIRECTORY:INTERNAL=%s\n", tree_real("game")));
    ck_assert_str_eq(name_of("out/src/gen.c", "out/src/gen.c", "out/src", none), "src/gen.c");
    ck_assert_str_eq(name_of("game/src/x.h", "out/src/gen.c", "out/src", none), "src/x.h");
    ck_assert_str_eq(name_of("out/config.h", "game/src/a.c", "out/src", none), "config.h");
}
END_TEST

START_TEST(the_search_stops_at_a_repository_or_a_build_tree) {
    tree_write("all/Makefile", "");
    tree_write("all/game/.git/HEAD", "");
    ck_assert_str_eq(name_of("all/game/src/a.c", "all/game/src/a.c", "all", none), "src/a.c");
    tree_write("all/build/config.status", "\nsrcdir='..'\n");
    tree_write("all/build/fetched/configure", "");
    ck_assert_str_eq(name_of("all/build/fetched/b.c", "all/build/fetched/b.c", ".", none), "b.c");
}
END_TEST

START_TEST(without_build_files_the_aspects_or_the_user_decide) {
    tree_write("game/tuning/x.gs", "");
    ProjectHints hints = {.aspects = tree_real("game/tuning")};
    ck_assert_str_eq(name_of("game/src/a.c", "game/src/a.c", "out", hints), "src/a.c");
    hints.root = tree_real(".");
    ck_assert_str_eq(name_of("game/src/a.c", "game/src/a.c", "game", hints), "game/src/a.c");
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_test(tests, names_do_not_depend_on_where_the_build_runs);
    tcase_add_test(tests, generated_files_are_named_from_their_build_tree);
    tcase_add_test(tests, the_search_stops_at_a_repository_or_a_build_tree);
    tcase_add_test(tests, without_build_files_the_aspects_or_the_user_decide);
}
