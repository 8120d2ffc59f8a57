/* The sections of a sheet that compare two builds or revisions: what changed, what the rounds ran
 * with, and who played them. */
#include <string.h>

#include "server/routes/report/sections.h"

static const cJSON *find_lead(const cJSON *against) {
    const cJSON *change;
    cJSON_ArrayForEach(change, json_get(against, "differences")) {
        if (!json_get_string(change, "label", NULL) &&
            strcmp(text(change, "outcome"), text(against, "lead")) == 0)
            return change;
    }
    return NULL;
}

/* What else differed between the sides, and may be what made a change. */
static void add_causes(Text *note, const Sheet *sheet, const cJSON *against) {
    const cJSON *ran_with = json_get(against, "ran_with");
    double there = number(json_get(against, "all"), "unfinished");
    double here = number(json_get(sheet->report, "all"), "unfinished");
    if (there + here > 0)
        text_printf(note, " Unfinished, and so neither won nor lost: %.0f there, and %.0f here.",
                    there, here);
    if (json_get_bool(ran_with, "same", false))
        text_add(note, " They ran with the same values, so no edit explains a change.");
    if (json_get_bool(ran_with, "tuned", false))
        text_add(note, " The tuner chose some of their values, so a change may be its doing.");
    if (json_get_bool(ran_with, "splits", false))
        text_add(note,
                 " A split started or stopped among them, so a change may be a cohort's doing.");
    if (json_get_bool(ran_with, "builds", false) &&
        strcmp(text(against, "build"), text(sheet->report, "build")) == 0)
        text_add(note, " They are from more than one build, so a change may be a build's doing.");
    if (json_get_bool(ran_with, "advice", false)) text_add(note, " Their pushed advice differs.");
}

static void add_practice(Text *note, const cJSON *against) {
    const cJSON *change;
    size_t count = 0;
    cJSON_ArrayForEach(change, json_get(against, "differences")) {
        if (!json_get_string(change, "label", NULL) && json_get_bool(change, "practice", false))
            text_printf(note, "%s%s", count++ ? " and " : " On each side, ",
                        sheet_outcome(text(change, "outcome")));
    }
    if (count)
        text_printf(note,
                    " %s already moving that way from round to round, so practice may explain the "
                    "change. A split would tell: gamespect cohort start.",
                    count > 1 ? "were" : "was");
}

/* Players are known by name, and a name may not stand for one steady player. */
static void add_sameness(Text *note, const Sheet *sheet, const cJSON *against) {
    const cJSON *who = json_get(against, "who");
    bool of_bots = strcmp(text(sheet->report, "audience"), "bots") == 0;
    bool uneven = json_get_bool(find_lead(against), "uneven", false);
    bool one_name = number(who, "both") == 1 && cJSON_GetArraySize(json_get(who, "rows")) == 1;
    if (uneven)
        text_add(note,
                 " A player's sessions differ by more than chance, which widens the interval.");
    if (of_bots && (uneven || one_name))
        text_add(note, " Bots that share a name are taken for one, so give each skill its own "
                       "GAMESPECT_PLAYER.");
}

static const char *explain(const Sheet *sheet, const cJSON *against) {
    const cJSON *lead = find_lead(against);
    Text *note = arena_text(sheet->arena);
    text_printf(note, "Rounds: %.0f there, and %.0f here.",
                number(json_get(against, "all"), "rounds"),
                number(json_get(sheet->report, "all"), "rounds"));
    if (json_get_string(lead, "basis", NULL))
        text_printf(note, " Compared: %.0f and %.0f, %s.", number(json_get(lead, "from"), "n"),
                    number(json_get(lead, "to"), "n"),
                    strcmp(text(lead, "basis"), "same_players") == 0
                        ? "of the same players, levels and difficulties"
                        : "of different players, which holds only if the two groups are alike");
    else if (lead)
        text_add(note, " No player played the same level and difficulty on both sides.");
    add_causes(note, sheet, against);
    add_practice(note, against);
    add_sameness(note, sheet, against);
    return text_string(note);
}

static void add_differences(Sheet *sheet, const cJSON *against) {
    Arena *arena = sheet->arena;
    Section *section = sheet_add_section(
        sheet, arena_printf(arena, "Against %s", sheet_side(arena, against)),
        (const char *[]){"label", "outcome", "was", "is", "change", "interval", "verdict", NULL});
    section->note = explain(sheet, against);
    section->plot_title = "beside no change";
    const cJSON *change;
    cJSON_ArrayForEach(change, json_get(against, "differences")) {
        const char *outcome = text(change, "outcome");
        section_add_text(section, json_get_string(change, "label", "(all)"));
        section_add_text(section, sheet_outcome(outcome));
        section_add_number(section, outcome, number(json_get(change, "from"), "mean"));
        section_add_number(section, outcome, number(json_get(change, "to"), "mean"));
        section_add_number(section, outcome, number(change, "change"));
        section_add_interval(section, outcome, change);
        section_add_text(section, sheet_verdict(arena, change));
        Plot plot = plot_interval(change, "change", 0, 0);
        plot.to = fmax(-plot.from, plot.to);
        plot.from = -plot.to;
        LIST_PUSH(arena, &section->plots, plot);
    }
}

/* As in "0.5 to 1.1, by the tuner". */
static const char *describe_values(Arena *arena, const cJSON *seen) {
    Text *words = arena_text(arena);
    double low = number(seen, "low"), high = number(seen, "high");
    if (!isnan(low)) text_printf(words, "%.6g", low);
    if (high > low) text_printf(words, " to %.6g", high);
    const cJSON *other;
    cJSON_ArrayForEach(other, json_get(seen, "others")) {
        if (words->length) text_add(words, ", ");
        json_print(words, other);
    }
    if (number(seen, "tuned") > 0) text_add(words, ", chosen by the tuner");
    return text_string(words);
}

static void add_values(Sheet *sheet, const cJSON *ran_with) {
    const cJSON *values = json_get(ran_with, "values"), *value;
    int count = cJSON_GetArraySize(values);
    if (!count) return;
    Section *section = sheet_add_section(
        sheet, "What they ran with", (const char *[]){"value", "difficulty", "was", "is", NULL});
    Text *note = arena_text(sheet->arena);
    if (json_get_bool(ran_with, "sampled", false))
        text_add(note, "The ranges are from a sample of the rounds. ");
    if (number(ran_with, "total") > count)
        text_printf(note, "Values that are left out: %.0f. ", number(ran_with, "total") - count);
    if (note->length) section->note = arena_copy(sheet->arena, note->data, note->length - 1);
    cJSON_ArrayForEach(value, values) {
        section_add_text(section, text(value, "key"));
        section_add_text(section, text(value, "difficulty"));
        section_add_text(section, describe_values(sheet->arena, json_get(value, "a")));
        section_add_text(section, describe_values(sheet->arena, json_get(value, "b")));
    }
}

static void add_players(Sheet *sheet, const cJSON *who, const char *outcome) {
    const cJSON *rows = json_get(who, "rows"), *row;
    if (!cJSON_GetArraySize(rows)) return;
    Section *section = sheet_add_section(
        sheet, "Who played",
        (const char *[]){"player", "rounds there", "was", "rounds here", "is", "compared", NULL});
    double all = number(who, "both") + number(who, "only_a") + number(who, "only_b");
    section->note = arena_printf(
        sheet->arena, "Both sides: %.0f. Only there: %.0f. Only here: %.0f.%s", number(who, "both"),
        number(who, "only_a"), number(who, "only_b"),
        all > cJSON_GetArraySize(rows) ? " Only those who played most are listed." : "");
    cJSON_ArrayForEach(row, rows) {
        section_add_text(section, text(row, "player"));
        for (int side = 0; side < 2; side++) {
            const cJSON *estimate = json_get(row, side ? "b" : "a");
            section_add_count(section, estimate, "n");
            section_add_number(section, outcome, number(estimate, "mean"));
        }
        section_add_text(section, json_get_bool(row, "compared", false) ? "yes" : "no");
    }
}

void sheet_add_comparison(Sheet *sheet, const cJSON *against) {
    if (!cJSON_IsObject(against)) return;
    add_differences(sheet, against);
    add_values(sheet, json_get(against, "ran_with"));
    add_players(sheet, json_get(against, "who"), text(against, "lead"));
}
