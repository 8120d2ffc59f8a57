#include "weaver/language/table.h"

#include <string.h>

#include "tests/support/unit.h"

static const char grid[] = "{'name':'t','type':'float','default':0,'min':0,'max':5000,'axes':"
                           "[{'name':'stage','from':1,'to':2},{'name':'level','from':1,'to':3}]}";
static const char list[] =
    "{'name':'t','type':'int','default':0,'axes':[{'name':'wave','from':1,'to':3}]}";

static Table table;

/* The cells as JSON, or the error. */
static const char *read_as(const char *declaration, const char *csv) {
    Param param;
    Error error;
    ck_assert(param_read(unit_json(declaration), &param, &error));
    if (!table_read(&unit_arena, &param, csv, strlen(csv), &table, &error))
        return arena_strdup(&unit_arena, error.message);
    return unit_print(
        arena_defer(&unit_arena, json_release, param_cells_to_json(&param, table.values)));
}

static const char *const grids[] = {
    "stage,1,2,3\n1,1.5,2,3\n2,40,50,60.25\n",
    ",1,2,3\r\n1,1.5,2,3\r\n2,40,50,60.25",
    ",1,2,3\r1,1.5,2,3\r2,40,50,60.25\r",
    "\xef\xbb\xbf\"stage\";1;2;3\n1;1,5;2;3\n2;40;50;60,25\n",
    "sep=;\nstage;1;2;3\n1;1.5;2;3\n2;40;50;60.25\n",
    "\t1\t2\t3\n1\t1,5\t2\t3\n2\t40\t50\t60,25\n",
    "\"a, b\",\"1\",\"2\",\"3\"\n\"1\",\"1,5\", 2 ,3\n2,40,50,\"60,25\"\n",
    "Boss; by stage,,,\nSaved,2024\n\nstage,1E+00,2,3\n1,1.5,2,3\n2,40,50,60.25\n",
    ",,,\nstage,1,2,3\n\n1,1.5,2,3\n,,,\n2,40,50,60.25\n\nAsk first\n",
    "stage,3,1,2\n2,60.25,40,50\n1,3,1.5,2\n",
    "Title\n,stage,1,2,3,,\n,1,1.5,2,3,,\n,2,40,50,60.25,,\n",
    "x,Level 1,level_2,L3\nStage 1,1.50,2.0,3\n2.0,4e1,50,60.250\n",
    "Caf\xe9 \"special\" edition\nstage,1,2,3\n1,1.5,2,3\n2,40,50,60.25\n",
};

START_TEST(reads_a_grid_however_it_was_saved) {
    ck_assert_str_eq(read_as(grid, grids[_i]), "[[1.5,2,3],[40,50,60.25]]");
}
END_TEST

static const char *const lists[] = {
    "wave,count\n1,10\n2,20\n3,30\n",
    "3;30\n1;10\n2;20",
    "Waves\n\nwave\tcount\n1\t10\n2\t20\n3\t30\n",
    "count,Wave\n10,1\n30,3\n20,2\n",
    "1,2,3\n10,20,30\n",
    "Waves\nwave,3,2,1\ncount,30,20,10\n",
};

START_TEST(reads_a_list_either_way_up) { ck_assert_str_eq(read_as(list, lists[_i]), "[10,20,30]"); }
END_TEST

static const char *const misfits[][3] = {
    {grid, "", "the table is empty"},
    {grid, "s,1,2,3\n1,1,2,3\n", "row 3, column 1: stage 2 is missing"},
    {grid, "s,1,2\n1,1,2\n2,4,5\n", "row 1, column 4: level 3 is missing"},
    {grid, "s,1,2,3,4\n1,1,2,3,4\n2,4,5,6,7\n",
     "row 1, column 5: expected level 1 to 3, found '4'"},
    {grid, "s,1,2,2\n1,1,2,3\n2,4,5,6\n", "row 1, column 4: level 2 comes twice"},
    {grid, "s,1,2,3\r\n\r\n1,1,2,3\r\n1,4,5,6\r\n", "row 4, column 1: stage 1 comes twice"},
    {grid, "s,1,2,3\n1,1,,3\n2,4,5,6\n", "row 2, column 3: this cell is empty"},
    {grid, "s,1,2,3\n1,1,5,2,3\n2,4,5,6\n", "row 2, column 5: '3' is outside the table"},
    {grid, "s,1,2,3\n1,1,2,3\n,4,5,6\n", "row 3, column 1: this row has no stage"},
    {grid, "s;1;2;3\n1;1;2;3\n2;4;lots;6\n",
     "row 3, column 3: t takes a number from 0 to 5000; 'lots'"},
    {grid, "s,1,2,3\n1,1,2,3\n2,4,5,6000\n",
     "row 3, column 4: t takes a number from 0 to 5000; 6000 is out of range"},
    {grid, "s,1,2,3\n1,\"1,200\",2,3\n2,4,5,6\n",
     "row 2, column 2: '1,200' could be a decimal or thousands"},
    {grid, "s;1;2;3\n1;1.200;2,5;3\n2;4;5;6\n",
     "row 2, column 2: '1.200' could be a decimal or thousands"},
    {grid, "s,1,2,3\n1,1,\"2,3\n2,4,5,6\n", "row 2, column 3: a quote is never closed"},
    {list, "1;1,000\n2;2\n3;3\n", "row 1, column 2: '1,000' could be"},
    {"{'name':'t','type':'float','default':0,'axes':[{'name':'i','from':1,'to':1}]}", "1,NaN",
     "row 1, column 2: 'NaN' is not a finite number"},
    {list, "1,1.5\n2,2\n3,3\n", "row 1, column 2: t takes a whole number"},
    {list, "1,2,3\n10,20,x\n", "row 2, column 3: t takes a whole number"},
    {list, "10\n20\n30\n", "row 1, column 1: expected wave 1 to 3"},
};

START_TEST(refuses_a_misfit_by_row_and_column) {
    ck_assert_contains(read_as(misfits[_i][0], misfits[_i][1]), misfits[_i][2]);
}
END_TEST

START_TEST(tells_where_each_cell_is_written) {
    const char *csv = "\xef\xbb\xbf"
                      "s;2;1;3\r\n1; \"1,5\" ;2;3\r\n2;4;5;60";
    read_as(grid, csv);
    ck_assert(table.separator == ';' && table.decimal_comma);
    ck_assert_str_eq(arena_copy(&unit_arena, csv + table.places[1].offset, table.places[1].length),
                     "\"1,5\"");
    ck_assert_str_eq(arena_copy(&unit_arena, csv + table.places[5].offset, table.places[5].length),
                     "60");
}
END_TEST

START_TEST(refuses_what_is_too_large) {
    char *csv = arena_alloc(&unit_arena, TABLE_MAX_SIZE + 2, 1);
    for (size_t i = 0; i < TABLE_MAX_SIZE; i++) csv[i] = "1,"[i % 2];
    ck_assert_contains(read_as(grid, csv), "more than 131072 cells");
    csv[TABLE_MAX_SIZE] = '1';
    ck_assert_contains(read_as(grid, csv), "at most 1048576 bytes");
}
END_TEST

void unit_tests(TCase *tests) {
    tcase_add_loop_test(tests, reads_a_grid_however_it_was_saved, 0, COUNT_OF(grids));
    tcase_add_loop_test(tests, reads_a_list_either_way_up, 0, COUNT_OF(lists));
    tcase_add_loop_test(tests, refuses_a_misfit_by_row_and_column, 0, COUNT_OF(misfits));
    tcase_add_test(tests, tells_where_each_cell_is_written);
    tcase_add_test(tests, refuses_what_is_too_large);
}
