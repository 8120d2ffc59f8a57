#include "agent/record/sites.h"

#include <search.h>
#include <stdlib.h>

#include "agent/record/recording.h"
#include "base/hash.h"

typedef struct {
    uint64_t key;
    uint32_t id;
} SiteId;

static void *known; /* A tree of SiteId. */
static UnitBinding *bindings;
static const cJSON *rates;
static uint32_t tally_count;

static int compare_known(const void *a, const void *b) {
    const SiteId *first = a, *second = b;
    return (first->key > second->key) - (first->key < second->key);
}

static uint32_t find_id(uint64_t key) {
    SiteId **found = tfind(&(SiteId){.key = key}, &known, compare_known);
    return found ? (*found)->id : 0;
}

static SiteTable *table_for(uint32_t id) {
    uint32_t index = id / TABLE_SITES;
    if (index >= MAX_TABLES) {
        AGENT_WARN_ONCE("only the first %u sites are reported", id - 1);
        return NULL;
    }
    SiteTable **table = &recording.mapped.tables[index];
    if (!*table && (*table = disk_map_new(recording.folder.memory, "sites", index, sizeof **table)))
        (*table)->magic = MAPPED_MAGIC;
    return *table;
}

static uint32_t add_site(const Layout *layout) {
    uint32_t id = recording.mapped.session->site_count + 1;
    SiteTable *table = table_for(id);
    SiteId *entry = table ? malloc(sizeof *entry) : NULL;
    if (entry) *entry = (SiteId){layout->key, id};
    if (!entry || !tsearch(entry, &known, compare_known)) {
        free(entry);
        return 0;
    }
    table->sites[id % TABLE_SITES] = (SiteRecord){.layout = *layout, .sampling = 1};
    STORE(recording.mapped.session->site_count, id);
    return id;
}

static void set_gates(UnitBinding *binding) {
    for (size_t i = 0; i < binding->site_count; i++) {
        const SiteRecord *site = mapped_site(&recording.mapped, binding->ids[i]);
        if (!site) continue;
        int muted = site->sampling == 0 ? -(int)site->tally : 0;
        STORE(binding->gates[i], site->sampling == 1 ? (int)binding->ids[i] : muted);
    }
}

static void set_rate(SiteRecord *site, uint32_t rate) {
    /* Past the last tally a muted site is still counted, by gs_hit_any. */
    if (rate == 0 && !site->tally && tally_count + 1 < GS_TALLIES)
        STORE(site->tally, ++tally_count);
    STORE(site->sampling, rate);
}

static void follow_rates(void) {
    const cJSON *rate;
    cJSON_ArrayForEach(rate, rates) {
        uint64_t key, every;
        if (!hash_parse(rate->string, &key) || !json_as_uint(rate, &every)) continue;
        SiteRecord *site = mapped_site(&recording.mapped, find_id(key));
        if (!site) continue;
        set_rate(site, every > UINT32_MAX ? UINT32_MAX : (uint32_t)every);
        site->listed = true;
    }
}

void sites_sample(const cJSON *sampling) {
    bool had_rates = rates != NULL;
    rates = sampling && cJSON_IsObject(sampling) && sampling->child ? sampling : NULL;
    if (!LOAD(recording.is_on) || (!had_rates && !rates)) return;
    follow_rates();
    SiteRecord *site;
    for (uint32_t id = 1; (site = mapped_site(&recording.mapped, id)); id++) {
        if (!site->listed) set_rate(site, 1);
        site->listed = false;
    }
    for (UnitBinding *binding = bindings; binding; binding = binding->next) set_gates(binding);
}

void sites_sample_again(void) { sites_sample(rates); }

bool sites_inherit(const Mapped *parent, uint32_t count) {
    for (uint32_t id = 1; id <= count; id++) {
        SiteTable *table = table_for(id);
        if (!table) return false;
        table->sites[id % TABLE_SITES] =
            (SiteRecord){.layout = mapped_site(parent, id)->layout, .sampling = 1};
    }
    tally_count = 0;
    STORE(recording.mapped.session->site_count, count);
    return true;
}

static void name_sites(UnitBinding *binding, const cJSON *sites) {
    uint32_t *id = binding->ids;
    const cJSON *json;
    cJSON_ArrayForEach(json, sites) {
        Site site;
        Error error;
        if (!site_read(json, &site, &error))
            AGENT_WARN_ONCE("a site is not reported: %s", error.message);
        else if (!(*id = find_id(site.layout.key)))
            *id = add_site(&site.layout);
        id++;
    }
    set_gates(binding);
    sites_sample_again();
}

UnitBinding *sites_bind(const cJSON *fragment, uint64_t hash, bool reported) {
    const cJSON *sites = json_get(fragment, "sites");
    size_t count = (size_t)cJSON_GetArraySize(sites);
    UnitBinding *binding = calloc(1, sizeof *binding + count * (sizeof(uint32_t) + sizeof(int)));
    if (!binding) return NULL;
    binding->ids = (uint32_t *)(binding + 1);
    binding->public.gates = binding->gates = (int *)(binding->ids + count);
    binding->site_count = count;
    binding->hash = hash;
    binding->next = bindings;
    bindings = binding;
    if (reported) name_sites(binding, sites);
    return binding;
}

UnitBinding *sites_find(uint64_t hash) {
    UnitBinding *binding = bindings;
    while (binding && binding->hash != hash) binding = binding->next;
    return binding;
}
