/* The dashboard's files. Every address that is not one of them is a view, which index.html shows.
 */
#pragma once

#include "base/embedded.h"

extern const Embedded web_files[];
