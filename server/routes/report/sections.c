/* Making a sheet from a report, section by section, and printing it as text. */
#include "server/routes/report/sections.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <time.h>

#include "base/plain.h"

enum { METRICS_IN_A_TABLE = 3 };

static const Plot NO_PLOT = {NAN, NAN, NAN, NAN, NAN, NAN, NAN, false, false};

static bool is_rate(const char *outcome) { return strcmp(outcome, "win_rate") == 0; }

const char *sheet_number(Arena *arena, const char *outcome, double value) {
    if (!isfinite(value)) return "";
    if (is_rate(outcome)) return arena_printf(arena, "%.1f%%", 100 * value);
    bool is_large = fabs(value) >= 1000 && fabs(value) < 1e15;
    return arena_printf(arena, is_large ? "%.0f" : "%.4g", value);
}

const char *sheet_outcome(const char *outcome) {
    return strncmp(outcome, "metric.", 7) == 0 ? outcome + 7 : outcome;
}

const char *sheet_verdict(Arena *arena, const cJSON *json) {
    char *words = arena_strdup(arena, text(json, "verdict"));
    for (char *at = words; (at = strchr(at, '_'));) *at = ' ';
    return words;
}

Section *sheet_add_section(Sheet *sheet, const char *title, const char *const *titles) {
    Section *section = ARENA_NEW(sheet->arena, Section);
    *section = (Section){title, .grid.arena = sheet->arena};
    for (; *titles; titles++, section->grid.width++) grid_add(&section->grid, *titles, false);
    LIST_PUSH(sheet->arena, &sheet->sections, section);
    return section;
}

void section_add_text(Section *section, const char *words) {
    grid_add(&section->grid, words, false);
}

void section_add_count(Section *section, const cJSON *json, const char *name) {
    Arena *arena = section->grid.arena;
    grid_add(&section->grid, arena_printf(arena, "%" PRId64, json_get_int(json, name, 0)), true);
}

void section_add_number(Section *section, const char *outcome, double value) {
    grid_add(&section->grid, sheet_number(section->grid.arena, outcome, value), true);
}

void section_add_interval(Section *section, const char *outcome, const cJSON *json) {
    Arena *arena = section->grid.arena;
    const char *low = sheet_number(arena, outcome, number(json, "low"));
    const char *high = sheet_number(arena, outcome, number(json, "high"));
    grid_add(&section->grid, low[0] ? arena_printf(arena, "%s to %s", low, high) : "", true);
}

Plot plot_interval(const cJSON *json, const char *middle, double mark, double band) {
    Plot plot = {number(json, middle), number(json, "low"), number(json, "high"), mark,
                 .band = band};
    plot.from = fmin(fmin(plot.value, plot.low), mark - band);
    plot.to = fmax(fmax(plot.value, plot.high), mark + band);
    double margin = (plot.to - plot.from) / 10;
    plot.from -= margin;
    plot.to += margin;
    return plot;
}

static void add_goals(Sheet *sheet, const cJSON *goals) {
    if (!cJSON_GetArraySize(goals)) return;
    Section *section =
        sheet_add_section(sheet, "Goals",
                          (const char *[]){"goal", "difficulty", "for", "rounds", "target",
                                           "measured", "95% interval", "verdict", NULL});
    section->plot_title = "beside the target and its tolerance";
    const cJSON *goal;
    cJSON_ArrayForEach(goal, goals) {
        const char *subject = text(goal, "subject");
        section_add_text(section, text(goal, "goal"));
        section_add_text(section, text(goal, "difficulty"));
        section_add_text(section, json_get_string(goal, "member", "all"));
        section_add_count(section, goal, "n");
        section_add_number(section, subject, number(goal, "target"));
        section_add_number(section, subject, number(goal, "mean"));
        section_add_interval(section, subject, goal);
        section_add_text(section, sheet_verdict(sheet->arena, goal));
        Plot plot = plot_interval(goal, "mean", number(goal, "target"), number(goal, "tolerance"));
        if (is_rate(subject)) plot.from = 0, plot.to = 1;
        plot.is_bad = strcmp(text(goal, "verdict"), "missed") == 0;
        LIST_PUSH(sheet->arena, &section->plots, plot);
    }
}

static void add_outcomes(Sheet *sheet, const cJSON *outcomes) {
    if (!cJSON_GetArraySize(outcomes)) return;
    Section *section = sheet_add_section(
        sheet, "Outcomes", (const char *[]){"outcome", "rounds", "mean", "95% interval", NULL});
    const cJSON *outcome;
    cJSON_ArrayForEach(outcome, outcomes) {
        section_add_text(section, sheet_outcome(outcome->string));
        section_add_count(section, outcome, "n");
        section_add_number(section, outcome->string, number(outcome, "mean"));
        section_add_interval(section, outcome->string, outcome);
    }
}

/* Each group's first outcome is plotted, with its interval, and a few more follow it. */
static void add_groups(Sheet *sheet, const char *name, const cJSON *groups, const cJSON *overall) {
    if (cJSON_GetArraySize(groups) < 2 || !cJSON_GetArraySize(overall)) return;
    const char *first = overall->child->string;
    Section *section = sheet_add_section(
        sheet, arena_printf(sheet->arena, "By %s", name),
        (const char *[]){name, "rounds", "unfinished", sheet_outcome(first), "95% interval", NULL});
    section->plot_title =
        arena_printf(sheet->arena, "%s, beside that of all rounds", sheet_outcome(first));
    Strings others = {0};
    for (const cJSON *at = overall->child->next; at && others.count <= METRICS_IN_A_TABLE;
         at = at->next) {
        LIST_PUSH(sheet->arena, &others, at->string);
        section_add_text(section, sheet_outcome(at->string));
        section->grid.width++;
    }
    if ((size_t)cJSON_GetArraySize(overall) > others.count + 1)
        section->note = "The other metrics are in the report's JSON.";
    double from = 0, to = is_rate(first);
    const cJSON *group;
    cJSON_ArrayForEach(group, groups) {
        const cJSON *outcomes = json_get(group, "outcomes"), *outcome = json_get(outcomes, first);
        section_add_text(section, text(group, "key")[0] ? text(group, "key") : "(none)");
        section_add_count(section, group, "rounds");
        section_add_count(section, group, "unfinished");
        section_add_number(section, first, number(outcome, "mean"));
        section_add_interval(section, first, outcome);
        for (size_t i = 0; i < others.count; i++)
            section_add_number(section, others.items[i],
                               number(json_get(outcomes, others.items[i]), "mean"));
        Plot plot = plot_interval(outcome, "mean", number(overall->child, "mean"), 0);
        if (!is_rate(first)) from = fmin(from, plot.from), to = fmax(to, plot.to);
        LIST_PUSH(sheet->arena, &section->plots, plot);
    }
    for (size_t i = 0; i < section->plots.count; i++)
        section->plots.items[i].from = from, section->plots.items[i].to = to;
}

const char *sheet_side(Arena *arena, const cJSON *side) {
    Text *name = arena_text(arena);
    if (text(side, "build")[0]) text_printf(name, "build %s", text(side, "build"));
    if (json_is_number(json_get(side, "revision")))
        text_printf(name, "%srevision %" PRId64, name->length ? ", " : "",
                    json_get_int(side, "revision", 0));
    return text_string(name);
}

static void add_trouble(Sheet *sheet, const char *title, const char *what, const cJSON *list) {
    if (!cJSON_GetArraySize(list)) return;
    Section *section = sheet_add_section(
        sheet, title,
        (const char *[]){what, "aspect", "line", "times", "sessions", "latest", NULL});
    const cJSON *trouble;
    cJSON_ArrayForEach(trouble, list) {
        section_add_text(section, text(trouble, "text"));
        section_add_text(section, text(trouble, "aspect"));
        section_add_count(section, trouble, "line");
        section_add_count(section, trouble, "count");
        section_add_count(section, trouble, "sessions");
        section_add_text(section, text(trouble, "example"));
    }
}

static void add_value(Section *section, const cJSON *value) {
    section_add_text(section, text(value, "name"));
    section_add_number(section, "", number(value, "mean"));
    section_add_number(section, "", number(value, "min"));
    section_add_number(section, "", number(value, "max"));
}

static const char *mark_sample(const Sheet *sheet, const char *pointcut) {
    const cJSON *gap;
    cJSON_ArrayForEach(gap, json_get(sheet->report, "gaps")) {
        if (strcmp(text(gap, "pointcut"), pointcut) == 0 &&
            number(gap, "skipped") + number(gap, "dropped") > 0)
            return arena_printf(sheet->arena, "%s (a sample of %.0f)", pointcut,
                                number(gap, "seen"));
    }
    return pointcut;
}

static void add_pointcuts(Sheet *sheet, const cJSON *pointcuts) {
    if (!cJSON_GetArraySize(pointcuts)) return;
    Section *section = sheet_add_section(
        sheet, "Hits", (const char *[]){"pointcut", "hits", "value", "mean", "min", "max", NULL});
    section->plot_title = "hits";
    const cJSON *pointcut;
    cJSON_ArrayForEach(pointcut, pointcuts) {
        const cJSON *value = cJSON_GetArrayItem(json_get(pointcut, "values"), 0);
        section_add_text(section, mark_sample(sheet, text(pointcut, "pointcut")));
        section_add_count(section, pointcut, "hits");
        add_value(section, value);
        LIST_PUSH(sheet->arena, &section->plots,
                  (Plot){number(pointcut, "hits"), NAN, NAN, NAN, NAN, 0,
                         number(pointcuts->child, "hits"), .is_bar = true});
        while (value && (value = value->next)) {
            section_add_text(section, "");
            section_add_text(section, "");
            add_value(section, value);
            LIST_PUSH(sheet->arena, &section->plots, NO_PLOT);
        }
    }
}

static void add_moment(Text *out, const cJSON *report, const char *name) {
    time_t seconds = json_get_int(report, name, 0) / 1000;
    struct tm date;
    char words[64];
    if (seconds && localtime_r(&seconds, &date) && strftime(words, sizeof words, "%F %R %Z", &date))
        text_printf(out, ", %s %s", name, words);
}

static const char *make_title(Arena *arena, const cJSON *report) {
    Text *title = arena_text(arena);
    const char *side = sheet_side(arena, report);
    text_printf(title, "%s%s%s", text(report, "game"), side[0] ? ", " : "", side);
    if (text(report, "player")[0]) text_printf(title, ", player %s", text(report, "player"));
    if (text(report, "session")[0]) text_printf(title, ", session %s", text(report, "session"));
    add_moment(title, report, "since");
    add_moment(title, report, "until");
    return text_string(title);
}

static const char *make_totals(const Sheet *sheet) {
    static const char *const statuses[] = {"live", "crashed", "lost"};
    Arena *arena = sheet->arena;
    const cJSON *sessions = json_get(sheet->report, "sessions"),
                *all = json_get(sheet->report, "all");
    Text *line = arena_text(arena);
    text_printf(line, "Audience: %s. Sessions: %.0f", text(sheet->report, "audience"),
                number(sessions, "count"));
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        if (number(sessions, statuses[i]) > 0)
            text_printf(line, ", %.0f %s", number(sessions, statuses[i]), statuses[i]);
    text_printf(line,
                ". Players: %.0f. Rounds: %.0f, %.0f unfinished. Hits: %.0f stored, %.0f dropped.",
                number(sheet->report, "players"), number(all, "rounds"), number(all, "unfinished"),
                number(sessions, "hits"), number(sessions, "dropped"));
    return text_string(line);
}

Sheet sheet_make(Arena *arena, const cJSON *report) {
    Sheet sheet = {arena, report, .title = make_title(arena, report)};
    const cJSON *outcomes = json_get(json_get(report, "all"), "outcomes");
    sheet.totals = make_totals(&sheet);
    const cJSON *notice;
    cJSON_ArrayForEach(notice, json_get(report, "notices")) {
        if (cJSON_IsString(notice)) LIST_PUSH(arena, &sheet.notices, notice->valuestring);
    }
    add_goals(&sheet, json_get(report, "goals"));
    add_trouble(&sheet, "Alerts", "alert", json_get(report, "alerts"));
    sheet_add_comparison(&sheet, json_get(report, "against"));
    add_outcomes(&sheet, outcomes);
    add_groups(&sheet, "label", json_get(report, "labels"), outcomes);
    add_groups(&sheet, "difficulty", json_get(report, "difficulties"), outcomes);
    add_groups(&sheet, "revision", json_get(report, "revisions"), outcomes);
    add_trouble(&sheet, "Faults", "fault", json_get(report, "faults"));
    add_pointcuts(&sheet, json_get(report, "pointcuts"));
    return sheet;
}

static void print_line(const Sheet *sheet, const char *line, Text *out) {
    text_printf(out, "%s\n", plain_text(arena_strdup(sheet->arena, line)));
}

void sheet_print_text(const Sheet *sheet, Text *out) {
    print_line(sheet, sheet->title, out);
    print_line(sheet, sheet->totals, out);
    for (size_t i = 0; i < sheet->notices.count; i++)
        print_line(sheet, sheet->notices.items[i], out);
    for (size_t i = 0; i < sheet->sections.count; i++) {
        const Section *section = sheet->sections.items[i];
        text_add_char(out, '\n');
        print_line(sheet, section->title, out);
        if (section->note) print_line(sheet, section->note, out);
        grid_print(&section->grid, out);
    }
}
