#pragma once

#include <libwebsockets.h>

#include "base/error.h"

/* Has a listener speak TLS 1.2 or later, with a chain of certificates and its key in PEM files. */
bool tls_configure(struct lws_context_creation_info *settings, const char *certificate,
                   const char *key, Error *error);
