/* Reaching a server in another process. */
#pragma once

#include "client/api/http.h"

bool remote_credentials(Arena *arena, const Address *address, Credentials *out, Error *error);
/* Makes a request over HTTP. A good answer's bytes go to the request's sink. */
bool remote_call(const Address *address, const Request *request, Error *error);
