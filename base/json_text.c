/* JSON to and from text. */
#include "base/json.h"

#include <locale.h>
#include <math.h>
#include <string.h>

#include "base/number.h"

/* Walks the text beside cJSON's tree, in which numbers come in the same order. */
typedef struct {
    const char *start, *at, *end;
    Error *error;
} Scanner;

static bool refuse(const Scanner *scanner, ErrorKind kind, const char *cause) {
    return error_set(scanner->error, kind, "bad JSON at byte %td: %s",
                     scanner->at - scanner->start + 1, cause);
}

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

/* Moves from a string's opening quote to its closing one. */
static bool skip_string(Scanner *scanner) {
    for (scanner->at++; scanner->at < scanner->end && *scanner->at != '"'; scanner->at++) {
        if ((unsigned char)*scanner->at < ' ')
            return refuse(scanner, ERROR_INVALID, "a control character in a string");
        if (*scanner->at != '\\' || scanner->at + 1 == scanner->end) continue;
        if (scanner->end - scanner->at >= 6 && memcmp(scanner->at, "\\u0000", 6) == 0)
            return refuse(scanner, ERROR_INVALID, "a string may not hold \\u0000");
        scanner->at++;
    }
    return scanner->at < scanner->end || refuse(scanner, ERROR_INVALID, "a string does not end");
}

/* Finds what cJSON would accept and should not. */
static bool check_text(Scanner scanner) {
    scanner.at += utf8_valid_length(scanner.start, (size_t)(scanner.end - scanner.start));
    if (scanner.at != scanner.end) return refuse(&scanner, ERROR_INVALID, "it is not UTF-8");
    int depth = 0;
    for (scanner.at = scanner.start; scanner.at < scanner.end; scanner.at++) {
        char c = *scanner.at;
        if (c == '"' && !skip_string(&scanner)) return false;
        depth += (c == '[' || c == '{') - (c == ']' || c == '}');
        if (depth > JSON_MAX_DEPTH)
            return refuse(&scanner, ERROR_LIMIT, "it nests more than 32 deep");
    }
    return true;
}

static bool skip_one_of(Scanner *scanner, const char *characters) {
    if (scanner->at == scanner->end || !*scanner->at || !strchr(characters, *scanner->at))
        return false;
    scanner->at++;
    return true;
}

static bool skip_digits(Scanner *scanner) {
    const char *first = scanner->at;
    while (scanner->at < scanner->end && is_digit(*scanner->at)) scanner->at++;
    return scanner->at > first;
}

/* The digits are printed again as they came, so they must keep to JSON's own grammar. */
static bool skip_number(Scanner *scanner) {
    skip_one_of(scanner, "-");
    if (skip_one_of(scanner, "0") ? skip_digits(scanner) : !skip_digits(scanner)) return false;
    if (skip_one_of(scanner, ".") && !skip_digits(scanner)) return false;
    if (!skip_one_of(scanner, "eE")) return true;
    skip_one_of(scanner, "+-");
    return skip_digits(scanner);
}

static bool keep_digits(Scanner *scanner, cJSON *number) {
    for (; *scanner->at != '-' && !is_digit(*scanner->at); scanner->at++)
        if (*scanner->at == '"') skip_string(scanner);
    const char *first = scanner->at;
    if (!skip_number(scanner)) return refuse(scanner, ERROR_INVALID, "a malformed number");

    size_t length = (size_t)(scanner->at - first);
    number->valuestring = cJSON_malloc(length + 1);
    if (!number->valuestring) return error_no_memory(scanner->error);
    memcpy(number->valuestring, first, length);
    number->valuestring[length] = '\0';
    number->type = cJSON_Raw;
    return true;
}

static bool keep_all_digits(Scanner *scanner, cJSON *json) {
    if (cJSON_IsNumber(json)) return keep_digits(scanner, json);
    for (cJSON *child = json->child; child; child = child->next)
        if (!keep_all_digits(scanner, child)) return false;
    return true;
}

cJSON *json_parse(const char *bytes, size_t length, Error *error) {
    if (!bytes) bytes = "";
    Scanner scanner = {bytes, bytes, bytes + length, error};
    if (!check_text(scanner)) return NULL;

    /* cJSON reads numbers by the thread's locale. See number.c for why this needs no freeing. */
    locale_t before = uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
    cJSON *json = cJSON_ParseWithLengthOpts(bytes, length, &scanner.at, false);
    uselocale(before);
    if (!json) {
        refuse(&scanner, ERROR_INVALID, length ? "unexpected text" : "it is empty");
        return NULL;
    }

    while (skip_one_of(&scanner, " \t\r\n")) continue;
    bool whole = scanner.at == scanner.end || refuse(&scanner, ERROR_INVALID, "text after its end");
    scanner.at = bytes;
    if (whole && keep_all_digits(&scanner, json)) return json;
    cJSON_Delete(json);
    return NULL;
}

void json_print_string(Text *out, const char *string) {
    static const char escaped[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
    text_add_char(out, '"');
    for (;; string++) {
        size_t plain = 0;
        for (unsigned char c; (c = string[plain]) >= ' ' && c != '"' && c != '\\';) plain++;
        text_add_utf8(out, string, plain);
        string += plain;
        if (!*string) break;
        const char *known = strchr(escaped, *string);
        if (known)
            text_printf(out, "\\%c", letters[known - escaped]);
        else
            text_printf(out, "\\u%04x", (unsigned)*string);
    }
    text_add_char(out, '"');
}

void json_print_float(Text *out, double value) {
    char digits[NUMBER_TEXT_SIZE];
    number_format(value, digits);
    (isfinite(value) ? text_add : json_print_string)(out, digits);
}

static void print_members(Text *out, const cJSON *json) {
    bool named = cJSON_IsObject(json);
    text_add_char(out, named ? '{' : '[');
    for (const cJSON *member = json->child; member; member = member->next) {
        if (member != json->child) text_add_char(out, ',');
        if (named) {
            json_print_string(out, member->string);
            text_add_char(out, ':');
        }
        json_print(out, member);
    }
    text_add_char(out, named ? '}' : ']');
}

void json_print(Text *out, const cJSON *json) {
    if (!json)
        out->failed = true;
    else if (cJSON_IsObject(json) || cJSON_IsArray(json))
        print_members(out, json);
    else if (cJSON_IsString(json))
        json_print_string(out, json->valuestring);
    else if (cJSON_IsRaw(json))
        text_add(out, json->valuestring);
    else if (cJSON_IsNumber(json))
        json_print_float(out, json->valuedouble);
    else
        text_add(out, cJSON_IsTrue(json) ? "true" : cJSON_IsFalse(json) ? "false" : "null");
}
