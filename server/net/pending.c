#include "server/net/pending.h"
#include "base/os/os.h"

static void on_timer(lws_sorted_usec_list_t *timer) { lobby_attend((Lobby *)timer); }

bool lobby_enter(Lobby *lobby, int socket) {
    int copy = lobby->count < LOBBY_SIZE ? os_copy_socket(socket) : -1;
    if (copy < 0) return false;
    lobby->waiting[lobby->count].socket = copy;
    lobby->waiting[lobby->count++].look = lookout_ask(lobby->lookout);
    lws_sul_schedule(lobby->context, 0, &lobby->timer, on_timer, 0);
    return true;
}

void lobby_attend(Lobby *lobby) {
    size_t kept = 0;
    for (size_t i = 0; i < lobby->count; i++) {
        if (!kept && lookout_has_answered(lobby->lookout, lobby->waiting[i].look))
            lws_adopt_socket_vhost(lobby->vhost, lobby->waiting[i].socket);
        else
            lobby->waiting[kept++] = lobby->waiting[i];
    }
    if ((lobby->count = kept))
        lws_sul_schedule(lobby->context, 0, &lobby->timer, on_timer,
                         LOOKOUT_PATIENCE_MS / 10 * LWS_US_PER_MS);
}

void lobby_close(Lobby *lobby) {
    while (lobby->count) os_close_socket(lobby->waiting[--lobby->count].socket);
}
