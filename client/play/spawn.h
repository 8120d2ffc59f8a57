/* Starting a game's process. */
#pragma once

#include <signal.h>
#include <sys/types.h>

#include "client/play/runner.h"

/* The run's own variables are laid over `settings`, and those over the inherited ones. The game
 * starts with `mask` as its blocked signals, and with no open file but the standard three. */
bool spawn_game(const Run *run, const Strings *settings, const sigset_t *mask, pid_t *out,
                Error *error);
