#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#include "agent/record/recording.h"
#include "tests/unit/agent/support/rig.h"

enum { THREADS = 4, EACH = 100000, MAX_SERIES = 2000 };

static gs_binding *game;

static const char *no_layers(int revision) { return (void)revision, "'layers':[]"; }

/* Each series must count up from 0, with none missing or twice. Returns how long the last is. */
static int64_t check_series(const Report *report, int64_t series_count) {
    int64_t next[MAX_SERIES] = {0};
    uint64_t key = rig_key(SITE_NUMBERED);
    for (size_t i = 0; i < report->hits.count; i++) {
        const Value *values = report->hits.items[i].values;
        if (report->hits.items[i].key != key) continue;
        if (values[0].i >= series_count || values[1].i != next[values[0].i]++)
            ck_abort_msg("hit %" PRId64 " of %" PRId64 " is misplaced", values[1].i, values[0].i);
    }
    return next[series_count - 1];
}

static void every_shape(void) {
    game = rig_bind();
    char long_text[400] = "";
    for (size_t i = 0; i < 398; i += 2) memcpy(long_text + i, "\xc3\xa9", 3);
    gs_value wide[WIDE_VALUES];
    for (int i = 0; i < WIDE_VALUES; i++) wide[i].i = i;
    /* Enough for the ring to wrap in the middle of each kind of record. */
    for (int i = 0; i < 20000; i++) {
        gs_value text[] = {{.s = &"0123456789"[i % 11]}, {.f = i}, {.s = i % 2 ? long_text : NULL}};
        gs_hit_any(game, SITE_TEXT, 0, text, 0);
        gs_hit(game, SITE_WIDE, UINT64_C(1) << 35, wide, WIDE_VALUES);
        gs_hit(game, SITE_NUMBERED, 1, (gs_value[]){{5}, {i}}, 2);
    }
}

START_TEST(carries_strings_absent_values_and_wide_hits) {
    Report report = rig_play_served(every_shape, no_layers);
    ck_assert_uint_eq(report.hits.count, 60000);
    for (int i = 0; i < 20000; i++) {
        const SeenHit *text = &report.hits.items[3 * i], *wide = text + 1, *numbered = text + 2;
        if (strcmp(text->values[0].s, &"0123456789"[i % 11]) != 0 || text->values[1].f != i ||
            strlen(text->values[2].s) != (i % 2 ? 254 : 0) || wide->absent != UINT64_C(1) << 35 ||
            wide->values[39].i != 39 || numbered->absent != 1 || numbered->values[1].i != i)
            ck_abort_msg("hit %d is wrong", i);
    }
}
END_TEST

static int running = THREADS;

static void *hit_and_read(void *series) {
    char note[GS_TEXT_SIZE];
    for (int i = 0; i < EACH; i++) {
        /* The server always sends these two alike, so a snapshot in which they differ is torn. */
        const gs_value *params = gs_params(game);
        REQUIRE(params[DAMAGE].f == (double)params[BOSS].cells[0].i);
        rig_hit(game, *(int *)series, i);
        gs_hit(game, SITE_WIDE, 0, (gs_value[WIDE_VALUES]){{0}}, WIDE_VALUES);
        if (i % 1000) continue;
        gs_round_record_int("progress", i);
        gs_fault(game, SITE_NUMBERED, 1, GS_FAULT_NULL);
        gs_advice_alert(game, SITE_NUMBERED, 2, gs_player());
        gs_var_set_text(game, 1, params[MOTTO].s);
        gs_var_text(game, 1, note);
        gs_report("by hand", NULL, 0);
    }
    ADD(running, -1);
    return NULL;
}

static void threads_and_rounds(void) {
    static int series[THREADS] = {0, 1, 2, 3};
    pthread_t threads[THREADS];
    game = rig_bind();
    for (int i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, hit_and_read, &series[i]);
    for (int round = 0; LOAD(running) || round < 20; round++) {
        gs_round_begin("turning");
        usleep(2000);
        gs_round_end(round % 2);
    }
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
}

static const char *ever_changing(int revision) {
    return arena_printf(&unit_arena,
                        "'layers':[{'source':'base','values':{'damage':%d,'boss':%d,'shields':%d,"
                        "'motto':'m%d'}}],'sampling':{'%016" PRIx64 "':%d}",
                        revision, revision, revision, revision, rig_key(SITE_WIDE),
                        revision % 2 * 500);
}

START_TEST(takes_hits_from_threads_while_values_change_and_rounds_turn) {
    Report report = rig_play_served(threads_and_rounds, ever_changing);
    ck_assert_int_eq(check_series(&report, THREADS), EACH);
    ck_assert_int_eq(report_count(&report, SITE_NUMBERED, "seen"), THREADS * EACH);
    ck_assert_int_eq(report_count(&report, SITE_WIDE, "seen"), THREADS * EACH);
    ck_assert_int_eq(report_count(&report, SITE_NUMBERED, "dropped"), 0);
    ck_assert(report_find(&report, "round_end", 19));
}
END_TEST

static void busy_rounds(void) {
    game = rig_bind();
    for (int round = 1; round <= 20; round++) {
        gs_round_begin(NULL);
        for (int i = 0; i < 5000; i++) rig_hit(game, round, 0);
    }
    /* A lease must not outlast a pause, or the last hit would have the time of the burst. */
    while (gs_thread.writer && LOAD(gs_thread.writer->limit)) usleep(1000);
    usleep(30000);
    rig_hit(game, 20, 1);
}

START_TEST(puts_each_leased_hit_in_its_round_and_time) {
    Report report = rig_play_served(busy_rounds, no_layers);
    const SeenHit *hits = report.hits.items;
    ck_assert_uint_eq(report.hits.count, 100001);
    for (size_t i = 0; i < report.hits.count; i++)
        if (hits[i].round != hits[i].values[0].i) ck_abort_msg("hit %zu is in the wrong round", i);
    ck_assert_uint_ge(hits[100000].time, hits[99999].time + 30);
}
END_TEST

static void muted_then_sampled(void) {
    game = rig_bind();
    for (int rate = 0; rate <= 10; rate += 10) {
        rig_receive(arena_printf(&unit_arena, "{'sampling':{'%016" PRIx64 "':%d}}",
                                 rig_key(SITE_NUMBERED), rate));
        for (int i = 0; i < 1000; i++) rig_hit(game, rate, i);
    }
    rig_receive("{'sampling':{}}");
    for (int i = 0; i < 1000; i++) rig_hit(game, 1, i);
    raise(SIGKILL);
}

START_TEST(counts_muted_and_sampled_hits_exactly) {
    rig_set_up("live");
    Report report = rig_play(muted_then_sampled, SIGKILL);
    ck_assert_uint_eq(report.hits.count, 100 + 1000);
    ck_assert_int_eq(report_count(&report, SITE_NUMBERED, "seen"), 3000);
    ck_assert_int_eq(report_count(&report, SITE_NUMBERED, "dropped"), 0);
}
END_TEST

static pthread_key_t last_words;

static void hit_while_ending(void *series) { rig_hit(game, *(int *)series, 1); }

static void *hit_once(void *series) {
    pthread_setspecific(last_words, series);
    rig_hit(game, *(int *)series, 0);
    return NULL;
}

static void short_lives(void) {
    game = rig_bind();
    pthread_key_create(&last_words, hit_while_ending);
    for (int series = 0; series < MAX_SERIES; series++) {
        pthread_t thread;
        pthread_create(&thread, NULL, hit_once, &series);
        pthread_join(thread, NULL);
    }
    REQUIRE(recording.mapped.ring_count < MAX_RINGS / 4);
}

START_TEST(reuses_the_rings_of_threads_that_have_ended) {
    Report report = rig_play_served(short_lives, no_layers);
    ck_assert_uint_eq(report.hits.count, 2 * MAX_SERIES);
    ck_assert_int_eq(check_series(&report, MAX_SERIES), 2);
    ck_assert_uint_eq(report.next_numbers.count, MAX_SERIES + 1);
}
END_TEST

enum { SIGNALS = 300 };

static volatile sig_atomic_t handled;

static void on_alarm(int signal) {
    (void)signal;
    if (handled == SIGNALS) return;
    gs_value text[] = {{.s = "in a handler"}, {.f = handled++}, {.s = ""}};
    /* NOLINTNEXTLINE(bugprone-signal-handler): that it is safe here is what this tests. */
    gs_hit_any(game, SITE_TEXT, 0, text, 0);
}

static void interrupted(void) {
    game = rig_bind();
    signal(SIGALRM, on_alarm);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 50}, {0, 50}}, NULL);
    for (int i = 0; handled < SIGNALS; i++) rig_hit(game, 0, i);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 0}, {0, 0}}, NULL);
}

START_TEST(takes_hits_from_a_signal_handler) {
    Report report = rig_play_served(interrupted, no_layers);
    ck_assert_int_eq(check_series(&report, 1) + SIGNALS, report.hits.count);
    ck_assert_int_eq(report_count(&report, SITE_TEXT, "seen"), SIGNALS);
    ck_assert_int_eq(report_count(&report, SITE_TEXT, "dropped"), 0);
}
END_TEST

static void flood(void) {
    game = rig_bind();
    for (int i = 0; i < 10 * EACH; i++) rig_hit(game, 0, i);
}

START_TEST(counts_what_overload_drops) {
    rig_set_up("live");
    Report report = rig_play(flood, 0);
    ck_assert_int_eq(report_count(&report, SITE_NUMBERED, "seen"), 10 * EACH);
    ck_assert_int_eq(report_count(&report, SITE_NUMBERED, "dropped") + report.hits.count,
                     10 * EACH);
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_test(tests, carries_strings_absent_values_and_wide_hits);
    tcase_add_test(tests, takes_hits_from_threads_while_values_change_and_rounds_turn);
    tcase_add_test(tests, puts_each_leased_hit_in_its_round_and_time);
    tcase_add_test(tests, counts_muted_and_sampled_hits_exactly);
    tcase_add_test(tests, reuses_the_rings_of_threads_that_have_ended);
    tcase_add_test(tests, takes_hits_from_a_signal_handler);
    tcase_add_test(tests, counts_what_overload_drops);
}
