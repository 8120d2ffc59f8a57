#include "server/net/tls.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <string.h>

static bool refuse(const char *what, const char *path, Error *error) {
    unsigned long code = ERR_get_error();
    const char *why =
        ERR_SYSTEM_ERROR(code) ? strerror(ERR_GET_REASON(code)) : ERR_reason_error_string(code);
    return error_set(error, ERROR_INVALID, "cannot use %s as %s: %s", path, what,
                     why ? why : "OpenSSL gives no reason");
}

/* libwebsockets would fail on these too, but without saying why. */
static bool check_files(const char *certificate, const char *key, Error *error) {
    SSL_CTX *trial = SSL_CTX_new(TLS_server_method());
    if (!trial) return error_no_memory(error);
    SSL_CTX_set_default_passwd_cb_userdata(trial, ""); /* Else it would prompt for one. */
    bool ok = (SSL_CTX_use_certificate_chain_file(trial, certificate) == 1 ||
               refuse("a certificate in PEM form", certificate, error)) &&
              ((SSL_CTX_use_PrivateKey_file(trial, key, SSL_FILETYPE_PEM) == 1 &&
                SSL_CTX_check_private_key(trial) == 1) ||
               refuse("the certificate's key, in PEM form with no passphrase", key, error));
    SSL_CTX_free(trial);
    return ok;
}

bool tls_configure(struct lws_context_creation_info *settings, const char *certificate,
                   const char *key, Error *error) {
    settings->options |= LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT;
    settings->ssl_cert_filepath = certificate;
    settings->ssl_private_key_filepath = key;
    settings->ssl_options_set = SSL_OP_NO_TLSv1 | SSL_OP_NO_TLSv1_1 | SSL_OP_NO_RENEGOTIATION;
    settings->alpn = "http/1.1"; /* Responses are written as its bytes. */
    return check_files(certificate, key, error);
}
