/* Which server's certificate a client accepts. It is inline so that only clients need OpenSSL. */
#pragma once

#include <openssl/x509v3.h>
#include <stdbool.h>
#include <string.h>

/* Judges one step of a chain's verification, given OpenSSL's own verdict. libwebsockets 4.1 cuts a
 * host at its first colon, and so has OpenSSL compare an IPv6 address with the wrong name. */
static inline bool certificate_passes(X509_STORE_CTX *chain, bool verdict, const char *host) {
    if (verdict || X509_STORE_CTX_get_error(chain) != X509_V_ERR_HOSTNAME_MISMATCH ||
        !strchr(host, ':'))
        return verdict;
    bool is_named = X509_check_ip_asc(X509_STORE_CTX_get0_cert(chain), host, 0) == 1;
    X509_STORE_CTX_set_error(chain, is_named ? X509_V_OK : X509_V_ERR_IP_ADDRESS_MISMATCH);
    return is_named;
}
