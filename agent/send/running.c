#include "agent/send/running.h"

#include "agent/record/progress.h"
#include "agent/record/recording.h"
#include "agent/values/values.h"

/* A `sync` goes once every event before it has, without waiting for hits. */
static bool next_sync(Sender *sender, SpoolMessage *out) {
    RunningSender *running = (RunningSender *)sender;
    uint32_t ready = progress_get(PROGRESS_READY);
    if (running->asked == ready || LOAD(recording.exiting) || spool_has_events(sender->reader))
        return false;
    Text *sync = &running->sync;
    text_clear(sync);
    text_printf(sync, "{\"type\":\"sync\",\"id\":%u,\"player\":", ready);
    json_print_string(sync, progress_asked_player());
    text_add_char(sync, '}');
    if (sync->failed) return false;
    running->asked = ready;
    *out = (SpoolMessage){sync->data, sync->length, {.stream = STREAM_HEAD}};
    return true;
}

static void take_values(Sender *sender, cJSON *message) {
    RunningSender *running = (RunningSender *)sender;
    int64_t answered = json_get_int(message, "sync", 0);
    agent_lock();
    values_receive(message);
    agent_unlock();
    running->has_new_values = true;
    if (answered > progress_get(PROGRESS_ANSWERED) && answered <= running->asked)
        progress_set(PROGRESS_ANSWERED, (uint32_t)answered);
    progress_hear_server();
}

bool running_start(RunningSender *running, WebsocketClient *client, const char *address) {
    Sender *sender = &running->sender;
    sender->is_running = true;
    sender->on_ack = progress_hear_server;
    sender->on_values = take_values;
    sender->interject = next_sync;
    running->asked = 0;
    SpoolReader *reader = spool_follow(&recording.folder);
    if (reader) sender_start(sender, reader, client, address);
    return reader;
}
