#include "weaver/language/sheets/table.h"

#include <string.h>

#include "tests/support/unit.h"

static const char grid[] = "{'name':'t','type':'float','default':0,'min':0,'max':5000,'axes':"
                           "[{'name':'stage','from':1,'to':2},{'name':'level','from':1,'to':3}]}";
static const char list[] =
    "{'name':'t','type':'int','default':0,'axes':[{'name':'wave','from':1,'to':3}]}";

static const char hp[] =
    "{'name':'max_hp','type':'int','default':0,'axes':[{'name':'level','from':1,'to':2}]}";
static const char drop[] =
    "{'name':'drop','type':'float','default':0,'axes':[{'name':'level','from':1,'to':2}]}";
static const char square[] = "{'name':'t','type':'int','default':0,'axes':"
                             "[{'name':'level','from':1,'to':2},{'name':'tier','from':1,'to':2}]}";

static TableCells table;

/* The cells as JSON, or the error. */
static const char *read_for(const char *declaration, const char *csv, const char *difficulty) {
    Param param;
    Error error;
    ck_assert(param_read(unit_json(declaration), &param, &error));
    const char *names[] = {"Normal", "Easy", "Hard"};
    TableText text = {csv, strlen(csv), difficulty, {.items = names, .count = COUNT_OF(names)}};
    if (!table_read(&unit_arena, &param, text, &table, &error))
        return arena_strdup(&unit_arena, error.message);
    return unit_print(
        arena_defer(&unit_arena, json_release, param_cells_to_json(&param, table.values)));
}

static const char *read_as(const char *declaration, const char *csv) {
    return read_for(declaration, csv, NULL);
}

static const char *const grids[] = {
    "level,1,2\n1,1.5,40\n2,2,50\n3,3,60.25\n",
    "stage,name,1,2,3,Total,Notes\n1,Cave,1.5,2,3,6.5\n2,Sea,40,50,60.25,150,hard\nSum,,41,52,63\n",
    "stage,1,2,3\n1,150%,200 %,300%,ask\n2,40,50,6025%\n",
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

static const char *const headed[][3] = {
    {hp, "level,xp,Max HP,notes\n1,5,10,\n2,6,20,too slow\n", "[10,20]"},
    {hp, "id,level,max_hp\n2,1,10\n1,2,20\n", "[10,20]"},
    {hp, "name,max-hp,level\nRat,20,2\nImp,10,1\n", "[10,20]"},
    {hp, "#,xp,MaxHP (points)\n1,5,10\n2,6,20\nTotal,11,30\n", "[10,20]"},
    {hp, "level,max hp (old),max hp\n1,5,10\n2,6,20\n", "[10,20]"},
    {hp, "level,xp,max_hp\n,points,hearts\n1,5,10\n2,6,20\n", "[10,20]"},
    {hp, "level,xp,,level,max_hp\n1,5,,2,20\n2,6,,1,10\n", "[10,20]"},
    {hp, "2026\nlevel,boss,health,notes\n1,Rat,10,\n2,Imp,20,\n", "[10,20]"},
    {hp, "level,1,2\nmax_hp,10,20\nshield,5,6\n", "[10,20]"},
    {hp, "Bosses\nSaved,2024\nlevel,2,1,notes\nxp,6,5\nmax hp,20,10,new\nAsk first\n", "[10,20]"},
    {hp, "max_hp,10,20\nlevel,1,2\n", "[10,20]"},
    {hp, "max_hp,1,2\nlevel,2,1\n", "[2,1]"},
    {hp, "1;1 200\n2;2.500.000\n", "[1200,2500000]"},
    {drop, "1;1.200,125\n2;-3'000\n", "[1200.125,-3000]"},
    {drop, "level,drop\n1,5%\n2,0.7%\n", "[0.05,0.007]"},
    {drop,
     "level;Drop (%)\n1;5,5\xc2\xa0%\n2;\xe2\x88\x92"
     "1,125 %\n",
     "[0.055,-0.01125]"},
    {"{'name':'crit_percent','type':'int','default':0,'axes':[{'name':'i','from':1,'to':1}]}",
     "1,5%", "[5]"},
    {"{'name':'t','type':'float','default':0,'min':0,'max':9,'axes':[{'name':'i','from':1,'to':1}]"
     "}",
     "1\t1.125", "[1.125]"},
    {square, ",1,2\n1,11,12\n2,21,22\n", "[[11,12],[21,22]]"},
    {square, "Level \\ Tier,1,2\n1,11,12\n2,21,22\n", "[[11,12],[21,22]]"},
    {square, "tier \\ level,1,2\n1,11,21\n2,12,22\n", "[[11,12],[21,22]]"},
    {square, ",level\ntier,1,2\n1,11,21\n2,12,22\n", "[[11,12],[21,22]]"},
    {square, "level,1,2\ntier\n1,11,21\n2,12,22\n", "[[11,12],[21,22]]"},
    {square, "Tiers / Hero level,1,2\n1,11,21\n2,12,22\n", "[[11,12],[21,22]]"},
    {square, "frontier,1,2\n1,11,12\n2,21,22\n", "[[11,12],[21,22]]"},
    {hp, "level,Easy,Normal\n1,5,10\n2,6,20\n", "[10,20]"},
    {hp, "level,max_hp (Easy),max_hp (Normal)\n1,5,10\n2,6,20\n", "[10,20]"},
    {hp, "#,Lvl,max_hp\n1,1,2\n2,2,1\n", "[2,1]"},
    {drop, "1,1.500\n2,0.250\n", "[1.5,0.25]"},
    {square, ",Level 1,Level 2\nTier 1,11,21\nTier 2,12,22\n", "[[11,12],[21,22]]"},
};

START_TEST(lets_headings_decide) {
    ck_assert_str_eq(read_as(headed[_i][0], headed[_i][1]), headed[_i][2]);
}
END_TEST

START_TEST(reads_a_difficultys_own_column) {
    const char *csv = "level,max_hp,Max HP (Easy),Hard\n1,10,1,100\n2,20,2,200\n";
    ck_assert_str_eq(read_for(hp, csv, NULL), "[10,20]");
    ck_assert_str_eq(read_for(hp, csv, "Easy"), "[1,2]");
    ck_assert_str_eq(read_for(hp, csv, "Hard"), "[100,200]");
    ck_assert_str_eq(read_for(hp, csv, "Normal"), "[10,20]");
}
END_TEST

/* What is pasted into the first row and second column of a grid, or the top of a list. */
static const char *const pastes[][3] = {
    {list, "500\n\n700\n", "500 - 700"},
    {list, "\r\n6\r\n", "- 6 -"},
    {list, "t\n5\n6\n", "5 6 -"},
    {list, "wave\txp\tt\n2\t0\t6\n1\t0\t5\n3\t0\t7\n", "5 6 7"},
    {list, "1\n2\n3\n4\n", "4 rows of 1 cells do not fit from row 1, column 1: t has 3 rows of 1"},
    {grid, "\t8\n9\t\n", "- - 8 - 9 -"},
    {grid, "1,5\t50%\n", "- 1.5 0.5 - - -"},
    {grid, "\t1\n2\t7\n", "it has headings for only a part of t"},
    {list, "900\n2.000\n", "row 2, column 1 of what was pasted: '2.000' could be a decimal"},
};

START_TEST(puts_pasted_cells_where_they_stand) {
    Param param;
    Error error;
    ck_assert(param_read(unit_json(pastes[_i][0]), &param, &error));
    TableText text = {.bytes = pastes[_i][1], .length = strlen(pastes[_i][1])};
    if (!table_paste(&unit_arena, &param, text, 0, pastes[_i][0] == grid, &table, &error)) {
        ck_assert_contains(error.message, pastes[_i][2]);
        return;
    }
    Text *cells = arena_text(&unit_arena);
    for (size_t i = 0; i < param.cell_count; i++) {
        cJSON *value =
            arena_defer(&unit_arena, json_release, param_to_json(&param, table.values[i]));
        text_printf(cells, "%s%s", i ? " " : "", table.given[i] ? unit_print(value) : "-");
    }
    ck_assert_str_eq(text_string(cells), pastes[_i][2]);
}
END_TEST

static const char *const misfits[][3] = {
    {hp, "level,max_hp,shield\n1,,5\n2,,6\n", "row 2, column 2: this cell is empty"},
    {hp, "level,1,2\nshield,5,6\nmax_hp\n", "row 3, column 2: this cell is empty"},
    {hp, "level,health,shield\n1,,5\n2,,6\n", "either 'health' or 'shield' could be max_hp"},
    {hp, "level,1,2\nhealth,1,2\nshield,5,6\n", "give that name to one row alone"},
    {hp, "level,max_hp,Max HP\n1,1,5\n2,2,6\n", "row 1, column 3: either 'max_hp' or 'Max HP'"},
    {hp, "level,max_hp\n0,5\n1,10\n2,20\n", "row 2, column 1: expected level 1 to 2, found '0'"},
    {hp, "1,10,5\n2,20,6\n", "row 1, column 3: '5' is outside the table"},
    {hp, "level\tmax_hp\n1\t900\n2\t15.000\n", "row 3, column 2: '15.000' could be a decimal"},
    {hp, "1,2.000\n2,15.000\n", "write 2000 for thousands"},
    {drop, "1,900\n2,15.000\n", "row 2, column 2: '15.000' could be a decimal"},
    {drop, "1\t2.500\n2\t15.125\n", "row 1, column 2: '2.500' could be a decimal"},
    {hp, "1,100%\n2,200%\n", "max_hp takes a whole number, and '100%' is a fraction"},
    {drop, "level,drop %\n1,5\n2,6\n", "under 'drop %', 5 could be a percentage"},
    {square, "tier,1,2\n1,11,21\n2,12,22\n", "row 1, column 1: 'tier' could name the rows or"},
    {square, "Tiers,1,2\n1,11,21\n2,12,22\n", "'Tiers' could name the rows or"},
    {square, "tier x level,1,2\n1,11,21\n2,12,22\n", "'tier x level' could name the rows or"},
    {hp, "level,health,shield\n1,#REF!,5\n2,#REF!,6\n", "either 'health' or 'shield'"},
    {hp, "level,price,shield\n1,$10,5\n2,$20,6\n", "either 'price' or 'shield'"},
    {hp, "level,max_hp (Easy),health\n1,1,5\n2,2,6\n", "either 'max_hp (Easy)' or 'health'"},
    {hp, "level,max_hp (Hard)\n1,5\n2,6\n", "'max_hp (Hard)' is for the difficulty Hard"},
    {hp, "id,Lvl,max_hp\n1,2,5\n2,1,6\n", "row 1, column 2: the level numbers could be"},
    {hp, "max_hp,Lvl\n2,1\n1,2\n", "or those of 'Lvl'"},
    {hp, "level,max_hp,notes\n1,900\n2,1,200\n", "row 3, column 2: 1,200 could be one number"},
    {drop, "1,15.000\n2,20.000\n", "row 1, column 2: '15.000' could be a decimal"},
    {drop, "level,drop\n,%\n1,5\n2,6\n", "under '%', 5 could be a percentage"},
    {drop, "level,drop (percent)\n1,5\n2,6\n", "5 could be a percentage"},
    {grid, "Odds in %,1,2,3\n1,1,2,3\n2,4,5,6\n", "under 'Odds in %', 1 could be a percentage"},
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
    tcase_add_loop_test(tests, lets_headings_decide, 0, COUNT_OF(headed));
    tcase_add_test(tests, reads_a_difficultys_own_column);
    tcase_add_loop_test(tests, puts_pasted_cells_where_they_stand, 0, COUNT_OF(pastes));
    tcase_add_test(tests, tells_where_each_cell_is_written);
    tcase_add_test(tests, refuses_what_is_too_large);
}
