#include "client/api/http.h"

#include <curl/curl.h>
#include <string.h>

#include "base/os/library.h"
#include "base/os/os.h"

enum { MAX_REFUSAL = 1 << 14, ANSWER_SECONDS = 120 };

typedef struct {
    CURL *curl;
    HttpCall *call;
    Error *error;
    char reason[CURL_ERROR_SIZE];
} Transfer;

static long status_of(Transfer *transfer) {
    curl_easy_getinfo(transfer->curl, CURLINFO_RESPONSE_CODE, &transfer->call->status);
    return transfer->call->status;
}

static size_t take_bytes(char *bytes, size_t size, size_t count, void *context) {
    Transfer *transfer = context;
    HttpCall *call = transfer->call;
    size_t length = size * count;
    if (status_of(transfer) == HTTP_OK)
        return call->sink->write(call->sink, bytes, length, transfer->error) ? length : 0;
    if (call->refusal->length < MAX_REFUSAL) text_add_bytes(call->refusal, bytes, length);
    return length;
}

/* An answer must begin in good time. After that, an export may take as long as it needs. */
static int is_overdue(void *context, curl_off_t to_get, curl_off_t got, curl_off_t to_send,
                      curl_off_t sent) {
    (void)to_get, (void)got, (void)to_send, (void)sent;
    Transfer *transfer = context;
    double seconds = 0;
    curl_easy_getinfo(transfer->curl, CURLINFO_TOTAL_TIME, &seconds);
    return !status_of(transfer) && seconds > ANSWER_SECONDS;
}

static bool explain(Transfer *transfer, CURLcode result) {
    const char *server = transfer->call->address->authority;
    if (result == CURLE_WRITE_ERROR) return false; /* The sink has said why. */
    if (result == CURLE_PEER_FAILED_VERIFICATION) {
        /* A fault of the chain has a number above 1. Otherwise it is the host that is wrong. */
        long fault = 0;
        curl_easy_getinfo(transfer->curl, CURLINFO_SSL_VERIFYRESULT, &fault);
        const char *mismatch = os_host_kind(transfer->call->address->host) == OS_HOST_NAME
                                   ? "hostname mismatch"
                                   : "IP address mismatch";
        return error_set(transfer->error, ERROR_DENIED, "the certificate of %s is not trusted: %s",
                         server, fault > 1 ? transfer->reason : mismatch);
    }
    if (status_of(transfer))
        return error_set(transfer->error, ERROR_SYSTEM,
                         "the server at %s hung up before it had finished", server);
    return error_set(transfer->error, ERROR_SYSTEM, "cannot reach a server at %s: %s", server,
                     result == CURLE_ABORTED_BY_CALLBACK ? "no answer" : transfer->reason);
}

/* The token must reach only the server that was named. So no redirect is followed, which is
 * libcurl's default, and no proxy that the environment names. A name stands for an IPv4 address, as
 * it does for `serve`. */
static void set_destination(Arena *arena, CURL *curl, const HttpCall *call) {
    const Address *address = call->address;
    curl_easy_setopt(curl, CURLOPT_URL,
                     arena_printf(arena, "http%s://%s%s", address->secure ? "s" : "",
                                  address->authority, call->target));
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    if (!strchr(address->host, ':'))
        curl_easy_setopt(curl, CURLOPT_IPRESOLVE, (long)CURL_IPRESOLVE_V4);
    curl_easy_setopt(curl, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
    curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, call->credentials.token);
    /* OpenSSL's own variables hold for games, but libcurl passes them over. */
    const char *trusted = call->credentials.authorities;
    const char *file = trusted ? trusted : os_variable("SSL_CERT_FILE", NULL);
    const char *folder = trusted ? NULL : os_variable("SSL_CERT_DIR", NULL);
    if (file) curl_easy_setopt(curl, CURLOPT_CAINFO, file);
    if (trusted || folder) curl_easy_setopt(curl, CURLOPT_CAPATH, folder);
}

static bool call_server(Arena *arena, HttpCall *call, Error *error) {
    CURL *curl = curl_easy_init();
    if (!curl) return error_set(error, ERROR_SYSTEM, "cannot start libcurl");
    Transfer transfer = {curl, call, .error = error};
    /* The empty header keeps libcurl from waiting for leave to send a long body. */
    struct curl_slist *headers =
        curl_slist_append(curl_slist_append(NULL, "Content-Type: application/json"), "Expect:");
    set_destination(arena, curl, call);
    if (call->body) {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, call->body);
        curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    }
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, transfer.reason);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, take_bytes);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, is_overdue);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &transfer);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    CURLcode result = curl_easy_perform(curl);
    bool ok = result == CURLE_OK ? status_of(&transfer) != 0 : explain(&transfer, result);
    curl_easy_cleanup(curl);
    curl_slist_free_all(headers);
    return ok;
}

MODULE_EXPORT const HttpClient http_client = {call_server};
