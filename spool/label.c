#include "spool/label.h"

#include <string.h>

/* A sum, so that moving things about in the files does not count. */
static uint64_t hash_names(const cJSON *aspects, const char *list, const char *member) {
    uint64_t sum = 0;
    const cJSON *items = json_get(aspects, list), *item;
    cJSON_ArrayForEach(item, items) {
        sum += hash_string(hash_string(HASH_START, list), json_get_string(item, member, ""));
    }
    return sum;
}

void project_mark_aspects(ProjectMarks *project, const cJSON *aspects) {
    project->marks[MARK_NAMES] = hash_names(aspects, "aspects", "name") +
                                 hash_names(aspects, "params", "name") +
                                 hash_names(aspects, "advice", "pointcut");
    const cJSON *first = cJSON_GetArrayItem(json_get(aspects, "aspects"), 0);
    if (json_get(aspects, "game"))
        project->marks[MARK_TITLE] = hash_string(HASH_START, json_get_string(first, "name", ""));
}

bool project_is_same(const ProjectMarks *a, const ProjectMarks *b) {
    for (Mark mark = 0; mark < MARK_COUNT; mark++)
        if (a->marks[mark] && a->marks[mark] == b->marks[mark]) return true;
    return false;
}

char *project_format(const ProjectMarks *project, char out[PROJECT_TEXT_SIZE]) {
    for (size_t mark = 0; mark < MARK_COUNT; mark++) {
        if (mark) out[mark * HASH_TEXT_SIZE - 1] = '-';
        hash_format(project->marks[mark], out + mark * HASH_TEXT_SIZE);
    }
    return out;
}

bool project_parse(const char *text, ProjectMarks *out) {
    bool ok = strlen(text) == PROJECT_TEXT_SIZE - 1;
    for (size_t mark = 0; ok && mark < MARK_COUNT; mark++) {
        char digits[HASH_TEXT_SIZE] = "";
        memcpy(digits, text + mark * HASH_TEXT_SIZE, HASH_TEXT_SIZE - 1);
        ok = hash_parse(digits, &out->marks[mark]);
    }
    return ok;
}

void label_print(Text *out, const Label *label) {
    char project[PROJECT_TEXT_SIZE], address[HASH_TEXT_SIZE], store[HASH_TEXT_SIZE];
    text_printf(out, ",\"label\":{\"project\":\"%s\",\"address\":\"%s\",\"store\":\"%s\"}",
                project_format(&label->project, project), hash_format(label->address, address),
                hash_format(label->store, store));
}

void label_remove(cJSON *hello) { cJSON_DeleteItemFromObjectCaseSensitive(hello, "label"); }

/* The store is in the name of an empty file, which even a full disk tends to have room for. */
static const char store_prefix[] = "store=";

static void find_store(void *store, const char *name) {
    size_t length = strlen(store_prefix);
    if (!strncmp(name, store_prefix, length)) hash_parse(name + length, store);
}

bool label_read(const cJSON *hello, const Folder *folder, Label *out) {
    const cJSON *label = json_get(hello, "label");
    if (!label) return false;
    *out = (Label){0};
    project_parse(json_get_string(label, "project", ""), &out->project);
    hash_parse(json_get_string(label, "address", ""), &out->address);
    hash_parse(json_get_string(label, "store", ""), &out->store);
    disk_each(folder->disk, find_store, &out->store);
    return true;
}

void label_set_store(const Folder *folder, uint64_t store) {
    folder_add_flag(folder, store_prefix, store);
}
