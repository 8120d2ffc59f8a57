/* Agents' websockets on the network thread: gathering each message, and passing it to the writer.
 */
#include <string.h>

#include "base/endpoint.h"
#include "server/net/access.h"
#include "server/net/response.h"
#include "server/net/writer.h"

/* Closing on a peer that is still sending would reset the connection, and lose the `error` on its
 * way there. So the server lingers until the peer has been quiet for a while. */
enum { HELLO_SECONDS = 30, LINGER_MICROSECONDS = 250000 };
/* While one key has this much in unfinished messages, it can send only small ones. */
enum { MAX_GATHERED = 128 << 20, SMALL_MESSAGE = 1 << 16, CLOSE_TRY_LATER = 1013 };

typedef struct {
    Pass pass;
    AgentLink *link;
    Text message;
    bool has_spoken, refused, lingering;
} AgentVisit;

const size_t agents_visit_size = sizeof(AgentVisit);

static int check(struct lws *wsi, AgentVisit *visit) {
    Arena arena = {0};
    Error error;
    const char *path = access_header(&arena, wsi, WSI_TOKEN_GET_URI);
    int refusal = HTTP_STATUS_NOT_FOUND;
    if (path && strcmp(path, "/agent") == 0)
        refusal = access_admit_agent(&arena, wsi, &visit->pass, &error);
    else
        error_set(&error, ERROR_NOT_FOUND, "agents connect to /agent");
    arena_free(&arena);
    return refusal ? response_refuse_upgrade(wsi, refusal, &error) : 0;
}

/* An agent must know which database this is before it sends anything. */
static int name_store(struct lws *wsi, struct lws_process_html_args *room) {
    const char *identity = server_of(wsi)->identity;
    return lws_add_http_header_by_name(wsi, (const unsigned char *)ENDPOINT_STORE_HEADER,
                                       (const unsigned char *)identity, (int)strlen(identity),
                                       (unsigned char **)&room->p,
                                       (unsigned char *)room->p + room->max_len);
}

static void drop_message(AgentVisit *visit) {
    if (visit->pass.quota) visit->pass.quota->gathered -= visit->message.length;
    text_free(&visit->message);
}

static int receive(struct lws *wsi, AgentVisit *visit, const void *bytes, size_t length) {
    if (visit->lingering) lws_set_timer_usecs(wsi, LINGER_MICROSECONDS);
    if (visit->refused || !visit->pass.quota) return 0;
    Writer *writer = server_of(wsi)->writer;
    size_t coming = lws_remaining_packet_payload(wsi);
    if (coming > MESSAGE_MAX_SIZE || visit->message.length + length + coming > MESSAGE_MAX_SIZE) {
        visit->refused = true;
        drop_message(visit);
        writer_refuse_oversized(writer, visit->link);
        return 0;
    }
    Quota *quota = visit->pass.quota;
    if (quota->gathered > MAX_GATHERED && visit->message.length + length > SMALL_MESSAGE) {
        lws_close_reason(wsi, (enum lws_close_status)CLOSE_TRY_LATER, NULL, 0);
        return -1;
    }
    text_add_bytes(&visit->message, bytes, length);
    if (visit->message.failed) return -1;
    quota->gathered += length;
    if (!lws_is_final_fragment(wsi)) return 0;
    quota->gathered -= visit->message.length;
    if (!visit->has_spoken) lws_set_timeout(wsi, NO_PENDING_TIMEOUT, 0);
    visit->has_spoken = true;
    switch (writer_take(writer, visit->link, &visit->message, lws_frame_is_binary(wsi))) {
    case TAKE_MORE: return 0;
    case TAKE_NO_MORE_YET: lws_rx_flow_control(wsi, 0); return 0;
    default: return -1;
    }
}

static int send_next(struct lws *wsi, AgentVisit *visit) {
    if (peer_write(visit->link->peer, LWS_WRITE_TEXT) == 0) return 0;
    visit->refused = visit->lingering = true;
    lws_set_timer_usecs(wsi, LINGER_MICROSECONDS);
    return 0;
}

int agents_on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                    size_t length) {
    AgentVisit *visit = user;
    switch (reason) {
    case LWS_CALLBACK_FILTER_PROTOCOL_CONNECTION: return check(wsi, visit);
    case LWS_CALLBACK_ADD_HEADERS: return name_store(wsi, in);
    case LWS_CALLBACK_ESTABLISHED:
        lws_set_timeout(wsi, PENDING_TIMEOUT_USER_OK, HELLO_SECONDS);
        visit->link = writer_link(server_of(wsi)->writer, wsi, &visit->pass.quota->grant);
        return visit->link ? 0 : -1;
    case LWS_CALLBACK_RECEIVE: return receive(wsi, visit, in, length);
    case LWS_CALLBACK_SERVER_WRITEABLE: return send_next(wsi, visit);
    case LWS_CALLBACK_TIMER:
        lws_close_reason(wsi, LWS_CLOSE_STATUS_POLICY_VIOLATION, NULL, 0);
        return -1;
    case LWS_CALLBACK_CLOSED:
        if (visit && visit->link) writer_unlink(server_of(wsi)->writer, visit->link);
        /* fall through */
    case LWS_CALLBACK_WS_SERVER_DROP_PROTOCOL:
    case LWS_CALLBACK_HTTP_DROP_PROTOCOL:
        if (visit) drop_message(visit);
        if (visit) quotas_leave(&visit->pass);
        return 0;
    default: return 0;
    }
}
