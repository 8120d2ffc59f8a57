/* The collector's side of gs_advice_alert. */
#pragma once

#include <stdint.h>

/* Has the alerts so far change no more, and returns how many there have been. */
uint64_t fault_seal_alerts(void);
/* For a forked child's new session. */
void fault_reset(void);
