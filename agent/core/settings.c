#include "agent/core/settings.h"

#include <string.h>

#include "agent/core/agent.h"
#include "agent/core/intern.h"
#include "base/arena.h"
#include "base/number.h"
#include "base/os/file.h"
#include "base/suggest.h"
#include "spool/folder.h"

#define PREFIX "GAMESPECT_"

enum { MAX_CONF_SIZE = 64 << 10, DEFAULT_SPOOL_MB = 256, MAX_SPOOL_MB = 1 << 20 };

Settings settings;

/* A setting as it was written, and the folder that a relative path in it starts from. */
typedef struct {
    const char *text, *folder;
    int line; /* In gamespect.conf, or 0 for a variable. */
} Given;

typedef bool Reader(const Given *given, void *out, Error *error);

static bool read_string(const Given *given, void *out, Error *error) {
    const char *kept = *(const char **)out = intern(given->text, strlen(given->text) + 1);
    return kept || error_no_memory(error);
}

static bool read_name(const Given *given, void *out, Error *error) {
    return (*(const char **)out = intern_text(given->text)) || error_no_memory(error);
}

static bool read_path(const Given *given, void *out, Error *error) {
    char path[DISK_PATH_SIZE];
    const char *whole =
        *given->text == '/' ? given->text : disk_join(path, given->folder, given->text);
    if (strlen(whole) >= SPOOL_MAX_PATH)
        return error_set(error, ERROR_LIMIT, "a path has at most %d bytes", SPOOL_MAX_PATH - 1);
    return read_string(&(Given){.text = whole}, out, error);
}

static bool read_file_path(const Given *given, void *out, Error *error) {
    const char **path = out;
    if (!read_path(given, out, error)) return false;
    return disk_status(*path).exists || error_from_errno(error, "cannot read %s", *path);
}

static bool read_key(const Given *given, void *out, Error *error) {
    for (const char *at = given->text; *at; at++)
        if (*at <= ' ' || *at > '~' || at - given->text >= VALUE_MAX_STRING)
            return error_set(error, ERROR_INVALID, "a key is up to 255 letters, digits and signs");
    return read_string(given, out, error);
}

static bool read_mode(const Given *given, void *out, Error *error) {
    static const char *const names[] = {"live", "lockstep", "off"};
    for (size_t mode = 0; mode < COUNT_OF(names); mode++)
        if (text_equal_folded(given->text, names[mode])) return *(Mode *)out = (Mode)mode, true;
    return error_set(error, ERROR_INVALID, "'%s' is not live, lockstep or off", given->text);
}

static bool read_server(const Given *given, void *out, Error *error) {
    bool ok = endpoint_parse(given->text, out, error);
    settings.has_server = ok && settings.server.port;
    return ok;
}

static bool read_audience(const Given *given, void *out, Error *error) {
    return audience_parse(given->text, out, error);
}

static bool read_is_off(const Given *given, void *out, Error *error) {
    return (*(bool *)out = text_equal_folded(given->text, "off")) ||
           text_equal_folded(given->text, "on") ||
           error_set(error, ERROR_INVALID, "'%s' is not on or off", given->text);
}

static bool read_seed(const Given *given, void *out, Error *error) {
    return number_parse_uint(given->text, out) || number_parse_int(given->text, out) ||
           error_set(error, ERROR_INVALID, "'%s' is not a whole number", given->text);
}

static bool read_megabytes(const Given *given, void *out, Error *error) {
    uint64_t count;
    if (!number_parse_uint(given->text, &count) || count < 1 || count > MAX_SPOOL_MB)
        return error_set(error, ERROR_INVALID, "'%s' is not a whole number from 1 to %d",
                         given->text, MAX_SPOOL_MB);
    *(uint64_t *)out = count << 20;
    return true;
}

static const struct {
    const char *variable;
    Reader *read;
    void *place;
} table[] = {
    {PREFIX "SERVER", read_server, &settings.server},
    {PREFIX "MODE", read_mode, &settings.mode},
    {PREFIX "PLAYER", read_name, &settings.player},
    {PREFIX "DIFFICULTY", read_name, &settings.difficulty},
    {PREFIX "SET", read_string, &settings.set},
    {PREFIX "SPOOL", read_path, &settings.spool},
    {PREFIX "SPOOL_MB", read_megabytes, &settings.spool_limit},
    {PREFIX "SAVED", read_path, &settings.saved},
    {PREFIX "KEY", read_key, &settings.key},
    {PREFIX "CA", read_file_path, &settings.authorities},
    {PREFIX "BUILD", read_name, &settings.build},
    {PREFIX "TRIAL", read_name, &settings.trial},
    {PREFIX "AUDIENCE", read_audience, &settings.audience},
    {PREFIX "TUNER", read_is_off, &settings.no_tuner},
    {PREFIX "SEED", read_seed, &settings.seed},
};

enum { SETTING_COUNT = COUNT_OF(table) };

char *settings_trim(char *text) {
    text += strspn(text, " \t\r\n");
    for (char *end = text + strlen(text); end > text && strchr(" \t\r\n", end[-1]);) *--end = '\0';
    return text;
}

/* Takes off quotes, or a comment that follows a space. */
static char *plain_value(char *text) {
    text = settings_trim(text);
    char *close = *text == '"' || *text == '\'' ? strchr(text + 1, *text) : NULL;
    if (close) {
        *close = '\0';
        return text + 1;
    }
    for (char *mark = text; *mark && (mark = strchr(mark + 1, '#'));)
        if (mark[-1] == ' ' || mark[-1] == '\t') *mark = '\0';
    return settings_trim(text);
}

static bool read_line(char *line, Given place, Given *givens, Error *error) {
    line = settings_trim(line);
    if (!*line || *line == '#' || *line == ';') return true;
    if (!strncmp(line, "export ", 7)) line += 7;
    size_t length = strcspn(line, "=:");
    if (!line[length]) return error_set(error, ERROR_INVALID, "expected NAME = VALUE");
    line[length] = '\0';
    place.text = plain_value(line + length + 1);

    Suggestion suggestion = {.typed = settings_trim(line)};
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        const char *full = table[i].variable, *bare = full + strlen(PREFIX);
        if (text_equal_folded(suggestion.typed, full) || text_equal_folded(suggestion.typed, bare))
            return givens[i] = place, true;
        suggest_consider(&suggestion, strlen(suggestion.typed) > strlen(PREFIX) ? full : bare);
    }
    if (!suggestion.best)
        return error_set(error, ERROR_NOT_FOUND, "there is no setting '%s'", suggestion.typed);
    return error_set(error, ERROR_NOT_FOUND, "there is no setting '%s'; did you mean %s?",
                     suggestion.typed, suggestion.best);
}

/* Returns whether all of it was understood. */
static bool read_conf(const char *path, const char *folder, Text *text, Given *givens) {
    Error error;
    if (!disk_status(path).exists) return true;
    if (!file_read(path, MAX_CONF_SIZE, text, &error)) {
        agent_warn("%s", error.message);
        return false;
    }
    if (!text->length) return true;
    if (memchr(text->data, '\0', text->length)) {
        agent_warn("%s is not UTF-8 text; if it is UTF-16, save it again as UTF-8", path);
        return false;
    }
    bool understood = true;
    char *next = text->data + (strncmp(text->data, "\xef\xbb\xbf", 3) ? 0 : 3);
    for (int number = 1; *next; number++) {
        char *line = next, *end = line + strcspn(line, "\r\n");
        next = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
        if (read_line(line, (Given){.folder = folder, .line = number}, givens, &error)) continue;
        agent_warn("%s:%d: %s", path, number, error.message);
        understood = false;
    }
    return understood;
}

static void find_state(void) {
    const char *state = system_variable("XDG_STATE_HOME"), *home = system_variable("HOME");
    char path[DISK_PATH_SIZE];
    if (state && *state == '/')
        disk_join(path, state, "gamespect");
    else if (home && *home == '/')
        disk_join(path, home, ".local/state/gamespect");
    else
        return;
    if (!read_path(&(Given){.text = path}, &settings.state, NULL)) return;
    read_path(&(Given){.text = "spool", .folder = settings.state}, &settings.spool, NULL);
    read_path(&(Given){.text = "saved", .folder = settings.state}, &settings.saved, NULL);
}

/* Whatever holds the default address is a stranger to a game that was meant for another. */
static void choose_server(bool has_key, bool understood) {
    if (!has_key && understood)
        settings.has_server = endpoint_parse("ws://127.0.0.1:7341", &settings.server, NULL);
    else if (settings.mode != MODE_OFF)
        agent_warn("the settings have %s but no server, so sessions stay in the spool until "
                   "GAMESPECT_SERVER is set",
                   has_key ? "a key" : "a mistake");
}

void settings_load(const char *game, const char *game_folder) {
    settings = (Settings){.spool_limit = (uint64_t)DEFAULT_SPOOL_MB << 20};
    text_fit(settings.game, game);
    find_state();

    char conf[DISK_PATH_SIZE], working[DISK_PATH_SIZE];
    Given givens[SETTING_COUNT] = {0};
    Text text = {0};
    bool understood =
        read_conf(disk_join(conf, game_folder, "gamespect.conf"), game_folder, &text, givens);
    system_working_folder(working, sizeof working);

    bool names_server = false, names_key = false;
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        const char *variable = system_variable(table[i].variable);
        Given given = variable && *variable ? (Given){variable, working, 0} : givens[i];
        Error error;
        if (!given.text || !*given.text) continue;
        names_server |= table[i].read == read_server;
        names_key |= table[i].read == read_key;
        if (table[i].read(&given, table[i].place, &error)) continue;
        if (given.line)
            agent_warn("%s:%d: %s: %s", conf, given.line, table[i].variable, error.message);
        else
            agent_warn("%s: %s", table[i].variable, error.message);
    }
    text_free(&text);
    if (!names_server) choose_server(names_key, understood);
}
