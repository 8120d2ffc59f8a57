/* Faults and alerts. Both wait in a mapped file for the collector, so a storm of them costs no
 * memory and few messages. */
#include <string.h>

#include "agent/core/intern.h"
#include "agent/record/fault.h"
#include "agent/record/recording.h"
#include "agent/record/sites.h"

/* How many different texts one line may have waiting. Further ones are counted with the last. */
enum { TEXTS_PER_LINE = 8 };

static uint64_t sealed; /* The alerts before this one are being sent, and no longer change. */

void gs_fault(gs_binding *binding, unsigned site, unsigned line, int kind) {
    uint32_t id = sites_id(binding, site);
    if (!id || !recording_is_wanted()) return;
    uint64_t place = fault_place(id, line, kind), hash = place * UINT64_C(0x9e3779b97f4a7c15) >> 32;
    for (size_t tries = 0; tries < MAX_FAULTS; tries++) {
        FaultRecord *fault = &recording.mapped.session->faults[(hash + tries) % MAX_FAULTS];
        if (!LOAD(fault->place)) (void)CLAIM(fault->place, 0, place);
        if (LOAD(fault->place) != place) continue;
        ADD(fault->count, 1);
        return;
    }
}

static void add_alert(SessionRecord *session, const AlertRecord *alert) {
    AlertRecord *same_line = NULL;
    size_t texts = 0;
    for (uint64_t i = sealed; i < session->alerts_made; i++) {
        AlertRecord *waiting = &session->alerts[i % MAX_ALERTS];
        if (waiting->key != alert->key || waiting->line != alert->line) continue;
        if (waiting->round == alert->round && !strcmp(waiting->text, alert->text)) {
            waiting->count++;
            return;
        }
        same_line = waiting;
        texts++;
    }
    /* The second half of the room is kept for lines that have none waiting. */
    uint64_t used = session->alerts_made - LOAD(session->alerts_sent);
    if (same_line && (texts >= TEXTS_PER_LINE || used >= MAX_ALERTS / 2)) {
        same_line->count++;
    } else if (used < MAX_ALERTS) {
        session->alerts[session->alerts_made % MAX_ALERTS] = *alert;
        PUBLISH(session->alerts_made, session->alerts_made + 1);
    }
}

void gs_advice_alert(gs_binding *binding, unsigned site, unsigned line, const char *text) {
    if (!recording_is_wanted()) return;
    const SiteRecord *record = mapped_site(&recording.mapped, sites_id(binding, site));
    if (!record) return;
    AlertRecord alert = {record->layout.key, recording_now(), 1, line, LOAD(recording.round), ""};
    text_fit(alert.text, text);
    SignalHold hold;
    system_hold_signals(&hold);
    agent_lock_leaf();
    if (LOAD(recording.is_on)) add_alert(recording.mapped.session, &alert);
    agent_unlock_leaf();
    system_release_signals(&hold);
}

uint64_t fault_seal_alerts(void) {
    agent_lock_leaf();
    sealed = recording.mapped.session->alerts_made;
    agent_unlock_leaf();
    return sealed;
}

void fault_reset(void) { sealed = 0; }
