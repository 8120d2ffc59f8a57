/* Works out a session's age from the time since boot, which nobody can set, and from the date. */
#include "spool/age.h"

#include <inttypes.h>

#include "spool/disk.h"

#define DAY_MS (INT64_C(24) * 3600 * 1000)
#define YEAR_MS (365 * DAY_MS)
#define LONGEST_PAUSE_MS (7 * DAY_MS)

void age_describe_start(Text *out, int64_t elapsed) {
    ClockReading now = disk_read_clocks();
    text_printf(out,
                ",\"started\":%" PRId64 ",\"clocks\":{\"machine\":%" PRIu64 ",\"boot\":%" PRIu64
                ",\"uptime\":%" PRId64 "}",
                now.date > elapsed ? now.date - elapsed : 0, now.machine, now.boot,
                now.uptime > elapsed ? now.uptime - elapsed : 0);
}

/* A date that is wrong by a steady amount still measures the time that has passed. One that has
 * been set since does not. That shows when it went back, or on by a year, or was before the build
 * was `woven` and no longer is. Gives -1 for unknown. */
static int64_t age_of(ClockReading then, ClockReading now, int64_t woven, bool is_over) {
    int64_t by_date = now.date - then.date;
    bool was_set = by_date < 0 || by_date >= YEAR_MS || (then.date < woven && woven <= now.date);
    if (then.boot && then.boot == now.boot) {
        /* The uptime is the surer, but it stands still while a virtual machine is paused. */
        int64_t by_uptime = now.uptime - then.uptime, pause = by_date - by_uptime;
        return is_over && !was_set && pause > 0 && pause <= LONGEST_PAUSE_MS ? by_date : by_uptime;
    }
    bool same_machine = !is_over || (then.machine && then.machine == now.machine);
    return same_machine && !was_set && (!is_over || by_date >= now.uptime) ? by_date : -1;
}

static int64_t count_in(const cJSON *object, const char *name) {
    int64_t count = json_get_int(object, name, 0);
    return count > 0 ? count : 0;
}

bool age_put(cJSON *hello) {
    cJSON *clocks = cJSON_DetachItemFromObjectCaseSensitive(hello, "clocks");
    if (!clocks) return true;
    ClockReading then = {.uptime = count_in(clocks, "uptime"), .date = count_in(hello, "started")};
    json_as_uint(json_get(clocks, "machine"), &then.machine);
    json_as_uint(json_get(clocks, "boot"), &then.boot);
    cJSON_Delete(clocks);
    int64_t age = age_of(then, disk_read_clocks(), count_in(hello, "woven"),
                         json_get_bool(hello, "replay", false));
    return age < 0 || json_put(hello, "age", json_int(age));
}
