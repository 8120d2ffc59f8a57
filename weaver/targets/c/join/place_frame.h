/* The frame of a call or a write, and the advice on it. See place_join.h. */
#pragma once

#include "weaver/targets/c/host/places.h"
#include "weaver/targets/c/join/join.h"
#include "weaver/targets/c/print/hot.h"

/* Start with the first four, and the rest zeroed. */
typedef struct { /* NOLINT(*.Padding): grouped for the reader. */
    Arena *arena;
    CSplice *splice;
    const CJoinPlace *place;
    Lowerings advice;

    bool is_cpp;
    bool gives_directly;   /* The call's result is an object, and no advice needs to keep it. */
    const char *scope;     /* What goes before a helper's name at the place: "gs_place_120::". */
    const char *suffix;    /* What ends a helper's name in C. */
    const char *self_type; /* A name can follow it at once. */
    CFrame frame;
    CHot hot;                     /* Zeroed without --hot. */
    CCode declared;               /* In C, what goes before the holder. */
    CCode code;                   /* The helpers. */
    const char *after_proceeding; /* A statement to run ahead of AFTER advice, or NULL. */
} PlaceFrame;

/* Prints the frame and the advice, and puts them and all further helpers into the file. */
void place_frame_start(PlaceFrame *frame);
void place_frame_finish(PlaceFrame *frame);

const char *place_frame_name(const PlaceFrame *frame, const char *helper);
/* Declares a helper, and opens its body. */
void place_frame_open(PlaceFrame *frame, const char *head);
/* Runs the advice and the call or store, in a helper that has `gs_this`, `gs_arg_1` and so on. */
void place_frame_run(PlaceFrame *frame);

/* The declaration of `gs_arg_N`; and of something that has the type of the call's result. */
const char *place_frame_parameter(const PlaceFrame *frame, size_t index);
const char *place_frame_result(const PlaceFrame *frame, const char *declarator);
/* What is called or written, where `owner` goes before `gs_this`. */
const char *place_frame_subject(const PlaceFrame *frame, const char *owner);
