#include "base/grid.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "base/plain.h"

/* A longer text is printed whole, but does not widen its column. */
enum { MAX_PADDED = 100 };

void grid_add(Grid *grid, const char *text, bool numeric) {
    Text valid = {0};
    text_add_utf8(&valid, text, strlen(text));
    const char *plain = plain_text(arena_strdup(grid->arena, text_string(&valid)));
    LIST_PUSH(grid->arena, &grid->cells, (GridCell){plain, numeric});
    text_free(&valid);
}

/* In a terminal's cells, up to MAX_PADDED. */
static int measure(const char *text) {
    int width = 0;
    mbstate_t state = {0};
    for (wchar_t c; *text && width < MAX_PADDED;) {
        size_t length = mbrtowc(&c, text, MB_CUR_MAX, &state);
        bool known = length <= MB_CUR_MAX && wcwidth(c) >= 0;
        width += known ? wcwidth(c) : 1;
        text += length <= MB_CUR_MAX ? length : 1;
    }
    return width;
}

typedef struct {
    int width;
    bool numeric;
} GridColumn;

static void print_rule(const Grid *grid, const GridColumn *columns, Text *out) {
    for (size_t i = 0; i < grid->width; i++) {
        for (int j = 0; j < columns[i].width; j++) text_add_char(out, '-');
        text_add(out, i + 1 < grid->width ? "  " : "\n");
    }
}

static void print_row(const Grid *grid, const GridColumn *columns, const GridCell *cells,
                      Text *out) {
    int owed = 0; /* Spaces, which are not printed at the end of a line. */
    for (size_t i = 0; i < grid->width; i++) {
        int spare = columns[i].width - measure(cells[i].text);
        if (columns[i].numeric) owed += spare;
        if (cells[i].text[0]) text_printf(out, "%*s%s", owed, "", cells[i].text), owed = 0;
        owed += 2 + (columns[i].numeric ? 0 : spare);
    }
    text_add_char(out, '\n');
}

void grid_print(const Grid *grid, Text *out) {
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0), before = uselocale(utf8);
    GridColumn *columns = arena_alloc(grid->arena, grid->width, sizeof *columns);
    for (size_t i = 0; i < grid->cells.count; i++) {
        GridColumn *column = &columns[i % grid->width];
        int width = measure(grid->cells.items[i].text);
        if (width > column->width) column->width = width;
        column->numeric |= grid->cells.items[i].numeric;
    }
    for (size_t i = 0; i < grid->cells.count; i += grid->width) {
        print_row(grid, columns, grid->cells.items + i, out);
        if (i == 0) print_rule(grid, columns, out);
    }
    uselocale(before);
    if (utf8) freelocale(utf8);
}
