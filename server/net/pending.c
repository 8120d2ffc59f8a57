#include "server/net/pending.h"
#include "base/os/os.h"

static void on_timer(lws_sorted_usec_list_t *timer) { pending_attend((PendingSockets *)timer); }

bool pending_enter(PendingSockets *pending, int socket) {
    int copy = pending->count < PENDING_MOST ? os_copy_socket(socket) : -1;
    if (copy < 0) return false;
    pending->waiting[pending->count].socket = copy;
    pending->waiting[pending->count++].check = monitor_ask(pending->monitor);
    lws_sul_schedule(pending->context, 0, &pending->timer, on_timer, 0);
    return true;
}

void pending_attend(PendingSockets *pending) {
    size_t kept = 0;
    for (size_t i = 0; i < pending->count; i++) {
        if (!kept && monitor_has_answered(pending->monitor, pending->waiting[i].check))
            lws_adopt_socket_vhost(pending->vhost, pending->waiting[i].socket);
        else
            pending->waiting[kept++] = pending->waiting[i];
    }
    if ((pending->count = kept))
        lws_sul_schedule(pending->context, 0, &pending->timer, on_timer,
                         MONITOR_PATIENCE_MS / 10 * LWS_US_PER_MS);
}

void pending_close(PendingSockets *pending) {
    while (pending->count) os_close_socket(pending->waiting[--pending->count].socket);
}
