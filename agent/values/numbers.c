#include "agent/values/numbers.h"

#include "agent/core/agent.h"
#include "agent/record/messages.h"
#include "agent/record/recording.h"
#include "agent/record/sites.h"
#include "agent/values/params.h"

static gs_watcher *watchers;
static bool has_news;

static void tell(gs_watcher *watcher) {
    watcher->gs_told(watcher, gs_params(LOAD(watcher->gs_owner->binding)));
}

void numbers_watch(const gs_unit *unit, gs_watcher *watcher) {
    if (!watcher->gs_owner) {
        watcher->gs_owner = unit;
        watcher->gs_next = watchers;
        watchers = watcher;
    }
    tell(watcher);
}

void numbers_unwatch(const gs_unit *unit) {
    for (gs_watcher **link = &watchers; *link;) {
        if ((*link)->gs_owner == unit)
            *link = (*link)->gs_next;
        else
            link = &(*link)->gs_next;
    }
}

void numbers_tell_watchers(void) {
    for (gs_watcher *watcher = watchers; watcher; watcher = watcher->gs_next) tell(watcher);
}

void gs_note_read(const gs_binding *binding, unsigned param) {
    const DeclaredSet *set = ((const UnitBinding *)binding)->set;
    if (param < set->slot_count && !SWAP(set->slots[param]->is_read, true)) STORE(has_news, true);
}

void numbers_follow_declaration(void) {
    for (const Slot *slot = params_slots(); slot; slot = slot->next)
        if (json_get(slot->param.json, "origins")) STORE(has_news, true);
}

void numbers_report_afresh(void) {
    for (Slot *slot = params_slots(); slot; slot = slot->next) slot->is_told = false;
    numbers_follow_declaration();
}

bool numbers_have_news(void) { return LOAD(has_news); }

void numbers_report_reads(void) {
    if (!LOAD(recording.is_on) || !SWAP(has_news, false)) return;
    Text *out = messages_begin("read");
    const char *comma = "";
    text_add(out, ",\"params\":[");
    for (Slot *slot = params_slots(); slot; slot = slot->next) {
        if (slot->is_told || !LOAD(slot->is_read)) continue;
        slot->is_told = true;
        text_add(out, comma);
        json_print_string(out, slot->param.name);
        comma = ",";
    }
    text_add_char(out, ']');
    if (!messages_end(STREAM_EVENTS)) numbers_report_afresh();
}
