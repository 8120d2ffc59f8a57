#include "spool/spool.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "agent/core/settings.h"
#include "agent/record/recording.h"
#include "base/os/file.h"
#include "tests/unit/agent/support/rig.h"

enum { BATCH = 20000 };

static int batches = 1;

/* Random series do not compress, so each batch takes about 190 KB of the spool. */
static void play_batches(void) {
    gs_binding *game = rig_bind();
    for (int batch = 0; batch < batches; batch++) {
        gs_round_begin(NULL);
        for (int i = 0; i < BATCH; i++) rig_hit(game, (int64_t)unit_random(), batch * BATCH + i);
        gs_round_end(true);
        Ring *ring = recording.mapped.rings[0];
        while (batch + 1 < batches && LOAD(ring->tail) < ring->writer.head) usleep(1000);
    }
}

static void play_and_crash(void) {
    play_batches();
    raise(SIGKILL);
}

static const char *session_id(size_t index) {
    Text ids = {0};
    ck_assert(spool_list("spool", &ids, NULL) && ids.length > index * SPOOL_ID_SIZE);
    const char *id = arena_strdup(&unit_arena, ids.data + index * SPOOL_ID_SIZE);
    text_free(&ids);
    return id;
}

static const char *memory_folder(const char *id) {
    char root[DISK_NAME_SIZE];
    ck_assert(disk_memory_root(root, false));
    return arena_printf(&unit_arena, "%s/%s", root, id);
}

static uint64_t hits_size(const char *id) {
    uint32_t first = 0, last = 0;
    return folder_survey(arena_printf(&unit_arena, "spool/%s", id), "hits", &first, &last);
}

static void assert_latest_hits(const Report *report, int64_t played) {
    int64_t kept = (int64_t)report->hits.count;
    for (int64_t i = 0; i < kept; i++)
        if (report->hits.items[i].values[1].i != played - kept + i) ck_abort_msg("a hit is amiss");
}

START_TEST(recovers_every_hit_of_a_crash) {
    rig_set_up("live");
    batches = 3;
    ck_assert_int_eq(rig_run(play_and_crash), SIGKILL);
    const char *memory = memory_folder(session_id(0));
    ck_assert(disk_status(memory).exists);
    Report report = {0};
    report_read_spool(&report);
    ck_assert_uint_eq(report.hits.count, 3 * BATCH);
    assert_latest_hits(&report, 3 * BATCH);
    ck_assert_str_eq(json_get_string(report_find(&report, "end", 0), "status", ""), "crashed");
    ck_assert(!disk_status(memory).exists && rmdir("spool") == 0);
}
END_TEST

START_TEST(leaves_a_running_game_alone_but_not_one_whose_child_lives) {
    int ready[2], release[2];
    char byte = 0;
    rig_set_up("live");
    ck_assert(pipe(ready) == 0 && pipe(release) == 0);
    pid_t game = fork();
    if (game == 0) {
        close(release[1]);
        play_batches();
        if (fork() == 0) {
            settings.spool = "the child's spool";
            rig_hit(rig_bind(), 0, -1);
            gs_round_begin("the child's");
            REQUIRE(gs_round_number() == 2 && write(ready[1], &byte, 1) == 1);
        }
        _exit((int)read(release[0], &byte, 1));
    }
    Error error;
    ck_assert_int_eq(read(ready[0], &byte, 1), 1);
    ck_assert(!spool_open("spool", session_id(0), &error) && error.kind == ERROR_CONFLICT);
    ck_assert(kill(game, SIGKILL) == 0 && waitpid(game, NULL, 0) == game);
    Report report = {0};
    report_read_spool(&report);
    ck_assert_uint_eq(report.hits.count, BATCH);
    ck_assert(!report_find(&report, "round_begin", 1));
}
END_TEST

START_TEST(drops_the_oldest_hits_past_the_limit) {
    rig_set_up("live");
    setenv("GAMESPECT_SPOOL_MB", "1", true);
    batches = 12;
    ck_assert_int_eq(rig_run(play_batches), 0);
    ck_assert_uint_le(hits_size(session_id(0)), 1200 << 10);

    /* The second game's hits are newer, so they push out the first's. */
    batches = 2;
    ck_assert_int_eq(rig_run(play_batches), 0);
    const char *second = session_id(1);
    ck_assert_uint_le(hits_size(session_id(0)) + hits_size(second), 1200 << 10);
    ck_assert_uint_ge(hits_size(second), 300 << 10);
    spool_close(spool_open("spool", second, NULL), true);

    Report report = {0};
    report_read_spool(&report);
    ck_assert_uint_gt(report.hits.count, 0);
    assert_latest_hits(&report, 12 * BATCH);
    ck_assert_int_eq(report_count(&report, SITE_NUMBERED, "seen"), 12 * BATCH);
    ck_assert_int_eq(report_count(&report, SITE_NUMBERED, "dropped"),
                     12 * BATCH - report.hits.count);
    ck_assert(report_find(&report, "round_end", 11));
}
END_TEST

/* Files that are already there stand in for a disk that refuses new ones. */
static void play_on_a_full_disk(void) {
    char path[DISK_PATH_SIZE];
    rig_bind();
    for (uint32_t i = 1; i < 10; i++)
        REQUIRE(disk_make_folder(disk_name(path, recording.folder.disk, "hits", i)));
    play_batches();
}

START_TEST(keeps_hits_in_memory_when_the_disk_refuses_them) {
    rig_set_up("live");
    rig_catch_warnings();
    batches = 3;
    ck_assert_int_eq(rig_run(play_on_a_full_disk), 0);
    const char *said = rig_warnings();
    ck_assert_contains(said, "/spool: File exists; what is not delivered is kept in memory\n");
    ck_assert(strchr(said, '\n')[1] == '\0');
    for (int i = 1; i < 10; i++)
        rmdir(arena_printf(&unit_arena, "spool/%s/hits-%d", session_id(0), i));
    Report report = {0};
    report_read_spool(&report);
    ck_assert_uint_eq(report.hits.count, 3 * BATCH);
}
END_TEST

START_TEST(ends_a_session_that_lost_its_rings_and_its_last_write) {
    rig_set_up("live");
    batches = 3;
    ck_assert_int_eq(rig_run(play_and_crash), SIGKILL);
    const char *id = session_id(0), *hits = arena_printf(&unit_arena, "spool/%s/hits-1", id);
    ck_assert(folder_remove(memory_folder(id), NULL));
    ck_assert(truncate(hits, 250 << 10) == 0);
    Report report = {0};
    report_read_spool(&report);
    ck_assert(report.hits.count >= BATCH && report.hits.count < 2 * (size_t)BATCH);
    ck_assert_str_eq(json_get_string(report_find(&report, "end", 0), "status", ""), "crashed");
}
END_TEST

static int rounds_before_crash;

static void win_and_crash(void) {
    gs_binding *game = rig_bind();
    for (int round = 1; round <= rounds_before_crash; round++) {
        gs_round_begin(NULL);
        rig_hit(game, 0, round);
        gs_round_record_int("number", round);
        gs_round_end(true);
        if (round % 50 == 0) usleep(100000);
    }
    raise(SIGKILL);
}

START_TEST(keeps_results_through_a_crash_and_a_restart) {
    rig_set_up("live");
    rounds_before_crash = (int[]){1, 20, 151}[_i];
    ck_assert_int_eq(rig_run(win_and_crash), SIGKILL);
    ck_assert(folder_remove(memory_folder(session_id(0)), NULL));
    Report report = {0};
    report_read_spool(&report);
    ck_assert(report_find(&report, "hello", 0) == report.messages.items[0]);
    ck_assert(!report_find(&report, "hello", 1) && report_find(&report, "manifest", 1));
    int64_t results = 0;
    const cJSON *end;
    for (int i = 0; (end = report_find(&report, "round_end", i)); i++)
        results += json_get_int(json_get(end, "metrics"), "number", 0) == results + 1;
    ck_assert_int_eq(results, rounds_before_crash);
    ck_assert(json_get_bool(report_find(&report, "end", 0), "incomplete", false));
}
END_TEST

/* A limit on file size stands in for a tmpfs with no room for the ring. */
static void crash_with_a_ring_in_plain_memory(void) {
    rig_bind();
    REQUIRE(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 20, 1 << 20}) == 0);
    play_and_crash();
}

START_TEST(says_so_only_when_a_crash_has_lost_hits) {
    rig_set_up("live");
    Report whole = rig_play(play_and_crash, SIGKILL);
    ck_assert(!json_get(report_find(&whole, "end", 0), "incomplete"));
    Report cut = rig_play(crash_with_a_ring_in_plain_memory, SIGKILL);
    ck_assert(json_get_bool(report_find(&cut, "end", 0), "incomplete", false));
}
END_TEST

static void scribble(void *folder, const char *name) {
    char path[DISK_PATH_SIZE];
    uint64_t size = disk_status(disk_join(path, folder, name)).size;
    for (int i = 0; strchr(name, '-') && size && i < 6; i++) {
        uint64_t bits = unit_random() >> unit_random() % 64;
        /* Headers are small, and matter most. */
        uint64_t at = unit_random() % (i % 2 ? size : 400);
        disk_write(path, false, at & ~7, &bits, sizeof bits);
    }
}

START_TEST(reads_damaged_files_without_harm) {
    for (int i = 0; i < 100 * _i; i++) unit_random();
    rig_set_up("live");
    ck_assert_int_eq(rig_run(play_and_crash), SIGKILL);
    const char *id = session_id(0), *memory = memory_folder(id);
    disk_each(memory, scribble, (void *)memory);
    Error error = {0};
    SpoolReader *reader = spool_open("spool", id, &error);
    SpoolMessage message = {0};
    while (reader && spool_next(reader, &message)) continue;
    ck_assert(reader ? message.mark.stream == STREAM_END : error.kind != ERROR_NONE);
    spool_close(reader, true);
    folder_remove(memory, NULL);
}
END_TEST

START_TEST(names_both_versions) {
    rig_set_up("live");
    ck_assert_int_eq(rig_run(play_batches), 0);
    const char *head = arena_printf(&unit_arena, "spool/%s/head-1", session_id(0));
    ck_assert(disk_write(head, false, 7, "\x09", 1));
    Error error;
    ck_assert(!spool_open("spool", session_id(0), &error));
    ck_assert_contains(error.message, "spool version 9, and this program reads 1");
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_test(tests, recovers_every_hit_of_a_crash);
    tcase_add_test(tests, leaves_a_running_game_alone_but_not_one_whose_child_lives);
    tcase_add_test(tests, drops_the_oldest_hits_past_the_limit);
    tcase_add_test(tests, keeps_hits_in_memory_when_the_disk_refuses_them);
    tcase_add_test(tests, ends_a_session_that_lost_its_rings_and_its_last_write);
    tcase_add_loop_test(tests, keeps_results_through_a_crash_and_a_restart, 0, 3);
    tcase_add_test(tests, says_so_only_when_a_crash_has_lost_hits);
    tcase_add_loop_test(tests, reads_damaged_files_without_harm, 0, 20);
    tcase_add_test(tests, names_both_versions);
}
