#include "cli/goal_text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "server/routes/report/sheet.h"

static bool is(const cJSON *json, const char *name, const char *text) {
    return !strcmp(json_get_string(json, name, ""), text);
}

const char *goal_show_values(Arena *arena, const cJSON *values) {
    Text *text = arena_text(arena);
    const cJSON *value;
    cJSON_ArrayForEach(value, values) {
        text_printf(text, "%s%s = %s", text->length ? ", " : "", data_plain(arena, value->string),
                    data_show(arena, value));
    }
    return text_string(text);
}

static void print_levers(Arena *arena, const cJSON *names, const char *words, const cJSON *pins) {
    const cJSON *name, *pin;
    cJSON_ArrayForEach(name, names) {
        printf("%s%s", name == names->child ? words : " and ", data_show(arena, name));
        cJSON_ArrayForEach(pin, pins) {
            if (cJSON_Compare(pin, name, true)) fputs(" (pinned)", stdout);
        }
    }
}

static void print_progress(Arena *arena, const cJSON *all, const cJSON *goal, const cJSON *entry) {
    int64_t rounds = json_get_int(entry, "rounds", 0), members = json_get_int(entry, "members", 0);
    int64_t met = json_get_int(entry, "on_target", 0),
            stuck = json_get_int(entry, "unreachable", 0);
    printf("  %s on %s: %" PRId64 " round%s, ", data_member(arena, all, "audience"),
           data_member(arena, entry, "difficulty"), rounds, rounds == 1 ? "" : "s");
    if (is(goal, "per", "everyone")) {
        puts(met ? "on target" : stuck ? "out of reach" : "not on target yet");
        return;
    }
    printf("%" PRId64 " of %" PRId64 " %s%s on target", met, members,
           is(goal, "per", "player") ? "player" : "level", members == 1 ? "" : "s");
    if (stuck) printf(", and out of reach for %" PRId64, stuck);
    putchar('\n');
}

void goal_print(Arena *arena, const cJSON *all, const cJSON *goal) {
    const cJSON *pins = json_get(all, "pins"), *item;
    const char *mode =
        is(goal, "mode", "suggest") ? "only suggests" : data_member(arena, goal, "mode");
    const char *source = is(goal, "source", "file")     ? ""
                         : is(goal, "source", "edited") ? ", and differs from the aspect files"
                                                        : ", and is not in the aspect files";
    printf("%s: %s%s\n  target %s", data_member(arena, goal, "name"), mode, source,
           data_member(arena, goal, "target"));
    cJSON_ArrayForEach(item, json_get(goal, "targets")) {
        printf(", %s on %s", data_show(arena, item), data_plain(arena, item->string));
    }
    print_levers(arena, json_get(goal, "lowered_by"), "; lowered by ", pins);
    print_levers(arena, json_get(goal, "raised_by"), "; raised by ", pins);
    printf("; step %s\n", data_member(arena, goal, "step"));
    cJSON_ArrayForEach(item, json_get(goal, "progress")) {
        print_progress(arena, all, goal, item);
    }
    cJSON_ArrayForEach(item, json_get(goal, "notices")) {
        printf("  notice: %s\n", data_show(arena, item));
    }
}

static void add_member(Grid *grid, const cJSON *goal, const cJSON *member) {
    Arena *arena = grid->arena;
    const cJSON *now = json_get(member, "now");
    const char *subject = json_get_string(goal, "subject", "");
    const char *figures[3], *const names[] = {"estimate", "low", "high"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        figures[i] = sheet_number(arena, subject, json_get_float(now, names[i], NAN));
    grid_add(grid, is(goal, "per", "everyone") ? "everyone" : json_get_string(member, "member", ""),
             false);
    grid_add(grid, data_member(arena, member, "number"), true);
    grid_add(grid, arena_printf(arena, "%s (%s to %s)", figures[0], figures[1], figures[2]), false);
    grid_add(grid,
             is(now, "status", "on_target")     ? "on target"
             : is(now, "status", "unreachable") ? "out of reach"
                                                : "not on target yet",
             false);
    grid_add(grid, goal_show_values(arena, json_get(now, "next")), false);
    if (is(goal, "mode", "suggest"))
        grid_add(grid, goal_show_values(arena, json_get(now, "suggested")), false);
}

void goal_print_members(Arena *arena, const cJSON *goal, const char *difficulty,
                        const cJSON *answer) {
    const char *const titles[] = {difficulty, "Rounds",     "Estimate",
                                  "Status",   "Next round", "Suggested"};
    Grid grid = {arena, .width = COUNT_OF(titles) - !is(goal, "mode", "suggest")};
    for (size_t i = 0; i < grid.width; i++) grid_add(&grid, titles[i], false);
    const cJSON *members = json_get(answer, "members"), *member;
    cJSON_ArrayForEach(member, members) {
        add_member(&grid, goal, member);
    }
    Text *text = arena_text(arena);
    grid_print(&grid, text);
    int64_t more = json_get_int(answer, "total", 0) - cJSON_GetArraySize(members);
    if (more > 0) text_printf(text, "and %" PRId64 " more, which played longer ago\n", more);
    printf("\n%s", text_string(text));
}
