#include "server/ingest/join.h"

#include "schemas/block.h"
#include "tests/support/unit.h"

static const Layout numbers = {.key = 7, .count = 1, .types = {VALUE_INT}};
static Blocks blocks;

/* Each hit's value and time are its number. */
static void add(const Layout *layout, uint32_t thread, uint32_t round, int first, int count) {
    BlockWriter *writer = block_writer_new();
    block_start(writer, thread, round, (uint64_t)first);
    for (int n = first; n < first + count; n++)
        ck_assert(block_add(writer, &(Hit){layout, (uint64_t)n, 0, &(Value){.i = n}}));
    Text *text = arena_text(&unit_arena);
    ck_assert(block_finish(writer, text, NULL));
    block_writer_free(writer);
    LIST_PUSH(&unit_arena, &blocks, (Bytes){text->data, text->length});
}

/* Each joined block as THREAD/ROUND:FIRST+COUNT. */
static const char *joined(void) {
    Blocks out = join_blocks(&unit_arena, blocks);
    blocks = (Blocks){0};
    Text *text = arena_text(&unit_arena);
    BlockReader *reader = block_reader_new();
    for (size_t i = 0; i < out.count; i++) {
        ck_assert(block_open(reader, out.items[i].data, out.items[i].length, NULL));
        const BlockHeader *header = block_header(reader);
        text_printf(text, " %u/%u:%d+%u", header->thread, header->round, (int)header->first,
                    header->count);
        uint64_t n = header->first;
        for (Hit hit; block_next(reader, &hit); n++)
            ck_assert(hit.time == n && hit.values[0].u == n);
    }
    block_reader_free(reader);
    return text_string(text) + 1;
}

START_TEST(each_thread_is_joined_by_itself) {
    for (int first = 0; first < 15; first += 5) {
        add(&numbers, 2, 1, first, 5);
        add(&numbers, 1, 1, first, 5);
    }
    ck_assert_str_eq(joined(), "2/1:0+15 1/1:0+15");
}
END_TEST

START_TEST(a_round_a_gap_a_repeat_or_a_large_block_ends_a_run) {
    static const int sent[][3] = {{1, 0, 2}, {1, 2, 2},  {2, 4, 2},    {2, 8, 2},
                                  {2, 8, 2}, {2, 10, 1}, {2, 11, 300}, {2, 311, 1}};
    for (size_t i = 0; i < COUNT_OF(sent); i++)
        add(&numbers, 1, (uint32_t)sent[i][0], sent[i][1], sent[i][2]);
    ck_assert_str_eq(joined(), "1/1:0+4 1/2:4+2 1/2:8+2 1/2:8+3 1/2:11+300 1/2:311+1");
}
END_TEST

START_TEST(blocks_that_disagree_on_a_layout_stay_apart) {
    add(&numbers, 1, 0, 0, 2);
    add(&(Layout){.key = numbers.key, .count = 1, .types = {VALUE_UINT}}, 1, 0, 2, 2);
    ck_assert_str_eq(joined(), "1/0:0+2 1/0:2+2");
}
END_TEST

START_TEST(a_long_run_fills_several_blocks) {
    for (int i = 0; i < 300; i++) add(&numbers, 1, 0, 256 * i, 256);
    ck_assert_str_eq(joined(), "1/0:0+65536 1/0:65536+11264");
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_test(tests, each_thread_is_joined_by_itself);
    tcase_add_test(tests, a_round_a_gap_a_repeat_or_a_large_block_ends_a_run);
    tcase_add_test(tests, blocks_that_disagree_on_a_layout_stay_apart);
    tcase_add_test(tests, a_long_run_fills_several_blocks);
}
