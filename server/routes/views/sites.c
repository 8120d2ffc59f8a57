/* The join points of the current build, with their totals over every session. */
#include "server/routes/views/views.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"

/* What stands for the index of a site's advice, where it has none. */
enum { BY_HAND = -1, TRANSITIONS = -2, ANY_ADVICE = -3, REPLACED = -4 };
enum { FUNCTIONS_NAMED = 5 };

typedef struct {
    const cJSON *json; /* Its entry in a fragment. */
    const char *function;
    int64_t advice;
    SiteTotals totals;
    bool is_repeat; /* Other advice has the same key, and so the same totals. */
    int64_t rank;   /* What it is being sorted by. */
} WovenSite;

typedef LIST(int64_t) Owners;

typedef struct {
    LIST(WovenSite) sites; /* Those with most hits first. */
    int advice_count;
} Woven;

static int by_key(const void *a, const void *b) {
    uint64_t first = ((const SiteTotals *)a)->key, second = ((const SiteTotals *)b)->key;
    return (first > second) - (first < second);
}

static SiteTotals *find_totals(const SiteTotalsList *all, uint64_t key) {
    if (all->count == 0) return NULL;
    return bsearch(&(SiteTotals){.key = key}, all->items, all->count, sizeof *all->items, by_key);
}

static int by_hits(const void *a, const void *b) {
    const WovenSite *first = a, *second = b;
    if (first->totals.seen != second->totals.seen)
        return first->totals.seen < second->totals.seen ? 1 : -1;
    int order = strcmp(first->function, second->function);
    return order ? order : by_key(&first->totals, &second->totals);
}

/* Under a push, compiled sites belong to the advice that is still as it was built. */
static int64_t advice_of(const cJSON *set, const cJSON *fragment, const cJSON *site) {
    const char *hash = json_get_string(fragment, "aspects", "");
    int64_t own = json_get_int(site, "advice", BY_HAND), index = 0;
    if (set && !strcmp(hash, json_get_string(set, "hash", ""))) return own;
    if (!json_get(fragment, "joins")) return BY_HAND;
    const cJSON *advice;
    cJSON_ArrayForEach(advice, json_get(set, "advice")) {
        if (!strcmp(hash, json_get_string(set, "base", "")) &&
            json_get_int(advice, "built", -1) == own)
            return index;
        index++;
    }
    return REPLACED;
}

/* The agent reports a pattern's transitions as a game reports by hand, under the pattern's name. */
static bool is_of_pattern(const cJSON *sets, const Site *site) {
    const cJSON *set, *pattern;
    cJSON_ArrayForEach(set, sets) {
        cJSON_ArrayForEach(pattern, json_get(set, "patterns")) {
            if (strcmp(json_get_string(pattern, "name", ""), site->aspect) == 0) return true;
        }
    }
    return false;
}

static bool add_owner(Arena *arena, Owners *owners, int64_t advice) {
    for (size_t i = 0; i < owners->count; i++)
        if (owners->items[i] == advice) return false;
    LIST_PUSH(arena, owners, advice);
    return true;
}

static bool load_woven(const Request *request, Woven *out, Error *error) {
    Store *store = request->store;
    Game game;
    Balance balance;
    SiteTotalsList totals;
    if (!request_balance(request, REVISION_LATEST, &game, &balance, error) ||
        !store_site_totals(store, request->arena, game.id, &totals, error))
        return false;
    const cJSON *fragments =
        request_keep(request, store_parts(store, balance.build.id, "fragment", error));
    if (!fragments) return false;

    /* The set that was woven is the first with advice. The others were declared by hand. */
    const cJSON *set = balance.parts->child, *fragment, *json;
    while (set && cJSON_GetArraySize(json_get(set, "advice")) == 0) set = set->next;
    *out = (Woven){.advice_count = cJSON_GetArraySize(json_get(set, "advice"))};

    Owners *listed = arena_alloc(request->arena, totals.count, sizeof *listed);
    cJSON_ArrayForEach(fragment, fragments) {
        cJSON_ArrayForEach(json, json_get(fragment, "sites")) {
            Site site;
            if (!site_read(json, &site, error)) return false;
            const SiteTotals *own = find_totals(&totals, site.layout.key);
            int64_t advice = advice_of(set, fragment, json);
            if (!own || advice == REPLACED) continue;
            if (advice == BY_HAND && is_of_pattern(balance.parts, &site)) advice = TRANSITIONS;
            Owners *owners = &listed[own - totals.items];
            if (!add_owner(request->arena, owners, advice)) continue;
            LIST_PUSH(
                request->arena, &out->sites,
                (WovenSite){json, site.function, advice, *own, .is_repeat = owners->count > 1});
        }
    }
    LIST_SORT(out->sites, by_hits);
    return true;
}

static void put_totals(cJSON *json, const SiteTotals *totals) {
    json_put(json, "seen", json_int(totals->seen));
    json_put(json, "dropped", json_int(totals->dropped));
    json_put(json, "faults", json_int(totals->faults));
}

static cJSON *site_json(const cJSON *entry, const SiteTotals *totals) {
    static const char *const texts[] = {"aspect",   "pointcut", "phase",
                                        "function", "file",     "signature"};
    const cJSON *values = json_get(entry, "values");
    char key[HASH_TEXT_SIZE];
    cJSON *json = cJSON_CreateObject();
    json_put(json, "key", json_string(hash_format(totals->key, key)));
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        json_put(json, texts[i], json_string(json_get_string(entry, texts[i], "")));
    json_put(json, "line", json_int(json_get_int(entry, "line", 0)));
    json_put(json, "values", values ? cJSON_Duplicate(values, true) : cJSON_CreateArray());
    json_put(json, "sampling", json_int(totals->sampling));
    put_totals(json, totals);
    return json;
}

static cJSON *pointcut_json(const Woven *woven, int advice) {
    SiteTotals sum = {0};
    int64_t sites = 0, never_hit = 0, sampled = 0;
    cJSON *functions = cJSON_CreateArray();
    for (size_t i = 0; i < woven->sites.count; i++) {
        const WovenSite *site = &woven->sites.items[i];
        if (site->advice != advice) continue;
        if (sites++ < FUNCTIONS_NAMED) json_push(functions, json_string(site->function));
        never_hit += site->totals.seen == 0;
        sampled += site->totals.sampling != 1;
        sum.seen += site->totals.seen;
        sum.dropped += site->totals.dropped;
        sum.faults += site->totals.faults;
    }
    cJSON *json = JSON_OBJECT({"advice", json_int(advice)}, {"sites", json_int(sites)},
                              {"never_hit", json_int(never_hit)}, {"sampled", json_int(sampled)},
                              {"functions", functions});
    put_totals(json, &sum);
    return json;
}

cJSON *view_pointcuts(Request *request, Error *error) {
    Woven woven;
    if (!load_woven(request, &woven, error)) return NULL;
    cJSON *rows = cJSON_CreateArray();
    for (int i = 0; i < woven.advice_count; i++) json_push(rows, pointcut_json(&woven, i));
    for (int reports = TRANSITIONS; reports <= BY_HAND; reports++) {
        cJSON *row = pointcut_json(&woven, reports);
        json_push(json_get_int(row, "sites", 0) ? rows : NULL, row);
    }
    return JSON_OBJECT({"rows", rows});
}

static int by_rank(const void *a, const void *b) {
    const WovenSite *first = a, *second = b;
    if (first->rank != second->rank) return first->rank < second->rank ? -1 : 1;
    int order = strverscmp(first->function, second->function);
    return order ? order : by_key(&first->totals, &second->totals);
}

static int by_rank_falling(const void *a, const void *b) { return by_rank(b, a); }

/* Under any other column than these, all tie, and so go by their functions' names. */
static void sort_sites(Woven *woven, Paging paging) {
    for (size_t i = 0; i < woven->sites.count; i++) {
        WovenSite *site = &woven->sites.items[i];
        if (strcmp(paging.sort, "seen") == 0) site->rank = site->totals.seen;
        if (strcmp(paging.sort, "dropped") == 0) site->rank = site->totals.dropped;
        if (strcmp(paging.sort, "faults") == 0) site->rank = site->totals.faults;
    }
    LIST_SORT(woven->sites, paging.falling ? by_rank_falling : by_rank);
}

cJSON *view_sites(Request *request, Error *error) {
    const char *search = request_text(request, "search", "");
    int64_t advice = ANY_ADVICE, total = 0;
    Paging paging;
    Woven woven;
    if (!query_paging(request, &paging, error) ||
        !request_int(request, "advice", TRANSITIONS, INT32_MAX, &advice, error) ||
        !load_woven(request, &woven, error))
        return NULL;
    if (paging.sort) sort_sites(&woven, paging);

    cJSON *rows = cJSON_CreateArray();
    for (size_t i = 0; i < woven.sites.count; i++) {
        const WovenSite *site = &woven.sites.items[i];
        if (advice == ANY_ADVICE ? site->is_repeat : site->advice != advice) continue;
        if (!strcasestr(site->function, search)) continue;
        if (total >= paging.offset && total < paging.offset + paging.limit)
            json_push(rows, site_json(site->json, &site->totals));
        total++;
    }
    return JSON_OBJECT({"total", json_int(total)}, {"rows", rows});
}

cJSON *view_site(Request *request, Error *error) {
    Game game;
    Site site;
    SiteTotalsList totals;
    if (!request_game(request, &game, error) ||
        !query_site(request, game.id, "key", &site, error) ||
        !store_site_totals(request->store, request->arena, game.id, &totals, error))
        return NULL;
    const SiteTotals *own = find_totals(&totals, site.layout.key);
    cJSON *json = site_json(site.json, own ? own : &(SiteTotals){site.layout.key, .sampling = 1});
    json_put(json, "code", json_string(json_get_string(site.json, "code", "")));
    return json;
}
