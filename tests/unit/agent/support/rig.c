#include "tests/unit/agent/support/rig.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "agent/core/agent.h"
#include "agent/values/values.h"
#include "base/hash.h"
#include "base/os/file.h"
#include "spool/spool.h"

static const char aspects[] =
    "{'kind':'aspects','hash':'00000000000000a1','game':'rig','rounds':true,'params':["
    "{'name':'damage','type':'float','default':1,'min':0,'max':1000000},"
    "{'name':'shields','type':'int','default':3,'live':true},"
    "{'name':'boss','type':'int','default':[[10,20],[30,40]],"
    " 'axes':[{'name':'stage','from':1,'to':2},{'name':'level','from':1,'to':2}]},"
    "{'name':'weather','type':'enum','choices':['Calm','Storm'],'default':'Calm'},"
    "{'name':'motto','type':'string','default':'onward'}],"
    "'vars':[{'name':'deaths','type':'int','default':7},"
    " {'name':'note','type':'string','default':'none'}],"
    "'difficulties':[{'name':'Easy','values':{'damage':0.5,'boss[2][2]':4}}]}";

static const char *fragment(void) {
    const char *wide = "{'name':'v0','type':'int'}";
    for (int i = 1; i < WIDE_VALUES; i++)
        wide = arena_printf(&unit_arena, "%s,{'name':'v%d','type':'int'}", wide, i);
    return arena_printf(
        &unit_arena,
        "{'kind':'fragment','aspects':'00000000000000a1','sites':["
        "{'aspect':'A','pointcut':'numbered','phase':'before','function':'numbered','values':["
        " {'name':'series','type':'int'},{'name':'number','type':'int'}]},"
        "{'aspect':'A','pointcut':'text','phase':'before','function':'text','values':["
        " {'name':'first','type':'string'},{'name':'x','type':'float'},"
        " {'name':'second','type':'string'}]},"
        "{'aspect':'A','pointcut':'wide','phase':'before','function':'wide','values':[%s]}]}",
        wide);
}

static const char *double_quoted(const char *text) {
    char *copy = arena_strdup(&unit_arena, text);
    for (char *at = copy; (at = strchr(at, '\''));) *at = '"';
    return copy;
}

void rig_fail(const char *condition, const char *file, int line) {
    printf("%s:%d: the game needs %s\n", file, line, condition);
    fflush(stdout);
    _exit(EXIT_FAILURE);
}

void rig_set_up(const char *mode) {
    char here[DISK_PATH_SIZE];
    ck_assert(getcwd(here, sizeof here));
    clearenv();
    setenv("XDG_STATE_HOME", here, true);
    setenv("GAMESPECT_SPOOL", "spool", true);
    setenv("GAMESPECT_SERVER", "ws://127.0.0.1:0", true);
    setenv("GAMESPECT_PLAYER", "bot", true);
    setenv("GAMESPECT_MODE", mode, true);
}

gs_binding *rig_bind_other(const char *set) {
    gs_unit unit = {GS_ABI, double_quoted(set), double_quoted(fragment()), NULL};
    gs_binding *binding = gs_bind(&unit);
    REQUIRE(binding);
    return binding;
}

gs_binding *rig_bind(void) { return rig_bind_other(aspects); }

uint64_t rig_key(unsigned site) {
    Site read;
    cJSON *json = json_parse(double_quoted(fragment()), strlen(fragment()), NULL);
    REQUIRE(site_read(cJSON_GetArrayItem(json_get(json, "sites"), (int)site), &read, NULL));
    cJSON_Delete(json);
    return read.layout.key;
}

void rig_hit(gs_binding *binding, int64_t series, int64_t number) {
    gs_value values[] = {{.i = series}, {.i = number}};
    gs_hit(binding, SITE_NUMBERED, 0, values, 2);
}

void rig_receive(const char *message) {
    cJSON *json = json_parse(double_quoted(message), strlen(message), NULL);
    SignalHold hold;
    REQUIRE(json && agent_enter(&hold));
    values_receive(json);
    agent_leave(&hold);
}

void rig_catch_warnings(void) {
    int file = open("warnings", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    ck_assert(file >= 0 && dup2(file, STDERR_FILENO) >= 0);
    close(file);
    agent_find_error_stream();
}

const char *rig_warnings(void) {
    Text text = {0};
    ck_assert(file_read("warnings", 1 << 20, &text, NULL));
    const char *copy = arena_strdup(&unit_arena, text_string(&text));
    text_free(&text);
    return copy;
}

static void add_hit(Report *report, const BlockHeader *block, const Hit *hit) {
    Value *values = arena_alloc(&unit_arena, hit->layout->count + 1U, sizeof *values);
    for (size_t i = 0; i < hit->layout->count; i++) {
        values[i] = hit->values[i];
        if (hit->layout->types[i] == VALUE_STRING && !(hit->absent >> i & 1))
            values[i].s = arena_strdup(&unit_arena, values[i].s);
    }
    SeenHit seen = {hit->layout->key, hit->time, hit->absent, block->thread, block->round, values};
    LIST_PUSH(&unit_arena, &report->hits, seen);
}

void report_add(Report *report, const void *bytes, size_t length) {
    Error error;
    if (!block_is(bytes, length)) {
        cJSON *message = json_parse(bytes, length, &error);
        ck_assert_msg(message, "%s", error.message);
        arena_defer(&unit_arena, json_release, message);
        LIST_PUSH(&unit_arena, &report->messages, message);
        return;
    }
    BlockReader *reader = block_reader_new();
    ck_assert_msg(block_open(reader, bytes, length, &error), "%s", error.message);
    const BlockHeader *block = block_header(reader);
    while (report->next_numbers.count <= block->thread)
        LIST_PUSH(&unit_arena, &report->next_numbers, 0);
    uint64_t *next = &report->next_numbers.items[block->thread];
    Hit hit;
    for (uint64_t number = block->first; block_next(reader, &hit); number++) {
        if (number < *next) continue;
        add_hit(report, block, &hit);
        *next = number + 1;
    }
    block_reader_free(reader);
}

void report_read_spool(Report *report) {
    Text ids = {0};
    Error error;
    ck_assert(spool_list("spool", &ids, NULL) && ids.length == SPOOL_ID_SIZE);
    SpoolReader *reader = spool_open("spool", ids.data, &error);
    ck_assert_msg(reader, "%s", error.message);
    for (SpoolMessage message; spool_next(reader, &message);)
        report_add(report, message.bytes, message.length);
    ck_assert(!spool_failed(reader));
    spool_close(reader, true);
    text_free(&ids);
}

const cJSON *report_find(const Report *report, const char *type, int index) {
    size_t count = report->messages.count, skip = (size_t)(index < 0 ? -index - 1 : index);
    for (size_t i = 0; i < count; i++) {
        const cJSON *message = report->messages.items[index < 0 ? count - 1 - i : i];
        if (strcmp(json_get_string(message, "type", ""), type) == 0 && skip-- == 0) return message;
    }
    return NULL;
}

int64_t report_count(const Report *report, unsigned site, const char *member) {
    char key[HASH_TEXT_SIZE];
    hash_format(rig_key(site), key);
    const cJSON *sites = json_get(report_find(report, "counts", -1), "sites"), *count;
    cJSON_ArrayForEach(count, sites) {
        if (strcmp(json_get_string(count, "key", ""), key) == 0)
            return json_get_int(count, member, -1);
    }
    return 0;
}

int rig_run(void (*game)(void)) {
    pid_t child = fork();
    if (child == 0) {
        game();
        exit(EXIT_SUCCESS);
    }
    int status;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    return status;
}

Report rig_play(void (*game)(void), int signal) {
    ck_assert_int_eq(rig_run(game), signal);
    Report report = {0};
    report_read_spool(&report);
    return report;
}
