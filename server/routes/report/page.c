/* A report as one page of HTML, with its charts in SVG. */
#include <math.h>
#include <string.h>

#include "base/embedded.h"
#include "server/routes/report/sheet.h"

extern const Embedded report_styles[];

enum { PLOT_WIDTH = 240, TREND_LEFT = 64, TREND_WIDTH = 980, TREND_TOP = 10, TREND_HEIGHT = 180 };

static void add_escaped(Text *out, const char *text) {
    for (size_t plain; *text; text += plain) {
        plain = strcspn(text, "<>&\"'");
        text_add_utf8(out, text, plain);
        if (text[plain]) text_printf(out, "&#%d;", text[plain++]);
    }
}

static void add_element(Text *out, const char *tag, const char *class, const char *text) {
    text_printf(out, class ? "<%s class=\"%s\">" : "<%s>%.0s", tag, class ? class : "");
    add_escaped(out, text);
    text_printf(out, "</%s>", tag);
}

/* How far along an axis a value is, from 0 to 1. */
static double share(double value, double from, double to) {
    return to > from ? fmin(1, fmax(0, (value - from) / (to - from))) : 0.5;
}

static double place(const Plot *plot, double value) {
    return PLOT_WIDTH * share(value, plot->from, plot->to);
}

static void add_line(Text *out, const char *class, double x1, double y1, double x2, double y2) {
    text_printf(out, "<line class=\"%s\" x1=\"%.1f\" y1=\"%.1f\" x2=\"%.1f\" y2=\"%.1f\"/>", class,
                x1, y1, x2, y2);
}

static void add_box(Text *out, const char *class, double left, double right, int top, int height) {
    text_printf(out, "<rect class=\"%s\" x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\"/>", class,
                left, top, fmax(1, right - left), height);
}

static void add_plot(Text *out, const Plot *plot) {
    if (isnan(plot->value)) return;
    text_printf(out, "<svg width=\"%d\" height=\"20\" aria-hidden=\"true\">", PLOT_WIDTH);
    if (plot->is_bar) {
        add_box(out, "bar", 0, place(plot, plot->value), 4, 12);
    } else {
        add_line(out, "axis", 0, 10, PLOT_WIDTH, 10);
        if (plot->band > 0)
            add_box(out, "band", place(plot, plot->mark - plot->band),
                    place(plot, plot->mark + plot->band), 0, 20);
        add_line(out, "mark", place(plot, plot->mark), 0, place(plot, plot->mark), 20);
        if (!isnan(plot->low))
            add_line(out, "interval", place(plot, plot->low), 10, place(plot, plot->high), 10);
        text_printf(out, "<circle cx=\"%.1f\" cy=\"10\" r=\"4\"/>", place(plot, plot->value));
    }
    text_add(out, "</svg>");
}

static bool is_numeric(const Grid *grid, size_t column) {
    for (size_t i = column; i < grid->cells.count; i += grid->width)
        if (grid->cells.items[i].numeric) return true;
    return false;
}

static void add_row(Text *out, const Section *section, size_t row) {
    const Grid *grid = &section->grid;
    const Plot *plot = row && section->plot_title ? &section->plots.items[row - 1] : NULL;
    text_add(out, plot && plot->is_bad ? "<tr class=\"bad\">" : "<tr>");
    for (size_t i = 0; i < grid->width; i++) {
        const GridCell *cell = &grid->cells.items[row * grid->width + i];
        bool numeric = row ? cell->numeric : is_numeric(grid, i);
        add_element(out, row ? "td" : "th", numeric ? "numeric" : NULL, cell->text);
    }
    if (plot) {
        text_add(out, "<td>");
        add_plot(out, plot);
        text_add(out, "</td>");
    } else if (section->plot_title) {
        add_element(out, "th", "plot", section->plot_title);
    }
    text_add(out, "</tr>\n");
}

static void add_section(Text *out, const Section *section) {
    text_add(out, "<section>");
    add_element(out, "h2", NULL, section->title);
    if (section->note) add_element(out, "p", "quiet", section->note);
    text_add(out, "<table>\n");
    for (size_t row = 0; row < section->grid.cells.count / section->grid.width; row++)
        add_row(out, section, row);
    text_add(out, "</table></section>\n");
}

typedef struct {
    double round, value, low, high;
} TrendPoint;

typedef struct {
    const char *outcome;
    LIST(TrendPoint) points;
    double rounds, from, to;
} Trend;

static Trend read_trend(const Sheet *sheet, const char *outcome) {
    bool is_rate = strcmp(outcome, "win_rate") == 0;
    Trend trend = {outcome, .to = is_rate};
    const cJSON *group;
    cJSON_ArrayForEach(group, json_get(sheet->report, "trend")) {
        const cJSON *seen = json_get(json_get(group, "outcomes"), outcome);
        double rounds = json_get_float(group, "rounds", 0),
               mean = json_get_float(seen, "mean", NAN);
        TrendPoint point = {trend.rounds + rounds / 2, mean, json_get_float(seen, "low", mean),
                            json_get_float(seen, "high", mean)};
        trend.rounds += rounds;
        if (isnan(mean)) continue;
        LIST_PUSH(sheet->arena, &trend.points, point);
        if (!is_rate) trend.from = fmin(trend.from, mean), trend.to = fmax(trend.to, 1.2 * mean);
    }
    return trend;
}

static void add_point(Text *out, const Trend *trend, double round, double value) {
    text_printf(out, "%.1f,%.1f ", TREND_LEFT + TREND_WIDTH * share(round, 0, trend->rounds),
                TREND_TOP + TREND_HEIGHT * (1 - share(value, trend->from, trend->to)));
}

static void add_axes(Text *out, Arena *arena, const Trend *trend) {
    for (int i = 0; i <= 4; i++) {
        double y = TREND_TOP + TREND_HEIGHT * (1 - i / 4.0);
        add_line(out, "axis", TREND_LEFT, y, TREND_LEFT + TREND_WIDTH, y);
        text_printf(
            out, "<text x=\"%d\" y=\"%.0f\" text-anchor=\"end\">%s</text>", TREND_LEFT - 8, y + 4,
            sheet_number(arena, trend->outcome, trend->from + (trend->to - trend->from) * i / 4));
        text_printf(out, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">round %.0f</text>",
                    TREND_LEFT + TREND_WIDTH * i / 4, TREND_TOP + TREND_HEIGHT + 20,
                    fmax(1, trend->rounds * i / 4));
    }
}

static void add_trend(Text *out, const Sheet *sheet, const char *outcome, const char *title) {
    Trend trend = read_trend(sheet, outcome);
    const TrendPoint *points = trend.points.items;
    size_t count = trend.points.count;
    if (count < 2) return;
    text_printf(
        out,
        "<section><h2>%s</h2><p class=\"quiet\">Rounds in the order in which they arrived. The "
        "shade is the 95%% interval.</p>"
        "<svg viewBox=\"0 0 1086 216\" role=\"img\" aria-label=\"%s\">",
        title, title);
    add_axes(out, sheet->arena, &trend);
    text_add(out, "<polygon class=\"band\" points=\"");
    for (size_t i = 0; i < count; i++) add_point(out, &trend, points[i].round, points[i].low);
    for (size_t i = count; i-- > 0;) add_point(out, &trend, points[i].round, points[i].high);
    text_add(out, "\"/><polyline points=\"");
    for (size_t i = 0; i < count; i++) add_point(out, &trend, points[i].round, points[i].value);
    text_add(out, "\"/></svg></section>\n");
}

static void add_failures(Text *out, const Sheet *sheet) {
    const cJSON *failures = json_get(sheet->report, "failures"), *failure;
    if (!cJSON_GetArraySize(failures))
        add_element(out, "p", "good", "No goal is missed, and no alert fired.");
    cJSON_ArrayForEach(failure, failures) {
        if (cJSON_IsString(failure))
            add_element(out, "p", "bad",
                        arena_printf(sheet->arena, "Failed: %s.", failure->valuestring));
    }
}

void sheet_print_page(const Sheet *sheet, Text *out) {
    text_add(out, "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                  "<meta http-equiv=\"Content-Security-Policy\""
                  " content=\"default-src 'none'; style-src 'unsafe-inline'\">\n");
    add_element(out, "title", NULL, sheet->title);
    text_printf(out, "\n<style>\n%s</style>\n", report_styles->start);
    add_element(out, "h1", NULL, sheet->title);
    add_element(out, "p", "quiet", sheet->totals);
    add_failures(out, sheet);
    for (size_t i = 0; i < sheet->notices.count; i++)
        add_element(out, "p", NULL, sheet->notices.items[i]);
    for (size_t i = 0; i < sheet->sections.count; i++) add_section(out, sheet->sections.items[i]);
    add_trend(out, sheet, "win_rate", "Win rate as play went on");
    add_trend(out, sheet, "seconds", "Seconds to a round as play went on");
    text_add(out, "</html>\n");
}
