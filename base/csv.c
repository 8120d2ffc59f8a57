#include "base/csv.h"

#include <string.h>

void csv_add_text(Text *out, const char *text) {
    char first = text[strspn(text, " \n")];
    bool formula = first && strchr("=+-@\t\r", first);
    /* Where a spreadsheet splits at semicolons or tabs, what follows one would start a cell. */
    bool quoted = strpbrk(text, ",\"\r\n;\t");
    if (quoted) text_add_char(out, '"');
    if (formula) text_add_char(out, '\'');
    for (const char *quote; (quote = strchr(text, '"')); text = quote + 1) {
        text_add_utf8(out, text, (size_t)(quote - text));
        text_add(out, "\"\"");
    }
    text_add_utf8(out, text, strlen(text));
    if (quoted) text_add_char(out, '"');
}

void csv_add_json(Text *out, const cJSON *json) {
    if (!json || cJSON_IsNull(json)) return;
    double number;
    if (cJSON_IsBool(json)) {
        json_print(out, json);
    } else if (json_is_number(json) || json_as_float(json, &number)) {
        text_add(out, json->valuestring);
    } else if (cJSON_IsString(json)) {
        csv_add_text(out, json->valuestring);
    } else {
        Text text = {0};
        json_print(&text, json);
        csv_add_text(out, text_string(&text));
        out->failed |= text.failed;
        text_free(&text);
    }
}
