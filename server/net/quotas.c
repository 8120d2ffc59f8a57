#include "server/net/quotas.h"

#include <inttypes.h>
#include <string.h>

enum { SWEEP_MICROSECONDS = 500000, BURST_SECONDS = 4, TOKEN_CONNECTIONS = 64 };

static void sweep(lws_sorted_usec_list_t *timer) {
    Quotas *quotas = (Quotas *)timer;
    for (const Quota *quota = quotas->first; quota; quota = quota->next) {
        if (!quota->grant.id || !quota->open ||
            monitor_grant_stands(quotas->monitor, quota->grant.id))
            continue;
        for (const Pass *pass = quota->passes; pass; pass = pass->next)
            lws_set_timeout(pass->wsi, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
    }
    quotas_watch(quotas);
}

void quotas_watch(Quotas *quotas) {
    lws_sul_schedule(quotas->context, 0, &quotas->sweep, sweep, SWEEP_MICROSECONDS);
}

/* A database that was set back may give an id out again. */
static Quota *find_quota(Quotas *quotas, const Grant *grant) {
    for (Quota *quota = quotas->first; quota; quota = quota->next)
        if (quota->grant.id == grant->id && quota->grant.role == grant->role &&
            strcmp(quota->grant.name, grant->name) == 0)
            return quota;
    Quota *quota = ARENA_NEW(&quotas->arena, Quota);
    *quota = (Quota){.next = quotas->first, .grant = *grant};
    quota->grant.name = arena_strdup(&quotas->arena, grant->name);
    if (grant->game) quota->grant.game = arena_strdup(&quotas->arena, grant->game);
    return quotas->first = quota;
}

static bool charge(const Quotas *quotas, Quota *quota) {
    lws_usec_t now = lws_now_usecs();
    if (quota->paid_until < now) quota->paid_until = now;
    if (quota->paid_until - now >= BURST_SECONDS * LWS_US_PER_SEC) return false;
    quota->paid_until += LWS_US_PER_SEC / quotas->rate;
    return true;
}

bool quotas_enter(Quotas *quotas, const Grant *grant, struct lws *wsi, Pass *pass, Error *error) {
    Quota *quota = find_quota(quotas, grant);
    bool is_game = grant->role == ROLE_REPORT;
    int64_t most = is_game ? quotas->games : TOKEN_CONNECTIONS;
    if (quota->open >= most)
        return error_set(error, ERROR_LIMIT, "one %s can have up to %" PRId64 " connections open",
                         is_game ? "key" : "token", most);
    if (grant->id && !charge(quotas, quota))
        return error_set(error, ERROR_LIMIT, "one %s can make up to %" PRId64 " requests a second",
                         is_game ? "key" : "token", quotas->rate);
    *pass = (Pass){.next = quota->passes, .place = &quota->passes, .wsi = wsi, .quota = quota};
    if (pass->next) pass->next->place = &pass->next;
    quota->passes = pass;
    quota->open++;
    return true;
}

void quotas_leave(Pass *pass) {
    if (!pass->quota) return;
    *pass->place = pass->next;
    if (pass->next) pass->next->place = pass->place;
    pass->quota->open--;
    *pass = (Pass){0};
}
