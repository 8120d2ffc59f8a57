/* The API of goals: see docs/api.md. */
#include <stdlib.h>
#include <string.h>

#include "server/api/request.h"
#include "server/store/tuning/goals.h"
#include "server/tuner/edits.h"
#include "server/tuner/outlook.h"
#include "server/tuner/tuner.h"

enum { DEFAULT_PAGE = 100, MAX_PAGE = 1000 };

/* How far along the learning curve a practised player is taken to be. */
enum { PRACTISED_ROUNDS = 30 };

static const char *source_of(const Tuning *tuning) {
    if (!tuning->declared) return "added";
    /* Every edit names the subject and the scope, and a change of mode leaves the goal the same. */
    int changes = cJSON_GetArraySize(tuning->edit) - 2 - (json_get(tuning->edit, "mode") != NULL);
    return changes > 0 ? "edited" : "file";
}

/* Leaves out a difficulty that the build no longer has. */
static cJSON *progress_of(Request *request, const Goals *goals, MemberKey key, bool *damaged,
                          Error *error) {
    cJSON *all = store_goal_progress(request->store, memory_key(&key), error);
    for (cJSON *entry = all ? all->child : NULL, *next; entry; entry = next) {
        next = entry->next;
        Outlook outlook;
        key.difficulty = json_get_string(entry, "difficulty", "");
        if (!balance_layer(goals->balance, key.difficulty, NULL)) {
            cJSON_Delete(cJSON_DetachItemViaPointer(all, entry));
        } else if (!outlook_open(request->store, request->arena, goals, key, &outlook, error) ||
                   !outlook_count(&outlook, entry, damaged, error)) {
            cJSON_Delete(all);
            return NULL;
        }
    }
    return all;
}

static cJSON *describe_goal(Request *request, const Goals *goals, MemberKey key, Error *error) {
    const Tuning *tuning = key.tuning;
    const Goal *goal = &tuning->goal;
    bool damaged = false;
    cJSON *progress = progress_of(request, goals, key, &damaged, error);
    if (!progress) return NULL;
    cJSON *json = cJSON_Duplicate(goal->json, true), *settings = tuning_settings(tuning), *setting;
    cJSON_ArrayForEach(setting, settings) {
        json_put(json, setting->string, cJSON_Duplicate(setting, true));
    }
    cJSON_Delete(settings);
    json_put(json, "name", json_string(goal->name));
    json_put(json, "per", json_string(goal_scope_name(goal->scope)));
    json_put(json, "source", json_string(source_of(tuning)));
    json_put(json, "progress", progress);
    cJSON *list = cJSON_AddArrayToObject(json, "notices");
    for (size_t i = 0; i < tuning->notices.count; i++)
        json_push(list, json_string(tuning->notices.items[i]));
    if (damaged) json_push(list, json_string(TUNER_DAMAGE));
    list = cJSON_AddArrayToObject(json, "moves");
    for (size_t i = 0; i < tuning->path.count; i++)
        if (tuning->path.levers[i].free)
            json_push(list, json_string(tuning->path.levers[i].param->name));
    return json;
}

static cJSON *get_goals(Request *request, Error *error) {
    Goals goals;
    Audience audience;
    if (!request_goals(request, &goals, error) ||
        !request_audience(request, goals.balance->game_id, &audience, error))
        return NULL;
    const Balance *balance = goals.balance;
    cJSON *answer = cJSON_CreateObject(), *list = cJSON_AddArrayToObject(answer, "goals");
    bool ok = true;
    for (size_t i = 0; ok && i < goals.list.count; i++) {
        MemberKey key = {balance->game_id, &goals.list.items[i], .audience = audience};
        ok = json_push(list, describe_goal(request, &goals, key, error));
    }
    json_put(answer, "audience", json_string(audience_name(audience)));
    json_put(answer, "pins", cJSON_Duplicate(goals.pins, true));
    list = cJSON_AddArrayToObject(answer, "movable");
    for (size_t i = 0; i < balance->knobs.count; i++) {
        const Param *param = &balance->knobs.items[i].param;
        if (goal_check_lever(param, NULL)) json_push(list, json_string(param->name));
    }
    list = cJSON_AddArrayToObject(answer, "difficulties");
    for (size_t i = 1; i < balance->layers.count; i++)
        json_push(list, json_string(balance->layers.items[i].difficulty));
    return json_if(ok, answer);
}

static cJSON *post_goal(Request *request, Error *error) {
    Goals goals;
    bool ok = request_goals(request, &goals, error) &&
              goals_edit(request->store, request->arena, &goals, request->body,
                         request_author(request), error);
    return ok ? get_goals(request, error) : NULL;
}

static const Tuning *posted_goal(Request *request, Goals *goals, Error *error) {
    if (!request_goals(request, goals, error)) return NULL;
    return goals_find(goals, json_get_string(request->body, "goal", ""), error);
}

static cJSON *post_discard(Request *request, Error *error) {
    Goals goals;
    const Tuning *tuning = posted_goal(request, &goals, error);
    bool ok = tuning && goals_discard(request->store, request->arena, &goals, tuning,
                                      request_author(request), error);
    return ok ? get_goals(request, error) : NULL;
}

static cJSON *post_forget(Request *request, Error *error) {
    Goals goals;
    Audience audience = AUDIENCE_PEOPLE;
    bool only_one = json_get(request->body, "audience");
    const Tuning *tuning = posted_goal(request, &goals, error);
    bool ok = tuning &&
              (!only_one ||
               audience_parse(json_get_string(request->body, "audience", ""), &audience, error)) &&
              store_forget_goal(request->store, goals.balance->game_id, tuning->goal.name,
                                only_one ? audience_name(audience) : NULL, error);
    return ok ? get_goals(request, error) : NULL;
}

static cJSON *post_pin(Request *request, Error *error) {
    Goals goals;
    const char *param = json_get_string(request->body, "param", "");
    const cJSON *pinned = json_get(request->body, "pinned");
    bool ok =
        request_goals(request, &goals, error) &&
        (cJSON_IsBool(pinned) || error_set(error, ERROR_INVALID, "'pinned' is true or false")) &&
        goals_pin(request->store, request->arena, &goals, param, cJSON_IsTrue(pinned), error);
    return ok ? get_goals(request, error) : NULL;
}

/* Reads `goal`, `audience` and `difficulty` from the query. */
static bool request_key(Request *request, Goals *goals, MemberKey *out, Error *error) {
    if (!request_goals(request, goals, error)) return false;
    const Tuning *tuning = goals_find(goals, request_text(request, "goal", ""), error);
    const char *difficulty = request_text(request, "difficulty", "Normal");
    const Layer *layer = tuning ? balance_layer(goals->balance, difficulty, error) : NULL;
    if (!layer) return false;
    *out = (MemberKey){goals->balance->game_id, tuning, .difficulty = layer->difficulty};
    return request_audience(request, out->game_id, &out->audience, error);
}

/* What all of a goal's members have taught it, as the values that would suit a typical one. */
static cJSON *describe_population(const Outlook *outlook) {
    const Population *population = &outlook->shared.population;
    const Standing *newcomers = &outlook->shared.newcomers;
    const Tuning *tuning = outlook->key.tuning;
    if (!newcomers->chosen || !tuning_sends(tuning) || outlook->shared.damaged)
        return cJSON_CreateNull();
    const LeverPath *path = &tuning->path;
    cJSON *json = api_wrap("newcomer", levers_values(path, &newcomers->place));
    if (!population->improves) return json;
    Belief typical;
    belief_start(&typical, population);
    double position = belief_aim(&typical, population, outlook->start.target) +
                      population_gain(population, PRACTISED_ROUNDS);
    Place practised = levers_place(path, &outlook->start.home, position);
    json_put(json, "practised", levers_values(path, &practised));
    return json;
}

/* A member, and what it is sorted by: a number, or else a text. */
typedef struct {
    cJSON *json;
    double number;
    const char *text;
} Ranked;

static int by_rank(const void *a, const void *b) {
    const Ranked *first = a, *second = b;
    if (first->number != second->number) return first->number < second->number ? -1 : 1;
    int order = strverscmp(first->text, second->text);
    return order ? order
                 : strverscmp(json_get_string(first->json, "member", ""),
                              json_get_string(second->json, "member", ""));
}

static bool check_sort(const char *column, Error *error) {
    static const char *const columns[] = {"member", "number", "estimate", "status"};
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        if (strcmp(column, columns[i]) == 0) return true;
    return error_set(error, ERROR_INVALID, "there is no column '%.80s'", column);
}

/* Leaves one page of `members`, in the order of a column. An outlook is not stored, so the store
 * cannot sort by it. */
static void keep_sorted_page(Arena *arena, cJSON *members, const char *column, bool falling,
                             int64_t offset, int64_t limit) {
    LIST(Ranked) all = {0};
    while (members->child) {
        cJSON *member = cJSON_DetachItemViaPointer(members, members->child);
        const cJSON *now = json_get(member, "now"), *holder = json_get(now, column) ? now : member;
        LIST_PUSH(arena, &all,
                  (Ranked){member, json_get_float(holder, column, 0),
                           json_get_string(holder, column, "")});
    }
    LIST_SORT(all, by_rank);
    for (size_t i = 0; i < all.count; i++) {
        cJSON *member = all.items[falling ? all.count - 1 - i : i].json;
        if ((int64_t)i >= offset && (int64_t)i < offset + limit)
            json_push(members, member);
        else
            cJSON_Delete(member);
    }
}

static cJSON *get_members(Request *request, Error *error) {
    Goals goals;
    MemberKey key;
    Outlook outlook;
    int64_t offset = 0, limit = DEFAULT_PAGE, total;
    const char *sort = request_text(request, "sort", NULL);
    bool falling = sort && sort[0] == '-';
    if (falling) sort++;
    if ((sort && !check_sort(sort, error)) || !request_key(request, &goals, &key, error) ||
        !request_int(request, "offset", 0, INT32_MAX, &offset, error) ||
        !request_int(request, "limit", 1, MAX_PAGE, &limit, error) ||
        !outlook_open(request->store, request->arena, &goals, key, &outlook, error))
        return NULL;
    key.member = request_text(request, "search", "");
    cJSON *members = store_members(request->store, memory_key(&key), sort ? 0 : offset,
                                   sort ? INT32_MAX : limit, &total, error);
    if (!members || !json_if(outlook_describe(&outlook, members, error), members)) return NULL;
    if (sort) keep_sorted_page(request->arena, members, sort, falling, offset, limit);
    cJSON *answer = api_wrap("members", members);
    json_put(answer, "total", json_int(total));
    json_put(answer, "typical", describe_population(&outlook));
    return answer;
}

static cJSON *get_decisions(Request *request, Error *error) {
    Goals goals;
    MemberKey key;
    int64_t before = INT64_MAX, limit = DEFAULT_PAGE;
    if (!request_key(request, &goals, &key, error) ||
        !request_int(request, "before", 1, INT64_MAX, &before, error) ||
        !request_int(request, "limit", 1, MAX_PAGE, &limit, error))
        return NULL;
    key.member = json_get_string(request->query, "member", NULL);
    return api_wrap("decisions",
                    store_decisions(request->store, memory_key(&key), before, limit, error));
}

const Route tuner_routes[] = {
    {"GET", "/api/goals", ROLE_VIEW, .answer = get_goals},
    {"POST", "/api/goals", ROLE_EDIT, .answer = post_goal},
    {"POST", "/api/goals/discard", ROLE_EDIT, .answer = post_discard},
    {"POST", "/api/goals/forget", ROLE_EDIT, .answer = post_forget},
    {"POST", "/api/goals/pin", ROLE_EDIT, .answer = post_pin},
    {"GET", "/api/goals/members", ROLE_VIEW, .answer = get_members},
    {"GET", "/api/goals/decisions", ROLE_VIEW, .answer = get_decisions},
    {0},
};
