#include "weaver/scan/rounds.h"

#include <string.h>

#include "weaver/language/model/words.h"

/* A function fits when its name has a word of each list. Earlier verbs are surer. */
typedef struct {
    const char *verbs, *nouns;
} Wording;

static const char levels[] = " level stage mission round match ";
static const Wording starts = {" start begin load enter setup next ", levels};
static const Wording ends = {" finish finished complete completed won win cleared exit ", levels};
static const Wording losses = {" lose lost fail failed die dies died death ",
                               " level stage mission round match player hero game "};

/* Where the first of the words stands in the list, or NULL. */
static const char *find_among(Arena *arena, Strings words, const char *list) {
    for (size_t i = 0; i < words.count; i++) {
        const char *found = strstr(list, arena_printf(arena, " %s ", words.items[i]));
        if (found) return found;
    }
    return NULL;
}

static bool is_only_one(const Offering *offering, const ScanFunction *function) {
    const char *own = words_last_part(function->name);
    const LedgerEntry *entry = ledger_find(&offering->ledger, own, strlen(own));
    size_t count = 0;
    for (size_t i = 0; entry && i < entry->holders.count; i++)
        count += entry->holders.items[i].file->is_scanned &&
                 strcmp(entry->holders.items[i].holder->name, function->name) == 0;
    return count == 1;
}

/* A loss may name its subject by a parameter's type, as in die(Player *). */
static ScanFunction *find_worded(const Offering *offering, const Wording *wording) {
    Arena *arena = offering->scan->arena;
    ScanFunction *best = NULL;
    const char *best_verb = NULL;
    for (size_t i = 0; i < offering->scan->functions.count; i++) {
        ScanFunction *function = offering->scan->functions.items[i];
        const char *own = words_last_part(function->name);
        Strings words = vocabulary_split(arena, own);
        const char *verb = find_among(arena, words, wording->verbs);
        if (!verb || words.count > 3 || (best && verb >= best_verb)) continue;
        Meaning meaning = vocabulary_read(own, strlen(own));
        words = vocabulary_split(arena, function->name);
        if (wording == &losses)
            strings_append(arena, &words, vocabulary_split(arena, function->signature));
        if (find_among(arena, words, wording->nouns) && !meaning.weights[SENSE_QUERY] &&
            meaning.weights[SENSE_MACHINERY] < 3 && is_only_one(offering, function))
            best = function, best_verb = verb;
    }
    return best;
}

static const char *find_label(const Offering *offering, const ScanFunction *function) {
    const char *own = words_last_part(function->name);
    const LedgerEntry *entry = ledger_find(&offering->ledger, own, strlen(own));
    for (size_t i = 0; i < entry->holders.count; i++) {
        LedgerHolder found = entry->holders.items[i];
        if (!found.file->is_scanned || strcmp(found.holder->name, function->name) != 0) continue;
        const CodeToken *token = tokens_from(found.file->code.tokens,
                                             found.file->source.text + found.holder->name_offset);
        while (token->kind != CODE_END && token->kind != '(') token++;
        for (const CodeToken *close = tokens_group_end(token); token < close; token++)
            if (tokens_is(token - 1, "int") && strchr(",)", token[1].kind) &&
                (tokens_is_among(token, levels) || tokens_is_among(token, " number index map n ")))
                return tokens_text(offering->scan->arena, token, token + 1);
    }
    return NULL;
}

StarterRounds rounds_find(const Offering *offering) {
    StarterRounds rounds = {find_worded(offering, &starts), .end = find_worded(offering, &ends)};
    if (!rounds.start || !rounds.end || rounds.start == rounds.end) return (StarterRounds){0};
    const char *signature = rounds.end->signature;
    CodeToken result = {signature, (unsigned)strcspn(signature, " ("), .kind = CODE_WORD};
    rounds.end_tells = tokens_is_among(&result, " bool _Bool boolean ");
    rounds.label = find_label(offering, rounds.start);
    if (!rounds.end_tells) rounds.loss = find_worded(offering, &losses);
    return rounds;
}

void rounds_print(StarterRounds rounds, Text *out) {
    if (!rounds.start) {
        text_add(out, "\n// To see win rates, name the functions that start and end a round:\n"
                      "//\n"
                      "// Aspect Rounds {\n"
                      "//     BEFORE level_start(int number) { round.begin(number); }\n"
                      "//     BEFORE level_won(*) { round.end(true); }\n"
                      "//     BEFORE player_died(*) { round.end(false); }\n"
                      "// }\n");
        return;
    }
    text_add(out, "\n// These were chosen by their names. See that they are what they seem.\n"
                  "Aspect Rounds {\n");
    text_printf(out, "    BEFORE %s(*) { round.begin(\"Level%s%s); }\n", rounds.start->name,
                rounds.label ? " \" + " : "\"", rounds.label ? rounds.label : "");
    text_printf(out, "    quiet AFTER %s(*) { if (round.active) round.end(%s); }\n",
                rounds.end->name, rounds.end_tells ? "result" : "true");
    if (rounds.loss)
        text_printf(out, "    quiet BEFORE %s(*) { if (round.active) round.end(false); }\n",
                    rounds.loss->name);
    else if (!rounds.end_tells)
        text_add(out, "    // No round is lost until one is named here, as in:\n"
                      "    // BEFORE player_died(*) { round.end(false); }\n");
    text_add(out, "}\n");
}
