#include "server/net/quotas.h"

#include <inttypes.h>
#include <string.h>

enum { SWEEP_MICROSECONDS = 500000, BURST_SECONDS = 4, TOKEN_CONNECTIONS = 64 };

static void sweep(lws_sorted_usec_list_t *timer) {
    Guests *guests = (Guests *)timer;
    for (const Guest *guest = guests->first; guest; guest = guest->next) {
        if (!guest->grant.id || !guest->open ||
            lookout_grant_stands(guests->lookout, guest->grant.id))
            continue;
        for (const Pass *pass = guest->passes; pass; pass = pass->next)
            lws_set_timeout(pass->wsi, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
    }
    guests_watch(guests);
}

void guests_watch(Guests *guests) {
    lws_sul_schedule(guests->context, 0, &guests->sweep, sweep, SWEEP_MICROSECONDS);
}

/* A database that was set back may give an id out again. */
static Guest *find_guest(Guests *guests, const Grant *grant) {
    for (Guest *guest = guests->first; guest; guest = guest->next)
        if (guest->grant.id == grant->id && guest->grant.role == grant->role &&
            strcmp(guest->grant.name, grant->name) == 0)
            return guest;
    Guest *guest = ARENA_NEW(&guests->arena, Guest);
    *guest = (Guest){.next = guests->first, .grant = *grant};
    guest->grant.name = arena_strdup(&guests->arena, grant->name);
    if (grant->game) guest->grant.game = arena_strdup(&guests->arena, grant->game);
    return guests->first = guest;
}

static bool charge(const Guests *guests, Guest *guest) {
    lws_usec_t now = lws_now_usecs();
    if (guest->paid_until < now) guest->paid_until = now;
    if (guest->paid_until - now >= BURST_SECONDS * LWS_US_PER_SEC) return false;
    guest->paid_until += LWS_US_PER_SEC / guests->rate;
    return true;
}

bool guests_enter(Guests *guests, const Grant *grant, struct lws *wsi, Pass *pass, Error *error) {
    Guest *guest = find_guest(guests, grant);
    bool is_game = grant->role == ROLE_REPORT;
    int64_t most = is_game ? guests->games : TOKEN_CONNECTIONS;
    if (guest->open >= most)
        return error_set(error, ERROR_LIMIT, "one %s can have up to %" PRId64 " connections open",
                         is_game ? "key" : "token", most);
    if (grant->id && !charge(guests, guest))
        return error_set(error, ERROR_LIMIT, "one %s can make up to %" PRId64 " requests a second",
                         is_game ? "key" : "token", guests->rate);
    *pass = (Pass){.next = guest->passes, .place = &guest->passes, .wsi = wsi, .guest = guest};
    if (pass->next) pass->next->place = &pass->next;
    guest->passes = pass;
    guest->open++;
    return true;
}

void guests_leave(Pass *pass) {
    if (!pass->guest) return;
    *pass->place = pass->next;
    if (pass->next) pass->next->place = pass->place;
    pass->guest->open--;
    *pass = (Pass){0};
}
