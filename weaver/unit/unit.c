#include "weaver/unit/unit.h"

#include "base/os/library.h"
#include "weaver/compiler/toolchain.h"
#include "weaver/unit/origin_words.h"
#include "weaver/unit/pointcut_words.h"

bool unit_survey(const Weaver *weaver, Invocation *invocation, const char *source,
                 const char *input_copy, Unit *out, Error *error) {
    Arena *arena = weaver->arena;
    const char *headers = install_path(arena, "include", error);
    toolchain_learn(arena, invocation, source);
    *out = (Unit){.invocation = invocation, .flags = invocation_flags(arena, invocation)};
    if (!headers ||
        !survey_take(arena, invocation, &weaver->hints, source, input_copy, &out->survey, error))
        return false;
    /* gamespect itself may lie inside the game's folder. */
    LIST_PUSH(arena, &out->survey.project.outside, headers);
    LIST_PUSH(arena, &out->flags, arena_printf(arena, "-idirafter%s", headers));
    if (out->survey.source->is_input) LIST_PUSH(arena, &out->flags, "-iquote.");
    if (weaver->bake) LIST_PUSH(arena, &out->flags, BAKED_FLAG);
    return true;
}

static SurveyAnswer search(const Weaver *weaver, const Survey *survey, bool with_wildcards) {
    PointcutWords sought = pointcut_words_gather(weaver, survey, with_wildcards);
    return pointcut_words_search(weaver->arena, &sought, survey, NULL);
}

bool unit_may_match(const Weaver *weaver, const Survey *survey) {
    return search(weaver, survey, true) != SURVEY_NO || pointcut_words_find_place(weaver, survey) ||
           origin_words_search(weaver, survey) != SURVEY_NO;
}

bool unit_is_named(const Weaver *weaver, const Survey *survey) {
    return search(weaver, survey, false) == SURVEY_LIKELY ||
           origin_words_search(weaver, survey) == SURVEY_LIKELY;
}

bool unit_ask(Arena *arena, const Unit *unit, const char *stage_flag, CompilerAnswer *out) {
    Strings question = {0};
    strings_append(arena, &question, unit->invocation->compiler);
    strings_append(arena, &question, unit->flags);
    question_add(arena, &question,
                 (const char *[]){"-w", stage_flag, unit->survey.is_cpp ? "-xc++" : "-xc",
                                  survey_source_path(&unit->survey), NULL});
    return question_ask(arena, unit->invocation, question, out);
}

void unit_report_unparsed(Weaver *weaver, const Survey *survey, const Error *cause, bool is_error) {
    weaver->diagnostics.lenient = !is_error;
    diagnose_error(&weaver->diagnostics, (Span){0}, "cannot weave %s: %s", survey->source->spelled,
                   cause->message);
    weaver->diagnostics.lenient = false;
}

bool unit_read_compiles(Arena *arena, const char *folder, CCompiles *out, Error *error) {
    const CCompileCommands *commands = install_load("clang", "compile_commands", error);
    return commands && commands->read(arena, folder, out, error);
}
