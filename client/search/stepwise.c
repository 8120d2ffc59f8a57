#include "client/search/stepwise.h"

#include <math.h>

#include "base/arena.h"
#include "base/stats/distribution.h"
#include "base/stats/estimate.h"

/* With fewer rows for each column that is taken in, chance alone fits too well. */
enum { ROWS_FOR_A_COLUMN = 5 };

static const double PROMISING = 2.5; /* The strength that gets a column taken in. */
static const double ROUNDING = 1e-9; /* A share of a sum of squares that counts as none. */

/* `sums` starts as the sums of products of every two columns. *Sweeping* a column regresses all
 * the others on it, in place, and sweeping it again undoes that. So at any time the last row has
 * the slopes of the kept columns, and what is left to explain for the others. */
typedef struct {
    double *sums, *squares; /* `squares` is the diagonal before any sweep. */
    StepwiseTerm *terms;
    size_t rows, columns, kept;
} Stepwise;

static double *sums_of(const Stepwise *fit, size_t column) {
    return fit->sums + column * (fit->columns + 1);
}

static void add_up(Stepwise *fit, const double *table) {
    size_t size = fit->columns + 1;
    for (size_t i = 0; i < size; i++) {
        double *sums = sums_of(fit, i);
        for (const double *row = table; row < table + fit->rows * size; row += size)
            for (size_t j = 0; j <= i; j++) sums[j] += row[i] * row[j];
        for (size_t j = 0; j < i; j++) sums_of(fit, j)[i] = sums[j];
        fit->squares[i] = sums[i];
    }
}

static void sweep(Stepwise *fit, size_t column) {
    double *pivots = sums_of(fit, column), pivot = pivots[column];
    for (size_t i = 0; i <= fit->columns; i++) {
        if (i == column) continue;
        double *sums = sums_of(fit, i), factor = pivots[i] / pivot;
        for (size_t j = 0; j <= fit->columns; j++) sums[j] -= factor * pivots[j];
    }
    for (size_t i = 0; i <= fit->columns; i++)
        sums_of(fit, i)[column] = pivots[i] = pivots[i] / fabs(pivot);
    pivots[column] = -1 / pivot;
    fit->terms[column].kept = pivot > 0;
    fit->kept = pivot > 0 ? fit->kept + 1 : fit->kept - 1;
}

/* The degrees of freedom that are left with the mean and this many columns fitted. */
static double freedom(const Stepwise *fit, size_t fitted) {
    return (double)fit->rows - 1 - (double)fitted;
}

/* Describes each column that is not kept as it would be if it were the next one in. */
static void assess(Stepwise *fit) {
    const double *last = sums_of(fit, fit->columns);
    double total = fit->squares[fit->columns];
    double reach = student_point(ESTIMATE_RISK / 2, freedom(fit, fit->kept + 1));
    for (size_t i = 0; i < fit->columns; i++) {
        bool kept = fit->terms[i].kept;
        /* How far the column varies apart from the kept ones. */
        double own = kept ? -1 / sums_of(fit, i)[i] : sums_of(fit, i)[i];
        fit->terms[i] = (StepwiseTerm){kept, .margin = INFINITY};
        if (own <= ROUNDING * fit->squares[i] || isnan(reach)) continue;
        double slope = kept ? last[i] : last[i] / own, explained = slope * slope * own;
        double left = fmax(last[fit->columns] - (kept ? 0 : explained), ROUNDING * total);
        double error = sqrt(left / freedom(fit, fit->kept + !kept) / own);
        fit->terms[i] = total > 0 ? (StepwiseTerm){kept, slope, reach * error, fabs(slope) / error,
                                                   explained / total}
                                  : (StepwiseTerm){0};
    }
}

/* The weakest column that is kept, or the strongest that is not. NULL if there is none. */
static const StepwiseTerm *marginal(const Stepwise *fit, bool kept) {
    const StepwiseTerm *found = NULL;
    for (const StepwiseTerm *term = fit->terms; term < fit->terms + fit->columns; term++)
        if (term->kept == kept && (!found || (term->strength < found->strength) == kept))
            found = term;
    return found;
}

/* The columns that were taken in, strongest first. `left[n]` is what the first n leave unexplained.
 */
typedef struct {
    size_t count, *columns;
    double *left;
} Shortlist;

static void take_in(Stepwise *fit) {
    const StepwiseTerm *term;
    while (fit->kept < fit->rows / ROWS_FOR_A_COLUMN && (term = marginal(fit, false)) &&
           term->strength > PROMISING) {
        sweep(fit, (size_t)(term - fit->terms));
        assess(fit);
    }
}

static Shortlist drop_all(Arena *arena, Stepwise *fit) {
    Shortlist list = {fit->kept, arena_alloc(arena, fit->kept, sizeof(size_t)),
                      arena_alloc(arena, fit->kept + 1, sizeof(double))};
    list.left[0] = fit->squares[fit->columns];
    while (fit->kept) {
        size_t weakest = (size_t)(marginal(fit, true) - fit->terms);
        list.columns[fit->kept - 1] = weakest;
        list.left[fit->kept] =
            fmax(sums_of(fit, fit->columns)[fit->columns], ROUNDING * list.left[0]);
        sweep(fit, weakest);
        assess(fit);
    }
    return list;
}

/* Whether the list's first `count` columns are too good for chance. The last one, the last two and
 * so on must each explain more than the luckiest of all such sets would. The last must also pass a
 * test that does not trust a near-perfect fit, which a few wins and losses can give by chance. */
static bool is_beyond_doubt(const Stepwise *fit, const Shortlist *list, size_t count, double risk) {
    const double *left = list->left;
    double score = sqrt(freedom(fit, count - 1) * fmax(1 - left[count] / left[count - 1], 0));
    if (2 * student_tail(score, INFINITY) > risk / (double)fit->columns) return false;
    double noise = left[count] / freedom(fit, count);
    for (size_t last = 1; last <= count; last++) {
        double gain = (left[count - last] - left[count]) / (double)last;
        risk *= (double)last / (double)(fit->columns - last + 1);
        if (fisher_tail(gain / noise, (double)last, freedom(fit, count)) > risk) return false;
    }
    return true;
}

void stepwise_fit(const double *table, size_t rows, size_t columns, double risk,
                  StepwiseTerm *terms) {
    Arena arena = {0};
    Stepwise fit = {arena_alloc(&arena, (columns + 1) * (columns + 1), sizeof(double)),
                    arena_alloc(&arena, columns + 1, sizeof(double)), terms, rows,
                    .columns = columns};
    for (size_t i = 0; i < columns; i++) terms[i].kept = false;
    add_up(&fit, table);
    assess(&fit);
    take_in(&fit);
    Shortlist list = drop_all(&arena, &fit);
    size_t count = list.count;
    while (count && !is_beyond_doubt(&fit, &list, count, risk)) count--;
    for (size_t i = 0; i < count; i++) sweep(&fit, list.columns[i]);
    assess(&fit);
    /* A column that is in doubt may be weak alone, yet strong beside the others in doubt. */
    for (size_t i = list.count; i-- > count;) {
        double joint = freedom(&fit, i + 1) * (list.left[i] / list.left[i + 1] - 1);
        terms[list.columns[i]].strength = fmax(terms[list.columns[i]].strength, sqrt(joint));
    }
    arena_free(&arena);
}
