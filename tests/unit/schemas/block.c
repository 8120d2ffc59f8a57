#include "schemas/block.h"

#include <string.h>
#include <zstd.h>

#include "tests/support/unit.h"

/* A block spelt out from docs/protocol.md: thread 2, round 3, hits 7 to 9, times 100 to 105. */
static const uint8_t header[40] = {
    'G', 'S', 'B', 1, 2, [8] = 3, [12] = 3, [16] = 7, [24] = 100, [32] = 105};
// clang-format off
static const uint8_t columns[] = {
    1,                                  /* One layout. */
    3, 0, 0, 0,                         /* The order. */
    4, 0, 2, 5, 1,                      /* Two hits at once, and one 5 ms later. */
    0x2a, 0, 0, 0, 0, 0, 0, 0, 3, 1, 3, 4, /* Key 42: an int, a float and a string. */
    3, 0, 2, 4,                         /* The second hit has no float, the third no string. */
    3, 20, 5, 0,                        /* 10, 7, 7 */
    2, 0x40, 0,                         /* 2.0, 2.0 */
    4, 'h', 'i', 0, 0,                  /* "hi", "" */
};
// clang-format on

static BlockReader *reader;
static BlockWriter *writer;
static Text block;

static void set_up(void) {
    reader = block_reader_new();
    writer = block_writer_new();
}

static void tear_down(void) {
    block_reader_free(reader);
    block_writer_free(writer);
    text_free(&block);
}

static bool open_columns(const void *bytes, size_t length, Error *error) {
    text_clear(&block);
    text_add_bytes(&block, header, sizeof header);
    size_t bound = ZSTD_compressBound(length);
    text_commit(&block, ZSTD_compress(text_reserve(&block, bound), bound, bytes, length, 1));
    return block_open(reader, block.data, block.length, error);
}

START_TEST(the_documented_bytes_read) {
    Hit hit;
    ck_assert(open_columns(columns, sizeof columns, NULL));
    ck_assert(block_next(reader, &hit) && hit.time == 100 && hit.layout->key == 42);
    ck_assert(hit.values[0].i == 10 && hit.values[1].f == 2.0 && !strcmp(hit.values[2].s, "hi"));
    ck_assert(block_next(reader, &hit) && hit.time == 100 && hit.absent == 2);
    ck_assert(block_next(reader, &hit) && hit.time == 105 && hit.absent == 4);
    ck_assert(hit.values[0].i == 7 && hit.values[1].f == 2.0);
    ck_assert(!block_next(reader, &hit));
}
END_TEST

START_TEST(two_layouts_cannot_share_a_key) {
    uint8_t two[sizeof columns + 10] = {[sizeof columns] = 44}; /* It has no values, and no hits. */
    memcpy(two, columns, sizeof columns);
    two[0] = 2;
    ck_assert(open_columns(two, sizeof two, NULL));
    two[sizeof columns] = 42;
    ck_assert(!open_columns(two, sizeof two, NULL));
}
END_TEST

START_TEST(the_documented_bytes_are_written) {
    const Layout layout = {42, 3, {VALUE_INT, VALUE_FLOAT, VALUE_STRING}};
    block_start(writer, 2, 3, 7);
    block_add(writer, &(Hit){&layout, 100, 0, (Value[]){{.i = 10}, {.f = 2}, {.s = "hi"}}});
    block_add(writer, &(Hit){&layout, 99, 2, (Value[]){{.i = 7}, {.f = 9}, {.s = NULL}}});
    block_add(writer, &(Hit){&layout, 105, 4, (Value[]){{.i = 7}, {.f = 2}, {.s = "unread"}}});
    ck_assert(block_finish(writer, &block, NULL));

    uint8_t unpacked[sizeof columns];
    ck_assert_mem_eq(block.data, header, sizeof header);
    ck_assert_uint_eq(ZSTD_decompress(unpacked, sizeof unpacked, block.data + sizeof header,
                                      block.length - sizeof header),
                      sizeof columns);
    ck_assert_mem_eq(unpacked, columns, sizeof columns);
}
END_TEST

static Hit random_hit(const Layout *layout, uint64_t time) {
    Value *values = arena_alloc(&unit_arena, layout->count, sizeof *values);
    for (int i = 0; i < layout->count; i++) {
        values[i].u = unit_random() >> unit_random() % 64;
        if (layout->types[i] == VALUE_STRING) values[i].s = &"a few letters"[values[i].u % 13];
    }
    uint64_t absent = unit_random() % 4 ? 0 : unit_random();
    return (Hit){layout, time, absent, values};
}

static bool same_hit(const Hit *a, const Hit *b) {
    bool same = a->layout->key == b->layout->key && a->time == b->time && a->absent == b->absent;
    for (int i = 0; same && i < a->layout->count; i++) {
        if (a->absent >> i & 1) continue;
        same = a->layout->types[i] == VALUE_STRING ? !strcmp(a->values[i].s, b->values[i].s)
                                                   : a->values[i].u == b->values[i].u;
    }
    return same;
}

START_TEST(full_blocks_of_random_hits_read_back) {
    static Layout layouts[BLOCK_MAX_LAYOUTS + 500];
    static const unsigned widest[] = {LAYOUT_MAX_VALUES, 0, 3},
                          kinds[] = {40, 2, COUNT_OF(layouts)};
    for (size_t pass = 0; pass < COUNT_OF(widest); pass++) {
        for (size_t i = 0; i < kinds[pass]; i++) {
            layouts[i] =
                (Layout){.key = unit_random(), .count = widest[pass] - i % (widest[pass] + 1)};
            for (int j = 0; j < layouts[i].count; j++) layouts[i].types[j] = unit_random() % 5;
        }
        LIST(Hit) hits = {0};
        block_start(writer, 1, 0, 0);
        for (uint64_t time = 0;; time += unit_random() % 8 / 7) {
            Hit hit = random_hit(&layouts[unit_random() % kinds[pass]], time);
            if (!block_add(writer, &hit)) break;
            LIST_PUSH(&unit_arena, &hits, hit);
        }
        text_clear(&block);
        ck_assert(block_finish(writer, &block, NULL));
        ck_assert(block_open(reader, block.data, block.length, NULL));
        size_t count = 0;
        for (Hit hit; count < hits.count && block_next(reader, &hit); count++)
            if (!same_hit(&hit, &hits.items[count])) break;
        ck_assert(count > 1000 && count == hits.count && count == block_header(reader)->count);
    }
}
END_TEST

START_TEST(damaged_columns_are_refused_or_read_whole) {
    int refused = 0;
    for (int i = 0; i < 5000; i++) {
        uint8_t damaged[sizeof columns];
        memcpy(damaged, columns, sizeof columns);
        damaged[unit_random() % sizeof damaged] = (uint8_t)(unit_random() >> unit_random() % 64);
        bool opened = open_columns(damaged, sizeof damaged - (i % 10 == 0), NULL);
        int count = 0;
        for (Hit hit; block_next(reader, &hit);) count++;
        ck_assert_int_eq(count, opened ? 3 : 0);
        refused += !opened;
    }
    ck_assert_int_gt(refused, 2000);
}
END_TEST

START_TEST(limits_and_versions_are_named) {
    Error error;
    size_t size = BLOCK_MAX_UNPACKED + 1;
    ck_assert(!open_columns(arena_alloc(&unit_arena, size, 1), size, &error));
    ck_assert_int_eq(error.kind, ERROR_LIMIT);
    block.data[3] = 9;
    ck_assert(!block_open(reader, block.data, block.length, &error));
    ck_assert_contains(error.message, "version 9, and this gamespect reads version 1");
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, the_documented_bytes_read);
    tcase_add_test(tests, two_layouts_cannot_share_a_key);
    tcase_add_test(tests, the_documented_bytes_are_written);
    tcase_add_test(tests, full_blocks_of_random_hits_read_back);
    tcase_add_test(tests, damaged_columns_are_refused_or_read_whole);
    tcase_add_test(tests, limits_and_versions_are_named);
}
