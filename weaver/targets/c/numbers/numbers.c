#include "weaver/targets/c/numbers/numbers.h"

#include <string.h>

#include "weaver/language/model/words.h"
#include "weaver/targets/c/numbers/expansions.h"
#include "weaver/targets/c/numbers/written.h"

/* A declaration whose value has come to depend on knobs. */
typedef struct {
    enum {
        VARYING_CONSTANT,   /* Each use of its name reads the knob. */
        VARYING_ENUMERATOR, /* Each use works its value out again. */
        VARYING_VARIABLE,   /* It is written. */
        VARYING_LOCAL,      /* It is const, and so could be used as a constant before. */
        VARYING_RECORD,     /* The default of one of its fields reads a knob. */
    } kind;
    CXCursor cursor;
    CXSourceLocation identity; /* Of its first declaration, which a template's instances share. */
    CKnobList knobs;
} Varying;

typedef struct {
    CKnobs knobs;
    Arena *arena;
    SightingLists found;
    Expansions expansions;
    LIST(Varying) varying;
} NumberWeaving;

static CXSourceLocation identity_of(CXCursor declaration) {
    return clang_getCursorLocation(clang_getCanonicalCursor(declaration));
}

static Varying *find_varying(const NumberWeaving *weaving, CXCursor declaration) {
    CXSourceLocation identity = identity_of(declaration);
    for (size_t i = 0; i < weaving->varying.count; i++)
        if (clang_equalLocations(weaving->varying.items[i].identity, identity))
            return &weaving->varying.items[i];
    return NULL;
}

static void add_varying(NumberWeaving *weaving, Varying added, CKnob *knob) {
    added.identity = identity_of(added.cursor);
    if (!find_varying(weaving, added.cursor)) LIST_PUSH(weaving->arena, &weaving->varying, added);
    CKnobList *knobs = &find_varying(weaving, added.cursor)->knobs;
    if (!knobs->count || knobs->items[knobs->count - 1] != knob)
        LIST_PUSH(weaving->arena, knobs, knob);
}

static CPlace place_of(const NumberWeaving *weaving, CXCursor cursor) {
    return c_unit_place(weaving->knobs.unit, clang_getCursorLocation(cursor));
}

static CPlace origin_place(const CKnob *knob) {
    return (CPlace){(CFile *)knob->file, knob->origin->number.offset, knob->origin->number.line};
}

static bool is_const(CXCursor variable) {
    return clang_isConstQualifiedType(clang_getCanonicalType(clang_getCursorType(variable)));
}

static bool is_static(CXCursor variable) {
    return variable.kind == CXCursor_VarDecl && clang_Cursor_hasVarDeclGlobalStorage(variable) == 1;
}

/* The knob is all of a constant's value. Each unit must judge this alike, definition or none. */
static bool is_constant(CXCursor variable, const CKnob *knob) {
    const GameNumber *number = &knob->origin->number;
    CXType type = clang_getCanonicalType(clang_getCursorType(variable));
    return is_const(variable) && number->is_whole && !number->steps.count &&
           knobs_is_number(type) && type.kind != CXType_Enum;
}

/* Whether a literal is typed in the initialiser of a static variable or of an enumerator. It then
 * stays as it is, and its holder varies. */
static bool is_held(const NumberWeaving *weaving, const Sighting *literal) {
    CXCursor holder = literal->around.holder;
    return literal->knob && !literal->around.fixed && !literal->around.is_unevaluated &&
           (is_static(holder) || holder.kind == CXCursor_EnumConstantDecl) &&
           !expansions_macro_at(&weaving->expansions, origin_place(literal->knob));
}

static void refuse_follower(NumberWeaving *weaving, CXCursor enumerator, const CKnob *knob) {
    CCursors all = c_children(weaving->arena, clang_getCursorSemanticParent(enumerator));
    for (size_t i = 1; i < all.count; i++) {
        CPlace next = place_of(weaving, all.items[i]);
        if (clang_equalCursors(all.items[i - 1], enumerator) && knob_covers(knob, next) &&
            !c_children(weaving->arena, all.items[i]).count)
            knobs_refuse_use(&weaving->knobs, knob, next,
                             arena_printf(weaving->arena, "what the enumerator '%s' counts on from",
                                          c_name(weaving->arena, all.items[i])));
    }
}

static void add_holder(NumberWeaving *weaving, const Sighting *literal) {
    Varying holder = {VARYING_VARIABLE, .cursor = literal->around.holder};
    if (holder.cursor.kind == CXCursor_EnumConstantDecl) {
        holder.kind = VARYING_ENUMERATOR;
        refuse_follower(weaving, holder.cursor, literal->knob);
    } else if (is_constant(holder.cursor, literal->knob)) {
        holder.kind = VARYING_CONSTANT;
    }
    literal->knob->is_written |= holder.kind == VARYING_VARIABLE;
    add_varying(weaving, holder, literal->knob);
}

/* A definition need not name the namespaces that `using` has opened. */
static bool is_named(Arena *arena, CXCursor variable, const char *wanted) {
    const char *name = c_name(arena, variable);
    for (CXCursor owner = clang_getCursorSemanticParent(variable); clang_isDeclaration(owner.kind);
         owner = clang_getCursorSemanticParent(owner)) {
        if (c_is_function(owner) || !*c_name(arena, owner)) continue;
        if (strchr(name, ':') && strcmp(name, wanted) == 0) return true;
        name = arena_printf(arena, "%s::%s", c_name(arena, owner), name);
    }
    return strcmp(name, wanted) == 0;
}

/* A const variable that another source defines is known only by its name. */
static void add_extern(NumberWeaving *weaving, CXCursor variable) {
    if (clang_getCursorLinkage(variable) != CXLinkage_External || !is_const(variable) ||
        !clang_Cursor_isNull(clang_getCursorDefinition(variable)) ||
        find_varying(weaving, variable))
        return;
    const char *name = c_name(weaving->arena, variable);
    for (size_t i = 0; i < weaving->knobs.all.count; i++) {
        CKnob *knob = &weaving->knobs.all.items[i];
        const Holder *holder = knob->origin->number.holder;
        if (knob->file || holder->is_static ||
            (holder->kind != HOLDER_CONSTANT && holder->kind != HOLDER_GLOBAL) ||
            strcmp(words_last_part(holder->name), name) != 0 ||
            !is_named(weaving->arena, variable, holder->name))
            continue;
        add_varying(weaving,
                    (Varying){is_constant(variable, knob) ? VARYING_CONSTANT : VARYING_VARIABLE,
                              .cursor = variable},
                    knob);
    }
}

static bool has_constexpr_constructor(const NumberWeaving *weaving, CXCursor record) {
    CCursors members = c_children(weaving->arena, record);
    for (size_t i = 0; i < members.count; i++)
        if (members.items[i].kind == CXCursor_Constructor &&
            !clang_CXXMethod_isDefaulted(members.items[i]) &&
            knobs_is_constexpr(&weaving->knobs, members.items[i]))
            return true;
    return false;
}

/* What makes a value one for the compiler to work out, or NULL. */
static const char *find_fixture(const NumberWeaving *weaving, const Surroundings *around,
                                bool is_own_literal) {
    CXCursor holder = around->holder;
    const char *what = NULL;
    if (around->fixed) return around->fixed;
    if (knobs_is_constexpr(&weaving->knobs, around->function))
        return arena_printf(weaving->arena, "in the constexpr function '%s'",
                            c_name(weaving->arena, around->function));
    if (holder.kind == CXCursor_EnumConstantDecl)
        what = "the value of the enumerator";
    else if (is_static(holder))
        what = "the static initialiser of";
    else if (holder.kind == CXCursor_VarDecl && !is_own_literal &&
             knobs_is_constexpr(&weaving->knobs, holder))
        what = "the initialiser of the constexpr";
    else if (holder.kind == CXCursor_FieldDecl &&
             has_constexpr_constructor(weaving, clang_getCursorSemanticParent(holder)))
        what = "the default that a constexpr constructor gives to";
    return what ? arena_printf(weaving->arena, "in %s '%s'", what, c_name(weaving->arena, holder))
                : NULL;
}

/* Whether a use is one to weave. One that cannot vary is refused. What it initialises now varies.
 */
static bool admit(NumberWeaving *weaving, const Sighting *use, CKnob *knob, bool is_own_literal) {
    CPlace place = place_of(weaving, use->cursor);
    CXCursor holder = use->around.holder;
    if (use->around.is_unevaluated || !knob_covers(knob, place)) return false;
    const char *fixture = find_fixture(weaving, &use->around, is_own_literal);
    if (fixture) {
        knobs_refuse_use(&weaving->knobs, knob, place, fixture);
        return false;
    }
    if (holder.kind == CXCursor_VarDecl && is_const(holder))
        add_varying(weaving, (Varying){VARYING_LOCAL, .cursor = holder}, knob);
    if (holder.kind == CXCursor_FieldDecl)
        add_varying(weaving,
                    (Varying){VARYING_RECORD, .cursor = clang_getCursorSemanticParent(holder)},
                    knob);
    return true;
}

/* The start of a call that gives the knob in place of its last argument, or NULL after an error. */
static const char *open_read(NumberWeaving *weaving, const Sighting *use, const CKnob *knob,
                             CXType type) {
    const char *name = knobs_conversion(&weaving->knobs, knob, type, use->around.home);
    if (name)
        return arena_printf(weaving->arena, "%s(%s, ", name, knob_arguments(weaving->arena, knob));
    knobs_refuse_use(&weaving->knobs, knob, place_of(weaving, use->cursor),
                     arena_printf(weaving->arena, "of the type '%s'",
                                  c_string(weaving->arena, clang_getTypeSpelling(type))));
    return NULL;
}

static void weave_literal(NumberWeaving *weaving, const Sighting *use) {
    CKnob *knob = use->knob;
    const GameNumber *number = &knob->origin->number;
    CPlace place = place_of(weaving, use->cursor);
    CXCursor holder = use->around.holder;
    bool is_own = !expansions_macro_at(&weaving->expansions, origin_place(knob));
    expansions_note_literal(&weaving->expansions, knob, place);
    if (is_held(weaving, use) || !admit(weaving, use, knob, is_own)) return;
    if (knob->is_written) {
        knobs_refuse_use(&weaving->knobs, knob, place,
                         "both a table's cell and a part of other code");
        return;
    }
    if (is_own && holder.kind == CXCursor_VarDecl && knobs_is_constexpr(&weaving->knobs, holder))
        written_relax(&weaving->knobs, holder, knob);
    /* `float speed = 5` takes 5.5, and `char level = 5` no more than a char holds. */
    CXType converted = clang_getCanonicalType(use->around.converted);
    bool is_stored = is_own && number->is_whole && !clang_Cursor_isNull(holder) &&
                     converted.kind != CXType_Enum && knobs_is_number(converted);
    CXType type = is_stored || converted.kind == CXType_Pointer ? converted
                                                                : clang_getCursorType(use->cursor);
    Read read = {knob, origin_place(knob), number->offset + number->length,
                 open_read(weaving, use, knob, type), ")"};
    if (read.open) expansions_add_read(&weaving->expansions, read, place);
}

/* Finds the text of a name, with all that qualifies it, in one file or in one macro. */
static bool locate_name(NumberWeaving *weaving, CXCursor use, Read *read) {
    CKnobs *knobs = &weaving->knobs;
    CPlace name = c_unit_spelled(knobs->unit, clang_getCursorLocation(use));
    CXSourceLocation start = clang_getRangeStart(clang_getCursorExtent(use));
    const MacroText *macro = expansions_macro_at(&weaving->expansions, name);
    read->start = c_unit_spelled(knobs->unit, start);
    if (expansions_macro_at(&weaving->expansions, read->start) != macro)
        read->start = c_unit_place(knobs->unit, start);
    if (!name.file || !name.file->name || read->start.file != name.file ||
        read->start.offset > name.offset ||
        expansions_macro_at(&weaving->expansions, read->start) != macro)
        return false;
    read->end = name.offset + strlen(c_name(weaving->arena, use));
    int depth = 0;
    for (CTokens tokens = knobs_tokens(knobs, read->start);
         read->start.offset < name.offset && tokens.at->offset < name.offset; tokens.at++)
        if ((depth += token_nesting(tokens.at)) < 0 || (!depth && token_is(tokens.at, ",")))
            return false;
    return !depth;
}

/* An enumerator's value is spelt out again at each use. */
static bool wrap_enumerator(NumberWeaving *weaving, const Sighting *use, const Varying *enumerator,
                            Read *read) {
    CCursors value = c_children(weaving->arena, enumerator->cursor);
    const CKnob *knob = read->knob;
    Formula formula = {"", ""};
    if (enumerator->knobs.count > 1 ||
        (!knob->origin->number.is_whole &&
         !knobs_formula(&weaving->knobs, knob,
                        c_unit_start(weaving->knobs.unit, value.items[value.count - 1]),
                        &formula))) {
        knobs_refuse(&weaving->knobs, knob,
                     "a macro or another parameter has a part in the enumerator's value");
        return false;
    }
    const char *open =
        open_read(weaving, use, knob,
                  knob->origin->number.is_whole ? clang_getCursorType(use->cursor) : knob->type);
    if (!open) return false;
    read->open = "GS_IN_PLACE_OF((";
    read->close = arena_printf(weaving->arena, "), (%s%s%s)%s))", formula.before, open,
                               knob->origin->number.spelling, formula.after);
    return true;
}

static void weave_constant(NumberWeaving *weaving, const Sighting *use, Varying constant) {
    Read read = {.knob = constant.knobs.items[0], .close = ")"};
    CPlace place = place_of(weaving, use->cursor);
    if (!admit(weaving, use, read.knob, false)) return;
    const char *obstacle = NULL;
    if (constant.kind == VARYING_CONSTANT &&
        (use->around.is_kept || use->around.reached.kind == CXType_Pointer))
        obstacle = "kept by its address";
    else if (!locate_name(weaving, use->cursor, &read))
        obstacle = "a name that a macro puts together";
    if (obstacle)
        knobs_refuse_use(&weaving->knobs, read.knob, place, obstacle);
    else if (constant.kind == VARYING_ENUMERATOR
                 ? wrap_enumerator(weaving, use, &constant, &read)
                 : (read.open = open_read(weaving, use, read.knob,
                                          clang_getCursorType(use->cursor))) != NULL)
        expansions_add_read(&weaving->expansions, read, place);
}

/* A lambda may use a constant without capturing it, and so after its function has returned. */
static bool misses_local(NumberWeaving *weaving, const Sighting *use, CXCursor local) {
    if (clang_Cursor_isNull(use->around.lambda) || use->around.is_unevaluated) return false;
    CPlace lambda = c_unit_start(weaving->knobs.unit, use->around.lambda);
    if (place_of(weaving, local).offset >= lambda.offset) return false;
    const char *name = c_name(weaving->arena, local);
    for (CTokens tokens = knobs_tokens(&weaving->knobs, lambda);
         tokens.at < tokens.end && !token_is(tokens.at, "]"); tokens.at++)
        if (token_is(tokens.at, name) || (token_is(tokens.at, "=") && token_is(tokens.at - 1, "[")))
            return false;
    return true;
}

/* As in `T::MAX`, which means something only once the template is given a T. */
static void refuse_dependent(NumberWeaving *weaving, const Sighting *use) {
    const CToken *name =
        knobs_tokens(&weaving->knobs, c_unit_end(weaving->knobs.unit, use->cursor)).at - 1;
    CPlace place = place_of(weaving, use->cursor);
    for (size_t i = 0; !use->around.is_unevaluated && i < weaving->varying.count; i++) {
        const Varying *member = &weaving->varying.items[i];
        CXCursor owner = clang_getCursorSemanticParent(member->cursor);
        if (owner.kind == CXCursor_EnumDecl) owner = clang_getCursorSemanticParent(owner);
        if (member->kind <= VARYING_ENUMERATOR && c_is_class(owner) &&
            token_is(name, c_name(weaving->arena, member->cursor)) &&
            knob_covers(member->knobs.items[0], place))
            knobs_refuse_use(&weaving->knobs, member->knobs.items[0], place,
                             "reached through a template's parameter");
    }
}

/* C++ can copy a struct into a variable as the game starts, unless that variable is constexpr. */
static bool is_copied_by_compiler(const NumberWeaving *weaving, const Surroundings *around) {
    if (clang_getCanonicalType(around->reached).kind != CXType_Record || around->is_kept)
        return false;
    return weaving->knobs.unit->cpp_year ? knobs_is_constexpr(&weaving->knobs, around->holder)
                                         : is_static(around->holder);
}

static void weave_name(NumberWeaving *weaving, const Sighting *use) {
    CXCursor named = clang_getCursorReferenced(use->cursor);
    if (clang_Cursor_isNull(named)) {
        refuse_dependent(weaving, use);
        return;
    }
    const Varying *varying = find_varying(weaving, named);
    if (!varying) return;
    CKnob *knob = varying->knobs.items[0];
    if (varying->kind <= VARYING_ENUMERATOR)
        weave_constant(weaving, use, *varying);
    else if (varying->kind == VARYING_LOCAL && misses_local(weaving, use, named))
        knobs_refuse_use(&weaving->knobs, knob, place_of(weaving, use->cursor),
                         "in a lambda that does not capture its variable by value");
    else if (knobs_is_number(use->around.reached) || is_copied_by_compiler(weaving, &use->around))
        admit(weaving, use, knob, false);
}

/* A knob in the default of one of a type's fields, at any depth, or NULL. */
static const CKnob *knob_in_record(const NumberWeaving *weaving, CXType type) {
    type = clang_getCanonicalType(type);
    if (type.kind == CXType_ConstantArray)
        return knob_in_record(weaving, clang_getArrayElementType(type));
    CXCursor record = clang_getTypeDeclaration(type);
    if (type.kind != CXType_Record ||
        clang_Location_isInSystemHeader(clang_getCursorLocation(record)))
        return NULL;
    const Varying *varying = find_varying(weaving, record);
    const CKnob *knob = varying && varying->kind == VARYING_RECORD ? varying->knobs.items[0] : NULL;
    CCursors members = c_children(weaving->arena, record);
    for (size_t i = 0; !knob && i < members.count; i++)
        if (members.items[i].kind == CXCursor_FieldDecl ||
            members.items[i].kind == CXCursor_CXXBaseSpecifier)
            knob = knob_in_record(weaving, clang_getCursorType(members.items[i]));
    return knob;
}

static void weave_variable(NumberWeaving *weaving, const Sighting *declared) {
    CKnobs *knobs = &weaving->knobs;
    CXCursor variable = declared->cursor;
    const Varying *varying = find_varying(weaving, variable);
    if (varying && varying->kind == VARYING_VARIABLE) {
        if (is_const(variable)) written_thaw(knobs, variable, varying->knobs.items[0]);
        if (!clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(variable)))
            written_watch(knobs, declared, varying->knobs);
    }
    const CKnob *knob =
        knobs->unit->cpp_year ? knob_in_record(weaving, clang_getCursorType(variable)) : NULL;
    if (knob && knobs_is_constexpr(knobs, variable))
        knobs_refuse_use(knobs, knob, place_of(weaving, variable),
                         arena_printf(weaving->arena, "a default in the constexpr '%s'",
                                      c_name(weaving->arena, variable)));
    else if (knob && is_static(variable))
        written_build_early(knobs, variable);
}

void c_numbers_weave(CSplices *splices, Weave *weave) {
    NumberWeaving weaving = {knobs_gather(splices, weave), .arena = weave->arena};
    if (!weaving.knobs.all.count) return;
    weaving.found = sightings_find(&weaving.knobs);
    weaving.expansions = expansions_gather(&weaving.knobs, &weaving.found);
    Sightings uses = weaving.found.uses, variables = weaving.found.variables;

    /* A name may be used before its definition, so first it is settled which names vary. */
    for (size_t i = 0; i < uses.count; i++)
        if (is_held(&weaving, &uses.items[i])) add_holder(&weaving, &uses.items[i]);
    for (size_t i = 0; i < variables.count; i++) add_extern(&weaving, variables.items[i].cursor);
    for (size_t i = 0; i < uses.count; i++)
        (uses.items[i].knob ? weave_literal : weave_name)(&weaving, &uses.items[i]);
    for (size_t i = 0; i < variables.count; i++) weave_variable(&weaving, &variables.items[i]);
    expansions_finish(&weaving.expansions);
}
