/* What needs a designer's attention: the level that is too hard, the player who is stuck, where
 * players give up, the goal that is missed, and what the latest changes did.
 *
 * Among many levels and players something always looks odd. So the five kinds of finding share one
 * risk of a false alarm, and each shares its part among all that it looks at. */
#include "server/routes/views/views.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/stats/within.h"
#include "server/outcomes/compare.h"

enum { RECENT_ROUNDS = 60, SHORTEST_STREAK = 8, LATEST_CHANGES = 3, MOST_OF_A_KIND = 3 };

static const double RISK = ESTIMATE_RISK / 5;
/* Levels are meant to differ. One is too hard only if it costs its players at least this much. */
static const double CLEARLY_HARDER = 0.1;

typedef struct {
    double weight; /* The greatest are shown. */
    cJSON *json;
} Concern;

typedef struct {
    Rounds rounds;
    const Outcome *won;
    const Goal *goal; /* For the win rate, or NULL. */
    Group all;        /* In order of time. */
    Groups levels;
    LIST(Concern) found; /* Of the kind being looked for. */
    cJSON *rows;
    size_t more;
} Attention;

static const char *difficulty_of(const Attention *survey, const RoundRow *row) {
    return survey->rounds.set.difficulties.all.items[row->difficulty];
}

static double target_of(const Attention *survey, const RoundRow *row) {
    return survey->goal ? goal_target(survey->goal, difficulty_of(survey, row)) : NAN;
}

/* `row` is one of the rounds that it is about, or NULL. */
static cJSON *add_finding(Attention *survey, const char *kind, double weight, const RoundRow *row) {
    cJSON *json = api_wrap("kind", json_string(kind));
    if (row) {
        json_put(json, "label", json_string(survey->rounds.set.labels.all.items[row->label]));
        json_put(json, "difficulty", json_string(difficulty_of(survey, row)));
    }
    LIST_PUSH(survey->rounds.arena, &survey->found, (Concern){weight, json});
    return json;
}

static int weightiest_first(const void *a, const void *b) {
    double first = ((const Concern *)a)->weight, second = ((const Concern *)b)->weight;
    return (first < second) - (first > second);
}

static void show_findings(Attention *survey) {
    LIST_SORT(survey->found, weightiest_first);
    for (size_t i = 0; i < survey->found.count; i++) {
        if (i < MOST_OF_A_KIND) json_push(survey->rows, survey->found.items[i].json);
        if (i >= MOST_OF_A_KIND) cJSON_Delete(survey->found.items[i].json), survey->more++;
    }
    survey->found.count = 0;
}

/* What has since been mended needs no attention. This keeps the rounds of the latest revision and
 * build, and as many earlier ones as make RECENT_ROUNDS. */
static Group recent(const Rounds *rounds, Group group) {
    size_t first = group.members.count - 1;
    const RoundRow *last = rounds_member(rounds, &group, first);
    for (; first > 0; first--) {
        const RoundRow *row = rounds_member(rounds, &group, first - 1);
        bool is_current = row->revision == last->revision && row->build_id == last->build_id;
        if (!is_current && group.members.count - first >= RECENT_ROUNDS) break;
    }
    group.members.items += first;
    group.members.count -= first;
    return group;
}

static Tally rate_of(double wins, int64_t n) {
    return (Tally){n, wins / (double)n, wins * (1 - wins / (double)n)};
}

static Tally rate_less(const Tally *whole, const Tally *part) {
    double wins = whole->mean * (double)whole->n - part->mean * (double)part->n;
    return whole->n > part->n ? rate_of(round(wins), whole->n - part->n) : (Tally){0};
}

/* Sets each player's recent rounds of a level beside their own on the other levels. `totals` has
 * each player's rounds at its difficulty. */
static void judge_level(Attention *survey, const Group *level, const Tally *totals, Tally *here) {
    const Rounds *rounds = &survey->rounds;
    Group latest = recent(rounds, *level);
    Groups players = rounds_gather(rounds, &latest, BY_PLAYER);
    for (size_t i = 0; i < level->members.count; i++)
        tally_add(&here[rounds_member(rounds, level, i)->player],
                  rounds_member(rounds, level, i)->won);
    Within within = {0};
    double elsewhere = 0;
    for (size_t i = 0; i < players.count; i++) {
        uint32_t player = rounds_member(rounds, &players.items[i], 0)->player;
        Tally others = rate_less(&totals[player], &here[player]);
        Tally own = rounds_pool(rounds, &players.items[i], survey->won).rounds;
        Stratum stratum = stratum_of_two(&others, &own);
        within_add(&within, stratum);
        elsewhere += stratum.xx * others.mean;
    }
    for (size_t i = 0; i < level->members.count; i++)
        here[rounds_member(rounds, level, i)->player] = (Tally){0};

    const RoundRow *row = rounds_member(rounds, level, 0);
    Interval change = within_change(&within, ESTIMATE_RATE, RISK / (double)survey->levels.count);
    Pool pool = rounds_pool(rounds, &latest, survey->won);
    double bar = survey->goal ? target_of(survey, row) : 0.5;
    if (pool.rounds.n < FEWEST_TO_COMPARE || !(change.high < -CLEARLY_HARDER) ||
        pool.rounds.mean >= bar)
        return;
    cJSON *json = add_finding(survey, "hard_level", -change.high, row);
    json_put(json, "estimate", pool_json(&pool, ESTIMATE_RATE));
    json_put(json, "elsewhere", json_float(elsewhere / within.xx));
}

/* A difficulty's levels are neighbours in the list. */
static void find_hard_levels(Attention *survey) {
    const Rounds *rounds = &survey->rounds;
    size_t players = rounds->set.players.all.count;
    Tally *totals = arena_alloc(rounds->arena, 2 * players, sizeof *totals);
    const Group *levels = survey->levels.items;
    for (size_t first = 0, end = 0; first < survey->levels.count; first = end) {
        memset(totals, 0, players * sizeof *totals);
        uint32_t difficulty = rounds_member(rounds, &levels[first], 0)->difficulty;
        for (; end < survey->levels.count &&
               rounds_member(rounds, &levels[end], 0)->difficulty == difficulty;
             end++)
            for (size_t i = 0; i < levels[end].members.count; i++) {
                const RoundRow *row = rounds_member(rounds, &levels[end], i);
                tally_add(&totals[row->player], row->won);
            }
        for (size_t i = first; i < end; i++)
            judge_level(survey, &levels[i], totals, totals + players);
    }
}

/* For each round, the least that other players' win rate on its level can be taken for. */
static const double *rates_of_others(const Attention *survey) {
    const Rounds *rounds = &survey->rounds;
    double *rates = arena_alloc(rounds->arena, rounds->set.rows.count, sizeof *rates);
    for (const Group *level = survey->levels.items; level < LIST_END(&survey->levels); level++) {
        Tally everyone = rounds_pool(rounds, level, survey->won).rounds;
        Groups players = rounds_gather(rounds, level, BY_PLAYER);
        for (const Group *own = players.items; own < LIST_END(&players); own++) {
            Pool pool = rounds_pool(rounds, own, survey->won);
            Tally others = rate_less(&everyone, &pool.rounds);
            double rate = others.n ? estimate_interval(&others, ESTIMATE_RATE).low : 0;
            for (size_t i = 0; i < own->members.count; i++) rates[own->members.items[i]] = rate;
        }
    }
    return rates;
}

/* A player is stuck whose latest rounds are a run of losses that others would not have had. */
static void find_stuck_players(Attention *survey) {
    const Rounds *rounds = &survey->rounds;
    Groups players = rounds_gather(rounds, &survey->all, BY_PLAYER);
    const double *rates = rates_of_others(survey);
    for (const Group *player = players.items; player < LIST_END(&players); player++) {
        const RoundRow *last = rounds_member(rounds, player, player->members.count - 1);
        double chance = 1;
        int64_t losses = 0;
        bool one_level = true;
        for (size_t i = player->members.count; i-- > 0;) {
            const RoundRow *row = rounds_member(rounds, player, i);
            if (row->won == 1) break;
            if (isnan(row->won)) continue;
            losses++;
            chance *= 1 - rates[player->members.items[i]];
            one_level &= row->label == last->label;
        }
        if (losses < SHORTEST_STREAK || chance >= RISK / (double)players.count) continue;
        cJSON *json = add_finding(survey, "stuck_player", -chance, one_level ? last : NULL);
        json_put(json, "player", json_string(player->key));
        json_put(json, "losses", json_int(losses));
        json_put(json, "last", json_int(last->started));
    }
}

static void find_departures(Attention *survey) {
    cJSON *departures = departures_json(&survey->rounds, RISK);
    if (cJSON_IsObject(json_get(departures, "worst")))
        json_put(add_finding(survey, "giving_up", 0, NULL), "worst",
                 cJSON_DetachItemFromObjectCaseSensitive(departures, "worst"));
    cJSON_Delete(departures);
}

static void find_missed_goals(Attention *survey) {
    const Rounds *rounds = &survey->rounds;
    Groups groups = rounds_gather(rounds, &survey->all, BY_DIFFICULTY);
    for (size_t i = 0; survey->goal && i < groups.count; i++) {
        Group latest = recent(rounds, groups.items[i]);
        Pool pool = rounds_pool(rounds, &latest, survey->won);
        Interval seen = pool_interval(&pool, ESTIMATE_RATE, RISK / (double)groups.count);
        double target = target_of(survey, rounds_member(rounds, &latest, 0));
        double miss = fmax(target - seen.high, seen.low - target);
        if (pool.rounds.n < FEWEST_TO_COMPARE || !(miss > goal_tolerance(GOAL_WIN_RATE, target)))
            continue;
        cJSON *json = add_finding(survey, "missed_goal", miss, NULL);
        json_put(json, "difficulty", json_string(groups.items[i].key));
        json_put(json, "estimate", pool_json(&pool, ESTIMATE_RATE));
        json_put(json, "target", json_float(target));
    }
}

/* Notes a real difference between two revisions, unless its rounds all ran with the same. */
static bool judge_change(Attention *survey, const Group *a, const Group *b, bool of_level,
                         double risk, Error *error) {
    const Rounds *rounds = &survey->rounds;
    RoundCells cells = cells_of_sides(rounds, a, b);
    const Outcome *lead = compare_lead(&cells);
    Difference difference = compare_outcome(&cells, lead, risk);
    if (!difference_is_real(&difference)) return true;
    const cJSON *ran_with = json_keep(rounds->arena, ran_with_json(&cells, &difference, error));
    if (!ran_with || json_get_bool(ran_with, "same", false)) return ran_with;

    const RoundRow *row = rounds_member(rounds, b, 0);
    Tally target = {0};
    for (size_t i = 0; lead == survey->won && i < difference.compared[1].members.count; i++)
        tally_add(&target, target_of(survey, rounds_member(rounds, &difference.compared[1], i)));
    double weight =
        (double)row->revision + (lead == survey->won) * fabs(difference.change.value) / 2;
    cJSON *json = add_finding(survey, "change", weight, of_level ? row : NULL);
    json_put(json, "a", json_int(rounds_member(rounds, a, 0)->revision));
    json_put(json, "b", json_int(row->revision));
    json_put(json, "outcome", json_string(lead->name));
    json_put(json, "difference", difference_json(&difference));
    json_put(json, "tuned", cJSON_CreateBool(json_get_bool(ran_with, "tuned", false)));
    json_put(json, "splits", cJSON_CreateBool(json_get_bool(ran_with, "splits", false)));
    json_put(json, "builds", cJSON_CreateBool(json_get_bool(ran_with, "builds", false)));
    json_put(json, "target", estimate_number(target.n ? target.mean : NAN));
    return true;
}

/* Each of the latest revisions is set against the one played before it: as a whole, and failing
 * that, level by level. */
static bool find_changes(Attention *survey, Error *error) {
    const Rounds *rounds = &survey->rounds;
    Groups revisions = rounds_gather(rounds, &survey->all, BY_REVISION);
    size_t first = revisions.count > LATEST_CHANGES ? revisions.count - LATEST_CHANGES : 1;
    for (size_t i = first; i < revisions.count; i++) {
        const Group *a = &revisions.items[i - 1], *b = &revisions.items[i];
        double risk = RISK / 2 / (double)(revisions.count - first);
        size_t found = survey->found.count;
        if (!judge_change(survey, a, b, false, risk, error)) return false;
        if (survey->found.count > found || survey->levels.count < 2) continue;
        Groups before = rounds_gather(rounds, a, BY_LEVEL),
               after = rounds_gather(rounds, b, BY_LEVEL);
        for (const Group *now = after.items; now < LIST_END(&after); now++) {
            if (now->members.count < FEWEST_TO_COMPARE || !before.count) continue;
            const Group *was = bsearch(now, before.items, before.count, sizeof *was, group_order);
            if (was && !judge_change(survey, was, now, true, risk / (double)after.count, error))
                return false;
        }
    }
    return true;
}

cJSON *view_attention(Request *request, Error *error) {
    static void (*const finders[])(Attention *) = {find_missed_goals, find_hard_levels,
                                                   find_departures, find_stuck_players};
    RoundFilter filter;
    Goals goals;
    Attention survey = {0};
    if (!query_round_filter(request, &filter, error)) return NULL;
    filter.finds_last = true;
    if (!rounds_load(request->store, request->arena, &filter, &survey.rounds, error) ||
        !goals_of_build(request->store, request->arena, filter.game_id, filter.build_id, &goals,
                        error))
        return NULL;
    for (size_t i = 0; i < goals.list.count && !survey.goal; i++)
        if (goals.list.items[i].goal.kind == GOAL_WIN_RATE) survey.goal = &goals.list.items[i].goal;
    survey.won = &survey.rounds.outcomes.items[OUTCOME_WIN_RATE];
    survey.all = rounds_of(&survey.rounds, 0, REVISION_ANY);
    rounds_order(&survey.rounds, &survey.all);
    survey.levels = rounds_gather(&survey.rounds, &survey.all, BY_LEVEL);

    cJSON *answer = api_wrap("rows", survey.rows = cJSON_CreateArray());
    for (size_t i = 0; i < COUNT_OF(finders); i++) {
        finders[i](&survey);
        show_findings(&survey);
    }
    bool ok = find_changes(&survey, error);
    show_findings(&survey);
    json_put(answer, "more", json_uint(survey.more));
    json_put(answer, "rounds", json_uint(survey.all.members.count));
    return json_if(ok, answer);
}
