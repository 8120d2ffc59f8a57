/* Where the printing of advice differs in C++. */
#pragma once

#include "weaver/targets/c/print/advice.h"

/* NULL for a node that C prints well enough. */
const char *cpp_expression(Arena *arena, CAdvice *advice, const Node *node);
void cpp_declare_local(CCode *code, CAdvice *advice, const Local *local);
/* The last three are for a target of TYPE_GAME. */
void cpp_print_set(CCode *code, CAdvice *advice, const Node *target, const Node *value);
const char *cpp_argument(Arena *arena, CAdvice *advice, const Step *call, const Node *argument);
/* What a call's target takes from the text `call`. */
const char *cpp_call_value(Arena *arena, const Step *step, const char *call);
/* The same for a call that gives a reference, which `pointer` stands for. */
const char *cpp_call_address(Arena *arena, const HostType *pointer, const char *call);
/* Reads a string of the game's into `out`. Returns false for text that C knows. */
bool cpp_print_text(CCode *code, CAdvice *advice, const char *out, const Node *text);
/* These two are for dynamic values. The second returns false for any step but their record. */
void cpp_print_words(CCode *code, CAdvice *advice, const char *out, const Node *value);
bool cpp_print_record(CCode *code, CAdvice *advice, const Step *step);
/* Opens a statement that returns what `inside` gives. What is printed next runs in between, and
 * "});" closes it. */
void cpp_print_pass_on(CCode *code, const CFrame *frame, const char *inside);
/* Tests, each followed by "||", that hold in those instances of a template whose numbers or strings
 * are not of the pointcut's types. */
const char *cpp_other_instances(Arena *arena, CAdvice *advice);
