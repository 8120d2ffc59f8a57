/* Each hit is stored once, and summed up rightly, however blocks overlap or arrive. */
#include <sqlite3.h>

#include "schemas/block.h"
#include "server/query/source.h"
#include "server/store/play/hits.h"
#include "server/store/play/rounds.h"
#include "server/store/play/sessions.h"
#include "server/store/tuning/games.h"
#include "tests/support/unit.h"

enum { HITS = 3000 };

static Store *store;
static Session session;
static Site site;
static Error error;

static void release_store(void *unused) {
    (void)unused;
    store_close(store);
}

static void set_up(void) {
    store = arena_defer(&unit_arena, release_store, store_open("test.db", STORE_CREATE, &error));
    ck_assert_msg(store, "%s", error.message);
    Hello hello = {.uid = "s", .game = "g", .build = "b", .player = "p", .difficulty = "Normal"};
    ck_assert(store_open_session(store, &hello, &session, &error));
    const cJSON *part = unit_json(
        "{'kind':'fragment','sites':[{'pointcut':'p','values':[{'name':'n','type':'int'}]}]}");
    bool added;
    ck_assert(store_add_part(store, session.game_id, session.build_id, part, &added, &error));
    ck_assert(site_read(json_get(part, "sites")->child, &site, &error));
}

/* Each hit's value is its number. */
static Bytes make_block(const Layout *layout, uint32_t round, int64_t first, int64_t count) {
    BlockWriter *writer = block_writer_new();
    block_start(writer, 1, round, (uint64_t)first);
    for (int64_t n = first; n < first + count; n++)
        ck_assert(block_add(writer, &(Hit){layout, (uint64_t)n, 0, &(Value){.i = n}}));
    Text text = {0};
    ck_assert(block_finish(writer, &text, &error));
    Bytes bytes = {arena_copy(&unit_arena, text.data, text.length), text.length};
    text_free(&text);
    block_writer_free(writer);
    return bytes;
}

/* Through a connection of its own, as any SQL tool would ask. */
static int64_t ask(const char *query) {
    sqlite3 *db;
    sqlite3_stmt *statement;
    ck_assert_int_eq(sqlite3_open("test.db", &db), SQLITE_OK);
    ck_assert_int_eq(sqlite3_prepare_v2(db, query, -1, &statement, NULL), SQLITE_OK);
    ck_assert_int_eq(sqlite3_step(statement), SQLITE_ROW);
    int64_t answer = sqlite3_column_int64(statement, 0);
    sqlite3_finalize(statement);
    sqlite3_close(db);
    return answer;
}

static void count_copies(int *copies) {
    Arena arena = {0};
    HitWalk *walk = walk_new(&arena, source_open(store, &arena, &(Scope){0}, NULL, &error));
    walk_start(walk, NULL, &EVERY_HIT);
    while (walk_next_block(walk, &error) == WALK_MORE) {
        for (WalkedHit at; walk_next_hit(walk, &at);) {
            ck_assert(at.hit.values[0].u == at.number && at.hit.time == at.number);
            copies[at.number]++;
        }
    }
    arena_free(&arena);
}

START_TEST(overlapping_blocks_store_each_hit_once) {
    set_up();
    int sent[HITS] = {0}, copies[HITS] = {0};
    for (int call = 0; call < 40; call++) {
        Bytes blocks[3];
        for (size_t i = 0; i < COUNT_OF(blocks); i++) {
            int64_t count = 1 + (int64_t)(unit_random() % (call % 8 == 7 ? 300 : 20));
            int64_t first = (int64_t)(unit_random() % (uint64_t)(HITS - count));
            blocks[i] = make_block(&site.layout, 0, first, count);
            for (int64_t n = first; n < first + count; n++) sent[n] = 1;
        }
        ck_assert(store_add_blocks(store, &session, blocks, COUNT_OF(blocks), &error));
    }
    count_copies(copies);
    int64_t count = 0, total = 0;
    for (int n = 0; n < HITS; n++) {
        ck_assert_int_eq(copies[n], sent[n]);
        count += sent[n];
        total += sent[n] * n;
    }
    ck_assert_int_eq(ask("SELECT hits FROM sessions"), count);
    ck_assert_int_eq(ask("SELECT stored FROM build_sites"), count);
    ck_assert_int_eq(ask("SELECT sum(hits) FROM block_sites"), count);
    ck_assert_int_eq(ask("SELECT hits FROM round_sites"), count);
    ck_assert_int_eq(ask("SELECT total FROM round_values"), total);
}
END_TEST

START_TEST(a_cancelled_round_leaves_its_summary_outside_rounds) {
    set_up();
    RoundBegin begin = {.number = 1, .player = "p", .difficulty = "d", .params = unit_json("{}")};
    Bytes blocks[] = {make_block(&site.layout, 0, 5, 5), make_block(&site.layout, 1, 10, 10)};
    int64_t id;
    ck_assert(store_begin_round(store, &session, &begin, &error));
    ck_assert(store_add_blocks(store, &session, blocks, 2, &error));
    ck_assert_int_eq(ask("SELECT low FROM round_values WHERE round = 1"), 10);
    ck_assert(store_end_round(store, &session, &(RoundEnd){1, .status = "cancelled"}, &id, &error));
    ck_assert_int_eq(ask("SELECT count(*) FROM round_values"), 1);
    ck_assert(
        ask("SELECT (round, count, total, low, high) = (0, 15, 180, 5, 19) FROM round_values"));
}
END_TEST

START_TEST(a_failed_operation_undoes_only_itself) {
    set_up();
    Layout wrong = site.layout;
    wrong.types[0] = VALUE_FLOAT;
    Bytes blocks[] = {make_block(&site.layout, 0, 0, 4), make_block(&site.layout, 0, 4, 4),
                      make_block(&wrong, 0, 8, 4)};
    store_begin(store, STORE_WRITE);
    ck_assert(store_add_blocks(store, &session, blocks, 1, &error));
    ck_assert(!store_add_blocks(store, &session, blocks + 1, 2, &error));
    ck_assert_contains(error.message, "other values in the manifest");
    ck_assert(store_end(store, true, &error));
    ck_assert_int_eq(ask("SELECT sum(hits) FROM blocks"), 4);
    ck_assert_int_eq(ask("SELECT hits FROM sessions"), 4);
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_test(tests, overlapping_blocks_store_each_hit_once);
    tcase_add_test(tests, a_cancelled_round_leaves_its_summary_outside_rounds);
    tcase_add_test(tests, a_failed_operation_undoes_only_itself);
}
